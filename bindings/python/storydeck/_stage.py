"""Hands a stage's messages to listeners, handlers and hooks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import cast

from ._native import Playthrough, StageCalls
from .shapes import Command, Message, Visit

_READY_MADE = ("exchange", "location", "loot_roll", "sequence", "teach", "checkpoint")


@dataclass(frozen=True)
class Handler:
    """A claim on one type of node."""

    name: str
    """What errors call it. With no `present`, the ready-made handler of this name does the work."""
    type: str
    """The id of the type."""
    present: Callable[[Visit], object] | None = None
    """Is given each step of the type."""

    @staticmethod
    def ready_made() -> list["Handler"]:
        """The six handlers of the six ready-made types."""
        return [Handler(name, name) for name in _READY_MADE]


class Stage(StageCalls):
    """Gives a playthrough a stage for good. Each call on either then tells all that came of it."""

    def __init__(self, game: Playthrough) -> None:
        self._listeners: list[tuple[str | None, Callable[[Message], object]]] = []
        self._handlers: dict[str, Callable[[Visit], object]] = {}
        self._hooks: dict[str, Callable[[Command], object]] = {}
        self._is_telling = False
        self._tell_with(self._tell)

    def on(self, kind: str | None, listener: Callable[[Message], object]) -> Callable[[], None]:
        """Listens for one kind of message, or with None for all. Gives a way to stop."""
        entry = (kind, listener)
        self._listeners = [*self._listeners, entry]

        def stop() -> None:
            self._listeners = [it for it in self._listeners if it is not entry]

        return stop

    def install(self, handlers: Iterable[Handler]) -> None:
        """Adds handlers. A list that is refused adds none."""
        listed = list(handlers)
        self._install(
            [(it.name, it.type, None if it.present else it.name) if it else None for it in listed]
        )
        self._handlers.update((it.type, it.present) for it in listed if it.present)

    def hook(self, command: str, hook: Callable[[Command], object]) -> None:
        """Has `hook` begin each command of this name. The story waits for `game.complete`."""
        self._hook(command)
        self._hooks[command] = hook

    def _tell(self) -> None:
        # What comes of a listener's own call is told after all that was waiting.
        if self._is_telling:
            return
        self._is_telling = True
        try:
            while (message := self._poll()) is not None:
                for kind, listener in self._listeners:
                    if kind in (None, message["kind"]):
                        listener(message)
                if message["kind"] == "handle":
                    self._handlers[message["step"]["type"]["id"]](cast(Visit, message))
                elif message["kind"] == "command" and message["name"] in self._hooks:
                    self._hooks[message["name"]](cast(Command, message))
        finally:
            self._is_telling = False
