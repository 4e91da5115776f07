//! Settles each target, working upwards from the cheapest means.

use rustc_hash::FxHashMap;
use storydeck_engine::Diagnostic;

use super::causes::{Diagnosed, Diagnosis};
use super::proof::Miss;
use super::search::{Graph, guide, quicken};
use super::words::count;
use super::{Budget, Finding, Target, Work, lints};
use crate::uses::Uses;

pub(super) struct Settled {
    /// By target: proven unreachable.
    pub(super) dead: Vec<bool>,
    /// How near each came that a slice proved.
    misses: FxHashMap<Target, Miss>,
    guided_turns: u64,
}

/// Proves what it can of all that the random runs and the graph have not reached, and searches for the rest.
pub(super) fn settle(work: &mut Work<'_>, graph: &Graph, budget: &Budget) -> Settled {
    let (uses, prover) = (work.uses, work.prover);
    let mut settled = Settled {
        dead: vec![false; uses.targets.len()],
        misses: FxHashMap::default(),
        guided_turns: 0,
    };
    if graph.is_complete() {
        let unseen = uses
            .targets
            .iter()
            .zip(&graph.seen)
            .map(|(&target, &seen)| !seen && work.is_open(target));
        settled.dead = unseen.collect();
    }
    let prove = |dead: &mut Vec<bool>, spent: &mut u64| {
        let bounds = prover.bounds(None, dead, budget.fixpoint, spent)?;
        dead.iter_mut().zip(&bounds.live).for_each(|(dead, live)| *dead |= !live);
        Some(bounds)
    };
    let live = |dead: &[bool]| dead.iter().map(|dead| !dead).collect::<Vec<_>>();
    let mut bounds = prove(&mut settled.dead, &mut 0);
    // Most of what is left is only rare, and a short search spares the slices from trying those.
    settled.guided_turns = guide(work, &live(&settled.dead), budget.guided / 4);

    let mut spent = 0;
    let mut targets = uses.targets.clone();
    targets.sort_by_key(|&target| !work.is_weighty(target));
    for target in targets {
        let is_left = |dead: &[bool], target| work.is_open(target) && !dead[uses.place(target)];
        let Some(known) =
            bounds.as_ref().filter(|_| spent < budget.slices && !work.progress.is_stopped())
        else {
            break;
        };
        // What stands behind another such target falls with it.
        let is_next = |way: &crate::uses::Way| way.via.is_none_or(|via| !work.is_open(via));
        if !is_left(&settled.dead, target) || !uses.ways(target).iter().any(is_next) {
            continue;
        }
        let steps = if work.is_weighty(target) { budget.slice } else { budget.slice / 16 };
        if let Some(miss) = prover.slice(known, &settled.dead, target, steps, &mut spent) {
            settled.dead[uses.place(target)] = true;
            settled.misses.insert(target, miss);
            bounds = prove(&mut settled.dead, &mut spent).or(bounds);
        }
    }
    work.seed = !work.seed;
    settled.guided_turns += guide(work, &live(&settled.dead), budget.guided - budget.guided / 4);
    if !graph.is_complete() {
        quicken(work, &live(&settled.dead), budget.guided / 3);
    }

    // A real run outweighs any proof.
    debug_assert!(
        uses.targets
            .iter()
            .all(|&target| work.is_open(target) || !settled.dead[uses.place(target)])
    );
    uses.targets
        .iter()
        .for_each(|&target| settled.dead[uses.place(target)] &= work.is_open(target));
    settled
}

impl Settled {
    /// The findings that need no run, and the proof of each unreachable target in words.
    pub(super) fn explain(
        &mut self,
        work: &Work<'_>,
        faults: &[Diagnostic],
        states: Option<usize>,
        budget: &Budget,
    ) -> (Vec<Finding>, FxHashMap<Target, String>) {
        let (uses, prover, mut spent) = (work.uses, work.prover, 0);
        let bounds = || prover.bounds(None, &self.dead, budget.fixpoint, &mut 0);
        // A slice must not take for granted what it is to explain.
        let (none, mut unaided) = (vec![false; self.dead.len()], None);
        let mut slice = |target| {
            self.misses.remove(&target).or_else(|| {
                let bounds = unaided
                    .get_or_insert_with(|| prover.bounds(None, &none, budget.fixpoint, &mut 0));
                let bounds = bounds.as_ref().filter(|_| spent < budget.slices)?;
                prover.slice(bounds, &none, target, budget.slice / 2, &mut spent)
            })
        };
        let (dead, declared) = (&self.dead, prover.declared());
        let mut diagnosis = Diagnosis {
            uses,
            bounds: bounds(),
            declared,
            dead,
            faults,
            slice: &mut slice,
            states,
            live_links: Default::default(),
        };
        let Diagnosed { findings: mut roots, proofs } = diagnosis.run();

        let mut findings = lints::faults(faults, &mut roots);
        findings.extend(lints::qualities(uses, prover.start(), faults, &roots));
        findings.extend(lints::tags(uses, &roots));
        if let Some(bounds) = &mut diagnosis.bounds {
            findings.extend(lints::conditions(uses, bounds, &mut diagnosis.declared));
        }
        findings.extend(roots.into_values());
        (findings, proofs)
    }

    /// What was tried for all that is unknown, in words.
    pub(super) fn tried(&self, uses: &Uses<'_>, runs: u64, states: usize) -> String {
        let proofs = match uses.has_unknown {
            true => "no proof, since script that was not understood may do anything",
            false => "proofs from the values that qualities can take",
        };
        let (runs, states) = (count(runs, "random run"), count(states as u64, "state"));
        format!(
            "{runs}, the {states} nearest the start, {} of guided search, and {proofs}",
            count(self.guided_turns, "turn")
        )
    }
}
