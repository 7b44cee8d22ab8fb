import * as vscode from "vscode";
import type { Root } from "./root";

/** Busy places that never hold a note or indexed code. Git's log tells of commits and checkouts. */
const IGNORED = /\/(node_modules|__pycache__|\.shadow\/cache)(\/|$)|\/\.git\/(?!logs\/HEAD$)/;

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
    if (!root.contains(uri) || IGNORED.test(uri.path.slice(root.uri.path.length))) return;
    changed.add(uri.path);
    timer ??= setTimeout(() => void refresh(), SHORTEST_PAUSE_MS);
  }

  // A plain pattern shares the watcher that VS Code runs on the open folders anyway.
  const patterns: vscode.GlobPattern[] = ["**/*"];
  if (!vscode.workspace.getWorkspaceFolder(root.uri)) {
    patterns.push(
      ...[".shadow", ".shadow/notes"].map((at) => new vscode.RelativePattern(root.uriOf(at), "*")),
    );
  }

  return vscode.Disposable.from(
    ...patterns.map((pattern) => {
      const watcher = vscode.workspace.createFileSystemWatcher(pattern);
      watcher.onDidCreate(onChange);
      watcher.onDidChange(onChange);
      watcher.onDidDelete(onChange);
      return watcher;
    }),
    // At once, or the file's marks would fall back to its old text until the watcher reports.
    vscode.workspace.onDidSaveTextDocument(({ uri }) => root.contains(uri) && root.refresh()),
    // Watchers miss events: on network drives, past the system's limit, outside the open folders.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && onChange(root.uri)),
    new vscode.Disposable(() => {
      changed.clear();
      clearTimeout(timer);
    }),
  );
}
