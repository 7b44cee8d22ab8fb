#!/usr/bin/env bash
# Lints the workflows, then runs the steps of the action, and the publishing of a release.
# Run it after `cargo build`.
# The tools come from the PATH, or else from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$PWD/.cache/workflow-tools
PATH=$PATH:$tools/bin
if ! hash actionlint shellcheck jq 2> /dev/null; then
  if ! hash micromamba 2> /dev/null; then
    echo "Install actionlint, shellcheck and jq, or else micromamba, which fetches them." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$tools" --channel conda-forge actionlint shellcheck jq
fi

actionlint
# With the action's local path, actionlint checks action.yml too.
sed 's|uses: .*/shadowgraph@.*|uses: ./|' integrations/github/shadowgraph.yml |
  actionlint -stdin-filename integrations/github/shadowgraph.yml -
shellcheck integrations/check.sh scripts/*.sh native/fuzz/*.sh integrations/github/{*.sh,test/*}
integrations/github/test/steps.sh "${1:-${CARGO_TARGET_DIR:-target}/debug/shadowgraph}"
integrations/github/test/publishing.sh
