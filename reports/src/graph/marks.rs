//! What a check found, by place on the map.

use std::collections::{BTreeMap, HashMap};

use storydeck_sim::openings::Spot;
use storydeck_sim::{Checked, Finding, Target, Verdict};

use super::atlas::Atlas;

pub(crate) struct Marks<'a> {
    /// By spot.
    pub(crate) verdicts: Vec<&'a Verdict>,
    /// The soft locks and lost objectives that each card is blamed for.
    pub(crate) no_return: BTreeMap<Spot, Vec<&'a Finding>>,
}

impl<'a> Marks<'a> {
    pub(crate) fn new(atlas: &Atlas<'_>, checked: &'a Checked) -> Self {
        let deck = atlas.deck;
        // Such a finding's subject ends in the id of the pick that it blames.
        let mut blamed = HashMap::<_, Vec<_>>::new();
        for finding in &checked.findings {
            let pick = match finding.code {
                "soft-lock" => Some(&*finding.subject),
                "lost-objective" => deck
                    .objectives()
                    .find_map(|it| finding.subject.strip_prefix(it.name())?.strip_prefix(':')),
                _ => None,
            };
            pick.into_iter().for_each(|pick| blamed.entry(pick).or_default().push(finding));
        }
        let mut no_return = BTreeMap::<_, Vec<_>>::new();
        for target in Target::all(deck).filter(|_| !blamed.is_empty()) {
            let card = match target {
                Target::Card(id) => Some(id),
                Target::Choice(id) => deck
                    .choice(id)
                    .ok()
                    .and_then(|it| it.leads_to().or(it.card()))
                    .map(|it| it.id()),
                _ => None,
            };
            if let (Some(card), Some(findings)) = (card, blamed.get(&*target.name(deck))) {
                no_return.entry(card.index() as Spot).or_default().extend(findings);
            }
        }
        Self {
            verdicts: atlas.openings.spots.iter().map(|&it| checked.verdict(it)).collect(),
            no_return,
        }
    }
}
