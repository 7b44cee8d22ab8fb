import * as vscode from "vscode";
import type { ProgressListener } from "./addon";

/** Work on fewer files than this is over before anyone could read about it. */
const FEWEST_FILES_SHOWN = 20;

/** Shows the indexing that `work` reports, if there is any, in the status bar. */
export function showingProgress<T>(work: (onProgress: ProgressListener) => Promise<T>): Promise<T> {
  let bar: vscode.Progress<{ message: string }> | undefined;
  const result: Promise<T> = work(({ phase, done, total }) => {
    if (!bar && total >= FEWEST_FILES_SHOWN) {
      const options = { location: vscode.ProgressLocation.Window, title: "ShadowGraph" };
      void vscode.window.withProgress(options, (progress) => {
        bar = progress;
        return Promise.allSettled([result]);
      });
    }
    bar?.report({ message: `${phase} ${done}/${total}` });
  });
  return result;
}
