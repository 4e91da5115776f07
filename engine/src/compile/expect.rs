//! Resolves the names in a deck's expectations.

use super::Compiler;
use super::expr::Dice;
use crate::deck::expected::{Claim, Expected, Milestone};
use crate::model::{self, Name};
use crate::{ObjectiveId, Severity};

impl Compiler<'_> {
    /// One with a wrong name is left out, since its failure would only repeat that error.
    pub(super) fn expectations(&mut self) {
        let model = self.model;
        self.deck.nodes_in_play = self.deck.arena.nodes.len();
        self.deck.slots_in_play = self.deck.meanings.len() as u32;
        self.number_off("expectation", &model.expectations, |it| &it.name, drop);
        for model::Expectation { name, claim } in &model.expectations {
            if let Some(claim) = self.claim(claim) {
                self.deck.expectations.push(Expected { name: name.clone(), claim });
            }
        }
        self.deck.allowances.clone_from(&model.allowances);
    }

    fn claim(&mut self, claim: &model::Claim) -> Option<Claim> {
        Some(match claim {
            model::Claim::Rate(kind, name, share) => {
                Claim::Rate(self.milestone(*kind, name)?, *share)
            }
            model::Claim::MaxPlays(card, most) => Claim::MaxPlays(self.card_named(card)?, *most),
            model::Claim::NeverBefore(late, early) => {
                let (late, early) = (self.card_named(late), self.card_named(early));
                Claim::NeverBefore(late?, early?)
            }
            model::Claim::Always(condition) => {
                let before = self.diagnostics.len();
                let node = self.condition(condition, Dice::None);
                let mut faults = self.diagnostics[before..].iter();
                faults.all(|it| it.severity != Severity::Error).then_some(Claim::Always(node))?
            }
            model::Claim::NoDeadEnds => Claim::NoDeadEnds,
        })
    }

    fn milestone(&mut self, kind: model::Milestone, name: &Name) -> Option<Milestone> {
        match kind {
            model::Milestone::Ending => self.ending_named(name).map(Milestone::Ending),
            model::Milestone::Objective => self.objective_named(name).map(Milestone::Objective),
            model::Milestone::Played => self.card_named(name).map(Milestone::Played),
            model::Milestone::Dealt => self.card_named(name).map(Milestone::Dealt),
        }
    }

    fn objective_named(&mut self, name: &Name) -> Option<ObjectiveId> {
        let found = self.deck.names.objectives.get(&*name.text).copied();
        if found.is_none() {
            let known = self.model.objectives.iter().map(|objective| &*objective.id.text);
            self.unknown("objective", name, known, "add one with that id to `objectives`");
        }
        found
    }
}
