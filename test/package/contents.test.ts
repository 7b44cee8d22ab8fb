// What the VSIX and the archive hold besides the program.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { marked } from "marked";
import { contributes } from "../../package.json";
import { packageArchive } from "../../scripts/package";
import { REPOSITORY, TEST_VSIX } from "../../scripts/paths";
import { run, unzip } from "../../scripts/programs";

const scratch = mkdtempSync(path.join(tmpdir(), "shadowgraph-test-"));
after(() => rmSync(scratch, { recursive: true }));
unzip(TEST_VSIX, scratch);

const read = (file: string) => readFileSync(path.join(scratch, file), "latin1");
const NOTICES = read("extension/dist/third-party-notices/NOTICES.txt");

/** What every licence in use says, in one wording or another. */
const GRANT = /permission|redistribut|public domain|disclaims copyright|Apache License|CC0/i;

function notice(title: string): string {
  const section = NOTICES.split("\n== ").find((each) => each.startsWith(`${title} `));
  assert(section, `There is no notice for ${title}.`);
  const text = section.slice(section.indexOf("\n"));
  assert.match(text, GRANT, title);
  return text;
}

function captures(text: string, pattern: RegExp): Set<string> {
  return new Set([...text.matchAll(pattern)].map((match) => match.slice(1).join(" ")));
}

test("each crate that left the path of a source file in the addon has its notice", () => {
  const source =
    /\.cargo[\\/]registry[\\/]src[\\/][\w.-]+[\\/]([\w-]+?)-(\d+\.\d+\.\d+[\w.+-]*)[\\/]/g;
  const crates = captures(read("extension/dist/shadowgraph.node"), source);
  assert(crates.size > 40, `Only ${crates.size} were found.`);
  for (const crate of crates) notice(crate);
});

test("the C code inside the crates has its notices", () => {
  const lock = readFileSync(path.join(REPOSITORY, "Cargo.lock"), "utf8");
  const grammars = captures(lock, /^name = "(tree-sitter.*)"/gm);
  assert(grammars.size > 5);
  for (const grammar of grammars) assert.match(notice(grammar), /Copyright \(c\) \d{4}/, grammar);
  assert.match(notice("SQLite"), /May you do good/);
  assert.match(notice("libmimalloc-sys"), /Microsoft Corporation, Daan Leijen/);
  assert.match(notice("tree-sitter"), /Unicode, Inc/);
  assert.doesNotMatch(NOTICES, /<copyright holders>/);
});

test("each npm package that the extension imports has its notice, and no tool has", () => {
  const folder = path.join(REPOSITORY, "extension");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const code = files
    .filter((file) => file.endsWith(".ts"))
    .map((file) => readFileSync(path.join(folder, file)));
  const packages = captures(code.join("\n"), /from "(?!node:|vscode")((?:@[\w-]+\/)?\w[\w.-]*)/g);
  assert(packages.has("cytoscape"));
  for (const name of [...packages, "lodash"]) notice(name);
  assert.doesNotMatch(NOTICES, /^== (esbuild|insta|syn) /m);
});

test("the archive has the licence and the same notices", () => {
  // Any file will do for the program, and a debug build takes long to compress.
  packageArchive(path.join(REPOSITORY, "Cargo.toml"), path.join(scratch, "command.tar.gz"));
  run("tar", ["-xzf", "command.tar.gz"], { cwd: scratch });
  assert.equal(read("third-party-notices/NOTICES.txt"), NOTICES);
  assert.equal(read("LICENSE"), read("extension/LICENSE.txt"));
  assert(existsSync(path.join(scratch, "Cargo.toml")));
});

test("the extension's page names real commands, and has no link or image that leads nowhere", () => {
  const page = read("extension/readme.md");
  // The editor resolves nothing against the extension's own files.
  const targets = captures(marked.parse(page, { async: false }), /(?:href|src)="([^"]*)"/g);
  assert.deepEqual(
    [...targets].filter((target) => !target.startsWith("https://")),
    [],
  );

  const named = captures(page, /\*\*(?:ShadowGraph: )?([^*]+)\*\*/g);
  assert(named.size > 0);
  const titles = contributes.commands.map(({ title }) => title);
  assert.deepEqual(
    [...named].filter((title) => !titles.includes(title)),
    [],
  );
});
