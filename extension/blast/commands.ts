// The commands of the Blast Radius view, and of the graph that draws the same things.

import * as vscode from "vscode";
import { Diffs } from "../diffs";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { cursor } from "../focus";
import { GraphPanel } from "../graph/panel";
import { openAt } from "../positions";
import { onRoot, register } from "../register";
import { CursorFollower } from "./follower";
import { ReachChoice } from "./reach";
import type { Row } from "./rows";
import type { Subject } from "./subject";
import { BlastView } from "./view";

export function registerBlastRadius(
  roots: Roots,
  { extensionUri, workspaceState }: vscode.ExtensionContext,
): vscode.Disposable {
  const reach = new ReachChoice(workspaceState);
  const view = new BlastView(roots, reach);
  const follower = new CursorFollower(roots, view);
  const graph = new GraphPanel(roots, extensionUri, (go) => follower.excursion(go));
  const diffs = new Diffs("shadowgraph-change");

  const pin = (subject: Subject) => {
    view.show(subject);
    view.setPinned(true);
    return view.focus();
  };
  const draw = (subject: Subject) => graph.show(subject, reach.value);
  const onRow = (action: (symbol: NonNullable<Row["symbol"]>) => unknown) => (row: Row) =>
    row.symbol && action(row.symbol);

  const commands = register({
    analyzeBlastRadius: async () => pin(await cursor(roots)),
    showImpact: onRoot(roots, (root) => pin({ root })),
    showBranchImpact: onRoot(roots, async (root) => {
      const base = await askBase();
      if (base) await pin({ root, base });
    }),
    async showLastChange() {
      const { root, target } = await cursor(roots);
      await diffs.showLastChange(root, target);
    },

    showGraph: async () =>
      draw((!vscode.window.activeTextEditor && view.subject) || (await cursor(roots))),
    showImpactGraph: onRoot(roots, (root) => draw({ root })),
    "blast.showGraph": async () => draw(view.subject ?? (await cursor(roots))),
    "graph.save": () => graph.askForImage(),

    "blast.follow": () => follower.resume(),
    "blast.pin": () => view.setPinned(true),
    "blast.setDepth": () => reach.askDepth(),
    "blast.setDirection": () => reach.askDirection(),
    "blast.hideTests": () => reach.set({ hideTests: true }),
    "blast.showTests": () => reach.set({ hideTests: false }),
    "blast.hideLikely": () => reach.set({ hideLikely: true }),
    "blast.showLikely": () => reach.set({ hideLikely: false }),

    "blast.show": (root: Root, target: string) => pin({ root, target }),
    "blast.startHere": onRow(pin),
    "blast.graphHere": onRow(draw),
    "blast.showChange": onRow(({ root, target }) => diffs.showLastChange(root, target)),
    "blast.openDefinition": onRow(({ root, file, line }) =>
      follower.excursion(() => openAt(root.uriOf(file), line)),
    ),
    "blast.visit": ({ command, arguments: args = [] }: vscode.Command) =>
      follower.excursion(() => vscode.commands.executeCommand(command, ...args)),
    "blast.showMore"(raiseLimit: () => void) {
      raiseLimit();
      view.refresh();
    },
  });
  return vscode.Disposable.from(commands, diffs, graph, follower, view, reach);
}

async function askBase(): Promise<string | undefined> {
  const prompt = "The branch, tag or commit that your work started from.";
  const base = await vscode.window.showInputBox({ title: "Show Impact", prompt, value: "main" });
  return base?.trim();
}
