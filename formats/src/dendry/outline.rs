//! Cuts a file into blocks, and each block into properties, text and options.

use std::iter::Peekable;

use rustc_hash::FxHashMap;
use storydeck_engine::Span;
use storydeck_engine::internal::model::Name;

use super::faults::{Faults, brief};
use super::ids;
use super::passage::Passage;
use super::properties::{self, Known, Properties};
use crate::Source;

/// A scene, a section, or the whole of any other file.
pub(super) struct Block {
    /// Its full id.
    pub(super) id: Name,
    pub(super) is_section: bool,
    pub(super) properties: Properties,
    pub(super) text: Passage,
    pub(super) options: Vec<OptionLines>,
}

/// A link and the properties beneath it.
pub(super) struct OptionLines {
    /// What follows the hyphen.
    pub(super) link: Passage,
    pub(super) properties: Properties,
}

/// The file's own scene, then its sections.
pub(super) fn scenes(file: &Source<'_>, id: Name, known: Known, faults: &mut Faults) -> Vec<Block> {
    let mut cutter = Cutter::new(file, known, faults);
    let mut blocks = vec![cutter.block(id.clone(), false)];
    while let Some(header) = cutter.lines.next() {
        let written = header.onwards(1).trim();
        let span = cutter.span(header.trim());
        let is_valid = ids::is_id(written.text);
        if !is_valid {
            let message = format!("`{}` is not the id of a section", brief(header.text));
            let hint = format!("a line that begins with `@` starts a section; {}", ids::SPELLING);
            cutter.faults.error("syntax", span, message, hint);
        } else if *written.text == *id.text {
            let message = format!("the section `{}` has the same id as its file", id.text);
            cutter.faults.error("duplicate", span, message, "give the section another id");
        }
        // Links most likely name a faulty header's first word, and are not at fault themselves.
        let mut words = written.text.split(|letter| !ids::is_id_letter(letter));
        let own = if is_valid { written.text } else { words.next().unwrap_or_default() };
        let block = cutter.block(Name::new(format!("{}.{own}", id.text), span), true);
        if ids::is_id(own) {
            blocks.push(block);
        }
    }
    blocks
}

/// A file that may have neither sections nor options.
pub(super) fn single(file: &Source<'_>, id: Name, known: Known, faults: &mut Faults) -> Block {
    let mut cutter = Cutter::new(file, known, faults);
    let properties = cutter.properties();
    let text = cutter.text();
    if let Some(line) = cutter.lines.next() {
        let message = "only a scene file can have sections and options";
        let hint = "move this to a `.scene.dry` file; if it is text, put a space before it";
        cutter.faults.error("syntax", cutter.span(line), message, hint);
    }
    Block { id, is_section: false, properties, text, options: Vec::new() }
}

/// A line without its end, or a part of one.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    at: usize,
}

impl Line<'_> {
    fn is_blank(self) -> bool {
        self.text.trim_start().is_empty()
    }

    fn onwards(self, at: usize) -> Self {
        Self { text: &self.text[at..], at: self.at + at }
    }

    fn trim(self) -> Self {
        let rest = self.onwards(self.text.len() - self.text.trim_start().len());
        Self { text: rest.text.trim_end(), ..rest }
    }

    /// Whether a script block is open after this line.
    fn leaves_open(self, was_open: bool) -> bool {
        let (mut rest, mut open) = (self.text, was_open);
        while let Some((_, after)) = rest.split_once(if open { "!}" } else { "{!" }) {
            (rest, open) = (after, !open);
        }
        open
    }
}

struct Cutter<'a> {
    source: u32,
    lines: Peekable<std::vec::IntoIter<Line<'a>>>,
    /// A script block still open past this byte is never closed.
    last_close: usize,
    known: Known,
    faults: &'a mut Faults,
}

impl<'a> Cutter<'a> {
    fn new(file: &Source<'a>, known: Known, faults: &'a mut Faults) -> Self {
        let mut lines = Vec::new();
        let mut at = 0;
        for line in file.text.split_inclusive('\n') {
            lines.push(Line { text: line.trim_end_matches(['\n', '\r']), at });
            at += line.len();
        }
        let last_close = file.text.rfind("!}").unwrap_or(0);
        Self { source: file.number, lines: lines.into_iter().peekable(), last_close, known, faults }
    }

    fn span(&self, line: Line<'_>) -> Span {
        Span::new(self.source, line.at..line.at + line.text.len())
    }

    /// Takes the next line that is not a comment, if it is wanted and starts no section.
    fn take(&mut self, wanted: impl FnOnce(Line<'_>) -> bool) -> Option<Line<'a>> {
        while self.lines.next_if(|line| line.text.starts_with('#')).is_some() {}
        self.lines.next_if(|line| !line.text.starts_with('@') && wanted(*line))
    }

    fn block(&mut self, id: Name, is_section: bool) -> Block {
        let properties = self.properties();
        let text = self.text();
        let options = self.options();
        self.skip_to_section();
        Block { id, is_section, properties, text, options }
    }

    fn properties(&mut self) -> Properties {
        let mut properties = Properties::default();
        while let Some(line) = self.take(|line| !line.is_blank()) {
            let (whole, is_closed) = self.continued(line);
            if !is_closed {
                properties.reject(whole);
            } else if properties::split(whole.all()).is_some() {
                properties.add(whole, self.known, self.faults);
            } else {
                // Text that lacks its blank line is one fault, however many lines it has.
                if !properties.has_prose {
                    let hint = "a property is written `name: value`; \
                                text and options need a blank line above them";
                    let message = "this line stands among the properties, but is not one";
                    self.faults.error("syntax", self.span(line.trim()), message, hint);
                }
                properties.has_prose = true;
                properties.reject(whole);
            }
        }
        properties
    }

    fn text(&mut self) -> Passage {
        let mut text = Passage::new(self.source);
        let mut after_blank = false;
        let is_option = |line: &str| line.starts_with('-') && !line.starts_with("--");
        while let Some(line) = self.take(|line| !(after_blank && is_option(line.text))) {
            after_blank = line.is_blank();
            text.push('\n', line.text.trim_end(), line.at);
        }
        text
    }

    fn options(&mut self) -> Vec<OptionLines> {
        let mut options: Vec<OptionLines> = Vec::new();
        let mut targets = FxHashMap::default();
        // Properties beneath a faulty line have nothing to belong to, through no fault of theirs.
        let mut after_fault = false;
        while let Some(line) = self.take(|line| !line.is_blank()) {
            let has_hyphen = line.text.starts_with('-');
            let (whole, is_closed) = self.continued(line.onwards(has_hyphen.into()));
            let written = whole.all();
            if !is_closed {
                after_fault = true;
            } else if has_hyphen && written.text().starts_with(['@', '#']) {
                let target = written.split_once(':').map_or(written, |(target, _)| target);
                let first = *targets.entry(target.text().to_owned()).or_insert(target.span());
                if first != target.span() {
                    let message = format!("`{}` is already an option here", brief(target.text()));
                    let hint = "remove one, or send it through a section with a `go-to`";
                    self.faults.repeated(target.span(), first, message, hint);
                }
                options.push(OptionLines { link: whole, properties: Properties::default() });
                after_fault = false;
            } else if after_fault {
                continue;
            } else if let Some(option) = options.last_mut()
                && has_hyphen
                && properties::split(written).is_some()
            {
                option.properties.add(whole, properties::OPTION, self.faults);
            } else {
                let hint = if has_hyphen {
                    "write `- @scene: Title` or `- #tag`, with any `- name: value` beneath it; \
                     if this is text, put a space before the hyphen"
                } else {
                    "begin it with `-`, or indent it if it carries on the line above"
                };
                let message = "this line stands among the options, but is not one";
                self.faults.error("syntax", self.span(line.trim()), message, hint);
                after_fault = true;
            }
        }
        // A stray hyphen in the text has been reported, and the rest of the text is not at fault.
        if after_fault {
            while self.take(|_| true).is_some() {}
        }
        options
    }

    fn skip_to_section(&mut self) {
        while self.take(|line| line.is_blank()).is_some() {}
        if let Some(line) = self.take(|_| true) {
            let hint = "a blank line closes the options; remove it, move this above the options, \
                        or start a new section with `@name`";
            let message = "nothing can follow the options of a scene";
            self.faults.error("syntax", self.span(line.trim()), message, hint);
        }
        while self.take(|_| true).is_some() {}
    }

    /// `first` and the lines that carry it on, and whether its script blocks are all closed.
    fn continued(&mut self, first: Line<'a>) -> (Passage, bool) {
        let mut whole = Passage::new(self.source);
        let (mut next, mut open) = (Some(first), false);
        while let Some(line) = next {
            let piece = if open { line } else { line.trim() };
            whole.push(if open { '\n' } else { ' ' }, piece.text, piece.at);
            open = line.leaves_open(open);
            if open && line.at + line.text.len() > self.last_close {
                let opener = line.at + line.text.rfind("{!").unwrap_or(0);
                let span = Span::new(self.source, opener..opener + 2);
                self.faults.error("syntax", span, "this `{!` is never closed", "end it with `!}`");
                while self.take(|line| !line.is_blank()).is_some() {}
                return (whole, false);
            }
            next = if open {
                self.lines.next()
            } else {
                self.take(|line| line.text.starts_with(char::is_whitespace) && !line.is_blank())
            };
        }
        (whole, true)
    }
}
