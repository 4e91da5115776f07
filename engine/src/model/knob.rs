//! Knobs: the numbers of a deck that its designer means to try other values of.

use super::Name;
use crate::Span;

/// A constant with a name and a range. The compiler puts its value wherever it is named.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Knob {
    /// What expressions call it. One that is not declared is `card.weight` or `quality.start`, and
    /// stands where the card or the quality does.
    pub name: Name,
    /// What it is in this load.
    pub value: f64,
    /// What it is in the file.
    pub written: f64,
    /// Where a declared one's value is written.
    pub value_span: Option<Span>,
    /// The least value that is worth trying.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// Values are tried this far apart, counting from `min`. Above 0.
    pub step: f64,
    /// The least and the greatest value that it may be given. A declared knob's are its range.
    pub limits: [f64; 2],
    /// It takes no fraction.
    pub is_whole: bool,
    /// A reader has used it, where the compiler sees only a number.
    pub is_used: bool,
}

impl Knob {
    /// The most steps in a knob's range.
    pub const MAX_STEPS: f64 = 1e9;

    /// How many steps lead from `min` to the last value in the range.
    pub fn steps(&self) -> u32 {
        ((self.max - self.min) / self.step + 1e-6) as u32
    }

    /// The value this many steps above `min`.
    pub fn at(&self, steps: u32) -> f64 {
        Self::tidy(self.min + f64::from(steps) * self.step, self.step).clamp(self.min, self.max)
    }

    /// The step that is nearest to `value`.
    pub fn nearest(&self, value: f64) -> u32 {
        (((value - self.min) / self.step).round() as u32).min(self.steps())
    }

    /// `value` as a person would write it: 0.3, where three steps of 0.1 make 0.30000000000000004.
    pub fn tidy(value: f64, step: f64) -> f64 {
        let places = (6.0 - step.log10().floor()).clamp(0.0, 300.0) as usize;
        format!("{value:.places$}").parse().unwrap_or(value) + 0.0
    }

    /// The greatest number such as 1, 20 or 0.05 that is at most `size`, which is above 0.
    pub fn round_step(size: f64) -> f64 {
        let power = (size * 1.000_001).log10().floor();
        let round = |digit: u8| format!("{digit}e{power}").parse().unwrap_or(size);
        [5, 2].map(round).into_iter().find(|&it| it <= size * 1.000_001).unwrap_or(round(1))
    }

    /// Why it cannot be given this value, and what it can be given.
    pub fn refusal(&self, value: f64) -> Option<(String, String)> {
        let ([least, most], name) = (self.limits, &self.name.text);
        let kind = if self.is_whole { "a whole number" } else { "a number" };
        let range = match (least.is_finite(), most.is_finite()) {
            (true, true) => format!(" from {least} to {most}"),
            (true, false) => format!(", {least} or more"),
            (false, true) => format!(", {most} or less"),
            (false, false) => String::new(),
        };
        let is_within = value.is_finite() && (least..=most).contains(&value);
        let hint = match (is_within, self.value_span) {
            (true, _) if !self.is_whole || value.fract() == 0.0 => return None,
            (true, _) => "round it, or write `decimal: true` in the deck",
            (false, None) if name.ends_with(".weight") => "at 0 the card is never dealt",
            (false, _) => "give a value in that range, or change its `min` or `max` in the deck",
        };
        Some((format!("`{name}` cannot be {value}: it is {kind}{range}"), hint.into()))
    }
}
