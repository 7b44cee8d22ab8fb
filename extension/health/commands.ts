// The commands about the index and the installation.

import * as vscode from "vscode";
import { contributes, displayName, name, publisher, version } from "../../package.json";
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
  getStarted: openTour,
};

export function registerHealth(roots: Roots): vscode.Disposable {
  log.info(`ShadowGraph ${version} started on ${process.platform}-${process.arch}.`);
  const reports = new ReadOnlyDocuments(REPORTS);
  const commands = register({
    ...HELP,
    initialize: onRoot(roots, initialize),
    showStatus: onRoot(roots, showStatus),
    runDiagnostics: async () => runDiagnostics(reports, await roots.all()),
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
  const working = { ...HELP, runDiagnostics: () => runDiagnostics(reports, []) };
  return vscode.Disposable.from(reports, register({ ...Object.fromEntries(failing), ...working }));
}

/** VS Code reads extensions' walkthroughs only once one is asked for, and may show its own first. */
async function openTour(): Promise<void> {
  const open = () => vscode.commands.executeCommand("workbench.action.openWalkthrough", TOUR);
  await open();
  const { tabGroups } = vscode.window;
  const tab = tabGroups.activeTabGroup.activeTab;
  const isAnotherTour = tab && tab.input === undefined && !tab.label.includes(displayName);
  if (isAnotherTour) await tabGroups.close(tab);
  await open();
}
