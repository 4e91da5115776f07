//! Which passage the player is on and has been on, kept only as far as the story asks.

use rustc_hash::FxHashSet;
use storydeck_engine::Span;
use storydeck_engine::internal::model::{Arith, Compare, Expr, Step};

use super::{Life, Lower};
use crate::twine::build::{self, literal};

const CURRENT: &str = "(current passage)";
const PASSAGES: &str = "(count of passages)";

impl Lower<'_> {
    pub(super) fn page_title(&self) -> &str {
        self.is_page_asked.set(true);
        self.title_for_requirements()
    }

    /// The pages that share a tail all give requirements the same answers.
    pub(super) fn title_for_requirements(&self) -> &str {
        self.page.map_or("", |it| self.index.title_of(it))
    }

    /// The latest other passage that the player went to.
    pub(super) fn previous(&mut self, span: Span) -> Expr {
        let name = before(self.page_title());
        self.kept(&name, "", span)
    }

    /// How often the player has gone to a passage.
    pub(super) fn visits(&mut self, number: Option<usize>, span: Span) -> Expr {
        number.map_or(literal(0, span), |it| self.kept(&visits(self.index.title_of(it)), 0, span))
    }

    pub(super) fn passages_played(&mut self, span: Span) -> Expr {
        self.kept(PASSAGES, 0, span)
    }

    /// Has each page keep as much of the history as any asks for.
    pub(super) fn note_history(&mut self) {
        let variables = &mut self.draft.variables;
        let passages = ..self.index.entries.len();
        let titles = || self.draft.pages.range(passages).map(|it| self.index.title_of(*it.0));
        let looking: FxHashSet<_> =
            titles().filter(|it| variables.life(&before(it)).is_some()).collect();
        for (&number, page) in self.draft.pages.range_mut(passages) {
            let (title, span) =
                (self.index.title_of(number), self.index.entries[number].passage.span);
            let counters = [visits(title), PASSAGES.into()]
                .into_iter()
                .filter(|it| variables.life(it).is_some());
            let count = |it: String| {
                build::set(&it, build::arith(Arith::Add, build::name(&it, span), literal(1, span)))
            };
            let mut steps: Vec<_> = counters.map(count).collect();
            if looking.contains(title) {
                let is_new = build::compare(
                    Compare::Unequal,
                    build::name(CURRENT, span),
                    literal(title, span),
                );
                steps.push(Step::If(
                    is_new,
                    vec![build::set(&before(title), build::name(CURRENT, span))],
                    Vec::new(),
                ));
                // It is forgotten on the way out, so that states which differ only in it are one.
                let forget = build::set(&before(title), literal("", span));
                Step::walk(&mut page.exits, &mut |step| {
                    let Step::Offer(menu) = step else { return };
                    let leaving = menu
                        .branches
                        .iter_mut()
                        .filter(|it| it.card.as_ref().is_some_and(|to| &*to.text != title));
                    leaving.for_each(|it| it.body.push(forget.clone()));
                });
            }
            if !looking.is_empty() {
                variables.declare(CURRENT, Life::Kept, "".into(), span);
                steps.push(build::set(CURRENT, literal(title, span)));
            }
            page.arrival.splice(..0, steps);
        }
    }
}

pub(super) fn before(title: &str) -> String {
    format!("(passage before {title})")
}

fn visits(title: &str) -> String {
    format!("(count of visits to {title})")
}
