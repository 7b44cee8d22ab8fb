// The rows of the Notes view: what needs review, then the rest by file or by kind.

import path from "node:path";
import * as vscode from "vscode";
import type { AnchoredNote, NoteKind } from "../../engine/api";
import type { Root } from "../../engine/root";
import { KIND_ICONS, noteIcon } from "../../icons";
import { capitalized, count, dotted, headline, placeName, traits } from "../../wording";
import { addressOf, type NoteAddress } from "../links";
import { menuContext } from "../remedies";
import { noteCard, standing } from "../rendering";

export type Grouping = "file" | "kind";

export interface Row extends vscode.TreeItem {
  children?: Row[];
  address?: NoteAddress;
  /** Made only when someone points at the row. */
  describe?: () => vscode.MarkdownString;
}

/** With more notes than this, groups start closed. */
const MOST_SHOWN_OPEN = 30;

export function reviewRows(root: Root, all: AnchoredNote[]): Row[] {
  const rows = all.filter(({ concern }) => concern).map((each) => noteRow(root, each, false));
  if (rows.length === 0) return [];
  return [
    { ...groupRow(`${root.uri} review`, "Needs Review", rows, true), contextValue: "toReview" },
  ];
}

/** Those that need no review. */
export function noteRows(root: Root, all: AnchoredNote[], grouping: Grouping): Row[] {
  const archived = all.filter(({ note, concern }) => !concern && note.state === "archived");
  const rest = all.filter(({ note, concern }) => !concern && note.state !== "archived");
  const group = (key: string, label: string, notes: AnchoredNote[], isOpen: boolean): Row => {
    const children = notes.map((each) => noteRow(root, each, key.startsWith("file ")));
    return groupRow(`${root.uri} ${key}`, label, children, isOpen);
  };
  const isOpen = rest.length <= MOST_SHOWN_OPEN;

  const byKind = () =>
    (Object.keys(KIND_ICONS) as NoteKind[]).map((kind) => {
      const notes = rest.filter(({ note }) => note.kind === kind);
      return group(kind, `${capitalized(kind)}s`, notes, isOpen);
    });
  const byFile = () =>
    [...splitByFile(rest)].map(([file, notes]): Row => {
      const row = group(
        `file ${file}`,
        file ? path.posix.basename(file) : "Workspace",
        notes,
        isOpen,
      );
      if (!file) return { ...row, iconPath: new vscode.ThemeIcon("root-folder") };
      const named = { ...row, description: file.replace(/\/?[^/]*$/, ""), tooltip: file };
      // Most icon themes have nothing for a folder.
      return notes[0]?.note.anchors[0]?.kind === "folder"
        ? { ...named, iconPath: new vscode.ThemeIcon("folder-opened") }
        : { ...named, iconPath: vscode.ThemeIcon.File, resourceUri: root.uriOf(file) };
    });

  return [
    ...(grouping === "kind" ? byKind() : byFile()),
    group("archived", "Archived", archived, false),
  ].filter(({ children }) => children?.length);
}

export function groupRow(id: string, label: string, children: Row[], isOpen: boolean): Row {
  const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  return {
    id,
    label,
    children,
    description: `${children.length}`,
    collapsibleState: isOpen ? Expanded : Collapsed,
    accessibilityInformation: { label: `${label}, ${count(children.length, "item")}` },
  };
}

function noteRow(root: Root, anchored: AnchoredNote, isUnderItsFile: boolean): Row {
  const { note, concern, status } = anchored;
  const address = addressOf(root, note);
  const place = placeName(note);
  // The text is often wider than the view, so what tells the rows apart comes first.
  const lead = note.symbol ? place : !isUnderItsFile && note.file;
  const flag = concern ?? (status === "unknown" && "status unknown");
  const facts = dotted(flag, note.private && "private", note.agent && "agent");
  const label = [
    standing(anchored),
    `on ${place}`,
    traits(note),
    note.agent && `by the agent ${note.agent}`,
  ];
  return {
    id: `${root.uri} ${note.id}`,
    address,
    label: lead ? path.posix.basename(lead) : headline(note),
    description: dotted(facts, lead && headline(note)),
    iconPath: noteIcon(note.kind, concern),
    contextValue: menuContext(anchored),
    accessibilityInformation: { label: `${label.filter(Boolean).join(", ")}: ${headline(note)}` },
    describe: () => noteCard(anchored, `on ${place}`),
    command: { title: "Show", command: "shadowgraph.note.reveal", arguments: [address] },
  };
}

function splitByFile(notes: AnchoredNote[]): Map<string, AnchoredNote[]> {
  const groups = new Map<string, AnchoredNote[]>();
  for (const each of notes) {
    const file = each.note.file ?? "";
    if (!groups.has(file)) groups.set(file, []);
    groups.get(file)?.push(each);
  }
  return groups;
}
