// Drives the Blast Radius view and the graph.

import type { FrameLocator, Locator } from "playwright-core";
import type { Workbench } from "../../scripts/editor/workbench";

export function pane(ui: Workbench): Locator {
  const heading = ui.page.locator(".pane-header", { hasText: /Blast Radius|Impact/i });
  return ui.page.locator(".sidebar .pane").filter({ has: heading });
}

/** Runs a command that takes the focus to the view or the graph, with the cursor on a line. */
export async function runAt(ui: Workbench, file: string, line: number, command: string) {
  await ui.open(file);
  await ui.goTo(line, 7);
  await ui.run(`ShadowGraph: ${command}`);
  await ui.editor.locator(".monaco-editor.focused").waitFor({ state: "hidden" });
}

export function graph(ui: Workbench): FrameLocator {
  return ui.page.frameLocator("iframe.webview").frameLocator("#active-frame");
}

/** The buttons that lie over the canvas. They let the mouse through, so a click must be forced. */
export function boxes(ui: Workbench, name?: RegExp): Locator {
  return graph(ui).locator("#handles").getByRole("button", { name });
}

/** Returns the text of the report. */
export async function diagnose(ui: Workbench): Promise<string> {
  await ui.run("ShadowGraph: Run Diagnostics");
  await ui.activeTab.filter({ hasText: "ShadowGraph Diagnostics" }).waitFor();
  const lines = ui.editor.locator(".view-lines");
  await lines.filter({ hasText: "addon" }).waitFor();
  return (await lines.innerText()).replace(/[ \u00a0]+/g, " ");
}
