// How a note is handed to the commands that act on it.

import * as vscode from "vscode";
import { failure, isFailure } from "../engine/addon";
import type { AnchoredNote } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { rowOf, TreeNode } from "../tree";
import { ACTION_TITLES, type NoteAction } from "./remedies";

export const REVIEW_SCHEME = "shadowgraph-review";

/** Plain data, so that it survives in a link or in a document's address. */
export interface NoteAddress {
  folder: string;
  id: string;
}

type Addressed = { address: NoteAddress };

/** A link gives the address, a menu its comment or row, a review's toolbar its document, a key nothing. */
export type NoteArguments = [(NoteAddress | Addressed | TreeNode<Addressed> | vscode.Uri)?];

export function addressOf(root: Root, note: { id: string }): NoteAddress {
  return { folder: root.uri.fsPath, id: note.id };
}

export function noteCommand(action: NoteAction, address: NoteAddress): vscode.Command {
  const title = ACTION_TITLES[action];
  return { title, command: `shadowgraph.note.${action}`, arguments: [address] };
}

/** The only trusted Markdown. It shows no text from the repository. */
export function commandLinks(commands: vscode.Command[]): vscode.MarkdownString {
  const links = commands.map(({ title, command, arguments: values = [] }) => {
    // Unlike the rest, parentheses would end the link.
    const query = encodeURIComponent(JSON.stringify(values)).replace(
      /[()]/g,
      (paren) => `%${paren.charCodeAt(0).toString(16)}`,
    );
    return `[${title}](command:${command}?${query} "${title}")`;
  });
  const markdown = new vscode.MarkdownString(links.join(" · "));
  markdown.isTrusted = { enabledCommands: commands.map(({ command }) => command) };
  return markdown;
}

/** Reads the note afresh: it may have changed since the link was made. */
export async function findNote(
  roots: Roots,
  { folder, id }: NoteAddress,
): Promise<[Root, AnchoredNote]> {
  const root = roots.at(folder);
  const note = root && (await readNote(root, id));
  if (!root || !note) {
    throw failure("unknown_note", "That note is gone.", "It was deleted, or is on another branch.");
  }
  return [root, note];
}

/** Undefined if it is gone. */
export function readNote(root: Root, id: string): Promise<AnchoredNote | undefined> {
  return root.request("note", { id }).catch((error) => {
    if (isFailure(error) && error.code === "unknown_note") return undefined;
    throw error;
  });
}

export function addressIn(all: NoteArguments): NoteAddress {
  if (all.length === 0) return underReview(vscode.window.activeTextEditor?.document.uri);
  const [given] = all;
  if (given instanceof vscode.Uri) return underReview(given);
  if (!given || given instanceof TreeNode) return rowOf(given).address;
  return "address" in given ? given.address : given;
}

function underReview(document: vscode.Uri | undefined): NoteAddress {
  if (document?.scheme === REVIEW_SCHEME) return JSON.parse(document.query);
  throw failure("no_note", "No note is under review.", 'Run "ShadowGraph: Review Stale Notes".');
}
