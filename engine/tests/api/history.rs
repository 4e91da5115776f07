//! Tests on what has been played and chosen.

use crate::{Player, start};

#[test]
fn playing_any_card_of_a_tag_counts_and_being_dealt_does_not() {
    for card in ["a", "b"] {
        let mut game = start(
            "cards: [{id: a, tags: greeting}, {id: b, tags: [greeting]}, {id: c, when: played(#greeting)}]",
        );
        game.dealt();
        game.pass();
        assert!(!game.dealt().contains(&"c".into()));
        game.spend_turn(card);
        assert!(game.dealt().contains(&"c".into()));
    }
}

#[test]
fn a_first_time_line_plays_once_in_ten_plays() {
    let mut game = start("cards: [{id: a, sticky: true, text: '{if played(a) == 1: New | Old}'}]");
    for play in 0..10 {
        game.take("a");
        assert_eq!(game.said(), [if play == 0 { "New" } else { "Old" }]);
        game.pass();
    }
}

#[test]
fn since_counts_turns_from_the_latest_play() {
    let mut game = start(
        "qualities: {card: {is: since(act-1.a)}, tag: {is: since(#t)}}
cards: [{id: act-1.a, tags: t}, {id: b, tags: t}]",
    );
    game.pass();
    assert_eq!(game.number("card"), 1e9);
    game.take("act-1.a");
    assert_eq!(game.number("card"), 0.0);
    game.pass();
    game.spend_turn("b");
    assert_eq!((game.number("card"), game.number("tag")), (2.0, 1.0));
}

#[test]
fn chose_follows_the_choice_last_taken() {
    let mut game = start(
        "qualities: {paid: {is: 'chose(a, pay)'}, low: {is: 'chose(a, haggle, low)'}, last: {is: chose(pay)}}
cards:
  - {id: a, sticky: true, choices: [{id: pay}, {id: haggle, choices: [{id: low}]}]}
  - {id: b, choices: [{id: nod}]}",
    );
    for (card, choices, expected) in [
        ("a", &["pay"][..], [true, false, true]),
        ("b", &["nod"], [true, false, false]),
        ("a", &["haggle", "low"], [false, true, false]),
    ] {
        game.take(card);
        for &choice in choices {
            game.choose(choice).unwrap();
        }
        assert_eq!(["paid", "low", "last"].map(|it| game.get(it).unwrap().is_true()), expected);
        game.pass();
    }
}
