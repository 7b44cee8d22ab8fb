// "Run Diagnostics". Each part is tried for real, and one that fails does not stop the rest.

import * as vscode from "vscode";
import { version } from "../../package.json";
import { handshake } from "../agents/handshake";
import { mcpServer } from "../agents/program";
import { editorStartsServers } from "../agents/servers";
import { isFailure, loadAddon } from "../engine/addon";
import type { Finding, Health } from "../engine/api";
import type { Root } from "../engine/root";
import { explain } from "../messages";
import type { ReadOnlyDocuments } from "../read-only";
import { count } from "../wording";

const INDENT = " ".repeat(9);

interface Section {
  heading?: string;
  findings: Finding[];
}

/** The report is a document, so that it can be copied into a bug report. */
export async function runDiagnostics(reports: ReadOnlyDocuments, roots: Root[]): Promise<void> {
  const sections = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "ShadowGraph: running diagnostics" },
    () => Promise.all([examineInstallation(), ...roots.map(examineRoot)]),
  );
  const findings = sections.flatMap((section) => section.findings);
  const errors = findings.filter(({ health }) => health === "error").length;
  const warnings = findings.filter(({ health }) => health === "warning").length;
  const { appName, remoteName } = vscode.env;
  const machine = `${process.platform}-${process.arch}${remoteName ? ", remote" : ""}`;
  const lines = [
    `ShadowGraph ${version} in ${appName} ${vscode.version}, ${machine}`,
    errors + warnings === 0
      ? "No problems found."
      : `${count(errors, "error")}, ${count(warnings, "warning")}.`,
    ...sections.flatMap(({ heading, findings }) =>
      ["", heading ?? [], findings.flatMap(linesOf)].flat(),
    ),
  ];
  const report = reports.set({ path: "ShadowGraph Diagnostics" }, `${lines.join("\n")}\n`);
  await vscode.window.showTextDocument(report);
}

function linesOf({ health, subject, message, hint }: Finding): string[] {
  const first = `${health.padEnd(INDENT.length)}${wrap(`${subject}: ${message}`)}`;
  return hint ? [first, `${INDENT}${wrap(hint)}`] : [first];
}

/** Breaks lines between words, before the 100th column. */
function wrap(text: string): string {
  return text.replace(/(?=.{91})(.{1,90}) /g, "$1\n").replaceAll("\n", `\n${INDENT}`);
}

async function examineAddon(): Promise<Finding[]> {
  try {
    await loadAddon().findRoot(__dirname);
    return [finding("addon", "ok", `it loads and answers, on Node ${process.versions.node}`)];
  } catch (error) {
    return [failed("addon", error)];
  }
}

async function examineInstallation(): Promise<Section> {
  const findings = await examineAddon();
  if (!vscode.workspace.workspaceFolders?.length) {
    const hint = "Open a folder to check its cache, notes, git and MCP server.";
    findings.push(finding("workspace", "warning", "no folder is open", hint));
  }
  return { findings };
}

async function examineRoot(root: Root): Promise<Section> {
  const findings = await Promise.all([examineEngine(root), examineServer(root)]);
  return { heading: `${root.name} (${root.uri.fsPath})`, findings: findings.flat() };
}

async function examineEngine(root: Root): Promise<Finding[]> {
  try {
    // Gives an indexer that crashed another chance.
    await root.refresh();
    return (await root.request("doctor", {})).findings;
  } catch (error) {
    return [failed("engine", error)];
  }
}

async function examineServer(root: Root): Promise<Finding[]> {
  if (!vscode.workspace.isTrusted) {
    return [finding("mcp", "warning", "not started in Restricted Mode", "Trust this folder.")];
  }
  try {
    const { protocol, tools } = await handshake(mcpServer(root.uri.fsPath));
    const message = `the server lists ${count(tools.length, "tool")}, on protocol ${protocol}`;
    const hint = 'Run "ShadowGraph: Install Command Line Tool", then "shadowgraph setup".';
    const unoffered = finding(
      "mcp",
      "warning",
      "this editor takes no servers from extensions",
      hint,
    );
    return [finding("mcp", "ok", message), ...(editorStartsServers() ? [] : [unoffered])];
  } catch (error) {
    const message = `the server does not work: ${explain(error)}`;
    return [finding("mcp", "error", message, "Install the extension again.")];
  }
}

function failed(subject: string, error: unknown): Finding {
  if (!isFailure(error)) return finding(subject, "error", explain(error));
  const cause = error.cause ? `\n${explain(error.cause)}` : "";
  return finding(subject, "error", `${error.message}${cause}`, error.hint);
}

function finding(subject: string, health: Health, message: string, hint?: string): Finding {
  return { subject, health, message, hint: hint ?? null };
}
