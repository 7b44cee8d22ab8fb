// A lens above each symbol that has notes, and Add Thought with the dependents at the cursor.

import * as vscode from "vscode";
import type { LocatedSymbol } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { logError } from "../messages";
import { fromPosition, toRange } from "../positions";
import { count, tally } from "../wording";
import { type Annotations, groupOn, type NoteGroup } from "./annotations";

/** A lens takes a line, so it waits until the cursor has come to rest. */
const CURSOR_PAUSE_MS = 400;

/** Counted only once it is on screen. */
class DependentsLens extends vscode.CodeLens {
  constructor(
    readonly root: Root,
    readonly symbol: LocatedSymbol,
  ) {
    super(toRange(symbol.range));
  }
}

export function registerLenses(roots: Roots, annotations: Annotations): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  /** The targets that have the cursor's lenses in each document. */
  const offered = new WeakMap<vscode.TextDocument, string>();
  let timer: NodeJS.Timeout | undefined;

  async function provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    if (!settings(document).get("enableCodeLens")) return [];
    const [groups, offers] = await Promise.all([
      annotations.of(document),
      offersIn(roots, document),
    ]);
    offered.set(document, targetsOf(offers));
    return [
      ...groups.map((group) => notesLens(document, group)),
      ...offers.flatMap(([root, symbol]) => [
        addLens(document, groupOn(root, symbol, [])),
        new DependentsLens(root, symbol),
      ]),
    ];
  }

  async function followCursor(document: vscode.TextDocument): Promise<void> {
    const isOn = settings(document).get("enableCodeLens");
    if (!isOn || settings(document).get("symbolLens") !== "cursor") return;
    if (targetsOf(await offersIn(roots, document)) !== offered.get(document)) changed.fire();
  }

  function onCursor(editor: vscode.TextEditor | undefined): void {
    if (editor?.document.uri.scheme !== "file") return;
    clearTimeout(timer);
    // Text must not move while it is being selected.
    if (!editor.selection.isEmpty) return;
    timer = setTimeout(() => void followCursor(editor.document), CURSOR_PAUSE_MS);
  }

  return vscode.Disposable.from(
    changed,
    new vscode.Disposable(() => clearTimeout(timer)),
    annotations.onDidChange(() => changed.fire()),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => onCursor(textEditor)),
    vscode.window.onDidChangeActiveTextEditor(onCursor),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration("shadowgraph") && changed.fire(),
    ),
    vscode.languages.registerCodeLensProvider(
      { scheme: "file" },
      { onDidChangeCodeLenses: changed.event, provideCodeLenses, resolveCodeLens },
    ),
  );
}

type Offer = [Root, LocatedSymbol];

/** The symbols that offer Add Thought and their dependents. */
async function offersIn(roots: Roots, document: vscode.TextDocument): Promise<Offer[]> {
  try {
    const scope = settings(document).get("symbolLens");
    const root = scope === "off" ? undefined : await roots.initializedOf(document.uri);
    if (!root) return [];
    const file = document.uri.fsPath;
    if (scope === "all") {
      return (await root.request("symbols_in", { file })).map((symbol) => [root, symbol]);
    }
    const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
    const cursor = editors.find((editor) => editor?.document === document)?.selection.active;
    const symbol = cursor && (await root.request("symbol_at", { file, ...fromPosition(cursor) }));
    return symbol ? [[root, symbol]] : [];
  } catch (error) {
    logError(error);
    return [];
  }
}

function targetsOf(offers: Offer[]): string {
  return offers.map(([, { target }]) => target).join();
}

function settings(document: vscode.TextDocument): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("shadowgraph", document);
}

function notesLens(document: vscode.TextDocument, group: NoteGroup): vscode.CodeLens {
  const notes = tally(group.notes.map((each) => ({ ...each, kind: each.note.kind })));
  return new vscode.CodeLens(lensRange(group), {
    title: group.symbol ? notes : `${group.name}: ${notes}`,
    tooltip: "Show or hide the notes",
    command: "shadowgraph.toggleThread",
    arguments: [document, group],
  });
}

function addLens(document: vscode.TextDocument, group: NoteGroup): vscode.CodeLens {
  return new vscode.CodeLens(lensRange(group), {
    title: "Add Thought",
    tooltip: "Write a note here",
    command: "shadowgraph.draftInThread",
    arguments: [document, group],
  });
}

/** A symbol's whole range, so that the lens sits above its decorators. */
function lensRange({ symbol, range }: NoteGroup): vscode.Range {
  return symbol ? toRange(symbol.range) : range;
}

async function resolveCodeLens(lens: vscode.CodeLens): Promise<vscode.CodeLens> {
  if (!(lens instanceof DependentsLens)) return lens;
  const { root, symbol } = lens;
  const dependents = await root.request("count_dependents", { target: symbol.target });
  lens.command =
    dependents === null
      ? { title: "not saved yet", command: "" }
      : {
          title: count(dependents, "dependent"),
          tooltip: "Show the blast radius",
          command: "shadowgraph.blast.show",
          arguments: [root, symbol.target],
        };
  return lens;
}
