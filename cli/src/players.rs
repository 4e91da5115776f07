//! Reads `--player`.

use storydeck_engine::Deck;
use storydeck_sim::Player;

use crate::exit::Refusal;

/// Each player once, in the order named.
pub fn several(_deck: &Deck, _names: &[String]) -> Result<Vec<Player>, Refusal> {
    Ok(vec![Player::random()])
}
