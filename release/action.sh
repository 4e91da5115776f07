#!/usr/bin/env bash
# The steps of action.yml.
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
root=$RUNNER_TEMP/storydeck

case $1 in
key)
  cd "$source"
  files() { find Cargo.* engine formats views sim reports cli -type f -not -path '*/node_modules/*' -print0 | LC_ALL=C sort -z; }
  echo "key=$(files | xargs -0 cat | git hash-object --stdin)"
  ;;
install)
  rustup update stable
  cargo +stable install --locked --path "$source/cli" --root "$root"
  ;;
check)
  read -r -d '' -a flags <<<"${FLAGS:-}" || true
  check() { "$root/bin/storydeck" check ${flags[@]+"${flags[@]}"} --format "$1" -- "$DECK"; }
  status=0
  check github || status=$?
  check markdown >>"$GITHUB_STEP_SUMMARY" || true
  exit $status
  ;;
esac
