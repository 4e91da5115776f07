"""Makes the first inputs of each target, and a dictionary, from the repository's own samples."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CORPUS = ROOT / "fuzz/corpus"
SOURCES = ["bindings/vectors", "cli/tests", "decks", "docs", "engine/tests", "formats/tests", "sim/tests"]


def files(pattern: str) -> list[Path]:
    return sorted(path for folder in SOURCES for path in (ROOT / folder).rglob(pattern))


def texts(*patterns: str) -> list[str]:
    return [path.read_text("utf-8", "replace") for it in patterns for path in files(it)]


def found(pattern: str, among: Iterable[str]) -> list[str]:
    return [match for text in among for match in re.findall(pattern, text)]


def write(target: str, inputs: Iterable[str | bytes]) -> None:
    (CORPUS / target).mkdir(parents=True, exist_ok=True)
    for data in (it.encode() if isinstance(it, str) else it for it in inputs):
        if 0 < len(data) <= 8192:
            (CORPUS / target / hashlib.sha1(data).hexdigest()).write_bytes(data)


literals = found(r'(?s)"((?:[^"\\]|\\.)*)"', texts("*.rs"))
literals = [it.replace("\\n", "\n").replace('\\"', '"') for it in literals]
blocks = found(r"(?s)```\w*\n(.*?)```", texts("*.md"))
pieces = literals + blocks
decks = texts("*.yaml") + [it for it in pieces if re.search(r"\b(cards|chapters):", it)]
twee = texts("*.tw") + [it for it in pieces if ":: " in it]
page = '<tw-storydata name="A" startnode="1" format="SugarCube">{}</tw-storydata>'
passage = '<tw-passagedata pid="1" name="Start" tags="card">{}</tw-passagedata>'
macros = [it for it in pieces if "<<" in it]

write("expression", found(r"\b(?:when|needs): ([^\n]+)", decks) + found(r"\bdo:( [^\n]+)", decks))
write("expression", ["a > 0\n" + it for it in found(r"\bdo: ([^\n]+)", decks)])
write("text", [it for it in literals + found(r"\btext: ([^\n]+)", decks) if "{" in it])
write("deck", decks)
write("check", [it for it in decks if len(it) < 400])
write("dendry", texts("*.scene.dry") + ["title: A\n\n" + it for it in pieces if re.search(r"(?m)^-? ?@\w", it)])
write("twee", twee)
write("sugarcube", macros)
write("twine_html", [page.format(passage.format(it.replace("<", "&lt;"))) for it in macros[:200]])
write("sheet", texts("*.csv") + [it for it in pieces if re.match(r"(?i)\s*id[,;\t]", it)])
write("translation", [*texts("*.po"), "id,source,translation\none/hello,We need rope.,Corde.\n"])
write("save", found(r'(?m)^save\t(.*)$', texts("*.calls")))
write("compiled", [path.read_bytes() for path in files("*.storydeck")])

words = set(found(r"`([ -_a-~]{2,24})`", texts("*.md"))) | {"1e308", "4294967295", "-1", "\\x0c"}
(CORPUS / "words.dict").write_text("".join(json.dumps(it).replace("\\\\x", "\\x") + "\n" for it in sorted(words)))
