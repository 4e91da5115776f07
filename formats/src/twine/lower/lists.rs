//! Lowers what is asked of lists.

use std::rc::Rc;

use storydeck_engine::internal::model::{Arith, Builtin, Compare, Expr, Loose};
use storydeck_engine::{Span, Value};

use super::Lower;
use super::budget::MAX_ITEMS;
use super::places::Known;
use super::script::{has_effects, path};
use super::value::{Item, List, Order, Val};
use crate::js;
use crate::twine::build::{self, literal};

/// The longest list that is joined into one text as it runs.
const MOST_JOINED: usize = 200;

impl Lower<'_> {
    /// A value as a list. Anything else but nothing is a list of one.
    pub(super) fn list(&mut self, value: Val, span: Span) -> Rc<List> {
        match value {
            Val::List(list) => list,
            Val::Ref(ref place) if self.is_list(&value) => self.list_at(place, span),
            Val::Either(cases) => {
                let mut whole = List::default();
                for (when, value) in cases {
                    let list = self.list(value, span);
                    whole.order = whole.order.max(list.order);
                    whole.items.extend(list.items.iter().map(|item| {
                        Item {
                            when: build::all([when.clone(), item.when.clone()], span),
                            times: item
                                .times
                                .clone()
                                .map(|it| build::arith(Arith::Multiply, it, when.clone())),
                            place: None,
                            ..item.clone()
                        }
                    }));
                }
                Rc::new(whole)
            }
            _ if value == Val::Null || value.constant() == Some(Value::Unset) => Rc::default(),
            _ => Rc::new(List::of([value], span)),
        }
    }

    pub(super) fn joined(&mut self, list: &List, with: &str, span: Span) -> Expr {
        let join = |a, b| build::arith(Arith::Add, a, b);
        let mut pieces = Vec::new();
        for (nth, item) in list.items.iter().enumerate().take(MOST_JOINED) {
            let follows = build::any(list.items[..nth].iter().map(|it| it.when.clone()), span);
            let piece = join(
                build::choose(follows, literal(with, span), literal("", span)),
                self.primitive(item.value.clone(), "".into(), span),
            );
            pieces.push(build::choose(item.when.clone(), piece, literal("", span)));
        }
        let text = build::balanced(Loose::Arith(Arith::Add), pieces).unwrap_or(literal("", span));
        self.count_terms(&text);
        let is_exact = (list.order == Order::Fixed || list.most() <= 1)
            && list.items.len() <= MOST_JOINED
            && list.items.iter().all(|it| it.times.is_none());
        if is_exact {
            text
        } else {
            self.doubtful(text, span, "the order of this list is not followed")
        }
    }

    /// The item with this number, from 0.
    pub(super) fn item(&mut self, list: &List, at: Expr, span: Span) -> Val {
        let at = build::arith(Arith::Subtract, at, literal(0, span));
        if let Some(at) =
            build::constant(&at).filter(|_| list.is_plain()).map(|it| build::as_number(&it))
        {
            let item = list.items.get(at as usize).filter(|_| at >= 0.0 && at.fract() == 0.0);
            return item.map_or(Val::unset(span), |it| it.value.clone());
        }
        let at = self.short(at);
        let is_followed = list.items.iter().all(|it| it.times.is_none());
        let (mut cases, mut before) = (Vec::new(), literal(0, span));
        for item in &list.items {
            let place = match &item.place {
                _ if list.most() <= 1 && is_followed => literal(0, span),
                Some(place) => build::arith(Arith::Subtract, place.clone(), literal(1, span)),
                None if list.order == Order::Fixed && is_followed => {
                    let after = self.hold_plain(build::arith(
                        Arith::Add,
                        before.clone(),
                        item.when.clone(),
                    ));
                    std::mem::replace(&mut before, after)
                }
                None => {
                    self.facts.shapes.indexed.extend(list.deal);
                    return self.unknown_value(span, "the order of this list is not followed");
                }
            };
            let is_it = build::compare(Compare::Equal, at.clone(), place);
            cases.push((build::all([item.when.clone(), is_it], span), item.value.clone()));
        }
        Val::either(cases, span)
    }

    /// One item, picked at random.
    pub(super) fn any_item(&mut self, list: &List, span: Span) -> Val {
        if list.items.is_empty() {
            return Val::unset(span);
        }
        let most = build::loose(Loose::Call(Builtin::Max), list.length(span), literal(1, span));
        let (roll, mut passed, mut cases) =
            (self.roll(literal(1, span), most), literal(0, span), Vec::new());
        for item in &list.items {
            let before = passed.clone();
            passed = self.hold_plain(build::arith(Arith::Add, passed, item.count()));
            let within = [(Compare::Above, before), (Compare::AtMost, passed.clone())];
            cases.push((
                build::all(within.map(|(op, it)| build::compare(op, roll.clone(), it)), span),
                item.value.clone(),
            ));
        }
        let picked = Val::either(cases, span);
        self.hold(picked)
    }

    /// How often a list holds a value, if `counts`, and else whether it does.
    fn holds(&mut self, list: &List, value: &Val, counts: bool, span: Span) -> Expr {
        let mut parts = Vec::new();
        for item in &list.items {
            let is_it = self.equal(item.value.clone(), value.clone(), true, span);
            parts.push(match &item.times {
                Some(times) if counts => build::arith(Arith::Multiply, times.clone(), is_it),
                _ => build::all([item.when.clone(), is_it], span),
            });
        }
        if counts { build::sum(parts, span) } else { build::any(parts, span) }
    }

    pub(super) fn list_method(
        &mut self,
        owner: Val,
        method: &str,
        given: &[js::Expr],
        span: Span,
    ) -> Val {
        if let Val::Ref(place) = &owner
            && let Some(value) = self.change_list(place, method, given, span)
        {
            return value;
        }
        let list = self.list(owner.clone(), span);
        let reordered = match (method, given) {
            ("includes" | "contains" | "has" | "count", [wanted]) => {
                let wanted = self.eval(wanted);
                return Val::Plain(self.holds(&list, &wanted, method == "count", span));
            }
            ("includesAny" | "containsAny" | "includesAll" | "containsAll", _) => {
                let wanted = self.flattened(given, span).items.into_iter();
                let found: Vec<_> =
                    wanted.map(|it| (it.when, self.holds(&list, &it.value, false, span))).collect();
                let is_any = method.ends_with("Any");
                let tests = found.into_iter().map(|(is_asked, is_there)| {
                    build::all(
                        [is_asked, if is_any { is_there } else { build::not(is_there) }],
                        span,
                    )
                });
                let some = build::any(tests, span);
                return Val::Plain(if is_any { some } else { build::not(some) });
            }
            ("indexOf", [wanted]) if list.is_plain() && list.items.len() <= MOST_JOINED => {
                let wanted = self.eval(wanted);
                let places = list.items.iter().enumerate().map(|(at, item)| {
                    (
                        self.equal(item.value.clone(), wanted.clone(), true, span),
                        literal(at as f64, span),
                    )
                });
                let first = build::one_of(places.collect::<Vec<_>>(), span);
                return Val::Plain(build::loose(
                    Loose::Call(Builtin::Else),
                    first,
                    literal(-1, span),
                ));
            }
            ("random" | "pluck", []) => return self.any_item(&list, span),
            ("first" | "shift", []) => return self.item(&list, literal(0, span), span),
            ("last" | "pop", []) => {
                return self.item(
                    &list,
                    build::arith(Arith::Subtract, list.length(span), literal(1, span)),
                    span,
                );
            }
            ("join", [] | [_]) => {
                let with = given.first().map(|it| self.eval(it));
                return Val::Plain(self.joined(
                    &list,
                    with.as_ref().and_then(Val::text).unwrap_or(","),
                    span,
                ));
            }
            ("slice", []) => return Val::List(list),
            ("concat", _) => {
                let more: Vec<_> =
                    self.eval_all(given).into_iter().map(|it| self.list(it, span)).collect();
                let all = || [&list].into_iter().chain(&more);
                if all().map(|it| it.items.len()).sum::<usize>() > MAX_ITEMS {
                    return self.unknown_value(span, "this list is too long to be followed");
                }
                let items = all()
                    .flat_map(|it| &it.items)
                    .map(|it| Item { place: None, ..it.clone() })
                    .collect();
                let is_fixed = all().all(|it| it.order == Order::Fixed || it.most() <= 1);
                return List {
                    items,
                    order: if is_fixed { Order::Fixed } else { Order::Lost },
                    ..List::default()
                }
                .into();
            }
            ("sort", [] | [_]) if !given.iter().any(has_effects) => sorted(&list, given.first()),
            ("shuffle", []) => {
                let items = list.items.iter().map(|it| Item {
                    place: None,
                    is_first: literal(false, span),
                    ..it.clone()
                });
                self.shuffled(List { items: items.collect(), ..(*list).clone() }, span)
            }
            ("reverse", []) if list.order == Order::Fixed => {
                List { items: list.items.iter().rev().cloned().collect(), ..(*list).clone() }
            }
            (
                "indexOf" | "slice" | "filter" | "map" | "some" | "every" | "find" | "findIndex"
                | "reduce" | "toString" | "randomMany",
                _,
            ) if !given.iter().any(has_effects) => {
                return self.unknown_value(span, format!("`{method}` is not understood here"));
            }
            _ => return self.unknown_step(span, format!("`{method}` is not understood here")),
        };
        let Val::Ref(place) = &owner else { return reordered.into() };
        self.assign(place, reordered.into(), span);
        owner
    }

    /// Adds to a list, or takes from it.
    fn change_list(
        &mut self,
        place: &str,
        method: &str,
        given: &[js::Expr],
        span: Span,
    ) -> Option<Val> {
        match (method, given) {
            (
                "push" | "unshift" | "pushUnique" | "unshiftUnique" | "add" | "delete"
                | "deleteAll",
                _,
            ) => {
                let is_unique = method.ends_with("Unique") || method == "add";
                let values = match method.starts_with("delete") {
                    true => self.flattened(given, span),
                    false => List::of(self.eval_all(given), span),
                };
                for (element, item) in self.as_constants(&values, span) {
                    self.when(item.when, |this| match method.starts_with("delete") {
                        true => this.recount(place, &element, span, |_| literal(0, span)),
                        false => this.push(place, &element, is_unique, Order::Lost, span),
                    });
                }
                Some(self.unknown_value(span, format!("what `{method}` gives is not followed")))
            }
            ("clear", []) => {
                self.assign(place, List::default().into(), span);
                Some(Val::unset(span))
            }
            ("pluck" | "shift" | "pop", []) => {
                let list = self.list_at(place, span);
                // Each card of a hand that was shuffled once is as likely as any to be at its end.
                let is_unseen = list.order == Order::Shuffled
                    && !matches!(self.known.get(place), Some(Known::Is(_)));
                let taken = self.list_method(
                    Val::List(list),
                    if is_unseen { "random" } else { method },
                    given,
                    span,
                );
                let taken = self.hold(taken);
                for (when, element) in self.constants(taken.clone(), span) {
                    self.when(when, |this| {
                        this.recount(place, &element, span, |old| {
                            build::arith(Arith::Subtract, old, literal(1, span))
                        })
                    });
                }
                Some(taken)
            }
            _ => None,
        }
    }
}

/// By text, or by lower-case text for `QBN.alphabetically`. Any other order is not followed.
fn sorted(list: &List, by: Option<&js::Expr>) -> List {
    let is_folded = by.and_then(path).as_deref() == Some("QBN.alphabetically");
    let key = |item: &Item| {
        let text = build::as_text(&item.value.constant()?);
        Some(if is_folded { text.to_lowercase() } else { text }.encode_utf16().collect::<Vec<_>>())
    };
    let mut items: Vec<_> =
        list.items.iter().map(|it| Item { place: None, ..it.clone() }).collect();
    let is_followed = (by.is_none() || is_folded) && items.iter().all(|it| key(it).is_some());
    items.sort_by_cached_key(key);
    List {
        items,
        order: if is_followed { Order::Fixed } else { Order::Lost },
        deal: None,
        ..list.clone()
    }
}
