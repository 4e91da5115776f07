//! Stops a body for the game, and moves the chapters to a given beat.

use super::machine::Machine;
use super::memory::Wait;
use super::resolve::Resolver;
use super::state::Record;
use super::{Event, Host};
use crate::deck::story::Presented;
use crate::deck::{Address, Op};
use crate::error::Ran;
use crate::{CardId, Token};

impl Presented {
    /// Whether piles are dealt while it is up.
    pub fn is_objective(&self) -> bool {
        self.is_beat && self.kind.id == "objective"
    }
}

impl<H: Host> Machine<'_, H> {
    /// Puts a step up, and says whether the body stops here.
    #[inline(never)]
    pub(super) fn present(&mut self, index: u32) -> bool {
        let step = &self.deck.story.steps[index as usize];
        step.texts.iter().for_each(|&text| self.host.shown(text));
        self.host.presented(index);
        if !H::LISTENS {
            return false;
        }
        let play = step.card.map_or(1, |card| self.state.plays_of(card));
        let arrival = self.memory.arrive(index, self.state.turn_dice, play);
        let asks = self.eval().holds(step.asks) == Ok(true);
        if H::WAITS {
            // It is told once its choices are known.
            self.memory.is_untold = true;
        } else {
            let step = Resolver::new(self.deck, self.state).step(&arrival, self.memory, false);
            self.tell(|| Event::Step(Box::new(step)));
        }
        let stops = H::WAITS || self.scratch.pauses && !step.is_objective();
        if step.is_objective() {
            self.memory.goal = Some(arrival);
        } else if asks {
            self.memory.wait = Some(Wait::Asking(arrival));
        } else if stops {
            self.memory.wait = Some(Wait::Step(arrival));
        }
        stops && !asks
    }

    /// Hands over the command at this instruction, and says whether the body stops here.
    #[inline(never)]
    pub(super) fn command(&mut self, at: Address) -> bool {
        if H::LISTENS {
            let token = Token::fresh();
            let command = Resolver::new(self.deck, self.state).command(at, token);
            command.into_iter().for_each(|command| self.tell(|| Event::Command(Box::new(command))));
            self.memory.wait = H::WAITS.then_some(Wait::Command(at, token));
        }
        H::WAITS
    }

    pub(super) fn take_exit(&mut self, exit: u32) {
        self.host.left(exit);
        if H::LISTENS {
            self.memory.trace.push(exit);
            self.memory.marks.exits.insert(exit);
            let items = Resolver::new(self.deck, self.state).received(&[exit]);
            if H::WATCHES && !items.is_empty() {
                self.pause(super::Moment::Received(items));
            }
        }
    }

    /// Plays on from a step or a command, if the body has stopped for one.
    pub(super) fn end_wait(&mut self) -> Ran {
        let Some(next) = self.memory.wait.as_ref().and_then(|wait| wait.next(self.deck)) else {
            return Ok(());
        };
        let (wait, plays) = (self.memory.wait.take(), self.state.plays);
        self.run_from(next)?;
        // The first exit that holds may by now be a labelled one, and then the node is still up.
        let has_left = self.state.plays != plays || !self.memory.trace.is_empty();
        if let (Some(Wait::Step(arrival)), None) = (wait, &self.memory.wait)
            && !(has_left
                || self.state.offer.is_empty()
                || self.deck.story.steps[arrival.step as usize].is_beat)
        {
            self.memory.wait = Some(Wait::Asking(arrival));
        }
        Ok(())
    }

    /// The instruction of the chapters' current beat, unless they wait at an objective.
    fn running_beat(&self) -> Option<Address> {
        let beat = self.deck.story.beats.get(self.state.place(self.deck)?)?;
        beat.then.is_none().then_some(beat.at)
    }

    /// After an edit, a card may finish under a `play` beat that it was not played by.
    #[inline]
    pub(super) fn carry_on(&mut self) -> Ran {
        let is_free =
            self.state.is_playing() && self.state.offer.is_empty() && self.memory.wait.is_none();
        match self.running_beat().filter(|_| is_free) {
            Some(at) if matches!(self.deck.ops[at as usize], Op::Next(_)) => self.run_from(at),
            _ => Ok(()),
        }
    }

    /// Makes the story stand at a beat, or past the last, without presenting anything.
    pub(super) fn seek(&mut self, place: usize) {
        let story = &self.deck.story;
        let Some(spine) = &story.spine else { return };
        let beat = story.beats.get(place);
        self.store(spine.place, place as f64);
        self.store(spine.chapter, beat.map_or(story.chapters.len() as f64, |it| it.chapter.into()));
        for card in (spine.first.0..self.deck.cards.len() as u32).map(CardId) {
            let is_behind = beat.is_none_or(|beat| card <= beat.card);
            if is_behind && self.state.plays_of(card) == 0 {
                let record = Record { plays: 1, turn: self.state.turn, stamp: 0 };
                self.state.history.insert(card, record);
                self.follow_record(card, record, 1);
            } else if !is_behind && self.state.history.remove(&card).is_some() {
                self.rest(card, false);
                let slots = &self.deck.card_slots[self.deck.card(card).slots.range()];
                self.state.ageing.retain(|slot| !slots.contains(slot));
                slots.iter().for_each(|&slot| self.reset(slot));
            }
        }
    }

    /// Drops whatever is waiting, and arrives at the chapters' current beat. Its effects do not run.
    pub(super) fn arrive_at_beat(&mut self) -> Ran {
        self.state.offer.clear();
        self.memory.wait = None;
        let place = self.state.place(self.deck);
        let Some(beat) = place.and_then(|place| self.deck.story.beats.get(place)) else {
            return Ok(());
        };
        self.state.current = Some(beat.card);
        self.run_from(beat.at)
    }
}

impl super::State {
    /// The place of the chapters' current beat, or their count once finished.
    pub fn place(&self, deck: &crate::deck::Compiled) -> Option<usize> {
        Some(self.values.numbers[deck.story.spine.as_ref()?.place as usize] as usize)
    }
}
