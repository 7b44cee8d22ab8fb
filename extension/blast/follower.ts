import * as vscode from "vscode";
import type { Roots } from "../engine/roots";
import { logError } from "../messages";
import { fromPosition } from "../positions";
import { rootOf } from "./subject";
import type { BlastView } from "./view";

/** A cursor that is only passing through a symbol should not redraw the view. */
const REST_MS = 250;

/** Keeps the view on the symbol at the cursor, while the view is visible and not pinned. */
export class CursorFollower implements vscode.Disposable {
  private readonly subscription: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  /** Counts the cursor's moves, so that a late answer is dropped. */
  private moves = 0;
  private excursions = 0;
  /** Where the last excursion left the cursor. */
  private parked: string | undefined;

  constructor(
    private readonly roots: Roots,
    private readonly view: BlastView,
  ) {
    const onMove = () => {
      this.moves += 1;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.catchUp().catch(logError), REST_MS);
    };
    this.subscription = vscode.Disposable.from(
      vscode.window.onDidChangeTextEditorSelection(onMove),
      vscode.window.onDidChangeActiveTextEditor(onMove),
      view.onDidChangeVisibility(onMove),
      roots.onDidChange(onMove),
    );
  }

  async resume(): Promise<void> {
    this.parked = undefined;
    this.view.setPinned(false);
    await this.view.focus();
    await this.catchUp();
  }

  /** A click on a row moves the cursor. Following that would take the row away. */
  async excursion(go: () => unknown): Promise<void> {
    this.excursions += 1;
    try {
      await go();
    } finally {
      this.excursions -= 1;
      this.parked = cursorPlace();
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscription.dispose();
  }

  /** Outside any symbol the view stays as it is, which is calmer, unless that is in another root. */
  private async catchUp(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor || !this.isFollowing() || cursorPlace() === this.parked) return;
    this.parked = undefined;
    const moves = this.moves;
    const { uri } = editor.document;
    const position = fromPosition(editor.selection.active);
    // The view says to put the cursor in a function, so this may be what first indexes the folder.
    const root = await this.roots.of(uri);
    const symbol = await root?.request("symbol_at", { file: uri.fsPath, ...position });
    if (!root || moves !== this.moves || !this.isFollowing()) return;
    const shown = rootOf(this.view.subject);
    if (symbol) this.view.show({ root, target: symbol.target });
    else if (shown && shown !== root) this.view.clear();
  }

  private isFollowing(): boolean {
    return this.view.isVisible && !this.view.isPinned && this.excursions === 0;
  }
}

function cursorPlace(): string | undefined {
  const editor = vscode.window.activeTextEditor;
  const cursor = editor?.selection.active;
  return cursor && `${editor.document.uri} ${cursor.line} ${cursor.character}`;
}
