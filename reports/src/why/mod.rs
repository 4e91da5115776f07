//! Why one card is as rare as it is, for a designer and as JSON.

mod evidence;
mod json;
mod text;

use std::cmp::Reverse;
use std::fmt;
use std::io::{self, Write};

use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Span};
use storydeck_formats::Loaded;
use storydeck_sim::{Count, Part, Results, Source, Target, Test, Way, Why};

use crate::command_line;
use crate::figures::{count, estimated, rate};
use crate::story::owner;
pub(crate) use evidence::Line;

/// What watching a card found, with the files that it points into.
#[derive(Clone, Copy, Debug)]
pub struct WhyReport<'a> {
    why: &'a Why,
    loaded: &'a Loaded,
    deck: &'a str,
    flags: &'a [String],
    /// All the runs, where only the first were watched.
    all: Option<&'a Results>,
}

/// In how many runs something happened, and of how many.
#[derive(Clone, Copy)]
struct Share(u64, u64);

/// A step on a card's way from the deck to being played.
#[derive(Clone, Copy)]
enum Stage {
    Reached,
    Open,
    Dealt,
    Picked,
}

impl<'a> WhyReport<'a> {
    /// `deck` is the deck's path, and `flags` are those that `replay` needs to play the same game.
    pub fn new(why: &'a Why, loaded: &'a Loaded, deck: &'a str, flags: &'a [String]) -> Self {
        Self { why, loaded, deck, flags, all: None }
    }

    /// Takes from these results what they count too, since they may hold more runs.
    pub(crate) fn among(self, results: &'a Results) -> Self {
        Self { all: Some(results).filter(|all| all.runs > self.why.runs), ..self }
    }

    /// The answer in a sentence, and then its evidence.
    pub fn text(&self) -> String {
        text::text(*self)
    }

    /// Writes every count as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        crate::json::write(to, &json::document(*self))
    }

    pub(crate) fn answer(&self) -> String {
        let (why, name) = (self.why, self.name(self.why.card));
        let [eligible, _, unlocked, played] = self.funnel();
        let played = match played {
            Share(0, runs) => format!("`{name}` was not played in {}", count(runs, "run")),
            Share(all, runs) if all == runs => {
                return format!("`{name}` was played in every one of {}.", count(all, "run"));
            }
            _ => format!("`{name}` was played in {played}"),
        };
        let bottleneck = why.bottleneck.map(|at| &why.tests[at]);
        let cause = match (self.narrowest(), bottleneck, why.rivals.first()) {
            (Stage::Open, Some(test), _) => self.blame(test),
            (Stage::Dealt, _, Some(rival)) => format!(
                "it was eligible in {eligible}, but other cards crowd it out, most often `{}`",
                self.name(rival.card)
            ),
            (Stage::Dealt, ..) => "it is eligible, but the hand has no room for it".into(),
            (Stage::Picked, ..) if why.can_be_dealt => {
                format!("it could be taken in {unlocked}, and the player often took something else")
            }
            _ => self.way_in(),
        };
        format!("{played}: {cause}.")
    }

    /// Eligible, dealt, unlocked and played.
    fn funnel(&self) -> [Share; 4] {
        let why = self.why;
        let watched =
            [why.eligible, why.dealt, why.unlocked, why.played].map(|it| self.of_runs(it));
        let Some(all) = self.all else { return watched };
        let card = all.card(why.card);
        let [eligible, dealt, played] =
            [card.eligible, card.dealt, card.played].map(|it| Share(it.runs, all.runs));
        [eligible, dealt, if self.can_lock() { watched[2] } else { dealt }, played]
    }

    /// Nothing holds back a card that every run played, however long it waited.
    fn is_always_played(&self) -> bool {
        let [.., Share(played, runs)] = self.funnel();
        played == runs
    }

    /// The place of the test that holds the card back, if any does.
    pub(crate) fn bottleneck(&self) -> Option<usize> {
        self.why.bottleneck.filter(|_| !self.is_always_played())
    }

    pub(crate) fn can_lock(&self) -> bool {
        self.why.tests.iter().any(|test| test.part == Part::Needs)
    }

    /// The stage that the least share of runs gets through.
    fn narrowest(&self) -> Stage {
        let (why, [eligible, dealt, unlocked, played]) = (self.why, self.funnel());
        let deals = self.of_runs(why.deals);
        let steps = match why.can_be_dealt {
            true => vec![
                (Stage::Reached, deals, Share(1, 1)),
                (Stage::Open, eligible, deals),
                (Stage::Dealt, dealt, eligible),
                (Stage::Open, self.of_runs(why.unlocked), self.of_runs(why.dealt)),
                (Stage::Picked, played, unlocked),
            ],
            false => vec![(Stage::Reached, deals, Share(1, 1)), (Stage::Open, played, deals)],
        };
        let through = |&(_, got, of): &(Stage, Share, Share)| match of.0 {
            0 => 1.0,
            _ => (got.0 * of.1) as f64 / (of.0 * got.1) as f64,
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
        let (opened, never) = (self.why.unlocked.runs.max(self.why.played.runs), self.never());
        let others = self.why.tests.iter().filter(|it| *it != test && it.failed_alone.times > 0);
        match (test.held.runs, others.max_by_key(|it| it.failed_alone.times)) {
            (0, _) => format!("{what}, which {never} held"),
            // That it held at some time in most runs would hide how seldom that is.
            (held, _) if opened > 0 && held > opened => {
                let tries = if test.rolls { "its rolls" } else { "deals" };
                format!("{what}, which held at {} of {tries}", estimated(test.share).join(" "))
            }
            _ if opened > 0 => format!("{what}, which held in {}", self.of_runs(test.held)),
            (_, Some(other)) => format!(
                "{what}, which did hold, but {never} along with its other tests, such as `{}`",
                other.text
            ),
            _ => format!(
                "{what}, which held in {}, but {never} when all else allowed it",
                self.of_runs(test.held)
            ),
        }
    }

    /// A run that was not watched may have gone otherwise.
    fn never(&self) -> String {
        match self.all {
            Some(_) => format!("in the first {} never", count(self.why.runs, "run")),
            None => "never".into(),
        }
    }

    fn way_in(&self) -> String {
        let (why, deck) = (self.why, self.loaded.deck());
        let has_pile = tables(deck).card(why.card).pile.is_some();
        let others = why.ways.iter().filter(|way| way.from.card(deck) != Some(why.card));
        let busiest = |way: &&Way| Reverse((way.led_here.runs, self.card_played(way).0));
        match others.clone().min_by_key(busiest) {
            _ if has_pile => "runs stop before its pile is dealt".into(),
            None if tables(deck).has_passages => {
                "no other passage links to it, goes to it or shows it".into()
            }
            None if tables(deck).piles.is_empty() => {
                "no option, tag or `go-to` of another scene leads to it".into()
            }
            None => "it is in no pile, and no other card leads to it".into(),
            Some(way) => {
                let from = way.from.card(deck).map_or(Source::Opening, Source::Card);
                let from = self.source(from);
                match (self.card_played(way), others.count()) {
                    (Share(0, _), 1) => {
                        format!("only {from} leads to it, and that was not played either")
                    }
                    (Share(0, _), _) => {
                        format!("nothing that leads to it, such as {from}, was played")
                    }
                    (played, ways) => format!(
                        "it is reached {} through {}, {} was played in {played}",
                        if ways == 1 { "only" } else { "mostly" },
                        self.source(way.from),
                        if matches!(way.from, Source::Choice(_)) { "whose card" } else { "which" },
                    ),
                }
            }
        }
    }

    fn of_runs(&self, count: Count) -> Share {
        Share(count.runs, self.why.runs)
    }

    /// How often a card was played or a choice taken, which was `watched` in the runs watched.
    fn used(&self, source: Source, watched: Count) -> Share {
        match (self.all, source) {
            (Some(all), Source::Card(id)) => Share(all.card(id).played.runs, all.runs),
            (Some(all), Source::Choice(id)) => Share(all.choices[id.index()].taken.runs, all.runs),
            _ => self.of_runs(watched),
        }
    }

    fn card_played(&self, way: &Way) -> Share {
        let card = way.from.card(self.loaded.deck());
        self.used(card.map_or(Source::Opening, Source::Card), way.card_played)
    }

    fn name(&self, card: CardId) -> &'a str {
        &tables(self.loaded.deck()).card(card).name
    }

    /// Its kind, and its id if it has one.
    fn source_id(&self, source: Source) -> (&'static str, Option<String>) {
        match source {
            Source::Card(card) => match owner(self.loaded.deck(), Some(card)) {
                (_, Some(chapter)) => ("chapter", Some(chapter.into())),
                _ => ("card", Some(self.name(card).into())),
            },
            Source::Choice(id) => ("choice", Some(Target::Choice(id).name(self.loaded.deck()))),
            Source::EachTurn => ("each_turn", None),
            Source::World => ("world", None),
            Source::WorldStart => ("world_start", None),
            _ => ("opening", None),
        }
    }

    fn source(&self, source: Source) -> String {
        match self.source_id(source) {
            ("choice", Some(id)) => format!("the choice `{id}`"),
            ("chapter", Some(id)) => format!("chapter `{id}`"),
            (_, Some(id)) => format!("`{id}`"),
            ("opening", _) => "the opening".into(),
            (key, None) => format!("the deck's `{key}`"),
        }
    }

    fn place(&self, span: Span) -> (Option<String>, Option<usize>) {
        self.loaded.sources().locate(span).map(|place| (place.file, place.line)).unzip()
    }

    pub(crate) fn replay(&self, run: u64) -> String {
        format!(
            "{} --seed {} --run {run}",
            command_line("replay", self.deck, self.flags),
            self.why.seed
        )
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of runs", rate(self.0, self.1).join(" "))
    }
}
