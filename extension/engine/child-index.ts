import { fork } from "node:child_process";
import { once } from "node:events";
import * as vscode from "vscode";
import { log } from "../messages";
import { failure, type ProgressListener } from "./addon";
import type { Progress } from "./api";

/** Brings the cache up to date from another process. Rejects only if that process crashes. */
export async function indexInChild(
  folder: string,
  signal: AbortSignal,
  onProgress: ProgressListener,
): Promise<void> {
  const trust = vscode.workspace.isTrusted ? "trusted" : "untrusted";
  const child = fork(`${__dirname}/indexer.js`, [folder, trust], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    execArgv: [],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    signal,
  });
  child.on("message", (progress: Progress) => onProgress(progress));
  child.stderr?.on("data", (chunk) => log.warn(`Indexer: ${chunk}`));

  const [status, killedBy] = await once(child, "close");
  if (status !== 0) {
    throw failure(
      "indexer_crashed",
      `The indexer crashed (${killedBy ?? `exit status ${status}`}). No note was changed.`,
      'Run "ShadowGraph: Index Current File" to try again.',
    );
  }
}
