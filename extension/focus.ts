// What a command acts on: the root, file or symbol that the user is looking at.

import path from "node:path";
import * as vscode from "vscode";
import { type Failure, failure } from "./engine/addon";
import type { Root } from "./engine/root";
import type { Roots } from "./engine/roots";
import { fromPosition } from "./positions";
import { nameOf } from "./wording";

export interface Cursor {
  root: Root;
  /** The symbol at the cursor, or the file if the cursor is in none. */
  target: string;
  name: string;
}

export async function activeFile(roots: Roots): Promise<{ root: Root; editor: vscode.TextEditor }> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw failure("no_file", "No file is open.", "Open a source file first.");
  if (editor.document.isUntitled) {
    throw failure("no_file", "This file has never been saved.", "Save it in an open folder first.");
  }
  if (editor.document.uri.scheme !== "file") {
    const hint = "Put the cursor in the file itself, or in a diff's working tree side.";
    throw failure("no_file", "This is not a file of the working tree.", hint);
  }
  const root = await roots.of(editor.document.uri);
  if (!root) {
    throw failure("no_root", "This file is not in an open folder.", "Open its folder first.");
  }
  return { root, editor };
}

export async function cursor(roots: Roots): Promise<Cursor> {
  const { root, editor } = await activeFile(roots);
  const file = editor.document.uri.fsPath;
  const position = fromPosition(editor.selection.active);
  const symbol = await root.request("symbol_at", { file, ...position });
  const name = symbol ? nameOf(symbol) : path.basename(file);
  return { root, target: symbol?.target ?? file, name };
}

/** Asks if the active file does not settle it. Undefined if the user backs out. */
export async function activeRoot(roots: Roots): Promise<Root | undefined> {
  const file = vscode.window.activeTextEditor?.document.uri;
  const ofFile = file && (await roots.of(file));
  if (ofFile) return ofFile;

  const all = await roots.ofOpenFolders();
  if (all.length === 0) throw noFolder();
  if (all.length === 1) return all[0];
  const items = all.map((root) => ({
    label: root.name,
    description: root.uri.fsPath,
    root,
  }));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Which folder?" }))?.root;
}

/** For a command that covers them all. */
export async function everyRoot(roots: Roots): Promise<Root[]> {
  const all = await roots.all();
  if (all.length === 0) throw noFolder();
  return all;
}

/** The roots that can have notes, the active file's first. */
export async function initializedRoots(roots: Roots): Promise<Root[]> {
  const file = vscode.window.activeTextEditor?.document.uri;
  const ofFile = file && (await roots.of(file));
  const all = [...new Set([ofFile ?? [], await roots.ofOpenFolders(), roots.known].flat())];
  if (all.length === 0) throw noFolder();
  const initialized = await Promise.all(all.map((root) => root.isInitialized()));
  return all.filter((_, index) => initialized[index]);
}

function noFolder(): Failure {
  return failure("no_root", "No folder is open.", "Open a folder first.");
}
