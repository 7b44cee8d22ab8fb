// `impact --tests-for`, with its output handed by a real shell to the real runners.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import type { ScratchRepository } from "../../scripts/scratch-repository";
import { provideTestRunners } from "../../scripts/test-runners";
import { CLI, createProject, scratch } from "../mcp/agent";

/** Each test of the projects below adds a word to this file. */
const LOG = path.join(scratch, "ran");
const PATH = [...provideTestRunners(), path.dirname(CLI[0]), process.env.PATH].join(path.delimiter);

/** Returns the tests that ran. */
function ran(folder: string, script: string): string {
  writeFileSync(LOG, "");
  const env = { ...process.env, PATH, LOG, CARGO_TARGET_DIR: "target" };
  const result = spawnSync("sh", ["-c", script], { cwd: folder, env, encoding: "utf8" });
  assert.equal(result.status, 0, `${script}\n${result.stdout}${result.stderr}`);
  return readFileSync(LOG, "utf8").trim().split(" ").sort().join(" ");
}

function ways(runner: string, command: string) {
  const select = `shadowgraph impact --tests-for ${runner}`;
  return {
    xargs: `${select} | xargs -r ${command}`,
    eval: `eval "${command} $(${select})"`,
    substitution: `${command} $(${select})`,
  };
}

function withChangedFee(file: string, files: Record<string, string>): ScratchRepository {
  const project = createProject(files);
  project.write({ [file]: project.read(file).replace("100", "101") });
  return project;
}

test("pytest runs functions, methods and inherited tests, from any folder", () => {
  const project = withChangedFee("api/shop.py", {
    ".gitignore": ".pytest_cache\n__pycache__\n",
    "api/conftest.py": "",
    "api/shop.py": "def fee():\n    return 100\n",
    "api/log.py": `import os
def ran(name):
    with open(os.environ["LOG"], "a") as log:
        log.write(name + " ")
`,
    "api/tests/test_it's $(odd).py": `import pytest
from log import ran
from shop import fee

@pytest.mark.parametrize("n", ["1", "2"])
def test_fee(n): fee(); ran("fee" + n)
def test_fee_free(): ran("free")

class TestCart:
    def test_total(self): fee(); ran("total")
    def test_empty(self): ran("empty")
`,
    "api/tests/test_mixin.py": `from log import ran
from shop import fee

class Paying:
    def test_pay(self): fee(); ran("pay")
class TestCard(Paying): pass
`,
    "web/fee.test.js": "test('fee', () => {});\n",
  });
  const pytest = ways("pytest", "pytest");
  assert.equal(ran(project.folder, pytest.xargs), "fee1 fee2 pay total");
  assert.equal(ran(project.path("api"), pytest.eval), "fee1 fee2 pay total");
  assert.equal(ran(project.path("web"), pytest.xargs), "");
  project.write({ "poetry.lock": "" });
  assert.equal(ran(project.folder, pytest.xargs), "empty fee1 fee2 free pay total");
});

for (const [runner, command] of [
  ["jest", "jest"],
  ["vitest", "vitest run --globals"],
] as const) {
  test(`${runner} runs nested tests, whatever is in their titles`, () => {
    const head = `const { fee } = require("../fee.js");
const ran = (name) => require("node:fs").appendFileSync(process.env.LOG, name + " ");
`;
    const project = withChangedFee("fee.js", {
      ".gitignore": "node_modules\n",
      "package.json": "{}",
      "fee.js": "exports.fee = function fee() {\n  return 100;\n};\n",
      "(shop)/a.test.js": `${head}
describe("a [cart]", () => {
  describe(String(1), () => {
    it("isn't \\"free\\" (1+1)", () => { fee(); ran("quoted"); });
    it("costs 1.5 € 🛒 | *", () => { fee(); ran("symbols"); });
    it("costs 1.5 € 🛒 | * at most", () => { ran("longer"); });
  });
  for (const n of [1, 2]) it(\`has \${n} items\`, () => { fee(); ran("hole" + n); });
  it("is empty", () => { ran("empty"); });
});
describe("a till", () => {
  beforeEach(() => { fee(); });
  it("opens", () => { ran("opens"); });
});
`,
      "other/b.test.js": `${head}it("a till opens", () => { ran("other"); });\n`,
    });
    const run = ways(runner, command);
    assert.equal(ran(project.folder, run.xargs), "hole1 hole2 opens quoted symbols");
    assert.equal(ran(project.folder, run.eval), "hole1 hole2 opens quoted symbols");
    project.git("mv", "(shop)", "shop");
    project.git("commit", "--quiet", "--message=Rename");
    assert.equal(ran(project.folder, run.substitution), "hole1 hole2 opens quoted symbols");
    project.write({ "package.json": "{ }" });
    const all = "empty hole1 hole2 longer opens other quoted symbols";
    assert.equal(ran(project.folder, run.xargs), all);
  });
}

test("go runs tests and their subtests in several packages", () => {
  const project = withChangedFee("fee.go", {
    "go.mod": "module shop\n\ngo 1.19\n",
    "fee.go": "package shop\n\nfunc Fee() int { return 100 }\n",
    "ran.go": `package shop
import "os"
func Ran(name string) {
	log, _ := os.OpenFile(os.Getenv("LOG"), os.O_APPEND|os.O_WRONLY, 0)
	log.WriteString(name + " ")
}
`,
    "fee_test.go": `package shop
import "testing"
func TestFee(t *testing.T) { t.Run("a b", func(t *testing.T) { Fee(); Ran("sub") }) }
func TestFeeFree(t *testing.T) { Ran("free") }
`,
    "cart/cart_test.go": `package cart
import ("shop"; "testing")
func TestTotal(t *testing.T) { shop.Fee(); shop.Ran("total") }
`,
  });
  const go = ways("go", "go test -count=1 -vet=off");
  assert.equal(ran(project.folder, go.xargs), "sub total");
  assert.equal(ran(project.folder, go.substitution), "sub total");
  project.write({ "go.sum": "" });
  assert.equal(ran(project.folder, go.eval), "free sub total");
});

test("cargo runs inline and integration tests across a workspace", () => {
  const manifest = (name: string) =>
    `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
  const project = withChangedFee("shop/src/pricing.rs", {
    ".gitignore": "target\nCargo.lock\n",
    "Cargo.toml": `[workspace]\nmembers = ["shop", "till"]\nresolver = "2"\n`,
    "shop/Cargo.toml": manifest("shop"),
    "shop/src/lib.rs": `pub mod pricing;
pub fn ran(name: &str) {
    use std::io::Write;
    let log = std::fs::File::options().append(true).open(std::env::var("LOG").unwrap());
    log.unwrap().write_all(format!("{name} ").as_bytes()).unwrap();
}
`,
    "shop/src/pricing.rs": `pub fn fee() -> u8 { 100 }
#[cfg(test)]
mod tests {
    #[test]
    fn charges() { super::fee(); crate::ran("inline"); }
    #[test]
    fn is_free() { crate::ran("free"); }
}
`,
    "shop/tests/api/main.rs": "mod quotes;\n",
    "shop/tests/api/quotes.rs": `#[test]\nfn quotes() { shop::pricing::fee(); shop::ran("api"); }\n`,
    "shop/tests/other.rs": `#[test]\nfn quotes() { shop::ran("other"); }\n`,
    "till/Cargo.toml": `${manifest("till")}[dependencies]\nshop = { path = "../shop" }\n`,
    "till/src/main.rs": `fn main() {}
#[test]
fn opens() { shop::pricing::fee(); shop::ran("till"); }
`,
  });
  const cargo = ways("cargo", "cargo test --offline");
  assert.equal(ran(project.folder, cargo.substitution), "api inline till");
});
