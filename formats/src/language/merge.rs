//! Brings a translator's file up to the deck as it now is, and loses none of their work.

use rustc_hash::FxHashMap;

use super::catalog::{Catalog, Entry, Format};
use super::lines::stem;
use super::{Line, po, sheet};

/// How alike an unnamed line must be to one that has gone, to be taken for an edit of it.
const LIKENESS: f64 = 0.6;
/// The most bytes compared in search of such edits. Past it they are missing and left over.
const MAX_COMPARED: usize = 50_000_000;

/// How a line stands in one language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Players read its translation.
    Translated,
    /// It has none.
    Missing,
    /// It has one that must be looked at again.
    Stale,
}

/// A translator's file, fitted to the deck's lines.
#[derive(Debug)]
pub struct Merged<'a> {
    /// Every line, with its entry.
    pub lines: Vec<(&'a Line, Entry)>,
    /// The translations of lines that have gone.
    pub left_over: Vec<Entry>,
    pub(super) catalog: &'a Catalog,
}

impl Line {
    pub(super) fn key(&self) -> (&str, &str) {
        (&self.id, self.source.trim())
    }

    /// Stray spaces around a translation are no part of it, unless the line has such spaces too.
    pub(super) fn trimmed<'t>(&self, translation: &'t str) -> &'t str {
        let is_padded = self.source.trim_ascii().len() < self.source.len();
        if is_padded { translation } else { translation.trim_ascii() }
    }
}

impl Entry {
    /// How its line stands.
    pub fn standing(&self) -> Standing {
        match (self.is_blank(), self.is_marked) {
            (true, _) => Standing::Missing,
            (false, true) => Standing::Stale,
            (false, false) => Standing::Translated,
        }
    }

    fn fitted_to(&self, line: &Line) -> Self {
        // The oldest source is the one that the translation was made from.
        let was = self.was.as_ref().filter(|_| self.is_marked).unwrap_or(&self.source);
        let is_marked = (self.is_marked || self.key() != line.key()) && !self.is_blank();
        let was = (is_marked && was.trim() != line.source.trim()).then(|| was.clone());
        let text = line.trimmed(&self.text).into();
        Self {
            id: line.id.clone(),
            source: line.source.clone(),
            text,
            was,
            is_marked,
            ..self.clone()
        }
    }
}

/// Which entry each line has been given.
struct Pairing<'a> {
    lines: &'a [Line],
    given: Vec<Option<&'a Entry>>,
    /// Those that no line has yet.
    free: Vec<Option<&'a Entry>>,
}

impl<'a> Pairing<'a> {
    fn by<K: Eq + std::hash::Hash>(&mut self, key: impl Fn((&'a str, &'a str)) -> K) {
        let mut waiting = self.grouped(&key);
        waiting.values_mut().for_each(|group| group.reverse());
        for (line, given) in self.lines.iter().zip(&mut self.given).filter(|it| it.1.is_none()) {
            let found = waiting.get_mut(&key(line.key())).and_then(Vec::pop);
            *given = found.and_then(|(at, _)| self.free[at].take());
        }
    }

    fn by_likeness(&mut self) {
        let (waiting, mut pairs, mut compared) = (self.grouped(|(id, _)| stem(id)), Vec::new(), 0);
        for (place, line) in self.lines.iter().enumerate().filter(|it| self.given[it.0].is_none()) {
            for &(at, entry) in waiting.get(stem(&line.id)).into_iter().flatten() {
                compared += line.source.len() + entry.source.len();
                if compared > MAX_COMPARED {
                    break;
                }
                let likeness = strsim::sorensen_dice(&line.source, &entry.source);
                pairs.extend((likeness >= LIKENESS).then_some((likeness, place, at)));
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, place, at) in pairs {
            self.given[place] = self.given[place].or_else(|| self.free[at].take());
        }
    }

    fn grouped<K: Eq + std::hash::Hash>(
        &self,
        key: impl Fn((&'a str, &'a str)) -> K,
    ) -> FxHashMap<K, Vec<(usize, &'a Entry)>> {
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        for (at, entry) in self.free.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            groups.entry(key(entry.key())).or_default().push((at, entry));
        }
        groups
    }
}

impl Catalog {
    /// Gives each line its own entry or else, marked as stale, that of the line it seems to have
    /// been: one with its id, one with its words, or an unnamed one in its place that reads like it.
    pub fn merged<'a>(&'a self, lines: &'a [Line]) -> Merged<'a> {
        let free = self.entries.iter().map(|entry| entry.holds_work().then_some(entry)).collect();
        let mut pairing = Pairing { lines, given: vec![None; lines.len()], free };
        pairing.by(|both| both);
        pairing.by(|(id, _)| id);
        pairing.by(|(id, source)| (stem(id), source));
        pairing.by(|(_, source)| source);
        pairing.by_likeness();
        let blank = Entry::default();
        let fitted =
            |(line, given): (_, Option<&Entry>)| (line, given.unwrap_or(&blank).fitted_to(line));
        Merged {
            lines: lines.iter().zip(pairing.given).map(fitted).collect(),
            left_over: pairing.free.into_iter().flatten().cloned().collect(),
            catalog: self,
        }
    }
}

impl Merged<'_> {
    /// The whole file. A PO file also says the `place` of each line, and has `about` in its header.
    pub fn text(
        &self,
        format: Format,
        about: &[(&str, &str)],
        place: &dyn Fn(&Line) -> String,
    ) -> String {
        match format {
            Format::Po => po::write(self, about, place),
            Format::Csv => sheet::write(self),
        }
    }
}
