//! Draws within one rank: from a list, from a tier's urns, or by a race.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::dice::{Dice, crosswise, salt};
use super::machine::Machine;
use super::select::Request;
use super::{Candidate, Host};
use crate::deck::{EntryId, rank};
use crate::expr::{Eval, Stretch};
use crate::index::{Short, Urn};
use crate::model::Draw;

/// From a longer list, several cards are drawn through a tree of sums.
const SHORT_LIST: usize = 32;

/// Picks from urns are made this many at a time, so that none waits for the one before.
const ROUND: usize = 8;

/// After this many rounds in a row that find nothing open, listing is the quicker way.
const EMPTY_ROUNDS: u32 = 3;

const URNS: u64 = salt("deck", "urns");

/// A tier's urns, and the listed candidates that share its rank.
pub(super) struct Lottery<'a> {
    pub(super) urns: [Urn<'a>; 2],
    /// Keys its dice, which are its own so that a fruitless try shifts no other draw.
    pub(super) tier: usize,
    pub(super) equals: Range<usize>,
    /// What is eligible in the urns is among the equals, and the index is not to be asked.
    pub(super) is_scanned: bool,
}

impl<H: Host> Machine<'_, H> {
    /// Draws by weight until the list or the room runs out.
    #[inline]
    fn draw(&mut self, request: &mut Request<'_>, mut listed: &mut [Candidate]) {
        let mut wanted = listed.len().min(request.room - self.scratch.taken.len());
        if !H::STEERS && wanted > 1 && listed.len() > SHORT_LIST {
            let (sums, taken) = (&mut self.scratch.sums, &mut self.scratch.taken);
            sums.load(listed);
            for _ in 0..std::mem::take(&mut wanted) {
                let at = sums.find(request.dice.fraction());
                sums.remove(at);
                taken.push(listed[at].entry);
            }
        }
        for _ in 0..wanted {
            let point = request.dice.fraction() * listed.iter().map(|it| it.weight).sum::<f64>();
            let (mut edge, mut rolled) = (0.0, 0);
            for candidate in &listed[..listed.len() - 1] {
                edge += candidate.weight;
                rolled += usize::from(edge <= point);
            }
            listed = self.take(listed, rolled);
        }
    }

    /// A whole selection from a short pool, which takes what listing it would.
    #[inline]
    pub(super) fn select_short(&mut self, request: &mut Request<'_>, short: &Short) {
        let (deck, pool) = (self.deck, request.pool);
        self.cache.catch_up(deck, &self.state.values, short.shelf);
        if short.is_steady && H::TALLIES {
            self.host.shelf_dealt(short.shelf, self.cache.counts(&deck.index, short.shelf));
        } else if !short.is_steady && Self::IS_THOROUGH {
            let open = self.cache.open(&deck.index, short.shelf);
            let cards = open.filter_map(|entry| deck.entries[entry as usize].card);
            cards.for_each(|card| self.host.eligible(card));
        }
        let enough = request.room.min(pool.enough as usize);
        for window in &short.windows {
            if self.scratch.taken.len() >= enough {
                return;
            }
            if window.ranks.is_empty() {
                self.list_and_take(request, window.entries);
                continue;
            }
            let (first, open) = (window.entries.start, self.cache.open_bits(window.entries.start));
            for mut left in window.ranks.iter().map(|rank| open & rank).filter(|&left| left != 0) {
                let taken = &mut self.scratch.taken;
                if taken.len() >= enough {
                    return;
                }
                if !pool.as_written {
                    while left != 0 && taken.len() < request.room {
                        let at = window.find(left, request.dice.fraction());
                        taken.push(first + at);
                        left &= !(1 << at);
                    }
                } else if left.count_ones() as usize <= request.room - taken.len() {
                    while left != 0 {
                        taken.push(first + left.trailing_zeros());
                        left &= left - 1;
                    }
                } else {
                    let (start, end) = (first + left.trailing_zeros(), first + left.ilog2() + 1);
                    self.list_and_take(request, Stretch { start, end });
                }
            }
        }
    }

    /// Takes from one rank of a short pool by way of a list.
    #[inline(never)]
    fn list_and_take(&mut self, request: &mut Request<'_>, rank: Stretch) {
        let mut listed = std::mem::take(&mut self.scratch.candidates);
        listed.clear();
        let open = self.cache.open_among(rank);
        self.state.list_best(self.deck, request.pool, open, usize::MAX, &mut listed);
        self.take_rank(request, &mut listed);
        self.scratch.candidates = listed;
    }

    /// Takes as many of one rank as there is room for.
    #[inline]
    pub(super) fn take_rank(&mut self, request: &mut Request<'_>, equals: &mut [Candidate]) {
        if request.pool.as_written && equals.len() <= request.room - self.scratch.taken.len() {
            self.scratch.taken.extend(equals.iter().map(|it| it.entry));
        } else if request.pool.draw == Draw::Race {
            self.race(request, equals);
        } else {
            self.draw(request, equals);
        }
    }

    /// Picks by weight among all of a tier, keeping what is open, until the hand is full or the
    /// picks keep missing. Each card kept is drawn exactly as from a list of those still eligible.
    pub(super) fn sample(&mut self, request: &Request<'_>, lottery: Lottery<'_>) {
        let Lottery { urns, tier, equals, is_scanned } = lottery;
        let (deck, cache, scratch) = (self.deck, &mut *self.cache, &mut *self.scratch);
        let equals = &scratch.candidates[equals];
        let end = urns[0].end().max(urns[1].end());
        let others = &equals[equals.partition_point(|it| it.entry < end)..];
        let shelved = urns[0].weight + urns[1].weight;
        let total = shelved + if others.is_empty() { 0.0 } else { scratch.sums.load(others) };
        // The cast saturates, so no roll is above a share of 1.
        let [first, both] =
            [urns[0].weight, shelved].map(|it| (it / total * u64::MAX as f64) as u64);

        let (mut dice, mut empty) = (request.start.branch(URNS, tier as u32), 0);
        while empty < EMPTY_ROUNDS {
            let (mut hits, mut count) = ([(0, 0); ROUND], 0);
            for _ in 0..ROUND {
                let roll = dice.roll();
                let side = crosswise(roll);
                let entry = match side > both {
                    true => others[scratch.sums.find(dice.fraction())].entry,
                    false => select_unpredictable(side > first, &urns[1], &urns[0]).pick(roll),
                };
                hits[count % ROUND] = (entry, roll);
                count += usize::from(is_scanned || cache.is_open(entry));
            }
            empty += 1;
            for &(entry, roll) in &hits[..count] {
                let is_played = |entry: EntryId| {
                    let card = deck.entries[entry as usize].card;
                    card.is_some_and(|card| self.state.history.contains_key(&card))
                };
                let is_eligible = match is_scanned {
                    true => {
                        equals.binary_search_by_key(&entry, |it| it.entry).is_ok()
                            && !scratch.taken.contains(&entry)
                    }
                    // One that has been played ranks lower, where freshness counts.
                    false => {
                        cache.is_open(entry)
                            && !(request.pool.freshness_shift.is_some()
                                && entry < end
                                && is_played(entry))
                    }
                };
                // An urn holds a weight that varies at its heaviest, and the excess is thrown back.
                let is_kept = |heaviest: f64| {
                    let weight = deck.entries[entry as usize].weight;
                    let weight = Eval::new(deck, &self.state.values).number(weight);
                    weight.is_ok_and(|it| Dice(roll).fraction() * heaviest < it)
                };
                if is_eligible && deck.index.heaviest(entry).is_none_or(is_kept) {
                    scratch.taken.push(entry);
                    if scratch.taken.len() >= request.room {
                        return;
                    }
                    cache.hold(entry, true);
                    scratch.held.push(entry);
                    empty = 0;
                }
            }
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
    #[inline]
    fn take<'l>(&mut self, listed: &'l mut [Candidate], rolled: usize) -> &'l mut [Candidate] {
        let at = if H::STEERS {
            self.steer_draw(listed, rolled)
        } else {
            self.host.draw(listed, rolled)
        };
        self.scratch.taken.push(listed[at].entry);
        if listed.len() > 1 {
            listed.copy_within(..at, 1);
        }
        &mut listed[1..]
    }
}

/// A binary tree of sums over a list's weights, with its root at 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Sums(Vec<f64>);

impl Sums {
    pub(super) fn reserve(&mut self, listed: usize) {
        self.0.clear();
        self.0.reserve(2 * listed.next_power_of_two());
    }

    /// Gives the total.
    fn load(&mut self, listed: &[Candidate]) -> f64 {
        let (sums, leaves) = (&mut self.0, listed.len().next_power_of_two());
        sums.clear();
        sums.resize(2 * leaves, 0.0);
        sums[leaves..].iter_mut().zip(listed).for_each(|(sum, it)| *sum = it.weight);
        (1..leaves).rev().for_each(|node| sums[node] = sums[2 * node] + sums[2 * node + 1]);
        sums[1]
    }

    /// The place at this share of the way along the weights that are left.
    fn find(&self, share: f64) -> usize {
        let (sums, leaves) = (&self.0, self.0.len() / 2);
        let (mut node, mut point) = (1, share * sums[1]);
        while node < leaves {
            // Rounding must not lead to a side that weighs nothing.
            let is_right = (point >= sums[2 * node]) & (sums[2 * node + 1] > 0.0);
            point -= sums[2 * node] * f64::from(u8::from(is_right));
            node = 2 * node + usize::from(is_right);
        }
        node - leaves
    }

    /// Sums are made afresh, since subtracting a heavy weight would swallow the light ones.
    fn remove(&mut self, at: usize) {
        let (mut node, sums) = (self.0.len() / 2 + at, &mut self.0);
        sums[node] = 0.0;
        while node > 1 {
            node /= 2;
            sums[node] = sums[2 * node] + sums[2 * node + 1];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Candidate, Sums};

    #[test]
    fn no_share_finds_a_weight_that_is_gone() {
        let listed = [Candidate { rank: 0, weight: 0.1, entry: 0, place: 0 }; 7];
        let mut sums = Sums::default();
        sums.load(&listed);
        for last in (1..7).rev() {
            assert_eq!((sums.find(0.0), sums.find(1.0)), (0, last));
            sums.remove(last);
        }
    }
}
