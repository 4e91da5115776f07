//! The comparison for a terminal.

use super::row::{Group, Row};
use super::{CompareReport, whose};
use crate::figures::whole;
use crate::layout::{BAD, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Screen, width};

/// The most changes under one heading.
const MOST: usize = 10;

/// The columns of a label, and of the three figures after it.
const LABEL: usize = 35;
const FIGURE: usize = 8;

pub(super) fn text(report: CompareReport<'_>) -> String {
    let (mut screen, call) = (Screen::default(), report.call);
    let title = format!("From {} to {}:", call.old, call.new);
    screen.flow(0, 0, &[(BOLD, &title), (PLAIN, &report.played())]);
    let mut is_cut = false;
    for compared in report.all {
        screen.end();
        if report.all.len() > 1 {
            screen.flow(0, 0, &[(BOLD, &format!("For {}", whose(compared)))]);
        }
        let mark = if compared.changes.is_empty() { (GOOD, "✓") } else { (DOUBTFUL, "!") };
        screen.flow(0, 2, &[mark, (PLAIN, &report.summary(compared))]);
        for (group, rows) in report.groups(compared) {
            let most = if call.is_verbose { usize::MAX } else { MOST };
            let shown = Row::first(&rows, most);
            heading(&mut screen, group);
            shown.iter().for_each(|row| line(&mut screen, row));
            if let more @ 1.. = rows.len() - shown.len() {
                screen.gap(2).put(DIM, &format!("… and {} more", whole(more as u64))).end();
                is_cut = true;
            }
        }
    }
    let notes =
        report.notes().into_iter().chain(is_cut.then(|| "`--verbose` lists every change.".into()));
    for (nth, note) in notes.enumerate() {
        if nth == 0 {
            screen.end();
        }
        screen.flow(0, 0, &[(DIM, &note)]);
    }
    if let Some(closing) = report.closing() {
        let mark = if report.passes() { (GOOD, "✓") } else { (BAD, "✗") };
        screen.end().flow(0, 2, &[mark, (PLAIN, &closing)]);
    }
    screen.finish()
}

fn heading(screen: &mut Screen, group: Group) {
    let [heads @ .., interval] = group.heads();
    screen.end().left(BOLD, group.title(), 2 + LABEL);
    heads.iter().for_each(|head| _ = screen.right(DIM, head, FIGURE));
    screen.gap(1).put(DIM, interval).end();
}

fn line(screen: &mut Screen, row: &Row<'_>) {
    let ([old, new, difference, interval], label) = (row.figures(), row.label().replace('`', ""));
    screen.left(BAD, if row.fails() { "✗" } else { "" }, 2).left(PLAIN, &label, LABEL);
    if width(&label) > LABEL {
        screen.end().gap(2 + LABEL);
    }
    let style = if row.is_worse() { BAD } else { BOLD };
    for (style, figure) in [(PLAIN, &old), (PLAIN, &new), (style, &difference)] {
        screen.gap(1).right(style, figure, FIGURE - 1);
    }
    screen.gap(1).put(DIM, &interval).end();
    for detail in row.details() {
        // A command is kept on one line, so that it can be copied.
        match detail.starts_with("see `") {
            true => screen.gap(4).put(DIM, &detail).end(),
            false => screen.flow(4, 4, &[(DIM, &detail)]),
        };
    }
}
