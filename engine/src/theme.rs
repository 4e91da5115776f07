//! How a deck asks to be shown.

use serde::{Deserialize, Serialize};

/// A deck's `theme`. It never bears on play, and what it leaves out is the game's to decide.
///
/// The readers take only values that are safe to put in a style sheet. A colour is `#` and 3, 4, 6
/// or 8 hexadecimal digits, and a font's name has only letters, digits, spaces, `-` and `_`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Theme {
    /// The colour behind everything.
    pub background: Option<String>,
    /// That of boxes, cards and sheets.
    pub panel: Option<String>,
    /// That of the cards in a hand.
    pub card: Option<String>,
    /// That of words.
    pub text: Option<String>,
    /// That of words which matter less.
    pub muted: Option<String>,
    /// That of buttons, and of what is selected.
    pub accent: Option<String>,
    /// That of edges.
    pub border: Option<String>,
    /// The path of a picture to stand behind the story.
    pub backdrop: Option<String>,
    /// Families of font, the first choice first.
    pub font: Vec<String>,
    /// Likewise, for titles.
    pub title_font: Vec<String>,
    /// How round corners are, in pixels.
    pub radius: Option<f64>,
    /// How many letters of a line appear in a second. At 0 it appears at once.
    pub typing_speed: Option<f64>,
    /// The shape of portraits.
    pub portraits: Option<PortraitShape>,
    /// How a hand is laid out, unless its pile is among `hands`.
    pub hand: Option<Layout>,
    /// The same, for the piles of these names.
    pub hands: Vec<(String, Layout)>,
    /// The names of the qualities that the player is always shown.
    pub status: Vec<String>,
}

/// How the cards of a hand are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// As lines of text.
    #[default]
    List,
    /// As cards, side by side.
    Row,
    /// As cards, one above another.
    Column,
}

/// How a portrait is framed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PortraitShape {
    /// In a circle.
    Disc,
    /// With no frame.
    Cutout,
}

impl Theme {
    /// How the hand of the pile with this name is laid out.
    pub fn layout(&self, pile: &str) -> Layout {
        let own = self.hands.iter().find(|(name, _)| name == pile).map(|(_, layout)| *layout);
        own.or(self.hand).unwrap_or_default()
    }
}
