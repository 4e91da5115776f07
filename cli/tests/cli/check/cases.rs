//! Faults that designers meet, each with the answer that they need.

use super::*;

fn checked(yaml: &str, flags: &str, status: i32) -> Value {
    deck(yaml).check(&format!("--json {flags}")).exits(status).document()
}

/// Its message and evidence.
fn words(finding: &Value) -> String {
    format!("{} {}", finding["message"], finding["evidence"])
}

fn errors(json: &Value) -> Vec<&Value> {
    json["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error").collect()
}

#[test]
fn an_ending_behind_twelve_right_choices_gets_a_route() {
    let json = checked(include_str!("../../faults/needle.yaml"), "", 0);
    let treasure = item(&json["endings"], "treasure");
    assert_eq!((&treasure["verdict"], &treasure["run"]), (&"reached".into(), &Value::Null));
    assert_eq!(treasure["route"]["turns"].as_array().unwrap().len(), 1 + 13);
    assert_eq!(item(&json["cards"], "vault")["route"], treasure["route"]);
}

#[test]
fn two_cards_that_toggle_for_ever_are_a_soft_lock_that_names_both() {
    let yaml = "
qualities: {lit: false, inside: false}
cards:
  - {id: door, choices: [{id: leave, end: home}, {id: enter, do: inside = true}]}
  - {id: light, sticky: true, when: inside and not lit, do: lit = true}
  - {id: snuff, sticky: true, when: inside and lit, do: lit = false}
endings: [{id: home}]";
    let words = words(finding(&checked(yaml, "--turns 100", 1), "soft-lock"));
    assert!(words.contains("`light`") && words.contains("`snuff`"), "{words}");
}

#[test]
fn a_run_longer_than_the_limit_is_no_soft_lock() {
    let yaml = "
qualities: {miles: 0}
cards: [{id: walk, sticky: true, do: miles += 1}]
endings: [{id: arrived, when: miles >= 500}]";
    let json = checked(yaml, "--turns 100", 0);
    let arrived = item(&json["endings"], "arrived");
    assert_eq!((&arrived["verdict"], &arrived["turn"]), (&"reached".into(), &500.into()));
}

#[test]
fn a_hand_clogged_by_a_card_that_costs_too_much_is_a_dead_end_that_says_so() {
    let yaml = "
qualities: {gold: 0}
piles: {main: {hand: 1, keep: true, discards: 0}}
cards:
  - {id: work, do: gold += 5}
  - {id: toll, choices: [{id: pay, needs: gold >= 5, end: across}]}
endings: [{id: across}]";
    let json = checked(yaml, "", 1);
    let dead_end = finding(&json, "dead-end");
    assert_eq!(dead_end["subject"], "toll");
    assert_says(&words(dead_end), "gold >= 5");
    assert_near(&share(dead_end).into(), 0.5, 0.06);
}

#[test]
fn a_held_card_whose_condition_lapses_can_never_be_played() {
    let yaml = "
qualities: {day: true}
piles: {main: {hand: 2, keep: true, discards: 0}}
cards:
  - {id: dusk, when: day, do: day = false}
  - {id: market, when: day, needs: played(dusk) > 0}
  - {id: sleep, when: not day, end: rested}
endings: [{id: rested}]";
    let json = checked(yaml, "", 1);
    assert_eq!(item(&json["cards"], "market")["verdict"], "unreachable");
    assert!(errors(&json).iter().all(|it| it["code"] == "unreachable"), "{}", json["findings"]);
}

#[test]
fn a_window_that_shuts_names_both_tests_and_the_best_within_it() {
    let json = checked(include_str!("../../faults/missed_window.yaml"), "", 1);
    let found = finding(&json, "unreachable");
    assert_eq!([&found["subject"], &found["cause"]], ["bridge", "never-together"]);
    for part in ["wood >= 5", "not flooded", " 3"] {
        assert_says(&words(found), part);
    }
}

#[test]
fn selling_the_key_is_the_point_of_no_return_in_half_of_runs() {
    let json = checked(SOLD_KEY, "", 1);
    let [found] = errors(&json)[..] else { panic!("{}", json["findings"]) };
    assert_eq!([&found["code"], &found["subject"]], ["soft-lock", "pedlar/sell"]);
    assert_near(&share(found).into(), 0.5, 0.06);
}

#[test]
fn and_in_place_of_or_is_an_error_at_its_line() {
    let json = checked(include_str!("../../faults/contradictions.yaml"), "", 1);
    let found: Vec<_> = errors(&json)
        .iter()
        .map(|it| (it["cause"].as_str().unwrap(), it["line"].as_u64().unwrap()))
        .collect();
    assert_eq!(found, [("contradiction", 13), ("contradiction", 15)]);
}

#[test]
fn a_misspelt_quality_is_one_error_with_what_follows_beneath_it() {
    let yaml = "
qualities: {trust: 0, told: false, night: {start: false, external: true}}
cards:
  - {id: chat, sticky: true, do: trust += 1}
  - {id: a, when: trsut >= 1, do: told = true}
  - {id: b, when: told}
  - {id: c, when: night}
endings: [{id: done, when: trust >= 5}]";
    let json = checked(yaml, "", 1);
    let [found] = errors(&json)[..] else { panic!("{}", json["findings"]) };
    assert_eq!((&found["cause"], &found["line"]), (&"unknown-name".into(), &5.into()));
    assert_says(&found.to_string(), "did you mean `trust`?");
    assert_eq!(lost(found), ["a", "b"]);
    assert_eq!(item(&json["cards"], "c")["verdict"], "reached");
    assert!(!json["findings"].to_string().contains("`night`"), "{}", json["findings"]);
}

fn share(finding: &Value) -> f64 {
    finding["rate"]["runs"].as_f64().unwrap() / finding["rate"]["of"].as_f64().unwrap()
}
