//! Evaluates expressions against a playthrough's values.
//!
//! Inlining is forced only outside debug builds. With no optimisation it would make each level of
//! the recursion take several times the stack.

use super::{Node, NodeId, Num, Slot, Stretch, loose};
use crate::Value;
use crate::deck::Compiled;
use crate::model::{Arith, Builtin, Distribution, Loose, Sampling};
use crate::play::Values;

/// Why a run cannot go on.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    thiserror::Error,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// `/` or `%` with 0 on its right.
    #[error("division by zero")]
    DivisionByZero,
    /// A result beyond about 1.8e308.
    #[error("a number grew too large to hold")]
    Overflow,
    /// `random` with no whole number between its ends, or more than 2^53.
    #[error("`random` was given a range with no whole number in it, or too many")]
    BadRange,
    /// Cards that lead to one another without ever waiting for the player.
    #[error("cards lead on to one another without end")]
    EndlessChain,
    /// A jump to something that is not the id of a card.
    #[error("it leads to a card that does not exist")]
    NoSuchCard,
    /// A listed quality was given a name that is not in its list.
    #[error("a quality was given a value that is not in its list")]
    NotListed,
    /// Joined text passed 1 MB.
    #[error("a text grew too long to hold")]
    TextTooLong,
    /// A distribution in `world` or `world_start` was given arguments that it cannot take.
    #[error("a distribution was given a value that it cannot take, such as a mean or `sd` below 0")]
    BadDistribution,
    /// A checkpoint that is retried again and again within one turn.
    #[error("every try fails, so the retries never end")]
    EndlessRetry,
}

/// Where `chance`, `random` and distributions get their results.
pub trait Rolls {
    /// True with probability `odds`, which lies strictly between 0 and 1.
    fn chance(&mut self, odds: f64) -> bool;
    /// A whole number from `low` to `high`, which are whole and differ.
    fn random(&mut self, low: f64, high: f64) -> f64;
    /// What the draw at `node` gives, which can be more than one thing.
    fn sample(&mut self, sampling: &Sampling, _node: NodeId, _values: &Values) -> f64 {
        sampling.middle()
    }
}

/// An evaluator. The compiler lets dice stand only where `rolls` is given.
pub struct Eval<'a> {
    deck: &'a Compiled,
    values: &'a Values,
    rolls: Option<&'a mut dyn Rolls>,
}

impl<'a> Eval<'a> {
    /// For expressions without dice.
    #[inline]
    pub fn new(deck: &'a Compiled, values: &'a Values) -> Self {
        Self { deck, values, rolls: None }
    }

    /// For expressions that may roll.
    #[inline]
    pub fn rolling(deck: &'a Compiled, values: &'a Values, rolls: &'a mut dyn Rolls) -> Self {
        Self { deck, values, rolls: Some(rolls) }
    }

    /// Whether the condition holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn holds(&mut self, id: NodeId) -> Result<bool, Fault> {
        if id == NodeId::ONE { Ok(true) } else { self.test(id) }
    }

    /// Conditions are kept apart from [`compound`](Self::compound), which is slower to call.
    fn test(&mut self, id: NodeId) -> Result<bool, Fault> {
        let arena = &self.deck.arena;
        match arena.node(id) {
            Node::Test(slot, op, Num(number)) => Ok(op.holds(self.read(slot)?, number)),
            Node::Read(slot) => Ok(self.read(slot)? != 0.0),
            Node::Not(a) => Ok(!self.part(a)?),
            Node::All(list) => Ok(!self.any_is(arena.list(list), false)?),
            Node::Any(list) => self.any_is(arena.list(list), true),
            Node::Compare(op, a, b) => Ok(op.holds(self.number(a)?, self.number(b)?)),
            _ => Ok(self.number(id)? != 0.0),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part(&mut self, id: NodeId) -> Result<bool, Fault> {
        match self.deck.arena.node(id) {
            Node::Test(slot, op, Num(number)) => Ok(op.holds(self.read(slot)?, number)),
            _ => self.test(id),
        }
    }

    /// The expression as a number. A value of another kind gives 1 if it counts as true.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number(&mut self, id: NodeId) -> Result<f64, Fault> {
        match self.deck.arena.node(id) {
            Node::Number(Num(number)) => Ok(number),
            Node::Read(slot) => self.read(slot),
            _ => self.compound(id),
        }
    }

    /// The probability that the condition holds, over every result of its `chance` calls.
    pub fn odds(&self, id: NodeId) -> Result<f64, Fault> {
        let (mut script, mut total, mut always) = (Script::default(), 0.0, true);
        loop {
            (script.used, script.odds) = (0, 1.0);
            if Eval::rolling(self.deck, self.values, &mut script).holds(id)? {
                total += script.odds;
            } else {
                always = false;
            }
            // The last roll that passed fails next time, and those after it start afresh.
            let passed = !script.failed & ((1 << script.used) - 1);
            let Some(last) = passed.checked_ilog2() else {
                // Rounding must not blur certainty, either way.
                return Ok(if always { 1.0 } else { f64::min(total, 1f64.next_down()) });
            };
            script.failed = (script.failed | 1 << last) & ((2 << last) - 1);
        }
    }

    /// The expression as a number, if the draw at `node` gave `drawn` and all other dice fell in
    /// the middle.
    pub fn supposing(&self, id: NodeId, node: NodeId, drawn: f64) -> Result<f64, Fault> {
        Eval::rolling(self.deck, self.values, &mut Supposed { node, drawn }).number(id)
    }

    /// The number in a slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read(&self, slot: Slot) -> Result<f64, Fault> {
        let number = self.values.numbers[slot as usize];
        if number.is_nan() { Err(self.why_not_a_number(slot)) } else { Ok(number) }
    }

    /// A derived quality that could not be worked out holds NaN, and fails only when it is read.
    #[cold]
    fn why_not_a_number(&self, slot: Slot) -> Fault {
        self.values.faults.get(&slot).copied().unwrap_or(Fault::Overflow)
    }

    fn compound(&mut self, id: NodeId) -> Result<f64, Fault> {
        let arena = &self.deck.arena;
        Ok(match arena.node(id) {
            Node::Number(_) | Node::Read(_) => self.number(id)?,
            Node::Test(..) | Node::Not(_) | Node::All(_) | Node::Any(_) | Node::Compare(..) => {
                self.test(id)?.into()
            }
            Node::In(a, list) => {
                let a = self.number(a)?;
                for &item in arena.list(list) {
                    if self.number(item)? == a {
                        return Ok(1.0);
                    }
                }
                0.0
            }
            Node::Arith(op, a, b) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                match op.apply(a, b) {
                    result if result.is_finite() => result,
                    _ if b == 0.0 && matches!(op, Arith::Divide | Arith::Remainder) => {
                        return Err(Fault::DivisionByZero);
                    }
                    _ => return Err(Fault::Overflow),
                }
            }
            Node::Negate(a) => -self.number(a)?,
            Node::Abs(a) => self.number(a)?.abs(),
            Node::Floor(a) => self.number(a)?.floor(),
            Node::Min(list) => self.fold(arena.list(list), f64::INFINITY, f64::min)?,
            Node::Max(list) => self.fold(arena.list(list), f64::NEG_INFINITY, f64::max)?,
            Node::Chance(odds) => {
                let odds = self.number(odds)?;
                let rolls = self.rolls.as_mut();
                (odds >= 1.0 || odds > 0.0 && rolls.is_some_and(|rolls| rolls.chance(odds))).into()
            }
            Node::Random(low, high) => self.random(low, high)?,
            Node::Sample(of, operands) => self.sample(id, of, operands)?,
            Node::Unknown(a) => self.number(a)?,
            Node::Missing(_) => 0.0,
            Node::Position(list, name) => {
                let name = self.value(name)?;
                let list = &self.deck.lists[list as usize];
                name.as_text().and_then(|name| list.position(name)).ok_or(Fault::NotListed)?
            }
            Node::Loose(Loose::Call(Builtin::Number), ..) => {
                self.value(id)?.as_number().unwrap_or(0.0)
            }
            Node::Constant(_)
            | Node::ReadAny(_)
            | Node::AsFlag(_)
            | Node::NameIn(..)
            | Node::Level(_)
            | Node::Loose(..) => self.value(id)?.is_true().into(),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any_is(&mut self, parts: &[NodeId], wanted: bool) -> Result<bool, Fault> {
        for &part in parts {
            if self.part(part)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fold(
        &mut self,
        parts: &[NodeId],
        first: f64,
        pick: fn(f64, f64) -> f64,
    ) -> Result<f64, Fault> {
        parts.iter().try_fold(first, |best, &part| Ok(pick(best, self.number(part)?)))
    }

    fn random(&mut self, low: NodeId, high: NodeId) -> Result<f64, Fault> {
        const EXACT: f64 = (1u64 << 53) as f64;
        let (low, high) = (self.number(low)?.ceil(), self.number(high)?.floor());
        if low > high || high - low >= EXACT {
            return Err(Fault::BadRange);
        }
        Ok(match &mut self.rolls {
            Some(rolls) if low < high => rolls.random(low, high),
            _ => low,
        })
    }

    #[inline(never)]
    fn sample(&mut self, id: NodeId, of: Distribution, operands: Stretch) -> Result<f64, Fault> {
        let mut arguments = [0.0; 3];
        for (argument, &operand) in arguments.iter_mut().zip(self.deck.arena.list(operands)) {
            *argument = self.number(operand)?;
        }
        let sampling = Sampling::new(of, arguments).ok_or(Fault::BadDistribution)?;
        let [low, high] = sampling.support();
        Ok(match &mut self.rolls {
            Some(rolls) if low < high => rolls.sample(&sampling, id, self.values),
            _ => low,
        })
    }

    /// The expression as a value of any kind.
    pub fn value(&mut self, id: NodeId) -> Result<Value, Fault> {
        let deck = self.deck;
        Ok(match deck.arena.node(id) {
            Node::Constant(at) => deck.arena.constants[at as usize].clone(),
            Node::ReadAny(slot) => self.values.any(deck, slot).clone(),
            Node::AsFlag(a) => Value::Flag(self.holds(a)?),
            Node::NameIn(list, at) => deck.lists[list as usize].value(self.number(at)?),
            Node::Level(slot) => deck.qualities[slot as usize].level_at(self.read(slot)?),
            Node::Unknown(a) => self.value(a)?,
            Node::Loose(op, a, b) => {
                let a = self.value(a)?;
                if op == Loose::Or && a.is_true() {
                    return Ok(a);
                }
                return loose::apply(op, &a, &self.value(b)?);
            }
            _ => Value::Number(self.number(id)?),
        })
    }
}

struct Supposed {
    node: NodeId,
    drawn: f64,
}

impl Rolls for Supposed {
    fn chance(&mut self, odds: f64) -> bool {
        odds >= 0.5
    }

    fn random(&mut self, low: f64, high: f64) -> f64 {
        low.midpoint(high).floor()
    }

    fn sample(&mut self, sampling: &Sampling, node: NodeId, _values: &Values) -> f64 {
        if node == self.node { self.drawn } else { sampling.middle() }
    }
}

/// One way for the `chance` calls of a condition to fall.
#[derive(Default)]
struct Script {
    /// A bit for each roll, in order.
    failed: u32,
    used: u32,
    odds: f64,
}

impl Rolls for Script {
    fn chance(&mut self, odds: f64) -> bool {
        let passes = self.failed >> self.used & 1 == 0;
        self.used += 1;
        self.odds *= if passes { odds } else { 1.0 - odds };
        passes
    }

    fn random(&mut self, low: f64, _high: f64) -> f64 {
        low
    }
}
