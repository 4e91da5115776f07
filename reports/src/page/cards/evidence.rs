//! Each card's `why`, in the terminal's own words, and a route to it.

use std::collections::BTreeMap;

use serde::Serialize;
use storydeck_engine::CardId;
use storydeck_sim::{Estimate, Miss, SimError, Target, Test, Why, Written};

use super::words::Words;
use super::{Inputs, flags};
use crate::WhyReport;
use crate::why::Line;

/// The most lines of one list.
const MOST: usize = 5;

#[derive(Default, Serialize)]
pub(super) struct Evidence {
    /// How many of the first player's runs were watched.
    watched_runs: u64,
    why: BTreeMap<usize, Answer>,
    /// What changes each thing that some test reads.
    qualities: BTreeMap<String, List>,
    /// Whether it was shortened, and then for each line its turns and its moves, among the words.
    routes: BTreeMap<usize, (bool, Vec<usize>)>,
}

#[derive(Serialize)]
struct Answer {
    answer: String,
    /// In how many runs, if anything can lock it.
    unlocked: Option<u64>,
    deals: u64,
    tests: Vec<Tested>,
    bottleneck: Option<usize>,
    resting: Option<String>,
    misses: Vec<Missed>,
    reads: Vec<String>,
    rivals: Option<List>,
    ways: Option<List>,
}

#[derive(Serialize)]
struct Tested {
    part: &'static str,
    text: String,
    /// The share of deals at which it held, in thousandths, between the ends of its interval.
    share: Option<[u32; 3]>,
    record: Vec<String>,
}

#[derive(Serialize)]
struct Missed {
    heading: &'static str,
    run: u64,
    turn: u32,
    failed: Vec<String>,
    replay: String,
}

#[derive(Serialize)]
struct List {
    lead: Option<String>,
    /// Each with the card that it speaks of.
    lines: Vec<(String, Option<usize>)>,
    more: usize,
}

impl Evidence {
    pub(super) fn new(
        inputs: Inputs<'_>,
        rarest: &[CardId],
        words: &mut Words,
    ) -> Result<Self, SimError> {
        let (results, loaded) = (inputs.report.results, inputs.report.loaded);
        let (mut evidence, flags) = (Self::default(), flags(inputs, Some(results)));
        for why in inputs.simulations[0].why_each(rarest, results, inputs.progress)? {
            let report = WhyReport::new(&why, loaded, &inputs.call.deck, &flags).among(results);
            for written in &why.qualities {
                let entry = evidence.qualities.entry(written.name.clone());
                entry.or_insert_with(|| writers(report, written));
            }
            evidence.watched_runs = why.runs;
            evidence.why.insert(why.card.index(), answer(report, &why));
        }

        let targets: Vec<_> = rarest.iter().copied().map(Target::Card).collect();
        for (card, found) in rarest.iter().zip(inputs.checked.routes(&targets)?) {
            let Some((route, is_short)) = found else { continue };
            let lines = route.describe(loaded.deck());
            let halves = lines.iter().map(|line| line.split_once(": ").unwrap_or(("", line)));
            let halves = halves.flat_map(|(turns, moves)| [turns, moves].map(|it| words.place(it)));
            evidence.routes.insert(card.index(), (is_short, halves.collect()));
        }
        Ok(evidence)
    }
}

fn answer(report: WhyReport<'_>, why: &Why) -> Answer {
    let thousandths =
        |it: Estimate| [it.low, it.value, it.high].map(|it| (it * 1e3).round() as u32);
    let test = |test: &Test| Tested {
        part: test.part.name(),
        text: test.text.clone(),
        share: (test.tested.times > 0).then(|| thousandths(test.share)),
        record: report.record(test),
    };
    let miss = |(heading, miss): (_, &Miss)| Missed {
        heading,
        run: miss.run,
        turn: miss.turn,
        failed: WhyReport::failures(miss).collect(),
        replay: report.replay(miss.run),
    };
    Answer {
        answer: report.answer(),
        unlocked: (why.can_be_dealt && report.can_lock()).then_some(why.unlocked.runs),
        deals: why.deals.times,
        tests: why.tests.iter().map(test).collect(),
        bottleneck: report.bottleneck(),
        resting: report.resting(),
        misses: report.misses().map(miss).collect(),
        reads: why.qualities.iter().map(|it| it.name.clone()).collect(),
        rivals: report.crowding().map(|lead| list(Some(lead), report.rivals())),
        ways: (!why.ways.is_empty()).then(|| list(None, report.ways())),
    }
}

fn writers<'a>(report: WhyReport<'a>, written: &'a Written) -> List {
    list(WhyReport::beyond_the_deck(written).map(Into::into), report.writers(written))
}

fn list(lead: Option<String>, lines: impl ExactSizeIterator<Item = Line>) -> List {
    let more = lines.len().saturating_sub(MOST);
    let lines = lines.take(MOST).map(|line| (line.words, line.card.map(CardId::index)));
    List { lead, lines: lines.collect(), more }
}
