//! Plays on from a point in a playtest many times, to see how its runs would end.

use std::sync::atomic::AtomicU64;

use storydeck_engine::internal::{Driver, Host, Pause, Pick, Stepper, tables};
use storydeck_engine::{CardId, Status};

use super::Playtest;
use crate::player::Mind;
use crate::{Outcomes, Progress, SimError, Simulation};

/// The most pauses in one turn. The simulator takes more for an endless chain, and so does this.
const MAX_PAUSES: u32 = 10_000;

/// Keeps these runs apart from those of a report with the same seed, one of which may be this one.
const FRESH: u64 = 0x6f64_6473;

/// A point in a playtest, to be played on from.
#[derive(Clone, Debug)]
pub struct Outlook(Stepper);

/// How the runs from a point came out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fates {
    /// How many were played.
    pub runs: u64,
    /// How they stopped.
    pub outcomes: Outcomes,
    /// By ending.
    pub endings: Vec<u64>,
}

/// Makes a given pick first, and leaves the rest to a player.
struct Onward<'a> {
    first: Option<Pick>,
    mind: &'a mut Mind,
}

impl Host for Onward<'_> {
    const RUNS_WORLD: bool = true;

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        let given = self.first.take().and_then(|first| among.iter().position(|&it| it == first));
        given.unwrap_or_else(|| self.mind.pick(game, among))
    }
}

impl Playtest {
    /// Where it stands now. What is played afterwards does not change that.
    pub fn outlook(&self) -> Outlook {
        Outlook(self.now.stepper.clone())
    }
}

impl Outlook {
    /// The turn at which a simulation's runs from here are cut off.
    pub fn turn_limit(&self, simulation: &Simulation) -> u32 {
        self.0.driver().game().turn().saturating_add(simulation.turns)
    }

    /// Plays the simulation's runs from here once for each of `firsts`: an open pick, or `None` to
    /// leave that to the player too. Each run has fresh dice, which are the same for every pick.
    ///
    /// Stopping gives the results of asking for fewer runs.
    pub fn play(
        &self,
        simulation: &Simulation,
        firsts: &[Option<Pick>],
        progress: &Progress,
    ) -> Result<Vec<Fates>, SimError> {
        let deck = self.0.driver().game().deck();
        if !std::ptr::eq(tables(deck), tables(simulation.setup.deck())) {
            return Err(SimError::OtherDeck);
        }
        let simulation = &simulation.clone().seed(simulation.seed ^ FRESH);
        let (pool, next) = (simulation.pool()?, AtomicU64::new(0));
        pool.install(|| simulation.practise(progress));
        let endings = vec![0; deck.endings().len()];
        let none = vec![Fates { runs: 0, outcomes: Outcomes::default(), endings }; firsts.len()];
        let limit = self.turn_limit(simulation);
        let shares = pool.broadcast(|_| {
            let (mut mind, mut all) = (Mind::new(simulation), none.clone());
            simulation.share(&next, progress, |run| {
                let each = firsts.iter().zip(&mut all).map(|(&first, fates)| {
                    let mut stepper = self.0.clone();
                    stepper.reseed(mind.begin(run));
                    play_on(&mut stepper, &mut Onward { first, mind: &mut mind }, limit, fates)
                });
                each.fold(0, u32::saturating_add)
            });
            all
        });
        let mut all = none;
        for (at, part) in shares.iter().flat_map(|share| share.iter().enumerate()) {
            let sum = &mut all[at];
            sum.runs += part.runs;
            sum.outcomes += part.outcomes;
            sum.endings.iter_mut().zip(&part.endings).for_each(|(sum, part)| *sum += part);
        }
        if all.iter().any(|fates| fates.runs == 0) { Err(SimError::NoRuns) } else { Ok(all) }
    }
}

/// Plays one run to its stop, counts how it stopped, and gives the turns that it took.
fn play_on(stepper: &mut Stepper, host: &mut Onward<'_>, limit: u32, fates: &mut Fates) -> u32 {
    let first = stepper.driver().game().turn();
    let (mut turn, mut pauses) = (first, 0);
    let Fates { runs, outcomes, endings } = fates;
    let count = loop {
        let game = stepper.driver().game();
        (turn, pauses) = (game.turn(), if game.turn() == turn { pauses + 1 } else { 0 });
        match (game.status(), stepper.pause()) {
            // The next turn's piles play themselves before it pauses.
            _ if turn > limit => break &mut outcomes.turn_limit,
            (Status::Ended(ending), _) => {
                endings[ending.index()] += 1;
                break &mut outcomes.ended;
            }
            (Status::Failed(_), _) => break &mut outcomes.error,
            (_, Pause::Over | Pause::Stuck(_)) => break &mut outcomes.dead_end,
            _ if turn == limit => break &mut outcomes.turn_limit,
            _ if pauses > MAX_PAUSES => break &mut outcomes.error,
            (_, Pause::Idle) if let Some(card) = spare(stepper) => stepper.discard(card, host),
            _ => stepper.go(host),
        }
    };
    *count += 1;
    *runs += 1;
    turn.saturating_sub(first)
}

/// What the simulator's player throws back when there is nothing to play.
fn spare(stepper: &Stepper) -> Option<CardId> {
    let game = stepper.driver().game();
    let mut firsts = game.deck().piles().filter_map(|pile| game.hand(pile.id()).ok()?.first());
    firsts.find(|held| stepper.may_discard(held.card)).map(|held| held.card)
}
