//! Evaluates expressions over ranges, and narrows ranges by what a condition demands.

use storydeck_engine::Value;
use storydeck_engine::internal::compiled::{Holds, Node, NodeId, Slot, loose_apply};
use storydeck_engine::internal::model::{Arith, Builtin, Compare, Loose};

use super::range::Range;
use super::support::support;
use crate::uses::Uses;

/// How many derived qualities deep a formula is worked through.
const DEPTH: u32 = 3;

/// The most values of one expression that are listed.
const LISTED: usize = 4096;

/// What is known at one place in a run, beyond what always holds. Sorted by slot.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Local(pub(super) Vec<(Slot, Range)>);

/// A copy is nearly always narrowed further, so it has room for that.
impl Clone for Local {
    fn clone(&self) -> Self {
        let mut copy = Vec::with_capacity(if self.0.is_empty() { 0 } else { self.0.len() + 2 });
        copy.extend_from_slice(&self.0);
        Self(copy)
    }
}

impl Local {
    pub(super) fn get(&self, slot: Slot) -> Option<Range> {
        self.0.iter().find(|(known, _)| *known == slot).map(|&(_, range)| range)
    }

    pub(super) fn set(&mut self, slot: Slot, range: Range) {
        match self.0.binary_search_by_key(&slot, |&(known, _)| known) {
            Ok(at) => self.0[at].1 = range,
            Err(at) => self.0.insert(at, (slot, range)),
        }
    }

    /// What is known whichever of the two ways play came.
    pub(super) fn join(mut self, other: &Self) -> Self {
        self.0.retain_mut(|(slot, range)| {
            other.get(*slot).map(|theirs| *range = range.join(theirs)).is_some()
        });
        self
    }
}

/// The ranges that hold at all times, and an evaluator over them.
///
/// A slot that holds text has the range of its places in `constants`, or [`Range::ANY`].
pub(crate) struct Ranges<'a> {
    pub(super) uses: &'a Uses<'a>,
    pub(super) always: Vec<Range>,
    pub(super) constants: &'a [Value],
    /// The slots of `always` that have been read.
    pub(super) read: Vec<Slot>,
    depth: u32,
}

impl<'a> Ranges<'a> {
    pub(super) fn new(uses: &'a Uses<'a>, constants: &'a [Value], always: Vec<Range>) -> Self {
        Self { uses, always, constants, read: Vec::new(), depth: 0 }
    }

    pub(crate) fn always(&self, slot: Slot) -> Range {
        self.always[slot as usize]
    }

    /// Whether these tests can all pass at once, as far as ranges can tell.
    pub(crate) fn allows(&mut self, tests: &[(NodeId, bool)]) -> bool {
        self.read.clear();
        self.narrow_all(Local::default(), tests).is_some()
    }

    pub(super) fn slot(&mut self, slot: Slot, local: &Local) -> Option<Range> {
        let range = local.get(slot).unwrap_or_else(|| {
            self.read.push(slot);
            self.always[slot as usize]
        });
        match self.uses.tables.formula(slot) {
            Some(formula) if !local.0.is_empty() && self.depth < DEPTH => {
                self.deeper(|ranges| ranges.number(formula, local))?.meet(range)
            }
            _ => Some(range),
        }
    }

    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// `None` if the expression can only fail.
    pub(crate) fn number(&mut self, id: NodeId, local: &Local) -> Option<Range> {
        let arena = &self.uses.tables.arena;
        let negated = |range: Range| Range::just(0.0).arith(Arith::Subtract, range);
        match arena.node(id) {
            Node::Number(number) => Some(Range::just(number.0)),
            Node::Missing(_) => Some(Range::just(0.0)),
            Node::Read(slot) => self.slot(slot, local),
            Node::Test(..)
            | Node::Not(_)
            | Node::All(_)
            | Node::Any(_)
            | Node::Compare(..)
            | Node::In(..)
            | Node::AsFlag(_) => {
                let (may_hold, may_fail) = self.truth(id, local);
                Range::flag(may_hold, may_fail)
            }
            Node::Arith(op, a, b) => self.number(a, local)?.arith(op, self.number(b, local)?),
            Node::Negate(a) => negated(self.number(a, local)?),
            Node::Abs(a) => {
                let a = self.number(a, local)?;
                let sides = [Some(a), negated(a)]
                    .map(|side| side?.passing(Compare::AtLeast, Range::just(0.0)));
                sides.into_iter().flatten().reduce(Range::join)
            }
            Node::Floor(a) => Some(self.number(a, local)?.floor()),
            node @ (Node::Min(parts) | Node::Max(parts)) => {
                let pick = if matches!(node, Node::Min(_)) { f64::min } else { f64::max };
                let parts: Option<Vec<_>> =
                    arena.list(parts).iter().map(|&part| self.number(part, local)).collect();
                let both = |a: Range, b: Range| {
                    Range::between(
                        pick(a.low, b.low),
                        pick(a.high, b.high),
                        a.is_whole() && b.is_whole(),
                    )
                };
                parts?.into_iter().reduce(both)
            }
            Node::Chance(odds) => self
                .number(odds, local)
                .and_then(|odds| Range::flag(odds.high > 0.0, odds.low < 1.0)),
            Node::Random(low, high) => Some(Range::between(
                self.number(low, local)?.low,
                self.number(high, local)?.high,
                true,
            )),
            Node::Sample(of, operands) => {
                let mut arguments = [Range::just(0.0); 3];
                for (argument, &operand) in arguments.iter_mut().zip(arena.list(operands)) {
                    *argument = self.number(operand, local)?;
                }
                support(of, arguments)
            }
            Node::Unknown(_) => Some(Range::ANY),
            Node::Position(list, name) => {
                let list = &self.uses.tables.lists[list as usize];
                let Some(names) = self.values(name, local) else {
                    return Some(Range::between(0.0, list.names.len() as f64 - 1.0, true));
                };
                names
                    .iter()
                    .filter_map(|name| list.position(name.as_text()?))
                    .map(Range::just)
                    .reduce(Range::join)
            }
            Node::Loose(Loose::Call(Builtin::Number), ..) => match self.values(id, local) {
                Some(values) => {
                    values.iter().filter_map(Value::as_number).map(Range::just).reduce(Range::join)
                }
                None => Some(Range::ANY),
            },
            Node::Constant(_)
            | Node::ReadAny(_)
            | Node::NameIn(..)
            | Node::Level(_)
            | Node::Loose(..) => match self.values(id, local) {
                Some(values) => Range::flag(
                    values.iter().any(Value::is_true),
                    !values.iter().all(Value::is_true),
                ),
                None => Range::flag(true, true),
            },
        }
    }

    /// Whether a condition may hold, and whether it may fail.
    fn truth(&mut self, id: NodeId, local: &Local) -> (bool, bool) {
        let arena = &self.uses.tables.arena;
        let both = |op: Compare, sides: Option<(Range, Range)>| {
            sides.map_or((false, false), |(a, b)| {
                (a.passing(op, b).is_some(), a.passing(op.opposite(), b).is_some())
            })
        };
        match arena.node(id) {
            Node::Test(slot, op, number) => {
                both(op, self.slot(slot, local).zip(Some(Range::just(number.0))))
            }
            Node::Compare(op, a, b) => both(op, self.number(a, local).zip(self.number(b, local))),
            Node::AsFlag(a) => self.truth(a, local),
            Node::Not(a) => {
                let (may_hold, may_fail) = self.truth(a, local);
                (may_fail, may_hold)
            }
            node @ (Node::All(parts) | Node::Any(parts)) => {
                let is_all = matches!(node, Node::All(_));
                // Whether the list can be gone through to its end, and whether it can stop short.
                let (mut through, mut short) = (true, false);
                for &part in arena.list(parts) {
                    let (may_hold, may_fail) = self.truth(part, local);
                    short |= through && if is_all { may_fail } else { may_hold };
                    through &= if is_all { may_hold } else { may_fail };
                }
                if is_all { (through, short) } else { (short, through) }
            }
            Node::In(a, items) => {
                let Some(a) = self.number(a, local) else { return (false, false) };
                let items: Vec<_> =
                    arena.list(items).iter().filter_map(|&item| self.number(item, local)).collect();
                let outside =
                    items.iter().try_fold(a, |rest, &item| rest.passing(Compare::Unequal, item));
                (items.iter().any(|&item| a.meet(item).is_some()), outside.is_some())
            }
            _ => both(Compare::Unequal, self.number(id, local).zip(Some(Range::just(0.0)))),
        }
    }

    /// Every value that an expression of any kind can give, if they can be listed.
    pub(super) fn values(&mut self, id: NodeId, local: &Local) -> Option<Vec<Value>> {
        let tables = self.uses.tables;
        let mut members = |id: NodeId| {
            self.number(id, local).map_or(Some(Vec::new()), |range| range.members(LISTED))
        };
        Some(match tables.arena.node(id) {
            Node::Constant(at) => vec![tables.arena.constant(at).clone()],
            Node::AsFlag(_) => {
                members(id)?.into_iter().map(|flag| Value::Flag(flag != 0.0)).collect()
            }
            Node::NameIn(list, at) => {
                members(at)?.into_iter().map(|at| tables.lists[list as usize].value(at)).collect()
            }
            Node::Level(slot) => tables.qualities[slot as usize]
                .levels
                .iter()
                .map(|(name, _)| Value::Text(name.clone()))
                .collect(),
            Node::Unknown(_) => return None,
            Node::ReadAny(slot) => {
                let places = self.slot(slot, local)?.members(LISTED)?;
                places
                    .into_iter()
                    .filter_map(|at| self.constants.get(at as usize).cloned())
                    .collect()
            }
            Node::Loose(op, a, b) => {
                let (left, right) = (self.values(a, local)?, self.values(b, local)?);
                if left.len() * right.len() > LISTED {
                    return None;
                }
                let results = left
                    .iter()
                    .flat_map(|a| right.iter().map(move |b| (a, b)))
                    .filter_map(|(a, b)| loose_apply(op, a, b).ok());
                let mut results: Vec<_> = results.collect();
                results.dedup();
                // The right side of `||` may fail, and not be reached.
                results.extend(
                    left.into_iter().filter(|a| op == Loose::Or && right.is_empty() && a.is_true()),
                );
                results
            }
            _ => members(id)?.into_iter().map(Value::Number).collect(),
        })
    }

    /// The range that stands for these values in a slot that holds text.
    pub(super) fn places(&self, values: Option<&[Value]>) -> Range {
        let place = |value: &Value| {
            self.constants
                .iter()
                .position(|known| known == value)
                .map_or(Range::ANY, |at| Range::just(at as f64))
        };
        values.and_then(|values| values.iter().map(place).reduce(Range::join)).unwrap_or(Range::ANY)
    }

    pub(super) fn narrow_all(&mut self, local: Local, tests: &[(NodeId, bool)]) -> Option<Local> {
        tests.iter().try_fold(local, |local, &(node, wanted)| self.narrow(local, node, wanted))
    }

    /// What is known once a condition has come out as `wanted`. `None` if it cannot.
    pub(super) fn narrow(&mut self, mut local: Local, id: NodeId, wanted: bool) -> Option<Local> {
        let (tables, arena) = (self.uses.tables, &self.uses.tables.arena);
        let relation = |op: Compare| if wanted { op } else { op.opposite() };
        match (arena.node(id), wanted) {
            _ if id == NodeId::ONE => return wanted.then_some(local),
            (Node::Not(inner), _) => return self.narrow(local, inner, !wanted),
            (Node::AsFlag(inner), _) => return self.narrow(local, inner, wanted),
            (Node::All(parts), true) | (Node::Any(parts), false) => {
                return arena
                    .list(parts)
                    .iter()
                    .try_fold(local, |local, &part| self.narrow(local, part, wanted));
            }
            (Node::All(parts) | Node::Any(parts), _) => {
                let ways = arena
                    .list(parts)
                    .iter()
                    .filter_map(|&part| self.narrow(local.clone(), part, wanted));
                return ways.reduce(|a, b| a.join(&b));
            }
            (Node::Test(slot, op, number), _) => {
                self.restrict(&mut local, slot, relation(op), Range::just(number.0))?
            }
            (Node::Read(slot), _) => {
                self.restrict(&mut local, slot, relation(Compare::Unequal), Range::just(0.0))?;
                if let Some(formula) = tables
                    .formula(slot)
                    .filter(|_| self.depth < DEPTH && tables.holds(slot) == Holds::Flag)
                {
                    return self.deeper(|ranges| ranges.narrow(local, formula, wanted));
                }
            }
            (Node::In(a, items), _) if let Node::Read(slot) = arena.node(a) => {
                let items: Vec<_> = arena
                    .list(items)
                    .iter()
                    .filter_map(|&item| self.number(item, &local))
                    .collect();
                match wanted {
                    true => self.restrict(
                        &mut local,
                        slot,
                        Compare::Equal,
                        items.into_iter().reduce(Range::join)?,
                    )?,
                    false => items.into_iter().try_for_each(|item| {
                        self.restrict(&mut local, slot, Compare::Unequal, item)
                    })?,
                }
            }
            (Node::Compare(op, a, b), _) => {
                let (left, right) = (self.number(a, &local)?, self.number(b, &local)?);
                left.passing(relation(op), right)?;
                for (side, op, other) in
                    [(a, relation(op), right), (b, relation(op).mirrored(), left)]
                {
                    if let Node::Read(slot) = arena.node(side) {
                        self.restrict(&mut local, slot, op, other)?;
                    }
                }
            }
            _ => {
                let (may_hold, may_fail) = self.truth(id, &local);
                return (if wanted { may_hold } else { may_fail }).then_some(local);
            }
        }
        Some(local)
    }

    fn restrict(&mut self, local: &mut Local, slot: Slot, op: Compare, other: Range) -> Option<()> {
        let range = self.slot(slot, local)?.passing(op, other)?;
        local.set(slot, range);
        Some(())
    }
}
