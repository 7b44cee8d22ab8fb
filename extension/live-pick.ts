import * as vscode from "vscode";
import { inertLabel } from "./inert";
import { explain } from "./messages";

/** The last answer stays long enough not to flicker, but not long enough to be clicked. */
const OUTDATED_ITEMS_MS = 150;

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

  /** The query that the items answer. */
  let answered: string | undefined;
  let isClosed = false;
  let clearing: NodeJS.Timeout | undefined;

  async function show(query: string): Promise<void> {
    if (isClosed || picker.value !== query) return;
    const items = await search(query).then(
      (all) => all.map((found) => ({ ...found, found })),
      (error) => [{ label: `$(error) ${inertLabel(explain(error))}` }],
    );
    if (isClosed || picker.value !== query) return;
    clearTimeout(clearing);
    const shown = items.length > 0 || !query ? items : [{ label: "Nothing matches." }];
    picker.items = shown.map((item) => ({ ...item, alwaysShow: true }));
    picker.busy = false;
    answered = query;
  }

  // One search at a time, so that a fast typist does not queue one for each letter.
  let searches = Promise.resolve();
  function queue(query: string): void {
    answered = undefined;
    picker.busy = true;
    clearTimeout(clearing);
    clearing = setTimeout(() => {
      picker.items = [];
    }, OUTDATED_ITEMS_MS);
    searches = searches.then(() => show(query));
  }

  /** An Enter that comes before the answer means the best match for what was typed. */
  async function accepted(): Promise<T | undefined> {
    const query = picker.value;
    if (answered === query) return (picker.selectedItems[0] ?? picker.items[0])?.found;
    await searches;
    return answered === query ? picker.items[0]?.found : undefined;
  }

  return new Promise((resolve) => {
    picker.onDidChangeValue(queue);
    picker.onDidAccept(async () => {
      const found = await accepted();
      if (!found) return;
      resolve(found);
      picker.hide();
    });
    picker.onDidHide(() => {
      isClosed = true;
      clearTimeout(clearing);
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
    queue("");
  });
}
