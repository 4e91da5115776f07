#!/usr/bin/env bash
# Compiles the package as Unity would, and then the example and the benchmark, into the folder that
# is given. Given the tests' generated files too, it compiles the tests. It needs the .NET 10 SDK, and no NuGet.
set -euo pipefail
out=$(realpath "$1")
cd "$(dirname "$0")"
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
sdk=$(dotnet --list-sdks | sed -nE '$s/^(\S+) \[(.*)\]$/\2\/\1/p')
runtime=("$sdk"/../../packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0/*.dll)
analyzers=("$sdk"/Sdks/Microsoft.NET.Sdk/analyzers/*NetAnalyzers.dll)

csc() { dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -noconfig -nostdlib -optimize -warn:9999 -warnaserror "$@"; }

program() {
  csc "${runtime[@]/#/-r:}" -r:"$out/Storydeck.dll" -out:"$out/$1.dll" "${@:2}"
  echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"}}}' >"$out/$1.runtimeconfig.json"
}

csc -langversion:9 -r:"$sdk/ref/netstandard.dll" "${analyzers[@]/#/-analyzer:}" -target:library \
  -doc:"$out/Storydeck.xml" -out:"$out/Storydeck.dll" package/Runtime/*.cs
program ferry -langversion:9 package/Samples~/Ferry/Ferry.cs
program turns benches/Turns.cs
if [ $# -gt 1 ]; then program checks tests/*.cs "${@:2}"; fi
