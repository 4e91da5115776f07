//! What a body hands to the game: steps with typed fields, commands, and the entities they name.

use super::{Expr, Name, Text};
use crate::{Portrait, Span};

/// Something for the game to present. A game's run waits here until it is told to go on.
#[derive(Clone, Debug, Default)]
pub struct Presented {
    /// The id of its type.
    pub kind: Name,
    /// What saves call it: for a node, the id of its card. The compiler tells repeats apart.
    pub key: Box<str>,
    /// Those that are not blank, in the order declared.
    pub fields: Vec<Field>,
    /// Of all its repeaters, as written. An inner row follows its outer row.
    pub rows: Vec<Row>,
    /// While this holds the run does not wait here, but goes on to the offer that must follow.
    pub asks: Option<Expr>,
    /// How long it takes. Estimated from its words when absent.
    pub minutes: Option<f64>,
    /// Set by the compiler, on a beat.
    pub is_beat: bool,
}

/// One field of a node, a row, an entity or a command.
#[derive(Clone, Debug)]
pub struct Field {
    /// What its type calls it.
    pub code: Box<str>,
    /// What it holds.
    pub content: Content,
}

impl Field {
    /// The field `code`, holding `content`.
    pub fn new(code: &str, content: Content) -> Self {
        Self { code: code.into(), content }
    }
}

/// A field or a repeater, as its type declares it.
#[derive(Clone, Debug)]
pub struct DeclaredField {
    /// The id of the type.
    pub kind: Box<str>,
    /// The repeater that it stands in.
    pub repeater: Option<Box<str>>,
    /// What the type calls it.
    pub code: Box<str>,
    /// It holds rows.
    pub is_repeater: bool,
}

/// One row of a repeater.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The code of its repeater.
    pub repeater: Box<str>,
    /// Tells it from the other rows of its repeater in this node.
    pub id: Box<str>,
    /// For an inner row, the place of its outer row among the node's rows.
    pub parent: Option<u32>,
    /// Those that are not blank.
    pub fields: Vec<Field>,
}

/// What a field can hold.
#[derive(Clone, Debug)]
pub enum Content {
    /// Words for the player, which may mention entities.
    Text(Text),
    /// A number, a flag, text or a listed value, worked out when it is read. It rolls no dice.
    Value(Expr),
    /// Whether a condition holds.
    Condition(Expr),
    /// A select's option, or any other word that is for the game and not the player.
    Code(Box<str>),
    /// The path or name of a picture or a sound.
    Media(Box<str>),
    /// A speaker or an entity. It need not be declared.
    Speaker(Name),
    /// An entity.
    Entity(Name),
    /// The entity whose id this gives, if there is one.
    EntityBy(Expr),
    /// Several entities.
    Entities(Vec<Name>),
    /// A quality.
    Variable(Name),
    /// Several qualities.
    Variables(Vec<Name>),
    /// `x` and `y`, on the picture in the field with this code.
    Point([f64; 2], Box<str>),
    /// `x`, `y`, width and height, likewise.
    Rectangle([f64; 4], Box<str>),
    /// Items with counts, and the capacity and columns of a grid.
    Items(Vec<Item>, Option<[u32; 2]>),
    /// A portrait.
    Portrait(Portrait),
    /// Anything, handed to the game untouched.
    Data(Box<serde_json::Value>),
}

/// One entry of a list of items.
#[derive(Clone, Debug)]
pub struct Item {
    /// The entity.
    pub item: Name,
    /// How many.
    pub count: u32,
    /// Its column and row in a grid, from 0.
    pub cell: Option<[u32; 2]>,
}

/// A character, an item, a place or the like.
#[derive(Clone, Debug, Default)]
pub struct Entity {
    /// What the deck calls it.
    pub id: Name,
    /// The id of its type.
    pub kind: Box<str>,
    /// What a mention shows. The id when absent.
    pub name: Option<Text>,
    /// What older saves call it.
    pub formerly: Vec<Name>,
    /// One that can change reads the quality `id.code`, which the reader declares.
    pub fields: Vec<Field>,
}

/// Something that the game must do before the story goes on.
#[derive(Clone, Debug, Default)]
pub struct Command {
    /// What the game calls it.
    pub name: Name,
    /// What it is given.
    pub args: Vec<Field>,
}

/// The way by which a node was left, for the trace of the next step.
#[derive(Clone, Debug, Default)]
pub struct Exit {
    /// What saves call it: `card/exit`.
    pub key: Box<str>,
    /// The effects that it runs, as written.
    pub scripts: Vec<Box<str>>,
    /// What it hands over.
    pub items: Vec<Item>,
}

/// A place to come back to.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    /// Where it is written.
    pub span: Span,
    /// The quality that counts tries. It is set to 1 on arrival.
    pub tries: Option<Name>,
    /// The qualities that a retry leaves as they are. An entity stands for all its fields.
    pub keep: Vec<Name>,
    /// How long a failed try takes.
    pub minutes: Option<f64>,
}
