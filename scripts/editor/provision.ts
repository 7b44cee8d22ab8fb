// Installs code-server, which is the real VS Code workbench and extension host, into the cache.

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { installOnce } from "../installing";
import { findOnPath, run } from "../programs";

const CONDA_VERSION = "4.114.0";
const NPM_VERSION = "4.117.0";

/** Node, and the script for it to run. */
export type CodeServerCommand = [node: string, entry: string];

export function provideCodeServer(): CodeServerCommand {
  if (process.platform === "win32") {
    throw new Error("code-server does not run on Windows. Use WSL, or put `code` on PATH.");
  }
  return findOnPath("micromamba") ? fromConda() : fromNpm();
}

function fromConda(): CodeServerCommand {
  const folder = installOnce(`code-server-conda-${CONDA_VERSION}`, (folder) => {
    const source = ["--override-channels", "--channel=conda-forge", `code-server=${CONDA_VERSION}`];
    run("micromamba", ["create", "--yes", "--quiet", "--prefix", folder, ...source]);
  });
  return [path.join(folder, "bin/node"), path.join(folder, "share/code-server/out/node/entry.js")];
}

function fromNpm(): CodeServerCommand {
  // On any Node but 22 the workbench renders, and extensions never start.
  const system = process.platform === "darwin" && process.arch === "arm64" ? "bin-darwin" : null;
  const node = `node-${system ?? process.platform}-${process.arch}`;
  const ripgrep = `@vscode/ripgrep-${process.platform}-${process.arch}`;

  const folder = installOnce(`code-server-npm-${NPM_VERSION}`, (folder) => {
    mkdirSync(folder);
    writeFileSync(path.join(folder, "package.json"), "{}");
    // Install scripts would compile optional native modules and download from GitHub.
    const install = ["install", "--ignore-scripts", "--omit=dev", "--loglevel=error"];
    const packages = [`code-server@${NPM_VERSION}`, `${node}@22`, `${ripgrep}@1.18`];
    run("npm", [...install, ...packages], { cwd: folder });
    const vscode = path.join(folder, "node_modules/code-server/lib/vscode");
    run("npm", install, { cwd: vscode });
    run("npm", install, { cwd: path.join(vscode, "extensions") });
    cpSync(
      path.join(folder, "node_modules", ripgrep, "bin"),
      path.join(vscode, "node_modules/@vscode/ripgrep/bin"),
      { recursive: true },
    );
  });
  return [
    path.join(folder, "node_modules", node, "bin/node"),
    path.join(folder, "node_modules/code-server/out/node/entry.js"),
  ];
}
