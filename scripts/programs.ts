// Finds and runs other programs.

import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { REPOSITORY } from "./paths";

export function findOnPath(name: string): string | undefined {
  const suffixes = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => suffixes.map((suffix) => path.join(folder, name + suffix)))
    .find((file) => existsSync(file));
}

/** Runs a program on this terminal, and throws if it fails. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  output(program, args, { stdio: "inherit", ...options });
}

/** Like `run`, but returns what the program wrote to stdout. */
export function output(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  // Windows starts batch files only through a shell, which needs the quotes.
  const shell = program.endsWith(".cmd");
  const quote = (word: string) => (shell ? `"${word}"` : word);
  const result = spawnSync(quote(program), args.map(quote), {
    cwd: REPOSITORY,
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Number.POSITIVE_INFINITY,
    shell,
    ...options,
  });
  if (result.error) {
    throw new Error(`Could not run ${program}. Is it installed? (${result.error.message})`);
  }
  if (result.status !== 0) {
    throw new Error(`This failed: ${program} ${args.join(" ")}\n${result.stderr ?? ""}`);
  }
  return result.stdout?.toString() ?? "";
}

export function unzip(file: string, folder: string): void {
  // The tar of Windows reads zip files, and GNU's does not.
  if (process.platform === "win32") run("tar", ["-xf", file, "-C", folder]);
  else run("unzip", ["-q", file, "-d", folder]);
}
