//! Finds what is rare: goes back to promising and novel states, and plays on with loaded dice.
//!
//! These runs are real, but chosen, so they never count towards a rate.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use storydeck_engine::Status;
use storydeck_engine::internal::Driver;
use storydeck_engine::internal::compiled::{Slot, State};

use super::distance::Aim;
use super::wanderer::Wanderer;
use crate::check::Work;
use crate::check::witness::Step;
use crate::route::Logged;
use crate::uses::Uses;
use crate::{Move, Target};

/// The turns played from a state without any progress.
const STRIDE: u32 = 40;

/// The outings made for one target before the next has its turn.
const OUTINGS: u32 = 24;

/// The most novel states kept, and the most kept for one target.
const ARCHIVE: usize = 2048;
const NEAREST: usize = 400;

/// A state that a real run has been in.
struct Cell {
    state: State,
    step: Step,
}

/// The states nearest to one target. One is kept for each stretch of turns and each profile of the
/// qualities that it tests, since the nearest of all may have spent too much of either.
type Nearest = BTreeMap<(u64, u32), (f64, Rc<Cell>)>;

/// Searches for every target that is `live` and not yet reached, and gives the turns that it played.
pub(crate) fn guide(work: &mut Work<'_>, live: &[bool], budget: u64) -> u64 {
    let open: Vec<_> = work
        .uses
        .targets
        .iter()
        .zip(live)
        .map(|(&target, &live)| live && work.is_open(target))
        .collect();
    let mut guide = Guide::new(work, open, budget);
    guide.search(work, live);
    guide.turns
}

pub(super) struct Guide<'a> {
    pub(super) host: Logged<Wanderer<'a>>,
    pub(super) driver: Driver,
    archive: Vec<Rc<Cell>>,
    /// Each value that each slot has had, and each target met.
    features: FxHashSet<(Slot, i64)>,
    /// The slots in which a new value makes a state novel.
    pub(super) novel: Vec<Slot>,
    /// Their values when last looked at.
    last: Vec<f64>,
    pub(super) steps: u64,
    turns: u64,
}

impl<'a> Guide<'a> {
    fn new(work: &Work<'a>, open: Vec<bool>, steps: u64) -> Self {
        let matters = (0..).zip(&work.keys.matters).filter(|(_, matters)| **matters);
        let novel: Vec<_> = matters.map(|(slot, _)| slot).take(512).collect();
        Self {
            host: Logged::wanderer(work, open),
            driver: work.new_driver(),
            archive: Vec::new(),
            features: FxHashSet::default(),
            last: vec![f64::INFINITY; novel.len()],
            novel,
            steps,
            turns: 0,
        }
    }

    fn spend(&mut self, steps: u64) {
        self.steps = self.steps.saturating_sub(steps);
    }

    fn search(&mut self, work: &mut Work<'_>, live: &[bool]) {
        let uses = work.uses;
        let open = uses.targets.iter().filter(|&&target| self.host.host.open[uses.place(target)]);
        let mut aims: Vec<_> = open.map(|&target| (target, Nearest::new())).collect();
        // What stands behind another open target waits for that, though not for ever.
        let is_next = |open: &[bool], target| {
            uses.ways(target).iter().any(|way| {
                way.via.is_none_or(|via| live[uses.place(via)] && !open[uses.place(via)])
            })
        };
        for round in 0.. {
            if self.steps == 0 || aims.is_empty() || work.progress.is_stopped() {
                return;
            }
            // With many targets, states kept for each would take too much memory.
            let remembers = aims.len() <= 256;
            if !aims.iter().any(|&(target, _)| work.is_weighty(target)) {
                self.steps /= 2;
            }
            for (target, nearest) in &mut aims {
                self.spend(1);
                let (open, is_weighty) = (&self.host.host.open, work.is_weighty(*target));
                let is_due =
                    round % 64 == 7 || is_weighty && (round % 8 == 7 || is_next(open, *target));
                if self.steps > 0 && open[uses.place(*target)] && is_due {
                    self.pursue(work, *target, live, nearest);
                    nearest.retain(|_, _| remembers && is_weighty);
                }
            }
            aims.retain(|&(target, _)| self.host.host.open[uses.place(target)]);
        }
    }

    fn pursue(
        &mut self,
        work: &mut Work<'_>,
        target: Target,
        live: &[bool],
        nearest: &mut Nearest,
    ) {
        let (uses, host) = (work.uses, &mut self.host.host);
        let aim = Aim::new(uses, target, live, &mut |count| host.dice.pick(count));
        // The way taken to the target may differ from last time, and the distances with it.
        nearest
            .values_mut()
            .for_each(|(distance, cell)| *distance = aim.distance(uses, &cell.state.values));
        let cost = 4 * aim.helps.len() as u64 + nearest.len() as u64 * (1 + aim.cost());
        host.aim = Some(aim);
        self.spend(cost);
        for _ in 0..if uses.targets.len() > 10_000 { 1 } else { OUTINGS } {
            if self.steps == 0 || !self.host.host.open[uses.place(target)] {
                return;
            }
            self.spend(8 + nearest.len() as u64 / 16 + uses.tables.cards.len() as u64 / 1024);
            let dice = &mut self.host.host.dice;
            let cell = match dice.pick(8) {
                0..3 => nearest.values().min_by(|a, b| a.0.total_cmp(&b.0)),
                3..6 => nearest.values().nth(dice.pick(nearest.len())),
                _ => None,
            };
            let any = self.archive.get(dice.pick(self.archive.len() + 1 + self.archive.len() / 8));
            let cell = cell.map(|(_, cell)| cell).or(any).cloned();
            self.outing(work, cell.as_deref(), nearest);
        }
    }

    /// Plays on from a state, or from the start, for as long as that brings something.
    fn outing(&mut self, work: &mut Work<'_>, from: Option<&Cell>, nearest: &mut Nearest) {
        let uses = work.uses;
        let mut trail = Trail { step: from.map(|cell| cell.step), pending: Vec::new() };
        self.host.host.planned = None;
        self.host.moves.clear();
        self.host.reached.clear();
        match from {
            Some(cell) => self.driver.load(&cell.state),
            None => {
                let toil = self.driver.toil();
                self.driver.start(work.setup, 0, &mut self.host);
                self.spend(self.driver.toil() - toil);
                self.host.note_goals(&self.driver);
            }
        }
        let mut best =
            nearest.values().map(|&(distance, _)| distance).fold(f64::INFINITY, f64::min);
        let (mut left, mut is_opening) = (STRIDE, from.is_none());
        while left > 0 && self.steps > 0 {
            if !std::mem::take(&mut is_opening) {
                self.play_the_game(uses);
                let Some(cost) = self.host.turn(&mut self.driver) else { return self.spend(2000) };
                self.spend(cost + self.novel.len() as u64 / 64);
                (self.turns, left) = (self.turns + 1, left - 1);
            }
            trail.pending.push(std::mem::take(&mut self.host.moves));
            if self.note_reached(work, &mut trail) {
                left = STRIDE;
            }
            if !self.driver.state().is_playing() {
                return;
            }
            let is_novel = self.is_novel(uses);

            let (state, Wanderer { aim: Some(aim), dice, .. }) =
                (self.driver.state(), &mut self.host.host)
            else {
                return;
            };
            let (distance, place) = (
                aim.distance(uses, &state.values),
                (aim.profile(uses, &state.values, 3), stretch(state.turn)),
            );
            let is_nearer = match nearest.range((place.0, 0)..=place).next_back() {
                // An equal now and then takes the place, so that the search can cross a plateau.
                Some((&at, &(here, _))) if at == place => {
                    distance < here || distance == here && dice.pick(16) == 0
                }
                Some((_, &(sooner, _))) => {
                    distance < sooner || distance <= sooner + 2.0 && nearest.len() < NEAREST / 2
                }
                None => nearest.len() < NEAREST || distance < best,
            };
            self.steps = self.steps.saturating_sub(aim.cost());
            if !is_novel && !is_nearer {
                continue;
            }
            let cell = Rc::new(Cell { state: state.clone(), step: trail.keep(work) });
            self.spend(
                3 + uses.tables.cards.len() as u64 / 4096 + cell.state.history.len() as u64 / 32,
            );
            if is_nearer {
                nearest.insert(place, (distance, cell.clone()));
            }
            if distance < best {
                (best, left) = (distance, STRIDE);
            }
            match self.archive.len() {
                _ if !is_novel => {}
                ARCHIVE => self.archive[self.host.host.dice.pick(ARCHIVE)] = cell,
                _ => self.archive.push(cell),
            }
        }
    }

    /// Keeps the run if its last turn reached an open target or a new dead end. Says whether it did the first.
    fn note_reached(&mut self, work: &mut Work<'_>, trail: &mut Trail) -> bool {
        let (state, mut is_new) = (self.driver.state(), false);
        for &target in &self.host.reached {
            if std::mem::take(&mut self.host.host.open[work.uses.place(target)]) {
                let last = trail.keep(work);
                work.witnesses.note(target, last);
                is_new = true;
            }
        }
        if !matches!(state.status, Status::Playing | Status::Ended(_)) && work.is_new_stop(state) {
            let last = trail.keep(work);
            work.note_stop(state, last);
        }
        is_new
    }

    /// Whether the last turn met a target, or gave a slot a value, for the first time.
    fn is_novel(&mut self, uses: &Uses<'_>) -> bool {
        let (numbers, known) = (&self.driver.state().values.numbers, self.features.len());
        self.features
            .extend(self.host.reached.iter().map(|&target| (Slot::MAX, uses.place(target) as i64)));
        for (&slot, last) in self.novel.iter().zip(&mut self.last) {
            if std::mem::replace(last, numbers[slot as usize]).to_bits() != last.to_bits() {
                self.features.insert((slot, uses.band(slot, *last)));
            }
        }
        self.features.len() > known
    }
}

/// An outing's moves, which are kept only once they have led to something.
struct Trail {
    step: Option<Step>,
    pending: Vec<Vec<Move>>,
}

impl Trail {
    fn keep(&mut self, work: &mut Work<'_>) -> Step {
        self.pending
            .drain(..)
            .for_each(|moves| self.step = Some(work.witnesses.add(self.step, &moves)));
        self.step.unwrap_or_default()
    }
}

/// Numbers stretches of turns that grow longer as a run goes on.
fn stretch(turn: u32) -> u32 {
    (turn.isqrt() * 2 + u32::from(turn - turn.isqrt().pow(2) > turn.isqrt()))
        .min(60 + turn.max(1).ilog2())
}
