//! Plays a run, and keeps only what a comparison needs of it.

use storydeck_engine::CardId;
use storydeck_engine::internal::{Driver, Host, Pick};

use crate::Simulation;
use crate::player::Mind;
use crate::run::{Stop, play_out};

/// What one run came to.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    pub(super) stop: Stop,
    pub(super) length: u32,
    /// By objective: the turn on which it was met.
    pub(super) met: Vec<Option<u32>>,
    /// Each card that it played, and how often.
    pub(super) cards: Vec<(CardId, u32)>,
}

/// Plays the very runs that `sim` does, at a cost that does not grow with the cards left unplayed.
pub(super) struct Tracer<'a> {
    simulation: &'a Simulation,
    driver: Driver,
    watcher: Watcher,
}

struct Watcher {
    mind: Mind,
    /// By card: its plays in the run at hand.
    plays: Vec<u32>,
    trace: Trace,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(simulation: &'a Simulation) -> Self {
        let deck = simulation.setup.deck();
        let trace = Trace { stop: Stop::TurnLimit, length: 0, met: Vec::new(), cards: Vec::new() };
        let (mind, plays) = (Mind::new(simulation), vec![0; deck.cards().len()]);
        Self { simulation, driver: Driver::new(deck), watcher: Watcher { mind, plays, trace } }
    }

    pub(super) fn play(&mut self, run: u64) -> &Trace {
        let Self { simulation, driver, watcher } = self;
        watcher.trace.cards.clear();
        driver.start(&simulation.setup, watcher.mind.begin(run), watcher);
        let (stop, length) = play_out(driver, watcher, simulation.turns);
        let Watcher { plays, trace, .. } = watcher;
        (trace.stop, trace.length) = (stop, length);
        trace.met.clear();
        trace.met.extend(driver.state().met.iter());
        for (card, times) in &mut trace.cards {
            *times = std::mem::take(&mut plays[card.index()]);
        }
        trace
    }
}

impl Host for Watcher {
    const RUNS_WORLD: bool = true;

    #[inline]
    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        self.mind.pick(game, among)
    }

    #[inline]
    fn played(&mut self, card: CardId, _: u32) {
        let plays = &mut self.plays[card.index()];
        if *plays == 0 {
            self.trace.cards.push((card, 0));
        }
        *plays = plays.saturating_add(1);
    }
}
