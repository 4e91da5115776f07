//! Lists every state of a deck through the plain scan, rolling every hand in every way.
//!
//! It shares nothing with the check's own search: no steering, and no key beyond the caps that
//! these decks' tests allow.

use std::collections::{BTreeSet, HashMap};

use storydeck_engine::internal::compiled::{Holds, Meaning, NodeId, State, Values};
use storydeck_engine::internal::model::Sampling;
use storydeck_engine::internal::{Candidate, Driver, Host, Pick, Turn, tables};
use storydeck_engine::{CardId, ChoiceId, Deck, Setup, Status};

use crate::Target;

/// Decks with more states are passed over, to keep the test quick.
const MOST: usize = 1500;

/// After this many retries in one turn every roll is kind, and the last choice is taken.
const RETRIES: u32 = 3;

#[derive(Default)]
pub(super) struct Enumerator {
    script: Vec<(usize, usize)>,
    at: usize,
    retries: u32,
    reached: BTreeSet<Target>,
}

impl Enumerator {
    fn decide(&mut self, ways: usize) -> usize {
        if self.retries > RETRIES {
            return ways - 1;
        }
        if self.at == self.script.len() {
            self.script.push((0, ways));
        }
        self.at += 1;
        self.script[self.at - 1].0
    }

    fn note_goals(&mut self, deck: &Deck, state: &State) {
        let met = deck.objectives().zip(&state.met).filter(|(_, met)| met.is_some());
        self.reached.extend(met.map(|(objective, _)| Target::Objective(objective.id())));
        if let Status::Ended(ending) = state.status {
            self.reached.insert(Target::Ending(ending));
        }
    }

    /// Moves on to the next way, if there is one.
    fn advance(&mut self) -> bool {
        (self.at, self.retries) = (0, 0);
        while self.script.pop_if(|(way, ways)| *way + 1 == *ways).is_some() {}
        self.script.last_mut().map(|(way, _)| *way += 1).is_some()
    }
}

impl Host for Enumerator {
    const RUNS_WORLD: bool = true;
    const SCANS: bool = true;

    fn chance(&mut self, _odds: f64, _rolled: bool) -> bool {
        self.decide(2) == 0
    }

    fn random(&mut self, low: f64, high: f64, _rolled: f64) -> f64 {
        low + self.decide((high - low) as usize + 1) as f64
    }

    fn sample(&mut self, sampling: &Sampling, _: NodeId, _: &Values, _rolled: f64) -> f64 {
        // These decks tell values apart only at halves, and not at all beyond these.
        let grid = (-28..=28).map(|quarters| f64::from(quarters) / 4.0);
        let possible: Vec<_> = grid.filter(|&it| sampling.can_give(it)).collect();
        let possible = if possible.is_empty() { vec![sampling.middle()] } else { possible };
        possible[self.decide(possible.len())]
    }

    fn draw(&mut self, among: &[Candidate], _rolled: usize) -> usize {
        self.decide(among.len())
    }

    fn pick(&mut self, _game: &Driver, among: &[Pick]) -> usize {
        self.decide(among.len())
    }

    fn played(&mut self, card: CardId, _turn: u32) {
        self.reached.insert(Target::Card(card));
    }

    fn chose(&mut self, choice: ChoiceId) {
        self.reached.insert(Target::Choice(choice));
    }

    fn presented(&mut self, step: u32) {
        self.reached.insert(Target::Beat(step));
    }

    fn retried(&mut self, _checkpoint: u32) {
        self.retries += 1;
    }
}

fn key(deck: &Deck, state: &State) -> String {
    let tables = tables(deck);
    let values = (0..).zip(&tables.meanings).map(|(slot, meaning)| match meaning {
        // `rain` is tested against 1 and 2 alone, and an objective's count against 3 too.
        Meaning::Quality if tables.holds(slot) == Holds::Decimal => {
            let rain = state.values.numbers[slot as usize].clamp(0.5, 2.5);
            (rain.floor() + rain.ceil()).into()
        }
        Meaning::Quality => state.values.get(tables, slot),
        Meaning::Turn => state.values.numbers[slot as usize].min(6.0).into(),
        _ => state.values.numbers[slot as usize].min(2.0).into(),
    });
    let mut cards: Vec<_> = state.history.iter().collect();
    let has_freshness = tables.pools.iter().any(|pool| pool.freshness_shift.is_some());
    cards.sort_by_key(|(id, record)| (has_freshness.then_some(record.stamp), **id));
    let cards =
        cards.into_iter().map(|(&id, record)| (id, record.plays.min(2), state.is_resting(id)));
    let hands = state
        .hands
        .iter()
        .map(|hand| hand.cards.iter().map(|held| held.card).collect::<BTreeSet<_>>());
    let (values, cards) = (values.collect::<Vec<_>>(), cards.collect::<Vec<_>>());
    let hands = hands.zip(state.hands.iter().map(|hand| hand.triggered)).collect::<Vec<_>>();
    let checkpoint = state.checkpoint.as_ref().map(|it| (it.point, key(deck, &it.state)));
    format!("{:?}", (values, cards, hands, &state.offer, checkpoint))
}

#[derive(Clone, Default)]
struct Facts {
    /// Each with whether its turn is idle.
    next: BTreeSet<(usize, bool)>,
    can_end: bool,
    can_stop: bool,
    is_alive: bool,
}

pub(super) struct Truth {
    pub(super) reached: BTreeSet<Target>,
    pub(super) has_dead_end: bool,
    pub(super) has_soft_lock: bool,
    numbers: HashMap<String, usize>,
    facts: Vec<Facts>,
}

impl Truth {
    pub(super) fn of(setup: &Setup) -> Option<Self> {
        Self::search(setup, false)
    }

    /// What is reached if the game may also go back to its checkpoint before any turn.
    pub(super) fn with_retries(setup: &Setup) -> Option<BTreeSet<Target>> {
        Some(Self::search(setup, true)?.reached)
    }

    fn search(setup: &Setup, may_retry: bool) -> Option<Self> {
        let (deck, mut host) = (setup.deck(), Enumerator::default());
        let mut driver = Driver::new(deck);
        let (mut states, mut numbers, mut facts) = (Vec::new(), HashMap::new(), Vec::new());
        loop {
            driver.start(setup, 0, &mut host);
            host.note_goals(deck, driver.state());
            if driver.state().is_playing() {
                let number = *numbers.entry(key(deck, driver.state())).or_insert(states.len());
                states.extend((number == states.len()).then(|| driver.state().clone()));
            }
            if !host.advance() {
                break;
            }
        }
        let mut has_dead_end = false;
        while let Some(state) = states.get(facts.len()).cloned() {
            let mut here = Facts::default();
            loop {
                driver.load(&state);
                if may_retry && state.checkpoint.is_some() && host.decide(2) == 0 {
                    let mut game = driver.into_game();
                    assert!(game.retry().unwrap());
                    driver = Driver::resume(game);
                }
                let is_idle = driver.turn(&mut host) != Turn::Played;
                let after = driver.state();
                host.note_goals(deck, after);
                here.is_alive |= !is_idle || !after.is_playing();
                here.can_stop |= !after.is_playing();
                has_dead_end |= after.status == Status::DeadEnd;
                if let Status::Ended(_) = after.status {
                    here.can_end = true;
                } else if after.is_playing() {
                    let next = *numbers.entry(key(deck, after)).or_insert(states.len());
                    states.extend((next == states.len()).then(|| after.clone()));
                    here.next.insert((next, is_idle));
                }
                if !host.advance() {
                    break;
                }
            }
            facts.push(here);
            if states.len() > MOST {
                return None;
            }
        }

        spread(&mut facts, true, |it| &mut it.is_alive);
        has_dead_end |= facts.iter().any(|it| !it.is_alive);
        facts.iter_mut().for_each(|it| it.can_stop |= !it.is_alive);
        spread(&mut facts, false, |it| &mut it.can_stop);
        spread(&mut facts, false, |it| &mut it.can_end);
        Some(Self {
            reached: host.reached,
            has_dead_end,
            has_soft_lock: facts.iter().any(|it| !it.can_stop),
            numbers,
            facts,
        })
    }

    pub(super) fn is_dead(&self, deck: &Deck, state: &State) -> bool {
        state.is_playing() && !self.facts[self.numbers[&key(deck, state)]].is_alive
    }

    pub(super) fn can_end(&self, deck: &Deck, state: &State) -> bool {
        !state.is_playing() || self.facts[self.numbers[&key(deck, state)]].can_end
    }
}

/// Makes a fact true of every state that leads to one of which it is true.
fn spread(facts: &mut [Facts], only_idle: bool, fact: fn(&mut Facts) -> &mut bool) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for at in (0..facts.len()).rev() {
            let mut next =
                facts[at].next.clone().into_iter().filter(|&(_, is_idle)| is_idle || !only_idle);
            if !*fact(&mut facts[at]) && next.any(|(to, _)| *fact(&mut facts[to])) {
                (*fact(&mut facts[at]), changed) = (true, true);
            }
        }
    }
}
