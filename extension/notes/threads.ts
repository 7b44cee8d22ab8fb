import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { AnchoredNote } from "../engine/api";
import { inertLabel } from "../inert";
import type { Annotations, NoteGroup } from "./annotations";
import { commentsFor, createThread, remedies } from "./comments";

interface OpenThread {
  thread: vscode.CommentThread;
  document: vscode.TextDocument;
  key: string;
  notes?: AnchoredNote[];
}

/** Shows a symbol's notes in place, under its name, for as long as the user wants them. */
export class Threads implements vscode.Disposable {
  private readonly open = new Set<OpenThread>();
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly controller: vscode.CommentController,
    private readonly annotations: Annotations,
  ) {
    this.subscription = annotations.onDidChange(() => {
      for (const open of this.open) void this.refresh(open);
    });
  }

  show(document: vscode.TextDocument, group: NoteGroup): void {
    const known = this.find(document, group);
    if (known) this.close(known);
    const thread = createThread(this.controller, document.uri, group.range);
    const open = { thread, document, key: group.key };
    this.open.add(open);
    fill(open, group);
    // The lens that was clicked may be from before the latest change.
    void this.refresh(open);
  }

  toggle(document: vscode.TextDocument, group: NoteGroup): void {
    const known = this.find(document, group);
    const expanded = vscode.CommentThreadCollapsibleState.Expanded;
    if (known?.thread.collapsibleState === expanded) this.close(known);
    else this.show(document, group);
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private find(document: vscode.TextDocument, { key }: NoteGroup): OpenThread | undefined {
    return [...this.open].find((open) => open.document === document && open.key === key);
  }

  private async refresh(open: OpenThread): Promise<void> {
    const groups = open.document.isClosed ? [] : await this.annotations.current(open.document);
    if (!groups || !this.open.has(open)) return;
    const group = groups.find(({ key }) => key === open.key);
    if (group) fill(open, group);
    else this.close(open);
  }

  private close(open: OpenThread): void {
    open.thread.dispose();
    this.open.delete(open);
  }
}

function fill(open: OpenThread, { root, name, range, notes }: NoteGroup): void {
  open.thread.label = inertLabel(name);
  open.thread.range = range;
  // Setting the comments redraws them, under the pointer if need be.
  if (isDeepStrictEqual(open.notes, notes)) return;
  open.notes = notes;
  open.thread.comments = notes.flatMap((note) =>
    commentsFor(root, note, (status) =>
      status === "unknown" ? remedies(status) : ["review", ...remedies(status)],
    ),
  );
}
