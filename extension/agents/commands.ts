import * as vscode from "vscode";
import type { Roots } from "../engine/roots";

export function registerAgents(_roots: Roots, _: vscode.ExtensionContext): vscode.Disposable {
  return vscode.Disposable.from();
}
