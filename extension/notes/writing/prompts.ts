// The parts of which forms are made. Backing out of a prompt keeps the value that it had.

import * as vscode from "vscode";
import { inertLabel, inertMessage } from "../../inert";

/** A row of a form, or a heading. */
export type Field<Outcome = void> = vscode.QuickPickItem & {
  choose?: () => Promise<Outcome | undefined> | Promise<void>;
};

export function heading(label: string): vscode.QuickPickItem {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}

export function field(icon: string, name: string, value: string, choose: () => Promise<void>) {
  return { label: `$(${icon}) ${name}`, description: inertLabel(value), choose };
}

/** Shows the fields until one of them gives an outcome. Undefined if the user backs out. */
export async function showForm<Outcome>(
  title: () => string,
  fields: () => (Field<Outcome> | false)[],
): Promise<Outcome | undefined> {
  for (;;) {
    const picked = await vscode.window.showQuickPick(
      fields().filter((each) => each !== false),
      { title: inertLabel(title()), placeHolder: "Pick a line to change it", ignoreFocusOut: true },
    );
    if (!picked) return undefined;
    const outcome = await picked.choose?.();
    if (outcome !== undefined) return outcome;
  }
}

/** `choices` maps each word to what it means. */
export async function askWord<Word extends string>(
  title: string,
  choices: Record<Word, string>,
  current: Word,
): Promise<Word> {
  const items = (Object.keys(choices) as Word[]).map((label) => ({
    label,
    description: choices[label],
  }));
  const picked = await vscode.window.showQuickPick(items, { title, ignoreFocusOut: true });
  return picked?.label ?? current;
}

export async function askText(title: string, prompt: string, value = ""): Promise<string> {
  const options = { title, prompt: inertMessage(prompt), value, ignoreFocusOut: true };
  return (await vscode.window.showInputBox(options)) ?? value;
}
