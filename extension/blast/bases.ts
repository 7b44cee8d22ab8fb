import * as vscode from "vscode";
import type { Root } from "../engine/root";
import { inertLabel } from "../inert";

/**
 * Asks what each root's work started from: once for all the roots that have the same default branch.
 * Undefined if the user backs out.
 */
export async function askBases(roots: Root[]): Promise<Record<string, string> | undefined> {
  const byDefault = new Map<string, Root[]>();
  for (const root of roots) {
    const branch = (await root.request("default_branch", {})) ?? "";
    byDefault.set(branch, [...(byDefault.get(branch) ?? []), root]);
  }

  const bases: Record<string, string> = {};
  for (const [value, group] of byDefault) {
    const where = roots.length > 1 ? ` in ${group.map(({ name }) => name).join(", ")}` : "";
    const answer = await vscode.window.showInputBox({
      title: inertLabel(`Show Impact${where}`),
      prompt: "The branch, tag or commit that your work started from.",
      placeHolder: "Leave it empty for only the uncommitted work",
      value,
    });
    if (answer === undefined) return undefined;
    for (const { uri } of group) bases[uri.fsPath] = answer.trim() || "HEAD";
  }
  return bases;
}
