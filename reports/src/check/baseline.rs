//! The findings that a project has accepted for now, so that only new ones fail.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use storydeck_engine::Deck;
use storydeck_sim::{Checked, Finding, Level};

use super::{CheckError, names};
use crate::{Draft, ReportError, draft};

const KIND: &str = "baseline";
const VERSION: u64 = 1;
/// No baseline comes near this, so a larger file is something else.
const MAX_BYTES: u64 = 1 << 28;

/// Accepted findings. They are known by their names and subjects, and never by their lines.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Baseline {
    /// First, since that is how a folder deck knows to skip the file.
    storydeck: String,
    version: u64,
    findings: Vec<Accepted>,
}

/// It accepts one finding, so that a second of the same name and subject is new.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Accepted {
    code: String,
    cause: Option<String>,
    subject: String,
    severity: String,
    /// Each as its kind and its id.
    consequences: BTreeSet<String>,
}

/// How a finding compares with a baseline.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Age {
    New,
    Accepted,
    /// It is in the baseline, but is now graver, or has these consequences too.
    Worse(Vec<String>),
}

impl Baseline {
    /// Accepts every finding that the deck does not already allow.
    pub fn of(checked: &Checked) -> Self {
        let open = checked.findings.iter().filter(|finding| finding.allowed.is_none());
        let mut findings: Vec<_> = open.map(|it| Accepted::of(it, &checked.deck)).collect();
        findings.sort();
        Self { storydeck: KIND.into(), version: VERSION, findings }
    }

    /// Reads a baseline file.
    pub fn read(path: &Path) -> Result<Self, CheckError> {
        let unusable = |why: String| CheckError::Baseline(path.into(), why);
        let text = text(path).map_err(|error| unusable(error.to_string()))?;
        if !is_baseline(&text) {
            return Err(unusable("it is not one that storydeck wrote".into()));
        }
        let damaged = |error| unusable(format!("it is damaged: {error}"));
        let document: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        match document["version"].as_u64() {
            Some(version) if version > VERSION => {
                Err(unusable(format!("it is of version {version}, which needs a newer storydeck")))
            }
            _ => serde_json::from_str(&text).map_err(damaged),
        }
    }

    /// Checks that a baseline can be written there, so that no long check is wasted.
    pub fn make_way(path: &Path) -> Result<(), ReportError> {
        let is_ours = || path.is_file() && text(path).is_ok_and(|text| is_baseline(&text));
        if path.symlink_metadata().is_ok() && !is_ours() {
            return Err(ReportError::InTheWay(path.into()));
        }
        draft::probe(path)
    }

    /// Writes the file whole or not at all, and over nothing but a baseline.
    pub fn write(&self, path: &Path) -> Result<(), ReportError> {
        Self::make_way(path)?;
        Draft::new(path, |file| {
            let mut text = serde_json::to_vec_pretty(self)?;
            text.push(b'\n');
            file.write_all(&text)
        })?
        .publish()
    }

    /// The age of each finding, and the entries that no finding answers to.
    pub(super) fn compare(&self, checked: &Checked) -> (Vec<Age>, Vec<Accepted>) {
        let mut unused: BTreeMap<_, Vec<&Accepted>> = BTreeMap::new();
        for entry in &self.findings {
            unused.entry(entry.key()).or_default().push(entry);
        }
        let found: Vec<_> =
            checked.findings.iter().map(|it| Accepted::of(it, &checked.deck)).collect();
        let mut ages = vec![Age::New; found.len()];
        for ((finding, now), age) in checked.findings.iter().zip(&found).zip(&mut ages) {
            let Some(entries) = unused.get_mut(&now.key()).filter(|_| finding.allowed.is_none())
            else {
                continue;
            };
            // The closest fit leaves the wider entries for the findings that need them.
            let fitting = (0..entries.len()).filter(|&at| entries[at].covers(now));
            let width = |&at: &usize| (entries[at].consequences.len(), entries[at].gravity());
            if let Some(at) = fitting.min_by_key(width) {
                entries.swap_remove(at);
                *age = Age::Accepted;
            }
        }
        for (now, age) in found.iter().zip(&mut ages).filter(|(_, age)| **age == Age::New) {
            if let Some(entry) = unused.get_mut(&now.key()).and_then(Vec::pop) {
                *age =
                    Age::Worse(now.consequences.difference(&entry.consequences).cloned().collect());
            }
        }
        (ages, unused.into_values().flatten().cloned().collect())
    }
}

impl Accepted {
    fn of(finding: &Finding, deck: &Deck) -> Self {
        let consequences = finding.consequences.iter();
        Self {
            code: finding.code.into(),
            cause: finding.cause.map(Into::into),
            subject: finding.subject.clone(),
            severity: finding.level.name().into(),
            consequences: consequences
                .map(|it| format!("{} {}", it.kind(), it.name(deck)))
                .collect(),
        }
    }

    fn key(&self) -> (&str, Option<&str>, &str) {
        (&self.code, self.cause.as_deref(), &self.subject)
    }

    fn gravity(&self) -> Option<usize> {
        [Level::Note, Level::Warning, Level::Error].iter().position(|it| it.name() == self.severity)
    }

    fn covers(&self, now: &Self) -> bool {
        self.gravity() >= now.gravity() && self.consequences.is_superset(&now.consequences)
    }

    pub(super) fn describe(&self) -> String {
        format!("{} for `{}`", names::full(&self.code, self.cause.as_deref()), self.subject)
    }
}

/// Without the byte-order mark that some editors add.
fn text(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    fs::File::open(path)?.take(MAX_BYTES).read_to_string(&mut text)?;
    Ok(text.trim_start_matches('\u{feff}').into())
}

/// Told by its beginning, so that one which a merge has damaged can be written afresh.
fn is_baseline(text: &str) -> bool {
    let mut letters = text.chars().filter(|c| !c.is_whitespace());
    format!(r#"{{"storydeck":"{KIND}""#).chars().all(|wanted| letters.next() == Some(wanted))
}
