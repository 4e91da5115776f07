#!/usr/bin/env bash
# Times a turn through each binding, on the dense pool of 10,000 cards, and prints a table.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

need_dotnet
with_wasm bindings/wasm.sh "$target/wasm"
bindings/js/build.sh "$target/wasm"
cargo build --quiet --release -p storydeck-c
cp "$target/release/libstorydeck_c.so" "$out"
cc -O2 -Ibindings/c/include bindings/c/benches/turns.c "$target/release/libstorydeck_c.a" -lm -o "$out/c"
bindings/csharp/build.sh "$out"
python3 -m venv "$out/python"
"$out/python/bin/pip" install --quiet --no-deps ./bindings/python
cargo build --quiet --release -p storydeck-benches --examples
"$target/release/examples/pool" 10000 dense >"$out/pool.json"
"$out/python/bin/storydeck" compile "$out/pool.json" >/dev/null

# They take turns, so that a busy spell slows all alike.
for _ in 1 2 3 4 5 6 7; do
  "$target/release/examples/turns" "$out/pool.storydeck" >>"$out/Rust.ns"
  "$out/c" "$out/pool.storydeck" >>"$out/C.ns"
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 dotnet "$out/turns.dll" "$out/pool.storydeck" >>"$out/C#.ns"
  node bindings/js/benches/turns.js "$out/pool.storydeck" >>"$out/WebAssembly in Node.ns"
  "$out/python/bin/python" bindings/python/benches/turns.py "$out/pool.storydeck" >>"$out/Python.ns"
done

median() { sort -n "$out/$1.ns" | sed -n 4p; }
printf '| through | a turn | times Rust |\n|---|---|---|\n'
for name in Rust C "C#" "WebAssembly in Node" Python; do
  awk -v name="$name" -v took="$(median "$name")" -v native="$(median Rust)" \
    'BEGIN { printf "| %s | %.2f µs | %.2f |\n", name, took / 1000, took / native }'
done
