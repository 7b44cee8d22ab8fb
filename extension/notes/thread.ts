import * as vscode from "vscode";
import type { AnchoredNote } from "../engine/api";
import type { Root } from "../engine/root";
import { inertLabel } from "../inert";
import { type Advice, authorOf, avatar, commentsFor } from "./comments";

export interface ThreadContent {
  root: Root;
  name: string;
  /** What a further note would be attached to. Without it, none can be added. */
  target?: string;
  range: vscode.Range;
  notes: AnchoredNote[];
}

/** A comment that is being typed in. VS Code puts the text into `body` when a button is pressed. */
export interface TextField extends vscode.Comment {
  owner: NoteThread;
  /** The note that is being edited. None for a new one. */
  id?: string;
}

const threads = new Map<vscode.CommentThread, NoteThread>();

/** Notes in a comment thread. What the user is typing in it stays, whatever else changes. */
export class NoteThread implements vscode.Disposable {
  static of(thread: vscode.CommentThread): NoteThread | undefined {
    return threads.get(thread);
  }

  /** The thread in this document that has the note. */
  static showing(uri: vscode.Uri | undefined, id: string): NoteThread | undefined {
    return [...threads.values()].find((each) => `${each.uri}` === `${uri}` && each.drawn.has(id));
  }

  private readonly thread: vscode.CommentThread;
  /** VS Code redraws a comment, under the pointer if need be, unless it is the same object. */
  private drawn = new Map<string, { from: AnchoredNote; comments: vscode.Comment[] }>();
  private readonly fields = new Map<string | undefined, TextField>();

  constructor(
    controller: vscode.CommentController,
    readonly uri: vscode.Uri,
    public content: ThreadContent,
    private readonly advice?: Advice,
  ) {
    this.thread = controller.createCommentThread(uri, content.range, []);
    threads.set(this.thread, this);
    this.isExpanded = true;
    this.update(content);
  }

  get isDisposed(): boolean {
    return !threads.has(this.thread);
  }

  get isBeingTypedIn(): boolean {
    return this.fields.size > 0;
  }

  get isExpanded(): boolean {
    return this.thread.collapsibleState === vscode.CommentThreadCollapsibleState.Expanded;
  }

  set isExpanded(value: boolean) {
    const { Expanded, Collapsed } = vscode.CommentThreadCollapsibleState;
    this.thread.collapsibleState = value ? Expanded : Collapsed;
  }

  update(content: ThreadContent): void {
    this.content = content;
    this.thread.label = inertLabel(content.name);
    this.thread.range = content.range;
    const draw = (from: AnchoredNote) => {
      const known = this.drawn.get(from.note.id);
      const comments = commentsFor(content.root, from, this.advice);
      const isSame = JSON.stringify(known?.comments) === JSON.stringify(comments);
      return { from, comments: known && isSame ? known.comments : comments };
    };
    this.drawn = new Map(content.notes.map((each) => [each.note.id, draw(each)]));
    this.arrange();
  }

  /** Opens a field for a new note. */
  draft(text = ""): void {
    const author = { name: "New note", iconPath: avatar("thought") };
    this.openField({ author, label: "Markdown", body: text, contextValue: "draft" });
  }

  edit(id: string): void {
    const anchored = this.drawn.get(id)?.from;
    if (!anchored) return;
    const { note, status } = anchored;
    const label = status === "stale" ? "It stays stale until you confirm it." : "Markdown";
    this.openField({ id, author: authorOf(note), label, body: note.text, contextValue: "editing" });
  }

  closeField({ id }: TextField): void {
    this.fields.delete(id);
    if (this.drawn.size === 0 && !this.isBeingTypedIn) this.dispose();
    else this.arrange();
  }

  dispose(): void {
    threads.delete(this.thread);
    this.thread.dispose();
  }

  private openField(field: Omit<TextField, "owner" | "mode">): void {
    this.isExpanded = true;
    // One that is open already may hold text.
    if (this.fields.has(field.id)) return;
    this.fields.set(field.id, { ...field, owner: this, mode: vscode.CommentMode.Editing });
    this.arrange();
  }

  private arrange(): void {
    const ids = new Set([...this.drawn.keys(), ...this.fields.keys()]);
    const comments = [...ids].flatMap(
      (id) => this.fields.get(id) ?? this.drawn.get(id ?? "")?.comments ?? [],
    );
    const before = this.thread.comments;
    const isSame = comments.length === before.length && comments.every((c, at) => c === before[at]);
    if (!isSame) this.thread.comments = comments;
    this.thread.canReply = this.content.target !== undefined && !this.fields.has(undefined);
  }
}
