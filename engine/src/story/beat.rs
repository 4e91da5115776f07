//! Beats, as a game presents them.

use super::{Fields, Step};
use crate::QualityId;

/// A step that is one of the six kinds of beat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Beat {
    /// A title card.
    #[non_exhaustive]
    Title {
        /// The title.
        text: String,
        /// What stands under it.
        sub: Option<String>,
    },
    /// A line.
    #[non_exhaustive]
    Say {
        /// Who says it. `None` for the narrator.
        speaker: Option<Speaker>,
        /// What is said.
        text: String,
    },
    /// A question, which `choose` answers.
    #[non_exhaustive]
    Choice {
        /// What its pick is kept under.
        id: String,
        /// What is asked.
        title: Option<String>,
        /// The label of the button that confirms a pick.
        confirm: Option<String>,
        /// Those that are not hidden.
        options: Vec<BeatOption>,
    },
    /// Something to do. Piles are dealt while it waits.
    Objective(Tracker),
    /// Things won. The game grants them, and then advances.
    #[non_exhaustive]
    Reward {
        /// What the sheet is headed.
        title: Option<String>,
        /// What is won.
        items: Vec<Resource>,
    },
    /// Something that the game plays by itself.
    #[non_exhaustive]
    Scene {
        /// What the game calls it.
        name: String,
        /// As written. Null if there are none.
        args: serde_json::Value,
    },
}

/// One option of a choice beat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BeatOption {
    /// What to give `choose`.
    pub id: String,
    /// What the player reads.
    pub label: String,
    /// What stands under that.
    pub detail: Option<String>,
    /// As written.
    pub icon: Option<String>,
    /// As written.
    pub portrait: Option<Portrait>,
    /// Whether it can be taken now.
    pub open: bool,
}

/// How an objective stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tracker {
    /// What its progress is kept under.
    pub id: String,
    /// What the player is told to do.
    pub text: String,
    /// How they might.
    pub hint: Option<String>,
    /// The true count, which may be above the target.
    pub progress: f64,
    /// How far is enough.
    pub target: f64,
}

/// One item of a reward.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resource {
    /// What is won, as written.
    pub resource: String,
    /// The same, in the player's language.
    pub name: String,
    /// How much.
    pub amount: f64,
    /// The quality of that name, to which the simulator adds the amount. A game should too.
    pub quality: Option<QualityId>,
}

/// Somebody who has lines.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Speaker {
    /// What the deck calls them.
    pub id: String,
    /// What the player reads.
    pub name: String,
    /// What stands under the name.
    pub role: Option<String>,
    /// As written.
    pub color: Option<String>,
    /// As written.
    pub portrait: Option<Portrait>,
    /// Where they stand.
    pub side: Side,
}

/// Which side of the screen a speaker stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// Unless the deck says otherwise.
    #[default]
    Left,
    /// The right.
    Right,
}

/// A picture of a speaker or an option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Portrait {
    /// The name of an icon.
    Icon(String),
    /// One cell of a sprite sheet.
    #[non_exhaustive]
    Sheet {
        /// The sheet's path or name.
        source: String,
        /// How many cells stand in a row.
        cols: u32,
        /// How many rows there are.
        rows: u32,
        /// Which cell, from 0, row by row.
        frame: u32,
    },
}

/// A chapter of a deck.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chapter {
    /// Its place, from 0.
    pub index: usize,
    /// What the deck calls it.
    pub id: String,
    /// What the player reads. The id if it has none.
    pub title: String,
    /// How many beats it has.
    pub beats: usize,
}

impl Portrait {
    /// One cell of a sprite sheet.
    pub fn sheet(source: &str, cols: u32, rows: u32, frame: u32) -> Self {
        Self::Sheet { source: source.into(), cols, rows, frame }
    }
}

impl Tracker {
    /// Whether the progress is at or above the target.
    pub fn is_met(&self) -> bool {
        self.progress >= self.target
    }

    /// The progress, but no more than the target: what to show in "3 of 3".
    pub fn capped(&self) -> f64 {
        self.progress.min(self.target)
    }
}

impl Beat {
    /// Whether it hides the game's controls while it is shown. Objectives and scenes do not.
    pub fn covers_controls(&self) -> bool {
        !matches!(self, Self::Objective(_) | Self::Scene { .. })
    }

    /// Whether `skip` passes over it. Only titles and lines are skipped.
    pub fn is_skippable(&self) -> bool {
        matches!(self, Self::Title { .. } | Self::Say { .. })
    }
}

impl Step {
    /// The beat that it is. `None` for a typed node.
    pub fn beat(&self) -> Option<Beat> {
        let owned = |fields: &Fields, code: &str| fields.text(code).map(String::from);
        let text = |code: &str| owned(&self.fields, code);
        let words = |code: &str| text(code).unwrap_or_default();
        Some(match &*self.kind.id {
            _ if !self.is_beat => return None,
            "title" => Beat::Title { text: words("text"), sub: text("sub") },
            "say" => {
                Beat::Say { speaker: self.fields.speaker("speaker").cloned(), text: words("text") }
            }
            "choice" => {
                let options = self.rows.iter().filter_map(|row| {
                    let offered = self.choices.iter().find(|choice| choice.id == row.id);
                    // In the history nothing is on offer, and so nothing is hidden.
                    (offered.is_some() || self.choices.is_empty()).then(|| BeatOption {
                        id: row.id.clone(),
                        label: owned(&row.fields, "label").unwrap_or_else(|| row.id.clone()),
                        detail: owned(&row.fields, "detail"),
                        icon: owned(&row.fields, "icon"),
                        portrait: row.fields.portrait("portrait").cloned(),
                        open: offered.is_some_and(|choice| choice.open),
                    })
                });
                let (title, confirm) = (text("title"), text("confirm"));
                Beat::Choice { id: words("id"), title, confirm, options: options.collect() }
            }
            "objective" => Beat::Objective(Tracker {
                id: words("id"),
                text: text("text").unwrap_or_else(|| words("id")),
                hint: text("hint"),
                progress: self.fields.number("progress").unwrap_or(0.0),
                target: self.fields.number("target").unwrap_or(1.0),
            }),
            "reward" => {
                let items = self.rows.iter().map(|row| Resource {
                    resource: owned(&row.fields, "resource").unwrap_or_default(),
                    name: owned(&row.fields, "name")
                        .or_else(|| owned(&row.fields, "resource"))
                        .unwrap_or_default(),
                    amount: row.fields.number("amount").unwrap_or(1.0),
                    quality: row.fields.variable("quality").map(|quality| quality.id),
                });
                Beat::Reward { title: text("title"), items: items.collect() }
            }
            _ => {
                let args = self.fields.data("args").cloned().unwrap_or_default();
                Beat::Scene { name: words("scene"), args }
            }
        })
    }
}
