import * as vscode from "vscode";
import type { LastChange } from "../engine/api";
import type { Roots } from "../engine/roots";
import { explain, logError } from "../messages";
import type { Listing, Row } from "./rows";

const VIEW = "shadowgraph.blastRadius";

/** Long, because redrawing the tree scans the workspace and asks git. */
const TYPING_PAUSE_MS = 1000;

/** The Blast Radius view. It draws one listing at a time, and keeps it fresh. */
export class BlastView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<Row[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly view = vscode.window.createTreeView(VIEW, {
    treeDataProvider: this,
    showCollapseAll: true,
  });
  private readonly subscription: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  private listing: Listing | undefined;
  /** Part of every id, so that a new listing does not inherit the last one's expanded rows. */
  private listings = 0;
  /** Redrawing a row makes VS Code ask for its children again. */
  private readonly children = new WeakMap<Row, Promise<Row[]>>();
  /** The last known ages, shown until git answers again so that rows do not flicker. */
  private readonly ages = new Map<string, LastChange | null>();

  constructor(roots: Roots) {
    this.subscription = vscode.Disposable.from(
      roots.onDidChange(() => this.refresh()),
      // The graph is that of the saved files, but a note's status follows the unsaved text.
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme !== "file") return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
      }),
    );
  }

  async show(listing: Listing): Promise<void> {
    this.listing = listing;
    this.listings += 1;
    this.ages.clear();
    this.view.title = listing.title;
    this.refresh();
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  refresh(): void {
    if (this.listing) this.changed.fire(undefined);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return row;
  }

  getChildren(parent?: Row): Promise<Row[]> {
    if (!parent) return this.load(`${this.listings}`, () => this.listing?.rows());
    const rows = this.children.get(parent) ?? this.load(`${parent.id}`, () => parent.children?.());
    this.children.set(parent, rows);
    return rows;
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.subscription, this.view, this.changed).dispose();
  }

  private async load(parentId: string, list: () => Row[] | Promise<Row[]> | undefined) {
    let rows: Row[];
    try {
      rows = (await list()) ?? [];
    } catch (error) {
      const label = explain(error);
      rows = [{ key: "error", label, tooltip: label, iconPath: new vscode.ThemeIcon("error") }];
    }
    for (const row of rows) row.id = `${parentId}/${row.key}`;
    this.addAges(rows).catch(logError);
    return rows;
  }

  /** Git can be slow, so ages are filled in after the rows are up. */
  private async addAges(siblings: Row[]): Promise<void> {
    const rows = siblings.filter((row) => row.showAge);
    const root = rows[0]?.symbol?.root;
    if (!root || !vscode.workspace.isTrusted) return;
    const draw = () => {
      for (const row of rows) row.showAge?.(this.ages.get(row.key) ?? null);
    };

    draw();
    const listing = this.listing;
    const ages = await root.request("ages", { targets: rows.map((row) => row.key) });
    if (this.listing !== listing) return;
    for (const { target, changed } of ages) this.ages.set(target, changed);
    draw();
    this.changed.fire(rows);
  }
}
