// The extension's entry point. It shows what the engine says, and holds no rules of its own.

import * as vscode from "vscode";
import { contributes } from "../package.json";
import { BlastView } from "./blast/view";
import { registerCommands } from "./commands";
import { Diffs } from "./diffs";
import { type Addon, loadAddon } from "./engine/addon";
import { Roots } from "./engine/roots";
import { log, showError } from "./messages";
import { Annotations } from "./notes/annotations";
import { registerAutoSync } from "./notes/auto-sync";
import { registerGutter } from "./notes/gutter";
import { registerLenses } from "./notes/lenses";
import { NoteLists } from "./notes/lists";
import { Reviews } from "./notes/review";
import { Threads } from "./notes/threads";
import { ReadOnlyDocuments } from "./read-only";

export function activate({ subscriptions, extensionUri }: vscode.ExtensionContext): void {
  const own = <T extends vscode.Disposable>(disposable: T): T => {
    subscriptions.push(disposable);
    return disposable;
  };
  own(log);

  let addon: Addon;
  try {
    addon = loadAddon();
  } catch (error) {
    // Left unregistered, each command would fail with "command not found".
    for (const { command } of contributes.commands) {
      own(vscode.commands.registerCommand(command, () => showError(error)));
    }
    showError(error);
    return;
  }

  const roots = own(new Roots(addon));
  const annotations = own(new Annotations(roots));
  const comments = own(vscode.comments.createCommentController("shadowgraph", "ShadowGraph"));
  const threads = own(new Threads(comments, annotations));
  const reviews = own(new Reviews(comments, annotations));
  own(registerLenses(annotations));
  own(registerGutter(annotations, extensionUri));
  own(registerAutoSync(roots));
  own(
    registerCommands({
      roots,
      threads,
      reviews,
      lists: new NoteLists(roots, annotations, threads, reviews),
      blast: own(new BlastView(roots)),
      diffs: own(new Diffs("shadowgraph-change")),
      reports: own(new ReadOnlyDocuments("shadowgraph-report")),
    }),
  );
}
