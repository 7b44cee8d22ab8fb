// A folder that is not trusted, then an installation that is more and more damaged.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { diagnose } from "./blast-steps";
import { addThought, eventually, Session, shows } from "./session";

const session = new Session(
  async () => {
    await addThought(project, "app.py#main", "Readable anywhere.");
    project.commit("Add a note");
    rmSync(project.path(".shadow/cache"), { recursive: true });
  },
  {
    settings: {
      "security.workspace.trust.enabled": true,
      "security.workspace.trust.startupPrompt": "never",
    },
  },
);

const ALLOW_CRITICAL = JSON.stringify({ "shadowgraph.mcp.allowCritical": true });

const project = session.repository("project", {
  "app.py": "def main():\n    return 1\n",
  // A repository's own word on this must count for nothing.
  ".vscode/settings.json": ALLOW_CRITICAL,
});

/** Changes one of the installed extension's files, for all the tests that follow. */
function damage(file: string, change: (text: string) => string): void {
  const extensions = path.join(session.profile, "extensions");
  const installed = readdirSync(extensions).find((name) => name.startsWith("shadowgraph."));
  assert(installed);
  const target = path.join(extensions, installed, "dist", file);
  const damaged = change(readFileSync(target, "latin1"));
  // Writing into a library that is loaded would crash the process.
  rmSync(target);
  writeFileSync(target, damaged, "latin1");
}

session.test("without trust notes are read but not written, until trust is given", async (ui) => {
  await ui.load(project.folder);
  await ui.open(project.path("app.py"));
  await shows(ui.lenses, ["1 thought"]);
  await ui.run("ShadowGraph: Add Thought");
  await ui.answer("Add a thought to main", "Not yet.");
  await ui.quickInput.locator(".quick-input-message", { hasText: /trust/i }).waitFor();
  assert.equal(project.git("status", "--porcelain"), "");
  await ui.page.keyboard.press("Escape");
  await ui.run("ShadowGraph: Analyze Blast Radius");
  await shows(ui.treeRow("main"), [/^main ?1 note · entry point · app\.py:1$/]);
  assert.match(await diagnose(ui), /warning git: .*warning mcp: not started/s);

  await ui.run("ShadowGraph: Export Notes");
  const refusal = ui.page.locator(".notification-toast", { hasText: "untrusted workspace" });
  await refusal.getByRole("button", { name: "Manage Workspace Trust" }).click();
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
  await shows(ui.treeRow("main"), [/2 notes · .*app\.py:1 · .*changed/]);
});

session.test(
  "an open file has its notes during the first index; a crashing indexer is reported",
  async (ui) => {
    rmSync(project.path(".shadow/cache"), { recursive: true });
    const starts = path.join(session.scratch, "starts");
    const release = path.join(session.scratch, "release");
    const stall = `while (!require("fs").existsSync(${JSON.stringify(release)}))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);`;
    const crashThrice = `require("fs").appendFileSync(${JSON.stringify(starts)}, "x");
    if (require("fs").statSync(${JSON.stringify(starts)}).size <= 3) process.kill(process.pid, "SIGKILL");`;
    damage("indexer.js", (text) => `${stall}\n${crashThrice}\n${text}`);
    // For the next tests, which share this window.
    const withoutMcp = 'delete require("vscode").lm.registerMcpServerDefinitionProvider;';
    damage("extension.js", (text) => `${withoutMcp}\n${text}`);
    await ui.load(project.folder);
    await ui.open(project.path("app.py"));
    await shows(ui.lenses, ["2 thoughts"]).finally(() => writeFileSync(release, ""));
    await ui.notifications.getByText(/^ShadowGraph: The indexer crashed \(SIGKILL\)/).waitFor();
    await ui.run("ShadowGraph: Index Current File");
    await eventually(() => assert.equal(readFileSync(starts, "utf8"), "xxxx"));
    await shows(ui.lenses, ["2 thoughts"]);
  },
);

session.test("diagnostics name an editor without MCP, and a server that fails", async (ui) => {
  assert.match(await diagnose(ui), /ok mcp: .*warning mcp: this editor takes no servers/s);
  damage("cli.js", () => "console.error(JSON.stringify(process.argv.slice(4))); process.exit(3);");
  await ui.run("ShadowGraph: Run Diagnostics");
  await ui.editor.getByText('it ended with status 3: ["mcp"]').waitFor();
});

session.test("the machine's settings let agents change critical constraints", async (ui) => {
  const settings = path.join(session.profile, "data/Machine/settings.json");
  mkdirSync(path.dirname(settings), { recursive: true });
  // The second setting shows when the window has read the file.
  const both = { "shadowgraph.mcp.allowCritical": true, "editor.lineNumbers": "off" };
  await ui.editor.locator(".line-numbers").first().waitFor();
  writeFileSync(settings, JSON.stringify(both));
  await shows(ui.editor.locator(".line-numbers"), []);
  await ui.run("ShadowGraph: Run Diagnostics");
  await ui.editor.getByText('["mcp","--allow-critical"]').waitFor();
});

session.test(
  "an addon that cannot load gives one message, with platform and remedy",
  async (ui) => {
    damage("shadowgraph.node", () => "built for another platform");
    await ui.load(project.folder);
    const message = new RegExp(
      `cannot load its engine on ${process.platform}-${process.arch}\\. Install`,
    );
    await shows(ui.notifications, [message]);

    await ui.run("Notifications: Clear All Notifications");
    await shows(ui.notifications, []);
    await ui.run("ShadowGraph: Show Status");
    await shows(ui.notifications, [message]);
    assert.match(await diagnose(ui), /error addon: ShadowGraph cannot load its engine/);
  },
);
