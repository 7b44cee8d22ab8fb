// Installs the npm packages if need be, then runs scripts/NAME.ts. It is plain JavaScript with no
// dependencies, so that it works on a fresh clone.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const wanted = readFileSync("package-lock.json", "utf8");
const stamp = "node_modules/.installed-lock.json";
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
  const install = spawnSync("npm ci --include=dev --ignore-scripts", {
    shell: true,
    stdio: "inherit",
  });
  if (install.status !== 0) process.exit(1);
  writeFileSync(stamp, wanted);
}

const [name, ...args] = process.argv.slice(2);
await import("tsx/cjs");
const { main } = createRequire(import.meta.url)(`./${name}.ts`);
try {
  await main(args);
} catch (error) {
  console.error(`\nerror: ${error.message}`);
  process.exitCode = 1;
}
