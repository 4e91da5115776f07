//! Small decks in `cases.txt`, each with exactly what can be proven of it.

use storydeck_engine::Setup;
use storydeck_engine::internal::compiled::Slot;

use super::proofs::{dendry, hold, run, twee, with_prover, yaml};
use crate::check::proof::{Bounds, Prover};
use crate::uses::Uses;
use crate::{Simulation, Target};

fn names(uses: &Uses<'_>, mut is_it: impl FnMut(Target) -> bool) -> String {
    let targets = uses.targets.iter().filter(|&&target| is_it(target));
    let names = Vec::from_iter(targets.map(|target| target.name(uses.deck)));
    if names.is_empty() { "nothing".into() } else { names.join(", ") }
}

fn answer(uses: &Uses<'_>, prover: &Prover<'_>, bounds: &Bounds<'_>, question: &str) -> String {
    let (none, is_live) = (vec![false; uses.targets.len()], |it| bounds.live[uses.place(it)]);
    let slice = |target| prover.slice(bounds, &none, target, 120_000, &mut 0);
    match question.strip_prefix("followed for ") {
        None if question == "never" => names(uses, |it| !is_live(it)),
        None if question == "by slices" => names(uses, |it| is_live(it) && slice(it).is_some()),
        Some(name) => {
            let target = uses.targets.iter().find(|it| it.name(uses.deck) == name).unwrap();
            let followed = slice(*target).unwrap_or_default().followed;
            Vec::from_iter(followed.into_iter().map(|it| uses.tables.slot_name(it))).join(", ")
        }
        None => {
            let mut slots = 0..uses.tables.meanings.len() as Slot;
            let slot = slots.find(|&slot| uses.tables.slot_name(slot) == question);
            let range = bounds.ranges.always(slot.unwrap_or_else(|| panic!("no {question}")));
            match (range.members(8), range.stride()) {
                (Some(all), _) => Vec::from_iter(all.iter().map(f64::to_string)).join(", "),
                (None, Some(1)) => format!("{} to {}", range.low, range.high),
                (None, Some(step)) => format!("{} to {} by {step}", range.low, range.high),
                (None, None) => format!("{:.2} to {:.2}", range.low, range.high),
            }
        }
    }
}

/// Gives the lines that are wrong, as they should be.
fn mistakes(case: &str) -> Vec<String> {
    let (title, rest) = case.split_once('\n').unwrap();
    let (claims, text): (Vec<_>, Vec<_>) = rest.lines().partition(|line| line.starts_with("> "));
    let text = text.join("\n") + "\n";
    let load = match &text[..2] {
        "ti" => dendry,
        "::" => twee,
        _ => yaml,
    };
    let setup = Setup::new(&load(&text));
    let runs = Vec::from_iter((0..20).map(|number| run(&Simulation::new(setup.clone()), number)));
    assert!(!claims.is_empty(), "{title}");
    let mistake = |claim: &str| {
        let (asked, expected) = claim[2..].split_once(": ").unwrap();
        let later = asked.strip_prefix("after turn ").and_then(|it| it.split_once(", "));
        let (since, turns, question) = match later {
            Some((turn, question)) => {
                let turn: usize = turn.parse().unwrap();
                (Some(&runs[0][turn].0), runs[0][turn + 1..].to_vec(), question)
            }
            None => (None, runs.concat(), asked),
        };
        let found = with_prover(&setup, |uses, prover| {
            match prover.bounds(since, &vec![false; uses.targets.len()], 200_000, &mut 0) {
                Some(bounds) => match hold(uses, &bounds, since, &turns) {
                    Ok(()) => answer(uses, prover, &bounds, question),
                    Err(lie) => lie,
                },
                None => "no proof".into(),
            }
        });
        (found != expected).then(|| format!("{title}\n> {asked}: {found}"))
    };
    claims.into_iter().filter_map(mistake).collect()
}

#[test]
fn each_case_is_proven_as_it_says() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/check/tests/cases.txt");
    let all = std::fs::read_to_string(path).unwrap().replace('\r', "");
    let mistakes = Vec::from_iter(all.split("\n== ").skip(1).flat_map(mistakes));
    assert!(mistakes.is_empty(), "\n{}", mistakes.join("\n"));
}
