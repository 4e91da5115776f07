//! One thread's host: it makes the picks and counts what it sees.

use std::collections::BTreeMap;

use storydeck_engine::internal::compiled::{Address, Slot, State, TextId};
use storydeck_engine::internal::wire::Writer;
use storydeck_engine::internal::{Driver, Host, Moment, Pick, ShelfId, tables};
use storydeck_engine::{CardId, ChoiceId, Deck, OutcomeId, RunError};

use crate::eligibility::Eligibility;
use crate::kept::{Input, Kept, kept};
use crate::measure::{Pacer, Pacing, Recorder};
use crate::player::Mind;
use crate::run::Stop;
use crate::stats::pairwise;
use crate::{CardCounts, ChoiceCounts, Count, Histogram, Moments, Outcomes, Stuck};

/// With `SCANS` it deals by the plain scan, as the reference for the index. Without `DETAILS`
/// no trace of its recorder is compiled in.
pub(crate) struct Tally<const SCANS: bool, const DETAILS: bool> {
    mind: Mind,
    pub(crate) recorder: Option<Recorder>,
    /// Marks the run at hand, counting from 1 on this thread.
    run: u32,
    /// The different cards that it has played.
    cards_seen: u64,
    /// How many of the cards are no stretches of chapters.
    written: usize,
    shelved: Eligibility,
    /// By card, for those that no shelf speaks for.
    eligible: Vec<Seen>,
    dealt: Vec<Seen>,
    played: Vec<Played>,
    /// By choice: open, locked, taken.
    choices: Vec<[Seen; 3]>,
    pacer: Pacer,
    totals: Totals,
}

/// Counts that add up over threads, in any order.
#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) outcomes: Outcomes,
    pub(crate) lengths: Histogram,
    pub(crate) endings: Vec<Histogram>,
    pub(crate) objectives: Vec<Histogram>,
    pub(crate) pacing: Pacing,
    pub(crate) cards_seen: Moments,
    pub(crate) cards: Vec<CardCounts>,
    pub(crate) choices: Vec<ChoiceCounts>,
    pub(crate) dead_ends: BTreeMap<Stuck, Cases>,
    pub(crate) failures: BTreeMap<Box<RunError>, Cases>,
}

/// Runs that stopped for one cause.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cases {
    pub(crate) runs: u64,
    /// The length and number of the shortest. The lower number wins a tie.
    pub(crate) shortest: (u32, u64),
}

#[derive(Clone, Copy, Default)]
struct Seen {
    times: u64,
    runs: u32,
    last_run: u32,
}

#[derive(Clone, Copy, Default)]
struct Played {
    seen: Seen,
    in_run: u32,
    earliest: u32,
    /// The sum over runs of the square of its plays.
    squares: u64,
    first_turns: u64,
    first_turn_squares: u64,
}

impl Seen {
    /// Says whether this is the first time in the run.
    #[inline]
    fn note(&mut self, run: u32) -> bool {
        let is_first = std::mem::replace(&mut self.last_run, run) != run;
        self.times += 1;
        self.runs += u32::from(is_first);
        is_first
    }

    fn count(self) -> Count {
        Count { runs: self.runs.into(), times: self.times }
    }
}

impl<const SCANS: bool, const DETAILS: bool> Tally<SCANS, DETAILS> {
    pub(crate) fn new(deck: &Deck, mind: Mind, recorder: Option<Recorder>) -> Self {
        let (compiled, cards) = (tables(deck), deck.cards().len());
        Self {
            mind,
            recorder,
            run: 0,
            cards_seen: 0,
            written: compiled.written_cards(),
            shelved: Eligibility::new(&compiled.index, compiled.entries.len()),
            eligible: vec![Seen::default(); cards],
            dealt: vec![Seen::default(); cards],
            played: vec![Played::default(); cards],
            choices: vec![Default::default(); deck.choices().len()],
            pacer: Pacer::new(deck),
            totals: Totals {
                endings: vec![Histogram::default(); deck.endings().len()],
                objectives: vec![Histogram::default(); deck.objectives().len()],
                ..Totals::default()
            },
        }
    }

    #[inline(always)]
    pub(crate) fn record(&mut self, note: impl FnOnce(&mut Recorder)) {
        if DETAILS && let Some(recorder) = &mut self.recorder {
            note(recorder);
        }
    }

    /// Gives the engine's seed for the run.
    pub(crate) fn begin(&mut self, run: u64) -> u64 {
        self.run += 1;
        self.record(|it| it.begin(run));
        self.mind.begin(run)
    }

    pub(crate) fn end(&mut self, run: u64, state: &State, stop: Stop, length: u32) {
        self.record(|it| it.end(state, &stop, length));
        self.shelved.end_run();
        self.pacer.end(run, &state.met, &stop, length);
        let totals = &mut self.totals;
        let case = Cases { runs: 1, shortest: (length, run) };
        totals.lengths.add(length, 1);
        let seen = u128::from(std::mem::take(&mut self.cards_seen));
        totals.cards_seen += Moments::new(1, seen, seen * seen);
        match stop {
            Stop::Ended(ending) => {
                totals.outcomes.ended += 1;
                totals.endings[ending.index()].add(length, 1);
            }
            Stop::DeadEnd(stuck) => {
                totals.outcomes.dead_end += 1;
                file(&mut totals.dead_ends, stuck, case);
            }
            Stop::Error(error) => {
                totals.outcomes.error += 1;
                file(&mut totals.failures, error, case);
            }
            Stop::TurnLimit => totals.outcomes.turn_limit += 1,
        }
        for (met, turns) in state.met.iter().zip(&mut totals.objectives) {
            met.iter().for_each(|&turn| turns.add(turn, 1));
        }
    }

    pub(crate) fn finish(self, deck: &Deck) -> Totals {
        let card = |((eligible, dealt), played): ((Seen, Seen), Played)| CardCounts {
            eligible: eligible.count(),
            dealt: dealt.count(),
            played: played.seen.count(),
            plays: Moments::new(self.run.into(), played.seen.times.into(), played.squares.into())
                .with_zeros((self.run - played.seen.runs).into()),
            first_turn: Moments::new(
                played.seen.runs.into(),
                played.first_turns.into(),
                played.first_turn_squares.into(),
            ),
            earliest_turn: (played.seen.runs > 0).then_some(played.earliest),
        };
        let mut cards: Vec<_> =
            self.eligible.into_iter().zip(self.dealt).zip(self.played).map(card).collect();
        for (entry, count) in tables(deck).entries.iter().zip(self.shelved.finish()) {
            entry.card.into_iter().for_each(|card| cards[card.index()].eligible += count);
        }
        let choice = |seen: [Seen; 3]| {
            let [offered, locked, taken] = seen.map(Seen::count);
            ChoiceCounts { offered, locked, taken }
        };
        let choices = self.choices.into_iter().map(choice).collect();
        Totals { cards, choices, pacing: self.pacer.pacing, ..self.totals }
    }
}

impl<const SCANS: bool, const DETAILS: bool> Host for Tally<SCANS, DETAILS> {
    const RUNS_WORLD: bool = true;
    const TALLIES: bool = !SCANS;
    const SCANS: bool = SCANS;
    const WATCHES: bool = DETAILS;

    #[inline(always)]
    fn watch(&mut self, state: &State, moment: Moment) {
        self.record(|it| it.watch(state, moment));
    }

    #[inline]
    fn comes_to(&mut self, at: Address) {
        self.record(|it| it.at = at);
    }

    #[inline]
    fn shown(&mut self, text: TextId) {
        self.record(|it| it.shown(text));
    }

    #[inline]
    fn wrote(
        &mut self,
        slot: Slot,
        [before, after]: [f64; 2],
        by: Option<CardId>,
        key: Option<&'static str>,
    ) {
        self.record(|it| it.wrote(slot, after - before, by, key));
    }

    fn wrote_loosely(&mut self, slot: Slot) {
        self.record(|it| it.wrote_loosely(slot));
    }

    #[inline]
    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        let taken = self.mind.pick(game, among);
        self.record(|it| it.picked(among, taken));
        taken
    }

    #[inline]
    fn shelf_dealt(&mut self, shelf: ShelfId, counts: &[u8]) {
        self.shelved.dealt(shelf, counts);
        let open = if DETAILS { self.shelved.open(shelf, counts) } else { 0 };
        self.record(|it| it.shelf_dealt(shelf, open));
    }

    #[inline]
    fn eligible(&mut self, card: CardId) {
        self.record(|it| it.eligible(card));
        self.eligible[card.index()].note(self.run);
    }

    #[inline]
    fn dealt(&mut self, card: CardId) {
        self.record(|it| it.dealt(card));
        self.dealt[card.index()].note(self.run);
    }

    #[inline(always)]
    fn played(&mut self, card: CardId, turn: u32) {
        self.record(|it| it.played(card, turn));
        let played = &mut self.played[card.index()];
        if played.seen.note(self.run) {
            self.cards_seen += u64::from(card.index() < self.written);
            played.in_run = 0;
            played.earliest = if played.seen.runs == 1 { turn } else { played.earliest.min(turn) };
            played.first_turns += u64::from(turn);
            played.first_turn_squares =
                played.first_turn_squares.saturating_add(u64::from(turn).pow(2));
        }
        // From n plays to n + 1, the square grows by 2n + 1.
        played.squares = played.squares.saturating_add(2 * u64::from(played.in_run) + 1);
        played.in_run = played.in_run.saturating_add(1);
    }

    #[inline]
    fn drew(&mut self, outcome: OutcomeId) {
        self.record(|it| it.drew(outcome));
    }

    fn presented(&mut self, step: u32) {
        self.record(|it| it.presented(step));
    }

    fn left(&mut self, exit: u32) {
        self.record(|it| it.left(exit));
    }

    fn reached_checkpoint(&mut self, checkpoint: u32) {
        self.record(|it| it.reached_checkpoint(checkpoint));
    }

    fn retried(&mut self, checkpoint: u32) {
        self.record(|it| it.retried(checkpoint));
    }

    #[inline]
    fn offered(&mut self, choice: ChoiceId, open: bool) {
        self.record(|it| it.offered(choice));
        self.choices[choice.index()][usize::from(!open)].note(self.run);
    }

    #[inline]
    fn chose(&mut self, choice: ChoiceId) {
        self.choices[choice.index()][2].note(self.run);
    }
}

impl Totals {
    /// Of no runs.
    pub(crate) fn blank(deck: &Deck) -> Self {
        Self {
            endings: vec![Histogram::default(); deck.endings().len()],
            objectives: vec![Histogram::default(); deck.objectives().len()],
            pacing: Pacer::new(deck).pacing,
            cards: vec![CardCounts::default(); deck.cards().len()],
            choices: vec![ChoiceCounts::default(); deck.choices().len()],
            ..Self::default()
        }
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.pacing += other.pacing;
        self.cards_seen += other.cards_seen;
        self.outcomes += other.outcomes;
        self.lengths += other.lengths;
        pairwise(&mut self.endings, other.endings);
        pairwise(&mut self.objectives, other.objectives);
        pairwise(&mut self.cards, other.cards);
        pairwise(&mut self.choices, other.choices);
        other
            .dead_ends
            .into_iter()
            .for_each(|(stuck, cases)| file(&mut self.dead_ends, stuck, cases));
        other
            .failures
            .into_iter()
            .for_each(|(error, cases)| file(&mut self.failures, error, cases));
        self
    }
}

fn file<K: Ord>(causes: &mut BTreeMap<K, Cases>, cause: K, more: Cases) {
    let cases = causes.entry(cause).or_insert(Cases { runs: 0, ..more });
    *cases = Cases { runs: cases.runs + more.runs, shortest: cases.shortest.min(more.shortest) };
}

kept! { Cases { runs, shortest } }
// A slice keeps its dead ends along with their evidence.
kept! {
    Totals { outcomes, lengths, endings, objectives, pacing, cards_seen, cards, choices, failures }
    without { dead_ends }
}

impl Kept for BTreeMap<Box<RunError>, Cases> {
    fn put(&self, to: &mut Writer) {
        to.number(self.len() as u64);
        for (error, cases) in self {
            // As a save holds it, and then the place that a save leaves out.
            to.text(&serde_json::to_string(error).expect("an error has only text for keys"));
            error.span.put(to);
            cases.put(to);
        }
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        for _ in 0..from.reader.length()? {
            let mut error: Box<RunError> = serde_json::from_str(from.reader.text()?).ok()?;
            error.span.fill(from)?;
            self.insert(error, from.take()?);
        }
        Some(())
    }
}
