import * as vscode from "vscode";
import type { Note } from "../engine/api";
import type { Root } from "../engine/root";
import { logError } from "../messages";
import { startOfLine } from "../positions";
import { capitalized, placeName } from "../wording";
import type { Annotations, NoteGroup } from "./annotations";
import { readNote } from "./links";
import { NoteThread } from "./thread";

const ROOM_IN_LINES = 12;

interface OpenThread {
  thread: NoteThread;
  document: vscode.TextDocument;
  key: string;
  /** Set for a note that has no place in the code, and is shown in its own file. */
  ownFileOf?: string;
}

/** Shows a symbol's notes in place, under its name, for as long as the user wants them. */
export class Threads implements vscode.Disposable {
  private readonly open = new Set<OpenThread>();
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly controller: vscode.CommentController,
    private readonly annotations: Annotations,
  ) {
    this.subscription = annotations.onDidChange(() => this.refreshAll());
  }

  async refreshAll(): Promise<void> {
    await Promise.all([...this.open].map((open) => this.refresh(open).catch(logError)));
  }

  show(document: vscode.TextDocument, group: NoteGroup, ownFileOf?: string): NoteThread {
    const open = this.find(document, group) ?? {
      thread: new NoteThread(this.controller, document.uri, group),
      document,
      key: group.key,
      ownFileOf,
    };
    this.open.add(open);
    open.thread.isExpanded = true;
    // The lens that was clicked may be from before the latest change.
    this.refresh(open).catch(logError);
    return open.thread;
  }

  toggle(document: vscode.TextDocument, group: NoteGroup): void {
    const thread = this.find(document, group)?.thread;
    if (!thread?.isExpanded) this.show(document, group);
    else if (thread.isBeingTypedIn) thread.isExpanded = false;
    else thread.dispose();
  }

  /** Goes to the note: where it is in this file, or else at its first anchor or in its own file. */
  async reveal(root: Root, note: Note): Promise<NoteThread | undefined> {
    const active = vscode.window.activeTextEditor?.document.uri;
    const inCode = note.anchors.filter(
      ({ kind, status }) => kind === "symbol" || (kind === "file" && status !== "orphaned"),
    );
    const anchor = inCode.find(({ file }) => `${root.uriOf(file)}` === `${active}`) ?? inCode[0];
    const document = anchor && (await openIfThere(root.uriOf(anchor.file)));
    const groups = document ? await this.annotations.of(document) : [];
    const group = groups.find(({ notes }) => notes.some((shown) => shown.note.id === note.id));
    if (document && group) return this.goTo(document, group);

    const alone = await aloneInItsFile(root, note.id);
    const ownFile = await vscode.workspace.openTextDocument(root.uriOf(note.path));
    return alone && this.goTo(ownFile, alone, note.id);
  }

  dispose(): void {
    this.subscription.dispose();
    for (const { thread } of this.open) thread.dispose();
  }

  async goTo(document: vscode.TextDocument, group: NoteGroup, ownFileOf?: string) {
    const editor = await vscode.window.showTextDocument(document);
    editor.selection = new vscode.Selection(group.range.start, group.range.start);
    // The thread opens below the line, and needs the room.
    const below = group.range.with({ end: group.range.end.translate(ROOM_IN_LINES) });
    editor.revealRange(below, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    return this.show(document, group, ownFileOf);
  }

  private find(document: vscode.TextDocument, { key }: NoteGroup): OpenThread | undefined {
    return [...this.open].find(
      (open) => open.document === document && open.key === key && !open.thread.isDisposed,
    );
  }

  private async refresh(open: OpenThread): Promise<void> {
    const { thread, document, ownFileOf } = open;
    if (thread.isDisposed) return void this.open.delete(open);
    const groups = document.isClosed
      ? []
      : ownFileOf
        ? [await aloneInItsFile(thread.content.root, ownFileOf)]
        : await this.annotations.of(document);
    if (thread.isDisposed) return;

    const group = groups.find((group) => group?.key === open.key);
    if (group) thread.update(group);
    else if (!thread.isBeingTypedIn) thread.dispose();
  }
}

function openIfThere(uri: vscode.Uri): Thenable<vscode.TextDocument | undefined> {
  return vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
}

async function aloneInItsFile(root: Root, id: string): Promise<NoteGroup | undefined> {
  const found = await readNote(root, id);
  if (!found) return undefined;
  const name = `${capitalized(found.note.kind)} on ${placeName(found.note)}`;
  return { root, key: id, name, range: startOfLine(1), notes: [found] };
}
