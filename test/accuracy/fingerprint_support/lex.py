"""Reads {path: text}, and prints {path: [[offset, token type, text]]} as Pygments sees it."""

import importlib
import json
import sys

# Pygments is only in the environment that this script is run with.
lexer = importlib.import_module("pygments.lexers").get_lexer_by_name(sys.argv[1])
json.dump(
    {
        path: [(at, str(kind), word) for at, kind, word in lexer.get_tokens_unprocessed(text)]
        for path, text in json.load(sys.stdin).items()
    },
    sys.stdout,
)
