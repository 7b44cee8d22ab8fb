import * as vscode from "vscode";
import { inertMessage } from "../inert";
import { explain } from "../messages";

export interface TextBox {
  title: string;
  prompt: string;
  value?: string;
  save(text: string): Promise<unknown>;
}

/** An input box that stays open, with its text and the reason, for as long as `save` fails. */
export function showTextBox({ title, prompt, value = "", save }: TextBox): void {
  const box = vscode.window.createInputBox();
  box.title = inertMessage(title);
  box.prompt = inertMessage(prompt);
  box.value = value;
  box.valueSelection = [value.length, value.length];
  // People look at the code while they write about it.
  box.ignoreFocusOut = true;

  box.onDidChangeValue(() => {
    box.validationMessage = undefined;
  });
  box.onDidAccept(async () => {
    if (box.busy) return;
    box.busy = true;
    try {
      await save(box.value);
      box.hide();
    } catch (error) {
      box.validationMessage = inertMessage(explain(error));
      box.busy = false;
    }
  });
  box.onDidHide(() => box.dispose());
  box.show();
}
