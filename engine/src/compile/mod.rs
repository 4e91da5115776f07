//! Turns the deck model into a compiled deck: resolves names, checks kinds, lays out the index.

mod assign;
mod beats;
mod cards;
mod chapters;
mod compare;
mod expect;
mod expr;
mod history;
mod knobs;
mod languages;
mod mentions;
mod names;
mod nodes;
mod patience;
mod player;
mod pools;
mod qualities;
mod spine;
mod steps;
mod text;
mod theme;
mod world;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::deck::{self, Compiled, Meaning};
use crate::expr::{Facts, Node, NodeId, Num, Slot};
use crate::model::{self, DeckModel};
use crate::{CardId, Deck, Diagnostic, EndingId, ObjectiveId, PileId, Severity, Span, index};
use expr::Dice;

/// Compiles a deck, and lists its faults. There is no deck if any of them is an error.
pub fn compile(model: DeckModel) -> (Option<Deck>, Vec<Diagnostic>) {
    compile_unless(model, |_| true)
}

/// The same, but wrong names do not cost the deck, so that the rest of it can be checked. Such a
/// name reads as a quality that nothing writes, and a write or a `next` to one does nothing.
pub fn compile_as_it_is(model: DeckModel) -> (Option<Deck>, Vec<Diagnostic>) {
    compile_unless(model, |error| error.code != "unknown-name")
}

fn compile_unless(
    mut model: DeckModel,
    is_fatal: fn(&Diagnostic) -> bool,
) -> (Option<Deck>, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let plan = spine::lower(&mut model, &mut diagnostics);
    let mut cards = std::mem::take(&mut model.cards);
    let mut compiler = Compiler { diagnostics, ..Compiler::new(&model) };
    compiler.declare();
    compiler.declare_cards(&mut cards);
    compiler.declare_entities();
    compiler.qualities();
    compiler.picks();
    compiler.cast();
    compiler.cards(cards);
    compiler.piles();
    compiler.frame();
    plan.and_then(|plan| compiler.chapters(plan));
    compiler.hide_still_fields();
    compiler.expectations();
    compiler.personas();
    compiler.languages();
    compiler.theme();
    compiler.check_knobs();
    compiler.link_history();
    let (mut deck, mut diagnostics) = compiler.finish();
    // Lowering can copy what was written once.
    let mut told = FxHashSet::default();
    diagnostics.retain(|fault| told.insert((fault.span, fault.message.clone())));
    if diagnostics.iter().any(|fault| fault.severity == Severity::Error && is_fatal(fault)) {
        return (None, diagnostics);
    }
    let patience = model.patience;
    drop(model);

    qualities::link_derived(&mut deck);
    deck.start = crate::play::Values::opening(&deck);
    let horizon = patience::horizon(&deck);
    deck.patience = patience.unwrap_or_else(|| patience::by_default(&deck, horizon));
    let facts = Facts::of_all(&deck);
    deck.waiting_can_matter = horizon.is_some() || patience::rolls_while_idle(&deck, &facts);
    index::build(&mut deck, &facts);
    (Some(Deck(Arc::new(deck))), diagnostics)
}

struct Compiler<'m> {
    model: &'m DeckModel,
    deck: Compiled,
    diagnostics: Vec<Diagnostic>,
    interned: FxHashMap<Node, NodeId>,
    /// The commonest of those, without a hash: each slot's `Read`, and small whole numbers.
    reads: Vec<Option<NodeId>>,
    wholes: [Option<NodeId>; 128],
    /// The quality that lists each value or level.
    value_owners: FxHashMap<&'m str, Slot>,
    /// Each knob's value, and whether an expression has used it.
    knobs: FxHashMap<&'m str, (f64, bool)>,
    /// Derived qualities whose faults leave their kind unknown.
    kindless: FxHashSet<Slot>,
    routines: FxHashMap<Arc<str>, u32>,
    history: history::History,
    /// What the expression at hand may roll.
    dice: Dice,
    /// It may also draw from distributions.
    is_in_world: bool,
    /// Each card's entry, but for what its pool adds.
    offers: Vec<pools::Terms>,
    /// The cards of each pile.
    members: Vec<Vec<CardId>>,
    /// How many more names may be compared in search of a spelling hint.
    guesses: usize,
    types: FxHashMap<String, Arc<crate::NodeType>>,
    /// The keys of steps and exits, with how often each was wanted.
    keys: FxHashMap<Box<str>, u32>,
    /// The instruction of each of the chapters' beats, by its place.
    places: FxHashMap<u32, deck::Address>,
    /// The text at hand is an entity's name.
    is_in_name: bool,
    /// It is one of an entity's fields.
    is_in_entity: bool,
    /// Each text that can be translated, its line, and whether it is an entity's name.
    lines: Vec<(deck::TextId, u32, bool)>,
}

impl<'m> Compiler<'m> {
    fn new(model: &'m DeckModel) -> Self {
        let mut compiler = Self {
            model,
            deck: Compiled {
                title: model.title.clone(),
                has_passages: model.has_passages,
                ..Compiled::default()
            },
            diagnostics: Vec::new(),
            interned: FxHashMap::default(),
            reads: Vec::new(),
            wholes: [None; _],
            value_owners: FxHashMap::default(),
            knobs: model.knobs.iter().map(|it| (&*it.name.text, (it.value, false))).collect(),
            kindless: FxHashSet::default(),
            routines: FxHashMap::default(),
            history: history::History::default(),
            dice: Dice::None,
            is_in_world: false,
            offers: Vec::new(),
            members: Vec::new(),
            guesses: 2_000_000,
            types: FxHashMap::default(),
            keys: FxHashMap::default(),
            places: FxHashMap::default(),
            is_in_name: false,
            is_in_entity: false,
            lines: Vec::new(),
        };
        // These become `NodeId::ZERO` and `NodeId::ONE`.
        compiler.number(0.0);
        compiler.number(1.0);
        compiler
    }

    fn declare(&mut self) {
        let model = self.model;
        self.deck.names = deck::Names {
            qualities: self.number_off(
                "quality",
                &model.qualities,
                |it| &it.name,
                crate::QualityId,
            ),
            piles: self.number_off("pile", &model.piles, |it| &it.id, PileId),
            endings: self.number_off("ending", &model.endings, |it| &it.id, EndingId),
            objectives: self.number_off("objective", &model.objectives, |it| &it.id, ObjectiveId),
            ..deck::Names::default()
        };
        let qualities = model.qualities.iter().map(|it| &it.formerly[..]);
        self.deck.names.former_qualities = self.former("quality", qualities, crate::QualityId);
        self.routines = self.number_off("routine", &model.routines, |it| &it.id, |at| at);
    }

    /// Frees all else, before the index is built.
    fn finish(self) -> (Compiled, Vec<Diagnostic>) {
        (self.deck, self.diagnostics)
    }

    /// All that stands around the cards.
    fn frame(&mut self) {
        let model = self.model;
        for routine in &model.routines {
            let body = self.routine(&routine.body);
            self.deck.routines.push(body);
        }
        self.opening();
        self.deck.each_turn = self.effects(&model.each_turn);
        self.world();
        self.deck.words_per_minute = model.words_per_minute;
        for model::Ending { id, text, when, is_bad, window } in &model.endings {
            let when_span = when.as_ref().map(|when| when.span);
            let when = when.as_ref().map(|when| self.condition(when, Dice::None));
            let text = text.as_ref().map(|text| self.text(text));
            self.deck.endings.push(deck::Ending {
                name: Arc::from(&*id.text),
                span: id.span,
                when,
                when_span,
                text,
                is_bad: *is_bad,
                window: *window,
            });
        }
        for model::Objective { id, text, progress, target, window } in &model.objectives {
            let objective = deck::Objective {
                name: Arc::from(&*id.text),
                span: id.span,
                progress: self.quantity(progress),
                target: *target,
                window: *window,
                text: text.as_ref().map(|text| self.text(text)),
            };
            self.deck.objectives.push(objective);
        }
    }

    /// Stores a node, or finds its twin.
    fn node(&mut self, node: Node) -> NodeId {
        let nodes = &mut self.deck.arena.nodes;
        let mut store = || {
            nodes.push(node);
            NodeId(nodes.len() as u32 - 1)
        };
        match node {
            // Each list is stored afresh, so these have no twins.
            Node::All(_) | Node::Any(_) | Node::In(..) | Node::Min(_) | Node::Max(_) => store(),
            Node::Sample(..) | Node::Unknown(_) => store(),
            Node::Read(slot) => *self.reads[slot as usize].get_or_insert_with(store),
            Node::Number(number) if number == Num((number.0 as u8 & 127).into()) => {
                *self.wholes[number.0 as usize].get_or_insert_with(store)
            }
            _ => *self.interned.entry(node).or_insert_with(store),
        }
    }

    fn number(&mut self, number: f64) -> NodeId {
        self.node(Node::Number(Num(number + 0.0)))
    }

    fn slot(&mut self, meaning: Meaning) -> Slot {
        self.reads.push(None);
        self.deck.meanings.push(meaning);
        self.deck.rules.push(deck::Rule::default());
        self.deck.meanings.len() as Slot - 1
    }

    fn error(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.diagnostics.push(Diagnostic::error(code, span, message, hint));
    }
}
