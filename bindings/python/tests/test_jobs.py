"""`simulate`, `check` and `sweep` give what the command gives."""

import os
import signal
import threading
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import storydeck


def test_a_simulation_has_the_json_the_summary_and_the_tables_of_the_command(market, command):
    found = storydeck.simulate(
        market,
        runs=500,
        seed=3,
        player=["random", "explorer"],
        details=True,
        qualities={"coin": 1, "wet": False},
        knobs={"price": 8},
    )
    flags = "--runs 500 --seed 3 --player random,explorer --set coin=1 --knob price=8"
    words = ["sim", market, *flags.split(), "--set", "wet=false"]
    out = market.with_name("out")
    assert found.json == command(*words, "--json", "--out", out).stdout
    assert f"{found}\n" == command(*words, "--details").stdout
    assert set(found.tables) == {path.stem for path in out.glob("*.parquet")}
    for name, table in found.tables.items():
        assert_frame_equal(table, pl.read_parquet(out / f"{name}.parquet"))
    assert found.endings["runs"].sum() == 1000


def test_a_deck_in_memory_is_simulated_as_its_file_is(market, command):
    command("compile", market)
    decks = [
        storydeck.Deck.load(market),
        storydeck.Deck.from_text(market.read_text()),
        storydeck.Deck.from_bytes(market.with_suffix(".storydeck").read_bytes()),
    ]
    wanted = storydeck.simulate(market, runs=200).endings["runs"].to_list()
    for deck in decks:
        assert storydeck.simulate(deck, runs=200).endings["runs"].to_list() == wanted


def test_a_check_gives_verdicts_and_is_false_if_it_fails(market, command):
    checked = storydeck.check(market, deny="all")
    ran = command("check", market, "--deny", "--json")
    assert (checked.json, ran.returncode) == (ran.stdout, 1)
    assert not checked
    verdicts = dict(checked.verdicts.filter(kind="card").select("id", "verdict").rows())
    assert (verdicts["ferry"], verdicts["never"]) == ("reached", "unreachable")
    assert checked.findings.filter(code="unreachable")["line"].to_list() == [8]
    assert checked.expectations.columns[0] == "name"


@pytest.mark.parametrize("turn", [{"price": [2, 9]}, {"price": [2, 9], "coin.start": [0, 4]}])
def test_a_sweep_has_the_table_of_the_command(market, command, turn):
    swept = storydeck.sweep(market, turn, runs=300)
    knobs = [f"{name}={low},{high}" for name, (low, high) in turn.items()]
    out = market.with_name("out")
    ran = command("sweep", market, *knobs, "--runs=300", "--json", "--out", out)
    assert swept.json == ran.stdout
    assert_frame_equal(swept.points, pl.read_csv(out / "sweep.csv"))


def test_knobs_are_ranked(market):
    assert storydeck.sweep(market, rank="turns", runs=300).ranking.row(0)[::2] == ("price", True)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"runs": 0}, "from 1 to"),
        ({"player": "explorr"}, "did you mean `explorer`"),
        ({"qualities": {"coins": 1}}, "did you mean `coin`"),
        ({"knobs": {"price": 99}}, "99"),
        ({"flags": ["--out", "report"]}, "`--out`"),
    ],
)
def test_a_call_that_cannot_be_used_says_why(market, given, words):
    with pytest.raises(storydeck.Error, match=words):
        storydeck.simulate(market, **given)


def test_runs_that_fail_are_warned_of():
    deck = storydeck.Deck.from_text("{qualities: {a: 0}, cards: [{id: x, do: a = 1 / a}]}")
    with pytest.warns(storydeck.DeckWarning, match="division by zero"):
        assert storydeck.simulate(deck, runs=10).tables["errors"]["runs"].sum() == 10


def test_other_threads_run_during_a_simulation_and_ctrl_c_stops_it():
    deck = storydeck.Deck.from_text("cards: [{id: wait, sticky: true}]")
    # A job in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # It would take days, so this test ends only if the timer's thread can run meanwhile.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        storydeck.simulate(deck, runs=4_000_000_000, threads=1)


def test_the_command_carries_the_engine_for_export(market, command):
    assert command("export", market).returncode == 0
    assert market.with_suffix(".html").stat().st_size > 100_000
    assert command("sim", "absent.yaml").returncode == 2


def test_the_manual_runs(market, monkeypatch):
    monkeypatch.chdir(market.rename(market.with_name("story.yaml")).parent)
    page = (Path(__file__).parents[3] / "docs/python.md").read_text("utf-8")
    names = {}
    for block in page.split("```python\n")[1:]:
        exec(block.split("```")[0], names)
    assert names["dead"]["id"].to_list() == ["never"]
    assert names["curve"]["value"].is_sorted()
    assert names["game"].current is not None
