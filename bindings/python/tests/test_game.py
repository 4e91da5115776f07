"""What is Python's own in the draw API and the stage."""

import gc
import pickle
import threading
import weakref

import pytest

from storydeck import Deck, Error, Handler, Playthrough, Stage

BELLS = Deck.from_text("""
qualities: {rung: 0}
types: {bell: {fields: {text: text}}}
chapters: [{id: one, beats: [{kind: play, card: ding}]}]
nodes:
  - {id: ding, type: bell, text: Ding., next: dong}
  - {id: dong, type: bell, text: Dong., do: [{await: fade}, rung += 1]}
""")


def test_a_handler_may_move_the_story_and_hears_of_that_once_it_has_returned():
    stage, heard = Stage(Playthrough(BELLS)), []

    def ring(visit):
        stage.game.advance()
        heard.append(visit["step"]["fields"]["text"])

    stage.install([Handler("bells", "bell", ring)])
    stage.hook("fade", lambda it: (heard.append("fade"), stage.game.complete(it["token"])))
    stage.start()
    assert heard == ["Ding.", "fade", "Dong."]
    assert stage.game["rung"] == 1


def test_a_listener_that_raises_loses_no_later_message():
    stage, kinds = Stage(Playthrough(BELLS)), []
    stop = stage.on("step", lambda _: 1 / 0)
    stage.on(None, lambda message: kinds.append(message["kind"]))
    with pytest.raises(ZeroDivisionError):
        stage.start()
    stop()
    stage.tick(0)
    assert kinds[-1] == "problem"


def test_a_stage_and_its_playthrough_are_collected():
    game = Playthrough(BELLS)
    Stage(game).restart(game)
    seen = weakref.ref(game)
    del game
    gc.collect()
    assert seen() is None


def test_an_error_survives_pickling_with_its_faults():
    with pytest.raises(Error) as caught:
        Deck.from_text("cards: [{id: a, stiky: true}]")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.faults[0]["line"]) == ("bad_deck", 1)
    assert "did you mean `sticky`" in str(error)


@pytest.mark.parametrize("value", [None, [1], b"3"])
def test_a_value_of_no_kind_is_a_type_error(value):
    with pytest.raises(TypeError, match="a quality holds"):
        Playthrough(BELLS)["rung"] = value


def test_a_playthrough_may_be_handed_to_another_thread():
    game = Playthrough(BELLS)
    thread = threading.Thread(target=game.__setitem__, args=("rung", 5))
    thread.start()
    thread.join()
    assert game["rung"] == 5
