// Carries each keystroke in a thread to its draft.
//
// The comments API tells of text only when a button is pressed. But the text of every field and
// reply box is a document too, whose first change is VS Code filling it in.

import * as vscode from "vscode";
import { draftPlaceOf } from "../annotations";
import { NoteThread } from "../thread";
import { withLineFeeds } from "./draft";
import type { Drafts } from "./drafts";

/** Only a reply box's address names its controller, and its thread by an id that no API gives. */
const REPLY_BOX = /"commentThreadId":"(shadowgraph\.\d+)"/;

type Listener = (text: string) => void;

export function watchTyping(drafts: Drafts): vscode.Disposable {
  /** Without one for the boxes of other extensions. */
  const listeners = new WeakMap<vscode.TextDocument, Listener | undefined>();
  return vscode.workspace.onDidChangeTextDocument(({ document }) => {
    if (document.uri.scheme !== "comment") return;
    const text = withLineFeeds(document.getText());
    if (listeners.has(document)) return listeners.get(document)?.(text);
    listeners.set(document, adopt(drafts, document, text));
  });
}

export function typeReply(drafts: Drafts, thread: NoteThread, text: string): void {
  const at = draftPlaceOf(thread.uri, thread.content);
  if (at && text) thread.reply ??= drafts.start(at, "thought");
  if (thread.reply) drafts.update(thread.reply, { text, isInPlace: true });
}

function adopt(drafts: Drafts, box: vscode.TextDocument, text: string): Listener | undefined {
  if (!box.uri.authority) return adoptField(drafts, box, text);
  const threadId = REPLY_BOX.exec(box.uri.toString(true))?.[1];
  return threadId ? adoptReplyBox(drafts, box, threadId) : undefined;
}

/**
 * Boxes are drawn in the order in which their threads were made. Every thread gets one, since
 * VS Code draws it before it hears of `canReply`.
 */
function adoptReplyBox(
  drafts: Drafts,
  box: vscode.TextDocument,
  threadId: string,
): Listener | undefined {
  const thread =
    NoteThread.all.find((each) => each.threadId === threadId) ??
    threadsInView().find((each) => !each.threadId);
  if (!thread) return undefined;
  thread.threadId = threadId;
  thread.replyBox = box;
  const text = withLineFeeds(box.getText());
  // VS Code forgets what was in the box along with the editor that showed it.
  if (thread.reply?.text && thread.reply.text !== text) thread.reopenField(thread.reply);
  return (typed) => typeReply(drafts, thread, typed);
}

/** A field's address names nothing of ours, so it is known by the text that it starts with. */
function adoptField(drafts: Drafts, box: vscode.TextDocument, text: string): Listener | undefined {
  const fields = threadsInView().flatMap((thread) => thread.fields);
  const alike = fields.filter(({ draft }) => draft.text === text);
  const field = alike.find((each) => !each.box || each.box.isClosed) ?? alike[0];
  if (!field) {
    // It was drawn again from the text that it was opened with.
    const outdated = fields.find(({ body }) => body === text)?.draft;
    if (outdated) NoteThread.holding(outdated)?.reopenField(outdated);
    return undefined;
  }
  field.box = box;
  return (typed) => NoteThread.holding(field.draft) && drafts.update(field.draft, { text: typed });
}

function threadsInView(): NoteThread[] {
  const inView = vscode.window.visibleTextEditors.map(({ document }) => `${document.uri}`);
  return NoteThread.all.filter(({ uri }) => inView.includes(`${uri}`));
}
