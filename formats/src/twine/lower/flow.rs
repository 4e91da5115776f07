//! Branches, and what is still known where they meet.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Expr, Step};

use super::Lower;
use super::places::{Knowledge, Known, is_temporary};
use super::value::Val;
use crate::twine::build;

/// The most conditions around one step. A few more are added around a whole page.
const MAX_GUARDS: usize = Step::MAX_DEPTH - 12;
/// The most tests of one chain that stand within one another.
const MOST_NESTED: usize = 12;

/// A condition around the step at hand, and when it was tested. `None` for one that has no test.
pub(super) type Guard = Option<(Expr, usize)>;

impl Lower<'_> {
    /// The steps that `work` emits.
    pub(super) fn collect(&mut self, work: impl FnOnce(&mut Self)) -> Vec<Step> {
        let outer = std::mem::take(&mut self.steps);
        work(self);
        std::mem::replace(&mut self.steps, outer)
    }

    pub(super) fn when(&mut self, test: Expr, then: impl FnOnce(&mut Self)) {
        self.branch(test, then, |_| {});
    }

    pub(super) fn branch(
        &mut self,
        test: Expr,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        match build::settled(&test) {
            Some(true) => return then(self),
            Some(false) => return otherwise(self),
            None if self.is_spent() => return,
            None if self.guards.len() >= MAX_GUARDS => {
                return drop(
                    self.unknown_step(test.span, "this is nested too deeply to be followed"),
                );
            }
            None => {}
        }
        let (before, clock, gotos) = (self.known.clone(), self.clock, self.gotos.len());
        self.guards.push(Some((test.clone(), clock)));
        let then = self.collect(then);
        self.guards.pop();
        let after_then = std::mem::replace(&mut self.known, before);
        self.guards.push(Some((build::not(test.clone()), clock)));
        let otherwise = self.collect(|this| this.arm(gotos, otherwise));
        self.guards.pop();
        self.merge(after_then, &test);
        if !then.is_empty() || !otherwise.is_empty() {
            self.emit(Step::If(test, then, otherwise));
        }
    }

    /// Keeps what is known both now and in `other`, which holds if `test` does.
    fn merge(&mut self, mut other: Knowledge, test: &Expr) {
        if other.is_shared_with(&self.known) {
            return;
        }
        let mut places: Vec<_> = other.keys().chain(self.known.keys()).cloned().collect();
        places.retain(|place| match (other.get(place), self.known.get(place)) {
            (Some(Known::Is(a)), Some(Known::Is(b))) => !a.is_same(b),
            (a, b) => a != b,
        });
        places.sort();
        places.dedup();
        let mut taken = None;
        for place in places {
            let sides = [other.remove(&place), self.known.remove(&place)];
            let is_alias =
                |it: &Option<Known>| matches!(it, Some(Known::Is(Val::Ref(_) | Val::Either(_))));
            let known = if sides.iter().any(is_alias) {
                // Another name for a list or an object is in no quality, so the branch is remembered.
                let taken = taken
                    .get_or_insert_with(|| self.flag("result of a test", test.clone()))
                    .clone();
                let [then, otherwise] = sides.map(|side| match side {
                    Some(Known::Is(value)) => value,
                    None if is_temporary(&place) => Val::unset(test.span),
                    _ => Val::Ref(place.clone()),
                });
                Known::Is(Val::choose(taken, then, otherwise))
            } else if sides.iter().all(|it| it.as_ref().is_some_and(Known::is_set)) {
                Known::Set
            } else {
                Known::Nothing
            };
            self.known.insert(place, known);
        }
    }

    /// Runs the first of `count` bodies whose test holds.
    pub(super) fn first_of(
        &mut self,
        count: usize,
        span: Span,
        test: &dyn Fn(&mut Self, usize) -> Expr,
        body: &dyn Fn(&mut Self, usize),
    ) {
        if count <= MOST_NESTED {
            return self.chain(0..count, test, body);
        }
        let open = self.scratch("turn of a later case", span);
        self.set(&open, build::literal(true, span));
        let gotos = self.gotos.len();
        for nth in 0..count {
            self.when(build::name(&open, span), |this| {
                let test = test(this, nth);
                this.when(test, |this| {
                    this.set(&open, build::literal(false, span));
                    this.arm(gotos, |this| body(this, nth));
                });
            });
        }
    }

    fn chain(
        &mut self,
        mut left: std::ops::Range<usize>,
        test: &dyn Fn(&mut Self, usize) -> Expr,
        body: &dyn Fn(&mut Self, usize),
    ) {
        if let Some(nth) = left.next() {
            let holds = test(self, nth);
            self.branch(holds, |this| body(this, nth), |this| this.chain(left, test, body));
        }
    }

    /// Runs `work` for whichever case of a value is the one.
    pub(super) fn each_case(
        &mut self,
        value: Val,
        span: Span,
        mut work: impl FnMut(&mut Self, Val),
    ) {
        let value = if matches!(value, Val::Either(_)) { self.hold(value) } else { value };
        let gotos = self.gotos.len();
        for (when, value) in value.cases(span) {
            self.arm(gotos, |this| this.when(when, |this| work(this, value)));
        }
    }

    /// The same, for work that gives a value.
    pub(super) fn map_each(
        &mut self,
        value: Val,
        span: Span,
        mut work: impl FnMut(&mut Self, Val) -> Val,
    ) -> Val {
        let Val::Either(_) = value else { return work(self, value) };
        let cases = self.hold(value).cases(span).into_iter();
        let results: Vec<_> =
            cases.map(|(when, value)| self.only_if(when, |this| work(this, value))).collect();
        Val::either(results, span)
    }

    /// A value that is worked out only if `test` holds, and the test as it then stood.
    pub(super) fn only_if(
        &mut self,
        test: Expr,
        work: impl FnOnce(&mut Self) -> Val,
    ) -> (Expr, Val) {
        let (start, mut result) = (self.steps.len(), Val::unset(test.span));
        self.when(test.clone(), |this| result = work(this));
        if self.steps.len() == start || build::settled(&test).is_some() {
            return (test, result);
        }
        let branch = self.steps.split_off(start);
        let test = self.hold_plain(test);
        self.steps.extend(branch);
        (test, result)
    }
}
