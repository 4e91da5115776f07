//! Where a story stands: a small value that no call alters.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::compact;

/// A place in the chapters, with the picks and the progress so far. A clone copies no map.
///
/// It reads and writes as `{chapter, beat, choices, progress, finished}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct StoryState {
    pub(crate) chapter: usize,
    pub(crate) beat: usize,
    pub(crate) choices: Arc<BTreeMap<String, String>>,
    pub(crate) progress: Arc<BTreeMap<String, f64>>,
    pub(crate) finished: bool,
}

/// What came of a call that may change a [`StoryState`].
#[derive(Clone, Debug, PartialEq)]
#[must_use = "the state that was given is unchanged"]
pub enum Move {
    /// The new state.
    Moved(StoryState),
    /// Nothing changed, and this is the state that was given.
    Refused(StoryState),
}

#[derive(Serialize, Deserialize)]
struct Written {
    chapter: i64,
    beat: i64,
    #[serde(default)]
    choices: BTreeMap<String, String>,
    #[serde(default)]
    progress: BTreeMap<String, serde_json::Number>,
    #[serde(default)]
    finished: bool,
}

impl TryFrom<Written> for StoryState {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let count = |(id, count): (String, serde_json::Number)| match count.as_f64() {
            Some(count) => Ok((id, count.max(0.0))),
            None => Err(format!("the progress of `{id}` is not a number")),
        };
        let index = |index: i64| usize::try_from(index.max(0)).unwrap_or(usize::MAX);
        Ok(Self {
            chapter: index(written.chapter),
            beat: index(written.beat),
            choices: Arc::new(written.choices),
            progress: Arc::new(compact::tree(
                written.progress.into_iter().map(count).collect::<Result<Vec<_>, _>>()?,
            )),
            finished: written.finished,
        })
    }
}

impl From<StoryState> for Written {
    fn from(state: StoryState) -> Self {
        let number = |count: f64| match count.fract() == 0.0 && count < 1e15 {
            true => Some((count as u64).into()),
            false => serde_json::Number::from_f64(count),
        };
        let progress =
            state.progress.iter().filter_map(|(id, &it)| Some((id.clone(), number(it)?)));
        let index = |index: usize| i64::try_from(index).unwrap_or(i64::MAX);
        Self {
            chapter: index(state.chapter),
            beat: index(state.beat),
            progress: compact::tree(progress),
            choices: Arc::unwrap_or_clone(state.choices),
            finished: state.finished,
        }
    }
}

impl StoryState {
    /// The first beat of the first chapter, with no picks and no progress.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same picks and progress at another beat, and not finished: for a menu of chapters, or to
    /// go on into chapters that were added since the story was finished.
    #[must_use]
    pub fn at(&self, chapter: usize, beat: usize) -> Self {
        Self { chapter, beat, finished: false, ..self.clone() }
    }

    /// The place of its chapter, from 0. A finished story stays at its last beat.
    pub fn chapter(&self) -> usize {
        self.chapter
    }

    /// The place of its beat in that chapter, from 0.
    pub fn beat(&self) -> usize {
        self.beat
    }

    /// Whether the last beat has been left.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The option that was picked at a choice.
    pub fn pick(&self, choice: &str) -> Option<&str> {
        self.choices.get(choice).map(String::as_str)
    }

    /// An objective's progress: 0 if none was ever reported.
    pub fn progress(&self, objective: &str) -> f64 {
        self.progress.get(objective).copied().unwrap_or(0.0)
    }

    /// Adds one to an objective's progress, whether or not any beat has that id.
    pub fn report(&self, objective: &str) -> Move {
        self.report_by(objective, 1.0)
    }

    /// Adds an amount, which may be negative. See [`report_total`](Self::report_total).
    pub fn report_by(&self, objective: &str, amount: f64) -> Move {
        self.report_total(objective, self.progress(objective) + amount)
    }

    /// Replaces an objective's progress. It stops at 0, and a count that is not finite is refused.
    pub fn report_total(&self, objective: &str, total: f64) -> Move {
        let Some(total) = recount(self.progress(objective), total) else {
            return Move::Refused(self.clone());
        };
        let mut state = self.clone();
        Arc::make_mut(&mut state.progress).insert(objective.into(), total);
        Move::Moved(state)
    }

    /// The state as JSON.
    pub fn to_json(&self) -> String {
        // Every key is text and every number finite, so there is nothing to refuse.
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let tree = serde_json::from_str::<serde_json::Value>(json.trim_start_matches('\u{feff}'));
        tree.and_then(|tree| Self::deserialize(&tree)).map_err(|error| {
            Error::BadSave(format!("it is damaged, or is not a story's state ({error})"))
        })
    }
}

/// The progress that a report of `total` leaves, if that is a change.
pub(crate) fn recount(now: f64, total: f64) -> Option<f64> {
    Some(total.max(0.0) + 0.0).filter(|kept| total.is_finite() && *kept != now)
}

impl Move {
    /// Whether anything changed.
    pub fn is_moved(&self) -> bool {
        matches!(self, Self::Moved(_))
    }

    /// The state to go on with, changed or not.
    pub fn into_state(self) -> StoryState {
        match self {
            Self::Moved(state) | Self::Refused(state) => state,
        }
    }
}
