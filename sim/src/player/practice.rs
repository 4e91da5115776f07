//! A purposeful player's practice: rounds of runs on seeds of its own, each played by what the
//! rounds before it taught.
//!
//! No flag but `--set` reaches it, so a deck has one such player whatever the seed and the limits.

use std::sync::Arc;

use rayon::prelude::*;
use storydeck_engine::Setup;
use storydeck_engine::internal::compiled::State;
use storydeck_engine::internal::{Driver, Host, Pick, Turn, tables};

use super::learner::{Learner, Step};
use super::purpose::{Goal, Lesson, Purpose, dot};
use super::reading::Reading;
use super::survey::Survey;
use super::{Mind, PlayerDice};

/// No run that anyone is likely to ask for has these dice.
const SEED: u64 = 0x7072_6163_7469_6365;
/// The most turns of one practice run.
const TURNS: u32 = 400;
/// The runs in which the player first looks around, at random.
const SCOUTS: u64 = 100;
/// By round: the share of picks made at random, to try what it would otherwise never learn of.
const SLIPS: [f64; 11] = [0.35, 0.29, 0.23, 0.17, 0.11, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05];
/// About how many turns a round plays.
const ROUND_TURNS: f64 = 9000.0;
/// What a round still counts for after the next, which was played better.
const FADE: f64 = 0.7;
/// Time passes in lumps, on one turn in so many. That comes to the same, and is quicker to study.
const LUMP: usize = 8;

struct Pupil(Mind);

impl Host for Pupil {
    const RUNS_WORLD: bool = true;

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        self.0.pick(game, among)
    }
}

/// One thread's game.
struct Table<'a> {
    setup: &'a Setup,
    pupil: Pupil,
    driver: Driver,
}

pub(super) fn learn(setup: &Setup, goal: &Goal, threads: usize) -> Arc<Lesson> {
    let mut survey = Survey::new(setup.deck());
    scout(setup, |state| survey.note(state));
    let length = survey.states as f64 / SCOUTS as f64;
    let first = survey.first_lesson(goal);
    // The share of a prospect that waiting one turn costs.
    let haste = 1.0 / (4.0 * length.max(LUMP as f64));
    let runs = (ROUND_TURNS / length).clamp(48.0, 400.0) as u64;

    let pool = crate::threads::pool(threads);
    let mut learner = Learner::new(first.weights.len());
    let mut lesson = Arc::new(first.clone());
    let mut best = (f64::NEG_INFINITY, lesson.clone());
    for (round, slips) in (0..).zip(SLIPS) {
        let table = || {
            let taste = Box::new(Purpose::new(lesson.clone()));
            Table::new(setup, Mind::with_taste(setup.deck(), SEED, taste, slips))
        };
        let play = |table: &mut Table<'_>, run| table.steps(run, &lesson, haste);
        let numbers = SCOUTS + round * runs..SCOUTS + (round + 1) * runs;
        let played: Vec<_> = match &pool {
            Ok(pool) => pool.install(|| numbers.into_par_iter().map_init(table, play).collect()),
            Err(_) => numbers.scan(table(), |table, run| Some(play(table, run))).collect(),
        };
        // A round can unlearn, so the best is kept and not the last.
        let score = played.iter().map(|(_, score)| score).sum::<f64>();
        if score >= best.0 {
            best = (score, lesson.clone());
        }
        if round + 1 == SLIPS.len() as u64 {
            break;
        }
        learner.fade(FADE);
        played.iter().for_each(|(steps, _)| learner.study(steps));
        if let Some(weights) = learner.solve(&first.weights) {
            lesson = Arc::new(Lesson { weights, ..first.clone() });
        }
    }
    best.1
}

/// Shows some random runs, each at its start and after every turn.
pub(super) fn scout(setup: &Setup, mut watch: impl FnMut(&State)) {
    let mut table = Table::new(setup, Mind::random(SEED));
    for run in 0..SCOUTS {
        table.play(run, &Goal::Avoid(Vec::new()), &mut watch);
    }
}

impl<'a> Table<'a> {
    fn new(setup: &'a Setup, mind: Mind) -> Self {
        let pupil = Pupil(mind);
        Self { setup, driver: Driver::new(setup.deck()), pupil }
    }

    /// Shows a run at its start and after each turn. Says whether it was won, unless it was cut off.
    fn play(&mut self, run: u64, goal: &Goal, mut watch: impl FnMut(&State)) -> Option<bool> {
        let seed = self.pupil.0.begin(run);
        self.driver.start(self.setup, seed, &mut self.pupil);
        let (mut idle, patience) = (0, tables(self.setup.deck()).patience);
        for _ in 0..TURNS {
            watch(self.driver.state());
            match goal.is_won(self.driver.state()) {
                None if idle < patience => {}
                settled => return Some(settled == Some(true)),
            }
            idle = match self.driver.turn(&mut self.pupil) {
                Turn::Played => 0,
                Turn::Idle { for_ever: true, .. } => patience,
                Turn::Idle { .. } => idle + 1,
            };
        }
        None
    }

    /// A run as the learner studies it, and what it earned in all.
    fn steps(&mut self, run: u64, lesson: &Lesson, haste: f64) -> (Vec<Step>, f64) {
        let deck = tables(self.setup.deck());
        let mut dice = PlayerDice::for_run(!SEED, run).0;
        let (mut steps, mut reading) = (Vec::new(), Reading::default());
        let (mut before, mut consolation) = (vec![0.0; lesson.weights.len()], 0.0);
        let (mut score, mut left) = (0.0, 1.0);
        let is_won = self.play(run, &lesson.goal, |state| {
            reading.take(&lesson.signs, deck, state);
            let now = reading.values.iter().copied().enumerate();
            let changes = now.filter(|&(at, it)| std::mem::replace(&mut before[at], it) != it);
            consolation = dot(&lesson.consolation, &reading.values);
            // For one who only wants to last, every turn is a success.
            let meanwhile = if let Goal::Avoid(_) = lesson.goal { 1.0 } else { consolation };
            let passed = if dice.pick(LUMP) == 0 { haste * LUMP as f64 } else { 0.0 };
            let (reward, kept) = (passed * meanwhile, 1.0 - passed);
            steps.push(Step { changes: changes.collect(), reward, kept });
            score += left * haste * meanwhile;
            left *= 1.0 - haste;
        });
        if let (Some(is_won), Some(last)) = (is_won, steps.last_mut()) {
            let reward = if is_won { 1.0 } else { consolation };
            *last = Step { changes: Vec::new(), reward, kept: 0.0 };
            score += left * reward;
        }
        (steps, score)
    }
}
