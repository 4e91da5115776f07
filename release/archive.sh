#!/usr/bin/env bash
# Builds this machine's release archive into the folder that is given. STORYDECK_ENGINE must name the
# storydeck_player.wasm that bindings/wasm.sh builds.
set -euo pipefail
: "${STORYDECK_ENGINE:?must name storydeck_player.wasm, by its absolute path}"
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
built=${CARGO_TARGET_DIR:-target}/release

cargo build --release --locked -p storydeck
cargo build --release --locked -p storydeck-c
host=$(rustc --print host-tuple)
name=$("$built/storydeck" --version | tr ' ' -)-$host
draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT
to=$draft/$name
mkdir -p "$to"/{bin,completions,include,lib,man}

for file in storydeck storydeck.exe; do
  if [ -f "$built/$file" ]; then cp "$built/$file" "$to/bin"; fi
done
for file in libstorydeck_c.{so,dylib,a} storydeck_c.{dll,dll.lib,lib}; do
  if [ -f "$built/$file" ]; then cp "$built/$file" "$to/lib"; fi
done
cp bindings/c/include/storydeck.h "$to/include"
cp -R README.md LICENSE-* docs decks "$to"
"$built/storydeck" man >"$to/man/storydeck.1"
for shell in bash fish powershell zsh; do
  "$built/storydeck" completions "$shell" >"$to/completions/storydeck.$shell"
done
cargo metadata --locked --format-version 1 --filter-platform "$host" | python3 release/notices.py >"$to/THIRD-PARTY.txt"

tar -C "$draft" -czf "$draft/archive" "$name"
mv "$draft/archive" "$out/$name.tar.gz"
echo "$out/$name.tar.gz"
