//! Picks the values of a distribution that a search should try.
//!
//! A draw has endless values, but few *grades*: what is left of it once it has been compared, or
//! written to a quality. Where the grade only rises or only falls with the draw, halving finds
//! each step of it, however far out in a tail.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Eval, Facts, Node, NodeId, Op, Slot, Values};
use storydeck_engine::internal::model::{Arith, Sampling};

use crate::player::PlayerDice;
use crate::uses::Uses;

/// The most values of one draw that are listed.
const WIDEST: usize = 128;

/// The most that are tried where no list would be whole.
const SOME: usize = 12;

/// A wild draw stays below this, lest it feed on itself until a number overflows.
const WILDEST: f64 = 1e9;

/// How much of a quality's value a state's key keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grain {
    Nothing,
    /// Its place among its thresholds.
    Bands,
    Values,
}

/// What becomes of a draw.
#[derive(Clone, Copy)]
enum Fate {
    Compared(NodeId, NodeId),
    Written(Slot, NodeId, Grain),
}

pub(super) struct Draws<'a> {
    uses: &'a Uses<'a>,
    /// By draw: its fate, and whether that moves one way with it and hangs on no other dice.
    fates: FxHashMap<NodeId, (Fate, bool)>,
}

/// Whether the expression draws from a distribution.
pub(super) fn has_draw(tables: &Compiled, id: NodeId) -> bool {
    let mut found = matches!(tables.arena.node(id), Node::Sample(..));
    tables.arena.each_operand(id, &mut |part| found = found || has_draw(tables, part));
    found
}

/// Numbers the stretches between rising thresholds, and the thresholds themselves.
pub(super) fn band(thresholds: &[f64], value: f64) -> f64 {
    let below = thresholds.partition_point(|&it| it < value);
    (below + thresholds.partition_point(|&it| it <= value)) as f64
}

impl<'a> Draws<'a> {
    pub(super) fn new(uses: &'a Uses<'a>, facts: &[Facts], grain: impl Fn(Slot) -> Grain) -> Self {
        let mut draws = Self { uses, fates: FxHashMap::default() };
        for op in &uses.tables.ops {
            match *op {
                Op::Set(slot, value) if facts[value.0 as usize].rolls => {
                    draws.trace(value, Some(Fate::Written(slot, value, grain(slot))), true, facts)
                }
                // Standing alone as a condition, a number is held against 0.
                Op::Unless(when, _) => {
                    draws.trace(when, Some(Fate::Compared(when, NodeId::ZERO)), true, facts)
                }
                _ => {}
            }
        }
        draws
    }

    fn trace(&mut self, id: NodeId, mut fate: Option<Fate>, mut is_steady: bool, facts: &[Facts]) {
        let (arena, rolls) = (&self.uses.tables.arena, |id: NodeId| facts[id.0 as usize].rolls);
        if !rolls(id) {
            return;
        }
        let mut rolling = Vec::new();
        arena.each_operand(id, &mut |part| rolling.extend(rolls(part).then_some(part)));
        match arena.node(id) {
            Node::Sample(..) => {
                self.fates.extend(fate.map(|fate| (id, (fate, is_steady && rolling.is_empty()))));
                is_steady = false;
            }
            Node::Compare(_, a, b) => (fate, is_steady) = (Some(Fate::Compared(a, b)), true),
            Node::Arith(Arith::Add | Arith::Subtract | Arith::Multiply, ..) => {}
            Node::Arith(Arith::Divide, _, by) if !rolls(by) => {}
            Node::Negate(_) | Node::Floor(_) | Node::Min(_) | Node::Max(_) => {}
            _ => is_steady = false,
        }
        rolling
            .iter()
            .for_each(|&part| self.trace(part, fate, is_steady && rolling.len() == 1, facts));
    }

    pub(super) fn are_any(&self) -> bool {
        !self.fates.is_empty()
    }

    fn graded<'b>(
        &'b self,
        sampling: &'b Sampling,
        node: NodeId,
        values: &'b Values,
    ) -> Option<Graded<'b>> {
        let &(fate, _) = self.fates.get(&node)?;
        Some(Graded { uses: self.uses, sampling, node, values, fate, work: 0 })
    }

    /// Values to try, the most ordinary first, and whether every other does as one of them does.
    pub(super) fn cases(
        &self,
        sampling: &Sampling,
        node: NodeId,
        values: &Values,
        work: &mut usize,
    ) -> (Vec<f64>, bool) {
        let [low, high] = sampling.support();
        let is_steady = self.fates.get(&node).is_some_and(|&(_, is_steady)| is_steady);
        let mut graded = self.graded(sampling, node, values);
        let all = graded.as_mut().filter(|_| is_steady).and_then(Graded::each_grade);
        let is_short = sampling.distribution.counts() && high - low < WIDEST as f64;
        let all = all.or_else(|| is_short.then(|| (0..=high as u32).map(f64::from).collect()));
        let is_all = all.is_some();
        let cases = all.unwrap_or_else(|| {
            let mut some = [0.0, -1.0, 1.0].map(|sds| sds_out(sampling, sds)).to_vec();
            if let Some(graded) = &mut graded {
                graded.coarsen();
                some.extend(graded.steps(SOME).0.into_iter().skip(1));
            }
            some.dedup();
            some
        });
        *work += graded.map_or(0, |graded| graded.work);
        (cases, is_all)
    }

    /// A value from loaded dice: an ordinary one, one that just passes some test, or a wild one.
    pub(super) fn loaded(
        &self,
        sampling: &Sampling,
        node: NodeId,
        values: &Values,
        dice: &mut PlayerDice,
        work: &mut u64,
    ) -> f64 {
        let sds = (dice.pick(601) as f64 - 300.0) / 100.0;
        let unusual = match dice.pick(8) {
            0 => Some(sds_out(sampling, sds * f64::from(2 << dice.pick(12))))
                .filter(|wild| wild.abs() < WILDEST),
            1 | 2 => self.graded(sampling, node, values).and_then(|mut graded| {
                graded.coarsen();
                let found = graded.any_step(dice);
                *work += graded.work as u64 / 2;
                found
            }),
            _ => None,
        };
        unusual.unwrap_or_else(|| sds_out(sampling, sds))
    }
}

/// A value about this many standard deviations from the mean, with few digits.
fn sds_out(sampling: &Sampling, sds: f64) -> f64 {
    let ([mean, sd], [low, high]) = (sampling.moments(), sampling.support());
    let scale = scales(sd / 100.0).next().unwrap_or(1.0);
    let value = ((mean + sds * sd) * scale).round() / scale;
    // The very end of a support is too rare to be ordinary, and dividing by it can overflow.
    match sampling.distribution.counts() || (low < value && value < high) {
        true => sampling.nearest(value),
        false if sds == 0.0 => sampling.middle(),
        false => sampling
            .nearest(mean + (value.clamp(low, high) - mean) * (1.0 - 0.1 / (1.0 + sds.abs()))),
    }
}

/// Powers of ten that round to this step, and then to ever finer ones.
fn scales(step: f64) -> impl Iterator<Item = f64> {
    let powers = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(16);
    powers.filter(move |scale| scale * step >= 1.0)
}

/// One draw, at the moment when it is made.
struct Graded<'a> {
    uses: &'a Uses<'a>,
    sampling: &'a Sampling,
    node: NodeId,
    values: &'a Values,
    fate: Fate,
    work: usize,
}

impl Graded<'_> {
    /// `None` if the run would fail.
    fn grade(&mut self, drawn: f64) -> Option<f64> {
        self.work += 1;
        let eval = Eval::new(self.uses.tables, self.values);
        let number = |id: NodeId| eval.supposing(id, self.node, drawn).ok();
        match self.fate {
            Fate::Compared(a, b) => Some(band(&[number(b)?], number(a)?)),
            Fate::Written(slot, value, grain) => {
                let value = self.uses.tables.rules[slot as usize].fit(number(value)?, true);
                Some(match grain {
                    Grain::Nothing => 0.0,
                    Grain::Bands => band(&self.uses.thresholds[slot as usize], value),
                    Grain::Values => value,
                })
            }
        }
    }

    /// From here on, tells only those values apart that some test does.
    fn coarsen(&mut self) {
        if let Fate::Written(_, _, grain @ Grain::Values) = &mut self.fate {
            *grain = Grain::Bands;
        }
    }

    /// One value of each grade, if there are few enough.
    fn each_grade(&mut self) -> Option<Vec<f64>> {
        let [low, high] = self.sampling.support();
        let width = (self.grade(high)? - self.grade(low)?).abs();
        let has_fractions = matches!(self.fate, Fate::Written(slot, _, Grain::Values)
            if !self.uses.tables.rules[slot as usize].rounds && !self.sampling.distribution.counts());
        if width >= WIDEST as f64 || has_fractions && width > 0.0 {
            return None;
        }
        let (cases, is_all) = self.steps(WIDEST);
        is_all.then_some(cases)
    }

    /// The middle, and the first value of each other grade on the way out to either end. Says
    /// whether both ends were come to.
    fn steps(&mut self, most: usize) -> (Vec<f64>, bool) {
        let middle = sds_out(self.sampling, 0.0);
        let (mut cases, mut is_all) = (vec![middle], true);
        for end in self.sampling.support() {
            let (mut from, last, stop) = (middle, self.grade(end), cases.len() + most);
            while let grade = self.grade(from)
                && grade != last
            {
                if cases.len() == stop {
                    is_all = false;
                    break;
                }
                from = self.first(from, end, |it| it != grade);
                cases.push(from);
            }
        }
        (cases, is_all)
    }

    /// The value nearest to the middle that comes up to a grade picked at random.
    fn any_step(&mut self, dice: &mut PlayerDice) -> Option<f64> {
        let (middle, end) = (self.sampling.middle(), self.sampling.support()[dice.pick(2)]);
        let (near, far) = (self.grade(middle)?, self.grade(end)?);
        let steps = (far - near).abs() as usize;
        let wanted = (steps > 0).then(|| 1 + dice.pick(steps))? as f64;
        Some(self.first(middle, end, |it| it.is_some_and(|it| (it - near).abs() >= wanted)))
    }

    /// The first value from `near` towards `far` whose grade passes, as that of `far` does. Then
    /// the value with the fewest digits that is just beyond it, and of the same grade.
    fn first(&mut self, mut near: f64, mut far: f64, passes: impl Fn(Option<f64>) -> bool) -> f64 {
        let is_upward = far > near;
        let next = self.sampling.nearest(near + if is_upward { 1.0 } else { -1.0 });
        if self.sampling.distribution.counts() && next != near && passes(self.grade(next)) {
            return next;
        }
        while let Some(halfway) = halfway(near, far) {
            let passed = passes(self.grade(self.sampling.nearest(halfway)));
            *(if passed { &mut far } else { &mut near }) = halfway;
        }
        let far = self.sampling.nearest(far);
        let (grade, outwards) = (self.grade(far), if is_upward { f64::ceil } else { f64::floor });
        let mut rounder =
            scales(self.sampling.moments()[1] / 10.0).map(|it| outwards(far * it) / it);
        rounder.find(|&it| self.sampling.can_give(it) && self.grade(it) == grade).unwrap_or(far)
    }
}

/// The number with as many others on either side of it, so that 64 halvings find any.
fn halfway(a: f64, b: f64) -> Option<f64> {
    // Turns the bits of a number into its rank, and back.
    let flip = |bits: i64| if bits < 0 { bits ^ i64::MAX } else { bits };
    let [a, b] = [a, b].map(|it| flip(it.to_bits() as i64));
    (a.abs_diff(b) > 1).then(|| f64::from_bits(flip(a.midpoint(b)) as u64))
}
