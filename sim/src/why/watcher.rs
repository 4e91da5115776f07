//! One thread's host: it picks as the simulator does, and tests one card at each of its deals.

use storydeck_engine::internal::compiled::{Branch, State};
use storydeck_engine::internal::{Compiled, Driver, EntryId, Host, Moment, Pick};
use storydeck_engine::{CardId, ChoiceId, Status};

use super::Part;
use super::counts::{Counts, TestCounts};
use super::gates::{Gate, Gates};
use super::near::{Key, Near, distance};
use crate::player::Mind;

pub(super) struct Watcher<'a> {
    deck: &'a Compiled,
    gates: &'a Gates,
    pub(super) counts: Counts,
    run: u64,
    mind: Mind,
    /// By test, in this run: how often it held, how often it was tested, and its nearest miss.
    in_run: Vec<(u64, u64, Option<Near>)>,
    /// In this run, all the tests have held together.
    got_there: bool,
    last_played: Option<CardId>,
    /// The card is about to be played from its pile.
    is_from_pile: bool,
    /// The engine found it eligible in the deal at hand. It says so of every card that rolls.
    was_lucky: bool,
    failed: Vec<usize>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(deck: &'a Compiled, gates: &'a Gates, mind: Mind) -> Self {
        let counts = Counts {
            tests: vec![TestCounts::default(); gates.tests.len()],
            played: vec![Default::default(); deck.cards.len()],
            taken: vec![Default::default(); deck.choices.len()],
            ..Counts::default()
        };
        Self {
            deck,
            gates,
            counts,
            run: 0,
            mind,
            in_run: vec![Default::default(); gates.tests.len()],
            got_there: false,
            last_played: None,
            is_from_pile: false,
            was_lucky: false,
            failed: Vec::new(),
        }
    }

    /// Gives the engine's seed for the run.
    pub(super) fn begin(&mut self, run: u64) -> u64 {
        (self.run, self.last_played) = (run, None);
        (self.got_there, self.is_from_pile, self.was_lucky) = (false, false, false);
        self.mind.begin(run)
    }

    pub(super) fn end(&mut self, status: &Status) {
        self.counts.runs += 1;
        self.counts.failed_runs += u64::from(matches!(status, Status::Failed(_)));
        for (counts, in_run) in self.counts.tests.iter_mut().zip(&mut self.in_run) {
            let (held, tested, mut miss) = std::mem::take(in_run);
            counts.share.note_run(held, tested);
            miss.iter_mut().for_each(|miss| miss.key.run_got_there = self.got_there);
            counts.keep_nearer(miss);
        }
    }

    /// Tests the card at one deal. `shown` is each entry that was dealt, and whether it is unlocked.
    fn deal(
        &mut self,
        state: &State,
        gates: &[Gate],
        shown: impl Iterator<Item = (EntryId, bool)> + Clone,
    ) {
        let (deck, card, run) = (self.deck, self.gates.card, self.run);
        let is_card = |gate: &Gate| deck.entries[gate.entry as usize].card == Some(card);
        let mut own = shown.clone().filter(|it| gates.iter().any(|gate| gate.entry == it.0));
        let is_shown = own.clone().next().is_some();
        let is_resting = state.is_resting(card) && gates.iter().all(is_card);
        self.counts.deals.note(run);
        if own.any(|(_, is_unlocked)| is_unlocked) {
            self.counts.unlocked.note(run);
        }
        if is_resting {
            self.counts.resting.note(run);
        }

        // A menu may list a card in several ways, and the one that comes nearest speaks for it.
        let faults = |gate: &&Gate| {
            let tests = gate.tests.iter().map(|&at| &self.gates.tests[at]);
            let failing = tests.filter(|test| test.can_hold(deck, state) == Some(false));
            (failing.clone().any(|test| test.part != Part::Needs), failing.count())
        };
        let nearest = if let [only] = gates { Some(only) } else { gates.iter().min_by_key(faults) };
        let Some(gate) = nearest else { return };
        if !self.test(state, gate, is_resting) || !is_card(gate) {
            return;
        }
        self.counts.eligible.note(run);
        if !is_shown {
            self.counts.crowded.note(run);
            let rank = state.rank(deck, gate.pool, gate.entry);
            for (entry, _) in shown {
                let Some(rival) = deck.entries[entry as usize].card else { continue };
                let (seen, above) = self.counts.rivals.entry(rival).or_default();
                seen.note(run);
                *above += u64::from(state.rank(deck, gate.pool, entry) > rank);
            }
        }
    }

    /// Counts each test, and says whether the entry is eligible.
    fn test(&mut self, state: &State, gate: &Gate, is_resting: bool) -> bool {
        let (deck, tests, run) = (self.deck, &self.gates.tests, self.run);
        let mut is_eligible = !is_resting;
        self.failed.clear();
        // A roll can be seen only once all else is known to hold.
        for rolls in [false, true] {
            for &at in gate.tests.iter().filter(|&&at| tests[at].rolls == rolls) {
                let holds = match rolls {
                    true => is_eligible.then_some(self.was_lucky),
                    false => tests[at].can_hold(deck, state),
                };
                let Some(holds) = holds else { continue };
                self.counts.tests[at].tested.note(run);
                self.in_run[at].1 += 1;
                if holds {
                    self.counts.tests[at].held.note(run);
                    self.in_run[at].0 += 1;
                } else {
                    self.failed.push(at);
                    is_eligible &= tests[at].part == Part::Needs;
                }
            }
        }
        if is_resting {
            return false;
        }
        match self.failed[..] {
            [] => self.got_there = true,
            [only] => self.counts.tests[only].alone.note(run),
            _ => {}
        }
        self.failed.retain(|&at| !tests[at].rolls);
        self.note_miss(state);
        is_eligible
    }

    fn note_miss(&mut self, state: &State) {
        let nodes = self.failed.iter().flat_map(|&at| &self.gates.tests[at].nodes);
        let far: f64 = nodes.map(|&(node, wanted)| distance(self.deck, state, node, wanted)).sum();
        let key = Key {
            run_got_there: false,
            failures: self.failed.len(),
            distance: far.abs().to_bits(),
            run: self.run,
            turn: state.turn.saturating_add(1),
        };
        for &at in &self.failed {
            let known = [&self.in_run[at].2, &self.counts.tests[at].miss];
            if known.into_iter().flatten().all(|miss| key < miss.key) {
                self.in_run[at].2 =
                    Some(Near::new(key, &self.failed, self.gates, self.deck, state));
            }
        }
    }
}

impl Host for Watcher<'_> {
    const RUNS_WORLD: bool = true;
    const WATCHES: bool = true;

    fn watch(&mut self, state: &State, moment: Moment) {
        let (deck, gates) = (self.deck, self.gates);
        match (moment, &gates.pile) {
            (Moment::Dealt(pile), Some((own, gate))) if pile == *own => {
                let hand = state.hand(pile).iter();
                let top = hand.clone().find(|dealt| dealt.playable).map(|dealt| dealt.card);
                self.is_from_pile = deck.piles[pile.index()].auto && top == Some(gates.card);
                let hand = hand.filter_map(|it| Some((deck.card(it.card).pile?.1, it.playable)));
                self.deal(state, std::slice::from_ref(gate), hand);
            }
            (Moment::Menu(pool), _) => {
                if let Some(gates) = gates.menus.get(&pool) {
                    let branch = deck.entries[gates[0].entry as usize].branch;
                    let offer = state.offer.iter().filter(|_| matches!(branch, Branch::Choice(_)));
                    let offer = offer.map(|it| (deck.choices[it.choice.index()].entry, it.open));
                    self.deal(state, gates, offer);
                }
            }
            _ => {}
        }
        self.was_lucky = false;
    }

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        let at = self.mind.pick(game, among);
        self.is_from_pile = among[at] == Pick::Card(self.gates.card);
        at
    }

    fn eligible(&mut self, card: CardId) {
        self.was_lucky |= card == self.gates.card;
    }

    fn dealt(&mut self, card: CardId) {
        if card == self.gates.card {
            self.counts.dealt.note(self.run);
        }
    }

    fn played(&mut self, card: CardId, _turn: u32) {
        self.counts.played[card.index()].note(self.run);
        let from = self.last_played.replace(card);
        if !std::mem::take(&mut self.is_from_pile) && card == self.gates.card {
            self.counts.led.entry(from).or_default().note(self.run);
        }
    }

    fn chose(&mut self, choice: ChoiceId) {
        self.counts.taken[choice.index()].note(self.run);
    }
}
