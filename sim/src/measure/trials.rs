//! Treats the first time in a run that an option is open beside others as a trial of it.
//!
//! The random player takes it with odds of one in however many are open, whatever has gone before.
//! Weighting each run by the inverse of the odds of what it did makes those who took it and those
//! who passed it alike in all but that pick.

use std::iter::Sum;
use std::ops::AddAssign;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::wire::Writer;
use storydeck_engine::internal::{Compiled, Pick};

use crate::kept::{Input, Kept, kept, take_list};
use crate::run::Stop;
use crate::stats::pairwise;

/// The most pairs of an option and an outcome that are counted. Choices come before cards.
const MOST_CELLS: usize = 500_000;

/// Rivals are compared one by one only on menus of at most this many.
const MOST_RIVALS: usize = 16;

/// What a weight of 1 comes to, for runs that passed an option.
const WHOLE: u64 = 4096;

/// Some runs, weighted.
#[derive(Clone, Copy, Default)]
pub(super) struct Weighed {
    pub(super) runs: u64,
    pub(super) weight: u64,
    pub(super) squares: u64,
}

/// Those that took an option, and those that did not.
#[derive(Clone, Copy, Default)]
pub(super) struct Arms(pub(super) [Weighed; 2]);

struct Trial<T> {
    of: T,
    passed: bool,
    weight: u64,
}

pub(super) struct Trials {
    pub(super) is_random: bool,
    /// By outcome: endings, then being stuck, then being cut off. None is bad unless an ending is.
    pub(super) is_bad: Vec<bool>,
    compares_rivals: bool,
    choices: usize,
    /// By option: the last run to try it.
    pub(super) tried: Vec<u32>,
    open: Vec<Trial<usize>>,
    open_duels: Vec<Trial<[usize; 2]>>,
    /// By outcome, and then by option. Empty for an outcome that no run had.
    pub(super) cells: Vec<Vec<Arms>>,
    /// By an option and a rival: the runs that took either, by whether they came out badly.
    pub(super) duels: FxHashMap<[usize; 2], [Arms; 2]>,
    /// By choice: it was tried on a menu too long to compare its rivals.
    pub(super) crowded: Vec<bool>,
}

impl Trials {
    pub(super) fn new(deck: &Compiled, is_random: bool) -> Self {
        let mut is_bad = Vec::from_iter(deck.endings.iter().map(|ending| ending.is_bad));
        let any_bad = is_bad.contains(&true);
        is_bad.extend([any_bad, false]);
        let options =
            if deck.endings.is_empty() { 0 } else { deck.choices.len() + deck.cards.len() };
        Self {
            is_random,
            compares_rivals: is_random && any_bad,
            choices: deck.choices.len(),
            tried: vec![0; options.min(MOST_CELLS / is_bad.len())],
            open: Vec::new(),
            open_duels: Vec::new(),
            cells: vec![Vec::new(); is_bad.len()],
            duels: FxHashMap::default(),
            crowded: vec![false; deck.choices.len()],
            is_bad,
        }
    }

    #[inline]
    fn option(&self, pick: Pick) -> usize {
        match pick {
            Pick::Choice(choice) => choice.index(),
            Pick::Card(card) | Pick::Discard(card) => self.choices + card.index(),
        }
    }

    #[inline]
    pub(super) fn picked(&mut self, mark: u32, among: &[Pick], taken: usize) {
        if among.len() < 2 {
            return;
        }
        for (at, &pick) in among.iter().enumerate() {
            let option = self.option(pick);
            if self.tried.get_mut(option).is_some_and(|run| std::mem::replace(run, mark) != mark) {
                self.begin(among, at, taken);
            }
        }
    }

    fn begin(&mut self, among: &[Pick], at: usize, taken: usize) {
        let (option, passed, open) = (self.option(among[at]), at != taken, among.len() as u64);
        let weight = match (self.is_random, passed) {
            (false, _) => 1,
            (true, false) => open,
            (true, true) => WHOLE * open / (open - 1),
        };
        self.open.push(Trial { of: option, passed, weight });
        if !self.compares_rivals || option >= self.choices {
            return;
        }
        if among.len() > MOST_RIVALS {
            self.crowded[option] = true;
            return;
        }
        for rival in (0..among.len()).filter(|&it| if passed { it == taken } else { it != at }) {
            let of = [option, self.option(among[rival])];
            self.open_duels.push(Trial { of, passed, weight: open });
        }
    }

    pub(super) fn end(&mut self, stop: &Stop) {
        let outcome = match stop {
            Stop::Ended(ending) => ending.index(),
            Stop::DeadEnd(_) | Stop::Error(_) => self.cells.len() - 2,
            Stop::TurnLimit => self.cells.len() - 1,
        };
        let cells = &mut self.cells[outcome];
        cells.resize(self.tried.len(), Arms::default());
        self.open.drain(..).for_each(|trial| cells[trial.of].add(&trial));
        for duel in self.open_duels.drain(..) {
            self.duels.entry(duel.of).or_default()[usize::from(self.is_bad[outcome])].add(&duel);
        }
    }
}

impl Arms {
    #[inline]
    fn add<T>(&mut self, &Trial { passed, weight, .. }: &Trial<T>) {
        self.0[usize::from(passed)] += Weighed { runs: 1, weight, squares: weight * weight };
    }
}

impl AddAssign for Weighed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.runs += other.runs;
        self.weight += other.weight;
        self.squares = self.squares.saturating_add(other.squares);
    }
}

impl AddAssign for Arms {
    fn add_assign(&mut self, other: Self) {
        pairwise(&mut self.0, other.0);
    }
}

impl Sum for Arms {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum += part);
        sum
    }
}

impl AddAssign for Trials {
    fn add_assign(&mut self, other: Self) {
        for (ours, theirs) in self.cells.iter_mut().zip(other.cells) {
            ours.resize(ours.len().max(theirs.len()), Arms::default());
            pairwise(ours, theirs);
        }
        for (pair, arms) in other.duels {
            pairwise(self.duels.entry(pair).or_default(), arms);
        }
        self.crowded.iter_mut().zip(other.crowded).for_each(|(ours, theirs)| *ours |= theirs);
    }
}

kept! { Weighed { runs, weight, squares } }

impl Kept for Arms {
    fn put(&self, to: &mut Writer) {
        self.0.put(to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        self.0.fill(from)
    }
}

impl Kept for Trials {
    fn put(&self, to: &mut Writer) {
        self.cells.iter().for_each(|cells| cells.put(to));
        self.duels.put(to);
        self.crowded.put(to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        for cells in &mut self.cells {
            *cells = take_list(from)?;
            [0, self.tried.len()].contains(&cells.len()).then_some(())?;
        }
        self.duels.fill(from)?;
        self.duels.keys().all(|&[option, _]| option < self.choices).then_some(())?;
        self.crowded.fill(from)
    }
}
