//! Holds the check to the truth about small random decks, found by brute force.

mod brute;
mod cases;
mod decks;
mod expressions;
mod imports;
mod proofs;

use std::ops::ControlFlow;

use storydeck_engine::internal::Driver;
use storydeck_engine::{Setup, Status};

use super::Budget;
use crate::route::follow;
use crate::{Check, Checked, Progress, Route, Target, Verdict};
use brute::Truth;

/// Plays a route, which must fit in every roll, and gives the run and all that it reached.
fn replay(setup: &Setup, route: &Route) -> (Driver, Vec<Target>) {
    let (mut driver, mut reached) = (Driver::new(setup.deck()), Vec::new());
    let fitted = follow(&mut driver, setup, route, |step| {
        assert_eq!(step.moves, route.turns[step.number]);
        reached.extend(step.reached);
        if step.number == route.length() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert_eq!(fitted, Some(()), "{route:?}");
    (driver, reached)
}

/// Asserts that no claim is false, and gives how many targets were proven unreachable.
fn hold_to(truth: &Truth, setup: &Setup, checked: &Checked, yaml: &str) -> usize {
    let deck = &checked.deck;
    for (target, verdict) in &checked.verdicts {
        let played = &target.as_played(deck);
        let (name, is_reachable) = (target.name(deck), truth.reached.contains(played));
        match verdict {
            Verdict::Unreachable { proof } => assert!(!is_reachable, "{name}: {proof}\n{yaml}"),
            Verdict::Reached { .. } => {
                let route =
                    checked.route(*target).unwrap_or_else(|| panic!("{name} has no route\n{yaml}"));
                assert!(is_reachable && replay(setup, &route).1.contains(played), "{name}\n{yaml}");
            }
            Verdict::Unknown => assert!(!checked.is_exhaustive, "{name}\n{yaml}"),
        }
    }
    for finding in checked.findings.iter().filter(|it| matches!(it.code, "dead-end" | "soft-lock"))
    {
        let driver = replay(setup, finding.route.as_ref().unwrap()).0;
        let is_true = match (finding.code, finding.cause) {
            (_, Some("nothing-open" | "no-way-out" | "empty-roll")) => {
                driver.state().status == Status::DeadEnd
            }
            ("dead-end", _) => truth.is_dead(deck, driver.state()),
            _ => !truth.can_end(deck, driver.state()),
        };
        assert!(is_true, "{finding:?}\n{yaml}");
    }
    checked
        .verdicts
        .iter()
        .filter(|(_, verdict)| matches!(verdict, Verdict::Unreachable { .. }))
        .count()
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("STORYDECK_DECKS").map_or(usual, |count| count.parse().unwrap())
}

fn small() -> Budget {
    Budget { runs: 20, guided: 4000, locks: 20_000, slice: 40_000, ..Budget::new(0, 1) }
}

/// Checks random decks, and counts what is unreachable; then, without the graph of states, how
/// much of that is proven, the dead ends and the soft locks.
fn hold_decks(make: fn(u64) -> String, usual: u64, sets: bool) -> [usize; 4] {
    let (mut dead, mut proven, mut stuck, mut locks) = (0, 0, 0, 0);
    for seed in seeds(usual) {
        let yaml = make(seed);
        let deck = storydeck_formats::from_yaml("random.yaml", &yaml).unwrap().into_deck();
        let setup = match Setup::new(&deck) {
            setup if sets && seed % 3 == 0 => setup.set("a", 1).unwrap(),
            setup => setup,
        };
        let Some(truth) = Truth::of(&setup) else { continue };
        let check = Check::new(setup.clone()).seed(seed).turns(40).threads(1);
        let whole = check.run_within(small(), &Progress::default()).unwrap();
        let has = |code| whole.findings.iter().any(|finding| finding.code == code);
        assert!(whole.is_exhaustive, "{yaml}");
        dead += hold_to(&truth, &setup, &whole, &yaml);
        assert_eq!(has("dead-end"), truth.has_dead_end, "{yaml}");
        let is_dead = |id| {
            let mut errors = whole.findings.iter().filter(|it| it.level == super::Level::Error);
            errors.any(|it| it.consequences.contains(&Target::Ending(id)))
        };
        let cannot_end = deck.endings().all(|it| is_dead(it.id()));
        assert!(has("soft-lock") || cannot_end || !truth.has_soft_lock, "{yaml}");

        // Without the graph of states, all must come from proofs over values and from guided search.
        let partial =
            check.run_within(Budget { exhaustive: 0, ..small() }, &Progress::default()).unwrap();
        proven += hold_to(&truth, &setup, &partial, &yaml);
        stuck += partial.findings.iter().filter(|finding| finding.code == "dead-end").count();
        locks += partial.findings.iter().filter(|finding| finding.code == "soft-lock").count();
    }
    println!(
        "{dead} unreachable, {proven} proven without the graph, {stuck} dead ends, {locks} locks"
    );
    [dead, proven, stuck, locks]
}

#[test]
fn no_verdict_on_a_deck_with_draws_is_false() {
    let [dead, proven, stuck, locks] = hold_decks(decks::deck_with_draws, 100, true);
    assert!(dead > 300 && proven * 10 > dead * 7 && stuck > 10 && locks > 10);
}

#[test]
fn no_verdict_dead_end_or_soft_lock_is_false() {
    let [dead, proven, stuck, locks] = hold_decks(decks::deck, 300, false);
    assert!(dead > 500 && proven * 10 > dead * 8 && stuck > 20 && locks > 20);
}

#[test]
fn no_verdict_on_a_story_is_false() {
    let (mut stories, mut dead, mut proven, mut stuck) = (0, 0, 0, 0);
    for seed in seeds(40) {
        let yaml = decks::story(seed);
        let loaded = storydeck_formats::from_yaml("random.yaml", &yaml);
        let setup = Setup::new(&loaded.unwrap_or_else(|it| panic!("{it}\n{yaml}")).into_deck());
        let Some(truth) = Truth::of(&setup) else { continue };
        // A game that goes back into a card's turn must end that turn, which the brute force does not.
        let retried = (!yaml.contains("next: gate")).then(|| Truth::with_retries(&setup));
        let retried = retried.flatten().unwrap_or_default();
        let check = Check::new(setup.clone()).seed(seed).turns(40).threads(1);
        stories += 1;
        for (exhaustive, count) in [(300_000, &mut dead), (0, &mut proven)] {
            let budget = Budget { exhaustive, ..small() };
            let checked = check.run_within(budget, &Progress::default()).unwrap();
            *count += hold_to(&truth, &setup, &checked, &yaml);
            for target in retried.iter().filter_map(|it| it.as_written(setup.deck())) {
                let verdict = checked.verdict(target);
                assert_ne!(verdict.name(), "unreachable", "{target:?}: {verdict:?}\n{yaml}");
            }
            let is_stuck = checked.findings.iter().any(|it| it.code == "dead-end");
            assert!(!checked.is_exhaustive || is_stuck == truth.has_dead_end, "{yaml}");
            stuck += usize::from(is_stuck);
        }
    }
    println!("{stories} stories, {dead} unreachable, {proven} without the graph, {stuck} stuck");
    assert!(stories > 20 && dead > 100 && proven > 100 && stuck > 10);
}
