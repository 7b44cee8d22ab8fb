// The commands about notes.

import type * as vscode from "vscode";
import type { Note } from "./engine/api";
import type { Root } from "./engine/root";
import type { Roots } from "./engine/roots";
import { cursor } from "./focus";
import { addThought, confirmNote, deleteNote, editNote } from "./notes/actions";
import type { NoteGroup } from "./notes/annotations";
import { findNote, type NoteArgument } from "./notes/links";
import type { NoteLists } from "./notes/lists";
import { moveNote } from "./notes/move";
import type { Reviews } from "./notes/review";
import type { Threads } from "./notes/threads";
import { onRoot, register } from "./register";

export interface Surfaces {
  roots: Roots;
  lists: NoteLists;
  reviews: Reviews;
  threads: Threads;
}

export function registerCommands({ roots, lists, reviews, threads }: Surfaces): vscode.Disposable {
  const onNote = (action: (root: Root, note: Note) => unknown) => async (note: NoteArgument) =>
    action(...(await findNote(roots, note)));

  return register({
    addThought: async () => addThought(await cursor(roots)),
    showThoughts: () => lists.showThoughts(),
    checkDrift: onRoot(roots, (root) => lists.checkDrift(root)),
    toggleThread: (document: vscode.TextDocument, group: NoteGroup) =>
      threads.toggle(document, group),
    "note.reveal": onNote((root, note) => lists.reveal(root, note)),
    "note.review": onNote((root, note) => reviews.show(root, note.id)),
    "note.confirm": onNote(confirmNote),
    "note.edit": onNote(editNote),
    "note.move": onNote(moveNote),
    "note.delete": onNote(deleteNote),
  });
}
