// An installation that is damaged, and a folder that is not trusted.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { addThought, Session, shows } from "./session";

const session = new Session(undefined, {
  "security.workspace.trust.enabled": true,
  "security.workspace.trust.startupPrompt": "never",
});

async function annotated(name: string) {
  const repository = session.repository(name, { "app.py": "def main():\n    return 1\n" });
  await addThought(repository, "app.py#main", "Readable anywhere.");
  repository.commit("Add a note");
  rmSync(repository.path(".shadow/cache"), { recursive: true });
  return repository;
}

/** Replaces one of the installed extension's files, and returns the way back. */
function damage(file: string, content: string): () => void {
  const extensions = path.join(session.profile, "extensions");
  const installed = readdirSync(extensions).find((name) => name.startsWith("shadowgraph."));
  assert(installed);
  const target = path.join(extensions, installed, "dist", file);
  const original = readFileSync(target);
  const replace = (bytes: string | Buffer) => {
    rmSync(target);
    writeFileSync(target, bytes);
  };
  replace(content);
  return () => replace(original);
}

session.test("without trust notes are read but not written, until trust is given", async (ui) => {
  const project = await annotated("untrusted");
  await ui.load(project.folder);
  await ui.open(project.path("app.py"));
  await shows(ui.lenses, ["1 thought"]);
  await ui.run("ShadowGraph: Add Thought");
  await ui.answer("Add a thought to main", "Not yet.");
  await ui.quickInput.locator(".quick-input-message", { hasText: /trust/i }).waitFor();
  assert.equal(project.git("status", "--porcelain"), "");
  await ui.page.keyboard.press("Escape");

  await ui.run("Workspaces: Manage Workspace Trust");
  await ui.page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await ui.page.getByText("You trust this folder").waitFor();
  await ui.page.keyboard.press("Escape");
  await ui.open(project.path("app.py"));
  await ui.run("ShadowGraph: Add Thought");
  await ui.answer("Add a thought to main", "Now.");
  await shows(ui.lenses, ["2 thoughts"]);
});

session.test("an indexer that crashes is reported, and can be run again", async (ui) => {
  const project = await annotated("crashing");
  const repair = damage("indexer.js", 'process.kill(process.pid, "SIGKILL");');
  try {
    await ui.load(project.folder);
    await ui.open(project.path("app.py"));
    await shows(ui.notifications, [/^ShadowGraph: The indexer crashed \(SIGKILL\)/]);
  } finally {
    repair();
  }
  await ui.run("ShadowGraph: Index Current File");
  await shows(ui.lenses, ["1 thought"]);
});

session.test(
  "an addon that cannot load gives one message, with platform and remedy",
  async (ui) => {
    const project = await annotated("unloadable");
    damage("shadowgraph.node", "built for another platform");
    await ui.load(project.folder);
    const message = new RegExp(
      `cannot load its engine on ${process.platform}-${process.arch}\\. Install`,
    );
    await shows(ui.notifications, [message]);

    await ui.run("Notifications: Clear All Notifications");
    await shows(ui.notifications, []);
    await ui.run("ShadowGraph: Show Status");
    await shows(ui.notifications, [message]);
  },
);
