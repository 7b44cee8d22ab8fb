// Show Thoughts and Check Drift: lists of notes that lead to the note in its place.

import * as vscode from "vscode";
import type { Note } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { activeRoot } from "../focus";
import { NOTE_ICONS } from "../icons";
import { inertLabel } from "../inert";
import { inform } from "../messages";
import { openAt, startOfLine, toRange } from "../positions";
import { count, dotted, fileAndLine, headline, kindAndStatus, symbolName } from "../wording";
import type { Annotations } from "./annotations";
import type { Reviews } from "./review";
import type { Threads } from "./threads";

type NoteItem = vscode.QuickPickItem & { note?: Note };

export class NoteLists {
  constructor(
    private readonly roots: Roots,
    private readonly annotations: Annotations,
    private readonly threads: Threads,
    private readonly reviews: Reviews,
  ) {}

  /** The notes around the cursor if there are any, and otherwise a list of all. */
  async showThoughts(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const groups = editor ? await this.annotations.of(editor.document) : [];
    const innermost = groups.findLast(
      ({ symbol }) => editor && symbol && toRange(symbol.range).contains(editor.selection.active),
    );
    if (editor && innermost) {
      editor.revealRange(innermost.range);
      return this.threads.show(editor.document, innermost);
    }

    const root = await activeRoot(this.roots);
    if (!root) return;
    const notes = await root.request("notes", {});
    if (notes.length > 0) return this.pick(root, notes, count(notes.length, "note"));
    inform(
      'There are no notes yet. Put the cursor in a symbol and run "ShadowGraph: Add Thought".',
    );
  }

  async checkDrift(root: Root): Promise<void> {
    const notes = await root.request("notes", {});
    const drifted = notes.filter(({ status }) => status !== "valid");
    const checked = count(notes.length, "note");
    if (drifted.length === 0) return inform(`No drift: ${checked} checked.`);
    await this.pick(root, drifted, `${drifted.length} of ${checked} to review`);
  }

  /** A note that has drifted opens for review; any other opens in its place. */
  async reveal(root: Root, note: Note): Promise<void> {
    if (note.status === "stale" || note.status === "orphaned") {
      return this.reviews.show(root, note.id);
    }
    const anchor = note.anchors.find(({ kind }) => kind !== "folder");
    if (!anchor) return openAt(root.uriOf(note.path), null);

    const selection = startOfLine(anchor.line);
    const { document } = await vscode.window.showTextDocument(root.uriOf(anchor.file), {
      selection,
    });
    const groups = await this.annotations.of(document);
    const group = groups.find(({ notes }) => notes.some((shown) => shown.note.id === note.id));
    if (group) this.threads.show(document, group);
  }

  private async pick(root: Root, notes: Note[], title: string): Promise<void> {
    const active = vscode.window.activeTextEditor?.document.uri.toString();
    const isHere = (note: Note) =>
      note.anchors.some(({ file }) => `${root.uriOf(file)}` === active);
    const section = (label: string, notes: Note[]): NoteItem[] => [
      { label, kind: vscode.QuickPickItemKind.Separator },
      ...notes.map(item),
    ];
    const items = [
      ...section("this file", notes.filter(isHere)),
      ...section(
        "other files",
        notes.filter((note) => !isHere(note)),
      ),
    ];
    const picked = await vscode.window.showQuickPick(items, {
      title,
      placeHolder: "Search by text, symbol or file",
      matchOnDetail: true,
    });
    if (picked?.note) await this.reveal(root, picked.note);
  }
}

function item(note: Note): NoteItem {
  const { symbol, file, line } = note;
  const place = dotted(symbol && symbolName(symbol), file ? fileAndLine(file, line) : "workspace");
  return {
    label: inertLabel(headline(note)),
    detail: inertLabel(dotted(kindAndStatus(note), place)),
    iconPath: NOTE_ICONS[note.status],
    note,
  };
}
