//! Tests the watched cards at one deal, working each test out once for all that share it.

use storydeck_engine::CardId;
use storydeck_engine::internal::compiled::{Rank, State};
use storydeck_engine::internal::{Compiled, EntryId};

use super::Part;
use super::counts::Counts;
use super::gates::{Gate, Gates, Test};
use super::near::Key;

/// What is known of the deal at hand.
pub(super) struct Deal<'a> {
    deck: &'a Compiled,
    pub(super) run: u64,
    /// Counts the moments of play, so that what is older need not be cleared.
    pub(super) now: u64,
    /// By a test's shared number.
    known: Vec<Known>,
    /// By entry: when it was last shown, and whether unlocked.
    last_shown: Vec<(u64, bool)>,
    /// The cards shown, each with its rank once that has been needed.
    shown: Vec<(EntryId, CardId, Option<Option<Rank>>)>,
    failed: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Known {
    at: u64,
    holds: Option<bool>,
    distance: Option<f64>,
}

/// One watched card in the run at hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// All its tests have held together.
    pub(super) got_there: bool,
    /// When the engine last found it eligible. It says so of every card that rolls.
    pub(super) lucky_at: u64,
    /// A change in its tests would be noticed.
    pub(super) is_followed: bool,
    /// It was not eligible at its last deal, and no test has changed since. Holds whether it was at rest.
    pub(super) shut: Option<bool>,
    /// The deals since then that went the same way, and are yet to be counted.
    pub(super) repeats: u64,
}

impl<'a> Deal<'a> {
    pub(super) fn new(deck: &'a Compiled, tests: usize) -> Self {
        Self {
            deck,
            run: 0,
            now: 1,
            known: vec![Known::default(); tests],
            last_shown: vec![(0, false); deck.entries.len()],
            shown: Vec::new(),
            failed: Vec::new(),
        }
    }

    /// Takes each entry that was dealt, and whether it is unlocked.
    pub(super) fn show(&mut self, shown: impl Iterator<Item = (EntryId, bool)>) {
        self.shown.clear();
        for (entry, is_unlocked) in shown {
            self.last_shown[entry as usize] = (self.now, is_unlocked);
            self.shown.extend(self.deck.entries[entry as usize].card.map(|it| (entry, it, None)));
        }
    }

    /// Tests one card, which this deal has through `here`.
    pub(super) fn judge(
        &mut self,
        state: &State,
        (gates, here): (&Gates, &[Gate]),
        counts: &mut Counts,
        standing: &mut Standing,
    ) {
        let (deck, card, run, now) = (self.deck, gates.card, self.run, self.now);
        let is_card = |gate: &Gate| deck.entries[gate.entry as usize].card == Some(card);
        let own = here.iter().map(|gate| self.last_shown[gate.entry as usize]);
        let is_unlocked = own.filter(|it| it.0 == now).map(|it| it.1).max();
        let is_resting = state.is_resting(card) && here.iter().all(is_card);
        if is_unlocked == Some(true) {
            counts.unlocked.note(run);
        }
        if is_resting {
            counts.resting.note(run);
        }

        // A menu may list a card in several ways, and the one that comes nearest speaks for it.
        let faults = |gate: &&Gate| {
            let tests = gate.tests.iter().map(|&at| &gates.tests[at]);
            let failing = tests.filter(|test| self.holds(state, test) == Some(false));
            failing.fold((false, 0), |(hides, n), test| (hides || test.part != Part::Needs, n + 1))
        };
        let nearest = if let [only] = here { Some(only) } else { here.iter().min_by_key(faults) };
        let Some(gate) = nearest else { return };
        let luck = (!is_resting).then_some(standing.lucky_at == now);
        let is_eligible = self.test(state, (gates, gate), counts, luck);
        counts.was_resting = is_resting;
        standing.shut = (standing.is_followed && !is_eligible).then_some(is_resting);
        if !is_resting {
            self.note_miss(state, gates, counts, standing);
        }
        if is_eligible && is_card(gate) {
            counts.eligible.note(run);
            if is_unlocked.is_none() {
                self.note_rivals(state, gate, counts);
            }
        }
    }

    #[inline]
    fn holds(&mut self, state: &State, test: &Test) -> Option<bool> {
        let known = &mut self.known[test.shared];
        if known.at != self.now {
            *known = Known { at: self.now, holds: test.can_hold(self.deck, state), distance: None };
        }
        known.holds
    }

    /// Counts each test, and says whether the entry is eligible. A card at rest has no `luck`.
    fn test(
        &mut self,
        state: &State,
        (gates, gate): (&Gates, &Gate),
        counts: &mut Counts,
        luck: Option<bool>,
    ) -> bool {
        let mut is_eligible = luck.is_some();
        self.failed.clear();
        // A roll can be seen only once all else is known to hold.
        for rolls in [false, true] {
            for &at in gate.tests.iter().filter(|&&at| gates.tests[at].rolls == rolls) {
                let (test, in_run) = (&gates.tests[at], &mut counts.tests[at].in_run);
                in_run.last = if rolls { luck } else { self.holds(state, test) };
                let Some(holds) = in_run.last else { continue };
                in_run.tested += 1;
                in_run.held += u64::from(holds);
                if !holds {
                    self.failed.push(at);
                    is_eligible &= test.part == Part::Needs;
                }
            }
            if !is_eligible {
                break;
            }
        }
        is_eligible
    }

    fn note_miss(&mut self, state: &State, gates: &Gates, counts: &mut Counts, it: &mut Standing) {
        match self.failed[..] {
            [] => return it.got_there = true,
            [only] => counts.tests[only].in_run.alone += 1,
            _ => {}
        }
        self.failed.retain(|&at| !gates.tests[at].rolls);
        let is_nearer = |counts: &Counts, at: usize, key: Key| {
            let test = &counts.tests[at];
            test.in_run.miss.is_beaten_by(key)
                && test.miss.is_beaten_by(Key { run_got_there: it.got_there, ..key })
        };
        let (failures, turn) = (self.failed.len(), state.turn.saturating_add(1));
        let mut key = Key { run_got_there: false, failures, distance: 0, run: self.run, turn };
        // Most misses are out of the running at any distance.
        if !self.failed.iter().any(|&at| is_nearer(counts, at, key)) {
            return;
        }
        let far = self.failed.iter().map(|&at| &gates.tests[at]).map(|test| {
            let known = &mut self.known[test.shared].distance;
            *known.get_or_insert_with(|| test.distance(self.deck, state))
        });
        key.distance = far.sum::<f64>().abs().to_bits();
        for &at in &self.failed {
            if is_nearer(counts, at, key) {
                counts.tests[at].in_run.miss.set(key, &self.failed, gates, self.deck, state);
            }
        }
    }

    fn note_rivals(&mut self, state: &State, gate: &Gate, counts: &mut Counts) {
        counts.crowded.note(self.run);
        let rank = |entry| state.rank(self.deck, gate.pool, entry);
        let own = rank(gate.entry);
        for (entry, rival, theirs) in &mut self.shown {
            let (seen, above) = counts.rivals.entry(*rival).or_default();
            seen.note(self.run);
            *above += u64::from(*theirs.get_or_insert_with(|| rank(*entry)) > own);
        }
    }
}
