// Installs the browser and the editor that the tests drive, so that CI can do it while it compiles.

import { provideChromium } from "./editor/chromium";
import { provideCodeServer } from "./editor/provision";

export function main(): void {
  provideChromium();
  provideCodeServer();
}
