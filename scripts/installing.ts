// Installs programs that the tests need.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CACHE } from "./paths";
import { run } from "./programs";

/** Returns its folder in the cache. An installation that was interrupted is started afresh. */
export function installOnce(name: string, install: (folder: string) => void): string {
  const folder = path.join(CACHE, name);
  const stamp = path.join(folder, ".complete");
  if (!existsSync(stamp)) {
    console.log(`Installing ${name} ...`);
    mkdirSync(CACHE, { recursive: true });
    rmSync(folder, { recursive: true, force: true });
    install(folder);
    writeFileSync(stamp, "");
  }
  return folder;
}

/** Only root on Debian can. Ubuntu does not count: its Chromium only points to a snap. */
export function canUseApt(): boolean {
  const release = "/etc/os-release";
  const isDebian = existsSync(release) && /^ID=debian$/m.test(readFileSync(release, "utf8"));
  return isDebian && process.getuid?.() === 0;
}

export function installWithApt(...args: string[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-qq", ...args], { env });
}
