//! Selection: filter, rank and draw. Hands, choices and outcomes all come from here.

use std::cmp::Reverse;

use super::dice::{Dice, Roller};
use super::draw::Lottery;
use super::machine::{Machine, Scratch};
use super::state::State;
use super::steer::Wish;
use super::{Candidate, Host, Quiet};
use crate::RunError;
use crate::deck::{Branch, Compiled, Entry, EntryId, HEAVIEST, Pool, Rank, URGENT, rank};
use crate::error::Ran;
use crate::expr::{Eval, Fault, Rolls};
use crate::index::{Rack, Row, ShelfId, Tier};
use crate::model::Draw;

/// Fewer entries than this, on a tier's two shelves, are listed and not sampled.
const MIN_SAMPLED: usize = 64;

/// One selection's terms.
pub(super) struct Request<'a> {
    pub(super) pool: &'a Pool,
    /// The most that are taken.
    pub(super) room: usize,
    pub(super) urgent_only: bool,
    /// The dice as they were before any draw. Every other stream of the selection branches from these.
    pub(super) start: Dice,
    pub(super) dice: Dice,
}

impl<'a> Request<'a> {
    /// For a full hand.
    #[inline]
    pub(super) fn new(pool: &'a Pool, dice: Dice) -> Self {
        Self { pool, room: pool.hand as usize, urgent_only: false, start: dice, dice }
    }
}

/// The part of a rack that the playthrough's values select.
#[derive(Clone, Copy)]
pub(super) struct Shelves<'a> {
    rack: &'a Rack,
    bucket: Option<usize>,
    /// Every eligible entry has been listed without the index.
    is_scanned: bool,
}

impl<'a, H: Host> Machine<'a, H> {
    /// Such a host must hear of every roll and weight, even in tiers that a deal does not reach.
    pub(super) const IS_THOROUGH: bool = H::TALLIES || H::WATCHES || H::STEERS;

    /// Fills `scratch.taken`, passing over `scratch.aside`, which it empties.
    #[inline]
    pub(super) fn select(&mut self, mut request: Request<'a>) -> Ran {
        self.scratch.taken.clear();
        if let Some(short) = request.pool.rack.as_ref().and_then(|rack| rack.short.as_ref())
            && !(H::SCANS || H::STEERS || self.state.values.huge || request.urgent_only)
            && self.scratch.aside.is_empty()
        {
            self.select_short(&mut request, short);
            return Ok(());
        }
        self.scratch.candidates.clear();
        let shelves = self.gather(request.pool, request.dice);
        let filled = shelves.and_then(|shelves| self.fill(&mut request, shelves));
        while let Some(entry) = self.scratch.held.pop() {
            self.cache.hold(entry, false);
        }
        self.scratch.aside.clear();
        self.scratch.wish = Wish::Ask;
        filled
    }

    /// Lists the eligible entries that cannot wait for their tier, and gives the shelves that have
    /// the rest. For a host that steers it lists all that could be taken.
    #[inline]
    pub(super) fn gather(&mut self, pool: &'a Pool, dice: Dice) -> Ran<Option<Shelves<'a>>> {
        let (deck, values) = (self.deck, &self.state.values);
        // With huge values any arithmetic can overflow, and the index would only see an unmet test.
        let shelves = pool.rack.as_ref().map(|rack| Shelves {
            rack,
            bucket: rack.bucket(&values.numbers),
            is_scanned: H::SCANS || values.huge && rack.computes,
        });
        let Some(shelves @ Shelves { rack, bucket, is_scanned: false }) = shelves else {
            for entry in pool.entries.start..pool.entries.end {
                self.consider(pool, entry, true, dice)?;
            }
            return Ok(shelves.filter(|_| !H::STEERS));
        };
        for tier in (0..rack.tiers.len()).filter(|_| Self::IS_THOROUGH) {
            for shelf in rack.shelves(Row::Steady(tier), bucket).filter(|_| H::TALLIES) {
                self.cache.catch_up(deck, &self.state.values, shelf);
                self.host.shelf_dealt(shelf, self.cache.counts(&deck.index, shelf));
            }
            self.list(pool, shelves, Row::Fickle(tier), dice)?;
        }
        self.list(pool, shelves, Row::Loose, dice)?;
        for &entry in &self.scratch.aside {
            self.cache.hold(entry, true);
            self.scratch.held.push(entry);
        }
        if !H::STEERS {
            return Ok(Some(shelves));
        }
        let unsteady = self.scratch.candidates.len();
        for tier in 0..rack.tiers.len() {
            let listed = self.scratch.candidates.len() - unsteady;
            if listed < pool.hand as usize || pool.freshness_shift.is_some() {
                self.list_steady(pool, shelves, tier, pool.hand as usize);
            }
        }
        Ok(None)
    }

    /// Lists what is eligible in a row that is not steady.
    #[inline(always)]
    fn list(&mut self, pool: &Pool, shelves: Shelves<'_>, row: Row, dice: Dice) -> Ran {
        let mut shelves = shelves.rack.shelves(row, shelves.bucket);
        shelves.try_for_each(|shelf| self.list_shelf(pool, shelf, dice))
    }

    #[inline(never)]
    fn list_shelf(&mut self, pool: &Pool, shelf: ShelfId, dice: Dice) -> Ran {
        let index = &self.deck.index;
        self.cache.catch_up(self.deck, &self.state.values, shelf);
        self.cache.list(index, shelf, &mut self.scratch.open);
        for at in 0..self.scratch.open.len() {
            let entry = self.scratch.open[at];
            self.consider(pool, entry, index.partial[entry as usize], dice)?;
        }
        Ok(())
    }

    /// Lists a tier's open steady entries, but for ranks that could not be among the best `room`.
    #[inline]
    fn list_steady(&mut self, pool: &Pool, shelves: Shelves<'_>, tier: usize, room: usize) {
        let (deck, Scratch { candidates, open, .. }) = (self.deck, &mut *self.scratch);
        let room = if pool.freshness_shift.is_some() { usize::MAX } else { room };
        for shelf in shelves.rack.shelves(Row::Steady(tier), shelves.bucket) {
            self.cache.catch_up(deck, &self.state.values, shelf);
            if deck.index.is_sparse(shelf) {
                self.cache.list(&deck.index, shelf, open);
                self.state.list_best(deck, pool, open.iter().copied(), room, candidates);
            } else {
                let open = self.cache.open(&deck.index, shelf);
                self.state.list_best(deck, pool, open, room, candidates);
            }
        }
    }

    #[inline]
    fn consider(&mut self, pool: &Pool, id: EntryId, test: bool, dice: Dice) -> Ran {
        let (deck, entry) = (self.deck, &self.deck.entries[id as usize]);
        if entry.card.is_some_and(|card| self.state.is_resting(card)) {
            return Ok(());
        }
        let mut is_lucky = false;
        let holds = match entry.card {
            _ if !test => Ok(true),
            _ if H::STEERS && entry.rolls => {
                let odds =
                    self.eval().odds(entry.when).map_err(|fault| deck.blame(entry, fault))?;
                is_lucky = 0.0 < odds && odds < 1.0;
                Ok(if is_lucky { self.steer_luck(id, odds)? } else { odds > 0.0 })
            }
            // The card's own stream makes its roll the same in whatever order cards are tested.
            Some(card) if entry.rolls => {
                let dice = &mut dice.branch(deck.card(card).salt, 0);
                let rolls: &mut dyn Rolls = match H::SCANS {
                    true => &mut Roller { dice, host: self.host },
                    false => &mut Roller { dice, host: &mut Quiet },
                };
                Eval::rolling(deck, &self.state.values, rolls).holds(entry.when)
            }
            _ => self.eval().holds(entry.when),
        };
        let state = &*self.state;
        let candidate =
            holds.and_then(|holds| if holds { state.candidate(deck, pool, id) } else { Ok(None) });
        if let Some(candidate) = candidate.map_err(|fault| deck.blame(entry, fault))? {
            entry.card.into_iter().for_each(|card| self.host.eligible(card));
            if !self.scratch.aside.contains(&id) {
                self.scratch
                    .candidates
                    .push(Candidate { place: candidate.place | u32::from(is_lucky), ..candidate });
            }
        }
        Ok(())
    }

    /// Takes rank after rank, opening each tier when nothing listed outranks it.
    #[inline]
    fn fill(&mut self, request: &mut Request<'_>, shelves: Option<Shelves<'_>>) -> Ran {
        let pool = request.pool;
        if pool.takes_all && pool.rack.is_none() {
            self.scratch.taken.extend(self.scratch.candidates.iter().map(|it| it.entry));
            return Ok(());
        }
        sort(&mut self.scratch.candidates);
        let (mut done, mut tier) = (0, 0);
        while self.scratch.taken.len() < request.room.min(pool.enough as usize) {
            let best = self.scratch.candidates.get(done).map(|it| it.rank);
            let ceiling = shelves.and_then(|it| it.rack.tiers.get(tier)).map(|it| it.ceiling);
            let Some(rank) = best.max(ceiling).filter(|&it| !request.urgent_only || it >= URGENT)
            else {
                break;
            };
            if let Some(shelves) = shelves.filter(|_| ceiling >= best) {
                self.open_tier(request, shelves, tier, done)?;
                tier += 1;
                continue;
            }
            request.urgent_only = rank >= URGENT;
            let mut candidates = std::mem::take(&mut self.scratch.candidates);
            let count = candidates[done..].iter().take_while(|it| it.rank == rank).count();
            self.take_rank(request, &mut candidates[done..done + count]);
            (self.scratch.candidates, done) = (candidates, done + count);
        }
        Ok(())
    }

    /// Draws what it can from a large tier's urns, and lists whatever may still be wanted. The first
    /// `done` candidates have had their draw. A scan tries the same urns, and so deals the same cards.
    #[inline]
    fn open_tier(
        &mut self,
        request: &mut Request<'_>,
        shelves: Shelves<'_>,
        tier: usize,
        done: usize,
    ) -> Ran {
        let (deck, Shelves { rack, bucket, is_scanned }) = (self.deck, shelves);
        if !is_scanned && !Self::IS_THOROUGH {
            self.list(request.pool, shelves, Row::Fickle(tier), request.start)?;
        }
        let mut urns = [Default::default(); 2];
        let steady =
            rack.shelves(Row::Steady(tier), bucket).filter(|_| rack.tiers[tier].is_sampled);
        steady.clone().zip(&mut urns).for_each(|(shelf, urn)| *urn = deck.index.urn(shelf));
        let size = urns[0].len() + urns[1].len();
        if size >= MIN_SAMPLED {
            if request.pool.freshness_shift.is_some() {
                // As its cards are played it will come to be listed, and a warm deal allocates nothing.
                self.scratch.candidates.reserve(size);
                self.scratch.sums.reserve(size);
            }
            steady.for_each(|shelf| self.cache.catch_up(deck, &self.state.values, shelf));
            let (rank, listed) = (rack.tiers[tier].ceiling, &mut self.scratch.candidates[done..]);
            sort(listed);
            let equals = done..done + listed.iter().take_while(|it| it.rank == rank).count();
            let before = self.scratch.taken.len();
            self.sample(request, Lottery { urns, tier, equals, is_scanned });
            let taken = &self.scratch.taken;
            if taken.len() >= request.room {
                return Ok(());
            }
            request.urgent_only |= rank >= URGENT && taken.len() > before;
            let is_taken =
                |it: &mut Candidate| it.rank == rank && taken[before..].contains(&it.entry);
            self.scratch.candidates.extract_if(done.., is_taken).for_each(drop);
        }
        if is_scanned {
            return Ok(());
        }
        let (Tier { ceiling, is_taken_whole, .. }, before) =
            (rack.tiers[tier], self.scratch.taken.len());
        if is_taken_whole && self.scratch.candidates[done..].iter().all(|it| it.rank < ceiling) {
            self.take_whole(shelves, tier);
            request.urgent_only |= ceiling >= URGENT && self.scratch.taken.len() > before;
        } else {
            self.list_steady(request.pool, shelves, tier, request.room - before);
        }
        sort(&mut self.scratch.candidates[done..]);
        Ok(())
    }

    /// Takes all of a tier's open steady entries in file order, which each of its shelves is in.
    #[inline(never)]
    fn take_whole(&mut self, shelves: Shelves<'_>, tier: usize) {
        let (deck, Scratch { merging, taken, .. }) = (self.deck, &mut *self.scratch);
        let keyed =
            |id: EntryId| u64::from(deck.entries[id as usize].written) << 32 | u64::from(id);
        let mut second = 0;
        merging.clear();
        for shelf in shelves.rack.shelves(Row::Steady(tier), shelves.bucket) {
            self.cache.catch_up(deck, &self.state.values, shelf);
            second = merging.len();
            merging.extend(self.cache.open(&deck.index, shelf).map(keyed));
        }
        let (mut a, mut b) = (0, second);
        while a < second && b < merging.len() {
            let is_first = merging[a] < merging[b];
            taken.push(merging[a].min(merging[b]) as EntryId);
            (a, b) = (a + usize::from(is_first), b + usize::from(!is_first));
        }
        taken.extend(merging[a..second].iter().chain(&merging[b..]).map(|&key| key as EntryId));
    }
}

#[inline]
fn sort(candidates: &mut [Candidate]) {
    let key = |it: &Candidate| (Reverse(it.rank), it.place);
    if !candidates.is_sorted_by_key(key) {
        candidates.sort_unstable_by_key(key);
    }
}

impl State {
    /// Lists the steady entries of one shelf, as far as the last rank that `room` can reach.
    #[inline]
    pub(super) fn list_best(
        &self,
        deck: &Compiled,
        pool: &Pool,
        open: impl Iterator<Item = EntryId>,
        room: usize,
        candidates: &mut Vec<Candidate>,
    ) {
        let (mut last, mut eval) = (Rank::MAX, Eval::new(deck, &self.values));
        for (listed, id) in open.enumerate() {
            let entry = &deck.entries[id as usize];
            if std::mem::replace(&mut last, entry.rank) != entry.rank && listed >= room {
                break;
            }
            // A steady entry's weight cannot fail.
            let weight = eval.number(entry.weight).unwrap_or_default();
            candidates.push(self.weighed(pool, id, entry, weight));
        }
    }

    /// The rank and weight of an entry whose `when` holds. `None` if its weight rules it out.
    #[inline]
    pub(super) fn candidate(
        &self,
        deck: &Compiled,
        pool: &Pool,
        id: EntryId,
    ) -> Result<Option<Candidate>, Fault> {
        let entry = &deck.entries[id as usize];
        let mut eval = Eval::new(deck, &self.values);
        let weight = eval.number(entry.weight)?;
        if weight <= 0.0 && pool.draw == Draw::Weighted {
            return Ok(None);
        }
        let mut candidate = self.weighed(pool, id, entry, weight);
        if let (Some(priority), Some(shift)) = (entry.priority, pool.priority_shift) {
            candidate.rank |= rank::priority(eval.number(priority)?) << shift;
        }
        Ok(Some(candidate))
    }

    /// An entry at this weight, and at its rank but for a priority that is an expression.
    #[inline(always)]
    fn weighed(&self, pool: &Pool, id: EntryId, entry: &Entry, weight: f64) -> Candidate {
        let mut rank: Rank = entry.rank;
        if let Some(shift) = pool.freshness_shift {
            let record = entry.card.and_then(|card| self.history.get(&card));
            rank |= rank::freshness(record.map(|record| self.plays - record.stamp)) << shift;
        }
        let place = if pool.as_written { entry.written } else { id };
        let weight = if weight > HEAVIEST { HEAVIEST } else { weight };
        Candidate { rank, weight, entry: id, place: place << 1 }
    }
}

impl Compiled {
    /// An error in the terms on which an entry is dealt.
    #[cold]
    pub(super) fn blame(&self, entry: &Entry, fault: Fault) -> Box<RunError> {
        let (kind, name, span) = match (entry.branch, entry.card) {
            (Branch::Choice(id), _) => {
                let choice = &self.choices[id.index()];
                let card = choice.owner.map_or("", |card| &self.card(card).name);
                return RunError::new(
                    fault,
                    &format!("choice `{}` of card", choice.path),
                    card,
                    choice.span,
                );
            }
            (Branch::Outcome(id), _) => {
                let outcome = &self.outcomes[id.index()];
                let card = outcome.owner.map_or("", |card| &self.card(card).name);
                ("an outcome of card", card, outcome.span)
            }
            (Branch::None, card) => {
                let card = card.map(|card| self.card(card));
                (
                    "card",
                    card.map_or("", |card| &card.name),
                    card.map(|card| card.span).unwrap_or_default(),
                )
            }
        };
        RunError::new(fault, kind, name, span)
    }
}
