//! Pacing by chapter, loot odds and retries, as short lists.

use super::NAME_COLUMNS;
use crate::figures::{between, count, mean, rate, rough_mean, whole};
use crate::layout::{BOLD, DIM, PLAIN, Screen, WIDTH, shortened, width};
use crate::story::{Story, assumed};
use storydeck_sim::Results;

/// A name, and for each column a figure and its interval.
type Row = (String, Vec<[String; 2]>);

/// `most` is the most rows of each list.
pub(super) fn list(screen: &mut Screen, results: &Results, most: usize) {
    let Some(story) = Story::of(results) else { return };
    let runs = story.counts.runs;
    let chapters = story.chapters().map(|it| {
        let minutes = it.minutes().map_or(["–".into(), String::new()], |(mean, ends)| {
            between(mean, ends.map(|[low, high]| (low, high)).filter(|(low, high)| low < high))
        });
        let turns = rough_mean(&it.counts.turns.moments());
        (
            it.id.into(),
            vec![brief(it.counts.reached, runs), brief(it.finished(), runs), turns, minutes],
        )
    });
    let headings = ["reached in", "finished in", "turns", "minutes"];
    let headings = &headings[..if story.counts.has_minutes { 4 } else { 3 }];
    table(screen, "Chapters", headings, chapters.collect(), most);

    let loot = story.loot().map(|it| {
        let odds = if it.rolls > 0 {
            rate(it.drawn.times, it.rolls)
        } else {
            ["–".into(), "(not rolled)".into()]
        };
        (format!("{}/{}", it.roll, it.id), vec![odds, rate(it.drawn.runs, runs)])
    });
    table(screen, "Loot", &["of its rolls", "drawn in"], loot.collect(), most);
    let items =
        story.items().map(|it| (it.id.into(), vec![rate(it.runs, runs), mean(&it.per_run)]));
    table(screen, "Items", &["received in", "a run"], items.collect(), most);
    let points = story.checkpoints().map(|it| {
        (it.id.into(), vec![brief(it.reached, runs), brief(it.retried, runs), mean(&it.retries)])
    });
    table(
        screen,
        "Checkpoints",
        &["reached in", "retried in", "retries there"],
        points.collect(),
        most,
    );
    if runs < results.runs {
        screen.gap(2).put(DIM, &format!("These come from the first {}.", count(runs, "run"))).end();
    }
}

/// A rate that leaves room for others beside it.
pub(super) fn brief(hits: u64, runs: u64) -> [String; 2] {
    let [share, interval] = rate(hits, runs);
    [share, interval.replace("below ", "<").replace("above ", ">")]
}

/// Says which objectives only the simulator advanced.
pub(super) fn assumption(screen: &mut Screen, results: &Results) {
    let names =
        Vec::from_iter(assumed(&results.deck).map(|it| format!("`{}`", shortened(it.name(), 30))));
    let which = match &names[..] {
        [] => return,
        [one] => format!("objective {one} gains"),
        [one, two] => format!("objectives {one} and {two} gain"),
        [one, rest @ ..] => {
            format!("{one} and {} gain", count(rest.len() as u64, "more objective"))
        }
    };
    let them = if names.len() == 1 { "it" } else { "them" };
    let words = format!("Assumed: {which} 1 a turn, since nothing in the deck advances {them}.");
    screen.wrapped(PLAIN, &words, 0, 2);
}

fn table(screen: &mut Screen, title: &str, headings: &[&str], mut rows: Vec<Row>, most: usize) {
    if rows.is_empty() {
        return;
    }
    // Saying that one row is left out would take as much room as the row.
    let more = if rows.len() > most + 1 { rows.split_off(most).len() } else { 0 };
    let widest =
        |at: usize, part: usize| rows.iter().map(|row| width(&row.1[at][part])).max().unwrap_or(0);
    let mut columns = Vec::from_iter((0..headings.len()).map(|at| [widest(at, 0), widest(at, 1)]));
    let column = |at: usize, [figure, interval]: [usize; 2]| {
        (figure + 1 + interval).max(headings[at].len()) + 2
    };
    let all = |columns: &[[usize; 2]]| {
        (0..).zip(columns).map(|(at, &it)| column(at, it)).sum::<usize>() - 2
    };
    let longest = rows.iter().map(|row| width(&row.0)).max().unwrap_or(0);
    // Where room is short, intervals go from the left. The tables and the JSON have them all.
    for at in 0..columns.len() {
        if 4 + longest.min(8) + all(&columns) > WIDTH {
            columns[at][1] = 0;
        }
    }
    let names = longest.max(NAME_COLUMNS).min(WIDTH.saturating_sub(4 + all(&columns))).max(4);
    screen.end().left(BOLD, title, 4 + names);
    for (at, heading) in headings.iter().enumerate() {
        screen.left(DIM, heading, column(at, columns[at]));
    }
    screen.end();
    for (name, cells) in &rows {
        screen.gap(2).left(PLAIN, &shortened(name, names), names + 2);
        for (at, ([figure, interval], &widths)) in cells.iter().zip(&columns).enumerate() {
            let interval = if widths[1] > 0 { interval } else { "" };
            screen.right(PLAIN, figure, widths[0]).gap(1).left(
                DIM,
                interval,
                column(at, widths) - widths[0] - 1,
            );
        }
        screen.end();
    }
    if more > 0 {
        screen.gap(2).put(DIM, &format!("and {} more", whole(more as u64))).end();
    }
}
