import * as vscode from "vscode";
import { failure } from "../../engine/addon";
import type { LocatedSymbol, Note, NoteKind } from "../../engine/api";
import type { Root } from "../../engine/root";
import type { Roots } from "../../engine/roots";
import { inertMessage } from "../../inert";
import { logError } from "../../messages";
import { headline, placeName } from "../../wording";
import { type Draft, type DraftPlace, holdsWork, partsOf, withLineFeeds } from "./draft";

const MEMORY = "shadowgraph.drafts";

/**
 * The one owner of all that has been typed and not saved. Boxes, fields and forms only show a
 * draft, so it outlasts them and the window, until it is saved or discarded.
 */
export class Drafts implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private readonly ended = new vscode.EventEmitter<Draft>();
  /** It was saved or discarded. */
  readonly onDidEnd = this.ended.event;

  private readonly kept: Set<Draft>;
  /** An edit may be open with nothing to keep yet. */
  private readonly edits = new Set<Draft>();

  constructor(
    private readonly roots: Roots,
    private readonly memory: vscode.Memento,
  ) {
    this.kept = new Set(memory.get<Draft[]>(MEMORY, []));
  }

  get all(): Draft[] {
    return [...this.kept];
  }

  start(at: DraftPlace, kind: NoteKind): Draft {
    const draft: Draft = { at, kind, text: "", title: "", checks: [], private: false };
    if (at.symbol) this.mark(draft).catch(logError);
    return draft;
  }

  /** The note of this kind that was left unfinished there, or else a new one. */
  newNote(at: DraftPlace, kind: NoteKind): Draft {
    const isThere = ({ folder, file, symbol }: DraftPlace) =>
      at.folder === folder && at.file === file && at.symbol === symbol;
    const left = this.all.find((each) => !each.original && each.kind === kind && isThere(each.at));
    return left ?? this.start(at, kind);
  }

  /** The edit that was left unfinished, or else a new one. */
  editOf(root: Root, note: Note): Draft {
    const folder = root.uri.fsPath;
    const left = this.all.find(
      ({ at, original }) => at.folder === folder && original?.id === note.id,
    );
    const [file, symbol] = [note.file && root.uriOf(note.file).fsPath, note.symbol ?? undefined];
    const target = symbol ? `${note.file}#${symbol}` : (file ?? ".");
    const at = { folder, file: file ?? undefined, symbol, target, name: placeName(note) };
    const draft = left ?? { ...partsOf(note), at, original: note };
    this.edits.add(draft);
    return draft;
  }

  /** Keeps the edits of a note with it when it is shared, or made private under a new id. */
  followNote(root: Root, formerId: string, { id, path, private: isPrivate }: Note): void {
    for (const draft of new Set([...this.kept, ...this.edits])) {
      if (draft.at.folder !== root.uri.fsPath || draft.original?.id !== formerId) continue;
      const original = { ...draft.original, id, path, private: isPrivate };
      this.update(draft, { original, private: isPrivate });
    }
  }

  /** Every change to a draft is made or followed by a call of this. */
  update(draft: Draft, change: Partial<Draft> = {}): void {
    Object.assign(draft, change);
    draft.text = withLineFeeds(draft.text);
    if (holdsWork(draft)) this.kept.add(draft);
    else this.kept.delete(draft);
    this.store();
  }

  end(draft: Draft): void {
    this.edits.delete(draft);
    this.kept.delete(draft);
    this.store();
    this.ended.fire(draft);
  }

  /** Asks first, if anything would be lost. False if the user would rather keep it. */
  async discard(draft: Draft): Promise<boolean> {
    if (holdsWork(draft)) {
      const question = `Discard ${draft.original ? "your changes to the" : "this"} ${draft.kind}?`;
      const options = { modal: true, detail: inertMessage(headline({ text: draft.text })) };
      if (!(await vscode.window.showWarningMessage(question, options, "Discard"))) return false;
    }
    this.end(draft);
    return true;
  }

  /** Moves a new note to where its symbol is now. Undefined if that is lost, or it is on none. */
  async follow(draft: Draft): Promise<LocatedSymbol | undefined> {
    if (!draft.mark) return undefined;
    const root = await this.rootOf(draft);
    const found = await root.request("follow_mark", { mark: draft.mark });
    if (!found) return undefined;
    const { target, symbol } = found;
    const file = root.uriOf(found.file).fsPath;
    draft.at = { folder: draft.at.folder, file, symbol, target, name: placeName(found) };
    // The next change is then measured from this one, and the old name is free for other code.
    await this.mark(draft).catch(logError);
    return found;
  }

  async rootOf({ at }: Draft): Promise<Root> {
    const root = await this.roots.ofFolder(vscode.Uri.file(at.folder));
    if (root?.uri.fsPath === at.folder) return root;
    throw failure("no_root", `${at.folder} is not open.`, "Open that folder first.");
  }

  dispose(): void {
    this.changed.dispose();
    this.ended.dispose();
  }

  private async mark(draft: Draft): Promise<void> {
    const root = await this.rootOf(draft);
    const mark = await root.request("mark_symbol", { target: draft.at.target });
    if (mark === draft.mark) return;
    draft.mark = mark;
    this.store();
  }

  private store(): void {
    this.memory.update(MEMORY, this.all).then(undefined, logError);
    this.changed.fire();
  }
}
