#!/usr/bin/env bash
# Tests the C# binding against the library and the binary in the folder that is given.
set -euo pipefail
built=$(realpath "$1")
cd "$(dirname "$0")"
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false

dotnet format whitespace --folder --verify-no-changes
"$built/storydeck" codegen ../vectors/names.yaml --out "$out/Story.cs" >/dev/null
./build.sh "$out" "$out/Story.cs"
cp "$built/libstorydeck_c.so" "$out"
dotnet "$out/ferry.dll" | diff ../c/tests/ferry.txt -
dotnet "$out/checks.dll" ../vectors
