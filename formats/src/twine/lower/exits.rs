//! Turns what a page gathered into the ways on from it: its gotos, and then a menu of its links.

use rustc_hash::FxHashMap;
use storydeck_engine::Span;
use storydeck_engine::internal::model::{Branch, Expr, Menu, Name, Part, Step, Text};

use super::budget::MAX_LINKS;
use super::flow::Guard;
use super::history::before;
use super::links::{Action, Click};
use super::{Frame, Lower};
use crate::twine::build::{self, literal};

impl Lower<'_> {
    /// What holds just if this was printed: its own conditions if they still say so, and else its flag.
    pub(super) fn condition(&self, click: &Click, flags: &mut Vec<String>) -> Expr {
        match click.guards.iter().map(|it| self.still_holds(it)).collect::<Option<Vec<_>>>() {
            Some(tests) => {
                let span = tests.last().map_or(click.span, |it| it.span);
                build::all(tests, span)
            }
            None => {
                flags.push(click.flag.clone());
                build::boolean(build::name(&click.flag, click.span))
            }
        }
    }

    /// A guard's test, if nothing that it reads has been written since.
    pub(super) fn still_holds(&self, guard: &Guard) -> Option<Expr> {
        let (test, clock) = guard.as_ref()?;
        let mut is_fresh = true;
        build::each_read(test, &mut |name| {
            is_fresh &= self.written.get(name).is_none_or(|it| it <= clock)
        });
        is_fresh.then(|| test.clone())
    }

    /// The steps that follow the gotos so far, and whether one always is. The last one wins.
    pub(super) fn take_gotos(&mut self, flags: &mut Vec<String>) -> (Vec<Step>, bool) {
        let mut steps = Vec::from_iter(self.doubt_of_gotos(flags));
        for goto in std::mem::take(&mut self.gotos).into_iter().rev() {
            let Some(to) = goto.to else { continue };
            let (test, next) =
                (self.condition(&goto, flags), Step::Next(self.lead_to(to, goto.span)));
            if build::settled(&test) == Some(true) {
                steps.push(next);
                return (steps, true);
            }
            steps.push(Step::If(test, vec![next], Vec::new()));
        }
        (steps, false)
    }

    fn lead_to(&mut self, to: usize, span: Span) -> Name {
        let title = self.index.title_of(to);
        self.wanted.push(to);
        if let Some(sharers) = &self.sharers {
            self.facts.note_flow(&before(title), sharers);
        } else if self.page != Some(to) {
            self.facts.note_flow(&before(title), &literal(self.page_title(), span));
        }
        Name::new(title, span)
    }

    pub(super) fn menu(&mut self, flags: &mut Vec<String>, stays: &mut bool) -> Menu {
        let clicked: Vec<_> = self.facts.shapes.clicked.iter().cloned().collect();
        self.forget(&clicked);
        let (known, mut done) = (self.known.clone(), Vec::new());
        let mut pending = std::mem::take(&mut self.clicks);
        pending.reverse();
        while let Some(click) = pending.pop_if(|_| done.len() < MAX_LINKS && !self.is_spent()) {
            let (written, touched) = (self.replaced.len(), self.touched.len());
            self.known.clone_from(&known);
            let mut body = self.collect(|this| this.act(&click));
            let (gotos, always_leaves) = self.take_gotos(flags);
            body.extend(gotos);
            let card = match (always_leaves, click.to) {
                (true, _) => {
                    body.pop().and_then(|it| if let Step::Next(to) = it { Some(to) } else { None })
                }
                (_, to) => to.map(|it| self.lead_to(it, click.span)),
            };
            let mut revealed = std::mem::take(&mut self.clicks);
            if card.is_some() {
                self.written.extend(self.replaced.drain(written..).rev());
            } else {
                *stays = true;
                self.facts.shapes.clicked.extend(
                    self.touched[touched..].iter().filter(|it| it.1).map(|it| it.0.clone()),
                );
                body.push(Step::Again);
                revealed.iter_mut().for_each(|it| it.guards.push(None));
                pending.extend(revealed.into_iter().rev());
            }
            done.push((click, card, body));
        }
        self.has_too_many_links |= done.len() == MAX_LINKS && !pending.is_empty();

        let mut ids = FxHashMap::<String, usize>::default();
        let branch = |(click, card, body): (Click, Option<Name>, Vec<Step>)| {
            let id = card.as_ref().map_or_else(|| words(&click.label), |it| it.text.to_string());
            let count = *ids.entry(id.clone()).and_modify(|it| *it += 1).or_insert(1);
            let when =
                Some(self.condition(&click, flags)).filter(|it| build::settled(it).is_none());
            let id = Name::new(if count == 1 { id } else { format!("{id}~{count}") }, click.span);
            Branch {
                id,
                label: Some(click.label),
                when,
                is_link: true,
                card,
                body,
                ..Branch::default()
            }
        };
        Menu { branches: done.into_iter().map(branch).collect(), ..Menu::default() }
    }

    fn act(&mut self, click: &Click) {
        self.frame = Frame { is_silent: true, card: None, ..click.frame.clone() };
        click
            .frame
            .captured
            .iter()
            .for_each(|(place, value)| self.assign(place, value.clone(), click.span));
        match &click.action {
            Action::None => {}
            Action::Setter(code) => drop(self.run(code)),
            Action::Body(nodes) => self.nodes(nodes),
            Action::Reveal(nodes) => {
                self.frame.is_silent = false;
                self.set(&click.flag, literal(false, click.span));
                self.nodes(nodes);
            }
            Action::Cycle(variable, options) => self.cycle(variable, options, click.span),
            Action::Undo => drop(self.unknown_step(
                click.span,
                "`<<back>>` undoes what was done, which is not followed",
            )),
        }
    }
}

/// A label as an id.
fn words(label: &Text) -> String {
    let words = label
        .0
        .iter()
        .filter_map(|it| if let Part::Words(words) = it { Some(words.trim()) } else { None });
    Some(words.collect::<String>()).filter(|it| !it.is_empty()).unwrap_or("link".into())
}
