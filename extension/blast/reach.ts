// How far, which way and over what the blast radius reaches.

import * as vscode from "vscode";
import type { Direction } from "../engine/api";
import { count, dotted } from "../wording";

export interface Reach {
  /** Unless the user chose one: 1 in the tree, whose rows expand, and 2 elsewhere. */
  depth?: number;
  direction: Direction;
  hideTests: boolean;
  hideLikely: boolean;
}

export const DEPTHS = [1, 2, 3, 4, 5];

export const DIRECTIONS: Record<Direction, string> = {
  both: "Both ways",
  dependents: "Dependents only",
  dependencies: "Dependencies only",
};

const STORAGE_KEY = "blast.reach";

/** The view's reach, which is remembered for each workspace. */
export class ReachChoice implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly storage: vscode.Memento) {
    this.updateMenus();
  }

  get value(): Reach {
    const stored = this.storage.get<Reach>(STORAGE_KEY);
    return { direction: "both", hideTests: false, hideLikely: false, ...stored };
  }

  async set(change: Partial<Reach>): Promise<void> {
    await this.storage.update(STORAGE_KEY, { ...this.value, ...change });
    this.updateMenus();
    this.changed.fire();
  }

  askDepth(): Promise<void> {
    const automatic = { label: "Automatic", detail: "One level in the tree, and two in an impact" };
    return this.ask("Blast Radius Depth", "depth", [
      { ...automatic, value: undefined },
      ...DEPTHS.map((value) => ({ label: count(value, "level"), value })),
    ]);
  }

  askDirection(): Promise<void> {
    const choice = (value: Direction, detail?: string) => ({
      label: DIRECTIONS[value],
      detail,
      value,
    });
    return this.ask("Blast Radius Direction", "direction", [
      choice("both"),
      choice("dependents", "What uses the symbol, and may break when it changes"),
      choice("dependencies", "What the symbol uses"),
    ]);
  }

  dispose(): void {
    this.changed.dispose();
  }

  private async ask<K extends keyof Reach>(
    title: string,
    key: K,
    choices: (vscode.QuickPickItem & { value: Reach[K] })[],
  ): Promise<void> {
    const items = choices.map((choice) => ({
      ...choice,
      description: choice.value === this.value[key] ? "current" : undefined,
    }));
    const picked = await vscode.window.showQuickPick(items, { title });
    if (picked) await this.set({ [key]: picked.value });
  }

  private updateMenus(): void {
    for (const key of ["hideTests", "hideLikely"] as const) {
      void vscode.commands.executeCommand(
        "setContext",
        `shadowgraph.blast.${key}`,
        this.value[key],
      );
    }
  }
}

/** Names whatever differs from the default, so that a filter is never forgotten. */
export function describeReach({ depth, direction, hideTests, hideLikely }: Reach): string {
  return dotted(
    depth !== undefined && `depth ${depth}`,
    direction !== "both" && DIRECTIONS[direction].toLowerCase(),
    hideTests && "no tests",
    hideLikely && "no likely edges",
  );
}
