//! Follows the plain JavaScript that games keep their books with.
//!
//! A script keeps JavaScript's meaning: an unset quality is undefined here, not 0. Whatever is
//! constant is worked out as it is read, so loops are spelt out and `Q[name + '_timer']` is a plain
//! quality. A method that gives `None` gives up on the statement that it is in.

mod calls;
mod effects;
mod expression;
mod lists;
mod result;
mod statement;
mod value;
mod variables;

use rustc_hash::FxHashSet;
use storydeck_engine::Span;
use storydeck_engine::internal::model::{Expr, ExprKind, Step};

pub(super) use self::lists::Lists;
use self::variables::Variables;
use super::passage::Stretch;
use super::reader::{Question, Reader, Scope};
use super::tree;
use crate::js::{self, At, Dialect};

/// The most terms and statements of one block, once its loops are spelt out.
const MOST_WORK: usize = 200_000;

/// The steps of a `{! !}` block among actions.
pub(super) fn actions(block: Stretch<'_>, scope: Scope<'_>, reader: &mut Reader<'_>) -> Vec<Step> {
    let mut script = Script::new(block, true, scope, reader);
    let steps = script.parsed().and_then(|statements| script.whole(&statements));
    let Script { skipped, work, .. } = script;
    reader.afford(0, work, block.span());
    let Some(mut steps) = steps else {
        reader.not_understood("script", block.span(), "the whole block is skipped");
        return vec![Step::Unknown(block.span())];
    };
    // A loop meets the same statement many times.
    let mut told = FxHashSet::default();
    for span in skipped.into_iter().filter(|&span| told.insert(span)) {
        reader.not_understood("statement", span, "it is skipped");
    }
    Step::walk(&mut steps, &mut |step| match step {
        Step::Set(assign) => {
            reader.mention(&assign.quality.text, assign.quality.span);
            mention(&assign.value, reader);
        }
        Step::If(test, ..) => mention(test, reader),
        _ => {}
    });
    steps
}

/// What a block returns, if all of it is understood and it changes nothing.
pub(super) fn value(
    block: Stretch<'_>,
    is_test: bool,
    scope: Scope<'_>,
    reader: &mut Reader<'_>,
) -> Option<Expr> {
    let mut script = Script::new(block, false, scope, reader);
    let returned = script.parsed().and_then(|statements| script.returned(&statements, is_test));
    let work = script.work;
    reader.afford(0, work, block.span());
    let value = Expr { span: block.span(), ..returned? };
    mention(&value, reader);
    Some(value)
}

fn mention(value: &Expr, reader: &mut Reader<'_>) {
    tree::each_term(value, &mut |term| match &term.kind {
        ExprKind::Name(name) if **name != *Question::ANSWER => reader.mention(name, term.span),
        ExprKind::Text(text) => reader.quote(text),
        _ => {}
    });
}

/// One block, as it is being read.
struct Script<'a, 'r> {
    /// What stands between `{!` and `!}`.
    code: Stretch<'a>,
    scope: Scope<'a>,
    reader: &'a mut Reader<'r>,
    /// It stands among actions, and so may write qualities and roll dice.
    has_effects: bool,
    variables: Variables,
    /// Those of the innermost branch so far.
    steps: Vec<Step>,
    depth: usize,
    /// The kinds of jump that may be under way, as a set of bits.
    jumps: u8,
    /// How many lists of choices it has asked for.
    questions: usize,
    skipped: Vec<Span>,
    work: usize,
}

impl<'a, 'r> Script<'a, 'r> {
    fn new(
        block: Stretch<'a>,
        has_effects: bool,
        scope: Scope<'a>,
        reader: &'a mut Reader<'r>,
    ) -> Self {
        let code = block.part(2..block.text().len() - 2);
        let (variables, steps, skipped) = Default::default();
        let (depth, jumps, questions, work) = Default::default();
        Self {
            code,
            scope,
            reader,
            has_effects,
            variables,
            steps,
            depth,
            jumps,
            questions,
            skipped,
            work,
        }
    }

    fn parsed(&self) -> Option<Vec<js::Stmt>> {
        js::script(self.code.text(), Dialect::Plain).ok()
    }

    fn span(&self, at: At) -> Span {
        self.code.part(at.start..at.end).span()
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work <= MOST_WORK && !self.reader.is_full()).then_some(())
    }

    fn whole(&mut self, statements: &[js::Stmt]) -> Option<Vec<Step>> {
        self.block(statements);
        self.spend(0)?;
        Some(self.variables.tidy(std::mem::take(&mut self.steps)))
    }
}
