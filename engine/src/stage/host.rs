//! What a game gives a stage, and what it is told.

use super::{Location, Timed};
use crate::{ChoiceId, Command, Diagnostic, Event, Fields, Row, Speaker, Step, StepChoice};

/// The game's side of a [`Stage`](super::Stage).
///
/// No method is given the stage, so none can move, save or restore the story while it is running.
#[expect(unused_variables, reason = "the defaults ignore what they are given")]
pub trait Host {
    /// The global step event. It comes for every beat and node, before any handler.
    fn step(&mut self, step: &Step, shown: Shown);

    /// The deck needs what the game lacks: `node-handler-missing` or `command-hook-missing`.
    /// The story goes on.
    fn problem(&mut self, problem: Diagnostic);

    /// A ready-made handler has something to show or do.
    fn signal(&mut self, signal: Signal) {}

    /// Whatever else happened, such as a card's text or an ending. Never a step or a command.
    fn event(&mut self, event: &Event) {}

    /// The hook for awaited commands. The story is suspended until the command is done.
    ///
    /// The stage does `retry` itself, on the next tick, unless this answers [`Answer::Later`].
    fn command(&mut self, command: &Command) -> Answer {
        Answer::Missing
    }

    /// How an input action stands on this tick.
    fn input(&self, action: &str) -> Input {
        Input::Up
    }

    /// What a prompt shows for an action, such as `[Space]`. With `None` it shows the action's name.
    fn glyph(&self, action: &str) -> Option<String> {
        None
    }

    /// Which end a sequence takes when its time runs out: by default, the last that is open.
    /// With `None` it waits for the player.
    fn sequence_end(&mut self, ends: &[StepChoice]) -> Option<ChoiceId> {
        ends.iter().rfind(|end| end.open).map(|end| end.choice)
    }
}

/// Why a step is being presented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// The story has just come to it. Only now should its `received` items be granted.
    Arrival,
    /// It is being drawn again: in another language, with other choices, or from the history.
    Again,
    /// A restored save stands at it.
    Restored,
    /// It is the checkpoint that a retry has put back.
    Retried,
}

/// What became of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// It is done, and the story carries on at once.
    Done,
    /// It has begun. The game keeps its token for [`complete`](super::Stage::complete).
    Later,
    /// The game has no such command. That is reported as a problem, and the story carries on.
    Missing,
}

/// How an input action stands on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// It is not in use.
    #[default]
    Up,
    /// It went down on this tick.
    Pressed,
    /// It is still down from an earlier tick.
    Held,
    /// A stick is pushed this far, from 0 to 1 either way. Only the rule `moved` reads it.
    Pushed(f64),
}

/// What a ready-made handler asks the game to show or do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Signal {
    /// Say a line: of an exchange, a lesson's nudge or a checkpoint.
    Line(Line),
    /// Offer these choices, in place of any already up. An exchange does so after its last pause.
    Choices(Vec<StepChoice>),
    /// Lay out a location.
    Location(Location),
    /// A row of a sequence has reached its start.
    RowStarted(Timed),
    /// A row that has a duration is no longer held.
    RowEnded(Timed),
    /// Show a lesson's prompt, in place of any already up.
    #[non_exhaustive]
    Prompt {
        /// Its heading, which may be empty.
        title: String,
        /// What the player is told to do, with the host's glyphs.
        text: String,
    },
    /// Take the prompt down.
    HidePrompt,
    /// Draw the player's eye to the prompt.
    Pulse,
    /// The story has gone back to a checkpoint, so restart the level there.
    #[non_exhaustive]
    Restart {
        /// The name of the spawn point.
        spawn: Option<String>,
    },
}

/// Something said.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Who says it. `None` for the narrator.
    pub speaker: Option<Speaker>,
    /// The words. In an exchange they may be empty.
    pub text: String,
    /// The seconds that an exchange waits after it.
    pub pause: f64,
    /// All the fields of its row, such as `note`.
    pub fields: Fields,
    /// The rows within its row, such as `cues`.
    pub inner: Vec<Row>,
    /// It is the line that is already up, drawn again. Do not voice it twice.
    pub is_redraw: bool,
}

impl Line {
    /// The line in one of a step's own rows.
    #[doc(hidden)]
    pub fn of(step: &Step, row: &Row) -> Self {
        let code = |role| step.kind.role(role, Some(&row.repeater)).unwrap_or(role);
        let after = step.rows.iter().skip_while(|other| !std::ptr::eq(*other, row)).skip(1);
        Self {
            speaker: row.fields.speaker(code("speaker")).cloned(),
            text: row.fields.text(code("text")).unwrap_or_default().into(),
            pause: row.fields.number(code("pause")).unwrap_or(0.0).max(0.0),
            fields: row.fields.clone(),
            inner: after.take_while(|inner| inner.parent.is_some()).cloned().collect(),
            is_redraw: false,
        }
    }
}
