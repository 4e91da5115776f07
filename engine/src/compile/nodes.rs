//! Compiles what is handed to the game: steps, commands, exits, checkpoints and entities.

use std::sync::Arc;

use super::Compiler;
use super::expr::Dice;
use crate::deck::story::{self, Content};
use crate::deck::{Address, Holds, Op};
use crate::expr::{Node, NodeId, Slot};
use crate::model::{self, Name, Origin};
use crate::{CardId, FieldValue, NodeType, Point, Rectangle};

impl Compiler<'_> {
    /// Comes before any text, which may mention them.
    pub(super) fn declare_entities(&mut self) {
        let model = self.model;
        self.deck.story.entity_ids =
            self.number_off("entity", &model.entities, |it| &it.id, |at| at);
        let formerly = model.entities.iter().map(|it| &it.formerly[..]);
        self.deck.story.former_entities = self.former("entity", formerly, |at| at);
        self.number_off("speaker", &model.speakers, |it| &it.id, drop);
        self.types.extend(model.types.iter().map(|it| (it.id.clone(), Arc::new(it.clone()))));
        for entity in &model.entities {
            if let Some(twin) = self.quality(&entity.id.text) {
                let message = format!("`{}` is both a quality and an entity", entity.id.text);
                let error = crate::Diagnostic::error(
                    "name-clash",
                    entity.id.span,
                    message,
                    "rename one of them",
                );
                self.diagnostics.push(
                    error.see(model.qualities[twin as usize].name.span, "the quality is here"),
                );
            }
        }
    }

    pub(super) fn cast(&mut self) {
        let model = self.model;
        for entity in &model.entities {
            self.is_in_name = true;
            let name = entity.name.as_ref().map(|name| self.text(name));
            self.is_in_name = false;
            let (id, span) = (Arc::from(&*entity.id.text), entity.id.span);
            self.is_in_entity = true;
            let fields = self.fields(&entity.fields);
            self.is_in_entity = false;
            self.deck.story.entities.push(story::Entity {
                id,
                span,
                kind: entity.kind.clone(),
                name,
                fields,
            });
        }
        for speaker in &model.speakers {
            let [name, role] =
                [&speaker.name, &speaker.role].map(|it| it.as_ref().map(|it| self.text(it)));
            let (color, portrait) = (speaker.color.clone(), speaker.portrait.clone());
            let compiled = story::Speaker { name, role, color, portrait, side: speaker.side };
            self.deck.story.speakers.insert(Arc::from(&*speaker.id.text), compiled);
        }
    }

    pub(super) fn present(
        &mut self,
        step: &model::Presented,
        card: Option<CardId>,
        at: Address,
    ) -> Op {
        let id = &step.kind.text;
        let blank = || {
            Arc::new(NodeType { id: id.to_string(), name: id.to_string(), ..NodeType::default() })
        };
        let kind = self.types.entry(id.to_string()).or_insert_with(blank).clone();
        let fields = self.fields(&step.fields);
        let rows = step.rows.iter().map(|row| story::Row {
            repeater: row.repeater.clone(),
            id: row.id.clone(),
            parent: row.parent,
            fields: self.fields(&row.fields),
        });
        let rows: Vec<_> = rows.collect();
        // An option's label is read as a choice's.
        let read = fields.iter().chain(rows.iter().flat_map(|row| &row.fields));
        let texts = read.filter_map(|(code, content)| match content {
            Content::Text(text) if !(step.is_beat && &**code == "label") => Some(*text),
            _ => None,
        });
        let compiled = story::Presented {
            kind,
            key: self.key(&step.key),
            span: step.kind.span,
            card,
            at,
            texts: texts.collect(),
            asks: step.asks.as_ref().map_or(NodeId::ZERO, |asks| self.condition(asks, Dice::None)),
            fields,
            rows,
            minutes: step.minutes,
            is_beat: step.is_beat,
            pick: None,
        };
        self.deck.story.steps.push(compiled);
        Op::Present(self.deck.story.steps.len() as u32 - 1)
    }

    pub(super) fn command(&mut self, command: &model::Command) -> Op {
        let (name, args) = (Arc::from(&*command.name.text), self.fields(&command.args));
        self.deck.story.commands.push(story::Command { name, args });
        Op::Await(self.deck.story.commands.len() as u32 - 1)
    }

    pub(super) fn exit(&mut self, exit: &model::Exit) -> Op {
        let (key, items) = (self.key(&exit.key), self.items(&exit.items));
        self.deck.story.exits.push(story::Exit { key, scripts: exit.scripts.clone(), items });
        Op::Exit(self.deck.story.exits.len() as u32 - 1)
    }

    /// `at` is where its own instruction will stand.
    pub(super) fn checkpoint(
        &mut self,
        point: &model::Checkpoint,
        card: Option<CardId>,
        at: Address,
    ) -> Op {
        let tries = point.tries.as_ref().and_then(|name| {
            let slot = self.quality(&name.text)?;
            if !matches!(self.deck.holds(slot), Holds::Whole | Holds::Decimal) {
                let message = format!("`{}` cannot count tries, since it is no number", name.text);
                self.error("wrong-kind", name.span, message, "start it at 0");
            }
            Some(slot)
        });
        let mut keep = Vec::new();
        for name in &point.keep {
            if !self.deck.story.entity_ids.contains_key(&*name.text) {
                keep.extend(self.variable(name));
                continue;
            }
            let is_its = |quality: &model::Quality| {
                quality.origin == Origin::Field
                    && quality
                        .name
                        .text
                        .rsplit_once('.')
                        .is_some_and(|(entity, _)| *entity == *name.text)
            };
            keep.extend(
                (0..).zip(&self.model.qualities).filter(|(_, it)| is_its(it)).map(|(slot, _)| slot),
            );
        }
        keep.retain(|&slot| self.deck.formula(slot).is_none());
        let (span, minutes) = (point.span, point.minutes);
        self.deck.story.checkpoints.push(story::Checkpoint {
            card,
            span,
            at,
            tries,
            keep,
            minutes,
        });
        Op::Checkpoint(self.deck.story.checkpoints.len() as u32 - 1)
    }

    /// An entity's field that nothing can change would only crowd lists and charts.
    pub(super) fn hide_still_fields(&mut self) {
        if self.model.entities.is_empty() {
            return;
        }
        let written: rustc_hash::FxHashSet<_> =
            self.deck.ops.iter().filter_map(|op| op.written()).collect();
        for (slot, quality) in (0..).zip(&mut self.deck.qualities) {
            quality.hidden |=
                quality.origin == Origin::Field && !quality.external && !written.contains(&slot);
        }
    }

    fn key(&mut self, wanted: &str) -> Arc<str> {
        match *self.keys.entry(wanted.into()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => wanted.into(),
            uses => self.key(&format!("{wanted}~{uses}")),
        }
    }

    fn fields(&mut self, fields: &[model::Field]) -> Vec<story::Field> {
        fields
            .iter()
            .filter_map(|field| Some((field.code.clone(), self.content(&field.content)?)))
            .collect()
    }

    fn content(&mut self, content: &model::Content) -> Option<Content> {
        use model::Content as Written;
        let fixed = |value: FieldValue| Content::Fixed(Box::new(value));
        Some(match content {
            Written::Text(text) => Content::Text(self.text(text)),
            // A command's `{mara}` hands over the entity.
            Written::Value(model::Expr { kind: model::ExprKind::Name(name), .. })
                if let Some(&entity) = self.deck.story.entity_ids.get(&**name) =>
            {
                Content::Entity(entity)
            }
            Written::Value(expr) => {
                let typed = self.typed(expr, Dice::None);
                Content::Value(self.as_value(typed))
            }
            Written::Condition(expr) => {
                let holds = self.condition(expr, Dice::None);
                Content::Value(self.node(Node::AsFlag(holds)))
            }
            Written::Speaker(name) => Content::Speaker(name.text.clone()),
            Written::Entity(name) => Content::Entity(self.entity(name)?),
            Written::EntityBy(expr) => {
                let typed = self.typed(expr, Dice::None);
                Content::EntityBy(self.as_value(typed))
            }
            Written::Entities(names) => {
                Content::Entities(names.iter().filter_map(|it| self.entity(it)).collect())
            }
            Written::Variable(name) => Content::Variable(self.variable(name)?),
            Written::Variables(names) => {
                Content::Variables(names.iter().filter_map(|it| self.variable(it)).collect())
            }
            Written::Items(items, grid) => Content::Items(self.items(items), *grid),
            Written::Code(code) => fixed(FieldValue::Code(code.to_string())),
            Written::Media(path) => fixed(FieldValue::Media(path.to_string())),
            Written::Portrait(portrait) => fixed(FieldValue::Portrait(portrait.clone())),
            Written::Data(data) => fixed(FieldValue::Data((**data).clone())),
            &Written::Point([x, y], ref on) => {
                fixed(FieldValue::Point(Point { x, y, on: on.to_string() }))
            }
            &Written::Rectangle([x, y, width, height], ref on) => {
                fixed(FieldValue::Rectangle(Rectangle { x, y, width, height, on: on.to_string() }))
            }
        })
    }

    fn items(&mut self, items: &[model::Item]) -> Vec<story::Item> {
        let item = |it: &model::Item| {
            Some(story::Item { entity: self.entity(&it.item)?, count: it.count, cell: it.cell })
        };
        items.iter().filter_map(item).collect()
    }

    fn entity(&mut self, name: &Name) -> Option<u32> {
        let found = self.deck.story.entity_ids.get(&*name.text).copied();
        if found.is_none() {
            let known = self.model.entities.iter().map(|entity| &*entity.id.text);
            self.unknown("entity", name, known, "declare it under `entities`");
        }
        found
    }

    fn variable(&mut self, name: &Name) -> Option<Slot> {
        let found = self.quality(&name.text);
        if found.is_none() {
            self.unknown_quality(&name.text, name.span);
        }
        found
    }
}
