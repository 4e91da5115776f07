//! What the reports draw a map from. It is no part of the promised API.

use std::ops::Range;

use storydeck_engine::{ChoiceId, Deck};

use crate::Target;

/// A place in [`Openings::spots`].
pub type Spot = u32;

/// What can open what, as far as a deck's text shows.
#[derive(Debug, Default)]
pub struct Openings {
    /// Every card, then every ending and objective.
    pub spots: Vec<Target>,
    /// Where a story with an opening scene begins.
    pub starts: Vec<Spot>,
    /// Sorted, with one for each pair of spots.
    pub leads: Vec<Lead>,
    /// Each distinct test.
    pub tests: Vec<Test>,
    /// Sorted by spot.
    pub waits: Vec<Wait>,
    /// Each distinct change that can help a test.
    pub changes: Vec<Change>,
    /// Sorted by maker.
    pub makes: Vec<Make>,
    /// Sorted by their ends.
    pub threads: Vec<Thread>,
    /// The listed quality that most cards are tied to one value of, if there is one.
    pub place: Option<Place>,
}

/// A `next`, an `end`, an option or a go-to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lead {
    /// The card that holds it.
    pub from: Spot,
    /// A card or an ending.
    pub to: Spot,
    /// How it is taken.
    pub by: LeadBy,
}

/// How a lead is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeadBy {
    /// With no pick by the player.
    Itself,
    /// The card led to is itself the option.
    Option,
    /// After this choice.
    Choice(ChoiceId),
    /// The card names it as where a later jump goes.
    Jump,
    /// It is offered when nothing else is.
    Fallback,
}

/// One of the parts that `and` joins in a condition.
#[derive(Debug)]
pub struct Test {
    /// As a deck would spell it.
    pub words: String,
    /// Nothing has to happen for it to pass, so that a change can only open it again.
    pub holds_at_start: bool,
    /// It is helped by a change that meets any of these.
    pub needs: Vec<u32>,
    /// Its openers are joined to its waiters in [`Openings::threads`].
    pub is_thread: bool,
}

/// Something waits for a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wait {
    /// What waits.
    pub spot: Spot,
    /// What the test guards.
    pub guards: Guards,
    /// A place in [`Openings::tests`].
    pub test: u32,
}

/// What a test guards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guards {
    /// The card, ending or objective itself.
    Itself,
    /// The pile that it is dealt from.
    Pile,
    /// One of the leads to it.
    Lead,
    /// One of its choices.
    Choice(ChoiceId),
}

/// One kind of write to one quality, or to history.
#[derive(Debug)]
pub struct Change {
    /// Such as `raises coin`.
    pub words: String,
    /// The needs that it can meet.
    pub meets: Vec<Range<u32>>,
}

/// Something makes a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Make {
    /// What makes it.
    pub maker: Maker,
    /// A place in [`Openings::changes`].
    pub change: u32,
    /// The choice in which it is made, unless several make it.
    pub choice: Option<ChoiceId>,
}

/// What makes a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Maker {
    /// A card.
    Card(Spot),
    /// `each_turn`, or the passing of a turn.
    Time,
    /// `world`, or the game itself.
    Game,
}

/// One card opens another, through a test that few cards share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thread {
    /// The card that opens.
    pub from: Spot,
    /// What it opens.
    pub to: Spot,
    /// A place in [`Openings::waits`].
    pub wait: u32,
    /// A place in [`Openings::makes`].
    pub make: u32,
}

/// A listed quality, and the value that each card is tied to.
#[derive(Debug)]
pub struct Place {
    /// Its name.
    pub quality: String,
    /// The names of its values.
    pub values: Vec<String>,
    /// By card.
    pub cards: Vec<Option<u32>>,
}

impl Openings {
    /// Reads them off a deck. Nothing is played.
    pub fn of(deck: &Deck) -> Self {
        super::build::build(deck)
    }

    /// What this spot waits for, its own tests first.
    pub fn waits_of(&self, spot: Spot) -> &[Wait] {
        let from = |spot| self.waits.partition_point(|wait| wait.spot < spot);
        &self.waits[from(spot)..from(spot + 1)]
    }

    /// The changes that this spot makes.
    pub fn makes_of(&self, spot: Spot) -> &[Make] {
        let from = |spot| self.makes.partition_point(|make| make.maker < Maker::Card(spot));
        &self.makes[from(spot)..from(spot + 1)]
    }

    /// Whether a change can help a test to pass.
    pub fn helps(&self, change: u32, test: u32) -> bool {
        let meets = &self.changes[change as usize].meets;
        self.tests[test as usize].needs.iter().any(|need| meets.iter().any(|it| it.contains(need)))
    }
}
