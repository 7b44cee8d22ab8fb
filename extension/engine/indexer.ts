// The entry point of the process that indexes a whole workspace. A grammar's C code can abort,
// which nothing catches; here that does not take the editor's extensions with it.

import { loadAddon } from "./addon";

async function index(folder: string, trusted: boolean): Promise<void> {
  const addon = loadAddon();
  addon.startLog();
  const workspace = new addon.Workspace(folder, { trusted });
  try {
    await workspace.request("index", {}, (progress) => process.send?.(progress));
  } catch (error) {
    // Not a crash: the editor's own engine can safely meet this failure, and will report it.
    console.error(String(error));
  }
  await workspace.close();
  process.stdout.write(addon.takeLog().join("\n"));
}

const [folder = "", trust] = process.argv.slice(2);
process.once("disconnect", () => process.exit());
void index(folder, trust === "trusted").then(() => process.exit());
