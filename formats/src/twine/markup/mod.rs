//! Parses a passage's text: SugarCube's links, macros, variables and comments.
//!
//! Styles and headings stay in the words as they are written, and HTML tags are dropped.

mod arguments;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use storydeck_engine::Span;

pub(super) use self::arguments::{Argument, Given};
use super::story::{Code, Slice};
use crate::js::Dialect;

/// The most macros within one another.
pub(super) const MAX_DEPTH: usize = 60;

/// The macros that must be closed, each with those that divide it.
const CONTAINERS: &[(&str, &[&str])] = &[
    ("if", &["elseif", "else"]),
    ("switch", &["case", "default"]),
    ("card", &["contents"]),
    ("choices", &["when", "offer"]),
    ("timed", &["next"]),
    ("cycle", &["option", "optionsfrom"]),
    ("listbox", &["option", "optionsfrom"]),
    ("button", &[]),
    ("capture", &[]),
    ("for", &[]),
    ("link", &[]),
    ("linkappend", &[]),
    ("linkprepend", &[]),
    ("linkreplace", &[]),
    ("nobr", &[]),
    ("script", &[]),
    ("silently", &[]),
    ("widget", &[]),
];

pub(super) type Nodes = Rc<[Node]>;

pub(super) enum Node {
    Words(String),
    /// A variable that stands bare in the text.
    Variable(Rc<Code>),
    Link(Link),
    /// The macro itself, and then each one that divides it.
    Macro(Vec<Clause>),
    /// Markup for which SugarCube shows an error, and whether the rest may then run otherwise.
    Fault(Span, String, bool),
}

#[derive(Clone)]
pub(super) struct Link {
    pub(super) span: Span,
    pub(super) label: Slice,
    /// A title, or else an expression that gives one.
    pub(super) target: Slice,
    pub(super) setter: Option<Rc<Code>>,
}

pub(super) struct Clause {
    pub(super) name: String,
    /// Of its opening tag.
    pub(super) span: Span,
    /// What follows the name.
    pub(super) raw: Slice,
    /// `raw`, for a macro that takes script.
    pub(super) code: Option<Rc<Code>>,
    pub(super) arguments: Vec<Argument>,
    pub(super) body: Nodes,
    /// The body as it is written.
    pub(super) contents: Slice,
}

pub(super) fn parse(text: &Slice) -> Nodes {
    let mut parser = Parser {
        slice: text,
        text: text.text(),
        at: 0,
        open: Vec::new(),
        found: FxHashMap::default(),
    };
    parser.nodes(&[]).0
}

/// Visits these nodes, and all within them.
pub(super) fn walk<'a>(nodes: &'a [Node], visit: &mut dyn FnMut(&'a Node)) {
    for node in nodes {
        visit(node);
        if let Node::Macro(clauses) = node {
            clauses.iter().for_each(|clause| walk(&clause.body, visit));
        }
    }
}

/// `<<name raw>>`
struct Tag<'a> {
    name: &'a str,
    start: usize,
    raw: Slice,
    end: usize,
}

impl Tag<'_> {
    fn closes(&self, name: &str) -> bool {
        self.name.strip_prefix('/').or(self.name.strip_prefix("end")) == Some(name)
    }
}

struct Parser<'a> {
    slice: &'a Slice,
    text: &'a str,
    at: usize,
    open: Vec<&'a str>,
    /// Where each closing mark next stands, so that a text full of openers is searched only once.
    found: FxHashMap<String, (usize, Option<usize>)>,
}

impl<'a> Parser<'a> {
    /// Nodes up to one of `dividers`, or a tag that closes something open. Neither is taken.
    fn nodes(&mut self, dividers: &[&str]) -> (Nodes, Option<Tag<'a>>) {
        let (mut nodes, mut words) = (Vec::new(), String::new());
        let mut stop = None;
        while let Some(letter) = self.text[self.at..].chars().next() {
            let node = if let Some(tag) = self.tag() {
                if dividers.contains(&tag.name) || self.open.iter().any(|it| tag.closes(it)) {
                    stop = Some(tag);
                    break;
                }
                self.at = tag.end;
                self.call(tag)
            } else if let Some(node) =
                self.link().or_else(|| self.variable()).or_else(|| self.element())
            {
                node
            } else {
                if !self.literal(&mut words) {
                    words.push(letter);
                    self.at += letter.len_utf8();
                }
                continue;
            };
            nodes.extend((!words.is_empty()).then(|| Node::Words(std::mem::take(&mut words))));
            nodes.push(node);
        }
        nodes.extend((!words.is_empty()).then_some(Node::Words(words)));
        (nodes.into(), stop)
    }

    fn find(&mut self, mark: &str, from: usize) -> Option<usize> {
        match self.found.get(mark) {
            Some(&(asked, found)) if asked <= from && found.is_none_or(|at| from <= at) => found,
            _ => {
                let found = self.text[from..].find(mark).map(|at| from + at);
                self.found.insert(mark.into(), (from, found));
                found
            }
        }
    }

    fn find_in_line(&mut self, mark: &str, from: usize) -> Option<usize> {
        let end = self.find("\n", from).unwrap_or(self.text.len());
        self.find(mark, from).filter(|&at| at < end)
    }

    /// Takes a comment, verbatim text or an escape, and says whether there was one.
    fn literal(&mut self, words: &mut String) -> bool {
        const PAIRS: [(&str, &str, bool); 9] = [
            ("/*", "*/", false),
            ("/%", "%/", false),
            ("<!--", "-->", false),
            ("<style", "</style>", false),
            ("<html>", "</html>", false),
            ("<svg", "</svg>", false),
            ("\"\"\"", "\"\"\"", true),
            ("{{{", "}}}", true),
            ("<nowiki>", "</nowiki>", true),
        ];
        let rest = &self.text[self.at..];
        for (opener, closer, is_shown) in PAIRS.into_iter().filter(|it| rest.starts_with(it.0)) {
            if let Some(end) = self.find(closer, self.at + opener.len()) {
                words.push_str(if is_shown { &self.text[self.at + opener.len()..end] } else { "" });
                self.at = end + closer.len();
                return true;
            }
        }
        let blanks = |text: &'a str| text.trim_start_matches([' ', '\t']);
        let after = match rest.as_bytes() {
            [b'\\', ..] => {
                blanks(&rest[1..]).strip_prefix('\n').or(Some("").filter(|_| rest == "\\"))
            }
            [b'\n', ..] => blanks(&rest[1..]).strip_prefix('\\'),
            [b'$', b'$', ..] => {
                words.push('$');
                Some(&rest[2..])
            }
            [b'@', b'@', ..] => Some(after_style(&rest[2..])),
            _ => None,
        };
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    fn tag(&mut self) -> Option<Tag<'a>> {
        let (text, start) = (self.text, self.at);
        let rest = text[start..].strip_prefix("<<")?;
        let word = rest.strip_prefix('/').unwrap_or(rest);
        let is_in_name = |it: char| it.is_ascii_alphanumeric() || it == '_' || it == '-';
        let length = match word.chars().next()? {
            '=' | '-' => 1,
            first if first.is_ascii_alphabetic() => {
                rest.len() - word.trim_start_matches(is_in_name).len()
            }
            _ => return None,
        };
        let from = start + 2 + length;
        let (first, mut at) = (self.find(">>", from)?, from);
        // What is quoted may hold `>>`.
        let close = loop {
            at = match text.as_bytes()[at..] {
                [] => break first,
                [b'>', b'>', ..] => break at,
                [b'[', b'[', ..] => self.find_in_line("]]", at).unwrap_or(at + 1),
                [b'/', b'*', ..] => self.find("*/", at + 2).unwrap_or(at + 1),
                [b'"' | b'\'' | b'`', ..] => arguments::past_quote(text, at).unwrap_or(at + 1),
                _ => at + 1,
            };
        };
        let raw = self.slice.cut(from..close).trim();
        Some(Tag { name: &rest[..length], start, raw, end: close + 2 })
    }

    /// The macro that this tag opens.
    fn call(&mut self, mut tag: Tag<'a>) -> Node {
        let (name, span) = (tag.name, self.slice.cut(tag.start..tag.end).span());
        let known = CONTAINERS.iter().find(|it| it.0 == name).map(|it| it.1);
        let parent = CONTAINERS.iter().find(|it| it.1.contains(&name) || tag.closes(it.0));
        if parent.is_some() || name.starts_with('/') {
            let parent = parent.map_or(name.trim_start_matches('/'), |it| it.0);
            return Node::Fault(span, format!("`<<{name}>>` stands in no `<<{parent}>>`"), false);
        }
        let closer = self.find(&format!("<</{name}>>"), self.at);
        if known.is_none() && closer.is_none() {
            return Node::Macro(vec![self.clause(&tag, Rc::default(), self.at)]);
        }
        if self.open.len() >= MAX_DEPTH {
            self.at = self.text.len();
            return Node::Fault(
                span,
                format!("macros are nested more than {MAX_DEPTH} deep here"),
                true,
            );
        }
        if let ("script", Some(end)) = (name, closer) {
            let mut clause = self.clause(&tag, Rc::default(), end);
            let is_sugared = tag.raw.text().eq_ignore_ascii_case("twinescript");
            let dialect = if is_sugared { Dialect::SugarCube } else { Dialect::Plain };
            clause.code = Some(Code::script(clause.contents.clone(), dialect));
            self.at = end + "<</script>>".len();
            return Node::Macro(vec![clause]);
        }
        self.open.push(name);
        let mut clauses = Vec::new();
        let is_closed = loop {
            let (body, stop) = self.nodes(known.unwrap_or_default());
            clauses.push(self.clause(&tag, body, self.at));
            let is_own =
                |it: &Tag<'_>| it.closes(name) || known.unwrap_or_default().contains(&it.name);
            let Some(stop) = stop.filter(is_own) else { break false };
            self.at = stop.end;
            if stop.closes(name) {
                break true;
            }
            tag = stop;
        };
        self.open.pop();
        if !is_closed {
            let fault = Node::Fault(span, format!("this `<<{name}>>` has no `<</{name}>>`"), true);
            let mut whole = self.clause(&tag, Rc::from([fault, Node::Macro(clauses)]), self.at);
            whole.name = "nobr".into();
            return Node::Macro(vec![whole]);
        }
        Node::Macro(clauses)
    }

    fn clause(&self, tag: &Tag<'_>, body: Nodes, end: usize) -> Clause {
        let raw = tag.raw.clone();
        let code = match tag.name {
            "set" | "run" => Some(Code::script(raw.clone(), Dialect::SugarCube)),
            "if" | "elseif" | "switch" | "print" | "=" | "-" | "optionsfrom" => {
                Some(Code::expression(raw.clone()))
            }
            _ => None,
        };
        Clause {
            name: tag.name.into(),
            span: self.slice.cut(tag.start..tag.end).span(),
            arguments: if code.is_some() { Vec::new() } else { arguments::split(&raw) },
            raw,
            code,
            body,
            contents: self.slice.cut(tag.end..end),
        }
    }

    fn link(&mut self) -> Option<Node> {
        arguments::link_opener(&self.text[self.at..])?;
        self.find_in_line("]]", self.at)?;
        let (link, length) = arguments::link(&self.slice.onwards(self.at))?;
        self.at += length;
        Some(link.map_or(Node::Words(String::new()), Node::Link))
    }

    /// `$name`, with any members and indices that are plain.
    fn variable(&mut self) -> Option<Node> {
        let is_in_name = |it: char| it.is_ascii_alphanumeric() || it == '_' || it == '$';
        let name = |text: &'a str| {
            let is_name = text.starts_with(|it: char| it.is_ascii_alphabetic());
            is_name.then(|| text.trim_start_matches(is_in_name))
        };
        let mut rest = name(self.text[self.at..].strip_prefix(['$', '_'])?)?;
        if self.text[..self.at].ends_with(is_in_name) && self.text[self.at..].starts_with('_') {
            return None;
        }
        let index = |text: &'a str| {
            let key = text.strip_prefix('[')?;
            let after = key.trim_start_matches(|it| is_in_name(it) || it == '"' || it == '\'');
            after.strip_prefix(']').filter(|_| after.len() < key.len())
        };
        while let Some(after) = rest.strip_prefix('.').and_then(name).or_else(|| index(rest)) {
            rest = after;
        }
        let start = std::mem::replace(&mut self.at, self.text.len() - rest.len());
        Some(Node::Variable(Code::expression(self.slice.cut(start..self.at))))
    }

    /// An HTML tag, which is a link if it names a passage.
    fn element(&mut self) -> Option<Node> {
        let rest = self.text[self.at..].strip_prefix('<')?;
        let name = rest.strip_prefix('/').unwrap_or(rest);
        let is_special = ["style", "html>", "svg", "nowiki>"].iter().any(|it| rest.starts_with(it));
        if is_special || !name.starts_with(|it: char| it.is_ascii_alphabetic()) {
            return None;
        }
        let end = self.find(">", self.at)?;
        if self.find("<", self.at + 1).is_some_and(|next| next < end) {
            return None;
        }
        let tag = self.slice.cut(self.at..end + 1);
        self.at = end + 1;
        if let Some(close) = self.find("</script>", self.at).filter(|_| rest.starts_with("script"))
        {
            self.at = close;
            return Some(Node::Fault(tag.span(), "a `<script>` element is not read".into(), true));
        }
        let attribute = |name: &str| {
            let from = tag.text().find(&format!("{name}="))? + name.len() + 1;
            Some(tag.cut(from + 1..arguments::past_quote(tag.text(), from)? - 1))
        };
        Some(match attribute("data-passage") {
            Some(target) => {
                let setter =
                    attribute("data-setter").map(|it| Code::script(it, Dialect::SugarCube));
                Node::Link(Link { span: tag.span(), label: target.clone(), target, setter })
            }
            None => Node::Words(if rest.starts_with("br") { "\n" } else { "" }.into()),
        })
    }
}

/// What follows the `.class;` or `color:red;` that may come after `@@`.
fn after_style(mut text: &str) -> &str {
    loop {
        let is_in_style = |it: char| it.is_ascii_alphanumeric() || ".#-_:%(), ".contains(it);
        let after = text.trim_start_matches(is_in_style);
        let style = &text[..text.len() - after.len()];
        match after.strip_prefix(';') {
            Some(after) if style.starts_with(['.', '#']) || style.contains(':') => text = after,
            _ => return text,
        }
    }
}
