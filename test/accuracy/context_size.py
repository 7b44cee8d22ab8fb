#!/usr/bin/env python3
"""Compare the size of `get_context` with that of the files an agent would read instead.

The symbols are a seeded sample of the functions, methods and classes under one folder. The files
are the symbol's own and those of its direct dependents and dependencies. Sizes are UTF-8 bytes;
a reply's is that of its text form.

Exit status: 0 measured, 2 could not measure.
"""

from __future__ import annotations

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import corpora

META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": {"name": "context-size", "version": "1"},
    "io.modelcontextprotocol/clientCapabilities": {},
}


class Sizes(NamedTuple):
    reply: int
    own_file: int
    all_files: int
    cut: list[str]  # the parts of the reply that were cut


def ask(binary: Path, root: Path, *arguments: str) -> Any:
    command = [str(binary), "-C", str(root), "--json", *arguments]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def get_context(server: subprocess.Popen[bytes], file: str, symbol: str) -> str:
    assert server.stdin and server.stdout
    arguments = {"file_path": file, "symbol_name": symbol}
    params = {"name": "get_context", "arguments": arguments, "_meta": META}
    request = {"jsonrpc": "2.0", "id": f"{file}#{symbol}", "method": "tools/call", "params": params}
    server.stdin.write(json.dumps(request).encode() + b"\n")
    server.stdin.flush()
    response = json.loads(server.stdout.readline())
    if "error" in response or response["result"].get("isError"):
        raise RuntimeError(f"get_context failed: {response}")
    return str(response["result"]["content"][0]["text"])


def measure(binary: Path, root: Path, folder: str, count: int, seed: int) -> list[Sizes]:
    symbols = sorted(
        (symbol["file"], symbol["symbol"])
        for symbol in ask(binary, root, "symbols", f"./{folder}")
        if symbol["kind"] in ("function", "method", "class") and symbol["file"].endswith(".py")
    )
    measured = []
    command = [str(binary), "-C", str(root), "mcp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        for file, symbol in random.Random(seed).sample(symbols, count):
            reply = get_context(server, file, symbol)
            blast = ask(binary, root, "blast", f"{file}#{symbol}", "--depth=1", "--limit=0")
            files = {file} | {node["file"] for node in blast["dependents"] + blast["dependencies"]}
            measured.append(
                Sizes(
                    reply=len(reply.encode()),
                    own_file=(root / file).stat().st_size,
                    all_files=sum((root / each).stat().st_size for each in files),
                    cut=[line.partition(":")[0] for line in json.loads(reply).get("more", [])],
                )
            )
    return measured


def report(measured: list[Sizes]) -> None:
    print(f"{'bytes':<28}{'median':>10}{'largest':>12}{'total':>12}")
    for label, sizes in [
        ("get_context", [each.reply for each in measured]),
        ("its own file", [each.own_file for each in measured]),
        ("with its neighbours' files", [each.all_files for each in measured]),
    ]:
        print(f"{label:<28}{statistics.median(sizes):>10,.0f}{max(sizes):>12,}{sum(sizes):>12,}")
    ratios = [each.all_files / each.reply for each in measured]
    print(f"files per reply: median {statistics.median(ratios):.0f}x, least {min(ratios):.1f}x")
    any_cut = sum(bool(each.cut) for each in measured)
    code_cut = sum("code" in each.cut for each in measured)
    print(f"of {len(measured)} replies, {any_cut} were cut; {code_cut} in their code")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--bin", type=Path, required=True, help="the shadowgraph binary")
    parser.add_argument("--corpus", default="django", choices=corpora.load())
    parser.add_argument("--folder", default="django", help="where to draw the symbols from")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch) / args.corpus
            shutil.copytree(corpora.load()[args.corpus].fetch(), root, symlinks=True)
            report(measure(args.bin.resolve(), root, args.folder, args.count, args.seed))
    except (corpora.FetchError, OSError, RuntimeError, subprocess.CalledProcessError) as error:
        print(f"context_size.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
