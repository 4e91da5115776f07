//! Keeps a story's size within bounds as it is written out.

use storydeck_engine::internal::model::{Expr, ExprKind};
use storydeck_engine::{Diagnostic, Span};

use super::flow::Guard;
use super::value::Val;
use super::{Lower, Page};
use crate::twine::build;

/// The most steps in all pages together.
const MAX_STEPS: usize = 2_000_000;
/// The most links on one page.
pub(super) const MAX_LINKS: usize = 5000;
/// The most items of a list that is joined from others.
pub(super) const MAX_ITEMS: usize = 5000;

/// Fewer steps than this say too little of the whole story, and cost little to keep.
const SAMPLE: usize = MAX_STEPS / 16;

/// What counts as one more step: bytes of text, and terms of a value that is larger than usual.
const BYTES_A_STEP: usize = 128;
const TERMS_A_STEP: usize = 4;
const USUAL_TERMS: usize = 64;

/// A variable takes as much memory as several steps, and objects can multiply them.
const STEPS_A_VARIABLE: usize = 4;

/// A value that is any larger or deeper is stored, and what is built on it starts afresh.
const MOST_TERMS: usize = 4096;
const MOST_LEVELS: usize = Expr::MAX_DEPTH / 4;

impl Lower<'_> {
    pub(super) fn is_spent(&self) -> bool {
        self.spent + STEPS_A_VARIABLE * self.draft.variables.all.len() > MAX_STEPS
            || self.has_too_many_links
    }

    /// Why a pass that is spent cannot be the story.
    pub(super) fn refusal(&self, page: Span) -> Diagnostic {
        let (message, hint) = match self.has_too_many_links {
            true => (
                format!("this page has more than {MAX_LINKS} links"),
                "spread them over several passages, and look for a link that shows itself again",
            ),
            false => (
                format!(
                    "written out with all that it includes and deals, this story passes {MAX_STEPS} steps here"
                ),
                "have the cards link back to a passage that deals, or narrow each deal with a temporary that its cards require",
            ),
        };
        Diagnostic::error("limit", page, message, hint)
    }

    /// Adds a page to the draft. Keeping steps is most of their cost, so a story that would pass
    /// the limit at its rate so far is only counted. If it fits after all, the pass is made again.
    pub(super) fn keep(&mut self, number: usize, page: Page) {
        let rate = self.spent / (self.draft.pages.len() + 1);
        let is_set_to_pass = rate.saturating_mul(self.index.entries.len()) > MAX_STEPS;
        self.is_only_counting |= self.spent > SAMPLE && is_set_to_pass && !self.is_known_to_fit;
        self.draft.pages.insert(number, if self.is_only_counting { Page::default() } else { page });
    }

    pub(super) fn count_text(&mut self, text: &str) {
        self.spent += text.len() / BYTES_A_STEP;
    }

    /// Counts a value by its size, and gives its terms and its levels.
    pub(super) fn count_terms(&mut self, value: &Expr) -> (usize, usize) {
        let (terms, levels) = size(value);
        self.spent += steps_for(terms);
        (terms, levels)
    }

    /// A copy of the conditions around the step at hand, which is counted by its size.
    pub(super) fn copied_guards(&mut self) -> Vec<Guard> {
        self.spent += steps_for(self.guards.iter().flatten().map(|it| size(&it.0).0).sum());
        self.guards.clone()
    }

    /// The same value, in a form that more can be built on.
    pub(super) fn bounded(&mut self, value: Val) -> Val {
        let Val::Plain(value) = value else { return value };
        if let ExprKind::Text(text) = &value.kind {
            self.count_text(text);
        }
        let (terms, levels) = self.count_terms(&value);
        Val::Plain(if terms > MOST_TERMS || levels > MOST_LEVELS {
            self.store(value)
        } else {
            value
        })
    }
}

fn steps_for(terms: usize) -> usize {
    terms.saturating_sub(USUAL_TERMS) / TERMS_A_STEP
}

fn size(value: &Expr) -> (usize, usize) {
    let parts = build::operands(value).iter().map(size);
    parts.fold((1, 1), |(terms, levels), part| (terms + part.0, levels.max(part.1 + 1)))
}
