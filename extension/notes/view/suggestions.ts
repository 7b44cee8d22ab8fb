// Notes that the repository's comments and history suggest, as rows that take one click each.

import path from "node:path";
import * as vscode from "vscode";
import type { SuggestedNote, SuggestionSource, Suggestions, UnnotedSymbol } from "../../engine/api";
import type { Root } from "../../engine/root";
import { inertMarkdown } from "../../inert";
import { acknowledge } from "../../messages";
import { openAt, openCommand } from "../../positions";
import type { TreeRow } from "../../tree";
import { count, dotted, fileAndLine, headline, placeName, symbolName } from "../../wording";
import { safeMarkdown } from "../markdown";
import { groupRows } from "./rows";

export interface SuggestionRow extends TreeRow {
  root: Root;
  suggested: SuggestedNote;
}

export interface UnnotedRow extends TreeRow {
  root: Root;
  unnoted: UnnotedSymbol;
}

/** Finding them reads every file, so they are kept until the user asks again. */
export class SuggestionLists {
  private readonly found = new WeakMap<Root, Suggestions | undefined>();

  constructor(private readonly onChange: () => void) {}

  wasAsked(root: Root): boolean {
    return this.found.has(root);
  }

  async load(root: Root): Promise<Suggestions> {
    this.found.set(root, this.found.get(root));
    const found = await vscode.window.withProgress(
      { location: { viewId: "shadowgraph.notes" } },
      () => root.request("suggest", {}),
    );
    this.found.set(root, found);
    this.onChange();
    return found;
  }

  hide(root: Root): void {
    this.found.set(root, undefined);
    this.onChange();
  }

  async settle({ root, suggested }: SuggestionRow, verdict: "accept" | "dismiss"): Promise<void> {
    const suggestions = [{ key: suggested.key, file: suggested.source.file }];
    await root.request(`${verdict}_suggestions`, { suggestions });
    acknowledge(verdict === "accept" ? `Added the ${suggested.kind}` : "Dismissed the suggestion");
    const found = this.found.get(root);
    if (!found) return;
    found.suggestions = found.suggestions.filter(({ key }) => key !== suggested.key);
    found.total -= 1;
    this.onChange();
    if (found.suggestions.length === 0 && found.total > 0) await this.load(root);
  }

  /** `hasNote` tells of the symbols that have been given one since. */
  rows(root: Root, hasNote: (symbol: UnnotedSymbol) => boolean): TreeRow[] {
    const found = this.found.get(root);
    if (!found) return [];
    const suggested = found.suggestions.map((each) => suggestionRow(root, each));
    const unnoted = found.unnoted
      .filter((each) => !hasNote(each))
      .map((each) => unnotedRow(root, each));
    const share = found.total > suggested.length ? ` of ${found.total}` : "";
    const menu = { root, contextValue: "suggestions" };
    const description = `${suggested.length}${share} · from comments, docs and commits`;
    return [
      ...groupRows("suggestions", "Suggestions", suggested, true, { ...menu, description }),
      ...groupRows("unnoted", "Much Used, with No Note", unnoted, suggested.length === 0, menu),
    ];
  }
}

export async function writeAbout({ root, unnoted }: UnnotedRow): Promise<void> {
  const uri = root.uriOf(unnoted.file);
  await openAt(uri, unnoted.line);
  await vscode.commands.executeCommand("shadowgraph.addThought");
}

function suggestionRow(root: Root, suggested: SuggestedNote): SuggestionRow {
  const { key, kind, text, source } = suggested;
  const about = `Suggested ${kind} on ${placeName(suggested)}`;
  const origin = `From ${sourceName(source)}`;
  return {
    key,
    root,
    suggested,
    label: headline(suggested),
    description: path.posix.basename(placeName(suggested)),
    iconPath: new vscode.ThemeIcon("lightbulb"),
    contextValue: "suggestion",
    accessibilityInformation: { label: `${about}: ${headline(suggested)}` },
    describe: () =>
      new vscode.MarkdownString(
        `**${inertMarkdown(about)}**\n\n${safeMarkdown(text)}\n\n*${inertMarkdown(origin)}*`,
      ),
    command: openCommand(root.uriOf(source.file), source.line ?? suggested.line),
  };
}

function unnotedRow(root: Root, unnoted: UnnotedSymbol): UnnotedRow {
  const { target, symbol, file, line, dependents } = unnoted;
  const description = dotted(count(dependents, "dependent"), file);
  return {
    key: target,
    root,
    unnoted,
    label: symbolName(symbol),
    description,
    iconPath: new vscode.ThemeIcon("flame"),
    contextValue: "unnoted",
    accessibilityInformation: { label: `${symbolName(symbol)}, no note, ${description}` },
    command: openCommand(root.uriOf(file), line),
  };
}

function sourceName({ file, line, commit }: SuggestionSource): string {
  return commit ? `commit ${commit.slice(0, 7)}` : fileAndLine(file, line);
}
