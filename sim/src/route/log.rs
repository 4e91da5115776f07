//! Writes down the moves of whichever host is playing.

use storydeck_engine::internal::compiled::{Branch, NodeId, Op, Values};
use storydeck_engine::internal::model::Sampling;
use storydeck_engine::internal::{Candidate, Driver, Host, Pick, tables};
use storydeck_engine::{CardId, ChoiceId, Deck, Status};

use super::Move;
use crate::Target;

/// A host, with a log of what it and the dice did.
pub(crate) struct Logged<H> {
    pub(crate) host: H,
    deck: Deck,
    /// The instruction that ran last.
    at: usize,
    /// Since they were last taken.
    pub(crate) moves: Vec<Move>,
    /// The cards played and the choices taken, since they were last taken.
    pub(crate) reached: Vec<Target>,
}

impl<H> Logged<H> {
    pub(crate) fn new(deck: &Deck, host: H) -> Self {
        Self { host, deck: deck.clone(), at: 0, moves: Vec::new(), reached: Vec::new() }
    }

    /// Adds to `reached` the objectives that stand met, and any ending.
    pub(crate) fn note_goals(&mut self, driver: &Driver) {
        let met = self.deck.objectives().zip(&driver.state().met).filter(|(_, met)| met.is_some());
        self.reached.extend(met.map(|(objective, _)| Target::Objective(objective.id())));
        if let Status::Ended(ending) = driver.state().status {
            self.reached.push(Target::Ending(ending));
        }
    }
}

/// Whether it matters which cards a pile deals, beyond the one that is played.
pub(super) fn is_drawn(deck: &Deck, card: CardId) -> bool {
    let deck = tables(deck);
    deck.card(card)
        .pile
        .map(|(pile, _)| &deck.piles[pile.index()])
        .is_some_and(|pile| pile.auto || pile.keep.is_some())
}

impl<H: Host> Host for Logged<H> {
    const LISTENS: bool = H::LISTENS;
    const RUNS_WORLD: bool = H::RUNS_WORLD;
    const STEERS: bool = H::STEERS;

    fn plan(&mut self, options: &[Pick], may_pass: bool) -> Option<Pick> {
        self.host.plan(options, may_pass)
    }

    fn luck(&mut self, card: CardId, odds: f64) -> bool {
        self.host.luck(card, odds)
    }

    fn gives_up(&mut self, game: &Driver) -> bool {
        self.host.gives_up(game)
    }

    fn discarded(&mut self, card: CardId) {
        self.moves.push(Move::Discard(card));
        self.host.discarded(card);
    }

    fn chance(&mut self, odds: f64, rolled: bool) -> bool {
        let passed = self.host.chance(odds, rolled);
        let around = tables(&self.deck).ops.get(self.at.saturating_sub(1)..self.at + 2);
        self.moves.push(match around {
            Some([Op::StandIn(_), Op::Unless(..), Op::Retry]) => Move::Fails(passed),
            _ => Move::Chance(passed),
        });
        passed
    }

    #[inline]
    fn comes_to(&mut self, at: u32) {
        self.at = at as usize;
    }

    fn random(&mut self, low: f64, high: f64, rolled: f64) -> f64 {
        let number = self.host.random(low, high, rolled);
        self.moves.push(Move::Random(number));
        number
    }

    fn sample(&mut self, sampling: &Sampling, node: NodeId, values: &Values, rolled: f64) -> f64 {
        let number = self.host.sample(sampling, node, values, rolled);
        self.moves.push(Move::Sample(sampling.distribution.name(), number));
        number
    }

    fn draw(&mut self, among: &[Candidate], rolled: usize) -> usize {
        if among.len() == 1 {
            return 0;
        }
        let at = self.host.draw(among, rolled);
        if let Branch::Outcome(outcome) =
            tables(&self.deck).entries[among[at].entry as usize].branch
        {
            self.moves.push(Move::Outcome(outcome));
        }
        at
    }

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        let at = self.host.pick(game, among);
        self.moves.push(match among[at] {
            Pick::Choice(choice) => Move::Choose(choice),
            Pick::Card(card) | Pick::Discard(card) => Move::Play(card),
        });
        at
    }

    fn dealt(&mut self, card: CardId) {
        if is_drawn(&self.deck, card) {
            self.moves.push(Move::Drawn(card));
        }
        self.host.dealt(card);
    }

    fn played(&mut self, card: CardId, turn: u32) {
        self.reached.push(Target::Card(card));
        self.host.played(card, turn);
    }

    fn presented(&mut self, step: u32) {
        self.reached.push(Target::Beat(step));
        self.host.presented(step);
    }

    fn reached_checkpoint(&mut self, checkpoint: u32) {
        self.host.reached_checkpoint(checkpoint);
    }

    fn retried(&mut self, checkpoint: u32) {
        self.host.retried(checkpoint);
    }

    fn offered(&mut self, choice: ChoiceId, open: bool) {
        self.host.offered(choice, open);
    }

    fn chose(&mut self, choice: ChoiceId) {
        self.reached.push(Target::Choice(choice));
        self.host.chose(choice);
    }
}
