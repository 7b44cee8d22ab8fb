// The native addon's surface. It does not import `vscode`, so the indexer process can use it too.

import type { Action, Api, Changed, ErrorReport, Progress } from "./api";

export type Method = keyof Api["methods"];
export type Params<M extends Method> = Api["methods"][M]["params"];
export type Result<M extends Method> = Api["methods"][M]["result"];
export type ProgressListener = (progress: Progress) => void;

export interface Addon {
  Workspace: new (folder: string, options: { trusted: boolean }) => Workspace;
  findRoot(folder: string): Promise<string | null>;
  schema(): object;
  startLog(): void;
  takeLog(): string[];
}

export interface Workspace {
  isInitialized(): Promise<boolean>;
  request<M extends Method>(
    method: M,
    params: Params<M>,
    onProgress?: ProgressListener,
  ): Promise<{ result: Result<M>; warnings: string[]; changed: Changed | null }>;
  close(): Promise<void>;
}

/** A failure that names the next step. The addon rejects with these. */
export interface Failure extends Error, Omit<ErrorReport, "code"> {
  code: ErrorReport["code"] | OwnCode;
  /** The hint as something that a button can do. */
  action?: Action | null;
  /** The root that was asked. */
  folder?: string;
}

/** For what goes wrong in the extension itself. */
type OwnCode =
  "addon" | "indexer_crashed" | "launcher" | "no_file" | "no_note" | "no_root" | "redrawn";

export function failure(code: Failure["code"], message: string, hint: string): Failure {
  return Object.assign(new Error(message), { code, hint, candidates: [] });
}

export function isFailure(error: unknown): error is Failure {
  return error instanceof Error && "hint" in error;
}

export function loadAddon(file = `${__dirname}/shadowgraph.node`): Addon {
  try {
    return require(file);
  } catch (cause) {
    const platform = `${process.platform}-${process.arch}`;
    const error = failure(
      "addon",
      `ShadowGraph cannot load its engine on ${platform}.`,
      `Install the VSIX built for ${platform}, or build one here with "npm run package".`,
    );
    throw Object.assign(error, { cause });
  }
}
