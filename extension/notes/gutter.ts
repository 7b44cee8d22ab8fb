import * as vscode from "vscode";
import type { Annotations, NoteGroup } from "./annotations";

/** Marks symbols with stale notes in the gutter and the overview ruler. */
export function registerGutter(annotations: Annotations, extension: vscode.Uri): vscode.Disposable {
  const icon = (theme: string) => vscode.Uri.joinPath(extension, "media", `stale-${theme}.svg`);
  const mark = vscode.window.createTextEditorDecorationType({
    dark: { gutterIconPath: icon("dark") },
    light: { gutterIconPath: icon("light") },
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.warningForeground"),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });

  async function paint(editor: vscode.TextEditor): Promise<void> {
    const settings = vscode.workspace.getConfiguration("shadowgraph", editor.document);
    const enabled = settings.get("enableStaleDecorations");
    const groups = enabled ? await annotations.current(editor.document) : [];
    if (groups)
      editor.setDecorations(
        mark,
        groups.filter(hasChanged).map(({ range }) => range),
      );
  }

  function paintAll(): void {
    for (const editor of vscode.window.visibleTextEditors) void paint(editor);
  }

  paintAll();
  return vscode.Disposable.from(
    mark,
    annotations.onDidChange(paintAll),
    vscode.window.onDidChangeVisibleTextEditors(paintAll),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration("shadowgraph.enableStaleDecorations") && paintAll(),
    ),
  );
}

function hasChanged({ notes }: NoteGroup): boolean {
  return notes.some(({ status }) => status === "stale");
}
