// Adding, confirming, editing and deleting a note.

import * as vscode from "vscode";
import type { Note } from "../engine/api";
import type { Root } from "../engine/root";
import type { Cursor } from "../focus";
import { inertMessage } from "../inert";
import { acknowledge } from "../messages";
import { openAt } from "../positions";
import { headline, placeName } from "../wording";
import { showTextBox } from "./text-box";

export function addThought({ root, target, name }: Cursor): void {
  showTextBox({
    title: `Add a thought to ${name}`,
    prompt: "What should the next person to touch this code know?",
    save: (text) => root.request("add", { notes: [{ target, text }] }),
  });
}

export async function confirmNote(root: Root, note: Note): Promise<void> {
  await root.request("confirm", { notes: [note.id] });
  acknowledge(`Confirmed the ${note.kind}`);
}

export async function editNote(root: Root, note: Note): Promise<void> {
  // An input box would join the lines. The note's file is Markdown, made to be edited.
  if (note.text.includes("\n")) return openAt(root.uriOf(note.path), null);
  showTextBox({
    title: `Edit the ${note.kind} on ${placeName(note)}`,
    prompt: note.status === "stale" ? "It stays stale until you confirm it." : "Change the text.",
    value: note.text,
    save: (text) => root.request("edit", { id: note.id, text }),
  });
}

export async function deleteNote(root: Root, note: Note): Promise<void> {
  const answer = await vscode.window.showWarningMessage(
    `Delete this ${note.kind}?`,
    { modal: true, detail: inertMessage(headline(note)) },
    "Delete",
  );
  if (!answer) return;
  await root.request("remove", { id: note.id });
  acknowledge(`Deleted the ${note.kind}`);
}
