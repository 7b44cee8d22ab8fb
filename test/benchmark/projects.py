"""The projects and programs that are measured, and scratch copies to measure in."""

from __future__ import annotations

import json
import random
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from timing import Run, run

REPOSITORY = Path(__file__).resolve().parents[2]
DOWNLOADS = REPOSITORY / ".cache" / "benchmark"
PEER = "@colbymchenry/codegraph@1.6.1"
GO = "go-nocgo=1.26"
# Whether the user has installed the model makes no difference to a figure.
WITH_MODEL = {"SHADOWGRAPH_MODELS": str(REPOSITORY / ".cache" / "models")}
NO_MODEL = {"SHADOWGRAPH_MODELS": str(REPOSITORY / ".cache" / "no-models")}


@dataclass(frozen=True)
class Project:
    name: str
    cold_bar: float
    memory_bar: float
    cache_bar: float | None
    # The function that is edited and asked about, in a large hand-written file.
    file: str
    function: str
    statement: str

    def fetch(self) -> Path:
        if self.name != "go":
            corpora = REPOSITORY / "test" / "accuracy" / "corpora.py"
            return Path(run([sys.executable, corpora, self.name], REPOSITORY).stdout.strip())
        prefix = DOWNLOADS / "go"
        if not (prefix / "go" / "src").is_dir():
            run(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", GO], REPOSITORY)
        return prefix / "go" / "src"


PROJECTS = [
    Project("django", 2.5, 150, 40, "django/db/models/query.py", "QuerySet.get", "        id({})"),
    Project("go", 2.5, 500, None, "net/http/server.go", "ServeMux.findHandler", "\tprintln({})"),
]


@dataclass(frozen=True)
class Programs:
    cli: Path
    addon: Path
    floor: Path

    @classmethod
    def build(cls) -> Programs:
        targets = ["--workspace", "--lib", "--bins", "--example", "floor"]
        run(["cargo", "build", "--release", "--locked", *targets], REPOSITORY)
        metadata = run(["cargo", "metadata", "--no-deps", "--format-version=1"], REPOSITORY)
        built = Path(json.loads(metadata.stdout)["target_directory"]) / "release"
        DOWNLOADS.mkdir(parents=True, exist_ok=True)
        library = built / f"libshadowgraph_addon.{'dylib' if sys.platform == 'darwin' else 'so'}"
        addon = Path(shutil.copy(library, DOWNLOADS / "shadowgraph.node"))
        return cls(built / "shadowgraph", addon, built / "examples" / "floor")


class Checkout:
    """A git repository of copies of some folders, by the name that each gets."""

    def __init__(self, root: Path, programs: Programs, folders: dict[str, Path]) -> None:
        self.root, self.programs = root, programs
        for name, source in folders.items():
            shutil.copytree(source, root / name, symlinks=True, dirs_exist_ok=True)
        self.git("init")
        self.commit()

    def git(self, *arguments: str) -> Run:
        settings = ["user.name=Benchmark", "user.email=benchmark@example.invalid", "gc.auto=0"]
        flags = [word for setting in settings for word in ("-c", setting)]
        isolated = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}
        return run(["git", *flags, *arguments], self.root, env=isolated)

    def commit(self) -> None:
        # Git reads again every file that is as new as its index.
        time.sleep(1.1)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message=Commit")

    def shadowgraph(self, *arguments: str, stdin: str = "") -> Run:
        return run([self.programs.cli, "--json", *arguments], self.root, stdin, NO_MODEL)

    def cold_index(self) -> Run:
        shutil.rmtree(self.root / ".shadow" / "cache", ignore_errors=True)
        return self.shadowgraph("index")

    def floor(self, files: list[str]) -> Run:
        parsed = run([self.programs.floor], self.root, "\n".join(files))
        return Run(float(parsed.stdout), parsed.peak_megabytes, "", parsed.cpu_seconds)

    def megabytes(self, folder: str) -> float:
        return sum(file.stat().st_size for file in (self.root / folder).rglob("*")) / 1e6

    def ask_cache(self, sql: str) -> list[str]:
        (database,) = (self.root / ".shadow" / "cache").glob("*.db")
        with closing(sqlite3.connect(database)) as connection:
            return [value for (value,) in connection.execute(sql)]

    def add_notes(self, count: int, texts: list[str] | None = None) -> Run:
        """On functions, methods and classes that are drawn with a fixed seed."""
        targets = self.ask_cache(
            "SELECT path || '#' || kind || ':' || name || '~' || ordinal"
            " FROM symbols JOIN files ON files.id = symbols.id >> 20"
            " WHERE kind IN ('function', 'method', 'class') AND problem_line IS NULL ORDER BY 1"
        )
        texts = texts or [f"Reason {number}." for number in range(count)]
        drawn = zip(random.Random(1).choices(targets, k=count), texts, strict=True)
        notes = ({"target": target, "text": text} for target, text in drawn)
        added = self.shadowgraph("add", "--batch", stdin="\n".join(map(json.dumps, notes)))
        self.commit()
        return added

    def peer(self, command: str) -> Run:
        program = DOWNLOADS / "peer" / "node_modules" / ".bin" / "codegraph"
        if not program.exists():
            run(
                ["npm", "install", "--ignore-scripts", "--prefix", DOWNLOADS / "peer", PEER],
                DOWNLOADS,
            )
        home = self.root.with_name("home")
        home.mkdir(exist_ok=True)
        quiet = {f"CODEGRAPH_NO_{it}": "1" for it in ("UPDATE_CHECK", "DAEMON", "DOWNLOAD")}
        env = {**quiet, "CODEGRAPH_TELEMETRY": "0", "HOME": str(home)}
        return run([program, command], self.root, env=env)
