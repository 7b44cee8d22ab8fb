// The blast radius and the impact in a new folder, in two roots, in a worktree and in a subfolder.

import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Workbench } from "../../scripts/editor/workbench";
import { boxes, diagnose, graph, pane } from "./blast-steps";
import { replaceIn, Session, shows } from "./session";

const NO_CHANGES = "No saved changes, formatting aside";

const session = new Session(async (ui) => {
  billing.git("branch", "--move", "master");
  const workspace = path.join(session.scratch, "both.code-workspace");
  const folders = [{ path: shop.folder }, { path: billing.folder }];
  writeFileSync(workspace, JSON.stringify({ folders }));
  await ui.load(workspace);
});

const program = (name: string) =>
  `import os\n\n\ndef ${name}():\n    return 1\n\n\ndef run():\n    return ${name}()\n`;
const shop = session.repository("shop", { "src/cart.py": program("total") });
const billing = session.repository("billing", { "src/invoice.py": program("tax") });

const description = (ui: Workbench) => pane(ui).locator(".pane-header .description");

session.test("the tour's Blast Radius follows the cursor in a folder with no notes", async (ui) => {
  await ui.run("ShadowGraph: Get Started");
  await ui.page.locator(".getting-started-step", { hasText: /touch/ }).click();
  await ui.page.getByRole("button", { name: "Open Blast Radius" }).click();
  await pane(ui).getByText("Put the cursor in a function").waitFor();
  assert(!existsSync(shop.path(".shadow")));

  await ui.open(shop.path("src/cart.py"));
  await ui.goTo(5, 5);
  await shows(ui.treeRows, [/^total/, /^Dependents ?1$/, /^run/, /^Dependencies/, /^No known/]);
});

session.test("the view follows the cursor into another root, and names it", async (ui) => {
  await shows(description(ui), ["shop"]);
  await ui.open(billing.path("src/invoice.py"));
  await pane(ui).getByText("Put the cursor in a function").waitFor();
  await ui.goTo(5, 5);
  await shows(ui.treeRows.first(), [/^tax/]);
  await shows(description(ui), ["billing"]);
});

session.test("the impact and its graph cover every root", async (ui) => {
  replaceIn(shop, "src/cart.py", "1", "2");
  await ui.run("ShadowGraph: Show Impact of Changes");
  const changed = [/^Changed ?1$/, /^total ?modified/, /^Dependents ?1$/, /^run ?uses total/];
  await shows(ui.treeRows, ["shop", ...changed, "billing", NO_CHANGES]);

  replaceIn(billing, "src/invoice.py", "1", "2");
  await ui.run("ShadowGraph: Show Graph of Changes");
  await shows(boxes(ui, /modified/), [/^total, shop · modified/, /^tax, billing · modified/]);
  await shows(graph(ui).locator("#summary"), [/^shop — Changed: 1 .*; billing — Changed: 1 /]);
  await boxes(ui, /^tax/).press("Enter");
  const beside = ui.page.locator(".editor-group-container").nth(1);
  await shows(beside.locator(".tab.active"), ["invoice.py"]);
});

session.test("the impact of a branch offers each root's own default branch", async (ui) => {
  for (const repository of [shop, billing]) {
    repository.git("switch", "--quiet", "--create", "work");
    repository.commit("Double it");
  }
  await shows(ui.treeRows, ["shop", NO_CHANGES, "billing", NO_CHANGES]);
  await ui.run("ShadowGraph: Show Impact of Branch");
  for (const [root, branch] of [
    ["shop", "main"],
    ["billing", "master"],
  ]) {
    await ui.quickInput.getByText(`Show Impact in ${root}`).waitFor();
    assert.equal(await ui.inputBox.inputValue(), branch);
    await ui.inputBox.press("Enter");
  }
  const rows = ui.treeRows.filter({ hasText: /since|modified/ });
  await shows(rows, [/^shop ?since main$/, /^total/, /^billing ?since master$/, /^tax/]);
});

session.test("diagnostics check every root, under its name", async (ui) => {
  billing.write({ ".shadow/notes/broken.md": "---\nkind: [\n---\nText\n" });
  assert.match(
    await diagnose(ui),
    /\nshop \(.*ok notes: .*\nbilling \(.*error notes: .*broken\.md/s,
  );
});

session.test("a commit empties the impact in a worktree, and in a subfolder", async (ui) => {
  const worktree = path.join(session.scratch, "worktree");
  shop.git("worktree", "add", "--quiet", "-b", "topic/apart", worktree);
  for (const [checkout, opened] of [
    [worktree, worktree],
    [shop.folder, shop.path("src")],
  ] as const) {
    writeFileSync(path.join(checkout, "src/cart.py"), program("total"));
    await ui.load(opened);
    await ui.run("ShadowGraph: Show Impact of Changes");
    // The age comes last, so that no later redraw can pass for news of the commit.
    await shows(ui.treeRow("run"), [/uses total.*changed/]);
    shop.git("-C", checkout, "commit", "--quiet", "--all", "--message", "Halve it");
    await shows(ui.treeRows, [NO_CHANGES]);
  }
});

session.test("a private note that is written in another worktree shows at once", async (ui) => {
  await shop.request("add", { notes: [{ target: "total", text: "Ours." }] });
  await shop.request("add", { notes: [{ target: "total", text: "Mine.", private: true }] });
  const worktree = path.join(session.scratch, "worktree");
  await ui.load(worktree);
  await ui.open(path.join(worktree, "src/cart.py"));
  const lens = ui.lenses.filter({ hasText: "thought" });
  await shows(lens, [/1 thought/]);
  await shop.request("add", { notes: [{ target: "total", text: "More.", private: true }] });
  await shows(lens, [/2 thoughts/]);
});

session.test("a plain folder stands for the repositories in it, opened or not", async (ui) => {
  for (const name of ["north", "south"]) {
    const repository = session.repository(`plain/${name}`, { "app.py": program(name) });
    replaceIn(repository, "app.py", "1", "2");
  }
  await ui.load(path.join(session.scratch, "plain"));
  await ui.run("ShadowGraph: Show Impact of Changes");
  await shows(ui.treeRows.filter({ hasText: "modified" }), [/^north/, /^south/]);
});
