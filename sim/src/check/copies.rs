//! Tells of the cards that one `for` makes as the one card that was written.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::{CardId, Span};

use super::{Finding, Level, Target};
use crate::uses::Uses;

/// What is alike in all the copies of one card, choice or beat.
type Written<'a> = (&'a str, &'static str, Span);

impl<'a> Uses<'a> {
    fn card_of(&self, target: Target) -> Option<CardId> {
        match target {
            Target::Card(id) => Some(id),
            Target::Choice(id) => self.tables.choices[id.index()].owner,
            Target::Beat(step) => self.tables.story.steps[step as usize].card,
            _ => None,
        }
    }

    /// `None` unless it is, or stands in, a card that a `for` made. Those all have the tag `id.*`.
    fn as_copy(&self, target: Target) -> Option<Written<'a>> {
        let tag = self.tables.card(self.card_of(target)?).tags.last()?;
        Some((tag.strip_suffix(".*")?, target.kind(), target.span(self.deck)))
    }
}

/// A `when` is meant to pick among entities, so no writing is lost while some copy can be reached.
pub(super) fn retell(uses: &Uses<'_>, dead: &[bool], findings: &mut Vec<Finding>) {
    if uses.tables.story.entities.is_empty() {
        return;
    }
    let (mut copies, mut live) = (FxHashMap::<_, usize>::default(), FxHashSet::default());
    let mut names = FxHashMap::default();
    for (&target, &is_dead) in uses.targets.iter().zip(dead) {
        let Some(written) = uses.as_copy(target) else { continue };
        *copies.entry(written).or_default() += 1;
        live.extend((!is_dead).then_some(written));
        names.insert(target.name(uses.deck), written);
    }
    let has_live_twin = |target| uses.as_copy(target).is_some_and(|it| live.contains(&it));
    // What stands in a lost copy is judged by the copies that are left.
    let is_spared = |&target: &Target| {
        let card = uses.card_of(target).map(Target::Card).filter(|&it| dead[uses.place(it)]);
        has_live_twin(target) || card.is_some_and(has_live_twin)
    };

    let mut places = FxHashMap::default();
    let mut told = Vec::<(Finding, usize)>::new();
    for mut finding in std::mem::take(findings) {
        let written = match finding.code {
            "unreachable" if finding.cause != Some("unknown-name") => {
                finding.consequences.first().and_then(|&first| uses.as_copy(first))
            }
            "always-true" => names.get(&finding.subject).copied(),
            _ => None,
        };
        let Some(written) = written else {
            told.push((finding, 1));
            continue;
        };
        if finding.code == "unreachable" && finding.consequences.iter().all(is_spared) {
            finding.level = Level::Note;
            finding.next_step =
                "if this entity was not meant to have it, nothing need change".into();
            finding.evidence.push(format!("`{}` is not ruled out for other entities", written.0));
        }
        let key = (written, finding.code, finding.cause, finding.level.name(), finding.span);
        let place = *places.entry(key).or_insert(told.len());
        match told.get_mut(place) {
            Some((first, count)) => {
                first.consequences.extend(finding.consequences);
                *count += 1;
            }
            None => told.push((finding, 1)),
        }
    }
    // A test that holds any entity back guards something.
    let stands = |(finding, count): &(Finding, usize)| {
        let written = names.get(&finding.subject).filter(|_| finding.code == "always-true");
        written.is_none_or(|written| *count == copies[written])
    };
    findings.extend(told.into_iter().filter(stands).map(|(finding, _)| finding));
}
