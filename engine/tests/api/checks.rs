//! Stat checks, and the odds that they show.

use storydeck_engine::Event;

use crate::{Player, assert_rate, start};

#[test]
fn shown_odds_follow_the_documented_formulas() {
    for (kind, might, odds) in [
        ("broad: 6", 4, 0.4),
        ("broad: 6", 50, 1.0),
        ("broad: 6", -1, 0.0),
        ("broad: 6, scale: 90", 4, 0.6),
        ("narrow: 6", 8, 0.7),
        ("narrow: 6", -9, 0.1),
        ("narrow: 6", 50, 1.0),
        ("narrow: 6, step: 0.2", 5, 0.3),
    ] {
        let game = start(&format!(
            "{{qualities: {{q: {might}}}, cards: [{{id: a, check: {{test: q, {kind}}}}}]}}"
        ));
        let shown = game.card_odds("a").unwrap().unwrap();
        assert!((shown - odds).abs() < 1e-12, "{kind} at {might}: {shown}");
    }
}

#[test]
fn the_odds_shown_are_those_used_even_if_do_changes_the_stat() {
    let yaml = "
qualities: {might: 5}
cards:
  - id: boar
    choices:
      - id: fight
        do: might = 99
        check: {test: might, narrow: 5, success: {text: Won}, failure: {text: Lost}}";
    assert_rate(yaml, 0.5, |game| {
        game.take("boar");
        assert_eq!(game.card_odds("boar"), Ok(None));
        assert_eq!(game.choice_odds(game.choices()[0].choice), Ok(Some(0.5)));
        let Event::Check { odds, passed, .. } = game.choose("fight").unwrap()[0] else { panic!() };
        assert_eq!((odds, game.number("might")), (0.5, 99.0));
        assert_eq!(game.said(), [if passed { "Won" } else { "Lost" }]);
        passed
    });
}
