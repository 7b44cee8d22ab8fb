// What the extension and the graph's page say to each other.

import type { Change, Direction, Doubt, NoteSummary } from "../engine/api";

/** Dependents are drawn to the left of what they use, and dependencies to the right. */
export type Side = "dependents" | "dependencies";

export interface Vertex {
  id: string;
  /** Null for what the picture is about: the symbol, or each changed one. */
  parent: string | null;
  side: Side;
  name: string;
  kind: string;
  file: string;
  /** Where a click goes: to a dependent's use of its parent, or else to the definition. */
  line: number;
  notes: NoteSummary[];
  likely: boolean;
  test: boolean;
  /** For a test that is not proven to reach the change, why it may. */
  reason?: string | null;
  /** The names of the symbols between it and its parent that are not drawn. */
  skipped: string[];
  change?: Change;
  /** The path of its root, and the root's name if there are several. */
  root: { folder: string; name?: string };
}

export interface Picture {
  title: string;
  vertices: Vertex[];
  /** Totals, and what was left out. */
  summary: string;
  doubt: Doubt[];
}

export interface Controls {
  depth: number;
  direction: Direction;
  hideTests: boolean;
  hideLikely: boolean;
}

export type ToPage =
  | {
      type: "draw";
      picture: Picture;
      controls: Controls;
      /** An impact has only dependents. */
      hasDirection: boolean;
      /** Stays the same while a picture is only refreshed. Its open groups and zoom are then kept. */
      edition: number;
    }
  | { type: "say"; text: string }
  | { type: "export" };

export type FromPage =
  | { type: "ready" }
  | { type: "controls"; controls: Controls }
  | { type: "open"; id: string }
  | { type: "image"; base64: string };
