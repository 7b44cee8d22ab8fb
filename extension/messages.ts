// Notifications and the log. Messages quote file and symbol names, so all of them are made inert.

import * as vscode from "vscode";
import { isFailure } from "./engine/addon";
import { inertMessage } from "./inert";
import { buttonFor } from "./next-step";
import { sentences } from "./wording";

export const log = vscode.window.createOutputChannel("ShadowGraph", { log: true });

const warned = new Set<string>();

/** The cause, then the next step. */
export function explain(error: unknown): string {
  if (!isFailure(error)) return error instanceof Error ? error.message : String(error);
  return sentences(error.message, error.hint);
}

export function inform(message: string): void {
  void vscode.window.showInformationMessage(inertMessage(message));
}

export function warn(message: string): void {
  void vscode.window.showWarningMessage(inertMessage(message));
}

/** For success that the user can see anyway. */
export function acknowledge(message: string): void {
  vscode.window.setStatusBarMessage(`$(check) ${message}`, 4000);
}

export function showError(error: unknown): void {
  logError(error);
  const button = isFailure(error) ? buttonFor(error) : undefined;
  const shown = vscode.window.showErrorMessage(
    inertMessage(explain(error)),
    ...(button ? [button] : []),
  );
  void shown.then((chosen) => {
    if (chosen) void vscode.commands.executeCommand(chosen.command, ...(chosen.arguments ?? []));
  });
}

/** For background work, which meets the same failure again on every save. */
export function warnOnce(error: unknown): void {
  logError(error);
  const message = explain(error);
  if (warned.has(message)) return;
  warned.add(message);
  warn(`ShadowGraph: ${message}`);
}

export function logError(error: unknown): void {
  log.error(explain(error));
  if (error instanceof Error && error.cause) log.error(String(error.cause));
}
