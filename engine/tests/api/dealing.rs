//! Which cards a deal gives, and what must not change that.

use crate::{BUSY, Player, assert_rate, play_on, seeds, start};

#[test]
fn a_priority_may_follow_the_qualities() {
    let mut game = start(
        "{qualities: {n: -1}, cards: [{id: a, priority: n / 2}, {id: b}, {id: c, priority: 1}]}",
    );
    assert_eq!(game.dealt(), ["c", "b", "a"]);
    game.set("n", 3).unwrap();
    assert_eq!(game.dealt(), ["a", "c", "b"]);
}

#[test]
fn specificity_counts_tests_by_the_documented_rules() {
    for (when, tests) in [
        ("t", 1),
        ("t in [1, 2, 3]", 1),
        ("t and chance(1) and t + t > 1", 3),
        ("[t, t]", 2),
        ("t and t and t or t and t", 2),
        ("not (f or f or f)", 3),
        ("not (f and f)", 1),
        ("not not (t and t)", 2),
    ] {
        // A tie goes to the card written first, so the probe lands just after its equal.
        let mut game = start(&format!(
            "qualities: {{t: 1, f: 0}}
piles: {{main: {{hand: all, salience: specificity}}}}
cards:
  - {{id: zero}}
  - {{id: one, when: t}}
  - {{id: two, when: t and t}}
  - {{id: three, when: t and t and t}}
  - id: probe
    when: {when}"
        ));
        assert_eq!(game.dealt()[4 - tests], "probe", "{when}");
    }
}

#[test]
fn specificity_stops_at_4095_tests() {
    let card = |tests| format!("{{id: c{tests}, when: {}}}", vec!["t"; tests].join(" and "));
    let cards = [4094, 4095, 4096].map(card).join(", ");
    let piles = "piles: {main: {hand: all, salience: specificity}}";
    let mut game = start(&format!("qualities: {{t: 1}}\n{piles}\ncards: [{cards}]"));
    assert_eq!(game.dealt(), ["c4095", "c4096", "c4094"]);
}

#[test]
fn a_weight_stops_at_1e290() {
    for weight in ["1e308", "n"] {
        let cards = format!("[{{id: a, weight: {weight}}}, {{id: b, weight: 1e290}}]");
        let yaml =
            format!("{{qualities: {{n: 1.0e308}}, piles: {{main: {{hand: 1}}}}, cards: {cards}}}");
        assert_rate(&yaml, 0.5, |game| game.dealt() == ["a"]);
    }
}

#[test]
fn freshness_puts_the_unplayed_first_and_then_the_longest_ago() {
    let mut game = start(
        "{piles: {main: {salience: freshness}}, cards: [{id: a, sticky: true}, {id: b, sticky: true}, {id: c}]}",
    );
    ["a", "b", "a"].into_iter().for_each(|card| game.spend_turn(card));
    assert_eq!(game.dealt(), ["c", "b", "a"]);
}

#[test]
fn the_first_salience_key_comes_first() {
    let cards = "cards: [{id: a}, {id: b, priority: 1}, {id: c, priority: 1}]";
    let hand =
        |keys| start(&format!("piles: {{main: {{hand: 2, salience: [{keys}]}}}}\n{cards}")).dealt();
    assert_eq!(hand("order, priority"), ["a", "b"]);
    assert_eq!(hand("priority, order"), ["b", "c"]);
}

#[test]
fn an_urgent_card_shuts_out_the_rest_of_its_pile_even_when_locked() {
    let mut game = start(
        "{piles: {side: {}}, cards: [{id: a, priority: 9}, {id: b, urgent: true, needs: false}, {id: c, pile: side}]}",
    );
    assert_eq!(game.dealt(), ["b"]);
    assert!(!game.hand("main").unwrap()[0].playable);
    assert_eq!(game.dealt_from("side"), ["c"]);
    assert_eq!(game.peek("main").unwrap().len(), 2);
}

#[test]
fn a_hand_of_all_lists_each_rank_in_file_order() {
    let yaml = "{piles: {main: {hand: all}}, cards: [{id: a}, {id: b, weight: 99}, {id: c, priority: 1}, {id: d}]}";
    assert!(seeds(yaml, 20).all(|mut game| game.dealt() == ["c", "a", "b", "d"]));
}

#[test]
fn nothing_eligible_is_an_empty_hand() {
    let yaml = "cards: [{id: a, weight: 0}, {id: b, weight: -1}, {id: c, when: false}, {id: d, pile: none}]";
    assert!(start(yaml).dealt().is_empty());
}

#[test]
fn weights_keep_their_ratio_at_any_size() {
    for (light, heavy) in
        [("1", "3"), ("1e-300", "3e-300"), ("1e200", "3e200"), ("n * 1e-12", "n * 3e-12")]
    {
        let cards = format!("[{{id: a, weight: {light}}}, {{id: b, weight: {heavy}}}]");
        assert_rate(&format!("{{qualities: {{n: 1}}, cards: {cards}}}"), 0.25, |game| {
            game.dealt()[0] == "a"
        });
    }
}

#[test]
fn the_lightest_card_is_drawn_once_the_heavy_are_taken() {
    let yaml = "cards: [{id: a, weight: 1e-300}, {id: b, weight: 1e308}, {id: c, weight: 1e308}]";
    assert!(seeds(yaml, 50).all(|mut game| game.dealt()[2] == "a"));
}

#[test]
fn a_chance_is_rolled_once_for_a_deal_and_apart_for_each_call() {
    assert_rate("cards: [{id: a, when: chance(0.5) and chance(0.5)}]", 0.25, |game| {
        assert_eq!(game.peek("main").unwrap()[0].chance, 0.25);
        !game.dealt().is_empty() && game.play("a").is_ok()
    });
}

/// Asserts that `yaml`, with `meddle` before each deal, gives the hands of the plain busy deck.
#[track_caller]
fn assert_same_hands(yaml: &str, meddle: impl Fn(&mut storydeck_engine::Playthrough)) {
    for (mut plain, mut other) in seeds(BUSY, 10).zip(seeds(yaml, 10)) {
        assert_eq!(play_on(&mut plain, 30, |_| {}), play_on(&mut other, 30, &meddle));
    }
}

#[test]
fn dealing_twice_gives_the_same_hand() {
    assert_same_hands(BUSY, |game| assert_eq!(game.dealt(), game.dealt()));
}

#[test]
fn looking_changes_no_later_hand() {
    assert_same_hands(BUSY, |game| {
        game.peek("main").unwrap();
        for card in ["a", "b", "c"] {
            game.explain(card).unwrap();
            game.text(card).unwrap();
        }
    });
}

#[test]
fn an_added_bark_pile_shifts_no_hand() {
    let barks = "piles: {barks: {auto: true}}\ncards:\n  - {id: caw, pile: barks, sticky: true, outcomes: [{id: x}, {id: y}]}";
    assert_same_hands(&BUSY.replace("cards:", barks), |game| {
        assert!(game.auto_play().unwrap().is_some())
    });
}

#[test]
fn an_added_text_variant_shifts_no_hand() {
    assert_same_hands(&BUSY.replace("Gulls.", "'{one of: Gulls. | Terns.}'"), |_| {});
}

#[test]
fn a_clone_plays_the_same_run_and_leaves_the_original_alone() {
    let mut game = start(BUSY);
    play_on(&mut game, 5, |_| {});
    let (before, ahead) = (game.save(), play_on(&mut game.clone(), 20, |_| {}));
    assert_eq!(game.save(), before);
    assert_eq!(play_on(&mut game, 20, |_| {}), ahead);
}

#[test]
fn a_condition_that_overflows_fails_the_deal_of_a_short_pile() {
    let mut game =
        crate::start("{qualities: {n: 0.5}, cards: [{id: a, when: n * n > 1}, {id: b}]}");
    assert_eq!(game.dealt(), ["b"]);
    game.set("n", 1e200).unwrap();
    assert!(game.deal("main").is_err());
}
