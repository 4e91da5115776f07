//! Pacing, qualities, variety and the effects of choices, each against a known answer.

mod effects;
mod pacing;
mod qualities;
mod variety;

use serde_json::json;

use crate::*;

/// A hand of one, from this many equal sticky cards named `c1`, `c2` and so on.
fn equal_cards(count: usize, more: &str) -> Desk {
    let cards: String = (1..=count).map(|n| format!("- {{id: c{n}, sticky: true}}\n")).collect();
    deck(&format!("piles: {{main: {{hand: 1}}}}\n{more}\ncards:\n{cards}"))
}

fn details(desk: &Desk, flags: &str) -> Value {
    desk.sim(&format!("--json --details {flags}")).json()["details"].take()
}

/// An upper end that was never reached holds everything above the lower.
#[track_caller]
fn assert_within(interval: &Value, truth: f64) {
    let high = interval[1].as_f64().unwrap_or(f64::INFINITY);
    assert!(interval[0].as_f64().unwrap() <= truth && truth <= high, "{truth} not in {interval}");
}

#[track_caller]
fn assert_all_near(found: &Value, wanted: &[f64], margin: f64) {
    assert_eq!(found.as_array().unwrap().len(), wanted.len(), "{found}");
    wanted.iter().enumerate().for_each(|(at, &wanted)| assert_near(&found[at], wanted, margin));
}

#[test]
fn details_are_the_same_bytes_at_any_number_of_threads() {
    let drifting = deck(
        "{qualities: {x: 0.5}, each_turn: 'x += random(-5000, 5000) / 7',
          cards: [{id: a, sticky: true, text: Some words}, {id: b, sticky: true, do: x /= 3}]}",
    );
    let drifting = drifting.path("deck.yaml");
    for story in [Path::new(EXAMPLE), Path::new(CORNERS), &drifting] {
        let sim = |threads: &str| {
            let line = format!("sim --runs 1003 --turns 150 --json --details --threads {threads}");
            Ran::of(command(repository(), &line).arg(story)).exits(0).out
        };
        assert!(sim("1") == sim("3"), "{story:?}");
    }
}

#[test]
fn details_come_from_the_first_runs_and_change_no_other_figure() {
    let desk = equal_cards(3, "endings: [{id: found, when: played(c1)}]");
    let sim = |flags: &str| desk.sim(&format!("--json --runs 100500 {flags}")).json();
    let mut detailed = sim("--details");
    let first = detailed["details"].take();
    assert_eq!(first["runs"], 100_000);
    assert_eq!(first, details(&desk, "--runs 100000"));
    assert_eq!(detailed, sim(""));
}

#[test]
fn one_run_of_no_turns_has_details_too() {
    let desk = deck("{qualities: {n: 1}, cards: [{id: a}], endings: [{id: over, when: n == 1}]}");
    let details = details(&desk, "--runs 1");
    assert_eq!(details["qualities"]["constant"], json!(["n"]));
    assert_eq!(details["variety"]["turns"], json!([]));
    assert_eq!(details["effects"]["options"], json!([]));
}

#[test]
fn a_very_long_run_has_few_columns() {
    let desk = deck("{qualities: {n: 0}, cards: [{id: a, sticky: true, do: n += 1}]}");
    let sim = desk.sim("--json --details --runs 1 --turns 100000");
    assert!(sim.out.len() < 60_000);
    let heat = &sim.json()["details"]["cards_by_turn"];
    let plays = heat["cards"][0]["plays"].as_array().unwrap();
    assert_eq!(plays[..], heat["turns_played"].as_array().unwrap()[1..]);
    assert_eq!(plays.iter().map(|it| it.as_u64().unwrap()).sum::<u64>(), 100_000);
}
