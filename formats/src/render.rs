//! Shows faults with their marked source.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use storydeck_engine::{Diagnostic, Severity, Span};

use crate::Sources;
use crate::printable::{printable, shortened, shown};

/// The most faults shown at once.
const MOST_SHOWN: usize = 100;
/// The most bytes of a message, which may quote a name of any length.
const LONGEST_MESSAGE: usize = 600;
/// The characters kept of a long line, and how many of them stand before the mark.
const WIDTH: usize = 110;
const LEAD: usize = 40;

pub(crate) fn diagnostic(sources: &Sources, diagnostic: &Diagnostic, colour: bool) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(tidy(&diagnostic.message)).id(diagnostic.code);
    let mut groups = vec![
        Group::with_title(title)
            .elements(excerpt(sources, diagnostic.span, AnnotationKind::Primary))
            .elements(help(&diagnostic.hint)),
    ];
    if let Some((span, why)) = &diagnostic.related {
        let note = Group::with_title(Level::NOTE.secondary_title(tidy(why)));
        groups.push(note.elements(excerpt(sources, *span, AnnotationKind::Context)));
    }
    renderer(colour).render(&groups)
}

/// Several faults. When there are too many to show, errors are picked before warnings.
pub(crate) fn diagnostics(sources: &Sources, all: &[Diagnostic], colour: bool) -> String {
    let mut picked: Vec<_> = all.iter().enumerate().collect();
    picked.sort_by_key(|(_, fault)| fault.severity);
    picked.truncate(MOST_SHOWN);
    picked.sort_by_key(|&(position, _)| position);
    let mut parts: Vec<_> =
        picked.iter().map(|(_, fault)| diagnostic(sources, fault, colour)).collect();
    if all.len() > MOST_SHOWN {
        parts.push(format!("… and {} more", all.len() - MOST_SHOWN));
    }
    parts.join("\n\n")
}

/// An error that has no place in a file.
pub(crate) fn unplaced(message: &str, hint: &str, colour: bool) -> String {
    let group = Group::with_title(Level::ERROR.primary_title(tidy(message)));
    renderer(colour).render(&[group.elements(help(hint))])
}

fn renderer(colour: bool) -> Renderer {
    // Lines are already cut to size, so the renderer is given room for the widest characters.
    if colour { Renderer::styled() } else { Renderer::plain() }.term_width(5 * WIDTH)
}

fn help(hint: &str) -> Option<Element<'static>> {
    (!hint.is_empty()).then(|| Level::HELP.message(tidy(hint)).into())
}

fn tidy(text: &str) -> String {
    printable(&shortened(text, LONGEST_MESSAGE)).into_owned()
}

fn excerpt(sources: &Sources, span: Span, kind: AnnotationKind) -> Vec<Element<'static>> {
    let (Some(location), Some((line, mark))) = (sources.locate(span), sources.line(span)) else {
        return Vec::new();
    };
    // The origin stands apart from the snippet, whose columns are those of the cut line.
    let origin =
        Origin::path(tidy(&location.file)).line(location.line).char_column(location.column);
    if line.is_empty() {
        return vec![origin.into()];
    }
    let (text, mark) = window(line, mark);
    let snippet = Snippet::source(text).line_start(location.line).annotation(kind.span(mark));
    vec![origin.into(), snippet.into()]
}

/// The printable part of `line` around `mark`, and where the mark lies in it.
fn window(line: &str, mark: Range<usize>) -> (String, Range<usize>) {
    let after = |from: usize| line[from..].char_indices().nth(WIDTH).map(|(at, _)| from + at);
    let start = match after(0) {
        Some(end) if mark.end > end => {
            line[..mark.start].char_indices().nth_back(LEAD).map_or(0, |(at, _)| at)
        }
        _ => 0,
    };
    let end = after(start).unwrap_or(line.len());
    let mut text = String::from(if start > 0 { "…" } else { "" });
    let mut push = |bytes: Range<usize>| {
        // The renderer widens tabs itself.
        text.extend(line[bytes].chars().map(|c| if c == '\t' { c } else { shown(c) }));
        text.len()
    };
    let marked = push(start..mark.start)..push(mark.start..mark.end.min(end));
    push(mark.end.min(end)..end);
    if end < line.len() {
        text.push('…');
    }
    (text, marked)
}
