"""The Linux kernel, which is measured only on demand, and only by its first index."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from figures import Figure, ratio
from projects import DOWNLOADS, NO_MODEL, Checkout, Programs
from timing import BenchmarkError, Run, in_turns, run

PACKAGE = "linux-source-6.1"
COLD_BAR = 3
MEMORY_BAR = 2500
CACHE_BAR = 2000
IN_PART_BAR = 2
RESUME_BAR = 0.75
# The floor tells a language by the name alone, and some scripts have only a `#!` line.
C_FILES = "SELECT path FROM files WHERE skipped IS NULL AND path GLOB '*.[ch]'"
IN_PART = """
    SELECT path FROM files WHERE problem_line IS NOT NULL OR skipped IS NOT NULL OR unresolved"""


def fetch() -> Path:
    """Debian withdraws each patch release when the next is out, so none is pinned."""
    home = DOWNLOADS / "linux"
    tree = home / PACKAGE
    if tree.is_dir():
        return tree
    home.mkdir(parents=True, exist_ok=True)
    if not any(home.glob("*.deb")):
        run(["apt-get", "download", PACKAGE], home)
    with tempfile.TemporaryDirectory(dir=home) as folder:
        scratch = Path(folder)
        run(["dpkg-deb", "--extract", max(home.glob("*.deb")), "."], scratch)
        run(["tar", "--extract", "--file", f"usr/src/{PACKAGE}.tar.xz"], scratch)
        # Debian adds a line that has git ignore the whole kernel.
        ignored = scratch / PACKAGE / ".gitignore"
        ignored.write_text(ignored.read_text("utf-8").replace("\n/*\n", "\n"), "utf-8")
        (scratch / PACKAGE).rename(tree)
    return tree


def measure(root: Path, programs: Programs, tree: Path, rounds: int) -> Iterator[Figure]:
    """Each whole index takes minutes, so there is one for each round, and one that is resumed."""
    checkout = Checkout(root, programs, {".": tree})

    def floor_of_indexed() -> Run:
        return checkout.floor(checkout.ask_cache(C_FILES))

    steps = {"index": checkout.cold_index, "floor": floor_of_indexed}
    index, floor = in_turns(rounds, steps).values()
    yield ratio("Cold index", index.seconds, floor.seconds, "floor", COLD_BAR)
    yield Figure("Peak memory", index.peak_megabytes, "MB", MEMORY_BAR)
    yield Figure("Cache size", checkout.megabytes(".shadow/cache"), "MB", CACHE_BAR)
    in_part, files = (len(checkout.ask_cache(it)) for it in (IN_PART, "SELECT path FROM files"))
    detail = f"{in_part:,} of {files:,}"
    yield Figure("Files read in part", 100 * in_part / files, "%", IN_PART_BAR, detail)

    whole = size_of_graph(checkout)
    interrupt_first_index(checkout, index.seconds / 2)
    resumed = checkout.shadowgraph("index")
    if (found := size_of_graph(checkout)) != whole:
        raise BenchmarkError(f"the resumed index has {found}, and the whole one had {whole}")
    what = "Index after a kill half way"
    yield ratio(what, resumed.seconds, index.seconds, "cold index", RESUME_BAR)


def size_of_graph(checkout: Checkout) -> list[str]:
    """The report is not read as JSON, since its end may be cut off."""
    report = checkout.shadowgraph("index").stdout
    counts = re.findall(r'"(?:files|symbols|edges)": ?\d+', report)
    if not counts:
        raise BenchmarkError("`index` reported no counts")
    return counts


def interrupt_first_index(checkout: Checkout, seconds: float) -> None:
    shutil.rmtree(checkout.root / ".shadow" / "cache")
    command = [str(checkout.programs.cli), "--json", "index"]
    try:
        # When the time is up, this kills the process, with no chance to tidy up.
        subprocess.run(
            command,
            cwd=checkout.root,
            env={**os.environ, **NO_MODEL},
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return
    raise BenchmarkError("the index ended before half of its usual time, so it was not killed")
