//! Runs the instructions of a body over ranges.

use std::collections::BTreeMap;

use storydeck_engine::internal::compiled::{Address, Branch, Meaning, NodeId, Op, Slot};
use storydeck_engine::internal::model::{Compare, Draw};
use storydeck_engine::{CardId, ChoiceId};

use super::eval::Local;
use super::flow::{AUTO, Flow, OPENING, PHASE, PLAYER, Point};
use super::range::Range;
use crate::bodies::{body_of, menu};
use crate::check::Target;

impl Flow<'_> {
    /// Runs a body along all its paths, and gives what is known where it returns.
    pub(super) fn body(&mut self, start: Address, local: Local) -> Vec<Local> {
        self.calls += 1;
        self.is_void |= self.calls > 40;
        let mut returned = Vec::new();
        // Jumps only go forwards, so the lowest address has had all its arrivals.
        let mut waiting = BTreeMap::from([((start, self.key(&local)), local)]);
        let mut next = Vec::new();
        while let Some(((at, _), local)) = waiting.pop_first().filter(|_| !self.is_void) {
            self.steps += 1;
            self.is_void |= waiting.len() > 4096 && self.slice.is_some();
            self.ran[at as usize] = true;
            match self.uses.tables.ops[at as usize] {
                Op::Return => returned.push(local),
                _ => self.step(at, local, &mut next),
            }
            for (to, local) in next.drain(..) {
                let key = (to, self.key(&local));
                let joined =
                    waiting.remove(&key).map_or_else(|| local.clone(), |other| other.join(&local));
                waiting.insert(key, joined);
            }
        }
        self.calls -= 1;
        returned
    }

    /// Adds where one instruction can lead.
    fn step(&mut self, at: Address, local: Local, next: &mut Vec<(Address, Local)>) {
        let tables = self.uses.tables;
        let on = |local: Local| (at + 1, local);
        match tables.ops[at as usize] {
            _ if self.gives_way(at) => next.push(on(local)),
            Op::Return => {}
            Op::Unknown => self.is_void = true,
            // A retry comes back here with all as it was, apart from slots that drift. Nothing is
            // ever known of those but all that they can hold, so one pass covers every try.
            Op::Checkpoint(point) => {
                let mut local = local;
                if let Some(tries) = tables.story.checkpoints[point as usize].tries {
                    self.forget(tries, &mut local);
                }
                // A retry may come from a pile that plays itself, and then the turn goes on.
                local.0.retain(|&(slot, _)| slot != PHASE);
                next.push(on(local));
            }
            Op::Retry => {
                // What came before the origin was not played here.
                let may_go_back = self.uses.is_far_retry(at) || !self.origin.offer.is_empty();
                self.is_void |= self.origin.checkpoint.is_some() && may_go_back;
                next.push(on(local));
            }
            Op::Present(step) => {
                let place = self.uses.place(Target::Beat(step));
                self.live[place] = !self.banned[place];
                next.extend(self.live[place].then(|| on(local)));
            }
            Op::Show(_) | Op::Await(_) | Op::Exit(_) | Op::StandIn(_) => next.push(on(local)),
            Op::Dealt(_) | Op::Resume(..) => next.push(on(local)),
            Op::Inline(card) if self.banned[card.index()] => {}
            Op::Inline(card) => next.push(on(self.count_play(card, local))),
            Op::Jump(to) => next.push((to, local)),
            Op::Add(slot, by) => next.extend(self.add(slot, by, local).map(on)),
            Op::Set(slot, value) => {
                let range = self.ranges.number(value, &local);
                next.extend(
                    range
                        .and_then(|range| {
                            self.write(slot, range, tables.arena.fixed(value).is_none(), local)
                        })
                        .map(on),
                );
            }
            Op::SetAny(slot, value) => {
                let rule = &tables.rules[slot as usize];
                let values = self
                    .ranges
                    .values(value, &local)
                    .filter(|_| rule.min.is_infinite() && rule.max.is_infinite());
                let places = self.ranges.places(values.as_deref());
                let (mut local, old) = (local.clone(), self.ranges.slot(slot, &local));
                self.grow(slot, places, false);
                local.0.retain(|&(known, _)| known != slot && tables.formula(known).is_none());
                if !self.uses.drifts[slot as usize] {
                    local.set(
                        slot,
                        old.filter(|_| rule.valid != NodeId::ONE)
                            .map_or(places, |old| old.join(places)),
                    );
                }
                next.push(on(local));
            }
            Op::Unless(when, to) => {
                next.extend(self.settle(local.clone(), when, true).map(on));
                next.extend(self.settle(local, when, false).map(|local| (to, local)));
            }
            Op::Offer(pool) => {
                for entry in menu(tables, pool) {
                    let Branch::Choice(id) = entry.branch else { continue };
                    let Some(mut local) =
                        self.admit(Target::Choice(id), pool, None, entry, local.clone())
                    else {
                        continue;
                    };
                    if self.take(entry) {
                        self.choose(id, &mut local);
                        next.push((body_of(tables, entry), local));
                    }
                }
            }
            Op::Roll(pool, otherwise) => {
                let mut none_open = Some(local.clone());
                for entry in menu(tables, pool) {
                    self.steps += 1;
                    let open = self.settle(local.clone(), entry.when, true);
                    let weight =
                        open.as_ref().and_then(|local| self.ranges.number(entry.weight, local));
                    if weight.is_some_and(|weight| weight.low > 0.0) {
                        none_open =
                            none_open.and_then(|local| self.settle(local, entry.when, false));
                    }
                    let has_weight = weight
                        .and_then(|weight| weight.passing(Compare::Above, Range::just(0.0)))
                        .is_some()
                        || tables.pools[pool as usize].draw == Draw::Race;
                    next.extend(
                        open.filter(|_| has_weight).map(|local| (body_of(tables, entry), local)),
                    );
                }
                next.extend(otherwise.zip(none_open));
            }
            Op::Check { odds, success, failure } => {
                let Some(odds) = self.ranges.number(odds, &local) else { return };
                for local in self.body(at + 1, local) {
                    next.extend((odds.high > 0.0).then(|| (success, local.clone())));
                    next.extend((odds.low < 1.0).then_some((failure, local)));
                }
            }
            Op::Call(routine) => {
                next.extend(self.body(tables.routines[routine as usize], local).into_iter().map(on))
            }
            Op::Next(card) => self.lead_on(at, &[card], local),
            Op::Again(card) => self.reach(Point::Body(tables.card(card).body), local),
            Op::NextBy(name) => {
                let named = |name: &storydeck_engine::Value| {
                    tables.names.cards.get(name.as_text()?).copied()
                };
                let cards: Vec<_> = match self.ranges.values(name, &local) {
                    Some(names) => names.iter().filter_map(named).collect(),
                    None => self.uses.deck.cards().map(|card| card.id()).collect(),
                };
                self.lead_on(at, &cards, local);
            }
            Op::End(ending) => {
                let place = self.uses.place(Target::Ending(ending));
                self.live[place] = !self.banned[place];
                self.test_objectives(&local);
                self.count_turn(local).into_iter().for_each(|local| self.test_objectives(&local));
            }
            Op::EndTurn => {
                let phase = local.get(PHASE).unwrap_or(Range::ANY);
                if phase.contains(OPENING) {
                    next.extend(self.test_goals(local.clone()).map(on));
                }
                if phase.single() != Some(OPENING) {
                    next.extend(self.end_turn(local).into_iter().map(on));
                }
            }
        }
    }

    /// What taking a choice changes, beside its body.
    pub(super) fn choose(&mut self, id: ChoiceId, local: &mut Local) {
        let tables = self.uses.tables;
        let choice = &tables.choices[id.index()];
        choice.taken.into_iter().chain(choice.latest).for_each(|slot| self.forget(slot, local));
        let is_stale = |slot: Slot| {
            matches!(tables.meanings.get(slot as usize), Some(Meaning::Chose(_)))
                || tables.formula(slot).is_some()
        };
        local.0.retain(|&(slot, _)| !is_stale(slot));
        match local.get(PHASE).and_then(|phase| phase.single()) {
            Some(AUTO) => {}
            _ if tables.piles.is_empty() => local.set(PHASE, Range::just(PLAYER)),
            Some(PLAYER) => {}
            _ => local.0.retain(|&(slot, _)| slot != PHASE),
        }
    }

    fn lead_on(&mut self, at: Address, cards: &[CardId], local: Local) {
        self.steps += cards.len() as u64;
        let locals = match self.uses.card_at(at).and_then(|card| self.uses.tables.card(card).leave)
        {
            Some(leave) => self.body(leave, local),
            None => vec![local],
        };
        for local in locals {
            cards.iter().for_each(|&card| self.enter(card, local.clone()));
        }
    }
}
