//! Phrases that reports of several kinds share.

use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Piece, TextId};

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn and(parts: &[String]) -> String {
    match parts {
        [all @ .., last] if !all.is_empty() => format!("{} and {last}", all.join(", ")),
        _ => parts.concat(),
    }
}

/// `the random player`, or `the seeker of rich`.
pub(crate) fn the_player(name: &str) -> String {
    match name.strip_prefix("seeker:") {
        Some(goal) => format!("the seeker of {goal}"),
        None => format!("the {name} player"),
    }
}

/// A title or a label, with `…` for whatever is worked out in play.
pub(crate) fn wording(deck: &Compiled, text: Option<TextId>) -> String {
    let pieces = text.iter().flat_map(|&text| &deck.texts[text as usize]);
    let word = |piece: &Piece| match *piece {
        Piece::Words(ref words) => words.to_string(),
        // A name cannot mention another, so this goes no deeper.
        Piece::Mention(at) => match &deck.story.entities[at as usize] {
            entity if entity.name.is_none() => entity.id.to_string(),
            entity => wording(deck, entity.name),
        },
        _ => "…".into(),
    };
    pieces.map(word).collect()
}
