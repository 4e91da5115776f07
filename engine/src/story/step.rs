//! What a game is handed to present or to do.

use std::sync::Arc;

use super::{Entity, Fields, Item};
use crate::{CardId, ChoiceId};

/// Tells one arrival at a step from every other in its playthrough. Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepId(pub(crate) u64);

/// A beat or a typed node, worked out as things stand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The same whenever this arrival is shown again. Key on it whatever must happen only once.
    pub id: StepId,
    /// Its type. That of a beat is its kind: `say`, `choice` and so on.
    pub kind: Arc<NodeType>,
    /// What the deck calls it. For a node, the id of its card.
    pub key: String,
    /// The card that it stands in. `None` in a chapter.
    pub card: Option<CardId>,
    /// It had been presented before this arrival, so a game may let the player hurry through it.
    pub was_said: bool,
    /// Its own fields.
    pub fields: Fields,
    /// The rows of all its repeaters.
    pub rows: Vec<Row>,
    /// What the player is asked. While there are any, `advance` does nothing.
    pub choices: Vec<StepChoice>,
    /// The entities that its fields name or mention, each once, apart from those in lists of items.
    pub cast: Vec<Entity>,
    /// What the exits that led here handed over.
    pub received: Vec<Item>,
    /// The effects that those exits ran, as written.
    pub scripts: Vec<String>,
    pub(crate) is_beat: bool,
}

/// One row of a repeater.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The code of its repeater.
    pub repeater: String,
    /// Tells it from the other rows of its repeater in this step.
    pub id: String,
    /// For an inner row, the id of its outer row.
    pub parent: Option<String>,
    /// Its fields.
    pub fields: Fields,
}

/// A choice of a step: a labelled exit, or an option of a beat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StepChoice {
    /// What to give [`choose`](crate::Playthrough::choose).
    pub choice: ChoiceId,
    /// Its id as the deck spells it.
    pub id: String,
    /// What the player reads.
    pub label: String,
    /// Whether it is unlocked.
    pub open: bool,
    /// The player has taken it before.
    pub was_taken: bool,
}

/// A kind of node, as the deck declares it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NodeType {
    /// What handlers claim. It stays when the name is changed.
    pub id: String,
    /// What writers call it.
    pub name: String,
    /// The ready-made type that it is, or whose behaviour it borrows.
    pub like: Option<String>,
    /// The parts that its fields play.
    pub roles: Vec<Role>,
    /// The codes of the fields and repeaters that its handler speaks for, and a plain dialogue box
    /// should leave out.
    pub silent: Vec<String>,
}

/// The part that a field plays, whatever its code: `pause`, `start`, `duration` and so on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Role {
    /// The part.
    pub name: String,
    /// The repeater that the field stands in.
    pub repeater: Option<String>,
    /// The field's code.
    pub field: String,
}

/// Something that the game must do before the story goes on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// What the deck calls it.
    pub name: String,
    /// What it is given.
    pub args: Fields,
    /// Ends the wait, through [`complete`](crate::Playthrough::complete).
    pub token: Token,
}

/// Stands for one wait of one playthrough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token(pub(crate) u64);

impl StepId {
    /// The id as a number, to log or to store.
    pub fn number(self) -> u64 {
        self.0
    }
}

impl NodeType {
    /// The code of the field that plays a part, in a repeater or else on the node itself.
    pub fn role(&self, name: &str, repeater: Option<&str>) -> Option<&str> {
        let fits = |role: &&Role| role.name == name && role.repeater.as_deref() == repeater;
        self.roles.iter().find(fits).map(|role| &*role.field)
    }
}

impl Step {
    /// The rows of a repeater, as written. Those of an inner one come in the order of their outer rows.
    pub fn rows<'a>(&'a self, repeater: &'a str) -> impl Iterator<Item = &'a Row> {
        self.rows.iter().filter(move |row| row.repeater == repeater)
    }

    /// The rows of an inner repeater that stand in the outer row with this id.
    pub fn rows_in<'a>(
        &'a self,
        outer: &'a str,
        repeater: &'a str,
    ) -> impl Iterator<Item = &'a Row> {
        self.rows(repeater).filter(move |row| row.parent.as_deref() == Some(outer))
    }

    /// Its words, for a game with no handler for its type: every text that is not silent, in order.
    pub fn spoken(&self) -> impl Iterator<Item = &str> {
        let is_heard = |code: &String| !self.kind.silent.contains(code);
        let rows = self.rows.iter().filter(move |row| is_heard(&row.repeater));
        let fields = self.fields.iter().chain(rows.flat_map(|row| row.fields.iter()));
        fields.filter(move |field| is_heard(&field.code)).filter_map(|field| match &field.value {
            super::FieldValue::Text(rich) => Some(&*rich.text),
            _ => None,
        })
    }
}
