//! Spells expressions and text. A story's values can change their kind and a deck's cannot, so each
//! quality is given one, and what does not fit it is reported.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::{
    Arith, Assign, Builtin, Compare, DeckModel, Expr, ExprKind, Function, Kind, Loose, Name, Part,
    Quality, Step, Subject, Text, Variation,
};
use storydeck_engine::{Span, Value as Held};

use crate::convert::value::Value;

const RESERVED: [&str; 7] = ["turn", "true", "false", "and", "or", "not", "in"];

/// What could not be said, and where.
pub(super) struct Lost(pub(super) Span, pub(super) &'static str);

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binds {
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
    Sign,
    Atom,
    /// A text in quotes.
    Quotation,
    /// A quality that holds text.
    Text,
}

struct Said(String, Binds);

impl Said {
    fn is_text(&self) -> bool {
        self.1 >= Binds::Quotation
    }

    fn tight(self, least: Binds) -> String {
        if self.1 < least { format!("({})", self.0) } else { self.0 }
    }
}

pub(super) struct Words<'m> {
    model: &'m DeckModel,
    /// Whether each quality holds text.
    is_text: FxHashMap<&'m str, bool>,
    /// The texts that some quality is given.
    texts: FxHashSet<Box<str>>,
}

impl<'m> Words<'m> {
    pub(super) fn new(model: &'m DeckModel) -> Self {
        let is_text = |it: &Quality| {
            matches!(it.kind, Kind::Text | Kind::Listed(_)) || it.start.as_text().is_some()
        };
        let mut words = Self {
            model,
            is_text: model.qualities.iter().map(|it| (&*it.name.text, is_text(it))).collect(),
            texts: model
                .qualities
                .iter()
                .filter_map(|it| it.start.as_text().map(Box::from))
                .collect(),
        };
        let mut writes = Vec::new();
        let cards = model.cards.iter().flat_map(|card| [&card.body, &card.leave]);
        for steps in cards.chain(model.routines.iter().map(|it| &it.body)).chain([&model.opening]) {
            Step::walk(&mut steps.clone(), &mut |step| {
                if let Step::Set(assign) = step {
                    writes.push(assign.clone());
                }
            });
        }
        let loose: FxHashSet<_> = model
            .qualities
            .iter()
            .filter(|it| matches!(it.kind, Kind::Any))
            .map(|it| &*it.name.text)
            .collect();
        // Text is seldom copied on more often than this.
        for _ in 0..4 {
            for Assign { quality, value, .. } in &writes {
                if let ExprKind::Text(text) = &value.kind {
                    words.texts.insert(text.clone());
                }
                if let Some(&name) = loose.get(&*quality.text).filter(|_| words.is_joined(value)) {
                    words.is_text.insert(name, true);
                }
            }
        }
        words
    }

    /// A name for a new quality.
    pub(super) fn unused(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.is_text.contains_key(&*name) {
            name.push('_');
        }
        name
    }

    pub(super) fn renamed(&self, name: &str) -> String {
        match RESERVED.iter().any(|word| word.eq_ignore_ascii_case(name)) || name.contains('`') {
            true => self.unused(&format!("{}_", name.replace('`', "'"))),
            false => name.into(),
        }
    }

    fn name(&self, name: &str) -> String {
        let name = self.renamed(name);
        let is_word = name.starts_with(|c: char| !c.is_numeric())
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if is_word { name } else { format!("`{name}`") }
    }

    pub(super) fn start(&self, quality: &Quality) -> Value {
        let number = match quality.start {
            Held::Number(number) => number,
            Held::Flag(flag) => f64::from(flag),
            _ => 0.0,
        };
        match (&quality.kind, quality.start.as_text()) {
            (_, Some(text)) => Value::text(text),
            (Kind::Listed(names), None) => Value::text(names.first().map_or("", |it| &it.text)),
            _ if self.is_text[&*quality.name.text] => Value::text(""),
            (Kind::Flag, _) => Value::plain(number != 0.0),
            (Kind::Whole, _) => Value::plain(number),
            _ => Value::plain(format!("{number:?}")),
        }
    }

    /// The cards whose ids `expr` might hold.
    pub(super) fn cards_in(&self, expr: &Expr) -> Vec<&'m Name> {
        let is_it =
            |it: &&Quality| matches!(&expr.kind, ExprKind::Name(name) if *name == it.name.text);
        let may_hold = |id: &&Name| match self.model.qualities.iter().find(is_it).map(|it| &it.kind)
        {
            Some(Kind::Listed(names)) => names.iter().any(|it| it.text == id.text),
            _ => self.texts.contains(&id.text),
        };
        self.model.cards.iter().map(|card| &card.id).filter(may_hold).collect()
    }

    pub(super) fn rolls(&self, expr: &Expr) -> bool {
        self.say(expr)
            .is_ok_and(|Said(text, _)| text.contains("random(") || text.contains("chance("))
    }

    pub(super) fn test(&self, expr: &Expr) -> Result<String, Lost> {
        Ok(self.truth(expr)?.0)
    }

    pub(super) fn value(&self, expr: &Expr) -> Result<String, Lost> {
        Ok(self.number(expr)?.0)
    }

    pub(super) fn as_text(&self, expr: &Expr) -> Result<String, Lost> {
        match (&expr.kind, self.say(expr)?) {
            // A story reads an unset quality as 0.
            (ExprKind::Unset | ExprKind::Number(0.0), _) => Ok("\"\"".into()),
            (ExprKind::Number(number), _) => Ok(format!("\"{number}\"")),
            (_, said) if said.is_text() => Ok(said.0),
            _ => Err(Lost(expr.span, "a number where text is held")),
        }
    }

    pub(super) fn effect(&self, Assign { quality, op, value }: &Assign) -> Result<String, Lost> {
        let name = self.name(&quality.text);
        if self.is_text.get(&*quality.text) == Some(&true) {
            return Ok(format!("{name} = {}", self.as_text(value)?));
        }
        let (op, value) = match (op, &value.kind) {
            (None, ExprKind::Arith(op, sides) | ExprKind::Loose(Loose::Arith(op), sides))
                if sides[0].kind == ExprKind::Name(quality.text.clone()) =>
            {
                (Some(*op), &sides[1])
            }
            _ => (*op, value),
        };
        Ok(format!("{name} {}= {}", op.map_or("", Arith::sign), self.value(value)?))
    }

    fn number(&self, expr: &Expr) -> Result<Said, Lost> {
        let said = self.say(expr)?;
        if said.is_text() {
            Err(Lost(expr.span, "text that is joined, or counted with"))
        } else {
            Ok(said)
        }
    }

    fn truth(&self, expr: &Expr) -> Result<Said, Lost> {
        if let ExprKind::Loose(Loose::Or, sides) = &expr.kind {
            return self.joined(&**sides, " or ", Binds::Or);
        }
        Ok(match self.say(expr)? {
            Said(text, Binds::Quotation) => {
                Said((text.chars().count() > 2).to_string(), Binds::Atom)
            }
            Said(name, Binds::Text) => Said(format!("{name} != \"\""), Binds::Compare),
            said => said,
        })
    }

    fn joined(&self, tests: &[Expr], word: &str, binds: Binds) -> Result<Said, Lost> {
        let tests: Result<Vec<_>, _> =
            tests.iter().map(|it| Ok(self.truth(it)?.tight(binds))).collect();
        let text = tests?.join(word);
        Ok(Said(if text.is_empty() { (binds == Binds::And).to_string() } else { text }, binds))
    }

    fn call(&self, name: &str, items: &[Expr]) -> Result<Said, Lost> {
        let items: Result<Vec<_>, _> = items.iter().map(|it| self.value(it)).collect();
        Ok(Said(format!("{name}({})", items?.join(", ")), Binds::Atom))
    }

    fn say(&self, expr: &Expr) -> Result<Said, Lost> {
        let atom = |text: String| Ok(Said(text, Binds::Atom));
        let subject = |it: &Subject| match it {
            Subject::Card(card) => id(&card.text),
            Subject::Tag(tag) => format!("#{}", id(&tag.text)),
        };
        match &expr.kind {
            ExprKind::Number(number) if *number < 0.0 => Ok(Said(number.to_string(), Binds::Sign)),
            ExprKind::Number(number) => atom(number.to_string()),
            ExprKind::Flag(flag) => atom(flag.to_string()),
            ExprKind::Unset => atom("0".into()),
            ExprKind::Name(name) | ExprKind::Quoted(name) if self.is_text.contains_key(&**name) => {
                Ok(Said(
                    self.name(name),
                    if self.is_text[&**name] { Binds::Text } else { Binds::Atom },
                ))
            }
            ExprKind::Name(name) if &**name == "turn" => atom("turn".into()),
            ExprKind::Text(text) | ExprKind::Name(text) | ExprKind::Quoted(text) => {
                let text =
                    quoted(text).ok_or(Lost(expr.span, "text with every kind of quote in it"))?;
                Ok(Said(text, Binds::Quotation))
            }
            ExprKind::Not(inner) => {
                Ok(Said(format!("not {}", self.truth(inner)?.tight(Binds::Sum)), Binds::Not))
            }
            ExprKind::Negate(inner) => {
                Ok(Said(format!("-{}", self.number(inner)?.tight(Binds::Atom)), Binds::Sign))
            }
            ExprKind::All(tests) => self.joined(tests, " and ", Binds::And),
            ExprKind::Any(tests) => self.joined(tests, " or ", Binds::Or),
            ExprKind::Arith(op, sides) | ExprKind::Loose(Loose::Arith(op), sides) => {
                let (binds, right) = match op {
                    Arith::Add | Arith::Subtract => (Binds::Sum, Binds::Product),
                    _ => (Binds::Product, Binds::Sign),
                };
                let (a, b) =
                    (self.number(&sides[0])?.tight(binds), self.number(&sides[1])?.tight(right));
                Ok(Said(format!("{a} {} {b}", op.sign()), binds))
            }
            ExprKind::Compare(op, sides) | ExprKind::Loose(Loose::Compare(op), sides) => {
                self.compared(*op, &sides[0], &sides[1])
            }
            ExprKind::Loose(Loose::Same, sides) => {
                self.compared(Compare::Equal, &sides[0], &sides[1])
            }
            ExprKind::In(subject, items) => {
                let tests: Result<Vec<_>, _> = items
                    .iter()
                    .map(|it| Ok(self.compared(Compare::Equal, subject, it)?.0))
                    .collect();
                Ok(Said(
                    Some(tests?.join(" or ")).filter(|it| !it.is_empty()).unwrap_or("false".into()),
                    Binds::Or,
                ))
            }
            ExprKind::Call(Function::Sample(kind), ends)
                if kind.name() == "uniform" && ends.len() == 2 =>
            {
                let (low, high) =
                    (self.number(&ends[0])?.tight(Binds::Atom), self.value(&ends[1])?);
                Ok(match (&*low, &*high) {
                    ("0", "1") => Said("random(0, 999999) / 1000000".into(), Binds::Product),
                    _ => Said(
                        format!("{low} + ({high} - {low}) * random(0, 999999) / 1000000"),
                        Binds::Sum,
                    ),
                })
            }
            ExprKind::Call(Function::Level | Function::Sample(_), _) => {
                Err(Lost(expr.span, "this function here"))
            }
            ExprKind::Call(function, items) => {
                self.call(&format!("{function:?}").to_lowercase(), items)
            }
            ExprKind::Played(it) => atom(format!("played({})", subject(it))),
            ExprKind::Since(it) => atom(format!("since({})", subject(it))),
            ExprKind::Loose(Loose::Or, sides) => self.or_else(sides),
            ExprKind::Loose(Loose::Call(function), sides) => {
                self.builtin(*function, sides, expr.span)
            }
            // It stands for script, and is what a run takes in its place.
            ExprKind::Unknown(instead) => self.say(instead),
            _ => Err(Lost(expr.span, "this test")),
        }
    }

    fn compared(&self, op: Compare, a: &Expr, b: &Expr) -> Result<Said, Lost> {
        let sign = op.sign();
        let (left, right) = (self.say(a)?, self.say(b)?);
        if !left.is_text() && !right.is_text() {
            let text = format!("{} {sign} {}", left.tight(Binds::Sum), right.tight(Binds::Sum));
            return Ok(Said(text, Binds::Compare));
        } else if !matches!(op, Compare::Equal | Compare::Unequal) {
            return Err(Lost(a.span.to(b.span), "which of two texts comes first"));
        }
        let (a, b) = (self.as_text(a)?, self.as_text(b)?);
        // On the left, a quotation could be taken for the name of a quality.
        Ok(match (left.1, right.1) {
            (Binds::Text, _) => Said(format!("{a} {sign} {b}"), Binds::Compare),
            (_, Binds::Text) => Said(format!("{b} {sign} {a}"), Binds::Compare),
            _ => Said(((a == b) == (op == Compare::Equal)).to_string(), Binds::Atom),
        })
    }

    /// The left side, or the right if that is 0.
    fn or_else(&self, [a, b]: &[Expr; 2]) -> Result<Said, Lost> {
        if b.kind == ExprKind::Number(0.0) || b.kind == ExprKind::Text("".into()) {
            return self.say(a);
        } else if self.rolls(a) {
            return Err(Lost(a.span, "dice before `||`"));
        }
        let (a, b) = (self.number(a)?, self.number(b)?.tight(Binds::Sign));
        let a = a.tight(Binds::Sum);
        Ok(Said(format!("{a} + ({a} == 0) * {b}"), Binds::Sum))
    }

    fn builtin(&self, function: Builtin, sides: &[Expr; 2], span: Span) -> Result<Said, Lost> {
        let [a, b] = sides;
        match function {
            Builtin::Min | Builtin::Max => self.call(&function.form().0[5..], sides),
            Builtin::Floor | Builtin::Round | Builtin::Abs => {
                self.call(&function.form().0[5..], &sides[..1])
            }
            Builtin::Ceil => {
                Ok(Said(format!("-floor(-{})", self.number(a)?.tight(Binds::Atom)), Binds::Sign))
            }
            Builtin::Number | Builtin::ParseFloat => self.number(a),
            Builtin::Trunc | Builtin::Sign if !self.rolls(a) => {
                let x = self.number(a)?.tight(Binds::Atom);
                let size = if function == Builtin::Trunc {
                    format!(" * floor(abs({x}))")
                } else {
                    String::new()
                };
                Ok(Said(format!("(({x} > 0) - ({x} < 0)){size}"), Binds::Product))
            }
            Builtin::When => {
                let (test, value) =
                    (self.truth(a)?.tight(Binds::Sum), self.number(b)?.tight(Binds::Sign));
                Ok(Said(format!("({test} != 0) * {value}"), Binds::Product))
            }
            Builtin::Else => self.or_else(sides),
            _ => Err(Lost(span, "this function")),
        }
    }

    /// Whether this can be text, so that `+` beside it joins.
    fn is_joined(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Loose(Loose::Arith(Arith::Add), sides) => {
                sides.iter().any(|it| self.is_joined(it))
            }
            _ => match either(expr) {
                Some((_, sides)) => sides.iter().any(|it| self.is_joined(it)),
                None => self.say(expr).is_ok_and(|it| it.is_text()),
            },
        }
    }

    pub(super) fn text(&self, text: &Text, lost: &mut Vec<Lost>) -> String {
        let mut out = String::new();
        let still = |expr: &Expr, said: Result<Said, Lost>| match self.rolls(expr) {
            true => Err(Lost(expr.span, "dice in text")),
            false => said.map(|it| it.0),
        };
        for part in &text.0 {
            let (head, texts) = match part {
                Part::Value(Expr {
                    kind: ExprKind::Loose(Loose::Arith(Arith::Add), sides),
                    ..
                }) if sides.iter().any(|side| self.is_joined(side)) => {
                    out +=
                        &self.text(&Text(sides.iter().cloned().map(Part::Value).collect()), lost);
                    continue;
                }
                Part::Value(Expr { kind: ExprKind::Text(words), .. }) | Part::Words(words) => {
                    out += &words.replace('{', "\\{").replace('}', "\\}").replace('|', "\\|");
                    continue;
                }
                Part::Value(value) => {
                    if let Some((when, sides)) = either(value) {
                        let [then, otherwise] = sides.map(|it| Text(vec![Part::Value(it.clone())]));
                        out += &self.text(
                            &Text(vec![Part::Cases(vec![(when.clone(), then)], otherwise)]),
                            lost,
                        );
                        continue;
                    }
                    let said = still(value, self.say(value)).map_err(|it| lost.push(it));
                    out += if out.ends_with('\\') { " " } else { "" };
                    out += &said.map_or("?".into(), |it| format!("{{{it}}}"));
                    continue;
                }
                Part::Cases(cases, otherwise) => {
                    let Some(((when, then), rest)) = cases.split_first() else {
                        out += &self.text(otherwise, lost);
                        continue;
                    };
                    let test = still(when, self.truth(when)).map_err(|it| lost.push(it));
                    let rest = Text(vec![Part::Cases(rest.to_vec(), otherwise.clone())]);
                    let mut texts = vec![self.text(then, lost), self.text(&rest, lost)];
                    texts.pop_if(|it| it.is_empty());
                    (format!("if {}", test.unwrap_or("false".into())), texts)
                }
                Part::Variants(kind, texts) => {
                    let head = match kind {
                        Variation::Random => "one of",
                        Variation::InOrder => "in order",
                        Variation::Cycle => "cycle",
                    };
                    (head.into(), texts.iter().map(|it| self.text(it, lost)).collect())
                }
                _ => continue,
            };
            // Within braces the space at either end is trimmed, so it stands outside.
            let gap = |of: fn(&str) -> &str| {
                texts.iter().map(|it| of(it)).max_by_key(|it| it.len()).unwrap_or_default()
            };
            let before = gap(|it| &it[..it.len() - it.trim_start().len()]);
            out += if out.ends_with(char::is_whitespace) && !before.contains('\n') {
                ""
            } else {
                before
            };
            out += if out.ends_with('\\') { " " } else { "" };
            let inside = Vec::from_iter(texts.iter().map(|it| it.trim())).join(" | ");
            out +=
                &format!("{{{head}: {inside}{}}}", if inside.ends_with('\\') { " " } else { "" });
            out += gap(|it| &it[it.trim_end().len()..]);
        }
        out
    }
}

/// The parts of JavaScript's `test ? this : that`.
pub(super) fn either(expr: &Expr) -> Option<(&Expr, [&Expr; 2])> {
    fn of(expr: &Expr, function: Builtin) -> Option<&[Expr; 2]> {
        match &expr.kind {
            ExprKind::Loose(Loose::Call(called), sides) if *called == function => Some(sides),
            _ => None,
        }
    }
    let [first, second] = of(expr, Builtin::Else)?;
    let ([when, then], [_, otherwise]) = (of(first, Builtin::When)?, of(second, Builtin::When)?);
    Some((when, [then, otherwise]))
}

/// Expressions have no escapes, but three kinds of quotes.
pub(super) fn quoted(text: &str) -> Option<String> {
    let (open, close) =
        [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().find(|it| !text.contains(it.1))?;
    Some(format!("{open}{text}{close}"))
}

/// An id as `played` takes it.
pub(super) fn id(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    if is_plain { text.into() } else { quoted(text).unwrap_or(text.into()) }
}
