//! How the tables of the story layer are written. No code, bit or order here may ever change.

use std::sync::Arc;

use crate::deck::story::{
    Beat, Chapter, Checkpoint, Command, Content, Entity, Exit, Goal, Item, Presented, Row, Speaker,
    Spine, Story,
};
use crate::wire::{Reader, Stored, Writer, record, variants};
use crate::{FieldValue, NodeType, Point, Portrait, Rectangle, Role, Side};

record! {
    Story {}
    optional {
        0 spine, 1 chapters, 2 beats, 3 picks < qualities, 4 goals, 5 speakers, 6 entities,
        7 former_entities < entities, 8 steps, 9 commands, 10 exits, 11 checkpoints,
    }
    derived { entity_ids }
}

record! {
    Spine { pile, place < qualities, chapter < qualities, ending, first, stretches }
    optional { 0 implies_ending, 1 is_plain }
}
record! { Chapter { name, span, beats < beats } optional { 0 title < texts, 1 card } }
record! {
    Beat { span, chapter < chapters, card, at < ops }
    optional { 0 then, 1 progress < qualities }
}
record! { Goal { objective, slot < qualities } optional { 0 external, 1 assumed } }

record! { Speaker { side } optional { 0 name < texts, 1 role < texts, 2 color, 3 portrait } }
variants! { Side { 0 Left, 1 Right } }
variants! { Portrait { 0 Icon(name), 1 Sheet { source, cols, rows, frame } } }
record! { Entity { id, span, kind } optional { 0 name < texts, 1 fields } }

record! {
    Presented { kind, key, span, at < ops, asks }
    optional { 0 card, 1 fields, 2 rows, 3 texts < texts, 4 minutes, 5 is_beat, 6 pick < qualities }
}
record! { Row { repeater, id } optional { 0 parent, 1 fields } }
record! { NodeType { id, name } optional { 0 like, 1 roles, 2 silent } }
record! { Role { name, field } optional { 0 repeater } }

/// Steps share their types, so each is written where it is first used, and numbered.
impl Stored for Arc<NodeType> {
    fn put(&self, to: &mut Writer) {
        let types = &mut to.recent.types;
        if let Some(known) = types.iter().position(|it| Arc::ptr_eq(it, self)) {
            return (known + 1).put(to);
        }
        types.push(self.clone());
        to.number(0);
        NodeType::put(self, to);
    }

    fn get(from: &mut Reader<'_>) -> Option<Self> {
        if let Some(known) = from.length()?.checked_sub(1) {
            return from.recent.types.get(known).cloned();
        }
        let new = Self::new(NodeType::get(from)?);
        from.recent.types.push(new.clone());
        Some(new)
    }
}

variants! {
    Content {
        0 Text(text < texts), 1 Value(node), 2 Speaker(name), 3 Entity(entity < entities),
        4 EntityBy(node), 5 Entities(all < entities), 6 Variable(slot < qualities),
        7 Variables(all < qualities), 8 Items(items, grid), 9 Fixed(value),
    }
}
variants! {
    FieldValue {
        0 Code(code), 1 Media(path), 2 Point(point), 3 Rectangle(rectangle), 4 Portrait(portrait),
        5 Data(data),
    }
    // These are made only as a field is read.
    never Self::Text(_) | Self::Number(_) | Self::Flag(_) | Self::Speaker(_) | Self::Entity(_)
        | Self::Entities(_) | Self::Variable(_) | Self::Variables(_) | Self::Items(_)
}
record! { Point { x, y, on } }
record! { Rectangle { x, y, width, height, on } }
record! { Item { entity < entities, count } optional { 0 cell } }

record! { Command { name, args } }
record! { Exit { key } optional { 0 scripts, 1 items } }
record! {
    Checkpoint { span, at < ops }
    optional { 0 card, 1 tries < qualities, 2 keep < qualities, 3 minutes }
}
