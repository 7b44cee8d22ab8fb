"""A throwaway git repository in which the product is run."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from . import tools
from .model import EvalError, Note, Sources, Symbol, Trial

NOT_OWN_CODE = {"node_modules", "testdata", "vendor"}
GIT_ENV = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
GIT_SETTINGS = ["user.name=drift", "user.email=drift@example.invalid", "maintenance.auto=false"]


class Workspace:
    def __init__(self, binary: str, pristine: Path, scratch: Path) -> None:
        self._binary = binary
        self._root = scratch / "author"
        self._clone = scratch / "teammate"
        self._snapshot = scratch / "snapshot"
        self._symbols: dict[str, Symbol] = {}  # by the text of their note
        shutil.copytree(pristine, self._root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        self._git("init", "--quiet", "--initial-branch=main")
        self._commit("Import")

    def sources(self, suffixes: tuple[str, ...]) -> Sources:
        """Returns the project's own tracked UTF-8 files with these suffixes."""
        sources = {}
        for name in self._git("ls-files", "-z").split("\0"):
            path = self._root / name
            foreign = any(part in NOT_OWN_CODE or part[:1] == "." for part in name.split("/"))
            if name.endswith(suffixes) and not foreign and not path.is_symlink():
                source = path.read_bytes()
                if source.decode(errors="ignore").encode() == source:
                    sources[name] = source
        return sources

    def annotate(self, symbols: Sequence[Symbol]) -> dict[Symbol, Note]:
        """Attaches and commits one note a symbol. Every trial starts from the resulting state."""
        self._symbols = {f"note {number}": symbol for number, symbol in enumerate(symbols)}
        for local in (False, True):  # apart, as a product may refuse local functions
            self._add({text: s for text, s in self._symbols.items() if s.local == local})
        notes = self._notes(self._root)
        self._commit("Add notes")
        shutil.copytree(self._root, self._snapshot, symlinks=True)
        return notes

    def observe(self, trial: Trial) -> dict[Symbol, Note]:
        """Applies the trial's change and returns what the product then says."""
        shutil.rmtree(self._root)
        shutil.copytree(self._snapshot, self._root, symlinks=True)
        for name, source in trial.changes.items():
            path = self._root / name
            if source is None:
                path.unlink()
            else:
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(source)
        if not trial.fresh_clone:
            return self._notes(self._root)
        # The product has not seen the change, so it had no chance to update the notes.
        self._commit("Change")
        shutil.rmtree(self._clone, ignore_errors=True)
        self._git("clone", "--quiet", "--depth=1", self._root.as_uri(), str(self._clone))
        return self._notes(self._clone)

    def _add(self, symbols: dict[str, Symbol]) -> None:
        batch = "".join(
            json.dumps({"target": f"{symbol.file}:{symbol.line}", "text": text}) + "\n"
            for text, symbol in symbols.items()
        )
        try:
            if batch:
                tools.run([self._binary, "-C", self._root, "add", "--batch"], batch, GIT_ENV)
        except EvalError as error:  # the notes that are missing get counted as not attached
            print(f"drift.py: add --batch: {error}", file=sys.stderr)

    def _notes(self, root: Path) -> dict[Symbol, Note]:
        output = tools.run([self._binary, "-C", root, "notes", "--json"], env=GIT_ENV)
        try:
            return {
                self._symbols[note["text"]]: Note(
                    note["status"], note.get("file"), note.get("line")
                )
                for note in json.loads(output)
                if note["text"] in self._symbols
            }
        except (ValueError, KeyError, TypeError) as error:
            raise EvalError(f"notes --json did not print an array of notes: {error!r}") from None

    def _commit(self, message: str) -> None:
        self._git("add", "--all")
        self._git("commit", "--quiet", "--allow-empty", "--message", message)

    def _git(self, *arguments: str) -> str:
        settings = [word for setting in GIT_SETTINGS for word in ("-c", setting)]
        return tools.run(["git", *settings, *arguments], env=GIT_ENV, cwd=self._root)
