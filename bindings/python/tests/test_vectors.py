"""Replays the conformance vectors through the public API."""

import json
import typing
from pathlib import Path

import pytest

from storydeck import Deck, Error, Handler, Playthrough, Stage, shapes

VECTORS = Path(__file__).parents[2] / "vectors"
FILES = sorted(VECTORS.glob("*.calls"))

SHAPES = {
    "deck_outline": shapes.Outline,
    "deck_card": shapes.Card,
    "notices": list[shapes.Notice],
    "status": shapes.Status,
    "qualities": list[shapes.Quality],
    "objectives": list[shapes.Objective],
    "peek": list[shapes.Eligible],
    "hands": list[shapes.Hand],
    "choices": list[shapes.Offer],
    "preview": shapes.Preview,
    "explain": shapes.Explanation,
    "step": shapes.Step,
    "unclaimed": list[shapes.Item],
    "chapter": shapes.Chapter,
    "command": shapes.Command,
    "entity": shapes.Entity,
    "speaker": shapes.Speaker,
}
TEXT_ONLY = {"set_text", "setup_text", "load", "game_restore"}


def assert_shape(value, shape):
    if typing.get_origin(shape) is list:
        for item in value:
            assert_shape(item, *typing.get_args(shape))
    elif typing.is_typeddict(shape) and value is not None:
        hints = typing.get_type_hints(shape)
        assert set(value) == set(hints), shape
        for key, inner in hints.items():
            assert_shape(value[key], inner)


def argument(word):
    try:
        return json.loads(word)
    except ValueError:
        return word


def handler(word):
    name, equals, kind = word.partition("=")
    return Handler(name, kind, (lambda _: None) if name == "own" else None) if equals else None


class Replay:
    """Has a method for each call that is not the playthrough's or the stage's own."""

    stage = None

    def call(self, name, words):
        args = words if name in TEXT_ONLY else [argument(word) for word in words]
        if hasattr(self, f"do_{name}"):
            return getattr(self, f"do_{name}")(*args)
        owner, _, rest = name.partition("_")
        if owner == "stage" and not self.stage:
            # Python has no way to make such a call.
            raise Error("no stage", "no_stage")
        found = getattr(getattr(self, owner), rest) if owner in ("deck", "stage") else None
        found = found or getattr(self.game, name)
        return found(*args) if callable(found) else found

    def begin(self, game):
        self.game, self.stage = game, None

    def do_deck_load(self, name):
        self.deck = Deck.load(VECTORS / name)

    def do_deck_from_text(self, name):
        self.deck = Deck.from_text((VECTORS / name).read_text("utf-8"), name)

    def do_deck_from_bytes(self, name):
        self.deck = Deck.from_bytes((VECTORS / name).read_bytes())

    def do_error(self):
        return {"code": self.error.code, "message": str(self.error), "faults": self.error.faults}

    def do_setup_new(self):
        self.setup = {"qualities": {}}

    def set_up(self, **more):
        Playthrough(self.deck, **self.setup | more)
        self.setup |= more

    def do_setup_text(self, quality, value):
        self.set_up(qualities=self.setup["qualities"] | {quality: value})

    do_setup_number = do_setup_flag = do_setup_text

    def do_setup_language(self, code):
        self.set_up(language=code)

    def do_setup_start(self, seed):
        self.begin(Playthrough(self.deck, seed, **self.setup))

    def do_game_new(self, seed):
        self.begin(Playthrough(self.deck, seed))

    def do_game_restore(self, save):
        self.begin(Playthrough.restore(self.deck, self.saved if save == "saved" else save))

    def do_game_copy(self):
        self.begin(self.game.copy())

    def do_save(self):
        self.saved = self.game.save()
        return json.loads(self.saved)

    def do_load(self, save):
        self.game.load(self.saved if save == "saved" else save)

    def do_get(self, quality):
        return self.game[quality]

    def do_set_text(self, quality, value):
        self.game[quality] = value

    do_get_number = do_get
    do_set_number = do_set_flag = do_set_text

    def do_set_language(self, code):
        self.game.language = code

    def do_has_choices(self):
        return bool(self.game.choices)

    def do_deal(self, pile):
        return [[it.card, it.playable] for it in self.game.deal(pile)]

    def do_hand(self, pile):
        return [[it.card, it.playable] for it in self.game.hand(pile)]

    def do_turns(self, pile, count):
        hands = []
        for _ in range(count):
            hand = self.game.deal(pile)
            hands.append(" ".join(it.card for it in hand))
            if first := next((it for it in hand if it.playable), None):
                self.game.play(first.card)
            self.game.end_turn()
        return hands

    def do_stage_open(self):
        self.stage, self.heard = Stage(self.game), []
        self.stage.on(None, lambda message: self.heard.append(message))

    def do_stage_install(self, *words):
        self.stage.install(map(handler, words))

    def do_stage_hook(self, command):
        self.stage.hook(command, lambda _: None)

    def do_stage_poll(self):
        heard, self.heard = self.heard, []
        return heard

    def do_stage_restart(self, seed):
        self.stage.restart(Playthrough(self.deck, seed))


def test_there_are_vectors():
    assert len(FILES) >= 5


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_call_gives_what_the_vectors_expect(path):
    replay = Replay()
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if not line or line.startswith("#"):
            continue
        name, *words, expected = line.split("\t")
        try:
            found = replay.call(name, words)
            assert_shape(found, SHAPES.get(name))
        except Error as error:
            replay.error, found = error, {"error": error.code}
        # As text, since True equals 1.
        assert json.dumps(found) == json.dumps(json.loads(expected)), f"line {number}: {name}"
        if name == "save" and "error" not in found:
            assert replay.saved == expected
