import * as vscode from "vscode";
import { inertMessage } from "../../inert";
import { explain } from "../../messages";

export interface TextBox {
  title: string;
  prompt: string;
  save(text: string): Promise<unknown>;
  /** Other ways on, which take the text that has been typed so far. */
  buttons?: (vscode.QuickInputButton & { press(text: string): Promise<unknown> })[];
}

/** An input box that stays open, with its text and the reason, for as long as `save` fails. */
export function showTextBox({ title, prompt, save, buttons = [] }: TextBox): void {
  const box = vscode.window.createInputBox();
  box.title = inertMessage(title);
  box.prompt = inertMessage(prompt);
  box.buttons = buttons;
  // People look at the code while they write about it.
  box.ignoreFocusOut = true;

  async function submit(action: TextBox["save"]): Promise<void> {
    if (box.busy) return;
    box.busy = true;
    try {
      await action(box.value);
      box.hide();
    } catch (error) {
      box.validationMessage = inertMessage(explain(error));
      box.busy = false;
    }
  }

  box.onDidChangeValue(() => {
    box.validationMessage = undefined;
  });
  box.onDidAccept(() => submit(save));
  box.onDidTriggerButton((pressed) => {
    const button = buttons.find((button) => button === pressed);
    if (button) void submit(button.press);
  });
  box.onDidHide(() => box.dispose());
  box.show();
}
