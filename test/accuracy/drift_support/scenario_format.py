"""The format scenario: the syntax tree does not change, so every note stays valid.

Formatters go a little beyond layout, and that counts as no change too: Prettier adds a
leading `|` to a wrapped union; Black and Ruff respell string prefixes and escapes; Ruff
joins adjacent string literals.
"""

from collections.abc import Iterator
from random import Random

from .formatters import FORMATTERS
from .model import Case, EvalError, Symbol, Trial
from .tree import Tree


def trials(tree: Tree, noted: list[Symbol], _rng: Random) -> Iterator[Trial]:
    sources = {symbol.file: tree.files[symbol.file].source for symbol in noted}
    for name, reformat in FORMATTERS[tree.language].items():
        changes = {path: new for path, new in reformat(sources).items() if new != sources[path]}
        if not changes:
            raise EvalError(f"the formatter {name!r} changed nothing, so it would test nothing")
        changed = tree.changed(changes)
        cases = []
        for before in noted:
            after = changed.find(before)
            if after is None or after.digest != before.digest:
                continue  # the formatter changed the syntax tree, so either answer is defensible
            old = before.span.text(sources[before.file])
            new = after.span.text(changed.files[after.file].source)
            cases.append(Case("same text" if old == new else "new text", before, after, "valid"))
        yield Trial(f"format, {name}", changes, cases)
