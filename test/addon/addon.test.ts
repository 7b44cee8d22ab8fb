// The addon in plain Node: order, errors, panics, and never blocking.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, type TestContext, test } from "node:test";
import { loadAddon, type Method } from "../../extension/engine/addon";
import type { Progress } from "../../extension/engine/api";
import { ADDON, PANICKING_ADDON } from "../../scripts/paths";
import { ScratchRepository } from "../../scripts/scratch-repository";

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "shadowgraph-test-")));
after(() => rmSync(scratch, { recursive: true }));

function open(t: TestContext, { addon = ADDON, trusted = true } = {}) {
  const project = new ScratchRepository(mkdtempSync(path.join(scratch, "p")), "Test author");
  project.write({ "src/app.py": "def main():\n    return 1\n" });
  const workspace = new (loadAddon(addon).Workspace)(project.folder, { trusted });
  t.after(() => Promise.allSettled([workspace.close()]));
  return { project, workspace };
}

function manyFiles(): Record<string, string> {
  const files = Array.from({ length: 500 }, (_, n) => [`f${n}.py`, `def f${n}():\n    pass\n`]);
  return Object.fromEntries(files);
}

test("the surface is a workspace, findRoot, runCli, schema and the log", () => {
  assert.deepEqual(Object.keys(loadAddon(ADDON)).sort(), [
    "Workspace",
    "findRoot",
    "runCli",
    "schema",
    "startLog",
    "takeLog",
  ]);
});

test("nothing is created before the first request", async (t) => {
  const { project, workspace } = open(t);
  assert.equal(await loadAddon(ADDON).findRoot(project.path("src")), project.folder);
  assert.equal(await workspace.isInitialized(), false);
  assert(!existsSync(project.path(".shadow")));

  await workspace.request("index", {});
  assert.equal(await workspace.isInitialized(), true);
});

test("requests are answered in the order they were made", async (t) => {
  const { workspace } = open(t);
  const counts = await Promise.all(
    ["one", "two", "three"].map(async (text) => {
      const added = workspace.request("add", { notes: [{ target: "main", text }] });
      const [, notes] = await Promise.all([added, workspace.request("notes", {})]);
      return notes.result.length;
    }),
  );
  assert.deepEqual(counts, [1, 2, 3]);
});

test("a failure is an Error with a code, a hint and candidates", async (t) => {
  const { workspace } = open(t);
  await assert.rejects(workspace.request("blast", { target: "mian" }), {
    name: "Error",
    code: "unknown_target",
    message: /mian/,
    hint: /\w/,
    candidates: ["src/app.py#function:main"],
  });
});

test("a hint is in the editor's words, and comes with its action", async (t) => {
  const { workspace } = open(t);
  await assert.rejects(workspace.request("blast", { target: "zzzzzz" }), {
    hint: "Put the cursor in a symbol, or choose a file or a folder.",
    action: { kind: "choose_target" },
  });
});

test("a reply says what the request changed, and the log what it did", async (t) => {
  const { workspace } = open(t);
  const addon = loadAddon(ADDON);
  addon.startLog();
  const note = { target: "main", text: "Why." };
  assert.equal((await workspace.request("index", {})).changed, "index");
  assert.equal((await workspace.request("add", { notes: [note] })).changed, "notes");
  assert.equal((await workspace.request("sync", { dry_run: true })).changed, null);
  assert.match(addon.takeLog().join("\n"), /request\{method="add"\}: wrote notes written=1/);
  assert.deepEqual(addon.takeLog(), []);
});

test("an untrusted workspace refuses to write", async (t) => {
  const { workspace } = open(t, { trusted: false });
  const add = workspace.request("add", { notes: [{ target: "main", text: "No." }] });
  await assert.rejects(add, { code: "untrusted" });
});

test("a folder that is not there is a rejection, not an exception", async () => {
  const workspace = new (loadAddon(ADDON).Workspace)(path.join(scratch, "gone"), { trusted: true });
  await assert.rejects(workspace.request("index", {}), { message: /gone/ });
  await workspace.close();
});

test("half of a surrogate pair in a buffer is no error", async (t) => {
  const { workspace } = open(t);
  const file = "src/app.py";
  await workspace.request("set_buffer", { file, text: 'def typed():\n    return "\ud83d"\n' });
  const { result } = await workspace.request("symbol_at", { file, line: 2, column: 5 });
  assert.equal(result?.symbol, "function:typed");
});

test("a panic rejects its request, and the next one works", async (t) => {
  const { workspace } = open(t, { addon: PANICKING_ADDON });
  await workspace.request("add", { notes: [{ target: "main", text: "Survives." }] });
  const panic = workspace.request("panic" as Method, {});
  const next = workspace.request("notes", {});
  await assert.rejects(panic, { code: "panic", message: /asked to panic/ });
  assert.equal((await next).result[0]?.text, "Survives.");
});

test("the addon that is packaged cannot be asked to panic", async (t) => {
  const { workspace } = open(t);
  await assert.rejects(workspace.request("panic" as Method, {}), { message: /no such method/ });
});

test("indexing reports progress while JavaScript keeps running", async (t) => {
  const { project, workspace } = open(t);
  project.write(manyFiles());
  const reports: Progress[] = [];
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  const { result } = await workspace.request("index", {}, (progress) => reports.push(progress));
  clearInterval(timer);

  assert.equal(result.files, 501);
  assert(reports.some(({ phase, total }) => phase === "parsing" && total === 501));
  assert(turns > 1, `the event loop turned ${turns} times`);
});

test("close waits for earlier requests, and refuses later ones", async (t) => {
  const { workspace } = open(t);
  const earlier = workspace.request("index", {});
  const closed = workspace.close();
  await assert.rejects(workspace.request("index", {}), { code: "closed" });
  await closed;
  assert.equal((await earlier).result.files, 1);
});

test("a pending request keeps Node alive, and an idle workspace does not", (t) => {
  const { project } = open(t);
  const script = `
    globalThis.workspace = new (require(process.argv[1]).Workspace)(process.argv[2], { trusted: true });
    workspace.request("index", {}, () => {}).then(({ result }) => console.log("files:" + result.files));`;
  const node = spawnSync(process.execPath, ["-e", script, ADDON, project.folder], {
    encoding: "utf8",
    timeout: 60_000,
  });
  assert.deepEqual([node.status, node.stdout], [0, "files:1\n"]);
});
