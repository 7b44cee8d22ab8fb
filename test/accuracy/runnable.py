"""A copy of a project with its dependencies, for the oracles that run it."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, STDOUT

from corpora import Corpus

ORACLES = Path(__file__).resolve().with_name("oracles")
DEBIAN_GOPATH = "/usr/share/gocode"


@dataclass(frozen=True)
class Runnable:
    root: Path
    scratch: Path  # outside the root, and removed with it
    env: dict[str, str]

    def run(self, *command: str | Path, folder: str = "", check: bool = True) -> None:
        subprocess.run(command, cwd=self.root / folder, env=self.env, check=check)

    def output(self, *command: str | Path, folder: str = "", check: bool = True) -> bytes:
        """What a command that is allowed to fail prints includes its complaints."""
        cwd, stderr = self.root / folder, None if check else STDOUT
        done = subprocess.run(
            command, cwd=cwd, env=self.env, check=check, stdout=PIPE, stderr=stderr
        )
        return done.stdout


def import_path(corpus: Corpus) -> str:
    """Of a Go project that Debian packages."""
    return str(Path("/", corpus.root).relative_to(f"{DEBIAN_GOPATH}/src"))


@contextmanager
def runnable(corpus: Corpus) -> Iterator[Runnable]:
    """The project gets a home of its own, so it neither reads nor writes the user's settings."""
    install = {"python": _with_venv, "javascript": _with_node_modules, "go": _in_gopath}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        root, env = install[corpus.language](corpus, scratch)
        home = scratch / "home"
        home.mkdir()
        own = {"HOME": str(home), "TMPDIR": str(home), "PATH": os.environ["PATH"]}
        yield Runnable(root, scratch, own | env)


def _with_venv(corpus: Corpus, scratch: Path) -> tuple[Path, dict[str, str]]:
    root, venv = scratch / "project", scratch / "venv"
    shutil.copytree(corpus.fetch(), root)
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [str(venv / "bin/pip"), "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--editable", root, *corpus.requires], check=True)
    path = f"{venv / 'bin'}:{os.environ['PATH']}"
    return root, {"PATH": path, "PYTHONPATH": f"{ORACLES}:{root}"}


def _with_node_modules(corpus: Corpus, scratch: Path) -> tuple[Path, dict[str, str]]:
    """Of the tools that the project is developed with, only those in `requires` are installed."""
    root = scratch / "project"
    shutil.copytree(corpus.fetch(), root)
    manifest = json.loads((root / "package.json").read_bytes())
    (root / "package.json").write_text(json.dumps(manifest | {"devDependencies": {}}))
    npm = ["npm", "install", "--loglevel=error", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run([*npm, *corpus.requires], cwd=root, check=True)
    return root, {}


def _in_gopath(corpus: Corpus, scratch: Path) -> tuple[Path, dict[str, str]]:
    """The dependencies are those that installing the project's Debian package brings."""
    root = scratch / "go" / "src" / import_path(corpus)
    shutil.copytree(corpus.fetch(), root)
    cache = subprocess.check_output(["go", "env", "GOCACHE"], text=True).strip()
    gopath = f"{scratch / 'go'}:{DEBIAN_GOPATH}"
    return root, {"GOPATH": gopath, "GO111MODULE": "off", "GOCACHE": cache, "GOFLAGS": "-trimpath"}
