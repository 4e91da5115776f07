//! What scenes there are, and which one a written id means.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::Name;

use super::faults::{Faults, brief};
use super::outline::Block;
use super::passage::Stretch;
use super::properties::parts_tags;

/// Ids are copied into every choice that leads to them.
const LONGEST: usize = 250;

/// Where the count of a scene with `max-visits-var` stops.
const VARIABLE_CEILING: u32 = 10_000;

pub(super) const SPELLING: &str =
    "an id has up to 250 letters (A to Z), digits, `_` and `-`, with single dots between its parts";

pub(super) fn is_id_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || letter == '-'
}

pub(super) fn is_id(text: &str) -> bool {
    text.len() <= LONGEST
        && text.split('.').all(|part| !part.is_empty() && part.chars().all(is_id_letter))
}

/// An id that every game has, and that is no card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pseudo {
    Previous,
    PreviousTop,
    Jump,
    BackSpecial,
    Return,
}

impl Pseudo {
    pub(super) const ALL: [Self; 5] =
        [Self::Previous, Self::PreviousTop, Self::Jump, Self::BackSpecial, Self::Return];

    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Previous => "prevScene",
            Self::PreviousTop => "prevTopScene",
            Self::Jump => "jumpScene",
            Self::BackSpecial => "backSpecialScene",
            Self::Return => "returnScene",
        }
    }

    pub(super) fn called(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|pseudo| pseudo.id() == id)
    }
}

/// Where a link or a `go-to` leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// The scene with this number.
    Scene(usize),
    Pseudo(Pseudo),
}

/// What must be known of a scene before any other is read.
pub(super) struct Entry {
    pub(super) id: Name,
    pub(super) tags: Vec<Name>,
    pub(super) max_visits: Option<u32>,
    /// Where its count of visits stops. Without one it is not counted.
    pub(super) ceiling: Option<u32>,
    pub(super) has_title: bool,
    /// One of its properties could not be read, so it may only seem to lack one.
    pub(super) is_damaged: bool,
}

/// Every scene, numbered in file order.
#[derive(Default)]
pub(super) struct Index {
    pub(super) scenes: Vec<Entry>,
    numbers: FxHashMap<Box<str>, usize>,
    /// The scenes of each tag, in the order in which Dendry loads them.
    tagged: FxHashMap<Box<str>, Vec<usize>>,
    /// The words of lines that could not be read, any of which may have been meant as a tag.
    stray_words: FxHashSet<Box<str>>,
}

impl Index {
    pub(super) fn new(blocks: &[Block], faults: &mut Faults) -> Self {
        let mut index = Self::default();
        for (number, block) in blocks.iter().enumerate() {
            if Pseudo::called(&block.id.text).is_some() {
                let message = format!("every game already has a scene called `{}`", block.id.text);
                faults.error("duplicate", block.id.span, message, "rename this file");
            }
            index.numbers.insert(block.id.text.clone(), number);
            index.scenes.push(Entry::of(block, faults));
            for line in &block.properties.rejected {
                let words = line.all().text().split(|it| parts_tags(it) || it == '#' || it == ':');
                index.stray_words.extend(words.map(Box::from));
            }
        }
        let mut loaded: Vec<usize> = (0..blocks.len()).collect();
        loaded.sort_by_key(|&at| (blocks[at].id.span.source, !blocks[at].is_section));
        for number in loaded {
            for tag in &index.scenes[number].tags {
                index.tagged.entry(tag.text.clone()).or_default().push(number);
            }
        }
        index
    }

    pub(super) fn id(&self, target: Target) -> &str {
        match target {
            Target::Scene(number) => &self.scenes[number].id.text,
            Target::Pseudo(pseudo) => pseudo.id(),
        }
    }

    /// The scene with this full id.
    pub(super) fn exactly(&self, id: &str) -> Option<usize> {
        self.numbers.get(id).copied()
    }

    /// What `written` means in the scene whose full id is `within`.
    pub(super) fn resolve(&self, written: &str, within: &str) -> Option<Target> {
        let find = |scope: &str, id: &str| {
            let dot = if scope.is_empty() || id.is_empty() { "" } else { "." };
            let full = format!("{scope}{dot}{id}");
            let pseudo = Pseudo::called(&full).map(Target::Pseudo);
            self.exactly(&full).map(Target::Scene).or(pseudo)
        };
        let id = written.trim_start_matches('.');
        match written.len() - id.len() {
            _ if written.is_empty() || !(id.is_empty() || is_id(id)) => None,
            0 => scopes(within).find_map(|scope| find(scope, id)),
            1 if !id.is_empty() => find("", id),
            dots => find(scopes(within).nth(dots - 1)?, id),
        }
    }

    /// Like [`Self::resolve`] with an optional `@`, and reports an id that means nothing.
    pub(super) fn target(
        &self,
        written: Stretch<'_>,
        within: &str,
        faults: &mut Faults,
    ) -> Option<Target> {
        let id = written.strip_prefix("@").unwrap_or(written).text();
        let target = self.resolve(id, within);
        if target.is_none() {
            self.report_unknown(written, within, faults);
        }
        target
    }

    /// The scene that `written` names in a place where only a full id will do.
    pub(super) fn by_full_id(
        &self,
        written: Stretch<'_>,
        within: &str,
        faults: &mut Faults,
    ) -> Option<usize> {
        let id = written.strip_prefix("@").unwrap_or(written).text();
        let number = self.exactly(id);
        match (number, self.resolve(id, within)) {
            (Some(_), _) => {}
            (None, Some(meant @ Target::Scene(_))) => {
                let message = format!("`{id}` is not a full id, which is needed here");
                let hint = format!("write `{}`", self.id(meant));
                faults.error("unknown-name", written.span(), message, hint);
            }
            (None, Some(Target::Pseudo(_))) => {
                let message = format!("`{id}` cannot be used here");
                faults.error("bad-value", written.span(), message, "name one of your own scenes");
            }
            (None, None) => self.report_unknown(written, "", faults),
        }
        number
    }

    fn report_unknown(&self, written: Stretch<'_>, within: &str, faults: &mut Faults) {
        let id = written.strip_prefix("@").unwrap_or(written).text();
        if id.is_empty() {
            let hint = "write the id of a scene";
            return faults.error("syntax", written.span(), "a scene's id is missing here", hint);
        }
        // Each scene is offered as it would be written here.
        let known = self.scenes.iter().map(|scene| {
            let full = &*scene.id.text;
            let mut shorter =
                scopes(within).filter_map(|scope| full.strip_prefix(scope)?.strip_prefix('.'));
            if id.contains('.') { full } else { shorter.next().unwrap_or(full) }
        });
        let otherwise = "add that scene, or correct the id; a section of another file is written \
                         `file.section`";
        let hint = faults.guess(id, known.chain(Pseudo::ALL.map(Pseudo::id)), otherwise);
        let message = format!("there is no scene `{}`", brief(id));
        faults.error("unknown-name", written.span(), message, hint);
    }

    /// The scenes that carry the tag written as `#tag`. It is a fault if there are none.
    pub(super) fn tagged(&self, written: Stretch<'_>, faults: &mut Faults) -> &[usize] {
        let tag = written.onwards(1).text();
        if let Some(scenes) = self.tagged.get(tag) {
            return scenes;
        }
        if !self.stray_words.contains(tag) {
            let known = self.scenes.iter().flat_map(|scene| &scene.tags).map(|tag| &*tag.text);
            let otherwise = "add it to the `tags` of a scene, or remove this option";
            let hint = faults.guess(tag, known, otherwise);
            let message = format!("no scene has the tag `{}`", brief(tag));
            faults.error("unknown-name", written.span(), message, hint);
        }
        &[]
    }
}

/// `a.b`, then `a`, then the top level.
fn scopes(within: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(within), |scope| {
        (!scope.is_empty()).then(|| scope.rsplit_once('.').map_or("", |(outer, _)| outer))
    })
}

impl Entry {
    fn of(block: &Block, faults: &mut Faults) -> Self {
        let properties = &block.properties;
        let max_visits = properties.count("max-visits", 1, faults);
        let counted = properties.count("count-visits-max", 1, faults);
        let ceiling = match properties.get("max-visits-var") {
            Some(_) => Some(VARIABLE_CEILING),
            None => counted.or(max_visits),
        };
        if let (Some(ceiling), Some(most)) = (ceiling, max_visits)
            && ceiling < most
        {
            let span = properties.place("max-visits").unwrap_or(block.id.span);
            let message = format!("visits are counted up to {ceiling}, so they never reach {most}");
            let hint = "lower `max-visits`, or raise or remove `count-visits-max`";
            faults.error("bad-value", span, message, hint);
        }
        let asks_for_count = properties.get("max-visits").or(properties.get("count-visits-max"));
        Self {
            id: block.id.clone(),
            tags: properties.tags(),
            max_visits,
            ceiling: ceiling.or(asks_for_count.map(|_| 1)),
            has_title: properties.filled("title").is_some(),
            is_damaged: properties.is_damaged(),
        }
    }
}
