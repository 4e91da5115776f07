//! Compiles the parts of a text that name an entity, or a field that is more than a value.

use super::Compiler;
use super::expr::Dice;
use crate::Span;
use crate::deck::{Holds, Piece};
use crate::expr::{Node, Num};
use crate::model::{Compare, Content, Entity, Expr, ExprKind, Kind};

impl Compiler<'_> {
    /// `{mara}`, `{mara.name}`, `{mara.home}` or `{mara.motto}`. `None` for any other name.
    pub(super) fn mention(&mut self, name: &str, span: Span) -> Option<Piece> {
        let (id, code) = name.split_once('.').unwrap_or((name, "name"));
        let entity = *self.deck.story.entity_ids.get(id)?;
        let fields = &self.model.entities[entity as usize].fields;
        let content = fields.iter().find(|field| *field.code == *code).map(|field| &field.content);
        let piece = match content {
            None if code == "name" => Piece::Mention(entity),
            Some(Content::EntityBy(_)) => self.pointed_to(name)?,
            Some(Content::Text(_)) => Piece::Quote(entity, code.into()),
            Some(Content::Value(_)) if !self.is_in_name => self.named_by(name, span)?,
            _ => return None,
        };
        if self.is_in_name {
            let message = "an entity's name cannot mention an entity";
            self.error("wrong-kind", span, message, "write the name out");
        } else if self.is_in_entity && matches!(piece, Piece::Quote(..)) {
            let message = "an entity's text cannot hold another text field";
            self.error("wrong-kind", span, message, "write the words out");
        }
        Some(piece)
    }

    /// A mention of whichever entity a quality now holds.
    fn pointed_to(&mut self, quality: &str) -> Option<Piece> {
        let slot = self.quality(quality)?;
        let Holds::Listed(list) = self.deck.holds(slot) else { return None };
        let ids = self.deck.lists[list as usize].names.clone();
        let case = |(place, id): (u32, &std::sync::Arc<str>)| {
            let entity = *self.deck.story.entity_ids.get(id)?;
            let is_it = self.node(Node::Test(slot, Compare::Equal, Num(place.into())));
            Some((is_it, vec![Piece::Mention(entity)]))
        };
        Some(Piece::Cases((0..).zip(&ids).filter_map(case).collect(), Vec::new()))
    }

    /// Free text that starts as an entity's id is shown as a mention while it names one of that type.
    fn named_by(&mut self, quality: &str, span: Span) -> Option<Piece> {
        let model = self.model;
        let declared = &model.qualities[self.quality(quality)? as usize];
        let start = declared.start.as_text().filter(|_| matches!(declared.kind, Kind::Text))?;
        let kind = &model.entities[*self.deck.story.entity_ids.get(start)? as usize].kind;
        let read = Expr::new(ExprKind::Name(quality.into()), span);
        let case = |(at, entity): (u32, &Entity)| {
            let sides = [read.clone(), Expr::new(ExprKind::Text(entity.id.text.clone()), span)];
            let is_it = Expr::new(ExprKind::Compare(Compare::Equal, Box::new(sides)), span);
            (self.condition(&is_it, Dice::None), vec![Piece::Mention(at)])
        };
        let cases =
            (0..).zip(&model.entities).filter(|(_, it)| it.kind == *kind).map(case).collect();
        let typed = self.typed(&read, Dice::None);
        Some(Piece::Cases(cases, vec![Piece::Value(self.as_value(typed))]))
    }

    /// Reports `mara.trust` as a field that `mara` lacks, if `mara` is an entity.
    pub(super) fn unknown_field(&mut self, name: &str, span: Span) -> Option<()> {
        let (id, code) = name.split_once('.')?;
        let model = self.model;
        let fields = &model.entities[*self.deck.story.entity_ids.get(id)? as usize].fields;
        if code == "name" || fields.iter().any(|field| *field.code == *code) {
            let message = format!("`{name}` is fixed, so it is no value to work with or to change");
            let hint = "only a number, flag, select, code or entity field is a quality";
            self.error("wrong-kind", span, message, hint);
            return Some(());
        }
        if let Some((link, field)) = code.split_once('.') {
            let message = format!("`{name}` goes through one entity to another");
            let hint = format!(
                "write the card `for` the other, and test `{id}.{link} == other and other.{field}`"
            );
            self.error("wrong-kind", span, message, hint);
            return Some(());
        }
        let hint = self
            .guess(code, fields.iter().map(|field| &*field.code).chain(["name"]))
            .unwrap_or_else(|| format!("give it to `{id}` under `entities`, as in `{code}: 0`"));
        self.error("unknown-name", span, format!("`{id}` has no field called `{code}`"), hint);
        Some(())
    }
}
