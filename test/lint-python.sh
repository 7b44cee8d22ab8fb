#!/bin/sh
# Lints and type-checks the Python scorers, with pinned tools in a venv of their own.
set -eu
cd "$(dirname "$0")"

[ -x .venv/bin/pip ] || python3 -m venv .venv
.venv/bin/pip install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0

.venv/bin/ruff check --no-cache
.venv/bin/ruff format --no-cache --check
.venv/bin/mypy --strict --cache-dir .venv/mypy-cache
