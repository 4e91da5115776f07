//! Tells spreadsheets which keys each part of a deck takes.

use super::keys::{self, Keys, story};

const NONE: Keys = Keys::plain("", "", &[]);
const ENTITY: Keys = Keys::plain("", "", &keys::typed::ENTITY);

/// The keys of one kind of map.
#[derive(Clone, Copy)]
pub(crate) struct Known(&'static Keys<'static>);

impl Known {
    /// Those of each item under `key`. A `side` is the success or failure of a check.
    pub(crate) fn of(key: &str) -> Self {
        Self(match key {
            "cards" | "nodes" => &keys::CARD,
            "choices" => &keys::CHOICE,
            "outcomes" => &keys::OUTCOME,
            "check" => &keys::CHECK,
            "side" => &keys::SIDE,
            "qualities" => &keys::QUALITY,
            "knobs" => &keys::KNOB,
            "piles" => &keys::PILE,
            "endings" => &keys::ENDING,
            "objectives" => &keys::OBJECTIVE,
            "players" => &keys::PLAYER,
            "expect" => &keys::EXPECTATION,
            "allow" => &keys::ALLOWANCE,
            "chapters" => &story::CHAPTER,
            "speakers" => &story::SPEAKER,
            "types" => &keys::typed::TYPE,
            "entities" => &ENTITY,
            _ => &NONE,
        })
    }

    /// Whether some kind of beat takes this key.
    pub(crate) fn of_beats(key: &str) -> bool {
        story::BEATS.iter().any(|(_, keys)| keys.find(key).is_some())
    }

    pub(crate) fn find(self, written: &str) -> Option<&'static str> {
        self.0.find(written)
    }

    pub(crate) fn guess(self, written: &str) -> Option<&'static str> {
        self.0.guess(written)
    }
}
