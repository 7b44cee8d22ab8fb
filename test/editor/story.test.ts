// A first session in a project that has no notes yet. Each test carries on from the one before.

import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { eventually, Session, shows } from "./session";

const session = new Session((ui) => ui.load(shop.folder));
const shop = session.repository("shop", {
  "pricing.py": `def discount(cents):
    return cents * 90 // 100


def shipping(cents):
    return 0 if cents > 3500 else 395
`,
  "checkout.py": `from pricing import discount


def total(cents):
    cents = max(cents, 0)
    return discount(cents)
`,
  "broken.py": "def half_typed(x,\n",
  "binary.py": new Uint8Array([0, 159, 146, 150, 0, 0, 1]),
});

const noteFiles = () => readdirSync(shop.path(".shadow/notes")).filter((f) => f.endsWith(".md"));

session.test("a command with no file open says what to do", async (ui) => {
  await ui.run("ShadowGraph: Add Thought");
  await shows(ui.notifications, ["No file is open. Open a source file first."]);
  assert(!existsSync(shop.path(".shadow")));
});

session.test("Initialize indexes the project", async (ui) => {
  await ui.run("ShadowGraph: Initialize");
  await ui.notifications
    .getByText(/ShadowGraph is ready in shop: \d+ symbols in 3 files/)
    .waitFor();
  assert(existsSync(shop.path(".shadow")));
});

session.test("Add Thought keeps the box open on an empty note, then a lens appears", async (ui) => {
  await ui.open(shop.path("pricing.py"));
  await ui.goTo(2, 5);
  await ui.run("ShadowGraph: Add Thought");
  await ui.answer("Add a thought to discount", "  ");
  await ui.quickInput.locator(".quick-input-message", { hasText: /empty|no text/i }).waitFor();

  await ui.answer("Add a thought to discount", "Rounds down on purpose.");
  await shows(ui.lenses, ["1 thought"]);
  const [file, ...others] = noteFiles();
  assert.deepEqual(others, []);
  assert.match(shop.read(`.shadow/notes/${file}`), /Rounds down on purpose\./);
});

session.test("a click on the lens shows the thought, and another hides it", async (ui) => {
  await ui.lenses.click();
  await shows(ui.thread.locator(".comment-body"), ["Rounds down on purpose."]);
  await ui.lenses.click();
  await shows(ui.thread, []);
});

session.test("an unsaved edit marks the gutter and says why, and undo clears it", async (ui) => {
  await ui.type(2, 29, "0");
  await shows(ui.lenses, ["1 thought · 1 stale"]);
  await shows(ui.gutterMarks, [""]);
  await ui.pointAtUnderline();
  await shows(ui.hover, [/^Stale thought\. .*changed.* Rounds down on purpose\./]);

  await ui.undo();
  await shows(ui.gutterMarks, []);
  await shows(ui.lenses, ["1 thought"]);
});

session.test("the blast radius leads to a caller in another file", async (ui) => {
  await ui.goTo(1, 6);
  await ui.run("ShadowGraph: Analyze Blast Radius");
  await ui.treeRow("discount").filter({ hasText: "1 note" }).waitFor();
  await ui.treeRow("total").click();
  await shows(ui.activeTab, ["checkout.py"]);
  await ui.cursorIsAt(6);
});

session.test("Show Thoughts lists all notes, or opens those at the cursor", async (ui) => {
  await ui.run("ShadowGraph: Show Thoughts");
  await shows(ui.picks, [/Rounds down on purpose\..*thought · discount · pricing\.py:1/]);
  await ui.picks.click();
  await shows(ui.activeTab, ["pricing.py"]);
  await shows(ui.thread.locator(".comment-body"), ["Rounds down on purpose."]);
  await ui.lenses.click();
  await shows(ui.thread, []);

  await ui.goTo(2, 5);
  await ui.run("ShadowGraph: Show Thoughts");
  await shows(ui.thread.locator(".comment-body"), ["Rounds down on purpose."]);
  await ui.lenses.click();
});

session.test("Check Drift says when there is none, and lists it when there is", async (ui) => {
  await ui.run("ShadowGraph: Check Drift");
  await ui.notifications.getByText("No drift: 1 note checked.").waitFor();

  await ui.type(2, 29, "0");
  await ui.run("ShadowGraph: Check Drift");
  await shows(ui.picks, [/Rounds down on purpose\..*stale thought · discount/]);
  await ui.page.keyboard.press("Escape");
  await ui.undo();
  await shows(ui.lenses, ["1 thought"]);
});

session.test(
  "Index Current File counts symbols, and explains a file it cannot read",
  async (ui) => {
    await ui.run("ShadowGraph: Index Current File");
    await ui.notifications.getByText("Indexed pricing.py: 2 symbols.").waitFor();

    await ui.open(shop.path("broken.py"));
    await ui.run("ShadowGraph: Index Current File");
    await ui.notifications.getByText(/^broken\.py:1: .*syntax/i).waitFor();
  },
);

session.test("Show Status counts notes and names the files with problems", async (ui) => {
  await ui.run("ShadowGraph: Show Status");
  await shows(ui.picks, [/1 note.*1 valid/, /python.*3 files/i, /binary\.py/, /broken\.py:1/]);
});

session.test("Run Diagnostics opens a report", async (ui) => {
  await ui.run("ShadowGraph: Run Diagnostics");
  await shows(ui.activeTab, ["ShadowGraph Diagnostics"]);
  await ui.editor.locator(".view-line", { hasText: /^ok\s+cache/ }).waitFor();
});

session.test("text survives a save that fails", async (ui) => {
  await ui.open(shop.path("checkout.py"));
  await ui.goTo(5, 5);
  await ui.run("ShadowGraph: Add Thought");
  await ui.quickInput.getByText("Add a thought to total").waitFor();
  const source = shop.read("checkout.py");
  rmSync(shop.path("checkout.py"));
  await ui.answer("Add a thought to total", "Never negative.");
  await ui.quickInput.locator(".quick-input-message", { hasText: "checkout.py" }).waitFor();
  assert.equal(await ui.inputBox.inputValue(), "Never negative.");

  shop.write({ "checkout.py": source });
  await ui.page.keyboard.press("Enter");
  await eventually(() => assert.equal(noteFiles().length, 2));
});

session.test("the two settings turn the lenses and the marks off", async (ui) => {
  await ui.open(shop.path("pricing.py"));
  await ui.type(2, 29, "0");
  await shows(ui.gutterMarks, [""]);
  await shows(ui.lenses, ["1 thought · 1 stale"]);

  shop.write({ ".vscode/settings.json": '{ "shadowgraph.enableStaleDecorations": false }' });
  await shows(ui.gutterMarks, []);
  shop.write({ ".vscode/settings.json": '{ "shadowgraph.enableCodeLens": false }' });
  await shows(ui.lenses, []);
  await shows(ui.gutterMarks, [""]);
});
