#!/usr/bin/env bash
# Builds the WebAssembly into the folder that is given. It needs Rust's wasm32-unknown-unknown target,
# and Binaryen's wasm-opt.
set -euo pipefail
mkdir -p "$1"
out=$(realpath "$1")
cd "$(dirname "$0")/.."
built=$out/build/wasm32-unknown-unknown/wasm

build() {
  cargo rustc --quiet --locked --profile wasm --target wasm32-unknown-unknown --target-dir "$out/build" --crate-type cdylib "$@"
}

# Functions that are alike compress better side by side, and their names bring them together.
build -p storydeck-c --no-default-features -- -C strip=debuginfo
wasm-opt -Oz --merge-similar-functions --reorder-functions-by-name --strip-debug --strip-producers \
  "$built/storydeck_c.wasm" -o "$out/storydeck.wasm"

build -p storydeck-c --no-default-features --features source -- -C strip=symbols
cp "$built/storydeck_c.wasm" "$out/storydeck-source.wasm"

# It keeps its date, since the command is built again whenever that changes.
build -p storydeck-player
cp -p "$built/storydeck_player.wasm" "$out"
