// A scratch project that has notes and hooks, and one turn of a real client in it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";
import { output } from "../../scripts/programs";
import { ScratchRepository } from "../../scripts/scratch-repository";
import { type Client, INSTALLED } from "./clients";
import { type Call, startModel } from "./model";

export const NOTE = "The courier rebates these parcels.";
export const PRIVATE_NOTE = "I doubt the courier.";
export const HOUSE_RULE = "Indent with four spaces, always.";

const PATIENCE_SECONDS = 120;

const PROGRAM = process.env.SHADOWGRAPH ?? "";
const isIsolated = Object.keys(networkInterfaces()).join() === "lo";
assert(PROGRAM && isIsolated, "Run these with `npm run test:clients`, which isolates them.");

const scratch = mkdtempSync(path.join(tmpdir(), "shadowgraph-clients-"));
after(() => rmSync(scratch, { recursive: true }));

// One home for all, since Copilot unpacks itself into it. Codex refuses a home inside TMPDIR.
const [HOME, TMPDIR] = [path.join(scratch, "home"), path.join(scratch, "tmp")];
for (const folder of [HOME, TMPDIR]) mkdirSync(folder);

export class Project extends ScratchRepository {
  private readonly bin = mkdtempSync(path.join(scratch, "bin-"));
  private readonly env = { HOME, TMPDIR, PATH: `${this.bin}:/usr/bin:/bin` };

  constructor(...setups: string[]) {
    super(mkdtempSync(path.join(scratch, "project-")), "Test");
    symlinkSync(process.execPath, path.join(this.bin, "node"));
    symlinkSync(PROGRAM, path.join(this.bin, "shadowgraph"));
    this.write({ "AGENTS.md": `${HOUSE_RULE}\n`, "shop/fees.py": "def fee():\n    return 1\n" });
    this.shadowgraph("add", "fee", NOTE);
    this.shadowgraph("add", "fee", PRIVATE_NOTE, "--private");
    for (const setup of setups) this.shadowgraph("setup", setup, "--write");
    this.commit("Start");
  }

  /** Takes `shadowgraph` off the PATH, or puts a script in its place. */
  replaceProgram(script?: string): void {
    const file = path.join(this.bin, "shadowgraph");
    rmSync(file);
    if (script) writeFileSync(file, script, { mode: 0o755 });
  }

  /** Returns each request that the model received. */
  async turn(client: Client, script: (Call | undefined)[]): Promise<string[]> {
    const model = await startModel(script);
    try {
      const { args, env } = client.start(model.url, HOME);
      const entry = path.join(INSTALLED, "node_modules", client.npmPackage, client.entry);
      const running = promisify(execFile)(process.execPath, [entry, ...args], {
        cwd: this.folder,
        env: { ...this.env, ...env },
        timeout: PATIENCE_SECONDS * 1000,
      });
      running.child.stdin?.end();
      await running;
      return model.requests;
    } finally {
      model.close();
    }
  }

  shadowgraph(...args: string[]): void {
    output(PROGRAM, args, { cwd: this.folder, env: this.env });
  }
}
