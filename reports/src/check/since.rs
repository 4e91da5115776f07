//! What one check found that the one before it did not, and the other way round.

use std::collections::{BTreeMap, BTreeSet};

use storydeck_sim::{Level, Verdict};

use super::CheckReport;
use super::words::listed;
use crate::layout::{BAD, BOLD, DIM, GOOD, PLAIN, Screen};

/// The most names in one sentence, and the most lines of one kind in a terminal.
const NAMED: usize = 8;
const LINES: usize = 12;

/// What a check found, by names that outlast an edit.
#[derive(Clone, Debug)]
pub struct Findings {
    /// Those that are not set aside: for each name, subject and level, their messages.
    open: BTreeMap<(Level, String, String), Vec<String>>,
    reached: BTreeSet<String>,
    unreachable: BTreeSet<String>,
}

/// How a check differs from the one before it, in sentences.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Since {
    /// What is now wrong, the gravest first.
    pub new: Vec<String>,
    /// What no longer is.
    pub gone: Vec<String>,
}

impl CheckReport<'_> {
    /// What to keep, to say later what has changed.
    pub fn to_findings(&self) -> Findings {
        let mut open = BTreeMap::<_, Vec<_>>::new();
        for judged in self.findings.iter().filter(|it| it.status.excuse().is_none()) {
            let it = judged.finding;
            let key = (it.level, judged.name.clone(), it.subject.clone());
            open.entry(key).or_default().push(format!("{}: {}", it.level.name(), it.message));
        }
        let with = |is: fn(&Verdict) -> bool| {
            let targets = self.checked.verdicts.iter().filter(|(_, verdict)| is(verdict));
            targets.map(|(target, _)| target.called(self.deck())).collect()
        };
        Findings {
            open,
            reached: with(|it| matches!(it, Verdict::Reached { .. })),
            unreachable: with(|it| matches!(it, Verdict::Unreachable { .. })),
        }
    }
}

impl Findings {
    /// How many of this level are not set aside.
    pub fn count(&self, level: Level) -> usize {
        self.open.iter().filter(|(key, _)| key.0 == level).map(|(_, all)| all.len()).sum()
    }

    /// How these differ from those of an earlier check.
    pub fn since(&self, earlier: &Self) -> Since {
        let crossed = |from: &Self, to: &Self, words: &str| {
            let all = Vec::from_iter(from.reached.intersection(&to.unreachable).cloned());
            (!all.is_empty()).then(|| format!("{words}: {}", listed(all.into_iter(), NAMED)))
        };
        let (mut new, mut gone) = (self.beyond(earlier), earlier.beyond(self));
        new.extend(crossed(earlier, self, "out of reach now"));
        gone.extend(crossed(self, earlier, "out of reach before, and reached now"));
        Since { new, gone }
    }

    fn beyond(&self, other: &Self) -> Vec<String> {
        let more = self.open.iter().flat_map(|(key, own)| {
            let known = other.open.get(key).map_or(&[][..], Vec::as_slice);
            // A message may quote a figure, so only a greater number of them is news.
            let unknown = own.iter().filter(|message| !known.contains(message));
            unknown.take(own.len().saturating_sub(known.len()))
        });
        more.cloned().collect()
    }
}

impl Since {
    /// For a terminal, with the figures that `moved`, or else with a `summary` of the runs.
    pub fn text(&self, moved: &[String], summary: &str) -> String {
        let mut screen = Screen::within(100);
        screen.end().flow(0, 0, &[(BOLD, "Since the last save")]);
        if self.new.is_empty() && self.gone.is_empty() {
            screen.flow(2, 2, &[(DIM, "The findings are the same.")]);
        }
        let kinds =
            [(BAD, "new", &self.new[..]), (GOOD, "gone", &self.gone), (BOLD, "moved", moved)];
        for (style, label, lines) in kinds {
            for line in lines.iter().take(LINES) {
                screen.gap(2).left(style, label, 7).flow_on(9, 9, &[(PLAIN, line)]);
            }
            if let more @ 1.. = lines.len().saturating_sub(LINES) {
                screen.flow(9, 9, &[(DIM, &format!("and {more} more"))]);
            }
        }
        if moved.is_empty() {
            screen.flow(2, 2, &[(DIM, summary)]);
        }
        screen.finish()
    }
}
