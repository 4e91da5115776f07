//! Looks for quicker ways to goals that were reached only late, so that their routes are short.
//!
//! It searches by turns spent and distance left, and goes on only from states that are new in a few qualities. That
//! misses ways, which costs nothing here: the goal has been reached already.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::distance::Aim;
use super::each_way;
use crate::Target;
use crate::check::Work;

/// A goal that takes more turns than this may have a quicker way.
const LONG: u32 = 40;

/// How many of the qualities that a goal tests are told apart together.
const WIDTH: usize = 4;

/// The turns that a unit of distance is taken to cost, try by try: hasty first, then more careful.
const RATES: [f64; 3] = [16.0, 6.0, 2.0];

pub(crate) fn quicken(work: &mut Work<'_>, live: &[bool], budget: u64) {
    let is_goal = |target: &Target| matches!(target, Target::Ending(_) | Target::Objective(_));
    let goals = work.uses.targets.iter().copied().filter(is_goal);
    let slow: Vec<_> =
        goals.filter(|&goal| work.witnesses.fewest_turns(goal) > Some(LONG)).collect();
    for &goal in &slow {
        let mut steps = budget / slow.len() as u64;
        let aim = Aim::new(work.uses, goal, live, &mut |_| 0);
        RATES.into_iter().for_each(|rate| search(work, &aim, rate, &mut steps));
    }
}

fn search(work: &mut Work<'_>, aim: &Aim, rate: f64, steps: &mut u64) {
    let (uses, keys) = (work.uses, work.keys);
    let deadline = work.witnesses.fewest_turns(aim.target).unwrap_or(0);
    let slots: Vec<_> =
        (0..).zip(&keys.matters).filter(|(_, matters)| **matters).map(|(slot, _)| slot).collect();
    let (mut scenes, mut values) = (FxHashSet::default(), FxHashSet::default());
    let (mut queue, mut driver, mut is_found) =
        (BTreeMap::from([((0, 0), None)]), work.new_driver(), false);
    while let Some((_, from)) = queue.pop_first().filter(|_| *steps > 0 && !is_found) {
        let (state, step) = from.unzip();
        // A freak draw would make any route short.
        each_way((&mut driver, work.setup, keys), state.as_ref(), Some(&[]), steps, |went| {
            let after = went.driver.state();
            if went.turn.is_none() || is_found || after.turn >= deadline {
                return;
            }
            if went.reached.contains(&aim.target) {
                let last = work.witnesses.add(step, went.moves);
                work.witnesses.note(aim.target, last);
                is_found = true;
            } else if after.is_playing() {
                let (numbers, known) = (&after.values.numbers, values.len());
                let has_changed = |slot: &&u32| {
                    state.as_ref().is_none_or(|it| {
                        it.values.numbers[**slot as usize] != numbers[**slot as usize]
                    })
                };
                values.extend(
                    slots
                        .iter()
                        .filter(has_changed)
                        .map(|&slot| (slot, uses.band(slot, numbers[slot as usize]))),
                );
                if scenes.insert((after.current, aim.profile(uses, &after.values, WIDTH)))
                    || values.len() > known
                {
                    let cost = f64::from(after.turn) + rate * aim.distance(uses, &after.values);
                    let place = (cost as u64, scenes.len() + values.len());
                    queue
                        .insert(place, Some((after.clone(), work.witnesses.add(step, went.moves))));
                }
            }
        });
    }
}
