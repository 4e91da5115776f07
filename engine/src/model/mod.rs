//! The deck model: what every reader yields and the compiler takes.
//!
//! Names are still text here, and everything that can be wrong carries its position.

mod cards;
mod distribution;
mod expect;
mod expr;
mod knob;
mod language;
mod node;
mod packing;
mod player;
mod step;
mod story;

pub(crate) use cards::Aspect;
pub use cards::Cards;
pub use distribution::{Distribution, Sampling};
pub use expect::{Allowance, Claim, Expectation, Milestone, Share};
pub use expr::{Arith, Builtin, Compare, Expr, ExprKind, Function, Loose, Subject};
pub use knob::Knob;
pub use language::{Languages, Named, Translation, is_same_language};
pub use node::{
    Checkpoint, Command, Content, DeclaredField, Entity, Exit, Field, Item, Presented, Row,
};
pub use player::Persona;
pub use step::{Assign, Branch, Check, Contender, Menu, Part, Step, Text, Variation};
pub use story::{Beat, BeatKind, BeatOption, Chapter, Goal, Speaker};

use crate::{Span, Value};

/// A whole deck, as read.
#[derive(Clone, Debug, Default)]
pub struct DeckModel {
    /// The name of the story.
    pub title: Option<String>,
    /// The game's state.
    pub qualities: Vec<Quality>,
    /// Its named constants.
    pub knobs: Vec<Knob>,
    /// The piles that every turn deals. The reader adds `main` where its format implies it.
    pub piles: Vec<Pile>,
    /// The cards, in file order.
    pub cards: Cards,
    /// The endings, in the order in which they are tested.
    pub endings: Vec<Ending>,
    /// The goals whose pace is measured.
    pub objectives: Vec<Objective>,
    /// Effects shared between cards.
    pub routines: Vec<Routine>,
    /// Runs once, before turn one.
    pub opening: Vec<Step>,
    /// Effects that run as each turn ends.
    pub each_turn: Vec<Step>,
    /// Effects that stand in for the game, under the simulator only.
    pub world: Vec<Step>,
    /// Likewise, but once, before the opening.
    pub world_start: Vec<Step>,
    /// Idle turns in a row that make a dead end. Worked out from the deck when absent.
    pub patience: Option<u32>,
    /// What should be true of its runs.
    pub expectations: Vec<Expectation>,
    /// The findings that its writer accepts.
    pub allowances: Vec<Allowance>,
    /// The personas that the simulator can play as.
    pub players: Vec<Persona>,
    /// How fast its players read.
    pub words_per_minute: Option<u32>,
    /// The spine of the deck.
    pub chapters: Vec<Chapter>,
    /// There is a list of chapters, even an empty one, or some body holds a [`Step::Beat`].
    pub has_beats: bool,
    /// Its cards are passages and its choices links, and messages call them so.
    pub has_passages: bool,
    /// Who has lines.
    pub speakers: Vec<Speaker>,
    /// Its characters, items and places.
    pub entities: Vec<Entity>,
    /// The types of its nodes.
    pub types: Vec<crate::NodeType>,
    /// Every field that those types declare, whether or not a node fills it.
    pub declared_fields: Vec<DeclaredField>,
    /// What it is written in, and translated into.
    pub languages: Languages,
    /// How it asks to be shown.
    pub theme: Option<Themed>,
}

/// A theme, where it was written.
#[derive(Clone, Debug)]
pub struct Themed {
    /// All of it.
    pub theme: crate::Theme,
    /// Where it stands.
    pub span: Span,
    /// The piles that it names.
    pub piles: Vec<Name>,
    /// The qualities that it names.
    pub qualities: Vec<Name>,
}

/// An id where it was written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    /// The id itself.
    pub text: Box<str>,
    /// Where it stands.
    pub span: Span,
}

impl Name {
    /// The id `text`, written at `span`.
    pub fn new(text: impl Into<Box<str>>, span: Span) -> Self {
        Self { text: text.into(), span }
    }
}

/// One named piece of the game's state.
#[derive(Clone, Debug)]
pub struct Quality {
    /// What expressions call it.
    pub name: Name,
    /// What it holds.
    pub kind: Kind,
    /// Its first value, never clamped. `Unset` gives the kind's blank: 0, false, the first
    /// listed value, empty text, or unset. A listed value is given as text.
    pub start: Value,
    /// Written numbers are raised to this.
    pub min: Option<f64>,
    /// Written numbers are then lowered to this.
    pub max: Option<f64>,
    /// Tested with each new value in place, the start included. If it fails, the old one stays.
    pub valid: Option<Expr>,
    /// Named bands of a number, each with the value at which it begins, in rising order.
    pub levels: Vec<(Name, f64)>,
    /// Returns to its start as each turn ends.
    pub temporary: bool,
    /// The game writes it.
    pub external: bool,
    /// A reader's own bookkeeping: saved, but never listed or suggested.
    pub hidden: bool,
    /// Who declared it.
    pub origin: Origin,
    /// What older saves call it.
    pub formerly: Vec<Name>,
}

/// How a quality came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The deck or its reader declares it.
    Declared,
    /// The story names it, but it lasts only as long as one card.
    Temporary,
    /// It is an entity's field, named `entity.field`.
    Field,
    /// It holds the chapter, the beat, a pick or an objective's progress.
    Story,
}

impl Quality {
    /// A blank quality with no bounds.
    pub fn new(name: Name, kind: Kind) -> Self {
        Self {
            name,
            kind,
            start: Value::Unset,
            min: None,
            max: None,
            valid: None,
            levels: Vec::new(),
            temporary: false,
            external: false,
            hidden: false,
            origin: Origin::Declared,
            formerly: Vec::new(),
        }
    }
}

/// What a quality holds.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A number; writes round down.
    Whole,
    /// A number with its fraction.
    Decimal,
    /// True or false, and 1 or 0 in arithmetic.
    Flag,
    /// One of these names.
    Listed(Vec<Name>),
    /// Free text. Off the numeric fast path.
    Text,
    /// Any [`Value`], as imported stories need. Off the numeric fast path. It may stand alone as
    /// a condition, be shown, be copied, or be an operand of [`ExprKind::Loose`].
    Any,
    /// Worked out from other qualities, and read-only.
    Derived(Expr),
}

/// Cards that are dealt together.
#[derive(Clone, Debug)]
pub struct Pile {
    /// What cards and games call it.
    pub id: Name,
    /// Whether it is dealt at all.
    pub when: Option<Expr>,
    /// How its hand is filled.
    pub selection: Selection,
    /// Set when the hand is held between turns.
    pub keep: Option<Keep>,
    /// It plays its top card without asking.
    pub auto: bool,
}

impl Pile {
    /// A pile that deals three cards by priority.
    pub fn new(id: Name) -> Self {
        let selection =
            Selection { hand: Some(3), salience: vec![Salience::Priority], ..Selection::default() };
        Self { id, when: None, selection, keep: None, auto: false }
    }
}

/// The rules of a hand that is held between turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keep {
    /// The most cards drawn in one turn. `None` fills the hand.
    pub refill: Option<u32>,
    /// The most cards thrown back in one turn.
    pub discards: u32,
}

/// How hands, choices and outcomes are ranked and drawn. The default takes all, as written.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The most that are taken. `None` takes all.
    pub hand: Option<u32>,
    /// No further rank is begun once this many are taken. `None` goes on until the hand is full.
    pub enough: Option<u32>,
    /// How ranks are told apart, first key first.
    pub salience: Vec<Salience>,
    /// How one rank is drawn from.
    pub draw: Draw,
}

/// A way to rank what is eligible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Salience {
    /// Higher priority first.
    Priority,
    /// More tests in `when` first.
    Specificity,
    /// Never played first, then longest ago.
    Freshness,
    /// File order.
    Order,
}

/// How a rank is drawn from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Draw {
    /// One at a time, in proportion to weight. A weight of 0 or less is not eligible.
    #[default]
    Weighted,
    /// A rank that fits is taken as written. In one that does not, each rolls a uniform number
    /// divided by its weight, and the lowest win. Any weight is eligible.
    Race,
}

/// A piece of story with conditions and effects.
#[derive(Clone, Debug, Default)]
pub struct Card {
    /// Its id.
    pub id: Name,
    /// What a hand shows.
    pub title: Option<Text>,
    /// Labels that history tests can name.
    pub tags: Vec<Name>,
    /// Where it is dealt from. With `None` only a step or a branch leads to it.
    pub pile: Option<Name>,
    /// Whether it can be dealt or offered.
    pub when: Option<Expr>,
    /// When false it is dealt, but locked.
    pub needs: Option<Expr>,
    /// 0 when absent.
    pub priority: Option<Expr>,
    /// 1 when absent.
    pub weight: Option<Expr>,
    /// While it is eligible, only urgent cards are dealt from its pile.
    pub urgent: bool,
    /// It is not dealt or offered after this many plays. `None` is sticky.
    pub plays: Option<u32>,
    /// It is not dealt in this many turns after the one in which it was played.
    pub cooldown: u32,
    /// Runs when it is played, after the play is counted.
    pub body: Vec<Step>,
    /// Effects that run when any card is next played, once that card is known and before its
    /// play is counted.
    pub leave: Vec<Step>,
    /// How long one play takes, choices included. Estimated from its words when absent.
    pub minutes: Option<f64>,
    /// Handed to the game untouched.
    pub data: Option<Box<serde_json::Value>>,
    /// What older saves call it.
    pub formerly: Box<[Name]>,
}

/// A way for a run to finish.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    /// Its id.
    pub id: Name,
    /// What the player is told.
    pub text: Option<Text>,
    /// Tested as each turn ends. Without it only [`Step::End`] leads here.
    pub when: Option<Expr>,
    /// A player would rather not come to it.
    pub is_bad: bool,
    /// When it should fall.
    pub window: Option<Window>,
}

/// A goal. It is met when `progress` first reaches `target`, and stays met.
#[derive(Clone, Debug)]
pub struct Objective {
    /// Its id.
    pub id: Name,
    /// What the player is told.
    pub text: Option<Text>,
    /// How far along the player is.
    pub progress: Expr,
    /// How far is enough.
    pub target: f64,
    /// When it should fall.
    pub window: Option<Window>,
}

/// The turns in which a writer wants something to happen, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The first.
    pub from: u32,
    /// The last.
    pub to: u32,
}

/// Effects with a name, run by [`Step::Call`].
#[derive(Clone, Debug)]
pub struct Routine {
    /// Its id, apart from those of cards.
    pub id: Name,
    /// What it does.
    pub body: Vec<Step>,
}
