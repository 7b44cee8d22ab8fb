import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { DependentCount, LocatedSymbol } from "../engine/api";
import type { Root } from "../engine/root";
import { logError } from "../messages";
import { toRange } from "../positions";
import { count } from "../wording";

/**
 * Counts in the background, and has the lenses drawn again. `resolveCodeLens` will not do: if new
 * lenses come while it runs, VS Code gives them the old ones' commands, which no longer work.
 */
export class DependentCounts {
  /** Null for a symbol that has not been saved yet. */
  private readonly known = new Map<string, DependentCount | null>();
  private readonly fresh = new Set<string>();

  constructor(private readonly onChange: () => void) {}

  /** For when the saved files have changed. */
  outdate(): void {
    this.fresh.clear();
  }

  /** None until the symbol has been counted, which it only is once it `isInView`. */
  lensFor(root: Root, symbol: LocatedSymbol, isInView: boolean): vscode.CodeLens[] {
    const key = `${root.uri} ${symbol.target}`;
    if (isInView && !this.fresh.has(key)) this.recount(key, root, symbol).catch(logError);
    const dependents = this.known.get(key);
    if (dependents === undefined) return [];
    const command =
      dependents === null
        ? { title: "save to count dependents", command: "" }
        : {
            ...wording(dependents),
            command: "shadowgraph.blast.show",
            arguments: [root, symbol.target],
          };
    return [new vscode.CodeLens(toRange(symbol.range), command)];
  }

  private async recount(key: string, root: Root, { target }: LocatedSymbol): Promise<void> {
    this.fresh.add(key);
    const dependents = await root.request("count_dependents", { target });
    if (isDeepStrictEqual(this.known.get(key), dependents)) return;
    this.known.set(key, dependents);
    this.onChange();
  }
}

function wording({ dependents, doubt }: DependentCount): { title: string; tooltip: string } {
  return {
    title: count(dependents, "dependent") + (doubt.length > 0 ? ", maybe more" : ""),
    tooltip: [...doubt.map(({ summary }) => summary), "Show the blast radius"].join(" "),
  };
}
