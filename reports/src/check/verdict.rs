//! The verdict at the top of the page: a sentence, and the counts behind it.

use std::collections::BTreeSet;

use storydeck_sim::{Level, Results, Standing, Stuck, Verdict};

use super::{CheckReport, Judged, Status};
use crate::figures::{count, whole};
use crate::words::and;

impl CheckReport<'_> {
    /// The runs of `players` are more than the check's, and may have come on trouble that it missed.
    pub(crate) fn verdict_html<'r>(&self, players: impl Iterator<Item = &'r Results>) -> String {
        let (tone, sentence) = self.verdict(&players.collect::<Vec<_>>());
        let tile = |part: u64, all: u64, what: &str, rest: String| {
            let (part, all) = (whole(part), whole(all));
            format!("<li class=\"panel\"><b>{part}</b> of {all} <span>{what}</span>{rest}</li>")
        };
        let short = |number: u64, tone: &str, what: &str| match number {
            0 => String::new(),
            _ => format!(" <span class=\"{tone}\">{} {what}</span>", whole(number)),
        };
        let mut tiles = String::new();
        for tally in self.tallies() {
            let [reached, unreachable, unknown] = tally.counts;
            let rest =
                short(unreachable, "bad", "unreachable") + &short(unknown, "warn", "unknown");
            let what = format!("{}s reached", tally.kind);
            tiles += &tile(reached, reached + unreachable + unknown, &what, rest);
        }
        if let all @ 1.. = self.checked.expectations.len() as u64 {
            let [failed, undecided] =
                [Standing::Failed, Standing::Undecided].map(|it| self.standing(it));
            let rest = short(failed, "bad", "failed") + &short(undecided, "warn", "undecided");
            tiles += &tile(all - failed - undecided, all, "expectations kept", rest);
        }
        format!(
            "<p class=\"verdict {tone}\"><span>{sentence}</span></p>\n<ul class=\"tiles\">{tiles}</ul>\n"
        )
    }

    fn standing(&self, standing: Standing) -> u64 {
        self.checked.expectations.iter().filter(|it| it.standing == standing).count() as u64
    }

    /// It holds none of the writer's words.
    fn verdict(&self, players: &[&Results]) -> (&'static str, String) {
        let faults = self.faults(players);
        if !faults.is_empty() {
            return ("bad", format!("This deck needs mending: {}.", and(&faults)));
        }
        let of_kind = |kind| self.tallies().into_iter().find(|it| it.kind == kind);
        let cards = ["card", "passage", "beat"].into_iter().find_map(of_kind);
        let (kind, counts) = cards.map_or(("card", [0; 3]), |it| (it.kind, it.counts));
        let reach = match counts {
            [_, 0, 0] => format!("every {kind} can be reached"),
            [reached, unreachable, unknown] => {
                let all = count(reached + unreachable + unknown, kind);
                format!("it reached {} of {all}", whole(reached))
            }
        };
        let stops = ["dead-end", "soft-lock", "run-error", "drought", "unfinished", "runs-out"];
        let is_clear = !self.findings.iter().any(|it| stops.contains(&it.finding.code))
            && players.iter().all(|it| it.outcomes.dead_end + it.outcomes.error == 0);
        let mut parts = vec![reach];
        parts.extend(is_clear.then(|| "no way to get stuck was found".into()));
        let is_warning =
            |it: &&Judged<'_>| it.finding.level == Level::Warning && it.status == Status::Passes;
        let (tone, but) = match self.findings.iter().filter(is_warning).count() as u64 {
            0 => ("good", String::new()),
            warnings => ("warn", format!(", with {} to look at", count(warnings, "warning"))),
        };
        (tone, format!("This deck passes its check{but}: {}.", parts.join(", and ")))
    }

    /// What fails the check or hurts a player, a clause for each kind.
    fn faults(&self, players: &[&Results]) -> Vec<String> {
        let failing =
            || self.findings.iter().filter(|it| it.status == Status::Fails).map(|it| it.finding);
        let fails = |code: &str| failing().any(|it| it.code == code);
        let missed =
            |codes: &[&str]| !self.findings.iter().any(|it| codes.contains(&it.finding.code));
        // With no ending to reach, running out of cards is how a story finishes.
        let is_stuck = |it: &&Results| {
            it.dead_ends.iter().any(|end| !it.endings.is_empty() || end.stuck != Stuck::NoCards)
        };
        let mut faults = Vec::new();
        if fails("run-error")
            || missed(&["run-error"]) && players.iter().any(|it| it.outcomes.error > 0)
        {
            faults.push("a run can stop on an error".into());
        }
        if fails("dead-end")
            || fails("soft-lock")
            || missed(&["dead-end", "drought"]) && players.iter().any(is_stuck)
        {
            faults.push("players can get stuck".into());
        }
        let lost: BTreeSet<_> = failing()
            .flat_map(|it| &it.consequences)
            .filter(|&&it| matches!(self.checked.verdict(it), Verdict::Unreachable { .. }))
            .collect();
        let lost = Vec::from_iter(lost);
        let kinds = lost.chunk_by(|a, b| a.kind() == b.kind());
        let kinds: Vec<_> = kinds.map(|all| count(all.len() as u64, all[0].kind())).collect();
        match failing().filter(|it| it.code == "expectation-failed").count() as u64 {
            0 => {}
            1 => faults.push("an expectation fails".into()),
            many => faults.push(format!("{} expectations fail", whole(many))),
        }
        if !kinds.is_empty() {
            faults.push(format!("no run can reach {}", and(&kinds)));
        }
        if faults.is_empty() && !self.passes() {
            faults.push(format!("its check found {}", count(failing().count() as u64, "error")));
        }
        faults
    }
}
