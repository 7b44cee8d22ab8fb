// The extension's entry point. It shows what the engine says, and holds no rules of its own.

import * as vscode from "vscode";
import { registerAgents } from "./agents/commands";
import { registerBlastRadius } from "./blast/commands";
import { registerCommands } from "./commands";
import { type Addon, loadAddon } from "./engine/addon";
import { Roots } from "./engine/roots";
import { registerHealth, registerWithoutEngine } from "./health/commands";
import { log } from "./messages";
import { Annotations } from "./notes/annotations";
import { registerAutoSync } from "./notes/auto-sync";
import { registerGutter } from "./notes/gutter";
import { registerLenses } from "./notes/lenses";
import { NoteLists } from "./notes/lists";
import { Reviews } from "./notes/review";
import { Threads } from "./notes/threads";

export function activate(context: vscode.ExtensionContext): void {
  const { subscriptions, extensionUri } = context;
  const own = <T extends vscode.Disposable>(disposable: T): T => {
    subscriptions.push(disposable);
    return disposable;
  };
  own(log);

  let addon: Addon;
  try {
    addon = loadAddon();
  } catch (error) {
    own(registerWithoutEngine(error));
    return;
  }

  const roots = own(new Roots(addon));
  own(registerHealth(roots));
  own(registerBlastRadius(roots, context));
  own(registerAgents(roots, context));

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
    }),
  );
}
