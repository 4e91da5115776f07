#!/usr/bin/env bash
# Builds and tests the package. Give it the folder of the binary, and that of the WebAssembly.
set -euo pipefail
STORYDECK=$(realpath "$1")/storydeck
export STORYDECK
"$(dirname "$0")/build.sh" "$2"
cd "$(dirname "$0")"
here=$PWD
PATH=$here/node_modules/.bin:$PATH
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

eslint --max-warnings 0 .
node --test --test-concurrency=1 tests/*.test.js

# As a user has it: installed from its tarball, in an empty folder.
npm pack --silent --pack-destination "$out" >/dev/null
cd "$out"
echo '{"type": "module"}' >package.json
npm install --silent --offline --no-audit --no-fund ./storydeck-*.tgz
cp node_modules/storydeck/examples/* .
node ferry.js | diff "$here/../c/tests/ferry.txt" -

# The manual's examples.
"$STORYDECK" compile ferry.yaml --out story.storydeck >/dev/null
awk '/^```/ { file = $0 == "```js" ? "manual-" NR ".js" : ""; next } file { print > file }' "$here/../../docs/javascript.md"
for example in manual-*.js; do node "$example" >/dev/null; done
tsc --allowJs --checkJs --strict --noEmit --module nodenext --target es2022 ./*.js
