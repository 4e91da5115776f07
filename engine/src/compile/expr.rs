//! Compiles expressions, and checks that their kinds fit.

use super::Compiler;
use crate::deck::Holds;
use crate::expr::{Node, NodeId, Slot, Stretch};
use crate::model::{Arith, Builtin, Compare, Expr, ExprKind, Function, Kind, Loose};
use crate::{Diagnostic, Span, Value};

/// Explaining a card tries every way that its `chance` calls can fall.
const MAX_CHANCES: u8 = 10;

/// What an expression may roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dice {
    None,
    /// A card's `when`, with the number of `chance` calls so far.
    Chance(u8),
    All,
}

/// The kind of value that an expression gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Type {
    Number,
    Flag,
    Listed(u32),
    Text,
    Any,
    /// Already reported, and fits anywhere so that one mistake is one error.
    Wrong,
}

impl Type {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Number | Self::Wrong => "a number",
            Self::Flag => "true or false",
            Self::Listed(_) => "one of a list of names",
            Self::Text => "text",
            Self::Any => "a value of any kind",
        }
    }

    pub(super) fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Flag | Self::Wrong)
    }
}

impl From<Holds> for Type {
    fn from(holds: Holds) -> Self {
        match holds {
            Holds::Whole | Holds::Decimal => Self::Number,
            Holds::Flag => Self::Flag,
            Holds::Listed(list) => Self::Listed(list),
            Holds::Text(_) => Self::Text,
            Holds::Any(_) => Self::Any,
        }
    }
}

pub(super) type Typed = (NodeId, Type);

pub(super) const WRONG: Typed = (NodeId::ZERO, Type::Wrong);

impl Compiler<'_> {
    pub(super) fn typed(&mut self, expr: &Expr, dice: Dice) -> Typed {
        self.dice = dice;
        self.expr(expr)
    }

    pub(super) fn condition(&mut self, expr: &Expr, dice: Dice) -> NodeId {
        self.dice = dice;
        self.truth(expr)
    }

    /// A number that rolls no dice.
    pub(super) fn quantity(&mut self, expr: &Expr) -> NodeId {
        self.dice = Dice::None;
        self.numeric(expr)
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Typed {
        match self.form(expr) {
            WRONG => (self.node(Node::Missing(expr.span)), Type::Wrong),
            typed => typed,
        }
    }

    fn form(&mut self, expr: &Expr) -> Typed {
        let (node, ty) = match &expr.kind {
            ExprKind::Number(number) => return (self.number(*number), Type::Number),
            ExprKind::Flag(flag) => return (self.number(f64::from(*flag)), Type::Flag),
            ExprKind::Text(text) => return (self.constant((**text).into()), Type::Text),
            ExprKind::Unset => return (self.constant(Value::Unset), Type::Any),
            ExprKind::Name(name) => return self.name(name, expr.span),
            ExprKind::Quoted(text) => match self.quality(text) {
                Some(slot) => return self.read(slot),
                None => return (self.constant((**text).into()), Type::Text),
            },
            ExprKind::Not(a) => (Node::Not(self.truth(a)), Type::Flag),
            ExprKind::Negate(a) => {
                let negated = Node::Negate(self.numeric(a));
                (self.folded(negated), Type::Number)
            }
            ExprKind::All(parts) => (Node::All(self.each(parts, Self::truth)), Type::Flag),
            ExprKind::Any(parts) => {
                self.warn_of_lone_numbers(parts);
                (Node::Any(self.each(parts, Self::truth)), Type::Flag)
            }
            ExprKind::Arith(op, sides) => {
                let (a, b) = (self.numeric(&sides[0]), self.numeric(&sides[1]));
                return (self.arith(*op, a, b), Type::Number);
            }
            ExprKind::Compare(op, sides) => return self.compare(*op, &sides[0], &sides[1]),
            ExprKind::In(a, items) => return self.member(a, items),
            ExprKind::Call(function, operands) => return self.call(*function, operands, expr.span),
            ExprKind::Played(subject) => return self.played(subject, false),
            ExprKind::Since(subject) => return self.played(subject, true),
            ExprKind::Chose(path) => return self.chose(path),
            ExprKind::Loose(op, sides) => {
                let (a, b) = (self.expr(&sides[0]), self.expr(&sides[1]));
                let ty = match op {
                    Loose::Compare(_) | Loose::Same => Type::Flag,
                    Loose::Call(Builtin::Number) => Type::Number,
                    _ => Type::Any,
                };
                (Node::Loose(*op, self.as_value(a), self.as_value(b)), ty)
            }
            ExprKind::Unknown(a) => {
                let (a, ty) = self.expr(a);
                let node = self.node(Node::Unknown(a));
                self.deck.unknowns.push((node, expr.span));
                return (node, ty);
            }
        };
        (self.node(node), ty)
    }

    fn name(&mut self, name: &str, span: Span) -> Typed {
        let turn = (name == "turn").then_some(self.deck.turn_slot());
        match self.quality(name).or(turn) {
            Some(slot) => self.read(slot),
            None if let Some(value) = self.knob(name) => (self.number(value), Type::Number),
            None => {
                self.unknown_quality(name, span);
                WRONG
            }
        }
    }

    pub(super) fn read(&mut self, slot: Slot) -> Typed {
        if self.kindless.contains(&slot) {
            return WRONG;
        }
        let ty = Type::from(self.deck.holds(slot));
        let node = if matches!(ty, Type::Text | Type::Any) {
            Node::ReadAny(slot)
        } else {
            Node::Read(slot)
        };
        (self.node(node), ty)
    }

    pub(super) fn constant(&mut self, value: Value) -> NodeId {
        self.deck.arena.constants.push(value);
        self.node(Node::Constant(self.deck.arena.constants.len() as u32 - 1))
    }

    /// The node that gives this as a [`Value`] of its own kind.
    pub(super) fn as_value(&mut self, (node, ty): Typed) -> NodeId {
        match ty {
            Type::Flag => self.node(Node::AsFlag(node)),
            Type::Listed(list) => self.node(Node::NameIn(list, node)),
            _ => node,
        }
    }

    pub(super) fn arith(&mut self, op: Arith, a: NodeId, b: NodeId) -> NodeId {
        let fixed = self.deck.arena.fixed(a).zip(self.deck.arena.fixed(b));
        match fixed.map(|(a, b)| op.apply(a, b)) {
            Some(result) if result.is_finite() => self.number(result),
            _ => self.node(Node::Arith(op, a, b)),
        }
    }

    fn truth(&mut self, expr: &Expr) -> NodeId {
        let (node, ty) = self.expr(expr);
        match (ty, &expr.kind) {
            // A pick is 0 until it is made.
            (Type::Listed(_), ExprKind::Name(name)) if name.starts_with("picked(") => {}
            (Type::Listed(list), _) => {
                let name = self.deck.describe(node, true);
                let example = self.deck.lists[list as usize].value(0.0);
                let message = format!("`{name}` is one of a list of names, not true or false");
                self.error(
                    "wrong-kind",
                    expr.span,
                    message,
                    format!("compare it, as in `{name} == {example}`"),
                );
            }
            (Type::Text, ExprKind::Quoted(text)) => self.unknown_quality(text, expr.span),
            _ => {}
        }
        self.by_name(node, expr)
    }

    /// `die == 1 or 2` reads well, and always holds.
    fn warn_of_lone_numbers(&mut self, alternatives: &[Expr]) {
        for pair in alternatives.windows(2) {
            if let (ExprKind::Compare(Compare::Equal, _), ExprKind::Number(number)) =
                (&pair[0].kind, &pair[1].kind)
            {
                let message = format!("`or {number}` compares nothing: it is {}", *number != 0.0);
                let hint = "to test for one of several values, write `die in [1, 2]`";
                let warning = Diagnostic::warning("lone-number", pair[1].span, message, hint);
                self.diagnostics.push(warning);
            }
        }
    }

    pub(super) fn numeric(&mut self, expr: &Expr) -> NodeId {
        let typed = self.expr(expr);
        self.expect_number(typed, expr)
    }

    pub(super) fn expect_number(&mut self, (node, ty): Typed, expr: &Expr) -> NodeId {
        match &expr.kind {
            _ if ty.is_numeric() => return node,
            ExprKind::Quoted(text)
                if self.quality(text).is_none() && text.trim().parse::<f64>().is_err() =>
            {
                self.unknown_quality(text, expr.span);
            }
            _ => {
                let message = format!("this is {}, where a number belongs", ty.noun());
                let hint = "use a number with no quotes, or a quality that holds one";
                self.wrong_kind(node, expr.span, message, hint);
            }
        }
        NodeId::ZERO
    }

    /// A start such as `five` makes a quality text, so if `node` reads one the slip may be there.
    pub(super) fn wrong_kind(&mut self, node: NodeId, span: Span, message: String, hint: &str) {
        let mut fault = Diagnostic::error("wrong-kind", span, message, hint);
        if let Node::ReadAny(slot) = self.deck.arena.node(node)
            && let Some(quality) = self.model.qualities.get(slot as usize)
            && matches!(quality.kind, Kind::Text)
        {
            let why =
                "it is text since its start is neither a number in digits, `true` nor `false`";
            fault = fault.see(quality.name.span, why);
        }
        self.diagnostics.push(fault);
    }

    fn each(&mut self, parts: &[Expr], compile: fn(&mut Self, &Expr) -> NodeId) -> Stretch {
        let parts: Vec<_> = parts.iter().map(|part| compile(self, part)).collect();
        self.list(&parts)
    }

    pub(super) fn list(&mut self, parts: &[NodeId]) -> Stretch {
        let operands = &mut self.deck.arena.operands;
        operands.extend(parts);
        Stretch::new(operands.len() - parts.len(), operands.len())
    }

    /// `a and b`, leaving out a side that always holds.
    pub(super) fn both(&mut self, a: NodeId, b: NodeId) -> NodeId {
        match (a, b) {
            (NodeId::ONE, only) | (only, NodeId::ONE) => only,
            _ => {
                let list = self.list(&[a, b]);
                self.node(Node::All(list))
            }
        }
    }

    fn call(&mut self, function: Function, operands: &[Expr], span: Span) -> Typed {
        let node = match (function, operands) {
            (Function::Min, [_, _, ..]) => Node::Min(self.each(operands, Self::numeric)),
            (Function::Max, [_, _, ..]) => Node::Max(self.each(operands, Self::numeric)),
            (Function::Abs, [a]) => Node::Abs(self.numeric(a)),
            (Function::Floor, [a]) => Node::Floor(self.numeric(a)),
            (Function::Round, [a]) => {
                let (a, half) = (self.numeric(a), self.number(0.5));
                Node::Floor(self.arith(Arith::Add, a, half))
            }
            (Function::Sample(of), _) if operands.len() == of.arity() => {
                return self.sample(of, operands, span);
            }
            (Function::Chance, [odds]) => return self.chance(odds, span),
            (Function::Random, [low, high]) => self.random(low, high, span),
            (Function::Level, [quality]) => return self.level(quality),
            _ => {
                let form = match function {
                    Function::Min => "min(a, b)",
                    Function::Max => "max(a, b)",
                    Function::Abs => "abs(x)",
                    Function::Floor => "floor(x)",
                    Function::Round => "round(x)",
                    Function::Sample(of) => of.form(),
                    Function::Chance => "chance(0.25)",
                    Function::Random => "random(1, 6)",
                    Function::Level => "level(quality)",
                };
                let message = "this function is given the wrong number of values";
                self.error("syntax", span, message, format!("write it as `{form}`"));
                return WRONG;
            }
        };
        (self.node(self.folded(node)), Type::Number)
    }

    fn chance(&mut self, odds: &Expr, span: Span) -> Typed {
        match &mut self.dice {
            Dice::All => {}
            Dice::Chance(used) if *used < MAX_CHANCES => *used += 1,
            Dice::Chance(_) => {
                let message = format!("this condition has more than {MAX_CHANCES} `chance` calls");
                self.error("limit", span, message, "multiply their odds into one");
            }
            Dice::None => {
                let hint = "roll it in an effect, as in `lucky = chance(0.5)`, and test that; or use `outcomes` with weights";
                self.error(
                    "misplaced-dice",
                    span,
                    "`chance` stands only in effects and in a card's `when`",
                    hint,
                );
            }
        }
        let node = self.numeric(odds);
        if let Some(odds_given) =
            self.deck.arena.fixed(node).filter(|odds| !(0.0..=1.0).contains(odds))
        {
            let verdict = if odds_given > 1.0 { "always" } else { "never" };
            let message = format!("`chance({odds_given})` is {verdict} true");
            let hint = "odds run from 0 to 1: for 25%, write `chance(0.25)`";
            self.diagnostics.push(Diagnostic::warning(
                "odds-out-of-range",
                odds.span,
                message,
                hint,
            ));
        }
        (self.node(Node::Chance(node)), Type::Flag)
    }

    fn random(&mut self, low: &Expr, high: &Expr, span: Span) -> Node {
        if self.dice != Dice::All {
            let hint = "roll it in an effect, as in `die = random(1, 6)`, and use that; a card's `when` can use `chance(p)`";
            self.error("misplaced-dice", span, "`random` stands only in effects", hint);
        }
        Node::Random(self.numeric(low), self.numeric(high))
    }

    fn level(&mut self, quality: &Expr) -> Typed {
        let (node, ty) = self.expr(quality);
        match self.levelled(node) {
            Some(slot) => return (self.node(Node::Level(slot)), Type::Text),
            None if ty == Type::Wrong => {}
            None => {
                let hint = "give the quality `levels`, as in `levels: {wary: 0, trusted: 5}`";
                self.error("wrong-kind", quality.span, "this has no levels", hint);
            }
        }
        WRONG
    }

    /// The slot that this node reads, if it is a quality with levels.
    pub(super) fn levelled(&self, node: NodeId) -> Option<Slot> {
        let Node::Read(slot) = self.deck.arena.node(node) else { return None };
        self.deck
            .qualities
            .get(slot as usize)
            .filter(|quality| !quality.levels.is_empty())
            .map(|_| slot)
    }
}
