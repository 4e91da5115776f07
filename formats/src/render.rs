//! Shows faults with their marked source.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet, Title};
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
    let hint = help(&diagnostic.hint);
    let mut text = excerpt(sources, title, diagnostic.span, AnnotationKind::Primary, hint, colour);
    if let Some((span, why)) = &diagnostic.related {
        let title = Level::NOTE.secondary_title(tidy(why));
        text.push('\n');
        text.push_str(&excerpt(sources, title, *span, AnnotationKind::Context, None, colour));
    }
    text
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

fn excerpt(
    sources: &Sources,
    title: Title,
    span: Span,
    kind: AnnotationKind,
    hint: Option<Element>,
    colour: bool,
) -> String {
    let render =
        |source: Option<Element>| renderer(colour).render(&[title.elements(source).elements(hint)]);
    let (Some(location), Some((line, mark))) = (sources.locate(span), sources.line(span)) else {
        return render(None);
    };
    let file = tidy(&location.file);
    if line.is_empty() {
        let origin = match &location.cell {
            Some(cell) => Origin::path(format!("{file}:{}", tidy(cell))),
            None => Origin::path(&file).line(location.line),
        };
        return render(Some(origin.into()));
    }
    let (text, mark) = window(line, mark);
    let column_when_cut = text[..mark.start].chars().count() + 1;
    let snippet = Snippet::source(text).path(&file).line_start(location.line);
    // The renderer counts columns in what it is given, which may be only part of the line.
    let origin = |column| format!("{file}:{}:{column}\n", location.line);
    let cell = location.cell.as_ref().map(|cell| format!("{file}:{}\n", tidy(cell)));
    render(Some(snippet.annotation(kind.span(mark)).into())).replacen(
        &origin(column_when_cut),
        &cell.unwrap_or_else(|| origin(location.column)),
        1,
    )
}

/// The line on which `span` begins, cut to size, and the bytes of it to mark.
pub fn marked_line(sources: &Sources, span: Span) -> Option<(String, Range<usize>)> {
    sources.line(span).map(|(line, mark)| window(line, mark))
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
