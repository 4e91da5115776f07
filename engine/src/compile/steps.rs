//! Flattens bodies into instructions, so that a waiting playthrough needs no stack.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Compiler;
use super::expr::{Dice, Type};
use crate::deck::{Address, Branch, Choice, Holds, Op, Outcome, PoolId, Shown};
use crate::expr::{Node, NodeId, Slot};
use crate::model::{self, Arith, Assign, Check, Expr, ExprKind, Menu, Selection, Step};
use crate::{CardId, ChoiceId, Diagnostic, OutcomeId, Span};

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

    /// Refuses a write to where the story stands.
    fn is_the_storys(&mut self, name: &model::Name) -> bool {
        let origin = self.quality(&name.text).map(|slot| self.deck.qualities[slot as usize].origin);
        let is_refused =
            origin == Some(model::Origin::Story) && !name.text.starts_with("progress(");
        if is_refused {
            let message = format!("`{}` follows the chapters, and cannot be written", name.text);
            let hint = "to move the story on, report an objective, as in `progress(rope) += 1`";
            self.error("read-only", name.span, message, hint);
        }
        is_refused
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

    fn assign(&mut self, assign: &Assign) {
        let Assign { quality, op, value } = assign;
        self.dice = Dice::All;
        let Some(slot) = self.writable(quality) else {
            // The right side may have faults of its own.
            self.beside(super::expr::WRONG, value);
            return;
        };
        let target = self.read(slot);
        let written = Expr::new(ExprKind::Unset, quality.span);
        let op = match (target.1, op) {
            (Type::Number, Some(op)) => self.compound(slot, target.0, *op, assign),
            (Type::Flag, Some(op)) => {
                let message = format!("`{}` is true or false, so it cannot count", quality.text);
                let hint = "write `= true` or `= false`, or start it at 0 to make it a number";
                self.diagnostics.push(Diagnostic::warning(
                    "flag-as-number",
                    quality.span,
                    message,
                    hint,
                ));
                let by = self.numeric(value);
                let result = self.arith(*op, target.0, by);
                Op::Set(slot, self.as_flag(result))
            }
            (ty, Some(_)) => {
                let message =
                    format!("`{}` is {}, so it cannot do arithmetic", quality.text, ty.noun());
                return self.wrong_kind(target.0, quality.span, message, "set it with `=`");
            }
            (Type::Text | Type::Any, None) => {
                let given = self.beside(target, value);
                if target.1 == Type::Text
                    && !matches!(given.1, Type::Text | Type::Listed(_) | Type::Wrong)
                {
                    let message =
                        format!("`{}` holds text, and this is {}", quality.text, given.1.noun());
                    let hint = "put it in quotes, or start the quality at a number or `false`";
                    self.wrong_kind(target.0, value.span, message, hint);
                }
                Op::SetAny(slot, self.as_value(given))
            }
            (ty, None) => {
                let faults = self.diagnostics.len();
                let node = self.converted(target, value, &written);
                if matches!(ty, Type::Listed(_)) && self.diagnostics.len() > faults {
                    return;
                }
                self.warn_of_rounding(slot, node, assign);
                Op::Set(slot, if ty == Type::Flag { self.as_flag(node) } else { node })
            }
        };
        if let Op::Set(_, value) = op {
            self.warn_of_bias(slot, value, assign);
        }
        self.emit(op, quality.span.to(value.span));
    }

    fn compound(&mut self, slot: Slot, read: NodeId, op: Arith, assign: &Assign) -> Op {
        let by = self.numeric(&assign.value);
        if !matches!(op, Arith::Add | Arith::Subtract) {
            return Op::Set(slot, self.arith(op, read, by));
        }
        self.warn_of_rounding(slot, by, assign);
        match self
            .deck
            .arena
            .fixed(by)
            .filter(|by| by.fract() == 0.0 || !self.deck.rules[slot as usize].rounds)
        {
            Some(by) => Op::Add(slot, if op == Arith::Add { by } else { -by }),
            None => Op::Set(slot, self.arith(op, read, by)),
        }
    }

    fn as_flag(&mut self, node: NodeId) -> NodeId {
        match self.deck.arena.fixed(node) {
            Some(number) => self.number((number != 0.0).into()),
            None => self.node(Node::AsFlag(node)),
        }
    }

    fn writable(&mut self, name: &model::Name) -> Option<Slot> {
        match self.quality(&name.text) {
            Some(slot)
                if !matches!(self.model.qualities[slot as usize].kind, model::Kind::Derived(_)) =>
            {
                return Some(slot);
            }
            Some(_) => {
                let message = format!(
                    "`{}` is worked out from other qualities, and cannot be written",
                    name.text
                );
                let key = if name.text.starts_with("progress(") { "progress" } else { "is" };
                let hint = format!("change the qualities in its `{key}` instead");
                self.error("read-only", name.span, message, hint);
            }
            None if &*name.text == "turn" => {
                self.error(
                    "read-only",
                    name.span,
                    "`turn` cannot be written",
                    "keep time in a quality of your own",
                );
            }
            None if self.knob(&name.text).is_some() => {
                let message = format!("`{}` is a knob, which never changes in play", name.text);
                let hint = format!("write to a quality that has `start: {}`", name.text);
                self.error("read-only", name.span, message, hint);
            }
            None => self.unknown_quality(&name.text, name.span),
        }
        None
    }

    /// Warns where a fraction is written into, or added to, a whole number.
    fn warn_of_rounding(&mut self, slot: Slot, value: NodeId, assign: &Assign) {
        let arena = &self.deck.arena;
        let fraction = |node: NodeId| arena.fixed(node).filter(|number| number.fract() != 0.0);
        let lost = match arena.node(value) {
            Node::Arith(Arith::Add | Arith::Subtract, a, b) => fraction(a).or(fraction(b)),
            _ => fraction(value),
        };
        if let (Some(lost), Holds::Whole) = (lost, self.deck.holds(slot)) {
            let name = &assign.quality.text;
            let message =
                format!("`{name}` is a whole number, so the fraction in {lost} is rounded away");
            let hint = format!("give `{name}` `decimal: true`, or use a whole number here");
            self.diagnostics.push(Diagnostic::warning(
                "fraction-lost",
                assign.value.span,
                message,
                hint,
            ));
        }
    }

    fn here(&self) -> Address {
        self.deck.ops.len() as Address
    }

    fn emit(&mut self, op: Op, span: Span) {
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
