"""What Clang says of each call in a C or C++ project: c_calls.py ROOT UNITS... -- FLAGS...

A site is a function's name where it is called, a class's where it is constructed, or a macro's
before its arguments. The accepted target is the definition, or the declarations of what has none.
Calls inside a macro's own definition, operators, and code that this build leaves out have no row.
A call through a pointer, or one that depends on a template's arguments, is uncertain.
"""

import ctypes
import importlib
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

# Clang's bindings are only in the environment that this script is run with.
clang = importlib.import_module("clang.cindex")
Kind = clang.CursorKind
FUNCTIONS = (Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE)
REFERENCES = (Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR)

ROOT = Path(sys.argv[1]).resolve()


class Place(NamedTuple):
    file: str
    line: int
    offset: int


class Call(NamedTuple):
    at: Place
    name: str
    callee: str | None  # Clang's name for it across units, if the call is certain
    known: Place | None  # its definition in this unit, or else its declaration
    is_defined: bool


@cache
def relative(name: str) -> str | None:
    path = (ROOT / name).resolve()
    return path.relative_to(ROOT).as_posix() if path.is_relative_to(ROOT) else None


@cache
def source(file: str) -> bytes:
    return (ROOT / file).read_bytes()


def place(cursor: Any) -> Place | None:
    """Where it is written, even in a macro's argument. None outside the project."""
    file, line, offset = clang.c_object_p(), ctypes.c_uint(), ctypes.c_uint()
    clang.conf.lib.clang_getFileLocation(
        cursor.location, ctypes.byref(file), ctypes.byref(line), None, ctypes.byref(offset)
    )
    name = relative(clang.File(file).name) if file else None
    return Place(name, line.value, offset.value) if name else None


def is_called_at(at: Place, name: str, is_macro: bool) -> bool:
    text, word = source(at.file), name.encode()
    after = text[at.offset + len(word) :][:80].lstrip()[:1]
    return text.startswith(word, at.offset) and after in ([b"("] if is_macro else b"( < {".split())


def call_of(cursor: Any) -> Call | None:
    target, named = cursor.referenced, cursor
    if cursor.kind == Kind.CALL_EXPR and target is not None and target.kind == Kind.CONSTRUCTOR:
        target = target.semantic_parent
    elif cursor.kind == Kind.CALL_EXPR:
        while named is not None and named.kind not in REFERENCES:
            named = next(named.get_children(), None)
        if named is None or target is None or named.referenced != target:
            return None
        target = target if target.kind in FUNCTIONS else None
    name, is_macro = named.spelling, cursor.kind == Kind.MACRO_INSTANTIATION
    if not (at := place(named)) or not name or not is_called_at(at, name, is_macro):
        return None
    if target is None:
        return Call(at, name, None, None, False)
    definition = target if is_macro else target.get_definition()
    known = place(target if definition is None else definition)
    return Call(at, name, target.get_usr(), known, definition is not None)


def cursors(unit: Any) -> Iterator[Any]:
    pending = [each for each in unit.cursor.get_children() if place(each)]
    while pending:
        yield (cursor := pending.pop())
        pending.extend(cursor.get_children())


def main() -> None:
    split = sys.argv.index("--")
    units = sorted({path for glob in sys.argv[2:split] for path in ROOT.glob(glob)})
    flags = [f"-working-directory={ROOT}", "-w", *sys.argv[split + 1 :]]
    options = clang.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    calls: set[Call] = set()
    definitions: defaultdict[str, set[Place]] = defaultdict(set)
    for path in units:
        unit = clang.Index.create().parse(str(path), flags, options=options)
        if errors := [each for each in unit.diagnostics if each.severity >= each.Error]:
            print(f"c_calls.py: left out {path.relative_to(ROOT)}: {errors[0]}", file=sys.stderr)
            continue
        for cursor in cursors(unit):
            try:
                kind = cursor.kind
            except ValueError:  # the bindings have no name for some kinds, none of them a call
                continue
            if kind in FUNCTIONS and cursor.is_definition() and (at := place(cursor)):
                definitions[cursor.get_usr()].add(at)
            elif kind in (Kind.CALL_EXPR, Kind.MACRO_INSTANTIATION) and (call := call_of(cursor)):
                calls.add(call)
    for call in sorted(calls, key=lambda call: (call.at, call.name)):
        elsewhere = set() if call.is_defined else definitions[call.callee or ""]
        places = elsewhere or {call.known} - {None}
        targets = sorted([each.file, each.line] for each in places if each) or "external"
        before = source(call.at.file)[: call.at.offset].rstrip()
        row = {
            "file": call.at.file,
            "line": call.at.line,
            "name": call.name,
            "shape": "member" if before.endswith((b".", b"->")) else "plain",
            "targets": None if call.callee is None else targets,
        }
        print(json.dumps(row))


if __name__ == "__main__":
    main()
