//! Each card as it is written, and the findings that concern it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Span};
use storydeck_formats::Loaded;
use storydeck_sim::{Checked, Finding, Target};

use super::words::Words;

/// The most bytes of one card's source, and of all.
const MOST_BYTES: (usize, usize) = (40_000, 24_000_000);

#[derive(Default, Serialize)]
pub(super) struct Written<'a> {
    /// A place in `files`.
    file: Vec<usize>,
    files: Words,
    line: Vec<usize>,
    source: Vec<&'a str>,
    /// The cards whose source is cut short or left out.
    cut: Vec<usize>,
    findings: Vec<Concern<'a>>,
}

#[derive(Serialize)]
struct Concern<'a> {
    level: &'static str,
    message: &'a str,
    next_step: &'a str,
    allowed: Option<&'a str>,
    /// The card in which it stands, and the line.
    at: Option<(usize, usize)>,
    /// That card, and those that it keeps out of reach or leaves unsettled.
    cards: BTreeSet<usize>,
}

impl<'a> Written<'a> {
    pub(super) fn new(loaded: &'a Loaded, checked: &'a Checked, rarest: &[CardId]) -> Self {
        let (deck, sources) = (loaded.deck(), loaded.sources());
        let mut extents = sources.cards(deck);
        extents.truncate(tables(deck).written_cards());
        let mut written = Self { source: vec![""; extents.len()], ..Self::default() };
        for (card, extent) in deck.cards().zip(&extents) {
            let place = sources.locate(extent.map_or(card.span(), |it| it.0));
            written.file.push(written.files.place(place.as_ref().map_or("", |it| &it.file)));
            written.line.push(place.map_or(1, |it| it.line));
        }
        let mut room = MOST_BYTES.1;
        for at in rarest.iter().map(|card| card.index()) {
            let whole = extents[at].map_or("", |it| it.1);
            let kept = &whole[..whole.floor_char_boundary(room.min(MOST_BYTES.0))];
            (written.source[at], room) = (kept, room - kept.len());
            written.cut.extend((kept.len() < whole.len()).then_some(at));
        }

        let starts = extents.iter().enumerate().filter_map(|(at, it)| Some((it.as_ref()?.0, at)));
        let starts: BTreeMap<_, _> =
            starts.map(|(span, at)| ((span.source, span.start), (span, at))).collect();
        let around = |span: Span| {
            let (_, &(card, at)) = starts.range(..=(span.source, span.start)).next_back()?;
            let line = sources.locate(span)?.line;
            (card.source == span.source && span.start < card.end).then_some((at, line))
        };
        let card_of = |target: &Target| match *target {
            Target::Card(card) => Some(card.index()),
            // An option of an imported story is told of through the scene that it leads to.
            Target::Choice(id) => {
                let choice = &tables(deck).choices[id.index()];
                let owner = choice.owner.filter(|&card| !tables(deck).story.is_stretch(card));
                owner.filter(|_| choice.leads_to.is_none()).map(CardId::index)
            }
            _ => None,
        };
        let concern = |finding: &'a Finding| {
            let at = finding.span.and_then(around);
            let cards = finding.consequences.iter().filter_map(card_of).chain(at.map(|it| it.0));
            Concern {
                level: finding.level.name(),
                message: &finding.message,
                next_step: &finding.next_step,
                allowed: finding.allowed.as_deref(),
                at,
                cards: cards.collect(),
            }
        };
        // A card's verdict already says that it is unknown.
        let findings = checked.findings.iter().filter(|finding| finding.code != "unknown");
        written.findings = findings.map(concern).collect();
        written.findings.retain(|concern| !concern.cards.is_empty());
        written
    }
}
