//! Pacing by chapter, loot and retries.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::State;
use storydeck_engine::internal::wire::Writer;
use storydeck_engine::{CardId, OutcomeId};

use super::clock::{Clock, PlayTime};
use crate::kept::{Input, Kept, kept};
use crate::run::Stop;
use crate::stats::pairwise;
use crate::{Count, Histogram, Moments};

#[derive(Clone, Debug, Default)]
pub struct StoryCounts {
    /// They come from the runs numbered from 0 up to this.
    pub runs: u64,
    /// Some time passed in some run.
    pub has_minutes: bool,
    /// By chapter.
    pub chapters: Vec<ChapterCounts>,
    /// By outcome, of every roll in the deck.
    pub outcomes: Vec<Count>,
    /// By entity: how many a run was left with, in the runs that were handed any.
    pub items: Vec<Histogram>,
    /// By checkpoint: the retries of each run that came to it.
    pub retries: Vec<Histogram>,
}

#[derive(Clone, Debug, Default)]
pub struct ChapterCounts {
    /// The runs that began it.
    pub reached: u64,
    /// The runs that came to an ending before they had finished it.
    pub ended: u64,
    /// The turns from its first beginning to its first finish, in the runs that finished it.
    pub turns: Histogram,
    /// The same in [`PlayTime::PARTS`] of a minute.
    pub parts: Histogram,
}

impl StoryCounts {
    /// Whether a deck has anything to count.
    pub(crate) fn are_wanted(deck: &Compiled) -> bool {
        let story = &deck.story;
        !(story.chapters.is_empty() && story.checkpoints.is_empty())
            || story.exits.iter().any(|exit| !exit.items.is_empty())
            || crate::nodes::loot_rolls(deck).next().is_some()
    }

    /// How many of an item each run was left with, those with none included.
    pub fn items_per_run(&self, entity: usize) -> Moments {
        let (mut all, none) = (self.items[entity].clone(), self.runs - self.items[entity].runs());
        all.add(0, none);
        all.moments().with_zeros(none)
    }

    /// The retries at a checkpoint in each run that came to it.
    pub fn retries_per_run(&self, checkpoint: usize) -> Moments {
        self.retries[checkpoint].moments().with_zeros(self.retries[checkpoint].by(0))
    }
}

/// Follows one run after another.
pub(super) struct Chronicle {
    /// The turn in which the latest card was played.
    turn: u32,
    /// The furthest chapter of this run, and the turn and minute at which it first began.
    furthest: Option<(usize, u32, f64)>,
    /// By entity.
    held: BTreeMap<u32, u32>,
    /// What was held at the latest checkpoint. A retry takes back the rest.
    banked: BTreeMap<u32, u32>,
    /// By checkpoint.
    retries: BTreeMap<u32, u32>,
    /// By outcome: the last run to draw it, counting from 1.
    drawn_in: Vec<u64>,
    pub(super) counts: StoryCounts,
}

impl Chronicle {
    pub(super) fn new(deck: &Compiled) -> Self {
        let counts = StoryCounts {
            chapters: vec![ChapterCounts::default(); deck.story.chapters.len()],
            outcomes: vec![Count::default(); deck.outcomes.len()],
            items: vec![Histogram::default(); deck.story.entities.len()],
            retries: vec![Histogram::default(); deck.story.checkpoints.len()],
            ..StoryCounts::default()
        };
        let (held, banked, retries) = Default::default();
        let drawn_in = vec![0; deck.outcomes.len()];
        Self { turn: 0, furthest: None, held, banked, retries, drawn_in, counts }
    }

    pub(super) fn played(&mut self, deck: &Compiled, card: CardId, turn: u32, clock: &Clock) {
        self.turn = turn;
        let chapter = deck.story.chapter_of(card).map(|it| it as usize);
        let is_new = |&it: &usize| {
            it < self.counts.chapters.len() && self.furthest.is_none_or(|furthest| furthest.0 < it)
        };
        if let Some(chapter) = chapter.filter(is_new) {
            self.finish_chapter(clock);
            self.counts.chapters[chapter].reached += 1;
            self.furthest = Some((chapter, turn, clock.minutes()));
        }
    }

    fn finish_chapter(&mut self, clock: &Clock) {
        if let Some((chapter, turn, minute)) = self.furthest.take() {
            let counts = &mut self.counts.chapters[chapter];
            counts.turns.add(self.turn.saturating_sub(turn), 1);
            counts.parts.add(PlayTime::parts(clock.minutes() - minute), 1);
        }
    }

    pub(super) fn drew(&mut self, outcome: OutcomeId) {
        let (run, count) = (self.counts.runs + 1, &mut self.counts.outcomes[outcome.index()]);
        count.times += 1;
        count.runs += u64::from(std::mem::replace(&mut self.drawn_in[outcome.index()], run) != run);
    }

    pub(super) fn left(&mut self, deck: &Compiled, exit: u32) {
        for item in deck.story.exits[exit as usize].items.iter().filter(|item| item.count > 0) {
            let held = self.held.entry(item.entity).or_default();
            *held = held.saturating_add(item.count);
        }
    }

    pub(super) fn reached_checkpoint(&mut self, checkpoint: u32) {
        self.retries.entry(checkpoint).or_default();
        self.banked.clone_from(&self.held);
    }

    pub(super) fn retried(&mut self, checkpoint: u32) {
        let retries = self.retries.entry(checkpoint).or_default();
        *retries = retries.saturating_add(1);
        self.held.clone_from(&self.banked);
    }

    pub(super) fn end(&mut self, deck: &Compiled, state: &State, stop: &Stop, clock: &Clock) {
        if let Stop::Ended(_) = stop {
            // The last beat may end the story itself, but an objective has yet to be met.
            let rest = &deck.story.beats[state.place(deck).unwrap_or(0)..];
            if rest.len() <= 1 && rest.iter().all(|beat| beat.then.is_none()) {
                self.finish_chapter(clock);
            }
            self.furthest.iter().for_each(|it| self.counts.chapters[it.0].ended += 1);
        }
        let counts = &mut self.counts;
        for (entity, held) in std::mem::take(&mut self.held) {
            counts.items[entity as usize].add(held, 1);
        }
        for (checkpoint, retries) in std::mem::take(&mut self.retries) {
            counts.retries[checkpoint as usize].add(retries, 1);
        }
        counts.has_minutes |= clock.minutes() > 0.0;
        (counts.runs, self.furthest) = (counts.runs + 1, None);
    }
}

impl AddAssign for StoryCounts {
    fn add_assign(&mut self, other: Self) {
        self.runs += other.runs;
        self.has_minutes |= other.has_minutes;
        pairwise(&mut self.chapters, other.chapters);
        pairwise(&mut self.outcomes, other.outcomes);
        pairwise(&mut self.items, other.items);
        pairwise(&mut self.retries, other.retries);
    }
}

impl AddAssign for ChapterCounts {
    fn add_assign(&mut self, other: Self) {
        self.reached += other.reached;
        self.ended += other.ended;
        self.turns += other.turns;
        self.parts += other.parts;
    }
}

kept! { ChapterCounts { reached, ended, turns, parts } }
kept! { StoryCounts { runs, has_minutes, chapters, outcomes, items, retries } }
kept! { Chronicle { counts } without { turn, furthest, held, banked, retries, drawn_in } }

/// The deck settles whether there is one.
impl Kept for Option<Chronicle> {
    fn put(&self, to: &mut Writer) {
        self.iter().for_each(|it| it.put(to));
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        self.iter_mut().try_for_each(|it| it.fill(from))
    }
}
