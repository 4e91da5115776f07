//! Says what is wrong with a YAML file in a writer's terms, and how to mend it.
//!
//! The parser only tells where it gave up, so the cause is looked for on the lines around there.

use std::ops::Range;

use storydeck_engine::{Diagnostic, Span};

use super::too_deep;
use crate::Source;
use crate::printable::shortened;

/// How far back a cause is looked for.
const LINES_BACK: usize = 30;

struct Cause {
    bytes: Range<usize>,
    message: String,
    hint: String,
}

impl Cause {
    fn new(bytes: Range<usize>, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { bytes, message: message.into(), hint: hint.into() }
    }

    fn diagnostic(self, source: Source) -> Box<Diagnostic> {
        let span = Span::new(source.number, self.bytes);
        Box::new(Diagnostic::error("syntax", span, self.message, self.hint))
    }
}

/// The fault behind the parser's complaint `info` at byte `at`.
pub(super) fn explain(source: Source, at: usize, info: &str) -> Box<Diagnostic> {
    let text = source.text;
    if info.contains("recursion limit") {
        return too_deep(Span::new(source.number, at..at));
    }
    let line = Line::at(text, at);
    let above = || std::iter::successors(Some(line), |line| line.above(text)).take(LINES_BACK);
    let in_flow = info.contains("flow") || info.contains("comment") || info.contains("':'");
    line.tab()
        .or_else(|| info.contains("tab").then(|| line.below(text)?.tab())?)
        .or_else(|| named(text, at, info))
        .or_else(|| in_flow.then(|| above().find_map(Line::comment_in_brackets))?)
        .or_else(|| line.unquoted_value(at, info))
        .or_else(|| line.bracket_in_flow(at))
        .or_else(|| in_flow.then(|| unclosed(above(), at, info))?)
        .or_else(|| above().take(3).find_map(|line| line.missing_space(info)))
        .unwrap_or_else(|| general(text, line, at, info))
        .diagnostic(source)
}

/// A tag that stands before byte `at`.
pub(super) fn tag(source: Source, at: usize) -> Box<Diagnostic> {
    let last = source.text[..at].rfind('!').unwrap_or(at);
    let line = Line::at(source.text, last);
    exclamation(
        line.value().filter(|value| value.text.starts_with('!')).map_or(last, |value| value.start),
    )
    .diagnostic(source)
}

fn exclamation(at: usize) -> Cause {
    let hint =
        "in a condition write `not`, as in `not met`; put text that begins with `!` in quotes";
    Cause::new(at..at + 1, "YAML gives `!` a meaning of its own", hint)
}

/// `text` as YAML would have it quoted, cut short if it is long.
pub(crate) fn in_quotes(text: &str) -> String {
    let text = shortened(text, 80);
    if text.contains(['"', '\\']) {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        format!("\"{text}\"")
    }
}

/// Says to put `text` in quotes. What it shows can be pasted, so a long text gets an example.
pub(crate) fn quoting_hint(text: &str) -> String {
    if shortened(text, 80) == text {
        format!("put the whole of it in quotes: {}", in_quotes(text))
    } else if text.contains(['"', '\\']) {
        "put the whole of it in single quotes and double any inside, as in 'A sign: it''s shut'"
            .into()
    } else {
        "put the whole of it in quotes, as in \"A sign: keep out\"".into()
    }
}

/// The complaints that name their own cause.
fn named(text: &str, at: usize, info: &str) -> Option<Cause> {
    let here = at..text.ceil_char_boundary(at + 1);
    let (message, hint) = if text[at..].starts_with('!') {
        return Some(exclamation(at));
    } else if info.contains("unknown anchor") {
        (
            "`*` copies an anchor, and there is none of this name above",
            "put text that begins with `*` in quotes; an anchor is written `&name`, in the same file",
        )
    } else if info.contains("escape") || info.contains("hexadecimal") {
        (
            "in double quotes, YAML takes a backslash for an escape that it does not know",
            "use single quotes, or write `\\\\` for each backslash",
        )
    } else if info.contains("quoted scalar") && !info.contains("trailing") {
        (
            "this quotation is never closed",
            "add the closing quotation mark; if it runs over several lines, indent them",
        )
    } else if info.contains("unprintable") || info.contains("byte order mark") {
        ("there is an invisible character here that YAML does not allow", "delete it")
    } else {
        return None;
    };
    Some(Cause::new(here, message, hint))
}

/// The innermost bracket that is still open at byte `at`.
fn unclosed<'a>(lines: impl Iterator<Item = Line<'a>>, at: usize, info: &str) -> Option<Cause> {
    let mut closed = 0_usize;
    for line in lines {
        for (index, c) in
            line.text.char_indices().rev().filter(|(index, _)| line.start + index < at)
        {
            match c {
                ']' | '}' => closed += 1,
                '[' | '{' if closed > 0 => closed -= 1,
                '[' | '{' => {
                    let start = line.start + index;
                    let close = if c == '[' { ']' } else { '}' };
                    let is_closed_here = line.text[index..].contains(close);
                    return Some(if is_closed_here && at <= line.end() {
                        let hint = "put a comma between items, and quotes around any that holds `: `, a comma or a bracket";
                        Cause::new(at..at, format!("a comma or `{close}` belongs here"), hint)
                    } else {
                        let also = if info.contains("indentation") {
                            "indent the lines inside it"
                        } else {
                            "look for a missing comma inside it"
                        };
                        Cause::new(
                            start..start + 1,
                            "this bracket is never closed",
                            format!("add `{close}`, or {also}"),
                        )
                    });
                }
                _ => {}
            }
        }
    }
    None
}

fn general(text: &str, line: Line, at: usize, info: &str) -> Cause {
    const LINE_UP: &str =
        "the keys of one card begin in the same column, and so do the dashes of one list";
    if info.contains("simple key") {
        // The parser only notices once it has reached the next line.
        let is_next = at <= line.content().start || at == text.len();
        let above = std::iter::successors(line.above(text), |line| line.above(text));
        let mut lines =
            (!is_next || at > line.content().start).then_some(line).into_iter().chain(above);
        let line = lines
            .find(|line| !matches!(line.content().text.chars().next(), None | Some('#')))
            .unwrap_or(line);
        let hint = "write `key: value`; if it continues the line above, indent it further";
        return Cause::new(line.content().bytes(), "this line has no key", hint);
    }
    if info.contains("mapping values") {
        let hint = "if it is a key, line it up with the others; if it is text with a `:` in it, put the whole text in quotes";
        return Cause::new(
            line.content().bytes(),
            "this looks like a key, but continues the line above",
            hint,
        );
    }
    if ["block", "indentation", "mapping keys"].iter().any(|word| info.contains(word)) {
        return Cause::new(
            line.content().bytes(),
            "this line does not line up with those above",
            LINE_UP,
        );
    }
    let hint = "check the indentation, and put text with punctuation in quotes";
    Cause::new(at..at, format!("this cannot be read as YAML ({info})"), hint)
}

/// A line without its line break, or a part of one.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn at(text: &'a str, at: usize) -> Self {
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        Self { start, text: text[start..].lines().next().unwrap_or_default() }
    }

    fn above(self, text: &'a str) -> Option<Self> {
        Some(Self::at(text, self.start.checked_sub(1)?))
    }

    fn below(self, text: &'a str) -> Option<Self> {
        Some(Self::at(text, self.start + text[self.start..].find('\n')? + 1))
    }

    fn end(self) -> usize {
        self.start + self.text.len()
    }

    fn bytes(self) -> Range<usize> {
        self.start..self.end()
    }

    /// The part that is left when `rest` is all that remains of the line.
    fn tail(self, rest: &'a str) -> Self {
        Self { start: self.end() - rest.len(), text: rest.trim_end() }
    }

    fn content(self) -> Self {
        self.tail(self.text.trim_start())
    }

    /// What follows the line's dashes and the word that they lead to.
    fn after_key(self) -> Option<&'a str> {
        let key = self.text.trim_start_matches([' ', '-']);
        let rest = key.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        rest.strip_prefix(':').filter(|_| rest.len() < key.len())
    }

    fn value(self) -> Option<Self> {
        Some(self.tail(self.after_key()?.strip_prefix(' ')?.trim_start()))
    }

    fn tab(self) -> Option<Cause> {
        let at = self.start + self.text[..self.content().start - self.start].find('\t')?;
        let hint = "indent with spaces, two for each level; most editors can convert a whole file";
        Some(Cause::new(at..at + 1, "YAML does not allow tabs as indentation", hint))
    }

    fn comment_in_brackets(self) -> Option<Cause> {
        let (open, inside) =
            self.text.split_once('[').filter(|(before, _)| !before.contains('#'))?;
        let (before, after) = inside.split_once('#')?;
        let is_comment = before.is_empty() || before.ends_with([' ', ',']);
        let at = self.start + open.len() + 1 + before.len();
        (is_comment && !before.contains([']', '"', '\'']) && after.contains(']')).then(|| {
            let message = "`#` begins a comment here, which hides the rest of the line";
            Cause::new(at..at + 1, message, "list tags without it, as in `tags: [greeting, night]`")
        })
    }

    /// A value that runs to the end of the line, with something in it that YAML took for its own.
    fn unquoted_value(self, at: usize, info: &str) -> Option<Cause> {
        let value = self.value().filter(|value| at >= value.start)?;
        let message = match value.text.chars().next()? {
            '"' | '\'' => "YAML takes this to end at its second quotation mark".into(),
            '{' if value.text.ends_with('}') && !info.contains("block") => return None,
            '[' if value.text.ends_with(']') && !info.contains("block") => return None,
            '{' | '[' if !value.text.contains(['}', ']']) => return None,
            '`' => "YAML does not let a value begin with a backtick".into(),
            first @ ('{' | '[' | '@' | '%' | '&' | '*' | '|' | '>' | '-' | '?' | ',') => {
                format!("YAML gives `{first}` a meaning of its own at the start of a value")
            }
            _ if info.contains("mapping values") => {
                "YAML takes the `:` in this for another key".into()
            }
            _ => return None,
        };
        let hint = quoting_hint(value.text);
        Some(Cause::new(value.bytes(), message, hint))
    }

    /// A bracket in the middle of an unquoted value that itself stands in brackets.
    fn bracket_in_flow(self, at: usize) -> Option<Cause> {
        let (before, after) = self.text.split_at_checked(at - self.start)?;
        let bracket = after.chars().next().filter(|c| matches!(c, '[' | '{'))?;
        let item = before.rsplit(['[', '{', ',']).next()?;
        let head = item.split_once(": ").map_or(item, |(_, value)| value).trim_start();
        if head.is_empty()
            || head.starts_with("- ")
            || head.trim_end().ends_with([']', '}', '"', '\''])
        {
            return None;
        }
        let mut depth = 0;
        let ends = |c: char| {
            depth += i32::from("[{(".contains(c)) - i32::from("]})".contains(c));
            depth < 0 && c != ')' || depth <= 0 && c == ','
        };
        let bytes = at - head.len()..at + after.find(ends).unwrap_or(after.len());
        let value = self.text[bytes.start - self.start..bytes.end - self.start].trim_end();
        Some(Cause::new(
            bytes,
            format!("inside `{{ }}` or `[ ]`, YAML takes the `{bracket}` in this for its own"),
            quoting_hint(value),
        ))
    }

    fn missing_space(self, info: &str) -> Option<Cause> {
        let touches = |rest: &&str| rest.starts_with(|c: char| !c.is_whitespace());
        let (mark, rest) = match self.after_key().filter(touches) {
            Some(rest) => (':', rest),
            None => (
                '-',
                self.text
                    .trim_start()
                    .strip_prefix('-')
                    .filter(touches)
                    .filter(|rest| !rest.starts_with('-'))?,
            ),
        };
        let at = self.end() - rest.len() - 1;
        (!info.contains("flow")).then(|| {
            Cause::new(at..at + 1, format!("this `{mark}` needs a space after it"), "add the space")
        })
    }
}
