//! The part of a save that says which step is up, and which have been.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::entities::card_now;
use super::load::{Loader, dice};
use super::{Save, SavedChoice};
use crate::Error;
use crate::compact;
use crate::deck::{Compiled, Op};
use crate::expr::NodeId;
use crate::play::memory::{Arrival, MAX_HISTORY, Memory, Wait};

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedSteps {
    pub(super) arrivals: u64,
    /// The step that is up, and whether its choices are.
    step: Option<(SavedArrival, bool)>,
    objective: Option<SavedArrival>,
    history: Vec<SavedArrival>,
    /// The exits taken since the last step.
    trace: Vec<String>,
    said: Vec<String>,
    exits: Vec<String>,
    choices: Vec<SavedChoice>,
}

/// It has no trace: a step that a restore puts up hands nothing over again.
#[derive(PartialEq, Serialize, Deserialize)]
struct SavedArrival {
    id: u64,
    step: String,
    /// Its place among the steps of its card, for when its words have changed, and with them its name.
    nth: usize,
    dice: String,
    play: u32,
    was_said: bool,
}

impl SavedSteps {
    pub(super) fn of(deck: &Compiled, memory: &Memory) -> Self {
        let steps = &deck.story.steps;
        let step = |&step: &u32| steps[step as usize].key.to_string();
        let exit = |&exit: &u32| deck.story.exits[exit as usize].key.to_string();
        let arrival = |it: &Arrival| {
            let card = steps[it.step as usize].card;
            let nth = it.step as usize - steps.partition_point(|step| step.card < card);
            SavedArrival {
                id: it.id,
                step: step(&it.step),
                nth,
                dice: it.dice.0.to_string(),
                play: it.play,
                was_said: it.was_said,
            }
        };
        let up = memory
            .wait
            .as_ref()
            .and_then(|wait| Some((arrival(wait.arrival()?), matches!(wait, Wait::Asking(_)))));
        Self {
            arrivals: memory.arrivals,
            step: up,
            objective: memory.goal.as_ref().map(arrival),
            history: memory.history.iter().map(arrival).collect(),
            trace: memory.trace.iter().map(exit).collect(),
            said: memory.marks.said.iter().map(step).collect(),
            exits: memory.marks.exits.iter().map(exit).collect(),
            choices: memory
                .marks
                .choices
                .iter()
                .map(|&choice| SavedChoice::of(deck, choice))
                .collect(),
        }
    }

    pub(super) fn is_asking(&self) -> bool {
        matches!(self.step, Some((_, true)))
    }
}

impl SavedArrival {
    fn at(&self, step: u32) -> Result<Arrival, Error> {
        let Self { id, play, was_said, .. } = *self;
        Ok(Arrival { id, step, dice: dice(&self.dice)?, play, was_said, trace: Vec::new() })
    }
}

impl Loader<'_> {
    /// What has been seen and is no longer in the deck is forgotten, with no notice.
    pub(super) fn steps(&mut self, saved: &SavedSteps) -> Result<(), Error> {
        let (deck, story) = (self.deck, &self.deck.story);
        let steps: FxHashMap<_, _> = story.steps.iter().map(|it| &*it.key).zip(0..).collect();
        let exits: FxHashMap<_, _> = story.exits.iter().map(|it| &*it.key).zip(0..).collect();
        // A key begins with the name of its card, which may have changed.
        let find = |keys: &FxHashMap<&str, u32>, key: &str| {
            keys.get(key).copied().or_else(|| {
                let (card, rest) = key.split_at(key.find('/').unwrap_or(key.len()));
                let card = deck.card(card_now(deck, card)?);
                keys.get(&*format!("{}{rest}", card.name)).copied()
            })
        };
        let arrival = |saved: &SavedArrival| find(&steps, &saved.step).map(|step| saved.at(step));

        let choices = compact::tree(saved.choices.iter().filter_map(|choice| self.choice(choice)));
        let memory = &mut *self.machine.memory;
        memory.arrivals = saved.arrivals;
        memory.marks.choices = choices;
        memory.marks.said = compact::tree(saved.said.iter().filter_map(|key| find(&steps, key)));
        memory.marks.exits = compact::tree(saved.exits.iter().filter_map(|key| find(&exits, key)));
        memory.trace = saved.trace.iter().filter_map(|key| find(&exits, key)).collect();
        let history = &saved.history[saved.history.len().saturating_sub(MAX_HISTORY)..];
        memory.history = history.iter().filter_map(arrival).collect::<Result<_, _>>()?;
        memory.goal = saved.objective.as_ref().and_then(arrival).transpose()?;
        if let Some((up, asks)) = &saved.step {
            let found =
                arrival(up).transpose()?.filter(|it| !story.steps[it.step as usize].is_objective());
            memory.wait = found.map(if *asks { Wait::Asking } else { Wait::Step });
        }
        Ok(())
    }

    /// Sees that the playthrough stands somewhere that it can go on from.
    pub(super) fn stand(&mut self, save: &Save) -> Result<(), Error> {
        let (deck, machine) = (self.deck, &mut self.machine);
        let story = &deck.story;
        let up = machine.memory.wait.as_ref().and_then(Wait::arrival).map(|arrival| arrival.step);
        let current = machine.state.current.filter(|&card| !story.is_stretch(card));
        let is_in_card =
            current.is_some() && (save.steps.step.is_some() || !machine.state.offer.is_empty());
        let goal = machine.memory.goal.as_ref().map(|goal| goal.step);
        let beat = machine.state.place(deck).and_then(|place| story.beats.get(place));
        // The beat goes by its place, so an edit can make it another.
        let fits = beat.is_none_or(|beat| match deck.ops[beat.at as usize] {
            Op::Present(step) if beat.then.is_some() => {
                goal == Some(step) && (is_in_card || save.steps.step.is_none())
            }
            Op::Present(step) => up == Some(step),
            _ => is_in_card,
        });
        match beat.filter(|_| !fits) {
            None => self.stand_in_body(save),
            Some(beat) => {
                let chapter = &story.chapters[beat.chapter as usize].name;
                self.notice(
                    "chapter",
                    chapter,
                    "has changed, and goes on from the beat now at the saved place",
                );
                if !(is_in_card && beat.then.is_some()) {
                    return Ok(self.machine.arrive_at_beat()?);
                }
                // An objective does not hold up the card that was being played.
                self.machine.run_from(beat.at)?;
                self.stand_in_body(save)
            }
        }
    }

    fn stand_in_body(&mut self, save: &Save) -> Result<(), Error> {
        let (deck, story) = (self.deck, &self.deck.story);
        let Some((saved, asked)) = &save.steps.step else { return Ok(()) };
        let Some(up) = self.machine.memory.wait.as_ref().and_then(Wait::arrival).cloned() else {
            let card = self.machine.state.current;
            let own: Vec<_> = story.steps.iter().filter(|step| step.card == card).collect();
            self.machine.state.offer.clear();
            let Some(step) = own.get(saved.nth).or(own.last()) else {
                self.notice("step", &saved.step, "is no longer in the deck, and its card was left");
                return Ok(self.machine.carry_on()?);
            };
            self.notice("step", &saved.step, "has changed, and the one in its place is shown");
            return Ok(self.machine.run_from(step.at)?);
        };
        let (step, state) = (&story.steps[up.step as usize], &*self.machine.state);
        let asks = self.machine.eval().holds(step.asks) == Ok(true);
        let is_offered = |entry: &crate::deck::Entry| {
            state.offer.iter().any(|it| entry.branch == crate::deck::Branch::Choice(it.choice))
        };
        let is_whole = match deck.ops[step.at as usize + 1] {
            Op::Offer(pool) if *asked => {
                let entries = &deck.entries[deck.pools[pool as usize].entries.range()];
                entries.iter().all(|entry| entry.when != NodeId::ONE || is_offered(entry))
            }
            _ => *asked || step.asks != NodeId::ONE,
        };
        if is_whole && state.offer.len() == save.offer.len() {
            return Ok(());
        }
        // Its exits have been edited, so it asks afresh, or not at all.
        self.machine.state.offer.clear();
        self.machine.memory.wait = Some(if asks { Wait::Asking(up) } else { Wait::Step(up) });
        Ok(if asks { self.machine.run_from(step.at + 1) } else { Ok(()) }?)
    }
}
