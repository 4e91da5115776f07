//! The terminal summary: one screen, which leads with what is wrong.

mod pacing;
mod players;
mod story;

use polars::prelude::{col, lit};
use storydeck_sim::Moments;

use crate::figures::{count, mean, rate, whole};
use crate::json::goals;
use crate::layout::{
    BAD, BAR, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Screen, WIDTH, bar, shortened, width,
};
use crate::problems::{Problem, problems, stops};
use crate::tables::{self, ranked};
use crate::{Report, ReportError};
use pacing::Pace;

/// The lines of a screen. Lists are cut short until the summary fits.
const HEIGHT: usize = 40;

/// The most rows that any list has.
const ROWS: usize = 8;

/// The most rows of the least and of the most seen cards.
const CARD_ROWS: usize = 5;

/// The fewest columns that names are given.
const NAME_COLUMNS: usize = 15;

const BAR_COLUMNS: usize = 10;

const FOOTNOTE: &str = "Brackets hold 95% intervals. `--out DIR` writes the whole report.";

struct Section<'a> {
    title: &'static str,
    /// The headings of the rate and of the mean.
    headings: [&'static str; 2],
    rows: Vec<Row<'a>>,
    /// How many rows there could be, where leaving some out needs saying.
    total: Option<usize>,
}

struct Row<'a> {
    name: &'a str,
    runs: u64,
    mean: Moments,
}

pub(crate) fn summary(report: Report<'_>) -> Result<String, ReportError> {
    if !report.others.is_empty() {
        return Ok(players::summary(report));
    }
    // What a player with a style passes by is no fault of the deck.
    let problems = if report.results.player.is_random() { problems(report) } else { stops(report) };
    let (sections, paces) = (sections(report)?, paces(report)?);
    // Details of each problem, rows of goals, rows of cards, and whether windows get a line.
    let roomy = [CARD_ROWS, 4, 3, 2].map(|cards| (3, ROWS, cards, true));
    let tight = [(3, ROWS, 3), (3, 6, 3), (2, 5, 2), (1, 4, 2), (1, 3, 1), (1, 2, 1)];
    let sizes = roomy.into_iter().chain(tight.map(|it| (it.0, it.1, it.2, false)));
    // If that is not enough, the mildest problems lose their last detail, one by one.
    let all = problems.len();
    let tries = sizes.map(|size| (all, size));
    let tries = tries.chain((0..all).rev().map(|detailed| (detailed, (1, 2, 1, false))));
    // Chapters, loot and checkpoints come on top of the screen, and crowd nothing out.
    let mut screen = Screen::default();
    story::list(&mut screen, report.results, ROWS);
    let story_lines = screen.lines();
    for (detailed, (details, goals, cards, windows)) in tries {
        screen = Screen::default();
        heading(&mut screen, report);
        list_problems(&mut screen, &problems, detailed, details);
        all_clear(&mut screen, report, &problems);
        list_sections(&mut screen, report, (&sections, &paces), [goals, cards], windows);
        if screen.lines() <= HEIGHT + story_lines {
            break;
        }
    }
    Ok(screen.finish())
}

/// The objectives, or in a deck with none the endings, the commonest first.
fn paces(report: Report<'_>) -> Result<Vec<Pace<'_>>, ReportError> {
    let (results, deck) = (report.results, &report.results.deck);
    if results.objectives.is_empty() {
        let order =
            ranked(&tables::endings(report)?, col("runs").gt(lit(0)), &["runs"], true, ROWS)?;
        let pace = |at: usize| {
            let name = deck.endings().nth(at)?.name();
            Some(Pace { name, turns: &results.endings[at], window: results.ending_window(at) })
        };
        return Ok(order.into_iter().filter_map(pace).collect());
    }
    let order = ranked(&tables::objectives(report)?, lit(true), &["met_runs"], true, ROWS)?;
    let pace = |at: usize| {
        let name = deck.objectives().nth(at)?.name();
        Some(Pace { name, turns: &results.objectives[at], window: results.objective_window(at) })
    };
    Ok(order.into_iter().filter_map(pace).collect())
}

/// The endings, and then the cards.
fn sections(report: Report<'_>) -> Result<Vec<Section<'_>>, ReportError> {
    let (results, deck) = (report.results, &report.results.deck);
    let names: Vec<_> = deck.endings().map(|it| it.name()).collect();
    let row = |at: usize| Row {
        name: names[at],
        runs: results.endings[at].runs(),
        mean: results.endings[at].moments(),
    };
    let mut order = ranked(&tables::endings(report)?, lit(true), &["runs"], true, ROWS)?;
    // An ending that nobody wrote is of no interest unless runs come to it.
    let unused = goals::endings(results).find(|it| it.is_implied && it.turns.runs() == 0);
    order.retain(|&at| unused.is_none_or(|it| it.index != at));
    let endings = Section {
        title: "Endings",
        headings: ["reached in", "on turn"],
        rows: order.into_iter().map(row).collect(),
        total: Some(names.len() - usize::from(unused.is_some())),
    };

    // Cards that were never played stand among the problems.
    let (table, names) =
        (tables::cards(report)?, deck.cards().map(|card| card.name()).collect::<Vec<_>>());
    let seen = |by: &[&str], descending, most| {
        ranked(&table, col("played_runs").gt(lit(0)), by, descending, most)
    };
    let played = results.cards.iter().filter(|counts| counts.played.runs > 0).count();
    let cards = |title, order: Vec<usize>, total| {
        let row = |at: usize| Row {
            name: names[at],
            runs: results.cards[at].played.runs,
            mean: results.cards[at].plays,
        };
        Section {
            title,
            headings: ["played in", "plays a run"],
            rows: order.into_iter().map(row).collect(),
            total,
        }
    };
    let [title, least_title, most_title] = match has_passages(deck) {
        true => ["Passages", "Least seen passages", "Most seen passages"],
        false => ["Cards", "Least seen cards", "Most seen cards"],
    };
    let mut least = seen(&["played_runs", "plays"], false, 2 * CARD_ROWS)?;
    if played <= ROWS {
        return Ok(vec![endings, cards(title, least, Some(played))]);
    }
    // By plays, since every opener is seen in all runs and no player tires of it.
    let mut most = seen(&["plays", "played_runs"], true, CARD_ROWS.min(played / 2))?;
    most.retain(|&card| results.cards[card].played.times > results.cards[card].played.runs);
    least.retain(|card| !most.contains(card));
    Ok(vec![endings, cards(least_title, least, None), cards(most_title, most, None)])
}

fn heading(screen: &mut Screen, report: Report<'_>) {
    let results = report.results;
    let who = match report.others.len() {
        0 => format!("the {} player", shortened(results.player.name(), 30)),
        others => format!("each of {} players", others + 1),
    };
    let facts = format!(
        "{}, {} by {who}, seed {}",
        crate::story::size(&results.deck),
        count(results.runs, "run"),
        results.seed
    );
    if let Some(title) = results.deck.title() {
        let room = WIDTH.saturating_sub(width(&facts) + 2);
        if room >= width(title) {
            screen.put(BOLD, &shortened(title, room)).put(PLAIN, ": ");
        } else {
            screen.put(BOLD, &shortened(title, WIDTH)).end();
        }
    }
    screen.wrapped(PLAIN, &facts, 0, 2);
    let last = report.others.last().unwrap_or(results);
    if last.runs < last.runs_wanted {
        let words = match report.others {
            [] => format!("Stopped early: {} were asked for.", whole(last.runs_wanted)),
            _ => format!("Stopped early: {} made {}.", last.player.name(), count(last.runs, "run")),
        };
        screen.wrapped(DOUBTFUL, &words, 0, 1);
    }
    screen.end();
}

fn has_passages(deck: &storydeck_engine::Deck) -> bool {
    storydeck_engine::internal::tables(deck).has_passages
}

/// Says so if there is no problem, and how many cards a player with a style passed by.
fn all_clear(screen: &mut Screen, report: Report<'_>, problems: &[Problem]) {
    let results = report.results;
    let unplayed = results.cards.iter().filter(|counts| counts.played.runs == 0).count() as u64;
    if problems.is_empty() {
        let all = if unplayed == 0 && !results.cards.is_empty() {
            if has_passages(&results.deck) {
                ", and every passage was played"
            } else {
                ", and every card was played"
            }
        } else {
            ""
        };
        screen
            .put(GOOD, "✓")
            .put(PLAIN, &format!(" No run met a dead end or an error{all}."))
            .end();
    }
    if unplayed > 0 && !results.player.is_random() {
        let cards = count(unplayed, "card");
        let words = format!("This player passed by {cards}, which may be only its style.");
        screen.gap(2).put(DIM, &words).end();
    }
}

fn list_problems(screen: &mut Screen, problems: &[Problem], detailed: usize, details: usize) {
    for (nth, problem) in problems.iter().enumerate() {
        let (style, mark) = if problem.is_grave { (BAD, "✗") } else { (DOUBTFUL, "!") };
        screen.put(style, mark).gap(1).wrapped(BOLD, &problem.headline, 2, 2);
        for detail in problem.details.iter().take(if nth < detailed { details } else { 0 }) {
            screen.gap(2).put(DIM, "-").gap(1).wrapped(PLAIN, detail, 4, 3);
        }
    }
}

fn list_sections(
    screen: &mut Screen,
    report: Report<'_>,
    (sections, paces): (&[Section<'_>], &[Pace<'_>]),
    [goals, cards]: [usize; 2],
    with_windows: bool,
) {
    let results = report.results;
    let shown = |section: &Section<'_>| {
        section.rows.len().min(if section.total.is_some() { goals } else { cards })
    };
    let rows = || sections.iter().flat_map(|section| &section.rows[..shown(section)]);
    let cells = |row: &Row<'_>| [rate(row.runs, results.runs), mean(&row.mean)].concat();
    let mut columns = [0; 4];
    for row in rows() {
        columns
            .iter_mut()
            .zip(cells(row))
            .for_each(|(column, cell)| *column = width(&cell).max(*column));
    }
    let [share, interval, average, spread] = columns;
    let figures = |mean: usize| share + 1 + interval + 2 + mean.max("plays a run".len());
    // Over many millions of runs, rare things take so many digits that something has to go.
    let has_spread = 4 + NAME_COLUMNS + figures(average + 1 + spread) <= WIDTH;
    let figures = figures(if has_spread { average + 1 + spread } else { average });
    let paces = &paces[..paces.len().min(goals)];
    let longest = rows()
        .map(|row| row.name)
        .chain(paces.iter().map(|it| it.name))
        .map(width)
        .max()
        .unwrap_or(0);
    let names = longest.min(WIDTH.saturating_sub(figures + 4)).max(NAME_COLUMNS);
    // Bars give way to long names.
    let bars = if 4 + names + BAR_COLUMNS + 1 + figures <= WIDTH { BAR_COLUMNS + 1 } else { 0 };

    for (nth, section) in sections.iter().enumerate() {
        if nth == 1 && !paces.is_empty() {
            let title = if results.objectives.is_empty() { "Pacing" } else { "Objectives" };
            pacing::list(screen, results, title, paces, names, with_windows);
            if let more @ 1.. = results.objectives.len().saturating_sub(paces.len()) {
                screen.gap(2).put(DIM, &format!("and {} more", whole(more as u64))).end();
            }
        }
        if nth == 1 {
            story::list(screen, results, ROWS);
        }
        if section.rows.is_empty() {
            continue;
        }
        screen.end().left(BOLD, section.title, 4 + names + bars);
        screen
            .left(DIM, section.headings[0], share + 1 + interval + 2)
            .put(DIM, section.headings[1])
            .end();
        for row in &section.rows[..shown(section)] {
            let cells = cells(row);
            screen.gap(2).left(PLAIN, &shortened(row.name, names), names + 2);
            if bars > 0 {
                screen.left(BAR, &bar(row.runs as f64 / results.runs as f64, BAR_COLUMNS), bars);
            }
            screen.right(PLAIN, &cells[0], share).gap(1).left(DIM, &cells[1], interval + 2);
            screen.right(PLAIN, &cells[2], average).gap(1);
            screen.put(DIM, if has_spread { &cells[3] } else { "" }).end();
        }
        if let Some(more @ 1..) = section.total.map(|total| total - shown(section)) {
            screen.gap(2).put(DIM, &format!("and {} more", whole(more as u64))).end();
        }
    }

    let [average, spread] = mean(&results.lengths.moments());
    let lengths = match results.lengths.range().unwrap_or_default() {
        (fewest, most) if fewest == most => format!("Every run lasted {}", count(most, "turn")),
        (fewest, most) => format!(
            "Runs lasted {} to {} turns, {average} {spread} on average",
            whole(fewest),
            whole(most)
        ),
    };
    let endless = if results.endings.is_empty() { "; the deck has no endings" } else { "" };
    screen.end().wrapped(PLAIN, &format!("{lengths}{endless}."), 0, 2);
    story::assumption(screen, results);
    screen.put(DIM, FOOTNOTE).end();
}
