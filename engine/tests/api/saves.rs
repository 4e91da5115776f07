//! Saving and restoring, with the deck as it was and after edits.

use serde_json::{Value as Json, json};
use storydeck_engine::{Error, Playthrough, Reason, Status};

use crate::{BUSY, Player, deck, play_on, start};

const FERRY: &str = include_str!("samples/ferry.yaml");
/// Made after playing `greet`, `bow`, `busk` and `ferry`, with the last one's choice waiting.
const SAMPLE: &str = include_str!("samples/ferry.v1.json");

fn restore(yaml: &str, save: &str) -> (Playthrough, Vec<String>) {
    let (game, notices) = Playthrough::restore(&deck(yaml), save).unwrap();
    (game, notices.iter().map(|notice| format!("{} {}", notice.kind, notice.name)).collect())
}

fn refusal(save: &str) -> String {
    match Playthrough::restore(&deck(FERRY), save) {
        Err(Error::BadSave(why)) => why,
        other => panic!("{save}: {other:?}"),
    }
}

fn sample_with(pointer: &str, value: Json) -> String {
    let mut save: Json = serde_json::from_str(SAMPLE).unwrap();
    *save.pointer_mut(pointer).unwrap() = value;
    save.to_string()
}

#[test]
fn a_version_1_save_still_opens() {
    let (mut game, notices) = restore(FERRY, SAMPLE);
    assert!(notices.is_empty());
    assert_eq!((game.turn(), game.number("coin"), game.number("rain")), (2, 7.0, 0.75));
    assert_eq!((game.get("name"), game.get("met")), (Ok("Mara".into()), Ok(true.into())));
    assert_eq!((game.met("fare"), game.hand("main").unwrap().len()), (Ok(Some(2)), 1));
    assert_eq!(game.explain("busk").unwrap().reasons, [Reason::Cooling(3)]);
    assert_eq!(game.choose("bribe"), Err(Error::Locked("bribe".into())));
    game.choose("pay").unwrap();
    game.pass();
    assert!(matches!(game.status(), Status::Ended(_)));
    assert_eq!(restore(FERRY, &game.save().unwrap()).0.status(), game.status());
}

/// Made in French, on the second try at `bank` and the second `lay`, with its first line up.
///
/// Rule 57.
#[test]
fn a_version_1_save_from_the_middle_of_a_story_still_opens() {
    let load = storydeck_formats::Load::text("ford.yaml", include_str!("samples/ford.yaml"));
    let load = load.language_text("fr", "fr.po", include_str!("samples/ford.fr.po"));
    let deck = load.run().unwrap().into_deck();
    let save = include_str!("samples/ford.v1.json");
    let (mut game, notices) = Playthrough::restore(&deck, save).unwrap();
    assert_eq!(notices, []);
    let numbers =
        |game: &Playthrough| ["tries", "soakings", "mara.trust"].map(|it| game.number(it));
    assert_eq!((game.language(), numbers(&game)), ("fr", [2.0, 1.0, 3.0]));
    assert_eq!(
        game.story_state().to_json(),
        r#"{"chapter":1,"beat":2,"choices":{"way":"ford"},"progress":{"stones":2},"finished":false}"#
    );
    let words = |game: &Playthrough| game.step().unwrap().fields.text("text").unwrap().to_owned();
    assert_eq!(words(&game), "Encore une.");
    assert!(game.step().unwrap().was_said && game.back());
    assert_eq!(words(&game), "Mind your feet.");

    let mut fallen = game.clone();
    assert_eq!(fallen.retry(), Ok(true));
    assert_eq!((&*fallen.step().unwrap().key, numbers(&fallen)), ("bank", [3.0, 1.0, 1.0]));
    assert_eq!((fallen.language(), fallen.number("coin")), ("fr", 0.0));

    game.skip().and_then(|_| game.end_turn()).unwrap();
    game.take("lay");
    game.skip().and_then(|_| game.advance()).unwrap();
    assert_eq!(words(&game), "Dry at last.");
}

#[test]
fn a_save_made_at_a_choice_rolls_as_the_run_would_have() {
    let yaml = format!(
        "{BUSY}  - {{id: ask, urgent: true, choices: [{{id: x, do: 'luck = random(1, 999)'}}]}}"
    );
    let mut game = Playthrough::new(&deck(&yaml), u64::MAX).unwrap();
    game.take("ask");
    let (restored, _) = restore(&yaml, &game.save().unwrap());
    let [first, second] = [game, restored].map(|mut game| {
        game.choose("x").unwrap();
        (play_on(&mut game, 10, |_| {}), game.save())
    });
    assert_eq!(first, second);
}

/// `a` is spent and `b` is held. Then `b` is deleted, and a card and a quality are added.
#[test]
fn a_save_outlives_edits_to_the_deck() {
    let mut game = start("{piles: {main: {keep: true}}, cards: [{id: a}, {id: b}]}");
    game.spend_turn("a");
    let edited = "{qualities: {q: 4}, piles: {main: {keep: true}}, cards: [{id: new}, {id: a}]}";
    let (mut game, notices) = restore(edited, &game.save().unwrap());
    assert_eq!(notices, ["card b", "quality q"]);
    assert_eq!((game.plays("a"), game.plays("new")), (Ok(1), Ok(0)));
    assert_eq!((game.number("q"), game.dealt()), (4.0, vec!["new".into()]));
}

#[test]
fn saved_values_are_fitted_to_edited_qualities() {
    let edited = FERRY.replace("coin: 3", "coin: {max: 5}").replace("near, far", "here, far");
    let (game, notices) = restore(&edited, SAMPLE);
    assert_eq!(notices, ["quality bank", "quality coin"]);
    assert_eq!((game.number("coin"), game.get("bank")), (5.0, Ok("here".into())));
}

#[test]
fn a_card_whose_open_choices_were_edited_away_asks_afresh() {
    let (mut game, notices) = restore(&FERRY.replace("id: pay", "id: board"), SAMPLE);
    assert_eq!(notices, ["choice ferry/pay"]);
    game.choose("board").unwrap();
}

#[test]
fn a_damaged_save_is_refused() {
    let impossible = [
        sample_with("/version", json!(0)),
        sample_with("/turn", json!(-1)),
        sample_with("/cards/busk/turn", json!(99)),
        sample_with("/cards/busk/stamp", json!(u64::MAX - 1)),
    ];
    for save in ["", "[]", &SAMPLE[..SAMPLE.len() / 2]]
        .into_iter()
        .chain(impossible.iter().map(String::as_str))
    {
        assert!(refusal(save).contains("damaged"), "{save}");
    }
}

#[test]
fn counts_at_their_limit_do_not_overflow() {
    for pointer in ["/turn", "/cards/busk/plays", "/hands/main/drawn", "/hands/main/moves"] {
        let (mut game, _) =
            restore(&FERRY.replace("bank == far", "false"), &sample_with(pointer, json!(u32::MAX)));
        game.choose("pay").unwrap();
        game.pass();
        play_on(&mut game, 1, |_| {});
        game.explain("busk").unwrap();
    }
}

#[test]
fn a_save_from_a_newer_release_says_so() {
    assert!(refusal(r#"{"storydeck": "save", "version": 2}"#).contains("newer"));
    assert!(refusal(&sample_with("/dealing", json!(999))).contains("newer"));
}
