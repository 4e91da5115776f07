//! The tables of the story layer. All are empty in a deck that does not use it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Address, CardId, EndingId, ObjectiveId, PileId, TextId};
use crate::expr::{NodeId, Slot};
use crate::{NodeType, Portrait, Side, Span};

#[derive(Debug, Default)]
pub struct Story {
    pub spine: Option<Spine>,
    pub chapters: Vec<Chapter>,
    /// The beats of all the chapters, in order.
    pub beats: Vec<Beat>,
    /// The slot of each choice beat's pick, by its id. It holds 0 for none.
    pub picks: BTreeMap<Arc<str>, Slot>,
    /// By the id that objective beats share.
    pub goals: BTreeMap<Arc<str>, Goal>,
    pub speakers: FxHashMap<Arc<str>, Speaker>,
    pub entities: Vec<Entity>,
    pub entity_ids: FxHashMap<Arc<str>, u32>,
    /// What older saves call entities.
    pub former_entities: FxHashMap<Arc<str>, u32>,
    pub steps: Vec<Presented>,
    pub commands: Vec<Command>,
    pub exits: Vec<Exit>,
    pub checkpoints: Vec<Checkpoint>,
}

/// How chapters stand among the cards. Each stretch of them between two waits is a card of its own,
/// in a pile that plays itself, so whatever reasons about cards reasons about chapters.
#[derive(Debug)]
pub struct Spine {
    pub pile: PileId,
    /// Holds the place of the current beat in [`Story::beats`], or their count once finished.
    pub place: Slot,
    /// Holds the place of the current chapter, or their count once finished.
    pub chapter: Slot,
    /// Where a finished story ends if no other ending holds.
    pub ending: EndingId,
    /// The deck does not declare that ending.
    pub implies_ending: bool,
    /// The stretches are the cards from this one on.
    pub first: CardId,
    /// By stretch: the place of the chapter that it stands in, and of the first beat after its start.
    pub stretches: Vec<(u32, u32)>,
    /// No beat tests or changes a quality, or plays a card.
    pub is_plain: bool,
}

#[derive(Debug)]
pub struct Chapter {
    pub name: Arc<str>,
    pub span: Span,
    pub title: Option<TextId>,
    /// Its beats, in [`Story::beats`].
    pub beats: std::ops::Range<u32>,
    /// The stretch that it begins with. `None` if it has no beats.
    pub card: Option<CardId>,
}

#[derive(Debug)]
pub struct Beat {
    pub span: Span,
    pub chapter: u32,
    /// The stretch that it stands in.
    pub card: CardId,
    /// The instruction that presents it, or that plays its card.
    pub at: Address,
    /// For an objective: the stretch that follows, whose `when` says that it is met.
    pub then: Option<CardId>,
    /// For an objective: the slot of its progress.
    pub progress: Option<Slot>,
}

#[derive(Debug)]
pub struct Goal {
    pub objective: ObjectiveId,
    pub slot: Slot,
    /// The deck says that the game reports it.
    pub external: bool,
    /// Nothing in the deck advances it, so the simulator adds one in each turn that it waits.
    pub assumed: bool,
}

#[derive(Debug)]
pub struct Speaker {
    pub name: Option<TextId>,
    pub role: Option<TextId>,
    pub color: Option<Box<str>>,
    pub portrait: Option<Portrait>,
    pub side: Side,
}

#[derive(Debug)]
pub struct Entity {
    pub id: Arc<str>,
    pub span: Span,
    pub kind: Box<str>,
    pub name: Option<TextId>,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct Presented {
    pub kind: Arc<NodeType>,
    /// Unique in the deck.
    pub key: Arc<str>,
    pub span: Span,
    pub card: Option<CardId>,
    /// Its own instruction.
    pub at: Address,
    pub fields: Vec<Field>,
    pub rows: Vec<Row>,
    /// While this holds, the run goes straight on to an offer.
    pub asks: NodeId,
    /// The texts that a player reads in it.
    pub texts: Vec<TextId>,
    pub minutes: Option<f64>,
    pub is_beat: bool,
    /// For a choice beat: the slot of its pick, and the instruction after its options.
    pub pick: Option<(Slot, Address)>,
}

#[derive(Debug)]
pub struct Row {
    pub repeater: Box<str>,
    pub id: Box<str>,
    pub parent: Option<u32>,
    pub fields: Vec<Field>,
}

pub type Field = (Box<str>, Content);

#[derive(Debug)]
pub enum Content {
    Text(TextId),
    Value(NodeId),
    Speaker(Box<str>),
    Entity(u32),
    EntityBy(NodeId),
    Entities(Vec<u32>),
    Variable(Slot),
    Variables(Vec<Slot>),
    Items(Vec<Item>, Option<[u32; 2]>),
    /// It reads the same at any moment.
    Fixed(Box<crate::FieldValue>),
}

#[derive(Debug)]
pub struct Item {
    pub entity: u32,
    pub count: u32,
    pub cell: Option<[u32; 2]>,
}

#[derive(Debug)]
pub struct Command {
    pub name: Arc<str>,
    pub args: Vec<Field>,
}

#[derive(Debug)]
pub struct Exit {
    /// Unique in the deck.
    pub key: Arc<str>,
    pub scripts: Vec<Box<str>>,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub struct Checkpoint {
    pub card: Option<CardId>,
    pub span: Span,
    /// Its own instruction. A retry goes on with the next.
    pub at: Address,
    pub tries: Option<Slot>,
    pub keep: Vec<Slot>,
    pub minutes: Option<f64>,
}

impl Story {
    /// Whether a card is a stretch of the chapters, and none that the writer wrote.
    #[inline]
    pub fn is_stretch(&self, card: CardId) -> bool {
        self.spine.as_ref().is_some_and(|spine| card >= spine.first)
    }

    /// The place of the chapter that a card is a stretch of.
    pub fn chapter_of(&self, card: CardId) -> Option<u32> {
        let spine = self.spine.as_ref()?;
        Some(spine.stretches.get(card.index().checked_sub(spine.first.index())?)?.0)
    }

    /// The objective that the chapters wait at while they stand at this place.
    pub fn awaited(&self, place: Option<usize>) -> Option<&Goal> {
        let slot = self.beats.get(place?)?.progress?;
        self.goals.values().find(|goal| goal.slot == slot)
    }

    /// Whether this pile holds the stretches.
    #[inline]
    pub fn is_spine(&self, pile: PileId) -> bool {
        self.spine.as_ref().is_some_and(|spine| pile == spine.pile)
    }

    /// The place of the beat nearest to these indexes. An empty chapter is passed over.
    pub fn nearest(&self, chapter: usize, beat: usize) -> Option<usize> {
        let beats = &self.chapters.get(chapter).or(self.chapters.last())?.beats;
        let within = beat.min(beats.len().saturating_sub(1));
        Some((beats.start as usize + within).min(self.beats.len().checked_sub(1)?))
    }

    /// The indexes of the chapter and beat at a place.
    pub fn indexes(&self, place: usize) -> (usize, usize) {
        let chapter = self.beats[place].chapter as usize;
        (chapter, place - self.chapters[chapter].beats.start as usize)
    }
}
