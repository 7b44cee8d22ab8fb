// Asks where a note belongs, and moves it there.

import * as vscode from "vscode";
import type { Symbol as CodeSymbol, Note, Suggestion } from "../engine/api";
import type { Root } from "../engine/root";
import { inertLabel } from "../inert";
import { livePick } from "../live-pick";
import { acknowledge } from "../messages";
import { dotted, fileAndLine, placeName } from "../wording";

type Destination = vscode.QuickPickItem & { target: string };

export async function moveNote(root: Root, note: Note): Promise<void> {
  const index = note.anchors.length > 1 ? await pickAnchor(note) : 0;
  if (index === undefined) return;
  const anchor = note.anchors[index];
  const title = `Re-attach the ${note.kind} from ${placeName(anchor ?? note)}`;
  const target = await pickTarget(root, title, anchor?.suggestions ?? []);
  if (!target) return;
  await root.request("move_note", { id: note.id, target, anchor: anchor && index + 1 });
  acknowledge(`Re-attached the ${note.kind}`);
}

async function pickAnchor(note: Note): Promise<number | undefined> {
  const items = note.anchors.map((anchor, index) => ({
    label: inertLabel(placeName(anchor)),
    description: inertLabel(dotted(anchor.file, anchor.status)),
    index,
  }));
  const placeHolder = "This note has several anchors. Which one moves?";
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.index;
}

/** Lists the engine's suggestions, then whatever a search finds once the user types. */
async function pickTarget(root: Root, title: string, suggestions: Suggestion[]) {
  const placeholder = `${suggestions.length > 0 ? "Pick a suggestion, or type" : "Type"} a symbol's name`;
  const picked = await livePick({ title, placeholder }, async (query) =>
    query ? (await root.request("find", { query })).symbols.map(found) : suggestions.map(suggested),
  );
  return picked?.target;
}

function suggested(suggestion: Suggestion): Destination {
  const { target, file, line, similarity } = suggestion;
  return {
    label: inertLabel(placeName(suggestion)),
    description: inertLabel(dotted(fileAndLine(file, line), `${similarity}% similar`)),
    target,
  };
}

function found(symbol: CodeSymbol): Destination {
  return {
    label: inertLabel(placeName(symbol)),
    description: inertLabel(fileAndLine(symbol.file, symbol.line)),
    target: `${symbol.file}#${symbol.symbol}`,
  };
}
