// `npm run screenshot`: takes the pictures in docs/images/, of the sample project in the real editor.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { DEBUG } from "./build";
import { WINDOW, Workbench } from "./editor/workbench";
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

const SPINNERS = ".progress-badge, .monaco-progress-container.active, .codicon-loading";

/** Each scene carries on from the one before. */
const SCENES: Record<string, (ui: Workbench, folder: string) => Promise<void>> = {
  async editor(ui, folder) {
    await ui.open(path.join(folder, SAMPLE_START_FILE));
    await ui.goTo(6);
    // VS Code drops a pending update of the lenses when the focus leaves the editor.
    await ui.symbolLenses.filter({ hasText: "dependent" }).waitFor();
    await ui.run("ShadowGraph: Analyze Blast Radius");
    await ui.widenSideBar(520);
    await ui.treeRow("shipping_cost").filter({ hasText: "changed" }).waitFor();
    await ui.lenses.filter({ hasText: "stale" }).click();
    await ui.thread.getByText("Show What Changed").waitFor();
    await ui.page.mouse.move(0, 0);
  },
  async review(ui) {
    await ui.run("View: Toggle Primary Side Bar Visibility");
    await ui.run("ShadowGraph: Review Stale Notes");
    await ui.diff.locator(".char-insert").first().waitFor();
    await ui.thread.getByRole("link", { name: "Confirm" }).waitFor();
    await ui.page.mouse.move(0, 0);
  },
  async hover(ui, folder) {
    await ui.open(path.join(folder, "shop/checkout.py"));
    await ui.goTo(9, 22);
    // The lens moves the text, which would close the hover.
    await ui.symbolLenses.filter({ hasText: "dependent" }).waitFor();
    await ui.run("Show or Focus Hover");
    await ui.hover.waitFor();
  },
  async graph(ui, folder) {
    await ui.run("View: Close All Editors");
    await ui.open(path.join(folder, SAMPLE_START_FILE));
    await ui.goTo(6, 5);
    await ui.run("ShadowGraph: Show Graph");
    const frame = ui.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await frame.locator("#handles button").first().waitFor();
  },
};

/** The scenes that need only the top of the window, and how much of it. */
const HEIGHTS: Record<string, number> = { review: 440, hover: 440 };

export async function main(): Promise<void> {
  await packageExtension(DEBUG, TEST_VSIX);
  await takePictures();
}

export async function takePictures(): Promise<void> {
  const scratch = mkdtempSync(path.join(tmpdir(), "shadowgraph-"));
  const folder = await createSample(path.join(scratch, "bookshop"));
  const profile = path.join(scratch, "editor");
  const ui = await Workbench.start({ profile, vsix: TEST_VSIX, settings: SETTINGS }, 1.5);
  try {
    await ui.load(folder);
    for (const [name, arrange] of Object.entries(SCENES)) {
      await arrange(ui, folder);
      await ui.page
        .locator(SPINNERS)
        .filter({ visible: true })
        .first()
        .waitFor({ state: "hidden" });
      await ui.page.waitForFunction("[...document.images].every((image) => image.complete)");
      const clip = { x: 0, y: 0, ...WINDOW, height: HEIGHTS[name] ?? WINDOW.height };
      await ui.page.screenshot({ path: path.join(REPOSITORY, `docs/images/${name}.png`), clip });
    }
  } finally {
    await ui.stop();
    rmSync(scratch, { recursive: true });
  }
}
