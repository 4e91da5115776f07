//! Tells which cards of the piles need testing again. Most stand at a deal as they did at the last.

use std::collections::BTreeMap;

use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Holds, Slot, State};

use super::gates::{Gates, Test};

/// Which tests read each number, and which watched cards have each test.
pub(super) struct Readers<'a> {
    slots: Vec<(Slot, Vec<usize>)>,
    /// By a test's shared number.
    tests: Vec<Option<(&'a Test, Vec<usize>)>>,
}

/// How things stood at the last look.
pub(super) struct Changes<'a> {
    readers: &'a Readers<'a>,
    /// The bits of each number that is read.
    numbers: Vec<Option<u64>>,
    /// By test: whether it held, and how far it was from holding.
    results: Vec<(Option<bool>, f64)>,
}

/// Whether nothing but a change in some number can change how its tests stand.
pub(super) fn is_followed(deck: &Compiled, gates: &Gates) -> bool {
    let is_number = |&slot: &Slot| !matches!(deck.holds(slot), Holds::Text(_) | Holds::Any(_));
    gates.pile.is_some() && gates.tests.iter().all(|it| !it.rolls && it.slots.iter().all(is_number))
}

impl<'a> Readers<'a> {
    pub(super) fn new(deck: &Compiled, cards: &'a [Gates], tests: usize) -> Self {
        let (mut slots, mut tests) = (BTreeMap::<_, Vec<_>>::new(), vec![None; tests]);
        for (place, gates) in cards.iter().enumerate().filter(|it| is_followed(deck, it.1)) {
            for test in &gates.tests {
                let (_, places) = tests[test.shared].get_or_insert_with(|| {
                    test.slots
                        .iter()
                        .for_each(|&it| slots.entry(it).or_default().push(test.shared));
                    (test, Vec::new())
                });
                places.push(place);
            }
        }
        Self { slots: slots.into_iter().collect(), tests }
    }
}

impl<'a> Changes<'a> {
    pub(super) fn new(readers: &'a Readers<'a>) -> Self {
        let (numbers, results) = (readers.slots.len(), readers.tests.len());
        Self { readers, numbers: vec![None; numbers], results: vec![(None, 0.0); results] }
    }

    /// Gives `changed` the place of each card with a test that stands otherwise than at the last look.
    pub(super) fn look(&mut self, deck: &Compiled, state: &State, mut changed: impl FnMut(usize)) {
        for ((slot, tests), last) in self.readers.slots.iter().zip(&mut self.numbers) {
            let now = Some(state.values.numbers[*slot as usize].to_bits());
            if std::mem::replace(last, now) == now {
                continue;
            }
            for &shared in tests {
                let Some((test, places)) = &self.readers.tests[shared] else { continue };
                let holds = test.can_hold(deck, state);
                let now =
                    (holds, if holds == Some(false) { test.distance(deck, state) } else { 0.0 });
                if std::mem::replace(&mut self.results[shared], now) != now {
                    places.iter().copied().for_each(&mut changed);
                }
            }
        }
    }
}
