//! Says which expectations a search never met together. That is evidence, and no proof.

use super::goals::Goals;
use super::lab::{Lab, Played};
use crate::knobs::Point;

/// The most expectations that are searched for alone, and the most conflicts that are told of.
const MOST: usize = 6;

/// Expectations that no point which was tried met all at once. With one fewer, some point did.
#[derive(Clone, Debug)]
pub struct Conflict {
    /// One for each of them.
    pub closest: Vec<Closest>,
}

/// The point that did best by one expectation of a conflict.
#[derive(Clone, Debug)]
pub struct Closest {
    /// The place of the expectation.
    pub expectation: usize,
    /// A value for each knob.
    pub point: Point,
    /// Whether it is met there.
    pub is_met: bool,
    /// By expectation: its runs that count there, and of how many.
    pub rates: Vec<(u64, u64)>,
}

impl Lab<'_> {
    /// Finds a conflict for each of the `unmet` expectations, of `count` in all.
    pub(super) fn conflicts(
        &mut self,
        goals: &Goals,
        unmet: &[usize],
        count: usize,
    ) -> Played<Vec<Conflict>> {
        let mut sets: Vec<Vec<usize>> = Vec::new();
        let unmet = &unmet[..unmet.len().min(MOST)];
        // A compromise may have met none of them, though each can be met.
        let share =
            self.budget.saturating_sub(self.spent).max(self.budget / 8) / unmet.len().max(1) as u64;
        for &at in unmet {
            self.until = self.spent + share;
            self.reach(&goals.only(&[at]))?;
        }
        for &at in unmet {
            let mut set = Vec::from_iter(0..count);
            // Those that the nearest point meets go first, so that the rest are blamed if they can be.
            let mut others = Vec::from_iter((0..count).filter(|&other| other != at));
            others.sort_by_key(|other| unmet.contains(other));
            for other in others.into_iter().chain([at]) {
                let without = Vec::from_iter(set.iter().copied().filter(|&it| it != other));
                if !without.is_empty() && !self.was_met(&goals.only(&without))? {
                    set = without;
                }
            }
            if !sets.contains(&set) && !self.was_met(&goals.only(&set))? {
                sets.push(set);
            }
        }
        let mut conflicts = Vec::new();
        for set in sets {
            let closest = set.iter().take(MOST).map(|&at| self.closest(goals, at, &set, count));
            conflicts.push(Conflict { closest: closest.collect::<Played<_>>()? });
        }
        Ok(conflicts)
    }

    /// The points that seem to meet these goals, those that do best by `rest` first.
    fn meeting(&self, goals: &Goals, rest: &Goals) -> Vec<Point> {
        let mut met = Vec::from_iter(self.trials().iter().filter(|it| it.gap(goals) == 0.0));
        let doubt = |it: &super::lab::Trial| {
            let misses = goals.0.iter().zip(&it.angles).map(|(band, &angle)| band.miss(angle));
            let edge = misses.fold(f64::NEG_INFINITY, f64::max);
            it.gap(rest)
                + (edge + 2.0 * it.error()).max(0.0) * 4.0
                + 0.01 * self.size(&it.point).0 as f64
        };
        met.sort_by(|a, b| doubt(a).total_cmp(&doubt(b)));
        met.into_iter().take(4).map(|it| it.point.clone()).collect()
    }

    fn first_met(&mut self, goals: &Goals, rest: &Goals) -> Played<Option<Point>> {
        for point in self.meeting(goals, rest) {
            if self.meets(&point, goals, self.enough(goals))? {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    fn was_met(&mut self, goals: &Goals) -> Played<bool> {
        Ok(self.first_met(goals, goals)?.is_some())
    }

    fn closest(
        &mut self,
        goals: &Goals,
        at: usize,
        set: &[usize],
        count: usize,
    ) -> Played<Closest> {
        let alone = goals.only(&[at]);
        let met = self.first_met(&alone, &goals.only(set))?;
        let is_met = met.is_some();
        let point = met.map_or_else(|| self.nearest(&alone), Ok)?;
        let runs = &self.play(&point, self.enough(&alone))?.runs;
        let rates = (0..count).map(|at| (runs.hits(at), runs.len())).collect();
        Ok(Closest { expectation: at, point, is_met, rates })
    }
}
