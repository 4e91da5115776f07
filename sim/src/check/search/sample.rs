//! Random runs: the very ones that `sim` plays, with a note of where each thing is soonest reached.

use storydeck_engine::internal::{Driver, Host, Pick};
use storydeck_engine::{CardId, ChoiceId};

use crate::player::PlayerDice;
use crate::run::{Stop, play_out};
use crate::uses::Uses;
use crate::{Progress, SimError, Simulation, Target};

/// The runs that are played first, to learn how many the budget allows.
const PILOT: u64 = 32;

pub(crate) struct Sample {
    /// By run: how it stopped, its length, and the turns played in all.
    pub(crate) runs: Vec<(Stop, u32, u32)>,
    /// By target: the earliest turn on which it was reached, and the first run to do so then.
    pub(crate) soonest: Vec<Option<(u32, u64)>>,
}

struct Spotter<'a> {
    uses: &'a Uses<'a>,
    dice: PlayerDice,
    run: u64,
    turn: u32,
    soonest: Vec<Option<(u32, u64)>>,
    /// Turns, picks, retries and long chains.
    work: u64,
}

impl Spotter<'_> {
    #[inline]
    fn note(&mut self, place: usize, turn: u32) {
        if self.soonest[place].is_none_or(|(soonest, _)| turn < soonest) {
            self.soonest[place] = Some((turn, self.run));
        }
    }
}

impl Host for Spotter<'_> {
    const RUNS_WORLD: bool = true;

    #[inline]
    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        (self.turn, self.work) = (game.game().turn() + 1, self.work + 1);
        self.dice.pick(among.len())
    }

    #[inline]
    fn played(&mut self, card: CardId, turn: u32) {
        self.turn = turn;
        self.note(card.index(), turn);
    }

    fn retried(&mut self, _checkpoint: u32) {
        self.work += 1;
    }

    fn presented(&mut self, step: u32) {
        self.note(self.uses.place(Target::Beat(step)), self.turn);
    }

    #[inline]
    fn chose(&mut self, choice: ChoiceId) {
        self.note(self.uses.tables.cards.len() + choice.index(), self.turn);
    }
}

/// Plays up to `most` runs, or as many as come to about `budget` turns and picks.
pub(crate) fn sample(
    uses: &Uses<'_>,
    simulation: &Simulation,
    most: u64,
    budget: u64,
    progress: &Progress,
) -> Result<Sample, SimError> {
    let pool = simulation.pool()?;
    let mut sample = Sample { runs: Vec::new(), soonest: vec![None; uses.targets.len()] };
    let (mut wanted, mut work) = (PILOT.min(most), 0);
    while (sample.runs.len() as u64) < wanted {
        let first = sample.runs.len() as u64;
        let shares = pool.broadcast(|thread| {
            let runs = (first + thread.index() as u64..wanted).step_by(thread.num_threads());
            play(uses, simulation, runs.take_while(|_| !progress.is_stopped()))
        });
        let mut runs = Vec::new();
        for (share, spotter) in shares {
            runs.extend(share);
            work += spotter.work;
            sample
                .soonest
                .iter_mut()
                .zip(spotter.soonest)
                .for_each(|(ours, theirs)| *ours = ours.iter().copied().chain(theirs).min());
        }
        if progress.is_stopped() {
            return Err(SimError::Stopped);
        }
        runs.sort_by_key(|&(run, _)| run);
        sample.runs.extend(runs.into_iter().map(|(_, stop)| stop));
        if first == 0 {
            wanted = (budget / (work / wanted).max(1)).min(most);
        }
    }
    Ok(sample)
}

type Played = (u64, (Stop, u32, u32));

fn play<'a>(
    uses: &'a Uses<'a>,
    simulation: &Simulation,
    runs: impl Iterator<Item = u64>,
) -> (Vec<Played>, Spotter<'a>) {
    let dice = PlayerDice::for_run(0, 0).0;
    let mut host =
        Spotter { uses, dice, run: 0, turn: 0, soonest: vec![None; uses.targets.len()], work: 0 };
    let mut driver = Driver::new(uses.deck);
    let played = runs.map(|run| {
        let toil = driver.toil();
        let seed;
        ((host.dice, seed), host.run) = (PlayerDice::for_run(simulation.seed, run), run);
        driver.start(&simulation.setup, seed, &mut host);
        let (stop, length) = play_out(&mut driver, &mut host, simulation.turns);
        if let Stop::Ended(ending) = stop {
            host.note(uses.place(Target::Ending(ending)), length);
        }
        for (objective, met) in uses.deck.objectives().zip(&driver.state().met) {
            met.iter()
                .for_each(|&turn| host.note(uses.place(Target::Objective(objective.id())), turn));
        }
        host.work += 1 + u64::from(driver.game().turn()) + driver.toil() - toil;
        (run, (stop, length, driver.game().turn()))
    });
    (played.collect(), host)
}
