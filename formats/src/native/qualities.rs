//! Reads `qualities`.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::model::{Distribution, Expr, ExprKind, Kind, Name, Quality};
use storydeck_engine::{Diagnostic, Value};

use super::fields::Fields;
use super::values::{flag, number};
use super::{Reader, keys};
use crate::printable::shortened;
use crate::tree::{Node, Shape, in_quotes};

/// Expressions take these in any letter case.
pub(super) const KEYWORDS: [&str; 6] = ["true", "false", "and", "or", "not", "in"];
const FOR_NUMBERS: [&str; 4] = ["min", "max", "decimal", "levels"];

/// Whether a start begins as a call of dice or of a distribution does.
fn is_draw(start: &str) -> bool {
    start.split_once('(').is_some_and(|(name, _)| {
        matches!(name, "random" | "chance" | "round" | "floor")
            || Distribution::named(name).is_some()
    })
}

impl Reader<'_> {
    pub(super) fn qualities(&mut self, node: &Node) {
        let named = self.named(node, "qualities", "{coin: 5, met_mara: false}");
        named.windows(2).for_each(|pair| self.doubt_outdented(&pair[0], &pair[1].0));
        for (name, node) in named {
            let text = &*name.text;
            if text == "turn" || KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(text)) {
                let message = format!("a quality cannot be called `{text}`");
                let hint = match text {
                    "turn" => {
                        "storydeck counts `turn` itself; remove this, or call it something else"
                    }
                    _ => "expressions use that word; call it something else",
                };
                self.error("reserved-name", name.span, message, hint);
            }
            let quality = self.quality(name, node);
            self.model.qualities.push(quality);
        }
    }

    pub(super) fn quality(&mut self, name: Name, node: &Node) -> Quality {
        let mut quality = Quality::new(name, Kind::Whole);
        match &node.shape {
            Shape::Map(_) => self.described(node, &mut quality),
            Shape::List(_) => {
                let hint = format!("write `{}: {{values: [first, second]}}`", quality.name.text);
                self.error(
                    "wrong-shape",
                    self.span(node),
                    "a quality's list goes under `values`",
                    hint,
                );
                quality.kind = self.listed(node);
            }
            _ if node.is_null() => {}
            _ => self.start(node, &mut quality),
        }
        quality
    }

    fn described(&mut self, node: &Node, quality: &mut Quality) {
        let Some(fields) = self.fields(node, &keys::QUALITY) else {
            return;
        };
        let temporary = self.flag(&fields, "temporary") == Some(true);
        let external = self.flag(&fields, "external") == Some(true);
        if fields.has("is") {
            let flags = [("temporary", temporary), ("external", external)];
            let set = flags.into_iter().filter(|&(_, is_set)| is_set).map(|(key, _)| key);
            for key in ["start", "values", "min", "max", "decimal"].into_iter().chain(set) {
                let hint =
                    format!("a quality with `is` is always worked out from others; remove `{key}`");
                self.apart(&fields, "is", key, &hint);
            }
            let expr = fields.get("is").and_then(|node| self.expr(node, "is"));
            let unread = Expr::new(ExprKind::Unset, quality.name.span);
            quality.kind = Kind::Derived(expr.unwrap_or(unread));
            self.levels(&fields, quality);
            return;
        }
        (quality.temporary, quality.external) = (temporary, external);
        quality.formerly = self.formerly(&fields);
        if fields.has("values") {
            for key in FOR_NUMBERS {
                self.apart(
                    &fields,
                    "values",
                    key,
                    &format!("`{key}` is for numbers; remove one of the two"),
                );
            }
            match fields.get("values") {
                Some(values) => quality.kind = self.listed(values),
                None => self.is_whole = false,
            }
            if let Some(start) = fields.get("start").and_then(|start| self.name(start, "start")) {
                quality.start = Value::from(&*start.text);
            }
        } else if FOR_NUMBERS.iter().any(|key| fields.has(key)) {
            self.numeric(&fields, quality);
            self.levels(&fields, quality);
        } else if let Some(start) = fields.get("start") {
            self.start(start, quality);
        } else if fields.has("start") {
            self.is_whole = false;
        }
    }

    /// Tells the kind of a quality from its start alone.
    fn start(&mut self, node: &Node, quality: &mut Quality) {
        let Some(text) = self.words(node, "start") else {
            self.is_whole = false;
            return;
        };
        let plain = node.plain().unwrap_or_default();
        (quality.kind, quality.start) = if let Some(flag) = flag(plain) {
            if !plain.eq_ignore_ascii_case(&flag.to_string()) {
                let message = format!("`{text}` could be a flag or a word");
                let hint = format!("write `{flag}` for a flag, or \"{text}\" in quotes for text");
                self.error("ambiguous", self.span(node), message, hint);
            }
            (Kind::Flag, flag.into())
        } else if is_padded(plain) {
            let message = format!("`{}` could be a number or text", shortened(text, 80));
            let hint = format!(
                "leave out the leading zeros for a number, or write {} in quotes for text",
                in_quotes(text)
            );
            self.error("ambiguous", self.span(node), message, hint);
            (Kind::Decimal, Value::Unset)
        } else if number(plain).is_some() {
            let start = self.number(node, "start").unwrap_or_default();
            (if is_decimal(node, start) { Kind::Decimal } else { Kind::Whole }, start.into())
        } else if looks_numeric(plain) {
            let message = format!("`{}` could be a number or text", shortened(text, 80));
            let hint = format!("{}, or {} in quotes for text", as_number(text), in_quotes(text));
            self.error("ambiguous", self.span(node), message, hint);
            (Kind::Decimal, Value::Unset)
        } else if let Some(constant) = self.knobs.constant(text) {
            let start = self.number(node, "start").unwrap_or_default();
            (if constant.is_whole { Kind::Whole } else { Kind::Decimal }, start.into())
        } else if is_draw(plain) {
            let message = format!("a start is a constant, so `{text}` would be plain text");
            let name = &quality.name.text;
            let hint = format!(
                "start it at a number, and draw it for the simulator with `world_start: {name} = {text}`; for text, put it in quotes"
            );
            self.error("ambiguous", self.span(node), message, hint);
            (Kind::Decimal, Value::Unset)
        } else {
            self.doubt_text(node);
            (Kind::Text, text.into())
        };
    }

    fn listed(&mut self, node: &Node) -> Kind {
        let reported = self.diagnostics.len();
        let mut values = self.names(node, "values");
        let mut seen = FxHashMap::default();
        values.retain(|value| {
            let first = seen.insert(value.text.clone(), value.span);
            first.inspect(|&first| self.repeated(&value.text, value.span, first)).is_none()
        });
        if values.is_empty() {
            if self.diagnostics.len() == reported {
                let hint = "list the names that it may hold, as in `values: [harbour, market]`";
                self.error("bad-value", self.span(node), "`values` is empty", hint);
            }
            self.is_whole = false;
        }
        Kind::Listed(values)
    }

    pub(super) fn numeric(&mut self, fields: &Fields, quality: &mut Quality) {
        let decimal = self.flag(fields, "decimal");
        let mut read = |key| {
            let node = fields.get(key)?;
            Some((self.number(node, key)?, node))
        };
        let (start, min, mut max) = (read("start"), read("min"), read("max"));
        let is_decimal = decimal.unwrap_or_else(|| match start {
            Some((start, node)) => match node.text().filter(|text| number(text).is_none()) {
                // Turning a knob must not change what the quality holds.
                Some(text) => self.knobs.constant(text).is_some_and(|it| !it.is_whole),
                None => is_decimal(node, start),
            },
            // A start that could not be read may have been a fraction.
            None => fields.has("start"),
        });
        let fraction =
            [start, min, max].into_iter().flatten().find(|(number, _)| number.fract() != 0.0);
        if let Some((_, node)) = fraction.filter(|_| !is_decimal) {
            let message =
                format!("`{}` is a whole number, but this is a fraction", quality.name.text);
            self.error(
                "bad-value",
                self.span(node),
                message,
                "write `decimal: true` to keep fractions, or round this",
            );
        }
        if is_decimal || fraction.is_some() {
            quality.kind = Kind::Decimal;
        }
        if let (Some((low, low_node)), Some((high, high_node))) = (min, max)
            && low > high
        {
            let message = format!("`min` is {low}, which is above `max` of {high}");
            let fault =
                Diagnostic::error("bad-value", self.span(low_node), message, "swap the two");
            self.diagnostics.push(fault.see(self.span(high_node), "`max` is given here"));
            max = None;
        } else if let Some((start, node)) = start {
            let below = min.filter(|&(min, _)| start < min).map(|(min, _)| ("below", "min", min));
            let above = max.filter(|&(max, _)| start > max).map(|(max, _)| ("above", "max", max));
            if let Some((side, key, bound)) = below.or(above) {
                let message = format!("`start` is {start}, which is {side} `{key}` of {bound}");
                self.error(
                    "bad-value",
                    self.span(node),
                    message,
                    format!("change `start` or `{key}`"),
                );
            }
        }
        (quality.min, quality.max) = (min.map(|(min, _)| min), max.map(|(max, _)| max));
        let start = start.map_or(0.0, |(start, _)| start);
        quality.start =
            start.max(quality.min.unwrap_or(start)).min(quality.max.unwrap_or(f64::MAX)).into();
    }

    pub(super) fn levels(&mut self, fields: &Fields, quality: &mut Quality) {
        let Some(node) = fields.get("levels") else {
            return;
        };
        let mut last: Option<(Name, f64)> = None;
        for (name, node) in self.named(node, "levels", "{wary: 0, trusted: 7}") {
            let begins = self.number(node, &name.text);
            if let (Some(begins), Some((before, earlier))) = (begins, &last)
                && begins <= *earlier
            {
                let message = format!(
                    "`{}` begins at {begins}, which is not above `{}` at {earlier}",
                    name.text, before.text
                );
                let hint = "list levels from the lowest up, each beginning above the one before";
                self.error("bad-value", self.span(node), message, hint);
            }
            last = begins.map(|begins| (name.clone(), begins));
            // The model's levels rise even where the writer's do not.
            let least = quality.levels.last().map_or(f64::MIN, |(_, before)| before.next_up());
            quality.levels.push((name, begins.unwrap_or(least).max(least)));
        }
    }
}

fn is_decimal(node: &Node, start: f64) -> bool {
    start.fract() != 0.0 || node.text().is_some_and(|text| text.contains('.'))
}

/// Whether this is a code such as `007`, which as a number would lose its zeros.
fn is_padded(text: &str) -> bool {
    text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether this is how some people or programs write a number: `1,5`, `1 000`, `50%`, `0x1f`.
fn looks_numeric(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '−']);
    let is_part = |c: char| c.is_ascii_digit() || c.is_whitespace() || ",._'’%".contains(c);
    let is_hex = |rest: &str| rest.chars().all(|c| c.is_ascii_hexdigit());
    digits.starts_with(|c: char| c.is_ascii_digit())
        && (digits.chars().all(is_part) || digits.strip_prefix("0x").is_some_and(is_hex))
}

fn as_number(text: &str) -> String {
    let (pointed, joined) = (text.replace(',', "."), text.replace(',', ""));
    match text.split_once(',').filter(|_| number(&pointed).is_some()) {
        Some((_, tail)) if tail.len() == 3 => {
            format!("write `{joined}` or `{pointed}` for a number")
        }
        Some(_) => format!("write `{pointed}` for a number"),
        None => "write a number in plain digits, as in `1000` or `0.5`".into(),
    }
}
