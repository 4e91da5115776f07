//! A sweep of knobs, for the terminal, a page, a spreadsheet or a program.

mod html;
mod json;
mod table;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use storydeck_engine::internal::model::Knob;
use storydeck_formats::Loaded;
use storydeck_sim::Estimate;
use storydeck_sim::balance::{Figure, Measure, Reading, Swept};

use crate::figures::{between, count, rate, signed};
use crate::{OutFolder, ReportError, out};

/// What a sweep was asked.
#[derive(Debug)]
pub struct SweepCall {
    /// The deck's path.
    pub deck: String,
    /// The command that makes this sweep, without where it writes to.
    pub command: String,
    /// Who played.
    pub player: String,
    /// The seed of every point.
    pub seed: u64,
    /// Where runs were cut off.
    pub turns: u32,
    /// Those that were turned.
    pub knobs: Vec<Knob>,
    /// By knob, in rising order. To rank knobs, each has two.
    pub values: Vec<Vec<f64>>,
    /// What was measured.
    pub figures: Vec<Figure>,
    /// The designer chose the figures, so each is shown in full.
    pub is_chosen: bool,
    /// Each knob was turned alone. Otherwise every combination was played.
    pub is_ranking: bool,
}

/// A sweep, with the files that it points into.
#[derive(Clone, Copy, Debug)]
pub struct SweepReport<'a> {
    swept: &'a Swept,
    loaded: &'a Loaded,
    call: &'a SweepCall,
}

/// What one knob does to the figure that knobs are ranked by.
struct Rank<'a> {
    knob: usize,
    /// Its least and its greatest value, and what came of each.
    ends: [(f64, Option<&'a Reading>); 2],
    /// From the lowest that the figure gets to the highest, its own value among them.
    swing: f64,
    is_clear: bool,
}

impl<'a> SweepReport<'a> {
    /// The report on `swept`, which came of `call` and the deck in `loaded`.
    pub fn new(swept: &'a Swept, loaded: &'a Loaded, call: &'a SweepCall) -> Self {
        Self { swept, loaded, call }
    }

    /// Curves, a heat map or a ranking, for a terminal.
    pub fn text(&self) -> String {
        text::text(*self)
    }

    /// Writes every point as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        crate::json::write(to, &json::document(*self))
    }

    /// Writes the page, the table and the JSON, and gives the page's path.
    pub fn save(&self, folder: &OutFolder) -> Result<PathBuf, ReportError> {
        let json = crate::json::bytes(&json::document(*self));
        folder.write_page(out::SWEEP, [html::page(*self).into(), table::csv(*self)?, json])
    }

    /// A sentence for the points at which the deck does not load, and one for those with errors.
    pub fn troubles(&self) -> Vec<String> {
        let points = || self.swept.points.iter().enumerate();
        let others = |more: usize| match more {
            0 => String::new(),
            _ => format!(" (and at {})", count(more as u64, "other point")),
        };
        let mut refused = points().filter_map(|(at, it)| Some((at, it.readings.as_ref().err()?)));
        let refused = refused.next().map(|(at, why)| {
            format!(
                "the deck does not load with `{}`{}: {why}",
                self.flags(at),
                others(refused.count())
            )
        });
        let mut failed = points().filter(|(_, it)| it.errors > 0);
        let failed = failed.next().map(|(at, it)| {
            let (runs, more) = (count(it.errors, "run"), others(failed.count()));
            format!(
                "{runs} stopped on an error with `{}`{more}; `storydeck sim` shows where",
                self.flags(at)
            )
        });
        refused.into_iter().chain(failed).collect()
    }

    /// The places of the knobs that were set at a point.
    fn set_at(&self, point: usize) -> std::ops::Range<usize> {
        if self.call.is_ranking { point / 2..point / 2 + 1 } else { 0..self.call.knobs.len() }
    }

    fn flags(&self, point: usize) -> String {
        let flag = |at: usize| {
            format!(
                "--knob {}={}",
                self.call.knobs[at].name.text, self.swept.points[point].values[at]
            )
        };
        Vec::from_iter(self.set_at(point).map(flag)).join(" ")
    }

    fn title(&self) -> &'a str {
        self.loaded.deck().title().unwrap_or(&self.call.deck)
    }

    fn played(&self) -> String {
        let (runs, call) = (count(self.swept.runs, "run"), self.call);
        format!("{runs} at each point by the {} player, seed {}", call.player, call.seed)
    }

    fn reading(&self, point: usize, figure: usize) -> Option<&'a Reading> {
        self.swept.points[point].readings.as_ref().ok().map(|all| &all[figure])
    }

    fn readings(&self, figure: usize) -> impl Iterator<Item = &'a Reading> + use<'a> {
        let report = *self;
        (0..self.swept.points.len()).filter_map(move |point| report.reading(point, figure))
    }

    /// The least and the most that a figure came to.
    fn span(&self, figure: usize) -> [f64; 2] {
        let values = || self.readings(figure).map(|it| it.estimate.value);
        [values().fold(f64::INFINITY, f64::min), values().fold(0.0, f64::max)]
    }

    fn moves(&self, figure: usize) -> bool {
        self.readings(figure).any(|it| it.is_clear)
    }

    /// The figures worth showing. Unless they were chosen, those that move most come first.
    fn shown(&self) -> Vec<usize> {
        let mut shown = Vec::from_iter(0..self.call.figures.len());
        if !self.call.is_chosen {
            let figures = &self.call.figures;
            let is_trouble = |at: usize| figures[at].kind == "run" && figures[at].is_share();
            shown.retain(|&at| !is_trouble(at) || self.span(at)[1] > 0.0);
            let swing = |at: usize| match self.span(at) {
                _ if !self.moves(at) => -1.0,
                [least, most] if figures[at].is_share() => most - least,
                _ => 0.0,
            };
            shown.sort_by(|&a, &b| swing(b).total_cmp(&swing(a)));
        }
        shown
    }

    fn ranking(&self) -> Vec<Rank<'a>> {
        let rank = |(knob, values): (usize, &Vec<f64>)| {
            let ends = [0, 1].map(|end| (values[end], self.reading(2 * knob + end, 0)));
            let readings = || ends.iter().filter_map(|end| end.1);
            let changes = || readings().map(|it| it.change.value);
            let swing = changes().fold(0.0, f64::max) - changes().fold(0.0, f64::min);
            Rank { knob, ends, swing, is_clear: readings().any(|it| it.is_clear) }
        };
        let mut ranking = Vec::from_iter(self.call.values.iter().enumerate().map(rank));
        ranking.sort_by(|a, b| b.is_clear.cmp(&a.is_clear).then(b.swing.total_cmp(&a.swing)));
        ranking
    }

    /// A figure and its interval.
    fn value(&self, reading: &Reading) -> [String; 2] {
        let Estimate { value, low, high, .. } = reading.estimate;
        let mean = || between(value, Some((low, high)));
        reading.hits.map_or_else(mean, |hits| rate(hits, self.swept.runs))
    }

    /// The whole sweep in a sentence.
    fn summary(&self) -> String {
        let name = |knob: usize| format!("`{}`", self.call.knobs[knob].name.text);
        let first = self.shown().first().copied().unwrap_or(0);
        let figure = label(&self.call.figures[first], "`");
        if self.call.is_ranking {
            let now = self.value(&self.swept.now[0]).join(" ");
            return match self.ranking().first().filter(|it| it.is_clear) {
                Some(top) => format!(
                    "{} does most to {figure}, which is now {}.",
                    name(top.knob),
                    now.trim()
                ),
                None => format!("No knob clearly moves {figure}, which is {}.", now.trim()),
            };
        }
        let knobs = Vec::from_iter((0..self.call.knobs.len()).map(name)).join(" and ");
        let end = |value: f64| {
            let reading = self.readings(first).find(|it| it.estimate.value == value);
            reading.map(|it| self.value(it)[0].clone()).unwrap_or_default()
        };
        match self.span(first).map(end) {
            [least, most] if self.moves(first) => {
                format!("With {knobs}, {figure} ranges from {least} to {most}.")
            }
            _ if self.call.is_chosen => format!("Turning {knobs} does not clearly move {figure}."),
            _ => format!("Turning {knobs} moves no figure clearly."),
        }
    }
}

/// What a sentence calls a figure, with its id between two of `mark`.
fn label(figure: &Figure, mark: &str) -> String {
    let id = format!("{mark}{}{mark}", figure.id);
    match (figure.measure, figure.kind) {
        (Measure::Expected(_), _) if figure.expected == Some([0.0; 2]) => {
            format!("runs against \"{}\"", figure.id)
        }
        (Measure::Expected(_), _) => format!("\"{}\"", figure.id),
        (Measure::DeadEnds, _) => "dead ends".into(),
        (Measure::Unfinished, _) => "runs cut off".into(),
        (Measure::Errors, _) => "runs with an error".into(),
        (Measure::Turns, _) => "turns a run".into(),
        (_, "dealt") => format!("card {id} dealt"),
        (_, kind) => format!("{kind} {id}"),
    }
}

/// `at least 10%`, `at most 20%` or `10% to 20%`.
pub(crate) fn wanted([least, most]: [f64; 2]) -> String {
    let [from, to] = [least, most].map(|share| format!("{}%", Knob::tidy(share * 100.0, 1.0)));
    match (least, most) {
        _ if least == most => from,
        (0.0, _) => format!("at most {to}"),
        (_, 1.0) => format!("at least {from}"),
        _ => format!("{from} to {to}"),
    }
}

/// A change and its interval, in points if it is of a share.
fn change(reading: &Reading) -> [String; 2] {
    signed(reading.change, if reading.hits.is_some() { 100.0 } else { 1.0 })
}
