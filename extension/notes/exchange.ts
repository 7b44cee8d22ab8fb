// Export and import, and the offers to import what turns up in a workspace.

import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import * as vscode from "vscode";
import type { FileProblem, Import, ImportRequest, ImportSource } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { inertMessage } from "../inert";
import { logError, showError } from "../messages";
import { ReadOnlyDocuments } from "../read-only";
import { onRoot, register } from "../register";
import { count, fileAndLine, sentences } from "../wording";

const EXPORT_FILE = ".shadow/graph.jsonl";

export class Exchange implements vscode.Disposable {
  private readonly reports = new ReadOnlyDocuments("shadowgraph-exchange");
  /** The state of each root's export file when it was last looked into. */
  private readonly seen = new WeakMap<Root, string>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    roots: Roots,
    private readonly memory: vscode.Memento,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.reports,
      register({
        exportGraph: onRoot(roots, (root) => this.export(root)),
        importGraph: onRoot(roots, (root) => this.importOrAsk(root)),
      }),
      roots.onDidChange(() => {
        for (const root of roots.known) this.offerWhatIsNew(root).catch(logError);
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async export(root: Root): Promise<void> {
    const { file, exported, written, skipped, dropped } = await root.request("export", {});
    const notes = count(exported, "note");
    const summary = sentences(
      written ? `Exported ${notes} to ${file}` : `${file} holds all ${notes} already`,
      ...(skipped.length > 0 ? [`Skipped ${skipped.length} that cannot be read or conflict`] : []),
      ...(dropped.length > 0 ? [`Dropped ${dropped.length} that no longer exist here`] : []),
    );
    const details = [...skipped.map(problemLine), ...dropped.map((id) => `dropped ${id}`)];
    this.report("Export", summary, details).catch(showError);
  }

  private async importOrAsk(root: Root): Promise<void> {
    if ((await root.previewImport()).files.length > 0) return this.import(root, {});
    const title = "Import notes from an export, or from the earlier ShadowGraph";
    const picked = await vscode.window.showOpenDialog({ title, defaultUri: root.uri });
    if (picked?.[0]) await this.import(root, { file: picked[0].fsPath });
  }

  private async import(root: Root, request: ImportRequest): Promise<void> {
    const found = await root.request("import", request);
    const { added, replaced, conflicted, unchanged, skipped, total_problems: unreadable } = found;
    const tally = Object.entries({ added, replaced, conflicted, unchanged, skipped, unreadable })
      .filter(([, number]) => number > 0)
      .map(([outcome, number]) => `${number} ${outcome}`);
    const summary = `Imported ${found.files.join(" and ")}: ${tally.join(", ") || "no notes"}.`;
    this.report("Import", summary, importDetails(found)).catch(showError);
  }

  private async report(name: string, summary: string, details: string[]): Promise<void> {
    const buttons = details.length > 0 ? ["Show Details"] : [];
    if (!(await vscode.window.showInformationMessage(inertMessage(summary), ...buttons))) return;
    const text = `${[summary, ...details].join("\n\n")}\n`;
    await vscode.window.showTextDocument(this.reports.set({ path: `ShadowGraph ${name}` }, text));
  }

  private async offerWhatIsNew(root: Root): Promise<void> {
    if (!vscode.workspace.isTrusted) return;
    const file = await stat(root.uriOf(EXPORT_FILE).fsPath).catch(() => undefined);
    const state = `${file?.mtimeMs} ${file?.size}`;
    if (this.seen.get(root) === state) return;
    this.seen.set(root, state);

    const { notes } = await root.previewImport();
    const newIn = (source: ImportSource) =>
      notes.filter((note) => note.source === source && note.outcome !== "skipped");
    const [legacy, exported] = [newIn("legacy"), newIn("export")];
    const offers = [];
    if (legacy.length > 0) {
      const notes = count(legacy.length, "note");
      const message = `${root.name} has ${notes} from the earlier ShadowGraph. Importing leaves the old files as they are.`;
      offers.push(this.offer(root, "legacy", "once", message));
    }
    if (exported.length > 0) {
      const digest = createHash("sha256").update(JSON.stringify(exported)).digest("hex");
      const message = `${EXPORT_FILE} in ${root.name} has ${count(exported.length, "new or changed note")}.`;
      offers.push(this.offer(root, "export", digest, message));
    }
    await Promise.all(offers).catch(showError);
  }

  /** Asks once for each `subject`, whatever the answer. */
  private async offer(root: Root, only: ImportSource, subject: string, message: string) {
    const key = `offered ${only} ${root.uri}`;
    if (this.memory.get(key) === subject) return;
    await this.memory.update(key, subject);
    const answer = await vscode.window.showInformationMessage(inertMessage(message), "Import");
    if (answer) await this.import(root, { only });
  }
}

function importDetails({ notes, problems }: Import): string[] {
  const indented = (text: string) => text.replace(/^/gm, "    ");
  const remarkable = notes.filter(
    ({ outcome, remarks }) => outcome !== "added" || remarks.length > 0,
  );
  return [
    ...remarkable.map(({ id, outcome, remarks, text, replaced_text }) =>
      [
        [`${outcome} ${id}`, ...remarks].join("; "),
        indented(text),
        ...(replaced_text ? ["  in place of:", indented(replaced_text)] : []),
      ].join("\n"),
    ),
    ...problems.map(problemLine),
  ];
}

function problemLine({ file, line, reason, hint }: FileProblem): string {
  return `${fileAndLine(file, line)}: ${sentences(reason, hint)}`;
}
