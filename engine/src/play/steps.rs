//! The story layer's side of a playthrough: steps, commands, entities and checkpoints.

use super::memory::{Arrival, Wait};
use super::resolve::Resolver;
use super::{Playthrough, Status};
use crate::deck::Op;
use crate::spelling::nearest;
use crate::{CardId, ChoiceId, Command, Entity, Error, Item, Key, Speaker, Step, StepId, Token};

impl Playthrough {
    /// The beat or node to show, worked out afresh, so that asking again is a redraw. There is none
    /// while a command is awaited, a plain card's choices are on offer, or the run is over.
    pub fn step(&self) -> Option<Step> {
        let history = &self.memory.history;
        match self.memory.looks_back {
            0 => self.live().map(|arrival| self.resolve(arrival)),
            back => history.get(history.len() - 1 - back).map(|arrival| self.resolve(arrival)),
        }
    }

    /// The id of the step that the story stands at, wherever in its history the player is looking.
    pub fn step_id(&self) -> Option<StepId> {
        self.live().map(|arrival| StepId(arrival.id))
    }

    /// Leaves the step that the story stands at, and says whether it did. It does not leave a step
    /// with choices, unless that is a choice beat that already has a pick, nor an objective that is
    /// not met.
    pub fn advance(&mut self) -> Result<bool, Error> {
        let Some(arrival) = self.live().filter(|_| self.state.is_playing()) else {
            return Ok(false);
        };
        let (deck, step) = (&self.deck.0, &self.deck.0.story.steps[arrival.step as usize]);
        match (&self.memory.wait, step.pick) {
            (Some(Wait::Step(_)), _) => self.act(|machine| machine.end_wait())?,
            (Some(Wait::Asking(_)), Some((slot, past)))
                if self.state.values.numbers[slot as usize] != 0.0 =>
            {
                self.act(|machine| {
                    machine.state.offer.clear();
                    machine.memory.wait = None;
                    machine.run_from(past)
                })?;
            }
            (Some(_), _) => return Ok(false),
            (None, _) => {
                let then =
                    self.state.place(deck).and_then(|place| deck.story.beats.get(place)?.then);
                let is_met = |&card: &CardId| self.eval().holds(deck.card(card).when) == Ok(true);
                let Some(then) = then.filter(is_met) else { return Ok(false) };
                self.act(|machine| machine.play(then))?;
            }
        }
        Ok(true)
    }

    /// Passes over titles and lines, up to any other step or the start of the next chapter. Says
    /// whether it moved. Only the step at which it halts is among the [`events`](Self::events).
    pub fn skip(&mut self) -> Result<bool, Error> {
        let chapter = |game: &Self| {
            let story = &game.deck.0.story;
            Some(story.beats.get(game.state.place(&game.deck.0)?)?.chapter)
        };
        let (first, mut events) = (chapter(self), None::<Vec<_>>);
        let noted = self.scratch.journal.len();
        // Cards of lines can lead to one another for ever.
        for _ in 0..self.deck.0.story.steps.len() + 10_000 {
            let step = self.live().map(|arrival| &self.deck.0.story.steps[arrival.step as usize]);
            let is_skippable =
                step.is_some_and(|it| it.is_beat && matches!(&*it.kind.id, "title" | "say"));
            if !(is_skippable && chapter(self) == first && self.advance()?) {
                break;
            }
            let events = events.get_or_insert_default();
            events.retain(|event| !matches!(event, super::Event::Step(_)));
            events.append(&mut self.scratch.events);
        }
        events.iter().for_each(|events| self.scratch.journal.write(noted, events));
        Ok(events.map(|events| self.scratch.events = events).is_some())
    }

    /// Looks one step further back in the history, which holds 200. The story itself does not move.
    pub fn back(&mut self) -> bool {
        let can = self.memory.looks_back + 1 < self.memory.history.len();
        self.memory.looks_back += usize::from(can);
        can
    }

    /// Undoes one [`back`](Self::back). Whatever moves the story undoes them all.
    pub fn forward(&mut self) -> bool {
        let can = self.memory.looks_back > 0;
        self.memory.looks_back -= usize::from(can);
        can
    }

    /// What exits have handed over that no step has carried yet, as when one led nowhere.
    pub fn unclaimed(&self) -> Vec<Item> {
        self.resolver().received(&self.memory.trace)
    }

    /// Whether the player has ever taken this choice.
    pub fn has_taken(&self, choice: impl Key<ChoiceId>) -> Result<bool, Error> {
        Ok(self.memory.marks.choices.contains(&choice.find_in(&self.deck)?))
    }

    /// The command that the story is suspended for.
    pub fn command(&self) -> Option<Command> {
        let Some(Wait::Command(at, token)) = self.memory.wait else { return None };
        self.resolver().command(at, token)
    }

    /// Whether the story waits for a command. It cannot be saved meanwhile.
    pub fn is_suspended(&self) -> bool {
        matches!(self.memory.wait, Some(Wait::Command(..)))
    }

    /// Whether a wait is over: completed, abandoned, or another playthrough's.
    pub fn is_stale(&self, token: Token) -> bool {
        !matches!(self.memory.wait, Some(Wait::Command(_, waiting)) if waiting == token)
    }

    /// Ends the wait for a command, and plays on. With a stale token it does nothing, and says so.
    pub fn complete(&mut self, token: Token) -> Result<bool, Error> {
        if self.is_stale(token) {
            return Ok(false);
        }
        self.act(|machine| machine.end_wait()).map(|()| true)
    }

    /// The card of the latest checkpoint.
    pub fn checkpoint(&self) -> Option<CardId> {
        self.deck.0.story.checkpoints[self.state.checkpoint.as_ref()?.point as usize].card
    }

    /// Goes back to the latest checkpoint at once, and says whether there was one. Its step is put
    /// back under its old id. Any wait is abandoned, and a run that is over goes on again.
    pub fn retry(&mut self) -> Result<bool, Error> {
        if self.state.checkpoint.is_none() {
            return Ok(false);
        }
        self.act(|machine| machine.retry().map_or(Ok(()), |at| machine.run_from(at))).map(|()| true)
    }

    /// An entity, with its fields as they now stand.
    pub fn entity(&self, id: &str) -> Result<Entity, Error> {
        let story = &self.deck.0.story;
        let entity = story.entity_ids.get(id).ok_or_else(|| Error::UnknownName {
            kind: "entity",
            name: id.into(),
            nearest: nearest(id, story.entities.iter().map(|it| &*it.id)).map(String::from),
        })?;
        Ok(self.resolver().entity(*entity))
    }

    /// A speaker. For an id that is not declared, one whose name is that id.
    pub fn speaker(&self, id: &str) -> Speaker {
        self.resolver().speaker(id)
    }

    pub(super) fn resolver(&self) -> Resolver<'_> {
        Resolver::new(&self.deck.0, &self.state)
    }

    pub(super) fn resolve(&self, arrival: &Arrival) -> Step {
        let asks = matches!(&self.memory.wait, Some(Wait::Asking(live)) if live.id == arrival.id);
        self.resolver().step(arrival, &self.memory, asks)
    }

    /// The arrival at the step that the story stands at.
    pub(super) fn live(&self) -> Option<&Arrival> {
        match (&self.state.status, &self.memory.wait) {
            (Status::Playing | Status::DeadEnd, Some(wait)) => wait.arrival(),
            (Status::Playing, None) if self.state.offer.is_empty() => self.goal(),
            _ => None,
        }
    }

    /// The arrival at the objective that the chapters wait at.
    pub(super) fn goal(&self) -> Option<&Arrival> {
        let deck = &self.deck.0;
        let at = deck.story.beats.get(self.state.place(deck)?)?.at;
        let is_current = |goal: &&Arrival| matches!(deck.ops[at as usize], Op::Present(step) if step == goal.step);
        self.memory.goal.as_ref().filter(is_current)
    }
}
