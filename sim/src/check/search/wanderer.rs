//! A player with loaded dice, for searches that play forwards.

use storydeck_engine::CardId;
use storydeck_engine::internal::compiled::{NodeId, State, Values};
use storydeck_engine::internal::model::Sampling;
use storydeck_engine::internal::{Candidate, Driver, Host, Pick};

use super::Goal;
use super::distance::Aim;
use super::draws::Draws;
use crate::Target;
use crate::check::Work;
use crate::player::PlayerDice;
use crate::route::Logged;
use crate::uses::Uses;

/// A retry loads a whole state, which takes about as long as a turn.
pub(super) const RETRY_COST: u64 = 16;

/// Plays with no regard for odds, and prefers what is wanted.
pub(super) struct Wanderer<'a> {
    uses: &'a Uses<'a>,
    draws: &'a Draws<'a>,
    pub(super) dice: PlayerDice,
    /// By target: it is still to be reached.
    pub(super) open: Vec<bool>,
    pub(super) aim: Option<Aim>,
    pub(super) planned: Option<Pick>,
    choices: u32,
    work: u64,
}

impl Wanderer<'_> {
    fn prefer(&mut self, options: &[Pick]) -> usize {
        self.work += options.len() as u64;
        let target = |at: &usize| match options[*at] {
            Pick::Card(card) => Some(Target::Card(card)),
            Pick::Choice(choice) => Some(Target::Choice(choice)),
            Pick::Discard(_) => None,
        };
        let is_open = |at: &usize| {
            target(at).is_some_and(|it| self.open.get(self.uses.place(it)) == Some(&true))
        };
        let mut best: Vec<_> = (0..options.len()).filter(is_open).collect();
        if let Some(aim) = self.aim.as_ref().filter(|_| best.is_empty() && self.dice.pick(4) > 0) {
            best.extend(
                (0..options.len())
                    .filter(|at| target(at).is_some_and(|it| aim.helps.contains(&it))),
            );
        }
        if best.is_empty() {
            self.dice.pick(options.len())
        } else {
            best[self.dice.pick(best.len())]
        }
    }
}

impl Host for Wanderer<'_> {
    const RUNS_WORLD: bool = true;
    const STEERS: bool = true;

    fn plan(&mut self, options: &[Pick], may_pass: bool) -> Option<Pick> {
        let only_discards = options.iter().all(|pick| matches!(pick, Pick::Discard(_)));
        let passes = may_pass && self.dice.pick(if only_discards { 2 } else { 16 }) == 0;
        self.planned = (!passes).then(|| options[self.prefer(options)]);
        self.planned
    }

    fn luck(&mut self, _card: CardId, _odds: f64) -> bool {
        self.dice.pick(2) == 0
    }

    fn chance(&mut self, _odds: f64, _rolled: bool) -> bool {
        self.dice.pick(2) == 0
    }

    fn random(&mut self, low: f64, high: f64, _rolled: f64) -> f64 {
        let any = low + self.dice.pick(((high - low) as usize).saturating_add(1)) as f64;
        [low, high, any, any][self.dice.pick(4)]
    }

    fn sample(&mut self, sampling: &Sampling, node: NodeId, values: &Values, _rolled: f64) -> f64 {
        self.draws.loaded(sampling, node, values, &mut self.dice, &mut self.work)
    }

    fn draw(&mut self, among: &[Candidate], _rolled: usize) -> usize {
        let cards =
            among.iter().map(|it| self.uses.tables.entries[it.entry as usize].card.map(Pick::Card));
        cards
            .collect::<Option<Vec<_>>>()
            .map_or(self.dice.pick(among.len()), |cards| self.prefer(&cards))
    }

    fn retried(&mut self, _checkpoint: u32) {
        self.work += RETRY_COST;
    }

    fn gives_up(&mut self, _game: &Driver) -> bool {
        self.choices += 1;
        self.choices > 500
    }

    fn pick(&mut self, _game: &Driver, among: &[Pick]) -> usize {
        let planned = self.planned.take();
        among.iter().position(|&pick| Some(pick) == planned).unwrap_or_else(|| self.prefer(among))
    }
}

impl<'a> Logged<Wanderer<'a>> {
    pub(super) fn wanderer(work: &Work<'a>, open: Vec<bool>) -> Self {
        let dice = PlayerDice::for_run(work.seed, u64::MAX).0;
        Self::new(
            work.uses.deck,
            Wanderer {
                uses: work.uses,
                draws: &work.keys.draws,
                dice,
                open,
                aim: None,
                planned: None,
                choices: 0,
                work: 0,
            },
        )
    }

    /// Plays a turn, and gives its cost in steps. `None` if it was left unfinished.
    pub(super) fn turn(&mut self, driver: &mut Driver) -> Option<u64> {
        (self.host.choices, self.host.work) = (0, 0);
        self.reached.clear();
        let toil = driver.toil();
        driver.turn(self);
        self.note_goals(driver);
        (self.host.choices <= 500).then_some(4 + self.host.work / 4 + driver.toil() - toil)
    }
}

/// Whether some tries at playing on from a state reach a goal.
pub(crate) fn wanders_to(work: &mut Work<'_>, from: &State, goal: Goal, mut steps: u64) -> bool {
    let (mut host, mut driver) = (Logged::wanderer(work, Vec::new()), work.new_driver());
    while steps > 0 {
        driver.load(from);
        for _ in 0..steps / 16 + 100 {
            host.moves.clear();
            steps = steps.saturating_sub(host.turn(&mut driver).unwrap_or(steps));
            let is_met = |target: &Target| match (goal, *target) {
                (Goal::Objective(wanted), Target::Objective(met)) => wanted == met,
                (Goal::Ending, target) => matches!(target, Target::Ending(_)),
                _ => false,
            };
            if host.reached.iter().any(is_met) {
                return true;
            }
            if steps == 0 || !driver.state().is_playing() {
                break;
            }
        }
    }
    false
}
