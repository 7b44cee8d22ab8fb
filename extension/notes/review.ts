import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { type DiffSides, Diffs } from "../diffs";
import { isFailure } from "../engine/addon";
import type { CodeChange, Diff, Note } from "../engine/api";
import type { Root } from "../engine/root";
import { inertLabel } from "../inert";
import { logError } from "../messages";
import { startOfLine } from "../positions";
import { placeName } from "../wording";
import { type Annotations, reasonOf } from "./annotations";
import { commentsFor, createThread, remedies } from "./comments";
import { addressOf } from "./links";

interface Review {
  root: Root;
  id: string;
  sides: DiffSides;
  thread: vscode.CommentThread;
  shown?: [Note, CodeChange];
}

/** Shows a note above the change that made it stale. The tab closes once the note is dealt with. */
export class Reviews implements vscode.Disposable {
  private readonly diffs = new Diffs("shadowgraph-review");
  /** By the address of the right-hand side. */
  private readonly open = new Map<string, Review>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly controller: vscode.CommentController,
    annotations: Annotations,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.diffs,
      annotations.onDidChange(() => {
        for (const review of this.open.values()) this.refresh(review).catch(logError);
      }),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.length === 0) return;
        for (const review of this.open.values()) {
          if (tabsOf(review.sides).length === 0) this.forget(review);
        }
      }),
    );
  }

  /** Confirming covers all of a note's anchors, so each one that changed gets a tab. */
  async show(root: Root, id: string): Promise<void> {
    const changes = toReview(await root.request("diff", { subject: id }));
    for (const [note, change] of changes) {
      const sides = this.store(root, note, change);
      await this.diffs.open(change, sides, changes.length === 1);

      const key = sides.after.toString();
      this.open.get(key)?.thread.dispose();
      const thread = createThread(this.controller, sides.after, startOfLine(1));
      const review = { root, id, sides, thread };
      this.open.set(key, review);
      fill(review, note, change);
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private store(root: Root, note: Note, change: CodeChange): DiffSides {
    return this.diffs.setSides(change, JSON.stringify(addressOf(root, note)));
  }

  private async refresh(review: Review): Promise<void> {
    const { root, id, sides } = review;
    const changes = await root.request("diff", { subject: id }).then(toReview, (error) => {
      // The note has been deleted.
      if (isFailure(error)) return [];
      throw error;
    });
    if (this.open.get(sides.after.toString()) !== review) return;
    for (const [note, change] of changes) {
      const stored = this.store(root, note, change);
      if (stored.after.toString() === sides.after.toString()) return fill(review, note, change);
    }
    this.forget(review);
    await vscode.window.tabGroups.close(tabsOf(sides));
  }

  private forget(review: Review): void {
    review.thread.dispose();
    this.open.delete(review.sides.after.toString());
  }
}

/** The change of each anchor that is not valid. A lost file or folder has no text to show. */
function toReview({ note, changes }: Diff): [Note, CodeChange][] {
  if (!note) return [];
  return note.anchors
    .filter(({ status }) => status !== "valid")
    .map(({ file, symbol }) => {
      const change = changes.find((change) => change.file === file && change.symbol === symbol);
      return [
        note,
        change ?? { file, symbol, before: null, after: null, patch: "", message: null },
      ];
    });
}

function fill(review: Review, note: Note, change: CodeChange): void {
  if (isDeepStrictEqual(review.shown, [note, change])) return;
  review.shown = [note, change];
  const anchored = { note, status: note.status, reason: reasonOf(note) };
  review.thread.label = inertLabel(change.message ?? `Is this still true of ${placeName(change)}?`);
  review.thread.comments = commentsFor(review.root, anchored, remedies);
}

function tabsOf({ after }: DiffSides): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(
      ({ input }) =>
        input instanceof vscode.TabInputTextDiff && input.modified.toString() === after.toString(),
    );
}
