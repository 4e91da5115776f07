//! Lowers `QBN.cards`, `QBN.filter` and `<<fillhand>>`.

use storydeck_engine::internal::model::{Arith, Compare, Contender, Expr, Name, Step};
use storydeck_engine::{Span, Value};

use super::loops::Lot;
use super::value::{Item, List, Order, Val};
use super::{Card, Lower, places};
use crate::twine::build::{self, literal};
use crate::twine::markup::Clause;
use crate::twine::quirk;
use crate::twine::terms::{IMPORTANT, Prefix, Status, URGENT};

/// The most cards that are drawn to a limit which is known only as it runs.
const MOST_DRAWN: usize = 16;

/// A card that a deal may find visible.
struct Hopeful {
    card: Card,
    /// Its requirements, and whether it was visible.
    tests: Expr,
    is_seen: Expr,
    priority: Expr,
}

impl Lower<'_> {
    /// A hand from the whole deck, or from these cards.
    pub(super) fn deal(
        &mut self,
        from: Option<Val>,
        limit: Val,
        is_ordered: Val,
        with_also: bool,
        span: Span,
    ) -> Val {
        let mut order = Order::Fixed;
        let offered = match from {
            Some(from) => {
                let list = self.list(from, span);
                order = list.order;
                self.cards(Val::List(list), span)
            }
            None => {
                let mut numbers: Vec<_> = self.index.ordinary().collect();
                // JavaScript lists the keys that are whole numbers first.
                let as_number =
                    |title: &str| title.parse::<u32>().ok().filter(|it| it.to_string() == title);
                numbers.sort_by_key(|&it| {
                    as_number(self.index.title_of(it)).map_or(u64::MAX, u64::from)
                });
                numbers.into_iter().map(|it| (literal(true, span), self.passage(it))).collect()
            }
        };
        let mut hopefuls: Vec<_> = offered
            .into_iter()
            .filter_map(|(when, card)| self.hopeful(when, card, with_also))
            .collect();
        hopefuls.sort_by(|a, b| b.card.terms.priority.total_cmp(&a.card.terms.priority));

        let ranks = |it: &Hopeful, rank| build::against(it.priority.clone(), Compare::Equal, rank);
        let urgent =
            hopefuls.iter().map(|it| build::all([it.is_seen.clone(), ranks(it, URGENT)], span));
        let is_calm = build::not(self.flag("coming of an urgent card", build::any(urgent, span)));
        let item = |it: &Hopeful| {
            let when = build::all(
                [it.is_seen.clone(), build::any([ranks(it, URGENT), is_calm.clone()], span)],
                span,
            );
            Item {
                is_first: ranks(it, IMPORTANT),
                ..Item::new(Val::of(&*it.card.title, it.card.span), when)
            }
        };
        let mut list = List { items: hopefuls.iter().map(item).collect(), ..List::default() };
        self.limit(&mut list, limit, None, span);
        self.tell_of(&hopefuls, &list, span);
        list.items.retain(|it| build::settled(&it.when) != Some(false));

        let is_reranked = hopefuls.iter().any(|it| build::constant(&it.priority).is_none());
        list.order = match build::settled(&self.truth(is_ordered, span)) {
            Some(false) => return self.shuffled(list, span).into(),
            Some(true) if !is_reranked => order,
            _ => Order::Lost,
        };
        list.into()
    }

    fn hopeful(&mut self, is_offered: Expr, card: Card, with_also: bool) -> Option<Hopeful> {
        let span = card.span;
        self.spent += 1;
        if card.terms.status == Status::Out && !self.facts.shapes.tracked.contains(&card.title) {
            return None;
        }
        let is_afresh =
            card.number.zip(self.facts.undealt.as_ref()).is_some_and(|(it, all)| all.contains(&it));
        let is_in = build::all([is_offered, self.in_deck(&card)], span);
        let prefixes: &[_] = if with_also { &[Prefix::Req, Prefix::Also] } else { &[Prefix::Req] };
        let tests = self.requirements(&card, prefixes, is_afresh, &is_in);
        let priority = self.priority(&card);
        let is_ranked = build::against(priority.clone(), Compare::AtLeast, 0.0);
        let is_seen = build::all([tests.clone(), is_in.clone(), is_ranked], span);
        let may_be = build::settled(&is_seen) != Some(false);
        card.number
            .into_iter()
            .for_each(|it| *self.facts.considered.entry(it).or_default() |= may_be);
        may_be.then_some(())?;
        self.note_still_in_deck(&card);
        let is_seen = self.flag(&format!("dealing of {}", card.title), is_seen);
        // The engine itself tells of a card that has had its one play.
        let is_tracked = self.facts.shapes.tracked.contains(&card.title);
        let tests = if is_tracked { build::all([tests, is_in], span) } else { tests };
        Some(Hopeful { priority: self.hold_plain(priority), card, tests, is_seen })
    }

    /// Keeps a uniform pick of the items, important ones first. The limit is never above `most`.
    fn limit(&mut self, list: &mut List, limit: Val, most: Option<usize>, span: Span) {
        let limit = self.plain(limit, span);
        let is_none = build::any(
            [Value::Unset, false.into()].map(|it| build::same(limit.clone(), &it)),
            span,
        );
        let limit = build::arith(Arith::Multiply, limit, literal(1, span));
        let is_over = build::all(
            [
                build::not(is_none.clone()),
                build::compare(Compare::Above, list.length(span), limit.clone()),
            ],
            span,
        );
        let fixed =
            build::constant(&limit).map(|it| build::as_number(&it).max(0.0).ceil() as usize);
        if build::settled(&is_none) == Some(true) || fixed.is_some_and(|it| it >= list.items.len())
        {
            return;
        }
        let (is_over, limit) = (self.flag("crowding of a hand", is_over), self.hold_plain(limit));
        let (mut rooms, mut lots) = (Vec::new(), Vec::new());
        for item in &mut list.items {
            let room = self.scratch(
                &format!("room for {} in the hand", item.value.text().unwrap_or("it")),
                span,
            );
            self.set(&room, build::not(is_over.clone()));
            let has_room = build::name(&room, span);
            lots.push(Lot {
                is_left: build::all([item.when.clone(), build::not(has_room.clone())], span),
                is_first: item.is_first.clone(),
            });
            item.when = build::all([item.when.clone(), has_room], span);
            rooms.push(room);
        }
        let counter = self.scratch("count of a draw", span);
        let rounds = fixed.or(most).unwrap_or(MOST_DRAWN).min(lots.len());
        let wants = |round: usize| {
            build::all(
                [is_over.clone(), build::against(limit.clone(), Compare::Above, round as f64)],
                span,
            )
        };
        for round in 0..rounds {
            self.when(wants(round), |this| {
                this.draw(&lots, &counter, span, |at| {
                    vec![build::set(&rooms[at], literal(true, span))]
                })
            });
        }
        if rounds < lots.len() && fixed.or(most).is_none() {
            let what = format!("a limit that varies is followed only up to {MOST_DRAWN} cards");
            self.when(wants(rounds), |this| drop(this.unknown_step(span, what)));
        }
        list.most = fixed;
    }

    /// Lets the simulator count what was eligible and dealt.
    fn tell_of(&mut self, hopefuls: &[Hopeful], list: &List, span: Span) {
        let mut contenders = Vec::new();
        for (it, item) in hopefuls.iter().zip(&list.items).filter(|it| it.0.card.number.is_some()) {
            // The library does not test `also-` as it deals, so none of that may run here.
            let (mut needs, known) = (literal(true, span), self.known.clone());
            let steps = self.collect(|this| {
                needs = this.requirements(&it.card, &[Prefix::Also], false, &literal(true, span))
            });
            self.known = known;
            contenders.push(Contender {
                card: Name::new(&*it.card.title, span),
                when: it.tests.clone(),
                needs: if steps.is_empty() { needs } else { literal(true, span) },
                taken: item.when.clone(),
                priority: it.card.terms.priority,
            });
        }
        if !contenders.is_empty() {
            self.spent += contenders.len();
            self.emit(Step::Dealt(contenders));
        }
    }

    /// `<<fillhand $hand 3 cards>>`, or a tutorial's `<<fillhand $hand limit 3>>`.
    pub(super) fn fill_hand(&mut self, clause: &Clause) {
        let span = clause.span;
        let written = |nth: usize| clause.arguments.get(nth).map_or("", |it| it.written.text());
        let name = written(0).trim_matches(['"', '\'']);
        let mut given =
            self.arguments(clause).into_iter().skip(1 + usize::from(written(1) == "limit"));
        let (limit, cards) = (given.next().unwrap_or(Val::unset(span)), given.next());
        let is_tutorials = cards.is_none();
        let hand = self.read_named(name, span);
        let is_missing = build::not(self.truth(hand.clone(), span));
        if is_tutorials {
            let message = "TinyQBN cannot run this form of `<<fillhand>>`; here it fills the hand with available cards";
            self.warn(quirk(
                span,
                message,
                "write ``<<fillhand $hand 3 `QBN.cards()`>>``, after `<<set $hand to []>>`",
            ));
            self.when(is_missing, |this| this.write_named(name, List::default().into(), span));
        } else if !places::of_variable(name)
            .is_some_and(|it| self.facts.shapes.written.contains(&*it))
        {
            let message = format!(
                "TinyQBN's `<<fillhand>>` fails unless the hand is a list already, and nothing sets `{name}`"
            );
            return self.warn(quirk(
                span,
                message,
                format!("add `<<set {name} to []>>` to `StoryInit`"),
            ));
        }
        let cards = cards
            .unwrap_or_else(|| self.deal(None, Val::unset(span), Val::of(true, span), true, span));
        let hand = self.read_named(name, span);
        self.each_case(hand, span, |this, hand| {
            let Val::Ref(place) = &hand else { return };
            let (held, cards) = (this.list(hand.clone(), span), this.list(cards.clone(), span));
            let mut new = List::default();
            for (title, item) in this.as_constants(&cards, span) {
                let is_held = held
                    .items
                    .iter()
                    .filter(|it| it.value.constant().as_ref() == Some(&title))
                    .map(|it| it.when.clone());
                let is_new = build::all([item.when, build::not(build::any(is_held, span))], span);
                new.items
                    .push(Item::new(item.value, this.flag("card that is not yet held", is_new)));
            }
            let (most, limit) =
                (limit.constant().and_then(|it| it.as_number()), this.plain(limit.clone(), span));
            if build::constant(&limit) != Some(Value::Unset) {
                let room = Val::Plain(build::arith(Arith::Subtract, limit, held.length(span)));
                this.limit(&mut new, room, most.map(|it| it.ceil() as usize), span);
            }
            for (title, item) in this.as_constants(&new, span) {
                this.when(item.when, |this| this.push(place, &title, true, Order::Shuffled, span));
            }
        });
    }
}
