//! Why one card is as rare as it is, for a designer and as JSON.

mod json;
mod text;

use std::io::{self, Write};

use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Span};
use storydeck_formats::Loaded;
use storydeck_sim::{Count, Part, Source, Target, Test, Why};

use crate::check::for_shell;
use crate::figures::{count, estimated, rate};

/// What watching a card found, with the files that it points into.
#[derive(Clone, Copy, Debug)]
pub struct WhyReport<'a> {
    why: &'a Why,
    loaded: &'a Loaded,
    call: &'a [String],
}

/// A step on a card's way from the deck to being played.
#[derive(Clone, Copy)]
enum Stage {
    Reached,
    Open,
    Dealt,
    Picked,
}

impl<'a> WhyReport<'a> {
    /// `call` is the deck's path, and then the flags that `replay` needs to play the same game.
    pub fn new(why: &'a Why, loaded: &'a Loaded, call: &'a [String]) -> Self {
        Self { why, loaded, call }
    }

    /// The answer in a sentence, and then its evidence.
    pub fn text(&self) -> String {
        text::text(*self)
    }

    /// Writes every count as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        crate::json::write(to, &json::document(*self))
    }

    fn answer(&self) -> String {
        let (why, name) = (self.why, self.name(self.why.card));
        let played = match why.played.runs {
            0 => format!("`{name}` was not played in {}", count(why.runs, "run")),
            all if all == why.runs => {
                return format!("`{name}` was played in every one of {}.", count(all, "run"));
            }
            _ => format!("`{name}` was played in {}", self.of_runs(why.played)),
        };
        let bottleneck = why.bottleneck.map(|at| &why.tests[at]);
        let cause = match (self.narrowest(), bottleneck, why.rivals.first()) {
            (Stage::Open, Some(test), _) => self.blame(test),
            (Stage::Dealt, _, Some(rival)) => format!(
                "it was eligible in {}, but other cards crowd it out, most often `{}`",
                self.of_runs(why.eligible),
                self.name(rival.card)
            ),
            (Stage::Dealt, ..) => "it is eligible, but the hand has no room for it".into(),
            (Stage::Picked, ..) if why.can_be_dealt => format!(
                "it could be taken in {}, and the player often took something else",
                self.of_runs(why.unlocked)
            ),
            _ => self.way_in(),
        };
        format!("{played}: {cause}.")
    }

    /// The stage that the least share of runs gets through.
    fn narrowest(&self) -> Stage {
        let why = self.why;
        let steps = match why.can_be_dealt {
            true => vec![
                (Stage::Reached, why.deals.runs, why.runs),
                (Stage::Open, why.eligible.runs, why.deals.runs),
                (Stage::Dealt, why.dealt.runs, why.eligible.runs),
                (Stage::Open, why.unlocked.runs, why.dealt.runs),
                (Stage::Picked, why.played.runs, why.unlocked.runs),
            ],
            false => vec![
                (Stage::Reached, why.deals.runs, why.runs),
                (Stage::Open, why.played.runs, why.deals.runs),
            ],
        };
        let through = |&(_, got, of): &(Stage, u64, u64)| match of {
            0 => 1.0,
            _ => got as f64 / of as f64,
        };
        let least = steps.into_iter().min_by(|a, b| through(a).total_cmp(&through(b)));
        least.map_or(Stage::Reached, |(stage, ..)| stage)
    }

    fn blame(&self, test: &Test) -> String {
        let what = match test.part {
            Part::Pile => format!("its pile waits for `{}`", test.text),
            Part::Needs => format!("it is locked until `{}`", test.text),
            Part::Weight => format!("it has weight only when `{}`", test.text),
            _ => format!("it waits for `{}`", test.text),
        };
        let opened = self.why.unlocked.runs.max(self.why.played.runs);
        let others = self.why.tests.iter().filter(|it| *it != test && it.failed_alone.times > 0);
        match (test.held.runs, others.max_by_key(|it| it.failed_alone.times)) {
            (0, _) => format!("{what}, which never held"),
            // That it held at some time in most runs would hide how seldom that is.
            (held, _) if opened > 0 && held > opened => {
                let tries = if test.rolls { "its rolls" } else { "deals" };
                format!("{what}, which held at {} of {tries}", estimated(test.share).join(" "))
            }
            _ if opened > 0 => format!("{what}, which held in {}", self.of_runs(test.held)),
            (_, Some(other)) => format!(
                "{what}, which did hold, but never along with its other tests, such as `{}`",
                other.text
            ),
            _ => format!(
                "{what}, which held in {}, but never when all else allowed it",
                self.of_runs(test.held)
            ),
        }
    }

    fn way_in(&self) -> String {
        let (why, deck) = (self.why, self.loaded.deck());
        let has_pile = tables(deck).card(why.card).pile.is_some();
        let others = why.ways.iter().filter(|way| way.from.card(deck) != Some(why.card));
        match others.clone().next() {
            _ if has_pile => "runs stop before its pile is dealt".into(),
            None if tables(deck).piles.is_empty() => {
                "no option, tag or `go-to` of another scene leads to it".into()
            }
            None => "it is in no pile, and no other card leads to it".into(),
            Some(way) => {
                let from = way.from.card(deck).map_or("the opening", |card| self.name(card));
                match (way.card_played.runs, others.count()) {
                    (0, 1) => format!("only `{from}` leads to it, and that was not played either"),
                    (0, _) => format!("nothing that leads to it, such as `{from}`, was played"),
                    (_, ways) => format!(
                        "it is reached {} through {}, {} was played in {}",
                        if ways == 1 { "only" } else { "mostly" },
                        self.source(way.from),
                        if matches!(way.from, Source::Choice(_)) { "whose card" } else { "which" },
                        self.of_runs(way.card_played)
                    ),
                }
            }
        }
    }

    fn of_runs(&self, count: Count) -> String {
        let [share, interval] = rate(count.runs, self.why.runs);
        format!("{share} {interval} of runs")
    }

    fn name(&self, card: CardId) -> &'a str {
        &tables(self.loaded.deck()).card(card).name
    }

    /// Its kind, and its id if it has one.
    fn source_id(&self, source: Source) -> (&'static str, Option<String>) {
        match source {
            Source::Card(card) => ("card", Some(self.name(card).into())),
            Source::Choice(id) => ("choice", Some(Target::Choice(id).name(self.loaded.deck()))),
            Source::EachTurn => ("each_turn", None),
            Source::World => ("world", None),
            _ => ("opening", None),
        }
    }

    fn source(&self, source: Source) -> String {
        match self.source_id(source) {
            ("choice", Some(id)) => format!("the choice `{id}`"),
            (_, Some(id)) => format!("`{id}`"),
            ("opening", _) => "the opening".into(),
            (key, None) => format!("the deck's `{key}`"),
        }
    }

    fn place(&self, span: Span) -> (Option<String>, Option<usize>) {
        self.loaded.sources().locate(span).map(|place| (place.file, place.line)).unzip()
    }

    fn replay(&self, run: u64) -> String {
        let words: Vec<_> = self.call.iter().map(|word| for_shell(word)).collect();
        format!("storydeck replay {} --seed {} --run {run}", words.join(" "), self.why.seed)
    }
}
