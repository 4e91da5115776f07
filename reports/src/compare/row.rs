//! One change in words, as every form of the report gives it.

use storydeck_formats::Position;
use storydeck_sim::Compared;
use storydeck_sim::compared::{Change, Code};

use super::CompareReport;
use crate::figures::{between, count, rate, signed, whole};
use crate::layout::shortened;
use crate::problems::quoted;

/// The most characters of a proof.
const PROOF: usize = 300;

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) report: CompareReport<'a>,
    pub(super) compared: &'a Compared,
    pub(super) change: &'a Change,
}

/// The headings, in the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Verdicts,
    Stops,
    Endings,
    Objectives,
    Pacing,
    Presence,
    Cards,
    Plays,
}

impl Group {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Verdicts => "Newly dead or alive",
            Self::Stops => "Dead ends, errors and cut-offs",
            Self::Endings => "Endings",
            Self::Objectives => "Objectives",
            Self::Pacing => "Pacing",
            Self::Presence => "Added or removed",
            Self::Cards => "Reach of cards",
            Self::Plays => "Plays a run",
        }
    }

    pub(super) fn counted(self, rows: u64) -> String {
        let what = match self {
            Self::Verdicts => "newly dead or alive",
            Self::Stops => "in how runs stop short",
            Self::Endings => "in endings",
            Self::Objectives => "in objectives",
            Self::Pacing => "in pacing",
            Self::Presence => "added or removed",
            Self::Cards => "in the reach of cards",
            Self::Plays => "in plays a run",
        };
        format!("{} {what}", whole(rows))
    }

    /// The heads of the columns of [`Row::figures`].
    pub(super) fn heads(self) -> [&'static str; 4] {
        ["old", "new", if self == Self::Plays { "plays" } else { "points" }, "95% interval"]
    }
}

impl<'a> Row<'a> {
    /// At most `most` of `rows`, in their order. Those that fail a build are the last to be left out.
    pub(super) fn first(rows: &[Self], most: usize) -> Vec<Self> {
        let mut kept = Vec::from_iter(0..rows.len());
        kept.sort_by_key(|&at| !rows[at].fails());
        kept.truncate(most);
        kept.sort_unstable();
        kept.into_iter().map(|at| rows[at]).collect()
    }

    /// What concerns the runs as a whole goes by its name in `sim --json`.
    pub(super) fn id(&self) -> &'a str {
        match (&self.change.subject, self.change.code) {
            (Some(subject), _) => &subject.id,
            (None, Code::DeadEnd) => "dead_end",
            (None, Code::RunError) => "error",
            (None, Code::Unfinished) => "turn_limit",
            (None, _) => "turns",
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        self.change.subject.as_ref().map_or("run", |it| it.kind)
    }

    pub(super) fn group(&self) -> Group {
        match (self.change.code, self.kind()) {
            (Code::Dead | Code::Alive, _) => Group::Verdicts,
            (Code::DeadEnd | Code::RunError | Code::Unfinished, _) => Group::Stops,
            (Code::Added | Code::Removed, _) => Group::Presence,
            (Code::Pacing, _) => Group::Pacing,
            (Code::Plays, _) => Group::Plays,
            (Code::Rate, "ending") => Group::Endings,
            (Code::Rate, "objective") => Group::Objectives,
            (Code::Rate, _) => Group::Cards,
        }
    }

    fn has_risen(&self) -> bool {
        self.change.rates.difference.value > 0.0
    }

    /// Whether it is bad for any story, as against a matter of balance.
    pub(super) fn is_worse(&self) -> bool {
        match self.change.code {
            Code::Dead => true,
            Code::Added => self.change.proof.is_some(),
            Code::DeadEnd | Code::RunError if self.change.subject.is_some() => self.has_risen(),
            Code::RunError => self.has_risen(),
            // With no ending to reach, running out of cards or of turns is how a story finishes.
            Code::DeadEnd | Code::Unfinished => {
                self.has_risen() && self.compared.decks[1].endings().len() > 0
            }
            _ => false,
        }
    }

    pub(super) fn fails(&self) -> bool {
        self.report.call.denied.holds(self)
    }

    /// Where it is written in the new deck.
    pub(super) fn place(&self) -> Option<Position> {
        let target = self.change.subject.as_ref()?.targets[1]?;
        self.report.loaded.sources().locate(target.span(&self.compared.decks[1]))
    }

    /// `card `ferry``, or in a Twine story `passage `Ferry``.
    fn called(&self) -> Option<String> {
        let subject = self.change.subject.as_ref()?;
        let side = usize::from(subject.targets[1].is_some());
        let noun = subject.targets[side]?.noun(&self.compared.decks[side]);
        Some(format!("{noun} {}", quoted(&subject.id)))
    }

    /// What stands before the figures, under its heading.
    pub(super) fn label(&self) -> String {
        let turn = whole(self.change.turn.unwrap_or(0));
        let (id, risen) = (quoted(self.id()), self.has_risen());
        let Some(called) = self.called() else {
            return match self.change.code {
                Code::DeadEnd => "all dead ends".into(),
                Code::RunError => "all errors".into(),
                Code::Unfinished => format!("cut off at turn {}", whole(self.compared.turn_limit)),
                _ if risen => format!("runs are shorter: over by turn {turn}"),
                _ => format!("runs are longer: over by turn {turn}"),
            };
        };
        match self.change.code {
            Code::DeadEnd => format!("dead ends at {id}"),
            Code::RunError => format!("errors in {id}"),
            Code::Pacing => {
                format!("{id} {}: by turn {turn}", if risen { "sooner" } else { "later" })
            }
            Code::Rate | Code::Plays if self.kind() == "chapter" => called,
            Code::Rate | Code::Plays => id,
            code => format!("{called} is {}", code.name()),
        }
    }

    /// The old figure, the new, their difference and its interval.
    pub(super) fn figures(&self) -> [String; 4] {
        let (Change { code, rates, .. }, runs) = (self.change, self.compared.runs);
        let [old, new] = [0, 1].map(|side| match (code, side) {
            (Code::Added, 0) | (Code::Removed, 1) => "–".into(),
            (Code::Plays, _) => {
                let (mean, margin) =
                    (rates.hits[side] as f64 / runs as f64, rates.difference.value.abs());
                // To the places that tell the two apart.
                let [mean, _] = between(mean, Some((mean - margin, mean + margin)));
                mean
            }
            _ => {
                let [share, _] = rate(rates.hits[side], runs);
                share
            }
        });
        let scale = if *code == Code::Plays { 1.0 } else { 100.0 };
        let [difference, interval] = signed(rates.difference, scale);
        [old, new, difference, interval]
    }

    /// What the figures do not say.
    pub(super) fn details(&self) -> Vec<String> {
        let Change { code, rates, half_by, .. } = self.change;
        let runs = count(self.compared.runs, "run");
        let mut details = Vec::new();
        match (code, rates.hits, half_by) {
            (Code::Rate, [_, 0], _) => {
                details.push(format!("no longer seen in {runs}, though not proven dead"));
            }
            (Code::Rate, [0, _], _) => details.push(format!("seen in none of {runs} before")),
            (Code::Dead, [0, _], _) => {
                details.push("another player or a search reached it before".into())
            }
            (Code::Alive, [_, 0], _) => {
                details.push("another player or a search reaches it now".into())
            }
            (Code::Pacing | Code::Rate, _, &[Some(old), Some(new)]) if old != new => {
                details.push(format!(
                    "half of all runs by turn {}, from {}",
                    whole(new),
                    whole(old)
                ));
            }
            _ => {}
        }
        let proof = self.change.proof.iter().map(|proof| match code {
            Code::Alive => format!("no run could reach it: {}", shortened(proof, PROOF)),
            _ => format!("no run can reach it: {}", shortened(proof, PROOF)),
        });
        details.extend(proof);
        if let Some(run) = self.change.run.filter(|_| self.group() == Group::Stops) {
            details.push(format!("see `{}`", self.report.replay(self.compared, run)));
        }
        details
    }

    /// It stands alone, with no heading.
    pub(super) fn sentence(&self) -> String {
        let [old, new, difference, interval] = self.figures();
        let moved = format!("{difference} points {interval}");
        let shares = format!("{new} of runs, from {old}: {moved}");
        let verb = match self.kind() {
            "card" => "played",
            "objective" => "met",
            _ => "reached",
        };
        let (turn, runs) = (whole(self.change.turn.unwrap_or(0)), count(self.compared.runs, "run"));
        let (sooner, shorter) =
            if self.has_risen() { ("sooner", "shorter") } else { ("later", "longer") };
        let Some(it) = self.called() else {
            return match self.change.code {
                Code::DeadEnd => format!("a dead end stops {shares}"),
                Code::RunError => format!("an error stops {shares}"),
                Code::Unfinished => format!("the turn limit cuts off {shares}"),
                _ => format!("runs are {shorter}: turn {turn} sees the end of {shares}"),
            };
        };
        match self.change.code {
            Code::Dead => format!(
                "{it} is dead: it was {verb} in {old} of runs, and is out of reach: {moved}"
            ),
            Code::Alive => format!(
                "{it} is alive: it was out of reach, and is {verb} in {new} of runs: {moved}"
            ),
            Code::Added if self.change.proof.is_some() => {
                format!("{it} is new, and no run can reach it")
            }
            Code::Added => format!("{it} is new, and {verb} in {new} of runs: {moved}"),
            Code::Removed => format!("{it} is gone, and was {verb} in {old} of runs: {moved}"),
            Code::DeadEnd => format!("a dead end at {it} stops {shares}"),
            Code::RunError => format!("an error in {it} stops {shares}"),
            Code::Pacing => format!("{it} comes {sooner}: by turn {turn} in {shares}"),
            Code::Plays => {
                format!("{it} is played {new} times a run, from {old}: {difference} {interval}")
            }
            _ if self.change.rates.hits[1] == 0 => {
                format!("{it} is no longer seen in {runs}, from {old}: {moved}")
            }
            _ => format!("{it} is {verb} in {shares}"),
        }
    }
}
