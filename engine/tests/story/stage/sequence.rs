//! Sequences.

use storydeck_engine::stage::{Context, Handler, Host, Part, Shown, Signal, Stage, Timeline};
use storydeck_engine::{ChoiceId, Diagnostic, Error, Step, StepChoice};

use super::{Game, NOTHING, Tested, bare, staged, story};

const LANES: &str = "shots: [{duration: 5, shot: wide}, {start: 1, duration: 1, shot: close}],
    captions: [{start: 2, duration: 1, text: Dawn}], cues: [{start: 4, cue: gulls}]";
const ENDS: &str =
    "exits: [{id: skip, label: Skip, next: first}, {id: watch, label: Watch, next: rest}]";

fn node(keys: &str) -> String {
    format!("  - {{id: first, type: sequence, {keys}}}")
}

fn film(keys: &str) -> Stage<Game> {
    staged("qualities: {late: 0}", &node(keys))
}

fn timeline(keys: &str) -> Timeline {
    Timeline::of(&film(keys).game().step().unwrap())
}

/// Rules 87, 91, 94.
#[test]
fn rows_of_all_lanes_fire_at_their_starts_and_are_held_for_their_durations() {
    let mut stage = film(&format!("{LANES}, next: rest"));
    assert_eq!(stage.heard(), ["arrival first", "start wide"]);
    assert_eq!(stage.after(0.5), NOTHING);
    assert_eq!(stage.after(0.5), ["start close"]);
    assert_eq!(stage.after(1.0), ["end close", "start Dawn"]);
    assert_eq!(stage.after(2.5), ["end Dawn", "start gulls"]);
    assert_eq!(stage.after(0.5), ["end wide", "arrival rest"]);
}

/// Rule 91.
#[test]
fn a_span_with_no_duration_is_an_instant() {
    let mut stage = film("shots: [{start: 1, shot: flash}], next: rest");
    assert_eq!(stage.after(1.0), ["start flash", "arrival rest"]);
}

/// Rule 90.
#[test]
fn a_sequence_begins_only_when_its_scripts_and_commands_are_done() {
    let mut stage =
        film("do: [{await: later}, late = 7], captions: [{duration: 1, text: 'Day {late}'}]");
    assert_eq!(stage.heard(), ["command later"]);
    assert_eq!(stage.after(9.0), NOTHING);
    stage.complete(stage.token()).unwrap();
    assert_eq!(stage.heard(), ["arrival first", "start Day 7"]);
}

/// Rule 92.
#[test]
fn the_length_is_as_declared_or_else_the_latest_end() {
    for (length, wanted) in
        [("length: 9,", 9.0), ("", 5.0), ("length: 0,", 5.0), ("length: -1,", 5.0)]
    {
        assert_eq!(timeline(&format!("{length} {LANES}")).length, wanted, "{length}");
    }
    assert_eq!(timeline("next: rest").length, 0.0);
    assert_eq!(film("next: rest").after(0.0), ["arrival rest"]);
}

/// Rule 93.
#[test]
fn a_declared_length_cuts_rows_short_and_later_rows_never_fire() {
    let mut stage = film(&format!("length: 2, {LANES}, next: rest"));
    let wanted = ["start close", "end close", "start Dawn", "end Dawn", "end wide", "arrival rest"];
    assert_eq!(stage.after(60.0), wanted);
}

/// Rule 93.
#[test]
fn equal_starts_go_by_lane_and_then_as_written() {
    let mut stage = film("cues: [{cue: d}], captions: [{text: c}], shots: [{shot: b}, {shot: a}]");
    assert_eq!(stage.heard()[1..], ["start b", "start a", "start c", "start d"]);
}

/// Rule 95.
#[test]
fn when_time_runs_out_the_last_open_end_is_taken() {
    assert_eq!(film(&format!("length: 1, {ENDS}")).after(1.0), ["arrival rest"]);
    let locked = ENDS.replace("label: Watch", "label: Watch, needs: late > 0");
    assert_eq!(film(&format!("length: 1, {locked}")).after(1.0), ["arrival first"]);
}

/// Rule 95.
#[test]
fn the_host_may_leave_the_end_to_the_player() {
    struct Patient(Vec<Signal>);
    impl Host for Patient {
        fn step(&mut self, _: &Step, _: Shown) {}
        fn problem(&mut self, _: Diagnostic) {}
        fn signal(&mut self, signal: Signal) {
            self.0.push(signal);
        }
        fn sequence_end(&mut self, _: &[StepChoice]) -> Option<ChoiceId> {
            None
        }
    }
    let mut stage = Stage::new(crate::start(&story("", &node(ENDS))), Patient(Vec::new()));
    stage.install([Handler::sequence()]).unwrap();
    stage.act(|game| game.play_top("main")).unwrap();
    (0..3).for_each(|_| stage.tick(1.0).unwrap());
    assert!(matches!(&stage.host().0[..], [Signal::Choices(ends)] if ends.len() == 2));
    stage.choose("watch").unwrap();
}

/// Rules 96, 97.
#[test]
fn an_early_choice_leaves_and_the_old_timer_does_nothing() {
    let mut stage = film(&format!("shots: [{{duration: 5, shot: wide}}], {ENDS}"));
    stage.after(4.0);
    stage.choose("skip").unwrap();
    assert_eq!(stage.heard(), ["end wide", "arrival first", "start wide"]);
    assert_eq!(stage.after(4.0), NOTHING);
    stage.choose("watch").unwrap();
    assert_eq!(stage.after(9.0), NOTHING);
    assert_eq!(stage.at(), "rest");
}

/// Rule 97.
#[test]
fn a_restore_starts_the_time_again_though_the_step_has_the_same_id() {
    let mut stage = film("length: 5, next: rest");
    let save = stage.game().save().unwrap();
    stage.after(4.0);
    stage.restore(&save).unwrap();
    assert_eq!(stage.after(4.0), NOTHING);
    assert_eq!(stage.after(1.0), ["arrival rest"]);
}

/// Rule 97.
#[test]
fn the_timer_of_a_games_own_handler_cannot_leave_another_step() {
    struct Timer;
    impl Part<Game> for Timer {
        fn present(&mut self, _: &Step, _: Shown, _: &mut Context<Game>) -> Result<(), Error> {
            Ok(())
        }
        fn tick(&mut self, _: f64, story: &mut Context<Game>) -> Result<(), Error> {
            story.advance().map(drop)
        }
    }
    let mut stage = bare("", &node("next: rest"));
    stage.install([Handler::of_part("timer", "sequence", Timer)]).unwrap();
    stage.go();
    assert_eq!(stage.after(1.0), ["arrival rest"]);
    stage.after(1.0);
    assert_eq!(stage.at(), "rest");
}

#[test]
fn a_redraw_neither_restarts_nor_repeats_a_sequence() {
    let mut stage = film(&format!("{LANES}, next: rest"));
    stage.after(4.5);
    stage.redraw().unwrap();
    assert_eq!(stage.heard(), ["again first"]);
    assert_eq!(stage.after(0.5), ["end wide", "arrival rest"]);
}

/// Rules 87, 89.
#[test]
fn a_type_like_a_sequence_is_played_by_its_roles_once_it_is_claimed() {
    let top = "types:
  song: {like: sequence, fields: {bars: {kind: number, role: length}, notes: {rows: {at: {kind: number, role: start}, text: text}}}}";
    let mut stage =
        staged(top, "  - {id: first, type: song, bars: 4, notes: [{at: 2, text: la}], next: rest}");
    assert_eq!(stage.host().problems[0].hint, "install `Handler::sequence().claiming(\"song\")`");
    stage.install([Handler::sequence().claiming("song")]).unwrap();
    stage.restore(&stage.game().save().unwrap()).unwrap();
    assert_eq!(stage.after(3.0), ["start la"]);
    assert_eq!(stage.after(1.0), ["arrival rest"]);
}
