//! How picks shift the odds of endings.

use super::*;

/// The rich always win and the poor always lose, whatever they pick. The rich have more to pick
/// from, so those who pray are mostly poor.
const CONFOUNDED: &str = "qualities: {rich: false}
cards:
  - {id: birth, outcomes: [{do: rich = true}, {id: poor}], next: temple}
  - id: temple
    pile: none
    choices:
      - {id: pray}
      - {id: leave}
      - {id: gold, when: rich}
      - {id: silver, when: rich}
      - {id: silk, when: rich}
      - {id: spice, when: rich}
endings: [{id: won, when: rich}, {id: lost, when: turn == 1, bad: true}]
players: {pious: {qualities: {'chose(temple, pray)': 1}, slips: 50%}}
";

fn bridge(odds: [f64; 3]) -> Value {
    let choices = ["a", "b", "c"].into_iter().zip(odds);
    let choices: String =
        choices.map(|(id, odds)| format!("{{id: {id}, do: fell = chance({odds})}}, ")).collect();
    let desk = deck(&format!(
        "{{qualities: {{fell: false}}, cards: [{{id: bridge, choices: [{choices}]}}],
          endings: [{{id: dead, when: fell, bad: true}}, {{id: over, when: turn == 1}}]}}"
    ));
    details(&desk, "")["effects"].take()
}

fn verdicts(effects: &Value) -> [&Value; 3] {
    ["a", "b", "c"].map(|id| &item(&effects["options"], id)["verdict"])
}

#[test]
fn an_option_that_only_goes_with_losing_is_not_blamed_for_it() {
    let desk = deck(CONFOUNDED);
    let sim = desk.sim("--json --details --runs 20000").json();
    let effects = &sim["details"]["effects"];
    let pray = item(&effects["options"], "pray");
    // Half of the poor pray and a sixth of the rich, so three in four who pray lose.
    assert_near(&pray["taken_runs"], 20_000.0 / 3.0, 270.0);
    assert_eq!(effects["causal"], true);
    assert_all_near(&pray["taken"], &[0.5, 0.5], 0.025);
    assert_within(&pray["bad"]["interval"], 0.0);
    assert_eq!(pray["verdict"], "no_effect");
}

#[test]
fn under_any_other_player_a_shift_is_a_correlation_with_no_verdict() {
    let effects = &details(&deck(CONFOUNDED), "--player pious")["effects"];
    let pray = item(&effects["options"], "pray");
    assert_eq!([&effects["causal"], &pray["verdict"]], [&json!(false), &Value::Null]);
    assert!(pray["bad"]["interval"][0].as_f64().unwrap() > 0.1, "{pray}");
}

#[test]
fn a_shift_is_against_the_other_options_taken_at_random() {
    let effects = bridge([0.1, 0.3, 0.7]);
    assert_eq!(ids(&effects["outcomes"]), ["dead", "over"]);
    assert_eq!(ids(&effects["options"]), ["c", "a", "b"]);
    for (id, shift) in [("a", -0.4), ("b", -0.1), ("c", 0.5)] {
        assert_all_near(&item(&effects["options"], id)["shift"], &[shift, -shift], 0.03);
    }
    assert_eq!(verdicts(&effects), ["dominates", "safer", "riskier"]);
}

#[test]
fn an_option_with_an_equal_does_not_dominate() {
    assert_eq!(verdicts(&bridge([0.1, 0.1, 0.7])), ["safer", "safer", "riskier"]);
}

#[test]
fn too_few_runs_are_unclear_and_never_no_effect() {
    let effects = &details(&deck(CONFOUNDED), "--runs 100")["effects"];
    assert_eq!(effects["verdicts"]["unclear"], 6);
}

#[test]
fn a_card_picked_from_a_hand_is_an_option_too() {
    let desk = deck("{cards: [{id: a, end: x}, {id: b, end: y}], endings: [{id: x}, {id: y}]}");
    let options = &details(&desk, "--runs 100")["effects"]["options"];
    let a = item(options, "a");
    assert_eq!([&a["kind"], &a["verdict"]], ["card", "shifts"]);
    assert_eq!([&a["shift"], &a["bad"]], [&json!([1, -1]), &Value::Null]);
}
