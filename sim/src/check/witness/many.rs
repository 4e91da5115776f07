//! Routes to many things at once. Each share of the budget is fixed before its work begins, so
//! threads change nothing.

use std::collections::BTreeMap;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::{SHORTENING, Witness, Witnesses};
use crate::{Route, SimError, Target};

/// The steps for shortening in a small deck. One gets that for each so many cards, up to so many times.
const STEPS: u64 = 55_000;
const SCALE: (u64, u64) = (120, 12);
/// A story with no piles deals nothing, and so has time for so many times as many turns.
const STORY: u64 = 4;
/// The turns of all routes together.
const MOST_TURNS: u64 = 250_000;
/// How many routes are shortened between two looks at the budget.
const WAVE: usize = 16;
/// A route that cannot be followed this often is hardly worth beginning on.
const FEWEST_TRIES: u64 = 12;

impl Witnesses {
    pub(in crate::check) fn routes(
        &self,
        targets: &[Target],
    ) -> Result<Vec<Option<(Route, bool)>>, SimError> {
        let pool = self.simulation.pool()?;
        let mut routes = self.as_played(&pool, targets);
        let deck = self.simulation.setup.deck();
        let scale = (deck.cards().len() as u64 / SCALE.0).clamp(1, SCALE.1);
        let mut left = STEPS * scale * if deck.piles().len() == 0 { STORY } else { 1 };
        let once = |route: &Route| self.turn_cost() * route.turns.len() as u64;
        let mut long: Vec<_> = targets
            .iter()
            .zip(&mut routes)
            .filter_map(|(target, found)| Some((target, found.as_mut().filter(|it| !it.1)?)))
            .collect();
        let mut all_once: u64 = long.iter().map(|(_, found)| once(&found.0)).sum();
        for wave in long.chunks_mut(WAVE) {
            let wave_once: u64 = wave.iter().map(|(_, found)| once(&found.0)).sum();
            // Most stop short of their share, so the early ones may have twice theirs.
            let tries = (2 * left / all_once).max(FEWEST_TRIES).min(left / wave_once);
            all_once -= wave_once;
            if tries < FEWEST_TRIES {
                continue;
            }
            let shorten = |spare: &mut _, (target, found): &mut (&Target, &mut (Route, bool))| {
                let most = (tries * once(&found.0)).min(SHORTENING.1);
                let is_goal = |step: &crate::route::Step<'_>, _| step.reached.contains(target);
                match self.shortened_within(most, self.driver(spare), &found.0, is_goal) {
                    Some((route, spent)) => {
                        found.1 = spent < most || route.length() < found.0.length();
                        found.0 = route;
                        spent
                    }
                    None => once(&found.0),
                }
            };
            let spent = pool.install(|| wave.par_iter_mut().map_init(|| None, shorten).sum());
            left = left.saturating_sub(spent);
        }
        Ok(routes)
    }

    /// The witnesses as they are, with each random run played once for all that it reaches.
    fn as_played(&self, pool: &ThreadPool, targets: &[Target]) -> Vec<Option<(Route, bool)>> {
        let witness = |(at, &target)| self.quickest(target).map(|it| (at, it));
        let mut found: Vec<_> = targets.iter().enumerate().filter_map(witness).collect();
        found.sort_by_key(|&(_, witness)| self.turn(witness));
        let (mut turns, mut runs) = (0, BTreeMap::<_, Vec<_>>::new());
        for (at, witness) in found {
            turns += u64::from(self.turn(witness)) + 1;
            if turns > MOST_TURNS {
                break;
            }
            let run = if let Witness::Random { run, .. } = witness { Ok(run) } else { Err(at) };
            runs.entry(run).or_default().push((at, witness));
        }
        let play = |spare: &mut _, reached: Vec<(usize, Witness)>| {
            let whole = reached.last().map(|it| self.whole_on(spare, it.1)).unwrap_or_default();
            let up_to = |(at, witness)| {
                let turns = whole.turns.iter().take(self.turn(witness) as usize + 1);
                (at, Route { turns: turns.cloned().collect() })
            };
            Vec::from_iter(reached.into_iter().map(up_to))
        };
        let runs = Vec::from_iter(runs.into_values());
        let played: Vec<_> =
            pool.install(|| runs.into_par_iter().map_init(|| None, play).collect());
        let mut routes = vec![None; targets.len()];
        for (at, route) in played.into_iter().flatten() {
            let is_short = route.length() <= 1;
            routes[at] = Some((route, is_short));
        }
        routes
    }
}
