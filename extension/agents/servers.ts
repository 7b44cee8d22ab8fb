import path from "node:path";
import * as vscode from "vscode";
import { version } from "../../package.json";
import type { Roots } from "../engine/roots";
import { log } from "../messages";
import { mcpServer, SETTINGS } from "./program";

/** Some editors that run VS Code extensions do not have this API. */
export function editorStartsServers(): boolean {
  return typeof vscode.lm?.registerMcpServerDefinitionProvider === "function";
}

/** Offers the editor's agents one MCP server for each root. */
export function offerServers(roots: Roots): vscode.Disposable {
  if (!editorStartsServers()) {
    log.info("This editor takes no MCP servers from extensions. See `shadowgraph setup`.");
    return vscode.Disposable.from();
  }
  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration(SETTINGS) && changed.fire(),
    ),
    vscode.lm.registerMcpServerDefinitionProvider("shadowgraph", {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: () => definitions(roots),
    }),
  );
}

/** The server writes notes and runs git, so it waits for trust. */
async function definitions(roots: Roots): Promise<vscode.McpStdioServerDefinition[]> {
  if (!vscode.workspace.isTrusted) return [];
  const folders = (await roots.ofOpenFolders()).map(({ uri }) => uri.fsPath);
  return folders.map((folder) => {
    const { command, args, env } = mcpServer(folder);
    return new vscode.McpStdioServerDefinition(label(folder, folders), command, args, env, version);
  });
}

/** The editor tells servers apart by their labels. */
function label(folder: string, folders: string[]): string {
  if (folders.length === 1) return "ShadowGraph";
  const name = path.basename(folder);
  const isUnique = folders.filter((other) => path.basename(other) === name).length === 1;
  return `ShadowGraph (${isUnique ? name : folder})`;
}
