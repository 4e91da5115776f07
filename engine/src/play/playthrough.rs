//! The draw API: one player's way through a deck.

use std::fmt;

use super::host::Game;
use super::machine::{Machine, Scratch};
use super::memory::{Memory, Wait};
use super::state::State;
use super::{Dealt, Event, Host, Offered, Quiet, Status};
use crate::deck::language::LanguageId;
use crate::error::Ran;
use crate::expr::Eval;
use crate::index::Cache;
use crate::{
    CardId, ChoiceId, Deck, Error, Key, ObjectiveId, PileId, QualityId, RunError, Value, compact,
};

/// One player's way through a deck. The same deck, seed and calls always give the same run.
///
/// A turn is: [`auto_play`](Self::auto_play) until it gives `None`, [`deal`](Self::deal),
/// [`play`](Self::play), [`choose`](Self::choose) while there are [`choices`](Self::choices), and
/// [`end_turn`](Self::end_turn). A game may leave out or repeat any part.
///
/// In a deck with beats or typed nodes, any call may stop at a [`step`](Self::step) or a
/// [`command`](Self::command), which comes first.
#[derive(Clone)]
pub struct Playthrough {
    pub(super) deck: Deck,
    pub(super) state: State,
    pub(super) cache: Cache,
    pub(super) scratch: Scratch,
    pub(super) memory: Memory,
}

/// How a playthrough begins.
#[derive(Clone, Debug)]
pub struct Setup {
    deck: Deck,
    seed: u64,
    values: Vec<(QualityId, Value)>,
    language: LanguageId,
}

/// A card that could be dealt now, were there room for all.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Eligible {
    /// The card.
    pub card: CardId,
    /// Whether its `needs` holds.
    pub playable: bool,
    /// The probability that its `when` holds at a deal: 1 unless that rolls a `chance`.
    pub chance: f64,
}

impl Setup {
    /// The deck's own starting values, and seed 0.
    pub fn new(deck: &Deck) -> Self {
        Self { deck: deck.clone(), seed: 0, values: Vec::new(), language: None }
    }

    /// Sets the seed of all the playthrough's dice.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Writes a quality before anything else happens.
    pub fn set(
        mut self,
        quality: impl Key<QualityId>,
        value: impl Into<Value>,
    ) -> Result<Self, Error> {
        let (quality, value) = (quality.find_in(&self.deck)?, value.into());
        self.deck.0.stored(quality, &value)?;
        self.values.push((quality, value));
        Ok(self)
    }

    /// Sets the language that the playthrough begins in.
    pub fn language(self, code: &str) -> Result<Self, Error> {
        Ok(Self { language: self.deck.0.languages.find(code)?, ..self })
    }

    /// The deck that is to be played.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// Starts a playthrough: runs any opening scene, tests objectives and endings, and arrives at
    /// the first beat of any chapters.
    pub fn start(&self) -> Result<Playthrough, Error> {
        let mut game = Playthrough::unopened(&self.deck, self.seed);
        self.apply(&mut game.machine(&mut Game));
        game.act(|machine| {
            machine.open()?;
            match &machine.deck.story.spine {
                Some(spine) if machine.state.is_playing() => machine.play(spine.first),
                _ => Ok(()),
            }
        })?;
        Ok(game)
    }

    /// Whether it gives the quality with this number a value.
    #[doc(hidden)]
    pub fn sets(&self, quality: u32) -> bool {
        self.values.iter().any(|(id, _)| id.0 == quality)
    }

    /// The values that it gives, in order.
    #[doc(hidden)]
    pub fn values(&self) -> &[(QualityId, Value)] {
        &self.values
    }

    pub(super) fn apply<H: Host>(&self, machine: &mut Machine<'_, H>) {
        machine.state.language = self.language;
        for (quality, value) in &self.values {
            if let Ok(stored) = self.deck.0.stored(*quality, value) {
                machine.set(quality.0, stored);
            }
        }
    }
}

impl Playthrough {
    /// Starts from the deck's own values. Use a [`Setup`] to change any.
    pub fn new(deck: &Deck, seed: u64) -> Result<Self, Error> {
        Setup::new(deck).seed(seed).start()
    }

    /// The deck being played.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// How the run stands.
    pub fn status(&self) -> &Status {
        &self.state.status
    }

    /// The number of turns completed.
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    /// The card last played.
    pub fn current(&self) -> Option<CardId> {
        self.state.current
    }

    /// What happened in the last call that started, played, chose or ended a turn.
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    /// A quality's value. A derived one that cannot be worked out is [`Value::Unset`].
    pub fn get(&self, quality: impl Key<QualityId>) -> Result<Value, Error> {
        Ok(self.state.values.get(&self.deck.0, quality.find_in(&self.deck)?.0))
    }

    /// The name of the level at which a quality stands, if it has levels.
    pub fn level(&self, quality: impl Key<QualityId>) -> Result<Option<String>, Error> {
        let at = quality.find_in(&self.deck)?.index();
        let level = self.deck.0.qualities[at].level_at(self.state.values.numbers[at]);
        Ok(level.as_text().map(String::from))
    }

    /// Writes a quality as an effect would, with its rounding and bounds. A number with levels also
    /// takes the name of one. Choices on offer lock and unlock at once. Hands follow at the
    /// next deal, and endings at the turn's end.
    pub fn set(
        &mut self,
        quality: impl Key<QualityId>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let quality = quality.find_in(&self.deck)?;
        let stored = self.deck.0.stored(quality, &value.into())?;
        self.machine(&mut Quiet).set(quality.0, stored);
        if self.state.is_waiting() {
            self.machine(&mut Quiet).guard(|machine| machine.retest_offer())?;
        }
        Ok(())
    }

    /// How often a card has been played.
    pub fn plays(&self, card: impl Key<CardId>) -> Result<u32, Error> {
        Ok(self.state.plays_of(card.find_in(&self.deck)?))
    }

    /// The turn on which an objective was met, if it has been.
    pub fn met(&self, objective: impl Key<ObjectiveId>) -> Result<Option<u32>, Error> {
        Ok(self.state.met[objective.find_in(&self.deck)?.index()])
    }

    /// An objective's progress as it stands, and its target.
    pub fn progress(&self, objective: impl Key<ObjectiveId>) -> Result<(f64, f64), Error> {
        let objective = &self.deck.0.objectives[objective.find_in(&self.deck)?.index()];
        let blame = |fault| RunError::new(fault, "objective", &objective.name, objective.span);
        Ok((self.eval().number(objective.progress).map_err(blame)?, objective.target))
    }

    /// Every eligible card of a pile, in file order, whatever its hand size, salience and urgency.
    /// It rolls no dice and changes no later hand.
    pub fn peek(&mut self, pile: impl Key<PileId>) -> Result<Vec<Eligible>, Error> {
        let pile = pile.find_in(&self.deck)?;
        let (deck, state) = (&*self.deck.0, &self.state);
        let (pool, mut open, mut eligible) = (deck.pool_of(pile), Vec::new(), Vec::new());
        let Some(rack) = &pool.rack else { return Ok(eligible) };
        if !state.is_open(deck, pile)? {
            return Ok(eligible);
        }
        let bucket = rack.bucket(&state.values.numbers);
        for shelf in rack.rows().flat_map(|row| rack.shelves(row, bucket)) {
            self.cache.catch_up(deck, &state.values, shelf);
            open.extend(self.cache.open(&deck.index, shelf));
        }
        for entry in open {
            let chance = state.eligibility(deck, pool, entry)?;
            if let Some(card) = deck.entries[entry as usize].card.filter(|_| chance > 0.0) {
                eligible.push(Eligible { card, playable: state.is_unlocked(deck, entry)?, chance });
            }
        }
        compact::sort_distinct(&mut eligible, |a, b| a.card.cmp(&b.card));
        Ok(eligible)
    }

    /// Deals a pile, or refills its kept hand. With nothing eligible the hand is empty.
    ///
    /// Dealing again with nothing changed gives the same hand. Once warm, it allocates nothing.
    pub fn deal(&mut self, pile: impl Key<PileId>) -> Result<&[Dealt], Error> {
        let pile = pile.find_in(&self.deck)?;
        if !self.state.is_playing() {
            return Err(Error::Over);
        }
        self.machine(&mut Quiet).guard(|machine| machine.deal(pile))?;
        self.scratch.just_dealt = Some(pile);
        Ok(self.hand_of(pile))
    }

    /// What is left of a pile's last deal. Only a kept hand outlasts the turn.
    pub fn hand(&self, pile: impl Key<PileId>) -> Result<&[Dealt], Error> {
        Ok(self.hand_of(pile.find_in(&self.deck)?))
    }

    /// Plays a card from a hand, up to its first choice. It must still be eligible and unlocked.
    pub fn play(&mut self, card: impl Key<CardId>) -> Result<&[Event], Error> {
        let card = card.find_in(&self.deck)?;
        let (pile, held) = self.holder(card)?;
        let standing = match self.scratch.just_dealt == Some(pile) {
            true => Some(held.playable),
            false => self.machine(&mut Quiet).guard(|Machine { deck, state, .. }| {
                if state.is_open(deck, pile)? { state.standing(deck, card) } else { Ok(None) }
            })?,
        };
        let name = || self.deck.0.card(card).name.to_string();
        match standing {
            None => return Err(Error::NotInHand(name())),
            Some(false) => return Err(Error::Locked(name())),
            Some(true) => self.act(|machine| machine.play_from(pile, card))?,
        }
        Ok(self.events())
    }

    /// Throws a card of a kept hand back into its pile. The next deal fills its place.
    pub fn discard(&mut self, card: impl Key<CardId>) -> Result<(), Error> {
        let card = card.find_in(&self.deck)?;
        self.holder(card)?;
        if !self.can_discard(card)? {
            return Err(Error::NoDiscard(self.deck.0.card(card).name.to_string()));
        }
        self.machine(&mut Quiet).discard(card);
        Ok(())
    }

    /// Whether [`discard`](Self::discard) would take this card now.
    pub fn can_discard(&self, card: impl Key<CardId>) -> Result<bool, Error> {
        Ok(self.holder(card.find_in(&self.deck)?).is_ok_and(|(pile, _)| {
            self.may_discard(pile) && self.state.is_open(&self.deck.0, pile) == Ok(true)
        }))
    }

    /// Plays the top card of the next `auto` pile that has one, and gives it. Each such pile has one
    /// chance a turn, and `None` says that all have had it.
    pub fn auto_play(&mut self) -> Result<Option<CardId>, Error> {
        self.ready()?;
        self.act(|machine| machine.auto_play())
    }

    /// Deals any pile and plays its top unlocked card, as a game does when it wants a bark now.
    pub fn play_top(&mut self, pile: impl Key<PileId>) -> Result<Option<CardId>, Error> {
        let pile = pile.find_in(&self.deck)?;
        self.ready()?;
        self.act(|machine| machine.play_top(pile))
    }

    /// The choices on offer: none unless one is awaited, or all were locked at a dead end.
    pub fn choices(&self) -> &[Offered] {
        &self.state.offer
    }

    /// Takes an open choice, by its handle or its id, and plays on up to the next.
    pub fn choose(&mut self, choice: impl Key<ChoiceId>) -> Result<&[Event], Error> {
        if !self.state.is_playing() {
            return Err(Error::Over);
        }
        let choice =
            choice.find_among(&self.deck, self.state.offer.iter().map(|offered| offered.choice))?;
        let name = || self.deck.0.choices[choice.index()].name.to_string();
        match self.state.offer.iter().find(|offered| offered.choice == choice) {
            None => return Err(Error::NotOffered(name())),
            Some(offered) if !offered.open => return Err(Error::Locked(name())),
            Some(_) => self.act(|machine| machine.choose(choice))?,
        }
        Ok(self.events())
    }

    /// Ends the turn: runs `each_turn`, resets temporary qualities, and tests objectives and endings.
    pub fn end_turn(&mut self) -> Result<&[Event], Error> {
        self.ready()?;
        self.act(|machine| machine.end_turn())?;
        Ok(self.events())
    }

    pub(crate) fn unopened(deck: &Deck, seed: u64) -> Self {
        let (state, cache) = (State::new(&deck.0, seed), deck.0.index.start.clone());
        Self {
            deck: deck.clone(),
            state,
            cache,
            scratch: Scratch::default(),
            memory: Memory::default(),
        }
    }

    #[inline]
    pub(super) fn machine<'a, H>(&'a mut self, host: &'a mut H) -> Machine<'a, H> {
        let Self { deck, state, cache, scratch, memory } = self;
        scratch.just_dealt = None;
        Machine { deck: &deck.0, state, cache, scratch, memory, host }
    }

    pub(super) fn eval(&self) -> Eval<'_> {
        Eval::new(&self.deck.0, &self.state.values)
    }

    #[inline]
    pub(super) fn hand_of(&self, pile: PileId) -> &[Dealt] {
        self.state.hands[pile.index()].shown()
    }

    pub(super) fn may_discard(&self, pile: PileId) -> bool {
        let thrown = self.state.hands[pile.index()].thrown.len();
        self.deck.0.piles[pile.index()].keep.is_some_and(|keep| thrown < keep.discards as usize)
    }

    #[inline]
    fn ready(&self) -> Result<(), Error> {
        let is_free =
            self.state.is_playing() && self.state.offer.is_empty() && self.memory.wait.is_none();
        if is_free { Ok(()) } else { self.ready_despite_waiting() }
    }

    #[cold]
    fn ready_despite_waiting(&self) -> Result<(), Error> {
        match self.state.status {
            Status::Playing if let Some(command) = self.command() => {
                Err(Error::Suspended(command.name))
            }
            Status::Playing if let Some(Wait::Step(_)) = self.memory.wait => {
                Err(Error::StepWaiting)
            }
            Status::Playing if self.state.offer.is_empty() => Ok(()),
            Status::Playing => Err(Error::ChoiceWaiting),
            _ => Err(Error::Over),
        }
    }

    /// The pile in whose hand a card lies, if the player is free to use it.
    #[inline]
    fn holder(&self, card: CardId) -> Result<(PileId, Dealt), Error> {
        self.ready()?;
        let compiled = self.deck.0.card(card);
        let pile = compiled.pile.map(|(pile, _)| pile);
        pile.and_then(|pile| {
            Some((pile, *self.hand_of(pile).iter().find(|held| held.card == card)?))
        })
        .ok_or_else(|| Error::NotInHand(compiled.name.to_string()))
    }

    pub(super) fn act<T>(
        &mut self,
        work: impl FnOnce(&mut Machine<'_, Game>) -> Ran<T>,
    ) -> Result<T, Error> {
        self.scratch.events.clear();
        self.memory.looks_back = 0;
        let done = self.machine(&mut Game).guard(|machine| {
            let done = work(machine)?;
            machine.carry_on().map(|()| done)
        });
        if std::mem::take(&mut self.memory.is_untold)
            && let Some(arrival) = self.live()
        {
            self.scratch.events.push(Event::Step(Box::new(self.resolve(arrival))));
        }
        let journal = &mut self.scratch.journal;
        journal.write(journal.len(), &self.scratch.events);
        Ok(done?)
    }
}

impl fmt::Debug for Playthrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let State { seed, turn, status, .. } = &self.state;
        f.debug_struct("Playthrough")
            .field("seed", seed)
            .field("turn", turn)
            .field("status", status)
            .finish_non_exhaustive()
    }
}
