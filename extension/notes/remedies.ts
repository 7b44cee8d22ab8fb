// What can be done with a note. Threads, hovers, quick fixes and the Notes view offer the same.

import type { AnchoredNote, Check, Note, Status } from "../engine/api";

/** Each is the command `shadowgraph.note.NAME`. */
export const ACTION_TITLES = {
  show: "Show Note",
  review: "Show What Changed",
  confirm: "Confirm",
  keepCurrent: "Keep Current",
  keepIncoming: "Keep Incoming",
  keepBoth: "Keep Both",
  retry: "Check Again",
  edit: "Edit",
  editDetails: "Edit Checks",
  move: "Re-attach",
  archive: "Archive",
  restore: "Restore",
  delete: "Delete",
};

export type NoteAction = keyof typeof ACTION_TITLES;

/** The likeliest first. None for a note that needs nothing. */
export function remedies({ note, status, concern }: AnchoredNote): NoteAction[] {
  if (note.conflict) return ["keepCurrent", "keepIncoming", "keepBoth", "review", "edit"];
  if (note.state === "archived") return ["restore"];
  if (note.state === "pending") return ["retry", "editDetails", "delete"];
  if (checkAgainstConfirming(note, status)) {
    return [...(status === "stale" ? (["review"] as const) : []), "editDetails", "archive"];
  }
  if (status === "stale") return ["review", "confirm", "edit", "move", "delete"];
  // An orphan has no code to confirm against.
  if (status === "orphaned") return ["move", "review", "edit", "delete"];
  if (!concern) return [];
  // Confirming takes a new baseline, which only helps a check that still holds.
  const allHold = note.checks.every((check) => check.holds);
  return allHold ? ["confirm", "editDetails", "archive"] : ["editDetails", "archive"];
}

/** A check that fails, which confirming would not mend. An orphan needs its code back first. */
export function checkAgainstConfirming(note: Note, status: Status): Check | undefined {
  return status === "orphaned" ? undefined : note.checks.find(({ holds }) => holds === false);
}

/** For the `when` clauses of menus. */
export function menuContext(anchored: AnchoredNote): string {
  const { state, conflict } = anchored.note;
  const audience = anchored.note.private ? "private" : "shared";
  return ["note", conflict ? "conflicted" : state, audience, ...remedies(anchored)].join(" ");
}
