//! Keeps the runs that reached things, and turns them into short routes.

mod many;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use storydeck_engine::internal::{Driver, tables};

use crate::route::{self, Logged, follow};
use crate::run::Replay;
use crate::{Move, Route, Simulation, Target};

/// The most turns that are played in shortening one route, for each turn of it and in all.
const SHORTENING: (u64, u64) = (200, 60_000);

/// The last turn of a searched run, as a place in a tree of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step(u32);

/// A run that was really played, up to some turn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Witness {
    Random { run: u64, turn: u32 },
    Searched(Step),
}

#[derive(Clone, Debug)]
pub(crate) struct Witnesses {
    simulation: Simulation,
    /// Each turn's parent, number and moves.
    steps: Vec<(Option<Step>, u32, Box<[Move]>)>,
    /// By target.
    pub(super) found: Vec<Option<Witness>>,
    /// Runs that reach a target sooner than the one first found.
    quicker: BTreeMap<Target, Step>,
}

impl Witnesses {
    pub(super) fn new(simulation: &Simulation, soonest: &[Option<(u32, u64)>]) -> Self {
        let found =
            soonest.iter().map(|it| it.map(|(turn, run)| Witness::Random { run, turn })).collect();
        Self { simulation: simulation.clone(), steps: Vec::new(), found, quicker: BTreeMap::new() }
    }

    /// A copy that can replay random runs and shorten routes, and no more.
    pub(super) fn without_steps(&self) -> Self {
        Self::new(&self.simulation, &[])
    }

    pub(crate) fn add(&mut self, parent: Option<Step>, moves: &[Move]) -> Step {
        self.steps.push((
            parent,
            parent.map_or(0, |parent| self.turn(Witness::Searched(parent)) + 1),
            moves.into(),
        ));
        Step(self.steps.len() as u32 - 1)
    }

    pub(crate) fn note(&mut self, target: Target, last: Step) {
        match &mut self.found[target.place(self.simulation.setup.deck())] {
            Some(_) => _ = self.quicker.insert(target, last),
            found => *found = Some(Witness::Searched(last)),
        }
    }

    fn quickest(&self, target: Target) -> Option<Witness> {
        let quicker = self.quicker.get(&target).copied().map(Witness::Searched);
        quicker.or(self.found[target.place(self.simulation.setup.deck())])
    }

    /// The turns of the quickest run known to reach a target.
    pub(crate) fn fewest_turns(&self, target: Target) -> Option<u32> {
        self.quickest(target).map(|witness| self.turn(witness))
    }

    pub(super) fn turn(&self, witness: Witness) -> u32 {
        match witness {
            Witness::Random { turn, .. } => turn,
            Witness::Searched(step) => self.steps[step.0 as usize].1,
        }
    }

    /// The run's moves, as they were made.
    pub(super) fn whole(&self, witness: Witness) -> Route {
        self.whole_on(&mut None, witness)
    }

    /// A driver takes time in the size of the deck to make, so `spare` keeps one.
    fn whole_on(&self, spare: &mut Option<Driver>, witness: Witness) -> Route {
        let turns = match witness {
            Witness::Random { run, turn } => {
                let mut turns = Vec::new();
                self.replay_on(self.driver(spare), run, |_, moves| {
                    turns.push(moves);
                    turns.len() <= turn as usize
                });
                turns
            }
            Witness::Searched(last) => {
                let steps = std::iter::successors(Some(last), |step| self.steps[step.0 as usize].0);
                let mut turns: Vec<_> =
                    steps.map(|step| self.steps[step.0 as usize].2.to_vec()).collect();
                turns.reverse();
                turns
            }
        };
        Route { turns }
    }

    /// Plays a random run again, and shows its opening and each turn for as long as `watch` asks.
    pub(super) fn replay(&self, run: u64, watch: impl FnMut(&Driver, Vec<Move>) -> bool) {
        self.replay_on(self.driver(&mut None), run, watch);
    }

    fn driver<'a>(&self, spare: &'a mut Option<Driver>) -> &'a mut Driver {
        spare.get_or_insert_with(|| Driver::new(self.simulation.setup.deck()))
    }

    fn replay_on(
        &self,
        driver: &mut Driver,
        run: u64,
        mut watch: impl FnMut(&Driver, Vec<Move>) -> bool,
    ) {
        let setup = &self.simulation.setup;
        let (replay, seed) = Replay::of(&self.simulation, run);
        let mut host = Logged::new(setup.deck(), replay);
        driver.start(setup, seed, &mut host);
        while watch(driver, std::mem::take(&mut host.moves)) && driver.state().is_playing() {
            host.reached.clear();
            driver.turn(&mut host);
        }
    }

    pub(super) fn route(&self, target: Target) -> Option<Route> {
        let witness = self.quickest(target)?;
        self.shortened(&self.whole(witness), |step, _| step.reached.contains(&target))
    }

    /// Cuts loops and chunks out of a route for as long as it still comes to a turn that `is_goal`,
    /// which is also told whether that turn is the route's last. What is left has been replayed.
    pub(super) fn shortened(
        &self,
        route: &Route,
        is_goal: impl FnMut(&route::Step<'_>, bool) -> bool,
    ) -> Option<Route> {
        Some(self.shortened_within(SHORTENING.1, self.driver(&mut None), route, is_goal)?.0)
    }

    /// The same in about `most` steps, with the steps that it took.
    fn shortened_within(
        &self,
        most: u64,
        driver: &mut Driver,
        route: &Route,
        mut is_goal: impl FnMut(&route::Step<'_>, bool) -> bool,
    ) -> Option<(Route, u64)> {
        let setup = &self.simulation.setup;
        let (mut spent, cost) = (0, self.turn_cost());
        // Gives the moves as they fell, and for each turn the card whose choices wait after it.
        let mut play = |route: &Route, spent: &mut u64| {
            let (mut turns, mut scenes) = (Vec::new(), Vec::new());
            let toil = driver.toil();
            let followed = follow(driver, setup, route, |step| {
                *spent += cost;
                let (state, is_met) =
                    (step.driver.state(), is_goal(&step, step.number == route.length()));
                scenes.push(state.current.filter(|_| !state.offer.is_empty()));
                turns.push(step.moves);
                if is_met { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            *spent += driver.toil() - toil;
            followed.map(|()| (Route { turns }, scenes))
        };
        let (mut best, mut scenes) = play(route, &mut spent)?;
        let budget = (SHORTENING.0 * best.length() as u64).min(most);
        let mut size = best.length();
        while size > 0 && spent < budget {
            let (mut from, before) = (0, best.length());
            while from < best.length() && spent < budget {
                // A cut must join two turns that stand at the same scene.
                let last = (from + size).min(best.length());
                let Some(to) = (from + 1 + size / 2..=last)
                    .rev()
                    .chain((size == 1).then_some(from + 1))
                    .find(|&to| scenes[to] == scenes[from])
                else {
                    from += 1;
                    continue;
                };
                let mut shorter = best.clone();
                shorter.turns.drain(from + 1..=to);
                match play(&shorter, &mut spent) {
                    Some(played) => (best, scenes) = played,
                    None => from += if scenes[from].is_some() { 1 } else { size.div_ceil(2) },
                }
            }
            size =
                if size == 1 && best.length() < before { best.length().min(16) } else { size / 2 };
        }
        Some((best, spent))
    }

    /// The steps that following one turn of a route is counted as.
    fn turn_cost(&self) -> u64 {
        1 + tables(self.simulation.setup.deck()).cards.len() as u64 / 500
    }
}
