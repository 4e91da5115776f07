//! Says why a card can or cannot be dealt now. It rolls no dice and changes nothing.

use std::fmt;

use super::Playthrough;
use crate::deck::{Branch, Compiled, Entry, EntryId, Pool, URGENT};
use crate::error::Ran;
use crate::expr::{Eval, NodeId};
use crate::{CardId, ChoiceId, Error, Key, PileId, Value, compact};

/// Why a card can or cannot be dealt now. Printing it gives a sentence for a designer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// All that keeps it out of the hand. Empty if it can be dealt.
    pub reasons: Vec<Reason>,
    /// The tests of its `needs` that fail. It is dealt all the same, but cannot be played.
    pub locks: Vec<FailedTest>,
    /// The probability that its `when` holds at a deal: 0 or 1 unless that rolls a `chance`.
    pub chance: f64,
    /// How many other eligible cards have its rank.
    pub rivals: usize,
}

/// One thing that keeps a card out of the hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// It is in no pile.
    NoPile,
    /// In a story whose choices are scenes, the current one has no option for it.
    NotOffered,
    /// In a Twine story: the current passage neither links to it nor deals it.
    NotLinked,
    /// Its pile's `when` fails, on these tests.
    PileShut(Vec<FailedTest>),
    /// It has had all its plays: this many.
    Spent(u32),
    /// It is cooling down, and returns after this many more turns have ended.
    Cooling(u32),
    /// Its `when` fails, on these tests.
    Fails(Vec<FailedTest>),
    /// Its weight is this, and not above 0.
    NoWeight(f64),
    /// It is not urgent, and the cards of these names are.
    NotUrgent(Vec<String>),
    /// The cards of these names rank higher, and are enough to fill the hand.
    Outranked(Vec<String>),
    /// Its pile keeps a hand, which can take no more this turn.
    NoRoom,
    /// It was thrown back this turn.
    ThrownBack,
}

/// One test of a condition that does not hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FailedTest {
    /// The test, as a deck would spell it.
    pub test: String,
    /// What it reads, with each value.
    pub values: Vec<(String, Value)>,
}

impl Explanation {
    /// Whether a deal made now could put the card in the hand.
    pub fn can_be_dealt(&self) -> bool {
        self.reasons.is_empty()
    }
}

impl Playthrough {
    /// Explains a card. This looks at every card of its pile, so it is no job for every frame.
    pub fn explain(&self, card: impl Key<CardId>) -> Result<Explanation, Error> {
        let (id, deck) = (card.find_in(&self.deck)?, &*self.deck.0);
        let card = deck.card(id);
        let home = match card.pile {
            Some((pile, entry)) => Some((deck.pool_of(pile), entry)),
            None => self.among_choices(id),
        };
        let entry = home.map(|(_, entry)| &deck.entries[entry as usize]);
        let (when, needs) =
            entry.map_or((card.when, card.needs), |entry| (entry.when, entry.needs));
        let blame = |fault| crate::RunError::new(fault, "card", &card.name, card.span);
        let chance = self.eval().odds(when).map_err(blame)?;
        let mut reasons = Vec::new();

        match card.pile {
            Some((pile, _)) if !self.state.is_open(deck, pile)? => {
                reasons.push(Reason::PileShut(self.failed_tests(deck.piles[pile.index()].when)));
            }
            None if home.is_none() && deck.has_passages => reasons.push(Reason::NotLinked),
            None if home.is_none() && deck.piles.is_empty() => reasons.push(Reason::NotOffered),
            None if home.is_none() => reasons.push(Reason::NoPile),
            _ => {}
        }
        let is_link = entry.is_some_and(|entry| entry.card.is_none());
        let is_resting = self.state.is_resting(id) && !is_link;
        if let Some(record) = self.state.history.get(&id).filter(|_| is_resting) {
            reasons.push(match card.is_spent_after(record.plays) {
                true => Reason::Spent(record.plays),
                false => Reason::Cooling(record.wakes(card.cooldown) - self.state.turn),
            });
        }
        if chance == 0.0 {
            reasons.push(Reason::Fails(self.failed_tests(when)));
        }
        let mut rivals = 0;
        if let Some((pool, entry)) = home.filter(|_| chance > 0.0) {
            match self.state.candidate(deck, pool, entry).map_err(blame)? {
                None => reasons.push(Reason::NoWeight(
                    self.eval().number(deck.entries[entry as usize].weight).map_err(blame)?,
                )),
                Some(own) if reasons.is_empty() => {
                    rivals =
                        self.contest(pool, card.pile.map(|(pile, _)| pile), own, &mut reasons)?;
                }
                Some(_) => {}
            }
        }
        Ok(Explanation { reasons, locks: self.failed_tests(needs), chance, rivals })
    }

    /// The tests of a card's `needs` that fail. Empty if it is unlocked.
    pub fn locks(&self, card: impl Key<CardId>) -> Result<Vec<FailedTest>, Error> {
        Ok(self.failed_tests(self.deck.0.card(card.find_in(&self.deck)?).needs))
    }

    /// The tests of a choice's `when` and `needs` that fail. Empty if it would be open.
    pub fn explain_choice(&self, choice: ChoiceId) -> Result<Vec<FailedTest>, Error> {
        let deck = &self.deck.0;
        let entry = &deck.entries[deck.choices[choice.find_in(&self.deck)?.index()].entry as usize];
        Ok([entry.when, entry.needs]
            .into_iter()
            .flat_map(|condition| self.failed_tests(condition))
            .collect())
    }

    /// The entry that deals this card among the current card's choices.
    fn among_choices(&self, card: CardId) -> Option<(&Pool, EntryId)> {
        let deck = &*self.deck.0;
        let current = self.state.current?;
        let deals = deck.has_passages.then(|| deck.deals_of(current)).into_iter().flatten();
        let pools = deals.chain(deck.card(current).shown.offer).map(|it| &deck.pools[it as usize]);
        let entries = pools
            .flat_map(|pool| (pool.entries.start..pool.fallbacks.end).map(move |id| (pool, id)));
        let entries = entries.filter(|&(_, id)| match deck.entries[id as usize] {
            Entry { branch: Branch::Choice(choice), .. } if deck.has_passages => {
                deck.choices[choice.index()].leads_to == Some(card)
            }
            Entry { card: dealt, .. } => dealt == Some(card),
        });
        entries.min_by_key(|&(_, id)| self.eval().holds(deck.entries[id as usize].when) != Ok(true))
    }

    /// Adds what crowds an eligible card out, and counts its equals.
    fn contest(
        &self,
        pool: &Pool,
        pile: Option<PileId>,
        own: super::Candidate,
        reasons: &mut Vec<Reason>,
    ) -> Ran<usize> {
        let (deck, state) = (&*self.deck.0, &self.state);
        let mut room = pool.hand.min(pool.enough) as usize;
        let (mut held, mut thrown) = (Vec::new(), &[][..]);
        if let Some((pile, keep)) =
            pile.and_then(|pile| Some((pile, deck.piles[pile.index()].keep?)))
        {
            let hand = &state.hands[pile.index()];
            for dealt in &hand.cards {
                held.extend(
                    state
                        .standing(deck, dealt.card)?
                        .and(deck.card(dealt.card).pile)
                        .map(|(_, entry)| entry),
                );
            }
            let refill =
                keep.refill.map_or(usize::MAX, |most| most.saturating_sub(hand.drawn) as usize);
            (room, thrown) = (room.saturating_sub(held.len()).min(refill), &hand.thrown);
            if held.contains(&own.entry) {
                return Ok(0);
            }
            if thrown.contains(&own.entry) || room == 0 {
                reasons.push(if thrown.contains(&own.entry) {
                    Reason::ThrownBack
                } else {
                    Reason::NoRoom
                });
                return Ok(0);
            }
        }

        let (mut urgent, mut above, mut rivals) = (Vec::new(), Vec::new(), 0);
        for id in (pool.entries.start..pool.entries.end)
            .filter(|id| *id != own.entry && !thrown.contains(id))
        {
            let (entry, chance) = (&deck.entries[id as usize], state.eligibility(deck, pool, id)?);
            let other =
                if chance > 0.0 { state.candidate(deck, pool, id).ok().flatten() } else { None };
            let Some((other, card)) = other.zip(entry.card) else { continue };
            let is_held = held.contains(&id);
            rivals += usize::from(other.rank == own.rank && !is_held);
            // A card that needs a roll of its own may not be there.
            if other.rank >= URGENT && own.rank < URGENT && (chance >= 1.0 || is_held) {
                urgent.push(card);
            } else if other.rank > own.rank && chance >= 1.0 && !is_held {
                above.push(card);
            }
        }
        let names = |mut cards: Vec<CardId>| {
            compact::sort_distinct(&mut cards, Ord::cmp);
            cards.into_iter().map(|card| deck.card(card).name.to_string()).collect()
        };
        if !urgent.is_empty() {
            reasons.push(Reason::NotUrgent(names(urgent)));
        } else if above.len() >= room {
            reasons.push(Reason::Outranked(names(above)));
        }
        Ok(rivals)
    }

    pub(super) fn failed_tests(&self, condition: NodeId) -> Vec<FailedTest> {
        self.state.failed_tests(&self.deck.0, condition)
    }
}

impl super::State {
    /// The tests of a condition that fail, with the values that they read.
    pub fn failed_tests(&self, deck: &Compiled, condition: NodeId) -> Vec<FailedTest> {
        let (eval, mut tests) = (Eval::new(deck, &self.values), Vec::new());
        deck.arena.conjuncts(condition, true, &mut tests);
        // A test that cannot be worked out lies behind one that guards it.
        tests.retain(|&(test, wanted)| eval.odds(test) == Ok(if wanted { 0.0 } else { 1.0 }));
        let failed = |(test, wanted): (NodeId, bool)| {
            let (mut slots, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
            deck.arena.slots_read(test, &mut slots);
            slots.retain(|&slot| seen.insert(slot));
            let values =
                slots.into_iter().map(|slot| (deck.slot_name(slot), self.values.get(deck, slot)));
            FailedTest { test: deck.describe(test, wanted), values: values.collect() }
        };
        tests.into_iter().map(failed).collect()
    }
}

impl fmt::Display for FailedTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values: Vec<_> =
            self.values.iter().map(|(name, value)| format!("{name} is {value}")).collect();
        match values.is_empty() {
            true => write!(f, "`{}`", self.test),
            false => write!(f, "`{}` ({})", self.test, values.join(", ")),
        }
    }
}

fn tests(tests: &[FailedTest]) -> String {
    tests.iter().map(FailedTest::to_string).collect::<Vec<_>>().join(" and ")
}

fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 5;
    let shown =
        names.iter().take(SHOWN).map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    if names.len() > SHOWN { format!("{shown} and {} more", names.len() - SHOWN) } else { shown }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPile => f.write_str("it is in no pile, so only another card can lead to it"),
            Self::NotOffered => f.write_str("the current scene has no option that leads to it"),
            Self::NotLinked => f.write_str("the current passage neither links to it nor deals it"),
            Self::PileShut(failed) => write!(f, "its pile waits for {}", tests(failed)),
            Self::Spent(1) => f.write_str("it has been played, and is not sticky"),
            Self::Spent(plays) => write!(f, "it has had all {plays} of its plays"),
            Self::Cooling(1) => f.write_str("it is cooling down until this turn ends"),
            Self::Cooling(turns) => write!(f, "it is cooling down for {turns} more turns"),
            Self::Fails(failed) => write!(f, "it waits for {}", tests(failed)),
            Self::NoWeight(weight) => write!(f, "its weight is {}", Value::Number(*weight)),
            Self::NotUrgent(cards) => write!(f, "urgent cards come first: {}", some_of(cards)),
            Self::Outranked(cards) => write!(f, "it is outranked by {}", some_of(cards)),
            Self::NoRoom => f.write_str("the hand can take no more cards this turn"),
            Self::ThrownBack => f.write_str("it was thrown back this turn"),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.can_be_dealt() {
            let reasons: Vec<_> = self.reasons.iter().map(Reason::to_string).collect();
            return write!(f, "cannot be dealt: {}", reasons.join("; "));
        }
        f.write_str("can be dealt")?;
        if self.chance < 1.0 {
            write!(f, ", if its chance of {:.1}% comes up", self.chance * 100.0)?;
        }
        match self.rivals {
            0 => {}
            1 => f.write_str(", beside 1 other card of its rank")?,
            rivals => write!(f, ", beside {rivals} other cards of its rank")?,
        }
        if !self.locks.is_empty() {
            write!(f, ", but is locked: it needs {}", tests(&self.locks))?;
        }
        Ok(())
    }
}
