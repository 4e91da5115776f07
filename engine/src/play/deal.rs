//! Deals piles into hands, and menus into offers.

use super::dice::Dice;
use super::machine::Machine;
use super::select::Request;
use super::state::State;
use super::{Dealt, Host, Moment, Offered};
use crate::deck::{Address, Branch, Compiled, Entry, EntryId, Pool, PoolId};
use crate::error::Ran;
use crate::expr::{Eval, Fault};
use crate::{CardId, PileId, RunError, compact};

impl<'a, H: Host> Machine<'a, H> {
    pub(super) fn deal(&mut self, id: PileId) -> Ran {
        let deck = self.deck;
        let (pile, pool) = (&deck.piles[id.index()], deck.pool_of(id));
        let shut = !self.state.is_open(deck, id)?;
        let hand = &mut self.state.hands[id.index()];
        hand.shut = shut;
        let dice = self.state.turn_dice.branch(pile.salt, hand.moves);
        let mut request = Request::new(pool, dice);
        if pile.keep.is_none() {
            hand.cards.clear();
        }
        if shut {
            self.pause(Moment::Dealt(id));
            return Ok(());
        }
        if let Some(keep) = pile.keep {
            self.drop_lapsed(id)?;
            let hand = &self.state.hands[id.index()];
            let refill =
                keep.refill.map_or(usize::MAX, |most| most.saturating_sub(hand.drawn) as usize);
            request.room = request.room.saturating_sub(hand.cards.len()).min(refill);
            request.urgent_only = hand.cards.iter().any(|held| deck.card(held.card).urgent);
            let held = hand
                .cards
                .iter()
                .filter_map(|held| deck.card(held.card).pile)
                .map(|(_, entry)| entry);
            self.scratch.aside.extend(held.chain(hand.thrown.iter().copied()));
        }
        self.select(request)?;

        let State { hands, values, .. } = &mut *self.state;
        let (hand, mut eval) = (&mut hands[id.index()].cards, Eval::new(deck, values));
        for &entry in &self.scratch.taken {
            let entry = &deck.entries[entry as usize];
            let Some(card) = entry.card else { continue };
            let playable = eval.holds(entry.needs).map_err(|fault| deck.blame(entry, fault))?;
            hand.push(Dealt { card, playable });
            self.host.dealt(card);
        }
        if pile.keep.is_some() {
            let drawn = &mut self.state.hands[id.index()].drawn;
            *drawn = drawn.saturating_add(self.scratch.taken.len() as u32);
        }
        self.pause(Moment::Dealt(id));
        Ok(())
    }

    /// Takes what is no longer eligible out of a kept hand, and tests the locks of the rest.
    fn drop_lapsed(&mut self, pile: PileId) -> Ran {
        let mut at = 0;
        while let Some(&Dealt { card, .. }) = self.state.hands[pile.index()].cards.get(at) {
            match self.state.standing(self.deck, card)? {
                Some(playable) => {
                    self.state.hands[pile.index()].cards[at].playable = playable;
                    at += 1;
                }
                None => drop(self.state.hands[pile.index()].cards.remove(at)),
            }
        }
        Ok(())
    }

    /// Puts a menu on offer, and says whether any of it is open.
    #[inline(always)]
    pub(super) fn offer(&mut self, menu: PoolId) -> Ran<bool> {
        let (pool, dice) = (&self.deck.pools[menu as usize], Dice(self.state.dice.roll()));
        let any_open = match pool.is_plain && !H::SCANS && !self.state.values.huge {
            true => self.show_eligible(pool)?,
            false => self.show_selected(pool, dice)?,
        };
        let any_open = any_open || self.show_fallbacks(pool)?;
        self.pause(Moment::Menu(menu));
        Ok(any_open)
    }

    /// What a selection from a plain menu comes to.
    #[inline(always)]
    fn show_eligible(&mut self, pool: &Pool) -> Ran<bool> {
        let (deck, mut any_open) = (self.deck, false);
        self.state.offer.clear();
        for entry in &deck.entries[pool.entries.range()] {
            if !entry.card.is_some_and(|card| self.state.is_resting(card))
                && self.eval().holds(entry.when).map_err(|fault| deck.blame(entry, fault))?
            {
                entry.card.into_iter().for_each(|card| self.host.eligible(card));
                any_open |= self.show(entry)?;
            }
        }
        Ok(any_open)
    }

    #[inline(never)]
    fn show_selected(&mut self, pool: &'a Pool, dice: Dice) -> Ran<bool> {
        let deck = self.deck;
        if H::STEERS {
            self.plan_offer(pool)?;
        }
        self.select(Request::new(pool, dice))?;
        if pool.reorders {
            let order = |&entry: &EntryId| match deck.entries[entry as usize].branch {
                Branch::Choice(choice) => deck.choices[choice.index()].order,
                _ => 0,
            };
            compact::sort(&mut self.scratch.taken, |a, b| order(a).cmp(&order(b)));
        }
        self.state.offer.clear();
        let mut any_open = false;
        for at in 0..self.scratch.taken.len() {
            any_open |= self.show(&deck.entries[self.scratch.taken[at] as usize])?;
        }
        Ok(any_open)
    }

    #[cold]
    fn show_fallbacks(&mut self, pool: &Pool) -> Ran<bool> {
        let (deck, mut any_open) = (self.deck, false);
        for entry in &deck.entries[pool.fallbacks.range()] {
            if self.eval().holds(entry.when).map_err(|fault| deck.blame(entry, fault))? {
                any_open |= self.show(entry)?;
            }
        }
        Ok(any_open)
    }

    /// Tests the choices on offer again, after the game has written a quality.
    pub(super) fn retest_offer(&mut self) -> Ran {
        for at in 0..self.state.offer.len() {
            let id = self.deck.choices[self.state.offer[at].choice.index()].entry;
            let entry = &self.deck.entries[id as usize];
            let odds =
                self.eval().odds(entry.when).map_err(|fault| self.deck.blame(entry, fault))?;
            self.state.offer[at].open = odds > 0.0 && self.state.is_unlocked(self.deck, id)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn show(&mut self, entry: &Entry) -> Ran<bool> {
        let Branch::Choice(choice) = entry.branch else { return Ok(false) };
        let open = self.eval().holds(entry.needs).map_err(|fault| self.deck.blame(entry, fault))?;
        self.state.offer.push(Offered { choice, open });
        self.host.offered(choice, open);
        entry.card.into_iter().for_each(|card| self.host.dealt(card));
        Ok(open)
    }

    /// Tells the host what was eligible for a hand that effects picked, and what was taken.
    #[inline(never)]
    pub(super) fn tell_of_hand(&mut self, pool: PoolId) {
        let deck = self.deck;
        let entries = &deck.entries[deck.pools[pool as usize].fallbacks.range()];
        for entry in entries.iter().filter(|_| H::TALLIES || H::SCANS || H::WATCHES) {
            let Some(card) = entry.card.filter(|&card| !self.state.is_resting(card)) else {
                continue;
            };
            if self.eval().holds(entry.when) == Ok(true) {
                self.host.eligible(card);
                if self.eval().holds(entry.weight) == Ok(true) {
                    self.host.dealt(card);
                }
            }
        }
        self.pause(Moment::Menu(pool));
    }

    /// Draws an outcome, and gives its body.
    pub(super) fn roll(&mut self, pool: PoolId) -> Ran<Option<Address>> {
        let dice = Dice(self.state.dice.roll());
        self.select(Request { room: 1, ..Request::new(&self.deck.pools[pool as usize], dice) })?;
        self.pause(Moment::Menu(pool));
        let drawn =
            self.scratch.taken.first().map(|&entry| self.deck.entries[entry as usize].branch);
        let Some(Branch::Outcome(outcome)) = drawn else { return Ok(None) };
        self.host.drew(outcome);
        self.tell(|| super::Event::Outcome(outcome));
        Ok(Some(self.deck.outcomes[outcome.index()].body))
    }
}

impl State {
    /// Whether a pile's `when` holds.
    #[inline(always)]
    pub(super) fn is_open(&self, deck: &Compiled, pile: PileId) -> Ran<bool> {
        let pile = &deck.piles[pile.index()];
        Eval::new(deck, &self.values)
            .holds(pile.when)
            .map_err(|fault| RunError::new(fault, "pile", &pile.name, pile.span))
    }

    #[inline]
    pub(super) fn is_unlocked(&self, deck: &Compiled, entry: EntryId) -> Ran<bool> {
        let entry = &deck.entries[entry as usize];
        Eval::new(deck, &self.values).holds(entry.needs).map_err(|fault| deck.blame(entry, fault))
    }

    /// The probability that an entry is eligible at a deal made now. It rolls nothing.
    pub(super) fn eligibility(&self, deck: &Compiled, pool: &Pool, id: EntryId) -> Ran<f64> {
        let entry = &deck.entries[id as usize];
        let odds = || -> Result<f64, Fault> {
            if entry.card.is_some_and(|card| self.is_resting(card)) {
                return Ok(0.0);
            }
            let odds = Eval::new(deck, &self.values).odds(entry.when)?;
            Ok(if odds > 0.0 && self.candidate(deck, pool, id)?.is_some() { odds } else { 0.0 })
        };
        odds().map_err(|fault| deck.blame(entry, fault))
    }

    /// For a card in hand: `None` if it has lapsed, else whether it is unlocked.
    pub(super) fn standing(&self, deck: &Compiled, card: CardId) -> Ran<Option<bool>> {
        match deck.card(card).pile {
            Some((pile, entry)) if self.eligibility(deck, deck.pool_of(pile), entry)? > 0.0 => {
                self.is_unlocked(deck, entry).map(Some)
            }
            _ => Ok(None),
        }
    }
}
