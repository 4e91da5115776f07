//! Checkpoints and retries.

use storydeck_engine::stage::{Answer, Handler, Shown, Stage};
use storydeck_engine::{Status, Value};

use super::{Game, NOTHING, Tested, bare, staged};

const TOP: &str = "qualities: {tries: 0, coins: 0, wounds: 0, roll: 0, gate: 7}
entities: {mara: {type: character, trust: 0, fear: 0}, bo: {type: character, trust: 0}, rope: {type: item}}
endings: [{id: dead}]";

const CLIMB: &str = "
  - id: climb
    type: sign
    exits:
      - {id: up, label: Up, next: top}
      - {id: fall, label: Fall, do: [{await: retry}], end: dead}
      - {id: wait, label: Wait, do: [{await: later}], next: top}
      - {id: roll, label: Roll, do: 'roll = random(1, 1000000)', next: top}
  - {id: top, type: sign, exits: [{id: camp, label: Camp, next: camp}]}
  - {id: camp, type: checkpoint, spawn: camp, tries: tries, next: rest}";

fn nodes(keys: &str) -> String {
    format!("  - {{id: first, type: checkpoint, tries: tries, on: {{next: climb}}, {keys}}}{CLIMB}")
}

/// Stands at `climb`, just past the checkpoint `first`.
fn past(keys: &str) -> Stage<Game> {
    let mut stage = staged(TOP, &nodes(keys));
    assert_eq!(stage.after(0.0), ["arrival climb"]);
    stage
}

fn retry(stage: &mut Stage<Game>) -> Vec<String> {
    assert!(stage.request_retry(None));
    stage.after(0.0)
}

/// Rules 120, 127, 135.
#[test]
fn a_retry_restores_restarts_speaks_and_leaves_in_one_tick() {
    let mut stage =
        past("spawn: ledge, keep: [coins], lines: [{text: 'Try {tries}, {coins}, {wounds}'}]");
    stage.set("coins", 5);
    stage.set("wounds", 2);
    let wanted = ["retried first", "restart ledge", "narrator: Try 2, 5, 0", "arrival climb"];
    assert_eq!(retry(&mut stage), wanted);
}

/// Rule 121.
#[test]
fn the_spawn_point_is_the_name_of_a_variable_before_any_text() {
    assert_eq!(retry(&mut past("spawn: ledge, spawn_variable: gate"))[1], "restart gate");
    assert_eq!(retry(&mut past("keep: []"))[1], "restart -");
}

/// Rules 122, 135.
#[test]
fn an_arrival_counts_one_try_speaks_and_leaves_on_the_next_tick() {
    let top = TOP.replace("tries: 0", "tries: 9");
    let mut stage = staged(&top, &nodes("lines: [{text: 'Try {tries}'}]"));
    assert_eq!(stage.heard(), ["arrival first", "narrator: Try 1"]);
    assert_eq!(stage.game().checkpoint(), stage.game().step().unwrap().card);
    assert_eq!(stage.after(0.0), ["arrival climb"]);
}

/// Rule 123.
#[test]
fn a_later_arrival_replaces_the_checkpoint_and_counts_from_one() {
    for (next, spawn) in [("camp", "restart camp"), ("first", "restart ledge")] {
        let mut stage =
            staged(TOP, &nodes("spawn: ledge").replace("next: camp", &format!("next: {next}")));
        retry(&mut stage);
        stage.set("wounds", 3);
        stage.choose("up").and_then(|()| stage.choose("camp")).unwrap();
        assert_eq!(stage.value("tries"), 1.into());
        assert_eq!(retry(&mut stage)[1], spawn);
        assert_eq!([stage.value("tries"), stage.value("wounds")], [2.into(), 3.into()]);
    }
}

/// Rule 124.
#[test]
fn a_checkpoint_shown_again_is_no_arrival() {
    let mut stage = past("lines: [{text: Here}]");
    retry(&mut stage);
    stage.set("wounds", 3);
    stage.act(|game| Ok(game.back())).unwrap();
    stage.redraw().unwrap();
    assert_eq!(stage.heard(), ["again first", "again first"]);
    assert_eq!(stage.after(0.0), NOTHING);
    retry(&mut stage);
    assert_eq!([stage.value("tries"), stage.value("wounds")], [3.into(), 0.into()]);
    let ids = stage.host().steps.iter().filter(|(step, _)| step.key == "first");
    assert!(
        ids.clone().count() == 5 && ids.clone().all(|it| it.0.id == stage.host().steps[0].0.id)
    );
}

/// Rule 125.
#[test]
fn a_request_only_records_the_wish_and_several_make_one_retry() {
    let mut none = staged(TOP, "  - {id: first, type: sign}");
    assert!(!none.request_retry(None));
    assert_eq!(none.after(0.0), NOTHING);

    let mut stage = past("keep: []");
    assert!(stage.request_retry(None) && stage.request_retry(None));
    assert_eq!((stage.heard(), stage.value("tries")), (vec![], 1.into()));
    assert_eq!(stage.after(0.0).len(), 3);
    assert_eq!((stage.after(0.0), stage.value("tries")), (vec![], 2.into()));
}

/// Rule 125.
#[test]
fn a_request_from_a_handler_waits_for_the_next_tick() {
    let mut stage = bare(TOP, &nodes("keep: []"));
    let deadly = Handler::new("deadly", "sign", |_, _, story| {
        assert!(story.request_retry(None));
        Ok(())
    });
    stage.install([Handler::checkpoint(), deadly]).unwrap();
    stage.go();
    for tries in 1..4 {
        stage.after(0.0);
        assert_eq!(stage.value("tries"), tries.into());
    }
}

/// Rules 125, 126.
#[test]
fn the_last_request_is_dropped_if_its_wait_has_gone_stale() {
    for (is_completed, wait_is_last, tries) in [(false, true, 2), (true, true, 1), (true, false, 2)]
    {
        let mut stage = past("keep: []");
        stage.choose("wait").unwrap();
        let token = stage.token();
        for wait in if wait_is_last { [None, Some(token)] } else { [Some(token), None] } {
            assert!(stage.request_retry(wait));
        }
        if is_completed {
            stage.complete(token).unwrap();
        }
        stage.after(0.0);
        assert_eq!(stage.value("tries"), tries.into());
    }
}

/// Rules 128, 129.
#[test]
fn listed_variables_and_records_are_kept_and_all_else_goes_back() {
    let mut stage = past("keep: [coins], keep_records: [mara]");
    let names = ["coins", "mara.trust", "mara.fear", "wounds", "bo.trust"];
    names.iter().for_each(|name| stage.set(name, 4));
    stage.choose("up").unwrap();
    retry(&mut stage);
    assert_eq!(names.map(|name| stage.value(name)), [4, 4, 4, 0, 0].map(Value::from));
    assert_eq!(["first", "climb", "top"].map(|card| stage.game().plays(card).unwrap()), [1, 1, 0]);
    let mut game = stage.game().clone();
    let history =
        Vec::from_iter(std::iter::from_fn(|| game.back().then(|| game.step().unwrap().key)));
    assert_eq!(history, ["first"]);
}

/// Rule 130.
#[test]
fn each_retry_has_fresh_dice() {
    let mut stage = past("keep: []");
    let rolls = (0..4).map(|_| {
        stage.choose("roll").unwrap();
        let roll = stage.value("roll").to_string();
        retry(&mut stage);
        roll
    });
    assert_eq!(std::collections::BTreeSet::from_iter(rolls).len(), 4);
}

/// Rule 131.
#[test]
fn what_was_said_and_taken_is_kept_unless_the_story_was_suspended() {
    for (choice, is_kept) in [("up", true), ("wait", false), ("fall", false)] {
        let mut stage = past("keep: []");
        stage.choose(choice).unwrap();
        retry(&mut stage);
        let step = stage.game().step().unwrap();
        let was_taken = step.choices.iter().any(|it| it.was_taken);
        assert_eq!((&*step.key, step.was_said, was_taken), ("climb", is_kept, is_kept), "{choice}");
    }
}

/// Rule 132.
#[test]
fn tries_run_on_whether_or_not_they_are_kept() {
    for keys in ["keep: []", "keep: [tries]"] {
        let mut stage = past(keys);
        for tries in 2..5 {
            retry(&mut stage);
            assert_eq!(stage.value("tries"), tries.into());
        }
    }
}

/// Rule 133.
#[test]
fn the_line_is_the_first_that_holds_for_this_try() {
    let mut stage = past(
        "lines: [{when: tries == 2, speaker: mara, text: Again.}, {when: tries == 3, speaker: mara},
         {when: tries > 1 and tries < 5, text: Once more.}]",
    );
    let said = [(); 4].map(|()| retry(&mut stage).into_iter().find(|it| it.contains(':')));
    assert_eq!(
        said,
        [Some("mara: Again.".into()), None, Some("narrator: Once more.".into()), None]
    );
    assert!(stage.host().steps.len() > 8);
}

/// Rule 134.
#[test]
fn a_skip_opens_on_the_very_retry_that_reaches_its_number() {
    let mut stage = past("skip: {when: tries >= 3, next: top}");
    assert_eq!(retry(&mut stage).last().unwrap(), "arrival climb");
    assert_eq!(retry(&mut stage).last().unwrap(), "arrival top");
}

/// Rule 135.
#[test]
fn a_checkpoint_is_left_only_while_it_is_current_and_waits_at_a_choice() {
    let mut stage = staged(TOP, "  - {id: first, type: checkpoint, next: rest}");
    stage.advance().unwrap();
    stage.after(0.0);
    assert_eq!(stage.at(), "rest");

    let mut stage = staged(TOP, "  - {id: first, type: checkpoint, on: {label: Go, next: rest}}");
    assert_eq!(stage.after(0.0), ["choices on"]);
    assert_eq!(stage.after(0.0), NOTHING);
    assert_eq!(retry(&mut stage), ["retried first", "restart -", "choices on"]);
    stage.choose("on").unwrap();
    assert_eq!(stage.at(), "rest");
}

/// Rule 136.
#[test]
fn loot_that_led_to_a_checkpoint_is_not_received_again() {
    let chest =
        "  - {id: first, type: loot_roll, outcomes: [{id: a, items: [{item: rope}], next: camp}]}";
    let mut stage = staged(TOP, &format!("{chest}{CLIMB}"));
    retry(&mut stage);
    let camps = stage.host().steps.iter().filter(|(step, _)| step.key == "camp");
    let received = Vec::from_iter(camps.map(|(step, shown)| (*shown, step.received.len())));
    assert_eq!(received, [(Shown::Arrival, 1), (Shown::Retried, 0)]);
}

/// Rule 144.
#[test]
fn the_story_holds_at_its_retry_command_whatever_the_hook_answers() {
    for answer in [Answer::Missing, Answer::Done, Answer::Later] {
        let mut stage = past("keep: []");
        stage.host_mut().answer = Some(answer);
        stage.choose("fall").unwrap();
        if answer == Answer::Later {
            assert_eq!(stage.after(1.0), NOTHING);
            assert_eq!(stage.complete(stage.token()), Ok(true));
        }
        assert_eq!(stage.complete(stage.token()), Ok(false));
        assert!(stage.game().is_suspended());
        assert_eq!(stage.after(0.0), ["retried first", "restart -", "arrival climb"]);
        assert_eq!(*stage.game().status(), Status::Playing);
        assert!(stage.host().problems.iter().all(|it| it.code != "command-hook-missing"));
    }
}

#[test]
fn a_restore_keeps_the_checkpoint_and_drops_a_request() {
    let mut stage = past("spawn: ledge");
    retry(&mut stage);
    let save = stage.game().save().unwrap();
    stage.request_retry(None);
    stage.restore(&save).unwrap();
    assert_eq!(stage.after(0.0), NOTHING);
    assert_eq!(retry(&mut stage)[1], "restart ledge");
    assert_eq!(stage.value("tries"), 3.into());
}
