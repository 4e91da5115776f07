//! What fails a check: errors, `--deny`, allowances and baselines.

use super::*;

/// Its only finding is the warning `fraction-lost`.
const WARNED: &str = "\
qualities: {n: 0}
cards: [{id: walk, do: n += 1.5}]
endings: [{id: home, when: n >= 1}]
";
/// Its only finding is the note `runs-out`.
const NOTED: &str = "cards: [{id: walk}]";

/// A baseline as version 1 wrote it, which every later version must read.
const VERSION_1: &str = r#"{
  "storydeck": "baseline",
  "version": 1,
  "findings": [
    {
      "code": "unreachable",
      "cause": "out-of-reach",
      "subject": "trust",
      "severity": "error",
      "consequences": [
        "card confession",
        "card pardon"
      ]
    }
  ]
}
"#;

fn with_baseline(yaml: &str) -> Desk {
    deck(yaml).with("old.json", VERSION_1)
}

#[test]
fn an_error_fails() {
    let out = deck(TRUST).check("").exits(1).out;
    assert_eq!(out.lines().last(), Some("✗ The check failed: 1 error."));
}

#[test]
fn a_warning_is_shown_once_and_passes() {
    let ran = deck(WARNED).check("").exits(0);
    assert_eq!(ran.out.matches("warning[fraction-lost]").count(), 1, "{}", ran.out);
    assert_eq!(ran.err, "");
}

#[test]
fn deny_fails_only_what_it_names() {
    let desk = deck(WARNED);
    for flags in ["--deny", "--deny=warnings", "--deny=drought,fraction-lost"] {
        assert_says(&desk.check(flags).exits(1).out, "1 warning (1 denied)");
    }
    desk.check("--deny=drought --deny=fraction-lost").exits(1);
    desk.check("--deny=drought --deny").exits(1);
    desk.check("--deny=drought --deny=no-cards").exits(0);
    deck(TRUST).check("--deny=drought").exits(1);
}

#[test]
fn a_note_fails_a_bare_deny_and_is_no_warning() {
    for (flags, status) in [("", 0), ("--deny=warnings", 0), ("--deny=runs-out", 1), ("--deny", 1)]
    {
        deck(NOTED).check(flags).exits(status);
    }
}

#[test]
fn an_allowed_finding_fails_nothing() {
    let desk = deck(&format!("{TRUST}{ALLOWANCE}"));
    assert_says(&desk.check("--deny").exits(0).out, "The check passed: 1 allowed.");
    assert_says(&desk.check("").out, "`trust` (deck.yaml:11) is allowed: Comes later");
    let json = desk.check("--json").json();
    assert_eq!(finding(&json, "unreachable")["status"], "allowed");
}

#[test]
fn a_baseline_is_written_as_version_1() {
    let desk = deck(TRUST);
    desk.check("--write-baseline new.json").exits(0);
    assert_eq!(desk.read("new.json"), VERSION_1);
}

#[test]
fn a_baseline_survives_moved_lines_and_files() {
    let (top, cards) = TRUST.split_once("cards:\n").unwrap();
    let (cards, endings) = cards.split_once("endings:").unwrap();
    let cards: Vec<_> = cards.lines().rev().collect();
    let moved = format!("\n\nendings:{endings}\ncards:\n{}\n{top}", cards.join("\n"));
    let desk = with_baseline(TRUST).with("moved.yaml", &moved);
    let out = desk.run("check moved.yaml --baseline old.json --deny").exits(0).out;
    assert_says(&out, "The check passed: 1 in the baseline.");
    assert!(!out.contains("no longer"), "{out}");
}

#[test]
fn a_baselined_warning_survives_moved_lines_and_hides_no_second_one() {
    let desk = deck(WARNED);
    desk.check("--write-baseline old.json").exits(0);
    let desk = desk.with("deck.yaml", &format!("\n\n{WARNED}"));
    desk.check("--baseline old.json --deny").exits(0);
    let desk = desk.with("deck.yaml", &WARNED.replace("n += 1.5", "[n += 1.5, n += 1.5]"));
    assert_says(&desk.check("--baseline old.json --deny").exits(1).out, "1 in the baseline");
}

#[test]
fn a_new_finding_fails_beside_a_baseline() {
    let desk = with_baseline(&TRUST.replace("endings:", "- {id: lost, pile: none}\nendings:"));
    let out = desk.check("--baseline old.json").exits(1).out;
    assert!(out.contains("`lost`") && !out.contains("confession"), "{out}");
}

#[test]
fn a_new_consequence_makes_an_old_finding_new() {
    let desk = with_baseline(&TRUST.replace("endings:", "- {id: feast, when: told}\nendings:"));
    let out = desk.check("--baseline old.json").exits(1).out;
    assert_says(&out, "the baseline lacks card feast");
    assert!(!out.contains("no longer"), "{out}");
}

#[test]
fn a_finding_that_has_become_graver_is_new() {
    let desk = deck(TRUST).with("old.json", &VERSION_1.replace("error", "warning"));
    assert_says(&desk.check("--baseline old.json").exits(1).out, "graver than in the baseline");
}

#[test]
fn an_entry_that_no_longer_occurs_is_mentioned_and_fails_nothing() {
    let desk = with_baseline(&TRUST.replace("trust >= 7", "trust >= 5"));
    assert_says(
        &desk.check("--baseline old.json").exits(0).out,
        "1 entry of the baseline no longer occurs: unreachable/out-of-reach for `trust`",
    );
}

#[test]
fn writing_a_baseline_does_not_let_off_a_check_against_the_old_one() {
    let desk = deck(SOUND);
    desk.check("--write-baseline old.json").exits(0);
    let desk = desk.with("deck.yaml", TRUST);
    desk.check("--baseline old.json --write-baseline old.json").exits(1);
    desk.check("--baseline old.json").exits(0);
}

#[test]
fn the_allowance_that_a_finding_offers_allows_it() {
    let odd = SOUND.replace("cards: [", "cards: [{id: 'a, \"b\"', pile: none}, ");
    for yaml in [TRUST, GUARD, SOLD_KEY, WARNED, &odd] {
        let out = deck(yaml).check("").out;
        let (_, allowance) = out.lines().find_map(|it| it.split_once("if meant")).expect(&out);
        deck(&format!("{yaml}{}", allowance.trim())).check("--deny").exits(0);
    }
}
