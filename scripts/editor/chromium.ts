// Finds a Chromium, or installs one.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { findOnPath, run } from "../programs";

export function provideChromium(): string {
  const chosen = process.env.CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROMIUM is ${chosen}, which is not there.`);
  const browser = chosen ?? findChromium() ?? installChromium();
  if (!browser) throw new Error("Found no Chromium. Install one, or set CHROMIUM to its path.");
  return browser;
}

function findChromium(): string | undefined {
  return [
    ...["google-chrome", "chromium", "chromium-browser", "microsoft-edge"].map(findOnPath),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    chromium.executablePath(),
  ].find((file) => file && existsSync(file));
}

function installChromium(): string | undefined {
  console.log("Installing Chromium ...");
  const isRoot = process.getuid?.() === 0;
  if (isRoot && isDebian()) {
    // A bare container lacks the libraries that a downloaded browser needs; apt brings them.
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-qq", "chromium"], { env });
  } else {
    const playwright = path.dirname(require.resolve("playwright-core/package.json"));
    const libraries = isRoot ? ["--with-deps"] : [];
    run(process.execPath, [path.join(playwright, "cli.js"), "install", ...libraries, "chromium"]);
  }
  return findChromium();
}

/** Ubuntu does not count: its package only points to a snap. */
function isDebian(): boolean {
  const release = "/etc/os-release";
  return existsSync(release) && /^ID=debian$/m.test(readFileSync(release, "utf8"));
}
