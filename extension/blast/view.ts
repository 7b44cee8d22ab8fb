import * as vscode from "vscode";
import type { Roots } from "../engine/roots";
import { explain, logError } from "../messages";
import { Tree } from "../tree";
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

const VIEW = "shadowgraph.blastRadius";
const PIN_KEY = "blast.pinned";

/** Long, because redrawing the tree scans the workspace and asks git. */
const TYPING_PAUSE_MS = 1000;

interface Shown {
  /** Part of each top row's key, so that a new listing does not inherit expanded rows. */
  id: number;
  subject: Subject;
  listing: Listing;
  ages: Ages;
}

/** The Blast Radius view. It draws one subject at a time, and keeps it fresh. */
export class BlastView implements vscode.Disposable {
  private readonly tree = new Tree(VIEW, () => this.topRows());
  private readonly view = this.tree.view;
  readonly onDidChangeVisibility = this.view.onDidChangeVisibility;

  private readonly subscription: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  private shown: Shown | undefined;
  private listings = 0;
  private pinned = false;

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
    this.tree.update();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.shown?.ages.dispose();
    vscode.Disposable.from(this.subscription, this.tree).dispose();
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
      ages: new Ages(() => this.tree.redraw()),
    };
    if (!subject) this.setPinned(false);
    this.view.message = undefined;
    this.updateHeading();
    this.tree.update();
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
      if (subject === shown.subject)
        rows = await vscode.window.withProgress({ location: { viewId: VIEW } }, () =>
          shown.listing.rows(),
        );
      else if (shown === this.shown) this.list(subject);
    } catch (error) {
      message = explain(error);
    }
    if (shown === this.shown) {
      this.view.message = message;
      this.updateHeading();
    }
    for (const row of rows) row.key = `${shown.id} ${row.key}`;
    return withAges(rows, shown.ages);
  }
}

/** At every level. A level that cannot be listed says why. */
function withAges(rows: Row[], ages: Ages): Row[] {
  ages.fillIn(rows);
  for (const row of rows) {
    const { children } = row;
    if (!children) continue;
    row.children = async () => {
      try {
        return withAges(await children(), ages);
      } catch (error) {
        return [errorRow(error)];
      }
    };
  }
  return rows;
}
