"""A throwaway copy of a project, and the product run on it."""

import json
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from drift_support import tools
from drift_support.workspace import GIT_ENV


class Symbol(NamedTuple):
    file: str
    name: str  # empty for the whole file
    line: int
    end_line: int

    @property
    def target(self) -> str:
        return f"{self.file}#{self.name}" if self.name else self.file


class Project:
    def __init__(self, binary: str, pristine: Path, globs: list[str], root: Path) -> None:
        self._binary, self.root = binary, root
        shutil.copytree(pristine, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        tools.run(["git", "init", "--quiet"], env=GIT_ENV, cwd=root)
        self.texts: dict[str, str] = {}  # as they were, with their own line ends
        for path in sorted({path for glob in globs for path in root.glob(glob)}):
            if path.is_file() and not path.is_symlink():
                text = path.read_bytes().decode(errors="surrogateescape")
                self.texts[path.relative_to(root).as_posix()] = text

    def files_with_errors(self) -> list[str]:
        return [e["file"] for e in self._ask("index")["syntax_errors"] if e["file"] in self.texts]

    def symbols(self) -> list[Symbol]:
        rows = (row for row in self._ask("symbols") if row["file"] in self.texts)
        return [Symbol(row["file"], row["symbol"], row["line"], row["end_line"]) for row in rows]

    def annotate(self, symbols: list[Symbol], *options: str) -> None:
        notes = (json.dumps({"target": each.target, "text": each.target}) for each in symbols)
        self._ask("add", "--batch", *options, stdin="\n".join(notes))

    def statuses(self) -> dict[str, str]:
        """By the target that each note was given."""
        return {note["text"]: note["status"] for note in self._ask("notes")}

    def read(self, file: str) -> str:
        return (self.root / file).read_bytes().decode(errors="surrogateescape")

    def write(self, texts: dict[str, str]) -> None:
        for file, text in texts.items():
            (self.root / file).write_bytes(text.encode(errors="surrogateescape"))

    def _ask(self, *arguments: str, stdin: str = "") -> Any:
        command = [self._binary, "-C", str(self.root), "--json", *arguments]
        return json.loads(tools.run(command, stdin, GIT_ENV))
