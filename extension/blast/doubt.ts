// What the engine could not see, as rows that open onto the places.

import * as vscode from "vscode";
import type { BlindSpot, Doubt } from "../engine/api";
import type { Root } from "../engine/root";
import { capitalized, dotted, fileAndLine, shortFileAndLine } from "../wording";
import { moreRow, type Row, visit } from "./rows";

/** `showMore` raises the limit of the request that gave the doubt. */
export function doubtRow(root: Root, doubt: Doubt, showMore: () => void): Row {
  const { kind, label, summary, total, places } = doubt;
  return {
    key: kind,
    label,
    tooltip: summary,
    iconPath: new vscode.ThemeIcon("question", new vscode.ThemeColor("list.warningForeground")),
    collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
    children: () => [
      ...places.map((place, index) => placeRow(root, place, index)),
      ...moreRow(total - places.length, showMore),
    ],
  };
}

function placeRow(root: Root, { file, line, name, reason }: BlindSpot, index: number): Row {
  const place = line === null ? file : shortFileAndLine(file, line);
  return {
    // One line can have the same call twice.
    key: `${index} ${file}`,
    label: name ?? place,
    description: dotted(name && place, reason),
    tooltip: `${fileAndLine(file, line)}\n${capitalized(reason)}`,
    iconPath: new vscode.ThemeIcon("search"),
    command: visit({ root, file, line }),
  };
}
