// The rows that the blast radius and the impact are both made of.

import * as vscode from "vscode";
import type { GraphNode, LastChange, NoteSummary, Via } from "../engine/api";
import type { Root } from "../engine/root";
import { NOTE_ICONS, symbolIcon } from "../icons";
import { explain } from "../messages";
import { addressOf } from "../notes/links";
import type { SavedLine } from "../positions";
import type { TreeRow } from "../tree";
import {
  count,
  dotted,
  fileAndLine,
  headline,
  inGeneratedCode,
  kindAndStatus,
  nameOf,
  shortFileAndLine,
} from "../wording";
import { intermediaries, nameOnWay } from "./ways";

/** How many more rows each click on "more" lists. */
export const PAGE = 50;

export interface Row extends TreeRow {
  children?: () => Row[] | Promise<Row[]>;
  /** For the commands in the row's menu. */
  symbol?: { root: Root; target: string; file: string; line: number };
  /** Redraws the row with its symbol's last change, which git supplies later. */
  showAge?: (age: LastChange | null) => void;
}

/** What the view shows. It is asked again whenever code or notes change. */
export interface Listing {
  rows(): Promise<Row[]>;
}

export function visit(place: SavedLine): vscode.Command {
  return { title: "Open", command: "shadowgraph.blast.open", arguments: [place] };
}

export function errorRow(error: unknown): Row {
  const label = explain(error);
  return { key: "error", label, tooltip: label, iconPath: new vscode.ThemeIcon("error") };
}

export function groupRow(label: string, total: number, children: Row[]): Row {
  return {
    key: label,
    label,
    description: total.toLocaleString("en"),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children: () => children,
  };
}

export function remarkRow(text: string, tooltip = text): Row {
  return {
    key: text,
    label: "",
    description: text,
    tooltip,
  };
}

/** Stands for the generated symbols that a total counts, if any. */
export function collapsedRow(collapsed: number): Row[] {
  return collapsed > 0 ? [remarkRow(inGeneratedCode(collapsed))] : [];
}

/** Stands for the rows that a limit left out, if any. `showMore` raises the limit. */
export function moreRow(hidden: number, showMore: () => void): Row[] {
  if (hidden <= 0) return [];
  return [
    {
      key: "more",
      label: `${hidden.toLocaleString("en")} more`,
      description: `show ${hidden > PAGE ? `the next ${PAGE}` : "all"}`,
      iconPath: new vscode.ThemeIcon("ellipsis"),
      command: { title: "Show More", command: "shadowgraph.blast.showMore", arguments: [showMore] },
    },
  ];
}

export function noteRow(root: Root, note: NoteSummary): Row {
  return {
    key: note.id,
    label: headline(note),
    description: kindAndStatus(note),
    // A string, unlike Markdown, is shown as it is.
    tooltip: note.text,
    iconPath: NOTE_ICONS[note.status],
    command: {
      title: "Show",
      command: "shadowgraph.blast.showNote",
      arguments: [addressOf(root, note)],
    },
  };
}

/** A click on a dependent goes to where it uses the symbol; on any other row, to the definition. */
export function symbolRow(root: Root, node: GraphNode, isDependent: boolean, remark?: string): Row {
  const { target, file, line, via, notes } = node;
  const place = isDependent && via ? via : node;
  const stale = notes.filter(({ status }) => status === "stale").length;
  const name = nameOf(node);
  const nearest = intermediaries(node).at(-1);
  const row: Row = {
    key: target,
    label: name,
    iconPath: symbolIcon(node.kind, node.stale ? "stale" : notes.length > 0 ? "valid" : "none"),
    command: visit({ root, file: place.file, line: place.line }),
    contextValue: "symbol",
    symbol: { root, target, file, line },
    showAge(age) {
      row.description = dotted(
        nearest && "indirect",
        remark,
        nearest && `by way of ${nameOnWay(node, nearest)}`,
        notes.length > 0 && count(notes.length, "note"),
        stale > 0 && `${stale} stale`,
        node.confidence === "likely" && "likely",
        node.test && "test",
        node.entry_point && "entry point",
        via?.through && `through ${nameOnWay(node, via.through)}`,
        shortFileAndLine(place.file, place.line),
        age?.label,
      );
      row.tooltip = tooltip(node, age);
      row.accessibilityInformation = { label: `${node.kind} ${name}, ${row.description}` };
    },
  };
  row.showAge?.(node.changed);
  return row;
}

function tooltip(node: GraphNode, age: LastChange | null): string {
  return [
    `${node.kind} ${nameOf(node)} in ${fileAndLine(node.file, node.line)}`,
    node.via && edge(node, node.via),
    node.path.length > 0 &&
      `Reached by way of ${node.path.map((step) => nameOnWay(node, step)).join(" → ")}`,
    node.confidence === "likely" && "Likely: scopes, imports and types do not prove this edge",
    node.reason && `Not proven to reach the change: ${node.reason}`,
    node.entry_point && "Entry point: its callers may be outside the graph",
    age && dotted(`Code ${age.label}`, age.author, age.subject),
  ]
    .filter(Boolean)
    .join("\n");
}

function edge(node: GraphNode, { kind, file, line, through }: Via): string {
  const dispatch = through ? `, through ${nameOnWay(node, through)}` : "";
  return `Edge: ${kind}, at ${fileAndLine(file, line)}${dispatch}`;
}
