//! Errors and warnings of loading, each with its place and its line of source.

use serde_json::{Value as Json, json};
use storydeck_engine::{Diagnostic, Severity};
use storydeck_formats::internal::marked_line;
use storydeck_formats::{LoadError, Sources};

const MOST: usize = 100;

/// All that keeps a deck from loading.
pub fn load_errors(error: &LoadError) -> Json {
    match error.without_place() {
        Some((message, _)) => plain_error(message, &error.render(false)),
        None => {
            let errors = error.diagnostics().iter().filter(|it| it.severity == Severity::Error);
            listed(errors, error.sources())
        }
    }
}

/// A list of one error, which has no place in a file. `text` is all that a terminal would show.
pub fn plain_error(message: &str, text: &str) -> Json {
    json!([{
        "severity": "error",
        "message": message,
        "file": null,
        "line": null,
        "column": null,
        "excerpt": null,
        "text": text,
    }])
}

pub(super) fn listed<'a>(faults: impl Iterator<Item = &'a Diagnostic>, sources: &Sources) -> Json {
    let one = |fault: &Diagnostic| {
        let place = sources.locate(fault.span);
        let line = marked_line(sources, fault.span).filter(|(line, _)| !line.is_empty());
        let excerpt = line.map(|(line, mark)| {
            json!({"before": line[..mark.start], "marked": line[mark.clone()], "after": line[mark.end..]})
        });
        json!({
            "severity": if fault.severity == Severity::Error { "error" } else { "warning" },
            "message": fault.message,
            "file": place.as_ref().map(|it| &it.file),
            "line": place.as_ref().map(|it| it.line),
            "column": place.as_ref().map(|it| it.column),
            "excerpt": excerpt,
            "text": sources.render(fault, false),
        })
    };
    faults.take(MOST).map(one).collect()
}
