//! The answer of `why`, and its evidence, for a terminal.

use storydeck_engine::Span;
use storydeck_engine::internal::tables;
use storydeck_sim::{Count, Part, Source, Test, Written};

use super::WhyReport;
use crate::figures::{count, estimated, rate, whole};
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
    let can_lock = why.tests.iter().any(|test| test.part == Part::Needs);
    let rows = [
        ("eligible", why.eligible, why.can_be_dealt),
        ("dealt", why.dealt, why.can_be_dealt),
        ("unlocked", why.unlocked, why.can_be_dealt && can_lock),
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
        let mark = if why.bottleneck == Some(at) { "  ← the bottleneck" } else { "" };
        let style = if mark.is_empty() { PLAIN } else { DOUBTFUL };
        screen.gap(2).left(DIM, test.part.name(), 7);
        screen.wrapped(style, &format!("`{}`{mark}", test.text), 9, 4);
        for line in record(report, test) {
            screen.gap(11).wrapped(PLAIN, &line, 11, 3);
        }
    }
    if why.resting.times > 0 {
        let words = format!(
            "At {} of those deals it had been played, and was used up or cooling down.",
            whole(why.resting.times)
        );
        screen.gap(2).wrapped(DIM, &words, 2, 3);
    }
}

fn record(report: WhyReport<'_>, test: &Test) -> Vec<String> {
    let tries = if test.rolls { "its rolls" } else { "deals" };
    let held = match test.held.times {
        _ if test.tested.times == 0 => "was never tested".into(),
        0 => format!("never held: {}", report.of_runs(test.held)),
        all if all == test.tested.times => {
            format!("always held when tested, which was in {}", report.of_runs(test.held))
        }
        _ => format!(
            "held in {}, at {} of {tries}",
            report.of_runs(test.held),
            estimated(test.share).join(" ")
        ),
    };
    let alone = (test.failed_alone.times > 0 && report.why.tests.len() > 1).then(|| {
        let times = count(test.failed_alone.times, "time");
        format!("failed alone in {}, {times}", report.of_runs(test.failed_alone))
    });
    [held].into_iter().chain(alone).collect()
}

fn nearest_miss(report: WhyReport<'_>, screen: &mut Screen) {
    for (heading, miss) in ["Nearest miss", "Another miss"].iter().zip(&report.why.near_misses) {
        screen.end().put(BOLD, heading).gap(1);
        screen.put(DIM, &format!("(run {}, turn {})", miss.run, whole(miss.turn))).end();
        for (test, values) in &miss.failed {
            let values: Vec<_> =
                values.iter().map(|(name, it)| format!("{name} was {it}")).collect();
            let colon = if values.is_empty() { "" } else { ": " };
            let words = format!("`{test}` failed{colon}{}", values.join(", "));
            screen.gap(2).wrapped(PLAIN, &words, 4, 4);
        }
        // Not wrapped, so that it can be pasted.
        screen.gap(2).put(PLAIN, &report.replay(miss.run)).end();
    }
}

fn writers(report: WhyReport<'_>, screen: &mut Screen) {
    for (nth, Written { name, is_external, writers, .. }) in report.why.qualities.iter().enumerate()
    {
        screen.end().put(BOLD, &format!("What changes `{name}`")).end();
        if *is_external {
            screen.gap(2).put(PLAIN, "the game, which only `world` stands in for here").end();
        } else if writers.is_empty() {
            screen.gap(2).put(DOUBTFUL, "nothing does").end();
        }
        let lines = writers.iter().map(|writer| {
            let effect = writer.effect.as_ref().map_or(String::new(), |it| format!("`{it}` in "));
            let verb = if matches!(writer.source, Source::Choice(_)) { "taken" } else { "played" };
            let seen =
                writer.count.map_or(String::new(), |it| format!(": {}", done(report, verb, it)));
            format!("{effect}{}{}{seen}", report.source(writer.source), at(report, writer.span))
        });
        // The bottleneck's comes first, and matters most.
        list(screen, lines, if nth == 0 { MOST } else { 2 });
    }
}

fn rivals(report: WhyReport<'_>, screen: &mut Screen) {
    let why = report.why;
    if why.crowded_out.times == 0 {
        return;
    }
    screen.end().put(BOLD, "What crowded it out").end();
    let (times, runs) = (count(why.crowded_out.times, "time"), report.of_runs(why.crowded_out));
    screen.gap(2).wrapped(
        PLAIN,
        &format!("It was eligible but left out {times}, in {runs}."),
        2,
        2,
    );
    let deck = tables(report.loaded.deck());
    let is_kept =
        deck.card(why.card).pile.is_some_and(|it| deck.piles[it.0.index()].keep.is_some());
    let lines = why.rivals.iter().map(|rival| {
        let how = match rival.ranked_higher {
            0 if is_kept => "by luck or as it was held",
            0 => "by luck",
            all if all == rival.took_its_place.times => "as it ranks higher",
            _ => "as it sometimes ranks higher",
        };
        format!(
            "`{}` was there {}, {how}: {}",
            report.name(rival.card),
            count(rival.took_its_place.times, "time"),
            report.of_runs(rival.took_its_place)
        )
    });
    list(screen, lines, MOST);
}

fn ways(report: WhyReport<'_>, screen: &mut Screen) {
    if report.why.ways.is_empty() {
        return;
    }
    screen.end().put(BOLD, "What leads to it").end();
    let lines = report.why.ways.iter().map(|way| {
        let from = format!("{}{}", report.source(way.from), at(report, way.span));
        let whose = if matches!(way.from, Source::Choice(_)) { "its card was " } else { "" };
        let played = done(report, "played", way.card_played);
        match way.led_here.runs {
            _ if way.card_played.runs == 0 => format!("{from}: {whose}{played}"),
            0 => format!("{from}: {whose}{played}, but never led here"),
            _ => {
                format!("{from}: {whose}{played}, and led here in {}", report.of_runs(way.led_here))
            }
        }
    });
    list(screen, lines, MOST);
}

fn done(report: WhyReport<'_>, verb: &str, seen: Count) -> String {
    match seen.runs {
        0 => format!("never {verb}"),
        _ => format!("{verb} in {}", report.of_runs(seen)),
    }
}

fn at(report: WhyReport<'_>, span: Span) -> String {
    report.loaded.sources().locate(span).map_or(String::new(), |place| format!(" ({place})"))
}

fn list(screen: &mut Screen, lines: impl ExactSizeIterator<Item = String>, most: usize) {
    let more = lines.len().saturating_sub(most);
    for line in lines.take(most) {
        screen.gap(2).wrapped(PLAIN, &line, 6, 5);
    }
    if more > 0 {
        screen
            .gap(2)
            .put(DIM, &format!("and {} more, which `--json` lists", whole(more as u64)))
            .end();
    }
}
