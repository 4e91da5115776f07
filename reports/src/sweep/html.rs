//! A sweep as one page, whose charts `page/sweep.js` draws.

use serde_json::json;

use super::{SweepReport, json};
use crate::page::markup::{escaped, prose, sentence};
use crate::page::packed;
use crate::page::shell::{Frame, SWEEP_SCRIPT};

pub(super) fn page(report: SweepReport<'_>) -> String {
    let title = escaped(report.title());
    let trouble = |it: &String| format!("<p class=\"warn\">{}.</p>\n", sentence(it));
    let main = format!(
        r#"<header id="top">
<h1>{title}</h1>
<p class="muted">{played}</p>
<p class="verdict muted"><span>{summary}</span></p>
{troubles}</header>
<p id="unscripted" class="note">The charts need scripts. If they do not appear, open this file in a current web browser, or see sweep.csv beside it.</p>
"#,
        played = escaped(&report.played()),
        summary = prose(&report.summary()),
        troubles = String::from_iter(report.troubles().iter().map(trouble)),
    );
    let data = json!({"sweep": json::document(report), "shown": report.shown(), "chosen": report.call.is_chosen});
    Frame {
        title: &format!("{title}: sweep"),
        main: &main,
        about: "Brackets, thin lines on bars and the shade around a curve hold 95% intervals. Every point is played on the same seeds.",
        command: Some(&format!("{} --out DIR", report.call.command)),
        data: &[("sweep", packed(&data))],
        script: SWEEP_SCRIPT,
    }
    .html()
}
