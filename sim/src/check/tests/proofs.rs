//! Holds the fixpoint and the slices to real runs.
//!
//! A check asks for a proof only of what its searches have missed, which in a small deck is never
//! anything reachable. Here they are asked of everything.

use std::collections::BTreeSet;
use std::fs;

use storydeck_engine::internal::compiled::{Slot, State};
use storydeck_engine::internal::{Driver, Quiet};
use storydeck_engine::{Deck, Setup};

use super::{decks, imports, seeds};
use crate::check::proof::{Bounds, Prover};
use crate::route::Logged;
use crate::run::Replay;
use crate::uses::Uses;
use crate::{Simulation, Target};

const FIXPOINT: u64 = 200_000;
const SLICE: u64 = 6000;

pub(super) fn with_prover<T>(setup: &Setup, work: impl FnOnce(&Uses<'_>, &Prover<'_>) -> T) -> T {
    let (uses, mut driver) = (Uses::new(setup.deck()), Driver::new(setup.deck()));
    driver.prepare(setup, 0, &mut Quiet);
    work(&uses, &Prover::new(&uses, setup, driver.state().clone()))
}

pub(super) fn yaml(text: &str) -> Deck {
    let loaded = storydeck_formats::from_yaml("deck.yaml", text);
    loaded.unwrap_or_else(|it| panic!("{it}\n{text}")).into_deck()
}

/// A line of `---` parts the root scene from the quality `n`.
pub(super) fn dendry(text: &str) -> Deck {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("info.dry"), "title: Test\nauthor: storydeck\n").unwrap();
    for (name, text) in ["root.scene.dry", "n.quality.dry"].iter().zip(text.split("---\n")) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    storydeck_formats::load(folder.path()).unwrap_or_else(|it| panic!("{it}\n{text}")).into_deck()
}

pub(super) fn twee(text: &str) -> Deck {
    let loaded = storydeck_formats::Load::text("story.twee", text).run();
    loaded.unwrap_or_else(|it| panic!("{it}\n{text}")).into_deck()
}

/// The state after the opening and after each turn, with what was reached on the way to it.
pub(super) fn run(simulation: &Simulation, run: u64) -> Vec<(State, Vec<Target>)> {
    let ((replay, seed), deck) = (Replay::of(simulation, run), simulation.setup.deck());
    let (mut host, mut driver) = (Logged::new(deck, replay), Driver::new(deck));
    let mut turns = Vec::new();
    driver.start(&simulation.setup, seed, &mut host);
    loop {
        host.note_goals(&driver);
        turns.push((driver.state().clone(), std::mem::take(&mut host.reached)));
        if !driver.state().is_playing() || turns.len() > 30 {
            return turns;
        }
        driver.turn(&mut host);
    }
}

/// `since` is where the bounds were taken, if not at the start.
pub(super) fn hold(
    uses: &Uses<'_>,
    bounds: &Bounds<'_>,
    since: Option<&State>,
    turns: &[(State, Vec<Target>)],
) -> Result<(), String> {
    let was_met = |target: Target| match (target, since) {
        (Target::Objective(id), Some(state)) => state.met[id.index()].is_some(),
        _ => false,
    };
    for (state, reached) in turns {
        if let Some(it) = reached.iter().find(|&&it| !bounds.live[uses.place(it)] && !was_met(it)) {
            return Err(format!("{} was reached", it.name(uses.deck)));
        }
        for (slot, &number) in (0..).zip(&state.values.numbers).filter(|it| it.1.is_finite()) {
            let range = bounds.ranges.always(slot);
            if !range.contains(number) {
                return Err(format!("slot {slot} is {number}, outside {range:?}"));
            }
        }
    }
    Ok(())
}

/// Counts what cannot be reached and what no slot can hold.
fn exclusions(uses: &Uses<'_>, bounds: &Bounds<'_>) -> [usize; 2] {
    let ranges = (0..uses.tables.meanings.len() as Slot).map(|slot| bounds.ranges.always(slot));
    let probes = || (-20..140).map(|halves| f64::from(halves) / 2.0).chain([-1e3, 1e3, 1001.0]);
    let excluded = ranges.map(|range| probes().filter(|&it| !range.contains(it)).count());
    [bounds.live.iter().filter(|live| !**live).count(), excluded.sum()]
}

/// Asserts that no run belies a proof, and counts how much is proven: targets and values from the
/// start, the same from the middle of a run, and targets by slices.
fn hold_proofs(make: fn(u64) -> String, load: fn(&str) -> Deck, usual: u64) -> [usize; 5] {
    let mut proven = [0; 5];
    let mut count = |at: usize, more: &[usize], seed: u64| {
        proven[at..].iter_mut().zip(more).filter(|_| seed < usual).for_each(|it| *it.0 += it.1)
    };
    for seed in seeds(usual) {
        let text = make(seed);
        let setup = Setup::new(&load(&text));
        let setup = setup.clone().set("a", 1).ok().filter(|_| seed % 3 == 0).unwrap_or(setup);
        let simulation = Simulation::new(setup.clone());
        let runs = Vec::from_iter((0..16).map(|number| run(&simulation, number)));
        with_prover(&setup, |uses, prover| {
            let none = vec![false; uses.targets.len()];
            let bound = |since: Option<&State>, turns: &[(State, Vec<Target>)]| {
                let bounds = prover.bounds(since, &none, FIXPOINT, &mut 0)?;
                if let Err(lie) = hold(uses, &bounds, since, turns) {
                    panic!("{lie}, from turn {:?} of deck {seed}\n{text}", since.map(|it| it.turn));
                }
                Some(bounds)
            };
            let Some(bounds) = bound(None, &runs.concat()) else { return };
            count(0, &exclusions(uses, &bounds), seed);
            for (turns, at) in runs.iter().zip([0, 1, 3]) {
                if let Some((state, _)) = turns.get(at).filter(|it| it.0.is_playing())
                    && let Some(bounds) = bound(Some(state), &turns[at + 1..])
                {
                    count(2, &exclusions(uses, &bounds), seed);
                }
            }
            let reached = BTreeSet::from_iter(runs.iter().flatten().flat_map(|it| &it.1));
            for target in uses.targets.iter().filter(|&&it| bounds.live[uses.place(it)]) {
                if prover.slice(&bounds, &none, *target, SLICE, &mut 0).is_some() {
                    let name = target.name(uses.deck);
                    assert!(!reached.contains(target), "{name} in deck {seed}\n{text}");
                    count(4, &[1], seed);
                }
            }
        });
    }
    proven
}

// A count that falls is a proof that was lost. Before one is raised, try thousands of decks.

#[test]
fn no_run_of_a_small_deck_belies_a_proof() {
    assert_eq!(hold_proofs(decks::deck, yaml, 60), [383, 82_471, 1180, 216_224, 62]);
}

#[test]
fn no_run_of_a_deck_without_bounds_belies_a_proof() {
    assert_eq!(hold_proofs(decks::deck_without_bounds, yaml, 40), [224, 52_995, 734, 142_676, 39]);
}

#[test]
fn no_run_of_a_deck_with_draws_belies_a_proof() {
    assert_eq!(hold_proofs(decks::deck_with_draws, yaml, 30), [142, 45_457, 449, 110_655, 40]);
}

#[test]
fn no_run_of_a_story_belies_a_proof() {
    assert_eq!(hold_proofs(decks::story, yaml, 10), [154, 26_356, 496, 60_865, 1]);
}

#[test]
fn no_run_of_a_dendry_project_belies_a_proof() {
    assert_eq!(hold_proofs(imports::dendry, dendry, 40), [666, 30_380, 1173, 52_810, 1]);
}

#[test]
fn no_run_of_a_twine_story_belies_a_proof() {
    assert_eq!(hold_proofs(imports::twee, twee, 20), [172, 43_371, 717, 133_017, 18]);
}
