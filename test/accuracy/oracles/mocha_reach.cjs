// Mocha hooks that record which functions each passing test enters, from V8's call counts.
// They run in the project's root, where acorn is installed, and append JSON lines to $REACH_LOG.
const { appendFileSync, readFileSync } = require("node:fs");
const { Session } = require("node:inspector");
const { createRequire } = require("node:module");
const path = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");

const acorn = createRequire(path.resolve("package.json"))("acorn");
const session = new Session();
session.connect();
session.post("Profiler.enable");
session.post("Profiler.startPreciseCoverage", { callCount: true });

function* functionsBelow(node) {
  if (node.type?.includes("Function")) yield node;
  for (const child of Object.values(node)) {
    if (child && typeof child === "object") yield* functionsBelow(child);
  }
}

const parsed = new Map();

function read(file) {
  if (!parsed.has(file)) {
    const text = readFileSync(file, "utf8");
    const tree = acorn.parse(text, { ecmaVersion: "latest", locations: true });
    parsed.set(file, { text, nodes: [...functionsBelow(tree)] });
  }
  return parsed.get(file);
}

/** The project's functions that were called since this was last asked. */
function* takeEntered() {
  let scripts;
  // A session on its own thread answers before `post` returns.
  session.post("Profiler.takePreciseCoverage", (error, coverage) => {
    if (error) throw error;
    scripts = coverage.result;
  });
  for (const { url, functions } of scripts) {
    if (!url.startsWith(pathToFileURL(".").href) || url.includes("/node_modules/")) continue;
    const file = path.relative(".", fileURLToPath(url));
    const { text, nodes } = read(file);
    for (const { functionName, ranges } of functions) {
      const [{ startOffset, endOffset, count }] = ranges;
      // V8 starts a method at its name, and acorn at its parameters.
      const node = nodes.find(({ start, end }) => start >= startOffset && end === endOffset);
      if (count && node)
        yield { file, name: functionName, node, text: text.slice(startOffset, endOffset) };
    }
  }
}

function describe({ file, name, node }) {
  const first = node.body.type === "BlockStatement" && node.body.body[0]?.loc.start;
  const brace = node.body.loc.start.line;
  if (!first || first.line === brace) return [];
  return {
    file,
    line: node.loc.start.line,
    name: name || "(anonymous)",
    after_line: brace,
    indent: first.column,
  };
}

exports.mochaHooks = {
  beforeAll() {
    Array.from(takeEntered());
  },
  afterEach() {
    const entered = [...takeEntered()];
    if (this.currentTest.state !== "passed") return;
    const test = entered.find(({ text }) => text === this.currentTest.body);
    const run = { test: [test.file, test.node.loc.start.line], entered: entered.flatMap(describe) };
    appendFileSync(process.env.REACH_LOG, `${JSON.stringify(run)}\n`);
  },
};
