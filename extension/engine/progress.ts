import * as vscode from "vscode";
import type { ProgressListener } from "./addon";
import type { Progress } from "./api";

/** Work on fewer files than this is over before anyone could read about it. */
const FEWEST_FILES_SHOWN = 20;

const underWay = new Map<unknown, Progress>();
const changed = new vscode.EventEmitter<Progress | undefined>();

/** The oldest indexing that is under way in any root, or undefined once there is none. */
export const onDidIndex = changed.event;

/** Announces the indexing that `work` reports, if there is any. */
export async function showingProgress<T>(
  work: (onProgress: ProgressListener) => Promise<T>,
): Promise<T> {
  const announce = () => changed.fire(underWay.values().next().value);
  let isOver = false;
  try {
    return await work((progress) => {
      if (isOver || progress.total < FEWEST_FILES_SHOWN) return;
      underWay.set(work, progress);
      announce();
    });
  } finally {
    isOver = true;
    if (underWay.delete(work)) announce();
  }
}
