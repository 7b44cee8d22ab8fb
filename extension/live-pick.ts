import * as vscode from "vscode";
import { inertLabel } from "./inert";
import { explain } from "./messages";

/** A quick pick whose items, and their order, come from a search on each keystroke. */
export function livePick<T extends vscode.QuickPickItem>(
  { title, placeholder }: { title: string; placeholder: string },
  search: (query: string) => Promise<T[]>,
): Promise<T | undefined> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { found?: T }>();
  picker.title = inertLabel(title);
  picker.placeholder = placeholder;
  // Not in the typings, but honoured: without it, VS Code ranks the items by their labels.
  Object.assign(picker, { sortByLabel: false, matchOnLabel: false });

  async function show(query: string): Promise<void> {
    if (picker.value !== query) return;
    const items = await search(query).then(
      (all) => all.map((found) => ({ ...found, found })),
      (error) => [{ label: `$(error) ${inertLabel(explain(error))}` }],
    );
    if (picker.value !== query) return;
    const shown = items.length > 0 || !query ? items : [{ label: "Nothing matches." }];
    picker.items = shown.map((item) => ({ ...item, alwaysShow: true }));
    picker.busy = false;
  }

  // One search at a time, so that a fast typist does not queue one for each letter.
  let searches = Promise.resolve();
  function queue(query: string): void {
    picker.busy = true;
    searches = searches.then(() => show(query));
  }

  return new Promise((resolve) => {
    picker.onDidChangeValue(queue);
    picker.onDidAccept(() => {
      const found = picker.selectedItems[0]?.found;
      if (!found) return;
      resolve(found);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
    queue("");
  });
}
