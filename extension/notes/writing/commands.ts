// The commands that write new text: from the palette, and in a thread.

import path from "node:path";
import * as vscode from "vscode";
import { failure } from "../../engine/addon";
import type { NoteKind } from "../../engine/api";
import type { Roots } from "../../engine/roots";
import { activeFile, activeRoot } from "../../focus";
import { fromPosition, startOfLine } from "../../positions";
import { register } from "../../register";
import { groupOn, type NoteGroup } from "../annotations";
import { NoteThread, type TextField } from "../thread";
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
    "thread.addThought": (typed: Typed) => addInThread(typed, "thought"),
    "thread.addConstraint": (typed: Typed) => addInThread(typed, "constraint"),
    "thread.addDecision": (typed: Typed) => addInThread(typed, "decision"),
    "thread.addPattern": (typed: Typed) => addInThread(typed, "pattern"),
    async "thread.save"(field: TextField) {
      const { id = "", owner, body } = field;
      await owner.content.root.request("edit", { id, text: String(body) });
      await closeField(field);
    },
    "thread.cancel": (field: TextField) => closeField(field),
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
    save: async (text) => (isThought ? add(text, false) : addWithForm(at, kind, written(text))),
    buttons: [
      ...(inPlace ? [button("comment-discussion", "Write Several Lines in Place", inPlace)] : []),
      ...(isThought ? [button("lock", "Save as Private", (text) => add(text, true))] : []),
    ],
  });
}

/** From a thread's reply box, or from a field for a new note. */
type Typed = vscode.CommentReply | TextField;

async function addInThread(typed: Typed, kind: NoteKind): Promise<void> {
  const isField = "owner" in typed;
  const thread = isField ? typed.owner : NoteThread.of(typed.thread);
  const text = isField ? String(typed.body) : typed.text;
  const target = thread?.content.target;
  if (!thread || !target) return;

  const { root, name } = thread.content;
  let isSaved = false;
  try {
    if (kind === "thought") await root.request("add", { notes: [{ target, text }] });
    const at = { root, target, name, file: thread.uri.fsPath };
    isSaved = kind === "thought" || (await addWithForm(at, kind, written(text)));
  } finally {
    // VS Code empties the reply box whatever happens, but leaves a field alone.
    if (!isSaved && !isField && text.trim()) thread.draft(text);
  }
  if (isSaved && isField) await closeField(typed, true);
}

async function closeField(field: TextField, expectsNote = false): Promise<void> {
  field.owner.closeField(field, expectsNote);
  await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
}

/** Before a form is filled in for nothing. */
function written(text: string): string {
  if (text.trim()) return text;
  throw failure("bad_value", "The note is empty.", "Write its text first.");
}
