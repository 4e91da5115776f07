//! The global step event, and one handler a type.

use storydeck_engine::stage::{Context, Handler, InstallError, Part, Shown, Stage};
use storydeck_engine::{Error, Step};

use super::{Game, NOTHING, Tested, bare, staged};

const TYPES: &str = "types:\n  post: {fields: {text: text}}";
const ROAD: &str = "
  - {id: first, type: sign, next: second}
  - {id: second, type: post, next: third}
  - {id: third, type: sign, next: rest}";

fn noting(name: &'static str, kind: &str) -> Handler<Game> {
    Handler::<Game>::new(name, kind, move |step, _, story| {
        story.host().heard.push(format!("{name} has {}", step.key));
        Ok(())
    })
}

fn walk(handlers: impl IntoIterator<Item = Handler<Game>>) -> Stage<Game> {
    let mut stage = bare(TYPES, ROAD);
    stage.install(handlers).unwrap();
    stage.go();
    assert!(stage.advance().unwrap() && stage.advance().unwrap());
    stage
}

/// Rules 37, 38, 39.
#[test]
fn every_step_has_the_global_event_and_then_the_handler_of_its_type_alone() {
    assert_eq!(
        walk([noting("a", "sign")]).heard(),
        ["arrival first", "a has first", "arrival second", "arrival third", "a has third"]
    );
}

/// Rule 40.
#[test]
fn the_order_of_handlers_changes_nothing() {
    struct Ticking(&'static str);
    impl Part<Game> for Ticking {
        fn present(&mut self, _: &Step, _: Shown, story: &mut Context<Game>) -> Result<(), Error> {
            self.tick(0.0, story)
        }
        fn tick(&mut self, _: f64, story: &mut Context<Game>) -> Result<(), Error> {
            story.host().heard.push(self.0.into());
            Ok(())
        }
    }
    let run = |kinds: [&'static str; 2]| {
        let mut stage = walk(kinds.map(|kind| Handler::of_part(kind, kind, Ticking(kind))));
        [stage.heard(), stage.after(1.0)]
    };
    assert_eq!(run(["sign", "post"]), run(["post", "sign"]));
    assert_eq!(run(["sign", "post"])[1].len(), 2);
    let refusal = |names: [_; 2]| bare("", ROAD_OF_ONE).install(names.map(|it| noting(it, "sign")));
    assert_eq!(refusal(["a", "b"]), refusal(["b", "a"]));
}

const ROAD_OF_ONE: &str = "  - {id: first, type: sign, next: rest}";

/// Rule 41.
#[test]
fn two_handlers_for_one_type_are_refused_by_name() {
    let mut stage = bare("", ROAD_OF_ONE);
    let refusal = stage.install([noting("old", "sign"), noting("new", "sign")]).unwrap_err();
    let message = "the handlers `new` and `old` both claim the type `sign`; remove one";
    assert_eq!(refusal.to_string(), message);
    stage.install([noting("old", "sign")]).unwrap();
    assert_eq!(stage.install([noting("new", "sign")]), Err(refusal));
}

/// Rule 42.
#[test]
fn a_handler_that_claims_no_type_is_refused_by_name() {
    let refusal = bare("", ROAD_OF_ONE).install([noting("idle", "")]);
    assert_eq!(refusal, Err(InstallError::NoType("idle".into())));
}

/// Rule 43.
#[test]
fn a_list_with_an_empty_entry_is_refused_whole() {
    let mut stage = bare("", ROAD_OF_ONE);
    assert_eq!(stage.install([Some(noting("a", "sign")), None]), Err(InstallError::Empty(1)));
    stage.go();
    assert_eq!(stage.heard(), ["arrival first"]);
}

/// Rule 44.
#[test]
fn a_type_without_a_handler_is_reported_once() {
    let stage = walk([noting("slip", "sing")]);
    let problems = &stage.host().problems;
    assert_eq!(Vec::from_iter(problems.iter().map(|it| it.code)), ["node-handler-missing"; 2]);
    assert_eq!(problems[0].message, "no handler claims the type `sign`");
    assert!(problems[0].hint.contains("`sing`") && problems[0].span.end > 0);
    assert_eq!(problems[1].message, "no handler claims the type `post`");
}

/// Rule 45.
#[test]
fn a_handler_installed_late_sees_only_later_steps() {
    let mut stage = walk([]);
    stage.heard();
    stage.install([noting("late", "sign")]).unwrap();
    stage.tick(1.0).unwrap();
    assert_eq!(stage.heard(), NOTHING);
    stage.advance().unwrap();
    assert_eq!(stage.heard(), ["arrival rest", "late has rest"]);
}

/// Rule 54.
#[test]
fn a_redraw_and_the_history_present_a_step_again_under_its_id() {
    let mut stage = bare("", "  - {id: first, type: sign, next: first}");
    stage.go();
    stage.advance().unwrap();
    stage.redraw().unwrap();
    stage.act(|game| Ok(game.back())).unwrap();
    stage.act(|game| Ok(game.forward())).unwrap();
    let seen = Vec::from_iter(stage.host().steps.iter().map(|(step, shown)| (step.id, *shown)));
    let (one, two, again) = (seen[0].0, seen[1].0, Shown::Again);
    assert_ne!(one, two);
    assert_eq!(seen[..2], [(one, Shown::Arrival), (two, Shown::Arrival)]);
    assert_eq!(seen[2..], [(two, again), (one, again), (two, again)]);
}

/// Rule 58.
#[test]
fn stages_side_by_side_share_nothing() {
    let talk = "  - {id: first, type: exchange, lines: [{text: A, pause: 2}], next: rest}";
    let mut one = staged("", talk);
    let mut two = Stage::new(one.game().clone(), Game::default());
    two.install(Handler::ready_made()).unwrap();
    two.start().unwrap();
    assert_eq!(one.after(1.5), NOTHING);
    assert_eq!(two.after(1.5), NOTHING);
    assert_eq!(one.after(0.5), ["arrival rest"]);
    assert_eq!(two.at(), "first");
    assert_eq!(two.after(0.5), ["arrival rest"]);
    assert_eq!([&one, &two].map(|stage| stage.host().problems.len()), [1, 1]);
}

/// Rule 78.
#[test]
fn loot_is_there_for_the_global_event() {
    let chest = "  - {id: first, type: loot_roll, outcomes: [{id: a, items: [{item: rope, count: 2}], next: rest}]}";
    let mut stage = bare("entities: {rope: {type: item}}", chest);
    stage.install([Handler::loot_roll(), noting("a", "sign")]).unwrap();
    stage.go();
    assert_eq!(stage.heard(), ["arrival first", "arrival rest", "a has rest"]);
    let received = &stage.host().steps[1].0.received;
    assert_eq!(Vec::from_iter(received.iter().map(|it| (&*it.item.id, it.count))), [("rope", 2)]);
}

#[test]
fn several_calls_in_one_act_are_all_told_in_order() {
    let mut stage = bare(TYPES, ROAD);
    stage.go();
    stage.act(|game| game.advance().and(game.advance())).unwrap();
    assert_eq!(stage.heard(), ["arrival first", "arrival second", "arrival third"]);
}

#[test]
fn beats_need_no_handler_and_skipped_ones_are_not_told() {
    let mut stage = Stage::new(crate::start(crate::LANDFALL), Game::default());
    assert!(stage.act(|game| game.skip()).unwrap());
    let kinds = Vec::from_iter(stage.host().steps.iter().map(|(step, _)| &*step.kind.id));
    assert_eq!(kinds, ["title", "choice"]);
    assert_eq!(stage.host().problems, []);
}

#[test]
fn a_step_is_drawn_again_when_a_choice_unlocks() {
    let door = "  - {id: first, type: sign, exits: [{id: in, label: In, needs: key}, {id: out, label: Out}]}";
    let mut stage = staged("qualities: {key: false, coins: 0}", door);
    stage.set("coins", 1);
    stage.set("key", true);
    assert_eq!(stage.heard(), ["arrival first", "again first"]);
    assert!(stage.host().steps[1].0.choices[0].open);
}

#[test]
fn swapping_in_a_clone_is_a_restore() {
    let mut stage = bare(TYPES, ROAD);
    stage.go();
    let mut undo = stage.game().clone();
    stage.advance().unwrap();
    stage.act(|game| Ok(std::mem::replace(game, undo.clone()))).unwrap();
    assert_eq!(stage.heard(), ["arrival first", "arrival second", "restored first"]);
    assert!(undo.advance().unwrap());
}

#[test]
fn a_ring_that_never_waits_does_not_hang_a_call() {
    let mut stage = bare("", "  - {id: first, type: sign, next: first}");
    let hurry = Handler::new("hurry", "sign", |_, _, story| story.advance().map(drop));
    stage.install([hurry]).unwrap();
    stage.go();
    assert!(stage.heard().len() > 1000);
    assert!(stage.after(0.0).len() > 1000);
}
