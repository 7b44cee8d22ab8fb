import * as vscode from "vscode";
import type { LocatedSymbol } from "../engine/api";
import type { Root } from "../engine/root";
import { logError } from "../messages";
import { toRange } from "../positions";
import { count } from "../wording";

/** Counted only once it is on screen. */
export class DependentsLens extends vscode.CodeLens {
  constructor(
    readonly root: Root,
    readonly symbol: LocatedSymbol,
  ) {
    super(toRange(symbol.range));
  }
}

/** VS Code redraws a line's lenses together, so a count that is being checked holds none of them up. */
export class DependentCounts {
  /** Null for a symbol that has not been saved yet. */
  private readonly known = new Map<string, number | null>();
  private readonly fresh = new Set<string>();

  constructor(private readonly onChange: () => void) {}

  /** For when the saved files have changed. */
  outdate(): void {
    this.fresh.clear();
  }

  async resolve(lens: DependentsLens): Promise<void> {
    const { root, symbol } = lens;
    const key = `${root.uri} ${symbol.target}`;
    if (!this.known.has(key)) await this.recount(key, lens);
    else if (!this.fresh.has(key)) this.recount(key, lens).catch(logError);

    const dependents = this.known.get(key);
    lens.command =
      typeof dependents === "number"
        ? {
            title: count(dependents, "dependent"),
            tooltip: "Show the blast radius",
            command: "shadowgraph.blast.show",
            arguments: [root, symbol.target],
          }
        : { title: "save to count dependents", command: "" };
  }

  private async recount(key: string, { root, symbol }: DependentsLens): Promise<void> {
    this.fresh.add(key);
    const dependents = await root.request("count_dependents", { target: symbol.target });
    const isNews = this.known.has(key) && this.known.get(key) !== dependents;
    this.known.set(key, dependents);
    if (isNews) this.onChange();
  }
}
