// The commands about the index and the installation.

import * as vscode from "vscode";
import { contributes, name, publisher } from "../../package.json";
import type { Roots } from "../engine/roots";
import { activeFile } from "../focus";
import { log, showError } from "../messages";
import { ReadOnlyDocuments } from "../read-only";
import { onRoot, register } from "../register";
import { indexFile, initialize, runDiagnostics, showStatus } from "./status";

const HELP = {
  showLog: () => log.show(),
  getStarted: () =>
    vscode.commands.executeCommand(
      "workbench.action.openWalkthrough",
      `${publisher}.${name}#start`,
    ),
};

export function registerHealth(roots: Roots): vscode.Disposable {
  const reports = new ReadOnlyDocuments("shadowgraph-report");
  const commands = register({
    ...HELP,
    initialize: onRoot(roots, initialize),
    showStatus: onRoot(roots, showStatus),
    runDiagnostics: onRoot(roots, (root) => runDiagnostics(root, reports)),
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
  return register({ ...Object.fromEntries(failing), ...HELP });
}
