#!/usr/bin/env python3
"""Score `shadowgraph routes` against the list that an application's own framework gives.

A route is a method and a full path. The names of parameters are ignored, and nothing else is.

  precision  share of the listed routes that the application serves
  recall     share of the application's own routes that are listed

A route that a library supplies counts for neither figure, whether it is listed or not. Nor does
one that is listed with another framework, which the application's list cannot hold.
Exit status: 0 passed, 1 a threshold is broken, 2 could not run.
"""

from __future__ import annotations

import argparse
import itertools
import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import corpora
from product import COULD_NOT_RUN, ask, committed_copy

DEFAULT_MANIFEST = Path(__file__).resolve().parent / "routes" / "corpora.json"

Route = dict[str, Any]


def by_identity(routes: Iterable[Route]) -> dict[tuple[str, str], Route]:
    return {(re.sub(r"\{[^}*]*", "{", route["path"]), route["method"]): route for route in routes}


def score(args: argparse.Namespace, corpus: corpora.Corpus) -> bool:
    lines = (args.manifest.parent / "truth" / f"{corpus.name}.jsonl").read_bytes().splitlines()
    truth = [json.loads(line) for line in lines]
    served, own = by_identity(truth), by_identity(route for route in truth if route["file"])
    with committed_copy(corpus) as root:
        found = ask(args.bin, root, "routes")["routes"]
    is_compared = [args.any_framework or route["framework"] == corpus.framework for route in found]
    listed = by_identity(itertools.compress(found, is_compared))
    wrong = [listed[key] for key in sorted(listed.keys() - served.keys())]
    missed = [own[key] for key in sorted(own.keys() - listed.keys())]
    right = len(own) - len(missed)
    precision, recall = 100 * right / (right + len(wrong) or 1), 100 * right / len(own)
    print(
        f"{corpus.name:16} {corpus.framework:8} precision {precision:5.1f}% recall {recall:5.1f}%",
        f"({len(own)} routes, {len(missed)} missed, {len(wrong)} wrong;",
        f"{len(served) - len(own)} of libraries and",
        f"{is_compared.count(False)} of other frameworks left out)",
    )
    for label, routes in (("wrong", wrong), ("missed", missed)):
        for route in routes[: args.misses]:
            place = ":".join(str(route[key]) for key in ("file", "line") if key in route)
            print(f"  {label:6} {route['method']} {route['path']}  {place}")
    return bool(precision >= args.min_precision and recall >= args.min_recall)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="default: all")
    add("--bin", type=lambda path: Path(path).resolve(), required=True)
    add("--manifest", type=Path, default=DEFAULT_MANIFEST, metavar="FILE")
    add("--misses", type=int, default=0, metavar="N", help="show N wrong and N missed routes")
    add("--any-framework", action="store_true", help="also compare routes of other frameworks")
    add("--min-precision", type=float, default=0, help="in percent, for each application")
    add("--min-recall", type=float, default=0, help="in percent, for each application")
    args = parser.parse_args()
    try:
        chosen = corpora.select(args.manifest, args.names)
        failed = [corpus.name for corpus in chosen if not score(args, corpus)]
    except COULD_NOT_RUN as error:
        print(f"routes.py: {error}", file=sys.stderr)
        return 2
    print(f"routes FAILED: {', '.join(failed)}" if failed else "routes ok")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
