// Makes a copy of sample/bookshop with a history and notes. The engine writes the notes each time,
// so they are always in the current format.

import { cpSync } from "node:fs";
import path from "node:path";
import type { NewNote } from "../extension/engine/api";
import notes from "../sample/notes.json";
import { REPOSITORY } from "./paths";
import { ScratchRepository } from "./scratch-repository";

export const SAMPLE_START_FILE = "shop/pricing.py";

const HOUR_MS = 3_600_000;

export async function createSample(folder: string): Promise<string> {
  cpSync(path.join(REPOSITORY, "sample/bookshop"), folder, { recursive: true });
  const repository = new ScratchRepository(folder, "Bookshop sample");
  await repository.request("add", { notes: notes as NewNote[] });
  repository.commit("Open the shop", new Date(Date.now() - 21 * 24 * HOUR_MS));

  // This leaves the note on shipping_cost stale.
  repository.git("apply", path.join(REPOSITORY, "sample/later-change.patch"));
  repository.commit("Ship free from €25", new Date(Date.now() - 2 * HOUR_MS));

  // From here on, notes are the user's own.
  repository.git("config", "--remove-section", "user");
  return folder;
}
