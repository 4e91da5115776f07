//! Passes what a tally hears to each of the details.

use std::sync::Arc;

use storydeck_engine::internal::compiled::{Address, Slot, State, TextId};
use storydeck_engine::internal::{Moment, Pick, ShelfId, tables};
use storydeck_engine::{CardId, ChoiceId, Deck, Event, OutcomeId};

use super::clock::{Clock, Durations, PlayTime};
use super::effects::Effects;
use super::flows::{Change, Flows, Source};
use super::gauges::{Gauge, Gauges};
use super::qualities::Qualities;
use super::story::{Chronicle, StoryCounts};
use super::trials::Trials;
use super::variety::{Novelty, Variety};
use crate::Simulation;
use crate::kept::kept;
use crate::run::Stop;

/// Details come from only this many runs, beyond which they would hardly get sharper.
pub(crate) const DETAILED_RUNS: u64 = 100_000;

#[derive(Clone, Debug)]
pub struct Details {
    /// They come from the runs numbered from 0 up to this.
    pub runs: u64,
    pub play_time: PlayTime,
    pub qualities: Qualities,
    pub variety: Variety,
    pub effects: Effects,
}

/// One thread's details. Its runs must come in rising order, and in whole groups of playthroughs.
pub(crate) struct Recorder {
    /// The number of the run at hand, counting from 1.
    mark: u32,
    runs: u64,
    /// The instruction that is running.
    pub(crate) at: Address,
    deck: Deck,
    clock: Clock,
    gauges: Gauges,
    flows: Flows,
    novelty: Novelty,
    trials: Trials,
    /// In a deck with chapters, loot or checkpoints.
    chronicle: Option<Chronicle>,
}

impl Recorder {
    /// Gives what makes each thread's.
    pub(crate) fn maker(simulation: &Simulation) -> impl Fn() -> Self + Sync {
        let deck = tables(simulation.setup.deck());
        let durations = Arc::new(Durations::new(deck));
        move || Self {
            mark: 0,
            runs: 0,
            at: 0,
            deck: simulation.setup.deck().clone(),
            gauges: Gauges::new(simulation.setup.deck()),
            clock: Clock::new(deck, durations.clone()),
            flows: Flows::new(deck),
            novelty: Novelty::new(deck),
            trials: Trials::new(deck, simulation.player.is_random()),
            chronicle: StoryCounts::are_wanted(deck).then(|| Chronicle::new(deck)),
        }
    }

    pub(crate) fn begin(&mut self, run: u64) {
        (self.mark, self.runs) = (run as u32 + 1, self.runs + 1);
    }

    pub(crate) fn opened(&mut self, state: &State) {
        self.gauges.start(tables(&self.deck), state);
    }

    pub(crate) fn end(&mut self, state: &State, stop: &Stop, length: u32) {
        self.chronicle
            .iter_mut()
            .for_each(|it| it.end(tables(&self.deck), state, stop, &self.clock));
        self.clock.end(stop);
        self.gauges.end(tables(&self.deck), state);
        self.novelty.end(self.mark, state.turn, length);
        self.trials.end(stop);
    }

    #[inline(always)]
    pub(crate) fn watch(&mut self, state: &State, moment: Moment) {
        let deck = tables(&self.deck);
        self.gauges.look(deck, state);
        match moment {
            Moment::Dealt(pile) if !deck.piles[pile.index()].auto => {
                state.hand(pile).iter().for_each(|held| self.novelty.held(held.card));
            }
            Moment::TurnEnds => self.novelty.close_turn(self.mark),
            Moment::Event(Event::Met(objective)) => self.clock.met(objective),
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn picked(&mut self, among: &[Pick], taken: usize) {
        self.trials.picked(self.mark, among, taken);
    }

    #[inline]
    pub(crate) fn shelf_dealt(&mut self, shelf: ShelfId, open: u32) {
        self.novelty.shelf_dealt(shelf, open);
    }

    #[inline]
    pub(crate) fn eligible(&mut self, card: CardId) {
        if !tables(&self.deck).story.is_stretch(card) {
            self.novelty.eligible(card);
        }
    }

    #[inline]
    pub(crate) fn dealt(&mut self, card: CardId) {
        self.clock.dealt(card);
        if self.novelty.counts_offers && !tables(&self.deck).story.is_stretch(card) {
            self.novelty.held(card);
        }
    }

    #[inline]
    pub(crate) fn played(&mut self, card: CardId, turn: u32) {
        let deck = tables(&self.deck);
        self.chronicle.iter_mut().for_each(|it| it.played(deck, card, turn, &self.clock));
        self.clock.played(card);
        if !deck.story.is_stretch(card) {
            self.novelty.played(self.mark, card, turn);
        }
    }

    #[inline]
    pub(crate) fn drew(&mut self, outcome: OutcomeId) {
        self.chronicle.iter_mut().for_each(|it| it.drew(outcome));
    }

    pub(crate) fn presented(&mut self, step: u32) {
        self.clock.presented(step);
    }

    pub(crate) fn left(&mut self, exit: u32) {
        self.clock.left(exit);
        self.chronicle.iter_mut().for_each(|it| it.left(tables(&self.deck), exit));
    }

    pub(crate) fn reached_checkpoint(&mut self, checkpoint: u32) {
        self.chronicle.iter_mut().for_each(|it| it.reached_checkpoint(checkpoint));
    }

    pub(crate) fn retried(&mut self, checkpoint: u32) {
        self.gauges.touch_all();
        self.clock.retried();
        self.chronicle.iter_mut().for_each(|it| it.retried(checkpoint));
    }

    #[inline]
    pub(crate) fn offered(&mut self, choice: ChoiceId) {
        self.clock.offered(choice);
        self.novelty.offered();
    }

    #[inline]
    pub(crate) fn shown(&mut self, text: TextId) {
        self.clock.shown(text);
    }

    #[inline]
    pub(crate) fn wrote(
        &mut self,
        slot: Slot,
        change: f64,
        by: Option<CardId>,
        key: Option<&'static str>,
    ) {
        if change != 0.0 && self.gauges.touch(slot) {
            // A chapter is one source, however many stretches it has.
            let story = &tables(&self.deck).story;
            let first =
                by.and_then(|card| story.chapters.get(story.chapter_of(card)? as usize)?.card);
            let source = first.or(by).map_or(Source::Key(key.unwrap_or("opening")), Source::Card);
            self.flows.add(Change { run: self.mark, at: self.at, slot, source, by: change });
        }
    }

    pub(crate) fn wrote_loosely(&mut self, slot: Slot) {
        self.gauges.touch(slot);
    }

    /// Brings every count up to date, between runs, so that it can be kept.
    pub(crate) fn settle(&mut self) {
        self.gauges.gauges.iter_mut().for_each(Gauge::settle);
        self.flows.settle();
    }

    pub(crate) fn story(&mut self) -> Option<StoryCounts> {
        self.chronicle.take().map(|it| it.counts)
    }

    /// It must have heard at least one run.
    pub(crate) fn finish(self) -> Details {
        let deck = &self.deck;
        Details {
            runs: self.runs,
            play_time: self.clock.time,
            qualities: self.gauges.finish(deck, self.flows.finish(self.runs)),
            variety: self.novelty.finish(deck, self.runs),
            effects: self.trials.finish(deck),
        }
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.clock.time += other.clock.time;
        self.gauges += other.gauges;
        self.flows += other.flows;
        self.novelty += other.novelty;
        self.trials += other.trials;
        if let Some((ours, theirs)) = self.chronicle.as_mut().zip(other.chronicle) {
            ours.counts += theirs.counts;
        }
        self
    }
}

kept! { Recorder { runs, clock, gauges, flows, novelty, trials, chronicle } without { mark, at, deck } }
