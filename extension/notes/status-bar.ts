import * as vscode from "vscode";
import type { Progress } from "../engine/api";
import { onDidIndex } from "../engine/progress";
import { concernTally } from "../wording";
import type { Inventory } from "./inventory";

/** The one status bar item: indexing, or else the review count, or else nothing. */
export function registerStatusBar(inventory: Inventory): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "ShadowGraph";
  item.command = "shadowgraph.notes.focus";
  let indexing: Progress | undefined;

  function show(icon: string, text: string, tooltip: string): void {
    item.text = `$(${icon}) ${text}`;
    item.tooltip = tooltip;
    item.accessibilityInformation = { label: tooltip, role: "button" };
    item.show();
  }

  function update(): void {
    const { toReview } = inventory;
    if (indexing) {
      const { phase, done, total } = indexing;
      const text = `ShadowGraph: ${phase} ${Math.floor((100 * done) / total)}%`;
      show("sync~spin", text, "ShadowGraph is indexing");
    } else if (toReview.length > 0) {
      const tooltip = `ShadowGraph notes to review: ${concernTally(toReview)}`;
      show("comment-unresolved", `${toReview.length} to review`, tooltip);
    } else {
      item.hide();
    }
  }

  return vscode.Disposable.from(
    item,
    inventory.onDidChange(update),
    onDidIndex((progress) => {
      indexing = progress;
      update();
    }),
  );
}
