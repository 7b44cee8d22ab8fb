// "Install Command Line Tool": a `shadowgraph` on PATH that runs this extension's copy.

import { lstat, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import { failure } from "../engine/addon";
import { explain, inform, log, warn } from "../messages";
import { launcherScript, ownerLine, SIGNATURE } from "./launcher-script";
import { CLI_SCRIPT } from "./program";

/** Anything larger is some other program, and is not worth reading. */
const LONGEST_LAUNCHER = 16_384;

const FOLDER = path.resolve(process.env.XDG_BIN_HOME || path.join(homedir(), ".local", "bin"));
const LAUNCHER = path.join(FOLDER, `shadowgraph${process.platform === "win32" ? ".cmd" : ""}`);
const TEXT = launcherScript({ runtime: process.execPath, script: CLI_SCRIPT });

export async function installLauncher(): Promise<void> {
  const existing = await readExisting();
  if (existing !== undefined && !existing.includes(SIGNATURE)) {
    const answer = await vscode.window.showWarningMessage(
      `Replace ${LAUNCHER}?`,
      { modal: true, detail: "It exists, and this extension did not write it." },
      "Replace",
    );
    if (!answer) return;
  }
  await write();
  const onPath = process.env.PATH?.split(path.delimiter).map((entry) => path.resolve(entry));
  if (onPath?.includes(FOLDER)) {
    inform(`Try "shadowgraph --help" in a terminal. It is installed in ${FOLDER}.`);
  } else {
    warn(`Add ${FOLDER} to PATH: "shadowgraph" is now installed there.`);
  }
}

/** Points a launcher that this editor installed at the version that now runs. */
export async function updateLauncher(): Promise<void> {
  const existing = await readExisting();
  if (existing === TEXT || !existing?.includes(ownerLine(CLI_SCRIPT))) return;
  await write();
  log.info(`Updated ${LAUNCHER}.`);
}

/** Undefined if there is no such file, and empty if it cannot be a launcher. */
async function readExisting(): Promise<string | undefined> {
  const file = await lstat(LAUNCHER).catch(() => undefined);
  if (!file) return undefined;
  return file.isFile() && file.size <= LONGEST_LAUNCHER ? readFile(LAUNCHER, "utf8") : "";
}

/** By renaming, because a shell may be reading the old one. */
async function write(): Promise<void> {
  const draft = `${LAUNCHER}.${process.pid}`;
  try {
    await mkdir(FOLDER, { recursive: true });
    await writeFile(draft, TEXT, { mode: 0o755 });
    await rename(draft, LAUNCHER);
  } catch (error) {
    throw failure(
      "launcher",
      `Cannot write ${LAUNCHER} (${explain(error)}).`,
      "Make that folder writable, or name another in XDG_BIN_HOME and restart the editor.",
    );
  }
}
