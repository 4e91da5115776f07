"""`sim`, `check` and `sweep`. Each argument is the command's flag, and is checked as that is."""

from __future__ import annotations

import os
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._error import DeckWarning
from ._native import Deck, Job
from ._results import Check, Simulation, Sweep

if TYPE_CHECKING:
    from distributed import Client

    from ._native import Answer

Source = str | os.PathLike[str] | Deck
Qualities = Mapping[str, float | bool | str]


def simulate(
    deck: Source,
    *,
    runs: int = 10_000,
    seed: int = 0,
    turns: int = 1000,
    player: str | Iterable[str] = "random",
    details: bool = False,
    qualities: Qualities | None = None,
    knobs: Mapping[str, float] | None = None,
    threads: int | None = None,
    flags: Iterable[str] = (),
    client: Client | None = None,
) -> Simulation:
    """Plays a deck many times, here or on the Dask cluster of `client`.

    `qualities` is `--set`. `flags` are passed on as they are, as in `["--story", "Second"]`.
    """
    named = _flags(runs=runs, seed=seed, turns=turns, player=player, threads=threads)
    words = [*named, *_flags(set=qualities, knob=knobs, details=details), *_listed(flags)]
    return Simulation(_answer("sim", deck, words, [], client))


def check(
    deck: Source,
    *,
    effort: int = 1,
    seed: int = 0,
    turns: int | None = None,
    deny: str | Iterable[str] = (),
    baseline: str | os.PathLike[str] | None = None,
    qualities: Qualities | None = None,
    knobs: Mapping[str, float] | None = None,
    threads: int | None = None,
    flags: Iterable[str] = (),
) -> Check:
    """Proves what cannot be reached, finds what is rare, and shows how players get stuck."""
    named = _flags(effort=effort, seed=seed, turns=turns, deny=deny, baseline=baseline)
    words = [*named, *_flags(set=qualities, knob=knobs, threads=threads), *_listed(flags)]
    return Check(_answer("check", deck, words, [], None))


def sweep(
    deck: Source,
    over: str | Iterable[str] | Mapping[str, Iterable[float]] = (),
    *,
    figures: str | Iterable[str] = (),
    rank: str | None = None,
    points: int | None = None,
    runs: int = 2000,
    seed: int = 0,
    turns: int = 1000,
    player: str = "random",
    qualities: Qualities | None = None,
    knobs: Mapping[str, float] | None = None,
    threads: int | None = None,
    flags: Iterable[str] = (),
    client: Client | None = None,
) -> Sweep:
    """Plays a deck at several values of one knob or two, or ranks knobs by their effect.

    `over` names them as the command does, as in `"price=2..8"`, or maps each to its values.
    """
    if isinstance(over, Mapping):
        over = [f"{name}={','.join(map(str, values))}" for name, values in over.items()]
    named = _flags(figure=figures, rank=rank, points=points, runs=runs, seed=seed, turns=turns)
    more = _flags(player=player, set=qualities, knob=knobs, threads=threads)
    return Sweep(_answer("sweep", deck, [*named, *more, *_listed(flags)], _listed(over), client))


def _listed(words: Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def _flags(**given: Any) -> list[str]:
    words = []
    for flag, value in given.items():
        if isinstance(value, Mapping):
            spelt = {k: str(v).lower() if isinstance(v, bool) else v for k, v in value.items()}
            words += [f"--{flag}={name}={it}" for name, it in spelt.items()]
        elif isinstance(value, bool):
            words += [f"--{flag}"] if value else []
        elif isinstance(value, Iterable):
            words += [f"--{flag}={it}" for it in _listed(value)]
        elif value is not None:
            words.append(f"--{flag}={value}")
    return words


def _answer(
    command: str, deck: Source, flags: list[str], knobs: list[str], client: Client | None
) -> Answer:
    def load(path: str | os.PathLike[str], text: str | None) -> tuple[Job, list[str]]:
        words = [command, *flags, "--", os.fspath(path), *knobs]
        return Job(words, text), words

    path, text, data = deck._origin if isinstance(deck, Deck) else (deck, None, None)
    if data is None:
        job, words = load(path, text)
    else:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, path).write_bytes(data)
            job, words = load(Path(folder, path), None)

    if client is None:
        answer = job.run()
    else:
        from ._cluster import spread

        answer = spread(client, job, words)
    for warning in answer["warnings"]:
        warnings.warn(warning, DeckWarning, stacklevel=3)
    return answer
