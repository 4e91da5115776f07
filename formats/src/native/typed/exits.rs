//! Reads the exits of a node, and lowers them to the menu that follows its step.

use storydeck_engine::internal::model::{
    Branch, Exit, Expr, ExprKind, Menu, Name, Presented, Salience, Selection, Step,
};
use storydeck_engine::{Diagnostic, Span};

use super::hint_among;
use super::ready_made::Ready;
use super::spec::Type;
use crate::native::Reader;
use crate::native::fields::Fields;
use crate::native::keys::{Keys, typed as keys};
use crate::tree::{Node, Shape};

/// Where only some exits have labels, the test for whether the node asks nests once for each.
const MAX_MIXED: usize = 200;

/// How a node is left.
#[derive(Default)]
pub(super) struct Exits {
    /// While this holds the node offers choices, and otherwise it waits for an advance.
    pub(super) asks: Option<Expr>,
    pub(super) steps: Vec<Step>,
}

impl Reader<'_> {
    pub(super) fn exits(
        &mut self,
        kind: &Type,
        node: &Fields,
        id: &Name,
        step: &Presented,
    ) -> Exits {
        let keys = kind.like.map_or(&["exits"][..], Ready::exit_keys);
        let hint =
            "keep one list; an exit with a `label` is a choice, and may have outcomes of its own";
        for (key, other) in keys.iter().flat_map(|key| ["choices", "outcomes"].map(|it| (key, it)))
        {
            if *key != other {
                self.apart(node, key, other, hint);
            }
        }
        let branches = match kind.like {
            Some(Ready::LootRoll) => return Exits { asks: None, steps: vec![self.loot(node, id)] },
            Some(Ready::Teach) => self.lesson(node, id, step),
            Some(Ready::Checkpoint) => self.ways_past(node, id),
            _ => {
                if let [own, general] = keys {
                    self.apart(node, own, general, "they are the same thing; join the two lists");
                }
                let reported = self.diagnostics.len();
                let given = keys.iter().find_map(|&key| Some((key, node.get(key)?)));
                let mut all = given.map_or_else(Vec::new, |(key, list)| {
                    self.listed_exits(list, key, &keys::EXIT, id)
                });
                self.put_in_order(kind, &mut all);
                if self.diagnostics.len() == reported {
                    self.warn_of_shadowed(&all);
                }
                all
            }
        };
        self.lower(branches, id.span)
    }

    fn listed_exits(&mut self, list: &Node, key: &str, keys: &Keys, card: &Name) -> Vec<Branch> {
        let items = self.items(list, key, keys).iter().filter(|item| !item.is_null());
        let exit = |(number, item): (u32, &Node)| {
            let fields = self.fields(item, keys)?;
            let id = match fields.has("id") || fields.has("label") {
                true => self.id(&fields),
                false => Name::new(number.to_string(), fields.span()),
            };
            Some(self.exit(Some(&fields), id, card))
        };
        (1..).zip(items).filter_map(exit).collect()
    }

    /// An exit that is there whether or not the node writes it out.
    pub(super) fn named_exit(&mut self, node: &Fields, key: &str, card: &Name) -> Branch {
        let fields = node.get(key).and_then(|it| self.fields(it, &keys::NAMED_EXIT));
        let span = fields.as_ref().map_or(card.span, Fields::span);
        self.exit(fields.as_ref(), Name::new(key, span), card)
    }

    fn exit(&mut self, fields: Option<&Fields>, id: Name, card: &Name) -> Branch {
        let mut exit = Exit { key: format!("{}/{}", card.text, id.text).into(), ..Exit::default() };
        let Some(fields) = fields else {
            return Branch { id, body: vec![Step::Exit(Box::new(exit))], ..Branch::default() };
        };
        fields.get("do").into_iter().for_each(|node| self.scripts(node, &mut exit.scripts));
        exit.items = fields.get("items").map_or_else(Vec::new, |items| self.item_list(items, None));
        if !fields.has("label") {
            self.only_with(fields, "needs", "label");
        }
        Branch {
            id,
            label: self.text(fields, "label"),
            when: self.condition(fields, "when"),
            needs: self.condition(fields, "needs"),
            weight: fields.get("weight").and_then(|node| self.expr(node, "weight")),
            body: [Step::Exit(Box::new(exit))].into_iter().chain(self.body(fields, 2)).collect(),
            data: self.data(fields),
            ..Branch::default()
        }
    }

    fn scripts(&self, node: &Node, scripts: &mut Vec<Box<str>>) {
        match &node.shape {
            Shape::List(items) => items.iter().for_each(|item| self.scripts(item, scripts)),
            _ if node.is_null() => {}
            _ => scripts.push(node.text().unwrap_or(self.written(node)).trim().into()),
        }
    }

    /// A type that lists its exits decides their order, and has no others.
    fn put_in_order(&mut self, kind: &Type, exits: &mut [Branch]) {
        if kind.exits.is_empty() {
            return;
        }
        let place = |exit: &Branch| kind.exits.iter().position(|it| it.text == exit.id.text);
        for Branch { id, .. } in exits.iter().filter(|exit| place(exit).is_none()) {
            let message = format!("the type `{}` has no exit called `{}`", kind.id.text, id.text);
            let hint = hint_among(&id.text, "exits", kind.exits.iter().map(|it| &*it.text));
            self.error("bad-value", id.span, message, hint);
        }
        exits.sort_by_cached_key(place);
    }

    /// An exit that is always open decides, and most often what follows it only lacks a label.
    fn warn_of_shadowed(&mut self, exits: &[Branch]) {
        let is_open = |exit: &Branch| exit.when.is_none() && exit.needs.is_none();
        let Some(open) = exits.iter().position(is_open) else { return };
        let (tried, rest) = exits.split_at(open + 1);
        let may_ask = tried.iter().any(|exit| exit.label.is_some());
        let Some(lost) = rest.iter().find(|exit| exit.label.is_none() || !may_ask) else { return };
        let (lost, open) = (&lost.id, &exits[open].id);
        let message = format!(
            "the exit `{}` is never taken, since `{}` is always open",
            lost.text, open.text
        );
        let hint =
            "to let the player choose, give each a `label`; else give the earlier one a `when`";
        let warning = Diagnostic::warning("no-effect", lost.span, message, hint);
        self.diagnostics.push(warning.see(open.span, "this one comes first"));
    }

    /// A roll with nothing to draw is a dead end, as any is.
    fn loot(&mut self, node: &Fields, id: &Name) -> Step {
        let reported = self.diagnostics.len();
        let branches = node
            .get("outcomes")
            .map_or_else(Vec::new, |list| self.listed_exits(list, "outcomes", &keys::LOOT, id));
        let is_sound = self.diagnostics.len() == reported && !node.has_unknown();
        let fixed = |branch: &Branch| match branch.weight {
            Some(Expr { kind: ExprKind::Number(weight), span }) => Some((weight, span)),
            _ => None,
        };
        if branches.iter().all(|branch| fixed(branch).is_some_and(|(weight, _)| weight <= 0.0)) {
            let (lack, hint) = match branches.is_empty() {
                true => (
                    "has no outcomes",
                    format!("add one, as in `outcomes: [{}]`", keys::LOOT.example),
                ),
                false => {
                    ("has no weight above 0", "give at least one outcome a `weight` above 0".into())
                }
            };
            if is_sound {
                let message = format!("the loot roll `{}` {lack}, so it is a dead end", id.text);
                self.warn("empty-roll", id.span, message, hint);
            }
        } else {
            for (_, span) in branches.iter().filter_map(fixed).filter(|&(weight, _)| weight < 0.0) {
                let message = "an outcome with a negative weight is never drawn";
                self.warn(
                    "bad-value",
                    span,
                    message,
                    "write a weight above 0, or 0 to turn it off",
                );
            }
        }
        Step::Roll(Box::new(Menu { branches, ..Menu::default() }))
    }

    /// The first exit that is open decides: with a label the node asks, and without it is taken.
    fn lower(&mut self, mut exits: Vec<Branch>, span: Span) -> Exits {
        let labelled = exits.iter().filter(|exit| exit.label.is_some()).count();
        let offer = |branches| Step::Offer(Box::new(Menu { branches, ..Menu::default() }));
        let first_open = |branches| {
            let selection = Selection { salience: vec![Salience::Order], ..Selection::default() };
            Step::Roll(Box::new(Menu { branches, selection, ..Menu::default() }))
        };
        match &mut exits[..] {
            [] => Exits::default(),
            [Branch { label: None, when: None, body, .. }] => {
                Exits { asks: None, steps: std::mem::take(body) }
            }
            _ if labelled == 0 => Exits { asks: None, steps: vec![first_open(exits)] },
            all if labelled == all.len() => {
                Exits { asks: Some(flag(true, span)), steps: vec![offer(exits)] }
            }
            all if all.len() > MAX_MIXED => {
                let message =
                    format!("this has over {MAX_MIXED} exits, some with labels and some without");
                self.error("limit", span, message, "move those without to a node of their own");
                Exits::default()
            }
            all => {
                self.refuse_twins(all);
                let asks = asks(all, span);
                let (offered, tried) = exits.into_iter().partition(|exit| exit.label.is_some());
                let menu = Step::If(asks.clone(), vec![offer(offered)], vec![first_open(tried)]);
                Exits { asks: Some(asks), steps: vec![menu] }
            }
        }
    }

    /// The compiler sees only those within one menu.
    fn refuse_twins(&mut self, exits: &[Branch]) {
        for (at, exit) in exits.iter().enumerate() {
            let is_twin = |it: &&Branch| {
                it.id.text == exit.id.text && it.label.is_some() != exit.label.is_some()
            };
            if let Some(first) = exits[..at].iter().find(is_twin) {
                let message = format!("another exit is already called `{}`", exit.id.text);
                let hint = "rename one of them, or remove it";
                let fault = Diagnostic::error("repeated-id", exit.id.span, message, hint);
                self.diagnostics.push(fault.see(first.id.span, "the first is here"));
            }
        }
    }
}

/// Whether the first of these exits that is open has a label.
fn asks(exits: &[Branch], span: Span) -> Expr {
    exits.iter().rfold(flag(false, span), |later, exit| {
        let is_open = all([exit.when.clone(), exit.needs.clone()], span);
        let kind = match (is_open, exit.label.is_some()) {
            (None, is_labelled) => ExprKind::Flag(is_labelled),
            (Some(is_open), true) => ExprKind::Any(vec![is_open, later]),
            (Some(is_open), false) => {
                ExprKind::All(vec![Expr::new(ExprKind::Not(Box::new(is_open)), span), later])
            }
        };
        Expr::new(kind, span)
    })
}

pub(super) fn all(tests: [Option<Expr>; 2], span: Span) -> Option<Expr> {
    match tests {
        [Some(one), Some(other)] => Some(Expr::new(ExprKind::All(vec![one, other]), span)),
        [one, other] => one.or(other),
    }
}

pub(super) fn flag(holds: bool, span: Span) -> Expr {
    Expr::new(ExprKind::Flag(holds), span)
}
