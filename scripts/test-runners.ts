// Installs the test runners on which the output of `impact --tests-for` is tried.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { canUseApt, installOnce, installWithApt } from "./installing";
import { findOnPath, run } from "./programs";

const NODE_RUNNERS = ["jest@30.5.2", "vitest@4.1.12"];
const PYTEST = "9.2.0";

/** Returns the folders to put on PATH. Go is there already, as is Cargo. */
export function provideTestRunners(): string[] {
  if (!findOnPath("go")) {
    if (!canUseApt()) throw new Error("Found no Go, which the tests run. Put `go` on PATH.");
    installWithApt("--no-install-recommends", "golang-go");
  }
  const node = installOnce(NODE_RUNNERS.join("-"), (folder) => {
    mkdirSync(folder);
    writeFileSync(path.join(folder, "package.json"), "{}");
    const quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    run("npm", ["install", ...quietly, ...NODE_RUNNERS], { cwd: folder });
  });
  const python = installOnce(`pytest-${PYTEST}`, (folder) => {
    run("python3", ["-m", "venv", folder]);
    const quietly = ["--quiet", "--disable-pip-version-check"];
    run(path.join(folder, "bin/pip"), ["install", ...quietly, `pytest==${PYTEST}`]);
  });
  return [path.join(node, "node_modules/.bin"), path.join(python, "bin")];
}
