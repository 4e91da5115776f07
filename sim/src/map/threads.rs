//! Joins cards to cards, through the tests that are few enough to read as a story.

use super::needs::merged;
use super::openings::{Maker, Openings, Thread};

/// A test that more cards than this can open is busy: no one of them is the way to it.
const MOST_OPENERS: usize = 4;
/// Likewise for the lines that one test would add.
const MOST_LINES: usize = 12;

/// Marks the tests that are threads, and lists their lines.
pub(super) fn spin(openings: &mut Openings, needs: usize) {
    let openers = few_openers(openings, needs);
    let mut waiters = vec![0; openings.tests.len()];
    openings.waits.iter().for_each(|wait| waiters[wait.test as usize] += 1);

    let makes = &openings.makes;
    let mut by_test = Vec::with_capacity(waiters.len());
    for (test, waiters) in openings.tests.iter_mut().zip(waiters) {
        let all: Option<Vec<_>> =
            test.needs.iter().map(|&it| openers[it as usize].as_deref()).collect();
        let mut found = all.unwrap_or_default().concat();
        found.sort_unstable();
        found.dedup_by_key(|make| makes[*make as usize].maker);
        // One of several named things, as in `played(a) or played(b)`, is still a thread.
        let is_few = found.len() <= MOST_OPENERS.max(test.needs.len());
        test.is_thread =
            is_few && !test.holds_at_start && (1..=MOST_LINES).contains(&(found.len() * waiters));
        by_test.push(if test.is_thread { found } else { Vec::new() });
    }
    for (wait, it) in (0..).zip(&openings.waits) {
        for &make in &by_test[it.test as usize] {
            match makes[make as usize].maker {
                Maker::Card(from) if from != it.spot => {
                    openings.threads.push(Thread { from, to: it.spot, wait, make });
                }
                _ => {}
            }
        }
    }
    openings.threads.sort_unstable();
}

/// By need: the makes that meet it. `None` if many cards do, or if time or the game does.
fn few_openers(openings: &Openings, needs: usize) -> Vec<Option<Vec<u32>>> {
    let meets = |change: u32| &openings.changes[change as usize].meets;
    // Counted by differences, since one change can meet every need of its quality.
    let mut steps = vec![0i64; needs + 1];
    for makes in openings.makes.chunk_by(|a, b| a.maker == b.maker) {
        let weight =
            if matches!(makes[0].maker, Maker::Card(_)) { 1 } else { MOST_OPENERS as i64 + 1 };
        for range in merged(makes.iter().flat_map(|make| meets(make.change)).cloned().collect()) {
            steps[range.start as usize] += weight;
            steps[range.end as usize] -= weight;
        }
    }
    let (mut count, mut quiet, mut openers) = (0, Vec::new(), vec![None; needs]);
    for need in 0..needs {
        count += steps[need];
        if count <= MOST_OPENERS as i64 {
            quiet.push(need as u32);
            openers[need] = Some(Vec::<u32>::new());
        }
    }
    for (number, make) in (0..).zip(&openings.makes) {
        for range in meets(make.change) {
            let within = &quiet[quiet.partition_point(|&need| need < range.start)..];
            for &need in within.iter().take_while(|&&need| need < range.end) {
                let found = openers[need as usize].get_or_insert_default();
                if found.last().is_none_or(|&it| openings.makes[it as usize].maker != make.maker) {
                    found.push(number);
                }
            }
        }
    }
    openers
}
