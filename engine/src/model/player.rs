//! The players that a writer describes for the simulator. None changes the rules of play.

use super::{Expr, Name};

/// A way of playing, as preferences.
#[derive(Clone, Debug, Default)]
pub struct Persona {
    /// What `--player` calls it.
    pub id: Name,
    /// What playing a card with each tag is worth to it.
    pub tags: Vec<(Name, f64)>,
    /// What a rise of 1 in each quality, or other expression, is worth to it.
    pub qualities: Vec<(Expr, f64)>,
    /// What reaching each ending is worth to it.
    pub endings: Vec<(Name, f64)>,
    /// The share of picks that it makes at random.
    pub slips: f64,
}
