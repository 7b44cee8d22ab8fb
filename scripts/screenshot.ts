// `npm run screenshot`: takes the README's picture of the sample project in the real editor.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Workbench } from "./editor/workbench";
import { packageExtension } from "./package";
import { REPOSITORY, TEST_VSIX } from "./paths";
import { createSample, SAMPLE_START_FILE } from "./sample";

const SETTINGS = {
  "breadcrumbs.enabled": false,
  "editor.fontSize": 15,
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "git.enabled": true,
  "workbench.colorTheme": "Default Dark Modern",
};

export async function main(): Promise<void> {
  await packageExtension("debug", TEST_VSIX);
  const scratch = mkdtempSync(path.join(tmpdir(), "shadowgraph-"));
  const folder = await createSample(path.join(scratch, "bookshop"));
  const profile = path.join(scratch, "editor");
  const workbench = await Workbench.start({ profile, vsix: TEST_VSIX, settings: SETTINGS }, 1.5);
  try {
    await arrange(workbench, folder);
    await workbench.page.screenshot({ path: path.join(REPOSITORY, "docs/images/editor.png") });
  } finally {
    await workbench.stop();
    rmSync(scratch, { recursive: true });
  }
}

async function arrange(workbench: Workbench, folder: string): Promise<void> {
  await workbench.load(folder);
  await workbench.open(path.join(folder, SAMPLE_START_FILE));
  await workbench.goTo(6);
  await workbench.run("ShadowGraph: Analyze Blast Radius");
  await workbench.widenSideBar(560);
  await workbench.expand(workbench.treeRow("place_order"));
  await workbench.treeRow("create_order").filter({ hasText: "changed" }).waitFor();
  await workbench.treeRow("shipping_cost").filter({ hasText: "changed" }).waitFor();
  await workbench.lenses.filter({ hasText: "stale" }).click();
  await workbench.thread.getByText("Review Change").waitFor();
  await workbench.page.mouse.move(0, 0);
  const spinners = ".progress-badge, .monaco-progress-container.active, .codicon-modifier-spin";
  await workbench.page
    .locator(spinners)
    .filter({ visible: true })
    .first()
    .waitFor({ state: "hidden" });
}
