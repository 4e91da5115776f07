#!/usr/bin/env bash
# Fails if the Rust API or the C header has lost anything that is listed here, or has something that is not.
# With STORYDECK_PROMISE=1 it adds what is new to the lists.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C
target=${CARGO_TARGET_DIR:-target}

kept() {
  local list=promised/$1 found
  found=$(sort -u)
  if [ -n "${STORYDECK_PROMISE:-}" ]; then sort -u -o "$list" "$list" - <<<"$found"; fi
  diff --old-line-format="$1 promised: %L" --new-line-format="$1 lacks: %L" --unchanged-line-format= "$list" - <<<"$found"
}

# A struct is one line, since the order of its fields is promised too.
awk '/^  [a-z].*;$/ { fields = fields substr($0, 2) }
  /^} Sd/ { print "struct {" fields " " $0; fields = "" }
  /^(#define SD_|[a-zA-Z].*\);$)/' bindings/c/include/storydeck.h | kept c.txt

# Modules are taken out of paths, since an item may move among the private ones. The line of a standard
# trait stands for its methods, and that a type lacks a trait is no promise.
rm -f "$target"/doc/storydeck_*.json
RUSTDOC=promised/rustdoc.sh cargo doc --quiet --locked --no-deps --lib --package=storydeck-{engine,formats,sim}
cargo run --quiet --locked --manifest-path promised/api/Cargo.toml --target-dir "$target/api" \
  "$target"/doc/storydeck_{engine,formats,sim}.json |
  grep -vE 'Freeze|UnsafeUnpin|StructuralPartialEq|^impl.* !|::(clone|eq|fmt|cmp|partial_cmp|hash|default|from|serialize|deserialize)[(<]' |
  sed -E 's/([a-z_]+)::(stage::)?([a-z_0-9]+::)*([A-Z])/\1::\2\4/g' | kept rust.txt
