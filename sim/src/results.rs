//! What a simulation counted.

use std::ops::AddAssign;

use storydeck_engine::{CardId, Deck, RunError};

use crate::kept::kept;
use crate::{Histogram, Moments, Order, Player};

/// The counts of a simulation. Lists follow the deck's own order, so a handle's `index` finds its row.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    /// The deck that was played.
    pub deck: Deck,
    /// The runs played, which are those numbered from 0 up to this. Never 0.
    pub runs: u64,
    /// The runs asked for. More than `runs` if the simulation was stopped.
    pub runs_wanted: u64,
    /// The seed of the whole simulation.
    pub seed: u64,
    /// The turn at which a run is cut off.
    pub turn_limit: u32,
    /// Who made the picks.
    pub player: Player,
    /// How the runs stopped.
    pub outcomes: Outcomes,
    /// The length of every run.
    pub lengths: Histogram,
    /// By ending: the turn on which it was reached.
    pub endings: Vec<Histogram>,
    /// By objective: the turn on which it was met.
    pub objectives: Vec<Histogram>,
    /// By ending: the turns since the run last met an objective, in runs that met one.
    #[doc(hidden)]
    pub ending_gaps: Vec<Histogram>,
    /// By objective: the turns since the one before it, in runs that met one on an earlier turn.
    #[doc(hidden)]
    pub objective_gaps: Vec<Histogram>,
    /// By objective: the runs that were cut off without it.
    pub(crate) cut_off: Vec<u64>,
    /// The orders in which objectives fell, the commonest first. Empty with fewer than two.
    #[doc(hidden)]
    pub orders: Vec<Order>,
    /// How many different cards each run played.
    pub cards_seen: Moments,
    /// By card, without the stretches of chapters, which come last.
    pub cards: Vec<CardCounts>,
    /// By stretch.
    pub(crate) stretches: Vec<CardCounts>,
    /// By choice.
    pub choices: Vec<ChoiceCounts>,
    /// The commonest first.
    pub dead_ends: Vec<DeadEnd>,
    /// The commonest first.
    pub failures: Vec<Failure>,
    /// For storydeck's reports, if they were asked for.
    #[doc(hidden)]
    pub details: Option<crate::details::Details>,
    /// For storydeck's reports, if some script of an imported story was not understood.
    #[doc(hidden)]
    pub doubts: Option<crate::Doubts>,
    /// For storydeck's reports, in a deck with chapters, loot or checkpoints.
    #[doc(hidden)]
    pub story: Option<crate::details::StoryCounts>,
}

impl Results {
    /// The counts of a card, or of a stretch of a chapter.
    #[doc(hidden)]
    pub fn card(&self, card: CardId) -> &CardCounts {
        let at = card.index();
        self.cards.get(at).unwrap_or_else(|| &self.stretches[at - self.cards.len()])
    }
}

/// How many runs stopped in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcomes {
    /// At an ending.
    pub ended: u64,
    /// With nothing to play or choose.
    pub dead_end: u64,
    /// Cut off, still playing.
    pub turn_limit: u64,
    /// On something impossible.
    pub error: u64,
}

/// How often something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// In how many runs.
    pub runs: u64,
    /// How many times in all.
    pub times: u64,
}

/// What happened to one card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardCounts {
    /// At a deal of its pile, or of a menu that it is on.
    pub eligible: Count,
    /// Put in a hand or on offer. A kept card counts once, as it is drawn.
    pub dealt: Count,
    /// From a hand or through `next`.
    pub played: Count,
    /// Its plays in each run, zeros included.
    pub plays: Moments,
    /// The turn of its first play, in each run that played it. The first turn is 1, and an opening 0.
    pub first_turn: Moments,
    /// The earliest of those.
    pub earliest_turn: Option<u32>,
}

/// What happened to one choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChoiceCounts {
    /// Shown and open.
    pub offered: Count,
    /// Shown but locked.
    pub locked: Count,
    /// Taken.
    pub taken: Count,
}

/// What stopped a run at a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stuck {
    /// This card was played, and none of its choices or outcomes was open.
    NothingOpen(Option<CardId>),
    /// The hand held only locked cards, this one among them.
    Locked(CardId),
    /// No card was dealt.
    NoCards,
}

/// The runs that came to one kind of dead end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeadEnd {
    /// What stopped them.
    pub stuck: Stuck,
    /// How many there were.
    pub runs: u64,
    /// The number of the shortest.
    pub run: u64,
    /// Its length.
    pub turns: u32,
    /// The card that it played last.
    pub last_card: Option<CardId>,
    /// Why it could not go on, in words: each shut card, choice or outcome, with the failing tests.
    pub evidence: Vec<String>,
}

/// The runs that failed in one way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong, and where.
    pub error: RunError,
    /// How many there were.
    pub runs: u64,
    /// The number of the shortest.
    pub run: u64,
    /// Its length.
    pub turns: u32,
}

#[doc(hidden)]
impl AddAssign for Outcomes {
    fn add_assign(&mut self, other: Self) {
        self.ended += other.ended;
        self.dead_end += other.dead_end;
        self.turn_limit += other.turn_limit;
        self.error += other.error;
    }
}

#[doc(hidden)]
impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.runs += other.runs;
        self.times += other.times;
    }
}

#[doc(hidden)]
impl AddAssign for CardCounts {
    fn add_assign(&mut self, other: Self) {
        self.eligible += other.eligible;
        self.dealt += other.dealt;
        self.played += other.played;
        self.plays += other.plays;
        self.first_turn += other.first_turn;
        self.earliest_turn = self.earliest_turn.into_iter().chain(other.earliest_turn).min();
    }
}

#[doc(hidden)]
impl AddAssign for ChoiceCounts {
    fn add_assign(&mut self, other: Self) {
        self.offered += other.offered;
        self.locked += other.locked;
        self.taken += other.taken;
    }
}

kept! { Outcomes { ended, dead_end, turn_limit, error } }
kept! { Count { runs, times } }
kept! { CardCounts { eligible, dealt, played, plays, first_turn, earliest_turn } }
kept! { ChoiceCounts { offered, locked, taken } }
