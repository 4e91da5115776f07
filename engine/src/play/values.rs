//! The values in a playthrough's slots, and their passage to and from [`Value`].

use rustc_hash::FxHashMap;

use super::state::reloadable;
use crate::deck::{Compiled, Holds, Meaning};
use crate::expr::{Eval, Fault, NodeId, ORDINARY, Slot};
use crate::{Error, QualityId, Value};

/// What `since` gives for a card that was never played.
pub const NEVER: f64 = 1e9;

reloadable! {
    /// Everything that an expression can read.
    pub struct Values {
        /// By slot. NaN for a slot that holds no number, and for a derived quality that failed.
        pub numbers: Vec<f64>,
        pub(crate) anys: Vec<Value>,
        /// Why each derived quality last failed.
        pub(crate) faults: FxHashMap<Slot, Fault>,
        /// Some quality has been beyond [`ORDINARY`].
        pub(crate) huge: bool,
    }
}

/// A value in the form in which its slot keeps it.
pub(crate) enum Stored {
    Number(f64),
    Any(Value),
}

impl Values {
    /// Completes the declared starts with history and derived qualities.
    pub(crate) fn opening(deck: &Compiled) -> Self {
        let mut values = deck.start.clone();
        let history = &deck.meanings[values.numbers.len()..];
        values.numbers.extend(
            history.iter().map(|it| if matches!(it, Meaning::Since(_)) { NEVER } else { 0.0 }),
        );
        for (slot, rule) in
            deck.rules.iter().enumerate().filter(|(_, rule)| rule.valid != NodeId::ONE)
        {
            if Eval::new(deck, &values).holds(rule.valid) == Ok(false) {
                match deck.holds(slot as Slot) {
                    Holds::Text(at) => values.anys[at as usize] = "".into(),
                    Holds::Any(at) => values.anys[at as usize] = Value::Unset,
                    _ => values.numbers[slot] = 0.0,
                }
            }
        }
        values.huge = values.numbers.iter().any(|number| number.abs() > ORDINARY);
        for &(slot, formula) in &deck.derived {
            values.numbers[slot as usize] = values.derive(deck, slot, formula);
        }
        values
    }

    /// What a derived quality now comes to.
    pub(super) fn derive(&mut self, deck: &Compiled, slot: Slot, formula: NodeId) -> f64 {
        Eval::new(deck, self).number(formula).unwrap_or_else(|fault| {
            self.faults.insert(slot, fault);
            f64::NAN
        })
    }

    /// The value in a slot that holds no number.
    pub fn any(&self, deck: &Compiled, slot: Slot) -> &Value {
        match deck.holds(slot) {
            Holds::Text(at) | Holds::Any(at) => &self.anys[at as usize],
            _ => &Value::Unset,
        }
    }

    /// A slot's value as an amount: unset is 0 and a flag 0 or 1. Text has none, nor has a failure.
    #[inline]
    pub fn amount(&self, deck: &Compiled, slot: Slot) -> Option<f64> {
        let number = *self.numbers.get(slot as usize)?;
        let amount = match deck.qualities.get(slot as usize)?.holds {
            Holds::Text(at) | Holds::Any(at) => match self.anys.get(at as usize)? {
                Value::Unset => 0.0,
                Value::Flag(flag) => f64::from(*flag),
                other => other.as_number()?,
            },
            _ => number,
        };
        amount.is_finite().then_some(amount)
    }

    /// A slot's value, as a game sees it. A derived quality that failed is unset.
    pub fn get(&self, deck: &Compiled, slot: Slot) -> Value {
        let number = self.numbers[slot as usize];
        match deck.holds(slot) {
            Holds::Text(_) | Holds::Any(_) => self.any(deck, slot).clone(),
            _ if number.is_nan() => Value::Unset,
            Holds::Whole | Holds::Decimal => Value::Number(number + 0.0),
            Holds::Flag => Value::Flag(number != 0.0),
            Holds::Listed(list) => deck.lists[list as usize].value(number),
        }
    }
}

impl Compiled {
    /// `value` in the form that a quality keeps, if it can hold it.
    pub(crate) fn stored(&self, id: QualityId, value: &Value) -> Result<Stored, Error> {
        let quality = &self.qualities[id.index()];
        let level = |name: &str| {
            quality.levels.iter().find(|(level, _)| **level == *name).map(|&(_, from)| from)
        };
        let stored = match (quality.holds, value) {
            _ if quality.formula.is_some() => None,
            (Holds::Any(_), _) | (Holds::Text(_), Value::Text(_)) => {
                return Ok(Stored::Any(value.clone()));
            }
            (Holds::Whole | Holds::Decimal, Value::Number(number)) => {
                Some(*number).filter(|it| it.is_finite())
            }
            (Holds::Whole | Holds::Decimal, Value::Text(name)) => level(name),
            (Holds::Flag, Value::Flag(flag)) => Some(f64::from(*flag)),
            (Holds::Flag, Value::Number(number)) => {
                Some(*number).filter(|&it| it == 0.0 || it == 1.0)
            }
            (Holds::Listed(list), Value::Text(name)) => self.lists[list as usize].position(name),
            _ => None,
        };
        let reason = || match quality.holds {
            _ if quality.formula.is_some() => {
                "it is worked out from other qualities, so set those".into()
            }
            Holds::Flag => "it is true or false".into(),
            Holds::Listed(list) => {
                format!("it is one of {}", self.lists[list as usize].some_names())
            }
            Holds::Text(_) | Holds::Any(_) => "it holds text".into(),
            Holds::Whole | Holds::Decimal => {
                let levels = quality.levels.iter().map(|(level, _)| format!(", or {level}"));
                format!("it holds a number{}", levels.collect::<String>())
            }
        };
        let refusal = || Error::BadValue {
            quality: quality.name.to_string(),
            value: value.clone(),
            reason: reason(),
        };
        stored.map(Stored::Number).ok_or_else(refusal)
    }
}
