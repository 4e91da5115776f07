//! Plays whole turns for a host, which makes the picks. The simulator is such a host.

use super::playthrough::Setup;
use super::{Host, Pick, Playthrough, Status, Turn};
use crate::error::Ran;
use crate::{Deck, Fault, PileId};

/// Choices that lead back to themselves would otherwise keep one turn going for ever.
pub(super) const MAX_ROUNDS: usize = 10_000;

/// A playthrough that a [`Host`] drives, and that can be started over without a new index.
#[derive(Clone, Debug)]
pub struct Driver(pub(super) Playthrough);

impl Driver {
    /// A driver that has not started a run.
    pub fn new(deck: &Deck) -> Self {
        Self(Playthrough::unopened(deck, 0))
    }

    /// The run as it stands.
    pub fn game(&self) -> &Playthrough {
        &self.0
    }

    /// The same, to go on by hand.
    pub fn into_game(self) -> Playthrough {
        self.0
    }

    /// Takes over a playthrough, for a host that does not tally.
    pub fn resume(game: Playthrough) -> Self {
        Self(game)
    }

    /// All that the run remembers. A clone of it can be [loaded](Self::load) later.
    pub fn state(&self) -> &super::State {
        &self.0.state
    }

    /// The work that it has ever spent on long chains of `next`s, in ordinary turns. Whatever has a
    /// budget must count it, since one turn can take as long as a thousand.
    pub fn toil(&self) -> u64 {
        self.0.scratch.far_hops / 8
    }

    /// Takes on a state of the same deck, for a host that does not tally.
    pub fn load(&mut self, state: &super::State) {
        self.0.machine(&mut super::Quiet).load(state);
    }

    /// Writes a quality as the game would, for a host that does not tally.
    pub fn set(
        &mut self,
        quality: crate::QualityId,
        value: crate::Value,
    ) -> Result<(), crate::Error> {
        self.0.set(quality, value)
    }

    /// Starts a run with the setup's values and this seed. A failure shows in its status.
    pub fn start<H: Host>(&mut self, setup: &Setup, seed: u64, host: &mut H) {
        self.prepare(setup, seed, host);
        let _ = self.0.machine(host).guard(|machine| {
            if H::RUNS_WORLD {
                machine.start_world(setup)?;
            }
            machine.open()
        });
    }

    /// The same, but stops short of `world_start` and the opening.
    pub fn prepare<H: Host>(&mut self, setup: &Setup, seed: u64, host: &mut H) {
        let mut machine = self.0.machine(host);
        machine.rewind(seed);
        setup.apply(&mut machine);
    }

    /// Plays one turn, or as much of it as comes before the run stops.
    pub fn turn<H: Host>(&mut self, host: &mut H) -> Turn {
        self.try_turn(host).unwrap_or_else(|error| {
            self.0.state.status = Status::Failed(error);
            Turn::Played
        })
    }

    fn try_turn<H: Host>(&mut self, host: &mut H) -> Ran<Turn> {
        let (turn, changes) = (self.0.state.turn, self.0.state.changes);
        if self.0.memory.wait.is_some() {
            // It was taken over from a game.
            self.0.machine(host).end_wait()?;
        }
        // In an imported story each choice ends a turn by itself.
        if !self.settle(turn, host)? {
            return Ok(Turn::Played);
        }
        let (mut moved, mut autos) = (self.0.state.picked, 0);
        while let Some(card) = self.0.machine(host).auto_play()? {
            if !self.settle(turn, host)? {
                return Ok(Turn::Played);
            }
            autos += 1;
            // Only a retry gives a pile a second chance, and it may do so for ever.
            if autos > self.0.deck.0.piles.len() {
                if host.gives_up(self) {
                    return Ok(Turn::Played);
                }
                let deck = &self.0.deck.0;
                if let Some((_, entry)) = deck.card(card).pile.filter(|_| autos > MAX_ROUNDS) {
                    return Err(deck.blame(&deck.entries[entry as usize], Fault::EndlessRetry));
                }
            }
            moved |= self.0.deck.0.card(card).plays.is_some()
                || self.0.state.changes != changes
                || !self.has_cards_to_pick();
        }

        self.deal_all(host)?;
        if !self.0.scratch.picks.is_empty() {
            let Pick::Card(card) = self.pick(host) else { return Ok(Turn::Played) };
            if let Some((pile, _)) = self.0.deck.0.card(card).pile {
                self.0.machine(host).play_from(pile, card)?;
            }
            if self.settle(turn, host)? {
                self.0.machine(host).end_turn()?;
            }
            return Ok(Turn::Played);
        }
        self.pass(host, moved, autos > 0, changes)
    }

    /// Ends a turn in which the player had nothing to play. It began at this count of changes.
    pub(super) fn pass<H: Host>(
        &mut self,
        host: &mut H,
        mut moved: bool,
        has_hope: bool,
        changes: u64,
    ) -> Ran<Turn> {
        let hopeless = !moved && !has_hope && self.is_beyond_luck();
        let hands =
            self.0.deck.0.piles.iter().zip(&self.0.state.hands).filter(|(pile, _)| !pile.auto);
        let locked = hands.flat_map(|(_, hand)| hand.shown()).map(|dealt| dealt.card).min();
        let progress = self.progress();
        self.0.machine(host).end_turn()?;
        moved |= self.progress() > progress;
        let for_ever = hopeless && self.0.state.changes == changes;
        Ok(if moved { Turn::Played } else { Turn::Idle { locked, for_ever } })
    }

    /// Makes the choices that are waiting. Says whether turn `turn` still goes on.
    #[inline]
    fn settle<H: Host>(&mut self, turn: u32, host: &mut H) -> Ran<bool> {
        let mut choices = 0;
        while self.0.state.is_waiting() && self.0.state.turn == turn {
            if host.gives_up(self) {
                return Ok(false);
            }
            let Playthrough { state, scratch, deck, .. } = &mut self.0;
            choices += 1;
            if choices > MAX_ROUNDS {
                let entry = deck.0.choices[state.offer[0].choice.index()].entry;
                return Err(deck.0.blame(&deck.0.entries[entry as usize], Fault::EndlessChain));
            }
            scratch.picks.clear();
            scratch
                .picks
                .extend(state.offer.iter().filter(|it| it.open).map(|it| Pick::Choice(it.choice)));
            if scratch.picks.is_empty() {
                state.status = Status::DeadEnd;
            } else if let Pick::Choice(choice) = self.pick(host) {
                self.0.machine(host).choose(choice)?;
            }
        }
        Ok(self.0.state.is_playing() && self.0.state.turn == turn)
    }

    #[inline]
    pub(super) fn pick<H: Host>(&self, host: &mut H) -> Pick {
        self.0.scratch.picks[host.pick(self, &self.0.scratch.picks)]
    }

    /// Deals every pile and lists what can be played. A player with nothing throws back what they may.
    #[inline]
    pub(super) fn deal_all<H: Host>(&mut self, host: &mut H) -> Ran {
        let piles = (0..self.0.deck.0.piles.len() as u32).map(PileId);
        if H::STEERS {
            self.0.machine(host).deal_as_planned()?;
            self.0.scratch.picks.clear();
            piles.for_each(|pile| self.list_picks(pile));
            return Ok(());
        }
        self.0.scratch.picks.clear();
        for pile in piles.clone() {
            if !self.0.deck.0.piles[pile.index()].auto {
                self.deal(pile, host)?;
            }
        }
        for pile in piles {
            while self.0.scratch.picks.is_empty()
                && let Some(card) = self.0.hand_of(pile).first().map(|held| held.card)
                && self.0.may_discard(pile)
            {
                self.0.machine(host).discard(card);
                self.deal(pile, host)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn deal<H: Host>(&mut self, pile: PileId, host: &mut H) -> Ran {
        self.0.machine(host).deal(pile)?;
        self.list_picks(pile);
        Ok(())
    }

    #[inline]
    fn list_picks(&mut self, pile: PileId) {
        if !self.0.deck.0.piles[pile.index()].auto {
            let playable =
                self.0.state.hands[pile.index()].shown().iter().filter(|dealt| dealt.playable);
            self.0.scratch.picks.extend(playable.map(|dealt| Pick::Card(dealt.card)));
        }
    }

    /// How far along the objective is that the chapters wait at.
    fn progress(&self) -> Option<f64> {
        let (deck, state) = (&self.0.deck.0, &self.0.state);
        let slot = deck.story.beats.get(state.place(deck)?)?.progress?;
        Some(state.values.numbers[slot as usize])
    }

    pub(super) fn has_cards_to_pick(&self) -> bool {
        let deck = &self.0.deck.0;
        deck.piles
            .iter()
            .any(|pile| !pile.auto && !deck.pools[pile.pool as usize].entries.range().is_empty())
    }

    /// Whether the next turn, given the same values, is sure to deal the same nothing.
    fn is_beyond_luck(&self) -> bool {
        let (deck, state) = (&self.0.deck.0, &self.0.state);
        let all_was_seen = |(pile, hand): (&crate::deck::Pile, &super::state::Hand)| {
            let is_full = hand.cards.len() >= deck.pools[pile.pool as usize].hand as usize;
            match pile.keep {
                Some(_) => hand.thrown.is_empty() && hand.drawn == 0,
                None => !is_full,
            }
        };
        !deck.waiting_can_matter
            && state.cooling.is_empty()
            && deck.piles.iter().zip(&state.hands).all(all_was_seen)
    }
}
