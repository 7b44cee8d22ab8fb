// A tree view on which a click outlasts a redraw.
//
// When VS Code redraws a row, it forgets the row's command and all the rows below it until it has
// read them again, while they stay on screen. So the new rows are made first, only those that differ
// are redrawn, and each row's click is a command of its own, which has no arguments to lose.

import * as vscode from "vscode";
import { failure } from "./engine/addon";
import { logError } from "./messages";

export interface TreeRow extends Omit<vscode.TreeItem, "id"> {
  /** Unique among its siblings. A row that keeps its key stays expanded and selected. */
  key: string;
  /** Asked when the row is first expanded, and from then on at each update. */
  children?: () => TreeRow[] | Promise<TreeRow[]>;
  /** The tooltip, made only when someone points at the row. */
  describe?: () => vscode.MarkdownString;
}

/** A row stays on screen, and can be clicked, until the window has caught up with its removal. */
const REMOVED_ROW_LINGERS_MS = 60_000;

/** A place in a tree, which outlasts the rows that fill it. A row's menu hands it to its commands. */
export class TreeNode<Row = TreeRow> {
  children?: TreeNode[];
  /** What VS Code has read. A part that is missing will be read before it is shown. */
  drawn: { look?: string; tooltip?: string; children?: TreeNode[] } = {};

  constructor(
    readonly id: string,
    public row: Row,
  ) {}
}

/** Makes a command for a row's menu. */
export function onRow<Row>(action: (row: Row) => unknown): (node?: TreeNode<Row>) => unknown {
  return (node) => action(rowOf(node));
}

/** A menu passes no node for the moment in which VS Code reads the row's parent again. */
export function rowOf<Row>(node: TreeNode<Row> | undefined): Row {
  if (!node) throw failure("redrawn", "The list changed as you clicked.", "Click again.");
  return node.row;
}

export class Tree implements vscode.TreeDataProvider<TreeNode>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<TreeNode[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;

  readonly view: vscode.TreeView<TreeNode>;
  private readonly top: TreeNode;
  private readonly clicks = new Map<TreeNode, { id: string; registration: vscode.Disposable }>();
  private clicksMade = 0;
  /** Rows are made one batch after another, so that older ones never replace newer. */
  private turns: Promise<unknown> = Promise.resolve();
  private isOutdated = false;

  constructor(id: string, rows: TreeRow["children"]) {
    this.top = new TreeNode(id, { key: id, children: rows });
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
    this.view.onDidChangeVisibility(() => this.catchUp());
  }

  /** Asks for the rows again, once the view is visible. */
  update(): void {
    this.isOutdated = true;
    this.catchUp();
  }

  /** Enough by itself after rows have been changed in place. */
  redraw(): void {
    const outdated = outdatedFrom(this.top);
    for (const node of outdated.flatMap(withDescendants)) node.drawn = {};
    if (outdated.length > 0) this.changed.fire(outdated.includes(this.top) ? undefined : outdated);
  }

  async getChildren(node = this.top): Promise<TreeNode[]> {
    if (!node.children) await this.inTurn(() => this.load(node));
    node.drawn.children = node.children;
    return node.children ?? [];
  }

  getTreeItem(node: TreeNode): vscode.TreeItem {
    const { row, id } = node;
    const spoken = [row.label, row.description].filter((part) => part && part !== true).join(", ");
    node.drawn.look = lookOf(row);
    return {
      accessibilityInformation: { label: spoken },
      ...row,
      id,
      command: row.command && { title: row.command.title, command: this.clickOn(node) },
    };
  }

  resolveTreeItem(item: vscode.TreeItem, node: TreeNode): vscode.TreeItem {
    const tooltip = node.row.describe?.();
    node.drawn.tooltip = tooltip?.value;
    return { ...item, tooltip: tooltip ?? item.tooltip };
  }

  dispose(): void {
    for (const { registration } of this.clicks.values()) registration.dispose();
    vscode.Disposable.from(this.view, this.changed).dispose();
  }

  private catchUp(): void {
    this.inTurn(async () => {
      if (!this.isOutdated || !this.view.visible) return;
      this.isOutdated = false;
      if (this.top.children) await this.load(this.top);
      this.redraw();
    }).catch(logError);
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turns.then(work);
    this.turns = done.catch(() => undefined);
    return done;
  }

  private async load(parent: TreeNode): Promise<void> {
    const rows = (await parent.row.children?.()) ?? [];
    const former = new Map(parent.children?.map((node) => [node.row.key, node]));
    parent.children = rows.map((row) => {
      const node = former.get(row.key) ?? new TreeNode(`${parent.id}/${row.key}`, row);
      former.delete(row.key);
      node.row = row;
      return node;
    });
    this.retire([...former.values()].flatMap(withDescendants));
    const opened = parent.children.filter(({ children }) => children);
    await Promise.all(opened.map((node) => this.load(node)));
  }

  private clickOn(node: TreeNode): string {
    const known = this.clicks.get(node);
    if (known) return known.id;
    const id = `_${this.top.id}.click.${++this.clicksMade}`;
    const registration = vscode.commands.registerCommand(id, () => {
      const { command } = node.row;
      return (
        command && vscode.commands.executeCommand(command.command, ...(command.arguments ?? []))
      );
    });
    this.clicks.set(node, { id, registration });
    return id;
  }

  private retire(removed: TreeNode[]): void {
    if (removed.length === 0) return;
    setTimeout(() => {
      for (const node of removed) {
        this.clicks.get(node)?.registration.dispose();
        this.clicks.delete(node);
      }
    }, REMOVED_ROW_LINGERS_MS).unref();
  }
}

/** The topmost nodes that are not as VS Code has read them. */
function outdatedFrom(node: TreeNode): TreeNode[] {
  const { row, children = [], drawn } = node;
  const hasOtherChildren =
    drawn.children &&
    (drawn.children.length !== children.length ||
      drawn.children.some((child, index) => child !== children[index]));
  const looksOtherwise =
    (drawn.look && drawn.look !== lookOf(row)) ||
    (drawn.tooltip && drawn.tooltip !== row.describe?.().value);
  return hasOtherChildren || looksOtherwise ? [node] : (drawn.children ?? []).flatMap(outdatedFrom);
}

function lookOf(row: TreeRow): string {
  return JSON.stringify([
    row.label,
    row.description,
    row.tooltip,
    row.iconPath,
    row.resourceUri?.toString(),
    row.collapsibleState,
    row.contextValue,
    row.accessibilityInformation,
    row.command?.title,
  ]);
}

function withDescendants(node: TreeNode): TreeNode[] {
  return [node, ...(node.children ?? []).flatMap(withDescendants)];
}
