//! Reads the body that cards, choices, outcomes and the sides of a check share.

use storydeck_engine::Diagnostic;
use storydeck_engine::internal::model::{
    Arith, Branch, Check, Expr, ExprKind, Function, Menu, Name, Step,
};
use storydeck_engine::internal::parse_effects;

use super::fields::Fields;
use super::{Reader, keys, slips};
use crate::printable::shortened;
use crate::tree::{Entry, Node, Shape};

fn is_await(entry: &Entry) -> bool {
    entry.key.text().is_some_and(|key| key.eq_ignore_ascii_case("await"))
}

impl Reader<'_> {
    /// The steps of a body that stands inside `depth` others.
    pub(super) fn body(&mut self, fields: &Fields, depth: usize) -> Vec<Step> {
        const ONE_MENU: &str =
            "keep one of them here, and put the other inside it or on the `next` card";
        self.apart(fields, "choices", "outcomes", ONE_MENU);
        self.apart(fields, "choices", "check", ONE_MENU);
        self.apart(fields, "outcomes", "check", ONE_MENU);
        self.apart(fields, "beats", "check", ONE_MENU);
        self.apart(
            fields,
            "end",
            "next",
            "nothing is played after an ending; remove one of the two",
        );

        let mut steps = Vec::new();
        if let Some(node) = fields.get("do") {
            self.effects(node, depth + usize::from(fields.has("check")), &mut steps);
        }
        steps.extend(self.text(fields, "text").map(Step::Show));
        if let Some(node) = fields.get("beats").filter(|_| !fields.has("check")) {
            steps.extend(
                self.beats(node, depth + 1).into_iter().map(|beat| Step::Beat(Box::new(beat))),
            );
        }
        if let Some(mut check) = fields.get("check").and_then(|node| self.check(node, depth + 1)) {
            check.either_way = std::mem::take(&mut steps);
            steps.push(Step::Check(check));
        }
        if let Some(node) = fields.get("choices") {
            steps.push(Step::Offer(self.menu(node, true, depth + 1)));
        }
        if let Some(node) = fields.get("outcomes") {
            steps.push(Step::Roll(self.menu(node, false, depth + 1)));
        }
        let mut name = |key| self.name(fields.get(key)?, key);
        let (end, next) = (name("end"), name("next"));
        steps.extend(end.map(Step::End).or(next.map(Step::Next)));
        steps.shrink_to_fit();
        steps
    }

    pub(super) fn effects(&mut self, node: &Node, depth: usize, steps: &mut Vec<Step>) {
        match &node.shape {
            Shape::List(items) => {
                steps.reserve_exact(if steps.is_empty() { items.len() } else { 0 });
                self.each_uncut(items, |reader, item| reader.effects(item, depth, steps));
            }
            Shape::Map(entries) if entries.iter().any(is_await) => _ = self.command(node, steps),
            Shape::Map(entries) => steps.extend(self.conditional(node, entries, depth + 1)),
            _ if node.is_null() => {}
            _ => {
                let text = node.text().unwrap_or_default();
                let effects = self.parsed(node, text, parse_effects, || slips::for_effects(text));
                let effects = effects.unwrap_or_default();
                for effect in &effects {
                    if let Step::Set(assign) = effect {
                        self.doubt_range(text, &assign.value);
                    }
                }
                self.mentions.iter_mut().for_each(|mentions| mentions.effects(&effects));
                steps.extend(effects);
            }
        }
    }

    fn conditional(&mut self, node: &Node, entries: &[Entry], depth: usize) -> Option<Step> {
        if entries.first().is_some_and(|entry| entry.key.text() == Some("id")) {
            let hint =
                "put the key of its list, such as `cards:` or `choices:`, on a line above it";
            let message = "this has an `id`, but stands among effects";
            self.error("wrong-shape", self.span(&entries[0].key), message, hint);
            self.is_whole = false;
            return None;
        }
        let is_known = |key: &str| keys::IF.find(key).is_some() || key == "when";
        if !entries.iter().any(|entry| entry.key.text().is_some_and(is_known)) {
            let pair = entries.first().and_then(|entry| entry.key.text().zip(entry.value.text()));
            let hint = match pair {
                Some((key, _)) if key.starts_with("if ") => {
                    format!("write it as `{}`", keys::IF.example)
                }
                Some((key, value)) if !key.contains(['=', ' ']) => {
                    let (key, value) = (shortened(key, 80), shortened(value, 80));
                    let value = value.trim_start_matches('+');
                    format!("write `{key} = {value}` to set it, or `{key} += {value}` to add to it")
                }
                _ => "write it as in `coin += 1`, and in quotes if it holds `: `".into(),
            };
            self.error("wrong-shape", self.span(node), "this is not an effect", hint);
            return None;
        }
        if !self.may_nest(node, depth) {
            return None;
        }
        let fields = self.fields(node, &keys::IF)?;
        self.required(&fields, "if");
        if !fields.has("else") {
            self.required(&fields, "do");
        }
        // An empty list of conditions holds.
        let holds = Expr::new(ExprKind::Flag(true), self.span(node));
        let condition = self.condition(&fields, "if").unwrap_or(holds);
        let [then, otherwise] = ["do", "else"].map(|key| {
            let mut steps = Vec::new();
            if let Some(node) = fields.get(key) {
                self.effects(node, depth, &mut steps);
            }
            steps
        });
        Some(Step::If(condition, then, otherwise))
    }

    fn menu(&mut self, node: &Node, is_offer: bool, depth: usize) -> Box<Menu> {
        let (key, keys) =
            if is_offer { ("choices", &keys::CHOICE) } else { ("outcomes", &keys::OUTCOME) };
        let items = if self.may_nest(node, depth) { self.items(node, key, keys) } else { &[] };
        let mut branches = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            let Some(fields) = self.fields(item, keys) else {
                continue;
            };
            let id = if is_offer || fields.has("id") {
                self.id(&fields)
            } else {
                Name::new((index + 1).to_string(), self.span(item))
            };
            branches.push(Branch {
                id,
                label: self.text(&fields, "label"),
                when: self.condition(&fields, "when"),
                needs: self.condition(&fields, "needs"),
                weight: fields.get("weight").and_then(|node| self.expr(node, "weight")),
                body: self.body(&fields, depth),
                data: self.data(&fields),
                ..Branch::default()
            });
        }
        Box::new(Menu { branches, ..Menu::default() })
    }

    fn check(&mut self, node: &Node, depth: usize) -> Option<Box<Check>> {
        if !self.may_nest(node, depth) {
            return None;
        }
        let fields = self.fields(node, &keys::CHECK)?;
        let odds = self.odds(&fields).unwrap_or(Expr::number(0.5, self.span(node)));
        let [success, failure] = ["success", "failure"].map(|key| {
            let side = fields.get(key).and_then(|node| self.fields(node, &keys::SIDE));
            side.map_or_else(Vec::new, |side| self.body(&side, depth))
        });
        Some(Box::new(Check { odds, either_way: Vec::new(), success, failure }))
    }

    fn odds(&mut self, fields: &Fields) -> Option<Expr> {
        let test = self.required(fields, "test").and_then(|node| self.expr(node, "test"));
        self.apart(fields, "broad", "narrow", "a check has one difficulty; remove one of the two");
        let is_broad = fields.has("broad");
        match (is_broad, fields.has("narrow")) {
            (true, false) => self.only_with(fields, "step", "narrow"),
            (false, true) => self.only_with(fields, "scale", "broad"),
            (false, false) => self.missing(fields, "a difficulty, `broad` or `narrow`"),
            (true, true) => {}
        }
        let (kind, option, default) =
            if is_broad { ("broad", "scale", 0.6) } else { ("narrow", "step", 0.1) };
        let share = fields.get(option).and_then(|node| self.share(node, option)).unwrap_or(default);
        let difficulty = self.expr(fields.get(kind)?, kind)?;
        if is_broad && matches!(difficulty.kind, ExprKind::Number(number) if number <= 0.0) {
            let hint = "the odds are divided by it; for a difficulty of 0 or less, use `narrow`";
            self.error("bad-value", difficulty.span, "a `broad` difficulty must be above 0", hint);
            return test;
        }
        let test = test?;
        let span = test.span;
        if matches!(test.kind, ExprKind::Compare(..)) {
            let message = "this `test` is a comparison, so it only counts as 0 or 1";
            let hint = format!("name the quality alone, and give the number as `{kind}`");
            self.diagnostics.push(Diagnostic::warning("bad-value", span, message, hint));
        }
        let number = |number| Expr::number(number, span);
        let arith = |left, op, right| Expr::new(ExprKind::Arith(op, Box::new([left, right])), span);
        Some(if is_broad {
            arith(arith(number(share), Arith::Multiply, test), Arith::Divide, difficulty)
        } else {
            let lead =
                arith(number(share), Arith::Multiply, arith(test, Arith::Subtract, difficulty));
            let odds = arith(number(0.5), Arith::Add, lead);
            Expr::new(ExprKind::Call(Function::Max, vec![number(share), odds]), span)
        })
    }

    /// A fraction, which above 1 is read as a percentage.
    fn share(&mut self, node: &Node, key: &str) -> Option<f64> {
        let share = self.number(node, key)?;
        if share <= 0.0 {
            let hint = "write a fraction such as 0.6, or a percentage such as 60";
            self.error("bad-value", self.span(node), format!("`{key}` must be above 0"), hint);
            return None;
        }
        Some(if share > 1.0 { share / 100.0 } else { share })
    }

    fn may_nest(&mut self, node: &Node, depth: usize) -> bool {
        if depth > Step::MAX_DEPTH {
            let message = format!("this is nested more than {} deep", Step::MAX_DEPTH);
            let hint = "move the inner part to a card of its own, and lead there with `next`";
            self.error("limit", self.span(node), message, hint);
        }
        depth <= Step::MAX_DEPTH
    }
}
