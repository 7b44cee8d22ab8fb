#!/usr/bin/env python3
"""Print what rust-analyzer says each call in a Cargo project means. Usage: rust_calls.py ROOT

A site is a name before `(` or `::<…>(` that rust-analyzer defines as a function. Tuple structs,
variants, closures and what macros or derives generate have no `fn` of their name in the project,
and are left out, as is code that the default features do not build.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlparse

ARGUMENTS = re.compile(r"\s*(::\s*<.*>\s*)?\(")
DECLARES = re.compile(r"\bfn\s+$")


class Token(NamedTuple):
    path: Path
    line: int  # from 1
    before: str
    text: str
    after: str


@cache
def lines(path: Path) -> list[bytes]:
    return [line.encode("utf-16-le") for line in path.read_text("utf-8").split("\n")]


def token(path: Path, span: dict[str, Any]) -> Token:
    line = lines(path)[span["start"]["line"]]
    start, end = (2 * span[side]["character"] for side in ("start", "end"))
    parts = (part.decode("utf-16-le") for part in (line[:start], line[start:end], line[end:]))
    return Token(path, span["start"]["line"] + 1, *parts)


def uses(dump: bytes) -> Iterator[tuple[Token, list[Token]]]:
    """Each name in an LSIF dump, with its definitions."""
    vertices: dict[int, Any] = {}
    edges: defaultdict[str, dict[int, int]] = defaultdict(dict)
    home: dict[int, int] = {}
    items: defaultdict[int, list[int]] = defaultdict(list)
    for row in map(json.loads, dump.splitlines()):
        if row["type"] == "vertex":
            vertices[row["id"]] = row
        elif row["label"] == "contains":
            home |= dict.fromkeys(row["inVs"], row["outV"])
        elif row["label"] == "item":
            items[row["outV"]] += row["inVs"]
            home |= dict.fromkeys(row["inVs"], row["document"])
        else:
            edges[row["label"]][row["outV"]] = row["inV"]

    def read(span: int) -> Token:
        return token(Path(unquote(urlparse(vertices[home[span]]["uri"]).path)), vertices[span])

    for span, results in edges["next"].items():
        if definitions := edges["textDocument/definition"].get(results):
            yield read(span), [read(each) for each in items[definitions]]


def calls(root: Path) -> Iterator[dict[str, Any]]:
    for use, definitions in uses(subprocess.check_output(["rust-analyzer", "lsif", root])):
        is_call = re.fullmatch(r"\w+", use.text) and ARGUMENTS.match(use.after)
        if not is_call or DECLARES.search(use.before) or not use.path.is_relative_to(root):
            continue
        inside = [each for each in definitions if each.path.is_relative_to(root)]
        functions = [
            [each.path.relative_to(root).as_posix(), each.line]
            for each in inside
            if DECLARES.search(each.before)
        ]
        yield {
            "file": use.path.relative_to(root).as_posix(),
            "line": use.line,
            "name": use.text,
            "shape": "member" if use.before.rstrip().endswith((".", "::")) else "plain",
            "targets": (functions or None) if inside else "external",
        }


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = shutil.copytree(sys.argv[1], Path(scratch).resolve() / "project")
        for call in calls(root):
            print(json.dumps(call))


if __name__ == "__main__":
    main()
