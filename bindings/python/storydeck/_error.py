"""What is raised, and what is warned of."""

from collections.abc import Sequence

from .shapes import Fault


class Error(Exception):
    """A call was refused."""

    code: str
    """Its kind, such as `locked` or `bad_deck`."""
    faults: list[Fault]
    """Each fault of a deck that did not load, with its file and line."""

    def __init__(self, message: str, code: str = "internal", faults: Sequence[Fault] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.faults = list(faults)


class DeckWarning(UserWarning):
    """Something that the command would tell on standard error, such as a run that failed."""
