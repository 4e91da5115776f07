//! Reads `--player`.

use storydeck_engine::Setup;
use storydeck_sim::{Player, UnknownPlayer};

use crate::exit::{Refusal, warn};

/// More would not fit side by side.
const MOST: usize = 8;

pub fn one(setup: &Setup, name: &str) -> Result<Player, Refusal> {
    let player = Player::named(setup, name)?;
    if player.has_nothing_to_fear() {
        warn(
            "no ending is marked `bad: true`, so the cautious player only avoids getting stuck; \
             mark one, or name it as `cautious:ENDING`",
        );
    }
    Ok(player)
}

/// Each player once, in the order named.
pub fn several(setup: &Setup, names: &[String]) -> Result<Vec<Player>, Refusal> {
    let mut players = Vec::new();
    for name in names {
        let player = one(setup, name)?;
        if !players.contains(&player) {
            players.push(player);
        }
    }
    if players.len() > MOST {
        let message = format!("at most {MOST} players can stand side by side");
        return Err(Refusal::new(message, "name the others in a second call"));
    }
    Ok(players)
}

impl From<UnknownPlayer> for Refusal {
    fn from(error: UnknownPlayer) -> Self {
        Self::new(&error.message, &error.hint)
    }
}
