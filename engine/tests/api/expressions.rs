//! What expressions and effects work out to.

use storydeck_engine::{Playthrough, Value};

use crate::{Player, assert_rate, start};

const QUALITIES: &str = "
qualities:
  out: 0.0
  coin: 7
  none: 0
  met: true
  name: Ishbel
  hit points: 4
  health: {start: 5, min: 0, max: 10}
  place: {values: [harbour, old mill, salt-road], start: old mill}
  trust: {start: 3, levels: {wary: 0, friendly: 3, trusted: 7}}
  wealth: {is: worth + 1}
  worth: {is: coin + 3 * health}
";

fn after(effects: &str) -> Playthrough {
    let mut game = start(&format!("{QUALITIES}cards:\n  - id: a\n    do: |\n      {effects}"));
    game.take("a");
    game
}

#[track_caller]
fn assert_values(cases: &[(&str, f64)]) {
    for &(expr, value) in cases {
        assert_eq!(after(&format!("out = {expr}")).number("out"), value, "{expr}");
    }
}

#[test]
fn operators_bind_in_the_documented_order() {
    assert_values(&[
        ("1 + coin * 2", 15.0),
        ("(1 + coin) * 2", 16.0),
        ("coin - 2 - 1", 4.0),
        ("coin / 2 * 4", 14.0),
        ("-coin + 1", -6.0),
        ("coin + 1 > 7", 1.0),
        ("not coin == 3", 1.0),
        ("not met and none", 0.0),
        ("met or none and none", 1.0),
    ]);
}

#[test]
fn division_is_real_and_a_remainder_takes_the_sign_of_its_left() {
    assert_values(&[("coin / 2", 3.5), ("-coin % 3", -1.0), ("coin % -3", 1.0), ("7.5 % 2", 1.5)]);
}

#[test]
fn functions_give_the_usual() {
    assert_values(&[
        ("min(coin, 9, 2)", 2.0),
        ("max(coin, 2)", 7.0),
        ("abs(-coin)", 7.0),
        ("floor(-coin / 2)", -4.0),
    ]);
}

#[test]
fn flags_count_and_numbers_are_true_unless_zero() {
    assert_values(&[
        ("met + met", 2.0),
        ("coin and health", 1.0),
        ("none or coin", 1.0),
        ("not coin", 0.0),
    ]);
}

#[test]
fn and_and_or_guard_a_division() {
    assert_values(&[("none > 0 and coin / none > 2", 0.0), ("none == 0 or coin / none > 2", 1.0)]);
    let mut game = start("{qualities: {n: 0}, cards: [{id: a, when: n > 0 and 6 / n > 2}]}");
    assert!(game.dealt().is_empty());
    game.set("n", 2).unwrap();
    assert_eq!(game.dealt(), ["a"]);
}

#[test]
fn in_tests_numbers_listed_values_and_text() {
    assert_values(&[
        ("coin in [1, 3 + 4]", 1.0),
        ("coin not in [1, 2]", 1.0),
        ("coin in []", 0.0),
        ("place in [harbour, salt-road]", 0.0),
        ("name in ['Mara', 'Ishbel']", 1.0),
    ]);
}

#[test]
fn listed_values_compare_in_the_order_listed() {
    assert_values(&[
        ("place > harbour", 1.0),
        ("place >= salt-road", 0.0),
        ("harbour < place", 1.0),
        ("salt-road > place", 1.0),
    ]);
    assert_eq!(after("place = salt-road").get("place"), Ok("salt-road".into()));
}

#[test]
fn odd_names_stand_in_quotes_or_backticks() {
    assert_values(&[("\"hit points\" + `hit points`", 8.0), ("place == 'old mill'", 1.0)]);
    assert_eq!(after("'hit points' -= 1").number("hit points"), 3.0);
}

#[test]
fn a_quotation_beside_text_is_text() {
    assert_values(&[("name == 'Ishbel'", 1.0), ("name != 'ishbel'", 1.0)]);
    assert_eq!(after("name = 'coin'").get("name"), Ok("coin".into()));
    let game = start("{qualities: {job: hero, hero: {is: job == 'hero'}}, cards: [{id: a}]}");
    assert_eq!(game.get("hero"), Ok(Value::Flag(true)));
}

#[test]
fn a_write_to_a_whole_number_rounds_down() {
    assert_eq!(after("coin = coin / 2").number("coin"), 3.0);
    assert_eq!(after("coin *= -0.5").number("coin"), -4.0);
    assert_eq!(after("coin=-1").number("coin"), -1.0);
}

#[test]
fn each_write_is_clamped_before_the_next_sees_it() {
    assert_eq!(after("health += 99; health -= 1").number("health"), 9.0);
    assert_eq!(after("health -= 99\n      health += 1").number("health"), 1.0);
}

#[test]
fn derived_qualities_follow_each_write_in_any_order_of_declaration() {
    let game = after("coin = 1; out = wealth; health = 0");
    assert_eq!((game.number("out"), game.number("wealth")), (17.0, 2.0));
}

#[test]
fn a_level_is_a_band() {
    for (trust, level) in
        [(-5, "wary"), (2, "wary"), (3, "friendly"), (6, "friendly"), (7, "trusted")]
    {
        let game =
            after(&format!("trust = {trust}; out = trust == friendly; coin = trust > friendly"));
        assert_eq!(game.level("trust").unwrap().as_deref(), Some(level));
        assert_eq!(game.number("out"), f64::from(level == "friendly"));
        assert_eq!(game.number("coin"), f64::from(level == "trusted"));
    }
    assert_eq!(after("trust = trusted").number("trust"), 7.0);
    assert_values(&[("level(trust) == 'friendly'", 1.0), ("trust in [wary, trusted]", 0.0)]);
}

#[test]
fn if_runs_one_side() {
    let mut game = start(
        "{qualities: {n: 0}, cards: [{id: a, plays: 2, do: [{if: n, do: n *= 10, else: n = 4}, n += 1]}]}",
    );
    game.spend_turn("a");
    game.spend_turn("a");
    assert_eq!(game.number("n"), 51.0);
}

#[test]
fn each_use_of_dice_is_a_fresh_roll_with_both_ends_included() {
    let yaml = "{qualities: {n: 0}, cards: [{id: a, do: 'n = random(1, 3) + random(1, 3)'}]}";
    for (sum, ways) in [(1.0, 0.0), (2.0, 1.0), (4.0, 3.0), (6.0, 1.0)] {
        assert_rate(yaml, ways / 9.0, |game| {
            game.take("a");
            game.number("n") == sum
        });
    }
}
