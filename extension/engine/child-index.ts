import { fork } from "node:child_process";
import { once } from "node:events";
import * as vscode from "vscode";
import { log } from "../messages";
import { failure, type ProgressListener } from "./addon";
import type { Progress } from "./api";

/**
 * Brings the cache up to date from another process. That is restarted once if it dies, as it may
 * when memory is short, and only a second crash rejects.
 */
export async function indexInChild(
  folder: string,
  signal: AbortSignal,
  onProgress: ProgressListener,
): Promise<void> {
  const started = Date.now();
  let crash = await runIndexer(folder, signal, onProgress);
  if (crash) {
    log.warn(`The indexer crashed (${crash}). Starting it again.`);
    crash = await runIndexer(folder, signal, onProgress);
  }
  if (crash) {
    throw failure(
      "indexer_crashed",
      `The indexer crashed (${crash}). No note was changed.`,
      'Run "ShadowGraph: Index Current File" to try again.',
    );
  }
  log.info(`Indexed ${folder} in ${Date.now() - started} ms.`);
}

/** Resolves to how the process died, if it did. */
async function runIndexer(
  folder: string,
  signal: AbortSignal,
  onProgress: ProgressListener,
): Promise<string | undefined> {
  const trust = vscode.workspace.isTrusted ? "trusted" : "untrusted";
  const child = fork(`${__dirname}/indexer.js`, [folder, trust], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    execArgv: [],
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    signal,
  });
  child.on("message", (progress: Progress) => onProgress(progress));
  child.stdout?.on("data", (chunk) => log.debug(`Indexer: ${chunk}`));
  child.stderr?.on("data", (chunk) => log.warn(`Indexer: ${chunk}`));

  const [status, killedBy] = await once(child, "close");
  return status === 0 ? undefined : (killedBy ?? `exit status ${status}`);
}
