//! A script's own variables. One that differs from run to run is kept in a hidden quality.

use std::collections::BTreeMap;

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Expr, ExprKind, Name, Step};

use super::value::Val;
use crate::dendry::tree;

/// What is known of each variable at one point of a script.
pub(super) type Bindings = BTreeMap<String, Binding>;

#[derive(Clone, PartialEq)]
pub(super) enum Binding {
    Is(Val),
    /// Its quality holds it.
    Stored,
    /// Likewise, but some ways here have not set it.
    PartlyStored,
    /// Nothing is known, so whatever reads it is not understood.
    Lost,
}

#[derive(Default)]
pub(super) struct Variables {
    pub(super) bindings: Bindings,
    /// Those set without `var`, `let` or `const`, which outlast the script.
    pub(super) globals: Vec<String>,
    /// The qualities that are read, and the value that each must have before the script, if any.
    read: BTreeMap<Box<str>, (Span, Option<ExprKind>)>,
    spares: usize,
}

const PREFIX: &str = "(variable ";

impl Variables {
    /// No quality of the story begins with a bracket.
    pub(super) fn quality(variable: &str, span: Span) -> Name {
        Name::new(format!("{PREFIX}{variable})"), span)
    }

    /// A name for a value that the script did not name. No variable begins with a digit.
    pub(super) fn spare(&mut self) -> String {
        self.spares += 1;
        self.spares.to_string()
    }

    pub(super) fn get(&mut self, variable: &str, span: Span) -> Option<Val> {
        let start = match self.bindings.get(variable)? {
            Binding::Is(value) => return Some(value.clone()),
            Binding::Stored => None,
            Binding::PartlyStored if self.globals.iter().any(|it| it == variable) => return None,
            Binding::PartlyStored => Some(ExprKind::Unset),
            Binding::Lost => return None,
        };
        Some(Val::Run(self.stored(variable, start, span)))
    }

    /// Reads a variable's quality, which the script is to begin by setting to `start`.
    pub(super) fn stored(&mut self, variable: &str, start: Option<ExprKind>, span: Span) -> Expr {
        let quality = Self::quality(variable, span);
        let known = &mut self.read.entry(quality.text.clone()).or_insert((span, None)).1;
        *known = start.or(known.take());
        tree::stored(&quality)
    }

    /// Keeps what holds both here and at the end of another branch.
    pub(super) fn join(&mut self, mut other: Bindings) {
        let is_stored = |it: &Binding| match it {
            Binding::Is(value) => value.is_plain(),
            _ => *it != Binding::Lost,
        };
        let joined = |own: &Binding, other: Option<Binding>| match other {
            Some(other) if other == *own => other,
            _ if !is_stored(own) || !other.as_ref().is_none_or(is_stored) => Binding::Lost,
            None | Some(Binding::PartlyStored) => Binding::PartlyStored,
            _ if *own == Binding::PartlyStored => Binding::PartlyStored,
            _ => Binding::Stored,
        };
        for (name, own) in &mut self.bindings {
            *own = joined(own, other.remove(name));
        }
        self.bindings.extend(other.into_iter().map(|(name, only)| (name, joined(&only, None))));
    }

    /// Drops the writes that nothing reads, and wipes the rest at the end, so that a search does not
    /// tell states apart by them.
    pub(super) fn tidy(&self, mut steps: Vec<Step>) -> Vec<Step> {
        self.drop_unread(&mut steps);
        let set = |quality: &str, value: ExprKind, span| {
            tree::set(Name::new(quality, span), Expr::new(value, span))
        };
        let starts = self.read.iter();
        let starts = starts.filter_map(|(it, (span, start))| Some(set(it, start.clone()?, *span)));
        let wipes = self.read.iter().map(|(it, (span, _))| set(it, ExprKind::Number(0.0), *span));
        starts.chain(steps).chain(wipes).collect()
    }

    fn drop_unread(&self, steps: &mut Vec<Step>) {
        steps.retain_mut(|step| match step {
            Step::Set(assign) => {
                !assign.quality.text.starts_with(PREFIX)
                    || self.read.contains_key(&assign.quality.text)
            }
            Step::If(_, then, otherwise) => {
                self.drop_unread(then);
                self.drop_unread(otherwise);
                !then.is_empty() || !otherwise.is_empty()
            }
            _ => true,
        });
    }
}
