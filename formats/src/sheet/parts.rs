//! The parts of a deck that a table can hold, and how its name says which.

use crate::native::Known;

/// One key of a deck, as a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) key: &'static str,
    pub(crate) rows: Rows,
    /// What else the column of ids may be called. The sheet may be called the first of these too.
    also: &'static [&'static str],
}

/// What each row of a table is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rows {
    /// An item of a list, with its `id` among its keys.
    Listed,
    /// An item of a list that has no ids.
    Nameless,
    /// An entry of a map, under its id.
    Named,
    /// A key of the deck itself, and its `value`.
    Settings,
}

const fn part(key: &'static str, rows: Rows, also: &'static [&'static str]) -> Part {
    Part { key, rows, also }
}

const PARTS: [Part; 15] = [
    Part::CARDS,
    Part::SETTINGS,
    part("nodes", Rows::Listed, &[]),
    part("qualities", Rows::Named, &["quality", "name", "variable", "stat"]),
    part("knobs", Rows::Named, &["knob", "name"]),
    part("piles", Rows::Named, &["pile", "name"]),
    part("endings", Rows::Listed, &["ending"]),
    part("objectives", Rows::Listed, &["objective"]),
    part("players", Rows::Named, &["player", "name"]),
    part("expect", Rows::Nameless, &["expectations"]),
    part("allow", Rows::Nameless, &["allowances"]),
    part("chapters", Rows::Listed, &[]),
    part("speakers", Rows::Listed, &[]),
    part("entities", Rows::Named, &["entity"]),
    part("types", Rows::Named, &[]),
];

impl Part {
    pub(crate) const CARDS: Self = part("cards", Rows::Listed, &[]);
    pub(crate) const SETTINGS: Self = part("settings", Rows::Settings, &["setting", "key", "name"]);

    pub(crate) fn with_key(key: &str) -> Option<Self> {
        PARTS.into_iter().find(|part| part.key == key)
    }

    /// The part that the last word of a name gives, as in `My game - Qualities (2)`.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let word = name.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty())?;
        let word = if matches!(word, "variables" | "stats") { "qualities" } else { word };
        PARTS.into_iter().find(|part| part.key == word || part.also.first() == Some(&word))
    }

    /// Whether some table has a column with this header.
    pub(super) fn any_knows(header: &str) -> bool {
        let header = folded(header);
        header.len() < 20
            && PARTS.iter().any(|it| it.id_rank(&header).is_some() || it.knows(&header))
    }

    /// Of the columns that could hold the ids, that with the lowest rank does.
    pub(super) fn id_rank(&self, folded: &str) -> Option<usize> {
        let mut names = ["id"].iter().chain(self.also);
        names.position(|name| *name == folded).filter(|_| self.rows != Rows::Nameless)
    }

    pub(super) fn knows(&self, key: &str) -> bool {
        match self.rows {
            Rows::Settings => key == "value",
            _ => self.known().find(key).is_some(),
        }
    }

    pub(super) fn known(&self) -> Known {
        Known::of(self.key)
    }

    /// Its rows can have choices, outcomes and `data`.
    pub(crate) fn holds_cards(&self) -> bool {
        matches!(self.key, "cards" | "nodes")
    }
}

/// A header as a key is spelt: `At least` is `at_least`, and `Sticky?` is `sticky`.
pub(super) fn folded(header: &str) -> String {
    crate::delimited::folded(header.trim_end_matches(['?', ':', '*', ' '])).replace(' ', "_")
}
