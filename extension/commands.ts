// Every command, and what it does.

import * as vscode from "vscode";
import { ImpactOfChanges } from "./blast/impact";
import { BlastRadius } from "./blast/radius";
import type { Row } from "./blast/rows";
import type { BlastView } from "./blast/view";
import type { Diffs } from "./diffs";
import type { Note } from "./engine/api";
import type { Root } from "./engine/root";
import type { Roots } from "./engine/roots";
import { activeFile, activeRoot, cursor } from "./focus";
import { indexFile, initialize, runDiagnostics, showStatus } from "./health";
import { showError } from "./messages";
import { addThought, confirmNote, deleteNote, editNote } from "./notes/actions";
import type { NoteGroup } from "./notes/annotations";
import { findNote, type NoteArgument } from "./notes/links";
import type { NoteLists } from "./notes/lists";
import { moveNote } from "./notes/move";
import type { Reviews } from "./notes/review";
import type { Threads } from "./notes/threads";
import { openAt } from "./positions";
import type { ReadOnlyDocuments } from "./read-only";

export interface Surfaces {
  roots: Roots;
  blast: BlastView;
  diffs: Diffs;
  lists: NoteLists;
  reports: ReadOnlyDocuments;
  reviews: Reviews;
  threads: Threads;
}

export function registerCommands(surfaces: Surfaces): vscode.Disposable {
  const { roots, blast, diffs, lists, reports, reviews, threads } = surfaces;

  const onRoot = (action: (root: Root) => unknown) => async () => {
    const root = await activeRoot(roots);
    if (root) await action(root);
  };
  const onNote = (action: (root: Root, note: Note) => unknown) => async (note: NoteArgument) =>
    action(...(await findNote(roots, note)));
  const onRow = (action: (symbol: NonNullable<Row["symbol"]>) => unknown) => (row: Row) =>
    row.symbol && action(row.symbol);

  return register({
    initialize: onRoot(initialize),
    showStatus: onRoot(showStatus),
    runDiagnostics: onRoot((root) => runDiagnostics(root, reports)),
    async indexCurrentFile() {
      const { root, editor } = await activeFile(roots);
      await indexFile(root, editor.document);
    },

    addThought: async () => addThought(await cursor(roots)),
    showThoughts: () => lists.showThoughts(),
    checkDrift: onRoot((root) => lists.checkDrift(root)),
    toggleThread: (document: vscode.TextDocument, group: NoteGroup) =>
      threads.toggle(document, group),
    "note.reveal": onNote((root, note) => lists.reveal(root, note)),
    "note.review": onNote((root, note) => reviews.show(root, note.id)),
    "note.confirm": onNote(confirmNote),
    "note.edit": onNote(editNote),
    "note.move": onNote(moveNote),
    "note.delete": onNote(deleteNote),

    async analyzeBlastRadius() {
      const { root, target } = await cursor(roots);
      await blast.show(new BlastRadius(root, target));
    },
    async showLastChange() {
      const { root, target } = await cursor(roots);
      await diffs.showLastChange(root, target);
    },
    showImpact: onRoot((root) => blast.show(new ImpactOfChanges(root))),
    showBranchImpact: onRoot(async (root) => {
      const prompt = "The branch, tag or commit that your work started from.";
      const base = await vscode.window.showInputBox({
        title: "Show Impact",
        prompt,
        value: "main",
      });
      if (base) await blast.show(new ImpactOfChanges(root, base.trim()));
    }),
    "blast.openDefinition": onRow(({ root, file, line }) => openAt(root.uriOf(file), line)),
    "blast.showChange": onRow(({ root, target }) => diffs.showLastChange(root, target)),
    "blast.startHere": onRow(({ root, target }) => blast.show(new BlastRadius(root, target))),
    "blast.showMore"(raiseLimit: () => void) {
      raiseLimit();
      blast.refresh();
    },
  });
}

function register(commands: Record<string, (...args: never[]) => unknown>): vscode.Disposable {
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`shadowgraph.${name}`, async (...args: never[]) => {
        try {
          await run(...args);
        } catch (error) {
          showError(error);
        }
      }),
    ),
  );
}
