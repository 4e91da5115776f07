//! The comparison as one page. The changes are plain HTML, and `page/compare.js` draws the charts.

use storydeck_sim::Compared;

use super::row::{Group, Row};
use super::{CompareReport, json, whose};
use crate::figures::whole;
use crate::page::markup::{code, escaped, prose, sentence};
use crate::page::shell::{COMPARE_SCRIPT, Frame};

/// Under one heading: how many changes are in sight, and how many the page holds.
const IN_SIGHT: usize = 12;
const MOST: usize = 500;

pub(super) fn page(report: CompareReport<'_>) -> String {
    let call = report.call;
    let title = escaped(report.all[0].decks[1].title().unwrap_or(&call.new));
    let tone = match report.rows().next() {
        _ if !report.passes() || report.rows().any(|row| row.is_worse()) => "bad",
        Some(_) => "warn",
        None => "good",
    };
    let is_alone = report.all.len() == 1;
    let verdict = match (is_alone, report.rows().count()) {
        (true, _) => report.summary(&report.all[0]),
        (false, 0) => "No change was found, for any of the players.".into(),
        (false, changes) => {
            format!("The players find {} changes between them.", whole(changes as u64))
        }
    };
    let notes = report.closing().into_iter().chain(report.notes());
    let notes = String::from_iter(notes.map(|it| format!("<p>{}</p>\n", prose(&it))));
    let mut changes = String::new();
    for compared in report.all {
        if !is_alone {
            let summary = prose(&report.summary(compared));
            changes += &format!(
                "<p class=\"lead\"><b>For {}.</b> {summary}</p>\n",
                escaped(&whose(compared))
            );
        }
        changes += &tables(report, compared);
    }
    if !changes.is_empty() {
        changes = format!(
            "<section id=\"changes\">\n<h2>What moved</h2>\n<p class=\"note\">The largest first. A point is one \
             run in a hundred. Noise, and changes too small to matter, are left out.</p>\n{changes}</section>\n"
        );
    }
    let main = format!(
        r#"<header id="top">
<h1>{title}</h1>
<p class="muted">From {old} to {new} · {played}</p>
<p class="verdict {tone}"><span>{verdict}</span></p>
{notes}</header>
{changes}<p id="unscripted" class="note">The charts need scripts. If they do not appear, open this file in a current web browser.</p>
"#,
        old = code(&call.old),
        new = code(&call.new),
        played = escaped(&report.played()),
        verdict = prose(&verdict),
    );
    // The charts are of endings, objectives and whole runs.
    let mut document = json::document(report);
    let mut is_charted = report.rows().map(|row| !matches!(row.kind(), "card" | "chapter"));
    document.changes.retain(|_| is_charted.next() == Some(true));
    document.renamed.clear();
    Frame {
        title: &format!("{title}: what changed"),
        main: &main,
        about: "Brackets, thin lines on bars and the shade around a share hold 95% intervals.",
        command: None,
        data: &[("compare", crate::page::packed(&document))],
        script: COMPARE_SCRIPT,
    }
    .html()
}

fn tables<'a>(report: CompareReport<'a>, compared: &'a Compared) -> String {
    let most = if report.call.is_verbose { usize::MAX } else { MOST };
    let panel = |(group, all): (Group, Vec<Row<'_>>)| {
        let rows = Row::first(&all, most);
        let (seen, folded) =
            rows.split_at(if rows.len() > IN_SIGHT + 3 { IN_SIGHT } else { rows.len() });
        let mut html = format!(
            "<div class=\"panel moved\"><h3>{}</h3>\n{}",
            group.title(),
            table(group, seen)
        );
        if !folded.is_empty() {
            let (more, table) = (whole(folded.len() as u64), table(group, folded));
            html += &format!(
                "<details class=\"fold\"><summary>{more} more</summary>\n{table}</details>\n"
            );
        }
        if let more @ 1.. = all.len() - rows.len() {
            let (flag, more) = (code("--verbose"), whole(more as u64));
            html += &format!("<p class=\"note\">{flag} lists {more} more.</p>\n");
        }
        html + "</div>\n"
    };
    report.groups(compared).into_iter().map(panel).collect()
}

fn table(group: Group, rows: &[Row<'_>]) -> String {
    let unit = group.heads()[2];
    format!(
        "<table><thead><tr><th scope=\"col\"><span class=\"unseen\">What</span></th><th scope=\"col\" class=\"number\">Old</th>\
         <th scope=\"col\" class=\"number\">New</th><th scope=\"col\" class=\"number\">Change, in {unit}</th></tr></thead>\n\
         <tbody>\n{}</tbody></table>\n",
        String::from_iter(rows.iter().map(line)),
    )
}

fn line(row: &Row<'_>) -> String {
    let [old, new, difference, interval] = row.figures();
    let badge = if row.fails() { "<span class=\"badge bad\">denied</span> " } else { "" };
    let place =
        row.place().map(|it| format!(" <span class=\"place\">{}</span>", escaped(&it.to_string())));
    let details =
        row.details().into_iter().map(|it| format!("<div class=\"note\">{}</div>", sentence(&it)));
    format!(
        "<tr><th scope=\"row\">{badge}{label}{place}{details}</th><td class=\"number\">{old}</td><td class=\"number\">{new}</td>\
         <td class=\"number\"><b{tone}>{difference}</b> <small>{interval}</small></td></tr>\n",
        label = sentence(&row.label()),
        place = place.unwrap_or_default(),
        details = String::from_iter(details),
        tone = if row.is_worse() { " class=\"bad\"" } else { "" },
    )
}
