//! When goals fall: a small chart for each, and the turns by which half and nine tenths of runs got there.

use storydeck_sim::{Histogram, Results, WindowCounts};

use crate::figures::{rate, whole};
use crate::layout::{BAR, BOLD, DIM, PLAIN, Screen, WIDTH, shortened, width};

const CHART_COLUMNS: usize = 16;

pub(super) struct Pace<'a> {
    pub(super) name: &'a str,
    pub(super) turns: &'a Histogram,
    pub(super) window: Option<WindowCounts>,
}

/// The turn by which a share of all runs has met a goal, and its interval.
pub(super) fn by_turn(results: &Results, turns: &Histogram, percent: u32) -> [String; 2] {
    let found = turns.percentile(percent, results.runs);
    let Some(turn) = found.value else {
        // Only runs that were cut off could still get there.
        let might = u128::from(turns.runs() + results.outcomes.turn_limit) * 100;
        let is_open = might >= u128::from(results.runs) * u128::from(percent);
        let words = format!("over {}", whole(results.turn_limit));
        return [if is_open { words } else { "fewer do".into() }, String::new()];
    };
    let interval = match (found.low.unwrap_or(0), found.high) {
        (low, Some(high)) if low == high => String::new(),
        (low, Some(high)) => format!("({}–{})", whole(low), whole(high)),
        (low, None) => format!("({}+)", whole(low)),
    };
    [whole(turn), interval]
}

/// `names` is the width that the lists around it give their names.
pub(super) fn list(
    screen: &mut Screen,
    results: &Results,
    title: &str,
    paces: &[Pace<'_>],
    names: usize,
    with_windows: bool,
) {
    let cells = |pace: &Pace<'_>| {
        let [half, most] = [50, 90].map(|it| by_turn(results, pace.turns, it));
        [rate(pace.turns.runs(), results.runs), half, most]
    };
    let rows: Vec<_> = paces.iter().map(cells).collect();
    let headings = ["met in", "half by", "90% by"];
    let widest = |at: usize, part: usize| rows.iter().map(|it| width(&it[at][part])).max();
    let columns = [0, 1, 2].map(|at| {
        let [figure, interval] = [0, 1].map(|part| widest(at, part).unwrap_or(0));
        (figure, interval.max(headings[at].len().saturating_sub(figure + 1)))
    });
    let figures = columns.iter().map(|it| it.0 + 1 + it.1 + 2).sum::<usize>() - 2;
    let names = names.min(WIDTH.saturating_sub(4 + figures)).max(4);
    let chart = match WIDTH.saturating_sub(4 + names + 2 + figures).min(CHART_COLUMNS) {
        ..8 => 0,
        chart => chart,
    };
    // One far straggler would squeeze every curve against the left edge.
    let nearly_all = paces.iter().filter_map(|it| it.turns.percentile(99, it.turns.runs()).value);
    let last = nearly_all.max().unwrap_or(0).max(1);

    screen.end().left(BOLD, title, 4 + names);
    if chart > 0 {
        let axis = [format!("by turn 0–{}", whole(last)), format!("0–{}", whole(last))];
        screen.left(DIM, axis.iter().find(|it| width(it) <= chart).map_or("", |it| it), chart + 2);
    }
    for (heading, (figure, interval)) in headings.iter().zip(columns) {
        screen.left(DIM, heading, figure + 1 + interval + 2);
    }
    screen.end();
    for (pace, row) in paces.iter().zip(&rows) {
        screen.gap(2).left(PLAIN, &shortened(pace.name, names), names + 2);
        if chart > 0 {
            screen.left(BAR, curve(pace.turns, results.runs, last, chart).trim_end(), chart + 2);
        }
        for ([figure, interval], columns) in row.iter().zip(columns) {
            screen.right(PLAIN, figure, columns.0).gap(1).left(DIM, interval, columns.1 + 2);
        }
        screen.end();
        if let Some(window) = pace.window.filter(|_| with_windows) {
            let [share, interval] = rate(window.on_time, results.runs);
            let (from, to) = (whole(window.from), whole(window.to));
            let words = format!("on time, in turns {from}–{to}: {share} {interval}");
            screen.gap(4).wrapped(DIM, &words, 4, 1);
        }
    }
}

/// The share of runs that have got there, from turn 0 to `last`. Any share above 0 shows.
fn curve(turns: &Histogram, runs: u64, last: u32, columns: usize) -> String {
    const HEIGHTS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let height = |column: u64| {
        let met = turns.by((u64::from(last) * column / columns as u64) as u32);
        HEIGHTS[((met as f64 / runs as f64 * 8.0).round() as usize).max(usize::from(met > 0))]
    };
    (1..=columns as u64).map(height).collect()
}
