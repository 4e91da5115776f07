//! Selection: filter, rank and draw. Hands, choices and outcomes all come from here.

use std::cmp::Reverse;

use super::dice::{Dice, Roller};
use super::machine::Machine;
use super::state::State;
use super::steer::Wish;
use super::{Candidate, Host, Quiet};
use crate::RunError;
use crate::deck::{Branch, Compiled, Entry, EntryId, Pool, Rank, URGENT, rank};
use crate::error::Ran;
use crate::expr::{Eval, Fault, Rolls};
use crate::index::{Front, Rack, ShelfId};
use crate::model::Draw;

/// Heavier weights are held to this, so that their sum stays finite.
const HEAVIEST: f64 = 1e290;

/// One selection's terms.
pub(super) struct Request<'a> {
    pub(super) pool: &'a Pool,
    /// The most that are taken.
    pub(super) room: usize,
    pub(super) urgent_only: bool,
    pub(super) dice: Dice,
}

/// Where a deal has got to on a rack.
struct Shelves<'a> {
    rack: &'a Rack,
    bucket: Option<usize>,
    tier: usize,
}

impl<'a, H: Host> Machine<'a, H> {
    /// Fills `scratch.taken`, passing over `scratch.aside`, which it empties.
    pub(super) fn select(&mut self, mut request: Request<'a>) -> Ran {
        self.scratch.candidates.clear();
        self.scratch.taken.clear();
        let gathered = self.gather(request.pool, request.dice);
        if let Ok(shelves) = gathered
            .as_ref()
            .map(|rack| rack.map(|(rack, bucket)| Shelves { rack, bucket, tier: 0 }))
        {
            self.fill(&mut request, shelves);
        }
        while let Some(entry) = self.scratch.lifted.pop() {
            self.cache.put_back(self.deck, entry);
        }
        self.scratch.aside.clear();
        self.scratch.wish = Wish::Ask;
        gathered.map(drop)
    }

    /// Lists the eligible entries that no tree speaks for, and gives the rack that has the rest.
    pub(super) fn gather(
        &mut self,
        pool: &'a Pool,
        dice: Dice,
    ) -> Ran<Option<(&'a Rack, Option<usize>)>> {
        let Some(rack) = pool.rack.as_ref().filter(|_| !H::SCANS) else {
            for entry in pool.entries.start..pool.entries.end {
                self.consider(pool, entry, true, dice)?;
            }
            return Ok(None);
        };
        if self.state.values.huge && rack.computes {
            self.look_for_failures(pool)?;
        }
        let deck = self.deck;
        let bucket = rack.bucket(&self.state.values.numbers);
        if H::TALLIES || !self.scratch.aside.is_empty() {
            for shelf in (0..rack.tiers).flat_map(|tier| rack.shelves(tier, bucket)) {
                self.cache.catch_up(deck, &self.state.values, shelf, self.host);
                self.host.shelf_dealt(shelf);
            }
        }
        for shelf in rack.shelves(rack.tiers, bucket) {
            self.list_shelf(pool, shelf, dice)?;
        }
        if H::STEERS {
            self.list_shelves(pool, rack, bucket)?;
            return Ok(None);
        }
        // All that this deal can reach has caught up, so no flip is lost while these are aside.
        for &entry in &self.scratch.aside {
            self.cache.set_aside(deck, entry);
            self.scratch.lifted.push(entry);
        }
        Ok(Some((rack, bucket)))
    }

    #[inline]
    fn list_shelf(&mut self, pool: &Pool, shelf: ShelfId, dice: Dice) -> Ran {
        self.cache.catch_up(self.deck, &self.state.values, shelf, self.host);
        self.scratch.open.clear();
        self.cache.open(&self.deck.index, shelf, &mut self.scratch.open);
        for at in 0..self.scratch.open.len() {
            let entry = self.scratch.open[at];
            self.consider(pool, entry, self.deck.index.partial[entry as usize], dice)?;
        }
        Ok(())
    }

    /// Lists steady entries too, tier by tier until they would fill the hand.
    fn list_shelves(&mut self, pool: &Pool, rack: &Rack, bucket: Option<usize>) -> Ran {
        let loose = self.scratch.candidates.len();
        for tier in 0..rack.tiers {
            if self.scratch.candidates.len() - loose < pool.hand as usize {
                rack.shelves(tier, bucket)
                    .try_for_each(|shelf| self.list_shelf(pool, shelf, Dice::default()))?;
            }
        }
        Ok(())
    }

    /// With huge values any arithmetic can overflow, and the index would only see an unmet test.
    #[cold]
    fn look_for_failures(&self, pool: &Pool) -> Ran {
        let entries = &self.deck.entries[pool.entries.range()];
        for entry in entries
            .iter()
            .filter(|entry| !entry.card.is_some_and(|card| self.state.is_resting(card)))
        {
            self.eval().odds(entry.when).map_err(|fault| self.deck.blame(entry, fault))?;
        }
        Ok(())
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
                self.scratch.candidates.push(Candidate { is_lucky, ..candidate });
            }
        }
        Ok(())
    }

    /// Takes rank after rank, from the candidates and the shelves together.
    fn fill(&mut self, request: &mut Request<'_>, mut shelves: Option<Shelves<'_>>) {
        let pool = request.pool;
        if pool.takes_all {
            return self.scratch.taken.extend(self.scratch.candidates.iter().map(|it| it.entry));
        }
        let mut candidates = std::mem::take(&mut self.scratch.candidates);
        candidates.sort_unstable_by_key(|it| (Reverse(it.rank), it.place));
        let mut rest = &mut candidates[..];
        while self.scratch.taken.len() < request.room.min(pool.enough as usize) {
            let front = shelves.as_mut().and_then(|shelves| self.front(shelves));
            let Some(rank) = front.map(|front| front.rank).max(rest.first().map(|it| it.rank))
            else {
                break;
            };
            if request.urgent_only && rank < URGENT {
                break;
            }
            request.urgent_only = rank >= URGENT;
            let count = rest.iter().take_while(|it| it.rank == rank).count();
            let (equals, lower) = rest.split_at_mut(count);
            rest = lower;
            if pool.as_written && count <= request.room - self.scratch.taken.len() {
                self.scratch.taken.extend(equals.iter().map(|it| it.entry));
            } else if pool.draw == Draw::Race {
                self.race(request, equals);
            } else {
                let unit = shelves.as_ref().map_or(0.0, |shelves| shelves.rack.unit);
                self.draw(
                    request,
                    front.filter(|front| front.rank == rank).unwrap_or_default(),
                    unit,
                    equals,
                );
            }
        }
        self.scratch.candidates = candidates;
    }

    #[inline]
    fn front(&mut self, shelves: &mut Shelves<'_>) -> Option<Front> {
        while shelves.tier < shelves.rack.tiers {
            let tier = shelves.rack.shelves(shelves.tier, shelves.bucket);
            if let Some(front) = self.cache.front(self.deck, &self.state.values, tier, self.host) {
                return Some(front);
            }
            shelves.tier += 1;
        }
        None
    }

    /// Draws by weight until the rank or the room runs out.
    ///
    /// Weights lie end to end in the order of their entries, the shelves' first. A scan lays them
    /// out in that same order, and so draws the same cards from the same dice.
    #[inline]
    fn draw(
        &mut self,
        request: &mut Request<'_>,
        mut front: Front,
        unit: f64,
        mut listed: &mut [Candidate],
    ) {
        while self.scratch.taken.len() < request.room {
            let units = front.units();
            let point = if listed.is_empty() {
                if units == 0 {
                    return;
                }
                request.dice.below(units)
            } else {
                let shelved = units as f64 * unit;
                let mut point = request.dice.fraction()
                    * (shelved + listed.iter().map(|it| it.weight).sum::<f64>());
                if point >= shelved {
                    point -= shelved;
                    let passed = listed.iter().take_while(|it| {
                        point -= it.weight;
                        point >= 0.0
                    });
                    let rolled = passed.count().min(listed.len() - 1);
                    listed = self.take(listed, rolled);
                    continue;
                }
                ((point / unit) as u64).min(units - 1)
            };
            let entry = self.cache.draw(&self.deck.index, &mut front, point);
            self.scratch.lifted.push(entry);
            self.scratch.taken.push(entry);
        }
    }

    fn race(&mut self, request: &mut Request<'_>, mut listed: &mut [Candidate]) {
        // The rank has done its work, and its place holds the time in the race.
        listed
            .iter_mut()
            .for_each(|it| it.rank = rank::priority(request.dice.fraction() / it.weight));
        listed.sort_unstable_by_key(|it| (it.rank, it.place));
        while self.scratch.taken.len() < request.room {
            listed = self.take(listed, 0);
        }
    }

    /// Takes one of the list, and gives the others in their order.
    fn take<'l>(&mut self, listed: &'l mut [Candidate], rolled: usize) -> &'l mut [Candidate] {
        let at = if H::STEERS {
            self.steer_draw(listed, rolled)
        } else {
            self.host.draw(listed, rolled)
        };
        self.scratch.taken.push(listed[at].entry);
        listed.copy_within(..at, 1);
        &mut listed[1..]
    }
}

impl State {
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
        let mut rank: Rank = entry.rank;
        if let (Some(priority), Some(shift)) = (entry.priority, pool.priority_shift) {
            rank |= rank::priority(eval.number(priority)?) << shift;
        }
        if let Some(shift) = pool.freshness_shift {
            let record = entry.card.and_then(|card| self.history.get(&card));
            rank |= rank::freshness(record.map(|record| self.plays - record.stamp)) << shift;
        }
        let place = if pool.as_written { entry.written } else { id };
        Ok(Some(Candidate {
            rank,
            weight: if weight > HEAVIEST { HEAVIEST } else { weight },
            entry: id,
            place,
            is_lucky: false,
        }))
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
