// The command line, for those who have only the extension: `node cli.js ARGS` is `shadowgraph ARGS`.
//
// The addon uses the standard streams itself. Touching `process.stdin` or `process.stdout` first
// would make them non-blocking, and a signal listener would keep Ctrl-C from ending the process.

import { writeSync } from "node:fs";
import { type Addon, isFailure, loadAddon } from "./engine/addon";

/** Kept out of `Addon`, since a call would block every extension in the editor. */
interface CommandLine extends Addon {
  runCli(args: string[]): number;
}

const STDOUT = 1;
const STDERR = 2;
const COULD_NOT_RUN = 2;

function run(args: string[]): number {
  try {
    return (loadAddon() as CommandLine).runCli(args);
  } catch (error) {
    if (!isFailure(error)) throw error;
    const { code, message, hint, candidates } = error;
    if (args.includes("--json")) {
      writeSync(STDOUT, `${JSON.stringify({ error: { code, message, hint, candidates } })}\n`);
    } else {
      const cause = String(error.cause).split("\n")[0];
      writeSync(STDERR, `error: ${message}\ncause: ${cause}\nhint: ${hint}\n`);
    }
    return COULD_NOT_RUN;
  }
}

const args = process.argv.slice(2);
const status = run(args);
// As in the addon, which may not have loaded: a client takes a hook's failure for a refusal.
process.exit(args[0] === "hook" ? 0 : status);
