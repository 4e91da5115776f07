//! Whether a goal can still be reached from a state, and at which pick it was lost.

use rustc_hash::FxHashMap;
use storydeck_engine::Status;
use storydeck_engine::internal::Driver;
use storydeck_engine::internal::compiled::State;

use super::proof::Prover;
use super::search::{Goal, Graph, each_way};
use super::{Target, Work};
use crate::Move;

/// The most ways of one turn that are compared in placing the blame.
const SIBLINGS: usize = 48;

/// Answers by the graph of states where that can, and else by the fixpoint from the state.
pub(super) struct Oracle<'a> {
    prover: &'a Prover<'a>,
    pub(super) graph: Graph,
    banned: &'a [bool],
    /// By key: for each ending and objective whether it may be reached, and then whether any card may.
    proofs: FxHashMap<Vec<u8>, Option<Vec<bool>>>,
    waits: FxHashMap<Vec<u8>, Option<bool>>,
    /// What is left of the budget. Once it is gone, nothing new is proven.
    pub(super) steps: u64,
}

/// The turn that lost a goal.
pub(super) struct Loss {
    /// The last pick that could have gone otherwise. `None` if the turn had none.
    pub(super) pick: Option<Target>,
    /// The roll after that pick, if it was the dice that did it.
    pub(super) roll: Option<Move>,
    /// Another way of that turn is not known to lose it.
    pub(super) was_avoidable: bool,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(prover: &'a Prover<'a>, graph: Graph, banned: &'a [bool]) -> Self {
        Self {
            prover,
            graph,
            banned,
            proofs: FxHashMap::default(),
            waits: FxHashMap::default(),
            steps: 0,
        }
    }

    pub(super) fn spend(&mut self, steps: u64) {
        self.steps = self.steps.saturating_sub(steps);
    }

    /// `Some(false)` is proven, `Some(true)` was really played, and `None` is neither.
    pub(super) fn can_reach(
        &mut self,
        work: &mut Work<'_>,
        state: &State,
        goal: Goal,
    ) -> Option<bool> {
        match (goal, &state.status) {
            (Goal::Objective(id), _) if state.met[id.index()].is_some() => return Some(true),
            (Goal::Ending | Goal::Anything, Status::Ended(_)) => return Some(true),
            (_, Status::Playing) => {}
            _ => return Some(false),
        }
        self.spend(2 + work.keys.cost());
        let key = work.keys.key(state);
        if let Some(known) = self.graph.can_reach(&key, goal) {
            return Some(known);
        }
        if goal == Goal::Anything && !self.waits.contains_key(&key) && self.steps > 0 {
            const WAIT: u64 = 3000;
            let mut idle = Graph::explore(work, Some(state), WAIT);
            self.spend(WAIT.min(40 * idle.states() as u64));
            self.waits.insert(key.clone(), idle.can_reach(&key, goal));
        }
        if let Some(&Some(known)) = self.waits.get(&key).filter(|_| goal == Goal::Anything) {
            return Some(known);
        }
        if !self.proofs.contains_key(&key) && self.steps > 0 {
            let (tables, mut spent) = (work.uses.tables, 0);
            let bounds =
                self.prover.bounds(Some(state), self.banned, self.steps.max(100_000), &mut spent);
            self.spend(spent);
            let goals = bounds.map(|bounds| {
                let (cards, goals) = (
                    &bounds.live[..tables.cards.len()],
                    &bounds.live[tables.cards.len() + tables.choices.len()..]
                        [..tables.endings.len() + tables.objectives.len()],
                );
                goals
                    .iter()
                    .copied()
                    .chain([cards.contains(&true) || !state.offer.is_empty()])
                    .collect()
            });
            self.proofs.insert(key.clone(), goals);
        }
        let (endings, rest) =
            self.proofs.get(&key)?.as_ref()?.split_at(work.uses.tables.endings.len());
        let may = match goal {
            Goal::Ending => endings.contains(&true),
            Goal::Objective(id) => rest[id.index()],
            Goal::Anything => endings.contains(&true) || rest[rest.len() - 1],
        };
        (!may).then_some(false)
    }

    /// The first of a run's states from which the goal is proven lost. The last one is.
    pub(super) fn first_lost(
        &mut self,
        work: &mut Work<'_>,
        states: &[State],
        goal: Goal,
    ) -> usize {
        // Losses tend to come early in a long run, so the search gallops before it halves.
        let mut is_lost = |at: usize| self.can_reach(work, &states[at], goal) == Some(false);
        let (mut low, mut high) = (0, 0);
        while high < states.len() - 1 && !is_lost(high) {
            (low, high) = (high + 1, (2 * high + 1).min(states.len() - 1));
        }
        while low < high {
            let middle = (low + high) / 2;
            if is_lost(middle) { high = middle } else { low = middle + 1 }
        }
        high
    }

    /// Whether the goal is lost even if this turn passes with nothing played, as at a deadline.
    pub(super) fn is_lost_by_waiting(
        &mut self,
        work: &mut Work<'_>,
        before: &State,
        goal: Goal,
    ) -> bool {
        let mut driver = work.driver.take().unwrap_or_else(|| work.new_driver());
        driver.load(before);
        let mut game = driver.into_game();
        let has_passed = game.end_turn().is_ok();
        let driver = Driver::resume(game);
        let is_lost = has_passed && self.can_reach(work, driver.state(), goal) == Some(false);
        work.driver = Some(driver);
        is_lost
    }

    /// Finds where the turn that lost a goal parted from the nearest way that did not.
    pub(super) fn blame(
        &mut self,
        work: &mut Work<'_>,
        before: &State,
        moves: &[Move],
        goal: Goal,
    ) -> Loss {
        let mut ways = Vec::new();
        let mut driver = work.driver.take().unwrap_or_else(|| work.new_driver());
        let is_draw = |made: &Move| matches!(made, Move::Sample(..));
        // Draws have so many ways that they would crowd out the picks, so each is varied apart.
        for varies_draws in [false].into_iter().chain(moves.iter().any(is_draw).then_some(true)) {
            let (held, mut steps, first) = ((!varies_draws).then_some(moves), 4000, ways.len());
            each_way(
                (&mut driver, work.setup, work.keys),
                Some(before),
                held,
                &mut steps,
                |went| {
                    let shared = went.moves.iter().zip(moves).take_while(|(a, b)| a == b).count();
                    let is_wanted =
                        |made| !varies_draws || is_draw(made) && ways.len() < first + SIBLINGS / 2;
                    if went.turn.is_some() && moves.get(shared).is_some_and(is_wanted) {
                        ways.push((shared, went.driver.state().clone()));
                    }
                },
            );
            self.spend(4000 - steps);
        }
        work.driver = Some(driver);
        ways.sort_by_key(|(shared, _)| std::cmp::Reverse(*shared));
        let parted = ways
            .iter()
            .take(SIBLINGS)
            .find(|(_, state)| self.can_reach(work, state, goal) != Some(false));
        let parted = parted.map(|&(shared, _)| shared);
        let pick = moves[..parted.map_or(moves.len(), |at| at + 1)].iter().rev().find_map(|made| {
            match *made {
                Move::Play(card) | Move::Drawn(card) | Move::Discard(card) => {
                    Some(Target::Card(card))
                }
                Move::Choose(choice) => Some(Target::Choice(choice)),
                _ => None,
            }
        });
        let roll = parted
            .map(|at| moves[at].clone())
            .filter(|made| !matches!(made, Move::Play(_) | Move::Choose(_) | Move::Discard(_)));
        Loss { pick, roll, was_avoidable: parted.is_some() }
    }
}
