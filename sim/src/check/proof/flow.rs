//! Plays a deck over ranges instead of values, until nothing new can happen.
//!
//! Every real run is covered by what is played here, so whatever is not met here is unreachable.
//! It is used in two ways. The *fixpoint* keeps one range for each slot, and widens it as writes
//! are met. A *slice* takes those ranges as given, and tells apart every combination of a few
//! tracked slots, which shows what can never hold at once.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::compiled::{Address, Branch, Entry, Meaning, NodeId, Slot, State};
use storydeck_engine::internal::model::Arith;
use storydeck_engine::{CardId, Setup};

use super::eval::{Local, Ranges};
use super::range::Range;
use super::slice::Slice;
use crate::bodies::body_of;
use crate::check::Target;
use crate::uses::Uses;

/// A range that has grown this often by arithmetic jumps to the next threshold.
const PATIENCE: u8 = 24;

/// Stands in a [`Local`] for whose play is under way. The plays of card n stand n below it.
pub(super) const PHASE: Slot = Slot::MAX;
pub(super) const OPENING: f64 = 0.0;
pub(super) const PLAYER: f64 = 1.0;
pub(super) const AUTO: f64 = 2.0;

pub(super) fn plays_slot(card: CardId) -> Slot {
    PHASE - 1 - card.index() as Slot
}

/// A place in a run from which play goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Point {
    /// Where play is taken up: the opening, a waiting choice, or a body that runs again.
    Body(Address),
    /// A turn begins, or goes on after a pile has played itself.
    Turn,
    /// This card may be dealt from its pile. Only the fixpoint has such points.
    Deal(CardId),
    Card(CardId),
    TurnEnd,
}

pub(super) struct Flow<'a> {
    pub(super) uses: &'a Uses<'a>,
    pub(super) ranges: Ranges<'a>,
    pub(super) setup: &'a Setup,
    /// Bounds that are already proven, by slot.
    limits: &'a [Range],
    /// By target: already proven unreachable.
    pub(super) banned: &'a [bool],
    pub(super) origin: &'a State,
    pub(super) slice: Option<Slice>,
    /// By target.
    pub(super) live: Vec<bool>,
    /// By instruction.
    pub(super) ran: Vec<bool>,
    pub(super) steps: u64,
    /// It met what may do anything, and proves nothing.
    pub(super) is_void: bool,

    nodes: Vec<(Point, Local, u8)>,
    numbered: FxHashMap<(Point, Vec<u8>), u32>,
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    /// By slot: the nodes to play again when it grows.
    readers: Vec<Vec<u32>>,
    noted: FxHashSet<(Slot, u32)>,
    growths: Vec<u8>,
    grown: Vec<Slot>,
    pub(super) calls: u32,
}

impl<'a> Flow<'a> {
    pub(super) fn new(
        ranges: Ranges<'a>,
        setup: &'a Setup,
        limits: &'a [Range],
        banned: &'a [bool],
        origin: &'a State,
        slice: Option<Slice>,
    ) -> Self {
        let uses = ranges.uses;
        Self {
            uses,
            ranges,
            setup,
            limits,
            banned,
            origin,
            slice,
            live: vec![false; uses.targets.len()],
            ran: vec![false; uses.tables.ops.len()],
            steps: (uses.targets.len() + limits.len()) as u64 / 32,
            is_void: !uses.tables.piles.is_empty()
                && uses.tables.cards.iter().any(|card| card.leave.is_some()),
            nodes: Vec::new(),
            numbered: FxHashMap::default(),
            queue: VecDeque::new(),
            queued: Vec::new(),
            readers: vec![Vec::new(); limits.len()],
            noted: FxHashSet::default(),
            growths: vec![0; limits.len()],
            grown: Vec::new(),
            calls: 0,
        }
    }

    /// Plays on from the origin, or from the opening if it has not been played. Says whether all
    /// that can happen was covered before the steps ran out or a slice's target was met.
    pub(super) fn run(&mut self, mut local: Local, is_opened: bool, budget: u64) -> bool {
        let tables = self.uses.tables;
        local.set(PHASE, Range::just(if is_opened { PLAYER } else { OPENING }));
        match tables.opening {
            Some(opening) if !is_opened => self.reach(Point::Body(opening), local),
            None if !is_opened => self.finish(local),
            _ if self.origin.offer.is_empty() => self.reach(Point::Turn, local),
            _ => {
                for offered in self.origin.offer.iter().filter(|offered| offered.open) {
                    let entry =
                        &tables.entries[tables.choices[offered.choice.index()].entry as usize];
                    if self.take(entry) {
                        self.choose(offered.choice, &mut local);
                        self.reach(Point::Body(body_of(tables, entry)), local.clone());
                    }
                }
            }
        }
        self.follow_growth();
        while let Some(node) = self.queue.pop_front() {
            let is_met =
                self.slice.as_ref().is_some_and(|slice| self.live[self.uses.place(slice.target)]);
            if self.steps > budget || self.is_void || is_met {
                return false;
            }
            self.queued[node as usize] = false;
            self.ranges.read.clear();
            let (point, local, _) = self.nodes[node as usize].clone();
            self.play(point, local);
            if self.slice.is_none() {
                let new = self.ranges.read.iter().filter(|&&slot| self.noted.insert((slot, node)));
                new.for_each(|&slot| self.readers[slot as usize].push(node));
                self.follow_growth();
            }
        }
        !self.is_void
    }

    /// Queues whatever read a range that has since grown.
    fn follow_growth(&mut self) {
        let tables = self.uses.tables;
        while let Some(slot) = self.grown.pop() {
            self.steps += 1 + self.readers[slot as usize].len() as u64 / 64;
            for &node in &self.readers[slot as usize] {
                if !std::mem::replace(&mut self.queued[node as usize], true) {
                    self.queue.push_back(node);
                }
            }
            for &place in &tables.readers[tables.rules[slot as usize].readers.range()] {
                let (derived, formula) = tables.derived[place as usize];
                if let Some(range) = self.ranges.number(formula, &Local::default()) {
                    self.grow(derived, range, false);
                }
            }
        }
    }

    pub(super) fn grow(&mut self, slot: Slot, by: Range, may_widen: bool) {
        let (at, old) = (slot as usize, self.ranges.always[slot as usize]);
        let mut new = old.join(by);
        if self.slice.is_some() || new == old {
            return;
        }
        self.growths[at] = self.growths[at].saturating_add(may_widen.into());
        if may_widen && self.growths[at] > PATIENCE {
            let (thresholds, limit) = (&self.uses.thresholds[at], self.limits[at]);
            // Few jumps are made to thresholds, or a slot with thousands would take as many rounds.
            let marks = thresholds.iter().copied().filter(|_| self.growths[at] < 2 * PATIENCE);
            let high =
                marks.clone().find(|&mark| mark > new.high).unwrap_or(limit.high).min(limit.high);
            let low =
                marks.clone().rfind(|&mark| mark < new.low).unwrap_or(limit.low).max(limit.low);
            new = new.stretched(
                if new.low < old.low { low } else { new.low },
                if new.high > old.high { high } else { new.high },
            );
        }
        self.ranges.always[at] = new;
        self.grown.push(slot);
    }

    /// Notes that play can stand at a point, knowing this.
    pub(super) fn reach(&mut self, point: Point, mut local: Local) {
        if matches!(point, Point::Turn | Point::TurnEnd) {
            local.set(PHASE, Range::just(PLAYER));
        }
        match &self.slice {
            Some(slice) => slice.keep(&mut local, &self.ranges),
            None if matches!(point, Point::Turn | Point::TurnEnd) => local.0.clear(),
            // So much seldom helps, and costs time at every step.
            None => local.0.truncate(12),
        }
        let (key, next) = (self.key(&local), self.nodes.len() as u32);
        let node = *self.numbered.entry((point, key)).or_insert(next);
        if node == next {
            self.nodes.push((point, local, 0));
            self.queued.push(false);
        } else {
            let (_, known, changes) = &mut self.nodes[node as usize];
            let mut joined = local.join(known);
            if joined == *known {
                return;
            }
            // What keeps changing is forgotten, so that a loop comes to rest.
            *changes = changes.saturating_add(1);
            joined.0.retain(|&(slot, range)| *changes < 8 || known.get(slot) == Some(range));
            *known = joined;
        }
        if !std::mem::replace(&mut self.queued[node as usize], true) {
            self.queue.push_back(node);
        }
    }

    /// What tells one local from another at the same point.
    pub(super) fn key(&self, local: &Local) -> Vec<u8> {
        let mut key = Vec::new();
        for (slot, range) in local
            .0
            .iter()
            .filter(|(slot, _)| self.slice.as_ref().is_some_and(|slice| slice.tracks(*slot)))
        {
            key.extend(slot.to_le_bytes());
            range.write_key(&mut key);
        }
        key
    }

    fn play(&mut self, point: Point, local: Local) {
        let tables = self.uses.tables;
        self.steps += 1;
        match point {
            Point::Body(at) => {
                self.body(at, local).into_iter().for_each(|local| self.finish(local))
            }
            Point::Turn => {
                match self.slice.as_ref().map(|slice| slice.cards.clone()) {
                    Some(cards) => cards.iter().for_each(|&card| self.deal(card, local.clone())),
                    None => {
                        let cards = self.uses.deck.cards().filter(|card| card.pile().is_some());
                        cards.for_each(|card| self.reach(Point::Deal(card.id()), Local::default()));
                    }
                }
                // Any turn may pass idle, which also stands for every card that a slice leaves out.
                self.reach(Point::TurnEnd, local);
            }
            Point::Deal(card) => self.deal(card, local),
            Point::Card(id) => {
                let local = self.count_play(id, local);
                self.play(Point::Body(tables.card(id).body), local);
            }
            Point::TurnEnd => {
                self.end_turn(local).into_iter().for_each(|local| self.reach(Point::Turn, local))
            }
        }
    }

    pub(super) fn count_play(&mut self, id: CardId, mut local: Local) -> Local {
        let tables = self.uses.tables;
        self.live[id.index()] = true;
        let card = tables.card(id);
        if let Some(plays) = local.get(plays_slot(id)).zip(card.plays) {
            local.set(plays_slot(id), Range::just((plays.0.low + 1.0).min(plays.1.into())));
        }
        for &slot in &tables.card_slots[card.slots.range()] {
            match tables.meanings[slot as usize] {
                Meaning::Played(_) => local = self.add(slot, 1.0, local.clone()).unwrap_or(local),
                _ => self.forget(slot, &mut local),
            }
        }
        local
    }

    /// A body has run to its end.
    fn finish(&mut self, local: Local) {
        let phase = local.get(PHASE).unwrap_or(Range::ANY);
        if phase.contains(PLAYER) {
            self.reach(Point::TurnEnd, local.clone());
        }
        if phase.contains(OPENING) {
            self.test_goals(local.clone())
                .into_iter()
                .for_each(|local| self.reach(Point::Turn, local));
        }
        if phase.contains(AUTO) {
            self.reach(Point::Turn, local);
        }
    }

    fn deal(&mut self, card: CardId, local: Local) {
        let tables = self.uses.tables;
        let Some((pile, entry)) = tables.card(card).pile else { return };
        let (pile, entry) = (&tables.piles[pile.index()], &tables.entries[entry as usize]);
        if let Some(mut local) = self.admit(Target::Card(card), pile.pool, Some(pile), entry, local)
        {
            local.set(PHASE, Range::just(if pile.auto { AUTO } else { PLAYER }));
            self.enter(card, local);
        }
    }

    pub(super) fn enter(&mut self, card: CardId, local: Local) {
        if !self.banned[card.index()] {
            self.reach(Point::Card(card), local);
        }
    }

    /// Takes a choice, unless it is known to be unreachable.
    pub(super) fn take(&mut self, entry: &Entry) -> bool {
        let Branch::Choice(id) = entry.branch else { return true };
        let place = self.uses.place(Target::Choice(id));
        self.live[place] = !self.banned[place];
        self.live[place]
    }

    /// Whether this is a write of `world_start` that the setup overrules.
    pub(super) fn gives_way(&self, at: Address) -> bool {
        let tables = self.uses.tables;
        tables.starts_world(at)
            && tables.ops[at as usize].written().is_some_and(|slot| self.setup.sets(slot))
    }

    /// Says only that a slot holds whatever it may.
    pub(super) fn forget(&mut self, slot: Slot, local: &mut Local) {
        self.grow(slot, self.limits[slot as usize], false);
        local.0.retain(|&(known, _)| known != slot && self.uses.tables.formula(known).is_none());
    }

    pub(super) fn add(&mut self, slot: Slot, by: f64, local: Local) -> Option<Local> {
        let sum = self.ranges.slot(slot, &local)?.arith(Arith::Add, Range::just(by))?;
        self.write(slot, sum, true, local)
    }

    /// Writes as the engine does. `None` if the result is known to be impossible.
    pub(super) fn write(
        &mut self,
        slot: Slot,
        value: Range,
        may_widen: bool,
        mut local: Local,
    ) -> Option<Local> {
        let (tables, rule) = (self.uses.tables, &self.uses.tables.rules[slot as usize]);
        let mut value = if rule.rounds { value.floor() } else { value }.clamped(rule.min, rule.max);
        if rule.valid != NodeId::ONE {
            value = value.join(self.ranges.slot(slot, &local)?);
        }
        let value = value.meet(self.limits[slot as usize])?;
        self.grow(slot, value, may_widen);
        local.0.retain(|&(known, _)| tables.formula(known).is_none());
        if !self.uses.drifts[slot as usize] {
            local.set(slot, value);
        }
        Some(local)
    }

    pub(super) fn end_turn(&mut self, local: Local) -> Vec<Local> {
        let tables = self.uses.tables;
        let mut locals = Vec::from_iter(self.count_turn(local));
        for effects in tables.each_turn.into_iter().chain(tables.world) {
            locals = locals.into_iter().flat_map(|local| self.body(effects, local)).collect();
        }
        for &slot in &tables.temporaries {
            let start = super::opening_range(&self.ranges, &tables.start, slot);
            self.grow(slot, start, false);
            for local in locals.iter_mut().filter(|_| !self.uses.drifts[slot as usize]) {
                local.0.retain(|&(known, _)| tables.formula(known).is_none());
                local.set(slot, start);
            }
        }
        locals.into_iter().filter_map(|local| self.test_goals(local)).collect()
    }

    pub(super) fn count_turn(&mut self, mut local: Local) -> Option<Local> {
        let tables = self.uses.tables;
        let is_kept =
            |slot: Slot| !matches!(tables.meanings.get(slot as usize), Some(Meaning::Since(_)));
        local.0.retain(|&(slot, _)| is_kept(slot));
        self.add(tables.turn_slot(), 1.0, local)
    }

    pub(super) fn test_objectives(&mut self, local: &Local) {
        for (view, objective) in self.uses.deck.objectives().zip(&self.uses.tables.objectives) {
            let (target, progress) =
                (Target::Objective(view.id()), self.ranges.number(objective.progress, local));
            self.live[self.uses.place(target)] |= !self.banned[self.uses.place(target)]
                && progress.is_some_and(|it| it.high >= objective.target);
            if let Some(slice) = self.slice.as_mut().filter(|slice| slice.target == target) {
                slice.miss.progress =
                    progress.into_iter().chain(slice.miss.progress).reduce(Range::join);
            }
        }
    }

    /// Gives what is known if no ending stops the run.
    pub(super) fn test_goals(&mut self, mut local: Local) -> Option<Local> {
        self.test_objectives(&local);
        for (view, ending) in self.uses.deck.endings().zip(&self.uses.tables.endings) {
            let (target, Some(when)) = (Target::Ending(view.id()), ending.when) else { continue };
            self.steps += 1;
            match self.ranges.narrow(local.clone(), when, true) {
                Some(_) => {
                    self.live[self.uses.place(target)] = !self.banned[self.uses.place(target)]
                }
                None => self.note_miss(target, &[when], &local),
            }
            local = self.settle(local, when, false)?;
        }
        Some(local)
    }

    /// Narrows by a condition, and forgets what may change at any moment.
    pub(super) fn settle(&mut self, local: Local, node: NodeId, wanted: bool) -> Option<Local> {
        let mut local = self.ranges.narrow(local, node, wanted)?;
        local.0.retain(|&(slot, _)| self.uses.drifts.get(slot as usize) != Some(&true));
        Some(local)
    }
}
