//! What a piece of script gives, as far as can be told before it runs.

use std::rc::Rc;

use storydeck_engine::internal::model::{Compare, Expr, ExprKind, Loose};
use storydeck_engine::{Span, Value};

use super::{Life, Lower};
use crate::twine::build::{self, constant, literal};

/// What the quality of a place holds while that is an object, or a list.
pub(super) const OBJECT: &str = "[object Object]";
pub(super) const LIST: &str = "[list]";

#[derive(Clone, PartialEq)]
pub(super) enum Val {
    /// It rolls no dice, so it may be worked out any number of times.
    Plain(Expr),
    Null,
    List(Rc<List>),
    Object(Rc<[(String, Val)]>),
    /// The list or object at this place.
    Ref(Rc<str>),
    /// Exactly one of these conditions holds. No case is itself an `Either`.
    Either(Vec<(Expr, Val)>),
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct List {
    /// All that it may hold.
    pub(super) items: Vec<Item>,
    pub(super) order: Order,
    /// It holds no more than this many.
    pub(super) most: Option<usize>,
    /// The deal that made it.
    pub(super) deal: Option<Span>,
    /// The inline choices that have names.
    pub(super) names: Vec<(String, Val)>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Item {
    pub(super) value: Val,
    /// Whether it is there: true or false.
    pub(super) when: Expr,
    /// How often, if that can be more than once.
    pub(super) times: Option<Expr>,
    /// In a shuffle it comes before those for which this fails.
    pub(super) is_first: Expr,
    /// Its place in a shuffle that has been made, from 1.
    pub(super) place: Option<Expr>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Order {
    /// That of its items.
    #[default]
    Fixed,
    Shuffled,
    /// One that is not followed.
    Lost,
}

impl Item {
    pub(super) fn new(value: Val, when: Expr) -> Self {
        Self { value, is_first: literal(false, when.span), when, times: None, place: None }
    }

    pub(super) fn count(&self) -> Expr {
        self.times.clone().unwrap_or_else(|| self.when.clone())
    }
}

impl List {
    pub(super) fn of(values: impl IntoIterator<Item = Val>, span: Span) -> Self {
        let items = values.into_iter().map(|value| Item::new(value, literal(true, span)));
        Self { items: items.collect(), ..Self::default() }
    }

    /// Whether every item is there, in order.
    pub(super) fn is_plain(&self) -> bool {
        self.order == Order::Fixed
            && self
                .items
                .iter()
                .all(|it| it.times.is_none() && build::settled(&it.when) == Some(true))
    }

    pub(super) fn length(&self, span: Span) -> Expr {
        build::sum(self.items.iter().map(Item::count), span)
    }

    pub(super) fn most(&self) -> usize {
        self.most.unwrap_or(usize::MAX).min(self.items.len())
    }
}

impl From<List> for Val {
    fn from(list: List) -> Self {
        Self::List(Rc::new(list))
    }
}

impl Val {
    pub(super) fn of(value: impl Into<Value>, span: Span) -> Self {
        Self::Plain(literal(value, span))
    }

    pub(super) fn unset(span: Span) -> Self {
        Self::Plain(build::unset(span))
    }

    pub(super) fn constant(&self) -> Option<Value> {
        if let Self::Plain(value) = self { constant(value) } else { None }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Plain(Expr { kind: ExprKind::Text(text), .. }) = self {
            Some(text)
        } else {
            None
        }
    }

    /// Whether it is the same wherever it is read.
    pub(super) fn is_fixed(&self) -> bool {
        match self {
            Self::Plain(value) => constant(value).is_some(),
            Self::Null => true,
            Self::List(list) => list.is_plain() && list.items.iter().all(|it| it.value.is_fixed()),
            Self::Object(fields) => fields.iter().all(|it| it.1.is_fixed()),
            Self::Ref(_) | Self::Either(_) => false,
        }
    }

    /// Whether these are one value, wherever each is written.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.constant().map_or_else(|| self == other, |own| Some(own) == other.constant())
    }

    /// The value of the one case whose condition holds, or unset.
    pub(super) fn either(cases: impl IntoIterator<Item = (Expr, Self)>, span: Span) -> Self {
        let mut flat = Vec::new();
        for (when, value) in cases {
            flat.extend(
                value
                    .cases(span)
                    .into_iter()
                    .map(|(inner, it)| (build::all([when.clone(), inner], span), it)),
            );
        }
        flat.retain(|(when, _)| build::settled(when) != Some(false));
        if let Some(sure) = flat.iter().position(|(when, _)| build::settled(when) == Some(true)) {
            return flat.swap_remove(sure).1;
        }
        let (mut plain, mut others) = (Vec::new(), Vec::new());
        for (when, value) in flat {
            match value {
                Self::Plain(value) => plain.push((when, value)),
                _ => others.push((when, value)),
            }
        }
        let plain = Self::Plain(build::one_of(plain, span));
        if others.is_empty() {
            return plain;
        }
        others.push((build::not(build::any(others.iter().map(|it| it.0.clone()), span)), plain));
        Self::Either(others)
    }

    pub(super) fn choose(when: Expr, then: Self, otherwise: Self) -> Self {
        let span = when.span;
        Self::either([(when.clone(), then), (build::not(when), otherwise)], span)
    }

    pub(super) fn cases(self, span: Span) -> Vec<(Expr, Self)> {
        if let Self::Either(cases) = self { cases } else { vec![(literal(true, span), self)] }
    }
}

impl Lower<'_> {
    /// What `work` makes of each case. It must emit nothing.
    pub(super) fn map(
        &mut self,
        value: Val,
        span: Span,
        mut work: impl FnMut(&mut Self, Val) -> Val,
    ) -> Val {
        let Val::Either(cases) = value else { return work(self, value) };
        let cases: Vec<_> = cases.into_iter().map(|(when, it)| (when, work(self, it))).collect();
        Val::either(cases, span)
    }

    /// The value as a quality could hold it. Null is unset.
    pub(super) fn plain(&mut self, value: Val, span: Span) -> Expr {
        match value {
            Val::Plain(value) => value,
            Val::Null => build::unset(span),
            Val::Object(_) => literal(OBJECT, span),
            Val::List(_) => literal(LIST, span),
            Val::Ref(place) => self.quality(&place, span),
            Val::Either(cases) => {
                let cases: Vec<_> =
                    cases.into_iter().map(|(when, it)| (when, self.plain(it, span))).collect();
                build::one_of(cases, span)
            }
        }
    }

    pub(super) fn truth(&mut self, value: Val, span: Span) -> Expr {
        build::boolean(self.plain(value, span))
    }

    /// The value as arithmetic takes it, with `null` for null. A list is joined with commas.
    pub(super) fn primitive(&mut self, value: Val, null: Value, span: Span) -> Expr {
        let converted = self.map(value, span, |this, value| match value {
            Val::Null => Val::of(null.clone(), span),
            _ if this.is_list(&value) => {
                let list = this.list(value, span);
                Val::Plain(this.joined(&list, ",", span))
            }
            _ => value,
        });
        self.plain(converted, span)
    }

    pub(super) fn is_unset(&mut self, value: Val, span: Span) -> Expr {
        build::same(self.plain(value, span), &Value::Unset)
    }

    pub(super) fn is_null(value: &Val, span: Span) -> Expr {
        let cases = value.clone().cases(span).into_iter();
        build::any(cases.filter(|it| it.1 == Val::Null).map(|it| it.0), span)
    }

    /// `==`, or `===` if `is_strict`.
    pub(super) fn equal(&mut self, a: Val, b: Val, is_strict: bool, span: Span) -> Expr {
        let is_shaped = |it: &Val| matches!(it, Val::List(_) | Val::Object(_) | Val::Ref(_));
        let is_nothing = |it: &Val| *it == Val::Null || it.constant() == Some(Value::Unset);
        if is_shaped(&a) && is_shaped(&b) {
            return self.doubtful(
                literal(a == b, span),
                span,
                "whether two lists or objects are the same one is not followed",
            );
        }
        if is_strict {
            let nulls = build::loose(Loose::Same, Self::is_null(&a, span), Self::is_null(&b, span));
            let (a, b) = (self.plain(a, span), self.plain(b, span));
            return build::all([build::loose(Loose::Same, a, b), nulls], span);
        }
        let is_bare = is_nothing(&a) || is_nothing(&b);
        let [a, b] = [a, b].map(|it| {
            if is_bare { self.plain(it, span) } else { self.primitive(it, Value::Unset, span) }
        });
        build::compare(Compare::Equal, a, b)
    }

    /// A comparison, with JavaScript's conversions.
    pub(super) fn compare(&mut self, op: Compare, a: Val, b: Val, span: Span) -> Expr {
        match op {
            Compare::Equal => self.equal(a, b, false, span),
            Compare::Unequal => {
                let mut test = self.equal(a, b, false, span);
                match &mut test.kind {
                    ExprKind::Loose(op, _) => *op = Loose::Compare(Compare::Unequal),
                    _ => test = build::not(test),
                }
                test
            }
            _ => {
                let [a, b] = [a, b].map(|it| self.primitive(it, 0.into(), span));
                build::compare(op, a, b)
            }
        }
    }

    /// The same value, whatever is written afterwards.
    pub(super) fn hold(&mut self, value: Val) -> Val {
        match value {
            Val::Plain(value) => Val::Plain(self.hold_plain(value)),
            Val::Null | Val::Ref(_) => value,
            _ if value.is_fixed() => value,
            Val::Either(cases) => Val::Either(
                cases
                    .into_iter()
                    .map(|(when, it)| (self.hold_plain(when), self.hold(it)))
                    .collect(),
            ),
            Val::Object(fields) => Val::Object(
                fields.iter().map(|(key, it)| (key.clone(), self.hold(it.clone()))).collect(),
            ),
            Val::List(list) => {
                let mut list = Rc::unwrap_or_clone(list);
                for item in &mut list.items {
                    item.when = self.hold_plain(item.when.clone());
                    item.times = item.times.take().map(|it| self.hold_plain(it));
                    item.value = self.hold(item.value.clone());
                }
                list.into()
            }
        }
    }

    pub(super) fn hold_plain(&mut self, value: Expr) -> Expr {
        let (mut is_steady, mut terms) = (true, 0);
        build::each_read(&value, &mut |name| {
            is_steady &= self.draft.variables.life(name) == Some(Life::Scratch)
        });
        build::each_term(&value, &mut |_| terms += 1);
        if is_steady && terms <= 8 { value } else { self.store(value) }
    }

    /// Works a value out now, dice and all, and gives where it is kept.
    pub(super) fn store(&mut self, value: Expr) -> Expr {
        let span = value.span;
        if build::is_flag(&value) {
            return self.flag("result of a test", value);
        }
        // Each has a quality of its own, since they differ in kind.
        let count = self.number_of(span);
        let name = self.scratch(&format!("result of sum {count}"), span);
        self.facts.note_flow(&name, &value);
        self.set(&name, value);
        build::name(&name, span)
    }

    /// A new scratch flag, which says whether this holds now.
    pub(super) fn flag(&mut self, what: &str, test: Expr) -> Expr {
        if build::settled(&test).is_some() {
            return build::boolean(test);
        }
        let (span, name) = (test.span, self.scratch(what, test.span));
        self.set(&name, build::boolean(test));
        build::boolean(build::name(&name, span))
    }

    /// A number for this place in the story, which is the same in every pass.
    fn number_of(&mut self, span: Span) -> usize {
        let next = self.facts.numbers.len() + 1;
        *self.facts.numbers.entry(span).or_insert(next)
    }
}
