//! Reading `expect` and `allow`, and loading a deck as it is or with one more file.

use std::fs;

use storydeck_engine::internal::tables;
use storydeck_engine::{Diagnostic, Severity};
use storydeck_formats::{Load, Loaded, from_yaml, from_yaml_as_it_is};

const DECK: &str = "qualities: {coin: 0}
cards: [{id: oath}, {id: crown}]
endings: [{id: rich}]
objectives: [{id: savings, progress: coin}]
";

fn names(loaded: &Loaded) -> Vec<&str> {
    tables(loaded.deck()).expectations.iter().map(|it| &*it.name.text).collect()
}

#[track_caller]
fn assert_refused(rest: &str, code: &str, words: &str) {
    let error = from_yaml("deck.yaml", &format!("{DECK}{rest}")).unwrap_err();
    let [fault] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(fault.code, code, "{error}");
    assert!(format!("{} {}", fault.message, fault.hint).contains(words), "{error}");
}

#[test]
fn each_form_is_named_in_words() {
    for (item, name) in [
        (
            "{ending: rich, at_least: 0.07, at_most: 29 %}",
            "ending rich is reached in 7% to 29% of runs",
        ),
        (
            "{objective: savings, by_turn: 9, at_least: 90%}",
            "objective savings is met by turn 9 in at least 90% of runs",
        ),
        ("{card: oath, at_most: 12.5%}", "oath is played in at most 12.5% of runs"),
        ("{dealt: oath, at_least: 100%}", "oath is dealt in 100% of runs"),
        ("{card: oath, max_plays: 3}", "oath is played at most 3 times"),
        ("{card: crown, never_before: oath}", "crown is never played before oath"),
        ("{always: [coin  >= 0, coin < 9]}", "always coin >= 0 and coin < 9"),
        ("{name: Modest, never: coin > 9}", "Modest"),
        ("No dead ends", "no dead ends"),
    ] {
        let loaded = from_yaml("deck.yaml", &format!("{DECK}expect: [{item}]")).unwrap();
        assert_eq!((names(&loaded), loaded.warnings()), (vec![name], &[][..]));
    }
}

#[test]
fn a_share_that_could_mean_two_things_is_refused() {
    for (share, words) in [
        ("at_least: 1", "could mean 1% or 100%"),
        ("at_least: 10", "write `10%`"),
        ("at_least: 120%", "from 0% to 100%"),
        ("at_most: -0.1", "from 0% to 100%"),
        ("at_most: .nan", "from 0% to 100%"),
        ("at_least: 60%, tolerance: 0.5", "could mean 0.5% or 50%"),
    ] {
        assert_refused(&format!("expect: [{{ending: rich, {share}}}]"), "bad-value", words);
    }
}

#[test]
fn a_wrong_name_gets_a_spelling_hint() {
    for (item, meant) in [
        ("ending: ritch, at_least: 9%", "rich"),
        ("objective: saving, at_least: 9%", "savings"),
        ("card: crown, never_before: oaht", "oath"),
        ("always: coim > 0", "coin"),
    ] {
        assert_refused(
            &format!("expect: [{{{item}}}]"),
            "unknown-name",
            &format!("mean `{meant}`"),
        );
    }
}

#[test]
fn an_expectation_says_one_whole_thing() {
    for (item, code, words) in [
        ("at_least: 9%", "missing-key", "needs `ending`"),
        ("ending: rich", "missing-key", "`at_least` or `at_most`"),
        ("ending: rich, card: oath, at_least: 9%", "conflict", "its own item"),
        ("ending: rich, at_least: 9%, at_most: 5%", "conflict", "swap"),
        ("ending: rich, at_least: 9%, max_plays: 1", "conflict", "only goes with `card`"),
        ("card: oath, max_plays: 1, at_least: 9%", "conflict", "every run"),
        ("card: oath, never_before: oath", "bad-value", "itself"),
        ("dealt: oath, by_turn: 3, at_least: 9%", "conflict", "use `card`"),
        ("dead_ends: 5%", "bad-value", "only be `none`"),
        ("always: chance(0.5)", "misplaced-dice", "chance"),
    ] {
        assert_refused(&format!("expect: [{{{item}}}]"), code, words);
    }
    assert_refused("expect: [no dead ends, no dead ends]", "repeated-id", "expectation");
}

#[test]
fn a_tolerance_that_swallows_its_bound_is_warned_of() {
    let loaded = from_yaml("deck.yaml", &format!("{DECK}expect: [{{ending: rich, at_least: 1%}}]"));
    let warnings = loaded.unwrap().warnings().to_vec();
    assert_eq!(warnings[0].message, "with a tolerance of 1%, even 0% of runs would pass");
    assert!(warnings[0].hint.contains("tolerance: 0.25%"));
}

#[test]
fn an_allowance_needs_a_reason_and_a_list_needs_an_item() {
    assert_refused("allow: [{finding: dead-end}]", "missing-key", "`reason`");
    assert_refused("allow: [{finding: dead-end, reason: ' '}]", "bad-value", "`reason`");
    assert_refused("allow: [{finding: dead-end, for: [], reason: Meant}]", "bad-value", "nothing");
}

#[test]
fn a_deck_loaded_as_it_is_keeps_wrong_names_as_errors() {
    let yaml = "cards: [{id: a, when: coim > 0}]\nexpect: [{card: b, max_plays: 1}, no dead ends]";
    let loaded = from_yaml_as_it_is("deck.yaml", yaml).unwrap();
    let kind = |fault: &Diagnostic| (fault.code, fault.severity);
    let faults: Vec<_> = loaded.warnings().iter().map(kind).collect();
    assert_eq!(faults, [("unknown-name", Severity::Error); 2]);
    assert_eq!(names(&loaded), ["no dead ends"]);
    assert!(from_yaml_as_it_is("deck.yaml", "cards: [{id: a, stiky: true}]").is_err());
}

#[test]
fn one_more_file_joins_a_deck_once() {
    let folder = tempfile::tempdir().unwrap();
    let (deck, extra) = (folder.path().join("deck.yaml"), folder.path().join("extra.yaml"));
    fs::write(&deck, DECK).unwrap();
    fs::write(&extra, "expect: [no dead ends]").unwrap();
    for path in [&*deck, folder.path()] {
        assert_eq!(names(&Load::new(path).with(&extra).run().unwrap()), ["no dead ends"]);
    }
    let error = |extra: &str| Load::new(&deck).with(folder.path().join(extra)).run().unwrap_err();
    assert!(error("extra.yml").to_string().contains("extra.yaml`?"));
    assert!(error(".").to_string().contains("name one .yaml or .json file"));
}
