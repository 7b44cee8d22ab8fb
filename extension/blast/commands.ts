// The commands of the Blast Radius view, and of the graph that draws the same things.

import * as vscode from "vscode";
import { Diffs } from "../diffs";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { cursor, everyRoot } from "../focus";
import { GraphPanel } from "../graph/panel";
import type { NoteAddress } from "../notes/links";
import { openSavedLine, type SavedLine } from "../positions";
import { register } from "../register";
import { onRow } from "../tree";
import { askBases } from "./bases";
import { CursorFollower } from "./follower";
import { ReachChoice } from "./reach";
import type { Row } from "./rows";
import type { Subject } from "./subject";
import { BlastView } from "./view";

export function registerBlastRadius(
  roots: Roots,
  context: vscode.ExtensionContext,
): vscode.Disposable {
  const reach = new ReachChoice(context.workspaceState);
  const view = new BlastView(roots, reach, context.workspaceState);
  const follower = new CursorFollower(roots, view);
  const graph = new GraphPanel(roots, context, (go) => follower.excursion(go));
  const diffs = new Diffs("shadowgraph-change");

  // The focus moves at once. After a slow answer, it would be taken from whatever the user began since.
  const pin = async (subject: Subject | Promise<Subject>) => {
    const [found] = await Promise.all([subject, view.focus()]);
    view.show(found);
    view.setPinned(true);
  };
  const draw = (subject: Subject) => graph.show(subject, reach.value);
  const onSymbol = (action: (symbol: NonNullable<Row["symbol"]>) => unknown) =>
    onRow(({ symbol }: Row) => symbol && action(symbol));

  const commands = register({
    analyzeBlastRadius: () => pin(cursor(roots)),
    showImpact: () => pin(everyRoot(roots).then(() => ({}))),
    async showBranchImpact() {
      const bases = await askBases(await everyRoot(roots));
      if (bases) await pin({ bases });
    },
    async showLastChange() {
      const { root, target } = await cursor(roots);
      await diffs.showLastChange(root, target);
    },

    showGraph: async () =>
      draw((!vscode.window.activeTextEditor && view.subject) || (await cursor(roots))),
    showImpactGraph: () => draw({}),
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
    "blast.startHere": onSymbol(pin),
    "blast.graphHere": onSymbol(draw),
    "blast.showChange": onSymbol(({ root, target }) => diffs.showLastChange(root, target)),
    "blast.openDefinition": onSymbol((symbol) => follower.excursion(() => openSavedLine(symbol))),
    // The focus stays in the tree, so that the arrow keys go on to the next row.
    "blast.open": (place: SavedLine) =>
      follower.excursion(() => openSavedLine(place, { preserveFocus: true })),
    "blast.showNote": (address: NoteAddress) =>
      follower.excursion(() => vscode.commands.executeCommand("shadowgraph.note.reveal", address)),
    "blast.showMore"(raiseLimit: () => void) {
      raiseLimit();
      view.refresh();
    },
  });
  return vscode.Disposable.from(commands, diffs, graph, follower, view, reach);
}
