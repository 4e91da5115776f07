//! Turns passages into steps.
//!
//! A *page* is all that runs when the player goes to one passage. It is written out in full, with
//! its includes, widgets and dealt cards in place. Temporaries start unset on each page, so much
//! is known as it is written out, and a card that cannot be dealt there is left out.
//!
//! Some of what a page needs to know lies in others, such as which cards anything removes. So the
//! whole story is lowered again until those [`Facts`] stop growing.

mod budget;
mod calls;
mod cards;
mod deal;
mod exits;
mod facts;
mod flow;
mod gotos;
mod history;
mod inputs;
mod links;
mod lists;
mod loops;
mod macros;
mod page;
mod places;
mod progress;
mod requirements;
mod script;
mod status;
mod tails;
mod value;
mod widgets;
mod writes;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::{Expr, ExprKind, Name, Step};
use storydeck_engine::{Diagnostic, Span, Value};

use self::facts::Facts;
use self::flow::Guard;
use self::links::Click;
use self::places::Knowledge;
use self::tails::{Cut, Tail};
use self::value::{List, Val};
use super::build;
use super::index::Index;
use super::markup::Nodes;
use super::story::Slice;
use super::terms::Terms;

const MAX_PASSES: usize = 40;
/// The most cards whose content is shown within one another's.
const MAX_CONTENTS: usize = 4;

/// A story in steps, before it is tidied.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) opening: Vec<Step>,
    /// By passage, and then by shared tail.
    pub(super) pages: BTreeMap<usize, Page>,
    pub(super) tails: Vec<Name>,
    pub(super) variables: Variables,
    /// What each place that is not understood is, as a clause.
    pub(super) doubts: FxHashMap<Span, String>,
    /// The passages that are shown as a card's content, and those included in any other way.
    pub(super) shown: FxHashSet<usize>,
    pub(super) included: FxHashSet<usize>,
    /// The cards whose place in the deck is kept in variables, and not told by their plays.
    pub(super) tracked: FxHashSet<usize>,
    /// By passage: the requirements that it has on story variables alone.
    pub(super) conditions: FxHashMap<usize, Expr>,
    faults: Vec<Diagnostic>,
}

#[derive(Default)]
pub(super) struct Page {
    /// What runs on arrival.
    pub(super) arrival: Vec<Step>,
    /// The gotos, and then the links.
    pub(super) exits: Vec<Step>,
    /// Some link leaves the player on the page.
    pub(super) stays: bool,
    /// The first page can lead to it.
    pub(super) is_linked: bool,
}

/// Every quality, in the order in which it was first met.
#[derive(Default)]
pub(super) struct Variables {
    pub(super) all: Vec<Variable>,
    numbers: FxHashMap<Rc<str>, usize>,
}

pub(super) struct Variable {
    pub(super) name: Rc<str>,
    pub(super) span: Span,
    pub(super) life: Life,
    pub(super) start: Value,
    /// The story reads it.
    pub(super) is_read: bool,
    /// It may then be unset.
    pub(super) may_be_unset: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Life {
    /// A story variable.
    Story,
    /// It lasts as long, but is the reader's own, or is no plain value.
    Kept,
    /// It lasts as long as the page.
    Temporary,
    /// The reader's own, for one page. It is written before it is read.
    Scratch,
}

impl Variables {
    pub(super) fn declare(
        &mut self,
        name: &str,
        life: Life,
        start: Value,
        span: Span,
    ) -> &mut Variable {
        let number = self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.into(), self.all.len());
            self.all.push(Variable {
                name: name.into(),
                span,
                life,
                start,
                is_read: false,
                may_be_unset: false,
            });
            self.all.len() - 1
        });
        &mut self.all[number]
    }

    pub(super) fn life(&self, name: &str) -> Option<Life> {
        self.numbers.get(name).map(|&number| self.all[number].life)
    }
}

/// `endings` are the passages at which a run may finish.
pub(super) fn story(
    index: &Index,
    endings: &[usize],
    faults: &mut Vec<Diagnostic>,
) -> Option<Draft> {
    let (mut facts, mut most_contents) = (Facts::default(), MAX_CONTENTS);
    let (mut span, mut fits) = (index.entries[index.start].passage.span, false);
    for _ in 0..MAX_PASSES {
        let mut lower = Lower::new(index, endings, facts.for_next_pass(), most_contents);
        lower.is_known_to_fit = std::mem::take(&mut fits);
        lower.all_pages();
        if lower.is_spent() {
            span = lower.page.map_or(span, |page| index.entries[page].passage.span);
            if most_contents == 1 || !lower.has_nested_contents {
                faults.push(lower.refusal(span));
                return None;
            }
            most_contents /= 2;
        } else if lower.facts.is_settled(&facts) && !lower.facts.note_undealt() {
            if lower.is_only_counting {
                fits = true;
                continue;
            }
            faults.append(&mut lower.draft.faults);
            return Some(lower.draft);
        }
        facts = lower.facts;
    }
    let message =
        "the shapes of this story's variables depend on one another too deeply to be worked out";
    let hint = "look for an object or a list that is built from itself";
    faults.push(Diagnostic::error("limit", span, message, hint));
    None
}

/// What the text at hand was called with.
#[derive(Clone, Default)]
struct Frame {
    /// A widget's arguments, and the text between its tags.
    arguments: Option<Rc<List>>,
    contents: Option<Nodes>,
    /// `QBN.current`, where it is not the page.
    card: Option<Rc<str>>,
    /// What `<<capture>>` keeps for links.
    captured: Vec<(String, Val)>,
    /// Nothing is shown, so no link can be followed.
    is_silent: bool,
}

/// A passage or an inline choice.
#[derive(Clone)]
struct Card {
    title: Rc<str>,
    /// Its place among the passages.
    number: Option<usize>,
    span: Span,
    terms: Rc<Terms>,
    nodes: Nodes,
}

struct Lower<'a> {
    index: &'a Index,
    facts: Facts,
    draft: Draft,
    spent: usize,
    has_too_many_links: bool,
    /// The story looks set to pass the limit, so this pass keeps no more steps.
    is_only_counting: bool,
    /// The same pass has been counted to its end.
    is_known_to_fit: bool,
    most_contents: usize,
    has_nested_contents: bool,
    /// What is known as any page begins.
    base: Knowledge,
    /// The passages that some page leads to, in the order found.
    wanted: Vec<usize>,
    cuts: FxHashMap<usize, Rc<Cut<'a>>>,
    tail_ids: FxHashMap<String, Name>,
    tail: Option<Tail<'a>>,
    /// In a shared tail: what stands for the titles of its pages, and whether it has asked for one.
    sharers: Option<Expr>,
    is_page_asked: Cell<bool>,

    /// `None` in the opening.
    page: Option<usize>,
    steps: Vec<Step>,
    known: Knowledge,
    /// The temporaries that have ever been another name for a list or an object.
    aliases: BTreeSet<Rc<str>>,
    guards: Vec<Guard>,
    /// Counts writes. Each quality has the time of its last.
    clock: usize,
    written: FxHashMap<Rc<str>, usize>,
    /// The times that each write replaced, so that a click's can be taken back.
    replaced: Vec<(Rc<str>, usize)>,
    /// The variables read, and whether written, in order.
    touched: Vec<(Rc<str>, bool)>,
    /// How many scratch qualities of each name the page has.
    scratches: FxHashMap<String, usize>,
    clicks: Vec<Click>,
    gotos: Vec<Click>,
    choices: FxHashMap<Rc<str>, Card>,
    /// The cards whose play has been counted, and which are yet to be discarded.
    showing: Vec<Rc<str>>,
    /// The passages and widgets that are being written out.
    within: Vec<Rc<str>>,
    /// The depth at which the last of those has its own nodes.
    text_depth: usize,
    /// The places among those that a quoted title was included at, from inside no other macro.
    included_outright: Vec<usize>,
    depth: usize,
    frame: Frame,
    /// The script at hand, and the names that it has declared.
    code: Slice,
    locals: FxHashSet<String>,
}

impl<'a> Lower<'a> {
    fn new(index: &'a Index, endings: &[usize], facts: Facts, most_contents: usize) -> Self {
        Self {
            index,
            facts,
            draft: Draft::default(),
            spent: 0,
            has_too_many_links: false,
            is_only_counting: false,
            is_known_to_fit: false,
            most_contents,
            has_nested_contents: false,
            base: Knowledge::default(),
            wanted: Vec::new(),
            cuts: tails::cuts(index, endings),
            tail_ids: FxHashMap::default(),
            tail: None,
            sharers: None,
            is_page_asked: Cell::new(false),
            page: None,
            steps: Vec::new(),
            known: Knowledge::default(),
            aliases: BTreeSet::new(),
            guards: Vec::new(),
            clock: 0,
            written: FxHashMap::default(),
            replaced: Vec::new(),
            touched: Vec::new(),
            scratches: FxHashMap::default(),
            clicks: Vec::new(),
            gotos: Vec::new(),
            choices: FxHashMap::default(),
            showing: Vec::new(),
            within: Vec::new(),
            text_depth: 0,
            included_outright: Vec::new(),
            depth: 0,
            frame: Frame::default(),
            code: Slice::default(),
            locals: FxHashSet::default(),
        }
    }

    fn emit(&mut self, step: Step) {
        self.spent += 1;
        self.steps.push(step);
    }

    fn warn(&mut self, fault: Diagnostic) {
        if !self.draft.faults.iter().rev().take(200).any(|it| *it == fault) {
            self.draft.faults.push(fault);
        }
    }

    /// A value that is not understood. Runs use `instead`.
    fn doubtful(&mut self, instead: Expr, span: Span, what: impl Into<String>) -> Expr {
        self.draft.doubts.entry(span).or_insert_with(|| what.into());
        Expr::new(ExprKind::Unknown(Box::new(instead)), span)
    }

    fn unknown_value(&mut self, span: Span, what: impl Into<String>) -> Val {
        Val::Plain(self.doubtful(build::unset(span), span, what))
    }

    /// Something that is not understood, and may do anything.
    fn unknown_step(&mut self, span: Span, what: impl Into<String>) -> Val {
        self.emit(Step::Unknown(span));
        self.unknown_value(span, what)
    }

    /// A quality of the reader's own that lasts for the whole story.
    fn kept(&mut self, name: &str, start: impl Into<Value>, span: Span) -> Expr {
        self.draft.variables.declare(name, Life::Kept, start.into(), span);
        build::name(name, span)
    }

    /// A new scratch quality.
    fn scratch(&mut self, what: &str, span: Span) -> String {
        let count = self.scratches.entry(what.into()).or_default();
        *count += 1;
        let name = if *count == 1 { format!("({what})") } else { format!("({what} #{count})") };
        self.draft.variables.declare(&name, Life::Scratch, Value::Unset, span);
        name
    }

    /// Writes a quality.
    fn set(&mut self, quality: &str, value: Expr) {
        self.note_write(quality);
        self.emit(build::set(quality, value));
    }

    fn note_write(&mut self, quality: &str) {
        self.clock += 1;
        let quality = Rc::<str>::from(quality);
        let before = self.written.insert(quality.clone(), self.clock);
        self.replaced.push((quality, before.unwrap_or(0)));
    }
}
