//! Gives each line its id, and makes one line of those that are alike.

use rustc_hash::FxHashMap;
use storydeck_engine::Span;

/// Stands between the named part of an id and the digits that come from its words.
const MARK: char = '~';

/// Something that a player can read.
#[derive(Clone, Debug)]
pub struct Line {
    /// Made of names. Where the deck gives none, it ends in digits that come from the words.
    pub id: String,
    /// As the deck has it.
    pub source: String,
    /// Who says it.
    pub speaker: Option<String>,
    /// What a translator should know of it.
    pub context: String,
    /// Where it is first written.
    pub span: Span,
    /// Each text that shows it: its number, and its place among those written. With none it is a
    /// bare name, known by `stem`.
    pub(super) texts: Vec<(u32, u32)>,
    /// The part of its id that is names.
    pub(super) stem: String,
    /// Its stem is enough to tell it by.
    pub(super) is_named: bool,
}

/// Finishes the ids. Lines that nothing tells apart become one, since a count would shift.
pub(super) fn settle(found: Vec<Line>) -> Vec<Line> {
    let mut sources = FxHashMap::default();
    for line in found.iter().filter(|line| line.is_named) {
        let (first, is_alone) = sources.entry(&line.stem).or_insert((&line.source, true));
        *is_alone &= **first == line.source;
    }
    let id = |line: &Line| match line.is_named && sources[&line.stem].1 {
        true => line.stem.clone(),
        false => format!("{}{MARK}{:08x}", line.stem, digest(line)),
    };
    let ids: Vec<_> = found.iter().map(id).collect();

    let (mut lines, mut places) = (Vec::<Line>::new(), FxHashMap::default());
    for (id, line) in ids.into_iter().zip(found) {
        let key = (id.clone(), line.source.trim().to_owned());
        let place = *places.entry(key).or_insert(lines.len());
        match lines.get_mut(place) {
            Some(first) => first.texts.extend(line.texts),
            None => lines.push(Line { id, ..line }),
        }
    }
    lines
}

/// An id without its digits.
pub(super) fn stem(id: &str) -> &str {
    id.rsplit_once(MARK).map_or(id, |(stem, _)| stem)
}

/// FNV-1a. Translators' files hold its results, so it can never change.
fn digest(line: &Line) -> u32 {
    let speaker = line.speaker.as_deref().unwrap_or_default();
    let bytes = speaker.bytes().chain([0]).chain(line.source.trim().bytes());
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
