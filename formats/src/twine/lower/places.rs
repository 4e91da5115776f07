//! Variables, and the qualities that hold them.
//!
//! A *place* is `gold`, `_roll`, `setup.names` or `pc.strength`. Each has a quality of its name.
//! An object is its fields' places. A list of constants is a *bag*, which counts each of them,
//! and any other list a *row*, which is an object with a `length`.

use std::mem::{Discriminant, discriminant};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::model::{Arith, Builtin, Compare, Expr, Loose};
use storydeck_engine::{Span, Value};

use super::value::{Item, LIST, List, OBJECT, Order, Val};
use super::{Life, Lower};
use crate::twine::build::{self, literal};

/// The places whose fields are the story's variables, the temporaries, and `setup`'s.
pub(super) const STORY: &str = "$";
pub(super) const TEMPORARIES: &str = "_";
pub(super) const SETUP: &str = "setup";

const MAX_NESTING: usize = 8;

/// What a place holds at some point of a page. A temporary with no entry is unset.
#[derive(Clone, PartialEq)]
pub(super) enum Known {
    Is(Val),
    /// Something other than unset.
    Set,
    Nothing,
}

impl Known {
    pub(super) fn is_set(&self) -> bool {
        match self {
            Self::Is(value) => *value != Val::Null && value.constant() != Some(Value::Unset),
            _ => *self == Self::Set,
        }
    }
}

/// What is known of each place. Most branches learn nothing, so it is copied only when written.
#[derive(Clone, Default)]
pub(super) struct Knowledge(Rc<FxHashMap<Rc<str>, Known>>);

impl Knowledge {
    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Knowledge {
    type Target = FxHashMap<Rc<str>, Known>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Knowledge {
    fn deref_mut(&mut self) -> &mut Self::Target {
        Rc::make_mut(&mut self.0)
    }
}

pub(super) fn is_temporary(place: &str) -> bool {
    place.starts_with('_')
}

pub(super) fn child(place: &str, key: &str) -> String {
    match place {
        // These must not pass for a temporary, for `setup`, or for the reader's own.
        STORY if key.starts_with(['_', '(']) || key == SETUP || key.is_empty() => format!("${key}"),
        STORY => key.into(),
        TEMPORARIES => format!("_{key}"),
        _ => format!("{place}.{key}"),
    }
}

/// The place of `$name` or `_name`.
pub(super) fn of_variable(written: &str) -> Option<String> {
    let (sigil, name) = written.split_at_checked(1).filter(|it| !it.1.is_empty())?;
    [STORY, TEMPORARIES].contains(&sigil).then(|| child(sigil, name))
}

fn is_within(place: &str, whole: &str) -> bool {
    place.strip_prefix(whole).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// A key that two constants share just if they are equal.
fn identity(value: &Value) -> (Discriminant<Value>, u64, Option<&str>) {
    let bits = match value {
        // Adding 0 makes 0 of -0.
        Value::Number(number) => (number + 0.0).to_bits(),
        Value::Flag(flag) => u64::from(*flag),
        _ => 0,
    };
    (discriminant(value), bits, value.as_text())
}

impl Lower<'_> {
    fn is_shaped(&self, place: &str) -> bool {
        let shapes = &self.facts.shapes;
        shapes.fields.contains_key(place)
            || shapes.bags.contains_key(place)
            || shapes.rows.contains(place)
    }

    fn declare(&mut self, place: &str, span: Span) -> &mut super::Variable {
        let life = match () {
            _ if is_temporary(place) => Life::Temporary,
            _ if self.is_shaped(place) || is_within(place, SETUP) => Life::Kept,
            _ if place
                .strip_suffix(".length")
                .is_some_and(|it| self.facts.shapes.rows.contains(it)) =>
            {
                Life::Kept
            }
            _ => Life::Story,
        };
        self.draft.variables.declare(place, life, Value::Unset, span)
    }

    /// A quality that belongs to a place, and lasts as long.
    fn companion(&mut self, name: String, place: &str, start: Value, span: Span) -> String {
        let life = if is_temporary(place) { Life::Temporary } else { Life::Kept };
        self.draft.variables.declare(&name, life, start, span);
        name
    }

    fn null_flag(&mut self, place: &str, span: Span) -> String {
        self.companion(format!("(nullness of {place})"), place, false.into(), span)
    }

    fn tally(&mut self, place: &str, element: &Value, span: Span) -> String {
        let element =
            element.as_text().map_or_else(|| element.to_string(), |it| format!("\"{it}\""));
        self.companion(format!("(count of {element} in {place})"), place, 0.into(), span)
    }

    /// The quality of a place, read as it runs.
    pub(super) fn quality(&mut self, place: &str, span: Span) -> Expr {
        if [STORY, TEMPORARIES, SETUP].contains(&place) {
            return literal(OBJECT, span);
        }
        match self.known.get(place) {
            Some(Known::Is(Val::List(_))) => return literal(LIST, span),
            Some(Known::Is(Val::Plain(value))) if self.is_shaped(place) => return value.clone(),
            _ => {}
        }
        let is_set = self.known.get(place).is_some_and(Known::is_set);
        let variable = self.declare(place, span);
        variable.is_read = true;
        variable.may_be_unset |= !is_set;
        build::name(place, span)
    }

    pub(super) fn read(&mut self, place: &str, span: Span) -> Val {
        self.touched.push((place.into(), false));
        self.declare(place, span).is_read = true;
        match self.known.get(place) {
            Some(Known::Is(Val::List(_))) => Val::Ref(place.into()),
            Some(Known::Is(value)) if matches!(value.text(), Some(OBJECT | LIST)) => {
                Val::Ref(place.into())
            }
            Some(Known::Is(Val::Plain(value))) => Val::Plain(Expr::new(value.kind.clone(), span)),
            Some(Known::Is(value)) => value.clone(),
            None if is_temporary(place) => Val::unset(span),
            _ => self.read_afresh(place, span),
        }
    }

    /// The same, with no use made of what is known of its value.
    pub(super) fn read_afresh(&mut self, place: &str, span: Span) -> Val {
        let value = if self.is_shaped(place) {
            Val::Ref(place.into())
        } else {
            Val::Plain(self.quality(place, span))
        };
        if !self.facts.shapes.nullable.contains(place) {
            return value;
        }
        let is_null = build::boolean(build::name(&self.null_flag(place, span), span));
        Val::Either(vec![(is_null.clone(), Val::Null), (build::not(is_null), value)])
    }

    fn note_change(&mut self, place: &str) {
        let (shapes, name) = (&mut self.facts.shapes, Rc::<str>::from(place));
        shapes.written.insert(name.clone());
        shapes.changed.extend(self.page.map(|_| name.clone()));
        self.touched.push((name, true));
    }

    fn write_plain(&mut self, place: &str, value: Expr, is_null: bool, span: Span) {
        self.note_change(place);
        self.declare(place, span);
        self.facts.note_flow(place, &value);
        let known = match build::constant(&value) {
            _ if is_null => Known::Is(Val::Null),
            Some(_) => Known::Is(Val::Plain(value.clone())),
            None => Known::Set,
        };
        self.known.insert(place.into(), known);
        self.set(place, Expr::new(value.kind, span));
        self.facts.shapes.nullable.extend(is_null.then(|| place.into()));
        if self.facts.shapes.nullable.contains(place) {
            let flag = self.null_flag(place, span);
            self.set(&flag, literal(is_null, span));
        }
    }

    pub(super) fn assign(&mut self, place: &str, value: Val, span: Span) {
        if place.matches('.').count() > MAX_NESTING || [STORY, TEMPORARIES, SETUP].contains(&place)
        {
            return drop(self.unknown_step(span, "what this writes cannot be followed"));
        }
        if self.is_spent() || matches!(&value, Val::Ref(from) if **from == *place) {
            return;
        }
        self.detach(place, span);
        match value {
            Val::Plain(value) => self.write_plain(place, value, false, span),
            Val::Null => self.write_plain(place, build::unset(span), true, span),
            Val::Either(_) => self.each_case(value, span, |this, it| this.assign(place, it, span)),
            // SugarCube copies story variables at every turn, so only a temporary stays another name.
            Val::Ref(_) if is_temporary(place) && !place.contains('.') => {
                self.note_change(place);
                self.aliases.insert(place.into());
                self.known.insert(place.into(), Known::Is(value));
            }
            Val::Ref(from) => {
                let (own, copy) = (self.quality(&from, span), self.copy(&from, span));
                let own = self.hold_plain(own);
                self.assign(place, copy, span);
                if build::constant(&own).is_none() {
                    self.write_plain(place, own, false, span);
                }
            }
            Val::Object(_) => {
                let Val::Object(fields) = self.hold(value) else { return };
                self.write_fields(place, &fields, OBJECT, span);
            }
            Val::List(_) => {
                let Val::List(list) = self.hold(value) else { return };
                self.write_list(place, list, span);
            }
        }
    }

    /// Gives each other name for what is at `place` a copy of its own.
    fn detach(&mut self, place: &str, span: Span) {
        let is_alias = |it: &Known| matches!(it, Known::Is(Val::Ref(to)) if is_within(to, place));
        let aliases = self.aliases.iter().filter(|it| self.known.get(*it).is_some_and(is_alias));
        for alias in Vec::from_iter(aliases.cloned()) {
            if let Some(Known::Is(Val::Ref(to))) = self.known.remove(&alias) {
                let copy = self.copy(&to, span);
                self.assign(&alias, copy, span);
            }
        }
    }

    /// What a list or an object holds now, however deep.
    pub(super) fn copy(&mut self, place: &str, span: Span) -> Val {
        let deep = |this: &mut Self, value: Val| {
            this.map(value, span, |this, it| match it {
                Val::Ref(inner) if inner.len() > place.len() => this.copy(&inner, span),
                _ => it,
            })
        };
        self.spent += 1;
        if self.is_spent() {
            return Val::unset(span);
        } else if self.is_list(&Val::Ref(place.into())) {
            let mut list = Rc::unwrap_or_clone(self.list_at(place, span));
            list.items.iter_mut().for_each(|item| item.value = deep(self, item.value.clone()));
            return list.into();
        }
        let keys = self.keys(place);
        let field = |key: String| {
            let value = self.read(&child(place, &key), span);
            (key, deep(self, value))
        };
        Val::Object(keys.into_iter().map(field).collect())
    }

    pub(super) fn keys(&self, place: &str) -> Vec<String> {
        self.facts.shapes.fields.get(place).cloned().unwrap_or_default()
    }

    fn write_fields(&mut self, place: &str, fields: &[(String, Val)], mark: &str, span: Span) {
        self.facts.shapes.fields.entry(place.into()).or_default();
        self.write_plain(place, literal(mark, span), false, span);
        let gone = self.keys(place).into_iter().filter(|key| fields.iter().all(|it| it.0 != *key));
        for key in gone.filter(|_| self.page.is_some()).collect::<Vec<_>>() {
            self.assign(&child(place, &key), Val::unset(span), span);
        }
        fields.iter().for_each(|(key, value)| self.write_field(place, key, value.clone(), span));
    }

    pub(super) fn write_field(&mut self, place: &str, key: &str, value: Val, span: Span) {
        let keys = self.facts.shapes.fields.entry(place.into()).or_default();
        if !keys.iter().any(|it| it == key) {
            keys.push(key.into());
        }
        self.assign(&child(place, key), value, span);
    }

    fn write_list(&mut self, place: &str, list: Rc<List>, span: Span) {
        if list.is_plain() && list.items.iter().any(|it| it.value.constant().is_none()) {
            self.facts.shapes.rows.insert(place.into());
        }
        if self.facts.shapes.rows.contains(place) {
            if !list.is_plain() {
                return drop(self.unknown_step(
                    span,
                    "a list whose length varies cannot also be written by number",
                ));
            }
            let fields = (0..)
                .zip(&list.items)
                .map(|(at, it): (usize, _)| (at.to_string(), it.value.clone()));
            let length = ("length".into(), Val::Plain(list.length(span)));
            return self.write_fields(
                place,
                &fields.chain([length]).collect::<Vec<_>>(),
                LIST,
                span,
            );
        }
        let listed = self.as_constants(&list, span);
        let bag = self.facts.shapes.bags.entry(place.into()).or_default();
        let earlier = bag.elements.clone();
        let mut numbers: FxHashMap<_, usize> = earlier.iter().map(identity).zip(0..).collect();
        // The items that are each element.
        let mut items = vec![Vec::<&Item>::new(); earlier.len()];
        let mut last = None;
        for (element, item) in &listed {
            let at = *numbers.entry(identity(element)).or_insert(items.len());
            if at == items.len() {
                bag.elements.push(element.clone());
                items.push(Vec::new());
            }
            items[at].push(item);
            bag.may_repeat |= item.times.is_some() || items[at].len() > 1;
            let is_astray =
                list.order == Order::Fixed && list.most() > 1 && last.replace(at) >= Some(at);
            bag.order = bag.order.max(if is_astray { Order::Lost } else { list.order });
        }
        let elements = if bag.is_stored { bag.elements.clone() } else { Vec::new() };
        self.write_plain(place, literal(LIST, span), false, span);
        for (element, items) in elements.into_iter().zip(items) {
            let counts = items.into_iter().map(Item::count);
            let (count, tally) = (build::sum(counts, span), self.tally(place, &element, span));
            self.set(&tally, count);
        }
        self.known.insert(place.into(), Known::Is(Val::List(list)));
    }

    /// The items, with each that is worked out as it runs split into all that it can be.
    pub(super) fn as_constants(&mut self, list: &List, span: Span) -> Vec<(Value, Item)> {
        let mut listed = Vec::new();
        for item in &list.items {
            for (test, value) in self.constants(item.value.clone(), span) {
                let when = build::all([item.when.clone(), test], span);
                listed.push((
                    value.clone(),
                    Item { value: Val::of(value, span), when, ..item.clone() },
                ));
            }
        }
        listed
    }

    /// Each constant that a value can be, with the test of whether it is.
    pub(super) fn constants(&mut self, value: Val, span: Span) -> Vec<(Expr, Value)> {
        if let Some(value) = value.constant() {
            return vec![(literal(true, span), value)];
        }
        let is_plain =
            value.clone().cases(span).iter().all(|it| matches!(it.1, Val::Plain(_) | Val::Null));
        let value = self.plain(value, span);
        let options = self.facts.options(&value);
        if options.is_open || !is_plain {
            self.unknown_step(span, "the values that this can have cannot be listed");
            return Vec::new();
        }
        let value = self.hold_plain(value);
        options.values.into_iter().map(|it| (build::same(value.clone(), &it), it)).collect()
    }

    pub(super) fn is_list(&self, value: &Val) -> bool {
        match value {
            Val::List(_) => true,
            Val::Ref(place) => {
                self.facts.shapes.bags.contains_key(place) || self.facts.shapes.rows.contains(place)
            }
            Val::Either(cases) => cases.iter().any(|it| self.is_list(&it.1)),
            _ => false,
        }
    }

    pub(super) fn list_at(&mut self, place: &str, span: Span) -> Rc<List> {
        self.touched.push((place.into(), false));
        if let Some(Known::Is(Val::List(list))) = self.known.get(place) {
            return list.clone();
        }
        let mut list = List::default();
        if self.facts.shapes.rows.contains(place) {
            let length = self.read(&child(place, "length"), span);
            let length = self.plain(length, span);
            for at in 0..self.keys(place).iter().filter(|it| it.parse::<usize>().is_ok()).count() {
                let when = build::against(length.clone(), Compare::Above, at as f64);
                list.items.push(Item::new(self.read(&child(place, &at.to_string()), span), when));
            }
            list.items.retain(|it| build::settled(&it.when) != Some(false));
        } else if let Some(bag) = self.facts.shapes.bags.get_mut(place) {
            bag.is_stored = true;
            let bag = bag.clone();
            list.order = bag.order;
            for element in bag.elements {
                let count = build::name(&self.tally(place, &element, span), span);
                let when = build::against(count.clone(), Compare::Above, 0.0);
                list.items.push(Item {
                    times: bag.may_repeat.then_some(count),
                    ..Item::new(Val::of(element, span), when)
                });
            }
        }
        Rc::new(list)
    }

    /// Changes how often a bag holds an element. `change` gives the new count from the old.
    pub(super) fn recount(
        &mut self,
        place: &str,
        element: &Value,
        span: Span,
        change: impl FnOnce(Expr) -> Expr,
    ) {
        if self.facts.shapes.rows.contains(place) {
            return drop(self.unknown_step(
                span,
                "a list of objects or of changing values cannot grow or shrink",
            ));
        }
        self.note_change(place);
        let bag = self.facts.shapes.bags.entry(place.into()).or_default();
        bag.is_stored = true;
        if !bag.elements.contains(element) {
            bag.elements.push(element.clone());
        }
        let tally = self.tally(place, element, span);
        self.set(&tally, change(build::name(&tally, span)));
        if matches!(self.known.get(place), Some(Known::Is(_))) {
            self.known.insert(place.into(), Known::Set);
        }
    }

    /// Adds to a bag, at an end that is not followed unless it is `Shuffled`.
    pub(super) fn push(
        &mut self,
        place: &str,
        element: &Value,
        is_unique: bool,
        order: Order,
        span: Span,
    ) {
        self.recount(place, element, span, |old| match is_unique {
            true => build::loose(Loose::Call(Builtin::Max), old, literal(1, span)),
            false => build::arith(Arith::Add, old, literal(1, span)),
        });
        if let Some(bag) = self.facts.shapes.bags.get_mut(place) {
            bag.may_repeat |= !is_unique;
            bag.order = bag.order.max(order);
        }
    }
}
