//! Writes numbers for people to read.

use storydeck_sim::{Estimate, Moments};

/// `1234567` as `1,234,567`.
pub(crate) fn whole(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 run`, `2 runs`.
pub(crate) fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", whole(number), if number == 1 { "" } else { "s" })
}

/// A share of runs and its interval, as `41.2%` and `(40.2–42.2)`. Only none reads as 0% and only
/// all as 100%.
pub(crate) fn rate(hits: u64, runs: u64) -> [String; 2] {
    let Estimate { value, low, high, .. } = Estimate::rate(hits, runs);
    let [value, low, high] = [value, low, high].map(|share| share * 100.0);
    if hits == 0 {
        return ["0%".into(), format!("(below {})", bound(runs))];
    }
    if hits == runs {
        return [
            "100%".into(),
            format!("(above {}%)", outward(low, places(100.0 - low), f64::floor)),
        ];
    }
    let places = places(value.min(100.0 - value));
    [format!("{value:.places$}%"), interval(low, high, places)]
}

/// A share between 0 and 1 that is neither, and its interval.
pub(crate) fn estimated(share: Estimate) -> [String; 2] {
    let [value, low, high] = [share.value, share.low, share.high].map(|share| share * 100.0);
    let places = places(value.min(100.0 - value));
    [format!("{value:.places$}%"), interval(low, high, places)]
}

/// The share below which something lies that none of `runs` runs saw.
pub(crate) fn bound(runs: u64) -> String {
    let high = Estimate::rate(0, runs).high * 100.0;
    format!("{}%", outward(high, places(high), f64::ceil))
}

/// Only the impossible reads as 0%, and only the certain as 100%.
pub(crate) fn percent(odds: f64) -> String {
    if odds > 0.0 && odds < 0.01 {
        "under 1%".into()
    } else if odds > 0.99 && odds < 1.0 {
        "over 99%".into()
    } else {
        format!("{:.0}%", odds * 100.0)
    }
}

/// A mean and its interval. One run gives no interval.
pub(crate) fn mean(moments: &Moments) -> [String; 2] {
    let Some(value) = moments.mean() else { return ["–".into(), String::new()] };
    let ends = moments.estimate().map(|it| (it.low, it.high));
    between(value, ends.filter(|(low, high)| low < high))
}

/// The same to one place, where room is short.
pub(crate) fn rough_mean(moments: &Moments) -> [String; 2] {
    let spread = moments.estimate().filter(|it| it.low < it.high);
    let value = moments.mean().map_or("–".into(), |value| format!("{value:.1}"));
    [value, spread.map_or(String::new(), |it| interval(it.low, it.high, 1))]
}

/// A narrow interval earns up to two more places. One that even those cannot show is left out.
pub(crate) fn between(value: f64, ends: Option<(f64, f64)>) -> [String; 2] {
    let fewest = if value == 0.0 || value >= 2.0 { 1 } else { places(value / 2.0).max(2) };
    let Some((low, high)) = ends else { return [format!("{value:.fewest$}"), String::new()] };
    let places = places((high - low) / 2.0).clamp(fewest, fewest + 2);
    let rounded = |number: f64| format!("{number:.places$}");
    let shows = rounded(low) != rounded(high);
    [rounded(value), if shows { interval(low, high, places) } else { String::new() }]
}

/// A difference and its interval, each times `scale`, as `+3.1` and `(+2.4 to +3.8)`.
pub(crate) fn signed(difference: Estimate, scale: f64) -> [String; 2] {
    let [value, low, high] =
        [difference.value, difference.low, difference.high].map(|it| it * scale);
    let size = if value == 0.0 { high - low } else { value.abs() };
    // A single digit would hide most of what the interval says.
    let places = if size == 0.0 { 1 } else { places(size / 5.0) };
    let with_sign = |digits: String| match digits.strip_prefix('-') {
        _ if digits.parse() == Ok(0.0) => "0".into(),
        Some(rest) => format!("−{rest}"),
        None => format!("+{digits}"),
    };
    let [low, high] =
        [outward(low, places, f64::floor), outward(high, places, f64::ceil)].map(with_sign);
    [with_sign(format!("{value:.places$}")), format!("({low} to {high})")]
}

/// A share in points, rounded up.
pub(crate) fn points_up(share: f64) -> String {
    outward(share * 100.0, places(share * 100.0), f64::ceil)
}

/// Enough decimal places to show the first digit of `size`, and at least one.
fn places(size: f64) -> usize {
    (1..12).find(|&places| size * 10f64.powi(places) >= 0.999_999).unwrap_or(12) as usize
}

/// Rounded outwards, so that the interval shown is never narrower than the true one.
fn interval(low: f64, high: f64, places: usize) -> String {
    format!("({}–{})", outward(low, places, f64::floor), outward(high, places, f64::ceil))
}

fn outward(number: f64, places: usize, round: fn(f64) -> f64) -> String {
    let scale = 10f64.powi(places as i32);
    format!("{:.places$}", round(number * scale) / scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_is_rounded_and_its_interval_widened() {
        assert_eq!(rate(50, 100), ["50.0%", "(40.3–59.7)"]);
    }

    #[test]
    fn a_rare_thing_never_reads_as_none_nor_a_common_one_as_all() {
        assert_eq!(rate(1, 100_000)[0], "0.001%");
        assert_eq!(rate(99_999, 100_000)[0], "99.999%");
    }

    #[test]
    fn none_and_all_are_bounds() {
        assert_eq!(rate(0, 10_000), ["0%", "(below 0.04%)"]);
        assert_eq!(rate(10_000, 10_000), ["100%", "(above 99.96%)"]);
    }

    #[test]
    fn a_mean_has_the_places_that_its_interval_needs() {
        assert_eq!(between(23.66, Some((23.52, 23.80))), ["23.7", "(23.5–23.8)"]);
        assert_eq!(between(4.002, Some((3.9985, 4.0055))), ["4.002", "(3.998–4.006)"]);
        assert_eq!(between(0.9999, Some((0.99971, 1.00009))), ["0.9999", "(0.9997–1.0001)"]);
    }

    #[test]
    fn an_interval_within_the_rounding_is_left_out() {
        assert_eq!(between(3.0, Some((2.99999, 3.00001))), ["3.000", ""]);
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([count(1u32, "run"), count(1_234_567u32, "run")], ["1 run", "1,234,567 runs"]);
    }
}
