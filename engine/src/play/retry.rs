//! Checkpoints: a copy of what a save would hold, and going back to it.

use std::cmp::Reverse;
use std::sync::Arc;

use super::dice::{Dice, salt};
use super::machine::Machine;
use super::memory::{Memory, Wait};
use super::{Event, Host, State};
use crate::QualityId;
use crate::deck::Address;

const RETRY: u64 = salt("deck", "retry");

/// How things stood on arrival at a checkpoint.
#[derive(Debug)]
pub struct Snapshot {
    /// Its place among the deck's checkpoints.
    pub point: u32,
    /// It has no checkpoint of its own.
    pub state: State,
    pub(super) memory: Memory,
}

impl<H: Host> Machine<'_, H> {
    #[inline(never)]
    pub(super) fn checkpoint(&mut self, point: u32) {
        self.state.checkpoint = None;
        let snapshot = Snapshot { point, state: self.state.clone(), memory: self.memory.clone() };
        self.state.checkpoint = Some(Arc::new(snapshot));
        self.host.reached_checkpoint(point);
    }

    /// Goes back to the latest checkpoint, and gives the instruction to go on with.
    #[inline(never)]
    pub(super) fn retry(&mut self) -> Option<Address> {
        let (deck, snapshot) = (self.deck, self.state.checkpoint.clone()?);
        let point = &deck.story.checkpoints[snapshot.point as usize];
        let kept: Vec<_> =
            point.keep.iter().map(|&slot| self.state.values.get(deck, slot)).collect();
        let tries = point.tries.map(|slot| (slot, self.state.values.numbers[slot as usize] + 1.0));

        self.roll_back(&snapshot.state);
        for (&slot, value) in point.keep.iter().zip(kept) {
            if value != self.state.values.get(deck, slot)
                && let Ok(stored) = deck.stored(QualityId(slot), &value)
            {
                self.set(slot, stored);
            }
        }
        // One more than a finite number is finite, so the write cannot fail.
        tries.into_iter().for_each(|(slot, tries)| _ = self.write(slot, tries, true));
        if H::LISTENS {
            self.recall(&snapshot.memory);
        }
        self.host.retried(snapshot.point);
        self.tell(|| Event::Retried);
        self.state.checkpoint = Some(snapshot);
        Some(point.at + 1)
    }

    /// The deck's `turn` goes back with the rest. The run's own clock and its dice go on.
    fn roll_back(&mut self, then: &State) {
        let State { seed, turn, changes, language, .. } = *self.state;
        self.load(then);
        self.state.language = language;
        let (state, lost) = (&mut *self.state, turn.saturating_sub(then.turn));
        (state.turn, state.lost, state.changes) = (then.turn + lost, then.lost + lost, changes + 1);
        state.history.values_mut().for_each(|record| record.turn += lost);
        let later =
            |Reverse((wakes, card)): Reverse<(u32, _)>| Reverse((wakes.saturating_add(lost), card));
        state.cooling = std::mem::take(&mut state.cooling).into_iter().map(later).collect();
        state.seed = Dice(seed).branch(RETRY, 0).roll();
        state.turn_dice = Dice::of_turn(state.seed, state.turn);
        state.dice = state.turn_dice.branch(RETRY, 0);
    }

    fn recall(&mut self, then: &Memory) {
        let now = std::mem::replace(self.memory, then.clone());
        // A suspended story cannot be saved, so what it has seen since cannot be carried over.
        if !matches!(now.wait, Some(Wait::Command(..))) {
            self.memory.marks = now.marks;
        }
        self.memory.trace.clear();
        (self.memory.returning, self.memory.arrivals) = (Some(then.arrivals + 1), now.arrivals);
    }
}
