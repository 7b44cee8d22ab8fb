// VS Code forgets the arguments of a quick fix as soon as it asks for fixes again, which it does after
// each move of the cursor, even while their menu is open. A command without arguments cannot lose them.

import * as vscode from "vscode";

export class LastingCommands implements vscode.Disposable {
  private readonly ids = new Map<string, string>();
  private readonly registrations: vscode.Disposable[] = [];

  /** One that does the same. The arguments must be plain data. */
  of({ title, command, arguments: args = [] }: vscode.Command): vscode.Command {
    const key = JSON.stringify([command, args]);
    let id = this.ids.get(key);
    if (!id) {
      id = `_shadowgraph.quickFix.${this.ids.size}`;
      this.ids.set(key, id);
      const run = () => vscode.commands.executeCommand(command, ...args);
      this.registrations.push(vscode.commands.registerCommand(id, run));
    }
    return { title, command: id };
  }

  dispose(): void {
    vscode.Disposable.from(...this.registrations).dispose();
  }
}
