import * as vscode from "vscode";
import type { Roots } from "../engine/roots";
import { Annotations } from "./annotations";
import { registerAutoSync } from "./auto-sync";
import { registerCommands } from "./commands";
import { Exchange } from "./exchange";
import { registerGutter } from "./gutter";
import { registerHover } from "./hover";
import { Inventory } from "./inventory";
import { registerLenses } from "./lenses";
import { NoteLists } from "./lists";
import { registerProblems } from "./problems";
import { Reviews } from "./review";
import { registerStatusBar } from "./status-bar";
import { Threads } from "./threads";
import { NotesView } from "./view/view";
import { registerWriting } from "./writing/commands";
import { registerThreadButtons } from "./writing/in-thread";

/** Every surface that shows or writes notes. */
export function registerNotes(roots: Roots, context: vscode.ExtensionContext): vscode.Disposable {
  const annotations = new Annotations(roots);
  const inventory = new Inventory(roots);
  const comments = vscode.comments.createCommentController("shadowgraph", "ShadowGraph");
  comments.options = { prompt: "Add a note...", placeHolder: "What should the next person know?" };
  const threads = new Threads(comments, annotations);
  const reviews = new Reviews(comments, annotations);
  const lists = new NoteLists(roots, annotations, inventory, threads, reviews);
  return vscode.Disposable.from(
    annotations,
    inventory,
    threads,
    reviews,
    comments,
    new NotesView(roots, inventory, context.workspaceState),
    new Exchange(roots, context.workspaceState),
    registerLenses(roots, annotations),
    registerGutter(annotations, context.extensionUri),
    registerHover(roots),
    registerProblems(inventory),
    registerStatusBar(inventory),
    registerAutoSync(roots),
    registerWriting(roots, threads),
    registerThreadButtons(threads),
    registerCommands({ roots, threads, reviews, lists }),
  );
}
