//! The parts of a turn: the opening, piles that play themselves, plays, and the turn's end.

use super::dice::{Dice, salt};
use super::machine::Machine;
use super::values::NEVER;
use super::{Event, Host, Status};
use crate::error::Ran;
use crate::{CardId, EndingId, ObjectiveId, PileId, RunError};

const OPENING: u64 = salt("deck", "opening");
const EACH_TURN: u64 = salt("deck", "each_turn");
const WORLD: u64 = salt("deck", "world");

/// What came of one whole turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The story moved on.
    Played,
    /// There was nothing to play.
    Idle {
        /// One of the locked cards in hand, if there were any.
        locked: Option<CardId>,
        /// No wait can change that.
        for_ever: bool,
    },
}

impl<H: Host> Machine<'_, H> {
    /// Runs what comes before turn one.
    pub(super) fn open(&mut self) -> Ran {
        if self.deck.opening.is_some() {
            self.run_key("opening", OPENING, self.deck.world_start.end)?;
        }
        if self.state.is_playing() {
            self.update_objectives()?;
            self.test_endings()?;
        }
        Ok(())
    }

    /// Takes a card out of its hand, and plays it.
    #[inline]
    pub(super) fn play_from(&mut self, pile: PileId, card: CardId) -> Ran {
        self.take_from_hand(pile, card);
        self.play(card)
    }

    /// Throws a held card back.
    pub(super) fn discard(&mut self, card: CardId) {
        if let Some((pile, entry)) = self.deck.card(card).pile {
            self.host.discarded(card);
            self.take_from_hand(pile, card);
            self.state.hands[pile.index()].thrown.push(entry);
        }
    }

    #[inline]
    fn take_from_hand(&mut self, pile: PileId, card: CardId) {
        let hand = &mut self.state.hands[pile.index()];
        if let Some(at) = hand.cards.iter().position(|held| held.card == card) {
            hand.cards.remove(at);
        }
        hand.moves = hand.moves.wrapping_add(1);
    }

    /// Deals a pile, and plays its top unlocked card if it has one.
    pub(super) fn play_top(&mut self, pile: PileId) -> Ran<Option<CardId>> {
        self.deal(pile)?;
        let top = self.state.hands[pile.index()]
            .shown()
            .iter()
            .find(|dealt| dealt.playable)
            .map(|dealt| dealt.card);
        top.map_or(Ok(()), |card| self.play_from(pile, card))?;
        Ok(top)
    }

    /// Plays the next pile that plays itself and has not had its chance this turn.
    pub(super) fn auto_play(&mut self) -> Ran<Option<CardId>> {
        for (pile, _) in (0..).map(PileId).zip(&self.deck.piles).filter(|(_, pile)| pile.auto) {
            // In a game the chapters move only when it advances them.
            let is_left_to_game = H::WAITS && self.deck.story.is_spine(pile);
            if !is_left_to_game
                && !std::mem::replace(&mut self.state.hands[pile.index()].triggered, true)
                && let Some(card) = self.play_top(pile)?
            {
                return Ok(Some(card));
            }
        }
        Ok(None)
    }

    pub(super) fn end_turn(&mut self) -> Ran {
        self.pause(super::Moment::TurnEnds);
        self.count_turn();
        if let Some(effects) = self.deck.each_turn {
            self.run_key("each_turn", EACH_TURN, effects)?;
        }
        if let Some(effects) = self.deck.world.filter(|_| H::RUNS_WORLD) {
            self.run_key("world", WORLD, effects)?;
        }
        self.deck.temporaries.iter().for_each(|&slot| self.reset(slot));
        self.update_objectives()?;
        self.test_endings()
    }

    /// Finishes the run from within a body.
    pub(super) fn end(&mut self, ending: EndingId) -> Ran {
        if self.state.picked {
            self.count_turn();
        }
        self.update_objectives()?;
        self.reach(ending);
        Ok(())
    }

    #[inline(always)]
    fn count_turn(&mut self) {
        let state = &mut *self.state;
        state.turn = state.turn.saturating_add(1);
        state.turn_dice = Dice::of_turn(state.seed, state.turn);
        state.picked = false;
        state
            .hands
            .iter_mut()
            .zip(&self.deck.piles)
            .for_each(|(hand, pile)| hand.new_turn(pile.keep.is_some()));
        // The passing of time is no change of the story's making.
        let changes = state.changes;
        self.store(self.deck.turn_slot(), (self.state.turn - self.state.lost).into());
        for at in 0..self.state.ageing.len() {
            let slot = self.state.ageing[at];
            self.store(slot, (self.state.values.numbers[slot as usize] + 1.0).min(NEVER - 1.0));
        }
        self.state.changes = changes;
        self.wake();
    }

    #[inline(always)]
    fn update_objectives(&mut self) -> Ran {
        for (id, objective) in (0..).map(ObjectiveId).zip(&self.deck.objectives) {
            let blame = |fault| RunError::new(fault, "objective", &objective.name, objective.span);
            if self.state.met[id.index()].is_none()
                && self.eval().number(objective.progress).map_err(blame)? >= objective.target
            {
                self.state.met[id.index()] = Some(self.state.turn);
                self.tell(|| Event::Met(id));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn test_endings(&mut self) -> Ran {
        for (id, ending) in (0..).map(EndingId).zip(&self.deck.endings) {
            let blame = |fault| RunError::new(fault, "ending", &ending.name, ending.span);
            if let Some(when) = ending.when
                && self.eval().holds(when).map_err(blame)?
            {
                self.reach(id);
                break;
            }
        }
        Ok(())
    }

    #[cold]
    fn reach(&mut self, ending: EndingId) {
        self.state.status = Status::Ended(ending);
        self.state.offer.clear();
        self.deck.endings[ending.index()].text.into_iter().for_each(|text| self.show_text(text));
        self.tell(|| Event::Ended(ending));
    }
}
