//! Play time: the minutes that cards state, and otherwise the time to read what is shown.

use std::collections::BTreeMap;
use std::ops::AddAssign;
use std::sync::Arc;

use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Piece, TextId};
use storydeck_engine::{CardId, ChoiceId, ObjectiveId};

use crate::Histogram;
use crate::kept::kept;
use crate::nodes::{is_like, step_of};
use crate::run::Stop;
use crate::stats::pairwise;

const WORDS_PER_MINUTE: u32 = 200;

/// The clock's ticks in a minute.
const TICKS: f64 = 600_000.0;

/// How long runs took. The histograms count in parts of a minute, to four figures.
#[derive(Clone, Debug, Default)]
pub struct PlayTime {
    pub words_per_minute: u32,
    /// Every run.
    pub lengths: Histogram,
    /// Those that were not cut off.
    pub stopped: Histogram,
    pub endings: Vec<Histogram>,
    pub objectives: Vec<Histogram>,
    /// In ticks: all the time, and what of it was estimated.
    ticks: [u128; 2],
}

impl PlayTime {
    /// The parts of a minute in which times are counted.
    pub const PARTS: f64 = 100.0;

    /// Four figures keep the histograms small.
    pub(super) fn parts(minutes: f64) -> u32 {
        let parts = minutes * Self::PARTS;
        let step = f64::from(10_u32.pow((parts as u32).max(1000).ilog10() - 3));
        ((parts / step).round() * step) as u32
    }

    /// The share of all the time that comes from words. `None` if no time passed at all.
    pub fn estimated_share(&self) -> Option<f64> {
        let [all, estimated] = self.ticks;
        (all > 0).then(|| estimated as f64 / all as f64)
    }
}

/// The ticks that each part of a deck takes.
pub(super) struct Durations {
    /// With whether it is an ending's, and so no part of any card's minutes.
    texts: Vec<(u64, bool)>,
    titles: Vec<u64>,
    labels: Vec<u64>,
    stated: Vec<Option<u64>>,
    /// What each beat or node states.
    steps: Vec<u64>,
    /// By exit: the time of a lesson that it passes by, as already known.
    spared: Vec<u64>,
    /// By exit: the time of the try that it begins at a checkpoint.
    tries: Vec<u64>,
}

impl Durations {
    pub(super) fn new(deck: &Compiled) -> Self {
        let speed = f64::from(deck.words_per_minute.unwrap_or(WORDS_PER_MINUTE));
        let ticks = |minutes: f64| (minutes * TICKS).round() as u64;
        let mut texts =
            Vec::from_iter(deck.texts.iter().map(|it| (ticks(words(it) / speed), false)));
        deck.endings.iter().filter_map(|it| it.text).for_each(|text| texts[text as usize].1 = true);
        let timed = deck.story.steps.iter().filter(|step| step.minutes.is_some());
        timed.flat_map(|step| &step.texts).for_each(|&text| texts[text as usize].0 = 0);
        let mut stated = vec![None; deck.cards.len()];
        deck.minutes.iter().for_each(|&(card, it)| stated[card.index()] = Some(ticks(it)));

        let reading = |text: Option<TextId>| text.map_or(0, |text| texts[text as usize].0);
        // On a menu a title is a label, and a card that states its minutes has counted it.
        let titles = deck.cards.iter().zip(&stated).map(|(card, stated)| {
            reading(card.title.filter(|_| card.pile.is_some() && stated.is_none()))
        });
        let labels =
            deck.choices.iter().map(|it| it.label.or_else(|| deck.card(it.leads_to?).title));
        let (titles, labels) = (titles.collect(), labels.map(reading).collect());
        let steps = deck.story.steps.iter().map(|step| step.minutes.map_or(0, ticks)).collect();
        let points = deck.story.checkpoints.iter();
        let points = BTreeMap::from_iter(points.map(|point| (point.card, point.minutes)));
        let tries = deck.story.exits.iter().map(|exit| {
            let card = *deck.names.cards.get(exit.key.strip_suffix("/on")?)?;
            points.get(&Some(card))?.map(ticks)
        });
        let tries = tries.map(Option::unwrap_or_default).collect();
        let spared = deck.story.exits.iter().map(|exit| {
            let card = *deck.names.cards.get(exit.key.strip_suffix("/knows_it")?)?;
            let step = step_of(deck, card).filter(|step| is_like(step, "teach"))?;
            let words = || step.texts.iter().map(|&text| texts[text as usize].0).sum();
            Some(stated[card.index()].unwrap_or_else(words))
        });
        let spared = spared.map(Option::unwrap_or_default).collect();
        Self {
            tries,
            spared,
            texts,
            titles: trimmed(titles),
            labels,
            stated: trimmed(stated),
            steps,
        }
    }
}

/// Without the nothings at its end, which in a huge deck would be slow to look up.
fn trimmed<T: Default + PartialEq>(mut by_card: Vec<T>) -> Vec<T> {
    by_card.truncate(by_card.iter().rposition(|it| *it != T::default()).map_or(0, |last| last + 1));
    by_card
}

/// The words of a text, with each of its variants as likely as the others.
fn words(pieces: &[Piece]) -> f64 {
    let of = |piece: &Piece| match piece {
        Piece::Words(text) => text.split_whitespace().map(words_in).sum(),
        Piece::Value(_) | Piece::Mention(_) | Piece::Quote(..) => 1.0,
        Piece::Cases(cases, otherwise) => {
            let all = words(otherwise) + cases.iter().map(|it| words(&it.1)).sum::<f64>();
            all / (cases.len() + 1) as f64
        }
        Piece::Variants(_, variants) => {
            variants.iter().map(|it| words(it)).sum::<f64>() / variants.len().max(1) as f64
        }
    };
    pieces.iter().map(of).sum()
}

/// Chinese and Japanese have no spaces, and about two characters to a word.
fn words_in(unspaced: &str) -> f64 {
    match unspaced.chars().filter(|it| ('\u{3040}'..='\u{9fff}').contains(it)).count() {
        0 => unspaced.chars().any(char::is_alphanumeric).into(),
        characters => characters as f64 / 2.0,
    }
}

pub(super) struct Clock {
    durations: Arc<Durations>,
    /// This run's ticks.
    stated: u64,
    estimated: u64,
    /// The card being played states its minutes, which cover its words.
    is_covered: bool,
    pub(super) time: PlayTime,
}

impl Clock {
    pub(super) fn new(deck: &Compiled, durations: Arc<Durations>) -> Self {
        let time = PlayTime {
            words_per_minute: deck.words_per_minute.unwrap_or(WORDS_PER_MINUTE),
            endings: vec![Histogram::default(); deck.endings.len()],
            objectives: vec![Histogram::default(); deck.objectives.len()],
            ..PlayTime::default()
        };
        Self { durations, stated: 0, estimated: 0, is_covered: false, time }
    }

    #[inline]
    fn read(&mut self, ticks: u64, is_covered: bool) {
        self.estimated = self.estimated.saturating_add(if is_covered { 0 } else { ticks });
    }

    #[inline]
    pub(super) fn dealt(&mut self, card: CardId) {
        self.read(self.durations.titles.get(card.index()).copied().unwrap_or(0), false);
    }

    #[inline]
    pub(super) fn played(&mut self, card: CardId) {
        let stated = self.durations.stated.get(card.index()).copied().flatten();
        self.is_covered = stated.is_some();
        self.stated = self.stated.saturating_add(stated.unwrap_or(0));
    }

    #[inline]
    pub(super) fn shown(&mut self, text: TextId) {
        let (ticks, stands_alone) = self.durations.texts[text as usize];
        self.read(ticks, self.is_covered && !stands_alone);
    }

    #[inline]
    pub(super) fn offered(&mut self, choice: ChoiceId) {
        self.read(self.durations.labels[choice.index()], self.is_covered);
    }

    pub(super) fn met(&mut self, objective: ObjectiveId) {
        let now = self.now();
        self.time.objectives[objective.index()].add(now, 1);
    }

    pub(super) fn presented(&mut self, step: u32) {
        if !self.is_covered {
            self.stated = self.stated.saturating_add(self.durations.steps[step as usize]);
        }
    }

    pub(super) fn left(&mut self, exit: u32) {
        let ticks = if self.is_covered { &mut self.stated } else { &mut self.estimated };
        *ticks = ticks.saturating_sub(self.durations.spared[exit as usize]);
        self.stated = self.stated.saturating_add(self.durations.tries[exit as usize]);
    }

    /// The card whose `minutes` covered its words has been left.
    pub(super) fn retried(&mut self) {
        self.is_covered = false;
    }

    /// How long this run has taken so far.
    pub(super) fn minutes(&self) -> f64 {
        (self.stated as f64 + self.estimated as f64) / TICKS
    }

    fn now(&self) -> u32 {
        PlayTime::parts(self.minutes())
    }

    pub(super) fn end(&mut self, stop: &Stop) {
        let (now, time) = (self.now(), &mut self.time);
        time.lengths.add(now, 1);
        time.stopped.add(now, u64::from(!matches!(stop, Stop::TurnLimit)));
        if let Stop::Ended(ending) = stop {
            time.endings[ending.index()].add(now, 1);
        }
        let [stated, estimated] = [self.stated, self.estimated].map(u128::from);
        pairwise(&mut time.ticks, [stated + estimated, estimated]);
        (self.stated, self.estimated, self.is_covered) = (0, 0, false);
    }
}

impl AddAssign for PlayTime {
    fn add_assign(&mut self, other: Self) {
        self.lengths += other.lengths;
        self.stopped += other.stopped;
        pairwise(&mut self.endings, other.endings);
        pairwise(&mut self.objectives, other.objectives);
        pairwise(&mut self.ticks, other.ticks);
    }
}

kept! { PlayTime { lengths, stopped, endings, objectives, ticks } without { words_per_minute } }
kept! { Clock { time } without { durations, stated, estimated, is_covered } }
