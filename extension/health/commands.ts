// The commands about the index and the installation.

import * as vscode from "vscode";
import { contributes, name, publisher, version } from "../../package.json";
import type { Roots } from "../engine/roots";
import { activeFile } from "../focus";
import { log, showError } from "../messages";
import { ReadOnlyDocuments } from "../read-only";
import { onRoot, register } from "../register";
import { runDiagnostics } from "./diagnosis";
import { indexFile, initialize, showStatus } from "./status";

const REPORTS = "shadowgraph-report";
const TOUR = `${publisher}.${name}#start`;

const HELP = {
  showLog: () => log.show(),
  async getStarted() {
    const open = () => vscode.commands.executeCommand("workbench.action.openWalkthrough", TOUR);
    // VS Code reads the walkthroughs of extensions only on the first call, which may show its own.
    await open();
    await open();
  },
};

export function registerHealth(roots: Roots): vscode.Disposable {
  log.info(`ShadowGraph ${version} started on ${process.platform}-${process.arch}.`);
  const reports = new ReadOnlyDocuments(REPORTS);
  const commands = register({
    ...HELP,
    initialize: onRoot(roots, initialize),
    showStatus: onRoot(roots, showStatus),
    runDiagnostics: () =>
      vscode.workspace.workspaceFolders?.length
        ? onRoot(roots, (root) => runDiagnostics(reports, root))()
        : runDiagnostics(reports),
    async indexCurrentFile() {
      const { root, editor } = await activeFile(roots);
      await indexFile(root, editor.document);
    },
  });
  return vscode.Disposable.from(reports, commands);
}

/** Left unregistered, each command would fail with "command not found". */
export function registerWithoutEngine(cause: unknown): vscode.Disposable {
  showError(cause);
  const failing = contributes.commands.map(({ command }) => [
    command.slice("shadowgraph.".length),
    () => showError(cause),
  ]);
  const reports = new ReadOnlyDocuments(REPORTS);
  const working = { ...HELP, runDiagnostics: () => runDiagnostics(reports) };
  return vscode.Disposable.from(reports, register({ ...Object.fromEntries(failing), ...working }));
}
