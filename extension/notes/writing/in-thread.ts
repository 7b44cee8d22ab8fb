// The buttons under a thread's text fields.

import * as vscode from "vscode";
import type { NoteKind } from "../../engine/api";
import { register } from "../../register";
import { NoteThread, type TextField } from "../thread";
import type { Threads } from "../threads";
import { addWithForm } from "./saving";

/** From a thread's reply box, or from a field for a new note. */
type Typed = vscode.CommentReply | TextField;

export function registerThreadButtons(threads: Threads): vscode.Disposable {
  /** The field gives way to what was saved. A thread that was empty for a moment would jump. */
  async function close(field: TextField): Promise<void> {
    await threads.refreshAll();
    field.owner.closeField(field);
    await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
  }

  const adding = (kind: NoteKind) => async (typed: Typed) => {
    if ("owner" in typed) {
      if (await add(typed.owner, kind, String(typed.body))) await close(typed);
      return;
    }
    const thread = NoteThread.of(typed.thread);
    let isSaved = false;
    try {
      isSaved = thread !== undefined && (await add(thread, kind, typed.text));
    } finally {
      // VS Code empties the reply box whatever happens, but leaves a field alone.
      if (!isSaved && typed.text.trim()) thread?.draft(typed.text);
    }
  };

  return register({
    "thread.addThought": adding("thought"),
    "thread.addConstraint": adding("constraint"),
    "thread.addDecision": adding("decision"),
    "thread.addPattern": adding("pattern"),
    "thread.cancel": close,
    async "thread.save"(field: TextField) {
      const { id = "", owner, body } = field;
      await owner.content.root.request("edit", { id, text: String(body) });
      await close(field);
    },
  });
}

/** False if nothing was saved. */
async function add({ uri, content }: NoteThread, kind: NoteKind, text: string): Promise<boolean> {
  const { root, target, name } = content;
  if (!target) return false;
  if (kind !== "thought") return addWithForm({ root, target, name, file: uri.fsPath }, kind, text);
  await root.request("add", { notes: [{ target, text }] });
  return true;
}
