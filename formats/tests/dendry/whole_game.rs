//! A game that uses the rarer rules together, beside the rates that DendryNexus gives for it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use storydeck_engine::{Deck, Playthrough, Status};

use crate::game::assert_rate;

const RUNS: u32 = 10_000;

fn play_at_random(deck: &Deck, seed: u32) -> Playthrough {
    let mut run = Playthrough::new(deck, seed.into()).unwrap();
    while *run.status() == Status::Playing {
        let open: Vec<_> = run.choices().iter().filter(|offered| offered.open).collect();
        let roll = BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, run.turn()));
        run.choose(open[roll as usize % open.len()].choice).unwrap();
    }
    run
}

/// The expected figures are those of 100,000 runs of DendryNexus with a random player.
#[test]
fn a_random_player_fares_as_in_dendry() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/dendry/corners");
    let loaded = storydeck_formats::load(folder).unwrap();
    assert_eq!(loaded.warnings(), []);
    let runs: Vec<_> = (0..RUNS).map(|seed| play_at_random(loaded.deck(), seed)).collect();

    for (scene, expected) in [
        ("chores.doze", 0.49082),
        ("chores.signal", 0.38841),
        ("chores.splice", 0.64090),
        ("chores.sweep", 0.89789),
        ("dawn.bright", 0.03104),
        ("dawn.brimming", 0.0),
        ("dawn.dim", 0.62119),
        ("dawn.out", 0.01528),
        ("ledger", 0.48319),
        ("tower.cellar", 0.43606),
        ("tower.dark", 0.29259),
        ("tower.gallery", 0.13544),
        ("tower.refill", 0.0),
    ] {
        assert_rate(
            runs.iter().filter(|run| run.plays(scene).unwrap() > 0).count(),
            RUNS,
            expected,
        );
    }
    assert_rate(runs.iter().filter(|run| *run.status() == Status::DeadEnd).count(), RUNS, 0.33249);
    let mean = f64::from(runs.iter().map(Playthrough::turn).sum::<u32>()) / f64::from(RUNS);
    assert!((mean - 13.2357).abs() < 0.06, "the mean run has {mean} turns");
}

/// Likewise, for a game of hands, decks and checks.
#[test]
fn a_random_player_fares_as_in_dendry_with_a_hand() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/dendry/table");
    let loaded = storydeck_formats::load(folder).unwrap();
    assert_eq!(loaded.warnings(), []);
    let runs: Vec<_> = (0..RUNS).map(|seed| play_at_random(loaded.deck(), seed)).collect();

    for (scene, expected) in [
        ("cards.ballad", 0.24219),
        ("cards.boar_lost", 0.22955),
        ("cards.boar_won", 0.65930),
        ("cards.comet", 0.23013),
        ("cards.ford", 0.22545),
        ("cards.wrestle_won", 0.47425),
        ("end.hero", 0.56662),
    ] {
        let hits = runs.iter().filter(|run| run.plays(scene).unwrap() > 0).count();
        assert_rate(hits, RUNS, expected);
    }
    let mean = f64::from(runs.iter().map(Playthrough::turn).sum::<u32>()) / f64::from(RUNS);
    assert!((mean - 14.1828).abs() < 0.04, "the mean run has {mean} turns");
}
