//! What a check found, for a designer, a script or a CI service.

mod baseline;
mod gate;
mod github;
mod html;
mod json;
mod junit;
pub(crate) mod markdown;
mod names;
mod routes;
mod sarif;
mod sheet;
mod since;
mod terminal;
mod verdict;
mod words;

use std::io::{self, Write};
use std::path::PathBuf;

use storydeck_engine::{Deck, Span};
use storydeck_formats::{Loaded, Sources};
use storydeck_sim::{Checked, Finding, Target};

pub use baseline::Baseline;
use baseline::{Accepted, Age};
pub use gate::Denied;
use gate::Status;
pub use sheet::Format;
pub use since::{Findings, Since};

/// How a check was asked for.
#[derive(Clone, Debug, Default)]
pub struct CheckCall {
    /// The deck's path, as it was given.
    pub deck: String,
    /// The words that `replay` needs, besides the seed and the run, to play the same game.
    pub replay_flags: Vec<String>,
    /// What fails besides errors.
    pub denied: Denied,
    /// What is accepted for now.
    pub baseline: Option<Baseline>,
    /// The things whose route or proof was asked for.
    pub asked: Vec<Target>,
    /// Nothing is to be kept brief.
    pub is_verbose: bool,
}

/// Why a check cannot be made as it was asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// No finding has this name. The nearest that one has follows it.
    #[error("no finding is called `{0}`")]
    Name(String, Option<&'static str>),
    /// Nothing in the deck has this id. The nearest that something has follows it.
    #[error("no card, choice, ending or objective has the id `{0}`")]
    Id(String, Option<String>),
    /// The baseline cannot be used, for this reason.
    #[error("the baseline `{}` cannot be used: {}", .0.display(), .1)]
    Baseline(PathBuf, String),
}

/// A check's results, with the files that they point into and what each means for the gate.
#[derive(Debug)]
pub struct CheckReport<'a> {
    checked: &'a Checked,
    sources: &'a Sources,
    call: &'a CheckCall,
    findings: Vec<Judged<'a>>,
    /// The entries of the baseline that no longer occur.
    stale: Vec<Accepted>,
}

#[derive(Debug)]
struct Judged<'a> {
    finding: &'a Finding,
    /// `code`, or `code/cause`.
    name: String,
    age: Age,
    status: Status,
}

#[derive(Clone, Debug, serde::Serialize)]
struct Place {
    file: String,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<String>,
}

impl<'a> CheckReport<'a> {
    /// The report on `checked`, which came from the deck in `loaded`.
    pub fn new(checked: &'a Checked, loaded: &'a Loaded, call: &'a CheckCall) -> Self {
        let (ages, stale) = match &call.baseline {
            Some(baseline) => baseline.compare(checked),
            None => (vec![Age::New; checked.findings.len()], Vec::new()),
        };
        let findings = checked.findings.iter().zip(ages).map(|(finding, age)| Judged {
            finding,
            name: names::full(finding.code, finding.cause),
            status: call.denied.status(finding, &age),
            age,
        });
        Self { checked, sources: loaded.sources(), call, findings: findings.collect(), stale }
    }

    /// Whether no finding fails the check.
    pub fn passes(&self) -> bool {
        self.findings.iter().all(|it| it.status != Status::Fails)
    }

    /// For a designer: the findings, the expectations, the counts and the verdict.
    pub fn text(&self) -> String {
        terminal::text(self)
    }

    /// Writes every verdict and finding as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        crate::json::write(to, &json::document(self))
    }

    fn deck(&self) -> &'a Deck {
        &self.checked.deck
    }

    fn place(&self, span: Option<Span>) -> Place {
        Place::of(span, self.sources, &self.call.deck)
    }
}

impl Place {
    /// What has no place of its own stands at the top of the deck.
    fn of(span: Option<Span>, sources: &Sources, deck: &str) -> Self {
        match span.and_then(|span| sources.locate(span)) {
            Some(at) => Self { file: at.file, line: at.line, column: at.column, cell: at.cell },
            None => Self { file: deck.into(), line: 1, column: 1, cell: None },
        }
    }
}
