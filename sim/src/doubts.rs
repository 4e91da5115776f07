//! Measures how far script that was not understood can reach into a simulation's figures.
//!
//! Such script may do anything. But a run is true to the real game until it comes to some, so what
//! it reached before that stands, and only the rest of it is in doubt.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicU64;

use rayon::ThreadPool;
use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::compiled::{Address, Branch, NodeId, Op, Piece, TextId};
use storydeck_engine::internal::{Compiled, Driver, Host, Pick, tables};
use storydeck_engine::{CardId, ChoiceId, Deck, Span};

use crate::bodies::menu;
use crate::kept::kept;
use crate::player::Mind;
use crate::run::{Stop, play_out};
use crate::{Expectation, Finding, Progress, Simulation, Target};

/// What script that was not understood may change, in the first runs of a simulation.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubts {
    /// The runs looked at.
    pub runs: u64,
    /// Those that came to any such script.
    pub met_runs: u64,
    /// Where each script is written, in order, and the runs that came to it.
    pub scripts: Vec<(Span, u64)>,
    /// By target: the runs that reached it before any script, and those of them that went on to one.
    sure: Vec<[u64; 2]>,
}

impl Doubts {
    /// The most runs that are played again to measure this.
    pub(crate) const MOST_RUNS: u64 = 10_000;

    /// The fewest and the most of these runs that would reach `target` in the real game.
    pub fn bounds(&self, deck: &Deck, target: Target) -> [u64; 2] {
        let [sure, sure_and_met] = self.sure[target.place(deck)];
        [sure, sure + self.met_runs - sure_and_met]
    }

    /// The runs that came to the script that a warning at `span` tells of.
    pub fn runs_at(&self, span: Span) -> u64 {
        if let Ok(same) = self.scripts.binary_search_by_key(&span, |script| script.0) {
            return self.scripts[same].1;
        }
        let overlaps =
            |it: Span| it.source == span.source && it.start < span.end && span.start < it.end;
        self.scripts.iter().filter(|it| overlaps(it.0)).map(|it| it.1).max().unwrap_or(0)
    }

    /// Plays the first `runs` again. `None` if all of the deck is understood.
    pub(crate) fn measure(simulation: &Simulation, runs: u64, pool: &ThreadPool) -> Option<Self> {
        Self::measure_among(simulation, 0..runs.max(1), pool)
    }

    /// The same for those of `runs` that are among the first. `None` also if there are none.
    pub(crate) fn measure_among(
        simulation: &Simulation,
        runs: Range<u64>,
        pool: &ThreadPool,
    ) -> Option<Self> {
        let deck = simulation.setup.deck();
        let sites = Sites::of(tables(deck)).filter(|_| runs.start < Self::MOST_RUNS)?;
        let first = simulation.clone().runs(runs.end.min(Self::MOST_RUNS));
        let next = AtomicU64::new(runs.start);
        let parts = pool.broadcast(|_| {
            let mut host = Doubter::new(&first, &sites);
            let mut driver = Driver::new(deck);
            first.share(&next, &Progress::default(), |run| host.play(&first, run, &mut driver));
            host.doubts
        });
        parts.into_iter().reduce(Self::merge)
    }

    /// Of no runs. `None` if all of the deck is understood.
    pub(crate) fn blank(deck: &Deck) -> Option<Self> {
        Sites::of(tables(deck)).map(|sites| sites.no_doubts(deck))
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.met_runs += other.met_runs;
        self.scripts.iter_mut().zip(other.scripts).for_each(|(own, more)| own.1 += more.1);
        let more = other.sure.as_flattened();
        self.sure.as_flattened_mut().iter_mut().zip(more).for_each(|(own, more)| *own += more);
        self
    }

    /// Says on the findings of a check what the scripts put in doubt.
    pub(crate) fn annotate(&self, findings: &mut [Finding], expectations: &mut [Expectation]) {
        for expectation in expectations.iter_mut().filter(|_| self.met_runs > 0) {
            expectation.evidence += &format!(" {}", self.caveat());
        }
        for finding in findings {
            match (finding.code, finding.span) {
                ("not-understood", Some(span)) => {
                    let runs = self.runs_at(span);
                    finding.rate = Some((runs, self.runs));
                    finding.evidence.push(match runs {
                        0 => "no random run came to it, so it changes no rate here".into(),
                        _ => "it may do anything, so the rest of each run that comes to it is in \
                              doubt, and with that every rate"
                            .into(),
                    });
                }
                ("expectation-failed" | "expectation-undecided", _) if self.met_runs > 0 => {
                    finding.evidence.push(self.caveat());
                }
                _ => {}
            }
        }
    }

    /// A sentence for any figure that was measured on such runs.
    fn caveat(&self) -> String {
        let share = (100 * self.met_runs).div_ceil(self.runs.max(1));
        format!(
            "About {share}% of runs come to script that was not understood, so the real game may differ."
        )
    }
}

kept! { Doubts { runs, met_runs, scripts, sure } }

/// Where a run comes to the scripts, which go by their places in `spans`.
struct Sites {
    spans: Vec<Span>,
    by_instruction: FxHashMap<Address, Vec<usize>>,
    /// Those that no instruction works out, such as a pile's conditions, may be tested at any time.
    from_the_start: Vec<usize>,
}

impl Sites {
    fn of(deck: &Compiled) -> Option<Self> {
        let steps = (0..).zip(&deck.ops).filter(|(_, op)| matches!(op, Op::Unknown));
        let steps: Vec<(Address, Span)> =
            steps.map(|(at, _)| (at, deck.op_spans[at as usize])).collect();
        let written = steps.iter().map(|it| it.1).chain(deck.unknowns.iter().map(|it| it.1));
        let mut numbers: BTreeMap<_, _> = written.map(|span| (span, 0)).collect();
        numbers.values_mut().enumerate().for_each(|(at, number)| *number = at);
        let mut sites = Self {
            spans: numbers.keys().copied().collect(),
            by_instruction: steps.iter().map(|(at, span)| (*at, vec![numbers[span]])).collect(),
            from_the_start: Vec::new(),
        };
        if !deck.unknowns.is_empty() {
            sites.place_values(deck, &numbers);
        }
        (!numbers.is_empty()).then_some(sites)
    }

    fn no_doubts(&self, deck: &Deck) -> Doubts {
        Doubts {
            runs: 0,
            met_runs: 0,
            scripts: self.spans.iter().map(|&span| (span, 0)).collect(),
            sure: Target::all(deck).map(|_| [0; 2]).collect(),
        }
    }

    /// Finds the instructions that work out each value that was not understood.
    fn place_values(&mut self, deck: &Compiled, numbers: &BTreeMap<Span, usize>) {
        let mut within: FxHashMap<NodeId, Vec<usize>> =
            deck.unknowns.iter().map(|(node, span)| (*node, vec![numbers[span]])).collect();
        let mut unplaced: FxHashSet<usize> = within.values().flatten().copied().collect();
        let scripts = |nodes: &[NodeId], within: &FxHashMap<NodeId, Vec<usize>>| {
            let mut all: Vec<_> =
                nodes.iter().filter_map(|node| within.get(node)).flatten().copied().collect();
            all.sort_unstable();
            all.dedup();
            Some(all).filter(|all| !all.is_empty())
        };
        for node in deck.arena.ids() {
            let mut nodes = vec![node];
            deck.arena.each_operand(node, &mut |operand| nodes.push(operand));
            within.extend(scripts(&nodes, &within).map(|found| (node, found)));
        }
        for (at, &op) in (0..).zip(&deck.ops) {
            if let Some(found) = scripts(&worked_out(deck, op), &within) {
                found.iter().for_each(|script| _ = unplaced.remove(script));
                self.by_instruction.insert(at, found);
            }
        }
        let dealt = deck.piles.iter().flat_map(|pile| menu(deck, pile.pool));
        let dealt: Vec<_> = dealt.flat_map(|it| [it.when, it.needs, it.weight]).collect();
        self.from_the_start.extend(scripts(&dealt, &within).into_iter().flatten().chain(unplaced));
    }
}

/// The expressions that an instruction may work out.
fn worked_out(deck: &Compiled, op: Op) -> Vec<NodeId> {
    let mut nodes = Vec::from_iter(op.written().map(|slot| deck.rules[slot as usize].valid));
    let mut texts: Vec<TextId> = Vec::new();
    match op {
        Op::Set(_, node) | Op::SetAny(_, node) | Op::Unless(node, _) | Op::NextBy(node) => {
            nodes.push(node);
        }
        Op::Check { odds, .. } => nodes.push(odds),
        Op::Show(text) => texts.push(text),
        Op::Offer(pool) | Op::Roll(pool, _) => {
            for entry in menu(deck, pool) {
                nodes.extend([entry.when, entry.needs, entry.weight]);
                nodes.extend(entry.priority);
                texts.extend(entry.card.and_then(|card| deck.card(card).title));
                if let Branch::Choice(id) = entry.branch {
                    texts.extend(deck.choices[id.index()].label);
                }
            }
        }
        _ => {}
    }
    let mut pieces: Vec<&Piece> = texts.iter().flat_map(|&it| &deck.texts[it as usize]).collect();
    while let Some(piece) = pieces.pop() {
        match piece {
            Piece::Value(node) => nodes.push(*node),
            Piece::Cases(cases, otherwise) => {
                nodes.extend(cases.iter().map(|case| case.0));
                pieces.extend(cases.iter().flat_map(|case| &case.1).chain(otherwise));
            }
            Piece::Variants(_, variants) => pieces.extend(variants.iter().flatten()),
            _ => {}
        }
    }
    nodes
}

/// Plays as the simulator does, and notes what each run has reached when it first meets a script.
struct Doubter<'a> {
    deck: &'a Deck,
    sites: &'a Sites,
    mind: Mind,
    doubts: Doubts,
    met: FxHashSet<usize>,
    /// The cards and choices before the first script, and the turn of the last of them.
    reached: FxHashSet<Target>,
    turn: u32,
}

impl<'a> Doubter<'a> {
    fn new(simulation: &'a Simulation, sites: &'a Sites) -> Self {
        let deck = simulation.setup.deck();
        let doubts = sites.no_doubts(deck);
        let (met, reached, turn) = Default::default();
        Self { deck, sites, mind: Mind::new(simulation), doubts, met, reached, turn }
    }

    /// Counts one run, and gives the turns that it took.
    fn play(&mut self, simulation: &Simulation, run: u64, driver: &mut Driver) -> u32 {
        self.met.extend(&self.sites.from_the_start);
        self.turn = 0;
        let seed = self.mind.begin(run);
        driver.start(&simulation.setup, seed, self);
        let (stop, _) = play_out(driver, self, simulation.turns);

        let is_met = !self.met.is_empty();
        if let (Stop::Ended(ending), false) = (stop, is_met) {
            self.reached.insert(Target::Ending(ending));
        }
        for (objective, turn) in self.deck.objectives().zip(&driver.state().met) {
            if turn.is_some_and(|turn| !is_met || turn < self.turn) {
                self.reached.insert(Target::Objective(objective.id()));
            }
        }
        self.doubts.runs += 1;
        self.doubts.met_runs += u64::from(is_met);
        self.met.drain().for_each(|script| self.doubts.scripts[script].1 += 1);
        for target in self.reached.drain() {
            let [sure, sure_and_met] = &mut self.doubts.sure[target.place(self.deck)];
            *sure += 1;
            *sure_and_met += u64::from(is_met);
        }
        driver.game().turn()
    }
}

impl Host for Doubter<'_> {
    const RUNS_WORLD: bool = true;

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        self.mind.pick(game, among)
    }

    fn comes_to(&mut self, at: Address) {
        self.met.extend(self.sites.by_instruction.get(&at).into_iter().flatten());
    }

    fn played(&mut self, card: CardId, turn: u32) {
        if self.met.is_empty() && card.index() < self.deck.cards().len() {
            self.reached.insert(Target::Card(card));
            self.turn = turn;
        }
    }

    fn chose(&mut self, choice: ChoiceId) {
        if self.met.is_empty() {
            self.reached.insert(Target::Choice(choice));
        }
    }
}
