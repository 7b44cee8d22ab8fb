// Dealing with stale and orphaned notes. Each test has a file of its own.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import type { Workbench } from "../../scripts/editor/workbench";
import { addThought, eventually, replaceIn, Session, shows } from "./session";

const session = new Session(async (ui) => {
  await project.request("init", {});
  await ui.load(project.folder);
});
const project = session.repository("project", { "README.md": "A project.\n" });

/** Opens `NAME.py`, whose function NAME has a thought and has changed since. */
async function openStale(ui: Workbench, name: string, text = `About ${name}.`) {
  const file = `${name}.py`;
  project.write({ [file]: `def ${name}(${name}_input):\n    return ${name}_input * 111\n` });
  const note = await addThought(project, `${file}#${name}`, text);
  project.commit(`Add ${name}`);
  replaceIn(project, file, "111", "222");
  await ui.open(project.path(file));
  await shows(ui.lenses, ["1 thought · 1 stale"]);
  return note;
}

async function reviewFromHover(ui: Workbench): Promise<void> {
  await ui.pointAtUnderline();
  await ui.hover.getByText("Review Change").click();
  await ui.diff.waitFor();
}

const link = (ui: Workbench, name: string) => ui.thread.locator("a", { hasText: name });

session.test("a stale note opens side by side, and Confirm closes it", async (ui) => {
  await openStale(ui, "confirmed");
  await reviewFromHover(ui);
  await ui.diff.locator(".editor.original .view-line", { hasText: "111" }).waitFor();
  await ui.diff.locator(".editor.modified .view-line", { hasText: "222" }).waitFor();
  await shows(ui.thread.locator(".comment-body"), [
    "About confirmed.",
    "Confirm · Edit · Move · Delete",
  ]);

  await link(ui, "Confirm").click();
  await shows(ui.activeTab, ["confirmed.py"]);
  await shows(ui.lenses, ["1 thought"]);
  await shows(ui.gutterMarks, []);
  const [note] = await project.request("notes", { target: "confirmed.py" });
  assert.equal(note?.anchors[0]?.confirmed_by, "Test author");
});

session.test("Edit changes the text, and the review stays until it is confirmed", async (ui) => {
  const note = await openStale(ui, "edited");
  await reviewFromHover(ui);
  await link(ui, "Edit").click();
  await ui.answer("Edit the thought on edited", "Doubled since.");
  await ui.thread.getByText("Doubled since.").waitFor();
  assert.match(project.read(note.path), /Doubled since\./);

  await ui.page.locator(".editor-actions").getByRole("button", { name: "Confirm Note" }).click();
  await shows(ui.activeTab, ["edited.py"]);
  await shows(ui.lenses, ["1 thought"]);
});

session.test("a note of several lines is edited in its own file", async (ui) => {
  const note = await openStale(ui, "long", "First line.\n\nSecond line.");
  await ui.lenses.click();
  await link(ui, "Edit").click();
  await shows(ui.activeTab, [`${note.id}.md`]);
});

session.test("Delete asks first, then removes the note's file", async (ui) => {
  const note = await openStale(ui, "deleted");
  replaceIn(project, "deleted.py", "222", "111");
  await shows(ui.lenses, ["1 thought"]);
  await ui.lenses.click();
  await ui.thread.getByText("About deleted.").hover();
  await ui.thread.getByRole("button", { name: "Delete Note" }).click();
  const dialog = ui.page.locator(".monaco-dialog-box", { hasText: "Delete this thought?" });
  await dialog.waitFor();
  assert(existsSync(project.path(note.path)));

  await dialog.getByRole("button", { name: "Delete" }).click();
  await shows(ui.lenses, []);
  await shows(ui.thread, []);
  assert(!existsSync(project.path(note.path)));
});

session.test("Move searches for the new symbol", async (ui) => {
  project.write({ "elsewhere.py": "def new_home():\n    return None\n" });
  const note = await openStale(ui, "moved");
  await reviewFromHover(ui);
  await link(ui, "Move").click();
  await ui.quickInput.getByText("Move the thought from moved").waitFor();
  await ui.inputBox.fill("new_ho");
  await ui.picks.filter({ hasText: "elsewhere.py:1" }).click();
  await shows(ui.activeTab, ["moved.py"]);
  await shows(ui.lenses, []);
  assert.match(project.read(note.path), /function:new_home/);
});

session.test("an orphan stays in view, and Move lists the suggestions", async (ui) => {
  const body = "(rows):\n    kept = [row for row in rows if row.active]\n    return sorted(kept)\n";
  project.write({ "orphan.py": `def active${body}` });
  await addThought(project, "orphan.py#active", "Sorted for the export.");
  project.commit("Add active");
  project.write({ "orphan.py": `def one_copy${body}\n\ndef two_copy${body}` });

  await ui.open(project.path("orphan.py"));
  await shows(ui.lenses, ["Symbol not found: 1 thought · 1 orphaned"]);
  await ui.run("ShadowGraph: Check Drift");
  await ui.picks.filter({ hasText: "Sorted for the export." }).click();
  await ui.diff.locator(".editor.original .view-line", { hasText: "active(rows)" }).waitFor();
  await shows(ui.thread.locator("a:not(.action-label)"), ["Edit", "Move", "Delete"]);

  await link(ui, "Move").click();
  await shows(ui.picks, [/^one_copy ?orphan\.py:1 · \d+% similar/, /^two_copy ?orphan\.py:6/]);
  await ui.picks.last().click();
  await shows(ui.activeTab, ["orphan.py"]);
  await shows(ui.lenses, ["1 thought"]);
  const [note] = await project.request("notes", { target: "orphan.py" });
  assert.equal(note?.symbol, "function:two_copy");
});

session.test("ranges are right after non-ASCII text", async (ui) => {
  const line =
    'const é = "日本語😀😀"; function first() { return 1; } function second() { return 2; }';
  project.write({ "wide.js": `${line}\n` });
  await ui.open(project.path("wide.js"));
  // Counted in bytes, this position would lie in the function before.
  await ui.page.keyboard.press("End");
  for (const _ of "function second() { return 2; }".slice(1))
    await ui.page.keyboard.press("ArrowLeft");
  await ui.run("ShadowGraph: Add Thought");
  await ui.answer("Add a thought to second", "The second.");
  await shows(ui.lenses, ["1 thought"]);

  replaceIn(project, "wide.js", "return 2", "return 3");
  await ui.underlined.waitFor();
  const word = ui.editor.locator(".view-line span span", { hasText: "second" });
  await eventually(async () => {
    const [mark, name] = [await ui.underlined.boundingBox(), await word.boundingBox()];
    assert(mark && name);
    assert(Math.abs(mark.x - name.x) < 2 && Math.abs(mark.width - name.width) < 2);
  });
});

session.test("HTML, command links and images in a note stay text everywhere", async (ui) => {
  const text =
    "<b>b</b> [run](command:workbench.action.closeAllEditors) ![i](http://127.0.0.1:9/i.png) $(bug)";
  await openStale(ui, "hostile", text);
  const isInert = async (surface: ReturnType<Workbench["treeRow"]>) => {
    await eventually(async () => {
      const shown = (await surface.innerText()).replaceAll("\u200b", "").replace(/\s+/g, " ");
      assert(shown.includes(text), shown);
    });
    const live =
      'b, img, .codicon-bug, a[data-href*="closeAll"], a[href*="closeAll"], a[data-href^="http"]';
    assert.equal(await surface.locator(live).count(), 0);
  };

  await ui.pointAtUnderline();
  await isInert(ui.hover);
  await ui.page.keyboard.press("Escape");

  await ui.lenses.click();
  await isInert(ui.thread.locator(".comment-body").first());

  await link(ui, "Delete").click();
  await isInert(ui.page.locator(".monaco-dialog-box"));
  await ui.page.getByRole("button", { name: "Cancel" }).click();

  await ui.goTo(2);
  await ui.run("ShadowGraph: Analyze Blast Radius");
  const row = ui.treeRows.filter({ hasText: "closeAllEditors" });
  await isInert(row);
  await row.hover();
  await isInert(ui.hover);

  await ui.run("ShadowGraph: Check Drift");
  const pick = ui.picks.filter({ hasText: "closeAllEditors" });
  await isInert(pick);
  await pick.click();
  await ui.diff.waitFor();
  await isInert(ui.thread.locator(".comment-body").first());
});
