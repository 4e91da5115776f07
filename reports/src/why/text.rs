//! The answer of `why`, and its evidence, for a terminal.

use super::{Line, WhyReport};
use crate::figures::{count, rate, whole};
use crate::layout::{BOLD, DIM, DOUBTFUL, PLAIN, Screen};

/// The most lines of one list. The JSON has them all.
const MOST: usize = 5;

pub(super) fn text(report: WhyReport<'_>) -> String {
    let (why, mut screen) = (report.why, Screen::default());
    screen.wrapped(BOLD, &report.answer(), 0, usize::MAX);
    for section in [stages, tests, nearest_miss, writers, rivals, ways] {
        section(report, &mut screen);
    }
    let mut footer = format!(
        "{} of at most {} by the {} player, from seed {}. Brackets hold 95% intervals.",
        count(why.runs, "run"),
        count(why.turn_limit, "turn"),
        why.player.name(),
        why.seed
    );
    if why.runs < why.runs_wanted {
        footer += &format!(" It was stopped short of {}.", count(why.runs_wanted, "run"));
    }
    if why.played.runs == 0 {
        footer += " Not seen is not impossible: `storydeck check` looks for a route or a proof.";
    }
    screen.end().wrapped(DIM, &footer, 0, usize::MAX);
    screen.finish()
}

fn stages(report: WhyReport<'_>, screen: &mut Screen) {
    let why = report.why;
    let rows = [
        ("eligible", why.eligible, why.can_be_dealt),
        ("dealt", why.dealt, why.can_be_dealt),
        ("unlocked", why.unlocked, why.can_be_dealt && report.can_lock()),
        ("played", why.played, true),
    ];
    screen.end();
    for (label, seen, _) in rows.into_iter().filter(|row| row.2) {
        let [share, interval] = rate(seen.runs, why.runs);
        screen.gap(2).left(PLAIN, label, 9).put(PLAIN, "in").right(PLAIN, &share, 8).gap(1);
        screen.put(PLAIN, "of runs").gap(1).left(DIM, &interval, 18);
        screen.put(PLAIN, &format!("{} in all", count(seen.times, "time"))).end();
    }
}

fn tests(report: WhyReport<'_>, screen: &mut Screen) {
    let why = report.why;
    if why.tests.is_empty() {
        return;
    }
    screen.end().put(BOLD, "Its tests").gap(1);
    screen.put(DIM, &format!("(over {})", count(why.deals.times, "deal"))).end();
    for (at, test) in why.tests.iter().enumerate() {
        let mark = if report.bottleneck() == Some(at) { "  ← the bottleneck" } else { "" };
        let style = if mark.is_empty() { PLAIN } else { DOUBTFUL };
        screen.gap(2).left(DIM, test.part.name(), 7);
        screen.wrapped(style, &format!("`{}`{mark}", test.text), 9, 4);
        for line in report.record(test) {
            screen.gap(11).wrapped(PLAIN, &line, 11, 3);
        }
    }
    if let Some(words) = report.resting() {
        screen.gap(2).wrapped(DIM, &words, 2, 3);
    }
}

fn nearest_miss(report: WhyReport<'_>, screen: &mut Screen) {
    for (heading, miss) in report.misses() {
        screen.end().put(BOLD, heading).gap(1);
        screen.put(DIM, &format!("(run {}, turn {})", miss.run, whole(miss.turn))).end();
        for words in WhyReport::failures(miss) {
            screen.gap(2).wrapped(PLAIN, &words, 4, 4);
        }
        // Not wrapped, so that it can be pasted.
        screen.gap(2).put(PLAIN, &report.replay(miss.run)).end();
    }
}

fn writers(report: WhyReport<'_>, screen: &mut Screen) {
    for (nth, written) in report.why.qualities.iter().enumerate() {
        screen.end().put(BOLD, &format!("What changes `{}`", written.name)).end();
        if let Some(words) = WhyReport::beyond_the_deck(written) {
            screen.gap(2).put(if written.is_external { PLAIN } else { DOUBTFUL }, words).end();
        }
        // The bottleneck's comes first, and matters most.
        list(screen, report.writers(written), if nth == 0 { MOST } else { 2 });
    }
}

fn rivals(report: WhyReport<'_>, screen: &mut Screen) {
    if let Some(words) = report.crowding() {
        screen.end().put(BOLD, "What crowded it out").end();
        screen.gap(2).wrapped(PLAIN, &words, 2, 2);
        list(screen, report.rivals(), MOST);
    }
}

fn ways(report: WhyReport<'_>, screen: &mut Screen) {
    if !report.why.ways.is_empty() {
        screen.end().put(BOLD, "What leads to it").end();
        list(screen, report.ways(), MOST);
    }
}

fn list(screen: &mut Screen, lines: impl ExactSizeIterator<Item = Line>, most: usize) {
    let more = lines.len().saturating_sub(most);
    for line in lines.take(most) {
        screen.gap(2).wrapped(PLAIN, &line.words, 6, 5);
    }
    if more > 0 {
        screen
            .gap(2)
            .put(DIM, &format!("and {} more, which `--json` lists", whole(more as u64)))
            .end();
    }
}
