import * as vscode from "vscode";
import type { LastChange } from "../engine/api";
import { logError } from "../messages";
import type { Row } from "./rows";

/** Gathers the levels that open together into one request, and spares git a passing cursor. */
const GATHER_MS = 300;

/** Git can be slow, so the rows of a listing get their ages after they are up. */
export class Ages implements vscode.Disposable {
  /** Shown until git answers again, so that rows do not flicker. */
  private readonly known = new Map<string, LastChange | null>();
  private waiting: Row[] = [];
  private timer: NodeJS.Timeout | undefined;
  private disposed = false;

  constructor(private readonly redraw: () => void) {}

  fillIn(siblings: Row[]): void {
    const rows = siblings.filter((row) => row.showAge);
    if (rows.length === 0 || this.disposed || !vscode.workspace.isTrusted) return;
    this.draw(rows);
    this.waiting.push(...rows);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ask().catch(logError), GATHER_MS);
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
  }

  private async ask(): Promise<void> {
    const rows = this.waiting;
    this.waiting = [];
    for (const root of new Set(rows.flatMap(({ symbol }) => symbol?.root ?? []))) {
      const here = rows.filter(({ symbol }) => symbol?.root === root);
      const ages = await root.request("ages", {
        targets: [...new Set(here.flatMap(({ symbol }) => symbol?.target ?? []))],
      });
      if (this.disposed) return;
      for (const { target, changed } of ages) this.known.set(`${root.uri} ${target}`, changed);
    }
    this.draw(rows);
    this.redraw();
  }

  private draw(rows: Row[]): void {
    for (const { symbol, showAge } of rows) {
      showAge?.(this.known.get(`${symbol?.root.uri} ${symbol?.target}`) ?? null);
    }
  }
}
