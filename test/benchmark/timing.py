"""Runs a program and measures it."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


class BenchmarkError(Exception):
    """A step failed, so there is no figure to give."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float
    stdout: str
    cpu_seconds: float


def run(
    command: Command,
    cwd: Path,
    stdin: str = "",
    env: Mapping[str, str] | None = None,
    status: int = 0,
) -> Run:
    """The streams are files, so that no reader competes with the program for a core."""
    with (
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        given.write(stdin.encode())
        given.seek(0)
        environment = {**os.environ, **(env or {})}
        start = time.perf_counter()
        try:
            child = subprocess.Popen(
                command, cwd=cwd, stdin=given, stdout=out, stderr=err, env=environment
            )
        except FileNotFoundError:
            raise BenchmarkError(f"{command[0]} is not installed") from None
        _, ending, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(ending)
        out.seek(0)
        err.seek(0)
        if child.returncode != status:
            shown = " ".join(map(str, command))
            raise BenchmarkError(f"`{shown}` failed:\n{err.read().decode(errors='replace')}")
        unit = 1 if sys.platform == "darwin" else 1024
        # Long output is never needed, and would raise the peak that children inherit.
        stdout = out.read(1 << 18).decode(errors="replace")
        return Run(seconds, usage.ru_maxrss * unit / 1e6, stdout, usage.ru_utime + usage.ru_stime)


def median(runs: Iterable[Run]) -> Run:
    """The median time, with the highest peak."""
    listed = list(runs)
    seconds = statistics.median(each.seconds for each in listed)
    cpu_seconds = statistics.median(each.cpu_seconds for each in listed)
    return Run(seconds, max(each.peak_megabytes for each in listed), listed[-1].stdout, cpu_seconds)


def in_turns(count: int, steps: Mapping[str, Callable[[], Run]]) -> dict[str, Run]:
    """Alternates the steps, so that a slow spell of the machine falls on all of them."""
    rounds = [{name: step() for name, step in steps.items()} for _ in range(count)]
    return {name: median(each[name] for each in rounds) for name in steps}
