// `npm run package [-- --glibc 2.28]`: writes this platform's VSIX and command to release/.

import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { name, version } from "../package.json";
import { build, type Recipe, release } from "./build";
import { NOTICES, writeNotices } from "./notices";
import { REPOSITORY } from "./paths";
import { run } from "./programs";

export async function main(args: string[]): Promise<void> {
  const { glibc } = parseArgs({ args, options: { glibc: { type: "string" } } }).values;
  const stem = `release/${name}-${target()}-${version}`;
  const program = await packageExtension(release(glibc), path.join(REPOSITORY, `${stem}.vsix`));
  packageArchive(program, path.join(REPOSITORY, `${stem}.tar.gz`));
  console.log(`Wrote ${stem}.vsix and ${stem}.tar.gz`);
}

/** Returns the command-line program of the same build. */
export async function packageExtension(recipe: Recipe, vsix: string): Promise<string> {
  const { program, bundled } = await build(recipe);
  writeNotices(bundled);
  mkdirSync(path.dirname(vsix), { recursive: true });
  await createVSIX({
    cwd: REPOSITORY,
    packagePath: vsix,
    target: target(),
    dependencies: false,
    allowMissingRepository: true,
    // With no public repository there is nothing to point relative links at, so this page has none.
    readmePath: "extension/README.md",
    rewriteRelativeLinks: false,
  });
  return program;
}

/** Takes the notices that `packageExtension` wrote. */
export function packageArchive(program: string, archive: string): void {
  const files = [path.join(REPOSITORY, "LICENSE"), NOTICES, program];
  const members = files.flatMap((file) => ["-C", path.dirname(file), path.basename(file)]);
  // Some tars take the drive in an archive's absolute path for a host.
  run("tar", ["-czf", path.basename(archive), ...members], { cwd: path.dirname(archive) });
}

/** This platform, as VS Code names it. */
function target(): string {
  const system = existsSync("/etc/alpine-release") ? "alpine" : process.platform;
  return `${system}-${process.arch === "arm" ? "armhf" : process.arch}`;
}
