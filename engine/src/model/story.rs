//! Chapters, their beats, and who speaks in them.

use super::{Branch, Expr, Name, Step, Text, Window};
use crate::{Portrait, Side, Span};

/// Somebody who has lines.
#[derive(Clone, Debug, Default)]
pub struct Speaker {
    /// What beats call them.
    pub id: Name,
    /// What the player reads. The id when absent.
    pub name: Option<Text>,
    /// What stands under the name.
    pub role: Option<Text>,
    /// Handed to the game untouched.
    pub color: Option<Box<str>>,
    /// Likewise.
    pub portrait: Option<Portrait>,
    /// Likewise.
    pub side: Side,
}

/// A stretch of the deck's spine.
#[derive(Clone, Debug, Default)]
pub struct Chapter {
    /// What conditions call it.
    pub id: Name,
    /// What the player reads.
    pub title: Option<Text>,
    /// What happens in it, in order.
    pub beats: Vec<Beat>,
}

/// One thing that the player is shown or asked.
#[derive(Clone, Debug)]
pub struct Beat {
    /// Where it is written.
    pub span: Span,
    /// A choice and an objective must have one. On any other it keeps the lines' ids through edits.
    pub id: Option<Name>,
    /// It is passed over when this fails.
    pub when: Option<Expr>,
    /// Run before it is shown.
    pub effects: Vec<Step>,
    /// How long it takes. Estimated from its words when absent.
    pub minutes: Option<f64>,
    /// What it is.
    pub kind: BeatKind,
}

/// The kinds of beat.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the fields are the keys of the deck format")]
pub enum BeatKind {
    Title {
        text: Text,
        sub: Option<Text>,
    },
    Say {
        speaker: Option<Name>,
        text: Text,
    },
    Choice {
        title: Option<Text>,
        confirm: Option<Text>,
        options: Vec<BeatOption>,
    },
    /// Only in a chapter.
    Objective(Goal),
    Reward {
        title: Option<Text>,
        items: Vec<(Name, f64)>,
    },
    Scene {
        scene: Name,
        args: Option<Box<serde_json::Value>>,
    },
    /// Only in a chapter: plays a card and all that it leads to, and then goes on.
    Play(Name),
}

/// One option of a choice beat.
#[derive(Clone, Debug, Default)]
pub struct BeatOption {
    /// Its id, label, conditions and effects.
    pub branch: Branch,
    /// What stands under the label.
    pub detail: Option<Text>,
    /// Handed to the game untouched.
    pub icon: Option<Box<str>>,
    /// Likewise.
    pub portrait: Option<Portrait>,
}

/// What an objective beat waits for.
#[derive(Clone, Debug)]
pub struct Goal {
    /// What the player is told to do.
    pub text: Option<Text>,
    /// How they might.
    pub hint: Option<Text>,
    /// How far is enough. Above 0.
    pub target: f64,
    /// How far along they are, if that is worked out and not reported.
    pub progress: Option<Expr>,
    /// The game reports it.
    pub external: bool,
    /// When it should fall.
    pub window: Option<Window>,
}
