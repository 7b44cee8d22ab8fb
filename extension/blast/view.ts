import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Roots } from "../engine/roots";
import { explain, logError } from "../messages";
import { dotted } from "../wording";
import { Ages } from "./ages";
import { ImpactOfChanges } from "./impact";
import { BlastRadius } from "./radius";
import { describeReach, type ReachChoice } from "./reach";
import { errorRow, type Listing, type Row } from "./rows";
import {
  fromStored,
  impactTitle,
  inOpenRoot,
  rootOf,
  type StoredSubject,
  type Subject,
  toStored,
} from "./subject";

const LONGEST_REDRAW_MS = 3000;
const REDRAW_POLL_MS = 20;
const VIEW = "shadowgraph.blastRadius";
const PIN_KEY = "blast.pinned";

/** Long, because redrawing the tree scans the workspace and asks git. */
const TYPING_PAUSE_MS = 1000;

interface Shown {
  /** Part of every row's id, so that a new listing does not inherit expanded rows. */
  id: number;
  subject: Subject;
  listing: Listing;
  ages: Ages;
}

/** The Blast Radius view. It draws one subject at a time, and keeps it fresh. */
export class BlastView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<Row[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this });
  readonly onDidChangeVisibility = this.view.onDidChangeVisibility;

  private readonly subscription: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  private shown: Shown | undefined;
  private listings = 0;
  private pinned = false;
  /** Redrawing a row makes VS Code ask for its children again. */
  private readonly children = new WeakMap<Row, Promise<Row[]>>();

  constructor(
    private readonly roots: Roots,
    private readonly reach: ReachChoice,
    private readonly storage: vscode.Memento,
  ) {
    this.restorePin().catch(logError);
    this.subscription = vscode.Disposable.from(
      reach.onDidChange(() => this.list(this.subject)),
      roots.onDidChange(() => this.refresh()),
      // The graph is that of the saved files, but a note's status follows the unsaved text.
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (!this.shown || document.uri.scheme !== "file") return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
      }),
    );
  }

  get subject(): Subject | undefined {
    return this.shown?.subject;
  }

  /** VS Code knows no selection while it redraws the rows, and does not say when it has finished. */
  async selected(): Promise<Row | undefined> {
    const deadline = Date.now() + LONGEST_REDRAW_MS;
    while (this.view.selection.length === 0 && Date.now() < deadline) await sleep(REDRAW_POLL_MS);
    return this.view.selection[0];
  }

  get isVisible(): boolean {
    return this.view.visible;
  }

  get isPinned(): boolean {
    return this.pinned;
  }

  setPinned(pinned: boolean): void {
    this.pinned = pinned;
    void vscode.commands.executeCommand("setContext", "shadowgraph.blast.following", !pinned);
    this.updateHeading();
    if (this.subject || !pinned) {
      void this.storage.update(
        PIN_KEY,
        pinned && this.subject ? toStored(this.subject) : undefined,
      );
    }
  }

  /** The symbol that is shown already keeps its expanded rows. */
  show(subject: Subject): void {
    const target = (of?: Subject) => (of && "target" in of ? of.target : undefined);
    const isShown =
      rootOf(subject) === rootOf(this.subject) && target(subject) === target(this.subject);
    if (!target(subject) || !isShown) this.list(subject);
  }

  clear(): void {
    this.list(undefined);
  }

  async focus(): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  refresh(): void {
    if (this.shown) this.changed.fire(undefined);
  }

  /**
   * A row's command runs inside `blast.visit`, so that the view does not follow the click. That goes
   * by the selection: VS Code forgets a command's arguments while it redraws the row.
   */
  getTreeItem(row: Row): vscode.TreeItem {
    const spoken = [row.label, row.description].filter((part) => part && part !== true).join(", ");
    return {
      accessibilityInformation: { label: spoken },
      ...row,
      command: row.command && {
        title: row.command.title,
        command: "shadowgraph.blast.visit",
      },
    };
  }

  getChildren(parent?: Row): Promise<Row[]> {
    if (!parent) return this.topRows();
    const rows = this.children.get(parent) ?? this.rowsUnder(parent);
    this.children.set(parent, rows);
    return rows;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.shown?.ages.dispose();
    vscode.Disposable.from(this.subscription, this.view, this.changed).dispose();
  }

  private async restorePin(): Promise<void> {
    const stored = this.storage.get<StoredSubject>(PIN_KEY);
    this.setPinned(stored !== undefined);
    const subject = stored && (await fromStored(this.roots, stored));
    // The command that started the extension may have pinned something else by now.
    if (stored && this.pinned && !this.shown) this.list(subject);
  }

  private list(subject: Subject | undefined): void {
    const reach = this.reach.value;
    this.shown?.ages.dispose();
    this.shown = subject && {
      id: ++this.listings,
      subject,
      listing:
        "target" in subject
          ? new BlastRadius(subject, reach)
          : new ImpactOfChanges(this.roots, subject, reach),
      ages: new Ages((rows) => this.changed.fire(rows)),
    };
    if (!subject) this.setPinned(false);
    this.view.message = undefined;
    this.updateHeading();
    this.changed.fire(undefined);
  }

  private updateHeading(): void {
    const { subject } = this;
    const reach = this.reach.value;
    if (subject && !("target" in subject)) {
      this.view.title = impactTitle(subject);
      this.view.description = describeReach({ ...reach, direction: "both" });
    } else {
      this.view.title = "Blast Radius";
      const folder = subject && this.roots.nameAmongOthers(subject.root);
      this.view.description = dotted(folder, this.pinned && "pinned", describeReach(reach));
    }
  }

  /** A failure goes in the view's message, which wraps where a row would be cut off. */
  private async topRows(): Promise<Row[]> {
    const { shown } = this;
    if (!shown) return [];
    let rows: Row[] = [];
    let message: string | undefined;
    try {
      const subject = await inOpenRoot(this.roots, shown.subject);
      if (subject === shown.subject) rows = await shown.listing.rows();
      else if (shown === this.shown) this.list(subject);
    } catch (error) {
      message = explain(error);
    }
    if (shown !== this.shown) return [];
    this.view.message = message;
    this.updateHeading();
    return this.adopt(`${shown.id}`, rows);
  }

  private async rowsUnder(parent: Row): Promise<Row[]> {
    const { shown } = this;
    let rows: Row[];
    try {
      rows = (await parent.children?.()) ?? [];
    } catch (error) {
      rows = [errorRow(error)];
    }
    return shown === this.shown ? this.adopt(`${parent.id}`, rows) : [];
  }

  private adopt(parentId: string, rows: Row[]): Row[] {
    for (const row of rows) row.id = `${parentId}/${row.key}`;
    this.shown?.ages.fillIn(rows);
    return rows;
  }
}
