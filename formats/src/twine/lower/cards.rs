//! Finds the cards that a title can name: passages, and the inline ones of `<<choices>>`.

use std::rc::Rc;

use storydeck_engine::internal::model::{Compare, Expr, ExprKind, Loose};
use storydeck_engine::{Span, Value};

use super::facts::Options;
use super::places::{self};
use super::value::{LIST, List, OBJECT, Val};
use super::{Card, Lower};
use crate::twine::build::{self, literal};
use crate::twine::markup::Clause;
use crate::twine::terms::{Status, Terms};

impl Lower<'_> {
    pub(super) fn passage(&self, number: usize) -> Card {
        let entry = &self.index.entries[number];
        let (title, span) = (entry.passage.title.as_str().into(), entry.passage.span);
        Card {
            title,
            number: Some(number),
            span,
            terms: entry.terms.clone(),
            nodes: entry.nodes.clone(),
        }
    }

    pub(super) fn current_card(&self) -> Rc<str> {
        self.frame.card.clone().unwrap_or_else(|| self.page_title().into())
    }

    /// Each title that a value can be, with the test of whether it is.
    pub(super) fn titles(
        &mut self,
        value: Val,
        span: Span,
        must_exist: bool,
    ) -> Vec<(Expr, String)> {
        let value = self.plain(value, span);
        if let Some(title) = build::constant(&value) {
            return Vec::from_iter(
                (title != Value::Unset).then(|| (literal(true, span), build::as_text(&title))),
            );
        }
        let options = self.facts.options(&value);
        let mut titles: Vec<_> = options.values.iter().map(build::as_text).collect();
        if options.is_open {
            let mut first = &value;
            while let [left, _] = build::operands(first) {
                first = left;
            }
            let is_joined = matches!(value.kind, ExprKind::Loose(Loose::Arith(_), _));
            let start = if let (ExprKind::Text(start), true) = (&first.kind, is_joined) {
                &**start
            } else {
                ""
            };
            let all = self.index.ordinary().map(|it| self.index.title_of(it));
            titles = all.filter(|it| it.starts_with(start)).map(String::from).collect();
        }
        if must_exist && !options.is_open {
            self.note_missing(&options, span);
        }
        titles.retain(|it| self.index.number(it).is_some() || self.choices.contains_key(&**it));
        let value = if matches!(value.kind, ExprKind::Name(_)) { value } else { self.store(value) };
        titles
            .into_iter()
            .map(|it| (build::compare(Compare::Equal, value.clone(), literal(&*it, span)), it))
            .collect()
    }

    /// Warns of the titles that a story variable is given and no passage has. One that is tested
    /// first may well hold a word such as "none".
    fn note_missing(&mut self, options: &Options, span: Span) {
        let Some(sources) = &options.sources else { return };
        // Each page has its own temporaries, but what flows into them is not told apart.
        let mut may_be_meant = sources.iter().any(|it| places::is_temporary(it));
        for (test, _) in self.guards.iter().flatten() {
            build::each_read(test, &mut |name| {
                may_be_meant |= sources.iter().any(|it| **it == *name)
            });
        }
        for title in options.values.iter().filter_map(Value::as_text).filter(|_| !may_be_meant) {
            let is_other = ["", OBJECT, LIST].contains(&title) || title.starts_with("choice ");
            if !is_other && self.index.number(title).is_none() {
                self.warn(self.index.missing(title, span));
            }
        }
    }

    /// Each card that a title or a list of them can name, with the test of whether it does.
    pub(super) fn cards(&mut self, value: Val, span: Span) -> Vec<(Expr, Card)> {
        let mut cards = Vec::new();
        for item in &self.list(value, span).items {
            for (when, title) in self.titles(item.value.clone(), span, true) {
                match self
                    .choices
                    .get(&*title)
                    .cloned()
                    .or(self.index.number(&title).map(|it| self.passage(it)))
                {
                    Some(card) => cards.push((build::all([item.when.clone(), when], span), card)),
                    // An inline choice of another passage.
                    None if title.starts_with("choice ") => {}
                    None => self.warn(self.index.missing(&title, span)),
                }
            }
        }
        cards
    }

    pub(super) fn with_card(
        &mut self,
        value: Val,
        span: Span,
        mut work: impl FnMut(&mut Self, &Card),
    ) {
        let (is_one, value) = (!self.is_list(&value), self.hold(value));
        let gotos = if is_one { self.gotos.len() } else { usize::MAX };
        for (when, card) in self.cards(value, span) {
            self.arm(gotos, |this| this.when(when, |this| work(this, &card)));
        }
    }

    pub(super) fn choices(&mut self, clauses: &[Clause]) {
        let (variable, span) = (clauses[0].raw.text(), clauses[0].span);
        let is_doubled = clauses.windows(2).any(|it| it.iter().all(|it| it.name == "when"));
        if is_doubled
            || places::of_variable(variable).is_none()
            || !clauses[0].contents.text().trim().is_empty()
        {
            let what = "`<<choices>>` takes one variable, and then only `<<when>>` and `<<offer>>` in turn";
            return drop(self.unknown_step(span, what));
        }
        let mut list = List::default();
        for pair in clauses.windows(2).filter(|it| it[1].name == "offer") {
            let (when, offer) =
                (Some(&pair[0].contents).filter(|_| pair[0].name == "when"), &pair[1]);
            let mut faults = Vec::new();
            let terms = Rc::new(Terms::of_choice(when, self.index.rules.has_dots, &mut faults));
            faults.into_iter().for_each(|it| self.warn(it));
            let title: Rc<str> =
                format!("choice {} of {variable} in {}", list.items.len() + 1, self.page_title())
                    .into();
            self.facts
                .shapes
                .tracked
                .extend((terms.status == Status::SingleUse).then(|| title.clone()));
            let value = Val::of(&*title, span);
            self.choices.insert(
                title.clone(),
                Card { title, number: None, span: offer.span, terms, nodes: offer.body.clone() },
            );
            list.names.extend(
                self.arguments(offer)
                    .first()
                    .and_then(Val::text)
                    .map(|it| (it.into(), value.clone())),
            );
            list.items.extend(List::of([value], span).items);
        }
        self.write_named(variable, list.into(), span);
    }
}
