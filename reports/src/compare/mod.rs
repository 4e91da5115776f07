//! What moved between two decks, for a designer, a pull request or a script.

mod gate;
mod html;
mod json;
mod markdown;
mod row;
mod terminal;

use std::io::{self, Write};
use std::path::PathBuf;

pub use gate::{DeniedChanges, UnknownChange};
use row::{Group, Row};
use storydeck_formats::Loaded;
use storydeck_sim::Compared;
use storydeck_sim::compared::{Change, Subject};

use crate::figures::{bound, count, points_up, whole};
use crate::problems::quoted;
use crate::words::{and, the_player};
use crate::{OutFolder, ReportError, command_line, out};

/// How a comparison was asked for.
#[derive(Clone, Debug, Default)]
pub struct CompareCall {
    /// The old deck, as it was typed.
    pub old: String,
    /// The new one.
    pub new: String,
    /// What `storydeck replay` needs, besides the deck, the seed and the player, to play the same game.
    pub replay_flags: Vec<String>,
    /// The changes that fail the comparison.
    pub denied: DeniedChanges,
    /// Lists every change, however many.
    pub is_verbose: bool,
}

/// A comparison, with the files of the new deck.
#[derive(Clone, Copy, Debug)]
pub struct CompareReport<'a> {
    /// One for each player.
    all: &'a [Compared],
    loaded: &'a Loaded,
    call: &'a CompareCall,
}

impl<'a> CompareReport<'a> {
    /// The report on what one or more players found, with the new deck in `loaded`.
    ///
    /// # Panics
    ///
    /// If there is no player.
    pub fn new(all: &'a [Compared], loaded: &'a Loaded, call: &'a CompareCall) -> Self {
        assert!(!all.is_empty(), "a comparison has at least one player");
        Self { all, loaded, call }
    }

    /// Whether no change is denied, and no run of the new deck stopped on an error.
    pub fn passes(&self) -> bool {
        self.denied() == 0 && self.all.iter().all(|it| it.failure.is_none())
    }

    /// For a terminal.
    pub fn text(&self) -> String {
        terminal::text(*self)
    }

    /// For a pull request.
    pub fn markdown(&self) -> String {
        markdown::text(*self)
    }

    /// One page, which asks nothing of the network.
    pub fn html(&self) -> String {
        html::page(*self)
    }

    /// The document that [`write_json`](Self::write_json) writes.
    pub fn json(&self) -> serde_json::Value {
        serde_json::to_value(json::document(*self)).expect("the document has only text for keys")
    }

    /// Writes every change as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        crate::json::write(to, &json::document(*self))
    }

    /// A sentence for each change, the largest first. Ids stand in backticks.
    pub fn lines(&self) -> Vec<String> {
        self.rows().map(|row| row.sentence()).collect()
    }

    /// Writes the page, the Markdown and the JSON, and gives the page's path.
    pub fn save(&self, folder: &OutFolder) -> Result<PathBuf, ReportError> {
        let json = crate::json::bytes(&json::document(*self));
        folder.write_page(out::COMPARISON, [self.html().into(), self.markdown().into(), json])
    }

    fn row(self, compared: &'a Compared, change: &'a Change) -> Row<'a> {
        Row { report: self, compared, change }
    }

    /// Each player's, in turn.
    fn rows(self) -> impl Iterator<Item = Row<'a>> {
        self.all
            .iter()
            .flat_map(move |it| it.changes.iter().map(move |change| self.row(it, change)))
    }

    /// One player's changes, under each heading that has any.
    fn groups(self, compared: &'a Compared) -> Vec<(Group, Vec<Row<'a>>)> {
        let mut rows = Vec::from_iter(compared.changes.iter().map(|it| self.row(compared, it)));
        rows.sort_by_key(Row::group);
        let groups = rows.chunk_by(|a, b| a.group() == b.group());
        groups.map(|rows| (rows[0].group(), rows.to_vec())).collect()
    }

    fn denied(self) -> usize {
        self.rows().filter(Row::fails).count()
    }

    fn played(self) -> String {
        let players = Vec::from_iter(self.all.iter().map(whose));
        let first = &self.all[0];
        format!("{} of each by {}, seed {}", count(first.runs, "run"), and(&players), first.seed)
    }

    /// What moved for one player, and what could have been missed.
    fn summary(self, compared: &'a Compared) -> String {
        let Compared { runs, missed, .. } = *compared;
        let missed = points_up(missed);
        if compared.changes.is_empty() && compared.differing_runs == 0 {
            return format!(
                "No change: every run went the same way in both decks. One that touches fewer \
                 than {} of runs could have been missed.",
                bound(runs)
            );
        }
        if compared.changes.is_empty() {
            return format!(
                "No change was found. A rate could have moved by up to {missed} points, and been missed."
            );
        }
        let groups = self.groups(compared);
        let parts = groups.iter().map(|(group, rows)| group.counted(rows.len() as u64));
        format!(
            "{}: {}. Any other rate moved by at most {missed} points.",
            count(compared.changes.len() as u64, "change"),
            and(&Vec::from_iter(parts)),
        )
    }

    /// What is no change, and should still be known.
    fn notes(self) -> Vec<String> {
        const RENAMES: usize = 10;
        let renamed = &self.all[0].renamed;
        let most = if self.call.is_verbose { usize::MAX } else { RENAMES };
        let rename = |it: &Subject| {
            format!("{} was {}", quoted(&it.id), quoted(it.was.as_deref().unwrap_or_default()))
        };
        let mut renames = Vec::from_iter(renamed.iter().take(most).map(rename));
        if let more @ 1.. = renamed.len().saturating_sub(most) {
            renames.push(format!("{} more", whole(more as u64)));
        }
        let renames = (!renames.is_empty()).then(|| format!("Renamed: {}.", and(&renames)));
        let has_doubts = self.loaded.warnings().iter().any(|it| it.code == "not-understood");
        let doubts = "Some script of this story was not understood, so the real game may differ.";
        renames.into_iter().chain(has_doubts.then(|| doubts.into())).collect()
    }

    /// Why it fails, or that it passes if that was asked.
    fn closing(self) -> Option<String> {
        let error = self.all.iter().find_map(|it| Some((it, it.failure.as_ref()?)));
        let error = error.map(|(compared, (run, error))| {
            let place = self.loaded.sources().locate(error.span);
            let place = place.map(|it| format!(" ({it})")).unwrap_or_default();
            let replay = self.replay(compared, *run);
            format!("a run of the new deck stopped on an error {error}{place}; see `{replay}`")
        });
        let denied = match self.denied() {
            0 => None,
            1 => Some("1 change is denied".into()),
            many => Some(format!("{} changes are denied", whole(many as u64))),
        };
        match Vec::from_iter(denied.into_iter().chain(error)) {
            faults if !faults.is_empty() => Some(format!("It fails: {}.", faults.join(", and "))),
            _ => self.call.denied.is_any().then(|| "It passes: no change is denied.".into()),
        }
    }

    /// The command that shows one run of the new deck.
    fn replay(self, compared: &Compared, run: u64) -> String {
        let mut words = vec!["--run".into(), run.to_string()];
        if compared.seed != 0 {
            words.extend(["--seed".into(), compared.seed.to_string()]);
        }
        if !compared.player.is_random() {
            words.extend(["--player".into(), compared.player.name().into()]);
        }
        command_line("replay", &self.call.new, words.iter().chain(&self.call.replay_flags))
    }
}

/// `the random player`.
fn whose(compared: &Compared) -> String {
    the_player(&crate::layout::shortened(compared.player.name(), 60))
}
