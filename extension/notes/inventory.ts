import * as vscode from "vscode";
import type { AnchoredNote, Concern, Overview } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { explain, logError } from "../messages";

/** Longer than for lenses: this covers every note, and a list that flickers distracts. */
const TYPING_PAUSE_MS = 600;
const LONGEST_PAUSE_MS = 5000;

/** A root without `.shadow/` has neither. */
interface Answer {
  overview?: Overview;
  failure?: string;
}

/** All notes of all roots, for the Notes view, the Problems panel and the status bar. */
export class Inventory implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private readonly answers = new Map<Root, Answer>();
  /** The roots that are being asked, and whether to ask again afterwards. */
  private readonly asking = new Map<Root, boolean>();
  private lastCostMs = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly roots: Roots) {
    const afterTyping = ({ uri }: vscode.TextDocument) => {
      if (uri.scheme !== "file") return;
      clearTimeout(this.timer);
      // With very many notes, typing must pause for longer before all are looked at again.
      const pause = Math.min(Math.max(TYPING_PAUSE_MS, 5 * this.lastCostMs), LONGEST_PAUSE_MS);
      this.timer = setTimeout(() => this.refresh(), pause);
    };
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      roots.onDidChange(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => afterTyping(document)),
      vscode.workspace.onDidCloseTextDocument(afterTyping),
    );
  }

  /** Those of the initialized roots that have answered. */
  get overviews(): [Root, Overview][] {
    return this.roots.known.flatMap((root): [Root, Overview][] => {
      const overview = this.answers.get(root)?.overview;
      return overview ? [[root, overview]] : [];
    });
  }

  /** Why some root's notes are missing. */
  get failure(): string | undefined {
    return [...this.answers.values()].find(({ failure }) => failure)?.failure;
  }

  get isComplete(): boolean {
    const { known } = this.roots;
    return known.length > 0 && known.every((root) => this.answers.has(root));
  }

  get toReview(): AnchoredNote[] {
    return this.overviews.flatMap(([, { notes }]) => notes.filter(({ concern }) => concern));
  }

  concernOf(root: Root, id: string): Concern | null {
    return (
      this.answers.get(root)?.overview?.notes.find(({ note }) => note.id === id)?.concern ?? null
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private refresh(): void {
    const { known } = this.roots;
    const closed = [...this.answers.keys()].filter((root) => !known.includes(root));
    for (const root of closed) this.answers.delete(root);
    if (closed.length > 0) this.changed.fire();
    for (const root of known) void this.ask(root);
  }

  private async ask(root: Root): Promise<void> {
    if (this.asking.has(root)) return void this.asking.set(root, true);
    do {
      this.asking.set(root, false);
      const started = Date.now();
      const [before, answer] = [this.answers.get(root), await answerOf(root)];
      // The first answer waits for the index.
      if (before) this.lastCostMs = Date.now() - started;
      if (this.roots.known.includes(root)) this.answers.set(root, answer);
      if (gist(answer) !== gist(before)) this.changed.fire();
    } while (this.asking.get(root));
    this.asking.delete(root);
  }
}

async function answerOf(root: Root): Promise<Answer> {
  try {
    return (await root.isInitialized()) ? { overview: await root.request("overview", {}) } : {};
  } catch (error) {
    logError(error);
    return { failure: explain(error) };
  }
}

/** Checks run again on every save, which alone is no news. */
function gist(answer: Answer | undefined): string | undefined {
  return JSON.stringify(answer, (key, value) => (key === "ran_at" ? undefined : value));
}
