//! What a game may ask for, and what it is refused.

use serde_json::json;
use storydeck_engine::{Error, Playthrough, Setup};

use crate::{Player, deck, start};

const DECK: &str = "
qualities: {coin: {max: 9}, place: {values: [quay]}, twice: {is: coin * 2}}
cards:
  - id: ask
    data: {art: '{coin}.png', size: [1, 2.5], loud: true}
    choices: [{id: pay, needs: coin > 0, data: 7}, {id: hide, when: false}, {id: go, end: gone}]
  - {id: vault, needs: coin > 5}
endings: [{id: gone}]";

#[track_caller]
fn refusal(game: &mut Playthrough, call: impl FnOnce(&mut Playthrough) -> Option<Error>) -> Error {
    let before = (game.save(), game.events().to_vec());
    let error = call(game).expect("the call was allowed");
    assert_eq!((game.save(), game.events().to_vec()), before);
    error
}

#[test]
fn a_call_out_of_turn_is_refused_and_changes_nothing() {
    let game = &mut start(DECK);
    assert_eq!(refusal(game, |it| it.play("ask").err()), Error::NotInHand("ask".into()));
    game.dealt();
    assert_eq!(refusal(game, |it| it.play("vault").err()), Error::Locked("vault".into()));
    assert_eq!(refusal(game, |it| it.discard("ask").err()), Error::NoDiscard("ask".into()));
    game.take("ask");
    assert_eq!(refusal(game, |it| it.end_turn().err()), Error::ChoiceWaiting);
    assert_eq!(refusal(game, |it| it.auto_play().err()), Error::ChoiceWaiting);
    assert_eq!(refusal(game, |it| it.choose("pay").err()), Error::Locked("pay".into()));
    assert_eq!(refusal(game, |it| it.choose("hide").err()), Error::NotOffered("hide".into()));
    game.choose("go").unwrap();
    assert_eq!(refusal(game, |it| it.deal("main").err()), Error::Over);
    assert_eq!(refusal(game, |it| it.end_turn().err()), Error::Over);
}

#[test]
fn a_value_that_does_not_fit_is_refused() {
    let game = &mut start(DECK);
    for (quality, value) in [
        ("coin", f64::NAN.into()),
        ("coin", "many".into()),
        ("place", "moon".into()),
        ("twice", storydeck_engine::Value::from(1)),
    ] {
        assert!(matches!(refusal(game, |it| it.set(quality, value).err()), Error::BadValue { .. }));
    }
    let error = refusal(game, |it| it.set("coim", 1).err());
    assert!(error.to_string().ends_with("did you mean `coin`?"));
}

#[test]
fn a_game_writes_as_an_effect_would() {
    let mut game = Setup::new(&deck(DECK)).set("coin", 50).unwrap().start().unwrap();
    assert_eq!(game.number("twice"), 18.0);
    game.set("coin", 2.9).unwrap();
    assert_eq!(game.number("coin"), 2.0);
}

#[test]
fn data_is_handed_over_untouched() {
    let deck = deck(DECK);
    let expected = json!({"art": "{coin}.png", "size": [1, 2.5], "loud": true});
    assert_eq!(deck.card("ask").unwrap().data(), Some(&expected));
    assert_eq!(deck.choice("pay").unwrap().data(), Some(&json!(7)));
    assert_eq!(deck.card("vault").unwrap().data(), None);
}

#[test]
fn choices_on_offer_lock_and_unlock_as_the_game_writes() {
    let mut game = crate::start(
        "{qualities: {n: 6}, cards: [{id: a, choices: [{id: pay, needs: n >= 6}, {id: beg, needs: n < 6}]}]}",
    );
    game.deal("main").unwrap();
    game.play("a").unwrap();
    game.set("n", 0).unwrap();
    assert_eq!(game.choose("pay"), Err(storydeck_engine::Error::Locked("pay".into())));
    assert_eq!(game.choose("beg"), Ok(&[][..]));
}

#[test]
fn a_choice_on_offer_is_shut_for_as_long_as_its_when_fails() {
    let mut game = crate::start(
        "{qualities: {n: 6}, cards: [{id: a, choices: [{id: pay, when: n >= 6}, {id: go}]}]}",
    );
    game.deal("main").unwrap();
    game.play("a").unwrap();
    for (n, is_open) in [(0, false), (6, true)] {
        game.set("n", n).unwrap();
        assert_eq!(Vec::from_iter(game.choices().iter().map(|it| it.open)), [is_open, true]);
    }
}

#[test]
fn a_lock_that_fails_as_the_card_is_played_stops_the_run() {
    let mut game = crate::start("{qualities: {n: 1}, cards: [{id: a, needs: 1 / n}]}");
    game.deal("main").unwrap();
    game.set("n", 0).unwrap();
    assert!(matches!(game.play("a"), Err(storydeck_engine::Error::Run(_))));
    assert!(matches!(game.status(), storydeck_engine::Status::Failed(_)));
}
