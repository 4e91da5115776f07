//! The seam through which chance and the player's picks enter, and through which play is watched.

use super::{Driver, Values};
use crate::deck::{EntryId, Rank, TextId};
use crate::expr::{NodeId, Slot};
use crate::index::ShelfId;
use crate::model::Sampling;
use crate::{CardId, ChoiceId};

/// Whoever runs a playthrough. The engine rolls its dice and then asks the host, so one host can
/// sample a deck, another enumerate it and a third replay a route, all through the same code.
#[expect(unused_variables, reason = "the defaults accept every roll and watch nothing")]
pub trait Host {
    /// Wants [`Event`](super::Event)s, and so text.
    const LISTENS: bool = false;
    /// Listens, and wants the run to stop at each step and command, as a game does.
    const WAITS: bool = false;
    /// Stands in for the game, and so wants the deck's `world_start`, `world` and stand-ins run.
    const RUNS_WORLD: bool = false;
    /// Wants to hear what is eligible, even in ranks that a deal does not reach.
    const TALLIES: bool = false;
    /// Deals by a plain scan and not through the index.
    const SCANS: bool = false;
    /// Says how each deal is to fall, through [`plan`](Self::plan) and [`luck`](Self::luck).
    const STEERS: bool = false;
    /// Wants to [`watch`](Self::watch) each moment of play. Events then go to it, and are not kept.
    const WATCHES: bool = false;

    /// For a host that watches: how things stand at this moment.
    fn watch(&mut self, state: &super::State, moment: super::Moment) {}

    /// For a host that steers: which of the picks that could be dealt it wants. `None`, which is
    /// only to be had if `may_pass`, asks for a deal with nothing unlocked.
    fn plan(&mut self, options: &[Pick], may_pass: bool) -> Option<Pick> {
        options.first().copied()
    }

    /// For a host that steers: whether a `when` with these odds holds, in a kept or `auto` pile.
    fn luck(&mut self, card: CardId, odds: f64) -> bool {
        false
    }

    /// Asked before each choice. A host that has lost interest leaves the turn unfinished.
    fn gives_up(&mut self, game: &Driver) -> bool {
        false
    }

    /// This card is thrown back from a kept hand.
    fn discarded(&mut self, card: CardId) {}

    /// The result of a `chance` or a check. Only a host that scans is asked of those in a `when`.
    fn chance(&mut self, odds: f64, rolled: bool) -> bool {
        rolled
    }

    /// The result of a `random`.
    fn random(&mut self, low: f64, high: f64, rolled: f64) -> f64 {
        rolled
    }

    /// The result of the draw at `node`, which must be one that it [can give](Sampling::can_give).
    fn sample(&mut self, sampling: &Sampling, node: NodeId, values: &Values, rolled: f64) -> f64 {
        rolled
    }

    /// `world_start` has run, and left things so.
    fn world_started(&mut self, state: &super::State) {}

    /// Which of one rank's candidates is drawn next, into a hand or as an outcome. A hand from
    /// dozens of them is put only to a host that steers.
    fn draw(&mut self, among: &[Candidate], rolled: usize) -> usize {
        rolled
    }

    /// Which of the unlocked cards or open choices the player takes. There is at least one.
    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        0
    }

    /// Each entry of this shelf whose count is 0 is eligible in the deal at hand. At least 64 counts
    /// that mean nothing follow the shelf's own.
    fn shelf_dealt(&mut self, shelf: ShelfId, counts: &[u8]) {}

    /// This card, which no shelf speaks for, is eligible in the deal at hand.
    fn eligible(&mut self, card: CardId) {}

    /// This card was put in a hand or on offer.
    fn dealt(&mut self, card: CardId) {}

    /// This card is played in turn `turn`, counting from 1. The opening is turn 0.
    fn played(&mut self, card: CardId, turn: u32) {}

    /// Likewise, but within another card, which goes on afterwards.
    fn played_inline(&mut self, card: CardId, turn: u32) {
        self.played(card, turn);
    }

    /// This choice is shown, open or locked.
    fn offered(&mut self, choice: ChoiceId, open: bool) {}

    /// This text is shown, or would be to a host that listens.
    fn shown(&mut self, text: TextId) {}

    /// An effect took a number from one value to another. It stands under one of the deck's own
    /// keys, or else on the card.
    fn wrote(
        &mut self,
        slot: Slot,
        change: [f64; 2],
        by: Option<CardId>,
        key: Option<&'static str>,
    ) {
    }

    /// An effect wrote a slot that can hold any kind of value.
    fn wrote_loosely(&mut self, slot: Slot) {}

    /// The instruction at this place is about to run.
    #[inline]
    fn comes_to(&mut self, at: crate::deck::Address) {}

    /// This choice is taken.
    fn chose(&mut self, choice: ChoiceId) {}

    /// This outcome is drawn.
    fn drew(&mut self, outcome: crate::OutcomeId) {}

    /// The step at this place among the deck's is presented.
    fn presented(&mut self, step: u32) {}

    /// A node is left by the exit at this place among the deck's.
    fn left(&mut self, exit: u32) {}

    /// The run arrives at the checkpoint at this place among the deck's.
    fn reached_checkpoint(&mut self, checkpoint: u32) {}

    /// The run has gone back to that checkpoint.
    fn retried(&mut self, checkpoint: u32) {}
}

/// Something that the player can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// An unlocked card in a hand.
    Card(CardId),
    /// An open choice.
    Choice(ChoiceId),
    /// Throwing a held card back. It is only ever put to [`Host::plan`].
    Discard(CardId),
}

/// An eligible entry, with its rank and weight as they now stand.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// Higher is dealt first.
    pub rank: Rank,
    /// Its share of its rank's draw.
    pub weight: f64,
    /// What it is.
    pub entry: EntryId,
    /// Its place within its rank, doubled, plus one if it is lucky. A flag would add half to its size.
    pub(super) place: u32,
}

impl Candidate {
    /// In a survey: it is eligible only if a roll goes its way.
    pub(super) fn is_lucky(&self) -> bool {
        self.place & 1 == 1
    }
}

/// A host that wants nothing.
pub struct Quiet;

impl Host for Quiet {}

/// A game, calling through the public API.
pub(super) struct Game;

impl Host for Game {
    const LISTENS: bool = true;
    const WAITS: bool = true;
}
