#!/usr/bin/env python3
"""Regenerate the truth of routes.py, by loading each application and asking its framework.

Needs `node` and `npm`. For a Go application, install `golang-go` and its own Debian package.

An oracle runs the application's `workload` and writes one JSON line per route:

    {"method": "GET" | "ANY" | ..., "path": "/books/{id}", "file": "app/views.py" | null}

`file` is null for a route that a library supplies. The HEAD and OPTIONS that a framework adds by
itself are not written.
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

import corpora  # noqa: E402
from runnable import import_path, runnable  # noqa: E402

DEFAULT_MANIFEST = HERE.parent / "routes" / "corpora.json"


def ask_framework(corpus: corpora.Corpus) -> list[dict[str, str | None]]:
    workload = "\n".join(corpus.workload)
    with runnable(corpus) as project:
        log = project.scratch / "routes"
        match corpus.framework:
            case "express":
                project.run("node", HERE / "express_routes.cjs", log, workload)
            case "gin":
                package = project.root / corpus.source
                oracle = (HERE / "gin_routes.go.in").read_text("utf-8")
                oracle = oracle.replace("$PACKAGE", package.name).replace("$WORKLOAD", workload)
                (package / "oracle_test.go").write_text(oracle)
                test = ["go", "test", "-vet=off", "-run", "^TestListRoutes$", "."]
                project.run(*test, "-args", log, import_path(corpus), folder=corpus.source)
            case _:
                project.run("python", HERE / "python_routes.py", corpus.framework, log, workload)
        return [json.loads(line) for line in log.read_text("utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all")
    parser.add_argument("--manifest", type=Path, default=DEFAULT_MANIFEST, metavar="FILE")
    args = parser.parse_args()
    for corpus in corpora.select(args.manifest, args.names):
        rows = ask_framework(corpus)
        lines = {json.dumps({key: row[key] for key in ("path", "method", "file")}) for row in rows}
        path = args.manifest.parent / "truth" / f"{corpus.name}.jsonl"
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in sorted(lines)))
        print(f"{corpus.name}: {len(lines)} routes written")


if __name__ == "__main__":
    main()
