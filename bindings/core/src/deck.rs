//! Loads a deck, and turns names into numbers and back.

use serde_json::Value as Json;
use storydeck_engine::internal::{Numbered, tables};
use storydeck_engine::{CardId, ChoiceId, Diagnostic, PileId, QualityId, Severity};
use storydeck_views::object;

use crate::Outcome;

/// A deck, with what was said of it as it loaded.
#[derive(Clone, Debug)]
pub struct Deck {
    pub(crate) deck: storydeck_engine::Deck,
    warnings: Vec<Json>,
}

/// The parts of a deck that calls take by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A card or a node.
    Card,
    /// A pile.
    Pile,
    /// A quality, or a field of an entity.
    Quality,
    /// A choice.
    Choice,
}

impl Deck {
    /// Opens a compiled deck.
    pub fn from_bytes(bytes: &[u8]) -> Outcome<Self> {
        Ok(Self { deck: storydeck_engine::Deck::from_bytes(bytes)?, warnings: Vec::new() })
    }

    /// Loads a file or a folder, as the command does.
    #[cfg(feature = "source")]
    pub fn load(path: &std::path::Path) -> Outcome<Self> {
        Self::read(&storydeck_formats::Load::new(path))
    }

    /// Loads text: JSON, CSV or Twine if `name` ends so, and else YAML.
    #[cfg(feature = "source")]
    pub fn from_text(name: &str, text: &str) -> Outcome<Self> {
        Self::read(&storydeck_formats::Load::text(name, text))
    }

    #[cfg(feature = "source")]
    fn read(load: &storydeck_formats::Load) -> Outcome<Self> {
        let loaded = load.run()?;
        let warnings = placed(loaded.warnings(), loaded.sources());
        Ok(Self { deck: loaded.into_deck(), warnings })
    }

    /// Its title, theme and languages, the names of its parts, and its warnings.
    pub fn outline(&self) -> Json {
        let deck = &self.deck;
        let piles = deck.piles().map(|it| object! {"id": it.name(), "is_auto": it.is_auto()});
        object! {
            "title": deck.title(),
            "theme": storydeck_views::theme(deck),
            "languages": Json::from_iter(deck.languages()),
            "piles": Json::from_iter(piles),
            "qualities": Json::from_iter(deck.qualities().map(|it| it.name())),
            "objectives": Json::from_iter(deck.objectives().map(|it| it.name())),
            "endings": Json::from_iter(deck.endings().map(|it| it.name())),
            "warnings": self.warnings,
        }
    }

    /// The name of every card that was written. A deck may have a million, so the outline has none.
    pub fn cards(&self) -> Json {
        self.deck.cards().filter(|it| it.chapter().is_none()).map(|it| it.name()).collect()
    }

    /// What the deck says of a card.
    pub fn card(&self, card: u32) -> Outcome<Json> {
        let card = self.deck.card(CardId::numbered(card))?;
        Ok(object! {
            "id": card.name(),
            "pile": card.pile().map(|it| it.name()),
            "tags": Json::from_iter(card.tags()),
            "data": card.data(),
        })
    }

    /// The number of the part with this name.
    pub fn find(&self, kind: Kind, name: &str) -> Outcome<u32> {
        let index = match kind {
            Kind::Card => self.deck.card(name)?.id().index(),
            Kind::Pile => self.deck.pile(name)?.id().index(),
            Kind::Quality => self.deck.quality(name)?.id().index(),
            Kind::Choice => self.deck.choice(name)?.id().index(),
        };
        Ok(index as u32)
    }

    /// The name of the part with this number.
    pub fn name(&self, kind: Kind, number: u32) -> Outcome<&str> {
        Ok(match kind {
            Kind::Card => self.deck.card(CardId::numbered(number))?.name(),
            Kind::Pile => self.deck.pile(PileId::numbered(number))?.name(),
            Kind::Quality => self.deck.quality(QualityId::numbered(number))?.name(),
            Kind::Choice => self.deck.choice(ChoiceId::numbered(number))?.name(),
        })
    }

    /// One more than the highest number of this kind.
    pub fn count(&self, kind: Kind) -> u32 {
        let tables = tables(&self.deck);
        let count = match kind {
            Kind::Card => tables.cards.len(),
            Kind::Pile => tables.piles.len(),
            Kind::Quality => tables.qualities.len(),
            Kind::Choice => tables.choices.len(),
        };
        count as u32
    }
}

#[cfg(feature = "source")]
impl From<storydeck_formats::LoadError> for crate::Failure {
    fn from(error: storydeck_formats::LoadError) -> Self {
        let faults = placed(error.diagnostics(), error.sources());
        Self { faults, ..Self::new(crate::Code::BadDeck, error.to_string()) }
    }
}

#[cfg(feature = "source")]
fn placed(faults: &[Diagnostic], sources: &storydeck_formats::Sources) -> Vec<Json> {
    let one = |it: &Diagnostic| {
        let mut fault = fault(it);
        if let Some(place) = sources.locate(it.span) {
            fault["file"] = place.file.into();
            fault["line"] = place.line.into();
            fault["column"] = place.column.into();
        }
        fault
    };
    faults.iter().map(one).collect()
}

/// A fault with no place.
pub(crate) fn fault(it: &Diagnostic) -> Json {
    object! {
        "severity": if it.severity == Severity::Error { "error" } else { "warning" },
        "code": it.code,
        "message": it.message,
        "hint": it.hint,
        "file": (),
        "line": (),
        "column": (),
    }
}
