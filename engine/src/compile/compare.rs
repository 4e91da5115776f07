//! Compiles comparisons, where a word's meaning depends on the quality beside it.

use std::borrow::Cow;

use super::Compiler;
use super::expr::{Type, Typed, WRONG};
use crate::deck::Holds;
use crate::expr::{Node, NodeId, Num, Slot};
use crate::model::{Arith, Compare, Expr, ExprKind, Loose, Name, Origin};
use crate::syntax::is_word_char;
use crate::{Diagnostic, Span};

impl Compiler<'_> {
    pub(super) fn compare(&mut self, op: Compare, a: &Expr, b: &Expr) -> Typed {
        // In `harbour == place` it is the right side that gives the word its meaning.
        let is_value = |expr| word(expr).is_some_and(|word| self.value_owners.contains_key(&*word));
        let is_word = |expr| self.is_bare(expr) || is_value(expr);
        // In `harbour == plce` too, so that the blame falls on the misspelt side.
        let is_mirrored =
            is_word(a) && (!is_word(b) || matches!(b.kind, ExprKind::Name(_)) && is_value(a));
        let is_mirrored = match self.model.has_beats {
            true => !self.is_beside_story(a, b) && (is_mirrored || self.is_beside_story(b, a)),
            false => is_mirrored,
        };
        let (op, a, b) = if is_mirrored { (op.mirrored(), b, a) } else { (op, a, b) };
        let left = self.expr(a);
        self.against(op, left, a, b)
    }

    pub(super) fn member(&mut self, a: &Expr, items: &[Expr]) -> Typed {
        let left = self.expr(a);
        let by_name = self.levelled(left.0).is_some()
            || !left.1.is_numeric() && !matches!(left.1, Type::Listed(_));
        let mut nodes = Vec::new();
        for item in items {
            nodes.push(match left.1 {
                _ if by_name => self.against(Compare::Equal, left, a, item).0,
                Type::Wrong => self.number(if let ExprKind::Number(number) = item.kind {
                    number
                } else {
                    -1.0
                }),
                _ => self.converted(left, item, a),
            });
        }
        let list = self.list(&nodes);
        (self.node(if by_name { Node::Any(list) } else { Node::In(left.0, list) }), Type::Flag)
    }

    fn against(&mut self, op: Compare, left: Typed, a: &Expr, b: &Expr) -> Typed {
        if let Some((slot, level)) = self.level_named(left.0, b) {
            return (self.band(op, slot, level), Type::Flag);
        }
        let right = self.beside(left, b);
        let node = match (left.1, right.1) {
            // A wrong name is 0 beside a number, and equal to nothing else.
            (Type::Wrong, Type::Number | Type::Flag) => Node::Compare(op, left.0, right.0),
            (Type::Number | Type::Flag, Type::Wrong) if right != WRONG => {
                Node::Compare(op, left.0, right.0)
            }
            (Type::Wrong, _) | (_, Type::Wrong) => match Node::Missing(a.span.to(b.span)) {
                missing if op == Compare::Unequal => Node::Not(self.node(missing)),
                missing => missing,
            },
            (x, y)
                if x.is_numeric() && y.is_numeric() || x == y && matches!(x, Type::Listed(_)) =>
            {
                match [left.0, right.0].map(|side| self.deck.arena.fixed(side)) {
                    [Some(_), Some(_)] => {
                        Node::Compare(op, self.by_name(left.0, a), self.by_name(right.0, b))
                    }
                    _ => self.comparison(op, left.0, right.0),
                }
            }
            (x, y) if x.is_numeric() || y.is_numeric() => {
                self.expect_number(left, a);
                self.expect_number(right, b);
                return WRONG;
            }
            _ if matches!(op, Compare::Equal | Compare::Unequal) => {
                let same = Node::Loose(Loose::Same, self.as_value(left), self.as_value(right));
                if op == Compare::Equal { same } else { Node::Not(self.node(same)) }
            }
            _ => {
                let hint = "test them with `==` or `!=`";
                self.error(
                    "wrong-kind",
                    a.span.to(b.span),
                    "these have no order to compare by",
                    hint,
                );
                return WRONG;
            }
        };
        (self.node(node), Type::Flag)
    }

    fn comparison(&self, op: Compare, a: NodeId, b: NodeId) -> Node {
        match (self.deck.arena.node(a), self.deck.arena.node(b)) {
            (Node::Read(slot), Node::Number(number)) => Node::Test(slot, op, number),
            (Node::Number(number), Node::Read(slot)) => Node::Test(slot, op.mirrored(), number),
            _ => Node::Compare(op, a, b),
        }
    }

    /// `expr` as a number that can be stored in, or matched with, `target`.
    pub(super) fn converted(&mut self, target: Typed, expr: &Expr, written: &Expr) -> NodeId {
        let given = self.beside(target, expr);
        match (target.1, given.1) {
            (Type::Listed(_), ty) if ty == target.1 => given.0,
            // One below the first value, which nothing equals.
            (Type::Listed(_), Type::Wrong) => {
                let missing = self.node(Node::Missing(expr.span));
                self.arith(Arith::Subtract, missing, NodeId::ONE)
            }
            (Type::Listed(list), Type::Listed(_) | Type::Text | Type::Any) => {
                let name = self.as_value(given);
                self.node(Node::Position(list, name))
            }
            (Type::Listed(list), ty) => {
                let message =
                    format!("this is {}, where one of a list of names belongs", ty.noun());
                let hint = self.values_hint(list);
                let error = Diagnostic::error("wrong-kind", expr.span, message, hint);
                self.diagnostics.push(error.see(written.span, "this holds a name"));
                NodeId::ZERO
            }
            _ => self.expect_number(given, expr),
        }
    }

    /// Compiles `expr`, reading a bare word as a value of `other` where that has values.
    pub(super) fn beside(&mut self, other: Typed, expr: &Expr) -> Typed {
        // Spelling a number out is slow, and only these can take it for a word.
        let may_have_values = matches!(other.1, Type::Listed(_) | Type::Wrong);
        let word = may_have_values.then(|| word(expr)).flatten();
        match (other.1, &expr.kind, word) {
            (Type::Listed(list), kind, Some(word))
                if self.is_bare(expr)
                    || matches!(self.deck.arena.node(other.0), Node::Read(slot) if self.is_of_story(slot, &word))
                    || matches!(kind, ExprKind::Text(_) | ExprKind::Arith(..)) =>
            {
                let place = self.deck.lists[list as usize].position(&word);
                let place = place.or_else(|| self.listed(list, &Name::new(word, expr.span)));
                place.map_or(WRONG, |place| (self.number(place), other.1))
            }
            (Type::Text, ExprKind::Quoted(text), _) => {
                if let Node::Level(slot) = self.deck.arena.node(other.0) {
                    return self.level_as_text(slot, &Name::new(&**text, expr.span));
                }
                self.warn_of_quoted_quality(text, expr.span);
                (self.constant((**text).into()), Type::Text)
            }
            // A word beside a misspelt quality may well be one of its values.
            (Type::Wrong, ExprKind::Name(_) | ExprKind::Quoted(_), _) if self.is_bare(expr) => {
                WRONG
            }
            (Type::Wrong, _, Some(word)) if self.value_owners.contains_key(&*word) => WRONG,
            (Type::Text, ExprKind::Name(name), _) if self.is_bare(expr) => {
                if let Node::Level(slot) = self.deck.arena.node(other.0) {
                    return self.level_as_text(slot, &Name::new(&**name, expr.span));
                }
                // As a value, an entity is its id.
                if self.deck.story.entity_ids.contains_key(&**name) {
                    return (self.constant((**name).into()), Type::Text);
                }
                let message = format!("there is no quality called `{name}`");
                let entities = self.model.entities.iter().map(|entity| &*entity.id.text);
                let hint = self
                    .guess(name, entities)
                    .unwrap_or_else(|| format!("if it is text, write it in quotes: \"{name}\""));
                self.error("unknown-name", expr.span, message, hint);
                WRONG
            }
            (_, ExprKind::Name(name) | ExprKind::Quoted(name), _) if self.is_bare(expr) => {
                match self.levelled(other.0) {
                    Some(slot) => match self.level_named(other.0, expr) {
                        Some((_, level)) => (
                            self.number(self.deck.qualities[slot as usize].levels[level].1),
                            Type::Number,
                        ),
                        None => self.level_as_text(slot, &Name::new(&**name, expr.span)),
                    },
                    None => self.expr(expr),
                }
            }
            _ => self.expr(expr),
        }
    }

    /// A name that needs quotes elsewhere is plain text beside text, which would pass unnoticed.
    fn warn_of_quoted_quality(&mut self, text: &str, span: Span) {
        let holds = self.quality(text).map(|slot| self.deck.holds(slot));
        if matches!(holds, Some(Holds::Text(_) | Holds::Listed(_)))
            && !text.chars().all(is_word_char)
        {
            let message = format!("\"{text}\" is plain text here, not the quality of that name");
            let hint = format!("for the quality, put its name in backticks: `{text}`");
            self.diagnostics.push(Diagnostic::warning("quoted-quality", span, message, hint));
        }
    }

    fn level_as_text(&mut self, slot: Slot, name: &Name) -> Typed {
        let levels =
            self.model.qualities[slot as usize].levels.iter().map(|(level, _)| &*level.text);
        if levels.clone().any(|level| level == &*name.text) {
            return (self.constant((*name.text).into()), Type::Text);
        }
        let advice =
            format!("the levels are {}", levels.clone().take(12).collect::<Vec<_>>().join(", "));
        let qualities = self.model.qualities.iter().map(|quality| &*quality.name.text);
        let qualities = qualities.chain(self.model.knobs.iter().map(|knob| &*knob.name.text));
        self.unknown("level or quality", name, levels.chain(qualities), &advice);
        WRONG
    }

    /// The place of a value in its list.
    pub(super) fn listed(&mut self, list: u32, name: &Name) -> Option<f64> {
        let place = self.deck.lists[list as usize].position(&name.text);
        if place.is_none() {
            let names = self.deck.lists[list as usize]
                .names
                .iter()
                .take(self.guesses)
                .cloned()
                .collect::<Vec<_>>();
            let hint = self
                .guess(&name.text, names.iter().map(|name| &**name))
                .unwrap_or_else(|| self.values_hint(list));
            self.error(
                "unknown-name",
                name.span,
                format!("`{}` is not among this quality's values", name.text),
                hint,
            );
        }
        place
    }

    fn values_hint(&self, list: u32) -> String {
        format!(
            "use one of its values ({}), or add this to them",
            self.deck.lists[list as usize].some_names()
        )
    }

    /// Whether this is a word or a literal that is no quality.
    fn is_bare(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => {
                self.quality(name).is_none()
                    && &**name != "turn"
                    && !self.knobs.contains_key(&**name)
            }
            ExprKind::Quoted(name) => self.quality(name).is_none(),
            ExprKind::Number(_) | ExprKind::Flag(_) => true,
            _ => false,
        }
    }

    /// Whether a word is a chapter or an option that this slot can hold. Unlike other values, those
    /// may share a name with a quality, and beside `chapter` or `picked(…)` it is they that are meant.
    fn is_of_story(&self, slot: Slot, word: &str) -> bool {
        let quality =
            self.deck.qualities.get(slot as usize).filter(|it| it.origin == Origin::Story);
        matches!(quality.map(|it| it.holds), Some(Holds::Listed(list))
            if self.deck.lists[list as usize].position(word).is_some())
    }

    fn is_beside_story(&self, quality: &Expr, value: &Expr) -> bool {
        let (ExprKind::Name(quality), ExprKind::Name(value)) = (&quality.kind, &value.kind) else {
            return false;
        };
        self.quality(quality).is_some_and(|slot| self.is_of_story(slot, value))
    }

    fn level_named(&self, quality: NodeId, expr: &Expr) -> Option<(Slot, usize)> {
        let slot = self.levelled(quality)?;
        let (ExprKind::Name(name) | ExprKind::Quoted(name)) = &expr.kind else { return None };
        let levels = &self.deck.qualities[slot as usize].levels;
        Some((slot, levels.iter().position(|(level, _)| **level == **name)?))
    }

    /// A level is a band: from its own value up to the next level's.
    fn band(&mut self, op: Compare, slot: Slot, level: usize) -> NodeId {
        let levels = &self.deck.qualities[slot as usize].levels;
        let from = (level > 0).then(|| levels[level].1);
        let until = levels.get(level + 1).map(|&(_, from)| from);
        let mut test = |edge: Option<f64>, op: Compare, without: NodeId| {
            edge.map_or(without, |edge| self.node(Node::Test(slot, op, Num(edge))))
        };
        match op {
            Compare::AtLeast => test(from, Compare::AtLeast, NodeId::ONE),
            Compare::Below => test(from, Compare::Below, NodeId::ZERO),
            Compare::Above => test(until, Compare::AtLeast, NodeId::ZERO),
            Compare::AtMost => test(until, Compare::Below, NodeId::ONE),
            Compare::Equal | Compare::Unequal => {
                let (low, high) = (
                    test(from, Compare::AtLeast, NodeId::ONE),
                    test(until, Compare::Below, NodeId::ONE),
                );
                let within = self.both(low, high);
                if op == Compare::Equal { within } else { self.node(Node::Not(within)) }
            }
        }
    }
}

/// The expression as a listed value would be spelt. `old-mill` parses as a subtraction.
fn word(expr: &Expr) -> Option<Cow<'_, str>> {
    match &expr.kind {
        ExprKind::Name(word) | ExprKind::Quoted(word) | ExprKind::Text(word) => {
            Some(Cow::Borrowed(word))
        }
        ExprKind::Number(number) => Some(number.to_string().into()),
        ExprKind::Flag(flag) => Some(flag.to_string().into()),
        ExprKind::Arith(Arith::Subtract, sides) if sides[0].span.end + 1 == sides[1].span.start => {
            Some(format!("{}-{}", word(&sides[0])?, word(&sides[1])?).into())
        }
        _ => None,
    }
}
