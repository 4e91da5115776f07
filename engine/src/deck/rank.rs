//! How each salience key is written into a [`Rank`].

use super::Rank;
use crate::model::Salience;

/// The bits that a key takes. With the urgent bit, all four fill a rank exactly.
pub const fn width(key: Salience) -> u8 {
    match key {
        Salience::Priority => 64,
        Salience::Specificity => 12,
        Salience::Freshness => 28,
        Salience::Order => 23,
    }
}

const fn most(key: Salience) -> Rank {
    (1 << width(key)) - 1
}

/// Reorders a float's bits so that they compare as the float does.
pub(crate) fn priority(priority: f64) -> Rank {
    let bits = (priority + 0.0).to_bits();
    Rank::from(if bits >> 63 == 1 { !bits } else { bits | 1 << 63 })
}

pub(crate) fn specificity(tests: u32) -> Rank {
    Rank::from(tests).min(most(Salience::Specificity))
}

/// `age` is how many plays ago the card was last played, if it ever was.
pub(crate) fn freshness(age: Option<u64>) -> Rank {
    let never = most(Salience::Freshness);
    age.map_or(never, |age| Rank::from(age).min(never - 1))
}

pub(crate) fn order(written: u32) -> Rank {
    most(Salience::Order).saturating_sub(written.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn priorities_keep_their_order_across_zero() {
        let rising = [-1e300, -2.0, -0.5, 0.0, 1e-300, 1.0, 1.5, 1e300].map(super::priority);
        assert!(rising.is_sorted_by(|a, b| a < b));
        assert_eq!(super::priority(-0.0), super::priority(0.0));
    }
}
