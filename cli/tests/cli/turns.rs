//! How runs stop, and how long they are said to be.

use crate::*;

/// Plays a deck that has no luck in it.
#[track_caller]
fn assert_stops(yaml: &str, stop: &str, turns: u32) {
    let sim = deck(yaml).sim("--runs 3 --turns 100 --json").json();
    assert_eq!(sim["outcomes"][stop], 3, "{}", sim["outcomes"]);
    assert_eq!(sim["turns"]["total"], 3 * turns);
}

/// One card that opens after `idle` turns of waiting.
fn waiting(idle: u32, keys: &str) -> String {
    format!(
        "{{{keys} qualities: {{day: 0}}, each_turn: day += 1, endings: [{{id: done}}],
          cards: [{{id: late, when: day >= {idle}, end: done}}]}}"
    )
}

#[test]
fn idle_turns_count_when_the_story_goes_on() {
    assert_stops(&waiting(2, "patience: 3,"), "ended", 3);
}

#[test]
fn the_idle_turns_that_use_up_patience_do_not_count() {
    assert_stops(&waiting(3, "patience: 3,"), "dead_end", 0);
    assert_stops("cards: [{id: a, plays: 4}]", "dead_end", 4);
}

#[test]
fn patience_is_20_by_default() {
    assert_stops(&waiting(19, ""), "ended", 20);
    assert_stops(&waiting(20, ""), "dead_end", 0);
}

#[test]
fn patience_outlasts_a_cooldown_and_a_late_turn() {
    let late = "{cards: [{id: a, when: turn >= 50, end: done}], endings: [{id: done}]}";
    assert_stops(late, "ended", 51);
    let slow =
        "{cards: [{id: a, plays: 2, cooldown: 30}], endings: [{id: z, when: played(a) == 2}]}";
    assert_stops(slow, "ended", 32);
}

#[test]
fn a_turn_stuck_on_a_choice_does_not_count() {
    let yaml = "cards: [{id: a}, {id: b, when: played(a), choices: [{id: c, needs: turn > 9}]}]";
    assert_stops(yaml, "dead_end", 1);
}

#[test]
fn an_ending_that_holds_at_the_start_takes_no_turn() {
    assert_stops("{cards: [{id: a}], endings: [{id: done, when: turn == 0}]}", "ended", 0);
}

#[test]
fn an_ending_on_the_last_turn_beats_the_limit() {
    let until = |turn| {
        format!("{{cards: [{{id: a, sticky: true}}], endings: [{{id: z, when: turn == {turn}}}]}}")
    };
    assert_stops(&until(100), "ended", 100);
    assert_stops(&until(101), "turn_limit", 100);
}
