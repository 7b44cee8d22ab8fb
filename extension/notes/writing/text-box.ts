import * as vscode from "vscode";
import { inertMessage } from "../../inert";
import { explain } from "../../messages";

export interface TextBox {
  title: string;
  prompt: string;
  value: string;
  onChange(text: string): void;
  /** It was closed with none of the ways on. */
  onLeave(): void;
  save(): Promise<unknown>;
  buttons: (vscode.QuickInputButton & { press(): Promise<unknown> })[];
}

/** An input box that stays open, with its text and the reason, for as long as `save` fails. */
export function showTextBox(options: TextBox): void {
  const { title, prompt, value, onChange, onLeave, save, buttons } = options;
  const box = vscode.window.createInputBox();
  box.title = inertMessage(title);
  box.prompt = inertMessage(prompt);
  box.value = value;
  // All of it would be selected, and the first key would replace it.
  box.valueSelection = [value.length, value.length];
  box.buttons = buttons;
  // People look at the code while they write about it.
  box.ignoreFocusOut = true;

  async function submit(action: TextBox["save"]): Promise<void> {
    if (box.busy) return;
    box.busy = true;
    try {
      await action();
      box.hide();
    } catch (error) {
      box.validationMessage = inertMessage(explain(error));
      box.busy = false;
    }
  }

  box.onDidChangeValue((text) => {
    box.validationMessage = undefined;
    onChange(text);
  });
  box.onDidAccept(() => submit(save));
  box.onDidTriggerButton((pressed) => {
    const button = buttons.find((button) => button === pressed);
    if (button) void submit(button.press);
  });
  box.onDidHide(() => {
    if (!box.busy) onLeave();
    box.dispose();
  });
  box.show();
}
