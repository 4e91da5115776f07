//! A story's passages and widgets by name, each parsed once.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::nearest;
use storydeck_engine::{Diagnostic, Span};

use super::library::{self, Reading, Rules};
use super::markup::{self, Clause, Given, Link, Node, Nodes};
use super::story::{Code, Passage, Story};
use super::terms::Terms;
use crate::js::{Dialect, ExprKind};

/// The passages that SugarCube runs around each other one, after `PassageReady` and in order.
pub(super) const ABOVE: &[&str] = &["PassageHeader"];
pub(super) const BESIDE: &[&str] =
    &["StoryBanner", "StorySubtitle", "StoryAuthor", "StoryCaption", "StoryMenu"];
const OTHER_SPECIAL: &[&str] = &[
    "PassageReady",
    "PassageFooter",
    "PassageDone",
    "StoryInit",
    "StoryInterface",
    "StoryShare",
    "StoryDisplayTitle",
    "StorySettings",
    "StoryIncludes",
];

/// Each guess passes over every title, so only this many are worked out.
const MOST_GUESSES: usize = 200;

pub(super) struct Index {
    pub(super) title: Option<String>,
    pub(super) entries: Vec<Entry>,
    numbers: FxHashMap<String, usize>,
    pub(super) start: usize,
    pub(super) widgets: FxHashMap<String, Widget>,
    pub(super) scripts: Vec<Rc<Code>>,
    pub(super) rules: Rules,
    guesses: Cell<usize>,
}

pub(super) struct Entry {
    pub(super) passage: Passage,
    pub(super) nodes: Nodes,
    pub(super) terms: Rc<Terms>,
    /// SugarCube runs it, and no player goes to it.
    pub(super) is_special: bool,
}

pub(super) struct Widget {
    pub(super) body: Nodes,
    /// It touches the story's variables, so it is no copy of the library's widget of that name.
    pub(super) has_effects: bool,
}

/// What a link's target is.
pub(super) enum Target {
    Passage(usize),
    Code(Rc<Code>),
    /// A page on the web.
    Outside,
    Missing,
}

impl Index {
    pub(super) fn new(
        story: Story,
        top: Span,
        reading: Option<Reading>,
        faults: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let scripts: Vec<_> =
            story.scripts.into_iter().map(|it| Code::script(it, Dialect::Plain)).collect();
        let rules = library::rules(&scripts, reading, faults);
        let (mut passages, mut numbers) = (Vec::<Passage>::new(), FxHashMap::default());
        for passage in story.passages {
            let number = *numbers.entry(passage.title.clone()).or_insert(passages.len());
            let Some(first) = passages.get_mut(number) else {
                passages.push(passage);
                continue;
            };
            let message = format!(
                "there is already a passage `{}`, and this one takes its place",
                passage.title
            );
            let fault = Diagnostic::warning(
                "duplicate",
                passage.span,
                message,
                "rename or remove one of the two",
            );
            faults.push(fault.see(first.span, "it is first written here"));
            *first = passage;
        }
        let entry = |passage: Passage| {
            let is_special = [ABOVE, BESIDE, OTHER_SPECIAL].concat().contains(&&*passage.title)
                || passage.has_tag("widget")
                || passage.has_tag("init");
            let terms = Rc::new(if passage.has_tag("widget") {
                Terms::default()
            } else {
                Terms::of(&passage, rules.has_dots, faults)
            });
            Entry { nodes: markup::parse(&passage.text), terms, is_special, passage }
        };
        let entries = passages.into_iter().map(entry).collect();
        let widgets = FxHashMap::default();
        let mut index = Self {
            title: story.title,
            entries,
            numbers,
            start: 0,
            widgets,
            scripts,
            rules,
            guesses: Cell::new(0),
        };
        index.start = index.opening(story.start, top, faults)?;
        index.widgets = index.find_widgets();
        index.entries.iter().for_each(|entry| index.report(&entry.nodes, faults));
        Some(index)
    }

    pub(super) fn number(&self, title: &str) -> Option<usize> {
        self.numbers.get(title).copied()
    }

    pub(super) fn title_of(&self, number: usize) -> &str {
        &self.entries[number].passage.title
    }

    /// The passages that a player could go to, or be dealt.
    pub(super) fn ordinary(&self) -> impl Iterator<Item = usize> {
        (0..self.entries.len()).filter(|&at| !self.entries[at].is_special)
    }

    fn opening(
        &self,
        named: Option<(String, Span)>,
        top: Span,
        faults: &mut Vec<Diagnostic>,
    ) -> Option<usize> {
        if let Some(start) = self.number(named.as_ref().map_or("Start", |it| &it.0)) {
            return Some(start);
        }
        let Some(start) = self.number("Start").or(self.ordinary().next()) else {
            let hint = "begin each passage with a line such as `:: Start`";
            faults.push(Diagnostic::error("story-format", top, "this story has no passages", hint));
            return None;
        };
        let (title, span) = named.unwrap_or(("Start".into(), self.entries[start].passage.span));
        let message = format!(
            "there is no passage `{title}` to start at, so runs start at `{}`",
            self.title_of(start)
        );
        let hint = self.guess(&title, "name the opening passage as the `start` of `StoryData`");
        faults.push(Diagnostic::warning("unknown-name", span, message, hint));
        Some(start)
    }

    fn find_widgets(&self) -> FxHashMap<String, Widget> {
        let mut widgets = FxHashMap::default();
        let mut note = |node: &Node| {
            let Node::Macro(clauses) = node else { return };
            let Clause { name, arguments, body, contents, .. } = &clauses[0];
            if let Some(called) = arguments.first().filter(|_| name == "widget") {
                let text = contents.text().replace("$args", "").replace("$QBN", "");
                let has_effects = text.contains("<<goto")
                    || text.split('$').skip(1).any(|it| it.starts_with(char::is_alphabetic));
                let called = called.written.text().trim_matches(['"', '\'']);
                widgets.insert(called.to_owned(), Widget { body: body.clone(), has_effects });
            }
        };
        self.entries.iter().for_each(|entry| markup::walk(&entry.nodes, &mut note));
        widgets
    }

    /// Reports what is wrong in a text even where it never runs.
    fn report(&self, nodes: &[Node], faults: &mut Vec<Diagnostic>) {
        let broken = |link: &Link| {
            matches!(self.target(link), Target::Missing)
                .then(|| self.missing(link.target.text(), link.span))
        };
        markup::walk(nodes, &mut |node| match node {
            Node::Link(link) => faults.extend(broken(link)),
            Node::Fault(span, message, false) => {
                let hint = "SugarCube shows an error here: remove it, or mend the macro that it belongs to";
                faults.push(Diagnostic::warning("syntax", *span, message, hint));
            }
            Node::Macro(clauses) => {
                let Clause { name, arguments, span, .. } = &clauses[0];
                let titled = match &**name {
                    "goto" | "include" | "addcard" | "removecard" | "cardpriority" => Some(0),
                    "link" | "button" => Some(1),
                    _ => None,
                };
                for (nth, argument) in arguments.iter().enumerate() {
                    match &argument.given {
                        Given::Link(link) => faults.extend(broken(link)),
                        Given::Code(code) if titled == Some(nth) => {
                            if let Some(ExprKind::Text(title)) = code.lone().map(|it| &it.kind) {
                                faults.extend(
                                    self.number(title)
                                        .is_none()
                                        .then(|| self.missing(title, *span)),
                                );
                            }
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        });
    }

    pub(super) fn target(&self, link: &Link) -> Target {
        let text = link.target.text();
        if let Some(number) = self.number(text) {
            return Target::Passage(number);
        }
        if text.contains("://") || text.starts_with("mailto:") || text.ends_with(".html") {
            return Target::Outside;
        }
        match as_code(link.target.clone()) {
            Some(code) => Target::Code(code),
            None => Target::Missing,
        }
    }

    pub(super) fn missing(&self, title: &str, span: Span) -> Diagnostic {
        let hint = self
            .guess(title, "write that passage, or mend the name; until then runs leave this out");
        Diagnostic::warning("unknown-name", span, format!("there is no passage `{title}`"), hint)
    }

    fn guess(&self, title: &str, otherwise: &str) -> String {
        self.guesses.set(self.guesses.get() + 1);
        let titles = self.ordinary().map(|it| self.title_of(it));
        let guess = if self.guesses.get() <= MOST_GUESSES { nearest(title, titles) } else { None };
        guess.map_or_else(|| otherwise.into(), |title| format!("did you mean `{title}`?"))
    }
}

/// A part of a link is worked out if it is an expression that can be.
pub(super) fn as_code(text: super::story::Slice) -> Option<Rc<Code>> {
    const FUNCTIONS: &[&str] = &["previous", "passage", "either", "setup", "QBN", "State"];
    let code = Code::expression(text);
    let (value, mut names) = (code.lone()?, Vec::new());
    value.walk(&mut |part| names.extend(part.name()));
    let is_known = |name: &&str| name.starts_with(['$', '_']) || FUNCTIONS.contains(name);
    let is_code = match &value.kind {
        ExprKind::Name(name) => name.starts_with(['$', '_']),
        ExprKind::Text(_) => true,
        _ => names.iter().any(is_known),
    };
    is_code.then_some(code)
}
