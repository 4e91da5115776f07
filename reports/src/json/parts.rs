//! The shapes in which figures are given, and their rounding.

use serde::ser::{Serialize, SerializeMap, Serializer};
use storydeck_sim::details::{self, Band};
use storydeck_sim::{Estimate, Histogram, Percentile};

/// The percentiles that are given of everything.
pub(crate) const PERCENTS: [u32; 4] = [10, 50, 90, 99];

const MOST_POINTS: usize = 200;
const MOST_BARS: f64 = 60.0;

/// A number that is written briefly: to four places, and with no `.0`.
#[derive(Clone, Copy)]
pub(super) struct Short(pub(super) f64);

impl Serialize for Short {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        // What is very rare keeps a digit or two, so that it never reads as never.
        let scale = if self.0.abs() < 1e-4 { 1e10 } else { 1e4 };
        match (self.0 * scale).round() / scale {
            _ if self.0.abs() >= 1e15 => to.serialize_f64(self.0),
            whole if whole.fract() == 0.0 => to.serialize_i64(whole as i64),
            rounded => to.serialize_f64(rounded),
        }
    }
}

pub(super) fn ends(estimate: Estimate) -> [Short; 2] {
    [estimate.low, estimate.high].map(Short)
}

#[derive(serde::Serialize)]
pub(super) struct Rate {
    runs: u64,
    share: Short,
    interval: [Short; 2],
}

impl Rate {
    pub(super) fn of(runs: u64, all: u64) -> Self {
        let rate = Estimate::rate(runs, all);
        Self { runs, share: Short(rate.value), interval: ends(rate) }
    }
}

/// The fields `p10`, `p10_interval` and so on, each with its value and two ends.
pub(super) struct Percentiles(pub(super) [[Option<Short>; 3]; 4]);

impl Percentiles {
    pub(super) fn of<T: Into<f64>>(at: impl Fn(u32) -> Percentile<T>) -> Self {
        let three = |it: Percentile<T>| [it.value, it.low, it.high];
        Self(PERCENTS.map(|percent| three(at(percent)).map(|it| it.map(|it| Short(it.into())))))
    }

    pub(super) fn of_turns(turns: &Histogram, all: u64) -> Self {
        Self::of(|percent| turns.percentile(percent, all))
    }
}

impl Serialize for Percentiles {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_map(None)?;
        for (percent, [value, low, high]) in PERCENTS.iter().zip(&self.0) {
            fields.serialize_entry(&format!("p{percent}"), value)?;
            fields.serialize_entry(&format!("p{percent}_interval"), &[low, high])?;
        }
        fields.end()
    }
}

/// A column of shares, with those of their intervals.
#[derive(Default, serde::Serialize)]
pub(super) struct Shares {
    share: Vec<Short>,
    low: Vec<Short>,
    high: Vec<Short>,
}

impl FromIterator<Estimate> for Shares {
    fn from_iter<I: IntoIterator<Item = Estimate>>(rates: I) -> Self {
        let cells = rates.into_iter().map(|it| (Short(it.value), Short(it.low), Short(it.high)));
        let (share, low, high) = cells.collect();
        Self { share, low, high }
    }
}

/// The share of all runs that have got somewhere, as time passes.
#[derive(serde::Serialize)]
pub(crate) struct Curve {
    at: Vec<Short>,
    #[serde(flatten)]
    shares: Shares,
}

impl Curve {
    /// From rising times, each with its runs.
    pub(crate) fn of(times: impl Iterator<Item = (f64, u64)>, all: u64) -> Self {
        let points = times.scan(0, |passed, (time, runs)| {
            *passed += runs;
            Some((time, *passed))
        });
        let points = thinned(points.collect());
        Self {
            at: points.iter().map(|it| Short(it.0)).collect(),
            shares: points.iter().map(|it| Estimate::rate(it.1, all)).collect(),
        }
    }
}

/// Keeps points evenly along a curve's length, so that neither a steep rise nor a long tail is lost.
fn thinned(points: Vec<(f64, u64)>) -> Vec<(f64, u64)> {
    let (Some(&(end, top)), true) = (points.last(), points.len() > MOST_POINTS) else {
        return points;
    };
    let stretch = |&(time, runs): &(f64, u64)| {
        ((time / end + runs as f64 / top as f64) / 2.0 * (MOST_POINTS - 1) as f64) as usize
    };
    points.chunk_by(|a, b| stretch(a) == stretch(b)).map(|near| near[near.len() - 1]).collect()
}

/// A histogram of equal bins.
#[derive(Default, serde::Serialize)]
pub(super) struct Bars {
    from: Vec<Short>,
    to: Vec<Short>,
    #[serde(flatten)]
    shares: Shares,
}

impl Bars {
    /// From rising values, each with its runs. They may have been grouped `resolution` wide.
    pub(super) fn of(values: &[(f64, u64)], resolution: f64) -> Self {
        let (Some(&(least, _)), Some(&(most, _))) = (values.first(), values.last()) else {
            return Self::default();
        };
        let is_whole = values.iter().all(|it| it.0.fract() == 0.0);
        // Bars are a whole number of groups wide, or some would hold one more than others.
        let mut unit = resolution.max(if is_whole { 1.0 } else { 1.0 / 1024.0 });
        while (most - least) / unit > 1e6 {
            unit *= 2.0;
        }
        let start = (least / unit).floor() * unit;
        let width = ((((most - start) / unit).floor() + 1.0) / MOST_BARS).ceil() * unit;
        let bar = |value: f64| ((value - start) / width) as usize;
        let mut counts = vec![0; bar(most) + 1];
        values.iter().for_each(|&(value, runs)| counts[bar(value)] += runs);
        let all = counts.iter().sum();
        let edge = |bar: usize| start + bar as f64 * width;
        Self {
            from: (0..counts.len()).map(|bar| Short(edge(bar))).collect(),
            to: (1..=counts.len()).map(|bar| Short(edge(bar) - f64::from(is_whole))).collect(),
            shares: counts.iter().map(|&runs| Estimate::rate(runs, all)).collect(),
        }
    }
}

/// A histogram's turns, as values of any other kind are given.
pub(super) fn values(turns: &Histogram) -> Vec<(f64, u64)> {
    turns.iter().map(|(turns, runs)| (turns.into(), runs)).collect()
}

#[derive(serde::Serialize)]
pub(super) struct Mean {
    mean: Short,
    interval: Option<[Short; 2]>,
}

impl From<details::Mean> for Mean {
    fn from(mean: details::Mean) -> Self {
        Self { mean: Short(mean.value), interval: mean.interval.map(ends) }
    }
}

/// How one figure is spread over the runs.
#[derive(serde::Serialize)]
pub(super) struct Summary {
    pub(super) mean: Option<Short>,
    pub(super) mean_interval: Option<[Short; 2]>,
    #[serde(flatten)]
    pub(super) percentiles: Percentiles,
    pub(super) bars: Bars,
}

impl Summary {
    pub(super) fn of_turns(turns: &Histogram) -> Self {
        Self {
            mean: turns.moments().mean().map(Short),
            mean_interval: turns.moments().estimate().map(ends),
            percentiles: Percentiles::of_turns(turns, turns.runs()),
            bars: Bars::of(&values(turns), 0.0),
        }
    }
}

/// The names of the cells of [`band`].
pub(crate) const BAND: [&str; 7] = ["p10", "p25", "p50", "p75", "p90", "p50_low", "p50_high"];

pub(crate) fn band(&Band { values: [a, b, c, d, e], median }: &Band) -> [Option<f64>; 7] {
    [a, b, c, d, e, median.low, median.high]
}

/// A column by turn for each name of [`BAND`].
pub(super) struct Bands(Vec<[Option<f64>; 7]>);

impl Bands {
    pub(super) fn of<'a>(bands: impl Iterator<Item = &'a Band>) -> Self {
        Self(bands.map(band).collect())
    }
}

impl Serialize for Bands {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let column = |at: usize| Vec::from_iter(self.0.iter().map(|band| band[at].map(Short)));
        to.collect_map(BAND.iter().enumerate().map(|(at, name)| (name, column(at))))
    }
}
