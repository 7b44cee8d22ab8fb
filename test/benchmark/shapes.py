"""Shapes of code and notes whose cost is apt to grow with the square of their size.

Each builds a project of size `n`, and returns the step that is measured.
"""

from __future__ import annotations

import itertools
import json
import random
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from timing import Run, run

Step = Callable[[], Run]
Note = dict[str, object]
FUNCTIONS_PER_FILE = 20


class Sketch:
    """A scratch repository that a shape is drawn in."""

    def __init__(self, root: Path, cli: Path) -> None:
        self.root, self.cli, self.random = root, cli, random.Random(1)
        root.mkdir()
        run(["git", "init"], root)

    def write(self, path: str, text: str | Iterable[str]) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text("".join(text), "utf-8")

    def add(self, notes: Iterable[Note]) -> None:
        run([self.cli, "add", "--batch"], self.root, json.dumps(list(notes)))

    def cold(self) -> Run:
        shutil.rmtree(self.root / ".shadow/cache", ignore_errors=True)
        return run([self.cli, "index"], self.root)

    def warm(self, *arguments: str, status: int = 0) -> Step:
        step = partial(run, [self.cli, *arguments], self.root, status=status)
        step()
        return step

    def functions(self, folder: str, letter: str, count: int) -> list[str]:
        """Python functions that are alike but not the same. Returns their names."""
        number = self.random.randrange
        names = [f"{letter}{i}" for i in range(count)]
        for first in range(0, count, FUNCTIONS_PER_FILE):
            lines = []
            for name in names[first : first + FUNCTIONS_PER_FILE]:
                lines.append(f"def {name}(a, b):\n")
                lines += [f"    v{j} = op{number(500)}(a) + b.k{number(300)}\n" for j in range(4)]
            self.write(f"{folder}/{letter}{first}.py", lines)
        return names


def thought(target: str) -> Note:
    return {"target": target, "text": "A reason."}


def rule(target: str, callee: str) -> Note:
    checks = [{"kind": "never_calls", "value": callee}]
    return {**thought(target), "severity": "critical", "checks": checks}


def orphans(*command: str) -> Callable[[Sketch, int], Step]:
    def draw(sketch: Sketch, n: int) -> Step:
        sketch.add(map(thought, sketch.functions("old", "f", n)))
        shutil.rmtree(sketch.root / "old")
        sketch.functions("new", "g", 5 * n)
        return sketch.warm(*command)

    return draw


def moved_notes(sketch: Sketch, n: int) -> Step:
    sketch.add(map(thought, sketch.functions("old", "f", n)))
    sketch.functions("other", "g", 4 * n)
    (sketch.root / "old").rename(sketch.root / "new")
    return sketch.warm("notes")


def ranges(sketch: Sketch, n: int) -> Step:
    lines = [f"setting {i} is {sketch.random.randrange(999)}\n" for i in range(5 * n)]
    sketch.write("settings.txt", lines)
    sketch.add(thought(f"settings.txt:{5 * i + 1}-{5 * i + 2}") for i in range(n))
    sketch.write(
        "settings.txt", (f"new {line}" if i % 10 == 0 else line for i, line in enumerate(lines))
    )
    return sketch.warm("notes")


def ranges_in_code(sketch: Sketch, n: int) -> Step:
    def code(callee: str) -> Iterable[str]:
        for i in range(n):
            yield f"def f{i}(a):\n    if a > {i}:\n        a = g(a, {i})\n    return {callee}(a)\n"

    sketch.write("big.py", code("old"))
    sketch.add(thought(f"big.py:{4 * i + 3}-{4 * i + 3}") for i in range(n))
    sketch.write("big.py", ["import new\n", *code("new")])
    return sketch.warm("notes")


def keys(sketch: Sketch, n: int) -> Step:
    sketch.write("app.yml", (f"job{i}:\n  retries: {i}\n" for i in range(n)))
    sketch.add(thought(f"app.yml#job{i}.retries") for i in range(n))
    sketch.write("app.yml", (f"job{i}:\n  retries: {i + i % 2}\n" for i in range(n)))
    return sketch.warm("notes")


def barrel(sketch: Sketch, n: int) -> Step:
    for i in range(n):
        used = f"f{(i + 1) % n}"
        code = f'import {{ {used} }} from "./index"\nexport function f{i}() {{ {used}() }}\n'
        sketch.write(f"m{i}.ts", code)
    sketch.write("index.ts", (f'export * from "./m{i}"\n' for i in range(n)))
    return sketch.cold


def barrel_after_edit(sketch: Sketch, n: int) -> Step:
    barrel(sketch, n)()
    original, edits = (sketch.root / "m0.ts").read_text("utf-8"), itertools.count()

    def step() -> Run:
        sketch.write("m0.ts", f"{original}export function more{next(edits)}() {{}}\n")
        return run([sketch.cli, "index"], sketch.root)

    return step


def umbrella_header(sketch: Sketch, n: int) -> Step:
    for i in range(n):
        sketch.write(f"m{i}.h", f"int f{i}(void);\n")
        code = f'#include "all.h"\nint f{i}(void) {{ return f{(i + 1) % n}(); }}\n'
        sketch.write(f"m{i}.c", code)
    sketch.write("all.h", (f'#include "m{i}.h"\n' for i in range(n)))
    return sketch.cold


def go_interfaces(sketch: Sketch, n: int) -> Step:
    sketch.write("go.mod", "module m\n")
    code = "package p\ntype C interface { Close() error }\ntype T struct{}\n"
    for i in range(n):
        sketch.write(f"p{i}/a.go", code + "func (T) Close() error { return nil }\n")
    return sketch.cold


def go_signatures(sketch: Sketch, n: int) -> Step:
    sketch.write("go.mod", "module m\n")
    code = "package p\ntype Key struct{}\ntype G interface { Get(Key) error }\ntype T struct{}\n"
    for i in range(n):
        sketch.write(f"p{i}/a.go", code + "func (T) Get(Key) error { return nil }\n")
    return sketch.cold


def go_blast(sketch: Sketch, n: int) -> Step:
    go_interfaces(sketch, n)
    return sketch.warm("blast", "p0/a.go#T.Close")


def implementations(sketch: Sketch, n: int) -> Step:
    sketch.write("I.java", "interface I { void run(); }\n")
    sketch.write("api/U.java", "class U {}")
    sketch.add([rule("api", "System.exit")])
    callers = (f"void u{i}(I x) {{ x.run(); }}\n" for i in range(n))
    sketch.write("api/U.java", ["class U {\n", *callers, "}"])
    sketch.write(
        "C.java", (f"class C{i} implements I {{ public void run() {{}} }}\n" for i in range(n))
    )
    return sketch.warm("check")


def subclasses(sketch: Sketch, n: int) -> Step:
    method = "    def run(self): self.step()\n    def step(self): pass\n"
    classes = (f"class C{i + 1}(C{i}):\n{method}" for i in range(n))
    sketch.write("chain.py", [f"class C0:\n{method}", *classes])
    sketch.add([rule("chain.py", "os.system")])
    return sketch.warm("check")


def many_rules(sketch: Sketch, n: int) -> Step:
    modules = n // 10
    for i in range(modules):
        other = f"m{(i + 1) % modules}"
        code = (
            f"def f{j}():\n    {other}.f{j}(); {other}.f{(j + 1) % 100}()\n" for j in range(100)
        )
        sketch.write(f"m{i}.py", [f"import {other}\n", *code])
    sketch.add(rule(f"m{i % modules}.py#f{i // modules}", "os.system") for i in range(n))
    return sketch.warm("check")


def long_paths(sketch: Sketch, n: int) -> Step:
    """Each of `n` functions breaks the rule, by way of the same `n` others."""
    sketch.write("api.py", "def start(): pass\n")
    sketch.add([rule("api.py", "os.system")])
    callers = (f"def start{i}(): f0()\n" for i in range(n))
    sketch.write("api.py", ["from deep import f0\n", *callers])
    code = (f"def f{i}(): f{i + 1}()\n" for i in range(n))
    sketch.write("deep.py", ["import os\n", *code, f"def f{n}(): os.system('ls')\n"])
    return sketch.warm("check", status=1)


def else_if(sketch: Sketch, n: int) -> Step:
    branches = (f"  else if (x === {i}) {{ g({i}); }}\n" for i in range(n))
    sketch.write("a.js", ["function f(x) {\n  if (x < 0) { g(0); }\n", *branches, "}\n"])
    return sketch.cold


def table(sketch: Sketch, n: int) -> Step:
    rows = (f"  0x{i % 256:02x}," * 12 + "\n" for i in range(n))
    sketch.write("table.c", ["const unsigned char font[] = {\n", *rows, "};\n"])
    return sketch.cold


def routes(sketch: Sketch, n: int) -> Step:
    for first in range(0, n, FUNCTIONS_PER_FILE):
        numbers = range(first, first + FUNCTIONS_PER_FILE)
        handlers = (f'@app.get("/api/r{i}/{{id}}")\ndef h{i}(id): pass\n' for i in numbers)
        sketch.write(f"api/r{first}.py", ["from main import app\n", *handlers])
        requests = (f"export const c{i} = (id) => fetch(`/api/r{i}/${{id}}`);\n" for i in numbers)
        sketch.write(f"web/c{first}.js", requests)
    sketch.write("main.py", "from fastapi import FastAPI\napp = FastAPI()\n")
    return sketch.cold


def doubt(sketch: Sketch, n: int) -> Step:
    for i in range(n):
        code = f"class S{i}:\n    def wipe(self): pass\ndef use{i}(store): store.wipe()\n"
        sketch.write(f"m{i}.py", code)
        sketch.write(f"s{i}.lua", f"store{i}.wipe()\n")
    return sketch.warm("blast", "m0.py#S0.wipe")


@dataclass(frozen=True)
class Shape:
    name: str
    small: int
    draw: Callable[[Sketch, int], Step]


SHAPES = [
    Shape("Orphaned notes, `check`", 400, orphans("check")),
    Shape("Orphaned notes, `notes`", 400, orphans("notes")),
    Shape("Orphaned notes, `context`", 400, orphans("context", "g0")),
    Shape("Notes that have moved", 400, moved_notes),
    Shape("Notes on ranges of one file", 100, ranges),
    Shape("The same in code, one in each function", 100, ranges_in_code),
    Shape("Notes on keys of one file", 100, keys),
    Shape("A barrel of `export *` lines", 300, barrel),
    Shape("The same, after one export changes", 300, barrel_after_edit),
    Shape("A C umbrella header", 300, umbrella_header),
    Shape("Go interfaces that share a method's name", 150, go_interfaces),
    Shape("The same, `blast`", 150, go_blast),
    Shape("The same, each with a signature of its own", 150, go_signatures),
    Shape("A rule over an interface with many implementations", 150, implementations),
    Shape("A rule over a chain of subclasses", 150, subclasses),
    Shape("Transitive rules, and ten functions for each", 50, many_rules),
    Shape("Violations with long paths", 200, long_paths),
    Shape("An `else if` chain", 2_000, else_if),
    Shape("A table in C, in rows of 12 numbers", 4_700, table),
    Shape("Routes, and a request to each", 400, routes),
    Shape("Calls with no known target, and unread files", 300, doubt),
]
