"""Prints the licences of all that the command and the C library are built from. Give it `cargo metadata`."""

import json
import re
import sys
from pathlib import Path

metadata = json.load(sys.stdin.buffer)
packages = {it["id"]: it for it in metadata["packages"]}
needs = {it["id"]: it["deps"] for it in metadata["resolve"]["nodes"]}

used: set[str] = set()
waiting = [id for id, it in packages.items() if it["name"] in ("storydeck", "storydeck-c")]
while waiting:
    if (id := waiting.pop()) not in used:
        used.add(id)
        waiting += [it["pkg"] for it in needs[id] if any(k["kind"] != "dev" for k in it["dep_kinds"])]

users: dict[str, list[str]] = {}
for package in sorted((packages[id] for id in used - set(metadata["workspace_members"])), key=lambda it: it["id"]):
    # A crate that wraps C keeps that code's licence further down.
    files = Path(package["manifest_path"]).parent.rglob("*")
    found = [it for it in files if re.match(r"(?i)(un)?licen[cs]e|copying|notice", it.name) and it.is_file()]
    texts = sorted({it.read_text("utf-8", "replace").strip() for it in found if it.suffix != ".rs"})
    for text in texts or [f"Its package has no licence file, and declares {package['license']}."]:
        users.setdefault(text, []).append(f"{package['name']} {package['version']}")

sections = ["Reports also carry plotly.js, under the MIT licence, with its notice in each page."]
sections += [f"{'=' * 80}\n{', '.join(names)}\n\n{text}" for text, names in users.items()]
sys.stdout.buffer.write(("\n\n".join(sections) + "\n").encode())
