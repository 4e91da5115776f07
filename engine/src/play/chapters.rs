//! The chapters' side of a playthrough: where it stands, picks, and objectives.

use std::sync::Arc;

use super::machine::Machine;
use super::memory::Memory;
use super::{Host, Notice, Playthrough, State, Status};
use crate::deck::{Compiled, Holds};
use crate::model::Named;
use crate::story::recount;
use crate::{Beat, Chapter, Error, QualityId, StoryState, Tracker, compact};

impl Playthrough {
    /// The current chapter. `None` once the run has ended.
    pub fn chapter(&self) -> Option<Chapter> {
        let story = &self.deck.0.story;
        let place = self.state.place(&self.deck.0).filter(|_| !self.has_ended())?;
        let index = story.beats.get(place)?.chapter as usize;
        let (chapter, id) = (&story.chapters[index], story.chapters[index].name.to_string());
        let bare = || self.state.name(&self.deck.0, Named::Chapter(&id), &id);
        let title = chapter.title.map_or_else(bare, |title| self.resolver().text(title).text);
        Some(Chapter { index, id, title, beats: chapter.beats.len() })
    }

    /// The objective that the chapters wait at, even while a card is being played.
    pub fn tracker(&self) -> Option<Tracker> {
        match self.resolve(self.goal().filter(|_| !self.has_ended())?).beat()? {
            Beat::Objective(tracker) => Some(tracker),
            _ => None,
        }
    }

    /// Adds one to an objective's progress, and says whether that changed it. Any id will do, and
    /// the story never moves.
    pub fn report(&mut self, objective: &str) -> Result<bool, Error> {
        self.report_by(objective, 1.0)
    }

    /// Adds an amount, which may be negative. See [`report_total`](Self::report_total).
    pub fn report_by(&mut self, objective: &str, amount: f64) -> Result<bool, Error> {
        self.report_total(objective, self.reported(objective) + amount)
    }

    /// Replaces an objective's progress. It stops at 0, and a count that is not finite changes
    /// nothing. An objective whose progress is worked out from qualities takes no report.
    pub fn report_total(&mut self, objective: &str, total: f64) -> Result<bool, Error> {
        let Some(total) = recount(self.reported(objective), total) else { return Ok(false) };
        match self.deck.0.story.goals.get(objective) {
            Some(goal) => self.set(QualityId(goal.slot), total)?,
            None => drop(self.memory.spare_progress.insert(objective.into(), total)),
        }
        Ok(true)
    }

    /// Where the chapters stand, with the picks and the progress. It is finished once the run has ended.
    pub fn story_state(&self) -> StoryState {
        let state = story_state(&self.deck.0, &self.state, &self.memory);
        StoryState { finished: self.has_ended(), ..state }
    }

    /// Takes on a state's picks and progress, and arrives at its beat, brought into range. Whatever
    /// was waiting is dropped, and the beat's own `when` and `do` are passed over.
    pub fn set_story_state(&mut self, state: &StoryState) -> Result<(), Error> {
        let ending = self.deck.0.story.spine.as_ref().ok_or(Error::NoChapters)?.ending;
        self.act(|machine| {
            machine.take_on(state, &mut Vec::new());
            let is_finished =
                machine.state.place(machine.deck) == Some(machine.deck.story.beats.len());
            machine.state.status =
                if is_finished { Status::Ended(ending) } else { Status::Playing };
            machine.arrive_at_beat()
        })
    }

    fn has_ended(&self) -> bool {
        matches!(self.state.status, Status::Ended(_))
    }

    fn reported(&self, objective: &str) -> f64 {
        match self.deck.0.story.goals.get(objective) {
            Some(goal) => self.state.values.amount(&self.deck.0, goal.slot).unwrap_or(0.0),
            None => self.memory.spare_progress.get(objective).copied().unwrap_or(0.0),
        }
    }
}

/// It is finished only if the last beat has been left.
pub(super) fn story_state(deck: &Compiled, state: &State, memory: &Memory) -> StoryState {
    let (story, numbers) = (&deck.story, &state.values.numbers);
    let picked = story.picks.iter().filter(|&(_, &slot)| numbers[slot as usize] != 0.0);
    let choices =
        picked.map(|(id, &slot)| (id.to_string(), state.values.get(deck, slot).to_string()));
    let counts = story.goals.iter().filter_map(|(id, goal)| {
        Some((id.to_string(), state.values.amount(deck, goal.slot).filter(|&count| count > 0.0)?))
    });
    let place = state.place(deck);
    let last = story.beats.len().checked_sub(1);
    let (chapter, beat) =
        place.zip(last).map_or((0, 0), |(place, last)| story.indexes(place.min(last)));
    StoryState {
        chapter,
        beat,
        choices: Arc::new(compact::tree(choices)),
        progress: Arc::new(compact::tree(counts.chain(memory.spare_progress.clone()))),
        finished: place == Some(story.beats.len()),
    }
}

impl<H: Host> Machine<'_, H> {
    /// Takes on picks, progress and a place, and notes the picks that no longer fit.
    pub(super) fn take_on(&mut self, state: &StoryState, notices: &mut Vec<Notice>) {
        let (deck, story) = (self.deck, &self.deck.story);
        story.picks.values().for_each(|&slot| self.reset(slot));
        for (id, option) in state.choices.iter() {
            let pick = story.picks.get(&**id).and_then(|&slot| match deck.holds(slot) {
                Holds::Listed(list) => Some((slot, deck.lists[list as usize].position(option)?)),
                _ => None,
            });
            match pick {
                Some((slot, option)) => self.store(slot, option),
                None => notices.push(Notice::gone("choice", &format!("{id}/{option}"))),
            }
        }
        for (id, goal) in story.goals.iter().filter(|(_, goal)| deck.formula(goal.slot).is_none()) {
            // A state holds only finite counts, so the write cannot fail.
            let _ = self.write(goal.slot, state.progress(id), false);
        }
        let spare = state.progress.iter().filter(|(id, _)| !story.goals.contains_key(id.as_str()));
        self.memory.spare_progress = compact::tree(spare.map(|(id, &count)| (id.clone(), count)));
        let place = story.nearest(state.chapter, state.beat).filter(|_| !state.finished);
        self.seek(place.unwrap_or(story.beats.len()));
    }
}
