// The shapes that a workspace comes in. Each test loads a window of its own.

import assert from "node:assert/strict";
import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createSample, SAMPLE_START_FILE } from "../../scripts/sample";
import { addThought, Session, shows } from "./session";

const session = new Session();

const APP = "def main():\n    return 1\n";

async function annotated(name: string, text: string, file = "app.py") {
  const repository = session.repository(name, { [file]: APP });
  await addThought(repository, `${file}#main`, text);
  repository.commit("Add a note");
  return repository;
}

session.test("the sample opens with notes, one of them stale", async (ui) => {
  const folder = await createSample(path.join(session.scratch, "bookshop"));
  await ui.load(folder);
  await ui.open(path.join(folder, SAMPLE_START_FILE));
  await shows(ui.lenses, ["2 thoughts", "1 thought · 1 stale", "1 thought"]);
  await ui.run("ShadowGraph: Check Drift");
  await shows(ui.picks, [/shipping_cost/]);
});

session.test("each root keeps its own notes, and one without any is left alone", async (ui) => {
  const first = await annotated("first", "Of the first.");
  const second = await annotated("second", "Of the second.");
  const untouched = session.repository("untouched", { "app.py": APP });
  const workspace = path.join(session.scratch, "all.code-workspace");
  const folders = [untouched, second, first].map(({ folder }) => ({ path: folder }));
  writeFileSync(workspace, JSON.stringify({ folders }));
  const firstFolder = ui.page.getByRole("treeitem", { name: "untouched" });
  await ui.repeatUntil(firstFolder, () => ui.load(workspace));

  await ui.open(first.path("app.py"));
  await ui.lenses.click();
  await ui.thread.getByText("Of the first.").waitFor();

  await ui.open(untouched.path("app.py"));
  await ui.type(2, 13, "0");
  await ui.save();

  await ui.open(second.path("app.py"));
  await ui.lenses.click();
  await ui.thread.getByText("Of the second.").waitFor();
  // By the time this edit shows, the extension has long since seen the one before.
  await ui.type(2, 13, "0");
  await shows(ui.lenses, ["1 thought · 1 stale"]);
  await ui.save();
  assert.deepEqual(readdirSync(untouched.folder).sort(), [".git", "app.py"]);
  assert.equal(first.git("status", "--porcelain"), "");

  await ui.open(untouched.path("app.py"));
  await ui.run("ShadowGraph: Add Thought");
  await ui.answer("Add a thought to main", "No need to initialize.");
  await shows(ui.lenses, ["1 thought"]);
});

session.test("a subfolder opened alone shows the notes of the root above it", async (ui) => {
  const repository = await annotated("above", "From above.", "src/app.py");
  await ui.load(repository.path("src"));
  await ui.open(repository.path("src/app.py"));
  await shows(ui.lenses, ["1 thought"]);
  await addThought(repository, "src/app.py#main", "And another.");
  await shows(ui.lenses, ["2 thoughts"]);
  assert(!existsSync(repository.path("src/.shadow")));
});

session.test("a folder of repositories, opened through a symlink", async (ui) => {
  await annotated("projects/inner", "Of the inner one.");
  const link = path.join(session.scratch, "link");
  symlinkSync(path.join(session.scratch, "projects"), link);
  await ui.load(link);
  await ui.open(path.join(link, "inner/app.py"));
  await ui.type(2, 13, "0");
  await shows(ui.lenses, ["1 thought · 1 stale"]);
  await ui.undo();

  await ui.run("ShadowGraph: Analyze Blast Radius");
  await ui.treeRow("main").click();
  await ui.cursorIsAt(1);
  await shows(ui.page.locator(".tabs-container .tab"), ["app.py"]);
  assert(!existsSync(path.join(link, ".shadow")));
});

session.test("a large project shows progress, and node_modules is not indexed", async (ui) => {
  // Enough to take seconds: VS Code shows no progress for work that is over at once.
  const source = Array.from({ length: 100 }, (_, n) => `function f${n}() { f0(); }\n`).join("");
  const files = (folder: string) =>
    Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`${folder}/m${n}.js`, source]));
  const large = session.repository("large", files("src"));
  large.write(files("node_modules/dependency"));
  await ui.load(large.folder);

  await ui.run("ShadowGraph: Initialize");
  await ui.page.locator(".statusbar", { hasText: /ShadowGraph: (parsing|resolving)/ }).waitFor();
  await ui.notifications.getByText("40,000 symbols in 400 files").waitFor();
});
