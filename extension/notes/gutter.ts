import * as vscode from "vscode";
import { inertMarkdown } from "../inert";
import type { Annotations, NoteGroup } from "./annotations";
import { actionLinks, addressOf } from "./links";

/** Marks symbols with stale notes in the gutter and the overview ruler, and says why on hover. */
export function registerGutter(annotations: Annotations, extension: vscode.Uri): vscode.Disposable {
  const icon = (theme: string) => vscode.Uri.joinPath(extension, "media", `stale-${theme}.svg`);
  const mark = vscode.window.createTextEditorDecorationType({
    dark: { gutterIconPath: icon("dark") },
    light: { gutterIconPath: icon("light") },
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.warningForeground"),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    // The gutter cannot show a hover, so the underline says where to point.
    borderColor: new vscode.ThemeColor("editorWarning.foreground"),
    borderStyle: "none none dotted",
    borderWidth: "2px",
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });

  async function paint(editor: vscode.TextEditor): Promise<void> {
    const settings = vscode.workspace.getConfiguration("shadowgraph", editor.document);
    const enabled = settings.get("enableStaleDecorations");
    const groups = enabled ? await annotations.current(editor.document) : [];
    if (groups) editor.setDecorations(mark, groups.flatMap(decoration));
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

function decoration({ root, range, notes }: NoteGroup): vscode.DecorationOptions[] {
  const hoverMessage = notes
    .filter(({ status }) => status === "stale")
    .flatMap(({ note, reason }) => [
      new vscode.MarkdownString(
        `**Stale ${note.kind}.** ${inertMarkdown(reason ?? "")}\n\n${inertMarkdown(note.text)}`,
      ),
      actionLinks(addressOf(root, note), ["review", "confirm", "edit", "move", "delete"]),
    ]);
  return hoverMessage.length > 0 ? [{ range, hoverMessage }] : [];
}
