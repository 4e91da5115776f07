//! The machine, and the writes to state that everything else is made of.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::dice::Dice;
use super::memory::Memory;
use super::state::{Record, State};
use super::values::{NEVER, Stored};
use super::{Candidate, Event, Host, Pick, Status};
use crate::deck::{Card, Compiled, EntryId, Holds, Meaning};
use crate::error::Ran;
use crate::expr::{Eval, Fault, NodeId, ORDINARY, Slot};
use crate::index::Cache;
use crate::{CardId, ChoiceId, Value};

/// A playthrough, borrowed together with its deck and its host.
pub(super) struct Machine<'a, H> {
    pub(super) deck: &'a Compiled,
    pub(super) state: &'a mut State,
    pub(super) cache: &'a mut Cache,
    pub(super) scratch: &'a mut Scratch,
    pub(super) memory: &'a mut Memory,
    pub(super) host: &'a mut H,
}

/// Buffers that are kept between calls, so that a warm deal allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    pub(super) open: Vec<EntryId>,
    pub(super) candidates: Vec<Candidate>,
    /// What the last selection took.
    pub(super) taken: Vec<EntryId>,
    /// What a selection must pass over.
    pub(super) aside: Vec<EntryId>,
    /// What a selection has shut in the index, and must open again.
    pub(super) held: Vec<EntryId>,
    /// Entries to be merged, each below its place in the file.
    pub(super) merging: Vec<u64>,
    pub(super) sums: super::draw::Sums,
    /// The pile that a game has just dealt, while nothing has changed since.
    pub(super) just_dealt: Option<crate::PileId>,
    pub(super) picks: Vec<Pick>,
    pub(super) events: Vec<Event>,
    pub(super) journal: super::journal::Journal,
    pub(super) wish: super::steer::Wish,
    /// Bodies stop at each step that asks nothing, even for a host that does not wait.
    pub(super) pauses: bool,
    /// Hops ever made past the ordinary length of a chain.
    pub(super) far_hops: u64,
    /// Derived qualities to work out again, by their place in the deck's order.
    stale: BinaryHeap<Reverse<u32>>,
}

impl<H: Host> Machine<'_, H> {
    #[inline]
    pub(super) fn eval(&self) -> Eval<'_> {
        Eval::new(self.deck, &self.state.values)
    }

    /// The event is made only if it is wanted, since even dropping one takes a call.
    #[inline(always)]
    pub(super) fn tell(&mut self, event: impl FnOnce() -> Event) {
        if H::WATCHES {
            self.host.watch(self.state, super::Moment::Event(event()));
        } else if H::LISTENS {
            self.scratch.events.push(event());
        }
    }

    #[inline]
    pub(super) fn pause(&mut self, moment: super::Moment) {
        if H::WATCHES {
            self.host.watch(self.state, moment);
        }
    }

    /// Stops the run if the work failed.
    #[inline]
    pub(super) fn guard<T>(&mut self, work: impl FnOnce(&mut Self) -> Ran<T>) -> Ran<T> {
        work(self).inspect_err(|error| self.state.status = Status::Failed(error.clone()))
    }

    /// Writes a number under its quality's rules.
    #[inline(always)]
    pub(super) fn write(
        &mut self,
        slot: Slot,
        number: f64,
        may_be_fractional: bool,
    ) -> Result<(), Fault> {
        let rule = &self.deck.rules[slot as usize];
        if !number.is_finite() {
            return Err(Fault::Overflow);
        }
        let number = rule.fit(number, may_be_fractional);
        self.state.values.huge |= number.abs() > ORDINARY;
        let before = self.state.values.numbers[slot as usize];
        self.store(slot, number);
        if rule.valid != NodeId::ONE {
            self.undo_unless(rule.valid, slot, before);
        }
        Ok(())
    }

    #[cold]
    fn undo_unless(&mut self, valid: NodeId, slot: Slot, before: f64) {
        if self.eval().holds(valid) == Ok(false) {
            self.store(slot, before);
        }
    }

    /// Writes a value of any kind under its quality's rules.
    pub(super) fn write_any(&mut self, slot: Slot, mut value: Value) {
        let rule = &self.deck.rules[slot as usize];
        if let Value::Number(number) = &mut value {
            *number = rule.fit(*number, false);
        }
        let before = self.store_any(slot, value);
        if rule.valid != NodeId::ONE && self.eval().holds(rule.valid) == Ok(false) {
            self.store_any(slot, before);
        }
    }

    /// Writes what a game gave, which is known to fit.
    pub(super) fn set(&mut self, slot: Slot, stored: Stored) {
        match stored {
            // It is finite, so the write cannot fail.
            Stored::Number(number) => drop(self.write(slot, number, true)),
            Stored::Any(value) => self.write_any(slot, value),
        }
    }

    /// Puts a number in a slot as it is.
    #[inline(always)]
    pub(super) fn store(&mut self, slot: Slot, number: f64) {
        let kept = &mut self.state.values.numbers[slot as usize];
        if *kept != number {
            *kept = number;
            self.changed(slot);
        }
    }

    /// Puts a value in a slot as it is, and gives the old one.
    pub(super) fn store_any(&mut self, slot: Slot, value: Value) -> Value {
        let (Holds::Text(at) | Holds::Any(at)) = self.deck.holds(slot) else { return value };
        let kept = &mut self.state.values.anys[at as usize];
        let differs = *kept != value;
        let before = std::mem::replace(kept, value);
        if differs {
            self.changed(slot);
        }
        before
    }

    /// Returns a slot to its starting value.
    pub(super) fn reset(&mut self, slot: Slot) {
        match self.deck.holds(slot) {
            Holds::Text(_) | Holds::Any(_) => {
                drop(self.store_any(slot, self.deck.start.any(self.deck, slot).clone()))
            }
            _ => self.store(slot, self.deck.start.numbers[slot as usize]),
        }
    }

    #[inline(always)]
    fn changed(&mut self, slot: Slot) {
        let rule = &self.deck.rules[slot as usize];
        self.state.changes += u64::from(slot < self.deck.slots_in_play);
        if rule.watched {
            self.cache.wrote(slot);
        }
        if !rule.readers.range().is_empty() {
            self.derive(slot);
        }
    }

    /// Works out again, each once and in order, the derived qualities that a change reaches.
    #[inline(never)]
    fn derive(&mut self, changed: Slot) {
        let deck = self.deck;
        let readers = |slot: Slot| {
            deck.readers[deck.rules[slot as usize].readers.range()].iter().copied().map(Reverse)
        };
        let (stale, values) = (&mut self.scratch.stale, &mut self.state.values);
        stale.extend(readers(changed));
        while let Some(next) = stale.pop() {
            if stale.peek() == Some(&next) {
                continue;
            }
            let (slot, formula) = deck.derived[next.0 as usize];
            let number = values.derive(deck, slot, formula);
            if std::mem::replace(&mut values.numbers[slot as usize], number) != number {
                stale.extend(readers(slot));
                if deck.rules[slot as usize].watched {
                    self.cache.wrote(slot);
                }
            }
        }
    }

    /// Counts a play of a card, and gives how many it has had.
    #[inline(always)]
    pub(super) fn count_play(&mut self, card: CardId) -> u32 {
        let state = &mut *self.state;
        let record = state.history.entry(card).or_default();
        *record =
            Record { plays: record.plays.saturating_add(1), turn: state.turn, stamp: state.plays };
        let record = *record;
        state.plays = state.plays.saturating_add(1);
        state.current = Some(card);
        let Card { slots, plays, cooldown, .. } = self.deck.card(card);
        if slots.start < slots.end || plays.is_some() || *cooldown > 0 {
            self.follow_record(card, record, 1);
        }
        record.plays
    }

    /// Brings all that depends on a card's history in line with `added` more plays.
    #[inline(never)]
    pub(super) fn follow_record(&mut self, id: CardId, record: Record, added: u32) {
        let card = self.deck.card(id);
        for &slot in &self.deck.card_slots[card.slots.range()] {
            let before = self.state.values.numbers[slot as usize];
            if let Meaning::Played(_) = self.deck.meanings[slot as usize] {
                self.store(slot, before + f64::from(added));
                continue;
            }
            if before == NEVER {
                self.state.ageing.push(slot);
            }
            self.store(slot, before.min(NEVER - 1.0).min((self.state.turn - record.turn).into()));
        }
        let wakes = record.wakes(card.cooldown);
        if card.is_spent_after(record.plays) {
            self.rest(id, true);
        } else if wakes > self.state.turn {
            self.state.cooling.push(Reverse((wakes, id)));
            self.rest(id, true);
        }
    }

    /// Wakes the cards whose cooldown is over.
    #[inline(always)]
    pub(super) fn wake(&mut self) {
        while let Some(&Reverse((wakes, id))) = self.state.cooling.peek()
            && wakes <= self.state.turn
        {
            self.state.cooling.pop();
            // A `next` may have played it again in the meantime.
            let (card, record) = (self.deck.card(id), self.state.history[&id]);
            if !card.is_spent_after(record.plays) && record.wakes(card.cooldown) <= self.state.turn
            {
                self.rest(id, false);
            }
        }
    }

    pub(super) fn rest(&mut self, card: CardId, resting: bool) {
        if self.state.is_resting(card) != resting {
            self.state.resting[card.index() / 64] ^= 1 << (card.index() % 64);
            self.cache.rest(&self.deck.index, card, resting);
        }
    }

    /// Remembers a choice as the last taken at its spot.
    #[inline(always)]
    pub(super) fn remember(&mut self, id: ChoiceId) {
        let choices = &self.deck.choices;
        if let Some(spot) = choices[id.index()].spot {
            let before = self.state.chosen.insert(spot, id);
            self.hand_on(
                before.and_then(|before| choices[before.index()].taken),
                choices[id.index()].taken,
            );
        }
    }

    /// Remembers a choice as the latest of the run.
    #[inline]
    pub(super) fn remember_as_latest(&mut self, id: ChoiceId) {
        let choices = &self.deck.choices;
        let before = self.state.latest.replace(id);
        self.hand_on(
            before.and_then(|before| choices[before.index()].latest),
            choices[id.index()].latest,
        );
    }

    #[inline(always)]
    fn hand_on(&mut self, from: Option<Slot>, to: Option<Slot>) {
        if from != to {
            from.into_iter().for_each(|slot| self.store(slot, 0.0));
            to.into_iter().for_each(|slot| self.store(slot, 1.0));
        }
    }

    /// Takes on another state of the same deck.
    pub(super) fn load(&mut self, other: &State) {
        for (word, wanted) in other.resting.iter().enumerate() {
            while let differing @ 1.. = self.state.resting[word] ^ wanted {
                let bit = differing.trailing_zeros();
                self.rest(CardId(word as u32 * 64 + bit), wanted >> bit & 1 == 1);
            }
        }
        self.take_numbers(&other.values.numbers);
        self.state.clone_from(other);
    }

    fn take_numbers(&mut self, numbers: &[f64]) {
        for (slot, (now, wanted)) in self.state.values.numbers.iter_mut().zip(numbers).enumerate() {
            if std::mem::replace(now, *wanted) != *wanted && self.deck.rules[slot].watched {
                self.cache.wrote(slot as Slot);
            }
        }
    }

    /// Goes back to before the opening.
    pub(super) fn rewind(&mut self, seed: u64) {
        let mut history = std::mem::take(&mut self.state.history);
        history.drain().for_each(|(card, _)| self.rest(card, false));
        self.take_numbers(&self.deck.start.numbers);
        self.cache.restart(&self.deck.index);
        let (deck, state) = (self.deck, &mut *self.state);
        state.history = history;
        state.values.anys.clone_from(&deck.start.anys);
        state.values.faults.clone_from(&deck.start.faults);
        state.values.huge = deck.start.huge;
        for hand in &mut state.hands {
            hand.new_turn(false);
            hand.shut = false;
        }
        state.met.fill(None);
        state.offer.clear();
        state.chosen.clear();
        state.cooling.clear();
        state.ageing.clear();
        (state.seed, state.turn, state.plays, state.picked) = (seed, 0, 0, false);
        (state.status, state.current, state.latest, state.shut_menu) =
            (Status::Playing, None, None, None);
        state.turn_dice = Dice::of_turn(seed, 0);
        (state.lost, state.checkpoint) = (0, None);
        if H::LISTENS || self.memory.wait.is_some() {
            *self.memory = Memory::default();
        }
    }
}
