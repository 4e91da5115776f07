//! Which changes fail a comparison.

use storydeck_engine::internal::nearest;
use storydeck_sim::compared::Code;

use super::row::Row;

/// `all` and `worse`, then the kinds of thing, and then the codes of changes.
const NAMES: [&str; 16] = [
    "all",
    "worse",
    "ending",
    "objective",
    "card",
    "chapter",
    "rate",
    "pacing",
    "plays",
    "dead",
    "alive",
    "added",
    "removed",
    "dead-end",
    "run-error",
    "unfinished",
];

/// The changes that fail a comparison.
#[derive(Clone, Debug, Default)]
pub struct DeniedChanges(Vec<&'static str>);

/// A name that stands for no changes.
#[derive(Clone, Debug, thiserror::Error)]
#[error("no changes are called `{name}`")]
#[non_exhaustive]
pub struct UnknownChange {
    /// As it was given.
    pub name: String,
    /// What to write instead.
    pub hint: String,
}

impl DeniedChanges {
    /// Each name is a code, a kind such as `ending`, `worse` or `all`. It may be in the plural.
    pub fn new(names: &[String]) -> Result<Self, UnknownChange> {
        let known = |name: &String| {
            let plain = name.trim().to_lowercase().replace('_', "-");
            // That is what `check` calls a dead card.
            let plain = if plain == "unreachable" { "dead" } else { &plain };
            let is_it = |it: &&str| *it == plain || Some(*it) == plain.strip_suffix('s');
            NAMES.into_iter().find(is_it).ok_or_else(|| UnknownChange {
                name: name.clone(),
                hint: match nearest(plain, NAMES) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("give `--deny` any of {}", NAMES.join(", ")),
                },
            })
        };
        names.iter().map(known).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn is_any(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn holds(&self, row: &Row<'_>) -> bool {
        let code = row.change.code;
        // Nobody who denies dead ends wants to be stopped from mending one.
        let is_mended = matches!(code, Code::DeadEnd | Code::RunError | Code::Unfinished)
            && row.change.rates.difference.value < 0.0;
        self.0.iter().any(|&name| match name {
            "all" => true,
            "worse" => row.is_worse(),
            name => !is_mended && (name == code.name() || name == row.kind()),
        })
    }
}
