// The parts of which forms are made.

import * as vscode from "vscode";
import { inertLabel, inertMessage } from "../../inert";
import { showTextBox } from "./text-box";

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

/** `choices` maps each word to what it means. Backing out keeps `current`. */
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

/** Backing out keeps `value`. */
export async function askText(title: string, prompt: string, value = ""): Promise<string> {
  const options = { title, prompt: inertMessage(prompt), value, ignoreFocusOut: true };
  return (await vscode.window.showInputBox(options)) ?? value;
}

/** Hands over the text as it is typed, so that it stays however the box is closed. */
export function typeText(
  title: string,
  prompt: string,
  value: string,
  onChange: (text: string) => void,
): Promise<void> {
  return new Promise((done) => {
    showTextBox({
      title,
      prompt,
      value,
      onChange,
      onLeave: done,
      save: async () => done(),
      buttons: [],
    });
  });
}
