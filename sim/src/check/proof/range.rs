//! A set that holds every value that a number can take, and perhaps more.

use storydeck_engine::internal::model::{Arith, Compare};

/// Whole numbers from here up to 127 above are known one by one.
const WINDOW: f64 = -16.0;

/// Larger whole numbers are not exact enough to have a stride.
const EXACT: f64 = 1e15;

/// Sets this small are worked through value by value.
const FEW: usize = 64;

/// Never empty. Its bounds may be infinite, though no value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub(crate) low: f64,
    pub(crate) high: f64,
    /// Set if every value is whole: each is `.1` more than a multiple of `.0`, which is 0 for a single value.
    grid: Option<(i64, i64)>,
    /// For whole numbers: which of the window's it holds.
    bits: u128,
}

impl Range {
    pub(crate) const ANY: Self =
        Self { low: f64::NEG_INFINITY, high: f64::INFINITY, grid: None, bits: 0 };

    pub(crate) fn just(value: f64) -> Self {
        let grid = (value.fract() == 0.0 && value.abs() < EXACT).then_some((0, value as i64));
        Self {
            low: value + 0.0,
            high: value + 0.0,
            grid,
            bits: if grid.is_some() { mask(value, value) } else { 0 },
        }
    }

    /// Everything from `low` to `high`, or just `low` if nothing lies between.
    pub(crate) fn between(low: f64, high: f64, whole: bool) -> Self {
        let (low, high) = (low.min(f64::MAX), high.max(f64::MIN));
        Self { low, high, grid: whole.then_some((1, 0)), bits: u128::MAX }
            .tidy()
            .unwrap_or(Self::just(low))
    }

    pub(crate) fn flag(may_hold: bool, may_fail: bool) -> Option<Self> {
        (may_hold || may_fail).then(|| Self::between((!may_fail).into(), may_hold.into(), true))
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.grid.is_some()
    }

    pub(crate) fn single(&self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The distance between neighbouring values, if they are whole.
    pub(crate) fn stride(&self) -> Option<i64> {
        self.grid.map(|(stride, _)| stride)
    }

    pub(crate) fn contains(&self, value: f64) -> bool {
        let on_grid = |(stride, phase): (i64, i64)| {
            let is_known = mask(value, value) & !self.bits == 0;
            value.fract() == 0.0
                && is_known
                && (stride <= 1 || value.abs() >= EXACT || (value as i64 - phase) % stride == 0)
        };
        self.low <= value && value <= self.high && self.grid.is_none_or(on_grid)
    }

    /// Its values, if there are at most about `most`.
    pub(crate) fn members(&self, most: usize) -> Option<Vec<f64>> {
        if let Some(value) = self.single() {
            return Some(vec![value]);
        }
        let stride = self.stride()? as f64;
        let steps = (self.high - self.low) / stride;
        let is_few =
            steps < most as f64 || steps < 128.0 && (self.bits.count_ones() as usize) < most;
        let values = (0..=steps as u64).map(|step| self.low + step as f64 * stride);
        (is_few && self.low.abs() < EXACT)
            .then(|| values.filter(|&value| self.contains(value)).collect())
    }

    /// Bytes that are equal just when the sets are.
    pub(crate) fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.low.to_le_bytes());
        key.push(u8::from(self.low == self.high));
        if self.low != self.high {
            let (stride, phase) = self.grid.unwrap_or((-1, 0));
            key.extend(
                [self.high.to_le_bytes(), stride.to_le_bytes(), phase.to_le_bytes()].as_flattened(),
            );
            key.extend(self.bits.to_le_bytes());
        }
    }

    /// Makes the bounds, the grid and the bits agree. `None` if nothing is left.
    fn tidy(mut self) -> Option<Self> {
        let Some((stride, phase)) = self.grid else {
            return (self.low <= self.high)
                .then(|| self.single().map_or(Self { bits: 0, ..self }, Self::just));
        };
        let stride = stride.max(1);
        // Most strides are 1, and dividing is slow.
        let modulo = |whole: i64| if stride == 1 { 0 } else { whole.rem_euclid(stride) };
        let offset = |value: f64| {
            if value.abs() < EXACT { modulo(value as i64 - phase) } else { 0 }
        };
        let up = |value: f64| value.ceil() + modulo(-offset(value.ceil())) as f64;
        let down = |value: f64| value.floor() - offset(value.floor()) as f64;
        (self.low, self.high) = (up(self.low) + 0.0, down(self.high) + 0.0);
        self.bits &= mask(self.low, self.high);
        if stride > 1 {
            let first = (up(WINDOW) - WINDOW) as usize;
            self.bits &= (first..128).step_by(stride as usize).fold(0, |bits, at| bits | 1 << at);
        }
        if mask(self.low, self.low) != 0 {
            self.low = up(WINDOW + f64::from(self.bits.trailing_zeros()));
        }
        if mask(self.high, self.high) != 0 {
            self.high = down(WINDOW + 127.0 - f64::from(self.bits.leading_zeros()));
        }
        self.grid = Some((stride, modulo(phase)));
        (self.low <= self.high).then(|| self.single().map_or(self, Self::just))
    }

    pub(crate) fn join(self, other: Self) -> Self {
        let grid = self.grid.zip(other.grid).map(|((a, p), (b, q))| {
            let stride = gcd(gcd(a, b), (p - q).abs());
            (stride, if stride == 0 { p } else { p.rem_euclid(stride) })
        });
        let bits = if grid.is_some() { self.bits | other.bits } else { 0 };
        Self { low: self.low.min(other.low), high: self.high.max(other.high), grid, bits }
    }

    /// Holds all that both do.
    pub(crate) fn meet(self, other: Self) -> Option<Self> {
        if let Some((value, set)) =
            self.single().map(|it| (it, other)).or(other.single().map(|it| (it, self)))
        {
            return set.contains(value).then(|| Self::just(value));
        }
        let bits = |range: Self| if range.is_whole() { range.bits } else { u128::MAX };
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        Self { low, high, grid: self.grid.max(other.grid), bits: bits(self) & bits(other) }.tidy()
    }

    /// The same grid, out to wider bounds.
    pub(crate) fn stretched(self, low: f64, high: f64) -> Self {
        let bits = self.bits | mask(low, self.low) | mask(self.high, high);
        Self { low: low.min(self.low), high: high.max(self.high), bits, ..self }
            .tidy()
            .unwrap_or(self)
    }

    /// The part that stands in this relation to some value of `other`.
    pub(crate) fn passing(self, op: Compare, other: Self) -> Option<Self> {
        let within = |low, high| self.meet(Self { low, high, ..Self::ANY });
        match (op, other.single()) {
            (Compare::Equal, _) => self.meet(other),
            (Compare::Unequal, Some(value)) if self.single().is_some() => {
                (self.low != value).then_some(self)
            }
            (Compare::Unequal, Some(value)) => {
                let low = if self.low == value { value.next_up() } else { self.low };
                let high = if self.high == value { value.next_down() } else { self.high };
                let hole = if value.fract() == 0.0 { mask(value, value) } else { 0 };
                Self { low, high, bits: self.bits & !hole, ..self }.tidy()
            }
            (Compare::Unequal, None) => Some(self),
            (Compare::Below, _) => within(f64::NEG_INFINITY, other.high.next_down()),
            (Compare::AtMost, _) => within(f64::NEG_INFINITY, other.high),
            (Compare::Above, _) => within(other.low.next_up(), f64::INFINITY),
            (Compare::AtLeast, _) => within(other.low, f64::INFINITY),
        }
    }

    /// `None` if every result is an error of the run.
    pub(crate) fn arith(self, op: Arith, other: Self) -> Option<Self> {
        let whole = self.is_whole() && other.is_whole();
        if let (Arith::Add | Arith::Subtract, Some(by), true) = (op, other.single(), whole)
            && let Some(moved) = self.shifted(if op == Arith::Add { by } else { -by })
        {
            return Some(moved);
        }
        if let (Some(a), Some(b)) = (self.members(FEW), other.members(FEW))
            && a.len() * b.len() <= 2 * FEW
        {
            let results = a.iter().flat_map(|&a| b.iter().map(move |&b| op.apply(a, b)));
            return results.filter(|result| result.is_finite()).map(Self::just).reduce(Self::join);
        }
        // Rounding keeps order, so the results at the corners bound all others.
        let corners = || {
            let corners = [
                (self.low, other.low),
                (self.low, other.high),
                (self.high, other.low),
                (self.high, other.high),
            ];
            let results =
                corners.map(|(a, b)| Some(op.apply(a, b)).filter(|it| !it.is_nan()).unwrap_or(0.0));
            (
                results.into_iter().fold(f64::INFINITY, f64::min),
                results.into_iter().fold(f64::NEG_INFINITY, f64::max),
            )
        };
        Some(match op {
            Arith::Add => Self::between(self.low + other.low, self.high + other.high, whole),
            Arith::Subtract => Self::between(self.low - other.high, self.high - other.low, whole),
            Arith::Multiply => Self::between(corners().0, corners().1, whole),
            Arith::Divide if other.low > 0.0 || other.high < 0.0 => {
                Self::between(corners().0, corners().1, false)
            }
            Arith::Divide => Self::ANY,
            Arith::Remainder => {
                if let (Some((stride, phase)), Some(by), true) =
                    (self.grid, other.single(), whole && self.low >= 0.0)
                    && by != 0.0
                    && stride % (by as i64) == 0
                {
                    return Some(Self::just((phase % by as i64) as f64));
                }
                let most = other.low.abs().max(other.high.abs()).next_down().max(0.0);
                Self::between(self.low.clamp(-most, 0.0), self.high.clamp(0.0, most), whole)
            }
        })
    }

    /// Whole numbers, moved by a whole number.
    fn shifted(self, by: f64) -> Option<Self> {
        let (stride, phase) = self.grid?;
        if self.single().is_some() || by.abs() > 1e9 {
            return None;
        }
        // Nothing is known of what comes into the window from outside it.
        let missing = !self.bits;
        let missing = if by >= 0.0 {
            missing.checked_shl(by as u32)
        } else {
            missing.checked_shr(-by as u32)
        };
        let grid = Some((stride, phase + by as i64));
        Self { low: self.low + by, high: self.high + by, grid, bits: !missing.unwrap_or(0) }.tidy()
    }

    pub(crate) fn floor(self) -> Self {
        if self.is_whole() {
            self
        } else {
            Self::between(self.low.floor(), self.high.floor(), true)
        }
    }

    /// Each value raised to `min` and then lowered to `max`, as the engine does.
    pub(crate) fn clamped(self, min: f64, max: f64) -> Self {
        if min > max {
            return Self::just(max);
        }
        if min <= self.low && self.high <= max {
            return self;
        }
        let ends = [(self.low < min, min), (self.high > max, max)]
            .map(|(passes, end)| passes.then(|| Self::just(end)));
        let inside = self.meet(Self { low: min, high: max, ..Self::ANY });
        ends.into_iter().chain([inside]).flatten().reduce(Self::join).unwrap_or(self)
    }
}

/// The window's bits from `low` to `high`.
fn mask(low: f64, high: f64) -> u128 {
    let (low, high) = ((low.ceil() - WINDOW).max(0.0), (high.floor() - WINDOW).min(127.0));
    if low > high { 0 } else { u128::MAX >> (127 - high as u32) & u128::MAX << low as u32 }
}

pub(crate) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::PlayerDice;

    /// A few values, and a range that must hold them.
    fn sample(dice: &mut PlayerDice) -> (Vec<f64>, Range) {
        let (scale, shift) =
            ([1.0, 1.0, 2.0, 7.0, 0.5, 40.0][dice.pick(6)], [0.0, -20.0, 100.0][dice.pick(3)]);
        let values: Vec<f64> =
            (0..=dice.pick(5)).map(|_| (dice.pick(13) as f64 - 4.0) * scale + shift).collect();
        let range = values.iter().copied().map(Range::just).reduce(Range::join).unwrap();
        let (low, high) = (
            [range.low, range.low, f64::NEG_INFINITY][dice.pick(3)],
            [range.high, 1e4, f64::INFINITY][dice.pick(3)],
        );
        (values, if dice.pick(3) == 0 { range.stretched(low, high) } else { range })
    }

    #[test]
    fn no_operation_loses_a_value() {
        let dice = &mut PlayerDice::for_run(0, 0).0;
        let holds =
            |range: Option<Range>, value: f64| range.is_some_and(|range| range.contains(value));
        for _ in 0..20_000 {
            let ((xs, a), (ys, b)) = (sample(dice), sample(dice));
            for (x, y) in xs.iter().flat_map(|&x| ys.iter().map(move |&y| (x, y))) {
                for op in
                    [Arith::Add, Arith::Subtract, Arith::Multiply, Arith::Divide, Arith::Remainder]
                {
                    let result = op.apply(x, y);
                    assert!(
                        !result.is_finite() || holds(a.arith(op, b), result),
                        "{x} {op:?} {y}: {a:?} {b:?}"
                    );
                }
                for op in [
                    Compare::Equal,
                    Compare::Unequal,
                    Compare::Below,
                    Compare::AtMost,
                    Compare::Above,
                    Compare::AtLeast,
                ] {
                    assert!(
                        !op.holds(x, y) || holds(a.passing(op, b), x),
                        "{x} {op:?} {y}: {a:?} {b:?}"
                    );
                }
                assert!(
                    a.join(b).contains(x) && a.join(b).contains(y) && a.floor().contains(x.floor())
                );
                assert!(a.clamped(y, y + 9.0).contains(x.clamp(y, y + 9.0)), "{x} from {y}: {a:?}");
                assert!(a.members(FEW).is_none_or(|members| members.contains(&x)), "{x}: {a:?}");
            }
        }
    }

    #[test]
    fn keys_are_equal_just_when_ranges_are() {
        let dice = &mut PlayerDice::for_run(1, 0).0;
        let keyed = |(_, range): (_, Range)| {
            let mut key = Vec::new();
            range.write_key(&mut key);
            (range, key)
        };
        let all = Vec::from_iter((0..300).map(|_| keyed(sample(dice))));
        for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            assert_eq!(a.0 == b.0, a.1 == b.1, "{a:?} {b:?}");
        }
    }

    #[test]
    fn ends_are_trimmed_and_clamped() {
        let (all, just) = (Range::between(0.0, 9.0, false), Range::just);
        let inner =
            [0.0, 9.0].into_iter().try_fold(all, |it, end| it.passing(Compare::Unequal, just(end)));
        assert_eq!(inner, Some(Range::between(0f64.next_up(), 9f64.next_down(), false)));
        assert_eq!(all.clamped(2.0, 5.0), Range::between(2.0, 5.0, false));
        assert_eq!(all.clamped(5.0, 2.0), just(2.0));
    }

    #[test]
    fn a_stride_moves_with_a_sum_and_settles_a_remainder() {
        let just = Range::just;
        let steps = just(1.0).join(just(7.0)).stretched(1.0, f64::INFINITY);
        let moved = steps.arith(Arith::Add, just(2.0)).unwrap();
        assert!(moved.contains(603.0) && !moved.contains(605.0));
        assert_eq!(steps.arith(Arith::Remainder, just(3.0)), Some(just(1.0)));
        let both_ways = steps.stretched(f64::NEG_INFINITY, 0.0).arith(Arith::Remainder, just(3.0));
        assert!(both_ways.unwrap().contains(-2.0));
    }

    #[test]
    fn holes_and_strides_are_kept() {
        let some = [0.0, 1.0, 3.0].map(Range::just).into_iter().reduce(Range::join).unwrap();
        assert!(!some.contains(2.0));
        let evens = Range::just(0.0).join(Range::just(2.0)).stretched(0.0, f64::INFINITY);
        assert!(evens.contains(1000.0) && !evens.contains(1001.0));
        let between =
            Range::between(0.0, 9.0, true).passing(Compare::Above, Range::just(3.0)).unwrap();
        assert_eq!(between.passing(Compare::Below, Range::just(4.0)), None);
    }
}
