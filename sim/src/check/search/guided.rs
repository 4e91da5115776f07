//! Finds what is rare: goes back to promising and novel states, and plays on with loaded dice.
//!
//! These runs are real, but chosen, so they never count towards a rate.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use storydeck_engine::internal::compiled::{Holds, Node, Slot, State};
use storydeck_engine::internal::{Candidate, Driver, Host, Pick};
use storydeck_engine::{CardId, QualityId, Status, Value};

use super::Goal;
use super::distance::Aim;
use crate::check::Work;
use crate::check::uses::Uses;
use crate::check::witness::Step;
use crate::player::PlayerDice;
use crate::route::Logged;
use crate::{Move, Target};

/// The turns played from a state without any progress.
const STRIDE: u32 = 40;

/// The outings made for one target before the next has its turn.
const OUTINGS: u32 = 24;

/// The most novel states kept.
const ARCHIVE: usize = 2048;

/// A state that a real run has been in.
struct Cell {
    state: State,
    step: Step,
}

/// The nearest state to one target in each stretch of turns, since time spent may matter too.
type Nearest = BTreeMap<u32, (f64, Rc<Cell>)>;

/// Plays with no regard for odds, and prefers what is wanted.
struct Wanderer<'a> {
    uses: &'a Uses<'a>,
    dice: PlayerDice,
    /// By target: it is still to be reached.
    open: Vec<bool>,
    aim: Option<Aim>,
    planned: Option<Pick>,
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

    fn draw(&mut self, among: &[Candidate], _rolled: usize) -> usize {
        let cards =
            among.iter().map(|it| self.uses.tables.entries[it.entry as usize].card.map(Pick::Card));
        cards
            .collect::<Option<Vec<_>>>()
            .map_or(self.dice.pick(among.len()), |cards| self.prefer(&cards))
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
    fn wanderer(work: &Work<'a>, open: Vec<bool>) -> Self {
        let dice = PlayerDice::for_run(work.seed, u64::MAX).0;
        Self::new(
            work.uses.deck,
            Wanderer { uses: work.uses, dice, open, aim: None, planned: None, choices: 0, work: 0 },
        )
    }

    /// Plays a turn, and gives its cost in steps. `None` if it was left unfinished.
    fn turn(&mut self, driver: &mut Driver) -> Option<u64> {
        (self.host.choices, self.host.work) = (0, 0);
        self.reached.clear();
        driver.turn(self);
        self.note_goals(driver);
        (self.host.choices <= 500).then_some(4 + self.host.work / 4)
    }
}

/// Searches for every target that is `live` and not yet reached, and gives the turns that it played.
pub(crate) fn guide(work: &mut Work<'_>, live: &[bool], budget: u64) -> u64 {
    let open = work
        .uses
        .targets
        .iter()
        .zip(live)
        .map(|(&target, &live)| live && work.is_open(target))
        .collect();
    let (host, driver) = (Logged::wanderer(work, open), work.new_driver());
    let mut guide = Guide {
        host,
        driver,
        archive: Vec::new(),
        features: FxHashSet::default(),
        steps: budget,
        turns: 0,
        novel: Vec::new(),
    };
    let uses = work.uses;
    guide.novel = (0..)
        .zip(&work.keys.matters)
        .filter(|(_, matters)| **matters)
        .map(|(slot, _)| slot)
        .take(512)
        .collect();
    let mut aims: Vec<(Target, Nearest)> = uses
        .targets
        .iter()
        .filter(|&&it| guide.host.host.open[uses.place(it)])
        .map(|&it| (it, Nearest::new()))
        .collect();
    // With many targets, no state is worth keeping for one of them.
    let remembers = aims.len() <= 256;
    let mut round = 0;
    while guide.steps > 0 && !aims.is_empty() && !work.progress.is_stopped() {
        // What stands behind another open target waits for that, though not for ever.
        let is_next = |open: &[bool], target| {
            uses.ways(target).iter().any(|way| {
                way.via.is_none_or(|via| live[uses.place(via)] && !open[uses.place(via)])
            })
        };
        for (target, nearest) in &mut aims {
            guide.steps = guide.steps.saturating_sub(1);
            let open = &guide.host.host.open;
            if guide.steps > 0
                && open[uses.place(*target)]
                && (round % 8 == 7 || is_next(open, *target))
            {
                guide.pursue(work, *target, live, nearest);
                nearest.retain(|_, _| remembers);
            }
        }
        aims.retain(|&(target, _)| guide.host.host.open[uses.place(target)]);
        round += 1;
    }
    guide.turns
}

struct Guide<'a> {
    host: Logged<Wanderer<'a>>,
    driver: Driver,
    archive: Vec<Rc<Cell>>,
    /// Each value that each slot has had, and each card played.
    features: FxHashSet<(Slot, i64)>,
    /// The slots in which a new value makes a state novel.
    novel: Vec<Slot>,
    steps: u64,
    turns: u64,
}

impl Guide<'_> {
    fn pursue(
        &mut self,
        work: &mut Work<'_>,
        target: Target,
        live: &[bool],
        nearest: &mut Nearest,
    ) {
        let (uses, host) = (work.uses, &mut self.host.host);
        let aim = Aim::new(uses, target, live, &mut |count| host.dice.pick(count));
        self.steps = self.steps.saturating_sub(4 * aim.helps.len() as u64);
        // The way taken to the target may differ from last time, and the distances with it.
        nearest
            .values_mut()
            .for_each(|(distance, cell)| *distance = aim.distance(uses, &cell.state.values));
        host.aim = Some(aim);
        for _ in 0..if uses.targets.len() > 10_000 { 1 } else { OUTINGS } {
            if self.steps == 0 || !self.host.host.open[uses.place(target)] {
                return;
            }
            let dice = &mut self.host.host.dice;
            let best = nearest.values().rev().min_by(|a, b| a.0.total_cmp(&b.0));
            let cell = match dice.pick(8) {
                0..3 => best.map(|(_, cell)| cell),
                3..6 => nearest.values().nth(dice.pick(nearest.len())).map(|(_, cell)| cell),
                _ => None,
            };
            let any = self.archive.get(dice.pick(self.archive.len() + 1 + self.archive.len() / 16));
            let cell = cell.or(any).cloned();
            self.outing(work, cell.as_deref(), nearest);
        }
    }

    /// Plays on from a state, or from the start, for as long as that brings something.
    fn outing(&mut self, work: &mut Work<'_>, from: Option<&Cell>, nearest: &mut Nearest) {
        let uses = work.uses;
        let (mut step, mut pending) = (from.map(|cell| cell.step), Vec::new());
        self.host.host.planned = None;
        self.host.moves.clear();
        self.host.reached.clear();
        self.steps = self.steps.saturating_sub(8 + uses.tables.cards.len() as u64 / 1024);
        match from {
            Some(cell) => self.driver.load(&cell.state),
            None => {
                self.driver.start(work.setup, 0, &mut self.host);
                self.host.note_goals(&self.driver);
            }
        }
        let (mut left, mut is_opening) = (STRIDE, from.is_none());
        while left > 0 && self.steps > 0 {
            if !std::mem::take(&mut is_opening) {
                self.play_the_game(uses);
                let Some(cost) = self.host.turn(&mut self.driver) else {
                    return self.steps = self.steps.saturating_sub(2000);
                };
                self.steps = self.steps.saturating_sub(cost + self.novel.len() as u64 / 32);
                (self.turns, left) = (self.turns + 1, left - 1);
            }
            pending.push(std::mem::take(&mut self.host.moves));
            // Moves are kept only once they have led to something.
            let mut keep = |work: &mut Work<'_>| {
                pending
                    .drain(..)
                    .for_each(|moves: Vec<Move>| step = Some(work.witnesses.add(step, &moves)));
                step.unwrap_or_default()
            };
            let (state, mut is_novel) = (self.driver.state(), false);
            for &target in &self.host.reached {
                if std::mem::take(&mut self.host.host.open[uses.place(target)]) {
                    let last = keep(work);
                    work.witnesses.note(target, last);
                    (is_novel, left) = (true, STRIDE);
                }
                is_novel |= self.features.insert((Slot::MAX, uses.place(target) as i64));
            }
            if !state.is_playing() {
                if !matches!(state.status, Status::Ended(_)) && work.is_new_stop(state) {
                    let last = keep(work);
                    work.note_stop(state, last);
                }
                return;
            }
            for &slot in &self.novel {
                let thresholds = &uses.thresholds[slot as usize];
                let value = state.values.numbers[slot as usize]
                    .clamp(thresholds[0] - 1.0, thresholds[thresholds.len() - 1] + 1.0);
                is_novel |= self.features.insert((slot, value as i64));
            }

            let Some(aim) = &self.host.host.aim else { return };
            let (distance, stretch) = (aim.distance(uses, &state.values), stretch(state.turn));
            self.steps = self.steps.saturating_sub(aim.cost());
            let best =
                nearest.range(..=stretch).map(|(_, &(best, _))| best).fold(f64::INFINITY, f64::min);
            let here = nearest.get(&stretch).map_or(f64::INFINITY, |&(best, _)| best);
            // An equal now and then takes the place, so that the search can cross a plateau.
            let is_nearer = distance < here && distance <= best + 2.0
                || distance == here && self.host.host.dice.pick(8) == 0;
            if !is_novel && !is_nearer {
                continue;
            }
            self.steps = self.steps.saturating_sub(
                2 + uses.tables.cards.len() as u64 / 4096 + state.history.len() as u64 / 64,
            );
            let cell = Rc::new(Cell { state: state.clone(), step: keep(work) });
            if is_nearer {
                nearest.insert(stretch, (distance, cell.clone()));
                left = if distance < best { STRIDE } else { left };
            }
            match self.archive.len() {
                _ if !is_novel => {}
                ARCHIVE => self.archive[self.host.host.dice.pick(ARCHIVE)] = cell,
                _ => self.archive.push(cell),
            }
        }
    }

    /// Sets the external qualities that the target reads to what suits it, and now and then another.
    fn play_the_game(&mut self, uses: &Uses<'_>) {
        let Logged { host, moves, .. } = &mut self.host;
        let Some(aim) = &host.aim else { return };
        let is_set =
            |slot: &Slot| uses.external[*slot as usize] && uses.tables.formula(*slot).is_none();
        let any = self.novel.get(host.dice.pick(2 * self.novel.len())).copied().filter(is_set);
        let wanted = aim.slots.iter().copied().filter(is_set).map(|slot| (slot, true));
        for (slot, is_aimed) in any.map(|slot| (slot, false)).into_iter().chain(wanted) {
            let Ok(quality) =
                uses.deck.quality(&*uses.tables.qualities[slot as usize].name).map(|it| it.id())
            else {
                continue;
            };
            let now = |driver: &Driver| driver.state().values.get(uses.tables, slot);
            let (before, mut values) = (now(&self.driver), settings(uses, quality, &self.driver));
            let first = host.dice.pick(values.len());
            values.rotate_left(first);
            values.truncate(if is_aimed && host.dice.pick(8) > 0 { 32 } else { 1 });
            self.steps = self.steps.saturating_sub(values.len() as u64 * (1 + aim.cost()));
            let kept = (values.len() > 1).then(|| before.clone());
            let tried = kept.into_iter().chain(values).map(|value| {
                let _ = self.driver.set(quality, value.clone());
                (aim.distance(uses, &self.driver.state().values), value)
            });
            let Some((_, best)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
            if self.driver.set(quality, best).is_ok() && now(&self.driver) != before {
                moves.push(Move::Set(quality, now(&self.driver)));
            }
        }
    }
}

/// The values worth trying for a quality that the game writes.
fn settings(uses: &Uses<'_>, quality: QualityId, driver: &Driver) -> Vec<Value> {
    let (tables, at) = (uses.tables, quality.index());
    match tables.holds(at as Slot) {
        Holds::Flag => vec![true.into(), false.into()],
        Holds::Listed(list) => {
            tables.lists[list as usize].names.iter().map(|name| Value::Text(name.clone())).collect()
        }
        Holds::Text(_) | Holds::Any(_) => {
            let texts =
                tables.arena.ids().take(20_000).filter_map(|id| match tables.arena.node(id) {
                    Node::Constant(at) => Some(tables.arena.constant(at).clone()),
                    _ => None,
                });
            texts.chain(["".into(), "?".into()]).collect()
        }
        Holds::Whole | Holds::Decimal => {
            let (rule, now) = (&tables.rules[at], driver.state().values.numbers[at]);
            let marks = uses.thresholds[at]
                .iter()
                .copied()
                .chain([now])
                .flat_map(|mark| [mark, mark - 1.0, mark + 1.0, mark + 1e-3]);
            marks
                .chain([now * 2.0, now + 10.0, now - 10.0, rule.min, rule.max])
                .filter(|it| it.is_finite())
                .map(Value::Number)
                .collect()
        }
    }
}

/// Numbers stretches of turns that grow longer as a run goes on.
fn stretch(turn: u32) -> u32 {
    (turn.isqrt() * 2 + u32::from(turn - turn.isqrt().pow(2) > turn.isqrt()))
        .min(60 + turn.max(1).ilog2())
}

/// Whether some tries at playing on from a state reach a goal.
pub(crate) fn wanders_to(work: &mut Work<'_>, from: &State, goal: Goal, mut steps: u64) -> bool {
    let (mut host, mut driver) = (Logged::wanderer(work, Vec::new()), work.new_driver());
    while steps > 0 {
        driver.load(from);
        for _ in 0..300 {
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
