// `npm run test:clients`: installs the newest agent clients, and runs them against a scripted model.
// `npm run test:clients -- Codex` runs only the tests whose name contains "Codex".

import { CLIENTS, INSTALLED } from "../test/clients/clients";
import { buildAddon, DEBUG, findProgram } from "./build";
import { ADDON } from "./paths";
import { findOnPath, run } from "./programs";

export function main([filter = "."]: string[]): void {
  if (process.platform !== "linux" || !findOnPath("unshare") || !findOnPath("ip")) {
    throw new Error("This needs Linux with `unshare` and `ip`, to keep the clients offline.");
  }
  const packages = CLIENTS.map(({ npmPackage }) => `${npmPackage}@latest`);
  run("npm", ["install", "--prefix", INSTALLED, "--ignore-scripts", "--no-audit", ...packages]);
  run("npm", ["ls", "--prefix", INSTALLED]);
  const program = findProgram(buildAddon(DEBUG, ADDON));

  const offline = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const options = ["--test", "--test-reporter=spec", `--test-name-pattern=${filter}`];
  const tests = [process.execPath, "--import=tsx", ...options, "test/clients/hooks.test.ts"];
  run("unshare", [...offline, ...tests], { env: { PATH: process.env.PATH, SHADOWGRAPH: program } });
}
