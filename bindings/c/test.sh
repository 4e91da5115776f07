#!/usr/bin/env bash
# Tests the C binding against the libraries in the folder that is given. It needs cc and valgrind.
set -euo pipefail
built=$(realpath "$1")
cd "$(dirname "$0")"
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

flags=(-std=c99 -Wall -Wextra -Wpedantic -Werror -g -Iinclude)
shared=(-L"$built" -lstorydeck_c "-Wl,-rpath,$built")
clean=(valgrind --quiet --error-exitcode=9 --leak-check=full "--errors-for-leak-kinds=definite,indirect")

c++ -fsyntax-only -Wall -Wextra -Werror -x c++ include/storydeck.h
{
  printf '#include <stdio.h>\n#include "storydeck.h"\nvoid manual(SdDeck *deck, SdGame *game, double seconds) {\n'
  awk '/^```/ { is_code = $0 == "```c"; next } is_code' ../../docs/c.md
  echo '}'
} | cc "${flags[@]}" -fsyntax-only -x c -
cc "${flags[@]}" benches/turns.c "${shared[@]}" -o "$out/turns"
cc "${flags[@]}" examples/ferry.c "$built/libstorydeck_c.a" -lm -o "$out/static"
"$out/static" | diff tests/ferry.txt -
cc "${flags[@]}" examples/ferry.c "${shared[@]}" -o "$out/ferry"
"${clean[@]}" "$out/ferry" | diff tests/ferry.txt -
cc "${flags[@]}" tests/boundary.c "${shared[@]}" -o "$out/boundary"
"${clean[@]}" "$out/boundary"
cc "${flags[@]}" tests/vectors.c "${shared[@]}" -o "$out/vectors"
(cd ../vectors && "${clean[@]}" "$out/vectors" ./*.calls)
