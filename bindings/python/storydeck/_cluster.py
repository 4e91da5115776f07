"""Spreads the parts of a job over Dask, which does all the scheduling.

A part depends only on its arguments, so Dask plays it again if its worker is lost.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._error import Error

if TYPE_CHECKING:
    from ._native import Answer, Job

# Several for each thread, so that a slow or a lost worker holds little up.
PARTS_A_THREAD = 4
# Workers may be yet to join.
LEAST_PARTS = 16


def spread(client: Any, job: Job, words: list[str]) -> Answer:
    # Each of Dask's threads is a core, so a part keeps to one unless it is told otherwise.
    if not any(word.startswith("--threads") for word in words[: words.index("--")]):
        words = [words[0], "--threads=1", *words[1:]]
    # A task can be run again, as data that was scattered cannot.
    decks = [deck and client.submit(bytes, deck, pure=False) for deck in job.decks()]
    if words[0] == "sim":
        decks *= max(LEAST_PARTS, PARTS_A_THREAD * sum(client.nthreads().values()))
    parts: list[Any] = [
        client.submit(play, _native.VERSION, words, deck, number, len(decks), pure=False)
        if deck is not None
        else []
        for number, deck in enumerate(decks, 1)
    ]
    try:
        return job.join(client.gather(parts))
    finally:
        client.cancel([it for it in parts + decks if it is not None and it != []])


def play(release: str, words: list[str], deck: bytes, number: int, of: int) -> list[bytes]:
    if release != _native.VERSION:
        message = f"a worker has storydeck {_native.VERSION}; install {release} on every machine"
        raise Error(message, "bad_argument")
    return _native.play_part(words, deck, number, of)
