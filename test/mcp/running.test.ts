// The server as a process: progress, company, and the end of its client.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { promisify } from "node:util";
import { Agent, CLI, createProject, MODERN, pick } from "./agent";

for (const protocol of ["legacy", MODERN] as const) {
  test(`a first call reports progress (${JSON.stringify(protocol)})`, async (t) => {
    const files = Array.from({ length: 300 }, (_, n) => [`f${n}.py`, `def f${n}():\n    pass\n`]);
    const project = createProject(Object.fromEntries(files));
    const agent = await Agent.connect(t, project.folder, { protocol });
    const reports: { progress: number; message?: string }[] = [];
    await agent.client.callTool({ name: "orient" }, { onprogress: (it) => reports.push(it) });

    assert.match(reports[0]?.message ?? "", /^Indexing: \w+ \d+ of 300 files$/);
    const amounts = pick(reports, "progress");
    assert.deepEqual(
      amounts,
      [...new Set(amounts)].sort((a, b) => a - b),
    );
  });
}

test("the editor, two servers and the CLI write at once, and one is killed", async (t) => {
  const project = createProject();
  const connect = () => Agent.connect(t, project.folder);
  const [survivor, victim] = await Promise.all([connect(), connect()]);
  const acknowledged: string[] = [];
  const writeAll = async (writer: string, write: (text: string) => Promise<unknown>) => {
    for (let n = 0; n < 6; n++) {
      await write(`${writer} ${n}`);
      acknowledged.push(`${writer} ${n}`);
    }
  };
  const through = (agent: Agent, thought_text: string) =>
    agent.call("add_thought", { symbol_name: "shipping", thought_text });

  const killedMidWrite = writeAll("victim", async (text) => {
    const write = through(victim, text);
    if (text.endsWith("3"))
      setTimeout(() => process.kill(victim.transport.pid ?? Number.NaN, "SIGKILL"), 5);
    await write;
  });
  await Promise.all([
    killedMidWrite.catch((error) => assert.match(String(error), /closed|not connected|EPIPE/i)),
    writeAll("survivor", (text) => through(survivor, text)),
    writeAll("editor", (text) => project.request("add", { notes: [{ target: "shipping", text }] })),
    writeAll("cli", (text) =>
      promisify(execFile)(CLI[0], ["-C", project.folder, "add", "shipping", text]),
    ),
  ]);

  const stored = pick(await project.request("notes", {}), "text");
  assert(acknowledged.length >= 21);
  assert.deepEqual(
    acknowledged.filter((text) => !stored.includes(text)),
    [],
  );
});

test("two agents that edit one file at once both get their way", async (t) => {
  const names = ["a", "b", "c", "d"];
  const source = (value: number) => names.map((name) => `def ${name}():\n    return ${value}\n`);
  const project = createProject({ "app.py": source(0).join("") });
  const agents = await Promise.all([0, 1].map(() => Agent.connect(t, project.folder)));
  const edits = source(1).map((new_code, n) => {
    const args = { symbol_name: names[n], thought_text: "One.", new_code };
    return agents[n % 2]?.call("edit_code_with_thought", args);
  });
  await Promise.all(edits);
  assert.equal(project.read("app.py"), source(1).join(""));
});

test("the server exits when its client dies", async () => {
  // The server shares the client's stderr, so that closes only once both are gone.
  const script = `
    import { Client } from "@modelcontextprotocol/client";
    import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
    const [command, ...args] = process.argv.slice(1);
    const client = new Client({ name: "doomed", version: "1" });
    await client.connect(new StdioClientTransport({ command, args, stderr: "inherit" }));
    await client.callTool({ name: "orient" });
    process.kill(process.pid, "SIGKILL");`;
  const server = [CLI[0], "-C", createProject().folder, "mcp"];
  const client = spawn(process.execPath, ["--input-type=module", "-e", script, ...server], {
    cwd: __dirname,
  });
  let stderr = "";
  client.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const [status] = await once(client, "close", { signal: AbortSignal.timeout(60_000) });
  assert.notEqual(status, 0);
  assert.equal(stderr, "");
});
