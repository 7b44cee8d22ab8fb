import * as vscode from "vscode";
import type { Blast, GraphNode } from "../engine/api";
import type { Root } from "../engine/root";
import { count } from "../wording";
import {
  groupRow,
  type Listing,
  moreRow,
  noteRow,
  PAGE,
  type Row,
  remarkRow,
  symbolRow,
} from "./rows";

type Way = "dependents" | "dependencies";

/** A symbol's dependents and dependencies. Each level is asked for when it is expanded. */
export class BlastRadius implements Listing {
  readonly title = "Blast Radius";
  /** The limits that the user has raised, by way and target. */
  private readonly limits = new Map<string, number>();

  constructor(
    private readonly root: Root,
    private readonly target: string,
  ) {}

  async rows(): Promise<Row[]> {
    const [up, down] = await Promise.all([
      this.ask("dependents", this.target),
      this.ask("dependencies", this.target),
    ]);
    const self = symbolRow(this.root, up.root, false);
    if (up.root.notes.length > 0) {
      self.collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
      self.children = () => this.noteRows(up.root);
    }
    return [
      self,
      groupRow("Dependents", up.total_dependents, this.level("dependents", this.target, up, [])),
      groupRow(
        "Dependencies",
        down.total_dependencies,
        this.level("dependencies", this.target, down, []),
      ),
    ];
  }

  private ask(way: Way, target: string): Promise<Blast> {
    const limit = this.limits.get(`${way} ${target}`) ?? PAGE;
    return this.root.request("blast", { target, direction: way, depth: 1, limit, skip_ages: true });
  }

  /** `above` holds the targets of the rows that this level hangs from. */
  private level(way: Way, target: string, blast: Blast, above: string[]): Row[] {
    const nodes = blast[way];
    const total = blast[`total_${way}`];
    const ancestors = [...above, blast.root.target];
    const rows = [
      ...nodes.map((node) => this.branch(way, node, ancestors)),
      ...moreRow(total - blast.collapsed - nodes.length, () =>
        this.limits.set(`${way} ${target}`, nodes.length + PAGE),
      ),
    ];
    if (total === 0) rows.push(remarkRow(`No known ${way}`));
    if (blast.collapsed > 0)
      rows.push(remarkRow(`${blast.collapsed} in generated or vendored code`));
    if (way === "dependents" && blast.unresolved_calls > 0) {
      const why =
        "Calls of the same name whose target is not known. Any of them may be a dependent.";
      rows.push(remarkRow(`${count(blast.unresolved_calls, "unresolved call")} of this name`, why));
    }
    return rows;
  }

  private branch(way: Way, node: GraphNode, ancestors: string[]): Row {
    const isDependent = way === "dependents";
    if (ancestors.includes(node.target)) return symbolRow(this.root, node, isDependent, "cycle");

    const row = symbolRow(this.root, node, isDependent);
    row.collapsibleState = vscode.TreeItemCollapsibleState.Collapsed;
    row.children = async () => [
      ...this.noteRows(node),
      ...this.level(way, node.target, await this.ask(way, node.target), ancestors),
    ];
    return row;
  }

  private noteRows(node: GraphNode): Row[] {
    return node.notes.map((note) => noteRow(this.root, note));
  }
}
