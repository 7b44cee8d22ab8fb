import * as vscode from "vscode";
import type { Change, ChangedSymbol, FileProblem, GraphNode, ImpactNote } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { dotted, fileAndLine, nameOf, placeName, sentences, shortFileAndLine } from "../wording";
import { doubtRow } from "./doubt";
import type { Reach } from "./reach";
import {
  collapsedRow,
  errorRow,
  groupRow,
  type Listing,
  moreRow,
  noteRow,
  PAGE,
  type Row,
  remarkRow,
  symbolRow,
  visit,
} from "./rows";
import { askImpact, type ChangesSubject, changesByRoot, type RootChanges } from "./subject";
import { intermediaries, nameOnWay, targetName } from "./ways";

const CHANGE_ICONS: Record<Change, [icon: string, color: string]> = {
  modified: ["diff-modified", "gitDecoration.modifiedResourceForeground"],
  added: ["diff-added", "gitDecoration.addedResourceForeground"],
  removed: ["diff-removed", "gitDecoration.deletedResourceForeground"],
  moved: ["diff-renamed", "gitDecoration.renamedResourceForeground"],
};

/** What uncommitted work, or the branch, touches. Each of several roots has a heading. */
export class ImpactOfChanges implements Listing {
  private limit = PAGE;
  private readonly showMore = () => {
    this.limit += PAGE;
  };

  constructor(
    private readonly roots: Roots,
    private readonly subject: ChangesSubject,
    private readonly reach: Reach,
  ) {}

  async rows(): Promise<Row[]> {
    const section = async (changes: RootChanges): Promise<Row[]> => {
      const label = this.roots.nameAmongOthers(changes.root);
      if (!label) return this.rowsOf(changes);
      const rows = await this.rowsOf(changes).catch((error) => [errorRow(error)]);
      const { fsPath } = changes.root.uri;
      const heading: Row = {
        key: fsPath,
        label,
        description: changes.base && `since ${changes.base}`,
        tooltip: fsPath,
        iconPath: new vscode.ThemeIcon("root-folder"),
        collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
        children: () => rows,
      };
      return [heading];
    };
    return (await Promise.all((await changesByRoot(this.roots, this.subject)).map(section))).flat();
  }

  private async rowsOf(changes: RootChanges): Promise<Row[]> {
    const { root } = changes;
    const impact = await askImpact(changes, this.reach, this.limit);
    const { uncompared, changed, notes, dependents, tests, untraced, doubt } = impact;
    const prose = impact.other_files.filter((file) => !untraced.includes(file));
    const reached = (node: GraphNode) => reachedRow(root, node, changed);
    const groups = [
      this.group("Could not be compared", uncompared, (file) => uncomparedRow(root, file)),
      this.group("Changed", changed, (symbol) => changedRow(root, symbol)),
      this.group("Notes", notes, (note) => touchedNoteRow(root, note)),
      this.group("Dependents", dependents, reached, impact.total_dependents, impact.collapsed),
      this.group("Tests", tests, reached, impact.total_tests),
      doubt.map((each) => doubtRow(root, each, this.showMore)),
      this.group("Not traced", untraced, (file) => untracedRow(root, file)),
      this.group("Other files", prose, (file) => fileRow(root, file)),
    ].flat();
    return groups.length > 0 ? groups : [remarkRow("No saved changes, formatting aside")];
  }

  private group<T>(
    label: string,
    items: T[],
    toRow: (item: T) => Row,
    total = items.length,
    collapsed = 0,
  ): Row[] {
    if (total === 0) return [];
    const rows = items.slice(0, this.limit).map(toRow);
    const more = moreRow(total - collapsed - rows.length, this.showMore);
    return [groupRow(label, total, [...rows, ...more, ...collapsedRow(collapsed)])];
  }
}

function uncomparedRow(root: Root, { file, line, reason, hint }: FileProblem): Row {
  const missing = "What changed in it, and what that reaches, is not listed.";
  return {
    key: file,
    label: fileAndLine(file, line),
    description: reason,
    tooltip: sentences(`${file} could not be compared, because ${reason}`, missing, hint),
    iconPath: new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.warningForeground")),
    command: visit({ root, file, line }),
  };
}

function changedRow(root: Root, changed: ChangedSymbol): Row {
  const { target, file, kind, line, change, was, test } = changed;
  const [icon, color] = CHANGE_ICONS[change];
  const row: Row = {
    key: `${change} ${target}`,
    label: nameOf(changed),
    description: dotted(change, test && "test", shortFileAndLine(file, line)),
    tooltip: dotted(`${kind} ${nameOf(changed)} in ${file}`, change, was && `was ${was}`),
    iconPath: new vscode.ThemeIcon(icon, new vscode.ThemeColor(color)),
  };
  if (change === "removed") return row;
  const symbol = { root, target, file, line };
  return { ...row, command: visit(symbol), contextValue: "symbol", symbol };
}

function reachedRow(root: Root, node: GraphNode, changed: ChangedSymbol[]): Row {
  if (node.reason) return symbolRow(root, node, true, node.reason);
  if (!node.via) return symbolRow(root, node, true, "changed");
  const { parent } = node.via;
  // A symbol that was removed is no longer in the graph, and so not labelled on the way.
  const name = changed.find(({ target }) => target === parent)?.label ?? nameOnWay(node, parent);
  const verb = intermediaries(node).length > 0 ? "reaches" : "uses";
  return symbolRow(root, node, true, `${verb} ${name}`);
}

/** A note's other anchors are code that the graph does not connect to the change. */
function touchedNoteRow(root: Root, note: ImpactNote): Row {
  const anchorAt = (target: string) =>
    note.anchors.find(({ file, symbol }) => target === (symbol ? `${file}#${symbol}` : file));
  const name = (target: string) => {
    const anchor = anchorAt(target);
    return anchor ? placeName(anchor) : targetName(target);
  };
  const row = noteRow(root, note);
  row.description = dotted(`${row.description}`, note.reached.map(name).join(", "));
  if (note.also_see.length === 0) return row;

  const alsoSee = (target: string): Row => {
    const anchor = anchorAt(target);
    return {
      key: target,
      label: name(target),
      description: dotted("also see", anchor?.symbol && anchor.file),
      iconPath: new vscode.ThemeIcon("link"),
      command: anchor && visit({ root, file: anchor.file, line: anchor.line }),
    };
  };
  row.collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
  row.children = () => note.also_see.map(alsoSee);
  return row;
}

function untracedRow(root: Root, file: string): Row {
  const tooltip = `What ${file} affects is not known, so any test may depend on it.`;
  return { ...fileRow(root, file), tooltip };
}

function fileRow(root: Root, file: string): Row {
  return {
    key: file,
    resourceUri: root.uriOf(file),
    description: true,
    accessibilityInformation: { label: `changed file ${file}` },
    command: visit({ root, file, line: null }),
  };
}
