// `npm run package [-- --glibc 2.28]`: writes this platform's VSIX and command to release/.

import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { name, version } from "../package.json";
import { build, type Recipe, release } from "./build";
import { REPOSITORY } from "./paths";
import { run } from "./programs";

export async function main(args: string[]): Promise<void> {
  const { glibc } = parseArgs({ args, options: { glibc: { type: "string" } } }).values;
  const stem = `release/${name}-${target()}-${version}`;
  const program = await packageExtension(release(glibc), path.join(REPOSITORY, `${stem}.vsix`));
  // Some tars take the drive of an absolute path for a host.
  const folder = path.relative(REPOSITORY, path.dirname(program));
  run("tar", ["-czf", `${stem}.tar.gz`, "LICENSE", "-C", folder, path.basename(program)]);
  console.log(`Wrote ${stem}.vsix and ${stem}.tar.gz`);
}

/** Returns the command-line program of the same build. */
export async function packageExtension(recipe: Recipe, vsix: string): Promise<string> {
  const program = await build(recipe);
  mkdirSync(path.dirname(vsix), { recursive: true });
  await createVSIX({
    cwd: REPOSITORY,
    packagePath: vsix,
    target: target(),
    dependencies: false,
    allowMissingRepository: true,
    // With no public repository there is nothing to point the README's links at.
    rewriteRelativeLinks: false,
  });
  return program;
}

/** This platform, as VS Code names it. */
function target(): string {
  const system = existsSync("/etc/alpine-release") ? "alpine" : process.platform;
  return `${system}-${process.arch === "arm" ? "armhf" : process.arch}`;
}
