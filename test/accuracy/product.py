"""Runs the `shadowgraph` binary on a committed copy of a project."""

from __future__ import annotations

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corpora import Corpus, FetchError


class ProductError(Exception):
    """The binary gave no answer."""


COULD_NOT_RUN = (ProductError, FetchError, OSError, subprocess.CalledProcessError)


def ask(binary: Path, root: Path, *arguments: str) -> Any:
    command = [str(binary), "-C", str(root), "--json", *arguments]
    done = subprocess.run(command, check=False, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ProductError(f"`{' '.join(arguments)}` failed: {done.stderr or done.stdout}".strip())
    return json.loads(done.stdout)


@contextmanager
def committed_copy(corpus: Corpus) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(corpus.fetch(), folder, dirs_exist_ok=True)
        git = ["git", "-C", folder, "-c", "user.name=Scorer", "-c", "user.email=s@example.invalid"]
        for step in (["init", "-q"], ["add", "-Af"], ["commit", "-qm", "Start"]):
            subprocess.run([*git, *step], check=True)
        yield Path(folder)
