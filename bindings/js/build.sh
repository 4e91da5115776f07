#!/usr/bin/env bash
# Builds the package into dist/, with the WebAssembly that ../wasm.sh put in the folder that is given.
set -euo pipefail
wasm=$(realpath "$1")
cd "$(dirname "$0")"
PATH=$PWD/node_modules/.bin:$PATH

npm ci --silent --ignore-scripts --no-audit --no-fund
rm -rf dist
# The comments stay in the types, where an editor shows them.
tsc --emitDeclarationOnly
tsc --removeComments --declaration false --noCheck
cp "$wasm"/storydeck{,-source}.wasm ../../LICENSE-* dist

# The components are kept with the playtest page.
cp -r ../../reports/page/components dist
tsc --allowJs --declaration --emitDeclarationOnly --module nodenext --target es2023 dist/components/index.js
