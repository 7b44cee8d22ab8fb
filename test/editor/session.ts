// One editor for the tests of a file: starting one takes far longer than any test.

import assert from "node:assert/strict";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator } from "playwright-core";
import { PATIENCE_MS, POLL_MS, Workbench } from "../../scripts/editor/workbench";
import { CACHE, TEST_VSIX } from "../../scripts/paths";
import { ScratchRepository } from "../../scripts/scratch-repository";

export class Session {
  readonly scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "shadowgraph-test-")));
  readonly profile = path.join(this.scratch, "editor");
  private workbench: Workbench | undefined;

  constructor(setUp?: (ui: Workbench) => Promise<void>, settings?: Record<string, unknown>) {
    before(async () => {
      this.workbench = await Workbench.start({ profile: this.profile, vsix: TEST_VSIX, settings });
      await setUp?.(this.workbench);
    });
    after(async () => {
      await this.workbench?.stop();
      rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** A repository with these files committed, and no notes. */
  repository(name: string, files: Record<string, string | Uint8Array>): ScratchRepository {
    const repository = new ScratchRepository(path.join(this.scratch, name), "Test author");
    repository.write(files);
    repository.commit("Start", new Date(Date.now() - 3 * 24 * 3_600_000));
    return repository;
  }

  /** A failure leaves a screenshot in .cache/failures/. */
  test(name: string, body: (ui: Workbench) => Promise<void>): void {
    test(name, async () => {
      assert(this.workbench, "the editor did not start");
      const { page } = this.workbench;
      try {
        await body(this.workbench);
      } catch (error) {
        const file = `${name.replace(/\W+/g, "-")}.png`;
        await page.screenshot({ path: path.join(CACHE, "failures", file) });
        throw error;
      } finally {
        await page.keyboard.press("Escape");
      }
    });
  }
}

/** Repeats `check` until it stops throwing. */
export async function eventually(check: () => unknown): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(POLL_MS);
    }
  }
}

/** Waits until the elements are exactly these, in order. */
export function shows(elements: Locator, expected: (string | RegExp)[]): Promise<void> {
  return eventually(async () => {
    // The editor draws spaces as non-breaking ones.
    const texts = (await elements.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
    const wanted = expected.map((pattern, index) => {
      const text = texts[index] ?? "";
      return pattern instanceof RegExp && pattern.test(text) ? text : pattern;
    });
    assert.deepEqual(texts, wanted);
  });
}

/** Adds a thought from outside the editor, and returns its id and file. */
export async function addThought(repository: ScratchRepository, target: string, text: string) {
  const [note] = await repository.request("add", { notes: [{ target, text }] });
  assert(note);
  return note;
}

export function replaceIn(repository: ScratchRepository, file: string, old: string, now: string) {
  const text = repository.read(file);
  assert(text.includes(old), `${file} has no "${old}"`);
  repository.write({ [file]: text.replace(old, now) });
}
