// The command line tool, as this extension ships it: a script for the editor's own Node.

import path from "node:path";
import * as vscode from "vscode";

export const CLI_SCRIPT = path.join(__dirname, "cli.js");

export const SETTINGS = "shadowgraph.mcp";

export interface Invocation {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export function mcpServer(folder: string): Invocation {
  const allowCritical = vscode.workspace.getConfiguration(SETTINGS).get("allowCritical") === true;
  return {
    command: process.execPath,
    args: [CLI_SCRIPT, "-C", folder, "mcp", ...(allowCritical ? ["--allow-critical"] : [])],
    // On the desktop the editor's Node is Electron, which would otherwise open a window.
    env: { ELECTRON_RUN_AS_NODE: "1" },
  };
}
