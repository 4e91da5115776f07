"""Deals storylets, and plays decks of them thousands of times to see what happens.

    game = storydeck.Playthrough(storydeck.Deck.load("story.yaml"), seed=7)
    game.play(game.deal("main")[0].card)

    storydeck.simulate("story.yaml").endings  # a polars frame

`storydeck.shapes` has the types of the dicts that calls give.
"""

from ._error import DeckWarning, Error
from ._jobs import check, simulate, sweep
from ._native import VERSION, Dealt, Deck, Playthrough
from ._results import Check, Simulation, Sweep
from ._stage import Handler, Stage

__version__: str = VERSION

__all__ = [
    "Check",
    "Dealt",
    "Deck",
    "DeckWarning",
    "Error",
    "Handler",
    "Playthrough",
    "Simulation",
    "Stage",
    "Sweep",
    "check",
    "simulate",
    "sweep",
]
