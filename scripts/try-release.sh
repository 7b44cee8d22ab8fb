#!/usr/bin/env bash
# Unpacks what `npm run package` wrote, away from the checkout, and has each half do the main job.
# Usage: try-release.sh PLATFORM [GLIBC]. With GLIBC, neither may need a newer one.
set -euo pipefail
cd "$(dirname "$0")/.."

stem=$PWD/release/shadowgraph-$1-$(node -p 'require("./package.json").version')
glibc=${2:-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R sample/bookshop "$scratch/project"
cd "$scratch"
tar -xzf - < "$stem.tar.gz"
unzip -q "$stem.vsix"
for folder in . extension/dist; do
  grep --quiet '^== SQLite' "$folder/third-party-notices/NOTICES.txt"
done

for file in ${glibc:+shadowgraph extension/dist/shadowgraph.node}; do
  newest=$(objdump -T "$file" | grep -o 'GLIBC_[0-9.]*' | cut -d_ -f2 | sort -V | tail -n 1)
  echo "$file needs glibc $newest"
  printf '%s\n' "$newest" "$glibc" | sort -V -C
done

for program in ./shadowgraph "node extension/dist/cli.js"; do
  rm -rf project/.shadow
  printf 'def fee():\n    return 1\n' > project/fee.py
  $program -C project add fee "Set by contract."
  printf 'def fee():\n    return 2\n' > project/fee.py
  $program -C project notes --status stale | grep "Set by contract."
  $program -C project blast shipping_cost | grep checkout
done
