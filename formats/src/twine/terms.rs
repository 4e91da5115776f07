//! Reads what makes a passage a card: its tags, its comment blocks and their requirements.

use std::rc::Rc;

use storydeck_engine::internal::model::Compare;
use storydeck_engine::{Diagnostic, Span};

use super::quirk;
use super::story::{Code, Passage, Slice};

const LITERAL: &[(&str, Compare)] = &[
    ("eq", Compare::Equal),
    ("ne", Compare::Unequal),
    ("neq", Compare::Unequal),
    ("lt", Compare::Below),
    ("gt", Compare::Above),
    ("le", Compare::AtMost),
    ("lte", Compare::AtMost),
    ("ge", Compare::AtLeast),
    ("gte", Compare::AtLeast),
];
const VARIABLE: &[(&str, Compare)] = &[
    ("eqvar", Compare::Equal),
    ("neqvar", Compare::Unequal),
    ("ltvar", Compare::Below),
    ("gtvar", Compare::Above),
    ("ltevar", Compare::AtMost),
    ("gtevar", Compare::AtLeast),
];
const PROGRESS: &[(&str, Compare)] = &[
    ("before", Compare::Below),
    ("endingAt", Compare::AtMost),
    ("during", Compare::Equal),
    ("startingAt", Compare::AtLeast),
    ("after", Compare::Above),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Out,
    SingleUse,
    Sticky,
}

pub(super) const IMPORTANT: f64 = 1.0;
pub(super) const URGENT: f64 = 2.0;

#[derive(Default)]
pub(super) struct Terms {
    pub(super) status: Status,
    pub(super) priority: f64,
    /// Those of the passage, and then the words of its blocks.
    pub(super) tags: Vec<(String, Span)>,
    pub(super) requirements: Vec<Requirement>,
}

pub(super) struct Requirement {
    pub(super) test: Test,
    pub(super) prefix: Prefix,
    pub(super) written: String,
    pub(super) span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prefix {
    Req,
    Also,
    /// Tutorials leave it out. The tag may be no requirement at all.
    None,
}

pub(super) enum Test {
    Code(Rc<Code>),
    Not(Box<Test>),
    Passage(String),
    Tagged(String),
    /// All that follows `visited-`.
    Visited(String),
    /// In a hundred.
    Random(f64),
    Literal(String, Compare, String),
    Variable(String, Compare, String),
    Progress(String, Compare, String),
    Truthy(String),
    /// What stops the library as it starts.
    Fault,
}

impl Terms {
    pub(super) fn of(passage: &Passage, has_dots: bool, faults: &mut Vec<Diagnostic>) -> Self {
        let (mut terms, mut tags) = (Self::default(), passage.tags.clone());
        tags.sort();
        tags.dedup_by(|a, b| a.0 == b.0);
        tags.into_iter().for_each(|(tag, span)| terms.add(tag, span));
        blocks(&passage.text, faults).iter().for_each(|body| terms.read(body, has_dots, faults));
        terms
    }

    /// Those of an inline choice, which is a card whatever they say.
    pub(super) fn of_choice(
        when: Option<&Slice>,
        has_dots: bool,
        faults: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut terms = Self { status: Status::SingleUse, ..Self::default() };
        when.into_iter().for_each(|body| terms.read(body, has_dots, faults));
        terms
    }

    fn add(&mut self, tag: String, span: Span) {
        match &*tag {
            "card" => self.status = self.status.max(Status::SingleUse),
            "sticky-card" => self.status = Status::Sticky,
            "important" => self.priority = self.priority.max(IMPORTANT),
            "urgent" => self.priority = URGENT,
            _ => {
                let (prefix, rest) = match tag.split_once('-') {
                    Some(("req", rest)) => (Prefix::Req, rest),
                    Some(("also", rest)) => (Prefix::Also, rest),
                    _ => (Prefix::None, &*tag),
                };
                self.requirements.push(Requirement {
                    test: test(rest),
                    prefix,
                    written: tag.clone(),
                    span,
                });
            }
        }
        self.tags.push((tag, span));
    }

    /// The body of a comment block, or a `<<when>>`.
    fn read(&mut self, body: &Slice, has_dots: bool, faults: &mut Vec<Diagnostic>) {
        let mut rest = body.trim();
        while !rest.text().is_empty() {
            let text = rest.text();
            let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |at| from + at);
            let word = text.len()
                - text.trim_start_matches(|it| is_in_word(it) || has_dots && it == '.').len();
            let mut end = line_end(0);
            let is_read = if word > 0 && text[word..].chars().next().is_none_or(char::is_whitespace)
            {
                end = word;
                self.add(text[..word].into(), rest.cut(0..word).span());
                true
            } else if word > 0 && text[word..].starts_with(':') && !text[..word].contains('-') {
                let is_joined = text[..end].ends_with('\\') && end < text.len();
                let first = end;
                end = if is_joined { line_end(end + 1) } else { end };
                let second = text[first..end].trim();
                let is_sound = !second.ends_with('\\') && !begins_with_word(second);
                if is_sound {
                    self.label(&text[..word], rest.cut(word + 1..end).trim());
                }
                is_sound
            } else {
                false
            };
            if !is_read {
                let line = rest.cut(0..end).trim();
                let message =
                    "TinyQBN cannot read this, and stops with an error as the story starts";
                let hint = "write words of letters, digits, `-` and `_`, or a line such as `req: $gold gt 2`";
                faults.push(quirk(line.span(), message, hint));
                let written = line.text().into();
                self.requirements.push(Requirement {
                    test: Test::Fault,
                    prefix: Prefix::Req,
                    written,
                    span: line.span(),
                });
            }
            rest = rest.onwards(end).trim();
        }
    }

    fn label(&mut self, label: &str, line: Slice) {
        let prefix = match label {
            "req" => Prefix::Req,
            "also" => Prefix::Also,
            _ => return,
        };
        let (span, written) = (line.span(), line.text().replace("\\\n", " "));
        let line = if written == line.text() { line } else { Slice::printed(&written, span) };
        let test = Test::Code(Code::expression(line));
        self.requirements.push(Requirement { test, prefix, written, span });
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '-' || letter == '_'
}

/// The library joins only the first word of such a line.
fn begins_with_word(line: &str) -> bool {
    let rest = line.trim_start_matches(is_in_word);
    rest.len() < line.len() && rest.starts_with(char::is_whitespace)
}

/// The bodies of a text's comment blocks. One that only looks like a block is warned of.
fn blocks(text: &Slice, faults: &mut Vec<Diagnostic>) -> Vec<Slice> {
    let (all, mut bodies, mut from) = (text.text(), Vec::new(), 0);
    for (start, _) in all.match_indices('/') {
        let Some(inner) = all[start + 1..].strip_prefix(['*', '%']).filter(|_| start >= from)
        else {
            continue;
        };
        let inner = inner.trim_start();
        let Some((_, after)) =
            inner.split_at_checked(3).filter(|it| it.0.eq_ignore_ascii_case("qbn"))
        else {
            continue;
        };
        let closer = if all[start..].starts_with("/*") { "*/" } else { "%/" };
        let Some((body, _)) = after.split_once(closer) else { break };
        let at = all.len() - after.len();
        from = at + body.len();
        let flaw = match () {
            // It speaks of `QBN.cards`, or the like.
            _ if !body.starts_with(char::is_whitespace) => continue,
            _ if closer == "%/" => "it is written with `/%`",
            _ if !inner.starts_with("QBN") => "`QBN` is not in capitals",
            _ if body.contains('*') => "it holds an asterisk",
            _ if !body.ends_with(char::is_whitespace) => "no space stands before its `*/`",
            _ => {
                bodies.push(text.cut(at..from));
                continue;
            }
        };
        let message = format!("TinyQBN takes this for an ordinary comment, since {flaw}");
        let hint = "write it as `/*QBN card req-name */`, with no other asterisk";
        faults.push(quirk(text.cut(start..from + 2).span(), message, hint));
    }
    bodies
}

/// What follows `req-` or `also-`.
fn test(mut written: &str) -> Test {
    let mut is_negated = false;
    while let Some(rest) = written.strip_prefix("not-").filter(|it| !it.is_empty()) {
        (written, is_negated) = (rest, !is_negated);
    }
    let digits = |text: &str| text[..text.bytes().take_while(u8::is_ascii_digit).count()].parse();
    let test = match written.split_once('-') {
        Some(("passage", title)) if !title.is_empty() => Test::Passage(title.into()),
        Some(("tagged", tag)) if !tag.is_empty() => Test::Tagged(tag.into()),
        Some(("visited", title)) if title.starts_with(|it| it != '-') => {
            Test::Visited(title.into())
        }
        Some(("random", odds)) if let Ok(odds) = digits(odds) => Test::Random(odds),
        _ => comparison(written).unwrap_or_else(|| Test::Truthy(written.into())),
    };
    if is_negated { Test::Not(Box::new(test)) } else { test }
}

/// Splits at the last operator.
fn comparison(written: &str) -> Option<Test> {
    written.rmatch_indices('-').find_map(|(at, _)| {
        let (word, right) = written[at + 1..].split_once('-')?;
        let op = |table: &[(&str, Compare)]| table.iter().find(|it| it.0 == word).map(|it| it.1);
        let (left, right) = (written[..at].to_owned(), right.to_owned());
        Some(match (op(LITERAL), op(VARIABLE)) {
            (Some(op), _) => Test::Literal(left, op, right),
            (_, Some(op)) => Test::Variable(left, op, right),
            _ => Test::Progress(left, op(PROGRESS)?, right),
        })
    })
}

/// Whether a variable can have this name.
pub(super) fn is_name(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}
