//! A page from end to end: what SugarCube runs around a passage, and the ways on from it.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::Span;
use storydeck_engine::internal::model::{
    Arith, Branch, Compare, Expr, Menu, Name, Part, Step, Text,
};

use super::flow::Guard;
use super::places::{Known, is_temporary};
use super::value::Val;
use super::{Card, Frame, Life, Lower, Page};
use crate::twine::build::{self, literal};
use crate::twine::index::{ABOVE, BESIDE, as_code};
use crate::twine::library;
use crate::twine::markup::{Clause, Given, Link, Nodes};
use crate::twine::story::Code;
use crate::twine::terms::{Prefix, Status};

const CURRENT: &str = "(current passage)";
const PASSAGES: &str = "(count of passages)";
/// The most links on one page.
const MOST_LINKS: usize = 5000;

/// A link, or a `<<goto>>`, which takes effect only once the whole page has run.
pub(super) struct Click {
    pub(super) span: Span,
    label: Text,
    to: Option<usize>,
    action: Action,
    frame: Frame,
    /// It is raised when the link is printed.
    flag: String,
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
                    self.draft.pages.insert(number, Page { is_linked, ..page });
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
    fn take_gotos(&mut self, flags: &mut Vec<String>) -> (Vec<Step>, bool) {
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

    fn menu(&mut self, flags: &mut Vec<String>, stays: &mut bool) -> Menu {
        let clicked: Vec<_> = self.facts.shapes.clicked.iter().cloned().collect();
        self.forget(&clicked);
        let (known, mut done) = (self.known.clone(), Vec::new());
        let mut pending = std::mem::take(&mut self.clicks);
        pending.reverse();
        while let Some(click) =
            pending.pop().filter(|_| done.len() < MOST_LINKS && !self.is_spent())
        {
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
        self.spent += if pending.is_empty() { 0 } else { super::MAX_STEPS };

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
        let mut guards = self.guards.clone();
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
    fn note_history(&mut self) {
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

fn before(title: &str) -> String {
    format!("(passage before {title})")
}

fn visits(title: &str) -> String {
    format!("(count of visits to {title})")
}

/// A label as an id.
fn words(label: &Text) -> String {
    let words = label
        .0
        .iter()
        .filter_map(|it| if let Part::Words(words) = it { Some(words.trim()) } else { None });
    Some(words.collect::<String>()).filter(|it| !it.is_empty()).unwrap_or("link".into())
}
