// The buttons under a thread's text fields.

import * as vscode from "vscode";
import type { NoteKind } from "../../engine/api";
import { register } from "../../register";
import { NoteThread } from "../thread";
import type { Draft } from "./draft";
import type { Drafts } from "./drafts";
import type { TextField } from "./field";
import { saveDraft, saveWithForm } from "./saving";
import { typeReply } from "./typing";

/** From a thread's reply box, or from one of its fields. */
type Typed = vscode.CommentReply | TextField;

export function registerThreadButtons(drafts: Drafts): vscode.Disposable {
  /** VS Code closes the field or empties the box whatever happens, so one is opened again. */
  async function submit(typed: Typed, finish: (draft: Draft) => Promise<boolean>): Promise<void> {
    const [thread, draft] = receive(typed);
    if (!thread || !draft) return;
    let isFinished = false;
    try {
      isFinished = await finish(draft);
    } finally {
      if (!isFinished) thread.reopenField(draft);
    }
    if (isFinished) await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
  }

  function receive(typed: Typed): [NoteThread | undefined, Draft | undefined] {
    if ("draft" in typed) {
      drafts.update(typed.draft, { text: String(typed.body) });
      return [NoteThread.holding(typed.draft), typed.draft];
    }
    const thread = NoteThread.of(typed.thread);
    if (thread) typeReply(drafts, thread, typed.text);
    return [thread, thread?.reply];
  }

  const save = (draft: Draft) => saveDraft(drafts, draft).then(() => true);
  const adding = (kind: NoteKind) => (typed: Typed) =>
    submit(typed, (draft) => {
      drafts.update(draft, { kind });
      return kind === "thought" ? save(draft) : saveWithForm(drafts, draft);
    });

  return register({
    "thread.addThought": adding("thought"),
    "thread.addConstraint": adding("constraint"),
    "thread.addDecision": adding("decision"),
    "thread.addPattern": adding("pattern"),
    "thread.save": (field: TextField) => submit(field, save),
    async "thread.cancel"(pressedIn?: TextField) {
      if (pressedIn) return submit(pressedIn, (draft) => drafts.discard(draft));
      // A key leaves the field open.
      const field = NoteThread.all.find((thread) => thread.focusedField)?.focusedField;
      if (field && !(await drafts.discard(field.draft))) return;
      await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
    },
  });
}
