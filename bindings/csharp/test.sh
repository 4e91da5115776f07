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
"$built/storydeck" compile tests/manual.yaml --out "$out/manual.storydeck" >/dev/null
"$built/storydeck" codegen tests/manual.yaml --prefix manual_story --out "$out/ManualStory.cs" >/dev/null
{
  echo 'using Storydeck; namespace Examples; using Story = ManualStory;'
  echo 'internal static partial class Manual { internal static partial double Run(byte[] bytes) {'
  awk '/^```/ { is_code = $0 == "```csharp"; next } is_code' ../../docs/csharp.md
  echo 'return game.GetNumber("coin"); } }'
} >"$out/Examples.cs"
./build.sh "$out" "$out"/{Story,ManualStory,Examples}.cs
cp "$built/libstorydeck_c.so" "$out"
dotnet "$out/ferry.dll" | diff ../c/tests/ferry.txt -
dotnet "$out/checks.dll" ../vectors
