//! Lowers the library's macros and widgets: showing cards, and changing the deck.

use std::rc::Rc;

use storydeck_engine::internal::model::{
    Arith, Builtin, Compare, Expr, ExprKind, Loose, Name, Step, Subject,
};
use storydeck_engine::{Span, Value};

use super::facts::Options;
use super::places::{self, SETUP, child};
use super::requirements::position;
use super::value::{LIST, List, OBJECT, Val};
use super::{Card, Lower};
use crate::twine::build::{self, literal};
use crate::twine::markup::Clause;
use crate::twine::quirk;
use crate::twine::terms::{IMPORTANT, Prefix, Status, Terms, URGENT, is_name};

pub(super) const COVER: &str = "_qbn_cover";

/// The widgets that authors paste in.
const WIDGETS: &[&str] = &[
    "cover",
    "content",
    "linkto",
    "coverbox",
    "contentbox",
    "linkbox",
    "cardrow",
    "cardcolumn",
    "cardlist",
    "linkif",
    "linkcontents",
    "comma",
];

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

    fn status_flag(&mut self, card: &Card, least: Status) -> String {
        let name = match least {
            Status::Sticky => format!("(stickiness of {})", card.title),
            _ => format!("(place of {} in the deck)", card.title),
        };
        self.kept(&name, card.terms.status >= least, card.span);
        name
    }

    /// Whether a card is in the deck.
    pub(super) fn in_deck(&mut self, card: &Card) -> Expr {
        let span = card.span;
        if self.facts.shapes.tracked.contains(&card.title) {
            let flag = self.status_flag(card, Status::SingleUse);
            self.touched.push((flag.as_str().into(), false));
            return build::boolean(build::name(&flag, span));
        }
        match (card.terms.status, card.number) {
            (Status::SingleUse, _) if self.showing.contains(&card.title) => literal(true, span),
            (Status::SingleUse, Some(number))
                if self.page != Some(number) || self.sharers.is_some() =>
            {
                self.touched.push((format!("(plays of {})", card.title).into(), false));
                let plays =
                    ExprKind::Played(Box::new(Subject::Card(Name::new(&*card.title, span))));
                build::against(Expr::new(plays, span), Compare::Equal, 0.0)
            }
            (status, _) => literal(status == Status::Sticky, span),
        }
    }

    /// A card's play is counted before the library discards it, so in between its plays cannot say.
    pub(super) fn note_still_in_deck(&mut self, card: &Card) {
        if card.terms.status == Status::SingleUse && self.showing.contains(&card.title) {
            self.facts.shapes.tracked.insert(card.title.clone());
        }
    }

    pub(super) fn has_status(&mut self, card: &Card, least: Status) -> Expr {
        self.note_still_in_deck(card);
        match least {
            Status::Sticky if self.facts.shapes.tracked.contains(&card.title) => {
                build::boolean(build::name(&self.status_flag(card, least), card.span))
            }
            Status::Sticky => literal(card.terms.status == least, card.span),
            _ => self.in_deck(card),
        }
    }

    fn set_status(&mut self, card: &Card, is_in: Expr, is_sticky: Option<Expr>) {
        self.facts.shapes.tracked.insert(card.title.clone());
        for (least, value) in [(Status::SingleUse, Some(is_in)), (Status::Sticky, is_sticky)] {
            let flag = self.status_flag(card, least);
            self.touched.push((flag.as_str().into(), true));
            value.into_iter().for_each(|it| self.set(&flag, it));
        }
    }

    /// Takes a card out of the deck, unless it is sticky.
    pub(super) fn discard(&mut self, card: &Card) {
        if self.facts.shapes.tracked.contains(&card.title) {
            let stays = self.has_status(card, Status::Sticky);
            self.set_status(card, stays, None);
        }
    }

    pub(super) fn priority(&mut self, card: &Card) -> Expr {
        match self.facts.shapes.reranked.contains(&card.title) {
            true => {
                self.kept(&format!("(priority of {})", card.title), card.terms.priority, card.span)
            }
            false => literal(card.terms.priority, card.span),
        }
    }

    fn include_card(&mut self, card: &Card, span: Span) {
        let outer = self.frame.card.replace(card.title.clone());
        self.text_of(&card.title, &card.nodes, span);
        self.frame.card = outer;
    }

    fn content(&mut self, card: &Card, span: Span) {
        let within = self.showing.len();
        if self.showing.contains(&card.title) && self.within.contains(&card.title)
            || within >= self.most_contents
        {
            return drop(
                self.unknown_step(span, "cards that show one another without end are not followed"),
            );
        }
        self.has_nested_contents |= within > 0;
        if card.terms.requirements.iter().any(|it| it.prefix == Prefix::Also)
            && card.number.is_some()
        {
            let message =
                format!("`<<content>>` shows `{}` even when its `also-` fails", card.title);
            self.warn(quirk(
                span,
                message,
                "show its cover and `<<linkcontents>>`, or test `QBN.available` first",
            ));
        }
        self.showing.push(card.title.clone());
        let steps = self.collect(|this| {
            match this.index.widgets.get("content").filter(|it| it.has_effects) {
                Some(own) => {
                    this.widget("content", &own.body, vec![Val::of(&*card.title, span)], None, span)
                }
                None => {
                    this.assign(COVER, Val::unset(span), span);
                    this.include_card(card, span);
                    this.discard(card);
                }
            }
        });
        self.showing.pop();
        match card.number.filter(|&it| !self.index.entries[it].is_special) {
            Some(number) => {
                self.draft.shown.insert(number);
                self.note_write(&card.title);
                self.touched.push((format!("(plays of {})", card.title).into(), true));
                self.emit(Step::Inline(Name::new(&*card.title, span), steps));
            }
            None => self.steps.extend(steps),
        }
    }

    /// Runs one of the library's widgets, or a macro that takes only values. Says whether it is one.
    pub(super) fn library_call(&mut self, name: &str, given: &[Val], span: Span) -> bool {
        let own = self.index.widgets.get(name).filter(|it| it.has_effects && name != "content");
        if own.is_some() && WIDGETS.contains(&name) {
            return false;
        }
        let nth = |nth: usize| given.get(nth).cloned().unwrap_or(Val::unset(span));
        let or_current = |this: &Self, at: usize| {
            given.get(at).cloned().unwrap_or(Val::of(&*this.current_card(), span))
        };
        match name {
            "includecard" => self.with_card(nth(0), span, |this, card| {
                this.draft.included.extend(card.number);
                this.include_card(card, span);
            }),
            "cover" => self.with_card(nth(0), span, |this, card| {
                this.assign(COVER, Val::of(true, span), span);
                this.include_card(card, span);
                this.assign(COVER, Val::unset(span), span);
            }),
            "content" => self.with_card(nth(0), span, |this, card| this.content(card, span)),
            "linkto" => self.with_card(nth(0), span, |this, card| {
                this.link_to_card(card, Val::of(&*card.title, span), card.span)
            }),
            "coverbox" | "contentbox" | "linkbox" => {
                self.call_macro(
                    if name == "linkbox" { "linkto" } else { name.trim_end_matches("box") },
                    given.to_vec(),
                    span,
                );
                self.words("\n");
            }
            "includeall" | "cardrow" | "cardcolumn" | "cardlist" => {
                self.show_all(name, nth(0), &nth(1), &nth(2), span)
            }
            "linkif" => {
                let (test, label) =
                    (self.truth(nth(0), span), given.get(2).cloned().unwrap_or(nth(1)));
                let link = |this: &mut Self| {
                    this.with_card(nth(1), span, |this, card| {
                        this.link_to_card(card, label.clone(), span)
                    })
                };
                self.branch(test, link, |this| this.print(label.clone(), span));
            }
            "linkcontents" => self.with_card(or_current(self, 1), span, |this, card| {
                let (test, title) = (this.passes(card, true), Val::of(&*card.title, span));
                let label = given.first().cloned().unwrap_or(title.clone());
                this.call_macro("linkif", vec![Val::Plain(test), title, label], span);
            }),
            "requirements" => self.with_card(or_current(self, 0), span, |this, card| {
                let listed = card.terms.requirements.iter().filter(|it| it.prefix != Prefix::None);
                this.words(&listed.map(|it| &*it.written).collect::<Vec<_>>().join(", "));
            }),
            "comma" => self.words(", "),
            "addcard" => self.add_card(nth(0), nth(1), span),
            "removecard" => self.remove_card(nth(0), nth(1), span),
            "cardpriority" => self.rerank(nth(0), nth(1), span),
            "progress" if let Some(variable) = nth(0).text() => {
                self.write_field(
                    SETUP,
                    variable.trim_start_matches(['$', '_']),
                    List::of(given[1..].to_vec(), span).into(),
                    span,
                );
                self.write_named(variable, nth(1), span);
            }
            "advance" if let Some(variable) = nth(0).text() => self.advance(variable, nth(1), span),
            _ => return false,
        }
        true
    }

    fn show_all(&mut self, name: &str, cards: Val, wrapper: &Val, between: &Val, span: Span) {
        let usual = if matches!(name, "cardrow" | "cardcolumn") { "contentbox" } else { "content" };
        let wrapper = match (wrapper.text(), wrapper.constant()) {
            (Some(wrapper), _) if !wrapper.is_empty() => wrapper,
            (_, Some(_)) => usual,
            _ if *wrapper == Val::Null => usual,
            _ => {
                return drop(self.unknown_step(
                    span,
                    "a wrapper that is chosen as the story runs is not followed",
                ));
            }
        };
        let between = match between.text() {
            _ if name == "cardlist" => ", ",
            Some(name) if self.index.widgets.contains_key(name) || name == "comma" => ", ",
            other => other.filter(|it| !it.contains(['<', '['])).unwrap_or(" "),
        };
        let (list, mut earlier) = (self.list(cards, span), Vec::new());
        let has_commas = !between.trim().is_empty();
        self.each(&list, span, &mut |this, item| {
            let follows = if has_commas {
                build::any(earlier.iter().rev().take(32).cloned(), span)
            } else {
                literal(true, span)
            };
            this.when(follows, |this| this.words(between));
            earlier.push(item.when.clone());
            this.call_macro(wrapper, vec![item.value.clone()], span);
        });
    }

    fn add_card(&mut self, title: Val, is_sticky: Val, span: Span) {
        let is_sticky = self.truth(is_sticky, span);
        self.with_card(title, span, |this, card| {
            if card.terms.status == Status::Sticky && build::settled(&is_sticky) == Some(false) {
                let message = format!("this makes the sticky card `{}` single-use", card.title);
                this.warn(quirk(span, message, "to keep it sticky, add `true` after its title"));
            }
            this.set_status(card, literal(true, span), Some(is_sticky.clone()));
        });
    }

    fn remove_card(&mut self, title: Val, always: Val, span: Span) {
        if always.constant() == Some(0.into()) {
            self.warn(quirk(
                span,
                "this removes even a sticky card, since 0 is not `false`",
                "write `false`",
            ));
        }
        let spares_sticky = build::same(self.plain(always, span), &false.into());
        self.with_card(title, span, |this, card| {
            // The library's own `content` ends so, and a card's play has seen to that.
            if build::settled(&spares_sticky) == Some(true)
                && this.showing.last() == Some(&card.title)
            {
                return this.discard(card);
            }
            let stays =
                build::all([spares_sticky.clone(), this.has_status(card, Status::Sticky)], span);
            this.set_status(card, stays.clone(), Some(stays));
        });
    }

    fn rerank(&mut self, title: Val, level: Val, span: Span) {
        const LEVELS: [(&str, f64); 3] =
            [("normal", 0.0), ("important", IMPORTANT), ("urgent", URGENT)];
        if level.text().is_some_and(|level| LEVELS.iter().all(|it| it.0 != level)) {
            let message = "TinyQBN never deals a card with this priority";
            self.warn(quirk(span, message, "write \"normal\", \"important\" or \"urgent\""));
        }
        let level = self.plain(level, span);
        let ranks = LEVELS.map(|(name, rank)| {
            build::arith(
                Arith::Multiply,
                build::same(level.clone(), &name.into()),
                literal(rank + 1.0, span),
            )
        });
        let rank = build::sum(ranks.into_iter().chain([literal(-1, span)]), span);
        self.with_card(title, span, |this, card| {
            this.facts.shapes.reranked.insert(card.title.clone());
            if let ExprKind::Name(quality) = this.priority(card).kind {
                this.touched.push(((*quality).into(), true));
                this.set(&quality, rank.clone());
            }
        });
    }

    fn advance(&mut self, variable: &str, by: Val, span: Span) {
        let steps =
            self.sequence(variable.trim_start_matches(['$', '_']), span).unwrap_or_default();
        if by.constant() == Some(0.into()) {
            self.warn(quirk(
                span,
                "to TinyQBN, advancing by 0 is advancing by 1",
                "leave this out",
            ));
        }
        let now = self.read_named(variable, span);
        let (now, mut cases) = (self.plain(now, span), Vec::new());
        for (is_asked, by) in self.constants(by, span) {
            let wanted = by.as_text().map(|step| position(&steps, step));
            if steps.is_empty() || wanted == Some(None) {
                let what = format!(
                    "`{variable}` has no such progress or step, so TinyQBN stops with an error"
                );
                return drop(self.unknown_step(span, what));
            }
            let count =
                Some(build::as_number(&by)).filter(|it| *it != 0.0 && !it.is_nan()).unwrap_or(1.0);
            for (at, step) in steps.iter().enumerate() {
                let to =
                    wanted.flatten().map_or((at as f64 + count).max(0.0) as usize, |it| it.max(at));
                let is_there = build::all(
                    [is_asked.clone(), build::same(now.clone(), &step[0].as_str().into())],
                    span,
                );
                cases.push((is_there, literal(&*steps[to.min(steps.len() - 1)][0], span)));
            }
        }
        let next = build::loose(Loose::Call(Builtin::Else), build::one_of(cases, span), now);
        self.write_named(variable, Val::Plain(next), span);
    }

    pub(super) fn range(&mut self, clause: &Clause) {
        let (span, given) = (clause.span, self.arguments(clause));
        let variable =
            clause.arguments.first().map_or("", |it| it.written.text().trim_matches(['"', '\'']));
        let marks: Option<Vec<_>> = given.iter().skip(1).map(Val::constant).collect();
        let Some((marks, name)) =
            marks.filter(|it| is_range(it)).zip(variable.strip_prefix(['$', '_']))
        else {
            let what = "this is not a variable and then rising numbers with labels between, all written out";
            return drop(self.unknown_step(span, what));
        };
        let value = self.read_named(variable, span);
        let value = self.primitive(value, 0.into(), span);
        let (mut bands, mut label, mut passed) =
            (Vec::<(Option<&str>, Vec<Expr>)>::new(), None, literal(true, span));
        for mark in marks.iter().map(Some).chain([None]) {
            let is_below = match mark {
                Some(Value::Text(text)) => {
                    label = Some(&**text);
                    continue;
                }
                Some(end) => build::against(value.clone(), Compare::Below, build::as_number(end)),
                None => literal(true, span),
            };
            let within = build::all(
                [std::mem::replace(&mut passed, build::not(is_below.clone())), is_below],
                span,
            );
            let label = label.take();
            match bands.iter_mut().find(|it| it.0 == label) {
                Some(band) => band.1.push(within),
                None => bands.push((label, vec![within])),
            }
        }
        for (label, within) in bands {
            self.when(build::any(within, span), |this| {
                let flag = format!("{}_{name}", label.unwrap_or("undefined"));
                if is_name(&flag) {
                    this.assign(&child(places::TEMPORARIES, &flag), Val::of(true, span), span);
                }
                this.assign(
                    &format!("_{name}_range"),
                    Val::of(label.map_or(Value::Unset, Value::from), span),
                    span,
                );
            });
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

fn is_range(marks: &[Value]) -> bool {
    let numbers: Vec<_> = marks.iter().filter_map(Value::as_number).collect();
    marks.len() >= 2
        && marks.iter().all(|it| matches!(it, Value::Number(_) | Value::Text(_)))
        && numbers.is_sorted_by(|a, b| a < b)
        && !marks.windows(2).any(|it| it.iter().all(|it| it.as_text().is_some()))
}
