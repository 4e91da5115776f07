//! A player at the table: what one thread needs to make the picks of one run after another.

use std::sync::Arc;

use storydeck_engine::Deck;
use storydeck_engine::internal::compiled::State;
use storydeck_engine::internal::{Compiled, Driver, Pick, tables};

use super::explorer::{Explorer, Lore};
use super::lookahead::Lookahead;
use super::persona::Persona;
use super::purpose::Purpose;
use super::{PlayerDice, Style, practice};
use crate::Simulation;

/// Of more options than this, a player weighs only so many, taken at random.
const MOST_WEIGHED: usize = 32;

/// What tells one player from another: what it makes of the places that a pick can lead to.
pub(super) trait Taste: Send {
    /// A new run begins.
    fn begin(&mut self) {}

    /// Takes in how things stand before a pick. Says whether it cares which is made.
    fn survey(&mut self, deck: &Compiled, now: &State) -> bool;

    /// What it is worth to get from `now` to `then`, by playing and choosing all that is in `trail`.
    fn worth(&mut self, deck: &Compiled, now: &State, then: &State, trail: &[Pick]) -> f64;

    /// Each option's worth gains up to this much at random, so that near ties fall either way.
    fn whim(&self) -> f64;

    /// It has made this pick.
    fn took(&mut self, _pick: Pick) {}
}

pub(crate) struct Mind {
    seed: u64,
    dice: PlayerDice,
    thought: Option<Box<Thought>>,
}

struct Thought {
    taste: Box<dyn Taste>,
    /// The share of picks that are made at random.
    slips: f64,
    lookahead: Lookahead,
    options: Vec<usize>,
}

impl Mind {
    pub(crate) fn new(simulation: &Simulation) -> Self {
        let Some((setup, style)) = simulation.player.style.as_deref() else {
            return Self::random(simulation.seed);
        };
        let deck = setup.deck();
        let (taste, slips): (Box<dyn Taste>, _) = match style {
            Style::Explorer(lore) => {
                let lore = lore.get_or_init(|| Arc::new(Lore::of(setup)));
                (Box::new(Explorer::new(lore.clone())), 0.0)
            }
            Style::Persona(at) => {
                let persona = &tables(deck).players[*at];
                (Box::new(Persona::new(persona)), persona.slips)
            }
            Style::Purposeful(goal, lesson) => {
                let learn = || practice::learn(setup, goal, simulation.threads);
                (Box::new(Purpose::new(lesson.get_or_init(learn).clone())), 0.0)
            }
        };
        Self::with_taste(deck, simulation.seed, taste, slips)
    }

    pub(super) fn random(seed: u64) -> Self {
        Self { seed, dice: PlayerDice::for_run(0, 0).0, thought: None }
    }

    pub(super) fn with_taste(deck: &Deck, seed: u64, taste: Box<dyn Taste>, slips: f64) -> Self {
        let thought =
            Thought { taste, slips, lookahead: Lookahead::new(deck), options: Vec::new() };
        Self { thought: Some(Box::new(thought)), ..Self::random(seed) }
    }

    /// Forgets the run before, and gives the engine's seed for this one.
    pub(crate) fn begin(&mut self, run: u64) -> u64 {
        let seed;
        (self.dice, seed) = PlayerDice::for_run(self.seed, run);
        self.thought.iter_mut().for_each(|thought| thought.taste.begin());
        seed
    }

    #[inline]
    pub(crate) fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        match &mut self.thought {
            None => self.dice.pick(among.len()),
            Some(thought) => thought.pick(&mut self.dice, game, among),
        }
    }
}

impl Thought {
    #[inline(never)]
    fn pick(&mut self, dice: &mut PlayerDice, game: &Driver, among: &[Pick]) -> usize {
        let (deck, now) = (tables(game.game().deck()), game.state());
        let cares =
            among.len() > 1 && dice.fraction() >= self.slips && self.taste.survey(deck, now);
        let at = if cares { self.best(dice, now, among) } else { dice.pick(among.len()) };
        self.taste.took(among[at]);
        at
    }

    fn best(&mut self, dice: &mut PlayerDice, now: &State, among: &[Pick]) -> usize {
        self.options.clear();
        self.options.extend(0..among.len());
        // Every option meets the same imagined dice, so that luck favours none.
        let seed = dice.seed();
        let mut best = (f64::NEG_INFINITY, 0);
        for nth in 0..among.len().min(MOST_WEIGHED) {
            // Shuffled, so that an exact tie falls at random too.
            self.options.swap(nth, nth + dice.pick(among.len() - nth));
            let at = self.options[nth];
            let worth = self.lookahead.worth(now, among[at], seed, &mut *self.taste);
            let worth = worth + self.taste.whim() * dice.fraction();
            if nth == 0 || worth > best.0 {
                best = (worth, at);
            }
        }
        best.1
    }
}
