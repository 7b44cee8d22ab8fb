// Notes drawn as native comments.

import * as vscode from "vscode";
import type { AnchoredNote, Status } from "../engine/api";
import type { Root } from "../engine/root";
import { dotted, kindAndStatus } from "../wording";
import { actionLinks, addressOf, type NoteAction, type NoteAddress } from "./links";

interface NoteComment extends vscode.Comment {
  address: NoteAddress;
}

export function createThread(
  controller: vscode.CommentController,
  uri: vscode.Uri,
  range: vscode.Range,
): vscode.CommentThread {
  const thread = controller.createCommentThread(uri, range, []);
  thread.canReply = false;
  thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
  return thread;
}

/** The note, and under it, if it needs attention, the reason and what can be done. */
export function commentsFor(
  root: Root,
  { note, status, reason }: AnchoredNote,
  actions: (status: Status) => NoteAction[],
): vscode.Comment[] {
  const address = addressOf(root, note);
  const mode = vscode.CommentMode.Preview;
  const comment: NoteComment = {
    address,
    mode,
    author: { name: note.author ?? "Unknown author" },
    label: dotted(kindAndStatus({ ...note, status }), note.severity, note.private && "private"),
    timestamp: note.created ? new Date(note.created) : undefined,
    // A string, unlike Markdown, is shown as it is: no links, images or HTML.
    body: note.title ? `${note.title}\n\n${note.text}` : note.text,
    // Only a valid note has a toolbar: the others get links.
    contextValue: status,
  };
  if (status === "valid") return [comment];

  const advice: vscode.Comment = {
    mode,
    author: { name: "ShadowGraph" },
    label: reason ?? undefined,
    body: actionLinks(address, actions(status)),
  };
  return [comment, advice];
}

/** An orphan has no code to confirm against. */
export function remedies(status: Status): NoteAction[] {
  return status === "stale" ? ["confirm", "edit", "move", "delete"] : ["edit", "move", "delete"];
}
