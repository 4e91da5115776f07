//! Proofs that something can never happen. None rests on a sample, or on script that was not understood.

mod admit;
mod body;
mod eval;
mod flow;
mod gains;
mod range;
mod slice;
mod support;

pub(super) use eval::{Local, Ranges};
pub(super) use range::{Range, gcd};
pub(super) use slice::Miss;
use storydeck_engine::internal::compiled::{Holds, Meaning, NEVER, Node, Slot, State, Values};
use storydeck_engine::{Setup, Value};

use crate::uses::Uses;
use flow::Flow;

/// Proves things about one deck.
pub(super) struct Prover<'a> {
    uses: &'a Uses<'a>,
    setup: &'a Setup,
    /// Before `world_start` and the opening.
    start: State,
    /// The values that a quality which holds text is followed through.
    constants: Vec<Value>,
    /// By slot: all that its declaration allows.
    declared: Vec<Range>,
}

/// What can happen from some state on.
pub(super) struct Bounds<'a> {
    /// Holds every value that each slot can take.
    pub(super) ranges: Ranges<'a>,
    /// By target: it may be reached.
    pub(super) live: Vec<bool>,
    /// By instruction: it may run.
    pub(super) ran: Vec<bool>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(uses: &'a Uses<'a>, setup: &'a Setup, start: State) -> Self {
        let (tables, slots) = (uses.tables, 0..uses.tables.meanings.len() as Slot);
        let mut constants = vec![Value::Unset, false.into(), true.into()];
        let starts = slots
            .clone()
            .flat_map(|slot| [&start.values, &tables.start].map(|it| it.any(tables, slot).clone()));
        let written = tables.arena.ids().filter_map(|id| match tables.arena.node(id) {
            Node::Constant(at) => Some(tables.arena.constant(at).clone()),
            _ => None,
        });
        for value in starts.chain(written).chain((0..10).map(Value::from)) {
            if constants.len() < 500 && !constants.contains(&value) {
                constants.push(value);
            }
        }
        let declared = slots.map(|slot| {
            let rule = &tables.rules[slot as usize];
            let range = match (&tables.meanings[slot as usize], tables.holds(slot)) {
                (Meaning::Since(_), _) => Range::between(0.0, NEVER, true),
                (Meaning::Turn | Meaning::Played(_), _) => Range::between(0.0, f64::INFINITY, true),
                (_, Holds::Flag) => Range::between(0.0, 1.0, true),
                (_, Holds::Listed(list)) => {
                    Range::between(0.0, tables.lists[list as usize].names.len() as f64 - 1.0, true)
                }
                (_, Holds::Text(_) | Holds::Any(_)) => Range::ANY,
                (_, holds) => {
                    Range::between(rule.min.min(rule.max), rule.max, holds == Holds::Whole)
                }
            };
            // A start is never clamped.
            let starts = [&start.values, &tables.start].map(|values| values.numbers[slot as usize]);
            starts
                .into_iter()
                .filter(|start| start.is_finite())
                .map(Range::just)
                .fold(range, Range::join)
        });
        Self { uses, setup, declared: declared.collect(), start, constants }
    }

    /// The values that every run has before `world_start`.
    pub(super) fn start(&self) -> &Values {
        &self.start.values
    }

    /// An evaluator that knows only what the declarations say.
    pub(super) fn declared(&self) -> Ranges<'_> {
        Ranges::new(self.uses, &self.constants, self.declared.clone())
    }

    /// All that can happen from a state between turns, or else from the start, given that what is
    /// `banned` cannot. `None` if nothing could be proven within the budget.
    pub(super) fn bounds(
        &self,
        from: Option<&State>,
        banned: &[bool],
        budget: u64,
        spent: &mut u64,
    ) -> Option<Bounds<'_>> {
        let (uses, origin) = (self.uses, from.unwrap_or(&self.start));
        if uses.has_unknown {
            return None;
        }
        let (mut limits, mut bounds) = (self.declared.clone(), None);
        // Each round knows better what can be played, and so what can be earned.
        for _ in 0..4 {
            let mut flow =
                Flow::new(self.ranges_at(origin), self.setup, &limits, banned, origin, None);
            let is_complete = flow.run(Local::default(), from.is_some(), budget);
            *spent += flow.steps;
            if !is_complete {
                break;
            }
            let tighter = gains::limits(&mut flow, &limits);
            *spent += uses.tables.ops.len() as u64 / 4;
            let Flow { ranges: Ranges { always, .. }, live, ran, .. } = flow;
            let is_settled = always
                .iter()
                .zip(&tighter)
                .all(|(range, limit)| limit.low <= range.low && range.high <= limit.high);
            bounds = Some(Bounds { ranges: Ranges::new(uses, &self.constants, always), live, ran });
            if is_settled {
                break;
            }
            limits = tighter;
        }
        bounds
    }

    /// Each slot's value in a state, and all that time or the game can make of it.
    fn ranges_at(&self, state: &State) -> Ranges<'_> {
        let (tables, mut ranges) = (self.uses.tables, self.declared());
        for (slot, meaning) in
            (0..).zip(&tables.meanings).filter(|(slot, _)| !self.uses.external[*slot as usize])
        {
            let now = opening_range(&ranges, &state.values, slot);
            ranges.always[slot as usize] = match meaning {
                Meaning::Turn => Range::between(now.low, f64::INFINITY, true),
                Meaning::Since(_) => Range::between(now.low, NEVER, true),
                // Any other choice can take its place.
                Meaning::Chose(_) => now.join(Range::just(0.0)),
                _ => now,
            };
        }
        for &(slot, formula) in &tables.derived {
            ranges.always[slot as usize] =
                ranges.number(formula, &Local::default()).unwrap_or(Range::just(0.0));
        }
        ranges
    }
}

/// The range that holds just a slot's value.
fn opening_range(ranges: &Ranges<'_>, values: &Values, slot: Slot) -> Range {
    match values.numbers[slot as usize] {
        number if number.is_finite() => Range::just(number),
        _ => ranges.places(Some(&[values.any(ranges.uses.tables, slot).clone()])),
    }
}
