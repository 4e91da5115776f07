//! Qualities by turn and at the end, and what moves them.

use super::*;

const COINS: &str = "qualities: {gold: 0}
cards:
  - {id: flip, plays: 3, outcomes: [{id: heads, do: gold += 1}, {id: tails}]}
endings: [{id: done, when: turn == 3}]
";

#[test]
fn three_coin_flips_leave_0_to_3_gold() {
    let qualities = &details(&deck(COINS), "")["qualities"];
    let gold = item(&qualities["items"], "gold");
    assert_eq!(gold["final"]["bars"]["from"], json!([0, 1, 2, 3]));
    assert_eq!(gold["final"]["bars"]["to"], json!([0, 1, 2, 3]));
    assert_all_near(&gold["final"]["bars"]["share"], &[0.125, 0.375, 0.375, 0.125], 0.015);
    assert_near(&gold["final"]["mean"], 1.5, 0.03);
    assert_eq!(qualities["turns"], json!([0, 1, 2, 3]));
    assert_eq!(gold["bands"]["p10"], json!([0, 0, 0, 0]));
    assert_eq!(gold["bands"]["p90"], json!([0, 1, 2, 3]));
}

#[test]
fn run_7312_replays_alone_as_it_was_counted() {
    let desk = deck(COINS);
    // Runs count from 0, so it is what 7,313 runs have and 7,312 lack.
    let gold_of = |runs: u32| {
        desk.sim(&format!("--runs {runs} --out report")).exits(0);
        let table = desk.read("report/quality_values.csv");
        Vec::from_iter(table.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().to_owned()))
    };
    let (without, with) = (gold_of(7312), gold_of(7313));
    let counted = Vec::from_iter((0..4).filter(|&gold| with[gold] != without[gold]));
    let replay = desk.run("replay deck.yaml --run 7312 --json").exits(0).out;
    assert_eq!(counted, [replay.matches(r#""heads""#).count()], "{replay}");
}

#[test]
fn bands_are_of_the_runs_still_going() {
    let desk = deck(
        "{qualities: {n: 0}, each_turn: n += 1, endings: [{id: over}], cards: [
          {id: fork, choices: [{id: quit, do: n = 100, end: over}, {id: stay}]},
          {id: wait, when: played(fork), sticky: true}]}",
    );
    let qualities = &details(&desk, "--turns 3")["qualities"];
    assert_all_near(&qualities["runs"], &[10_000.0, 10_000.0, 5_000.0, 5_000.0], 200.0);
    assert_eq!(qualities["items"][0]["bands"]["p90"], json!([0, 100, 2, 3]));
}

#[test]
fn a_retry_takes_a_quality_back() {
    let desk = deck(
        "{qualities: {gold: 0}, nodes: [{id: camp, type: checkpoint}], cards: [
          {id: arrive, when: turn == 0, next: camp},
          {id: dig, when: turn == 1, do: gold += 5},
          {id: fall, when: turn == 2, do: [{await: retry}]}]}",
    );
    let gold = &details(&desk, "--turns 3")["qualities"]["items"][0];
    assert_eq!(gold["bands"]["p50"], json!([0, 0, 5, 0]));
    assert_near(&gold["final"]["mean"], 0.0, 1e-9);
}

#[test]
fn flows_count_what_the_bounds_let_through() {
    // Each turn ends at 3, then 4, and then 4 again: 5 less the 1 that leaks.
    let desk = deck(
        "{qualities: {water: {start: 0, min: 0, max: 5}, heat: {start: 0, min: 0, max: 2}, fixed: 7},
          each_turn: 'water -= 1; heat += 1', cards: [{id: pump, sticky: true, do: water += 4}]}",
    );
    let qualities = &details(&desk, "--turns 4 --runs 10")["qualities"];
    let [water, heat] = ["water", "heat"].map(|id| item(&qualities["items"], id));
    let flow = |it: &Value| json!([it["card"], it["key"], it["per_run"]]);
    assert_eq!(flow(&water["sources"][0]), json!(["pump", null, 8]));
    assert_eq!(flow(&water["sinks"][0]), json!([null, "each_turn", 4]));
    assert_eq!([&heat["at_max"]["time"]["mean"], &heat["at_min"]["time"]["mean"]], [0.75, 0.0]);
    assert_eq!(heat["at_max"]["ever"]["runs"], 10);
    assert_eq!(qualities["constant"], json!(["fixed"]));
}

#[test]
fn flags_and_lists_are_shares() {
    let desk = deck(
        "{qualities: {place: {values: [home, moon, sea]}, wet: false, name: Ann},
          cards: [{id: day, sticky: true, outcomes: [{do: 'place = sea; wet = true'}, {weight: 3}]}]}",
    );
    let qualities = &details(&desk, "--turns 2")["qualities"];
    let [place, wet] = ["place", "wet"].map(|id| item(&qualities["items"], id));
    assert_eq!([&place["kind"], &wet["kind"]], ["listed", "flag"]);
    assert_eq!(place["values"], json!(["home", "sea"]));
    assert_all_near(&place["shares"][0], &[1.0, 0.75, 0.5625], 0.02);
    assert_all_near(&wet["final"]["share"], &[0.5625, 0.4375], 0.02);
    assert_near(&wet["sources"][0]["per_run"], 0.4375, 0.02);
    assert_eq!(qualities["left_out"], 1);
}

#[test]
fn derived_and_temporary_qualities_and_an_unfinished_turn_are_followed() {
    let desk = deck(
        "{qualities: {n: 0, twice: {is: 2 * n}, mood: {start: 0, temporary: true}}, cards: [
          {id: a, sticky: true, do: n += 1, choices: [{id: go, when: n < 3}]}]}",
    );
    let items = &details(&desk, "--runs 20 --set mood=4")["qualities"]["items"];
    assert_eq!(item(items, "twice")["bands"]["p50"], json!([0, 2, 4]));
    assert_eq!(item(items, "twice")["final"]["mean"], 6);
    assert_eq!(item(items, "mood")["bands"]["p50"], json!([4, 0, 0]));
}

#[test]
fn a_wide_range_is_grouped_and_says_so() {
    let desk = deck("{qualities: {n: 0}, cards: [{id: a, do: 'n = random(-50000, 50000)'}]}");
    let n = &details(&desk, "--turns 1")["qualities"]["items"][0];
    assert_eq!(n["resolution"], 256);
    assert_within(&n["final"]["p90_interval"], 40_000.0);
    assert_within(&n["final"]["mean_interval"], 0.0);
}
