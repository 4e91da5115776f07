//! What one pass over the story learns for the next. It only ever grows.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::compiled::loose_apply;
use storydeck_engine::internal::model::{Arith, Builtin, Expr, ExprKind, Loose};
use storydeck_engine::{Span, Value};

use super::value::Order;
use crate::twine::build;

/// The most values that are listed for one expression.
const MOST_OPTIONS: usize = 4096;

#[derive(Clone, Default)]
pub(super) struct Facts {
    pub(super) shapes: Shapes,
    /// What may be written to each quality.
    flows: FxHashMap<Rc<str>, Flow>,
    /// The qualities whose values this pass has asked for, and whether one has since grown.
    asked: FxHashSet<Rc<str>>,
    is_stale: bool,
    /// Numbers the places where values are held.
    pub(super) numbers: FxHashMap<Span, usize>,
    /// The cards that some deal of this pass looked at, and whether any could deal them.
    pub(super) considered: FxHashMap<usize, bool>,
    /// The cards that no deal can. They are kept in with their requirements as written, so that
    /// the check can say which one fails.
    pub(super) undealt: Option<FxHashSet<usize>>,
}

/// The facts on which any change calls for another pass.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Shapes {
    /// Every place that is written, and those written after the opening.
    pub(super) written: FxHashSet<Rc<str>>,
    pub(super) changed: FxHashSet<Rc<str>>,
    /// Those that a link writes and leaves the player on the page.
    pub(super) clicked: FxHashSet<Rc<str>>,
    pub(super) nullable: FxHashSet<Rc<str>>,
    /// The keys of each place that holds an object.
    pub(super) fields: FxHashMap<Rc<str>, Vec<String>>,
    /// Lists of constants, kept as a count of each.
    pub(super) bags: FxHashMap<Rc<str>, Bag>,
    /// Other lists, kept as objects.
    pub(super) rows: FxHashSet<Rc<str>>,
    /// The cards whose place in the deck, or priority, is kept in a quality.
    pub(super) tracked: FxHashSet<Rc<str>>,
    pub(super) reranked: FxHashSet<Rc<str>>,
    /// The tails that ask which page they are on, and so cannot be shared.
    pub(super) unshared: FxHashSet<String>,
    /// The deals whose order is asked for by number.
    pub(super) indexed: FxHashSet<Span>,
    /// Where cards are shown whose order matters, and what they write that makes it so.
    pub(super) reordered: BTreeMap<Span, BTreeSet<Rc<str>>>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Bag {
    pub(super) elements: Vec<Value>,
    pub(super) order: Order,
    pub(super) may_repeat: bool,
    /// Some page reads it without having just written it.
    pub(super) is_stored: bool,
}

#[derive(Clone, Default)]
struct Flow {
    values: Vec<Value>,
    /// The qualities that are copied to it.
    sources: Vec<Rc<str>>,
    /// Something is worked out for it.
    is_open: bool,
}

/// The values that an expression can have.
#[derive(Default)]
pub(super) struct Options {
    pub(super) values: Vec<Value>,
    /// There may be others.
    pub(super) is_open: bool,
    /// The qualities from which they come as they are. `None` if they are put together.
    pub(super) sources: Option<Vec<Rc<str>>>,
}

fn add<T: PartialEq>(list: &mut Vec<T>, item: T) -> bool {
    let is_new = !list.contains(&item);
    list.extend(is_new.then_some(item));
    is_new
}

impl Facts {
    pub(super) fn for_next_pass(&self) -> Self {
        Self {
            asked: FxHashSet::default(),
            is_stale: false,
            considered: FxHashMap::default(),
            ..self.clone()
        }
    }

    pub(super) fn is_settled(&self, before: &Self) -> bool {
        !self.is_stale && self.shapes == before.shapes
    }

    /// Lists the cards that are never dealt, once. Says whether there are any.
    pub(super) fn note_undealt(&mut self) -> bool {
        let undealt = self.considered.iter().filter(|it| !*it.1).map(|it| *it.0);
        self.undealt.is_none() && !self.undealt.insert(undealt.collect()).is_empty()
    }

    pub(super) fn note_flow(&mut self, quality: &str, value: &Expr) {
        let flow = self.flows.entry(quality.into()).or_default();
        let has_grown = flow.add(value);
        self.is_stale |= has_grown && self.asked.contains(quality);
    }

    pub(super) fn options(&mut self, value: &Expr) -> Options {
        if let ExprKind::Loose(op @ Loose::Arith(Arith::Add), sides) = &value.kind {
            let [left, right] = [0, 1].map(|side| self.options(&sides[side]));
            if !left.is_open
                && !right.is_open
                && left.values.len() * right.values.len() <= MOST_OPTIONS
            {
                let mut values = Vec::new();
                for (a, b) in
                    left.values.iter().flat_map(|a| right.values.iter().map(move |b| (a, b)))
                {
                    loose_apply(*op, a, b).ok().map(|sum| add(&mut values, sum));
                }
                return Options { values, is_open: false, sources: None };
            }
        }
        let mut all = Flow::default();
        all.add(value);
        let mut next = 0;
        while let Some(source) = all.sources.get(next).cloned() {
            next += 1;
            if let Some(flow) = self.flows.get(&source) {
                all.is_open |= flow.is_open;
                flow.values.iter().for_each(|it| _ = add(&mut all.values, it.clone()));
                flow.sources.iter().for_each(|it| _ = add(&mut all.sources, it.clone()));
            }
            self.asked.insert(source);
        }
        Options { values: all.values, is_open: all.is_open, sources: Some(all.sources) }
    }
}

impl Flow {
    /// Says whether that was news.
    fn add(&mut self, value: &Expr) -> bool {
        match (&value.kind, build::constant(value)) {
            (_, Some(Value::Unset)) => false,
            (_, Some(constant)) if self.values.len() < MOST_OPTIONS => {
                add(&mut self.values, constant)
            }
            (ExprKind::Name(name), _) => add(&mut self.sources, (**name).into()),
            (ExprKind::Loose(Loose::Call(Builtin::When), sides), _) => self.add(&sides[1]),
            (ExprKind::Loose(Loose::Call(Builtin::Else) | Loose::Or, sides), _) => {
                self.add(&sides[0]) | self.add(&sides[1])
            }
            _ if build::is_flag(value) => {
                add(&mut self.values, true.into()) | add(&mut self.values, false.into())
            }
            _ => {
                // Text that is joined may still hold markup, so its pieces are kept in sight.
                let is_joined = matches!(value.kind, ExprKind::Loose(Loose::Arith(Arith::Add), _));
                let pieces = build::operands(value).iter().filter(|_| is_joined);
                let pieces = pieces.filter(|it| !matches!(it.kind, ExprKind::Number(_)));
                pieces.fold(!std::mem::replace(&mut self.is_open, true), |news, it| {
                    self.add(it) | news
                })
            }
        }
    }
}
