// How coding agents and terminals reach ShadowGraph when only the extension is installed.

import * as vscode from "vscode";
import type { Roots } from "../engine/roots";
import { logError } from "../messages";
import { register } from "../register";
import { installLauncher, updateLauncher } from "./launcher";
import { offerServers } from "./servers";

export function registerAgents(roots: Roots, _: vscode.ExtensionContext): vscode.Disposable {
  updateLauncher().catch(logError);
  return vscode.Disposable.from(
    offerServers(roots),
    register({ installCommandLineTool: installLauncher }),
  );
}
