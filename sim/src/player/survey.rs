//! Chooses the signs that a purposeful player heeds, from the deck's text and some random runs.

use std::sync::Arc;

use storydeck_engine::internal::compiled::{Holds, NEVER, Slot, State};
use storydeck_engine::{CardId, Deck};

use super::purpose::{Goal, Lesson};
use super::reading::Signs;
use super::signs::{Sign, number};
use super::wants::Wants;
use crate::Target;
use crate::uses::Uses;

/// The most signs that are heeded. The work of learning grows with the cube of this.
const MOST_SIGNS: usize = 400;
/// What it is worth to pass every test on the way to a goal, where the goal itself is worth 1.
const NEARLY: f64 = 0.2;
/// The most stretches into which a number's range is cut.
const STRETCHES: usize = 6;
/// The most values of a listed quality that are told apart.
const VALUES: usize = 16;

pub(super) struct Survey<'a> {
    uses: Uses<'a>,
    start: Option<State>,
    /// By slot: the least and the most that it held.
    ranges: Vec<(f64, f64)>,
    /// By card: how often a turn began at its choices.
    waits: Vec<u64>,
    pub(super) states: u64,
}

impl<'a> Survey<'a> {
    pub(super) fn new(deck: &'a Deck) -> Self {
        let uses = Uses::new(deck);
        let ranges = vec![(f64::INFINITY, f64::NEG_INFINITY); uses.tables.slots_in_play as usize];
        Self { uses, start: None, ranges, waits: vec![0; deck.cards().len()], states: 0 }
    }

    pub(super) fn note(&mut self, state: &State) {
        self.start.get_or_insert_with(|| state.clone());
        self.states += 1;
        for (slot, (least, most)) in (0..).zip(&mut self.ranges) {
            let value = number(self.uses.tables, state, slot);
            if value.abs() < NEVER {
                (*least, *most) = (least.min(value), most.max(value));
            }
        }
        if let Some(card) = state.current.filter(|_| !state.offer.is_empty()) {
            self.waits[card.index()] += 1;
        }
    }

    /// What the deck's text alone suggests.
    pub(super) fn first_lesson(&self, goal: &Goal) -> Lesson {
        let goals = match goal {
            Goal::Reach(target) => vec![*target],
            Goal::Avoid(bad) => bad.iter().copied().map(Target::Ending).collect(),
        };
        let wants = self.start.as_ref().map(|start| Wants::of(&self.uses, start, &goals));
        let wants = wants.unwrap_or_default();
        // Each with how much it matters, and its part in the first guess.
        let mut signs = vec![(Sign::Base, f64::INFINITY, 0.0)];
        signs.extend(wants.signs.iter().map(|&(sign, weight)| (sign, 1.0 + weight, weight)));
        signs.extend(self.of_qualities(&wants).map(|(sign, matters)| (sign, matters, 0.0)));
        signs.extend(self.uses.deck.cards().flat_map(|card| self.of_card(card.id(), &wants)));
        signs.sort_by(|a, b| b.1.total_cmp(&a.1));
        signs.truncate(MOST_SIGNS);

        let whole = signs.iter().map(|it| it.2).sum::<f64>().max(1.0);
        let shares = signs.iter().map(|it| NEARLY * it.2 / whole);
        let (weights, consolation) = match goal {
            Goal::Reach(_) => (shares.clone().collect(), shares.collect()),
            Goal::Avoid(_) => {
                let dangers = shares.skip(1).map(|share| -share);
                (std::iter::once(0.8).chain(dangers).collect(), vec![0.0; signs.len()])
            }
        };
        let signs = Arc::new(Signs::new(&self.uses, signs.into_iter().map(|it| it.0).collect()));
        Lesson { goal: goal.clone(), signs, weights, consolation }
    }

    fn of_qualities(&self, wants: &Wants) -> impl Iterator<Item = (Sign, f64)> {
        let (uses, deck) = (&self.uses, self.uses.tables);
        let mut matters = vec![None; deck.meanings.len()];
        let read =
            deck.arena.ids().take(deck.nodes_in_play).filter_map(|it| deck.arena.node(it).slot());
        read.chain([deck.turn_slot()]).for_each(|slot| matters[slot as usize] = Some(0.05));
        for &(sign, weight) in wants.signs.iter().rev() {
            let node = match sign {
                Sign::Near((node, _), _) => node,
                Sign::Towards(id, _) => deck.objectives[id.index()].progress,
                _ => continue,
            };
            uses.inputs([node]).iter().for_each(|&it| matters[it as usize] = Some(0.1 + weight));
        }
        let slots = (0..deck.slots_in_play).zip(matters);
        slots.flat_map(move |(slot, matters)| {
            matters
                .into_iter()
                .flat_map(move |it| self.of_slot(slot).into_iter().map(move |sign| (sign, it)))
        })
    }

    fn of_slot(&self, slot: Slot) -> Vec<Sign> {
        let deck = self.uses.tables;
        let is_whole = match deck.holds(slot) {
            Holds::Flag => return vec![Sign::Rises(slot, 0.0, 1.0)],
            Holds::Text(_) => return Vec::new(),
            Holds::Listed(list) => {
                let values = 0..deck.lists[list as usize].names.len().min(VALUES);
                return values.map(|value| Sign::Is(slot, value as f64)).collect();
            }
            holds => holds == Holds::Whole,
        };
        // Play with a purpose goes where random play does not, and at least as far as any test.
        let (rule, tests) = (&deck.rules[slot as usize], &self.uses.thresholds[slot as usize]);
        let (least, most) = self.ranges[slot as usize];
        let tested = tests.iter().filter(|&&it| it != 0.0 && it.abs() < NEVER);
        let least = tested.clone().fold(least, |a, &b| a.min(b)).max(rule.min);
        let most = tested.fold(most, |a, &b| a.max(b)).min(rule.max);
        if least >= most {
            return Vec::from_iter(least.is_finite().then_some(Sign::Rises(
                slot,
                least,
                least + 1.0,
            )));
        }
        let stretches = if is_whole { (most - least).clamp(1.0, STRETCHES as f64) } else { 4.0 };
        let cut = |nth: usize| least + (most - least) * nth as f64 / stretches;
        let signs = (0..stretches as usize).filter(|&nth| cut(nth) < cut(nth + 1));
        signs.map(|nth| Sign::Rises(slot, cut(nth), cut(nth + 1))).collect()
    }

    fn of_card(&self, id: CardId, wants: &Wants) -> Vec<(Sign, f64, f64)> {
        let (deck, card) = (self.uses.tables, self.uses.tables.card(id));
        let wanted = wants.targets.get(&Target::Card(id)).copied().unwrap_or(0.0);
        let waits = self.waits[id.index()] as f64 / self.states as f64;
        let is_scene = waits > 0.0 || deck.piles.is_empty() && card.shown.offer.is_some();
        let at = is_scene.then_some((Sign::At(id), wanted + 20.0 * waits, wanted / 2.0));
        let open = card.pile.map(|_| (Sign::Open(id), 0.02 + wanted, 0.0));
        let played = card.plays.map(|_| (Sign::Played(id), wanted / 4.0, 0.0));
        [at, open, played].into_iter().flatten().filter(|it| it.1 > 0.0).collect()
    }
}
