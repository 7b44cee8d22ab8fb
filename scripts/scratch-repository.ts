import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { loadAddon, type Method, type Params, type Result } from "../extension/engine/addon";
import { ADDON } from "./paths";
import { output } from "./programs";

/** The user's hooks and signing keys have no business here. Git knows this name on Windows too. */
const GIT_ENV = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" };

/** A throw-away git repository, changed from outside any editor. For the sample and for tests. */
export class ScratchRepository {
  constructor(
    readonly folder: string,
    author: string,
  ) {
    mkdirSync(folder, { recursive: true });
    this.git("init", "--quiet", "--initial-branch=main");
    this.git("config", "user.name", author);
    this.git("config", "user.email", "nobody@example.com");
  }

  path(file: string): string {
    return path.join(this.folder, file);
  }

  read(file: string): string {
    return readFileSync(this.path(file), "utf8");
  }

  write(files: Record<string, string | Uint8Array>): void {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(path.dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), content);
    }
  }

  git(...args: string[]): string {
    return output("git", args, { cwd: this.folder, env: GIT_ENV });
  }

  commit(subject: string, date = new Date()): void {
    const time = date.toISOString();
    const env = { ...GIT_ENV, GIT_AUTHOR_DATE: time, GIT_COMMITTER_DATE: time };
    this.git("add", "--all");
    output("git", ["commit", "--quiet", "--message", subject], { cwd: this.folder, env });
  }

  /** One request to an engine of its own, as the command line would make. */
  async request<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    const workspace = new (loadAddon(ADDON).Workspace)(this.folder, { trusted: true });
    try {
      return (await workspace.request(method, params)).result;
    } finally {
      await workspace.close();
    }
  }
}
