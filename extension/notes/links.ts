// How a note is handed to the commands that act on it.

import * as vscode from "vscode";
import { failure } from "../engine/addon";
import type { Note } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";

/** Plain data, so that it survives in a link or in a document's address. */
export interface NoteAddress {
  folder: string;
  id: string;
}

/** A link gives the address, a comment's menu the comment, and a review's toolbar its document. */
export type NoteArgument = NoteAddress | { address: NoteAddress } | vscode.Uri;

const ACTIONS = {
  review: "Review Change",
  confirm: "Confirm",
  edit: "Edit",
  move: "Move",
  delete: "Delete",
};

export type NoteAction = keyof typeof ACTIONS;

export function addressOf(root: Root, note: { id: string }): NoteAddress {
  return { folder: root.uri.fsPath, id: note.id };
}

/** The only trusted Markdown. It shows no text from the repository. */
export function actionLinks(address: NoteAddress, actions: NoteAction[]): vscode.MarkdownString {
  // Unlike the rest, parentheses would end the link.
  const query = encodeURIComponent(JSON.stringify([address])).replace(
    /[()]/g,
    (paren) => `%${paren.charCodeAt(0).toString(16)}`,
  );
  const command = (action: NoteAction) => `shadowgraph.note.${action}`;
  const links = actions.map(
    (action) => `[${ACTIONS[action]}](command:${command(action)}?${query})`,
  );
  const markdown = new vscode.MarkdownString(links.join(" · "));
  markdown.isTrusted = { enabledCommands: actions.map(command) };
  return markdown;
}

/** Reads the note afresh: it may have changed since the link was made. */
export async function findNote(roots: Roots, argument: NoteArgument): Promise<[Root, Note]> {
  const { folder, id } = addressIn(argument);
  const root = roots.at(folder);
  const note = (await root?.request("notes", {}))?.find((note) => note.id === id);
  if (!root || !note) {
    throw failure("unknown_note", "That note is gone.", "It was deleted, or is on another branch.");
  }
  return [root, note];
}

function addressIn(argument: NoteArgument): NoteAddress {
  if (argument instanceof vscode.Uri) return JSON.parse(argument.query);
  return "address" in argument ? argument.address : argument;
}
