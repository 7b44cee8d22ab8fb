// Writes a note from its form.

import path from "node:path";
import { failure } from "../../engine/addon";
import type { NewCheck, Note, NoteKind } from "../../engine/api";
import type { Root } from "../../engine/root";
import { acknowledge } from "../../messages";
import { placeName } from "../../wording";
import { warnOfProposal } from "../actions";
import { type Draft, type Subject, showNoteForm } from "./note-form";

export const WORKSPACE: Subject = { target: ".", name: "the workspace" };

/** Where a new note goes. `file` is absolute, and may be a folder. */
export interface Destination extends Subject {
  root: Root;
  file?: string;
}

/** False if the user backs out. */
export async function addWithForm(at: Destination, kind: NoteKind, text: string): Promise<boolean> {
  // Said now, before a form is filled in for nothing.
  if (!text.trim()) throw failure("bad_value", "The note is empty.", "Write its text first.");

  async function save({ subject, ...rest }: Draft): Promise<void> {
    const [note] = await at.root.request("add", { notes: [{ target: subject.target, ...rest }] });
    if (note?.state === "pending") warnOfProposal(note);
    else acknowledge(`Added the ${rest.kind}`);
  }
  return showNoteForm({ subject: at, kind, text, checks: [] }, save, widening(at));
}

export async function editWithForm(root: Root, note: Note): Promise<void> {
  const checks = note.checks.flatMap(
    ({ kind, value, scope, except, direct, summary }): NewCheck[] =>
      kind ? [{ kind, value, scope, except, direct, summary }] : [],
  );
  const { id, text, kind, title, severity, stated_confidence: confidence } = note;
  const before = { text, kind, title, severity, confidence, checks };
  await showNoteForm(
    { ...before, subject: { target: "", name: placeName(note) } },
    async (draft) => {
      // Only what changed is sent, so that the rest of the file stays as it is and merges.
      const keys = Object.keys(before) as (keyof typeof before)[];
      const changed = keys
        .filter((key) => draft[key] !== before[key])
        .map((key) => [key, draft[key]]);
      if (draft.checks !== checks && checks.length < note.checks.length) {
        const message = "This note has a check of a later version, which saving would drop.";
        throw failure("newer_format", message, "Upgrade ShadowGraph, or edit the note's file.");
      }
      if (changed.length > 0) await root.request("edit", { id, ...Object.fromEntries(changed) });
    },
  );
}

/** The destination itself, then its file, each folder above that, and the workspace. */
function widening({ root, target, name, file }: Destination): Subject[] {
  const parts = file ? path.relative(root.uri.fsPath, file).split(path.sep) : [];
  const paths = parts.map((_, end) => parts.slice(0, end + 1).join("/")).filter(Boolean);
  const around = paths.toReversed().map((name) => ({ target: root.uriOf(name).fsPath, name }));
  return [{ target, name }, ...[...around, WORKSPACE].filter((each) => each.target !== target)];
}
