#!/usr/bin/env bash
# Usage: sample.sh FUZZER FOLDER. Fills the folder with inputs to start from, made of the tests' files.
set -euo pipefail
tests=$(dirname "$0")/../../test
folder=$2
mkdir -p "$folder"

count=0
sample() { count=$((count + 1)) && cat > "$folder/sample-$count"; }

# Takes the files of a folder that the rest of the arguments select.
project() {
  (cd "$1" && find . -type f ! -name golden.json ! -name expected.json "${@:2}" | sort) |
    while read -r file; do
      file=${file#./}
      echo "--- ${file/#dot-/.}" && cat "$1/$file"
    done
}

case $1 in
  note)
    while read -r file; do sample < "$file"; done < <(find "$tests/stored" -name '*.md' -path '*shadow/*')
    ;;
  target)
    for text in 'shop/cart.py#method:Cart.total' 'shop\cart.py:3:9' 'function:fee~2' 'Cart::total' \
      'shop/cart.py:2-3' ./shop/..; do
      sample < <(printf %s "$text")
    done
    ;;
  extraction | parts | rewriting | readers)
    while read -r file; do
      sample < <(echo "--- ${file##*/}" && cat "$file")
    done < <(find "$tests/golden" "$tests/stored" -type f -size -8 ! -name golden.json ! -path '*shadow/*')
    ;;
  project)
    for level in "$tests"/golden/*/level-*; do sample < <(project "$level"); done
    sample < <(printf -- '--- a.inc\n<?php f();\n--- .shadow/config.toml\nexclude = ["docs/**"]\n[extensions]\ninc = "php"\n')
    ;;
  pasted)
    for language in go:go java:java node:node py:python rust:rust; do
      for trace in "$tests/traces/${language%:*}"*.txt; do
        sample < <(project "$tests/traces/shop/${language#*:}" && echo '--- error' && cat "$trace")
      done
    done
    ;;
  draft)
    for settings in 'on: shop/cart.py#fee~2' 'private: true' 'kind: constraint\nseverity: low' 'title: "Fees"'; do
      sample < <(printf -- '---\n%b\n---\n\nRound *once*,\nat the end.\n' "$settings")
    done
    ;;
  import)
    sample < <(project "$tests/legacy/typical" ! -name shadow.db)
    sample < <(project "$tests/legacy/version-2" ! -name shadow.db && project "$tests/legacy/version-2" -name shadow.db)
    sample < <(project "$tests/stored/2/project" -name graph.jsonl)
    ;;
esac
