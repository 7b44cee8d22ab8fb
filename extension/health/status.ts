// The commands that index, and that say what is indexed.

import path from "node:path";
import * as vscode from "vscode";
import type { FileProblem, IndexSummary, WorkspaceStatus } from "../engine/api";
import type { Root } from "../engine/root";
import { inertLabel } from "../inert";
import { inform, warn } from "../messages";
import { openAt } from "../positions";
import { count, dotted, fileAndLine, sentences } from "../wording";

type StatusItem = vscode.QuickPickItem & { problem?: FileProblem; command?: string };

export async function initialize(root: Root): Promise<void> {
  const { index } = await root.request("init", {});
  const skipped =
    index.skipped.length > 0 ? ` Skipped ${count(index.skipped.length, "file")}.` : "";
  inform(`ShadowGraph is ready in ${path.basename(root.uri.fsPath)}: ${size(index)}.${skipped}`);
}

export async function indexFile(root: Root, document: vscode.TextDocument): Promise<void> {
  const name = path.basename(document.uri.fsPath);
  const index = await root.index("small");
  const problem = [...index.skipped, ...index.syntax_errors].find(
    ({ file }) => root.uriOf(file).toString() === document.uri.toString(),
  );
  if (problem)
    return warn(`${fileAndLine(name, problem.line)}: ${sentences(problem.reason, problem.hint)}`);

  const symbols = await root.request("symbols", { path: document.uri.fsPath });
  const unsaved = document.isDirty ? " Unsaved changes are indexed when you save." : "";
  inform(`Indexed ${name}: ${count(symbols.length, "symbol")}.${unsaved}`);
}

export async function showStatus(root: Root): Promise<void> {
  const status = await root.request("status", {});
  const picked = await vscode.window.showQuickPick(statusItems(status), {
    title: `ShadowGraph: ${inertLabel(path.basename(status.root))}`,
    placeHolder: size(status.index),
    matchOnDetail: true,
  });
  if (picked?.problem) await openAt(root.uriOf(picked.problem.file), picked.problem.line);
  if (picked?.command) await vscode.commands.executeCommand(picked.command);
}

function statusItems(status: WorkspaceStatus): StatusItem[] {
  const { notes, languages, unread, index, unreadable_notes } = status;
  const byStatus = (["valid", "stale", "orphaned", "unknown"] as const)
    .filter((status) => notes[status] > 0)
    .map((status) => `${notes[status]} ${status}`);
  const problems = (problems: FileProblem[]) =>
    problems.map((problem) => ({
      label: `$(warning) ${inertLabel(fileAndLine(problem.file, problem.line))}`,
      detail: inertLabel(sentences(problem.reason, problem.hint)),
      problem,
    }));
  const sections: Record<string, StatusItem[]> = {
    notes: [
      {
        label: `$(comment) ${count(notes.total, "note")}`,
        description: dotted(...byStatus),
        command: "shadowgraph.checkDrift",
      },
    ],
    "unreadable notes": problems(unreadable_notes),
    languages: languages.map(({ language, files, lines }) => ({
      label: `$(code) ${language}`,
      description: dotted(count(files, "file"), count(lines, "line")),
    })),
    "not read": unread.map(({ kind, files }) => ({
      label: `$(question) ${kind}`,
      description: count(files, "file"),
    })),
    skipped: problems(index.skipped),
    "syntax errors": problems(index.syntax_errors),
  };
  return Object.entries(sections).flatMap(([label, items]) =>
    items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [],
  );
}

function size({ files, symbols }: IndexSummary): string {
  return `${count(symbols, "symbol")} in ${count(files, "file")}`;
}
