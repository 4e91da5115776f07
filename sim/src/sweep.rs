//! Measures some figures at given values of the knobs, each against the deck as it stands.

use rayon::ThreadPool;
use statrs::distribution::{ContinuousCDF, Normal};

use crate::knobs::{Figure, Knobs, Measure, Point, Runs};
use crate::{Estimate, Progress, SimError, Simulation};

/// The most that a sweep risks, over all its points and figures, of calling noise a clear change.
const RISK: f64 = 0.05;

/// What a sweep found.
#[derive(Clone, Debug)]
pub struct Swept {
    /// The runs at each point.
    pub runs: u64,
    /// By figure, for the deck as it stands.
    pub now: Vec<Reading>,
    /// In the order asked for.
    pub points: Vec<SweptPoint>,
}

/// One value of each knob.
#[derive(Clone, Debug)]
pub struct SweptPoint {
    /// By knob.
    pub values: Point,
    /// By figure, or else why the deck does not load here.
    pub readings: Result<Vec<Reading>, String>,
    /// The runs that stopped on an error.
    pub errors: u64,
}

/// One figure at one point.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// The runs that count, if it is a share.
    pub hits: Option<u64>,
    /// What it is.
    pub estimate: Estimate,
    /// How far it lies above the deck's own, from runs with the same dice.
    pub change: Estimate,
    /// The change is more than noise, even among as many as the sweep looks at.
    pub is_clear: bool,
}

/// Every combination of these values of the knobs. The last knob changes fastest.
pub fn grid(values: &[Vec<f64>]) -> Vec<Point> {
    values.iter().fold(vec![Vec::new()], |points, values| {
        let with =
            |point: &Point| Vec::from_iter(values.iter().map(|&it| [point, &[it][..]].concat()));
        points.iter().flat_map(with).collect()
    })
}

/// Each knob at these values of its own, while the others stay where they are.
pub fn along_each(knobs: Knobs<'_>, values: &[Vec<f64>]) -> Vec<Point> {
    let moved = |at: usize, value: f64| {
        let mut point = knobs.origin();
        point[at] = value;
        point
    };
    let each = values.iter().enumerate();
    each.flat_map(|(at, values)| values.iter().map(move |&value| moved(at, value))).collect()
}

/// Plays the simulation's runs, of which there are at least two, at each point.
pub fn sweep(
    knobs: Knobs<'_>,
    points: &[Point],
    figures: &[Figure],
    progress: &Progress,
) -> Result<Swept, SimError> {
    let pool = knobs.simulation.pool()?;
    let now = play(knobs.simulation, figures, &pool, progress)?;
    read_points(knobs, points, figures, &now, |_, point| match knobs.at(point) {
        Ok(simulation) => play(&simulation, figures, &pool, progress).map(Ok),
        Err(why) => Ok(Err(why)),
    })
}

/// Plays one point of a sweep, for [`join_points`].
pub fn play_point(
    simulation: &Simulation,
    figures: &[Figure],
    progress: &Progress,
) -> Result<Vec<u8>, SimError> {
    Ok(play(simulation, figures, &simulation.pool()?, progress)?.to_bytes())
}

/// What [`sweep`] gives, from points that were played elsewhere: the deck as it stands, and then each
/// point, with no bytes where [`Knobs::deck_at`] has no deck. `None` if they are not this sweep's.
pub fn join_points(
    knobs: Knobs<'_>,
    points: &[Point],
    figures: &[Figure],
    played: &[Vec<u8>],
) -> Option<Swept> {
    let read =
        |at: usize| Runs::from_bytes(played.get(at)?, knobs.simulation.runs, figures.len() + 1);
    // Only a point that was not played is turned again, to learn why.
    let at = |number, point: &Point| {
        read(number).map(Ok).or_else(|| knobs.at(point).err().map(Err)).ok_or(())
    };
    read_points(knobs, points, figures, &read(0)?, at).ok()
}

/// The measure after those of the figures counts errors.
fn play(
    simulation: &Simulation,
    figures: &[Figure],
    pool: &ThreadPool,
    progress: &Progress,
) -> Result<Runs, SimError> {
    let measures = Vec::from_iter(figures.iter().map(|it| it.measure).chain([Measure::Errors]));
    let mut played = Runs::default();
    played.extend(simulation, &measures, simulation.runs, pool, progress).map(|()| played)
}

/// `play` is given a point and its number, from 1. It gives its runs, or why the deck does not load there.
fn read_points<E>(
    knobs: Knobs<'_>,
    points: &[Point],
    figures: &[Figure],
    now: &Runs,
    play: impl Fn(usize, &Point) -> Result<Result<Runs, String>, E>,
) -> Result<Swept, E> {
    let (runs, origin) = (knobs.simulation.runs, knobs.origin());
    let looks = (points.len() * figures.len()).max(1) as f64;
    let enough = Normal::standard().inverse_cdf(1.0 - RISK / (2.0 * looks));
    let read = |played: &Runs, is_now: bool| {
        let reading = |(at, figure): (usize, &Figure)| {
            let hits = figure.is_share().then(|| played.hits(at));
            let (estimate, (change, error)) = match hits {
                Some(hits) => (Estimate::rate(hits, runs), played.oftener_than(now, at)),
                None => (played.turns(), played.longer_than(now)),
            };
            let change = if is_now { Estimate { value: 0.0, low: 0.0, high: 0.0 } } else { change };
            Reading { hits, estimate, change, is_clear: change.value.abs() > enough * error }
        };
        (Ok(figures.iter().enumerate().map(reading).collect()), played.hits(figures.len()))
    };
    let mut swept = Swept { runs, now: read(now, true).0.unwrap_or_default(), points: Vec::new() };
    for (point, number) in points.iter().zip(1..) {
        let (readings, errors) = match *point == origin {
            true => read(now, true),
            false => play(number, point)?.map_or_else(|why| (Err(why), 0), |it| read(&it, false)),
        };
        swept.points.push(SweptPoint { values: point.clone(), readings, errors });
    }
    Ok(swept)
}
