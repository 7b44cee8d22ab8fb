import * as vscode from "vscode";
import { Diffs } from "../diffs";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { cursor } from "../focus";
import { openAt } from "../positions";
import { onRoot, register } from "../register";
import { ImpactOfChanges } from "./impact";
import { BlastRadius } from "./radius";
import type { Row } from "./rows";
import { BlastView } from "./view";

export function registerBlastRadius(roots: Roots, _: vscode.ExtensionContext): vscode.Disposable {
  const blast = new BlastView(roots);
  const diffs = new Diffs("shadowgraph-change");
  const onRow = (action: (symbol: NonNullable<Row["symbol"]>) => unknown) => (row: Row) =>
    row.symbol && action(row.symbol);

  const commands = register({
    async analyzeBlastRadius() {
      const { root, target } = await cursor(roots);
      await blast.show(new BlastRadius(root, target));
    },
    async showLastChange() {
      const { root, target } = await cursor(roots);
      await diffs.showLastChange(root, target);
    },
    showImpact: onRoot(roots, (root) => blast.show(new ImpactOfChanges(root))),
    showBranchImpact: onRoot(roots, async (root) => {
      const prompt = "The branch, tag or commit that your work started from.";
      const base = await vscode.window.showInputBox({
        title: "Show Impact",
        prompt,
        value: "main",
      });
      if (base) await blast.show(new ImpactOfChanges(root, base.trim()));
    }),
    "blast.show": (root: Root, target: string) => blast.show(new BlastRadius(root, target)),
    "blast.openDefinition": onRow(({ root, file, line }) => openAt(root.uriOf(file), line)),
    "blast.showChange": onRow(({ root, target }) => diffs.showLastChange(root, target)),
    "blast.startHere": onRow(({ root, target }) => blast.show(new BlastRadius(root, target))),
    "blast.showMore"(raiseLimit: () => void) {
      raiseLimit();
      blast.refresh();
    },
  });
  return vscode.Disposable.from(blast, diffs, commands);
}
