// Typed text stays until it is saved or knowingly discarded. Each test has a file of its own.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { before } from "node:test";
import type { Workbench } from "../../scripts/editor/workbench";
import { eventually, replaceIn, Session, shows } from "./session";

const NAMES = [
  "first",
  "second",
  "third",
  "fourth",
  "fifth",
  "sixth",
  "seventh",
  "eighth",
  "secret",
  "kinds",
  "dropped",
];
const THOUGHTS = {
  third: "Earlier.",
  fourth: "Old fact.",
  fifth: "Doomed.",
  lower: "Below.",
  secret: "Open.",
};

const session = new Session(
  async (ui) => {
    await ui.load(project.folder);
    await ui.run("ShadowGraph: Focus on Notes View");
  },
  { areTestsIndependent: true },
);
const code = (name: string) => `def ${name}(rows):\n    return sorted(rows, key=by_${name})\n`;
const project = session.repository("project", {
  ...Object.fromEntries(NAMES.map((name) => [`${name}.py`, code(name)])),
  "pair.py": `${code("upper")}\n\ndef lower():\n    return 0\n`,
  ".gitignore": "ignored.py\n",
  "ignored.py": code("ignored"),
});

before(async () => {
  const notes = Object.entries(THOUGHTS).map(([target, text]) => ({ target, text }));
  await project.request("add", { notes });
});

/** Opens `NAME.py`, with the cursor in its function NAME, and returns its notes. */
async function open(ui: Workbench, name: string) {
  await ui.open(project.path(`${name}.py`));
  await shows(ui.symbolLenses, ["Add Thought", "0 dependents"]);
  return project.request("notes", { target: `${name}.py` });
}

async function startInPlace(ui: Workbench, text: string): Promise<void> {
  await ui.openThread(ui.symbolLenses.first());
  await ui.writeInThread(text);
}

async function startEditing(ui: Workbench, text: string): Promise<void> {
  await ui.openThread();
  await ui.pressOn(ui.comments, "Edit Note", ui.thread);
  await ui.writeInThread(text);
}

/** Waits for an open field, or reply box, with these lines. */
const fieldHas = (ui: Workbench, ...lines: string[]) =>
  shows(ui.thread.locator(".view-line").filter({ visible: true, hasText: /\S/ }), lines);

const draftRows = (ui: Workbench) => ui.notesView.getByRole("treeitem", { name: /^(New|Edit) / });

const title = (ui: Workbench) => ui.thread.locator(".review-title");

async function fromMenu(ui: Workbench, row: string, action: string): Promise<void> {
  await ui.chooseFromMenu(ui.noteRows.filter({ hasText: row }).first(), action);
}

async function agreeToDiscard(ui: Workbench): Promise<void> {
  await ui.page.locator(".monaco-dialog-box").getByRole("button", { name: "Discard" }).click();
}

async function privacy(target: string): Promise<boolean[]> {
  return (await project.request("notes", { target })).map((note) => note.private);
}

/** Waits until the file's notes are these, each as `KIND on SYMBOL: TEXT`, and no draft is left. */
async function saved(ui: Workbench, target: string, ...expected: string[]): Promise<void> {
  await eventually(async () => {
    const notes = await project.request("notes", { target });
    const found = notes.map(({ kind, symbol, text }) => `${kind} on ${symbol}: ${text}`);
    assert.deepEqual(found.toSorted(), expected.toSorted());
  });
  await shows(draftRows(ui), []);
}

session.test(
  "a field stays after an empty text, a form that is left and a failed write",
  async (ui) => {
    await open(ui, "first");
    await ui.openThread(ui.symbolLenses.first());
    await ui.press("Add Thought");
    await ui.notifications.getByText(/text is empty/).waitFor();
    await ui.writeInThread("One.\nTwo.");

    await ui.press("Constraint...");
    await ui.pick("New constraint", "Severity");
    await ui.pick("Severity", "low");
    await ui.picks.filter({ hasText: /Severity.*low/ }).waitFor();
    await ui.page.keyboard.press("Escape");
    await fieldHas(ui, "One.", "Two.");

    project.write({ ".shadow/config.toml": "exclude = [" });
    try {
      await ui.press("Add Thought");
      await ui.notifications.getByText(/^(?!ShadowGraph:).*config\.toml/).waitFor();
      await ui.thread.getByText("Markdown", { exact: true }).waitFor();
      await fieldHas(ui, "One.", "Two.");
    } finally {
      rmSync(project.path(".shadow/config.toml"));
    }

    await ui.press("Constraint...");
    await ui.picks.filter({ hasText: /Severity.*low/ }).waitFor();
    await ui.pick("New constraint", "Save constraint");
    await saved(ui, "first.py", "constraint on function:first: One.\nTwo.");
    await ui.run("Notifications: Clear All Notifications");
  },
);

session.test("the reply box keeps its text through a lens click and a rename", async (ui) => {
  await open(ui, "third");
  await ui.openThread();
  await ui.thread.getByText("Add a note...").click();
  await ui.writeInThread("Later.");
  await shows(draftRows(ui), [/^Later\./]);
  await ui.lenses.click();
  await shows(ui.thread, []);
  await ui.openThread();
  await fieldHas(ui, "Later.");

  await ui.type(1, 5, "the_");
  await ui.save();
  await shows(title(ui), ["the_third"]);
  await fieldHas(ui, "Later.");
  await ui.press("Add Thought");
  const both = ["Earlier.", "Later."];
  await saved(ui, "third.py", ...both.map((text) => `thought on function:the_third: ${text}`));
  await shows(ui.comments, both);
});

session.test("a thread that began as a draft keeps its own replies", async (ui) => {
  await ui.open(project.path("pair.py"));
  await shows(ui.lenses, ["1 thought"]);
  await startInPlace(ui, "Above.");
  await ui.press("Add Thought");
  await shows(ui.comments, ["Above."]);
  await ui.thread.getByText("Add a note...").click();
  await ui.writeInThread("Up.");
  await shows(draftRows(ui), [/^Up\. ?New thought on upper$/]);

  await ui.openThread(ui.lenses.nth(1));
  await ui.thread.filter({ hasText: "Below." }).getByText("Add a note...").click();
  await ui.writeInThread("Down.");
  await shows(draftRows(ui), [/on upper$/, /^Down\. ?New thought on lower$/]);

  // The click comes on the heels of a keystroke, and so while the other draft's row is redrawn.
  const first = draftRows(ui).first();
  await first.hover();
  const discard = await first.getByRole("button", { name: "Discard Draft" }).elementHandle();
  await Promise.all([ui.page.keyboard.insertText(" Far."), discard?.dispatchEvent("click")]);
  await agreeToDiscard(ui);
  await fieldHas(ui, "Down. Far.");
  await shows(draftRows(ui), [/^Down\. Far\./]);

  await ui.pressOn(first, "Discard Draft");
  await agreeToDiscard(ui);
  await fieldHas(ui);
  await shows(draftRows(ui), []);
});

session.test("the notification of a draft that is left discards it, after asking", async (ui) => {
  await open(ui, "dropped");
  await ui.run("ShadowGraph: Add Thought");
  await ui.quickInput.getByText("Add a thought to dropped").waitFor();
  await ui.page.keyboard.insertText("Never mind.");
  await shows(draftRows(ui), [/^Never mind\./]);
  await ui.page.keyboard.press("Escape");
  const toast = ui.page.locator(".notification-toast", { hasText: "The thought is not saved" });
  await toast.getByRole("button", { name: "Discard" }).click();
  await agreeToDiscard(ui);
  await saved(ui, "dropped.py");
});

session.test("an edit stays with a note that is made private meanwhile", async (ui) => {
  await open(ui, "secret");
  await startEditing(ui, "Between us.");
  await shows(draftRows(ui), [/^Between us/]);
  await fromMenu(ui, "Open.", "Make Private");
  await ui.page.locator(".statusbar").getByText("The thought is now private").waitFor();
  await ui.press("Save");
  await saved(ui, "secret.py", "thought on function:secret: Between us.");
  assert.deepEqual(await privacy("secret.py"), [true]);
});

session.test("drafts of two kinds on one function stay apart", async (ui) => {
  await open(ui, "kinds");
  await startInPlace(ui, "A musing.");
  await ui.goTo(1, 5);
  await ui.run("ShadowGraph: Add Constraint");
  await ui.quickInput.getByText("Add a constraint to kinds").waitFor();
  await ui.page.keyboard.insertText("A rule");
  await shows(draftRows(ui), [/^A musing\. ?New thought/, /^A rule ?New constraint/]);
  await ui.page.keyboard.press("Escape");
  await ui.press("Add Thought");
  await shows(ui.comments, ["A musing."]);

  await ui.run("ShadowGraph: Add Thought");
  await ui.quickInput.getByText("Add a thought to kinds").waitFor();
  assert.equal(await ui.inputBox.inputValue(), "");
  await ui.page.keyboard.press("Escape");
  await ui.run("ShadowGraph: Add Constraint");
  await ui.quickInput.getByText("Add a constraint to kinds").waitFor();
  await ui.page.keyboard.insertText(", kept.");
  await ui.page.keyboard.press("Enter");
  await ui.pick("New constraint", "Save constraint");
  await saved(
    ui,
    "kinds.py",
    "thought on function:kinds: A musing.",
    "constraint on function:kinds: A rule, kept.",
  );
  await ui.run("Notifications: Clear All Notifications");
});

session.test("an edit that would overwrite another shows both first", async (ui) => {
  const [note] = await open(ui, "fourth");
  assert(note);
  await startEditing(ui, "My fact.");
  await project.request("edit", { id: note.id, text: "New fact.", title: "Theirs" });
  await ui.press("Save");
  await ui.thread.getByText("Saved while you were editing").waitFor();
  await shows(ui.comments.filter({ hasText: /\S/ }), ["New fact."]);
  await fieldHas(ui, "My fact.");
  assert.match(project.read(note.path), /New fact\./);

  await ui.writeInThread("Both facts.");
  await shows(draftRows(ui), [/^Both facts/]);
  // The form carries on with the same draft, which has taken the part that was not in the clash.
  await fromMenu(ui, "Theirs", "Edit Checks");
  await ui.pick("Edit the thought", /Title.*Theirs/);
  await ui.quickInput.getByText("A few words for lists.").waitFor();
  await ui.page.keyboard.insertText(" and mine");
  await ui.page.keyboard.press("Escape");
  await ui.picks.filter({ hasText: /Title.*Theirs and mine/ }).waitFor();
  await ui.pick("Edit the thought", "Save thought");
  await saved(ui, "fourth.py", "thought on function:fourth: Both facts.");
  assert.match(project.read(note.path), /Theirs and mine/);
});

session.test("an edit of a note that has gone is saved as a new, private one", async (ui) => {
  const [note] = await open(ui, "fifth");
  assert(note);
  await startEditing(ui, "Still true.");
  rmSync(project.path(note.path));
  await ui.press("Save");
  await ui.notifications.getByText(/^The note that you were editing is gone/).waitFor();
  await ui.press("Add Thought");
  await saved(ui, "fifth.py", "thought on function:fifth: Still true.");
  assert.deepEqual(await privacy("fifth.py"), [true]);
  await ui.run("Notifications: Clear All Notifications");
});

session.test("a constraint of several lines stays one, though renamed from outside", async (ui) => {
  await open(ui, "sixth");
  await ui.run("ShadowGraph: Add Constraint");
  await ui.quickInput.getByText("Add a constraint to sixth").waitFor();
  await ui.inputBox.fill("Sorted.");
  await ui.quickInput.getByRole("button", { name: "Write Several Lines in Place" }).click();
  await fieldHas(ui, "Sorted.");
  await ui.writeInThread("Sorted.\nAlways.");
  replaceIn(project, "sixth.py", "def sixth", "def the_sixth");
  await shows(title(ui), ["the_sixth"]);
  await ui.thread.getByRole("button", { name: /^Constraint.*Enter/ }).waitFor();
  await ui.page.keyboard.press("ControlOrMeta+Enter");
  await ui.picks.filter({ hasText: "Save constraint" }).waitFor();
  // A new function with the old name does not take it.
  replaceIn(project, "sixth.py", "def the_sixth", "def sixth():\n    return 0\n\n\ndef the_sixth");
  await ui.editor.locator(".view-line", { hasText: "def sixth():" }).waitFor();
  await ui.pick("New constraint", "Save constraint");
  await saved(ui, "sixth.py", "constraint on function:the_sixth: Sorted.\nAlways.");
});

session.test("a form that is left is kept, and forgets an error with its check", async (ui) => {
  await open(ui, "seventh");
  await ui.run("ShadowGraph: Add Constraint");
  await ui.answer("Add a constraint to seventh", "No floats.");
  await ui.pick("New constraint", "Add a check");
  await ui.pick("Add a check", "Never calls");
  await ui.answer("Never calls", "float()");
  await ui.picks.filter({ hasText: "Never calls float()" }).waitFor();
  await ui.page.keyboard.press("Escape");
  await ui.notifications.getByText(/^The constraint is not saved\. It is kept/).waitFor();

  await draftRows(ui).click();
  await ui.pick("New constraint", "Save constraint");
  const error = ui.picks.filter({ hasText: "Not saved" });
  await error.waitFor();
  await ui.pick("New constraint", "Never calls float()");
  await ui.pick("Never calls float()", "Remove");
  await ui.picks.filter({ hasText: "Add a check" }).waitFor();
  assert.equal(await error.count(), 0);
  await ui.pick("New constraint", "Save constraint");
  await saved(ui, "seventh.py", "constraint on function:seventh: No floats.");
  await ui.run("Notifications: Clear All Notifications");
});

session.test("a field outlasts its tab, and is discarded only after asking", async (ui) => {
  await open(ui, "eighth");
  await startInPlace(ui, "Half a mind.");
  await shows(draftRows(ui), [/^Half a mind\./]);
  await ui.run("View: Close All Editors");
  await shows(ui.activeTab, []);
  await draftRows(ui).click();
  await fieldHas(ui, "Half a mind.");
  await ui.thread.locator(".monaco-editor.focused").waitFor();
  const dialog = ui.page.locator(".monaco-dialog-box", { hasText: "Discard this thought?" });
  await ui.page.keyboard.press("Escape");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await fieldHas(ui, "Half a mind.");

  await ui.press("Cancel");
  await agreeToDiscard(ui);
  await shows(ui.thread, []);
  await saved(ui, "eighth.py");
});

session.test("an ignored file's functions offer nothing, but the file takes a note", async (ui) => {
  await ui.open(project.path("ignored.py"));
  await ui.run("ShadowGraph: Add Thought");
  await ui.answer("Add a thought to ignored.py", "Generated.");
  await shows(ui.lenses, ["This file: 1 thought"]);
  await shows(ui.symbolLenses, []);
});

session.test("a draft follows its function through a rename and a reload", async (ui) => {
  await open(ui, "second");
  await startInPlace(ui, "Stable,\non purpose.");
  await ui.type(1, 5, "the_");
  await ui.save();
  await shows(draftRows(ui), [/^Stable, on purpose\. ?New thought on the_second$/]);
  // The field has not taken the focus from the code.
  await shows(ui.thread.locator(".monaco-editor.focused"), []);

  await ui.reload();
  await shows(title(ui), ["the_second"]);
  await fieldHas(ui, "Stable,", "on purpose.");
  await ui.run("ShadowGraph: Focus on Notes View");
  await shows(draftRows(ui), [/^Stable/]);
  await ui.press("Add Thought");
  await saved(ui, "second.py", "thought on function:the_second: Stable,\non purpose.");
});
