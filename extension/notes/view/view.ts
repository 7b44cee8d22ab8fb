import * as vscode from "vscode";
import type { Overview } from "../../engine/api";
import type { Root } from "../../engine/root";
import type { Roots } from "../../engine/roots";
import { inertMessage } from "../../inert";
import { inform, logError } from "../../messages";
import { onRoot, register } from "../../register";
import { onRow, Tree, type TreeRow } from "../../tree";
import { concernTally } from "../../wording";
import type { Inventory } from "../inventory";
import type { Drafts } from "../writing/drafts";
import { draftRows } from "./drafts";
import { type Grouping, groupRows, noteRows, reviewRows } from "./rows";
import { SuggestionLists, type SuggestionRow, writeAbout } from "./suggestions";

const VIEW = "shadowgraph.notes";
const GROUPING = `${VIEW}.grouping`;

/** The Notes view: a list of all notes, or of suggestions while there are none. */
export class NotesView implements vscode.Disposable {
  private readonly suggestions = new SuggestionLists(() => this.update());
  private readonly tree = new Tree(VIEW, () => this.rows());
  private readonly view = this.tree.view;
  private readonly subscriptions: vscode.Disposable;
  /** Kept while a draft is typed, since there may be thousands. */
  private savedRows: TreeRow[] | undefined;

  constructor(
    roots: Roots,
    private readonly inventory: Inventory,
    private readonly drafts: Drafts,
    private readonly memory: vscode.Memento,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.tree,
      inventory.onDidChange(() => this.update()),
      drafts.onDidChange(() => this.tree.update()),
      this.view.onDidChangeVisibility(() => this.suggestIfEmpty()),
      register({
        suggestNotes: onRoot(roots, (root) => this.suggest(root)),
        "notes.groupByFile": () => this.groupBy("file"),
        "notes.groupByKind": () => this.groupBy("kind"),
        "notes.accept": onRow((row: SuggestionRow) => this.suggestions.settle(row, "accept")),
        "notes.dismiss": onRow((row: SuggestionRow) => this.suggestions.settle(row, "dismiss")),
        "notes.hideSuggestions": onRow(({ root }: { root: Root }) => this.suggestions.hide(root)),
        "notes.writeAbout": onRow(writeAbout),
      }),
    );
    this.update();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private get grouping(): Grouping {
    return this.memory.get<Grouping>(GROUPING, "file");
  }

  private rows(): TreeRow[] {
    this.savedRows ??= this.rootRows();
    return [...draftRows(this.drafts.all), ...this.savedRows];
  }

  private rootRows(): TreeRow[] {
    const sections = this.inventory.overviews
      .map(([root, overview]) => ({ root, rows: this.rowsOf(root, overview) }))
      .filter(({ rows }) => rows.length > 0);
    if (sections.length === 1) return sections.flatMap(({ rows }) => rows);
    return sections.flatMap(({ root, rows }) =>
      groupRows(`${root.uri}`, root.name, rows, true, {
        description: undefined,
        tooltip: root.uri.fsPath,
        iconPath: new vscode.ThemeIcon("root-folder"),
      }),
    );
  }

  private rowsOf(root: Root, { notes }: Overview): TreeRow[] {
    const anchors = notes.flatMap(({ note }) => note.anchors);
    const suggested = this.suggestions.rows(root, ({ file, symbol }) =>
      anchors.some((anchor) => anchor.file === file && anchor.symbol === symbol),
    );
    // Above the other notes, so that accepting one does not move the next from under the pointer.
    return [...reviewRows(root, notes), ...suggested, ...noteRows(root, notes, this.grouping)];
  }

  private update(): void {
    const { toReview, isComplete, failure } = this.inventory;
    this.view.message = failure && inertMessage(failure);
    this.view.badge = { value: toReview.length, tooltip: concernTally(toReview) };
    void vscode.commands.executeCommand("setContext", GROUPING, this.grouping);
    void vscode.commands.executeCommand("setContext", `${VIEW}.loaded`, isComplete);
    this.savedRows = undefined;
    this.tree.update();
    this.suggestIfEmpty();
  }

  private suggestIfEmpty(): void {
    const { overviews } = this.inventory;
    if (!this.view.visible || overviews.some(([, { notes }]) => notes.length > 0)) return;
    for (const [root] of overviews.filter(([root]) => !this.suggestions.wasAsked(root))) {
      this.suggestions.load(root).catch(logError);
    }
  }

  private async suggest(root: Root): Promise<void> {
    const loading = this.suggestions.load(root);
    void vscode.commands.executeCommand(`${VIEW}.focus`);
    const { suggestions } = await loading;
    // It may have been the first request here, which makes a root that the view does not know yet.
    await root.refresh();
    if (suggestions.length === 0)
      inform("No comment, document or commit here suggests a new note.");
  }

  private async groupBy(grouping: Grouping): Promise<void> {
    await this.memory.update(GROUPING, grouping);
    this.update();
  }
}
