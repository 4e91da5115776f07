//! Writes out once a deal with which many pages end, so that a story does not grow with the square
//! of its cards.
//!
//! A page's *tail* runs from its first deal to its links. Pages whose tails are alike lead on to
//! one card that holds it. That card shows in reports, so small stories do without.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::model::{Name, Step};
use storydeck_engine::{Span, Value};

use super::places::{Known, is_temporary};
use super::value::Val;
use super::widgets::COVER;
use super::{Lower, Page};
use crate::twine::build::{self, literal};
use crate::twine::index::{BESIDE, Index};
use crate::twine::markup::{self, Given, Node};
use crate::twine::terms::{Status, Test};

/// A tail is shared once its pages times the story's cards come to this.
const LEAST_SAVED: usize = 4000;
const LEAST_PAGES: usize = 8;
/// How many widgets and includes deep a deal is looked for.
const MOST_HOPS: usize = 3;

/// A passage's text, cut before its first deal.
pub(super) struct Cut<'a> {
    head: Vec<&'a Node>,
    tail: Vec<&'a Node>,
    /// Tails with one key do the same, unless they ask which page they are on.
    key: String,
}

/// A tail that has yet to be written out.
pub(super) struct Tail<'a> {
    nodes: Vec<&'a Node>,
    key: String,
    temporaries: Vec<(Rc<str>, Value)>,
    id: Name,
    /// The first page that leads to it.
    page: usize,
}

/// The passages whose tails are worth sharing. A run stops at an ending's own links.
pub(super) fn cuts<'a>(index: &'a Index, endings: &[usize]) -> FxHashMap<usize, Rc<Cut<'a>>> {
    let cards = index.entries.iter().filter(|it| it.terms.status != Status::Out).count();
    if cards * index.entries.len() < LEAST_SAVED {
        return FxHashMap::default();
    }
    let after = ["PassageFooter", "PassageDone"].iter().chain(BESIDE);
    let mut after = after.filter_map(|it| index.number(it));
    let ends_in_deal = after.any(|it| deals(index, &index.entries[it].nodes, 0));
    let requirements = index.entries.iter().flat_map(|it| &it.terms.requirements);
    let mut asked: Vec<_> = requirements.filter_map(|it| asked_of_page(&it.test)).collect();
    asked.sort_unstable();
    asked.dedup();

    let (mut cuts, mut counts) = (Vec::new(), FxHashMap::<String, usize>::default());
    for number in index.ordinary().filter(|it| !endings.contains(it)) {
        let (entry, mut head) = (&index.entries[number], Vec::new());
        flatten(&entry.nodes, !entry.passage.text.text().contains(COVER), &mut head);
        let first = head.iter().position(|&it| deals(index, std::slice::from_ref(it), 0));
        let Some(at) = first.or(ends_in_deal.then_some(head.len())) else { continue };
        let tail = head.split_off(at);
        let title = &entry.passage.title;
        let answers = asked
            .iter()
            .map(|&it| (entry.passage.has_tag(it), it == title || it.replace('_', " ") == *title));
        let written: Vec<_> = tail.iter().copied().flat_map(as_written).collect();
        let key = format!("{written:?} {:?}", answers.collect::<Vec<_>>());
        *counts.entry(key.clone()).or_default() += 1;
        cuts.push((number, Rc::new(Cut { head, tail, key })));
    }
    let is_common = |pages: usize| pages >= LEAST_PAGES && pages * cards >= LEAST_SAVED;
    cuts.into_iter().filter(|it| is_common(counts[&it.1.key])).collect()
}

/// The title or tag that a requirement asks of the page.
fn asked_of_page(test: &Test) -> Option<&str> {
    match test {
        Test::Not(inner) => asked_of_page(inner),
        Test::Passage(name) | Test::Tagged(name) => Some(name),
        _ => None,
    }
}

/// Opens the macros that only wrap what a page runs.
fn flatten<'a>(nodes: &'a [Node], has_no_cover: bool, flat: &mut Vec<&'a Node>) {
    for node in nodes {
        let wrapped = match node {
            Node::Macro(clauses) if clauses[0].name == "nobr" => &clauses[..],
            Node::Macro(clauses) if clauses[0].name == "card" && has_no_cover => &clauses[1..],
            _ => {
                flat.push(node);
                continue;
            }
        };
        wrapped.iter().for_each(|it| flatten(&it.body, has_no_cover, flat));
    }
}

fn deals(index: &Index, nodes: &[Node], hops: usize) -> bool {
    let mut found = false;
    markup::walk(nodes, &mut |node| {
        let Node::Macro(clauses) = node else { return };
        let clause = &clauses[0];
        let title = clause.arguments.first().map(|it| match &it.given {
            Given::Link(link) => link.target.text(),
            _ => it.written.text().trim_matches(['"', '\'']),
        });
        let inner = match &*clause.name {
            "include" => title.and_then(|it| index.number(it)).map(|it| &index.entries[it].nodes),
            name => index.widgets.get(name).map(|it| &it.body),
        };
        found = found
            || clause.name == "fillhand"
            || clause.raw.text().contains("QBN.cards")
            || inner.is_some_and(|it| hops < MOST_HOPS && deals(index, it, hops + 1));
    });
    found
}

fn as_written(node: &Node) -> Option<String> {
    Some(match node {
        Node::Words(words) if words.trim().is_empty() => return None,
        Node::Words(words) => format!("words {words}"),
        Node::Variable(code) => format!("variable {}", code.text.text()),
        Node::Link(link) => {
            let setter = link.setter.as_ref().map(|it| it.text.text());
            format!("link {:?}", (link.label.text(), link.target.text(), setter))
        }
        Node::Macro(clauses) => {
            let parts = clauses.iter().map(|it| (&it.name, it.raw.text(), it.contents.text()));
            format!("macro {:?}", parts.collect::<Vec<_>>())
        }
        Node::Fault(span, ..) => format!("fault {span:?}"),
    })
}

impl<'a> Lower<'a> {
    /// Runs the page's own text. If that stops at a shared tail, gives the step that leads to it.
    pub(super) fn own_text(&mut self, number: usize) -> Option<Step> {
        let card = self.passage(number);
        // The first page is written out whole, since all others rest on what it sets.
        let may_share = !self.draft.pages.is_empty() && !self.known.contains_key(COVER);
        let Some(cut) = self.cuts.get(&number).filter(|_| may_share).cloned() else {
            self.text_of(&card.title, &card.nodes, card.span);
            return None;
        };
        self.within.push(card.title.clone());
        self.each_node(&cut.head);
        let next = self.share(&cut, number, card.span);
        if next.is_none() {
            self.each_node(&cut.tail);
        }
        self.within.pop();
        next
    }

    fn each_node(&mut self, nodes: &[&Node]) {
        nodes.iter().for_each(|&it| self.nodes(std::slice::from_ref(it)));
    }

    /// Only story variables, and temporaries whose values are known, can be carried into a tail.
    fn share(&mut self, cut: &Cut<'a>, page: usize, span: Span) -> Option<Step> {
        let is_bare = self.clicks.is_empty() && self.gotos.is_empty() && self.choices.is_empty();
        if !is_bare || self.facts.shapes.unshared.contains(&cut.key) {
            return None;
        }
        let mut temporaries = Vec::new();
        for (place, known) in self.known.iter().filter(|it| is_temporary(it.0)) {
            let Known::Is(value) = known else { return None };
            temporaries.push((place.clone(), value.constant()?));
        }
        temporaries.retain(|it| it.1 != Value::Unset);
        temporaries.sort_by(|a, b| a.0.cmp(&b.0));

        let count = self.tail_ids.len();
        let id = self.tail_ids.entry(format!("{} {temporaries:?}", cut.key)).or_insert_with(|| {
            let number = if count == 0 { String::new() } else { format!(" {}", count + 1) };
            let id = Name::new(format!("(shared deal{number})"), span);
            let (nodes, key) = (cut.tail.clone(), cut.key.clone());
            self.tail = Some(Tail { nodes, key, temporaries, id: id.clone(), page });
            id
        });
        self.facts.note_flow(&id.text, &literal(self.index.title_of(page), span));
        Some(Step::Next(Name::new(&*id.text, span)))
    }

    /// Writes out the tail that the latest page was the first to lead to.
    pub(super) fn new_tail(&mut self, is_linked: bool) {
        let Some(Tail { nodes, key, temporaries, id, page }) = self.tail.take() else { return };
        self.begin(Some(page));
        self.sharers = Some(build::name(&id.text, id.span));
        self.is_page_asked.set(false);
        for (place, value) in temporaries {
            self.assign(&place, Val::of(value, id.span), id.span);
        }
        self.each_node(&nodes);
        let page = Page { is_linked, ..self.rest_of_page(id.span) };
        self.sharers = None;
        self.facts.shapes.unshared.extend(self.is_page_asked.get().then_some(key));
        self.keep(self.index.entries.len() + self.draft.tails.len(), page);
        self.draft.tails.push(id);
    }
}
