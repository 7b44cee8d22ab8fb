// Tells the engine of the user's own saves and renames, and which notes had moved before each. It
// then writes the new place of the notes that the change itself moved.

import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { log, logError } from "../messages";

/** How long a write may wait for its baseline. VS Code drops listeners that hold up saves. */
const LONGEST_DELAY_MS = { save: 1000, rename: 10_000 };

/** The notes that had moved before the user's change reached the disk. */
interface Baseline {
  root: Root;
  moved: string[];
}

export function registerAutoSync(roots: Roots): vscode.Disposable {
  /** Begun at the first keystroke, so that saving seldom has to wait. */
  const begun = new WeakMap<vscode.TextDocument, Promise<Baseline | undefined>>();
  /** Baselines known to predate a write that is under way, by the file's address after it. */
  const ready = new Map<string, Baseline | undefined>();

  async function holdFor(
    baseline: Promise<Baseline | undefined>,
    file: vscode.Uri,
    ms: number,
  ): Promise<void> {
    ready.set(file.toString(), await Promise.race([baseline, sleep(ms, undefined)]));
  }

  function written(file: vscode.Uri): void {
    const baseline = ready.get(file.toString());
    ready.delete(file.toString());
    if (baseline) syncSince(baseline, file).catch(logError);
  }

  return vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (!document.isDirty) begun.delete(document);
      else if (!begun.has(document)) begun.set(document, takeBaseline(roots, document.uri));
    }),
    vscode.workspace.onWillSaveTextDocument((event) => {
      const baseline = begun.get(event.document);
      if (baseline !== undefined)
        event.waitUntil(holdFor(baseline, event.document.uri, LONGEST_DELAY_MS.save));
    }),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => written(uri)),
    vscode.workspace.onWillRenameFiles((event) => {
      const holds = event.files.map(({ oldUri, newUri }) =>
        holdFor(takeBaseline(roots, oldUri), newUri, LONGEST_DELAY_MS.rename),
      );
      event.waitUntil(Promise.all(holds));
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { newUri } of files) written(newUri);
    }),
  );
}

async function takeBaseline(roots: Roots, file: vscode.Uri): Promise<Baseline | undefined> {
  try {
    const root = vscode.workspace.isTrusted ? await roots.initializedOf(file) : undefined;
    if (!root) return undefined;
    const moved = await root.request("sync", { dry_run: true });
    return { root, moved: moved.map(({ id }) => id) };
  } catch (error) {
    logError(error);
    return undefined;
  }
}

/** `written` is the file that was saved, or the file or folder that was renamed. */
async function syncSince({ root, moved }: Baseline, written: vscode.Uri): Promise<void> {
  const request = { path: written.fsPath, moved_before: moved };
  const synced = await root.request("follow_own_change", request);
  for (const { id, to } of synced) log.info(`Note ${id} is now on ${to.symbol ?? to.file}.`);
}
