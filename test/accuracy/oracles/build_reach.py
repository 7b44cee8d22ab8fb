#!/usr/bin/env python3
"""Regenerate the truth of reach.py, by running each project's tests under a tracer.

Needs `node` and `npm`. For a Go project, install `golang-go` and its own Debian package.

The truth lists the tests that passed, as [file, line], and each function of the source that they
entered, set-up included: its place, the indexes of those tests, and as `body` the line after which
a statement can be added, with its indent. A function with no such line is left out, and so is
generated Go. What runs while a module is being loaded belongs to no test.
"""

from __future__ import annotations

import argparse
import ast
import gzip
import json
import re
import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

import corpora  # noqa: E402
from runnable import Runnable, import_path, runnable  # noqa: E402

DEFAULT_MANIFEST = HERE.parent / "reach" / "corpora.json"


class Function(NamedTuple):
    file: str
    line: int
    name: str
    after_line: int
    indent: int


Test = tuple[str, int]
Runs = Iterator[tuple[Test, list[Function]]]
Position = tuple[str, int, int]  # file, line, column


def json_lines(text: bytes) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


def trace_python(corpus: corpora.Corpus, project: Runnable) -> Runs:
    log = project.scratch / "log"
    env = ["env", f"REACH_ROOT={project.root}", f"REACH_LOG={log}"]
    project.run(*env, "pytest", "-q", "--tb=no", "-p", "python_reach", *corpus.pytest, check=False)

    # The interpreter knows a function by the line of its first decorator.
    known: dict[tuple[str, int], Function] = {}
    root = corpus.fetch()
    for path in root.rglob("*.py"):
        file = str(path.relative_to(root))
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                first = min(part.lineno for part in [node, *node.decorator_list])
                top, end = node.body[0], node.body[-1].end_lineno or 0
                after = end if top.lineno > node.lineno else 0
                known[file, first] = Function(file, node.lineno, node.name, after, top.col_offset)
    for run in json_lines(log.read_bytes()):
        if test := known.get(tuple(run["test"])):
            entered = (known.get(tuple(place)) for place in run["entered"])
            yield (test.file, test.line), [each for each in entered if each and each.after_line]


def trace_javascript(corpus: corpora.Corpus, project: Runnable) -> Runs:
    log = project.scratch / "log"
    mocha = ["node_modules/.bin/mocha", "--reporter=dot", "--exit"]
    tracer = f"--require={HERE / 'mocha_reach.cjs'}"
    env = ["env", "NODE_ENV=test", f"REACH_LOG={log}"]
    project.run(*env, *mocha, tracer, *corpus.suite, check=False)
    for run in json_lines(log.read_bytes()):
        yield tuple(run["test"]), [Function(**function) for function in run["entered"]]


def trace_go(corpus: corpora.Corpus, project: Runnable) -> Runs:
    """Each test runs alone. It entered the functions whose first block ran more often than in a
    run of no tests."""
    listing = project.output("go", "run", HERE / "go_functions.go", corpus.source)
    functions: dict[Position, Function] = {}
    for row in json_lines(listing):
        column = row.pop("column")
        functions[row["file"], row["after_line"], column] = Function(**row)
    module = import_path(corpus)
    folders = {Path(file).parent for file, _, _ in functions if not file.endswith("_test.go")}
    covered = ",".join(f"{module}/{folder}" for folder in sorted(folders))
    binary, profile = project.scratch / "tests", project.scratch / "profile"

    def entries(package: str, test: str) -> Counter[Function] | None:
        flags = ["-test.v", f"-test.run=^{test}$", f"-test.coverprofile={profile}"]
        output = project.output(binary, *flags, folder=package, check=not test)
        if test and f"--- PASS: {test} (".encode() not in output:
            print(f"{package}: {test} did not pass, and is left out")
            return None
        return go_entries(profile.read_text().replace(f"{module}/", ""), functions)

    for package in corpus.suite:
        cover = ["-covermode=count", f"-coverpkg={covered}"]
        project.output("go", "test", "-c", "-vet=off", *cover, "-o", binary, folder=package)
        at_start = entries(package, "") or Counter()
        names = project.output(binary, "-test.list=^Test", folder=package).decode().split()
        for test in functions.values():
            is_test = test.name in names and test.file.endswith("_test.go")
            if is_test and Path(test.file).parent == Path(package):
                counts = entries(package, test.name)
                if counts is not None:
                    yield (test.file, test.line), list(counts - at_start)


def go_entries(profile: str, functions: dict[Position, Function]) -> Counter[Function]:
    """How often each function was entered: the count of the first block after its brace."""
    rows = re.findall(r"^(.+):(\d+)\.(\d+),\S+ \d+ (\d+)$", profile, re.MULTILINE)
    blocks = {(file, int(line), int(column)): int(count) for file, line, column, count in rows}
    starts = sorted(blocks)
    entries: Counter[Function] = Counter()
    for brace, function in functions.items():
        index = bisect_left(starts, brace)
        if index < len(starts) and starts[index][0] == function.file:
            entries[function] = blocks[starts[index]]
    return entries


TRACERS = {"python": trace_python, "javascript": trace_javascript, "go": trace_go}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all")
    parser.add_argument("--manifest", type=Path, default=DEFAULT_MANIFEST, metavar="FILE")
    args = parser.parse_args()
    for corpus in corpora.select(args.manifest, args.names):
        tests: dict[Test, int] = {}
        entered_by: defaultdict[Function, set[int]] = defaultdict(set)
        with runnable(corpus) as project:
            for test, entered in TRACERS[corpus.language](corpus, project):
                index = tests.setdefault(test, len(tests))
                for function in entered:
                    if function.file.startswith(corpus.source) and "test" not in function.file:
                        entered_by[function].add(index)
        rows = [
            {"file": file, "line": line, "name": name, "tests": sorted(indexes), "body": body}
            for (file, line, name, *body), indexes in sorted(entered_by.items())
        ]
        truth = json.dumps({"tests": list(tests), "functions": rows}, separators=(",", ":"))
        path = args.manifest.parent / "truth" / f"{corpus.name}.json.gz"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(gzip.compress(truth.encode(), mtime=0))
        print(f"{corpus.name}: {len(tests)} tests enter {len(rows)} functions")


if __name__ == "__main__":
    main()
