//! The tables of a compiled deck.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{CardId, ChoiceId, EndingId, Later, ObjectiveId, PileId, QualityId};
use crate::expr::{Arena, NodeId, Slot, Stretch};
use crate::index::{Index, Rack};
use crate::model::{Draw, Keep, Origin, Variation, Window};
use crate::play::Values;
use crate::{Span, Value};

/// The place of an instruction in [`Compiled::ops`].
pub type Address = u32;
/// The place of an entry in [`Compiled::entries`].
pub type EntryId = u32;
/// The place of a pool in [`Compiled::pools`].
pub type PoolId = u32;
/// The place of a text in [`Compiled::texts`].
pub type TextId = u32;

/// Everything about a deck that never changes.
#[derive(Debug, Default)]
pub struct Compiled {
    pub title: Option<String>,
    /// Its cards are passages and its choices links.
    pub has_passages: bool,
    pub arena: Arena,
    pub ops: Vec<Op>,
    /// Where each instruction was written.
    pub op_spans: Later<Vec<Span>>,
    /// Where each card's `when` and `needs` are written.
    pub condition_spans: Later<Vec<[Option<Span>; 2]>>,
    /// Where each value that was not understood is written.
    pub unknowns: Vec<(NodeId, Span)>,
    /// The numbers that are described by a knob's name, in rising order.
    pub knob_names: Vec<(NodeId, Box<str>)>,
    pub texts: Vec<Vec<Piece>>,

    pub qualities: Vec<Quality>,
    pub lists: Vec<List>,
    /// By slot.
    pub meanings: Vec<Meaning>,
    /// By slot.
    pub rules: Vec<Rule>,
    /// Derived qualities, each after those that it reads.
    pub derived: Vec<(Slot, NodeId)>,
    /// Places in `derived`, in stretches that each `Rule` points to.
    pub readers: Vec<u32>,
    pub temporaries: Vec<Slot>,
    pub start: Values,

    pub cards: Vec<Card>,
    /// History slots, in stretches that each [`Card`] points to.
    pub card_slots: Vec<Slot>,
    pub choices: Vec<Choice>,
    pub outcomes: Vec<Outcome>,
    pub piles: Vec<Pile>,
    pub pools: Vec<Pool>,
    pub entries: Vec<Entry>,
    pub index: Index,
    pub endings: Vec<Ending>,
    pub objectives: Vec<Objective>,
    pub names: Names,
    pub expectations: Vec<super::expected::Expected>,
    pub allowances: Vec<crate::model::Allowance>,
    pub players: Vec<Persona>,
    pub story: super::story::Story,
    pub(crate) languages: super::language::Languages,
    /// The cards that state how long a play takes, in order.
    pub minutes: Vec<(CardId, f64)>,
    pub words_per_minute: Option<u32>,
    pub theme: crate::Theme,
    /// The arena's nodes from here on serve only expectations and personas, and so must not affect play.
    pub nodes_in_play: usize,
    /// Likewise for slots.
    pub slots_in_play: Slot,

    pub routines: Vec<Address>,
    /// It begins with `world_start`, which a game steps over.
    pub opening: Option<Address>,
    /// The instructions of `world_start`.
    pub world_start: Stretch,
    pub each_turn: Option<Address>,
    pub world: Option<Address>,
    pub patience: u32,
    /// Time or dice can change what is dealt while the player does nothing.
    pub waiting_can_matter: bool,
}

impl Compiled {
    /// The slot of `turn`.
    #[inline]
    pub fn turn_slot(&self) -> Slot {
        self.qualities.len() as Slot
    }

    /// The expression behind a derived quality's slot.
    pub fn formula(&self, slot: Slot) -> Option<NodeId> {
        self.qualities.get(slot as usize)?.formula
    }

    /// The kind of value in a slot.
    pub fn holds(&self, slot: Slot) -> Holds {
        match self.meanings[slot as usize] {
            Meaning::Quality => self.qualities[slot as usize].holds,
            Meaning::Chose(_) => Holds::Flag,
            _ => Holds::Whole,
        }
    }

    /// Whether this instruction stands in `world_start`.
    pub fn starts_world(&self, at: Address) -> bool {
        self.world_start.range().contains(&(at as usize))
    }

    /// The card with this id.
    #[inline]
    pub fn card(&self, id: CardId) -> &Card {
        &self.cards[id.index()]
    }

    /// How many cards the writer wrote. The stretches of the chapters come after them.
    pub fn written_cards(&self) -> usize {
        self.story.spine.as_ref().map_or(self.cards.len(), |spine| spine.first.index())
    }

    /// The hands that a card's own body tells of.
    pub fn deals_of(&self, card: CardId) -> impl Iterator<Item = PoolId> {
        let body = self.ops[self.card(card).body as usize..].iter();
        let body = body.take_while(|op| !matches!(op, Op::Return));
        body.filter_map(|op| if let Op::Dealt(pool) = *op { Some(pool) } else { None })
    }

    /// The pool that a pile deals from.
    #[inline]
    pub fn pool_of(&self, pile: PileId) -> &Pool {
        &self.pools[self.piles[pile.index()].pool as usize]
    }
}

/// Ids by name.
#[derive(Debug, Default)]
pub struct Names {
    pub qualities: FxHashMap<Arc<str>, QualityId>,
    pub cards: Later<FxHashMap<Arc<str>, CardId>>,
    pub piles: FxHashMap<Arc<str>, PileId>,
    pub endings: FxHashMap<Arc<str>, EndingId>,
    pub objectives: FxHashMap<Arc<str>, ObjectiveId>,
    /// What older saves call qualities and cards.
    pub former_qualities: FxHashMap<Arc<str>, QualityId>,
    pub former_cards: FxHashMap<Arc<str>, CardId>,
}

/// One instruction of a body.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Set(Slot, NodeId),
    /// `q += constant`, where the sum needs no rounding.
    Add(Slot, f64),
    SetAny(Slot, NodeId),
    /// Jumps when the condition fails.
    Unless(NodeId, Address),
    Jump(Address),
    Show(TextId),
    Offer(PoolId),
    /// With nothing open it jumps, or else is a dead end.
    Roll(PoolId, Option<Address>),
    /// Rolls, runs the effects that follow up to their `Return`, and jumps.
    Check {
        odds: NodeId,
        success: Address,
        failure: Address,
    },
    Call(u32),
    Next(CardId),
    NextBy(NodeId),
    /// Goes back to the top of the body of this card, which is the current one.
    Again(CardId),
    /// Counts a play of this card, which is the current one until the matching `Resume`.
    Inline(CardId),
    /// Ends the `Inline` at this address, and makes current again the card that was.
    Resume(Address, Option<CardId>),
    /// Tells of a hand. The cards are the pool's fallbacks, and those taken have a weight.
    Dealt(PoolId),
    End(EndingId),
    EndTurn,
    Unknown,
    /// These four give a place in a table of the [`Story`](super::story::Story).
    Present(u32),
    Await(u32),
    Exit(u32),
    Checkpoint(u32),
    /// A game jumps; the simulator runs what follows.
    StandIn(Address),
    Retry,
    Return,
}

impl Op {
    /// The slot that it writes.
    pub fn written(self) -> Option<Slot> {
        match self {
            Self::Set(slot, _) | Self::Add(slot, _) | Self::SetAny(slot, _) => Some(slot),
            _ => None,
        }
    }
}

/// A stretch of compiled text.
#[derive(Debug)]
pub enum Piece {
    Words(Box<str>),
    Value(NodeId),
    /// The name of the entity at this place.
    Mention(u32),
    /// That entity's text field with this code.
    Quote(u32, Box<str>),
    Cases(Vec<(NodeId, Vec<Piece>)>, Vec<Piece>),
    Variants(Variation, Vec<Vec<Piece>>),
}

/// What a slot stands for. History is named as it is written, for explanations.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Quality,
    Turn,
    Played(Arc<str>),
    Since(Arc<str>),
    Chose(Arc<str>),
}

/// What a write to a slot must do.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub min: f64,
    pub max: f64,
    pub rounds: bool,
    /// The index has tests on it.
    pub watched: bool,
    pub valid: NodeId,
    /// The derived qualities that read it, in [`Compiled::readers`].
    pub readers: Stretch,
}

impl Rule {
    /// `number` within the bounds, and rounded down if the quality is whole and it `may_be_fractional`.
    #[inline]
    pub fn fit(&self, number: f64, may_be_fractional: bool) -> f64 {
        // On many processors `floor` is a call, and most numbers are whole already.
        let rounds = may_be_fractional && self.rounds && f64::from(number as i32) != number;
        let number = if rounds { number.floor() } else { number };
        let number = if number < self.min { self.min } else { number };
        if number > self.max { self.max } else { number }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            min: f64::NEG_INFINITY,
            max: f64::INFINITY,
            rounds: false,
            watched: false,
            valid: NodeId::ONE,
            readers: Stretch::default(),
        }
    }
}

/// The kind of value in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Whole,
    Decimal,
    Flag,
    /// A place in the numbered list.
    Listed(u32),
    /// Kept at this place among the values that are not numbers.
    Text(u32),
    /// Likewise.
    Any(u32),
}

#[derive(Debug)]
pub struct Quality {
    pub name: Arc<str>,
    pub span: Span,
    pub holds: Holds,
    pub formula: Option<NodeId>,
    pub levels: Vec<(Arc<str>, f64)>,
    pub external: bool,
    pub hidden: bool,
    pub origin: Origin,
}

impl Quality {
    /// The name of the level that covers `number`.
    pub fn level_at(&self, number: f64) -> Value {
        let reached = self.levels.partition_point(|(_, from)| *from <= number);
        let level = self.levels.get(reached.saturating_sub(1));
        level.map_or(Value::Unset, |(name, _)| Value::Text(name.clone()))
    }
}

/// The names that a listed quality may hold.
#[derive(Debug, Default)]
pub struct List {
    pub names: Vec<Arc<str>>,
    pub places: FxHashMap<Arc<str>, u32>,
}

impl List {
    /// The number that stands for this name.
    pub fn position(&self, name: &str) -> Option<f64> {
        self.places.get(name).map(|&place| place.into())
    }

    /// The first few names, for a message.
    pub fn some_names(&self) -> String {
        let more = (self.names.len() > 12).then_some("…");
        self.names.iter().take(12).map(|name| &**name).chain(more).collect::<Vec<_>>().join(", ")
    }

    /// The name that this number stands for.
    pub fn value(&self, place: f64) -> Value {
        self.names.get(place as usize).map_or(Value::Unset, |name| Value::Text(name.clone()))
    }
}

#[derive(Debug)]
pub struct Card {
    pub name: Arc<str>,
    pub span: Span,
    /// Keys its dice, so that they depend on its name and not on its place in the deck.
    pub salt: u64,
    pub body: Address,
    pub leave: Option<Address>,
    /// `None` when sticky.
    pub plays: Option<u32>,
    pub cooldown: u32,
    pub when: NodeId,
    pub needs: NodeId,
    pub urgent: bool,
    /// A routine has its name, so other cards make use of it without playing it.
    pub is_called: bool,
    pub pile: Option<(PileId, EntryId)>,
    /// The history slots that a play moves, in [`Compiled::card_slots`].
    pub slots: Stretch,
    pub title: Option<TextId>,
    pub tags: Box<[Arc<str>]>,
    pub shown: Shown,
    pub data: Option<Box<serde_json::Value>>,
}

impl Card {
    /// Whether it is discarded once it has been played this often.
    #[inline]
    pub fn is_spent_after(&self, plays: u32) -> bool {
        self.plays.is_some_and(|most| plays >= most)
    }
}

/// What a body lets a game show before it is played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shown {
    pub text: Option<TextId>,
    pub odds: Option<NodeId>,
    pub offer: Option<PoolId>,
}

#[derive(Debug)]
pub struct Choice {
    pub name: Arc<str>,
    /// Unique within its card: the ids of the choices that it stands in and its own, joined by `/`.
    pub path: Arc<str>,
    pub span: Span,
    pub owner: Option<CardId>,
    pub entry: EntryId,
    /// Where its own `when` and `needs` are written.
    pub condition_spans: [Option<Span>; 2],
    pub body: Address,
    pub order: i32,
    /// The card that it plays.
    pub leads_to: Option<CardId>,
    pub label: Option<TextId>,
    pub odds: Option<NodeId>,
    /// Numbers the place at which it is offered, if taking it is remembered.
    pub spot: Option<u32>,
    /// Holds while it is the choice last taken at its spot.
    pub taken: Option<Slot>,
    /// Holds while it is the latest choice of the run.
    pub latest: Option<Slot>,
    pub data: Option<Box<serde_json::Value>>,
}

#[derive(Debug)]
pub struct Outcome {
    pub name: Arc<str>,
    pub span: Span,
    pub owner: Option<CardId>,
    pub body: Address,
    pub data: Option<Box<serde_json::Value>>,
}

#[derive(Debug)]
pub struct Pile {
    pub name: Arc<str>,
    pub span: Span,
    pub salt: u64,
    pub when: NodeId,
    pub pool: PoolId,
    pub keep: Option<Keep>,
    pub auto: bool,
}

/// What one selection draws from: a pile's cards, a card's choices, or its outcomes.
#[derive(Debug)]
pub struct Pool {
    pub entries: Stretch,
    /// Entries that are added only when nothing else is unlocked.
    pub fallbacks: Stretch,
    /// `u32::MAX` for all.
    pub hand: u32,
    pub enough: u32,
    pub draw: Draw,
    /// A rank that fits is taken in file order, with no dice.
    pub as_written: bool,
    /// All that is eligible is taken, and in file order.
    pub takes_all: bool,
    /// It takes all, and nothing but their `when` has a say, so a menu needs no selection.
    pub is_plain: bool,
    /// Some choice has an `order`.
    pub reorders: bool,
    /// Where a priority that is an expression goes in a [`Rank`].
    pub priority_shift: Option<u8>,
    /// Where freshness goes in a [`Rank`].
    pub freshness_shift: Option<u8>,
    /// Its part of the index. Short menus have none, as a scan is quicker.
    pub rack: Option<Rack>,
}

/// Urgency and the salience keys, packed so that a higher number is dealt first.
pub type Rank = u128;

/// The bit of a [`Rank`] that outweighs all others.
pub const URGENT: Rank = 1 << 127;

/// Heavier weights are held to this, so that their sum stays finite.
pub const HEAVIEST: f64 = 1e290;

/// One thing that a pool can deal.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The part of its rank that never changes.
    pub rank: Rank,
    pub when: NodeId,
    pub needs: NodeId,
    pub weight: NodeId,
    /// Set when it is an expression that the pool ranks by.
    pub priority: Option<NodeId>,
    /// The card whose discard and cooldown apply.
    pub card: Option<CardId>,
    pub branch: Branch,
    /// Its place in the file, among the entries of its pool.
    pub written: u32,
    /// Its `when` rolls dice.
    pub rolls: bool,
}

/// What picking an entry means, beyond its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    None,
    Choice(ChoiceId),
    Outcome(super::OutcomeId),
}

#[derive(Debug)]
pub struct Ending {
    pub name: Arc<str>,
    pub span: Span,
    pub when: Option<NodeId>,
    pub when_span: Option<Span>,
    pub text: Option<TextId>,
    pub is_bad: bool,
    pub window: Option<Window>,
}

#[derive(Debug)]
pub struct Objective {
    pub name: Arc<str>,
    pub span: Span,
    pub progress: NodeId,
    pub target: f64,
    pub text: Option<TextId>,
    pub window: Option<Window>,
}

/// What each thing is worth to a player that the deck describes.
#[derive(Debug)]
pub struct Persona {
    pub name: Arc<str>,
    /// A card stands here once for each of its tags that counts.
    pub cards: Vec<(CardId, f64)>,
    pub qualities: Vec<(NodeId, f64)>,
    pub endings: Vec<(EndingId, f64)>,
    pub slips: f64,
}
