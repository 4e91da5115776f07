//! Loops and shuffles, written out round by round since steps only go forwards.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Arith, Compare, Expr, ExprKind, Loose, Step};

use super::Lower;
use super::places::Known;
use super::value::{Item, List, Order};
use super::widgets::COVER;
use crate::twine::build::{self, literal};

/// SugarCube stops a loop after this many rounds.
const MOST_ROUNDS: usize = 1000;
/// The most rounds of a loop whose end is known only as it runs.
const MOST_OPEN_ROUNDS: usize = 32;

/// One of those from which a draw is made.
pub(super) struct Lot {
    /// It has yet to be drawn. What is done on drawing it must make this fail.
    pub(super) is_left: Expr,
    pub(super) is_first: Expr,
}

impl Lower<'_> {
    /// Runs `body` while `test` holds.
    pub(super) fn repeat(
        &mut self,
        span: Span,
        test: &dyn Fn(&mut Self) -> Expr,
        body: &dyn Fn(&mut Self),
    ) {
        self.rounds(0, span, test, body);
    }

    fn rounds(
        &mut self,
        open: usize,
        span: Span,
        test: &dyn Fn(&mut Self) -> Expr,
        body: &dyn Fn(&mut Self),
    ) {
        for _ in 0..MOST_ROUNDS {
            let holds = test(self);
            match build::settled(&holds) {
                _ if self.is_spent() || is_past_every_list(&holds) => return,
                Some(true) => body(self),
                Some(false) => return,
                None if open == MOST_OPEN_ROUNDS => {
                    let what = format!("only {MOST_OPEN_ROUNDS} rounds of this loop are followed");
                    return self.when(holds, |this| drop(this.unknown_step(span, what)));
                }
                None => {
                    return self.when(holds, |this| {
                        body(this);
                        this.rounds(open + 1, span, test, body);
                    });
                }
            }
        }
    }

    /// Draws one of the lots, if any is left, and runs its steps.
    pub(super) fn draw(
        &mut self,
        lots: &[Lot],
        counter: &str,
        span: Span,
        mut take: impl FnMut(usize) -> Vec<Step>,
    ) {
        let firsts =
            lots.iter().map(|it| build::all([it.is_left.clone(), it.is_first.clone()], span));
        let is_open =
            build::not(self.flag("turn of the important cards", build::any(firsts, span)));
        let may_be = |it: &Lot| {
            build::all(
                [it.is_left.clone(), build::any([it.is_first.clone(), is_open.clone()], span)],
                span,
            )
        };
        let count = build::name(counter, span);
        self.set(counter, build::sum(lots.iter().map(may_be), span));
        let mut steps = vec![build::set(counter, build::random(literal(1, span), count.clone()))];
        for (at, lot) in lots.iter().enumerate() {
            let next =
                build::set(counter, build::arith(Arith::Subtract, count.clone(), literal(1, span)));
            let taken =
                Step::If(build::against(count.clone(), Compare::Equal, 0.0), take(at), Vec::new());
            steps.push(Step::If(may_be(lot), vec![next, taken], Vec::new()));
        }
        self.spent += 4 * lots.len();
        self.emit(Step::If(build::against(count, Compare::Above, 0.0), steps, Vec::new()));
    }

    /// The list in an order of chance. Its places are drawn now if they are asked for by number.
    pub(super) fn shuffled(&mut self, mut list: List, span: Span) -> List {
        (list.order, list.deal) = (Order::Shuffled, Some(span));
        if self.facts.shapes.indexed.contains(&span) {
            let most = list.most();
            self.draw_places(&mut list.items, most, span);
        }
        list
    }

    fn draw_places(&mut self, items: &mut [Item], most: usize, span: Span) {
        let places: Vec<_> =
            items.iter().map(|_| self.scratch("place in a shuffle", span)).collect();
        let mut lots = Vec::new();
        for (item, place) in items.iter_mut().zip(&places) {
            self.set(place, literal(0, span));
            let is_unplaced = build::against(build::name(place, span), Compare::Equal, 0.0);
            lots.push(Lot {
                is_left: build::all([item.when.clone(), is_unplaced], span),
                is_first: item.is_first.clone(),
            });
            item.place = Some(build::name(place, span));
        }
        let counter = self.scratch("count of a draw", span);
        for round in 1..=most.min(items.len()) {
            if !self.is_spent() {
                self.draw(&lots, &counter, span, |at| {
                    vec![build::set(&places[at], literal(round as f64, span))]
                });
            }
        }
    }

    /// Runs `work` for each item that is there. A shuffle is made only among those whose order matters.
    pub(super) fn each(&mut self, list: &List, span: Span, work: &mut dyn FnMut(&mut Self, &Item)) {
        let super::Val::List(list) = self.hold(list.clone().into()) else { return };
        let is_unordered = list.order != Order::Fixed && list.most() > 1;
        let shared = self
            .facts
            .shapes
            .reordered
            .get(&span)
            .filter(|_| is_unordered)
            .cloned()
            .unwrap_or_default();
        let (mut touches, mut movers, mut bodies, clock) =
            (Vec::new(), Vec::new(), Vec::new(), self.clock);
        let gotos = if list.most() <= 1 { self.gotos.len() } else { usize::MAX };
        for item in &list.items {
            self.forget(&shared);
            let (from, clicks, start) = (self.touched.len(), self.clicks.len(), self.steps.len());
            self.arm(gotos, |this| this.when(item.when.clone(), |this| work(this, item)));
            let touched: BTreeSet<_> =
                self.touched[from..].iter().filter(|it| &*it.0 != COVER).cloned().collect();
            let has_effects = self.clicks.len() > clicks
                || touched.iter().any(|it| it.1 && !it.0.starts_with('_'));
            if touched.iter().any(|it| shared.contains(&it.0)) {
                bodies.push(self.steps.split_off(start));
                movers.push(item.clone());
            }
            if let Some(times) = item.times.clone().filter(|_| has_effects) {
                let what = "a value that a list holds twice is gone through only once";
                self.when(build::against(times, Compare::Above, 1.0), |this| {
                    drop(this.unknown_step(span, what))
                });
            }
            touches.push(touched);
        }
        if is_unordered {
            self.note_clashes(&touches, span);
        }
        if movers.len() > 1 && list.order == Order::Lost {
            self.unknown_step(span, "what these do depends on their order, which is not followed");
        }
        if movers.len() > 1 && list.order == Order::Shuffled && list.deal.is_none() {
            let what = "what these do depends on their order, and a hand that is kept in a variable is shuffled afresh each time it is shown";
            self.unknown_step(span, what);
        }
        if movers.iter().any(|it| it.place.is_none()) {
            self.draw_places(&mut movers, list.most(), span);
        }
        let rounds = if list.items.iter().all(|it| it.place.is_some()) {
            list.most()
        } else {
            list.most().min(movers.len())
        };
        for (round, (item, body)) in
            (1..=rounds).flat_map(|round| movers.iter().zip(&bodies).map(move |it| (round, it)))
        {
            let (Some(place), false) = (item.place.clone(), self.is_spent()) else { break };
            let mut body = body.clone();
            Step::walk(&mut body, &mut |_| self.spent += 1);
            self.emit(Step::If(
                build::against(place, Compare::Equal, round as f64),
                body,
                Vec::new(),
            ));
        }
        if !movers.is_empty() {
            self.forget(&shared);
            // Any of them may have been written after any test.
            self.clock += 1;
            self.written.values_mut().filter(|it| **it > clock).for_each(|it| *it = self.clock);
        }
    }

    /// Notes what one item writes and another touches.
    fn note_clashes(&mut self, touches: &[BTreeSet<(Rc<str>, bool)>], span: Span) {
        // By place: the first item to touch it, whether another does, and whether any writes it.
        let mut places = BTreeMap::new();
        for (item, touched) in touches.iter().enumerate() {
            for (place, writes) in touched {
                let (first, is_shared, is_written) =
                    places.entry(place).or_insert((item, false, false));
                *is_shared |= *first != item;
                *is_written |= *writes;
            }
        }
        for (place, _) in places.into_iter().filter(|(_, it)| it.1 && it.2) {
            self.facts.shapes.reordered.entry(span).or_default().insert(place.clone());
        }
    }

    /// Keeps of these places only whether they are set.
    pub(super) fn forget<'p>(&mut self, places: impl IntoIterator<Item = &'p Rc<str>>) {
        for place in places {
            let is_set = self.known.get(place).is_some_and(Known::is_set);
            self.known.insert(place.clone(), if is_set { Known::Set } else { Known::Nothing });
        }
    }
}

/// Whether this asks that a number be below a count of flags, of which there are too few.
fn is_past_every_list(test: &Expr) -> bool {
    fn most(count: &Expr) -> f64 {
        match &count.kind {
            ExprKind::Number(number) => *number,
            ExprKind::Loose(Loose::Arith(Arith::Add), sides) => sides.iter().map(most).sum(),
            _ if build::is_flag(count) => 1.0,
            _ => f64::INFINITY,
        }
    }
    matches!(&test.kind, ExprKind::Loose(Loose::Compare(Compare::Below), sides)
        if matches!(sides[0].kind, ExprKind::Number(at) if at >= most(&sides[1])))
}
