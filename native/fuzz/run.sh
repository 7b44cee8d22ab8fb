#!/usr/bin/env bash
# Usage: run.sh note|target|extraction SECONDS. Needs `cargo install cargo-fuzz`, but no nightly Rust.
# A failing input lands in artifacts/. Fix the fault, and keep the input as findings/WHAT.FUZZER.
set -euo pipefail
cd "$(dirname "$0")"

corpus=corpus/$1
mkdir -p "$corpus"
seed() { count=$((count + 1)) && cat > "$corpus/seed-$count"; }
count=0
case $1 in
  note)
    while read -r file; do seed < "$file"; done < <(find ../../test/stored -name '*.md' -path '*shadow/*')
    ;;
  target)
    for text in 'shop/cart.py#method:Cart.total' 'shop\cart.py:3:9' 'function:fee~2' 'Cart::total' ./shop/..; do
      seed < <(printf %s "$text")
    done
    ;;
  extraction)
    while read -r file; do
      seed < <(echo "${file##*.}" && cat "$file")
    done < <(find ../../test/golden ../../test/stored -type f -size -6 ! -name '*.json' ! -name '*.md')
    ;;
esac

cargo fuzz run --fuzz-dir . --sanitizer none --features targets "$1" -- \
  -max_total_time="$2" -max_len=3000 -timeout=5 "${@:3}"
