"""What simulations, checks and sweeps give.

polars is imported when a frame is first asked for, so that a game and the command start quickly.
"""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polars import DataFrame

    from ._native import Answer


def _frame(rows: Iterable[Mapping[str, Any]], **columns: Any) -> DataFrame:
    """The columns are named so that they are the same with no rows."""
    import polars

    return polars.DataFrame([{name: row.get(name) for name in columns} for row in rows], columns)


def _ends(name: str, interval: list[float]) -> dict[str, float]:
    return {f"{name}_low": interval[0], f"{name}_high": interval[1]}


class _Result:
    json: str
    """What the command prints with `--json`."""

    def __init__(self, answer: Answer) -> None:
        self.json = answer["json"].decode()
        self._text = answer["text"]

    @cached_property
    def document(self) -> dict[str, Any]:
        """The JSON, as dicts and lists."""
        return dict(json.loads(self.json))

    def __repr__(self) -> str:
        """What the command prints for a person."""
        return self._text.rstrip()


class _Tables(Mapping[str, "DataFrame"]):
    def __init__(self, files: Iterable[tuple[str, bytes]]) -> None:
        self._files = dict(files)

    def __getitem__(self, name: str) -> DataFrame:
        import polars

        return polars.read_parquet(io.BytesIO(self._files[name]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self)}>"


class Simulation(_Result):
    """What happened in many runs."""

    tables: Mapping[str, DataFrame]
    """Each table that `sim --out` writes, by its name."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer)
        self.tables = _Tables(answer["tables"])

    @property
    def stops(self) -> DataFrame:
        """How many runs ended, met a dead end, were cut off or failed."""
        return self.tables["stops"]

    @property
    def endings(self) -> DataFrame:
        return self.tables["endings"]

    @property
    def objectives(self) -> DataFrame:
        return self.tables["objectives"]

    @property
    def cards(self) -> DataFrame:
        return self.tables["cards"]

    @property
    def choices(self) -> DataFrame:
        return self.tables["choices"]


class Check(_Result):
    """What can be reached, and what is wrong."""

    @property
    def passed(self) -> bool:
        """Whether the command would exit with 0."""
        return bool(self.document["passed"])

    def __bool__(self) -> bool:
        """The same, so that `assert check(deck)` is never falsely green."""
        return self.passed

    @property
    def findings(self) -> DataFrame:
        words = dict.fromkeys(["code", "cause", "severity", "status", "subject", "message"], str)
        rows = self.document["findings"]
        return _frame(rows, **words, next_step=str, file=str, line=int, replay=str)

    @property
    def verdicts(self) -> DataFrame:
        """A row for each ending, objective, card, choice, chapter and beat."""
        kinds = ["ending", "objective", "card", "choice", "chapter", "beat"]
        rows = ({"kind": kind, **it} for kind in kinds for it in self.document[f"{kind}s"])
        return _frame(
            rows, kind=str, id=str, verdict=str, run=int, turn=int, proof=str, rate_below=float
        )

    @property
    def expectations(self) -> DataFrame:
        rows = self.document["expectations"]
        return _frame(rows, name=str, standing=str, evidence=str, file=str, line=int)


class Sweep(_Result):
    """Figures at several values of one knob or two."""

    @property
    def points(self) -> DataFrame:
        """A row for each figure at each point, with the columns of `sweep.csv`."""

        def rows() -> Iterator[dict[str, Any]]:
            for point in self.document["points"]:
                turned: dict[str, Any] = {}
                for column, knob in zip(knobs, point["knobs"].items(), strict=False):
                    turned[column], turned[f"{column}_value"] = knob
                for it in point["figures"]:
                    ends = _ends("value", it["interval"]) | _ends("change", it["change_interval"])
                    yield it | turned | ends | {key: self.document[key] for key in shared}

        knobs = ["knob", "second_knob"][: len(self.document["points"][0]["knobs"])]
        shared = {"runs": int, "player": str}
        columns: dict[str, Any] = {}
        for knob in knobs:
            columns |= {knob: str, f"{knob}_value": float}
        columns |= {"kind": str, "id": str}
        for name in ["value", "change"]:
            columns |= dict.fromkeys([name, f"{name}_low", f"{name}_high"], float)
        return _frame(rows(), **columns, clear=bool, **shared)

    @property
    def ranking(self) -> DataFrame:
        """With `rank`: each knob's effect on that figure, the largest first."""
        return _frame(self.document["ranking"] or [], name=str, swing=float, clear=bool)
