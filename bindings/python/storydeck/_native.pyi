from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, final, type_check_only

from typing_extensions import Self, disjoint_base

from . import shapes

__all__ = ["VERSION", "Dealt", "Deck", "Job", "Playthrough", "StageCalls", "command", "play_part"]

VERSION: str

@final
class Deck:
    """A deck. It never changes, and threads may share it."""

    @staticmethod
    def load(path: str | PathLike[str]) -> Deck:
        """Loads a file or a folder, source or compiled, as the command does."""
    @staticmethod
    def from_text(text: str, name: str = "deck.yaml") -> Deck:
        """Loads JSON, CSV or Twine if `name` ends so, and else YAML. No other file is read."""
    @staticmethod
    def from_bytes(data: bytes | bytearray) -> Deck:
        """Opens a compiled deck."""
    def outline(self) -> shapes.Outline:
        """Its title, theme and languages, the names of its parts, and its warnings."""
    def cards(self) -> list[str]:
        """The name of every card."""
    def card(self, card: str) -> shapes.Card:
        """A card's pile, tags and `data`."""
    @property
    def _origin(self) -> tuple[Path, str | None, bytes | None]: ...

@final
class Dealt:
    """A card in a hand."""

    @property
    def card(self) -> str: ...
    @property
    def playable(self) -> bool:
        """Whether its `needs` held when the hand was dealt."""

@final
class Playthrough:
    """One player's way through a deck. `game["coin"]` reads and writes a quality."""

    def __new__(
        cls,
        deck: Deck,
        seed: int = 0,
        *,
        qualities: Mapping[str, float | bool | str] | None = None,
        language: str | None = None,
    ) -> Self: ...
    @staticmethod
    def restore(deck: Deck, save: str) -> Playthrough:
        """Goes on from a save. `notices` then lists what no longer fitted the deck."""
    @property
    def deck(self) -> Deck: ...
    def copy(self) -> Playthrough:
        """A copy to look ahead in. It has no stage."""
    def __copy__(self) -> Playthrough: ...
    def save(self) -> str:
        """A save, which loads in every language and every later release."""
    def load(self, save: str) -> None:
        """Goes on from a save in place of this playthrough, keeping any stage."""
    @property
    def notices(self) -> list[shapes.Notice]: ...
    @property
    def is_playing(self) -> bool: ...
    @property
    def status(self) -> shapes.Status: ...
    @property
    def turn(self) -> int:
        """The number of turns completed."""
    @property
    def current(self) -> str | None:
        """The card last played."""
    @property
    def events(self) -> list[shapes.Message]:
        """What happened in the last call that moved the story."""
    def __getitem__(self, quality: str, /) -> shapes.Value: ...
    def __setitem__(self, quality: str, value: float | bool | str, /) -> None: ...
    def level(self, quality: str) -> str | None:
        """The name of the level at which a quality stands."""
    def qualities(self) -> list[shapes.Quality]: ...
    def plays(self, card: str) -> int:
        """How often a card has been played."""
    def objectives(self) -> list[shapes.Objective]: ...
    def peek(self, pile: str) -> list[shapes.Eligible]:
        """Every eligible card of a pile. It rolls no dice, and changes no later hand."""
    def deal(self, pile: str) -> list[Dealt]: ...
    def hand(self, pile: str) -> list[Dealt]:
        """What is left of a pile's last deal."""
    def hands(self) -> list[shapes.Hand]:
        """Every hand that the player picks from, with all that is needed to draw it."""
    def play(self, card: str) -> None:
        """Plays a card from a hand, up to its first choice."""
    def can_discard(self, card: str) -> bool: ...
    def discard(self, card: str) -> None:
        """Throws a card of a kept hand back into its pile."""
    def auto_play(self) -> str | None:
        """Plays the top card of the next `auto` pile that has one, and gives it."""
    def play_top(self, pile: str) -> str | None:
        """Deals any pile and plays its top unlocked card."""
    @property
    def choices(self) -> list[shapes.Offer]:
        """The choices on offer, open or locked."""
    def choose(self, choice: str | shapes.Offer) -> None:
        """Takes an open choice, and plays on up to the next."""
    def end_turn(self) -> None: ...
    def preview(self, card: str) -> shapes.Preview:
        """A card's title, text, odds and locks, as things stand."""
    def explain(self, card: str) -> shapes.Explanation:
        """Why a card can or cannot be dealt."""
    def explain_choice(self, choice: str | shapes.Offer) -> list[shapes.Lock]:
        """The tests of a choice that fail."""
    @property
    def step(self) -> shapes.Step | None:
        """The beat or node to show."""
    def advance(self) -> bool:
        """Leaves the step, unless it is a choice or an objective that is not met."""
    def skip(self) -> bool:
        """Passes over titles and lines, and says whether it moved."""
    def back(self) -> bool:
        """Looks one step further back in the history, and says whether it could."""
    def forward(self) -> bool:
        """Undoes one `back`, and says whether it could."""
    @property
    def unclaimed(self) -> list[shapes.Item]:
        """The items that exits have handed over and no step has carried yet."""
    @property
    def chapter(self) -> shapes.Chapter | None: ...
    @property
    def tracker(self) -> shapes.Objective | None:
        """The objective that the chapters wait at."""
    def report(self, objective: str, amount: float = 1.0) -> bool:
        """Adds to an objective's progress, and says whether that changed it."""
    def report_total(self, objective: str, total: float) -> bool:
        """Replaces an objective's progress, and says whether that changed it."""
    def story_state(self) -> dict[str, Any]:
        """Where the chapters stand, with the picks and the progress."""
    def set_story_state(self, state: dict[str, Any]) -> None: ...
    @property
    def command(self) -> shapes.Command | None:
        """The command that the story waits for."""
    def is_stale(self, token: int) -> bool:
        """Whether the wait with this token is over."""
    def complete(self, token: int) -> bool:
        """Ends the wait for a command and plays on. With a stale token it does nothing."""
    @property
    def checkpoint(self) -> str | None: ...
    def retry(self) -> bool:
        """Goes back to the latest checkpoint at once, and says whether there was one."""
    def entity(self, id: str) -> shapes.Entity: ...
    def speaker(self, id: str) -> shapes.Speaker: ...
    language: str
    """The code of the language that the story is read in. It may be set at any point."""
    @property
    def story_title(self) -> str | None: ...

@disjoint_base
class StageCalls:
    def __new__(cls, game: Playthrough) -> Self: ...
    @property
    def game(self) -> Playthrough: ...
    def start(self) -> None:
        """Presents what the playthrough opened with."""
    def tick(self, seconds: float) -> None:
        """Lets time pass, makes any retry that was asked for, and reads the input."""
    def redraw(self) -> None:
        """Presents the step and any prompt again."""
    def dismiss(self) -> bool:
        """Completes a lesson whose rule is `dismissed`, and says whether it did."""
    def request_retry(self, token: int | None = None) -> bool:
        """Asks to go back to the latest checkpoint on the next tick, unless the token is stale."""
    def stop(self) -> None:
        """Takes down what the handlers have up. Moves are refused until a load or a restart."""
    def restart(self, game: Playthrough) -> None:
        """Begins again from a copy of another playthrough of the deck."""
    def is_current(self, visit: int) -> bool:
        """Whether the story still stands at that visit. Ask before a timer of yours moves it."""
    def press(self, action: str) -> None:
        """An action has gone down. It counts as pressed on the next tick, and then as held."""
    def release(self, action: str) -> None: ...
    def push(self, action: str, amount: float) -> None:
        """A stick is pushed this far, from -1 to 1, until it is pushed another way."""
    def set_glyph(self, action: str, glyph: str) -> None:
        """What prompts show for an action, such as "[Space]"."""
    def wait_at_ends(self, waits: bool = True) -> None:
        """Whether a sequence whose time has run out offers its ends, and does not take the last."""
    def _tell_with(self, teller: Callable[[], None]) -> None: ...
    def _poll(self) -> shapes.Message | None: ...
    def _install(self, claims: Sequence[tuple[str, str, str | None] | None]) -> None: ...
    def _hook(self, command: str) -> None: ...

@type_check_only
class Answer(TypedDict):
    json: bytes
    text: str
    tables: list[tuple[str, bytes]]
    warnings: list[str]

@final
class Job:
    def __new__(cls, words: Sequence[str], text: str | None) -> Self: ...
    def run(self) -> Answer: ...
    def decks(self) -> list[bytes | None]: ...
    def join(self, parts: Sequence[Sequence[bytes]]) -> Answer: ...

def play_part(words: Sequence[str], deck: bytes, number: int, of: int) -> list[bytes]: ...
def command(line: Sequence[str]) -> int: ...
