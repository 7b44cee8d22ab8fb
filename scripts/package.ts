// `npm run package`: writes the VSIX for this platform.

import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { name, version } from "../package.json";
import { build, type Profile } from "./build";
import { REPOSITORY } from "./paths";

export async function main(): Promise<void> {
  await packageExtension("release", path.join(REPOSITORY, `${name}-${target()}-${version}.vsix`));
}

export async function packageExtension(profile: Profile, vsix: string): Promise<void> {
  await build(profile);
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
}

/** This platform, as VS Code names it. */
function target(): string {
  const system = existsSync("/etc/alpine-release") ? "alpine" : process.platform;
  return `${system}-${process.arch === "arm" ? "armhf" : process.arch}`;
}
