#!/usr/bin/env bash
# Builds the wheel, installs it in an empty folder outside the checkout, and tests that.
# It needs Python 3.10 or later, and STORYDECK_ENGINE for `export`.
set -euo pipefail
cd "$(dirname "$0")"
here=$PWD
tools=${STORYDECK_TOOLS:-$here/../../target/tools}/python
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
export PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1 RUFF_NO_CACHE=true

[ -d "$tools" ] || python3 -m venv "$tools"
PATH=$tools/bin:$PATH
pip install --quiet --requirement requirements-test.txt
ruff format --check --quiet
ruff check --quiet

maturin build --quiet --locked --profile dev --compression-method stored --compatibility linux --out "$out"
pip install --quiet --no-deps --force-reinstall "$out"/storydeck-*-abi3-*.whl
mypy --cache-dir "$tools/mypy" --no-error-summary storydeck examples benches
cp examples/ferry.py "$out"
cd "$out"
python -m mypy.stubtest --concise storydeck._native
python ferry.py | diff <(cat "$here/../c/tests/ferry.txt" && echo "A player who picks at random takes about 4 turns.") -
timeout 900 pytest --quiet -p no:cacheprovider "$here/tests"
