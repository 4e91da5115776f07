//! Reads a card that has a type, and lowers it to a step for the game and the ways on from it.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::model::{
    Card, Content, Expr, ExprKind, Field, Name, Presented, Row, Step,
};
use storydeck_engine::{Diagnostic, Span};

use super::checkpoints::checkpoint;
use super::peek;
use super::ready_made::Ready;
use super::spec::{Spec, Type};
use crate::native::Reader;
use crate::native::fields::Fields;
use crate::native::keys::{Keys, typed as keys};
use crate::tree::Node;

/// What a field of a node holds.
pub(super) fn content_of<'f>(fields: &'f [Field], code: &str) -> Option<&'f Content> {
    fields.iter().find(|field| *field.code == *code).map(|field| &field.content)
}

/// The rows of a node as they are read.
struct Rows<'t> {
    like: Option<Ready>,
    /// The node's own fields.
    fields: &'t [Field],
    rows: Vec<Row>,
    /// Where each row's id is first used, by its repeater.
    ids: FxHashMap<(Box<str>, Box<str>), Span>,
}

impl Reader<'_> {
    pub(super) fn any_card(&mut self, node: &Node, is_node: bool) -> Option<Card> {
        let Some(kind) = peek(node, "type") else {
            let card = self.card(node, is_node)?;
            return Some(Card { id: self.typed.each.copy_id(card.id), ..card });
        };
        let id = self.name(kind, "type");
        let Some(kind) = id.as_ref().and_then(|id| self.type_named(&id.text)) else {
            id.inspect(|id| self.no_such_type(id, &Ready::ALL.map(Ready::id)));
            // Its keys cannot be checked, but other cards may lead to it.
            let id = peek(node, "id").and_then(|id| self.name(id, "id"))?;
            return Some(Card { id: self.typed.each.copy_id(id), ..Card::default() });
        };
        self.node(node, &kind, id?.span, is_node)
    }

    fn node(&mut self, node: &Node, kind: &Type, span: Span, is_node: bool) -> Option<Card> {
        let exit_keys = kind.like.map_or(&["exits"][..], Ready::exit_keys);
        let mut own: Vec<&str> = keys::of_every_node().chain(exit_keys.iter().copied()).collect();
        let codes: Vec<&str> = kind.fields.iter().map(|spec| &*spec.code).collect();
        // A field may stand straight on the node, unless a card means something else by its name.
        let is_taken = |code: &&str| {
            !matches!(*code, "title" | "text")
                && own.iter().any(|key| key.eq_ignore_ascii_case(code))
        };
        let (taken, straight): (Vec<&str>, Vec<&str>) = codes.iter().copied().partition(is_taken);
        own.retain(|key| !straight.contains(key) && !exit_keys.contains(key));
        let own: Vec<_> = straight.iter().chain(exit_keys).copied().chain(own).collect();
        let owner = format!("a node of type `{}`", kind.id.text);
        let example = format!("{{id: first, type: {}}}", kind.id.text);
        let keys = Keys::plain(&owner, &example, &own);
        let mut fields = self.fields(node, &keys)?;

        let mut card = self.card_head(&fields, is_node);
        card.id = self.typed.each.copy_id(card.id);
        let owner = format!("the type `{}`", kind.id.text);
        let example = format!("fields: {{{}: …}}", codes.first().unwrap_or(&"text"));
        let keys = Keys::plain(&owner, &example, &codes);
        let under = fields.get("fields").and_then(|node| self.fields(node, &keys));
        let mut beside = fields.clone();
        taken.iter().for_each(|code| beside.forget(code));
        straight.iter().for_each(|code| fields.forget(code));
        let given: Vec<_> = under.iter().chain([&beside]).collect();
        let mut step = self.presented(kind, &given, &card.id);
        step.kind = Name::new(kind.id.text.clone(), span);

        let exits = self.exits(kind, &fields, &card.id, &step);
        exit_keys.iter().for_each(|key| fields.forget(key));
        let hint = "it would be rolled before the node is shown; move it into an exit";
        self.apart(&fields, "type", "check", hint);
        let mut body = self.body(&fields, 0);
        let leads_on = |step: &Step| {
            matches!(step, Step::Offer(_) | Step::Roll(_) | Step::Next(_) | Step::End(_))
        };
        let after = body.split_off(body.iter().position(leads_on).unwrap_or(body.len()));
        if kind.like == Some(Ready::Checkpoint) {
            body.push(checkpoint(&step.fields, card.id.span, card.minutes.take()));
        }
        step.asks = match after.first() {
            Some(Step::Offer(_)) if exits.steps.is_empty() => {
                Some(Expr::new(ExprKind::Flag(true), span))
            }
            _ => exits.asks,
        };
        body.push(Step::Present(Box::new(step)));
        body.extend(exits.steps.into_iter().chain(after));
        Some(Card { body, ..card })
    }

    fn presented(&mut self, kind: &Type, given: &[&Fields], id: &Name) -> Presented {
        let fields = self.contents(&kind.fields, given);
        let mut rows =
            Rows { like: kind.like, fields: &fields, rows: Vec::new(), ids: FxHashMap::default() };
        self.rows(&kind.fields, given, None, &mut rows);
        let rows = rows.rows;

        let placed = fields.iter().chain(rows.iter().flat_map(|row| &row.fields));
        let pictures = placed.filter_map(|field| match &field.content {
            Content::Point(_, on) | Content::Rectangle(_, on) => Some(&**on),
            _ => None,
        });
        let mut pictures =
            pictures.chain((kind.like == Some(Ready::Location)).then_some("picture"));
        if let Some(lacking) = pictures.find(|code| content_of(&fields, code).is_none()) {
            let message =
                format!("`{}` has no `{lacking}`, so nothing can be laid out on it", id.text);
            let hint =
                format!("add one, as in `{lacking}: yard.png`; its exits still work without");
            self.warn("no-picture", id.span, message, hint);
        }
        Presented { key: id.text.clone(), fields, rows, ..Presented::default() }
    }

    /// Adds the rows of each repeater among `specs`, each followed by its inner rows.
    fn rows(&mut self, specs: &[Spec], given: &[&Fields], parent: Option<usize>, all: &mut Rows) {
        for spec in specs.iter().filter(|spec| spec.is_repeater()) {
            let Some(list) = self.given(spec, given) else { continue };
            let codes = spec.inner().iter().map(|spec| &*spec.code);
            let own: Vec<_> = codes.chain(["id"]).collect();
            let (owner, example) =
                (format!("a row of `{}`", spec.code), format!("{{{}: …}}", own[0]));
            let keys = Keys::plain(&owner, &example, &own);
            let items = self.items(list, &spec.code, &keys).iter().filter(|item| !item.is_null());
            for (number, item) in (1..).zip(items) {
                let Some(row) = self.fields(item, &keys) else { continue };
                let id = row.get("id").and_then(|id| self.name(id, "id")).unwrap_or_else(|| {
                    let outer = parent.map_or(String::new(), |at| format!("{}.", all.rows[at].id));
                    Name::new(format!("{outer}{number}"), row.span())
                });
                if let Some(first) = all.ids.insert((spec.code.clone(), id.text.clone()), id.span) {
                    let message =
                        format!("another row of `{}` is already `{}`", spec.code, id.text);
                    let hint = "give this one another `id`; a row with none goes by its number";
                    let fault = Diagnostic::error("repeated-id", id.span, message, hint);
                    self.diagnostics.push(fault.see(first, "the first is here"));
                }
                let fields = self.contents(spec.inner(), &[&row]);
                let is_adrift = |spec: &Spec| {
                    spec.picture().is_some_and(|on| {
                        content_of(&fields, &spec.code)
                            .and(content_of(all.fields, &on.text))
                            .is_none()
                    })
                };
                let is_left_out =
                    all.like == Some(Ready::Location) && spec.inner().iter().any(is_adrift);
                let (repeater, at) = (spec.code.clone(), all.rows.len());
                let parent = parent.map(|at| at as u32);
                all.rows.push(Row { repeater, id: id.text, parent, fields });
                self.rows(spec.inner(), &[&row], Some(at), all);
                if is_left_out {
                    all.rows.truncate(at);
                }
            }
        }
    }
}
