//! The phrases that findings share.

use storydeck_engine::internal::compiled::{Holds, Op, Slot};

use super::Target;
use super::proof::Range;
use crate::uses::{Test, Uses};

/// `a`, `a and b`, `a, b, c, d and 3 more`.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 5;
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > SHOWN {
        let more = items.split_off(SHOWN - 1).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Uses<'_> {
    pub(super) fn called(&self, target: Target) -> String {
        target.called(self.deck)
    }

    pub(super) fn quoted(&self, target: Target) -> String {
        format!("`{}`", target.name(self.deck))
    }

    pub(super) fn test(&self, (node, wanted): Test) -> String {
        format!("`{}`", self.tables.describe(node, wanted))
    }

    pub(super) fn tests(&self, tests: &[Test]) -> String {
        list(tests.iter().map(|&test| self.test(test)))
    }

    /// What a slot can be, as it follows "is": `at most 6`, `always false`, `only dock or inn`.
    /// `wanted` is the value that it falls short of, if there is one.
    pub(super) fn can_be(&self, slot: Slot, range: Range, wanted: Option<f64>) -> String {
        let value = |number: f64| match self.tables.holds(slot) {
            Holds::Flag => (number != 0.0).to_string(),
            Holds::Listed(list) => self.tables.lists[list as usize].value(number).to_string(),
            // Sums of fractions can fall a hair short of what is wanted, and rounding would hide that.
            _ => match (number * 1e6).round() / 1e6 + 0.0 {
                rounded if Some(rounded) == wanted && rounded != number => {
                    format!("{number}, as fractions do not add up exactly")
                }
                rounded => rounded.to_string(),
            },
        };
        let is_number = matches!(self.tables.holds(slot), Holds::Whole | Holds::Decimal);
        let mut writers = self.writers[slot as usize].iter();
        let is_summed = writers.any(|&at| matches!(self.tables.ops[at as usize], Op::Add(..)));
        match (range.members(12), wanted) {
            _ if matches!(self.tables.holds(slot), Holds::Text(_) | Holds::Any(_)) => {
                "never what that asks".into()
            }
            (Some(members), _) if members.len() == 1 => format!("always {}", value(members[0])),
            // A draw never gives the very end of its range.
            (_, Some(wanted)) if range.low == wanted.next_up() => format!("always above {wanted}"),
            (_, Some(wanted)) if range.high == wanted.next_down() && !is_summed => {
                format!("always below {wanted}")
            }
            (_, Some(wanted)) if is_number && range.high <= wanted => {
                format!("at most {}", value(range.high))
            }
            (_, Some(wanted)) if is_number && range.low >= wanted => {
                format!("at least {}", value(range.low))
            }
            (Some(members), _) => format!(
                "only ever {}",
                members.into_iter().map(value).collect::<Vec<_>>().join(" or ")
            ),
            (_, Some(wanted)) if range.stride() > Some(1) => format!(
                "never {wanted}, since it moves in steps of {}",
                range.stride().unwrap_or(1)
            ),
            (_, Some(wanted)) if !range.contains(wanted) => format!("never {}", value(wanted)),
            _ if range.low.is_infinite() && range.high.is_infinite() => "any number".into(),
            _ if range.low.is_infinite() => format!("at most {}", value(range.high)),
            _ if range.high.is_infinite() => format!("at least {}", value(range.low)),
            _ => format!("always from {} to {}", value(range.low), value(range.high)),
        }
    }
}
