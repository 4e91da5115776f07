//! Flattens bodies into instructions, so that a waiting playthrough needs no stack.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Compiler;
use super::expr::Dice;
use crate::deck::{Address, Branch, Choice, Op, Outcome, PoolId, Shown};
use crate::model::{self, Assign, Check, Expr, Menu, Selection, Step};
use crate::{CardId, ChoiceId, OutcomeId, Span};

/// Where the steps at hand stand.
#[derive(Default)]
struct Within {
    card: Option<CardId>,
    /// The card that is being played within it.
    inline: Option<CardId>,
    span: Span,
    /// The choices that lead here, each followed by `/`.
    path: String,
    /// How often each path has been used in this card.
    used: FxHashMap<Arc<str>, u32>,
    effects_only: bool,
}

impl Compiler<'_> {
    pub(super) fn body(
        &mut self,
        card: Option<CardId>,
        steps: &[Step],
        span: Span,
    ) -> (Address, Shown) {
        let start = self.here();
        let shown = self.steps(steps, &mut Within { card, span, ..Within::default() });
        self.emit(Op::Return, span);
        (start, shown)
    }

    pub(super) fn effects(&mut self, steps: &[Step]) -> Option<Address> {
        (!steps.is_empty()).then(|| self.routine(steps))
    }

    pub(super) fn routine(&mut self, steps: &[Step]) -> Address {
        let start = self.here();
        self.bare_effects(steps);
        self.emit(Op::Return, Span::default());
        start
    }

    /// Effects that run on into whatever is compiled next.
    pub(super) fn bare_effects(&mut self, steps: &[Step]) {
        self.steps(steps, &mut Within { effects_only: true, ..Within::default() });
    }

    fn steps(&mut self, steps: &[Step], within: &mut Within) -> Shown {
        let mut shown = Shown::default();
        for step in steps {
            let inner = self.step(step, within);
            shown.text = shown.text.or(inner.text);
            shown.odds = shown.odds.or(inner.odds);
            shown.offer = shown.offer.or(inner.offer);
        }
        shown
    }

    fn step(&mut self, step: &Step, within: &mut Within) -> Shown {
        let (span, mut shown) = (within.span, Shown::default());
        match step {
            Step::Set(assign) if self.model.has_beats && self.is_the_storys(&assign.quality) => {}
            Step::Set(assign) | Step::Mark(assign) => self.assign(assign),
            Step::StandIn(steps) if steps.is_empty() => {}
            Step::StandIn(steps) => {
                let start = self.reserve(span);
                self.steps(steps, within);
                self.deck.ops[start] = Op::StandIn(self.here());
            }
            Step::If(when, then, otherwise) => {
                let condition = self.condition(when, Dice::All);
                let test = self.reserve(when.span);
                self.steps(then, within);
                let skip = (!otherwise.is_empty()).then(|| self.reserve(span));
                self.deck.ops[test] = Op::Unless(condition, self.here());
                self.steps(otherwise, within);
                self.land(skip);
            }
            Step::Show(text) => {
                let text = self.text(text);
                shown.text = Some(text);
                self.emit(Op::Show(text), span);
            }
            Step::Call(name) => match self.routines.get(&*name.text) {
                Some(&routine) => self.emit(Op::Call(routine), name.span),
                None => self.unknown("routine", name, [].into_iter(), "call one that exists"),
            },
            Step::Unknown(span) => self.emit(Op::Unknown, *span),
            _ if within.effects_only => {
                self.error(
                    "misplaced-step",
                    match step {
                        Step::Await(command) => command.name.span,
                        Step::Retry(span) => *span,
                        _ => span,
                    },
                    "only effects can stand here",
                    "move this into the body of a card",
                );
            }
            Step::Offer(menu) => shown.offer = Some(self.menu(menu, true, within)),
            Step::Roll(menu) => drop(self.menu(menu, false, within)),
            Step::Check(check) => shown = self.check(check, within),
            Step::Next(name) => self
                .card_named(name)
                .into_iter()
                .for_each(|card| self.emit(Op::Next(card), name.span)),
            Step::NextBy(card) => {
                let name = self.typed(card, Dice::All);
                let name = self.as_value(name);
                self.emit(Op::NextBy(name), card.span);
            }
            Step::Inline(name, steps) => {
                let Some(card) = self.card_named(name) else { return shown };
                let (start, outer) = (self.here(), within.inline.replace(card));
                self.emit(Op::Inline(card), name.span);
                self.steps(steps, within);
                within.inline = outer;
                self.emit(Op::Resume(start, outer.or(within.card)), name.span);
            }
            Step::Dealt(contenders) => {
                let pool = self.told_pool(contenders);
                self.emit(Op::Dealt(pool), span);
            }
            Step::Again => within.card.into_iter().for_each(|it| self.emit(Op::Again(it), span)),
            Step::End(name) => self
                .ending_named(name)
                .into_iter()
                .for_each(|end| self.emit(Op::End(end), name.span)),
            Step::EndTurn => self.emit(Op::EndTurn, span),
            Step::Present(step) => {
                let op = self.present(step, within.card, self.here());
                self.emit(op, step.kind.span);
            }
            Step::Await(command) => {
                let op = self.command(command);
                self.emit(op, command.name.span);
            }
            Step::Exit(exit) => {
                let op = self.exit(exit);
                self.emit(op, span);
            }
            Step::Checkpoint(point) => {
                if let Some(quality) = point.tries.clone() {
                    let value = Expr::number(1.0, quality.span);
                    self.step(&Step::Set(Assign { quality, op: None, value }), within);
                }
                let op = self.checkpoint(point, within.card, self.here());
                self.emit(op, point.span);
            }
            Step::Retry(span) => self.emit(Op::Retry, *span),
            Step::Place(place) => drop(self.places.insert(*place, self.here())),
            Step::Beat(beat) => self.error(
                "misplaced-step",
                beat.span,
                "a beat cannot stand here",
                "move it into a card or a chapter",
            ),
        }
        shown
    }

    fn check(&mut self, check: &Check, within: &mut Within) -> Shown {
        let odds = self.quantity(&check.odds);
        let roll = self.reserve(check.odds.span);
        within.effects_only = true;
        let text = self.steps(&check.either_way, within).text;
        within.effects_only = false;
        self.emit(Op::Return, within.span);
        let success = self.here();
        self.steps(&check.success, within);
        let skip = self.reserve(within.span);
        self.deck.ops[roll] = Op::Check { odds, success, failure: self.here() };
        self.steps(&check.failure, within);
        self.land([skip]);
        Shown { text, odds: Some(odds), offer: None }
    }

    fn menu(&mut self, menu: &Menu, is_offer: bool, within: &mut Within) -> PoolId {
        let kind = if is_offer { "choice" } else { "outcome" };
        self.number_off(kind, &menu.branches, |branch| &branch.id, drop);
        let start = self.reserve(within.span);
        let (mut terms, mut exits) = (Vec::new(), Vec::new());
        let unnamed = within.path.len();
        within.path.extend(menu.name.iter().flat_map(|name| [name, "/"]));
        for branch in &menu.branches {
            let card = branch.card.as_ref().and_then(|card| self.card_named(card));
            let outer = within.path.len();
            let picked = if is_offer {
                self.choice(branch, card, within)
            } else {
                self.outcome(branch, within.card)
            };
            let shown = self.steps(&branch.body, within);
            if let Branch::Choice(choice) = picked {
                self.deck.choices[choice.index()].odds = shown.odds;
            }
            within.path.truncate(outer);
            match card {
                Some(card) => self.emit(Op::Next(card), branch.id.span),
                None => exits.push(self.reserve(branch.id.span)),
            }
            terms.push(self.branch_terms(branch, card, picked));
        }
        within.path.truncate(unnamed);
        self.land(exits);
        let (past, story) = (self.here(), &mut self.deck.story);
        if let Some(&slot) = menu.name.as_ref().and_then(|name| story.picks.get(&**name))
            && let Some(beat) = story.steps.iter_mut().rfind(|step| step.at as usize + 1 == start)
        {
            beat.pick = Some((slot, past));
        }
        let one = Selection {
            hand: Some(1),
            salience: menu.selection.salience.clone(),
            draw: menu.selection.draw,
            ..Selection::default()
        };
        let pool = self.pool(if is_offer { &menu.selection } else { &one }, terms, false);
        let passes = menu.optional.then(|| self.here());
        self.deck.ops[start] = if is_offer { Op::Offer(pool) } else { Op::Roll(pool, passes) };
        pool
    }

    /// Declares a choice whose body comes next, and adds it to the path.
    fn choice(
        &mut self,
        branch: &model::Branch,
        leads_to: Option<CardId>,
        within: &mut Within,
    ) -> Branch {
        // Taking a choice that is a card is remembered as a play of that card.
        let spot = leads_to.is_none().then(|| self.history.spot(within.card, &within.path));
        within.path.push_str(&branch.id.text);
        let path = Arc::<str>::from(&*within.path);
        within.path.push('/');
        let uses = *within.used.entry(path.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        let choice = Choice {
            name: Arc::from(&*branch.id.text),
            path: if uses == 1 { path.clone() } else { format!("{path}~{uses}").into() },
            span: branch.id.span,
            owner: within.card,
            entry: 0,
            condition_spans: [&branch.when, &branch.needs].map(|it| it.as_ref().map(|it| it.span)),
            body: self.here(),
            order: branch.order,
            leads_to,
            label: branch.label.as_ref().map(|label| self.text(label)),
            odds: None,
            spot,
            taken: None,
            latest: None,
            data: branch.data.clone(),
        };
        self.history.paths.push(path);
        self.deck.choices.push(choice);
        Branch::Choice(ChoiceId(self.deck.choices.len() as u32 - 1))
    }

    fn outcome(&mut self, branch: &model::Branch, owner: Option<CardId>) -> Branch {
        let (name, body) = (Arc::from(&*branch.id.text), self.here());
        self.deck.outcomes.push(Outcome {
            name,
            span: branch.id.span,
            owner,
            body,
            data: branch.data.clone(),
        });
        Branch::Outcome(OutcomeId(self.deck.outcomes.len() as u32 - 1))
    }

    fn here(&self) -> Address {
        self.deck.ops.len() as Address
    }

    pub(super) fn emit(&mut self, op: Op, span: Span) {
        self.deck.ops.push(op);
        self.deck.op_spans.push(span);
    }

    /// Leaves room for an instruction that jumps ahead, and gives its place.
    fn reserve(&mut self, span: Span) -> usize {
        self.emit(Op::Return, span);
        self.deck.ops.len() - 1
    }

    /// Makes these instructions jump to the next one emitted.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.here();
        jumps.into_iter().for_each(|jump| self.deck.ops[jump] = Op::Jump(here));
    }
}
