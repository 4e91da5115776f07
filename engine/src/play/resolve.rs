//! Works steps, commands and entities out as things stand. It changes nothing.

use rustc_hash::FxHashSet;

use super::dice::Dice;
use super::memory::{Arrival, Memory};
use super::state::State;
use crate::deck::story::{self, Content};
use crate::deck::{Address, Compiled, Op, TextId};
use crate::expr::{Eval, Slot};
use crate::model::Named;
use crate::{
    CardId, Command, Entity, Field, FieldValue, Fields, Grid, Item, ItemList, QualityId, RichText,
    Row, Speaker, Step, StepChoice, StepId, Token, Value, Variable,
};

#[derive(Clone, Copy)]
pub(super) struct Resolver<'a> {
    deck: &'a Compiled,
    state: &'a State,
    /// What picks a text's variants: the dice of a turn, a card, and how often it has been played.
    dice: Dice,
    card: Option<CardId>,
    play: u32,
    /// These are an entity's fields, so an entity in them lists none, or a ring would never end.
    is_within: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(deck: &'a Compiled, state: &'a State) -> Self {
        Self { deck, state, dice: state.turn_dice, card: None, play: 1, is_within: false }
    }

    /// The step of an arrival, with the choices on offer if it `asks`.
    pub(super) fn step(self, arrival: &Arrival, memory: &Memory, asks: bool) -> Step {
        let (story, step) = (&self.deck.story, &self.deck.story.steps[arrival.step as usize]);
        let this = Self { dice: arrival.dice, card: step.card, play: arrival.play, ..self };
        let name = |row: &story::Row| format!("{}/{}/", row.repeater, row.id);
        let rows = step.rows.iter().map(|row| {
            let parent = row.parent.and_then(|at| step.rows.get(at as usize));
            let path: String = parent.into_iter().chain([row]).map(name).collect();
            let mut fields = this.fields(&row.fields, &path);
            if step.is_beat {
                // A resource is for the game to match, so its translation stands beside it.
                let resource = fields.text("resource").map(String::from);
                match &resource {
                    Some(name) => self.add_name(&mut fields, &path, "name", Named::Resource(name)),
                    None => self.add_name(&mut fields, &path, "label", Named::Choice(&row.id)),
                }
            }
            Row {
                repeater: row.repeater.to_string(),
                id: row.id.to_string(),
                parent: parent.map(|parent| parent.id.to_string()),
                fields,
            }
        });
        let (mut fields, rows) = (this.fields(&step.fields, ""), rows.collect::<Vec<_>>());
        if let Some(id) = fields.text("id").filter(|_| step.is_objective()).map(String::from) {
            self.add_name(&mut fields, "", "text", Named::Objective(&id));
        }
        let choices = self.state.offer.iter().filter(|_| asks).map(|offered| StepChoice {
            choice: offered.choice,
            id: self.deck.choices[offered.choice.index()].name.to_string(),
            label: self.state.label(self.deck, offered.choice),
            open: offered.open,
            was_taken: memory.marks.choices.contains(&offered.choice),
        });
        let exits = || arrival.trace.iter().map(|&exit| &story.exits[exit as usize]);
        Step {
            id: StepId(arrival.id),
            kind: step.kind.clone(),
            key: step.key.to_string(),
            card: step.card.filter(|&card| !story.is_stretch(card)),
            was_said: arrival.was_said,
            cast: this.cast([&fields].into_iter().chain(rows.iter().map(|row| &row.fields))),
            fields,
            rows,
            choices: choices.collect(),
            received: self.received(&arrival.trace),
            scripts: exits()
                .flat_map(|exit| &exit.scripts)
                .map(|script| script.to_string())
                .collect(),
            is_beat: step.is_beat,
        }
    }

    /// Where a beat would be shown by a bare name, gives it that name's translation as a field.
    fn add_name(self, fields: &mut Fields, path: &str, code: &str, named: Named<'_>) {
        if let (Some(name), None) = (self.state.translated(self.deck, named), fields.get(code)) {
            let value = FieldValue::Text(RichText { text: name.into(), mentions: Vec::new() });
            fields.0.push(Field { code: code.into(), key: format!("{path}{code}"), value });
        }
    }

    pub(super) fn received(self, trace: &[u32]) -> Vec<Item> {
        trace
            .iter()
            .flat_map(|&exit| self.items(&self.deck.story.exits[exit as usize].items))
            .collect()
    }

    pub(super) fn command(self, at: Address, token: Token) -> Option<Command> {
        let Op::Await(index) = self.deck.ops[at as usize] else { return None };
        let command = &self.deck.story.commands[index as usize];
        Some(Command {
            name: command.name.to_string(),
            args: self.fields(&command.args, ""),
            token,
        })
    }

    pub(super) fn entity(self, index: u32) -> Entity {
        let entity = &self.deck.story.entities[index as usize];
        let fields = match self.is_within {
            true => Fields::default(),
            false => Self { is_within: true, ..self }.fields(&entity.fields, ""),
        };
        let name = self.state.entity_name(self.deck, index);
        Entity { id: entity.id.to_string(), kind: entity.kind.to_string(), name, fields }
    }

    /// A speaker may be declared, be an entity, be both or be neither.
    pub(super) fn speaker(self, id: &str) -> Speaker {
        let story = &self.deck.story;
        let entity =
            story.entity_ids.get(id).map(|&entity| self.state.entity_name(self.deck, entity));
        let plain = Speaker {
            id: id.into(),
            name: entity.unwrap_or_else(|| self.state.name(self.deck, Named::Speaker(id), id)),
            ..Speaker::default()
        };
        let Some(declared) = story.speakers.get(id) else { return plain };
        Speaker {
            name: declared.name.map_or(plain.name, |name| self.text(name).text),
            role: declared.role.map(|role| self.text(role).text),
            color: declared.color.as_deref().map(String::from),
            portrait: declared.portrait.clone(),
            side: declared.side,
            id: plain.id,
        }
    }

    pub(super) fn text(self, text: TextId) -> RichText {
        self.state.rich_text(self.deck, text, self.dice, self.card, self.play)
    }

    fn fields(self, fields: &[story::Field], path: &str) -> Fields {
        let field = |(code, content): &story::Field| {
            Some(Field {
                code: code.to_string(),
                key: format!("{path}{code}"),
                value: self.content(content)?,
            })
        };
        Fields(fields.iter().filter_map(field).collect())
    }

    /// Like text, a field never fails a run: what cannot be worked out is blank.
    fn content(self, content: &Content) -> Option<FieldValue> {
        let value = |node| Eval::new(self.deck, &self.state.values).value(node).ok();
        Some(match content {
            Content::Text(text) => {
                FieldValue::Text(Some(self.text(*text)).filter(|it| !it.text.is_empty())?)
            }
            Content::Value(node) => match value(*node)? {
                Value::Number(number) => FieldValue::Number(number + 0.0),
                Value::Flag(flag) => FieldValue::Flag(flag),
                Value::Text(text) if !text.is_empty() => FieldValue::Code(text.to_string()),
                _ => return None,
            },
            Content::Speaker(id) => FieldValue::Speaker(self.speaker(id)),
            Content::Entity(entity) => FieldValue::Entity(self.entity(*entity)),
            Content::EntityBy(node) => FieldValue::Entity(
                self.entity(*self.deck.story.entity_ids.get(value(*node)?.as_text()?)?),
            ),
            Content::Entities(all) => {
                FieldValue::Entities(all.iter().map(|&it| self.entity(it)).collect())
            }
            Content::Variable(slot) => FieldValue::Variable(self.variable(*slot)),
            Content::Variables(all) => {
                FieldValue::Variables(all.iter().map(|&it| self.variable(it)).collect())
            }
            Content::Items(items, grid) => {
                let grid = grid.map(|[capacity, columns]| Grid { capacity, columns });
                FieldValue::Items(ItemList { entries: self.items(items), grid })
            }
            Content::Fixed(value) => (**value).clone(),
        })
    }

    fn variable(self, slot: Slot) -> Variable {
        let name = self.deck.qualities[slot as usize].name.to_string();
        Variable { id: QualityId(slot), name, value: self.state.values.get(self.deck, slot) }
    }

    fn items(self, items: &[story::Item]) -> Vec<Item> {
        let item = |it: &story::Item| Item {
            item: self.entity(it.entity),
            count: it.count,
            cell: it.cell.map(Into::into),
        };
        items.iter().map(item).collect()
    }

    fn cast<'f>(self, fields: impl Iterator<Item = &'f Fields>) -> Vec<Entity> {
        let mut ids = Vec::new();
        for field in fields.flat_map(|fields| fields.iter()) {
            match &field.value {
                FieldValue::Text(rich) => ids.extend(rich.mentions.iter().map(|it| &*it.id)),
                FieldValue::Speaker(Speaker { id, .. }) | FieldValue::Entity(Entity { id, .. }) => {
                    ids.push(&**id)
                }
                FieldValue::Entities(all) => ids.extend(all.iter().map(|it| &*it.id)),
                _ => {}
            }
        }
        let mut seen = FxHashSet::default();
        let entities = ids.into_iter().filter_map(|id| self.deck.story.entity_ids.get(id));
        entities.filter(|&&entity| seen.insert(entity)).map(|&entity| self.entity(entity)).collect()
    }
}
