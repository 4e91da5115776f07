//! Lessons.

use storydeck_engine::stage::Input::{self, Held, Pressed, Pushed};
use storydeck_engine::stage::Stage;

use super::{Game, NOTHING, Tested, staged};

const TOP: &str = "qualities: {knows: false, also: false, saw: false}
entities: {a: {type: action, name: Jump}, b: {type: action}, c: {type: action}, mara: {type: character}}";

type Inputs<'a> = &'a [(&'static str, Input)];

fn node(id: &str, keys: &str) -> String {
    format!("  - {{id: {id}, type: teach, prompt: {id}, {keys}}}\n")
}

/// A lesson that is remembered in `knows`, and leads to `rest`.
fn lesson(keys: &str) -> Stage<Game> {
    staged(TOP, &node("first", &format!("remember: knows, next: rest, {keys}")))
}

fn tick(stage: &mut Stage<Game>, inputs: Inputs) -> Vec<String> {
    stage.host_mut().inputs = inputs.to_vec();
    stage.after(1.0)
}

/// The tick, from 1, on which these inputs complete a lesson. Each lasts a second.
fn done_on(keys: &str, ticks: &[Inputs]) -> Option<usize> {
    let mut stage = lesson(keys);
    ticks.iter().position(|inputs| tick(&mut stage, inputs) == ["hide"]).map(|at| at + 1)
}

const A: Inputs = &[("a", Pressed)];
const B: Inputs = &[("b", Pressed)];
const UP: Inputs = &[];
const BOTH_HELD: Inputs = &[("a", Held), ("b", Held)];
const CHORD: Inputs = &[("a", Held), ("b", Pressed)];

/// Rules 98, 99.
#[test]
fn pressed_needs_all_down_and_one_going_down_and_is_the_default() {
    for keys in ["actions: [a, b]", "actions: [a, b], rule: pressed"] {
        assert_eq!(done_on(keys, &[BOTH_HELD, A, B, UP, CHORD]), Some(5));
    }
}

/// Rule 100.
#[test]
fn held_time_drops_to_nothing_when_any_action_is_up() {
    let ticks = [BOTH_HELD, A, CHORD, BOTH_HELD];
    assert_eq!(done_on("actions: [a, b], rule: held, time: 2", &ticks), Some(4));
    assert_eq!(done_on("actions: [a, b], rule: held", &[UP, A, BOTH_HELD]), Some(3));
}

/// Rule 101.
#[test]
fn repeated_counts_presses_and_never_resets() {
    let ticks = [CHORD, BOTH_HELD, UP, A, CHORD, UP, CHORD];
    assert_eq!(done_on("actions: [a, b], rule: repeated, count: 3", &ticks), Some(7));
    assert_eq!(done_on("actions: [a], rule: repeated", &[UP, A]), Some(2));
}

/// Rule 102.
#[test]
fn moved_adds_up_the_ticks_on_which_any_action_is_half_way() {
    let ticks: [Inputs; 5] =
        [&[("a", Pushed(0.5))], &[("a", Pushed(0.49))], UP, &[("b", Pushed(-1.0))], B];
    assert_eq!(done_on("actions: [a, b], rule: moved, time: 3", &ticks), Some(5));
    assert_eq!(done_on("actions: [a, b], rule: moved", &ticks[1..]), Some(3));
}

/// Rule 103.
#[test]
fn in_sequence_moves_one_a_tick_and_restarts_on_a_wrong_press() {
    let done = |ticks: &[Inputs]| done_on("actions: [a, a, b], rule: in_sequence", ticks);
    let both: Inputs = &[("a", Pressed), ("b", Pressed)];
    assert_eq!(done(&[A, UP, A, &[("c", Pressed)], BOTH_HELD, B]), Some(6));
    assert_eq!(done(&[A, A, A, B]), None);
    assert_eq!(done(&[A, A, A, A, B]), Some(5));
    assert_eq!(done(&[A, B, A, B]), None);
    assert_eq!(done(&[both, both, both]), Some(3));
}

/// Rule 104.
#[test]
fn only_dismiss_completes_a_dismissed_lesson_and_it_completes_no_other() {
    assert_eq!(done_on("actions: [a], rule: dismissed", &[A, A]), None);
    let mut stage = lesson("rule: dismissed");
    assert!(stage.dismiss() && !stage.dismiss());
    assert_eq!(stage.heard(), ["arrival first", "prompt first", "hide"]);
    assert_eq!(stage.after(0.0), ["arrival rest"]);
    assert_eq!((stage.value("knows"), stage.dismiss()), (true.into(), false));

    assert!(!lesson("actions: [a]").dismiss() && !lesson("rule: dont_wait").dismiss());
    let mut left = lesson("rule: dismissed");
    left.advance().unwrap();
    assert!(!left.dismiss());
}

/// Rule 105.
#[test]
fn a_tip_lets_the_story_go_on_and_stays_for_its_time() {
    let mut stage = lesson("rule: dont_wait, time: 3, nudges: [{kind: pulse}]");
    assert_eq!(stage.heard(), ["arrival first", "prompt first"]);
    assert_eq!(stage.after(1.0), ["arrival rest"]);
    assert_eq!(stage.value("knows"), true.into());
    assert_eq!(stage.after(1.0), NOTHING);
    assert_eq!(stage.after(1.0), ["hide"]);
}

/// Rules 105, 117.
#[test]
fn a_tip_with_no_time_stays_until_the_next_lesson_even_one_that_is_known() {
    for time in ["", "time: 0,", "time: -1,"] {
        let nodes = node("first", &format!("rule: dont_wait, {time} next: walk"))
            + "  - {id: walk, type: sign, do: also = true, next: second}\n"
            + &node("second", "actions: [a], remember: also");
        let mut stage = staged(TOP, &nodes);
        assert_eq!(stage.after(99.0), ["arrival walk"]);
        assert_eq!(stage.after(99.0), NOTHING);
        stage.advance().unwrap();
        assert_eq!(stage.heard(), ["arrival second", "hide"]);
    }
}

/// Rule 106.
#[test]
fn a_lesson_of_input_with_no_actions_waits_for_ever() {
    for rule in ["pressed", "held", "repeated", "moved", "in_sequence"] {
        assert_eq!(done_on(&format!("rule: {rule}"), &[A, UP, B]), None, "{rule}");
    }
}

const EXITS: &str = "actions: [a], remember: knows, knows_it: {next: rest}, done: {next: second}";
const SECOND: &str = "  - {id: second, type: sign, do: saw = knows}\n";

/// Rules 107, 108.
#[test]
fn a_known_lesson_shows_nothing_and_leaves_on_the_next_tick() {
    let nodes = node("first", &format!("{EXITS}, nudges: [{{kind: pulse}}]")) + SECOND;
    let mut stage = staged(&TOP.replace("knows: false", "knows: true"), &nodes);
    assert_eq!(stage.heard(), ["arrival first"]);
    assert_eq!(stage.after(1.0), ["arrival rest"]);
}

/// Rules 109, 110.
#[test]
fn the_story_moves_a_tick_after_the_prompt_hides_and_the_variable_is_set_after_that() {
    for script in ["saw = knows", "[{await: now}, saw = knows]"] {
        let mut stage =
            staged(TOP, &(node("first", EXITS) + &SECOND.replace("saw = knows", script)));
        assert_eq!(tick(&mut stage, A), ["hide"]);
        assert_eq!((stage.at(), stage.value("knows")), ("first".into(), false.into()));
        assert_eq!(tick(&mut stage, UP).last().unwrap(), "arrival second");
        assert_eq!([stage.value("saw"), stage.value("knows")], [false.into(), true.into()]);
    }
}

/// Rule 110.
#[test]
fn lessons_in_a_row_each_set_their_own_variable() {
    let nodes = node("first", EXITS) + &node("second", "actions: [a], remember: also, next: rest");
    let mut stage = staged(TOP, &nodes);
    tick(&mut stage, A);
    assert_eq!(tick(&mut stage, A), ["arrival second", "prompt second"]);
    assert_eq!([stage.value("knows"), stage.value("also")], [true.into(), false.into()]);
    assert_eq!(tick(&mut stage, A), ["hide"]);
    assert_eq!(tick(&mut stage, UP), ["arrival rest"]);
    assert_eq!(stage.value("also"), true.into());
}

/// Rule 111.
#[test]
fn a_completed_lesson_that_was_left_is_remembered_and_moves_nothing() {
    let mut stage = lesson("actions: [a]");
    tick(&mut stage, A);
    stage.advance().unwrap();
    assert_eq!(tick(&mut stage, UP), NOTHING);
    assert_eq!((stage.at(), stage.value("knows")), ("rest".into(), true.into()));
}

/// Rule 112.
#[test]
fn a_waiting_lesson_that_is_left_ends_on_the_next_tick_unremembered() {
    let second =
        node("second", "actions: [a], remember: knows, nudges: [{kind: pulse}], next: rest");
    for by_restore in [false, true] {
        let mut stage =
            staged(TOP, &format!("  - {{id: first, type: sign, next: second}}\n{second}"));
        let save = stage.game().save().unwrap();
        stage.advance().unwrap();
        match by_restore {
            true => drop(stage.restore(&save).unwrap()),
            false => assert!(stage.advance().unwrap()),
        }
        assert!(!stage.heard().contains(&"hide".into()));
        assert_eq!(tick(&mut stage, A), ["hide"]);
        assert_eq!(tick(&mut stage, A), NOTHING);
        assert_eq!(stage.value("knows"), false.into());
    }
}

/// Rule 113.
#[test]
fn nudges_fire_once_each_by_delay_and_then_as_written() {
    let mut stage = lesson(
        "actions: [a], nudges: [{delay: 5, kind: line, text: D}, {delay: 3, kind: line, text: C},
         {delay: 3, kind: pulse}, {delay: 1, kind: line, text: B}, {kind: line, text: A}]",
    );
    assert_eq!(stage.after(0.0), ["narrator: A"]);
    assert_eq!(stage.after(0.5), NOTHING);
    assert_eq!(stage.after(0.5), ["narrator: B"]);
    assert_eq!(stage.after(9.0), ["narrator: C", "pulse", "narrator: D"]);
    assert_eq!(stage.after(9.0), NOTHING);
}

/// Rule 114.
#[test]
fn a_nudge_is_a_pulse_or_a_line_with_words() {
    let mut stage = lesson(
        "actions: [a], nudges: [{kind: line, speaker: mara}, {text: Lost}, {kind: pulse, text: Unread},
         {kind: line, speaker: mara, text: Go}]",
    );
    assert_eq!(stage.after(0.0), ["pulse", "mara: Go"]);
}

/// Rule 115.
#[test]
fn a_tip_counts_down_before_the_move_and_a_nudge_fires_before_completion() {
    assert_eq!(lesson("rule: dont_wait, time: 1").after(1.0), ["hide", "arrival rest"]);
    let mut stage =
        lesson("actions: [a], nudges: [{delay: 1, kind: pulse}, {delay: 2, kind: pulse}]");
    assert_eq!(tick(&mut stage, A), ["pulse", "hide"]);
    assert_eq!(tick(&mut stage, A), ["arrival rest"]);
}

/// Rule 116.
#[test]
fn a_redraw_keeps_progress_time_and_nudges() {
    let nudges = "nudges: [{delay: 1, kind: pulse}, {delay: 2, kind: line, text: Again}]";
    let mut stage = lesson(&format!("actions: [a], rule: repeated, count: 2, {nudges}"));
    assert_eq!(tick(&mut stage, A), ["pulse"]);
    stage.redraw().unwrap();
    assert_eq!(stage.heard(), ["again first", "prompt first"]);
    assert_eq!(tick(&mut stage, A), ["narrator: Again", "hide"]);

    let mut tip = lesson("rule: dont_wait, time: 2");
    tip.after(1.0);
    tip.act(|game| Ok(game.back())).unwrap();
    assert_eq!(tip.heard(), ["again first", "prompt first"]);
    assert_eq!(tip.after(1.0), ["hide"]);
}

/// Rule 116.
#[test]
fn a_redraw_between_completing_and_moving_still_leaves_by_done() {
    let mut stage = staged(TOP, &(node("first", EXITS) + SECOND));
    tick(&mut stage, A);
    stage.redraw().unwrap();
    assert_eq!(stage.heard(), ["again first"]);
    assert_eq!(tick(&mut stage, UP), ["arrival second"]);
}

/// Rule 117.
#[test]
fn a_new_lesson_first_settles_the_one_before() {
    let nodes = node("first", EXITS) + &node("second", "actions: [b], remember: also, next: rest");
    let mut stage = staged(TOP, &nodes);
    stage.heard();
    stage.advance().unwrap();
    assert_eq!(stage.heard(), ["arrival second", "hide", "prompt second"]);
    assert_eq!(stage.value("knows"), false.into());

    let mut stage = staged(TOP, &nodes);
    tick(&mut stage, A);
    stage.advance().unwrap();
    assert_eq!(stage.value("knows"), true.into());
    assert_eq!(tick(&mut stage, UP), NOTHING);

    let mut stage = staged(TOP, &nodes.replace("also", "knows"));
    tick(&mut stage, A);
    stage.advance().unwrap();
    assert_eq!(stage.heard(), ["arrival second"]);
    assert_eq!(tick(&mut stage, UP), ["arrival rest"]);
}

/// Rule 118.
#[test]
fn every_draw_asks_the_host_for_its_glyphs() {
    let tip = "  - {id: first, type: teach, prompt: '{mara} says {a}, {a}', rule: dont_wait, time: 2, next: rest}";
    let mut stage = staged(TOP, tip);
    assert_eq!(stage.heard()[1], "prompt mara says Jump, Jump");
    stage.host_mut().glyphs = vec![("a", "Ⓐ"), ("mara", "no action")];
    stage.redraw().unwrap();
    assert_eq!(stage.heard(), ["again first", "prompt mara says Ⓐ, Ⓐ"]);
    stage.after(1.0);
    stage.host_mut().glyphs = vec![("a", "[Space]")];
    stage.redraw().unwrap();
    assert_eq!(stage.heard()[1], "prompt mara says [Space], [Space]");
    stage.after(1.0);
    stage.redraw().unwrap();
    assert_eq!(stage.heard(), ["again rest"]);
}

/// Rule 119.
#[test]
fn a_tick_before_any_lesson_does_nothing() {
    let mut stage = staged(TOP, "  - {id: first, type: sign, next: rest}");
    let save = stage.game().save();
    assert_eq!(tick(&mut stage, A), NOTHING);
    assert_eq!(stage.game().save(), save);
}

#[test]
fn a_restart_carries_no_lesson_into_the_new_playthrough() {
    let mut stage = lesson("rule: dont_wait");
    stage.heard();
    stage.restart(storydeck_engine::Playthrough::new(stage.game().deck(), 1).unwrap()).unwrap();
    assert_eq!(stage.heard(), ["hide"]);
    stage.after(1.0);
    assert_eq!(stage.value("knows"), false.into());
}
