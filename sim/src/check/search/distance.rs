//! How far a state is from a target, and what might bring it nearer.

use rustc_hash::FxHashSet;
use storydeck_engine::internal::compiled::{Eval, Holds, Node, NodeId, Slot, Values};
use storydeck_engine::internal::model::Compare;

use crate::Target;
use crate::uses::{Test, Uses, Way};

/// How far back the cards that lead to a target are followed.
const CHAIN: usize = 12;

/// The tests between a search and its target.
pub(super) struct Aim {
    pub(super) target: Target,
    tests: Vec<Test>,
    /// The tests of the cards that write what those read. They count for less.
    further: Vec<Test>,
    /// What is worth picking: the way to the target, and the ways to those writers.
    pub(super) helps: FxHashSet<Target>,
    /// The slots that the tests read.
    pub(super) slots: Vec<Slot>,
}

impl Aim {
    /// `pick` chooses among several ways.
    pub(super) fn new(
        uses: &Uses<'_>,
        target: Target,
        live: &[bool],
        pick: &mut impl FnMut(usize) -> usize,
    ) -> Self {
        let mut aim = Self {
            target,
            tests: Vec::new(),
            further: Vec::new(),
            helps: FxHashSet::default(),
            slots: Vec::new(),
        };
        let mut chain = |helps: &mut FxHashSet<Target>, mut way: Way| {
            let mut tests = std::mem::take(&mut way.tests);
            for _ in 0..CHAIN {
                let Some(via) = way.via.filter(|&via| helps.insert(via)) else { break };
                let mut ways = uses.ways(via);
                ways.retain(|way| way.via.is_none_or(|via| live[uses.place(via)]));
                // Everything leads to a hub, so the way there is no clue.
                if ways.is_empty() || ways.len() > 8 && via != target {
                    break;
                }
                way = ways.swap_remove(pick(ways.len()));
                tests.append(&mut way.tests);
            }
            tests
        };
        aim.tests = chain(&mut aim.helps, Way { via: Some(target), tests: Vec::new() });
        let nodes = aim.tests.iter().map(|test| test.0).chain(uses.deciders(target, &[]));
        aim.slots = uses.inputs(nodes);
        for &slot in aim.slots.iter().take(16) {
            let wanted: Vec<_> = aim
                .tests
                .iter()
                .filter_map(|&test| uses.threshold(test))
                .filter(|it| it.0 == slot)
                .collect();
            let helpful = |at: &&u32| {
                wanted.is_empty()
                    || wanted.iter().any(|&(_, op, number)| uses.may_help(**at, op, number))
            };
            let movers = uses.movers[slot as usize]
                .iter()
                .map(|&via| Way { via: Some(via), tests: Vec::new() });
            let ways: Vec<_> = uses.writers[slot as usize]
                .iter()
                .filter(helpful)
                .map(|&at| uses.way_to(at))
                .chain(movers)
                .take(48)
                .collect();
            let is_only_way = ways.len() == 1;
            for way in ways {
                let tests = chain(&mut aim.helps, way);
                aim.further.extend(tests.into_iter().filter(|_| is_only_way));
            }
        }
        aim.slots = uses.inputs(
            aim.tests
                .iter()
                .chain(&aim.further)
                .map(|test| test.0)
                .chain(uses.deciders(target, &[])),
        );
        aim
    }

    pub(super) fn cost(&self) -> u64 {
        (self.tests.len() + self.further.len()) as u64 / 8
    }

    /// A number for the values of the first few slots that the tests read.
    pub(super) fn profile(&self, uses: &Uses<'_>, values: &Values, few: usize) -> u64 {
        let bands =
            self.slots.iter().take(few).map(|&slot| uses.band(slot, values.numbers[slot as usize]));
        bands.fold(0, |profile, band| profile.wrapping_mul(0x9e37_79b9).wrapping_add(band as u64))
    }

    /// 0 when every test passes.
    pub(super) fn distance(&self, uses: &Uses<'_>, values: &Values) -> f64 {
        let eval = &mut Eval::new(uses.tables, values);
        let mut sum = |tests: &[Test]| {
            tests.iter().map(|&(node, wanted)| gap(uses, eval, node, wanted, 0)).sum::<f64>()
        };
        let (own, further) = (sum(&self.tests), sum(&self.further));
        let short = match self.target {
            Target::Objective(id) => {
                let objective = &uses.tables.objectives[id.index()];
                eval.number(objective.progress)
                    .map_or(1.0, |progress| (objective.target - progress).max(0.0))
            }
            _ => 0.0,
        };
        own + short + further / (further + 10.0)
    }
}

/// How far a condition is from coming out as wanted.
fn gap(uses: &Uses<'_>, eval: &mut Eval<'_>, id: NodeId, wanted: bool, depth: u32) -> f64 {
    let arena = &uses.tables.arena;
    let apart = |op: Compare, sides: Option<(f64, f64)>| match sides {
        Some((a, b)) if op.holds(a, b) == wanted => 0.0,
        Some((a, b)) => (a - b).abs().min(1e9) + 1.0,
        None => 1.0,
    };
    match (arena.node(id), wanted) {
        (Node::Not(inner), _) => gap(uses, eval, inner, !wanted, depth),
        (Node::All(parts), true) | (Node::Any(parts), false) => {
            arena.list(parts).iter().map(|&part| gap(uses, eval, part, wanted, depth)).sum()
        }
        (Node::All(parts) | Node::Any(parts), _) => arena
            .list(parts)
            .iter()
            .map(|&part| gap(uses, eval, part, wanted, depth))
            .fold(1e9, f64::min),
        (Node::Read(slot), _)
            if let Some(formula) = uses.tables.formula(slot).filter(|_| depth < 3) =>
        {
            gap(uses, eval, formula, wanted, depth + 1)
        }
        (Node::Test(slot, op, number), _)
            if !matches!(uses.tables.holds(slot), Holds::Listed(_)) =>
        {
            apart(op, eval.read(slot).ok().zip(Some(number.0)))
        }
        (Node::Compare(op, a, b), _) => apart(op, eval.number(a).ok().zip(eval.number(b).ok())),
        _ => f64::from(eval.odds(id) == Ok(f64::from(!wanted))) * 2.0,
    }
}
