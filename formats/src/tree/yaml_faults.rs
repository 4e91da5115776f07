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
/// Where a condition is at fault, quotes would only lead to a second error.
pub(crate) const CONDITION_HINT: &str =
    "begin with the quality's name, with no braces or colon, as in `coin >= 3`";

struct Cause {
    bytes: Range<usize>,
    message: String,
    hint: String,
    /// The line above, where that may as well be at fault.
    above: Option<Range<usize>>,
}

impl Cause {
    fn new(bytes: Range<usize>, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { bytes, message: message.into(), hint: hint.into(), above: None }
    }

    fn diagnostic(self, source: Source) -> Box<Diagnostic> {
        let span = Span::new(source.number, self.bytes);
        let fault = Diagnostic::error("syntax", span, self.message, self.hint);
        Box::new(match self.above {
            Some(bytes) => fault
                .see(Span::new(source.number, bytes), "or else this line is indented too little"),
            None => fault,
        })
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
        .or_else(|| line.bullet())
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
    if info.contains("simple key") {
        // The parser only notices once it has reached the next line.
        let is_next = at <= line.content().start || at == text.len();
        let is_here = (!is_next || at > line.content().start) && line.is_written();
        let found = Some(line).filter(|line| is_here && line.after_key().is_none());
        return found.or_else(|| line.previous(text)).unwrap_or(line).keyless();
    }
    if info.contains("mapping values") {
        return continued(text, line);
    }
    if ["block", "indentation", "mapping keys"].iter().any(|word| info.contains(word)) {
        return misaligned(text, line);
    }
    let hint = "check the indentation, and put text with punctuation in quotes";
    Cause::new(at..at, format!("this cannot be read as YAML ({info})"), hint)
}

/// A key on `line` that YAML takes for more of the value above it.
fn continued(text: &str, line: Line) -> Cause {
    let above = line.previous(text);
    // Prose may begin on the line below its key, and anything else there lacks a key itself.
    let opens_keys = |opener: Line| {
        opener.after_key().is_some_and(|rest| rest.trim().is_empty())
            && !matches!(opener.key(), "text" | "title" | "label" | "when" | "needs" | "do")
    };
    match above {
        Some(above) if !above.text.contains(':') && above.is_item() => {
            let name = above.content().text[1..].trim();
            if !name.contains(' ') && matches!(line.key(), "title" | "text" | "label" | "when") {
                let hint = format!("write `- id: {}`", shortened(name, 80));
                return Cause::new(above.content().bytes(), "this line has no key", hint);
            }
        }
        Some(above) if !above.text.contains(':') && above.previous(text).is_none_or(opens_keys) => {
            return above.keyless();
        }
        _ => {}
    }
    let (message, hint) = if line.is_item() {
        (
            "this looks like an item of a list, but continues the line above",
            "if it begins a list, put a key such as `choices:` on a line above it; else line it up with the other dashes",
        )
    } else {
        (
            "this looks like a key, but continues the line above",
            "if it is a key, line it up with the others; if it is text with a `:` in it, put the whole text in quotes",
        )
    };
    let is_outdented = |above: &Line| {
        above.previous(text).is_some_and(|first| {
            first.indent() > above.indent() || first.indent() == above.indent() && opens_keys(first)
        })
    };
    let above = above.filter(|above| !above.is_item() && is_outdented(above));
    let cause = Cause::new(line.content().bytes(), message, hint);
    Cause { above: above.map(|above| above.content().bytes()), ..cause }
}

fn misaligned(text: &str, line: Line) -> Cause {
    let above = std::iter::successors(line.previous(text), |line| line.previous(text));
    let peer = above.take(LINES_BACK).find(|above| above.indent() <= line.indent());
    let is_level_with_keys = |peer: Line| {
        peer.indent() + if peer.is_item() { 2 } else { 0 } == line.indent()
            && peer.value().is_some_and(|value| !value.text.is_empty())
    };
    let hint = match peer {
        Some(peer) if peer.is_item() && !line.is_item() && peer.indent() == line.indent() => {
            "if it begins a new item, put `- ` before it; if it is a key of the item above, line it up with that item's keys; if this is no list, take out the dash above"
        }
        Some(peer) if line.is_item() && is_level_with_keys(peer) => {
            "if it is one more key, take out its dash; if it begins a new item, line it up with the other dashes"
        }
        _ => "the keys of one card begin in the same column, and so do the dashes of one list",
    };
    Cause::new(line.content().bytes(), "this line does not line up with those above", hint)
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

    /// The nearest line above that is neither blank nor a comment.
    fn previous(self, text: &'a str) -> Option<Self> {
        std::iter::successors(self.above(text), |line| line.above(text)).find(|it| it.is_written())
    }

    fn is_written(self) -> bool {
        !matches!(self.content().text.chars().next(), None | Some('#'))
    }

    fn is_item(self) -> bool {
        self.content().text.starts_with("- ")
    }

    fn indent(self) -> usize {
        self.content().start - self.start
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

    fn key(self) -> &'a str {
        self.text.trim_start_matches([' ', '-']).split(':').next().unwrap_or_default()
    }

    fn value(self) -> Option<Self> {
        Some(self.tail(self.after_key()?.strip_prefix(' ')?.trim_start()))
    }

    fn tab(self) -> Option<Cause> {
        let at = self.start + self.text[..self.indent()].find('\t')?;
        let hint = "indent with spaces, two for each level; most editors can convert a whole file";
        Some(Cause::new(at..at + 1, "YAML does not allow tabs as indentation", hint))
    }

    /// What a word processor makes of a dash.
    fn bullet(self) -> Option<Cause> {
        let content = self.content();
        let (mark, rest) = content.text.split_once(' ')?;
        (matches!(mark, "–" | "—" | "•" | "*") && rest.starts_with("id:")).then(|| {
            let message = format!("`{mark}` does not begin an item of a list");
            Cause::new(content.start..content.start + mark.len(), message, "write a plain `-`")
        })
    }

    fn keyless(self) -> Cause {
        let content = self.content();
        let hint = if content.text.starts_with("//") {
            "begin a comment with `#`"
        } else if content.text.contains(' ') {
            "write `key: value`; if it continues the line above, indent it further"
        } else {
            "if it is a key, put a `:` after it; if it continues the line above, indent it further"
        };
        Cause::new(content.bytes(), "this line has no key", hint)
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
        let is_condition = matches!(self.key(), "when" | "needs" | "if");
        let is_faulty = value.text.starts_with(['{', '>'])
            || !value.text.contains(['"', '\'', '`', '[']) && value.text.contains(": ");
        let hint = if is_condition && is_faulty {
            CONDITION_HINT.into()
        } else {
            quoting_hint(value.text)
        };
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
