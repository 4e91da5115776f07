//! The evidence for an answer in sentences, which the terminal and the page both lay out.

use storydeck_engine::internal::compiled::NEVER;
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Span, Value};
use storydeck_sim::{Miss, Source, Test, Written};

use super::{Share, WhyReport};
use crate::figures::{count, estimated, whole};

/// One item of a list, and the card that it speaks of.
pub(crate) struct Line {
    pub(crate) words: String,
    pub(crate) card: Option<CardId>,
}

impl<'a> WhyReport<'a> {
    /// How often a test held, and how often it failed alone.
    pub(crate) fn record(self, test: &Test) -> Vec<String> {
        let (tries, runs) =
            (if test.rolls { "its rolls" } else { "deals" }, self.of_runs(test.held));
        let held = match test.held.times {
            _ if test.tested.times == 0 => "was never tested".into(),
            0 => format!("never held: {runs}"),
            all if all == test.tested.times => {
                format!("always held when tested, which was in {runs}")
            }
            _ => format!("held in {runs}, at {} of {tries}", estimated(test.share).join(" ")),
        };
        let alone = (test.failed_alone.times > 0 && self.why.tests.len() > 1).then(|| {
            let times = count(test.failed_alone.times, "time");
            format!("failed alone in {}, {times}", self.of_runs(test.failed_alone))
        });
        [held].into_iter().chain(alone).collect()
    }

    pub(crate) fn resting(self) -> Option<String> {
        let times = Some(self.why.resting.times).filter(|&times| times > 0)?;
        Some(format!(
            "At {} of those deals it had been played, and was used up or cooling down.",
            whole(times)
        ))
    }

    /// The misses that are worth showing, each with its heading.
    pub(crate) fn misses(self) -> impl Iterator<Item = (&'static str, &'a Miss)> {
        let misses = if self.is_always_played() { &[][..] } else { &self.why.near_misses };
        ["Nearest miss", "Another miss"].into_iter().zip(misses)
    }

    pub(crate) fn failures(miss: &Miss) -> impl Iterator<Item = String> {
        miss.failed.iter().map(|(test, values)| {
            let values: Vec<_> = values.iter().map(|(name, it)| stood(name, it)).collect();
            let colon = if values.is_empty() { "" } else { ": " };
            format!("`{test}` failed{colon}{}", values.join(", "))
        })
    }

    /// What a quality's list of writers does not say.
    pub(crate) fn beyond_the_deck(written: &Written) -> Option<&'static str> {
        match written.is_external {
            true => Some("the game, which only `world` stands in for here"),
            false => written.writers.is_empty().then_some("nothing does"),
        }
    }

    pub(crate) fn writers(self, written: &'a Written) -> impl ExactSizeIterator<Item = Line> {
        written.writers.iter().map(move |writer| {
            let effect = writer.effect.as_ref().map_or(String::new(), |it| format!("`{it}` in "));
            let verb = if matches!(writer.source, Source::Choice(_)) { "taken" } else { "played" };
            let seen = writer.count.map(|it| done(verb, self.used(writer.source, it)));
            let seen = seen.map_or(String::new(), |seen| format!(": {seen}"));
            let words = format!("{effect}{}{seen}", self.placed(writer.source, writer.span));
            Line { words, card: writer.source.card(self.loaded.deck()) }
        })
    }

    pub(crate) fn crowding(self) -> Option<String> {
        let crowded = Some(self.why.crowded_out).filter(|it| it.times > 0)?;
        let (times, runs) = (count(crowded.times, "time"), self.of_runs(crowded));
        Some(format!("It was eligible but left out {times}, in {runs}."))
    }

    pub(crate) fn rivals(self) -> impl ExactSizeIterator<Item = Line> {
        let deck = tables(self.loaded.deck());
        let pile = deck.card(self.why.card).pile;
        let is_kept = pile.is_some_and(|it| deck.piles[it.0.index()].keep.is_some());
        self.why.rivals.iter().map(move |rival| {
            let how = match rival.ranked_higher {
                0 if is_kept => "by luck or as it was held",
                0 => "by luck",
                all if all == rival.took_its_place.times => "as it ranks higher",
                _ => "as it sometimes ranks higher",
            };
            let words = format!(
                "`{}` was there {}, {how}: {}",
                self.name(rival.card),
                count(rival.took_its_place.times, "time"),
                self.of_runs(rival.took_its_place)
            );
            Line { words, card: Some(rival.card) }
        })
    }

    pub(crate) fn ways(self) -> impl ExactSizeIterator<Item = Line> {
        self.why.ways.iter().map(move |way| {
            let whose = if matches!(way.from, Source::Choice(_)) { "its card was " } else { "" };
            let played = self.card_played(way);
            let led = match way.led_here.runs {
                _ if played.0 == 0 => String::new(),
                0 => format!(", but {} led here", self.never()),
                _ => format!(", and led here in {}", self.of_runs(way.led_here)),
            };
            let (from, played) = (self.placed(way.from, way.span), done("played", played));
            let words = format!("{from}: {whose}{played}{led}");
            Line { words, card: way.from.card(self.loaded.deck()) }
        })
    }

    fn placed(self, source: Source, span: Span) -> String {
        let place = self.loaded.sources().locate(span);
        self.source(source) + &place.map_or(String::new(), |place| format!(" ({place})"))
    }
}

fn stood(name: &str, value: &Value) -> String {
    match name.strip_prefix("since(").and_then(|it| it.strip_suffix(')')) {
        Some(card) if value.as_number() == Some(NEVER) => format!("{card} had not been played"),
        _ => format!("{name} was {value}"),
    }
}

fn done(verb: &str, share: Share) -> String {
    match share.0 {
        0 => format!("never {verb}"),
        _ => format!("{verb} in {share}"),
    }
}
