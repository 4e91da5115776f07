//! Puts entities in the place of a `for` card's variables, as each part of it is parsed.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Compare, Expr, ExprKind, Name, Part, Step, Subject, Text};

use super::Typed;

/// What one variable stands for in the copy at hand.
pub(super) struct Binding {
    pub(super) variable: Box<str>,
    pub(super) entity: Box<str>,
    /// The fields that have been asked of it so far, each once.
    pub(super) fields: Vec<Name>,
}

/// Each variable of one copy, with the entity that it stands for.
pub(crate) type Bindings = Box<[(Box<str>, Box<str>)]>;

/// Binds translations, which are parsed when the deck has been read.
#[derive(Default)]
pub(crate) struct Binder(Typed<'static>);

impl Binder {
    pub(crate) fn bound(&mut self, text: Text, to: &Bindings) -> Text {
        let binding = |(variable, entity)| Binding { variable, entity, fields: Vec::new() };
        self.0.each.bindings = to.iter().cloned().map(binding).collect();
        self.0.bound(text)
    }
}

impl std::fmt::Debug for Binder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Binder").finish_non_exhaustive()
    }
}

/// What may hold variables.
pub(in crate::native) trait Bind {
    fn bind(&mut self, to: &mut Typed);
}

impl Typed<'_> {
    /// Outside a `for` card it changes nothing.
    pub(in crate::native) fn bound<T: Bind>(&mut self, mut parsed: T) -> T {
        if !self.each.bindings.is_empty() {
            parsed.bind(self);
        }
        parsed
    }

    /// Those of the copy at hand.
    pub(in crate::native) fn bindings(&self) -> Bindings {
        self.each.bindings.iter().map(|it| (it.variable.clone(), it.entity.clone())).collect()
    }

    pub(in crate::native) fn into_binder(self) -> Binder {
        Binder(Typed { cast: self.cast, each: self.each, ..Typed::default() })
    }

    /// Binds the names that every card can hold. Those in fields are bound as they are read.
    pub(in crate::native) fn bound_under(&mut self, key: &str, mut name: Name) -> Name {
        match key {
            _ if self.each.bindings.is_empty() => {}
            "next" => self.bind_card(&mut name),
            "speaker" | "resource" => name.bind(self),
            _ => {}
        }
        name
    }

    fn entity_for(&self, variable: &str) -> Option<&str> {
        self.each.bindings.iter().find(|it| *it.variable == *variable).map(|it| &*it.entity)
    }

    /// `who` becomes `mara`, and `who.trust` becomes `mara.trust`.
    fn bind_word(&mut self, word: &mut Box<str>, span: Span) {
        let (variable, field) = word.split_once('.').map_or((&**word, None), |(a, b)| (a, Some(b)));
        let Some(binding) = self.each.bindings.iter_mut().find(|it| *it.variable == *variable)
        else {
            return;
        };
        let Some(field) = field else { return word.clone_from(&binding.entity) };
        if !binding.fields.iter().any(|known| *known.text == *field) {
            binding.fields.push(Name::new(field, span));
        }
        *word = format!("{}.{field}", binding.entity).into();
    }

    /// `gossip.who` becomes `gossip.mara`, and so does `gossip` if it has the same variables.
    fn bind_card(&self, card: &mut Name) {
        let own = self.each.families.get(&card.text).and_then(|variables| {
            variables.iter().map(|it| self.entity_for(it)).collect::<Option<Vec<_>>>()
        });
        let parts: Vec<_> = match own {
            Some(entities) => [&*card.text].into_iter().chain(entities).collect(),
            None => {
                let bound = |(at, part)| self.entity_for(part).filter(|_| at > 0).unwrap_or(part);
                card.text.split('.').enumerate().map(bound).collect()
            }
        };
        card.text = parts.join(".").into();
    }

    /// The entity that a variable stands for, or that is named outright.
    fn identity<'e>(&'e self, expr: &'e Expr) -> Option<&'e str> {
        let (ExprKind::Name(word) | ExprKind::Quoted(word)) = &expr.kind else { return None };
        self.entity_for(word).or_else(|| self.cast.places.contains_key(word).then_some(word))
    }

    /// The answer to a test of which entity a variable is, which is the same all through a copy.
    fn verdict(&self, expr: &Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Compare(op @ (Compare::Equal | Compare::Unequal), sides) => {
                let is_same = self.identity(&sides[0])? == self.identity(&sides[1])?;
                Some(is_same == (*op == Compare::Equal))
            }
            ExprKind::In(one, several) => {
                let several: Option<Vec<_>> = several.iter().map(|it| self.identity(it)).collect();
                Some(several?.contains(&self.identity(one)?))
            }
            _ => None,
        }
    }
}

impl Bind for Name {
    fn bind(&mut self, to: &mut Typed) {
        to.bind_word(&mut self.text, self.span);
    }
}

impl Bind for Expr {
    fn bind(&mut self, to: &mut Typed) {
        use ExprKind::*;
        if let Some(verdict) = to.verdict(self) {
            self.kind = Flag(verdict);
        }
        match &mut self.kind {
            // As a value, an entity is its id.
            Name(word) if let Some(entity) = to.entity_for(word) => self.kind = Text(entity.into()),
            Name(word) => to.bind_word(word, self.span),
            Quoted(word) if word.contains('.') => to.bind_word(word, self.span),
            Not(a) | Negate(a) | Unknown(a) => a.bind(to),
            All(parts) | Any(parts) | Call(_, parts) => parts.iter_mut().for_each(|it| it.bind(to)),
            Compare(op, sides) => {
                // It is the left side that tells the compiler which list an id is from.
                if to.identity(&sides[0]).is_some() {
                    sides.swap(0, 1);
                    *op = op.mirrored();
                }
                sides.iter_mut().for_each(|it| it.bind(to));
            }
            Arith(_, sides) | Loose(_, sides) => sides.iter_mut().for_each(|it| it.bind(to)),
            In(one, several) => several.iter_mut().chain([&mut **one]).for_each(|it| it.bind(to)),
            Played(subject) | Since(subject) => {
                if let Subject::Card(card) = &mut **subject {
                    to.bind_card(card);
                }
            }
            Chose(path) if path.len() > 1 => to.bind_card(&mut path[0]),
            Number(_) | Flag(_) | Text(_) | Unset | Quoted(_) | Chose(_) => {}
        }
    }
}

/// Effects as they are parsed, which are all writes.
impl Bind for Vec<Step> {
    fn bind(&mut self, to: &mut Typed) {
        for step in self {
            if let Step::Set(assign) = step {
                assign.quality.bind(to);
                assign.value.bind(to);
            }
        }
    }
}

impl Bind for Text {
    fn bind(&mut self, to: &mut Typed) {
        for part in &mut self.0 {
            match part {
                // Alone in braces, an entity is a mention.
                Part::Value(Expr { kind: ExprKind::Name(word), span }) => to.bind_word(word, *span),
                Part::Value(expr) => expr.bind(to),
                Part::Cases(cases, otherwise) => {
                    for (when, text) in cases {
                        when.bind(to);
                        text.bind(to);
                    }
                    otherwise.bind(to);
                }
                Part::Variants(_, texts) => texts.iter_mut().for_each(|text| text.bind(to)),
                _ => {}
            }
        }
    }
}

/// What a condition comes to in any state, if its flags alone settle that.
pub(super) fn constant(condition: &Expr) -> Option<bool> {
    let settled = |parts: &[Expr], by: bool| {
        let values: Vec<_> = parts.iter().map(constant).collect();
        match values.contains(&Some(by)) {
            true => Some(by),
            false => (!values.contains(&None)).then_some(!by),
        }
    };
    match &condition.kind {
        ExprKind::Flag(holds) => Some(*holds),
        ExprKind::Not(inner) => constant(inner).map(|holds| !holds),
        ExprKind::All(parts) => settled(parts, false),
        ExprKind::Any(parts) => settled(parts, true),
        _ => None,
    }
}
