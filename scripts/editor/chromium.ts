// Finds a Chromium, or installs one.

import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { canUseApt, installWithApt } from "../installing";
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
  if (canUseApt()) {
    // A bare container lacks the libraries that a downloaded browser needs; apt brings them.
    installWithApt("chromium");
  } else {
    const playwright = path.dirname(require.resolve("playwright-core/package.json"));
    const libraries = process.getuid?.() === 0 ? ["--with-deps"] : [];
    run(process.execPath, [path.join(playwright, "cli.js"), "install", ...libraries, "chromium"]);
  }
  return findChromium();
}
