"""Edits of one token that change the code. Pygments says what is code, not the product."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from drift_support import tools

from .settings import install_python

PYGMENTS = ["pygments==2.21.1"]
KEYWORDS = [
    ("true", "false"),
    ("break", "continue"),
    ("public", "private"),
    ("int", "long"),
    ("float", "double"),
]
OPERATORS = [("+", "-"), ("==", "!="), ("&&", "||"), ("<=", ">="), ("+=", "-="), ("/", "%")]
SWAPS = {old: new for pair in KEYWORDS + OPERATORS for old, new in (pair, pair[::-1])}
# Some lexers split an operator into characters, so it is read from the text.
SPACED_OPERATOR = re.compile(r"(?<= )[-+=!&|<>/%]+(?= )")
# Not a string's prefix or an escape, whose spelling may mean nothing.
PLAIN_WORD = re.compile(r"(?<![\\\w])[A-Za-z]{3,}\b")


class Edit(NamedTuple):
    kind: str
    line: int
    offset: int  # in characters
    old: str
    new: str

    def apply(self, text: str) -> str:
        return text[: self.offset] + self.new + text[self.offset + len(self.old) :]


def possible_edits(lexer: str, texts: dict[str, str]) -> dict[str, list[Edit]]:
    home = tools.installed("lexer", repr(PYGMENTS), partial(install_python, packages=PYGMENTS))
    command = [home / "bin" / "python", "-P", Path(__file__).with_name("lex.py"), lexer]
    lexed = json.loads(tools.run(list(map(str, command)), json.dumps(texts)))
    return {path: list(_edits(texts[path], tokens)) for path, tokens in lexed.items()}


def _edits(text: str, tokens: list[tuple[int, str, str]]) -> Iterator[Edit]:
    line, counted = 1, 0
    for start, token_type, word in tokens:
        # A lexer that delegates to another can misreport offsets.
        if start < counted or not text.startswith(word, start):
            continue
        for kind, at, old, new in _changes(token_type.removeprefix("Token."), word, text, start):
            line, counted = line + text.count("\n", counted, start), start
            yield Edit(kind, line + word.count("\n", 0, at), start + at, old, new)


def _directive_words(line: str) -> list[re.Match[str]]:
    """After its name. Some lexers take a comment at its end for part of it; a region is a label."""
    if re.match(r"#\s*(end)?region", line):
        return []
    return list(PLAIN_WORD.finditer(line.partition("//")[0]))[1:]


def _changes(kind: str, word: str, text: str, start: int) -> Iterator[tuple[str, int, str, str]]:
    if kind.startswith(("Name", "Keyword")) and word in SWAPS:
        yield "keyword", 0, word, SWAPS[word]
    elif kind.startswith("Name") and re.fullmatch(r"[$@]*\w+", word):
        yield "name", 0, word, word + "Q"
    elif kind.startswith("Literal.Number") and re.fullmatch(r"\d+(\.\d+)?", word):
        yield "number", 0, word, word[:-1] + ("2" if word.endswith("1") else "1")
    elif kind == "Operator":
        if (found := SPACED_OPERATOR.match(text, start)) and found[0] in SWAPS:
            yield "operator", 0, found[0], SWAPS[found[0]]
    elif re.fullmatch(r"Literal\.String(\.(Double|Single|Heredoc))?", kind):
        if found := PLAIN_WORD.search(word):
            yield "string", found.end(), "", "q"
        if found := re.search(r"(?<=[a-z]) (?=[a-z])", word):
            yield "space in a string", found.start(), "", " "
    elif kind == "Comment.Preproc" and (words := _directive_words(word)):
        yield "directive", words[-1].start(), words[-1][0], words[-1][0] + "Q"
