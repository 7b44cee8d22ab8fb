#!/bin/sh
# Lints and type-checks the scorers and the benchmark, with pinned tools in a venv of their own.
set -eu
cd "$(dirname "$0")"
venv=../.cache/python-tools

[ -x $venv/bin/pip ] || python3 -m venv $venv
$venv/bin/pip install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0

$venv/bin/ruff check --no-cache accuracy benchmark
$venv/bin/ruff format --no-cache --check accuracy benchmark
$venv/bin/mypy --strict --cache-dir $venv/mypy-cache
