// The commands that start a new note.

import path from "node:path";
import * as vscode from "vscode";
import type { Roots } from "../../engine/roots";
import { activeFile, activeRoot } from "../../focus";
import { fromPosition, startOfLine } from "../../positions";
import { register } from "../../register";
import { groupOn, type NoteGroup } from "../annotations";
import type { Threads } from "../threads";
import { addWithForm, type Destination, WORKSPACE } from "./saving";
import { showTextBox } from "./text-box";

const PROMPTS = {
  thought: "What should the next person to touch this code know?",
  constraint: "What must stay true, and why? Severity and checks come next.",
  decision: "What was decided, and why? Confidence and checks come next.",
  pattern: "How are such things done here? Confidence and checks come next.",
};

type OfferedKind = keyof typeof PROMPTS;

export function registerWriting(roots: Roots, threads: Threads): vscode.Disposable {
  async function addAtCursor(kind: OfferedKind): Promise<void> {
    if (kind !== "thought" && !vscode.window.activeTextEditor) {
      const root = await activeRoot(roots);
      return root && askForText({ root, ...WORKSPACE }, kind);
    }
    const { root, editor } = await activeFile(roots);
    const { document, selection } = editor;
    const file = document.uri.fsPath;
    const symbol = await root.request("symbol_at", { file, ...fromPosition(selection.active) });
    const wholeFile = { root, key: "file", name: path.basename(file), range: startOfLine(1) };
    const group: NoteGroup = symbol ? groupOn(root, symbol, []) : { ...wholeFile, notes: [] };
    const target = group.target ?? file;
    askForText({ root, target, name: group.name, file }, kind, async (text) => {
      (await threads.goTo(document, { ...group, target })).draft(text);
    });
  }

  async function addToPath(uri: vscode.Uri): Promise<void> {
    const isFolder = (await vscode.workspace.fs.stat(uri)).type & vscode.FileType.Directory;
    // A folder may be a root itself, and so belongs where a file in it would.
    const root = await roots.of(isFolder ? vscode.Uri.joinPath(uri, "file") : uri);
    const file = uri.fsPath;
    if (root) askForText({ root, target: file, name: path.basename(file), file }, "thought");
  }

  return register({
    addThought: () => addAtCursor("thought"),
    addConstraint: () => addAtCursor("constraint"),
    addDecision: () => addAtCursor("decision"),
    addPattern: () => addAtCursor("pattern"),
    addThoughtToPath: addToPath,
    draftInThread: (document: vscode.TextDocument, group: NoteGroup) =>
      threads.show(document, group).draft(),
  });
}

function askForText(at: Destination, kind: OfferedKind, inPlace?: (text: string) => Promise<void>) {
  const add = (text: string, isPrivate: boolean) =>
    at.root.request("add", { notes: [{ target: at.target, text, private: isPrivate }] });
  const button = (icon: string, tooltip: string, press: (text: string) => Promise<unknown>) => ({
    iconPath: new vscode.ThemeIcon(icon),
    tooltip,
    press,
  });
  const isThought = kind === "thought";
  showTextBox({
    title: `Add a ${kind} to ${at.name}`,
    prompt: PROMPTS[kind],
    save: async (text) => (isThought ? add(text, false) : addWithForm(at, kind, text)),
    buttons: [
      ...(inPlace ? [button("comment-discussion", "Write Several Lines in Place", inPlace)] : []),
      ...(isThought ? [button("lock", "Save as Private", (text) => add(text, true))] : []),
    ],
  });
}
