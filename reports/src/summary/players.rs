//! Several players side by side.

use std::cmp::Reverse;

use storydeck_sim::{Histogram, Results};

use super::pacing::by_turn;
use super::story::{assumption, brief};
use super::{FOOTNOTE, NAME_COLUMNS, ROWS, heading, list_problems};
use crate::Report;
use crate::figures::{rough_mean, whole};
use crate::layout::{BOLD, DIM, GOOD, PLAIN, Screen, WIDTH, shortened, width};
use crate::problems::{Problem, stops};
use crate::story::{Chapter, Story};

/// Figures are set flush right in this many columns, which `41.2%` fills.
const FIGURE_COLUMNS: usize = 5;

/// A title, its rows with a figure and an interval for each player, and how many rows are left out.
struct Table<'a>(&'static str, Vec<(&'a str, Vec<[String; 2]>)>, usize);

pub(super) fn summary(report: Report<'_>) -> String {
    let mut screen = Screen::default();
    heading(&mut screen, report);
    // What one player passes by is its style, and no fault of the deck.
    let named = |report: Report<'_>| {
        let player = shortened(report.results.player.name(), 30);
        let name =
            move |it: Problem| Problem { headline: format!("{player}: {}", it.headline), ..it };
        stops(report).into_iter().map(name).collect::<Vec<_>>()
    };
    let problems: Vec<_> = report.each_player().flat_map(named).collect();
    if problems.is_empty() {
        screen.put(GOOD, "✓").put(PLAIN, " No run met a dead end or an error.").end();
    } else {
        list_problems(&mut screen, &problems, 3, 1);
    }

    let players: Vec<_> = report.each_player().map(|it| it.results).collect();
    let tables = tables(&players);
    let rows = || tables.iter().flat_map(|table| &table.1);
    let column = rows().flat_map(|row| &row.1).map(|it| width(&it.join(" "))).max().unwrap_or(0);
    let column = column.max(FIGURE_COLUMNS + " (10.0–11.0)".chars().count()) + 2;
    // Those that do not fit across go on below.
    let across = ((WIDTH - 2 - NAME_COLUMNS) / column).clamp(1, players.len());
    let across = players.len().div_ceil(players.len().div_ceil(across));
    let room = (WIDTH - 2).saturating_sub(across * column).max(4);
    let names = rows().map(|row| width(row.0)).max().unwrap_or(0).max(NAME_COLUMNS).min(room);
    let column = column.max(((WIDTH - 2 - names) / across).min(24));
    for first in (0..players.len()).step_by(across) {
        let shown = first..players.len().min(first + across);
        for Table(title, rows, more) in tables.iter().filter(|table| !table.1.is_empty()) {
            screen.end().left(BOLD, title, 4 + names);
            for results in &players[shown.clone()] {
                screen.left(BOLD, &shortened(results.player.name(), column - 2), column);
            }
            screen.end();
            for (name, cells) in rows {
                screen.gap(2).left(PLAIN, &shortened(name, names), names + 2);
                for [figure, interval] in &cells[shown.clone()] {
                    let used = width(figure).max(FIGURE_COLUMNS).min(column - 3 - width(interval));
                    screen.right(PLAIN, figure, used).gap(1);
                    screen.left(DIM, interval, column - 1 - used.max(width(figure)));
                }
                screen.end();
            }
            if *more > 0 {
                screen.gap(2).put(DIM, &format!("and {} more", whole(*more as u64))).end();
            }
        }
    }
    assumption(screen.end(), report.results);
    screen.put(DIM, FOOTNOTE).end();
    screen.finish()
}

fn tables<'a>(players: &[&'a Results]) -> [Table<'a>; 6] {
    type Goals = fn(&Results) -> &[Histogram];
    type Cell = fn(&Results, &Histogram) -> [String; 2];
    let goals = |title, names: &[&'a str], of: Goals, cell: Cell| {
        // By the player who gets there most, so that a seeker's goal is never left out.
        let most = |at: usize| players.iter().map(|it| of(it)[at].runs()).max();
        let mut order: Vec<_> = (0..names.len()).collect();
        order.sort_by_cached_key(|&at| Reverse(most(at)));
        order.truncate(ROWS);
        order.sort_unstable();
        let row =
            |&at: &usize| (names[at], players.iter().map(|it| cell(it, &of(it)[at])).collect());
        Table(title, order.iter().map(row).collect(), names.len() - order.len())
    };
    let deck = &players[0].deck;
    let endings: Vec<_> = deck.endings().map(|it| it.name()).collect();
    let objectives: Vec<_> = deck.objectives().map(|it| it.name()).collect();
    let share: Cell = |results, turns| brief(turns.runs(), results.runs);
    let stories = Vec::from_iter(players.iter().filter_map(|it| Story::of(it)));
    let chapters = |title, cell: fn(Story<'_>, Chapter<'_>) -> [String; 2]| {
        let all = Vec::from_iter(stories.first().into_iter().flat_map(|it| it.chapters()));
        let cells =
            |at| stories.iter().filter_map(|&it| Some(cell(it, it.chapters().nth(at)?))).collect();
        let rows = all.iter().enumerate().take(ROWS).map(|(at, chapter)| (chapter.id, cells(at)));
        Table(title, rows.collect(), all.len().saturating_sub(ROWS))
    };
    let each = |cell: fn(&Results) -> [String; 2]| players.iter().map(|it| cell(it)).collect();
    let ever = |results: &Results| {
        let played = results.cards.iter().filter(|it| it.played.runs > 0).count();
        [whole(played as u64), format!("of {}", whole(results.cards.len() as u64))]
    };
    let runs = vec![
        ("turns a run", each(|it| rough_mean(&it.lengths.moments()))),
        ("cards a run", each(|it| rough_mean(&it.cards_seen))),
        ("cards in any", each(ever)),
    ];
    [
        goals("Endings", &endings, |it| &it.endings, share),
        goals("Objectives", &objectives, |it| &it.objectives, share),
        goals("Half by turn", &objectives, |it| &it.objectives, |it, turns| by_turn(it, turns, 50)),
        chapters("Chapters finished", |story, it| brief(it.finished(), story.counts.runs)),
        chapters("Turns in chapter", |_, it| rough_mean(&it.counts.turns.moments())),
        Table("Runs", runs, 0),
    ]
}
