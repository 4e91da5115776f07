//! Lowers calls of JavaScript's, SugarCube's and the library's functions.

use storydeck_engine::internal::model::{Arith, Builtin, Compare, Expr, Loose};
use storydeck_engine::{Span, Value};

use super::Lower;
use super::places::{STORY, TEMPORARIES};
use super::script::{has_effects, mentions_state, path};
use super::value::{List, Val};
use crate::js::{self, Binary, ExprKind};
use crate::twine::build::{self, literal};
use crate::twine::terms::Status;

/// `Math.random()` gives one of this many fractions.
const GRAIN: f64 = 4_294_967_296.0;

const MATH: &[(&str, Builtin)] = &[
    ("Math.floor", Builtin::Floor),
    ("Math.ceil", Builtin::Ceil),
    ("Math.round", Builtin::Round),
    ("Math.trunc", Builtin::Trunc),
    ("Math.abs", Builtin::Abs),
    ("Math.sign", Builtin::Sign),
    ("Math.sqrt", Builtin::Sqrt),
    ("Math.exp", Builtin::Exp),
    ("Math.log", Builtin::Log),
    ("parseFloat", Builtin::ParseFloat),
];

/// What only draws the page, plays sound or looks something up, unless it is handed a function.
const HARMLESS: &[&str] = &[
    "$",
    "jQuery",
    "document",
    "console",
    "alert",
    "UI",
    "UIBar",
    "Dialog",
    "SimpleAudio",
    "Setting",
    "LoadScreen",
    "Fullscreen",
    "Config",
    "Story",
    "Date",
    "JSON",
    "Math",
    "Number",
    "String",
    "Array",
    "Util",
    "Template",
    "importStyles",
    "setPageElement",
    "setTimeout",
    "isNaN",
    "parseInt",
    "time",
    "lastVisited",
    "recall",
    "memorize",
    "forget",
    "confirm",
    "prompt",
    "localStorage",
];
const ALSO_HARMLESS: &[&str] = &[
    "State.initPRNG",
    "State.prng.init",
    "Object.keys",
    "Object.values",
    "QBN.requirements",
    "QBN.description",
    "Engine.isPlaying",
    "Engine.isIdle",
    "Save.autosave.save",
    "Save.slots.save",
];

/// The arguments of a call of `name`.
fn call_of<'e>(value: &'e js::Expr, names: &[&str]) -> Option<&'e [js::Expr]> {
    let ExprKind::Call(callee, given) = &value.kind else { return None };
    names.contains(&&*path(callee)?).then_some(given)
}

fn is_fraction(value: &js::Expr) -> bool {
    call_of(value, &["Math.random", "State.random"]).is_some()
}

impl Lower<'_> {
    pub(super) fn call(&mut self, callee: &js::Expr, given: &[js::Expr], span: Span) -> Val {
        let name = path(callee).unwrap_or_default();
        let mut root = callee;
        while let ExprKind::Member(inner, _) | ExprKind::Call(inner, _) = &root.kind {
            root = inner;
        }
        if let Some(value) =
            self.whole_roll(&name, given, span).or_else(|| self.function(&name, given, span))
        {
            return value;
        }
        let first =
            name.split('.').next().filter(|it| !it.is_empty()).or(root.name()).unwrap_or_default();
        // A macro does nothing until it is used.
        if name == "Macro.add" {
            return Val::unset(span);
        }
        if HARMLESS.contains(&first) && !self.locals.contains(first)
            || ALSO_HARMLESS.contains(&&*name)
        {
            let mut matters = given.iter().any(|it| {
                has_effects(it) && !matches!(it.kind, ExprKind::Function(_)) && mentions_state(it)
            });
            for whole in given.iter().chain([callee]) {
                whole.walk(&mut |part| {
                    let runs_markup = part.member().is_some_and(|it| {
                        it.1.starts_with("wiki") || ["click", "trigger"].contains(&it.1)
                    });
                    matters |= runs_markup
                        || matches!(part.kind, ExprKind::Function(_)) && mentions_state(part);
                });
            }
            let what = "this call is not understood";
            return if matters {
                self.unknown_step(span, what)
            } else {
                self.unknown_value(span, what)
            };
        }
        match (&callee.kind, callee.member()) {
            (ExprKind::Function(function), _) if function.parameters.is_empty() => {
                function.body.iter().for_each(|it| self.statement(it));
                Val::unset(span)
            }
            (_, Some((owner, method))) if self.is_own(root) => {
                let owner = self.eval(owner);
                self.map_each(owner, span, |this, owner| this.method(owner, method, given, span))
            }
            _ => self.unknown_step(span, "this call is not understood"),
        }
    }

    /// Whether what begins so can be a value of the story's.
    fn is_own(&self, root: &js::Expr) -> bool {
        const STARTS: &[&str] = &[
            "setup",
            "State",
            "QBN",
            "variables",
            "tags",
            "passage",
            "previous",
            "either",
            "clone",
        ];
        root.name().is_none_or(|it| {
            it.starts_with(['$', '_']) || self.locals.contains(it) || STARTS.contains(&it)
        })
    }

    /// `Math.random() < odds`, as one roll with two results.
    pub(super) fn against_the_dice(
        &mut self,
        op: Binary,
        a: &js::Expr,
        b: &js::Expr,
        span: Span,
    ) -> Option<Expr> {
        let is_below = matches!(op, Binary::Below | Binary::AtMost);
        (is_fraction(a) && (is_below || matches!(op, Binary::Above | Binary::AtLeast)))
            .then_some(())?;
        let odds = self.eval(b);
        let odds = self.primitive(odds, 0.into(), span);
        let passes = self.flag("result of a roll", build::chance(odds));
        Some(if is_below { passes } else { build::not(passes) })
    }

    /// `Math.floor(Math.random() * 6)`, as one roll of a die.
    fn whole_roll(&mut self, name: &str, given: &[js::Expr], span: Span) -> Option<Val> {
        let ("Math.floor", [js::Expr { kind: ExprKind::Binary(Binary::Multiply, a, b), .. }]) =
            (name, given)
        else {
            return None;
        };
        let ExprKind::Number(sides) = b.kind else { return None };
        (is_fraction(a) && sides >= 1.0 && sides.fract() == 0.0 && sides <= GRAIN)
            .then(|| Val::Plain(self.roll(literal(0, span), literal(sides - 1.0, span))))
    }

    /// A whole number between two others, whichever is the lower.
    pub(super) fn roll(&mut self, a: Expr, b: Expr) -> Expr {
        let [low, high] = [Builtin::Min, Builtin::Max]
            .map(|it| build::loose(Loose::Call(it), a.clone(), b.clone()));
        self.store(build::random(low, high))
    }

    fn fraction(&mut self, span: Span) -> Expr {
        let whole = self.roll(literal(0, span), literal(GRAIN - 1.0, span));
        build::arith(Arith::Divide, whole, literal(GRAIN, span))
    }

    fn numbers(&mut self, given: &[js::Expr], span: Span) -> Vec<Expr> {
        let values = self.eval_all(given);
        values.into_iter().map(|it| self.primitive(it, 0.into(), span)).collect()
    }

    /// The values among the arguments, and within those that are lists.
    pub(super) fn flattened(&mut self, given: &[js::Expr], span: Span) -> List {
        let values = self.eval_all(given);
        let lists: Vec<_> = values.into_iter().map(|it| self.list(it, span)).collect();
        List { items: lists.iter().flat_map(|it| it.items.clone()).collect(), ..List::default() }
    }

    /// The value of a call of a function that is understood.
    fn function(&mut self, name: &str, given: &[js::Expr], span: Span) -> Option<Val> {
        let binary = |function| move |a, b| build::loose(Loose::Call(function), a, b);
        let value = match (name, given.len()) {
            (_, 1) if let Some(&(_, function)) = MATH.iter().find(|it| it.0 == name) => {
                build::call(function, self.numbers(given, span).pop()?)
            }
            ("Math.min", 1..) => {
                build::balanced(Loose::Call(Builtin::Min), self.numbers(given, span))?
            }
            ("Math.max", 1..) => {
                build::balanced(Loose::Call(Builtin::Max), self.numbers(given, span))?
            }
            ("Math.pow", 2) => {
                self.numbers(given, span).into_iter().reduce(binary(Builtin::Pow))?
            }
            ("Math.clamp", 3) => {
                let [value, low, high] = self.numbers(given, span).try_into().ok()?;
                binary(Builtin::Min)(binary(Builtin::Max)(value, low), high)
            }
            ("Number", 1) => {
                build::arith(Arith::Multiply, self.numbers(given, span).pop()?, literal(1, span))
            }
            ("String", 1) => {
                build::arith(Arith::Add, literal("", span), self.numbers(given, span).pop()?)
            }
            ("Boolean", 1) => self.test(&given[0]),
            ("parseInt", 1) => build::call(
                Builtin::Trunc,
                build::call(Builtin::ParseFloat, self.numbers(given, span).pop()?),
            ),
            ("Math.random" | "State.random", 0) => self.fraction(span),
            ("random" | "randomFloat", 1 | 2) => {
                let mut ends = self.numbers(given, span);
                let (high, low) = (ends.pop()?, ends.pop().unwrap_or(literal(0, span)));
                if name == "random" {
                    let [low, high] = [low, high].map(|it| build::call(Builtin::Trunc, it));
                    return Some(Val::Plain(self.roll(low, high)));
                }
                let width = build::arith(Arith::Subtract, high, low.clone());
                build::arith(
                    Arith::Add,
                    low,
                    build::arith(Arith::Multiply, self.fraction(span), width),
                )
            }
            _ => {
                return self
                    .story_function(name, given, span)
                    .or_else(|| self.library_function(name, given, span));
            }
        };
        Some(Val::Plain(value))
    }

    fn story_function(&mut self, name: &str, given: &[js::Expr], span: Span) -> Option<Val> {
        Some(match (name, given.len()) {
            ("either", _) => {
                let list = self.flattened(given, span);
                self.any_item(&list, span)
            }
            ("clone" | "Array.from", 1) => {
                let value = self.eval(&given[0]);
                self.map(value, span, |this, it| {
                    if let Val::Ref(place) = &it { this.copy(place, span) } else { it }
                })
            }
            ("variables", 0) => Val::Ref(STORY.into()),
            ("temporary", 0) => Val::Ref(TEMPORARIES.into()),
            ("passage", 0) => Val::of(self.page_title(), span),
            ("previous", 0) => Val::Plain(self.previous(span)),
            ("turns", 0) => Val::Plain(self.passages_played(span)),
            ("tags" | "visited", 0) | ("tags", 1) => {
                let title = match given.first() {
                    Some(title) => self.eval(title),
                    None => Val::of(self.page_title(), span),
                };
                self.of_passage(title, span, |this, number| match (name, number) {
                    ("visited", _) => Val::Plain(this.visits(number, span)),
                    (_, None) => List::default().into(),
                    (_, Some(number)) => List::of(
                        this.index.entries[number]
                            .passage
                            .tags
                            .iter()
                            .map(|it| Val::of(&*it.0, span)),
                        span,
                    )
                    .into(),
                })
            }
            ("visited" | "hasVisited" | "State.hasPlayed", 1..) => {
                let mut counts = Vec::new();
                for item in self.flattened(given, span).items {
                    let count = self.of_passage(item.value, span, |this, number| {
                        Val::Plain(this.visits(number, span))
                    });
                    counts.push(self.plain(count, span));
                }
                let least = build::balanced(Loose::Call(Builtin::Min), counts)?;
                Val::Plain(if name == "visited" {
                    least
                } else {
                    build::against(least, Compare::Above, 0.0)
                })
            }
            ("visitedTags", 1..) => {
                let tags = self.flattened(given, span).items;
                let tags: Vec<_> = tags.iter().map(|it| it.value.text()).collect::<Option<_>>()?;
                let index = self.index;
                let tagged = index
                    .ordinary()
                    .filter(|&it| tags.iter().all(|tag| index.entries[it].passage.has_tag(tag)));
                Val::Plain(build::sum(
                    tagged.map(|it| self.visits(Some(it), span)).collect::<Vec<_>>(),
                    span,
                ))
            }
            ("Story.has", 1) => {
                let title = self.eval(&given[0]);
                self.of_passage(title, span, |_, number| Val::of(number.is_some(), span))
            }
            ("State.getVar", 1) => {
                let name = self.eval(&given[0]);
                self.read_named(name.text()?, span)
            }
            ("State.setVar", 2) => {
                let [name, value] = self.eval_all(given).try_into().ok()?;
                self.write_named(name.text()?, value, span);
                Val::of(true, span)
            }
            ("Engine.play", 1) => {
                let title = self.eval(&given[0]);
                self.go_to(title, span);
                Val::unset(span)
            }
            // A new game begins, so this run goes no further.
            ("Engine.restart" | "UI.restart", 0) => Val::unset(span),
            _ => return None,
        })
    }

    /// What `work` makes of the passage that has this title, or of none.
    fn of_passage(
        &mut self,
        title: Val,
        span: Span,
        mut work: impl FnMut(&mut Self, Option<usize>) -> Val,
    ) -> Val {
        if let Some(title) = title.constant() {
            return work(self, self.index.number(&build::as_text(&title)));
        }
        let mut cases = Vec::new();
        for (when, title) in self.titles(title, span, false) {
            cases.push((when, work(self, self.index.number(&title))));
        }
        let is_other = build::not(build::any(cases.iter().map(|it| it.0.clone()), span));
        cases.push((is_other, work(self, None)));
        Val::either(cases, span)
    }

    fn library_function(&mut self, name: &str, given: &[js::Expr], span: Span) -> Option<Val> {
        let name = name.strip_prefix("QBN.")?;
        let known =
            ["cards", "filter", "visible", "available", "status", "tags", "toPassage", "value"];
        known.contains(&name).then_some(())?;
        let mut values = self.eval_all(given).into_iter();
        let mut next = || values.next().unwrap_or(Val::unset(span));
        Some(match name {
            "cards" => self.deal(None, next(), next(), false, span),
            "filter" => self.deal(Some(next()), next(), next(), false, span),
            "toPassage" => next(),
            "value" => self.required(next().text()?, false, span),
            _ => {
                let mut cases = Vec::new();
                for (when, card) in self.cards(next(), span) {
                    let value = match name {
                        "tags" => {
                            List::of(card.terms.tags.iter().map(|it| Val::of(&*it.0, span)), span)
                                .into()
                        }
                        "status" => {
                            let [is_in, is_sticky] = [Status::SingleUse, Status::Sticky]
                                .map(|it| self.has_status(&card, it));
                            let kind = Val::choose(
                                is_sticky,
                                Val::of("sticky-card", span),
                                Val::of("card", span),
                            );
                            Val::choose(is_in, kind, Val::of(Value::Flag(false), span))
                        }
                        _ => Val::Plain(self.passes(&card, name == "available")),
                    };
                    cases.push((when, value));
                }
                Val::either(cases, span)
            }
        })
    }

    fn method(&mut self, owner: Val, method: &str, given: &[js::Expr], span: Span) -> Val {
        if self.is_list(&owner) {
            return self.list_method(owner, method, given, span);
        }
        let what = format!("`{method}` is not understood here");
        match (&owner, method, given.len()) {
            (Val::Null, ..) => Val::unset(span),
            _ if owner.constant() == Some(Value::Unset) => owner,
            (Val::Ref(_) | Val::Object(_), "hasOwnProperty", 1) => {
                let key = self.eval(&given[0]);
                let value = self.member(owner, key, span);
                Val::Plain(build::not(self.is_unset(value, span)))
            }
            (Val::Plain(value), "toFixed", ..=1) => {
                let places = self.numbers(given, span).pop().unwrap_or(literal(0, span));
                Val::Plain(build::loose(Loose::Call(Builtin::ToFixed), value.clone(), places))
            }
            (Val::Plain(value), "clamp", 2) => {
                let ends = self.numbers(given, span).into_iter().zip([Builtin::Max, Builtin::Min]);
                Val::Plain(ends.fold(value.clone(), |value, (end, op)| {
                    build::loose(Loose::Call(op), value, end)
                }))
            }
            (Val::Plain(value), ..)
                if TEXT_METHODS.contains(&method) && !given.iter().any(has_effects) =>
            {
                let given: Option<Vec<_>> =
                    self.eval_all(given).iter().map(Val::constant).collect();
                let (options, mut cases) = (self.facts.options(value), Vec::new());
                for text in options.values.iter().filter(|_| !options.is_open) {
                    let result = text
                        .as_text()
                        .zip(given.as_deref())
                        .and_then(|(text, given)| of_text(text, method, given));
                    cases.push(
                        result.map(|it| (build::same(value.clone(), text), Val::of(it, span))),
                    );
                }
                match cases.into_iter().collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) {
                    Some(cases) => Val::either(cases, span),
                    None => Val::Plain(self.doubtful(value.clone(), span, what)),
                }
            }
            _ => self.unknown_step(span, what),
        }
    }
}

/// The methods of text and of numbers, which change nothing.
const TEXT_METHODS: &[&str] = &[
    "toLowerCase",
    "toUpperCase",
    "toUpperFirst",
    "toLocaleString",
    "toString",
    "toPrecision",
    "trim",
    "includes",
    "startsWith",
    "endsWith",
    "indexOf",
    "slice",
    "substring",
    "substr",
    "charAt",
    "replace",
    "replaceAll",
    "split",
    "repeat",
    "padStart",
    "padEnd",
    "first",
    "last",
    "match",
    "localeCompare",
];

fn of_text(text: &str, method: &str, given: &[Value]) -> Option<Value> {
    Some(match (method, given) {
        ("toLowerCase", []) => text.to_lowercase().into(),
        ("toUpperCase", []) => text.to_uppercase().into(),
        ("toUpperFirst", []) => {
            let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
            (first.to_uppercase() + rest).into()
        }
        ("trim", []) => text.trim().into(),
        ("toString", []) => text.into(),
        ("includes", [Value::Text(part)]) => text.contains(&**part).into(),
        ("startsWith", [Value::Text(part)]) => text.starts_with(&**part).into(),
        ("endsWith", [Value::Text(part)]) => text.ends_with(&**part).into(),
        _ => return None,
    })
}
