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

type FieldContent = Omit<TextField, "owner" | "mode">;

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
    private readonly options: { advice?: Advice; draft?: string } = {},
  ) {
    // Filled from the start: VS Code opens the reply box of a thread that has once been empty.
    if (options.draft !== undefined) this.addField(draftField(options.draft));
    this.draw();
    this.thread = controller.createCommentThread(uri, content.range, this.comments);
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
    this.draw();
    this.arrange();
  }

  /** Opens a field for a new note. */
  draft(text: string): void {
    this.openField(draftField(text));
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

  private get comments(): vscode.Comment[] {
    const ids = new Set([...this.drawn.keys(), ...this.fields.keys()]);
    return [...ids].flatMap(
      (id) => this.fields.get(id) ?? this.drawn.get(id ?? "")?.comments ?? [],
    );
  }

  private draw(): void {
    const draw = (from: AnchoredNote) => {
      const known = this.drawn.get(from.note.id);
      const comments = commentsFor(this.content.root, from, this.options.advice);
      const isSame = known && appearance(known.comments) === appearance(comments);
      return { from, comments: isSame ? known.comments : comments };
    };
    this.drawn = new Map(this.content.notes.map((each) => [each.note.id, draw(each)]));
  }

  private addField(field: FieldContent): void {
    this.fields.set(field.id, { ...field, owner: this, mode: vscode.CommentMode.Editing });
  }

  private openField(field: FieldContent): void {
    this.isExpanded = true;
    // One that is open already may hold text.
    if (this.fields.has(field.id)) return;
    this.addField(field);
    this.arrange();
  }

  private arrange(): void {
    const [before, now] = [this.thread.comments, this.comments];
    const isSame = now.length === before.length && now.every((each, at) => each === before[at]);
    if (!isSame) this.thread.comments = now;
    this.thread.canReply = this.content.target !== undefined && !this.fields.has(undefined);
  }
}

function draftField(text: string): FieldContent {
  const author = { name: "New note", iconPath: avatar("thought") };
  return { author, label: "Markdown", body: text, contextValue: "draft" };
}

/** A `MarkdownString` hides its text from JSON. */
function appearance(comments: vscode.Comment[]): string {
  return JSON.stringify(comments, (_, part) =>
    part instanceof vscode.MarkdownString ? part.value : part,
  );
}
