//! Where chapters and cards join: dealing under an objective, beats in cards, and saves across edits.

use storydeck_engine::{Beat, Error, Playthrough, Status};

use crate::{deck, start};

const WRECK: &str = "
qualities: {coin: 0, cold: 0}
chapters:
  - id: one
    beats:
      - {kind: say, text: Ashore.}
      - {kind: choice, id: way, options: [{id: cliff}, {id: marsh, do: cold += 1}]}
      - {kind: say, when: cold > 0, text: Wet feet.}
      - {kind: objective, id: rope, target: 2}
      - {kind: play, card: camp}
  - id: two
    beats:
      - {kind: say, text: Morning.}
      - {kind: objective, id: purse, progress: coin, target: 1}
cards:
  - {id: search, sticky: true, when: chapter == one, do: progress(rope) += 1}
  - {id: eggs, when: picked(way) == cliff}
  - {id: nearly, when: progress(rope) == 1}
  - {id: beg, when: chapter == two, do: coin += 1}
  - id: camp
    pile: none
    beats: [{kind: say, text: A fire.}, {kind: say, text: Smoke.}]
    choices: [{id: sleep}, {id: watch}]
endings: [{id: chilled, when: chapter == the_end and cold > 0}]
";

fn line(game: &Playthrough) -> String {
    match game.step().and_then(|step| step.beat()) {
        Some(Beat::Say { text, .. }) => text,
        other => panic!("{other:?}"),
    }
}

fn dealt(game: &mut Playthrough) -> Vec<String> {
    let deck = game.deck().clone();
    let hand = game.deal("main").unwrap().iter();
    let mut names: Vec<String> = hand.map(|it| deck.card(it.card).unwrap().name().into()).collect();
    names.sort();
    names
}

fn take(game: &mut Playthrough, card: &str) {
    dealt(game);
    game.play(card).unwrap();
}

#[track_caller]
fn advance(game: &mut Playthrough) {
    assert_eq!(game.advance(), Ok(true));
}

fn at_the_objective(way: &str) -> Playthrough {
    let mut game = start(WRECK);
    advance(&mut game);
    game.choose(way).unwrap();
    game.skip().unwrap();
    game
}

fn at_the_camp(way: &str) -> Playthrough {
    let mut game = at_the_objective(way);
    game.report_by("rope", 2.0).unwrap();
    advance(&mut game);
    game
}

fn restored(game: &Playthrough, yaml: &str) -> (Playthrough, Vec<String>) {
    let (game, notices) = Playthrough::restore(&deck(yaml), &game.save().unwrap()).unwrap();
    (game, notices.iter().map(ToString::to_string).collect())
}

#[test]
fn cards_are_dealt_and_report_progress_while_an_objective_waits() {
    let mut game = at_the_objective("cliff");
    assert_eq!(dealt(&mut game), ["eggs", "search"]);
    take(&mut game, "search");
    game.end_turn().unwrap();
    assert_eq!((game.tracker().unwrap().progress, game.advance()), (1.0, Ok(false)));
    assert_eq!(dealt(&mut game), ["eggs", "nearly", "search"]);
    take(&mut game, "search");
    game.end_turn().unwrap();
    assert_eq!((game.met("rope"), game.advance()), (Ok(Some(2)), Ok(true)));
    assert_eq!(dealt(&mut at_the_objective("marsh")), ["search"]);
}

#[test]
fn no_card_is_played_and_no_turn_ends_while_another_beat_is_up() {
    let mut game = start(WRECK);
    dealt(&mut game);
    assert_eq!(game.play("search").unwrap_err(), Error::StepWaiting);
    assert_eq!(game.end_turn().unwrap_err(), Error::StepWaiting);
}

#[test]
fn a_beat_whose_condition_fails_is_passed_over() {
    for (way, beat) in [("cliff", 3), ("marsh", 2)] {
        let mut game = start(WRECK);
        advance(&mut game);
        game.choose(way).unwrap();
        assert_eq!(game.story_state().beat(), beat);
    }
}

#[test]
fn a_played_card_shows_its_beats_and_choices_and_then_the_chapter_goes_on() {
    let mut game = at_the_camp("cliff");
    assert_eq!((line(&game), game.choices().len()), ("A fire.".into(), 0));
    advance(&mut game);
    assert_eq!(line(&game), "Smoke.");
    advance(&mut game);
    game.choose("watch").unwrap();
    assert_eq!((line(&game), game.chapter().unwrap().id), ("Morning.".into(), "two".into()));
}

#[test]
fn after_the_last_beat_comes_the_first_ending_that_holds_or_else_the_end() {
    for (way, ending) in [("marsh", "chilled"), ("cliff", "the_end")] {
        let mut game = at_the_camp(way);
        game.skip().unwrap();
        game.choose("sleep").unwrap();
        advance(&mut game);
        take(&mut game, "beg");
        advance(&mut game);
        assert_eq!(*game.status(), Status::Ended(game.deck().ending(ending).unwrap().id()));
    }
}

#[test]
fn no_deck_can_move_its_own_story() {
    for effect in ["chapter = two", "picked(way) = cliff"] {
        let yaml = WRECK.replace("do: coin += 1", &format!("do: {effect}"));
        assert!(storydeck_formats::from_yaml("deck.yaml", &yaml).is_err(), "{effect}");
    }
}

/// Rule 145.
#[test]
fn a_card_or_its_choice_opens_and_closes_other_cards_or_ends_the_run() {
    let mut game = start(
        "
qualities: {key: false}
cards:
  - {id: find, do: key = true}
  - {id: knock, when: not key}
  - {id: door, when: key, choices: [{id: drop, do: key = false}, {id: open, end: inside}]}
endings: [{id: inside}]",
    );
    assert_eq!(dealt(&mut game), ["find", "knock"]);
    take(&mut game, "find");
    assert_eq!(dealt(&mut game), ["door"]);
    take(&mut game, "door");
    let mut other = game.clone();
    other.choose("drop").unwrap();
    assert_eq!(dealt(&mut other), ["knock"]);
    game.choose("open").unwrap();
    assert!(matches!(game.status(), Status::Ended(_)));
}

/// Rule 146.
#[test]
fn a_condition_mixes_numbers_with_named_values() {
    let mut game = start(
        "{qualities: {coin: 0, place: {values: [road, inn]}}, cards: [{id: ale, when: coin >= 2 and place == inn}]}",
    );
    for (coin, place, count) in [(2, "road", 0), (1, "inn", 0), (2, "inn", 1)] {
        game.set("coin", coin).unwrap();
        game.set("place", place).unwrap();
        assert_eq!(dealt(&mut game).len(), count);
    }
}

/// Rule 158.
#[test]
fn salience_and_weights_narrow_the_hand() {
    let cards = "[{id: low}, {id: high, priority: 1}, {id: nil, priority: 2, weight: 0}]";
    let mut game = start(&format!("{{piles: {{main: {{hand: 1}}}}, cards: {cards}}}"));
    assert_eq!(dealt(&mut game), ["high"]);
}

#[test]
fn a_quality_and_a_card_keep_what_was_saved_under_their_former_names() {
    let mut game = at_the_objective("cliff");
    take(&mut game, "eggs");
    game.set("coin", 7).unwrap();
    let renamed = WRECK.replace("coin", "gold").replace("id: eggs", "id: nest");
    let (lost, notices) = restored(&game, &renamed);
    assert_eq!((lost.get("gold"), lost.plays("nest")), (Ok(0.into()), Ok(0)));
    assert_eq!(notices.len(), 3, "{notices:?}");

    let declared = renamed
        .replace("gold: 0", "gold: {start: 0, formerly: coin}")
        .replace("id: nest", "id: nest, formerly: [egg, eggs]");
    let (kept, notices) = restored(&game, &declared);
    assert_eq!((kept.get("gold"), kept.plays("nest")), (Ok(7.into()), Ok(1)));
    let renamed = ["card `eggs`", "quality `coin`"];
    assert_eq!(notices, renamed.map(|it| format!("{it} has a new name, and keeps what was saved")));
}

#[test]
fn a_former_name_cannot_be_one_that_is_in_use() {
    let card = WRECK.replace("id: eggs", "id: eggs, formerly: beg");
    let quality = WRECK.replace("coin: 0", "coin: {formerly: cold}");
    for yaml in [card, quality] {
        assert!(storydeck_formats::from_yaml("deck.yaml", &yaml).is_err());
    }
}

#[test]
fn a_save_within_a_renamed_card_opens_at_its_line() {
    let mut game = at_the_camp("cliff");
    advance(&mut game);
    let edited = WRECK
        .replace("card: camp", "card: fire")
        .replace("id: camp", "id: fire\n    formerly: camp")
        .replace("beats: [{kind", "beats: [{kind: say, text: New.}, {kind");
    let (mut game, _) = restored(&game, &edited);
    assert_eq!(line(&game), "Smoke.");
    advance(&mut game);
    game.choose("sleep").unwrap();
    assert_eq!(line(&game), "Morning.");
}

#[test]
fn a_save_at_a_line_that_was_reworded_shows_the_new_words_and_says_so() {
    let (game, notices) = restored(&at_the_camp("cliff"), &WRECK.replace("A fire.", "Flames."));
    assert_eq!(line(&game), "Flames.");
    assert!(matches!(&notices[..], [only] if only.contains("has changed")), "{notices:?}");
}

/// Rules 31, 32.
#[test]
fn a_saved_place_goes_by_index_and_the_save_says_when_that_is_another_beat() {
    let mut game = at_the_objective("cliff");
    game.report("rope").unwrap();
    let longer = WRECK.replace("Ashore.}", "Ashore.}\n      - {kind: say, text: Sand.}");
    let (mut game, notices) = restored(&game, &longer);
    assert!(matches!(&notices[..], [only] if only.starts_with("chapter `one`")), "{notices:?}");
    assert_eq!((line(&game), game.story_state().pick("way")), ("Wet feet.".into(), Some("cliff")));
    advance(&mut game);
    assert_eq!(game.tracker().unwrap().progress, 1.0);
}

/// Rule 30.
#[test]
fn a_save_from_any_beat_goes_on_to_an_ending_after_any_beat_is_cut() {
    let finish = |mut game: Playthrough, each: &mut dyn FnMut(&Playthrough)| {
        for _ in 0..50 {
            each(&game);
            if let Some(offered) = game.choices().first() {
                game.choose(offered.choice).unwrap();
            } else if !game.advance().unwrap() && *game.status() == Status::Playing {
                game.report("rope").unwrap();
                game.set("coin", 1).unwrap();
            }
        }
        matches!(game.status(), Status::Ended(_))
    };
    let cuts = WRECK.lines().filter(|line| line.starts_with("      - "));
    // Other lines name these two.
    for cut in cuts.filter(|line| !(line.contains("way") || line.contains("rope"))) {
        let edited = WRECK.replace(cut, "");
        let mut goes_on = |game: &Playthrough| {
            assert!(finish(restored(game, &edited).0, &mut |_| {}), "{cut}\n{:?}", game.save());
        };
        assert!(finish(start(WRECK), &mut goes_on));
    }
}

#[test]
fn a_save_that_names_a_pick_that_has_gone_says_so() {
    let edited = WRECK.replace("id: marsh", "id: bog");
    let (game, notices) = restored(&at_the_objective("marsh"), &edited);
    assert_eq!(game.story_state().pick("way"), None);
    assert!(notices.iter().any(|notice| notice.contains("way/marsh")), "{notices:?}");
}

/// Rules 21, 31.
#[test]
fn a_save_says_that_the_count_of_a_renamed_objective_was_dropped() {
    let story = "chapters: [{id: one, beats: [{kind: say, text: Go.}, {kind: objective, id: rope, text: Haul, target: 3}]}]";
    let mut game = start(story);
    game.report("rope").unwrap();
    game.report("shells").unwrap();
    let load = |yaml: &str| {
        let (game, notices) = restored(&game, yaml);
        (["rope", "shells"].map(|id| game.story_state().progress(id)), notices)
    };
    assert_eq!(load(story), ([1.0, 1.0], vec![]));
    let notice = "objective `rope` is no longer in the deck, and was dropped".to_owned();
    assert_eq!(load(&story.replace("rope", "cord")), ([0.0, 1.0], vec![notice]));
}
