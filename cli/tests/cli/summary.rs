//! The one screen that a designer reads.

use crate::*;

/// A deck with an error, dead ends, cut-off runs, and goals, cards and choices that are not seen.
/// Every id begins with `stem`.
fn troubled(stem: &str) -> Desk {
    let many = |count, item: &str| -> String {
        (0..count).map(|nth| format!("  - {}\n", item.replace('N', &nth.to_string()))).collect()
    };
    let yaml = [
        "title: @\nqualities: {@q: 0}\npiles: {main: {hand: all}}\ncards:\n",
        &many(4, "{id: @errorN, when: turn == 0, do: @q = 1 / @q}"),
        &many(4, "{id: @stuckN, when: turn == 0, choices: [{id: @go, needs: @q > 5}]}"),
        &many(12, "{id: @loopN, sticky: true}"),
        &many(12, "{id: @exitN, when: turn == 0, end: @endN}"),
        &many(4, "{id: @neverN, when: @q == 9}"),
        "endings:\n",
        &many(30, "{id: @endN, when: @q == 7}"),
        "objectives:\n",
        &many(30, "{id: @goalN, progress: turn, target: N}"),
    ];
    deck(&yaml.concat().replace('@', stem))
}

#[track_caller]
fn assert_fits(summary: &str) {
    let columns = |line: &str| line.chars().count() + line.matches('渡').count();
    assert!(summary.lines().count() <= 40, "too tall:\n{summary}");
    assert!(summary.lines().all(|line| columns(line) <= 80), "too wide:\n{summary}");
}

/// The names in the list with this title.
fn names<'a>(summary: &'a str, title: &str) -> Vec<&'a str> {
    let rows = summary.lines().skip_while(|line| !line.starts_with(title)).skip(1);
    rows.map_while(|line| line.split_whitespace().next()).collect()
}

#[test]
fn it_fits_one_screen_whatever_the_deck() {
    for stem in ["x".into(), "long_".repeat(30), "渡".repeat(60)] {
        let desk = troubled(&stem);
        for flags in ["--runs 1", "--runs 2", "--runs 5000 --seed 18446744073709551615"] {
            assert_fits(&desk.sim(&format!("{flags} --turns 20")).out);
        }
    }
    assert_fits(&in_repository(&format!("sim {EXAMPLE} --runs 500")).exits(0).out);
    assert_fits(&in_repository(&format!("sim {CORNERS} --runs 1")).exits(0).out);
}

#[test]
fn it_leads_with_the_worst_problem_and_keeps_its_detail() {
    for stem in ["x".into(), "long_".repeat(30)] {
        let summary = troubled(&stem).sim("--runs 2000 --turns 20").exits(1).out;
        let parts = [
            "stopped on an error",
            "deck.yaml:",
            "came to a dead end",
            "cut off after 20 turns",
            "goals were not reached",
            "4 cards were not played",
            "4 choices were not offered",
            "\nEndings",
            "\nObjectives",
            "\nLeast seen cards",
            "\nMost seen cards",
            "\nRuns lasted",
        ];
        let places = parts.map(|part| summary.find(part));
        assert!(places[0].is_some() && places.is_sorted(), "{places:?}\n{summary}");
    }
}

#[test]
fn what_was_not_seen_is_given_a_bound() {
    let summary =
        deck("cards: [{id: a, sticky: true}, {id: b, when: turn > 5}]").sim("--turns 2").out;
    assert_says(&summary, "1 card was not played: below 0.04% of runs, or impossible");
}

#[test]
fn the_most_seen_cards_are_those_played_most_often() {
    let openers: String =
        (0..10).map(|at| format!("- {{id: o{at}, when: turn == {at}}}\n")).collect();
    let yaml = format!(
        "cards:\n{openers}- {{id: fork, when: turn == 10, choices: [{{id: stay}}, {{id: go}}]}}\n\
         - {{id: chore, plays: 8, when: 'chose(fork, stay)'}}"
    );
    let summary = deck(&yaml).sim("--runs 500").exits(0).out;
    assert_eq!(names(&summary, "Most seen cards"), ["chore"], "{summary}");
}

#[test]
fn a_choice_that_stayed_shut_is_a_problem_if_its_card_was_played() {
    let desk = deck(
        "{qualities: {gold: 0}, cards: [
          {id: toll, choices: [
            {id: leave},
            {id: pay, needs: gold > 0, choices: [{id: tip}]},
            {id: fly, when: gold > 9}]},
          {id: vault, when: gold > 0, choices: [{id: rob}]}]}",
    );
    let summary = desk.sim("--runs 50").exits(0).out;
    assert_says(&summary, "2 choices were not offered");
    assert_says(&summary, "`pay` on `toll` was shown, but locked (deck.yaml:4)");
    assert_says(&summary, "`fly` on `toll` was shown in no run (deck.yaml:5)");
}

#[test]
fn an_imported_storys_choices_are_reported_only_as_cards() {
    let summary = in_repository(&format!("sim {CORNERS} --runs 1")).out;
    assert!(summary.contains("were not played") && !summary.contains("not offered"), "{summary}");
}

#[test]
fn pacing_shows_a_curve_a_window_and_what_the_limit_hides() {
    let others: String = (1..20).map(|nth| format!("  - {{id: c{nth}, sticky: true}}\n")).collect();
    let desk = deck(&format!(
        "piles: {{main: {{hand: 1}}}}\nendings: [{{id: solved, when: played(clue)}}]
objectives: [{{id: found, progress: played(clue), window: [5, 20]}}]
cards:\n  - {{id: clue, sticky: true}}\n{others}"
    ));
    let summary = desk.sim("--turns 40 --runs 40000").exits(0).out;
    let row = summary.lines().find(|line| line.starts_with("  found")).unwrap();
    assert!(row.contains("▁▂") && row.contains("▇▇") && !row.contains('█'), "{summary}");
    assert_says(row, "14 over 40");
    // 0.95^4 - 0.95^20 is 45.6%.
    assert_says(&summary, "on time, in turns 5–20: 45.");
}

#[test]
fn a_share_that_finished_runs_never_reach_is_not_put_down_to_the_limit() {
    let desk = deck("{cards: [{id: a, end: x}, {id: b, end: y}], endings: [{id: x}, {id: y}]}");
    let summary = desk.sim("--runs 100").exits(0).out;
    assert!(summary.contains("\nPacing") && summary.contains("fewer do"), "{summary}");
}
