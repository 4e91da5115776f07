//! The sentences that every form of the report shares.

use storydeck_sim::{Level, Route, Standing, Target, Verdict};

use super::{Age, CheckReport, Judged, Status};
use crate::command_line;
use crate::figures::{bound, count, rate, whole};

/// The verdicts on one kind of thing.
pub(super) struct Tally {
    pub(super) kind: &'static str,
    /// Reached, unreachable and unknown.
    pub(super) counts: [u64; 3],
}

impl CheckReport<'_> {
    /// One for each kind that the deck has.
    pub(super) fn tallies(&self) -> Vec<Tally> {
        let kinds = self.checked.verdicts.chunk_by(|a, b| a.0.kind() == b.0.kind());
        let tally = |verdicts: &[(Target, Verdict)]| Tally {
            kind: match verdicts[0].0.noun(self.deck()) {
                noun @ ("passage" | "link") => noun,
                _ => verdicts[0].0.kind(),
            },
            counts: ["reached", "unreachable", "unknown"]
                .map(|name| verdicts.iter().filter(|it| it.1.name() == name).count() as u64),
        };
        kinds.map(tally).collect()
    }

    pub(super) fn named(&self, target: Target) -> String {
        match target {
            Target::Beat(_) => target.called(self.deck()),
            _ => format!("{} `{}`", target.noun(self.deck()), target.name(self.deck())),
        }
    }

    /// What the consequences of a finding have in common.
    pub(super) fn fate(&self, judged: &Judged<'_>) -> &'static str {
        let all = |name| {
            judged.finding.consequences.iter().all(|&it| self.checked.verdict(it).name() == name)
        };
        match () {
            () if all("unreachable") => "out of reach",
            () if all("unknown") => "unsettled",
            () => "affects",
        }
    }

    /// The command that plays a random run again.
    pub(super) fn replay(&self, run: u64) -> String {
        let own = ["--seed".into(), self.checked.seed.to_string(), "--run".into(), run.to_string()];
        command_line("replay", &self.call.deck, own.iter().chain(&self.call.replay_flags))
    }

    /// A route in at most `most` lines. Its middle goes, since the trouble is at its end.
    pub(super) fn route_lines(&self, route: &Route, most: usize) -> Vec<String> {
        let mut lines = route.describe(self.deck());
        if lines.is_empty() {
            lines.push("at the very start".into());
        }
        if lines.len() > most {
            let cut = most / 3..lines.len() - (most - most / 3 - 1);
            let gap = format!("… {} more lines; `--verbose` shows them", whole(cut.len() as u64));
            lines.splice(cut, [gap]);
        }
        lines
    }

    /// What is known of something that is unknown.
    pub(super) fn bound(&self) -> String {
        let (runs, tried) = (self.checked.runs, &self.checked.tried);
        if runs == 0 {
            return format!("tried: {tried}");
        }
        format!("not seen, so below {} of random runs, or impossible; tried: {tried}", bound(runs))
    }

    /// How far the search went.
    pub(super) fn reach(&self) -> &'static str {
        if self.checked.is_exhaustive {
            return "The search was exhaustive: every state of the deck was visited.";
        }
        "The search was not exhaustive: a rare way to get stuck may have been missed."
    }

    /// The entries of the baseline that no longer occur, if there are any.
    pub(super) fn stale_note(&self, most: usize) -> Option<String> {
        let entries = match self.stale.len() {
            0 => return None,
            1 => "1 entry of the baseline no longer occurs".into(),
            many => format!("{} entries of the baseline no longer occur", whole(many as u64)),
        };
        let list = listed(self.stale.iter().map(|it| it.describe()), most);
        Some(format!("{entries}: {list}. `--write-baseline` writes it afresh."))
    }

    /// The verdict on the whole deck, in a line.
    pub(super) fn closing(&self) -> String {
        let number = |is: &dyn Fn(&Judged<'_>) -> bool| {
            Some(self.findings.iter().filter(|it| is(it)).count() as u64).filter(|&it| it > 0)
        };
        let mut parts = Vec::new();
        for level in [Level::Error, Level::Warning, Level::Note] {
            let of_level = |it: &Judged<'_>| it.finding.level == level;
            let Some(open) = number(&|it| of_level(it) && it.status.excuse().is_none()) else {
                continue;
            };
            let denied = number(&|it| of_level(it) && it.is_denied());
            let denied = denied.map(|it| format!(" ({} denied)", whole(it))).unwrap_or_default();
            parts.push(count(open, level.name()) + &denied);
        }
        let allowed = number(&|it| matches!(it.status, Status::Allowed(_)));
        parts.extend(allowed.map(|it| format!("{} allowed", whole(it))));
        let baselined = number(&|it| it.status == Status::Baselined);
        parts.extend(baselined.map(|it| format!("{} in the baseline", whole(it))));
        let parts = if parts.is_empty() { "no findings".into() } else { parts.join(", ") };
        format!("The check {}: {parts}.", if self.passes() { "passed" } else { "failed" })
    }
}

impl Judged<'_> {
    /// It fails only because of `--deny`.
    pub(super) fn is_denied(&self) -> bool {
        self.status == Status::Fails && self.finding.level != Level::Error
    }

    pub(super) fn denial(&self) -> Option<&'static str> {
        self.is_denied().then_some("`--deny` makes this fail the check")
    }

    /// What the deck would say to allow it. A message does not always show which name is its subject.
    pub(super) fn allowance(&self) -> Option<String> {
        let (code, subject) = (self.finding.code, &self.finding.subject);
        let barred = ["unknown-name", "unused-allowance"];
        if barred.iter().any(|name| self.name.ends_with(name)) {
            return None;
        }
        let is_plain = |c: char| c.is_alphanumeric() || "_-./".contains(c);
        let about = match subject.as_str() {
            "" => String::new(),
            // A fault that names nothing is known by its message, which nobody should have to copy.
            _ if *subject == self.finding.message => String::new(),
            id if id.starts_with(char::is_alphabetic) && id.chars().all(is_plain) => {
                format!(" for: {id},")
            }
            id => format!(" for: {},", serde_json::Value::from(id)),
        };
        Some(format!("allow: [{{finding: {code},{about} reason: …}}]"))
    }

    pub(super) fn rate(&self) -> Option<String> {
        let (hits, runs) = self.finding.rate.filter(|&(_, runs)| runs > 0)?;
        Some(format!("{} of {}", rate(hits, runs).join(" "), count(runs, "random run")))
    }

    /// Why it counts although the baseline names it.
    pub(super) fn growth(&self, most: usize) -> Option<String> {
        match &self.age {
            Age::Worse(_) if self.status.excuse().is_some() => None,
            Age::Worse(more) if more.is_empty() => Some("it is graver than in the baseline".into()),
            Age::Worse(more) => {
                Some(format!("the baseline lacks {}", listed(more.iter().cloned(), most)))
            }
            Age::New | Age::Accepted => None,
        }
    }
}

pub(super) fn standing(standing: Standing) -> &'static str {
    match standing {
        Standing::Passed => "passed",
        Standing::Borderline => "borderline",
        Standing::Failed => "failed",
        _ => "undecided",
    }
}

/// The first few, and then how many more.
pub(super) fn listed(all: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = all.len().saturating_sub(most);
    let shown = all.take(most).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {} more", whole(more as u64)) }
}
