//! Reads storydeck's own format, from YAML or JSON, into the deck model.
//!
//! After a fault, reading goes on with whatever the writer most likely meant. One mistake then
//! gives one error, and the compiler can still look for the rest.

mod beats;
mod body;
mod cards;
mod chapters;
mod commands;
mod data;
mod expect;
mod fields;
mod inferred;
mod keys;
mod knobs;
mod known;
mod languages;
mod pacing;
mod piles;
mod players;
mod qualities;
pub(crate) mod schema;
mod slips;
#[cfg(test)]
mod tests;
mod theme;
mod traps;
mod typed;
mod values;

use std::fmt::Display;

use storydeck_engine::internal::model::{DeckModel, Name, Pile};
use storydeck_engine::{Diagnostic, Span};

use crate::Source;
use crate::language::Script;
use crate::tree::{self, Allowance, Entry, Lists, Node, Shape, Syntax};
pub(crate) use typed::{Binder, Bindings};

use knobs::{Knobs, Turns};
pub(crate) use known::Known;
pub(crate) use slips::{is_effects, is_expr};
pub(crate) use values::number;

const MAX_CARDS: usize = 4_000_000;
const MAIN_PILE: &str = "main";

/// Merges `files` into one model. There is none if a part was lost that may have declared names,
/// since the compiler would then report each use of them.
pub(crate) fn read(
    files: &[(Source<'_>, Syntax)],
    mut keeps_texts: bool,
    turns: &Turns,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(DeckModel, Script)> {
    // The key may come after the texts. Looking ahead for it saves reading the deck twice.
    keeps_texts |= files.iter().any(|(file, _)| file.text.contains("languages"));
    let earlier = diagnostics.len();
    let (model, script) =
        read_as(false, keeps_texts, Knobs::new(turns), files, diagnostics)?.finish()?;
    if script.is_declared && !keeps_texts {
        diagnostics.truncate(earlier);
        return read(files, true, turns, diagnostics);
    }
    Some((model, script))
}

/// Reads the files beside an imported story, which hold only what a check needs.
pub(crate) fn read_beside(
    files: &[(Source<'_>, Syntax)],
    turns: &Turns,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<DeckModel> {
    read_as(true, false, Knobs::new(turns), files, diagnostics)
        .filter(|reader| reader.is_whole)
        .map(|mut reader| {
            reader.knobs.mark_used(&mut reader.model.knobs);
            reader.model
        })
}

fn read_as<'a>(
    is_beside: bool,
    keeps_texts: bool,
    knobs: Knobs,
    files: &[(Source<'a>, Syntax)],
    diagnostics: &'a mut Vec<Diagnostic>,
) -> Option<Reader<'a>> {
    let mut aliases = Allowance::for_bytes(files.iter().map(|(file, _)| file.text.len()).sum());
    let (earlier, is_first) = (diagnostics.len(), knobs.is_empty());
    let mut reader = Reader { is_beside, knobs, ..Reader::new(files.first()?.0, diagnostics) };
    reader.script.keeps_texts = keeps_texts;
    reader.mentions = files.iter().any(|(file, _)| file.sheet.is_some()).then(Default::default);
    for &(source, syntax) in files {
        reader.source = source;
        reader.is_whole &= source.sheet.is_none_or(|sheet| sheet.document.is_some());
        match tree::parse_as(true, source, syntax, &mut aliases) {
            Ok((documents, _)) if is_output(&documents, syntax) => {
                if files.len() == 1 {
                    let message = "this is a report that storydeck wrote, not a deck";
                    let hint = "name the deck that it was made from";
                    reader.error("wrong-shape", Span::default(), message, hint);
                    reader.is_whole = false;
                }
            }
            Ok((documents, lists)) => {
                reader.lists = lists;
                documents.into_iter().for_each(|document| reader.document(document));
            }
            Err(fault) => {
                reader.diagnostics.push(*fault);
                reader.is_whole = false;
            }
        }
    }
    // A number may have been written with a knob that is declared further on.
    if is_first && reader.knobs.came_late {
        let Reader { knobs, diagnostics, .. } = { reader };
        diagnostics.truncate(earlier);
        return read_as(is_beside, keeps_texts, knobs, files, diagnostics);
    }
    Some(reader)
}

/// Most outputs are told by their first key, but another tool may have sorted the keys since.
fn is_output(documents: &[Node], syntax: Syntax) -> bool {
    let [Node { shape: Shape::Map(entries), .. }] = documents else {
        return false;
    };
    syntax == Syntax::Json && entries.iter().any(|entry| entry.key.text() == Some("storydeck"))
}

struct Reader<'a> {
    source: Source<'a>,
    /// The cards of that source, yet to be read.
    lists: Lists,
    diagnostics: &'a mut Vec<Diagnostic>,
    model: DeckModel,
    /// Nothing that declares names has been lost.
    is_whole: bool,
    /// The files stand beside an imported story, and are no deck of their own.
    is_beside: bool,
    title: Option<(String, Span)>,
    patience: Option<(u32, Span)>,
    words_per_minute: Option<(u32, Span)>,
    /// Where to point if the deck turns out to have no cards.
    cards_key: Option<Span>,
    has_chapters: bool,
    /// How many ids have been made up for things that lack one.
    nameless: usize,
    typed: typed::Typed<'a>,
    script: Script,
    knobs: Knobs,
    /// Kept for a deck with a spreadsheet, which need not declare its names.
    mentions: Option<inferred::Mentions>,
}

impl<'a> Reader<'a> {
    fn new(source: Source<'a>, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            source,
            lists: Lists::default(),
            diagnostics,
            model: DeckModel::default(),
            is_whole: true,
            is_beside: false,
            title: None,
            patience: None,
            words_per_minute: None,
            cards_key: None,
            has_chapters: false,
            nameless: 0,
            typed: typed::Typed::default(),
            script: Script::default(),
            knobs: Knobs::default(),
            mentions: None,
        }
    }

    fn document(&mut self, document: Node<'a>) {
        let span = self.span(&document);
        let entries = match document.shape {
            Shape::Map(entries) => entries,
            _ if document.is_null() => return,
            _ if self.is_beside => {
                self.fields(&document, &keys::BESIDE);
                return;
            }
            _ => {
                let hint = "a deck file begins with a key such as `cards:`, with the list of cards under it";
                self.error("wrong-shape", span, "this is not a deck", hint);
                self.is_whole = false;
                return;
            }
        };
        if !self.knows_format(&entries) {
            self.is_whole = false;
            return;
        }
        let known = if self.is_beside { &keys::BESIDE } else { &keys::DECK };
        let mut seen: Vec<(&str, Span)> = Vec::new();
        for Entry { key, value } in entries {
            let span = self.span(&key);
            if key.text() == Some("$schema") {
                continue;
            }
            let Some((name, is_exact)) = self.key(&key, known, &[]) else {
                continue;
            };
            match seen.iter().find(|(earlier, _)| *earlier == name) {
                Some(&(_, first)) => {
                    if is_exact {
                        self.repeated(name, span, first);
                    }
                    if matches!(name, "title" | "patience" | "words_per_minute" | "theme") {
                        continue;
                    }
                }
                None if is_exact => seen.push((name, span)),
                None => {}
            }
            if name == "cards" {
                self.cards_key.get_or_insert(span);
            }
            if !value.is_null() {
                self.section(name, value);
            }
        }
    }

    /// A later format may mean something else by the same keys, so none of them is read.
    fn knows_format(&mut self, entries: &[Entry]) -> bool {
        let is_format = |key: &str| key.eq_ignore_ascii_case("format");
        let Some(Entry { value, .. }) =
            entries.iter().find(|entry| entry.key.text().is_some_and(is_format))
        else {
            return true;
        };
        let is_known = value.is_null() || value.text().and_then(values::number) == Some(1.0);
        if !is_known {
            let hint = "write `format: 1`, or use a newer storydeck if the deck was made for one";
            self.error("unsupported", self.span(value), "this storydeck only reads format 1", hint);
        }
        is_known
    }

    fn section(&mut self, key: &str, value: Node<'a>) {
        let span = self.span(&value);
        match key {
            "title" => {
                let title = self.words(&value, key).map(|title| title.trim().to_owned());
                agree(&mut self.title, title, key, span, self.diagnostics);
            }
            "patience" => {
                let patience = self.count(&value, key, 1);
                agree(&mut self.patience, patience, key, span, self.diagnostics);
            }
            "words_per_minute" => {
                let speed = self.count(&value, key, 1);
                agree(&mut self.words_per_minute, speed, key, span, self.diagnostics);
                self.model.words_per_minute = self.words_per_minute.map(|(speed, _)| speed);
            }
            "languages" => self.languages(&value),
            "theme" => self.theme(&value),
            "players" => self.players(&value),
            "qualities" => self.qualities(&value),
            "knobs" => self.knobs(&value),
            "piles" => self.piles(&value),
            "cards" | "nodes" => self.cards(value, key),
            "types" | "entities" => self.put_off(key, value),
            "chapters" => self.chapters(&value),
            "speakers" => self.speakers(&value),
            "endings" => self.endings(&value),
            "objectives" => self.objectives(&value),
            "expect" => self.expectations(&value),
            "allow" => self.allowances(&value),
            "each_turn" | "world" | "world_start" => {
                let mut steps = Vec::new();
                self.effects(&value, 0, &mut steps);
                match key {
                    "world" => self.model.world.extend(steps),
                    "world_start" => self.model.world_start.extend(steps),
                    _ => self.model.each_turn.extend(steps),
                }
            }
            _ => {}
        }
    }

    fn finish(mut self) -> Option<(DeckModel, Script)> {
        self.read_typed();
        if !self.is_whole {
            return None;
        }
        if self.model.cards.is_empty() && !self.has_chapters {
            let hint =
                "list at least one under `cards`, as in `cards: [{id: hello, text: Hello.}]`";
            self.error(
                "no-cards",
                self.cards_key.unwrap_or_default(),
                "this deck has no cards",
                hint,
            );
        }
        let mut model = self.model;
        self.script.binder = self.typed.into_binder();
        self.knobs.mark_used(&mut model.knobs);
        if let Some(mentions) = self.mentions {
            mentions.without(&model.knobs).declare(&mut model, self.diagnostics);
        }
        self.script.title = self.title.as_ref().map(|(_, span)| *span).unwrap_or_default();
        model.title = self.title.map(|(title, _)| title);
        model.patience = self.patience.map(|(patience, _)| patience);
        if !model.piles.iter().any(|pile| &*pile.id.text == MAIN_PILE) {
            model.piles.insert(0, Pile::new(Name::new(MAIN_PILE, Span::default())));
        }
        Some((model, self.script))
    }

    fn span(&self, node: &Node) -> Span {
        Span::new(self.source.number, node.bytes())
    }

    /// The node as it stands in the file.
    fn written(&self, node: &Node) -> &'a str {
        self.source.text.get(node.bytes()).unwrap_or_default()
    }

    /// The few bytes that follow the node in the file.
    fn after(&self, node: &Node) -> &'a str {
        let rest = self.source.text.get(node.bytes().end..).unwrap_or_default();
        &rest[..rest.floor_char_boundary(200)]
    }

    fn error(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.diagnostics.push(Diagnostic::error(code, span, message, hint));
    }
}

/// Keeps a setting that the whole deck shares. Files may repeat it, but not differ.
fn agree<T: PartialEq + Display>(
    setting: &mut Option<(T, Span)>,
    new: Option<T>,
    key: &str,
    span: Span,
    diagnostics: &mut Vec<Diagnostic>,
) {
    match (&*setting, new) {
        (None, Some(new)) => *setting = Some((new, span)),
        (Some((old, first)), Some(new)) if *old != new => {
            let message = format!("the deck's `{key}` is given as both `{old}` and `{new}`");
            let fault = Diagnostic::error("conflict", span, message, "keep it in one file only");
            diagnostics.push(fault.see(*first, "it is first given here"));
        }
        _ => {}
    }
}
