#!/usr/bin/env bash
# Uses a storydeck binary as a newcomer would, in an empty folder.
set -euo pipefail
storydeck=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
desk=$(mktemp -d)
trap 'cd / && rm -rf "$desk"' EXIT
cd "$desk"

"$storydeck" new story >/dev/null
"$storydeck" check story >/dev/null
"$storydeck" sim story --runs 200 --out report >/dev/null
"$storydeck" export story >/dev/null
test -s report/report.html -a -s report/cards.parquet -a -s story.html
