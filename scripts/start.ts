// `npm start`: opens the extension on a fresh copy of the sample project.
// `npm start -- FOLDER` opens that folder instead, and `--debug` skips the optimised build.

import { randomBytes } from "node:crypto";
import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { DEBUG, release } from "./build";
import { CodeServer } from "./editor/code-server";
import { installExtension } from "./editor/profile";
import { packageExtension } from "./package";
import { CACHE } from "./paths";
import { findOnPath, run } from "./programs";
import { createSample, SAMPLE_START_FILE } from "./sample";

export async function main(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { debug: { type: "boolean" } },
    allowPositionals: true,
  });
  const own = positionals[0] && path.resolve(process.env.INIT_CWD ?? "", positionals[0]);
  if (own && !existsSync(own)) throw new Error(`There is no folder ${own}.`);

  const vsix = path.join(CACHE, "shadowgraph.vsix");
  await packageExtension(values.debug ? DEBUG : release(), vsix);

  // The editor gets a profile of its own, so the user's settings and extensions stay as they are.
  const scratch = mkdtempSync(path.join(tmpdir(), "shadowgraph-"));
  const profile = path.join(scratch, "editor");
  const folder = own || (await createSample(path.join(scratch, "bookshop")));
  const file = own ? undefined : path.join(folder, SAMPLE_START_FILE);
  const settings = {
    // The sample is ours. Whether to trust any other folder is for the user to say.
    "security.workspace.trust.enabled": Boolean(own),
    // As on the desktop. In a browser it would be on.
    "files.autoSave": "off",
  };

  const code = findOnPath("code");
  if (code) {
    const profileArgs = installExtension([code], { profile, vsix, settings });
    run(code, [...profileArgs, "--new-window", folder, ...(file ? [file] : [])]);
    console.log(`\nOpened ${folder} in VS Code.`);
    return;
  }

  const password = randomBytes(12).toString("hex");
  const server = await CodeServer.start({ profile, vsix, settings, password });
  console.log(`\nShadowGraph is running on ${folder}\n`);
  console.log(`  Open      ${server.url(folder, file)}`);
  console.log(`  Password  ${password}\n`);
  console.log("Press Ctrl+C to stop.");
  await server.stopped;
}
