//! A change of language, under each ready-made handler.

use storydeck_engine::Playthrough;
use storydeck_engine::stage::{Handler, Input, Stage};
use storydeck_formats::Load;

use super::{Game, NOTHING, Tested, story};

const TOP: &str = "languages: {source: en}\nentities: {jump: {type: action}}";

/// Stands at `first`. Each of its `lines` is an id, the English and the French.
fn bilingual(nodes: &str, lines: &[[&str; 3]]) -> Stage<Game> {
    let entry =
        |[id, en, fr]: &[&str; 3]| format!("msgctxt {id:?}\nmsgid {en:?}\nmsgstr {fr:?}\n\n");
    let french: String = lines.iter().map(entry).collect();
    let load = Load::text("deck.yaml", &story(TOP, nodes)).language_text("fr", "fr.po", &french);
    let game = Playthrough::new(load.run().unwrap().deck(), 0).unwrap();
    let mut stage = Stage::new(game, Game::default());
    stage.install(Handler::ready_made()).unwrap();
    stage.go();
    stage
}

fn in_french(stage: &mut Stage<Game>) -> Vec<String> {
    stage.heard();
    stage.act(|game| game.set_language("fr").map(drop)).unwrap();
    stage.heard()
}

/// Rule 54.
#[test]
fn an_exchange_says_its_line_again_in_the_new_language_and_keeps_its_time() {
    let mut stage = bilingual(
        "  - {id: first, type: exchange, lines: [{id: a, text: One, pause: 2}, {id: b, text: Two, pause: 1}]}",
        &[["card/first/lines/a/text", "One", "Un"], ["card/first/lines/b/text", "Two", "Deux"]],
    );
    stage.after(1.5);
    assert_eq!(in_french(&mut stage), ["again first", "narrator: Un"]);
    assert_eq!(stage.host().steps[0].0.id, stage.host().steps[1].0.id);
    assert_eq!(stage.after(0.5), ["narrator: Deux"]);
}

#[test]
fn the_rows_of_a_sequence_that_are_still_to_come_are_in_the_new_language() {
    let mut stage = bilingual(
        "  - {id: first, type: sequence, captions: [{id: a, start: 2, duration: 2, text: One}]}",
        &[["card/first/captions/a/text", "One", "Un"]],
    );
    stage.after(1.0);
    assert_eq!(in_french(&mut stage), ["again first"]);
    assert_eq!(stage.after(1.0), ["start Un"]);
}

/// Rule 116.
#[test]
fn a_lesson_is_prompted_in_the_new_language_and_keeps_its_progress() {
    let mut stage = bilingual(
        "  - {id: first, type: teach, prompt: Hold, actions: [jump], rule: held, time: 2}",
        &[["card/first/prompt", "Hold", "Tenez"]],
    );
    stage.host_mut().inputs = vec![("jump", Input::Held)];
    assert_eq!(stage.after(1.0), NOTHING);
    assert_eq!(in_french(&mut stage), ["again first", "prompt Tenez"]);
    assert_eq!(stage.after(1.0), ["hide"]);
}

/// Rule 116.
#[test]
fn a_tip_that_has_outlasted_its_step_follows_the_language() {
    let mut stage = bilingual(
        "  - {id: first, type: teach, prompt: Duck, rule: dont_wait, next: rest}",
        &[["card/first/prompt", "Duck", "Baissez-vous"]],
    );
    assert_eq!(stage.after(0.0), ["arrival rest"]);
    assert_eq!(in_french(&mut stage), ["prompt Baissez-vous", "again rest"]);
}

/// Rules 124, 130.
#[test]
fn a_retry_keeps_the_language_and_a_change_of_it_is_no_arrival() {
    let mut stage = bilingual(
        "  - {id: first, type: checkpoint, lines: [{id: a, text: Here}], next: rest}",
        &[["card/first/lines/a/text", "Here", "Ici"]],
    );
    assert_eq!(in_french(&mut stage), ["again first"]);
    assert!(stage.request_retry(None));
    assert_eq!(stage.after(0.0), ["retried first", "restart -", "narrator: Ici", "arrival rest"]);
}

#[test]
fn a_step_arrives_in_the_language_that_the_same_call_went_on_to_set() {
    let mut stage = bilingual(
        "  - {id: first, type: sign, next: talk}
  - {id: talk, type: exchange, lines: [{id: a, text: One}]}",
        &[["card/talk/lines/a/text", "One", "Un"]],
    );
    stage.heard();
    stage.act(|game| game.advance().and_then(|_| game.set_language("fr").map(drop))).unwrap();
    assert_eq!(stage.heard(), ["arrival talk", "narrator: Un"]);
}
