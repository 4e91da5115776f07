//! What a comparison lists, and how seldom it is wrong.

use storydeck_engine::Setup;
use storydeck_sim::compared::Code;
use storydeck_sim::{Compared, Comparison, KeptRuns, Progress, SimError, Simulation};

fn simulation(yaml: &str, runs: u64) -> Simulation {
    let deck = storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().into_deck();
    Simulation::new(Setup::new(&deck)).runs(runs).turns(40).threads(2)
}

fn compare(old: &Simulation, new: &Simulation) -> Compared {
    Comparison::new(old.clone(), new.clone()).run().unwrap().remove(0)
}

fn listed(compared: &Compared) -> Vec<(Code, &str)> {
    let changes = compared.changes.iter();
    changes.map(|it| (it.code, it.subject.as_ref().map_or("", |it| &it.id))).collect()
}

/// Each turn ends it at the odds of `pace`, and it is then won at `odds`.
fn race(pace: f64, odds: f64) -> String {
    let ends = format!(
        "{{weight: {}, end: won}}, {{weight: {}, end: lost}}",
        pace * odds,
        pace * (1.0 - odds)
    );
    let cards =
        format!("[{{id: run, sticky: true, outcomes: [{ends}, {{weight: {}}}]}}]", 1.0 - pace);
    format!("{{endings: [{{id: won}}, {{id: lost}}], cards: {cards}}}")
}

#[test]
fn a_reordered_deck_shows_no_change() {
    let mut cards = vec![
        "{id: a, sticky: true, outcomes: [{do: n += 1}, {do: n += 2}, {do: n -= 1}]}",
        "{id: b, weight: 3, choices: [{id: x, end: home}, {id: y, do: n += 1}]}",
        "{id: c, plays: 2, do: n += 1}",
        "{id: d, when: n > 1, choices: [{id: x, when: n > 2}]}",
        "{id: e, sticky: true, needs: n > 1}",
        "{id: f, sticky: true, needs: n > 2}",
    ];
    let deck = |cards: &[&str]| {
        let goals = "endings: [{id: home}, {id: rich, when: n > 3}], objectives: [{id: two, progress: n, target: 2}]";
        simulation(&format!("{{qualities: {{n: 0}}, {goals}, cards: [{}]}}", cards.join(", ")), 300)
    };
    let old = deck(&cards);
    cards[0] = "{id: a, sticky: true, outcomes: [{do: n -= 1}, {do: n += 1}, {do: n += 2}]}";
    cards[1] = "{id: b, weight: 3, choices: [{id: y, do: n += 1}, {id: x, end: home}]}";
    cards.reverse();
    let new = deck(&cards);
    for seed in 0..100 {
        let compared = compare(&old, &new.clone().seed(seed));
        assert!(compared.differing_runs > 200);
        assert_eq!(listed(&compared), [], "seed {seed}");
    }
}

#[test]
fn a_change_of_rate_is_no_change_of_pace_nor_the_reverse() {
    let old = simulation(&race(0.25, 0.5), 4000);
    let likelier = compare(&old, &simulation(&race(0.25, 0.7), 4000));
    assert_eq!(listed(&likelier), [(Code::Rate, "lost"), (Code::Rate, "won")]);

    let sooner = compare(&old, &simulation(&race(0.5, 0.5), 4000));
    let mut found = listed(&sooner);
    found.sort_unstable();
    assert_eq!(
        found,
        [(Code::Pacing, ""), (Code::Pacing, "lost"), (Code::Pacing, "won"), (Code::Plays, "run")]
    );
    let [length, .., plays] = &sooner.changes[..] else { panic!() };
    // Half is all that either ending ever gets, so no turn can be named for that.
    assert_eq!([length.half_by[0], sooner.changes[1].half_by[0]], [Some(3), None]);
    let turn = length.turn.unwrap() as i32;
    let exact = 0.75_f64.powi(turn) - 0.5_f64.powi(turn);
    assert!((length.rates.difference.value - exact).abs() < 0.025);
    assert!((plays.rates.difference.value + 2.0).abs() < 0.2);
}

#[test]
fn runs_that_are_cut_off_stay_in_the_count() {
    // The few that finish are as quick as ever, so their mean would show nothing.
    let [old, new] = [0.02, 0.005].map(|pace| simulation(&race(pace, 0.5), 2000));
    let compared = compare(&old, &new);
    let cut_off = &compared.changes[0];
    assert_eq!(cut_off.code, Code::Unfinished);
    let exact = 0.995_f64.powi(40) - 0.98_f64.powi(40);
    assert!((cut_off.rates.difference.value - exact).abs() < 0.035);
}

#[test]
fn something_rare_that_doubles_is_listed_unless_a_least_change_is_given() {
    let deck = |weight| {
        let cards =
            format!("[{{id: a, outcomes: [{{weight: {weight}, end: rare}}, {{end: usual}}]}}]");
        simulation(&format!("{{endings: [{{id: rare}}, {{id: usual}}], cards: {cards}}}"), 20_000)
    };
    let comparison = Comparison::new(deck(0.001), deck(0.005));
    assert_eq!(listed(&comparison.run().unwrap()[0]), [(Code::Rate, "rare")]);
    assert_eq!(listed(&comparison.least(0.01).run().unwrap()[0]), []);
}

#[test]
fn kept_runs_give_the_same_changes_without_the_proofs() {
    let keep = |it: &Simulation| KeptRuns::play(it, &Progress::default()).unwrap();
    let [old, new] = [race(0.25, 0.5), race(0.4, 0.7)].map(|it| simulation(&it, 1000));
    let kept = keep(&old.clone().runs(1500).threads(3)).compare(&keep(&new));
    assert!(!kept.changes.is_empty());
    assert_eq!(kept.changes, compare(&old, &new).changes);

    let deck = |when| {
        simulation(&format!("{{qualities: {{n: 0}}, cards: [{{id: a, when: {when}}}]}}"), 100)
    };
    let [open, shut] = ["n == 0", "n == 1"].map(deck);
    assert_eq!(listed(&keep(&open).compare(&keep(&shut)))[0], (Code::Rate, "a"));
    assert_eq!(listed(&compare(&open, &shut))[0], (Code::Dead, "a"));
}

#[test]
fn half_a_comparison_is_none() {
    let (deck, progress) = (simulation(&race(0.5, 0.5), 10), Progress::default());
    progress.stop();
    let stopped = Comparison::new(deck.clone(), deck.clone()).run_with(&progress, &progress);
    assert!(matches!(stopped, Err(SimError::Stopped)));
    assert!(matches!(KeptRuns::play(&deck, &progress), Err(SimError::Stopped)));
}
