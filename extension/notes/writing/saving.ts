// Makes a note of a draft, at once or by way of its form.

import path from "node:path";
import * as vscode from "vscode";
import { failure, isFailure } from "../../engine/addon";
import type { Note } from "../../engine/api";
import type { Root } from "../../engine/root";
import { acknowledge } from "../../messages";
import { warnOfProposal } from "../actions";
import { readNote } from "../links";
import {
  changedParts,
  type Draft,
  type DraftPlace,
  partsOf,
  partsToSave,
  type Subject,
  WORKSPACE,
} from "./draft";
import type { Drafts } from "./drafts";
import { showNoteForm } from "./note-form";

/** If this fails, the draft stays. */
export async function saveDraft(drafts: Drafts, draft: Draft): Promise<void> {
  const root = await drafts.rootOf(draft);
  if (draft.original) {
    await edit(root, draft, draft.original).catch(async (error) => {
      throw await prepareToSaveAgain(drafts, root, draft, error);
    });
  } else {
    await drafts.follow(draft);
    const { target } = draft.wider ?? draft.at;
    const [note] = await root.request("add", { notes: [{ target, ...partsToSave(draft) }] });
    if (note?.state === "pending") warnOfProposal(note);
    else acknowledge(`Added the ${draft.kind}`);
  }
  drafts.end(draft);
}

/** False if the user backs out. The draft then stays, with all that was filled in. */
export async function saveWithForm(drafts: Drafts, draft: Draft): Promise<boolean> {
  // Said now, before a form is filled in for nothing.
  if (!draft.original && !draft.text.trim()) {
    throw failure("bad_value", "The note is empty.", "Write its text first.");
  }
  return showNoteForm(draft, {
    wider: widerThan(draft.at),
    onChange: () => drafts.update(draft),
    save: () => saveDraft(drafts, draft),
  });
}

/** For a draft that is no longer on screen. */
export async function tellWhereItIs(drafts: Drafts, draft: Draft): Promise<void> {
  if (!drafts.all.includes(draft)) return;
  const message = `The ${draft.kind} is not saved. It is kept under Drafts in the Notes view.`;
  const answer = await vscode.window.showInformationMessage(message, "Continue", "Discard");
  if (!answer || !drafts.all.includes(draft)) return;
  if (answer === "Discard") await drafts.discard(draft);
  else await vscode.commands.executeCommand("shadowgraph.draft.resume", { draft });
}

async function edit(root: Root, draft: Draft, original: Note): Promise<void> {
  // Only what changed is sent, so that the rest of the file stays as it is and merges.
  const changes = changedParts(draft, original);
  if (original.conflict) changes.text = draft.text;
  if (changes.checks && original.checks.some(({ kind }) => !kind)) {
    const message = "This note has a check of a later version, which saving would drop.";
    throw failure("newer_format", message, "Upgrade ShadowGraph, or edit the note's file.");
  }
  if (Object.keys(changes).length === 0) return;
  const from_version = draft.clash?.version ?? original.version;
  await root.request("edit", { id: original.id, from_version, ...changes });
}

/** Where the note itself has changed, a second try does what the returned error says. */
async function prepareToSaveAgain(
  drafts: Drafts,
  root: Root,
  draft: Draft,
  error: unknown,
): Promise<unknown> {
  const { original } = draft;
  if (!isFailure(error) || !original) return error;
  if (error.clash) {
    // The next try is from the new version, so the draft must not hold older parts than that.
    const now = (await readNote(root, original.id))?.note ?? original;
    const parts = { ...partsOf(now), ...changedParts(draft, original) };
    drafts.update(draft, { ...parts, original: now, clash: error.clash });
    const hint = "Compare the two, then save again to replace it.";
    return failure(error.code, "The note changed while you were editing it.", hint);
  }
  if (error.code === "unknown_note") {
    // It may be gone because it was taken out of git, which a shared copy would undo.
    drafts.update(draft, { original: undefined, clash: undefined, private: true });
    const hint = "Save again to add yours as a private note, which you can then share.";
    return failure(error.code, "The note that you were editing is gone.", hint);
  }
  return error;
}

/** Its file, each folder above that, and the workspace. */
function widerThan({ folder, file, target }: DraftPlace): Subject[] {
  const parts = file ? path.relative(folder, file).split(path.sep) : [];
  const paths = parts.map((_, end) => parts.slice(0, end + 1).join("/")).filter(Boolean);
  const around = paths.toReversed().map((name) => ({ target: path.join(folder, name), name }));
  return [...around, WORKSPACE].filter((each) => each.target !== target);
}
