// Times requests to a running engine, through the addon as the editor makes them.
// Arguments: ADDON ROOT FILE LINE STATEMENT TARGET. It prints seconds, as JSON.

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { loadAddon } from "../../extension/engine/addon";

const RUNS = 21;
const IDLE_MS = 2000;

async function main(): Promise<void> {
  const [addon, root = "", name = "", line, statement = "", target = ""] = process.argv.slice(2);
  const workspace = new (loadAddon(addon).Workspace)(root, { trusted: true });
  const file = path.join(root, name);
  const saved = readFileSync(file, "utf8");
  const edited = (run: number) =>
    saved
      .split("\n")
      .toSpliced(Number(line), 0, statement.replace("{}", String(run)))
      .join("\n");
  await workspace.request("index", {});

  const blast = () => workspace.request("blast", { target, depth: 2 });
  const { result } = await blast();
  const repeated = await median(blast);
  const afterSave = await median(blast, async (run) => {
    writeFileSync(file, edited(run));
    await setTimeout(100);
    await workspace.request("index", {});
  });
  writeFileSync(file, saved);
  await workspace.request("index", {});

  let shown = 0;
  const lenses = await median(async (run) => {
    await workspace.request("set_buffer", { file, text: edited(run) });
    shown = (await workspace.request("annotations", { file })).result.symbols.length;
  });

  // Node's own collector runs for a moment after work like that.
  await setTimeout(IDLE_MS);
  const before = process.cpuUsage();
  await setTimeout(IDLE_MS);
  const { user, system } = process.cpuUsage(before);
  const idle = (user + system) / 1000 / IDLE_MS;
  await workspace.close();

  const dependents = result.total_dependents;
  console.log(JSON.stringify({ repeated, afterSave, dependents, lenses, shown, idle }));
}

async function median(
  work: (run: number) => Promise<unknown>,
  prepare?: (run: number) => Promise<void>,
): Promise<number | undefined> {
  const seconds = [];
  for (let run = 0; run < RUNS; run++) {
    await prepare?.(run);
    const start = performance.now();
    await work(run);
    seconds.push((performance.now() - start) / 1000);
  }
  return seconds.sort((left, right) => left - right)[RUNS >> 1];
}

void main();
