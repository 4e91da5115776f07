//! Puts a translator's file into the deck model.

use rustc_hash::FxHashMap;
use storydeck_engine::Diagnostic;
use storydeck_engine::internal::model::{Text, Translation};
use storydeck_engine::internal::parse_text;

use super::walk::each_shown;
use super::{Catalog, Entry, Line, Script, Standing};
use crate::native::Binder;

impl Script {
    /// A stale entry is not even parsed, so that what it names may go from the deck. With `doubts`,
    /// there is also a warning for each value that a translation leaves out.
    pub(crate) fn translate(
        &self,
        code: &str,
        catalog: &Catalog,
        binder: &mut Binder,
        doubts: bool,
        faults: &mut Vec<Diagnostic>,
    ) -> Translation {
        let current = catalog.entries.iter().filter(|it| it.standing() == Standing::Translated);
        let current: FxHashMap<_, _> = current.map(|entry| (entry.key(), entry)).collect();
        let mut translation = Translation { code: code.into(), ..Translation::default() };
        for line in &self.lines {
            let Some(entry) = current.get(&line.key()) else { continue };
            let words = line.trimmed(&entry.text);
            if line.texts.is_empty() {
                translation.names.insert(line.stem.as_str().into(), words.into());
                continue;
            }
            let start = words.as_ptr().addr() - entry.text.as_ptr().addr();
            match parse_text(words, &|bytes| entry.place(start + bytes.start..start + bytes.end)) {
                Ok(text) => {
                    faults.extend(doubts.then(|| left_out(line, entry, &text)).flatten());
                    for &(number, at) in &line.texts {
                        let bound = binder.bound(text.clone(), &self.written[at as usize].bindings);
                        translation.texts.insert(number, bound);
                    }
                }
                Err(fault) => faults.push(*fault),
            }
        }
        translation
    }
}

fn left_out(line: &Line, entry: &Entry, text: &Text) -> Option<Diagnostic> {
    let mut wanted = Vec::new();
    each_shown(&parse_text(&line.source, &|_| line.span).ok()?, &mut |it| wanted.push(it));
    each_shown(text, &mut |shown| wanted.retain(|it| *it != shown));
    let part = match wanted.first()? {
        (name, true) => format!("`{{level({name})}}`"),
        (name, false) => format!("`{{{name}}}`"),
    };
    let message = format!("this translation leaves out {part}");
    let hint = "put it back, unless the sentence is meant to do without it";
    let warning =
        Diagnostic::warning("value-left-out", entry.place(0..entry.text.len()), message, hint);
    Some(warning.see(line.span, "the deck's line is here"))
}
