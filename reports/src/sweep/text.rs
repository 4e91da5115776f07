//! Draws a sweep in a terminal: bars for one knob, a shaded grid for two, and a ranking.

use storydeck_sim::balance::Reading;

use super::{SweepReport, change, label, wanted};
use crate::figures::count;
use crate::layout::{BAR, BOLD, DIM, GOOD, PLAIN, Screen, WIDTH, bar, shortened, width};

const BAR_COLUMNS: usize = 20;
const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const SHADES: [&str; 5] = ["·", "░", "▒", "▓", "█"];
/// The most rows of a list of figures or knobs, and the most names in a sentence.
const ROWS: usize = 16;

pub(super) fn text(report: SweepReport<'_>) -> String {
    let (mut screen, call) = (Screen::default(), report.call);
    screen.flow(0, 0, &[(BOLD, &format!("{}:", report.title())), (PLAIN, &report.played())]).end();
    screen.flow(0, 0, &[(PLAIN, &report.summary())]).end();
    let shown = report.shown();
    let (in_full, others) =
        shown.split_at(if call.is_chosen { shown.len() } else { shown.len().min(1) });
    for &figure in in_full {
        match call.knobs.len() {
            _ if call.is_ranking => ranking(report, &mut screen),
            1 => curve(report, figure, &mut screen),
            _ => heat(report, figure, &mut screen),
        }
        screen.end();
    }
    rest(report, others, &mut screen);
    let intervals = match call.knobs.len() {
        2 if !call.is_ranking => "± and brackets hold 95% intervals.",
        _ => "Brackets hold 95% intervals. A change is measured on the same seeds.",
    };
    let more = if others.is_empty() { "" } else { "`--figure NAME` shows any one in full." };
    screen.put(DIM, intervals).end().flow(
        0,
        0,
        &[(DIM, more), (DIM, "`--out DIR` writes a page.")],
    );
    screen.finish()
}

fn heading(report: SweepReport<'_>, figure: usize, screen: &mut Screen) {
    let figure = &report.call.figures[figure];
    let mark = if report.call.is_ranking { "" } else { "✓ " };
    let expected = figure.expected.map(|it| format!("({mark}expected: {})", wanted(it)));
    screen.flow(0, 2, &[(BOLD, &label(figure, "")), (DIM, &expected.unwrap_or_default())]);
}

fn is_expected(report: SweepReport<'_>, figure: usize, reading: &Reading) -> bool {
    let expected = report.call.figures[figure].expected;
    expected.is_some_and(|[least, most]| (least..=most).contains(&reading.estimate.value))
}

fn widest(values: &[f64]) -> usize {
    values.iter().map(|it| it.to_string().len()).max().unwrap_or(0)
}

fn curve(report: SweepReport<'_>, figure: usize, screen: &mut Screen) {
    let (knob, values) = (&report.call.knobs[0], &report.call.values[0]);
    let (is_share, top) = (report.call.figures[figure].is_share(), report.span(figure)[1]);
    let columns = widest(values);
    let bars = BAR_COLUMNS.saturating_sub(columns.saturating_sub(5)).max(4);
    heading(report, figure, screen);
    screen.gap(2).left(DIM, &shortened(&knob.name.text, bars + columns + 4), bars + columns + 6);
    screen.left(DIM, if is_share { "  of runs" } else { "  on average" }, 24);
    screen.put(DIM, if is_share { "change, in points" } else { "change" }).end();
    for (point, value) in values.iter().enumerate() {
        let is_now = *value == knob.value;
        screen.gap(2).right(if is_now { BOLD } else { PLAIN }, &value.to_string(), columns);
        screen.gap(1).left(BOLD, if is_now { "now" } else { "" }, 4);
        let Some(reading) = report.reading(point, figure) else {
            screen.put(DIM, "the deck does not load").end();
            continue;
        };
        let share = if top > 0.0 { reading.estimate.value / top } else { 0.0 };
        let ([value, interval], [by, ends]) = (report.value(reading), change(reading));
        screen.left(BAR, &bar(share, bars), bars + 1);
        screen.left(GOOD, if is_expected(report, figure, reading) { "✓" } else { "" }, 1);
        screen.right(PLAIN, &value, 7).gap(1).left(DIM, &interval, 15);
        if !is_now {
            screen.right(if reading.is_clear { PLAIN } else { DIM }, &by, 6).gap(1).put(DIM, &ends);
        }
        screen.end();
    }
}

fn heat(report: SweepReport<'_>, figure: usize, screen: &mut Screen) {
    let (knobs, values) = (&report.call.knobs, &report.call.values);
    let [least, most] = report.span(figure);
    let scale = if report.call.figures[figure].is_share() { 100.0 } else { 1.0 };
    let places = usize::from(most * scale < 30.0);
    let cell = |reading: &Reading| {
        let it = reading.estimate;
        let unit = 10_f64.powi(places as i32);
        let half = ((it.high - it.value).max(it.value - it.low) * scale * unit).ceil() / unit;
        format!("{:.places$}±{half:.places$}", it.value * scale)
    };
    let name = |knob: usize, value: f64| {
        format!("{}{value}", if value == knobs[knob].value { "*" } else { "" })
    };
    let side = widest(&values[0]) + 3;
    let cells = report.readings(figure).map(|it| width(&cell(it))).max().unwrap_or(0);
    let columns = cells.max(widest(&values[1])) + 3;
    heading(report, figure, screen);
    let unit = if scale > 1.0 { "In % of runs." } else { "On average." };
    let axes = format!(
        "{unit} Down: `{}`. Across: `{}`. * is the deck's own value.",
        knobs[0].name.text, knobs[1].name.text
    );
    screen.flow(2, 2, &[(DIM, &axes)]);
    let across = Vec::from_iter(0..values[1].len());
    for across in across.chunks((WIDTH.saturating_sub(side) / columns).max(1)) {
        screen.gap(side);
        for &column in across {
            screen.gap(2).left(BOLD, &name(1, values[1][column]), columns - 2);
        }
        screen.end();
        for (row, &value) in values[0].iter().enumerate() {
            screen.right(BOLD, &name(0, value), side);
            for &column in across {
                let Some(reading) = report.reading(row * values[1].len() + column, figure) else {
                    screen.gap(2).left(DIM, "–", columns - 2);
                    continue;
                };
                let share =
                    (reading.estimate.value - least) / (most - least).max(f64::MIN_POSITIVE);
                let (text, is_good) = (cell(reading), is_expected(report, figure, reading));
                screen.gap(1).put(BAR, SHADES[(share * 4.0).round() as usize]).put(PLAIN, &text);
                screen.left(GOOD, if is_good { "✓" } else { "" }, columns - 2 - width(&text));
            }
            screen.end();
        }
    }
}

/// A line for each of the other figures that moves.
fn rest(report: SweepReport<'_>, figures: &[usize], screen: &mut Screen) {
    let (moved, still): (Vec<usize>, Vec<_>) = figures.iter().partition(|&&it| report.moves(it));
    let (values, is_curve) = (&report.call.values[0], report.call.knobs.len() == 1);
    let points = report.swept.points.len();
    let names = if is_curve { 27 } else { 39 };
    if !moved.is_empty() {
        let ends = match is_curve {
            true => [values[0], values[points - 1]].map(|value| format!("at {value}")),
            false => ["at its least", "at its most"].map(String::from),
        };
        screen.left(BOLD, "Also moved", 42).left(DIM, &ends[0], 19).put(DIM, &ends[1]).end();
    }
    for &figure in moved.iter().take(ROWS) {
        let [least, most] = report.span(figure);
        screen.gap(2).left(
            PLAIN,
            &shortened(&label(&report.call.figures[figure], ""), names - 1),
            names,
        );
        let ends = if is_curve {
            let spark = |nth: usize| {
                let reading =
                    report.reading(nth * (points - 1) / (points.min(11) - 1).max(1), figure);
                let height = |it: &Reading| {
                    (it.estimate.value - least) / (most - least).max(f64::MIN_POSITIVE)
                };
                reading.map_or(' ', |it| SPARKS[(height(it) * 7.0).round() as usize])
            };
            screen.left(BAR, &String::from_iter((0..points.min(11)).map(spark)), 12);
            [0, points - 1].map(|point| report.reading(point, figure))
        } else {
            [least, most].map(|end| report.readings(figure).find(|it| it.estimate.value == end))
        };
        for end in ends {
            let [value, interval] =
                end.map_or(["–".into(), String::new()], |it| report.value(it));
            screen.right(PLAIN, &value, 6).gap(1).left(DIM, &interval, 12);
        }
        screen.end();
    }
    if let more @ 1.. = moved.len().saturating_sub(ROWS) {
        screen.gap(2).put(DIM, &format!("and {}", count(more as u64, "other figure"))).end();
    }
    let still = Vec::from_iter(still.iter().map(|&it| label(&report.call.figures[it], "")));
    listed("No clear change:", &still, screen);
    if !figures.is_empty() {
        screen.end();
    }
}

fn listed(lead: &str, names: &[String], screen: &mut Screen) {
    let (first, rest) = names.split_at(names.len().min(ROWS / 2));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    if !first.is_empty() {
        screen.flow(0, 2, &[(PLAIN, lead), (DIM, &format!("{}{more}.", first.join(", ")))]);
    }
}

fn ranking(report: SweepReport<'_>, screen: &mut Screen) {
    const SIDE: usize = 8;
    let (ranking, knobs) = (report.ranking(), &report.call.knobs);
    let clear = ranking.iter().filter(|it| it.is_clear).count();
    let (shown, rest) = ranking.split_at(clear.clamp(ROWS / 2, ROWS).min(ranking.len()));
    let readings = shown.iter().flat_map(|it| it.ends).filter_map(|end| end.1);
    let top = readings.map(|it| it.change.value.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let turn = |knob: usize, value: f64| format!("{} → {value}", knobs[knob].value);
    let turns = shown.iter().flat_map(|it| it.ends.map(|end| width(&turn(it.knob, end.0))));
    let turns = turns.max().unwrap_or(0) + 1;
    let names = shown.iter().map(|it| width(&knobs[it.knob].name.text)).max().unwrap_or(0);
    let names = names.min(35_usize.saturating_sub(turns).max(8)) + 2;
    heading(report, 0, screen);
    let unit = if report.call.figures[0].is_share() { "change, in points" } else { "change" };
    screen.gap(names + turns + 2 * SIDE + 4).put(DIM, unit).end();
    for rank in shown {
        let (knob, style) = (&knobs[rank.knob], if rank.is_clear { PLAIN } else { DIM });
        let mut name = shortened(&knob.name.text, names - 2);
        for (value, reading) in rank.ends.into_iter().filter(|end| end.0 != knob.value) {
            screen.gap(2).left(style, &std::mem::take(&mut name), names);
            screen.left(style, &turn(rank.knob, value), turns);
            let Some(reading) = reading else {
                screen.put(DIM, "the deck does not load").end();
                continue;
            };
            let blocks =
                "█".repeat((reading.change.value.abs() / top * SIDE as f64).round() as usize);
            let (left, right) =
                if reading.change.value < 0.0 { (&*blocks, "") } else { ("", &*blocks) };
            let [by, ends] = change(reading);
            screen.right(BAR, left, SIDE).put(DIM, "│").left(BAR, right, SIDE);
            screen.right(style, &by, 6).gap(1).put(DIM, &ends).end();
        }
    }
    let names = |ranks: &[super::Rank<'_>], is_clear: bool| {
        let ranks = ranks.iter().filter(|it| it.is_clear == is_clear);
        Vec::from_iter(ranks.map(|it| knobs[it.knob].name.text.to_string()))
    };
    listed("Less, but clearly:", &names(rest, true), screen);
    listed("No more than noise could:", &names(&ranking, false), screen);
}
