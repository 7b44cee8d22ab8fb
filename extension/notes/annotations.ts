import * as vscode from "vscode";
import type { AnchoredNote, FileAnnotations, LocatedSymbol, Note } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { logError } from "../messages";
import { startOfLine, toRange } from "../positions";
import { symbolName } from "../wording";

const TYPING_PAUSE_MS = 150;

/** The notes that share a place in a file: one lens, and one comment thread. */
export interface NoteGroup {
  root: Root;
  /** Stays the same while the lines around it change. */
  key: string;
  name: string;
  symbol?: LocatedSymbol;
  /** The symbol's name, or the top of the file. */
  range: vscode.Range;
  notes: AnchoredNote[];
}

/** The notes of each open file as it stands, asked for once however many surfaces show them. */
export class Annotations implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Covers every file: an edit in one can move a symbol out of another. */
  readonly onDidChange = this.changed.event;

  private answers = new WeakMap<vscode.TextDocument, Promise<NoteGroup[]>>();
  private timer: NodeJS.Timeout | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly roots: Roots) {
    const onDocument = ({ uri }: vscode.TextDocument) => uri.scheme === "file" && this.invalidate();
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      roots.onDidChange(() => this.invalidate()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => onDocument(document)),
      vscode.workspace.onDidCloseTextDocument(onDocument),
    );
  }

  /** Undefined if a later change has outdated the answer. `onDidChange` then fires. */
  async current(document: vscode.TextDocument): Promise<NoteGroup[] | undefined> {
    const answer = this.answers.get(document) ?? this.ask(document);
    this.answers.set(document, answer);
    const groups = await answer;
    return this.answers.get(document) === answer ? groups : undefined;
  }

  /** Asks again until an answer is current. */
  async of(document: vscode.TextDocument): Promise<NoteGroup[]> {
    return (await this.current(document)) ?? this.of(document);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private invalidate(): void {
    this.answers = new WeakMap();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.changed.fire(), TYPING_PAUSE_MS);
  }

  private async ask({ uri }: vscode.TextDocument): Promise<NoteGroup[]> {
    try {
      const root = await this.roots.initializedOf(uri);
      return root ? group(root, await root.request("annotations", { file: uri.fsPath })) : [];
    } catch (error) {
      logError(error);
      return [];
    }
  }
}

function group(root: Root, annotations: FileAnnotations): NoteGroup[] {
  const atTop = (key: string, name: string, notes: Note[]): NoteGroup => ({
    root,
    key,
    name,
    range: startOfLine(1),
    notes: notes.map((note) => ({ note, status: note.status, reason: reasonOf(note) })),
  });
  return [
    atTop("file", "This file", annotations.file_notes),
    atTop("unplaced", "Symbol not found", annotations.unplaced_notes),
    ...annotations.symbols.map(({ symbol, notes }) => ({
      root,
      key: symbol.symbol,
      name: symbolName(symbol.symbol),
      symbol,
      range: toRange(symbol.name_range),
      notes,
    })),
  ].filter(({ notes }) => notes.length > 0);
}

/** Why the note as a whole is not valid. */
export function reasonOf(note: Note): string | null {
  return note.anchors.find((anchor) => anchor.status === note.status)?.reason ?? null;
}
