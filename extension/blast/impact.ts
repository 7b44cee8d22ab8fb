import * as vscode from "vscode";
import type { Change, ChangedSymbol, GraphNode, ImpactNote } from "../engine/api";
import type { Root } from "../engine/root";
import { dotted, shortFileAndLine, symbolName } from "../wording";
import type { Reach } from "./reach";
import {
  groupRow,
  type Listing,
  moreRow,
  noteRow,
  PAGE,
  type Row,
  remarkRow,
  symbolRow,
  targetName,
  visit,
} from "./rows";
import { askImpact, type ChangesSubject } from "./subject";

const CHANGE_ICONS: Record<Change, [icon: string, color: string]> = {
  modified: ["diff-modified", "gitDecoration.modifiedResourceForeground"],
  added: ["diff-added", "gitDecoration.addedResourceForeground"],
  removed: ["diff-removed", "gitDecoration.deletedResourceForeground"],
  moved: ["diff-renamed", "gitDecoration.renamedResourceForeground"],
};

/** What uncommitted work, or the branch since `base`, touches. */
export class ImpactOfChanges implements Listing {
  private readonly root: Root;
  private limit = PAGE;

  constructor(
    private readonly subject: ChangesSubject,
    private readonly reach: Reach,
  ) {
    this.root = subject.root;
  }

  async rows(): Promise<Row[]> {
    const impact = await askImpact(this.subject, this.reach, this.limit);
    const { changed, notes, dependents, tests, other_files } = impact;
    const groups = [
      this.group("Changed", changed, changed.length, (symbol) => this.changedRow(symbol)),
      this.group("Notes", notes, notes.length, (note) => this.noteRow(note)),
      this.group("Dependents", dependents, impact.total_dependents, (n) => this.reachedRow(n)),
      this.group("Tests", tests, impact.total_tests, (node) => this.reachedRow(node)),
      this.group("Other files", other_files, other_files.length, (file) => this.fileRow(file)),
    ].flat();
    return groups.length > 0 ? groups : [remarkRow("No saved changes, formatting aside")];
  }

  private group<T>(label: string, items: T[], total: number, toRow: (item: T) => Row): Row[] {
    if (total === 0) return [];
    const rows = items.slice(0, this.limit).map(toRow);
    const more = moreRow(total - rows.length, () => {
      this.limit += PAGE;
    });
    return [groupRow(label, total, [...rows, ...more])];
  }

  private changedRow({ target, file, symbol, line, change, was, test }: ChangedSymbol): Row {
    const [icon, color] = CHANGE_ICONS[change];
    const row: Row = {
      key: `${change} ${target}`,
      label: symbolName(symbol),
      description: dotted(change, test && "test", shortFileAndLine(file, line)),
      tooltip: dotted(`${symbol} in ${file}`, change, was && `was ${was}`),
      iconPath: new vscode.ThemeIcon(icon, new vscode.ThemeColor(color)),
    };
    if (change === "removed") return row;
    return {
      ...row,
      command: visit(this.root.uriOf(file), line),
      contextValue: "symbol",
      symbol: { root: this.root, target, file, line },
    };
  }

  private reachedRow(node: GraphNode): Row {
    const uses = node.via ? `uses ${targetName(node.via.parent)}` : "changed";
    return symbolRow(this.root, node, true, uses);
  }

  /** A note's other anchors are code that the graph does not connect to the change. */
  private noteRow(note: ImpactNote): Row {
    const row = noteRow(this.root, note);
    row.description = dotted(`${row.description}`, note.reached.map(targetName).join(", "));
    if (note.also_see.length === 0) return row;

    const alsoSee = (target: string): Row => {
      const anchor = note.anchors.find(
        ({ file, symbol }) => target === (symbol ? `${file}#${symbol}` : file),
      );
      return {
        key: target,
        label: targetName(target),
        description: dotted("also see", anchor?.symbol && anchor.file),
        iconPath: new vscode.ThemeIcon("link"),
        command: anchor && visit(this.root.uriOf(anchor.file), anchor.line),
      };
    };
    row.collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
    row.children = () => note.also_see.map(alsoSee);
    return row;
  }

  private fileRow(file: string): Row {
    const resourceUri = this.root.uriOf(file);
    return {
      key: file,
      resourceUri,
      description: true,
      accessibilityInformation: { label: `changed file ${file}` },
      command: visit(resourceUri, null),
    };
  }
}
