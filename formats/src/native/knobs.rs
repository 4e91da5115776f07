//! Reads `knobs`, and works out the numbers that are written with them.
//!
//! The compiler resolves a knob in an expression. Here they are resolved under keys such as
//! `cooldown`, for which the model has only a number.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::model::{Arith, Expr, ExprKind, Function, Knob, Name};
use storydeck_engine::internal::{nearest, parse_expr};
use storydeck_engine::{Diagnostic, Span};

use super::fields::Fields;
use super::qualities::KEYWORDS;
use super::values::number;
use super::{Reader, keys};
use crate::tree::{Node, Shape};

const MAX_KNOBS: usize = 10_000;
/// Beyond this, whole numbers are no longer exact.
const MAX_SIZE: f64 = 1e15;

/// The values that a load gives to knobs, by name. The last for a name holds.
pub(crate) type Turns = [(String, f64)];

/// What a reader knows of the deck's knobs.
#[derive(Default)]
pub(super) struct Knobs {
    turns: Vec<(String, f64)>,
    known: FxHashMap<Box<str>, Known>,
    /// Some text where a number belongs could not be worked out.
    has_missed: bool,
    /// A knob has been declared since, so the deck must be read again with all of them known.
    pub(super) came_late: bool,
}

struct Known {
    value: f64,
    is_whole: bool,
    is_used: bool,
}

/// A number that is written with knobs.
#[derive(Clone, Copy)]
pub(super) struct Constant {
    pub(super) value: f64,
    /// It is whole at any value of its knobs.
    pub(super) is_whole: bool,
}

impl Knobs {
    pub(super) fn new(turns: &Turns) -> Self {
        Self { turns: turns.to_vec(), ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    pub(super) fn mark_used(&self, knobs: &mut [Knob]) {
        for knob in knobs {
            knob.is_used |= self.known.get(&knob.name.text).is_some_and(|it| it.is_used);
        }
    }

    /// What `text` comes to, if it is made of knobs and numbers alone.
    pub(super) fn constant(&mut self, text: &str) -> Option<Constant> {
        let expr = (!self.known.is_empty()).then(|| parse_expr(text, &|_| Span::default()).ok());
        let constant = expr.flatten().and_then(|expr| self.of(&expr));
        self.has_missed |= constant.is_none();
        constant
    }

    pub(super) fn of(&mut self, expr: &Expr) -> Option<Constant> {
        let mut names = Vec::new();
        let constant = self.work_out(expr, &mut names).filter(|_| !names.is_empty())?;
        for name in names {
            self.known.get_mut(name)?.is_used = true;
        }
        Some(constant)
    }

    fn work_out<'e>(&self, expr: &'e Expr, names: &mut Vec<&'e str>) -> Option<Constant> {
        let mut all = |parts: &'e [Expr]| {
            let parts = parts.iter().map(|part| self.work_out(part, names));
            let parts: Vec<_> = parts.collect::<Option<_>>()?;
            Some((
                Vec::from_iter(parts.iter().map(|it| it.value)),
                parts.iter().all(|it| it.is_whole),
            ))
        };
        let (value, is_whole) = match &expr.kind {
            ExprKind::Number(number) => (*number, number.fract() == 0.0),
            ExprKind::Name(name) => {
                names.push(name);
                self.known.get(name).map(|knob| (knob.value, knob.is_whole))?
            }
            ExprKind::Negate(a) => all(std::slice::from_ref(a)).map(|(a, whole)| (-a[0], whole))?,
            ExprKind::Arith(op, sides) => {
                let (sides, is_whole) = all(&**sides)?;
                (op.apply(sides[0], sides[1]), is_whole && *op != Arith::Divide)
            }
            ExprKind::Call(function, operands) => {
                let (values, is_whole) = all(operands)?;
                match (function, &values[..]) {
                    (Function::Min, [_, _, ..]) => (values.into_iter().reduce(f64::min)?, is_whole),
                    (Function::Max, [_, _, ..]) => (values.into_iter().reduce(f64::max)?, is_whole),
                    (Function::Abs, [a]) => (a.abs(), is_whole),
                    (Function::Floor, [a]) => (a.floor(), true),
                    (Function::Round, [a]) => ((a + 0.5).floor(), true),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(Constant { value: value + 0.0, is_whole })
    }

    /// The knob that a word of `text` may be a slip for.
    pub(super) fn guess(&self, text: &str) -> Option<String> {
        let mut known = Vec::from_iter(self.known.keys().map(|name| &**name));
        known.sort_unstable();
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').take(20);
        let mut words = words.filter(|it| number(it).is_none() && !self.known.contains_key(*it));
        let near = words.find_map(|word| nearest(word, known.iter().copied()))?;
        Some(format!("did you mean the knob `{near}`?"))
    }
}

impl Reader<'_> {
    pub(super) fn knobs(&mut self, node: &Node) {
        for (name, node) in self.named(node, "knobs", "{price: {value: 6, min: 2, max: 12}}") {
            if self.model.knobs.len() == MAX_KNOBS {
                let hint = "write plain numbers for those that are settled";
                self.error("limit", name.span, "this deck has more than 10,000 knobs", hint);
                self.is_whole = false;
                return;
            }
            self.knob_name(&name);
            // Of a faulty one, the uses are not faults too.
            let guess = node.text().and_then(number).filter(|it| it.is_finite()).unwrap_or(1.0);
            let faulty = Knob { name, value: guess, is_whole: true, ..Knob::default() };
            let mut knob = self.knob(&faulty.name, node).unwrap_or(faulty);
            let turn = self.knobs.turns.iter().rfind(|(name, _)| **name == *knob.name.text);
            if let Some(&(_, value)) = turn.filter(|(_, value)| knob.refusal(*value).is_none()) {
                knob.value = value;
            }
            let known = Known { value: knob.value, is_whole: knob.is_whole, is_used: false };
            self.knobs.known.entry(knob.name.text.clone()).or_insert(known);
            self.knobs.came_late |= self.knobs.has_missed;
            self.model.knobs.push(knob);
        }
    }

    fn knob_name(&mut self, Name { text, span }: &Name) {
        let is_word = text.chars().all(|c| !c.is_ascii() || c.is_alphanumeric() || c == '_')
            && parse_expr(text, &|_| *span).is_ok_and(|it| it.kind == ExprKind::Name(text.clone()));
        let hint = if &**text == "turn" || KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(text)) {
            "expressions use that word; call it something else"
        } else if text.ends_with(".weight") || text.ends_with(".start") {
            "that can be turned without being declared; to give it a range, declare a knob such as `stake`, and write that name for the number"
        } else if !is_word {
            "use letters, digits and `_`, beginning with a letter, as in `ferry_price`"
        } else {
            return;
        };
        self.error("reserved-name", *span, format!("a knob cannot be called `{text}`"), hint);
    }

    fn knob(&mut self, name: &Name, node: &Node) -> Option<Knob> {
        if !matches!(node.shape, Shape::Map(_)) {
            let value = node.text().and_then(number).filter(|it| it.is_finite()).unwrap_or(6.0);
            let (min, max) = ((2.0 * value).min(0.0), (2.0 * value).max(1.0));
            let hint = format!("write `{}: {{value: {value}, min: {min}, max: {max}}}`", name.text);
            let span = if node.is_null() { name.span } else { self.span(node) };
            self.error("wrong-shape", span, "a knob has a value and a range", hint);
            return None;
        }
        let fields = self.fields(node, &keys::KNOB)?;
        let [value, min, max] = ["value", "min", "max"].map(|key| {
            self.required(&fields, key)?;
            self.figure(&fields, key)
        });
        let (step, decimal) = (self.figure(&fields, "step"), self.flag(&fields, "decimal"));
        let (value, min, max) = (value?, min?, max?);
        let given = [value, min, max].into_iter().chain(step);
        let is_whole = !decimal.unwrap_or(given.clone().any(|it| it.has_point));
        let fraction = given.clone().find(|it| is_whole && it.number.fract() != 0.0);
        let (low, high, name) = (min.number, max.number, name.clone());
        let usual = match (high - low) / 100.0 {
            size if !is_whole && size > 0.0 => Knob::round_step(size),
            _ => 1.0,
        };
        let knob = Knob {
            name,
            value: value.number,
            written: value.number,
            value_span: Some(value.span),
            min: low,
            max: high,
            step: step.map_or(usual, |it| it.number),
            limits: [low, high],
            is_whole,
            is_used: false,
        };
        let name = &knob.name.text;
        let at_step = step.map_or(max.span, |it| it.span);
        let (span, message, hint) = if let Some(fraction) = fraction {
            let message = format!("`{name}` is a whole number, but this is a fraction");
            (fraction.span, message, "write `decimal: true` to keep fractions, or round this")
        } else if low > high {
            (min.span, format!("`min` is {low}, which is above `max` of {high}"), "swap the two")
        } else if !(low..=high).contains(&knob.value) {
            let message =
                format!("`{name}` is {}, outside its range of {low} to {high}", knob.value);
            (value.span, message, "change `value`, or widen `min` or `max`")
        } else if knob.step <= 0.0 || low < high && knob.steps() == 0 {
            let message = "`step` must be above 0, and fit between `min` and `max`".into();
            (at_step, message, "write how far apart the values worth trying are, or leave it out")
        } else if (high - low) / knob.step > Knob::MAX_STEPS {
            let message = format!("`{name}` has more than 1,000,000,000 steps");
            (at_step, message, "narrow its range, or give it a longer `step`")
        } else {
            return Some(knob);
        };
        self.error("bad-value", span, message, hint);
        None
    }

    /// One of a knob's own numbers, which no other knob may stand for.
    fn figure(&mut self, fields: &Fields, key: &str) -> Option<Figure> {
        let node = fields.get(key)?;
        let (text, span) = (self.words(node, key)?, self.span(node));
        let Some(number) = number(text).filter(|it| it.abs() <= MAX_SIZE) else {
            let hint = "write it in digits, as in `1000` or `0.25`, and no larger than 1e15";
            self.error("bad-value", span, format!("a knob's `{key}` takes a number"), hint);
            return None;
        };
        Some(Figure { number, span, has_point: number.fract() != 0.0 || text.contains('.') })
    }

    /// A start that is no knob is text, which would hide a slip of the pen.
    pub(super) fn doubt_text(&mut self, node: &Node) {
        let word = node.plain().filter(|text| !text.contains(' '));
        if let Some((word, guess)) = word.and_then(|it| Some((it, self.knobs.guess(it)?))) {
            let message = format!("`{word}` is no knob, so this quality holds text");
            let hint = format!("{guess} For text, put it in quotes");
            self.diagnostics.push(Diagnostic::warning(
                "misspelt-knob",
                self.span(node),
                message,
                hint,
            ));
        }
    }
}

#[derive(Clone, Copy)]
struct Figure {
    number: f64,
    span: Span,
    has_point: bool,
}

/// Puts a number of the right kind in each knob's place, for working out what qualities hold.
pub(super) fn stand_in(expr: &mut Expr, knobs: &FxHashMap<&str, &Knob>) {
    let within = |parts: &mut [Expr]| parts.iter_mut().for_each(|it| stand_in(it, knobs));
    match &mut expr.kind {
        ExprKind::Name(name) => {
            if let Some(knob) = knobs.get(&**name) {
                expr.kind = ExprKind::Number(if knob.is_whole { 1.0 } else { 0.5 });
            }
        }
        ExprKind::Not(a) | ExprKind::Negate(a) => stand_in(a, knobs),
        ExprKind::All(parts) | ExprKind::Any(parts) | ExprKind::Call(_, parts) => within(parts),
        ExprKind::Arith(_, sides) | ExprKind::Compare(_, sides) => within(&mut **sides),
        ExprKind::In(a, items) => {
            within(std::slice::from_mut(a));
            within(items);
        }
        _ => {}
    }
}
