import { type FSWatcher, readdirSync, watch } from "node:fs";
import path from "node:path";

const LEVELS = 3;

/**
 * Watches `.shadow/` itself. The editor's watcher does not reach above the open folders, and on
 * Linux it never sees into a folder that was made together with its parent, as by a pull.
 */
export class NoteFolders {
  private watchers: FSWatcher[] = [];

  constructor(
    private readonly shadow: string,
    private readonly onChange: (file: string) => void,
  ) {
    this.rearm();
  }

  /** Folders come and go, and a watcher stays with the one that it was started on. */
  rearm(): void {
    const old = this.watchers;
    this.watchers = this.watchFrom(this.shadow, LEVELS);
    for (const watcher of old) watcher.close();
  }

  dispose(): void {
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  private watchFrom(folder: string, levels: number): FSWatcher[] {
    const watchers: FSWatcher[] = [];
    try {
      const watcher = watch(folder, (_, name) => this.onChange(path.join(folder, name ?? "")));
      watchers.push(watcher.on("error", () => watcher.close()));
      // The notes are many, and hold no folders.
      if (levels === 1 || path.basename(folder) === "notes") return watchers;
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (!entry.isDirectory() || entry.name === "cache") continue;
        watchers.push(...this.watchFrom(path.join(folder, entry.name), levels - 1));
      }
    } catch {
      // It is not there yet, or the system has no watchers left. The editor's own still runs.
    }
    return watchers;
  }
}
