import * as vscode from "vscode";
import type { CodeChange } from "./engine/api";
import type { Root } from "./engine/root";
import { inertLabel } from "./inert";
import { inform } from "./messages";
import { ReadOnlyDocuments } from "./read-only";
import { placeName } from "./wording";

const ASIDE_MS = 15_000;

export interface DiffSides {
  before: vscode.Uri;
  after: vscode.Uri;
}

/** Shows two versions of a symbol side by side. */
export class Diffs extends ReadOnlyDocuments {
  /** Stores or updates both texts. The file's name in the address gives them their language. */
  setSides(change: CodeChange, query: string): DiffSides {
    const side = (side: keyof DiffSides) => {
      const fragment = `${side} ${change.symbol ?? ""}`;
      return this.set({ path: `/${change.file}`, query, fragment }, change[side]?.text ?? "");
    };
    return { before: side("before"), after: side("after") };
  }

  async open(
    change: CodeChange,
    { before, after }: DiffSides,
    options: vscode.TextDocumentShowOptions,
  ): Promise<void> {
    const origins = `${change.before?.origin ?? "nothing"} ↔ ${change.after?.origin ?? "gone"}`;
    const title = `${placeName(change)} (${origins})`;
    await vscode.commands.executeCommand("vscode.diff", before, after, title, options);
  }

  async showLastChange(root: Root, target: string): Promise<void> {
    const { changes } = await root.request("diff", { subject: target });
    for (const change of changes) {
      await this.open(change, this.setSides(change, root.uri.fsPath), { preview: true });
      if (!change.message) continue;
      // Who changed it and when is an aside. Why there is nothing to compare with is not.
      if (change.before) vscode.window.setStatusBarMessage(inertLabel(change.message), ASIDE_MS);
      else inform(change.message);
    }
  }
}
