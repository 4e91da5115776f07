//! `tune`.

use serde_json::{Value, json};

use crate::sweep::{RUIN, odds};
use crate::{Desk, assert_says, deck};

/// One turn, in which each flag is set with a chance that the test gives.
fn chances(knobs: &str, chances: &[&str], expect: &str) -> Desk {
    let each = |line: &dyn Fn(usize, &str) -> String| {
        String::from_iter(chances.iter().enumerate().map(|(at, it)| line(at, it)))
    };
    deck(&format!(
        "knobs: {{{knobs}}}\nqualities:\n{}cards:\n  - id: roll\n    end: over\n    do:\n{}endings: [{{id: over}}]\nobjectives:\n{}expect: [{expect}]\n",
        each(&|at, _| format!("  f{at}: false\n")),
        each(&|at, it| format!("      - f{at} = chance(min(1, max(0, {it})))\n")),
        each(&|at, _| format!("  - {{id: o{at}, progress: f{at}}}\n")),
    ))
}

fn changes(tuned: &Value) -> Value {
    tuned["changes"].as_array().unwrap().iter().map(|it| json!([it["name"], it["to"]])).collect()
}

fn unmet(desk: &Desk, call: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("tune deck.yaml {call} --json")).exits(1).out).unwrap()
}

#[test]
fn it_finds_the_stake_that_the_closed_form_gives() {
    for (least, most) in [(0.4, 1.0), (0.43, 1.0), (0.27, 0.3), (0.0, 0.05)] {
        let stakes = (1..=9).filter(|&it| (least..=most).contains(&odds(it.into(), 2.0)));
        let stake = stakes.min_by_key(|it: &i32| (it - 5).abs()).unwrap();
        let range = format!("at_least: {}%, at_most: {}%", least * 100.0, most * 100.0);
        let desk = deck(&format!("{RUIN}expect: [{{ending: rich, {range}}}]"));
        let tuned = desk.run("tune deck.yaml stake --json").json();
        assert_eq!(changes(&tuned), json!([["stake", f64::from(stake)]]), "{range}");
    }
}

#[test]
fn it_writes_only_when_asked_and_then_check_passes() {
    let text = format!("{RUIN}expect: [{{ending: rich, at_most: 5%}}]\n");
    let desk = deck(&text);
    desk.run("check deck.yaml").exits(1);
    let diff = desk.run("tune deck.yaml stake --diff").exits(0).out;
    assert!(diff.starts_with("--- a/deck.yaml\n+++ b/deck.yaml\n@@ "), "{diff}");
    assert!(diff.contains("\n+  stake: {value: 3, min: 1, max: 9}   # coins in hand\n"), "{diff}");
    assert_eq!(desk.read("deck.yaml"), text);

    assert_says(&desk.run("tune deck.yaml stake --write").exits(0).out, "The change is written.");
    assert_eq!(desk.read("deck.yaml"), text.replace("value: 5", "value: 3"));
    desk.run("check deck.yaml").exits(0);
    assert_says(
        &desk.run("tune deck.yaml --write").exits(0).out,
        "meets its expectations as it is",
    );
}

const THREE: &str = "a: {value: 10, min: 0, max: 100}, b: {value: 10, min: 0, max: 100}, c: {value: 10, min: 0, max: 100}";

#[test]
fn it_turns_the_fewest_knobs_and_then_the_least() {
    // A small turn each of `a` and `b` would do, but so does a large one of `c`.
    let both = "{objective: o0, at_least: 40%}, {objective: o1, at_least: 40%}";
    let desk = chances(THREE, &["(2 * a + c / 2) / 100", "(2 * b + c / 2) / 100"], both);
    let tuned = desk.run("tune deck.yaml --json --threads 1").json();
    assert_eq!(changes(&tuned).as_array().unwrap().len(), 1, "{tuned}");
    assert_eq!(tuned["changes"][0]["name"], "c");
    crate::assert_near(&tuned["changes"][0]["to"], 43.5, 3.5);
    assert_eq!(tuned, desk.run("tune deck.yaml --json --threads 3").json());

    let desk = chances(THREE, &["(a + 3 * b + 2 * c) / 400"], "{objective: o0, at_least: 30%}");
    assert_eq!(desk.run("tune deck.yaml --json").json()["changes"][0]["name"], "b");
}

#[test]
fn it_moves_together_knobs_that_pull_against_each_other() {
    let narrow = "{objective: o0, at_least: 68%, at_most: 72%}, {objective: o1, at_least: 28%, at_most: 32%}";
    let desk = chances(THREE, &["(a + b) / 150 + c * 0", "a * (100 - b) / 10000 * 0.8"], narrow);
    let tuned = desk.run("tune deck.yaml --json").json();
    let [a, b] = [0, 1].map(|at| tuned["changes"][at]["to"].as_f64().unwrap());
    assert!((0.675..=0.725).contains(&((a + b) / 150.0)), "{tuned}");
    assert!((0.275..=0.325).contains(&(a * (100.0 - b) / 12_500.0)), "{tuned}");
}

#[test]
fn it_finds_a_way_that_no_single_knob_shows() {
    let desk =
        chances(THREE, &["(a > 50) * (b > 70) * 0.6 + c * 0"], "{objective: o0, at_least: 40%}");
    assert_eq!(
        changes(&desk.run("tune deck.yaml --json").json()),
        json!([["a", 51.0], ["b", 71.0]])
    );
}

#[test]
fn it_keeps_a_rule_for_every_run() {
    let expect = "{objective: o0, at_least: 40%}, {never: f1}";
    let desk = chances(THREE, &["(3 * a + b) / 200 + c * 0", "(a - 10) / 100"], expect);
    assert_eq!(desk.run("tune deck.yaml --json").json()["changes"][0]["name"], "b");
}

#[test]
fn it_names_the_expectations_that_conflict_and_no_others() {
    let expect = "{name: Up, objective: o0, at_least: 70%}, {name: Easy, objective: o2, at_least: 30%}, {name: Down, objective: o1, at_least: 70%}";
    let desk = chances(THREE, &["a / 100", "1 - a / 100", "(b + c) / 100"], expect);
    let tuned = unmet(&desk, "--write");
    assert_eq!(tuned["conflicts"].as_array().unwrap().len(), 1, "{tuned}");
    assert_eq!(tuned["conflicts"][0]["expectations"], json!(["Up", "Down"]));
    assert_eq!([&tuned["written"], &tuned["diff"]], [&json!(false), &json!("")]);
}

#[test]
fn it_says_how_near_it_came_and_claims_no_proof() {
    let desk = chances(
        "a: {value: 10, min: 0, max: 50}",
        &["a / 100"],
        "{name: Far, objective: o0, at_least: 80%}",
    );
    let text = desk.run("tune deck.yaml").exits(1).out;
    assert_says(&text, "No setting that was tried meets \"Far\", even alone.");
    assert_says(&text, "with `a` at 50 (the end of its range)");
    assert_says(&text, "A search is no proof");
}

#[test]
fn it_fails_plainly_when_every_knob_is_at_its_best_already() {
    let knobs = ["a", "b", "c", "d"].map(|it| format!("{it}: {{value: 10, min: 0, max: 10}}"));
    let far = "{name: Far, objective: o0, at_least: 84%}";
    let desk = chances(&knobs.join(", "), &["(a + b + c + d) / 50"], far);
    let text = desk.run("tune deck.yaml").exits(1).out;
    assert_says(&text, "No setting that was tried meets \"Far\", even alone.");
}

#[test]
fn it_does_not_pass_a_change_that_brings_an_error() {
    let text = "knobs: {gate: {value: 1, min: 1, max: 2}}
cards: [{id: a, end: good}, {id: b, when: gate < 2, end: bad}]
endings: [{id: good}, {id: bad}]
expect: [{ending: good, at_least: 80%}]";
    let tuned = unmet(&deck(text), "");
    assert_eq!(
        [&tuned["errors"][0]["code"], &tuned["errors"][0]["new"]],
        [&json!("unreachable"), &json!(true)]
    );
}

#[test]
fn a_deck_with_no_knobs_has_its_starts_and_weights_tried() {
    let text = "piles: {main: {hand: 1}}
cards:
  - id: a   # the good one
    end: good
  - {id: b, weight: 0.1 + 1.9, end: bad}
endings: [{id: good}, {id: bad}]
expect: [{ending: good, at_least: 58%, at_most: 62%}]\n";
    let desk = deck(text);
    assert_says(&desk.run("tune deck.yaml --write").exits(0).err, "declares no `knobs`");
    let weight = desk
        .read("deck.yaml")
        .lines()
        .nth(3)
        .unwrap()
        .strip_prefix("    weight: ")
        .map(str::parse::<f64>);
    assert!((2.8..=3.2).contains(&weight.unwrap().unwrap()), "{}", desk.read("deck.yaml"));
}

#[test]
fn what_cannot_be_written_whole_is_not_written_at_all() {
    let desk = chances(
        "a: {value: 10, min: 0, max: 50}",
        &["a / 100", "b / 100"],
        "{objective: o0, at_least: 30%}, {objective: o1, at_least: 30%}",
    );
    let desk = desk.with("more.csv", "[knobs]\nid,value,min,max\nb,10,0,50\n");
    let before = desk.read("deck.yaml");
    let mut permissions = std::fs::metadata(desk.path("more.csv")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("more.csv"), permissions).unwrap();
    assert_says(&desk.run("tune . --write").exits(2).err, "it is read-only");
    assert_eq!(desk.read("deck.yaml"), before);
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn with_nothing_to_aim_for_it_says_so() {
    assert_says(&deck(RUIN).run("tune deck.yaml").exits(2).err, "the deck has no expectations");
}
