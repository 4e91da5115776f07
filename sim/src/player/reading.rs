//! Keeps the values of many signs, and reads again only those that a change can have moved.

use std::collections::BTreeMap;

use storydeck_engine::CardId;
use storydeck_engine::internal::compiled::{Node, NodeId, Slot, State, Values};
use storydeck_engine::internal::model::Compare;
use storydeck_engine::internal::{Compiled, Pick};

use super::signs::{Sign, conditions};
use crate::uses::Uses;

/// Some signs, and what can move each.
pub(super) struct Signs {
    pub(super) list: Vec<Sign>,
    by_slot: Vec<(Slot, Vec<(Trigger, usize)>)>,
    /// In the order of the cards.
    by_card: Vec<(CardId, usize)>,
}

/// The changes of one slot that can move a sign.
#[derive(Clone, Copy)]
enum Trigger {
    /// To or from this value.
    At(f64),
    /// Into, out of, within or across this stretch.
    Across(f64, f64),
}

const ANY: Trigger = Trigger::Across(f64::NEG_INFINITY, f64::INFINITY);

/// The signs as they stand before a pick.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) values: Vec<f64>,
    /// What they were read from.
    source: Values,
    /// For each of `Signs::by_card`, how its card then stood.
    cards: Vec<Option<[bool; 3]>>,
    /// By sign: the pass in which it was last read.
    marks: Vec<u64>,
    mark: u64,
}

impl Signs {
    pub(super) fn new(uses: &Uses<'_>, list: Vec<Sign>) -> Self {
        let deck = uses.tables;
        let (mut by_slot, mut by_card) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (at, sign) in list.iter().enumerate() {
            let mut add = |slot, trigger| by_slot.entry(slot).or_default().push((trigger, at));
            let mut all_of = |node| uses.reads(node).into_iter().for_each(|slot| add(slot, ANY));
            match *sign {
                Sign::Base => {}
                Sign::Near((node, _), _) => all_of(node),
                Sign::Towards(id, _) => all_of(deck.objectives[id.index()].progress),
                Sign::Rises(slot, from, to) => add(slot, Trigger::Across(from, to)),
                Sign::Is(slot, value) => add(slot, Trigger::At(value)),
                Sign::Open(card) => {
                    conditions(deck, card).into_iter().for_each(|it| triggers(deck, it, &mut add));
                    by_card.push((card, at));
                }
                Sign::Played(card) | Sign::At(card) => by_card.push((card, at)),
            }
        }
        by_card.sort_unstable();
        Self { list, by_slot: by_slot.into_iter().collect(), by_card }
    }

    /// Visits the signs that may differ between two sets of values, some more than once.
    #[inline]
    fn moved(&self, deck: &Compiled, [a, b]: [&Values; 2], visit: &mut impl FnMut(usize)) {
        for &(slot, ref signs) in &self.by_slot {
            let (from, to) = (a.numbers[slot as usize], b.numbers[slot as usize]);
            if from == to || from.is_nan() && to.is_nan() && a.any(deck, slot) == b.any(deck, slot)
            {
                continue;
            }
            let (low, high, is_odd) = (from.min(to), from.max(to), from.is_nan() || to.is_nan());
            for &(trigger, at) in signs {
                let is_moved = match trigger {
                    Trigger::At(value) => value == from || value == to,
                    Trigger::Across(start, end) => low <= end && high >= start,
                };
                if is_moved || is_odd {
                    visit(at);
                }
            }
        }
    }

    fn of_card(&self, card: CardId) -> impl Iterator<Item = usize> {
        let first = self.by_card.partition_point(|it| it.0 < card);
        self.by_card[first..].iter().take_while(move |it| it.0 == card).map(|it| it.1)
    }
}

fn triggers(deck: &Compiled, id: NodeId, add: &mut impl FnMut(Slot, Trigger)) {
    match deck.arena.node(id) {
        Node::Test(slot, Compare::Equal | Compare::Unequal, it) => add(slot, Trigger::At(it.0)),
        Node::Test(slot, _, it) => add(slot, Trigger::Across(it.0, it.0)),
        node => {
            node.slot().into_iter().for_each(|slot| add(slot, ANY));
            deck.arena.each_operand(id, &mut |operand| triggers(deck, operand, add));
        }
    }
}

impl Reading {
    pub(super) fn take(&mut self, signs: &Signs, deck: &Compiled, state: &State) {
        let Self { values, source, cards, marks, mark } = self;
        if values.len() != signs.list.len() {
            *values = signs.list.iter().map(|sign| sign.read(deck, state)).collect();
            *marks = vec![0; values.len()];
            *cards = vec![None; signs.by_card.len()];
            source.clone_from(&state.values);
        }
        *mark += 1;
        let mut read = |at: usize| {
            if std::mem::replace(&mut marks[at], *mark) != *mark {
                values[at] = signs.list[at].read(deck, state);
            }
        };
        signs.moved(deck, [source, &state.values], &mut read);
        let waiting = state.current.filter(|_| !state.offer.is_empty());
        for (&(card, at), stood) in signs.by_card.iter().zip(cards) {
            let is_played = matches!(signs.list[at], Sign::Played(_)) && state.plays_of(card) > 0;
            let stands = [state.is_resting(card), is_played, waiting == Some(card)];
            if stood.replace(stands) != Some(stands) {
                read(at);
            }
        }
        source.clone_from(&state.values);
        debug_assert!(
            *mark % 64 != 0
                || signs.list.iter().zip(&*values).all(|it| it.0.read(deck, state) == *it.1)
        );
    }

    /// Tells of each sign that `trail` has moved between the state that was read and a later one.
    /// A cooldown that runs out is not told of, since it does so whatever is picked.
    pub(super) fn compare(
        &mut self,
        signs: &Signs,
        deck: &Compiled,
        [now, then]: [&State; 2],
        trail: &[Pick],
        mut moved: impl FnMut(usize, f64),
    ) {
        self.mark += 1;
        let mut read = |at: usize| {
            if std::mem::replace(&mut self.marks[at], self.mark) != self.mark {
                moved(at, signs.list[at].read(deck, then) - self.values[at]);
            }
        };
        signs.moved(deck, [&now.values, &then.values], &mut read);
        let played = trail.iter().filter_map(|pick| match pick {
            Pick::Card(card) => Some(*card),
            _ => None,
        });
        played.chain(now.current).flat_map(|card| signs.of_card(card)).for_each(read);
    }
}
