//! Markdown, for a comment on a pull request.

use super::row::Row;
use super::{CompareReport, whose};
use crate::check::markdown::{code, prose};
use crate::figures::whole;
use crate::layout::shortened;

/// The most changes under one heading.
const MOST: usize = 15;

/// No row is begun past this many bytes, since GitHub refuses a comment of over 65,536 characters.
const BYTES: usize = 30_000;

/// The most characters of one sentence. Escaped, it may be eight times as long.
const LONGEST: usize = 600;

pub(super) fn text(report: CompareReport<'_>) -> String {
    let call = report.call;
    let [old, new] = [&call.old, &call.new].map(|it| code(&shortened(it, 100)));
    let mut text = format!("## storydeck: from {old} to {new}\n");
    if let Some(closing) = report.closing() {
        text += &format!("\n**{}**\n", bounded(&closing));
    }
    let (most, bytes) = if call.is_verbose { (usize::MAX, usize::MAX) } else { (MOST, BYTES) };
    for compared in report.all {
        if report.all.len() > 1 {
            text += &format!("\n### For {}\n", prose(&whose(compared)));
        }
        text += &format!("\n{}\n", prose(&report.summary(compared)));
        for (group, rows) in report.groups(compared) {
            let heads = group.heads().join(" | ");
            text += &format!("\n| {} | {heads} |\n|---|--:|--:|--:|---|\n", group.title());
            let mut more = rows.len();
            for row in Row::first(&rows, most) {
                if text.len() < bytes {
                    text += &line(&row);
                    more -= 1;
                }
            }
            if more > 0 {
                text += &format!("| … and {} more | | | | |\n", whole(more as u64));
            }
        }
    }
    for note in report.notes() {
        text += &format!("\n{}\n", if call.is_verbose { prose(&note) } else { bounded(&note) });
    }
    text + &format!("\n<sub>{}.</sub>\n", bounded(&report.played()))
}

fn bounded(text: &str) -> String {
    prose(&shortened(text, LONGEST))
}

fn line(row: &Row<'_>) -> String {
    let [old, new, difference, interval] = row.figures();
    let mark = if row.fails() { "**denied:** " } else { "" };
    let details = row.details().into_iter().map(|it| format!("<br><sub>{}</sub>", cell(&it)));
    let (label, details) = (cell(&row.label()), String::from_iter(details));
    format!("| {mark}{label}{details} | {old} | {new} | **{difference}** | {interval} |\n")
}

/// A bar ends a cell even within code, and renderers disagree on how to escape one there. So text
/// that holds a bar has no code.
fn cell(text: &str) -> String {
    match text.contains('|') {
        true => bounded(&text.replace('`', "'")).replace(r"\|", "&#124;"),
        false => bounded(text),
    }
}
