//! Gathers the links and `<<goto>>`s of a page as they are printed.

use std::ops::Range;
use std::rc::Rc;

use storydeck_engine::Span;
use storydeck_engine::internal::model::Text;

use super::flow::Guard;
use super::value::Val;
use super::{Card, Frame, Lower};
use crate::twine::build::literal;
use crate::twine::index::as_code;
use crate::twine::markup::{Clause, Given, Link, Nodes};
use crate::twine::story::Code;

/// A link, or a `<<goto>>`, which takes effect only once the whole page has run.
pub(super) struct Click {
    pub(super) span: Span,
    pub(super) label: Text,
    pub(super) to: Option<usize>,
    pub(super) action: Action,
    pub(super) frame: Frame,
    /// It is raised when the link is printed.
    pub(super) flag: String,
    pub(super) guards: Vec<Guard>,
    /// The earlier gotos that stand in other arms of a branch than this one.
    pub(super) rivals: Vec<Range<usize>>,
}

/// What a click does before it leads anywhere.
#[derive(Clone)]
pub(super) enum Action {
    None,
    Setter(Rc<Code>),
    /// Runs unseen.
    Body(Nodes),
    /// Shows more of the page, once.
    Reveal(Nodes),
    Cycle(String, Vec<Val>),
    Undo,
}

impl Lower<'_> {
    fn click(
        &mut self,
        what: &str,
        label: Text,
        to: Option<usize>,
        action: Action,
        span: Span,
    ) -> Click {
        let flag = self.scratch(what, span);
        self.set(&flag, literal(true, span));
        let mut guards = self.copied_guards();
        guards.extend(matches!(action, Action::Reveal(_)).then_some(None));
        Click {
            span,
            label,
            to,
            action,
            frame: self.frame.clone(),
            flag,
            guards,
            rivals: Vec::new(),
        }
    }

    /// Runs `work` for each passage that this can name.
    fn each_passage(&mut self, title: Val, span: Span, mut work: impl FnMut(&mut Self, usize)) {
        let gotos = self.gotos.len();
        for (when, title) in self.titles(title, span, true) {
            match self.index.number(&title) {
                Some(number) if self.index.entries[number].is_special => {
                    self.when(when, |this| {
                        drop(this.unknown_step(span, format!("going to `{title}` is not followed")))
                    });
                }
                Some(number) => self.arm(gotos, |this| this.when(when, |this| work(this, number))),
                None if title.is_empty() || self.choices.contains_key(&*title) => {}
                None => self.warn(self.index.missing(&title, span)),
            }
        }
    }

    pub(super) fn go_to(&mut self, title: Val, span: Span) {
        self.each_passage(title, span, |this, to| {
            let goto = this.click(
                &format!("goto to {}", this.index.title_of(to)),
                Text::default(),
                Some(to),
                Action::None,
                span,
            );
            this.gotos.push(goto);
        });
    }

    pub(super) fn links(&mut self, label: Text, title: Val, action: Action, span: Span) {
        if self.frame.is_silent {
            return;
        }
        self.each_passage(title, span, |this, to| {
            this.show(label.clone());
            let link = this.click(
                &format!("link to {}", this.index.title_of(to)),
                label.clone(),
                Some(to),
                action.clone(),
                span,
            );
            this.clicks.push(link);
        });
    }

    /// A link that names no passage.
    pub(super) fn stay(&mut self, label: Text, action: Action, span: Span) {
        if !self.frame.is_silent {
            self.show(label.clone());
            let link = self.click("link", label, None, action, span);
            self.clicks.push(link);
        }
    }

    pub(super) fn link_to_card(&mut self, card: &Card, label: Val, span: Span) {
        let label = self.as_words(label, span);
        self.links(label, Val::of(&*card.title, span), Action::None, span);
    }

    pub(super) fn link(&mut self, link: &Link, action: Action) {
        let label = as_code(link.label.clone())
            .map_or(Val::of(link.label.text(), link.span), |it| self.run(&it));
        let (label, title) = (self.as_words(label, link.span), self.target_of(link));
        self.links(label, title, action, link.span);
    }

    pub(super) fn link_macro(&mut self, clause: &Clause) {
        let Clause { name, span, body, .. } = clause;
        let action = match &**name {
            "link" | "button" => Action::Body(body.clone()),
            "return" => Action::None,
            "back" => Action::Undo,
            _ => Action::Reveal(body.clone()),
        };
        if let Some(Given::Link(link)) = clause.arguments.first().map(|it| &it.given) {
            return self.link(link, action);
        }
        let mut given = self.arguments(clause).into_iter();
        let label =
            given.next().unwrap_or(Val::of(if name == "back" { "Back" } else { "Return" }, *span));
        let label = self.as_words(label, *span);
        match (given.next(), &action) {
            (_, Action::Reveal(_)) => self.stay(label, action, *span),
            (Some(title), _) => self.links(label, title, action, *span),
            // It opens a dialog or starts a new game, and the story stays as it is.
            (None, Action::Body(_))
                if ["Engine.restart", "UI."]
                    .iter()
                    .any(|it| clause.contents.text().contains(it))
                    && body.len() <= 3
                    && !clause.contents.text().contains('$') => {}
            (None, Action::Body(_)) => self.stay(label, action, *span),
            (None, _) => {
                let previous = self.previous(*span);
                self.links(label, Val::Plain(previous), action, *span);
            }
        }
    }
}
