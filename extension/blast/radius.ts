import * as vscode from "vscode";
import type { Blast, GraphNode } from "../engine/api";
import { doubtRow } from "./doubt";
import type { Reach } from "./reach";
import {
  collapsedRow,
  groupRow,
  type Listing,
  moreRow,
  noteRow,
  PAGE,
  type Row,
  remarkRow,
  symbolRow,
} from "./rows";
import { askBlast, type SymbolSubject } from "./subject";

type Way = "dependents" | "dependencies";

const HEADINGS: Record<Way, string> = { dependents: "Dependents", dependencies: "Dependencies" };

/** A symbol's dependents and dependencies. A level past the chosen depth comes when expanded. */
export class BlastRadius implements Listing {
  /** The limits that the user has raised, by way and target. */
  private readonly limits = new Map<string, number>();

  constructor(
    private readonly subject: SymbolSubject,
    private readonly reach: Reach,
  ) {}

  async rows(): Promise<Row[]> {
    const { direction, depth = 1 } = this.reach;
    const group = async (way: Way) => {
      const blast = await this.ask(way, this.subject.target, depth);
      const rows = this.level(way, this.subject.target, blast, []);
      return { start: blast.root, row: groupRow(HEADINGS[way], blast[`total_${way}`], rows) };
    };
    const [first, second] = await Promise.all([
      group(direction === "both" ? "dependents" : direction),
      direction === "both" && group("dependencies"),
    ]);

    const self = symbolRow(this.subject.root, first.start, false);
    if (first.start.notes.length > 0) {
      self.collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
      self.children = () => this.noteRows(first.start);
    }
    return [self, first.row, ...(second ? [second.row] : [])];
  }

  private ask(direction: Way, target: string, depth: number): Promise<Blast> {
    const limit = this.limits.get(`${direction} ${target}`) ?? PAGE * depth;
    return askBlast({ ...this.subject, target }, { ...this.reach, direction, depth }, limit);
  }

  /** `above` holds the targets of the rows that this level hangs from. */
  private level(way: Way, target: string, blast: Blast, above: string[]): Row[] {
    const listed = blast[way];
    const total = blast[`total_${way}`];
    const showMore = (shown: unknown[]) => () =>
      this.limits.set(`${way} ${target}`, shown.length + PAGE);
    const rows = [
      ...this.branches(way, listed, blast.root.target, above),
      ...moreRow(total - blast.collapsed - listed.length, showMore(listed)),
    ];
    if (total === 0) {
      const isFiltered = this.reach.hideTests || this.reach.hideLikely;
      rows.push(remarkRow(isFiltered ? `No ${way} pass the filters` : `No known ${way}`));
    }
    rows.push(...collapsedRow(blast.collapsed));
    for (const doubt of blast.doubt)
      rows.push(doubtRow(this.subject.root, doubt, showMore(doubt.places)));
    return rows;
  }

  private branches(way: Way, listed: GraphNode[], parent: string, above: string[]): Row[] {
    const ancestors = [...above, parent];
    const branch = (node: GraphNode): Row => {
      const isCycle = ancestors.includes(node.target);
      const remark = isCycle ? "cycle" : undefined;
      const row = symbolRow(this.subject.root, node, way === "dependents", remark);
      if (isCycle) return row;

      const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
      const below = this.branches(way, listed, node.target, ancestors);
      const nextLevel = async () =>
        this.level(way, node.target, await this.ask(way, node.target, 1), ancestors);
      row.collapsibleState = below.length > 0 ? Expanded : Collapsed;
      row.children = async () => [
        ...this.noteRows(node),
        ...(below.length > 0 ? below : await nextLevel()),
      ];
      return row;
    };
    return listed.filter((node) => node.via?.parent === parent).map(branch);
  }

  private noteRows(node: GraphNode): Row[] {
    return node.notes.map((note) => noteRow(this.subject.root, note));
  }
}
