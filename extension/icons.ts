import * as vscode from "vscode";
import type { Status } from "./engine/api";

const WARNING = new vscode.ThemeColor("list.warningForeground");

const SYMBOL_ICONS: Record<string, string> = {
  class: "symbol-class",
  const: "symbol-constant",
  enum: "symbol-enum",
  function: "symbol-function",
  interface: "symbol-interface",
  method: "symbol-method",
  module: "symbol-file",
  type: "symbol-struct",
  var: "symbol-variable",
};

export const NOTE_ICONS: Record<Status, vscode.ThemeIcon> = {
  valid: new vscode.ThemeIcon("comment"),
  unknown: new vscode.ThemeIcon("question"),
  stale: new vscode.ThemeIcon("warning", WARNING),
  orphaned: new vscode.ThemeIcon("debug-disconnect", WARNING),
};

/** The shape gives the kind, and the colour the state of the symbol's notes. */
export function symbolIcon(kind: string, notes: "none" | "valid" | "stale"): vscode.ThemeIcon {
  const colors = {
    none: new vscode.ThemeColor("icon.foreground"),
    valid: new vscode.ThemeColor("charts.blue"),
    stale: WARNING,
  };
  return new vscode.ThemeIcon(SYMBOL_ICONS[kind] ?? "symbol-misc", colors[notes]);
}
