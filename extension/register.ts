import * as vscode from "vscode";
import type { Root } from "./engine/root";
import type { Roots } from "./engine/roots";
import { activeRoot } from "./focus";
import { showError } from "./messages";

/** Registers each command as `shadowgraph.NAME`. A failure is shown with its next step. */
export function register(
  commands: Record<string, (...args: never[]) => unknown>,
): vscode.Disposable {
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`shadowgraph.${name}`, async (...args: never[]) => {
        try {
          await run(...args);
        } catch (error) {
          showError(error);
        }
      }),
    ),
  );
}

/** A command that acts on the root that the user is in, or picks. */
export function onRoot(roots: Roots, action: (root: Root) => unknown): () => Promise<void> {
  return async () => {
    const root = await activeRoot(roots);
    if (root) await action(root);
  };
}
