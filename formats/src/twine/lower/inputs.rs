//! Lowers the macros with which a player sets a variable. Each change is one click.

use storydeck_engine::internal::model::{Expr, Text};

use super::Lower;
use super::links::Action;
use super::value::Val;
use crate::twine::build::{self, literal};
use crate::twine::markup::Clause;

impl Lower<'_> {
    pub(super) fn input(&mut self, clauses: &[Clause]) {
        let (clause, span) = (&clauses[0], clauses[0].span);
        let given = self.arguments(clause);
        let nth = |nth: usize| given.get(nth).cloned().unwrap_or(Val::unset(span));
        let has_word = |word: &str| {
            given
                .iter()
                .skip(2)
                .chain(given.get(1).filter(|_| clauses.len() > 1))
                .any(|it| it.text() == Some(word))
        };
        let Some(variable) = given.first().and_then(Val::text) else {
            return drop(self.unknown_step(span, "this needs the name of a variable, in quotes"));
        };
        let (options, first) = match &*clause.name {
            "checkbox" => (vec![nth(1), nth(2)], usize::from(has_word("checked"))),
            "radiobutton" => (vec![nth(1)], if has_word("checked") { 0 } else { 1 }),
            "cycle" | "listbox" => self.options(&clauses[1..]),
            _ => {
                let usual = self.plain(nth(1), span);
                let typed = self.doubtful(usual, span, "what a player types here cannot be known");
                self.write_named(variable, Val::Plain(typed), span);
                let target = given.get(2).filter(|it| it.text() != Some("autofocus"));
                return target.into_iter().for_each(|it| {
                    self.links(Text::plain(variable), it.clone(), Action::None, span)
                });
            }
        };
        let options: Vec<_> = options.into_iter().map(|it| self.hold(it)).collect();
        let now = self.read_named(variable, span);
        let is_kept = has_word("autoselect") || has_word("autocheck");
        let tests: Vec<Expr> = options
            .iter()
            .filter(|_| is_kept)
            .map(|it| self.equal(now.clone(), it.clone(), true, span))
            .collect();
        if let Some(first) = options.get(first) {
            self.when(build::not(build::any(tests, span)), |this| {
                this.write_named(variable, first.clone(), span)
            });
        }
        if matches!(&*clause.name, "cycle" | "checkbox") {
            return self.stay(Text::plain(variable), Action::Cycle(variable.into(), options), span);
        }
        for option in options {
            let label = self.as_words(option.clone(), span);
            self.stay(label, Action::Cycle(variable.into(), vec![option]), span);
        }
    }

    /// The values to pick from, and which is picked at first.
    fn options(&mut self, clauses: &[Clause]) -> (Vec<Val>, usize) {
        let (mut options, mut first) = (Vec::new(), 0);
        for clause in clauses {
            let Some(code) = &clause.code else {
                let mut given = self.arguments(clause);
                if given.len() > 1 && given.pop_if(|it| it.text() == Some("selected")).is_some() {
                    first = options.len();
                }
                options.extend(given.into_iter().take(2).next_back());
                continue;
            };
            let from = self.run(code);
            let list = self.list(from.clone(), clause.span);
            if !self.is_list(&from) || !list.is_plain() {
                self.unknown_step(
                    clause.span,
                    "options that vary as the story runs are not followed",
                );
            }
            options.extend(list.items.iter().map(|it| it.value.clone()));
        }
        (options, first)
    }

    /// Gives a variable the value after the one that it has, or else the first.
    pub(super) fn cycle(&mut self, variable: &str, options: &[Val], span: storydeck_engine::Span) {
        let now = self.read_named(variable, span);
        let test = |this: &mut Self, nth: usize| match nth + 1 < options.len() {
            true => this.equal(now.clone(), options[nth].clone(), true, span),
            false => literal(true, span),
        };
        let body = |this: &mut Self, nth: usize| {
            this.write_named(variable, options[(nth + 1) % options.len()].clone(), span)
        };
        self.first_of(options.len(), span, &test, &body);
    }
}
