import * as vscode from "vscode";
import { logError } from "../messages";
import type { Root } from "./root";

/** Busy places that never hold a note or indexed code. */
const IGNORED = /\/(node_modules|__pycache__|\.git|\.shadow\/cache)(\/|$)/;

/** More changed files than this, as after a branch switch, are a job for the indexer process. */
const LARGE_CHANGE = 50;

const SHORTEST_PAUSE_MS = 200;

/** Refreshes the root whenever its files may have changed. */
export function watch(root: Root): vscode.Disposable {
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  async function refresh(): Promise<void> {
    const size = changed.size > LARGE_CHANGE ? "large" : "small";
    changed.clear();
    const started = Date.now();
    await root.refresh(size);
    // A build that writes all the time gets half of the engine at most.
    const pause = Math.max(SHORTEST_PAUSE_MS, Date.now() - started);
    timer = changed.size > 0 ? setTimeout(() => void refresh(), pause) : undefined;
  }

  function onChange(uri: vscode.Uri): void {
    changed.add(uri.path);
    timer ??= setTimeout(() => void refresh(), SHORTEST_PAUSE_MS);
  }

  // A plain pattern shares the watcher that VS Code runs on the open folders anyway.
  const inOpenFolders = watchFiles("**/*", (uri) => {
    if (root.contains(uri) && !IGNORED.test(uri.path.slice(root.uri.path.length))) onChange(uri);
  });
  const listed = root
    .watchList()
    .catch((error) => void logError(error))
    .then((list = []) =>
      list.map(({ folder, pattern }) =>
        watchFiles(new vscode.RelativePattern(vscode.Uri.file(folder), pattern), (uri) => {
          if (!uri.path.endsWith("/.shadow/cache")) onChange(uri);
        }),
      ),
    );

  return vscode.Disposable.from(
    inOpenFolders,
    // At once, or the file's marks would fall back to its old text until the watcher reports.
    vscode.workspace.onDidSaveTextDocument(({ uri }) => root.contains(uri) && root.refresh()),
    // Watchers miss events: on network drives, past the system's limit, outside the open folders.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && onChange(root.uri)),
    new vscode.Disposable(() => {
      changed.clear();
      clearTimeout(timer);
      void listed.then((watchers) => vscode.Disposable.from(...watchers).dispose());
    }),
  );
}

function watchFiles(
  pattern: vscode.GlobPattern,
  onChange: (uri: vscode.Uri) => void,
): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  watcher.onDidCreate(onChange);
  watcher.onDidChange(onChange);
  watcher.onDidDelete(onChange);
  return watcher;
}
