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

# The median of five runs, in nanoseconds.
median() { for _ in 1 2 3 4 5; do "$@" "$out/pool.storydeck"; done | sort -n | sed -n 3p; }
native=$(median "$target/release/examples/turns")
row() { awk -v name="$1" -v took="$2" -v native="$native" 'BEGIN { printf "| %s | %.2f µs | %.2f |\n", name, took / 1000, took / native }'; }

printf '| through | a turn | times Rust |\n|---|---|---|\n'
row Rust "$native"
row C "$(median "$out/c")"
row "C#" "$(median env DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 dotnet "$out/turns.dll")"
row "WebAssembly in Node" "$(median node bindings/js/benches/turns.js)"
row Python "$(median "$out/python/bin/python" bindings/python/benches/turns.py)"
