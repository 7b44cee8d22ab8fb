#!/usr/bin/env python3
"""Measures ShadowGraph, the floor and a peer in one run.

docs/contributing/benchmark.md has the method.

It prints a Markdown table, and exits with 1 if a bar is missed.
"""

from __future__ import annotations

import argparse
import itertools
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import linux
from change import Change
from figures import Figure, ratio
from projects import PROJECTS, REPOSITORY, Checkout, Programs, Project
from search import search
from shapes import SHAPES, Sketch
from timing import BenchmarkError, Run, in_turns, median, run

QUERY_RUNS = 15
NOTES = 10_000
GROWTH_BAR = 12
MOST_CALLED = """
    SELECT path || '#' || kind || ':' || name || '~' || ordinal
    FROM (SELECT target FROM uses WHERE is_callee GROUP BY 1 ORDER BY count(*) DESC LIMIT 1)
    JOIN symbols ON symbols.id = target JOIN files ON files.id = target >> 20"""


class Session:
    """The measurements of one project, each of which leaves the checkout ready for the next."""

    def __init__(self, project: Project, checkout: Checkout, rounds: int) -> None:
        self.project, self.checkout, self.rounds = project, checkout, rounds
        self.target = f"{project.file}#{project.function}"
        self.original = (checkout.root / project.file).read_text("utf-8")
        self.edits = itertools.count()
        checkout.cold_index()
        self.line: int = json.loads(checkout.shadowgraph("definition", self.target).stdout)[0][
            "line"
        ]
        self.floor = self.cold_seconds = 0.0

    def status(self) -> Run:
        return self.checkout.git("status")

    def after_edit(self, step: Callable[[], Run]) -> Run:
        lines = self.original.split("\n")
        lines.insert(self.line, self.project.statement.format(next(self.edits)))
        (self.checkout.root / self.project.file).write_text("\n".join(lines), "utf-8")
        return step()

    def restore(self) -> None:
        (self.checkout.root / self.project.file).write_text(self.original, "utf-8")

    def cold(self) -> Iterator[Figure]:
        checkout, project = self.checkout, self.project
        files = checkout.ask_cache("SELECT path FROM files WHERE skipped IS NULL")
        floor, index = in_turns(
            self.rounds, {"floor": partial(checkout.floor, files), "index": checkout.cold_index}
        ).values()
        self.floor, self.cold_seconds = floor.seconds, index.seconds
        yield ratio("Cold index", index.seconds, floor.seconds, "floor", project.cold_bar)
        yield Figure("Peak memory", index.peak_megabytes, "MB", project.memory_bar)
        yield Figure("Cache size", checkout.megabytes(".shadow/cache"), "MB", project.cache_bar)

    def queries(self, suffix: str, bars: tuple[float | None, float | None]) -> Iterator[Figure]:
        """The slowest of them is what counts."""
        subjects = {"symbols": self.project.file, "find": self.project.function}
        commands = ["notes", "symbols", "find", "references", "blast"]
        ask = self.checkout.shadowgraph
        unchanged = {name: partial(ask, name, subjects.get(name, self.target)) for name in commands}
        edited = {name: partial(self.after_edit, step) for name, step in unchanged.items()}
        cases = [("nothing changed", unchanged), ("after editing a body", edited)]
        for (case, steps), bar in zip(cases, bars, strict=True):
            times = in_turns(QUERY_RUNS, {"git": self.status, **steps})
            base = times.pop("git").seconds
            each = ", ".join(f"{name} {it.seconds * 1000:.0f}" for name, it in times.items())
            slowest = max(it.seconds for it in times.values())
            detail = f"{each} ms against {base * 1000:.0f}"
            yield Figure(f"CLI query, {case}{suffix}", slowest / base, "x git status", bar, detail)
        self.restore()

    def engine(self, has_notes: bool) -> Iterator[Figure]:
        checkout, project = self.checkout, self.project
        (most_called,) = checkout.ask_cache(MOST_CALLED)
        script = Path(__file__).with_name("engine.ts")
        where = [checkout.programs.addon, checkout.root, project.file, str(self.line)]
        # V8 would tidy its own heap eight seconds in, which is not the engine's idle work.
        node = ["node", "--no-memory-reducer", "--import=tsx"]
        command = [*node, script, *where, project.statement, most_called]
        found = json.loads(run(list(map(str, command)), REPOSITORY).stdout)
        base = median(self.status() for _ in range(QUERY_RUNS)).seconds
        what = f"Running engine: blast radius of {found['dependents']:,} dependents"
        if not has_notes:
            yield ratio(what, found["repeated"], base, "git status", 1)
            yield ratio("The same, first after a save", found["afterSave"], base, "git status")
            return
        yield ratio(f"{what}, {NOTES:,} notes", found["repeated"], base, "git status")
        parse = median(checkout.floor([project.file]) for _ in range(QUERY_RUNS)).seconds
        what = f"{found['shown']} lenses for an edited buffer, {NOTES:,} notes"
        yield ratio(what, found["lenses"], parse, "parse", 4 + 0.005 / parse)
        yield Figure("Idle engine", found["idle"] * 100, "% of a core", 0.5)

    def peer(self) -> Iterator[Figure]:
        checkout = self.checkout
        first = checkout.peer("init")
        yield ratio("Peer: cold index", first.seconds, self.floor, "floor")
        yield Figure("Peer: peak memory", first.peak_megabytes, "MB")
        yield Figure("Peer: cache size", checkout.megabytes(".codegraph"), "MB")
        sync = partial(checkout.peer, "sync")
        cases = {"nothing changed": sync, "after editing a body": partial(self.after_edit, sync)}
        for case, step in cases.items():
            base, synced = in_turns(3, {"git": self.status, "sync": step}).values()
            yield ratio(f"Peer: sync, {case}", synced.seconds, base.seconds, "git status")
        self.restore()
        shutil.rmtree(checkout.root / ".codegraph")

    def all(self, with_peer: bool) -> Iterator[Figure]:
        yield from self.cold()
        yield from self.queries("", (2, 2))
        yield from self.engine(has_notes=False)
        if self.project.name == "django":
            yield from Change(self.checkout).all(self.cold_seconds)
        if with_peer:
            yield from self.peer()
        self.checkout.add_notes(NOTES)
        yield from self.queries(f", {NOTES:,} notes", (None, None))
        yield from self.engine(has_notes=True)


def growth(what: str, small: Run, large: Run) -> Iterator[Figure]:
    yield ratio(f"{what}: time", large.seconds, small.seconds, "", GROWTH_BAR)
    yield memory_growth(what, small, large)


def memory_growth(what: str, small: Run, large: Run) -> Figure:
    detail = f"{large.peak_megabytes:.0f} MB against {small.peak_megabytes:.0f}"
    factor = large.peak_megabytes / small.peak_megabytes
    return Figure(f"{what}: memory", factor, "x", GROWTH_BAR, detail)


def scale(scratch: Path, programs: Programs, rounds: int) -> Iterator[Figure]:
    """Copies are the hard case: each name has ten times the declarations."""
    package = PROJECTS[0].fetch() / "django"
    small, large = (
        Checkout(scratch / str(count), programs, {f"{n}/django": package for n in range(count)})
        for count in (1, 10)
    )

    def compare(what: str, step: Callable[[Checkout], Run]) -> Iterator[Figure]:
        steps = {"small": partial(step, small), "large": partial(step, large)}
        return growth(what, *in_turns(rounds, steps).values())

    yield from compare("10 x files, cold index", Checkout.cold_index)
    yield from compare("10 x files, status", lambda checkout: checkout.shadowgraph("status"))
    large = Checkout(scratch / "notes", programs, {"0/django": package})
    large.cold_index()
    yield from growth("50,000 notes, add", small.add_notes(5_000), large.add_notes(50_000))
    for command in (["notes"], ["check"], ["recall", "reason", "7"], ["export"]):
        step = partial(lambda words, checkout: checkout.shadowgraph(*words), command)
        yield from compare(f"50,000 notes, {command[0]}", step)


def shapes(scratch: Path, programs: Programs, rounds: int) -> Iterator[Figure]:
    for number, shape in enumerate(SHAPES):
        steps = {
            str(size): shape.draw(Sketch(scratch / f"{number}-{size}", programs.cli), size)
            for size in (shape.small, 10 * shape.small)
        }
        small, large = in_turns(rounds, steps).values()
        what = f"{shape.name}, {10 * shape.small:,}"
        yield ratio(f"{what}: CPU", large.cpu_seconds, small.cpu_seconds, "", GROWTH_BAR)
        yield memory_growth(what, small, large)


def main() -> int:
    parts = [project.name for project in PROJECTS] + ["scale", "shapes", "search"]
    parser = argparse.ArgumentParser(description=__doc__)
    choices = [*parts, "linux"]
    parser.add_argument("--only", action="append", choices=choices, help="default: all but linux")
    parser.add_argument("--rounds", type=int, default=3, help="of each cold index (default: 3)")
    parser.add_argument("--no-peer", action="store_true", help="leave the peer out")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be 1 or more")
    missed = 0
    try:
        programs = Programs.build()
        for part in args.only or parts:
            with tempfile.TemporaryDirectory() as folder:
                scratch = Path(folder)
                project = next((each for each in PROJECTS if each.name == part), None)
                if project:
                    checkout = Checkout(scratch / part, programs, {".": project.fetch()})
                    figures = Session(project, checkout, args.rounds).all(not args.no_peer)
                elif part == "search":
                    django = PROJECTS[0].fetch()
                    checkout = Checkout(scratch / part, programs, {"django": django / "django"})
                    figures = search(checkout, django / "docs", NOTES)
                elif part == "linux":
                    figures = linux.measure(scratch / part, programs, linux.fetch(), args.rounds)
                elif part == "shapes":
                    figures = shapes(scratch, programs, args.rounds)
                else:
                    figures = scale(scratch, programs, args.rounds)
                print(f"\n| {part} | Measured | Bar | From |\n|---|---|---|---|")
                for figure in figures:
                    print(figure.row(), flush=True)
                    missed += figure.is_missed
    except BenchmarkError as error:
        print(f"benchmark.py: {error}", file=sys.stderr)
        return 2
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
