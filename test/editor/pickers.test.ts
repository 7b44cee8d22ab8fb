// The pickers that search as you type: Re-attach, and Search Notes.

import assert from "node:assert/strict";
import type { Workbench } from "../../scripts/editor/workbench";
import { addThought, Session, shows } from "./session";

const session = new Session(async (ui) => {
  await addThought(project, "app.py#start", "Wanders about.");
  await addThought(project, "store/disk.py#flush", "Survives a crash.");
  await ui.load(project.folder);
});
const project = session.repository("project", {
  "app.py": "def start():\n    return 1\n\n\ndef stop():\n    return 2\n",
  "store/disk.py": "def flush():\n    return 3\n",
  "store/schema.sql": "CREATE TABLE carts (id INTEGER);\n",
});

async function reattach(ui: Workbench, from: string): Promise<void> {
  await ui.run("ShadowGraph: Search Notes");
  await ui.pick("Search Notes", "Wanders about.");
  await shows(ui.comments, ["Wanders about."]);
  await ui.pressOn(ui.comments, "Re-attach Note", ui.thread);
  await ui.quickInput.getByText(`Re-attach the thought from ${from}`).waitFor();
}

/** Sends the Enter on the heels of the text, so that no search can have answered in between. */
async function typeAndEnter(ui: Workbench, text: string): Promise<void> {
  const { keyboard } = ui.page;
  await keyboard.press("ControlOrMeta+a");
  await Promise.all([keyboard.insertText(text), keyboard.press("Enter")]);
}

async function placeOfNote(): Promise<unknown[]> {
  const note = (await project.request("notes", {})).find(({ text }) => text === "Wanders about.");
  return [note?.file, note?.symbol];
}

session.test("an Enter that comes before the answer takes what was typed", async (ui) => {
  await reattach(ui, "start");
  await ui.inputBox.fill("flush");
  await shows(ui.picks, [/^flush/]);
  await typeAndEnter(ui, "stop");
  const toast = ui.page.locator(".notification-toast", { hasText: "to stop in app.py:5." });
  await toast.getByRole("button", { name: "Show Note" }).click();
  await shows(ui.comments, ["Wanders about."]);
  assert.deepEqual(await placeOfNote(), ["app.py", "function:stop"]);

  await ui.run("ShadowGraph: Search Notes");
  await ui.quickInput.getByText("Search Notes").waitFor();
  await ui.inputBox.fill("wanders");
  await shows(ui.picks, [/^Wanders about/]);
  await typeAndEnter(ui, "crash");
  await shows(ui.comments, ["Survives a crash."]);
});

session.test("Re-attach finds files and folders, and says where the note went", async (ui) => {
  await reattach(ui, "stop");
  await ui.inputBox.fill("schema");
  await shows(ui.picks, [/^store\/schema\.sql ?file$/]);
  await ui.inputBox.fill("stor");
  await shows(ui.picks, [/^store ?folder$/]);
  await ui.pick("Re-attach", "folder");
  await ui.notifications.getByText("Re-attached the thought to store.").waitFor();
  assert.deepEqual(await placeOfNote(), ["store", null]);
});
