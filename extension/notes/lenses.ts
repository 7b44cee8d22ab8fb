import * as vscode from "vscode";
import { toRange } from "../positions";
import { tally } from "../wording";
import type { Annotations, NoteGroup } from "./annotations";

export function registerLenses(annotations: Annotations): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    annotations.onDidChange(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration("shadowgraph.enableCodeLens") && changed.fire(),
    ),
    vscode.languages.registerCodeLensProvider(
      { scheme: "file" },
      {
        onDidChangeCodeLenses: changed.event,
        async provideCodeLenses(document) {
          const settings = vscode.workspace.getConfiguration("shadowgraph", document);
          if (!settings.get("enableCodeLens")) return [];
          return (await annotations.of(document)).map((group) => lens(document, group));
        },
      },
    ),
  );
}

function lens(document: vscode.TextDocument, group: NoteGroup): vscode.CodeLens {
  const notes = tally(group.notes.map(({ note, status }) => ({ kind: note.kind, status })));
  // A symbol's whole range, so that the lens sits above its decorators.
  return new vscode.CodeLens(group.symbol ? toRange(group.symbol.range) : group.range, {
    title: group.symbol ? notes : `${group.name}: ${notes}`,
    tooltip: "Show or hide the notes",
    command: "shadowgraph.toggleThread",
    arguments: [document, group],
  });
}
