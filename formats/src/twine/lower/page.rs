//! A page from end to end: what SugarCube runs around a passage.

use storydeck_engine::Span;
use storydeck_engine::internal::model::Step;

use super::places::{Known, is_temporary};
use super::value::Val;
use super::{Frame, Life, Lower, Page};
use crate::twine::build::{self, literal};
use crate::twine::index::{ABOVE, BESIDE};
use crate::twine::library;
use crate::twine::terms::{Prefix, Status};

impl Lower<'_> {
    pub(super) fn all_pages(&mut self) {
        let index = self.index;
        self.opening();
        self.wanted.push(index.start);
        let mut next = 0;
        for is_linked in [true, false] {
            while let Some(&number) = self.wanted.get(next).filter(|_| !self.is_spent()) {
                next += 1;
                if !self.draft.pages.contains_key(&number) {
                    let page = self.page(number);
                    self.keep(number, Page { is_linked, ..page });
                    self.new_tail(is_linked);
                }
            }
            // What nothing leads to is still a page, so that the check can say what is lost with it.
            let is_used =
                |it: &usize| self.draft.shown.contains(it) || self.draft.included.contains(it);
            let unused: Vec<_> = index.ordinary().filter(|it| !is_used(it)).collect();
            self.wanted.extend(unused);
        }
        if !self.is_spent() {
            self.note_history();
            self.note_conditions();
        }
    }

    pub(super) fn begin(&mut self, page: Option<usize>) {
        (self.page, self.known, self.frame) = (page, self.base.clone(), Frame::default());
        self.written.clear();
        self.replaced.clear();
        self.touched.clear();
        self.scratches.clear();
        self.choices.clear();
    }

    fn special(&mut self, title: &str, is_silent: bool) {
        if let Some(card) = self.index.number(title).map(|it| self.passage(it)) {
            self.in_frame(
                |it| it.is_silent = is_silent,
                |this| this.text_of(&card.title, &card.nodes, card.span),
            );
        }
    }

    fn opening(&mut self) {
        let index = self.index;
        self.begin(None);
        for script in &index.scripts {
            match &script.parsed {
                Ok(all) => self.in_code(script, |this| {
                    library::authors_own(script, all).into_iter().for_each(|it| this.statement(it))
                }),
                Err(_) => drop(self.run(script)),
            }
        }
        let inits = index.entries.iter().filter(|it| it.passage.has_tag("init"));
        inits
            .map(|it| &*it.passage.title)
            .chain(["StoryInit"])
            .for_each(|title| self.special(title, true));
        for goto in std::mem::take(&mut self.gotos) {
            self.unknown_step(goto.span, "a `<<goto>>` before the first passage is not followed");
        }
        self.clicks.clear();
        self.draft.opening = std::mem::take(&mut self.steps);

        // A story variable may be given another start, so only what it is made of stays known.
        let changed = &self.facts.shapes.changed;
        for (place, known) in self.known.iter().filter(|it| !is_temporary(it.0)) {
            let is_constant = |value: &Val| {
                value.is_fixed()
                    && !changed.contains(place)
                    && self.draft.variables.life(place) == Some(Life::Kept)
            };
            match known {
                Known::Is(value) if is_constant(value) => {
                    self.base.insert(place.clone(), known.clone())
                }
                _ => known.is_set().then(|| self.base.insert(place.clone(), Known::Set)).flatten(),
            };
        }
    }

    fn page(&mut self, number: usize) -> Page {
        self.begin(Some(number));
        let card = self.passage(number);
        self.showing.push(card.title.clone());
        self.special("PassageReady", true);
        self.showing.pop();
        self.discard(&card);
        ABOVE.iter().for_each(|title| self.special(title, false));
        match self.own_text(number) {
            Some(next) => {
                let arrival = std::mem::take(&mut self.steps);
                Page { arrival, exits: vec![next], stays: false, is_linked: true }
            }
            None => self.rest_of_page(card.span),
        }
    }

    /// Runs what follows the passage, and gives the whole page.
    pub(super) fn rest_of_page(&mut self, span: Span) -> Page {
        self.special("PassageFooter", false);
        self.special("PassageDone", true);
        BESIDE.iter().for_each(|title| self.special(title, false));
        if self.draft.pages.is_empty() {
            // Every run has been through the first page.
            let set = self.known.iter().filter(|it| !is_temporary(it.0) && it.1.is_set());
            set.for_each(|(place, _)| _ = self.base.entry(place.clone()).or_insert(Known::Set));
        }

        let (mut arrival, mut flags) = (std::mem::take(&mut self.steps), Vec::new());
        let (mut exits, always_leaves) = self.take_gotos(&mut flags);
        let mut stays = false;
        if !always_leaves {
            let menu = self.menu(&mut flags, &mut stays);
            exits.extend([Step::EndTurn, Step::Offer(Box::new(menu))]);
        }
        self.clicks.clear();
        arrival.splice(..0, flags.iter().map(|flag| build::set(flag, literal(false, span))));
        Page { arrival, exits, stays, is_linked: true }
    }

    /// Lists what each card asks of the story's variables, and warns of those that no deal tested.
    fn note_conditions(&mut self) {
        let index = self.index;
        for number in index.ordinary() {
            let card = self.passage(number);
            let is_tracked = self.facts.shapes.tracked.contains(&card.title);
            self.draft.tracked.extend(is_tracked.then_some(number));
            if card.terms.status == Status::Out && !is_tracked {
                continue;
            }
            self.begin(Some(index.start));
            let mut tests = Vec::new();
            for requirement in &card.terms.requirements {
                let is_meant = match requirement.prefix {
                    Prefix::None => self.is_meant(requirement),
                    prefix => prefix == Prefix::Req,
                };
                tests.extend(is_meant.then(|| self.on_story_alone(requirement)).flatten());
            }
            let span = tests.first().map_or(card.span, |it| it.span);
            self.draft
                .conditions
                .extend((!tests.is_empty()).then(|| (number, build::all(tests, span))));
        }
    }
}
