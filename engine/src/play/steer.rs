//! Dealing for a host that steers: one that searches for a run, or follows a route.
//!
//! Hands are not enumerated. A survey lists what could be dealt, the host says which of those it
//! wants, and the ordinary selection then runs with its dice falling that way.

use std::cmp::{Ordering, Reverse};

use super::dice::Dice;
use super::machine::Machine;
use super::{Candidate, Host, Pick};
use crate::PileId;
use crate::deck::{Branch, EntryId, Pool, URGENT};
use crate::error::Ran;

/// How the dice of the next selection are to fall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Wish {
    /// As the host says, roll by roll.
    #[default]
    Ask,
    /// It makes no difference.
    Any,
    /// So that this is taken.
    Entry(EntryId),
    /// So that nothing unlocked is.
    Locked,
    /// Nothing is taken: all that could be eligible is listed.
    Survey,
}

/// What a survey found, beside the picks that it listed.
pub(super) struct Survey {
    /// The selection could hold nothing unlocked.
    pub(super) may_pass: bool,
    /// It can fall in only one way.
    pub(super) is_certain: bool,
}

/// In a race, a weight below 0 always wins and one of 0 always loses.
fn lane(candidate: &Candidate) -> u8 {
    match candidate.weight.partial_cmp(&0.0) {
        Some(Ordering::Less) => 0,
        Some(Ordering::Greater) => 1,
        _ => 2,
    }
}

impl<'a, H: Host> Machine<'a, H> {
    /// Adds to `scratch.picks` everything unlocked that a selection from this pool could take.
    pub(super) fn survey(&mut self, pool: &'a Pool) -> Ran<Survey> {
        self.scratch.candidates.clear();
        self.scratch.wish = Wish::Survey;
        let listed = self.gather(pool, Dice::default());
        self.scratch.wish = Wish::Ask;
        listed?;
        let (deck, scratch) = (self.deck, &mut *self.scratch);
        scratch.candidates.sort_unstable_by_key(|it| (Reverse(it.rank), lane(it), it.place));

        let (room, enough) = (pool.hand as usize, pool.hand.min(pool.enough) as usize);
        let mut survey = Survey { may_pass: true, is_certain: true };
        // What is sure to be taken first, and what is when all goes to keep the unlocked out.
        let (mut sure, mut filled, mut was_urgent) = (0, 0, false);
        for rank in scratch.candidates.chunk_by(|a, b| a.rank == b.rank) {
            let ends_urgency = was_urgent && rank[0].rank < URGENT;
            was_urgent = rank[0].rank >= URGENT;
            let is_shut = |taken: usize| taken >= enough || ends_urgency && taken > 0;
            if is_shut(sure) {
                break;
            }
            if is_shut(filled) {
                filled = room;
            }
            for equals in rank.chunk_by(|a, b| lane(a) == lane(b)) {
                if sure >= room {
                    break;
                }
                let (mut locked, mut must_show) = (0, false);
                for candidate in equals {
                    let entry = &deck.entries[candidate.entry as usize];
                    survey.is_certain &= !candidate.is_lucky();
                    if !self.state.is_unlocked(deck, candidate.entry)? {
                        locked += 1;
                        continue;
                    }
                    must_show |= !candidate.is_lucky();
                    scratch.picks.extend(match entry.branch {
                        Branch::Choice(choice) => Some(Pick::Choice(choice)),
                        _ => entry.card.map(Pick::Card),
                    });
                }
                filled = filled.saturating_add(locked);
                survey.may_pass &= !must_show || filled >= room;
                sure += equals.iter().filter(|it| !it.is_lucky()).count();
                survey.is_certain &= sure <= room;
            }
        }
        Ok(survey)
    }

    /// Asks the host what it wants from a menu that could fall in more ways than one.
    pub(super) fn plan_offer(&mut self, pool: &'a Pool) -> Ran {
        let entries = &self.deck.entries[pool.entries.range()];
        let mut wish = Wish::Any;
        if !pool.takes_all || entries.iter().any(|entry| entry.rolls) {
            self.scratch.picks.clear();
            let survey = self.survey(pool)?;
            if !survey.is_certain && !self.scratch.picks.is_empty() {
                wish = match self.host.plan(&self.scratch.picks, survey.may_pass) {
                    Some(Pick::Choice(choice)) => {
                        Wish::Entry(self.deck.choices[choice.index()].entry)
                    }
                    _ => Wish::Locked,
                };
            }
        }
        self.scratch.wish = wish;
        Ok(())
    }

    /// Deals every pile that the player picks from, so that the host gets the card that it wants.
    pub(super) fn deal_as_planned(&mut self) -> Ran {
        let deck = self.deck;
        let piles = || (0..).map(PileId).zip(&deck.piles).filter(|(_, pile)| !pile.auto);
        for (id, _) in piles().filter(|(_, pile)| pile.keep.is_some()) {
            self.deal(id)?;
        }
        let wanted = loop {
            self.scratch.picks.clear();
            let mut may_pass = true;
            for (id, pile) in piles() {
                let hand = &self.state.hands[id.index()];
                match pile.keep {
                    Some(keep) => {
                        let playable = hand.shown().iter().filter(|held| held.playable);
                        may_pass &= playable.clone().next().is_none();
                        self.scratch.picks.extend(playable.map(|held| Pick::Card(held.card)));
                        let spare = hand
                            .shown()
                            .iter()
                            .filter(|_| hand.thrown.len() < keep.discards as usize);
                        self.scratch.picks.extend(spare.map(|held| Pick::Discard(held.card)));
                    }
                    None if self.state.is_open(deck, id)? => {
                        may_pass &= self.survey(deck.pool_of(id))?.may_pass
                    }
                    None => {}
                }
            }
            let is_empty = self.scratch.picks.is_empty();
            match if is_empty { None } else { self.host.plan(&self.scratch.picks, may_pass) } {
                Some(Pick::Discard(card)) => {
                    self.discard(card);
                    deck.card(card).pile.map_or(Ok(()), |(pile, _)| self.deal(pile))?;
                }
                Some(Pick::Card(card)) => break deck.card(card).pile,
                _ => break None,
            }
        };
        for (id, _) in piles().filter(|(_, pile)| pile.keep.is_none()) {
            self.scratch.wish = match wanted {
                Some((pile, entry)) if pile == id => Wish::Entry(entry),
                Some(_) => Wish::Any,
                None => Wish::Locked,
            };
            let dealt = self.deal(id);
            self.scratch.wish = Wish::Ask;
            dealt?;
        }
        Ok(())
    }

    /// Whether an entry's `when` holds, where that is a matter of these odds.
    pub(super) fn steer_luck(&mut self, entry: EntryId, odds: f64) -> Ran<bool> {
        Ok(match self.scratch.wish {
            Wish::Survey => true,
            Wish::Any => false,
            Wish::Entry(wanted) => wanted == entry,
            Wish::Locked => !self.state.is_unlocked(self.deck, entry)?,
            Wish::Ask => self.deck.entries[entry as usize]
                .card
                .is_some_and(|card| self.host.luck(card, odds)),
        })
    }

    /// Which of a rank is drawn next.
    pub(super) fn steer_draw(&mut self, listed: &[Candidate], rolled: usize) -> usize {
        let among = &listed[..listed.iter().take_while(|it| lane(it) == lane(&listed[0])).count()];
        let is_locked = |it: &Candidate| self.state.is_unlocked(self.deck, it.entry) == Ok(false);
        match self.scratch.wish {
            Wish::Ask => self.host.draw(among, rolled),
            Wish::Entry(wanted) => among.iter().position(|it| it.entry == wanted).unwrap_or(rolled),
            Wish::Locked => among.iter().position(is_locked).unwrap_or(rolled),
            Wish::Any | Wish::Survey => rolled,
        }
    }
}
