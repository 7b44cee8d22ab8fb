// `npm run benchmark`: see docs/contributing/benchmark.md.
// It starts here so that the npm packages are installed.

import { run } from "./programs";

export function main(args: string[]): void {
  run("python3", ["test/benchmark/benchmark.py", ...args]);
}
