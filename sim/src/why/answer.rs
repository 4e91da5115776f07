//! What watching one card found.

use std::sync::Arc;

use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, ChoiceId, Deck, Span, Value};

use crate::{Count, Estimate, Player};

/// How one card fared over many runs, and what held it back.
///
/// A *deal* is one of its pile or, for a card in no pile, of a menu that can lead to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Why {
    /// The card.
    pub card: CardId,
    /// How many runs were played.
    pub runs: u64,
    /// How many were asked for.
    pub runs_wanted: u64,
    /// How many stopped on an error.
    pub failed_runs: u64,
    /// The seed of their dice.
    pub seed: u64,
    /// The turn at which they were cut off.
    pub turn_limit: u32,
    /// Who played them.
    pub player: Player,
    /// It is in a pile or on a menu. Otherwise it is never eligible or dealt, but only led to.
    pub can_be_dealt: bool,
    /// The deals at which its conditions were tested.
    pub deals: Count,
    /// As `sim` counts it.
    pub eligible: Count,
    /// As `sim` counts it.
    pub dealt: Count,
    /// The deals after which the player could take it.
    pub unlocked: Count,
    /// As `sim` counts it.
    pub played: Count,
    /// The deals at which it had had all its plays, or was cooling down.
    pub resting: Count,
    /// The deals at which it was eligible, and left out.
    pub crowded_out: Count,
    /// Each test of its conditions.
    pub tests: Vec<Test>,
    /// The place in `tests` of the one that most often fails alone, or else holds least often.
    pub bottleneck: Option<usize>,
    /// Where the bottleneck came closest, and then each other test that ever failed alone. If
    /// possible they are from runs that never opened the card.
    pub near_misses: Vec<Miss>,
    /// What the tests read, the bottleneck's first.
    pub qualities: Vec<Written>,
    /// What was dealt when it was left out, the commonest first.
    pub rivals: Vec<Rival>,
    /// What leads to it other than a pile, the busiest first.
    pub ways: Vec<Way>,
}

/// One test of a card's conditions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Test {
    /// The condition that it belongs to.
    pub part: Part,
    /// As a deck would spell it.
    pub text: String,
    /// It rolls `chance`, and so is tested only when the card is otherwise eligible.
    pub rolls: bool,
    /// The deals at which it was tested.
    pub tested: Count,
    /// Those at which it held.
    pub held: Count,
    /// The share of deals at which it held. The interval allows for the deals of a run being alike.
    pub share: Estimate,
    /// The deals at which it was all that stood in the way.
    pub failed_alone: Count,
}

/// One of a card's conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// Its pile's `when`.
    Pile,
    /// Its `when`, or that of the choice or outcome that leads to it.
    When,
    /// That its weight is above 0.
    Weight,
    /// Its `needs`, or that of the choice that leads to it.
    Needs,
}

impl Part {
    /// `pile`, `when`, `weight` or `needs`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pile => "pile",
            Self::When => "when",
            Self::Weight => "weight",
            Self::Needs => "needs",
        }
    }
}

/// A deal at which the conditions nearly held.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Miss {
    /// The run's number.
    pub run: u64,
    /// The turn, counting from 1.
    pub turn: u32,
    /// The tests that failed, each with what it read.
    pub failed: Vec<(String, Vec<(String, Value)>)>,
}

/// Something that a test reads, and what writes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Written {
    /// A quality's name, or a piece of history such as `played(intro)`.
    pub name: String,
    /// The game writes it too.
    pub is_external: bool,
    /// The busiest first. All the cards that read it share one list.
    pub writers: Arc<[Writer]>,
}

/// One write.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Writer {
    /// Whose effect it is.
    pub source: Source,
    /// As a deck would spell it. History has none: a play or a choice moves it.
    pub effect: Option<String>,
    /// Where it is written.
    pub span: Span,
    /// How often the card was played or the choice taken. The deck's own keys have no count.
    pub count: Option<Count>,
}

/// A part of a deck that has effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Source {
    /// A card, outside its choices.
    Card(CardId),
    /// A choice.
    Choice(ChoiceId),
    /// What runs before turn one.
    Opening,
    /// The deck's `each_turn`.
    EachTurn,
    /// The deck's `world`.
    World,
    /// The deck's `world_start`.
    WorldStart,
}

impl Source {
    /// The card that it is, or is part of.
    pub fn card(self, deck: &Deck) -> Option<CardId> {
        match self {
            Self::Card(card) => Some(card),
            Self::Choice(choice) => tables(deck).choices[choice.index()].owner,
            _ => None,
        }
    }
}

/// A card that was dealt when the one in question was left out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rival {
    /// The card.
    pub card: CardId,
    /// At which deals.
    pub took_its_place: Count,
    /// At how many of those it was urgent, or otherwise of a higher rank.
    pub ranked_higher: u64,
}

/// A `next`, an option or a `go-to` that leads to the card.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// Where it leads from.
    pub from: Source,
    /// Where it is written.
    pub span: Span,
    /// How often the card that it leads from was played.
    pub card_played: Count,
    /// How often that card led here, by this way or another.
    pub led_here: Count,
}
