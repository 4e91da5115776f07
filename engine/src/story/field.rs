//! Fields as they read at one moment.

use std::ops::{Deref, Range};

use super::{Portrait, Speaker};
use crate::{QualityId, Value};

/// The fields of a step, a row, an entity or a command. Blank ones are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields(pub(crate) Vec<Field>);

/// One field, with its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// What its type calls it.
    pub code: String,
    /// Where its node keeps it: the code, after any repeater and row, as in `lines/2/text`.
    pub key: String,
    /// What it holds.
    pub value: FieldValue,
}

/// What a field holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldValue {
    /// Words for the player.
    Text(RichText),
    /// A number.
    Number(f64),
    /// A flag, or whether a condition holds.
    Flag(bool),
    /// A select's option, or another word for the game.
    Code(String),
    /// The path or name of a picture or a sound.
    Media(String),
    /// Who speaks.
    Speaker(Speaker),
    /// One entity.
    Entity(Entity),
    /// Several.
    Entities(Vec<Entity>),
    /// One quality.
    Variable(Variable),
    /// Several.
    Variables(Vec<Variable>),
    /// A point on a picture.
    Point(Point),
    /// A rectangle on a picture.
    Rectangle(Rectangle),
    /// Items with counts.
    Items(ItemList),
    /// A portrait.
    Portrait(Portrait),
    /// Whatever the deck wrote.
    Data(serde_json::Value),
}

/// Text, and the entities that it mentions.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RichText {
    /// The words, with each mention shown as its entity's name.
    pub text: String,
    /// In order.
    pub mentions: Vec<Mention>,
}

/// Where text names an entity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mention {
    /// The bytes of its name in the text.
    pub bytes: Range<usize>,
    /// The entity's id.
    pub id: String,
    /// The id of the entity's type.
    pub kind: String,
}

/// A character, an item, a place or the like, as it now stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// What the deck calls it.
    pub id: String,
    /// The id of its type.
    pub kind: String,
    /// What the player reads.
    pub name: String,
    /// Its fields. An entity within these lists none of its own: ask the playthrough for it.
    pub fields: Fields,
}

/// A quality that a field points to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variable {
    /// Its handle.
    pub id: QualityId,
    /// Its name.
    pub name: String,
    /// What it now holds.
    pub value: Value,
}

/// A point, in fractions of a picture from its top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point {
    /// From the left.
    pub x: f64,
    /// From the top.
    pub y: f64,
    /// The code of the field that holds the picture.
    pub on: String,
}

/// A rectangle, in fractions of a picture from its top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rectangle {
    /// Its left edge.
    pub x: f64,
    /// Its top edge.
    pub y: f64,
    /// How wide it is.
    pub width: f64,
    /// How high it is.
    pub height: f64,
    /// The code of the field that holds the picture.
    pub on: String,
}

/// Items as they were written, never merged or summed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ItemList {
    /// In order.
    pub entries: Vec<Item>,
    /// Set if the field has a capacity.
    pub grid: Option<Grid>,
}

/// The shape of a list of items that has a capacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// How many cells there are.
    pub capacity: u32,
    /// How many stand in a row.
    pub columns: u32,
}

/// One entry of a list of items.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What it is.
    pub item: Entity,
    /// How many.
    pub count: u32,
    /// Its column and row, from 0, if the writer placed it.
    pub cell: Option<(u32, u32)>,
}

/// Declares the method that reads a field of one kind.
macro_rules! reader {
    ($name:ident, $variant:ident, $gives:ty, $what:literal) => {
        #[doc = concat!("The ", $what, " in a field. `None` if it is absent, blank or of another kind.")]
        pub fn $name(&self, code: &str) -> Option<&$gives> {
            match self.get(code)? {
                FieldValue::$variant(value) => Some(value),
                _ => None,
            }
        }
    };
}

impl Fields {
    /// What a field holds. `None` if it is absent or blank.
    pub fn get(&self, code: &str) -> Option<&FieldValue> {
        self.0.iter().find(|field| field.code == code).map(|field| &field.value)
    }

    /// The words of a text, a select's option or the name of a piece of media.
    pub fn text(&self, code: &str) -> Option<&str> {
        match self.get(code)? {
            FieldValue::Text(rich) => Some(&rich.text),
            FieldValue::Code(text) | FieldValue::Media(text) => Some(text),
            _ => None,
        }
    }

    /// The number in a field.
    pub fn number(&self, code: &str) -> Option<f64> {
        match self.get(code)? {
            FieldValue::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The flag in a field, or whether its condition holds.
    pub fn flag(&self, code: &str) -> Option<bool> {
        match self.get(code)? {
            FieldValue::Flag(flag) => Some(*flag),
            _ => None,
        }
    }

    reader!(rich_text, Text, RichText, "text with its mentions");
    reader!(speaker, Speaker, Speaker, "speaker");
    reader!(entity, Entity, Entity, "entity");
    reader!(entities, Entities, [Entity], "entities");
    reader!(variable, Variable, Variable, "quality");
    reader!(variables, Variables, [Variable], "qualities");
    reader!(point, Point, Point, "point");
    reader!(rectangle, Rectangle, Rectangle, "rectangle");
    reader!(items, Items, ItemList, "items");
    reader!(portrait, Portrait, Portrait, "portrait");
    reader!(data, Data, serde_json::Value, "data");
}

impl Deref for Fields {
    type Target = [Field];

    fn deref(&self) -> &[Field] {
        &self.0
    }
}
