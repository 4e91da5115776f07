//! Joins cards to cards, through the tests that are few enough to read as a story.

use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Holds, Slot};

use super::changes::Effect;
use super::needs::{Ladder, merged};
use super::openings::{Maker, Openings, Thread};
use super::walk::Walk;

/// A test that would add more lines than this is busy.
const MOST_LINES: usize = 12;

/// By need: how many cards may meet it before it is busy, and no one of them is the way to it.
pub(super) fn limits(
    deck: &Compiled,
    walk: &Walk<'_>,
    ladder: &Ladder,
    place: Option<Slot>,
) -> Vec<usize> {
    let mut steps = vec![(false, false); deck.meanings.len()];
    for (_, write, _) in &walk.writes {
        if let Effect::By(by) = write.effect {
            let (up, down) = &mut steps[write.slot as usize];
            (*up, *down) = (*up || by.high > 0.0, *down || by.low < 0.0);
        }
    }
    let limit = |slot: Slot| match steps[slot as usize] {
        // What comes and goes, as coin and the player's place do, is not a step in a story.
        (true, true) => 1,
        _ if place == Some(slot) => 1,
        _ if deck.holds(slot) == Holds::Flag => 8,
        _ => 4,
    };
    ladder.needs().iter().map(|need| limit(need.slot)).collect()
}

/// Marks the tests that are threads, and lists their lines.
pub(super) fn spin(openings: &mut Openings, limits: &[usize]) {
    let openers = few_openers(openings, limits);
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

        test.is_thread =
            !test.holds_at_start && (1..=MOST_LINES).contains(&(found.len() * waiters));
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
fn few_openers(openings: &Openings, limits: &[usize]) -> Vec<Option<Vec<u32>>> {
    let needs = limits.len();
    let meets = |change: u32| &openings.changes[change as usize].meets;
    // Counted by differences, since one change can meet every need of its quality.
    let mut steps = vec![0i64; needs + 1];
    for makes in openings.makes.chunk_by(|a, b| a.maker == b.maker) {
        let weight = if matches!(makes[0].maker, Maker::Card(_)) { 1 } else { i64::from(u16::MAX) };
        for range in merged(makes.iter().flat_map(|make| meets(make.change)).cloned().collect()) {
            steps[range.start as usize] += weight;
            steps[range.end as usize] -= weight;
        }
    }
    let (mut count, mut quiet, mut openers) = (0, Vec::new(), vec![None; needs]);
    for need in 0..needs {
        count += steps[need];
        if count <= limits[need] as i64 {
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
