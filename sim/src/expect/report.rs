//! Puts into words how an expectation fared.

use storydeck_engine::internal::compiled::{Claim, Expected, Milestone};
use storydeck_engine::internal::model::Share;
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Deck};

use super::decide::Interval;
use super::sample::Counts;
use super::watch::{Breach, Watch};
use super::{Expectation, Standing};
use crate::run::Stop;
use crate::{Finding, Level, Simulation, Stuck};

/// One expectation, with all that was found of it.
pub(super) struct Report<'a> {
    pub(super) simulation: &'a Simulation,
    pub(super) expected: &'a Expected,
    pub(super) counts: Counts,
    pub(super) interval: Interval,
    pub(super) standing: Standing,
}

impl Report<'_> {
    /// Its result, after adding a finding if it does not pass.
    pub(super) fn file(&self, findings: &mut Vec<Finding>) -> Expectation {
        let (name, span) = (self.expected.name.text.to_string(), self.expected.name.span);
        let rate = (self.counts.hits, self.counts.runs);
        if let Some(mut finding) = self.rare_dead_end(&name, findings) {
            finding.evidence.splice(0..0, self.measured());
            let evidence = finding.evidence.join(" ");
            findings.push(finding);
            return Expectation { name, span, standing: Standing::Failed, evidence, rate };
        }
        let measured = self.measured();
        let finding = match self.standing {
            Standing::Passed | Standing::Borderline => None,
            Standing::Undecided => Some(self.undecided(&name)),
            Standing::Failed => Some(self.failed(&name)),
        };
        findings.extend(finding.map(|mut finding| {
            finding.evidence.splice(0..0, measured.iter().cloned());
            Finding { span: Some(span), rate: Some(rate), ..finding }
        }));
        Expectation { name, span, standing: self.standing, evidence: measured.join(" "), rate }
    }

    /// The failure of "no dead ends" by one that the rest of the check found, and these runs missed.
    fn rare_dead_end(&self, name: &str, findings: &[Finding]) -> Option<Finding> {
        if !matches!(self.expected.claim, Claim::NoDeadEnds) || self.standing == Standing::Failed {
            return None;
        }
        let found = findings.iter().find(|it| it.code == "dead-end" && it.level == Level::Error)?;
        Some(Finding {
            span: Some(self.expected.name.span),
            evidence: vec![format!("Yet there is one: {}.", found.message.trim_end_matches('.'))],
            rate: found.rate,
            run: found.run,
            route: found.route.clone(),
            ..self.failed(name)
        })
    }

    fn deck(&self) -> &Deck {
        self.simulation.setup.deck()
    }

    fn card(&self, card: CardId) -> &str {
        &tables(self.deck()).card(card).name
    }

    fn measured(&self) -> Vec<String> {
        let Counts { runs, hits, cut_off, .. } = self.counts;
        let (low, high) = (percent(self.interval.low), percent(self.interval.high));
        let of = format!("{} runs by the {} player", count(runs), self.simulation.player.name());
        let rate = percent(hits as f64 / runs as f64);
        let share = match self.expected.claim {
            Claim::Rate(_, share) => Some(share),
            _ => None,
        };
        let verb = if share.is_some() { "happened" } else { "was broken" };
        let mut sentences = vec![match hits {
            0 => format!("It {verb} in none of {of}, so the true rate is below {high}."),
            _ => format!(
                "It {verb} in {} of {of} ({rate}), so the true rate is from {low} to {high}.",
                count(hits)
            ),
        }];
        sentences.extend(share.and_then(|share| self.percentile(share)));
        if cut_off > 0 && share.is_some_and(|it| it.by_turn.is_none_or(|by| by > self.limit())) {
            let (cut_off, limit) = (count(cut_off), count(self.limit().into()));
            sentences
                .push(format!("Of those that missed, {cut_off} were cut off at turn {limit}."));
        }
        sentences
    }

    fn limit(&self) -> u32 {
        self.simulation.turns
    }

    /// When the expected share of runs got there. Those that never did count as the latest.
    fn percentile(&self, share: Share) -> Option<String> {
        share.by_turn.filter(|_| share.at_least > 0.0)?;
        let Counts { runs, arrivals, .. } = &self.counts;
        let mut so_far = 0;
        let turn = arrivals.iter().find(|(_, arrived)| {
            so_far += arrived;
            so_far as f64 / *runs as f64 >= share.at_least
        });
        let wanted = percent(share.at_least);
        Some(match turn {
            Some((turn, _)) => format!("{wanted} of runs got there by turn {turn}."),
            None => format!("Fewer than {wanted} of runs got there at all."),
        })
    }

    fn undecided(&self, name: &str) -> Finding {
        let message = format!("{} runs could not settle the expectation", count(self.counts.runs));
        let message = format!("{message} \"{name}\"");
        let next_step = match self.expected.claim {
            Claim::Rate(_, share) if self.counts.is_cut_short(share, self.limit()) => {
                "raise `--turns` to its `by_turn`"
            }
            _ => "raise `--effort` to play more runs, or widen its range or `tolerance`",
        };
        let finding = Finding::new("expectation-undecided", Level::Warning, name, message);
        Finding { next_step: next_step.into(), ..finding }
    }

    fn failed(&self, name: &str) -> Finding {
        let Counts { hit, miss, .. } = self.counts;
        let is_too_rare = matches!(
            self.expected.claim,
            Claim::Rate(_, share) if self.interval.high < share.at_least
        );
        let run = if is_too_rare { miss } else { hit }.map(|(_, run)| run);
        let next_step = match self.expected.claim {
            Claim::Rate(..) if is_too_rare => {
                "replay the run to see what keeps players from it, or lower `at_least`"
            }
            Claim::Rate(..) => "replay the run to see what makes it so easy, or raise `at_most`",
            Claim::MaxPlays(..) => {
                "look at the card's `sticky` or `plays`, and at what leads to it"
            }
            Claim::NeverBefore(..) => "make the later card's condition wait for the earlier one",
            Claim::Always(_) => "replay the run to see which effect breaks it",
            Claim::NoDeadEnds => "replay the run, and give the player a way on or an ending there",
        };
        let message = format!("the expectation \"{name}\" fails");
        Finding {
            evidence: Vec::from_iter(run.map(|run| format!("Run {run} {}.", self.story(run)))),
            next_step: next_step.into(),
            run,
            ..Finding::new("expectation-failed", Level::Error, name, message)
        }
    }

    /// What this run does that bears on the claim.
    fn story(&self, run: u64) -> String {
        let claims = [self.expected.claim];
        let mut watch = Watch::new(self.simulation, &claims);
        watch.play(run);
        match self.expected.claim {
            Claim::Rate(milestone, _) => match (watch.reached(milestone), milestone) {
                (Some(_), Milestone::Dealt(card)) => format!("is dealt `{}`", self.card(card)),
                (Some(turn), _) => format!("gets there {}", when(turn)),
                (None, _) => format!("never gets there: it {}", self.finish(&watch)),
            },
            Claim::MaxPlays(card, _) => {
                let (seen, card) = (watch.seen(card), self.card(card));
                let (first, last) = (when(seen.first_turn), when(seen.last_turn));
                match seen.plays {
                    1 => format!("plays `{card}` {first}"),
                    plays => format!("plays `{card}` {plays} times, first {first} and last {last}"),
                }
            }
            Claim::NeverBefore(late, early) => {
                let (first, second) = (watch.seen(late), watch.seen(early));
                let (late, early) = (self.card(late), self.card(early));
                let rest = match second.plays {
                    0 => format!("never plays `{early}`"),
                    _ => format!("`{early}` only afterwards, {}", when(second.first_turn)),
                };
                format!("plays `{late}` {}, and {rest}", when(first.first_turn))
            }
            Claim::Always(_) => watch.breach(0).map_or_else(String::new, |it| self.breach(it)),
            Claim::NoDeadEnds => self.finish(&watch),
        }
    }

    fn breach(&self, Breach { turn, after, values }: &Breach) -> String {
        let moment = match (turn, after) {
            (0, _) => "at the start".into(),
            (_, Some(card)) => format!("as turn {turn} ends, after `{}`", self.card(*card)),
            (_, None) => format!("as turn {turn} ends"),
        };
        match values {
            Ok(values) if values.is_empty() => format!("breaks it {moment}"),
            Ok(values) => format!("breaks it {moment}: {}", values.join(", ")),
            Err(fault) => format!("cannot work it out {moment}: {fault}"),
        }
    }

    fn finish(&self, watch: &Watch<'_>) -> String {
        let how = match &watch.stop {
            Stop::Ended(id) => {
                format!("ends in `{}`", tables(self.deck()).endings[id.index()].name)
            }
            Stop::DeadEnd(Stuck::NothingOpen(Some(card))) => {
                format!("has nothing to pick at `{}`", self.card(*card))
            }
            Stop::DeadEnd(Stuck::Locked(_)) => "holds only locked cards".into(),
            Stop::DeadEnd(_) => "has nothing to play".into(),
            Stop::Error(_) => "stops with an error".into(),
            Stop::TurnLimit => "is cut off".into(),
        };
        match watch.length {
            0 => format!("{how} at the start"),
            turns => format!("{how} after turn {turns}"),
        }
    }
}

fn when(turn: u32) -> String {
    if turn == 0 { "at the start".into() } else { format!("in turn {turn}") }
}

/// With enough figures that a rate near either end is not shown as 0% or 100%.
fn percent(share: f64) -> String {
    let edge = 100.0 * share.min(1.0 - share);
    let places = if edge > 0.0 { (1.0 - edge.log10().floor()).clamp(1.0, 8.0) } else { 1.0 };
    let figure = format!("{:.*}", places as usize, 100.0 * share);
    format!("{}%", figure.trim_end_matches('0').trim_end_matches('.'))
}

fn count(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}
