//! Sorts cards into groups, in whichever way tells most.

use std::collections::HashMap;
use std::path::{Component, Path};

use storydeck_engine::CardRef;
use storydeck_formats::Loaded;
use storydeck_sim::openings::Openings;

/// A deck of up to this many cards is shown whole.
const SMALL: usize = 60;
/// Beyond this, neighbouring groups are joined.
const MOST_GROUPS: usize = 120;

/// What the cards of a group share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GroupBy {
    /// Whichever of the others tells most, or nothing in a small deck.
    #[default]
    Auto,
    /// The file that they are written in.
    File,
    /// Their id, up to its first `.`, or else its first `_`, `-`, `/` or `:`.
    Prefix,
    /// Their pile.
    Pile,
    /// Their first tag.
    Tag,
    /// The value of the listed quality that most cards are tied to.
    Place,
    /// Their place in the deck's order.
    Order,
    /// There are no groups.
    Nothing,
}

#[derive(Default)]
pub(crate) struct Groups {
    /// What the cards of each share, to follow "by". `None` if there are no groups.
    pub(crate) by: Option<String>,
    pub(crate) names: Vec<String>,
    /// By card. Empty if there are no groups.
    pub(crate) of: Vec<u32>,
    /// The group of the cards that have nothing to be sorted by.
    rest: Option<u32>,
}

impl Groups {
    pub(super) fn new(
        loaded: &Loaded,
        openings: &Openings,
        lines: &[(u32, u32)],
        by: GroupBy,
    ) -> Self {
        let sorted = |by| Self::sorted(loaded, openings, by);
        match by {
            GroupBy::Auto if loaded.deck().cards().len() <= SMALL => Self::default(),
            GroupBy::Auto => {
                // Files are the writer's own arrangement, and mere order is nobody's.
                let favours = [
                    (GroupBy::File, 1.3),
                    (GroupBy::Place, 1.0),
                    (GroupBy::Tag, 1.0),
                    (GroupBy::Prefix, 1.0),
                    (GroupBy::Pile, 1.0),
                    (GroupBy::Order, 0.6),
                ];
                let scored = favours.into_iter().rev().map(|(by, favour)| {
                    let groups = sorted(by);
                    (groups.worth(lines) * favour, groups)
                });
                scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
            }
            _ => sorted(by),
        }
    }

    fn sorted(loaded: &Loaded, openings: &Openings, by: GroupBy) -> Self {
        let deck = loaded.deck();
        let cards = deck.cards();
        match (by, &openings.place) {
            (GroupBy::File, _) => {
                let files = file_names(loaded);
                Self::keyed(
                    "file",
                    "no file",
                    cards.map(|it| Some(&**files.get(&it.span().source)?)),
                )
            }
            (GroupBy::Prefix, _) => {
                Self::keyed("prefix", "no prefix", cards.map(|it| Some(prefix(it))))
            }
            (GroupBy::Pile, _) => Self::keyed(
                "pile",
                "no pile",
                cards.map(|it| {
                    it.chapter().and(Some(CHAPTERS)).or(it.pile().map(|pile| pile.name()))
                }),
            ),
            (GroupBy::Tag, _) => Self::keyed("tag", "no tag", cards.map(|it| it.tags().next())),
            (GroupBy::Place, Some(place)) => {
                let values =
                    place.cards.iter().map(|it| it.map(|value| &*place.values[value as usize]));
                Self::keyed(&place.quality, &format!("any {}", place.quality), values)
            }
            (GroupBy::Order, _) => {
                let size = cards.len().div_ceil(MOST_GROUPS).max(30);
                Self::keyed("order", "", cards.map(|it| it.chapter().or(Some(it.name()))))
                    .joined(size)
            }
            _ => Self::default(),
        }
        .few()
    }

    fn keyed<'k>(by: &str, rest: &str, keys: impl Iterator<Item = Option<&'k str>>) -> Self {
        let (mut groups, mut numbers) =
            (Self { by: Some(by.into()), ..Self::default() }, HashMap::new());
        for key in keys {
            let number = *numbers.entry(key).or_insert_with(|| {
                groups.names.push(key.unwrap_or(rest).into());
                groups.names.len() as u32 - 1
            });
            groups.of.push(number);
        }
        Self { rest: numbers.get(&None).copied(), ..groups }
    }

    fn few(self) -> Self {
        match self.names.len().div_ceil(MOST_GROUPS) {
            0 | 1 => self,
            size => self.joined(size),
        }
    }

    /// With each `size` neighbours as one.
    fn joined(self, size: usize) -> Self {
        let name = |names: &[String]| match names {
            [first, .., last] => format!("{first} to {last}"),
            _ => names.concat(),
        };
        let names = self.names.chunks(size).map(name).collect();
        let of = self.of.iter().map(|it| it / size as u32).collect();
        // Joined groups share nothing but their order.
        Self { by: Some("order".into()), names, of, rest: None }
    }

    pub(crate) fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.names.len()];
        self.of.iter().for_each(|&group| sizes[group as usize] += 1);
        sizes
    }

    /// High if groups are of a size to take in at a glance, and keep their lines inside them.
    fn worth(&self, lines: &[(u32, u32)]) -> f64 {
        let (sizes, cards) = (self.sizes(), self.of.len() as f64);
        if sizes.len() < 2 {
            return 0.0;
        }
        let roomy = (cards / 20.0).max(40.0);
        let fit = (0..).zip(&sizes).map(|(group, &size)| match size as f64 {
            ..3.0 => 0.0,
            size if self.rest == Some(group) => 0.2 * size.min(roomy),
            size => size.min(roomy),
        });
        let group = |spot: u32| self.of.get(spot as usize);
        let inside = lines.iter().filter(|&&(from, to)| group(from) == group(to)).count();
        let by_chance: f64 = sizes.iter().map(|&size| (size as f64 / cards).powi(2)).sum();
        let cohesion = (inside as f64 / lines.len().max(1) as f64 - by_chance).max(0.0);
        let is_arbitrary = self.by.as_deref() == Some("order");
        (fit.sum::<f64>() / cards + cohesion) * if is_arbitrary { 0.3 } else { 1.0 }
    }
}

/// The group of the chapters, which have no pile or prefix of their own.
const CHAPTERS: &str = "chapters";

fn prefix(card: CardRef<'_>) -> &str {
    let id = card.chapter().map_or(card.name(), |_| CHAPTERS);
    let end = id.find('.').or_else(|| id.find(['_', '-', '/', ':'])).filter(|&end| end > 0);
    &id[..end.unwrap_or(id.len())]
}

/// By source: its path without the folders that all share, and without its extension.
fn file_names(loaded: &Loaded) -> HashMap<u32, String> {
    let mut paths = HashMap::new();
    for span in loaded.deck().cards().map(|card| card.span()) {
        paths.entry(span.source).or_insert_with(|| {
            let file = loaded.sources().locate(span).map(|it| it.file).unwrap_or_default();
            let name = |part: Component<'_>| part.as_os_str().to_string_lossy().into_owned();
            Path::new(&file).components().map(name).collect::<Vec<_>>()
        });
    }
    let any = paths.values().next().cloned().unwrap_or_default();
    let alike = |path: &Vec<String>| {
        path.iter().zip(&any).take(path.len().saturating_sub(1)).take_while(|(a, b)| a == b).count()
    };
    let shared = paths.values().map(alike).min().unwrap_or(0);
    let name = |path: &[String]| {
        let path = path[shared..].join("/");
        let stem =
            [".scene.dry", ".yaml", ".yml", ".json"].iter().find_map(|it| path.strip_suffix(it));
        stem.unwrap_or(&path).to_owned()
    };
    paths.iter().map(|(&source, path)| (source, name(path))).collect()
}
