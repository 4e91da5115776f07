//! The ranges that a search tries to bring the deck's rates into.
//!
//! A rate p is handled as the angle asin √p, whose error in n runs is 1 / 2√n whatever p is. A miss
//! of some size then means as much for a rare ending as for a common one.

use storydeck_engine::internal::compiled::Claim;

/// How far inside its range a rate is aimed: a point and a half at 50%, and less towards the ends.
/// On the very edge, a check needs its most runs and still says "borderline".
pub(super) const MARGIN: f64 = 0.015;

pub(super) fn angle(rate: f64) -> f64 {
    rate.clamp(0.0, 1.0).sqrt().asin()
}

/// The standard error of an angle.
pub(super) fn error(runs: u64) -> f64 {
    0.5 / (runs as f64).sqrt()
}

/// A range of angles. An end that no rate can pass is infinite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    low: f64,
    high: f64,
}

impl Band {
    pub(super) const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub(super) const NONE: Self = Self { low: f64::NEG_INFINITY, high: 0.0 };

    /// The rates that meet a claim, and this share of its tolerance beyond. For a rule, the rate is
    /// that of breaches.
    pub(super) fn of(claim: Claim, tolerated: f64) -> Self {
        let (least, most) = match claim {
            Claim::Rate(_, share) => {
                // No count of runs lands on a single point, so a range is at least this wide.
                let lacking = share.tolerance - (share.at_most - share.at_least);
                let more = (share.tolerance * tolerated).max(lacking / 2.0);
                (share.at_least - more, share.at_most + more)
            }
            _ => (0.0, 0.0),
        };
        Self {
            low: if least > 0.0 { angle(least) } else { f64::NEG_INFINITY },
            high: if most < 1.0 { angle(most) } else { f64::INFINITY },
        }
    }

    /// How far outside an angle lies. Inside it is negative.
    pub(super) fn miss(self, angle: f64) -> f64 {
        (self.low - angle).max(angle - self.high)
    }

    /// Nothing but a run that says otherwise can tell against it.
    pub(super) fn is_absolute(self) -> bool {
        self.high == 0.0 || self.low == std::f64::consts::FRAC_PI_2
    }

    /// The margin that there is room for.
    pub(super) fn margin(self) -> f64 {
        let width = self.high.min(std::f64::consts::FRAC_PI_2) - self.low.max(0.0);
        MARGIN.min(0.3 * width)
    }

    pub(super) fn inner(self) -> Self {
        self.less(self.margin())
    }

    pub(super) fn less(self, by: f64) -> Self {
        Self { low: self.low + by, high: self.high - by }
    }
}

/// A band for each measure.
#[derive(Clone, Debug)]
pub(super) struct Goals(pub(super) Vec<Band>);

impl Goals {
    /// How far these angles are from meeting them all.
    pub(super) fn gap(&self, angles: impl IntoIterator<Item = f64>) -> f64 {
        let miss = |(band, angle): (&Band, f64)| band.miss(angle).max(0.0).powi(2);
        self.0.iter().zip(angles).map(miss).sum::<f64>().sqrt()
    }

    /// The bands to aim at. A rate that is in its band at `angles` need get no further in.
    pub(super) fn aims(&self, angles: &[f64], error: f64) -> Self {
        let aim = |(band, &angle): (&Band, &f64)| match band.inner() {
            inner if band.miss(angle) > 0.0 => inner,
            inner => Band {
                low: inner.low.min(angle - error).max(band.low),
                high: inner.high.max(angle + error).min(band.high),
            },
        };
        Self(self.0.iter().zip(angles).map(aim).collect())
    }

    /// These alone.
    pub(super) fn only(&self, kept: &[usize]) -> Self {
        let band = |(at, &band)| if kept.contains(&at) { band } else { Band::ANY };
        Self(self.0.iter().enumerate().map(band).collect())
    }
}
