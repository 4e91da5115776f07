#!/usr/bin/env bash
# Fuzzes each target that is named, or all, for so many seconds: fuzz/run.sh 600 dendry twee
# It needs cargo-fuzz. What it finds goes into fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")"
seconds=$1
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || mapfile -t targets < <(cargo fuzz list)

[ -d corpus ] || python3 seed.py
status=0
for target in "${targets[@]}"; do
  # The code under test has no `unsafe`, so a sanitizer would only slow it.
  cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- -max_total_time="$seconds" -max_len=8192 -timeout=60 -entropic=0 \
    -rss_limit_mb=2048 -dict=corpus/words.dict -print_final_stats=1 || status=1
done
exit $status
