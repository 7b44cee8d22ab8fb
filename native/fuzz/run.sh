#!/usr/bin/env bash
# Usage: run.sh [--blind] FUZZER SECONDS. The fuzzers are the files in targets/.
# It needs `cargo install cargo-fuzz`, but no nightly Rust. With --blind it needs neither, and edits
# the samples at random, without coverage to guide it.
# A failing input lands in artifacts/. Fix the fault, and keep the input as findings/WHAT.FUZZER.
set -euo pipefail
cd "$(dirname "$0")"

blind=
if [ "$1" = --blind ]; then blind=yes && shift; fi
corpus=corpus/$1
./sample.sh "$1" "$corpus"

if [ "$blind" ]; then
  cargo run --release --features targets --example mutate -- "$1" "$corpus" "${@:2}"
else
  cargo fuzz run --fuzz-dir . --sanitizer none --features targets "$1" -- \
    -max_total_time="$2" -timeout=5 "${@:3}"
fi
