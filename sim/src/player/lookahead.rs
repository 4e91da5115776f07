//! Tries a pick on the real engine, to the end of the turn, without the run's dice.
//!
//! The rolls of the card itself are taken each way and weighed by their odds, and its further
//! choices are made as well as can be. All else is rolled once, with imagined dice.

use storydeck_engine::internal::compiled::{Branch, State};
use storydeck_engine::internal::{Candidate, Daydream, Host, Pick, tables};
use storydeck_engine::{CardId, ChoiceId, Deck};

use super::mind::Taste;

/// The most picks in a row that are looked through.
const DEPTH: usize = 4;
/// The most rolls between two picks that are taken each way.
const FORKS: usize = 3;
/// The most outcomes of one roll that are each tried. A `random` is tried at three points.
const OUTCOMES: usize = 8;
/// The tries for one option, after which no further fork or choice is opened.
const TRIES: u32 = 96;

pub(super) struct Lookahead {
    dream: Daydream,
    host: Dreamer,
    /// By depth: a state to come back to.
    spare: Vec<State>,
    tries: u32,
}

struct Dreamer {
    deck: Deck,
    forks: Forks,
    trail: Vec<Pick>,
}

/// Counts through every way that some rolls can fall, like an odometer.
#[derive(Clone, Copy, Default)]
struct Forks {
    /// For each roll: the way taken, and how many there are.
    ways: [(usize, usize); FORKS],
    used: usize,
    /// How many rolls may be taken in hand.
    most: usize,
    odds: f64,
}

impl Lookahead {
    pub(super) fn new(deck: &Deck) -> Self {
        Self {
            dream: Daydream::new(deck),
            host: Dreamer { deck: deck.clone(), forks: Forks::default(), trail: Vec::new() },
            spare: vec![State::default(); DEPTH],
            tries: 0,
        }
    }

    /// What a pick is worth on average.
    pub(super) fn worth(
        &mut self,
        now: &State,
        pick: Pick,
        seed: u64,
        taste: &mut dyn Taste,
    ) -> f64 {
        self.tries = 0;
        self.average(now, now, pick, &mut (seed, taste), 1)
    }

    fn average(
        &mut self,
        now: &State,
        from: &State,
        pick: Pick,
        with: &mut (u64, &mut dyn Taste),
        depth: usize,
    ) -> f64 {
        let most = if self.tries < TRIES { FORKS } else { 0 };
        let (mut forks, mut sum) = (Forks { most, ..Forks::default() }, 0.0);
        let walked = self.host.trail.len();
        loop {
            self.tries += 1;
            self.host.forks = Forks { used: 0, odds: 1.0, ..forks };
            self.dream.take(from, pick, with.0, &mut self.host);
            forks = std::mem::take(&mut self.host.forks);
            sum += forks.odds * self.onward(now, with, depth);
            self.host.trail.truncate(walked);
            if !forks.advance() {
                return sum;
            }
        }
    }

    /// The worth of where the daydream stands.
    fn onward(&mut self, now: &State, with: &mut (u64, &mut dyn Taste), depth: usize) -> f64 {
        let state = self.dream.state();
        let goes_on = state.is_playing() && state.turn == now.turn;
        if goes_on && state.offer.is_empty() {
            self.dream.end_turn(&mut self.host);
        } else if goes_on && depth < DEPTH && self.tries < TRIES {
            let mut here = std::mem::take(&mut self.spare[depth]);
            here.clone_from(state);
            let mut best = f64::NEG_INFINITY;
            for offered in here.offer.iter().filter(|it| it.open).take(TRIES as usize) {
                let pick = Pick::Choice(offered.choice);
                best = best.max(self.average(now, &here, pick, with, depth + 1));
            }
            self.spare[depth] = here;
            return best;
        }
        with.1.worth(tables(&self.host.deck), now, self.dream.state(), &self.host.trail)
    }
}

impl Forks {
    /// Which of `count` ways the roll at hand goes, unless it is left to the dice.
    fn way(&mut self, count: usize, odds: impl Fn(usize) -> f64) -> Option<usize> {
        let (taken, ways) = self.ways[..self.most].get_mut(self.used)?;
        *ways = count;
        self.used += 1;
        self.odds *= odds(*taken);
        Some(*taken)
    }

    /// Says whether there is another way.
    fn advance(&mut self) -> bool {
        for (taken, ways) in self.ways[..self.used].iter_mut().rev() {
            *taken = (*taken + 1) % *ways;
            if *taken > 0 {
                return true;
            }
        }
        false
    }
}

impl Host for Dreamer {
    const RUNS_WORLD: bool = true;

    fn chance(&mut self, odds: f64, rolled: bool) -> bool {
        self.forks.way(2, |way| [odds, 1.0 - odds][way]).map_or(rolled, |way| way == 0)
    }

    fn random(&mut self, low: f64, high: f64, rolled: f64) -> f64 {
        let (numbers, points) = (high - low + 1.0, (high - low + 1.0).min(3.0));
        // Even about the middle, so that a sum's mean comes out right.
        let margin = (numbers / 6.0 - 0.5).round().max(0.0);
        let middle = (low + high) / 2.0;
        let way = self.forks.way(points as usize, |_| 1.0 / points);
        way.map_or(rolled, |way| match way {
            0 => low + margin,
            1 => high - margin,
            _ if rolled < middle => middle.floor(),
            _ => middle.ceil(),
        })
    }

    fn draw(&mut self, among: &[Candidate], rolled: usize) -> usize {
        let branch = tables(&self.deck).entries[among[rolled].entry as usize].branch;
        let total: f64 = among.iter().map(|it| it.weight).sum();
        let is_roll = matches!(branch, Branch::Outcome(_)) && total > 0.0;
        if !is_roll || !(2..=OUTCOMES).contains(&among.len()) {
            return rolled;
        }
        self.forks.way(among.len(), |way| among[way].weight / total).unwrap_or(rolled)
    }

    fn played(&mut self, card: CardId, _turn: u32) {
        self.trail.push(Pick::Card(card));
    }

    fn chose(&mut self, choice: ChoiceId) {
        self.trail.push(Pick::Choice(choice));
    }
}
