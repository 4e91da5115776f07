//! Lowers a card's requirements, and warns where the library's quirks bite.

use storydeck_engine::internal::model::{Builtin, Compare, Expr, ExprKind};
use storydeck_engine::{Span, Value};

use super::places::{Known, SETUP, STORY, TEMPORARIES, child};
use super::value::Val;
use super::{Card, Life, Lower};
use crate::js;
use crate::twine::build::{self, literal};
use crate::twine::terms::{Prefix, Requirement, Status, Test, is_name};
use crate::twine::{Reading, quirk};

/// Names that every JavaScript object has, and the library's own variable.
const ALWAYS_SET: &[&str] = &[
    "QBN",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "toLocaleString",
    "toString",
    "valueOf",
];

impl Lower<'_> {
    /// Whether a card is visible, or available if `with_also`.
    pub(super) fn passes(&mut self, card: &Card, with_also: bool) -> Expr {
        let is_in = self.has_status(card, Status::SingleUse);
        let prefixes: &[_] = if with_also { &[Prefix::Req, Prefix::Also] } else { &[Prefix::Req] };
        let tests = self.requirements(card, prefixes, false, &is_in);
        build::all([is_in, tests], card.span)
    }

    /// Whether the requirements with these prefixes hold. They are rolled for only if `so_far` does.
    pub(super) fn requirements(
        &mut self,
        card: &Card,
        prefixes: &[Prefix],
        is_afresh: bool,
        so_far: &Expr,
    ) -> Expr {
        let outer = self.frame.card.replace(card.title.clone());
        let mut wanted: Vec<_> = card.terms.requirements.iter().collect();
        wanted.retain(|it| match it.prefix {
            Prefix::None => prefixes.contains(&Prefix::Req) && self.is_meant(it),
            prefix => prefixes.contains(&prefix),
        });
        wanted.sort_by_key(|it| odds(&it.test).is_some());
        let mut tests = Vec::new();
        for requirement in wanted {
            let test = match odds(&requirement.test) {
                Some(odds) => match build::chance(literal(odds, requirement.span)) {
                    sure if build::settled(&sure).is_some() => sure,
                    roll => {
                        let is_out = build::not(build::all(
                            tests.iter().cloned().chain([so_far.clone()]),
                            card.span,
                        ));
                        let what = format!("luck of {} with {}", card.title, requirement.written);
                        let luck = self.flag(&what, build::any([is_out, roll], requirement.span));
                        // Between deals it must not look like the test that failed.
                        let variables = &mut self.draft.variables;
                        build::each_read(&luck, &mut |it| {
                            variables.declare(it, Life::Scratch, Value::Unset, card.span).start =
                                true.into()
                        });
                        luck
                    }
                },
                None => self.requirement(&requirement.test, requirement, is_afresh),
            };
            let fails = build::settled(&test) == Some(false);
            tests.push(test);
            if fails {
                break;
            }
        }
        self.frame.card = outer;
        let span = card
            .terms
            .requirements
            .iter()
            .find(|it| it.prefix != Prefix::None)
            .map_or(card.span, |it| it.span);
        build::all(tests, span)
    }

    /// Whether a tag with no prefix counts as a requirement. One that looks like one is warned of.
    pub(super) fn is_meant(&mut self, requirement: &Requirement) -> bool {
        let titled = |title: &str| {
            self.index.number(title).or(self.index.number(&title.replace('_', " "))).is_some()
        };
        let (test, is_negated) = if let Test::Not(test) = &requirement.test {
            (&**test, true)
        } else {
            (&requirement.test, false)
        };
        let looks_it = match test {
            Test::Literal(name, ..) | Test::Variable(name, ..) => is_name(name),
            Test::Progress(name, ..) => self.facts.shapes.written.contains(&*child(SETUP, name)),
            Test::Passage(title) | Test::Visited(title) => titled(title),
            Test::Tagged(tag) => self.index.entries.iter().any(|it| it.passage.has_tag(tag)),
            Test::Random(_) => true,
            Test::Truthy(name) => {
                is_negated
                    && [STORY, TEMPORARIES]
                        .iter()
                        .any(|it| self.facts.shapes.written.contains(&*child(it, name)))
            }
            _ => false,
        };
        let counts = self.index.rules.reading == Reading::Documented;
        if looks_it {
            let (written, here) = (
                &requirement.written,
                if counts {
                    "here it is read as a requirement"
                } else {
                    "so it is ignored here too"
                },
            );
            let message =
                format!("TinyQBN ignores the tag `{written}`, which has no `req-`; {here}");
            self.warn(quirk(requirement.span, message, format!("write `req-{written}`")));
        }
        looks_it && counts
    }

    /// A requirement whose answer is the same on every page, since only story variables give it.
    pub(super) fn on_story_alone(&mut self, requirement: &Requirement) -> Option<Expr> {
        let mut is_alone = true;
        match if let Test::Not(inner) = &requirement.test { inner } else { &requirement.test } {
            Test::Code(code) => code.lone()?.walk(&mut |it| {
                is_alone &= it.name().is_none_or(|name| name.starts_with('$'))
                    && !matches!(it.kind, js::ExprKind::Call(..));
            }),
            Test::Literal(name, ..) | Test::Progress(name, ..) | Test::Truthy(name) => {
                is_alone = !self.facts.shapes.written.contains(&*child(TEMPORARIES, name));
            }
            Test::Visited(_) => {}
            _ => return None,
        }
        let mut test = None;
        let steps = self.collect(|this| {
            test = is_alone.then(|| this.requirement(&requirement.test, requirement, false))
        });
        let test = test.filter(|it| steps.is_empty() && build::settled(it).is_none())?;
        build::each_term(&test, &mut |it| is_alone &= !matches!(it.kind, ExprKind::Unknown(_)));
        is_alone.then_some(test)
    }

    fn requirement(&mut self, test: &Test, whole: &Requirement, is_afresh: bool) -> Expr {
        let span = whole.span;
        match test {
            Test::Code(code) if is_afresh => {
                // What is known of the variables that it names must not settle it.
                let mut places = Vec::new();
                code.parsed.iter().flatten().for_each(|it| {
                    it.walk(&mut |part| {
                        places.extend(part.name().and_then(super::places::of_variable))
                    })
                });
                places.retain(|place| {
                    self.known.get(&**place).is_none_or(
                        |it| matches!(it, Known::Is(value) if value.constant().is_some()),
                    )
                });
                let known = self.known.clone();
                self.forget(&places.iter().map(|it| it.as_str().into()).collect::<Vec<_>>());
                let test = self.run_test(code);
                self.known = known;
                test
            }
            Test::Code(code) => self.run_test(code),
            Test::Not(inner) => build::not(self.requirement(inner, whole, is_afresh)),
            Test::Passage(title) => {
                let spaced = title.replace('_', " ");
                if self.index.number(title).or(self.index.number(&spaced)).is_none() {
                    self.warn(self.index.missing(&spaced, span));
                }
                literal(
                    [title, &spaced].iter().any(|it| *it == self.title_for_requirements()),
                    span,
                )
            }
            Test::Tagged(tag) => literal(
                self.page.is_some_and(|it| self.index.entries[it].passage.has_tag(tag)),
                span,
            ),
            Test::Visited(written) => self.visited(written, span),
            Test::Literal(name, op, text) => self.against_literal(name, *op, text, is_afresh, span),
            Test::Variable(name, op, other) => {
                let rules = self.index.rules;
                let works = rules.is_mended || rules.reading == Reading::Documented;
                if *op != Compare::Equal && !rules.is_mended {
                    let here = if works {
                        "here it compares as it is named"
                    } else {
                        "and so it does here"
                    };
                    let message = format!(
                        "upstream TinyQBN has this operator wrong, and tests equality; {here}"
                    );
                    self.warn(quirk(
                        span,
                        message,
                        "write it in a comment block, as in `/*QBN req: $a gt $b */`",
                    ));
                }
                let [a, b] = [name, other].map(|it| self.required(it, is_afresh, span));
                self.compare(if works { *op } else { Compare::Equal }, a, b, span)
            }
            Test::Progress(name, op, step) => self.against_step(name, *op, step, is_afresh, span),
            Test::Truthy(name) if ALWAYS_SET.contains(&&**name) => literal(true, span),
            Test::Truthy(name) => {
                let value = self.required(name, is_afresh, span);
                self.truth(value, span)
            }
            Test::Random(_) | Test::Fault => {
                self.doubtful(literal(true, span), span, "this requirement cannot be read")
            }
        }
    }

    fn visited(&mut self, written: &str, span: Span) -> Expr {
        let cut = written.split('-').next().unwrap_or(written);
        let title =
            if self.index.rules.visits_have_spaces { cut.replace('_', " ") } else { cut.into() };
        let number = self.index.number(&title);
        let meant = [written.to_owned(), written.replace('_', " ")]
            .into_iter()
            .find(|it| self.index.number(it).is_some());
        match meant {
            Some(meant) if meant != title => {
                let message = format!(
                    "TinyQBN takes this to ask about a passage `{title}`, and not `{meant}`"
                );
                self.warn(quirk(
                    span,
                    message,
                    format!("write `/*QBN req: visited(\"{meant}\") */`"),
                ));
            }
            None if number.is_none() => self.warn(self.index.missing(&title, span)),
            _ => {}
        }
        build::against(self.visits(number, span), Compare::Above, 0.0)
    }

    /// The temporary of this name if it holds anything, and else the story variable.
    pub(super) fn required(&mut self, name: &str, is_afresh: bool, span: Span) -> Val {
        let has_dots = self.index.rules.has_dots;
        let [temporary, story] = [TEMPORARIES, STORY].map(|it| child(it, name));
        let [is_temporary, is_story] =
            [&temporary, &story].map(|it| self.facts.shapes.written.contains(&**it));
        let is_plain = if has_dots { name.split('.').all(is_name) } else { is_name(name) };
        if !is_plain || name.starts_with('_') && !is_story && !is_temporary {
            let message = format!("this asks for a variable called `{name}`, and none is");
            let hint = "leave out any `$` or `_`, check the operator's spelling, and test a field in a comment block";
            self.warn(quirk(span, message, hint));
            return Val::unset(span);
        }
        let mut read = |place: &str| {
            if is_afresh { self.read_afresh(place, span) } else { self.read(place, span) }
        };
        match (is_temporary, is_story) {
            (false, _) => read(&story),
            (true, false) => {
                let value = read(&temporary);
                self.map(value, span, |_, it| if it == Val::Null { Val::unset(span) } else { it })
            }
            (true, true) => {
                let (first, second) = (read(&temporary), read(&story));
                Val::choose(self.is_unset(first.clone(), span), second, first)
            }
        }
    }

    fn against_literal(
        &mut self,
        name: &str,
        op: Compare,
        text: &str,
        is_afresh: bool,
        span: Span,
    ) -> Expr {
        let value = self.required(name, is_afresh, span);
        let plain = self.plain(value.clone(), span);
        self.warn_of_literal(name, &plain, op, text, span);
        let as_written = self.compare(op, value.clone(), Val::of(text, span), span);
        if !text.contains('_') {
            return as_written;
        }
        let is_number = build::same(build::call(Builtin::TypeOf, plain), &"number".into());
        let as_number = self.compare(op, value, Val::of(text.replacen('_', ".", 1), span), span);
        if build::as_number(&text.replacen('_', ".", 1).into()).is_nan()
            && matches!(op, Compare::Equal | Compare::Unequal)
        {
            return as_written;
        }
        let cases = [
            build::all([is_number.clone(), as_number], span),
            build::all([build::not(is_number), as_written], span),
        ];
        build::any(cases, span)
    }

    fn warn_of_literal(&mut self, name: &str, value: &Expr, op: Compare, text: &str, span: Span) {
        let number = build::as_number(&text.into());
        let is_unsure = !self.known.get(name).is_some_and(Known::is_set)
            && self.facts.shapes.written.contains(name);
        let (message, hint) = match text {
            "true" | "false"
                if self
                    .facts
                    .options(value)
                    .values
                    .iter()
                    .any(|it| matches!(it, Value::Flag(_))) =>
            {
                (
                    format!("to TinyQBN, true and false never equal the text `{text}`"),
                    format!("write `req-{name}` or `req-not-{name}`"),
                )
            }
            _ if text.ends_with("_000") && text.starts_with(|it: char| it.is_ascii_digit()) => (
                format!("TinyQBN takes the `_` of `{text}` for a decimal point"),
                "leave it out".into(),
            ),
            _ if is_unsure
                && self.page.is_some()
                && op != Compare::Unequal
                && op.holds(0.0, number) =>
            {
                (
                    format!(
                        "`{name}` may not be set yet, and unset is not 0: until it is set, this fails"
                    ),
                    format!("add `<<set ${name} to 0>>` to `StoryInit`"),
                )
            }
            _ => return,
        };
        self.warn(quirk(span, message, hint));
    }

    /// The steps of a progress, each with the form in which a tag can name it.
    pub(super) fn sequence(&mut self, name: &str, span: Span) -> Option<Vec<[String; 2]>> {
        let list = self.list_at(&child(SETUP, name), span);
        let step = |text: &str| {
            [text.into(), text.replace(|it: char| !it.is_ascii_alphanumeric() && it != '_', "")]
        };
        let steps: Option<Vec<_>> = list.items.iter().map(|it| it.value.text().map(step)).collect();
        steps.filter(|it| !it.is_empty() && list.order == super::value::Order::Fixed)
    }

    fn against_step(
        &mut self,
        name: &str,
        op: Compare,
        step: &str,
        is_afresh: bool,
        span: Span,
    ) -> Expr {
        let steps = self.sequence(name, span).unwrap_or_default();
        let Some(wanted) = position(&steps, step) else {
            let what = match steps.is_empty() {
                true => format!(
                    "`{name}` has no `<<progress>>`, so TinyQBN stops the deal with an error"
                ),
                false => format!(
                    "`{name}` has no step `{step}`, so TinyQBN stops the deal with an error"
                ),
            };
            return self.doubtful(literal(false, span), span, what);
        };
        let value = self.required(name, is_afresh, span);
        let value = self.plain(value, span);
        let options = self.facts.options(&value);
        let mut texts: Vec<_> = steps.iter().flatten().collect();
        texts.dedup();
        texts.retain(|it| {
            options.is_open
                || options.values.contains(&it.as_str().into())
                || steps.iter().any(|step| step[0] == **it)
        });
        texts
            .retain(|it| position(&steps, it).is_some_and(|at| op.holds(at as f64, wanted as f64)));
        build::any(
            texts.into_iter().map(|it| build::same(value.clone(), &it.as_str().into())),
            span,
        )
    }
}

pub(super) fn position(steps: &[[String; 2]], text: &str) -> Option<usize> {
    steps.iter().position(|step| step.iter().any(|it| it == text))
}

/// The odds of a `random-`.
fn odds(test: &Test) -> Option<f64> {
    match test {
        Test::Random(percent) => Some((percent / 100.0).min(1.0)),
        Test::Not(inner) => odds(inner).map(|it| 1.0 - it),
        _ => None,
    }
}
