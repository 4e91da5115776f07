//! Lowers text, and SugarCube's macros.

use std::rc::Rc;

use storydeck_engine::internal::model::{Expr, Part, Step, Text};
use storydeck_engine::{Diagnostic, Span, Value};

use super::links::Action;
use super::value::{List, Val};
use super::{Frame, Lower, places};
use crate::js::{self, Dialect};
use crate::twine::build::{self, literal};
use crate::twine::index::Target;
use crate::twine::markup::{self, Clause, Given, Link, Node, Nodes};
use crate::twine::story::{Code, Slice};

/// The most texts and macros within one another, through includes and widgets too.
const MAX_DEPTH: usize = 80;
/// How often a passage or a widget may stand within itself.
const MOST_WITHIN_ITSELF: usize = 4;

/// Macros that change nothing but the look or the sound of a page.
const HARMLESS: &[&str] = &[
    "addclass",
    "removeclass",
    "toggleclass",
    "audio",
    "cacheaudio",
    "createaudiogroup",
    "createplaylist",
    "masteraudio",
    "playlist",
    "removeaudiogroup",
    "removeplaylist",
    "waitforaudio",
    "widget",
    "stop",
];

impl Lower<'_> {
    pub(super) fn nodes(&mut self, nodes: &[Node]) {
        self.depth += 1;
        for node in nodes {
            self.spent += 1;
            match node {
                _ if self.is_spent() => break,
                Node::Words(words) => {
                    self.count_text(words);
                    self.words(words);
                }
                Node::Variable(code) => self.print_code(code),
                Node::Link(link) => {
                    self.count_text(link.label.text());
                    self.link(link, link.setter.clone().map_or(Action::None, Action::Setter))
                }
                Node::Macro(clauses) if self.depth > MAX_DEPTH => {
                    self.unknown_step(clauses[0].span, "this is nested too deeply to be followed");
                }
                Node::Macro(clauses) => self.run_macro(clauses),
                Node::Fault(span, message, true) => drop(self.unknown_step(*span, message)),
                Node::Fault(..) => {}
            }
        }
        self.depth -= 1;
    }

    /// Runs a passage, a widget or an inline choice.
    pub(super) fn text_of(&mut self, name: &Rc<str>, nodes: &[Node], span: Span) {
        if self.within.iter().rposition(|it| it == name).is_some_and(|at| self.is_endless(at)) {
            let message = format!("`{name}` includes itself, and nothing can stop that");
            let hint = "remove this `<<include>>`, or put it inside an `<<if>>`";
            return self.warn(Diagnostic::error("limit", span, message, hint));
        } else if self.within.iter().filter(|it| *it == name).count() >= MOST_WITHIN_ITSELF {
            let what = format!(
                "`{name}` stands within itself, which is followed only {MOST_WITHIN_ITSELF} deep"
            );
            return drop(self.unknown_step(span, what));
        }
        self.within.push(name.clone());
        let outer = std::mem::replace(&mut self.text_depth, self.depth + 1);
        self.nodes(nodes);
        self.text_depth = outer;
        self.within.pop();
    }

    /// Whether each text since this one of `within` was included outright.
    fn is_endless(&self, since: usize) -> bool {
        (since + 1..=self.within.len()).all(|place| self.included_outright.contains(&place))
    }

    pub(super) fn in_frame(
        &mut self,
        change: impl FnOnce(&mut Frame),
        work: impl FnOnce(&mut Self),
    ) {
        let outer = self.frame.clone();
        change(&mut self.frame);
        work(self);
        self.frame = outer;
    }

    pub(super) fn show(&mut self, text: Text) {
        if !self.frame.is_silent && !text.0.is_empty() {
            self.emit(Step::Show(text));
        }
    }

    pub(super) fn words(&mut self, words: &str) {
        if !words.is_empty() {
            self.show(Text::plain(words));
        }
    }

    fn print_code(&mut self, code: &Code) {
        match self.frame.contents.clone().filter(|_| code.text.text() == "_contents") {
            Some(contents) => self.in_frame(|it| it.contents = None, |this| this.nodes(&contents)),
            None => {
                let value = self.run(code);
                self.print(value, code.text.span());
            }
        }
    }

    pub(super) fn as_words(&mut self, value: Val, span: Span) -> Text {
        let value = self.primitive(value, Value::Unset, span);
        Text(match build::constant(&value) {
            Some(Value::Unset) => Vec::new(),
            Some(value) => vec![Part::Words(build::as_text(&value).into())],
            None => vec![Part::Value(value)],
        })
    }

    /// SugarCube runs what it prints.
    pub(super) fn print(&mut self, value: Val, span: Span) {
        let has_markup =
            |it: &Value| it.as_text().is_some_and(|it| it.contains("[[") || it.contains("<<"));
        let plain = self.plain(value.clone(), span);
        let options = self.facts.options(&plain);
        if !options.values.iter().any(has_markup) {
            let words = self.as_words(value, span);
            return self.show(words);
        }
        if options.is_open || self.depth > MAX_DEPTH {
            return drop(self.unknown_step(
                span,
                "this prints markup that is put together in too many ways to be followed",
            ));
        }
        let plain = self.hold_plain(plain);
        let gotos = self.gotos.len();
        for option in options.values {
            let nodes = markup::parse(&Slice::printed(&build::as_text(&option), span));
            let is_it = build::same(plain.clone(), &option);
            self.arm(gotos, |this| this.when(is_it, |this| this.nodes(&nodes)));
        }
    }

    /// The title that a link names. One that is missing has been reported.
    pub(super) fn target_of(&mut self, link: &Link) -> Val {
        match self.index.target(link) {
            Target::Passage(number) => Val::of(self.index.title_of(number), link.span),
            Target::Code(code) => self.run(&code),
            Target::Missing => {
                self.warn(self.index.missing(link.target.text(), link.span));
                Val::unset(link.span)
            }
            Target::Outside => Val::unset(link.span),
        }
    }

    pub(super) fn arguments(&mut self, clause: &Clause) -> Vec<Val> {
        let value = |it: &markup::Argument| match &it.given {
            Given::Word => Val::of(it.written.text(), it.written.span()),
            Given::Code(code) => self.run(code),
            Given::Link(link) => self.target_of(link),
        };
        clause.arguments.iter().map(value).collect()
    }

    fn run_macro(&mut self, clauses: &[Clause]) {
        let clause = &clauses[0];
        let Clause { name, span, body, code, .. } = clause;
        let span = *span;
        match (&**name, code) {
            ("set" | "run" | "script", Some(code)) => drop(self.run(code)),
            ("print" | "=", Some(code)) => self.print_code(code),
            ("-", Some(code)) => {
                let value = self.run(code);
                let words = self.as_words(value, span);
                self.show(words);
            }
            ("unset", _) => {
                for name in
                    clause.raw.text().split([',', ' ', '\t', '\n']).filter(|it| !it.is_empty())
                {
                    self.write_named(name, Val::unset(span), span);
                }
            }
            ("if", _) => {
                let test = |this: &mut Self, nth: usize| this.clause_test(&clauses[nth]);
                self.first_of(clauses.len(), span, &test, &|this, nth| {
                    this.nodes(&clauses[nth].body)
                });
            }
            ("switch", Some(code)) => self.switch(code, &clauses[1..], span),
            ("for", _) => self.for_loop(clause),
            ("nobr" | "type", _) => self.nodes(body),
            ("append" | "prepend", _) => {
                self.in_frame(|it| it.is_silent = false, |this| this.nodes(body))
            }
            ("timed", _) => clauses.iter().for_each(|it| self.nodes(&it.body)),
            ("silently" | "silent" | "done", _) => {
                self.in_frame(|it| it.is_silent = true, |this| this.nodes(body))
            }
            ("replace" | "remove", _) => self.replace(clause),
            ("capture", _) => {
                let names = clause.raw.text().split([',', ' ']).filter_map(places::of_variable);
                let captured: Vec<_> = names.map(|it| (it.clone(), self.read(&it, span))).collect();
                let captured: Vec<_> =
                    captured.into_iter().map(|(place, it)| (place, self.hold(it))).collect();
                self.in_frame(|it| it.captured.extend(captured), |this| this.nodes(body));
            }
            (
                "link" | "button" | "linkreplace" | "linkappend" | "linkprepend" | "return"
                | "back",
                _,
            ) => self.link_macro(clause),
            (
                "cycle" | "listbox" | "checkbox" | "radiobutton" | "textbox" | "textarea"
                | "numberbox",
                _,
            ) => self.input(clauses),
            ("card", _) => {
                let is_cover = self.read(super::widgets::COVER, span);
                let is_cover = self.truth(is_cover, span);
                self.branch(
                    is_cover,
                    |this| this.nodes(body),
                    |this| clauses[1..].iter().for_each(|it| this.nodes(&it.body)),
                );
            }
            ("choices", _) => self.choices(clauses),
            ("range", _) => self.range(clause),
            ("fillhand", _) => self.fill_hand(clause),
            ("include" | "display", _)
                if self.depth == self.text_depth
                    && clause.raw.text().trim_start().starts_with(['"', '\'']) =>
            {
                let given = self.arguments(clause);
                self.included_outright.push(self.within.len());
                self.call_macro(name, given, span);
                self.included_outright.pop();
            }
            _ if HARMLESS.contains(&&**name) => {}
            _ => {
                let given = self.arguments(clause);
                match self.index.widgets.get(name).filter(|_| !body.is_empty()) {
                    Some(widget) => {
                        self.widget(name, &widget.body, given, Some(body.clone()), span)
                    }
                    None if self.call_macro(name, given, span) => {}
                    // What it shows is more likely there than not.
                    None => {
                        let links = clause.arguments.iter().filter_map(|it| {
                            if let Given::Link(link) = &it.given { Some(link) } else { None }
                        });
                        links.for_each(|link| {
                            self.link(
                                link,
                                link.setter.clone().map_or(Action::None, Action::Setter),
                            )
                        });
                        self.nodes(body);
                    }
                }
            }
        }
    }

    /// Runs a macro or a widget that takes only values, and says whether it is understood.
    pub(super) fn call_macro(&mut self, name: &str, given: Vec<Val>, span: Span) -> bool {
        let first = given.first().cloned().unwrap_or(Val::unset(span));
        match name {
            "include" | "display" => self.with_card(first, span, |this, card| {
                this.draft.included.extend(card.number);
                this.text_of(&card.title, &card.nodes, span);
            }),
            "goto" => self.go_to(first, span),
            "print" | "=" => self.print(first, span),
            _ if self.library_call(name, &given, span) => {}
            _ if let Some(widget) = self.index.widgets.get(name) => {
                self.widget(name, &widget.body, given, None, span)
            }
            _ => {
                self.unknown_step(span, format!("the macro `<<{name}>>` is not understood"));
                return false;
            }
        }
        true
    }

    pub(super) fn widget(
        &mut self,
        name: &str,
        body: &[Node],
        given: Vec<Val>,
        contents: Option<Nodes>,
        span: Span,
    ) {
        let arguments =
            List::of(given.into_iter().map(|it| self.hold(it)).collect::<Vec<_>>(), span);
        let change =
            |it: &mut Frame| (it.arguments, it.contents) = (Some(Rc::new(arguments)), contents);
        self.in_frame(change, |this| this.text_of(&format!("<<{name}>>").into(), body, span));
    }

    /// Whether a clause of an `<<if>>` is taken.
    fn clause_test(&mut self, clause: &Clause) -> Expr {
        let span = clause.span;
        let Some(code) = &clause.code else {
            let is_bare = clause.raw.text().trim().is_empty();
            let what = "SugarCube shows an error for an `<<else>>` with a condition, which must be written `<<elseif>>`";
            return if is_bare {
                literal(true, span)
            } else {
                self.doubtful(literal(false, span), span, what)
            };
        };
        let test = self.run_test(code);
        if matches!(code.lone().map(|it| &it.kind), Some(js::ExprKind::Assign(None, ..))) {
            let what = "this condition sets a variable where `is` would compare it, and SugarCube may show an error";
            self.unknown_step(span, what);
        }
        test
    }

    fn switch(&mut self, code: &Code, cases: &[Clause], span: Span) {
        let value = self.run(code);
        let value = if cases.len() > 12 { self.hold(value) } else { value };
        let test = |this: &mut Self, nth: usize| -> Expr {
            let listed = this.arguments(&cases[nth]).into_iter();
            let tests: Vec<_> =
                listed.map(|it| this.equal(value.clone(), it, true, cases[nth].span)).collect();
            if cases[nth].name == "default" {
                literal(true, span)
            } else {
                build::any(tests, cases[nth].span)
            }
        };
        self.first_of(cases.len(), span, &test, &|this, nth| this.nodes(&cases[nth].body));
    }

    fn for_loop(&mut self, clause: &Clause) {
        let (raw, span) = (&clause.raw, clause.span);
        let marks: Vec<_> = raw.text().match_indices(';').map(|it| it.0).collect();
        if let (Some(at), []) = (raw.text().find(" range "), &marks[..]) {
            let over = self.run(&Code::expression(raw.onwards(at + " range ".len())));
            let names: Vec<_> = raw.text()[..at].split(',').map(str::trim).collect();
            return self.for_range(&names, over, clause);
        }
        let script = |bytes| Code::script(raw.cut(bytes), Dialect::SugarCube);
        let (first, test, step) = match marks[..] {
            [] => (script(0..0), raw.clone(), script(0..0)),
            [a, b] => (script(0..a), raw.cut(a + 1..b), script(b + 1..raw.text().len())),
            _ => return drop(self.unknown_step(span, "this loop is not understood")),
        };
        let test = Code::expression(test);
        self.run(&first);
        self.repeat(span, &|this| this.run_test(&test), &|this| {
            this.nodes(&clause.body);
            this.run(&step);
        });
    }

    /// `names` is the value's, or the key's and the value's.
    fn for_range(&mut self, names: &[&str], over: Val, clause: &Clause) {
        let span = clause.span;
        let (list, keys): (_, Vec<_>) = match &over {
            _ if self.is_list(&over) => (self.list(over, span), Vec::new()),
            Val::Ref(place) => {
                let (keys, mut list) = (self.keys(place), List::default());
                for key in &keys {
                    let value = self.read(&places::child(place, key), span);
                    let is_there = build::not(self.is_unset(value.clone(), span));
                    list.items.push(super::value::Item::new(value, is_there));
                }
                (Rc::new(list), keys)
            }
            _ if over.constant() == Some(Value::Unset) => return,
            _ => {
                return drop(self.unknown_step(
                    span,
                    "what this goes through is not known to be a list or an object",
                ));
            }
        };
        // The loop's own variables would otherwise make the order of every round matter.
        let own: Vec<_> = names.iter().filter_map(|it| places::of_variable(it)).collect();
        let mut nth = 0;
        let keys: Vec<_> = list
            .items
            .iter()
            .enumerate()
            .filter(|it| build::settled(&it.1.when) != Some(false))
            .map(|(at, _)| keys.get(at).cloned())
            .collect();
        self.each(&list, span, &mut |this, item| {
            let from = this.touched.len();
            let key = match keys.get(nth).cloned().flatten() {
                Some(key) => Val::of(key, span),
                None if list.is_plain() => Val::of(nth as f64, span),
                None => this.unknown_value(span, "the order of this list is not followed"),
            };
            nth += 1;
            for (name, value) in names.iter().rev().zip([item.value.clone(), key]) {
                this.write_named(name, value, span);
            }
            this.nodes(&clause.body);
            let touched = this.touched.split_off(from);
            this.touched
                .extend(touched.into_iter().filter(|it| !own.iter().any(|own| **own == *it.0)));
        });
    }

    /// What is taken off the page is not followed, so it must hold no links.
    fn replace(&mut self, clause: &Clause) {
        let selector = self.arguments(clause).first().and_then(Val::text).map(String::from);
        let has_links = |text: &str| {
            ["[[", "<<link", "<<button", "<<include", "<<card", "data-passage"]
                .iter()
                .any(|it| text.contains(it))
        };
        let name = selector
            .as_deref()
            .map(|it| it.trim_start_matches(['#', '.']))
            .filter(|it| !it.starts_with("passage"));
        let holds_links = |name: &str, text: &str| {
            let marks = [
                format!("=\"{name}\""),
                format!("='{name}'"),
                format!("#{name};"),
                format!(".{name};"),
            ];
            let mut rests = marks.iter().flat_map(|mark| text.split(mark.as_str()).skip(1));
            rests.any(|rest| {
                has_links(
                    &rest[..["</span", "</div", "</p>", "@@"]
                        .iter()
                        .filter_map(|it| rest.find(it))
                        .min()
                        .unwrap_or(rest.len())],
                )
            })
        };
        let is_safe = name.is_some_and(|name| {
            !self.index.entries.iter().any(|it| holds_links(name, it.passage.text.text()))
        });
        if !is_safe || has_links(clause.contents.text()) {
            self.unknown_step(
                clause.span,
                "the links that this may take off the page are not followed",
            );
        }
        self.in_frame(|it| it.is_silent = false, |this| this.nodes(&clause.body));
    }
}
