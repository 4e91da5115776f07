//! All that a distribution can give, when its arguments are known only as ranges.

use storydeck_engine::internal::model::{Compare, Distribution, Sampling};

use super::range::Range;

/// `None` if the draw can only fail.
pub(super) fn support(of: Distribution, arguments: [Range; 3]) -> Option<Range> {
    use Distribution::*;
    let [a, b, c] = arguments;
    if of.flaw(arguments.map(|it| it.single())).is_some() {
        return None;
    }
    let (zero, above_zero) =
        (Range::just(0.0), Range::between(0f64.next_up(), f64::INFINITY, false));
    let from_zero = |high: f64| Range::between(0.0, high, of.counts());
    Some(match of {
        Normal | LogNormal if b.high <= 0.0 => a,
        Normal => Range::ANY,
        LogNormal => above_zero,
        Exponential | Poisson if a.high <= 0.0 => zero,
        Exponential if a.low > 0.0 => above_zero,
        Exponential | Poisson => from_zero(f64::INFINITY),
        Binomial if b.high <= 0.0 => zero,
        Binomial if b.low >= 1.0 => a.floor(),
        Binomial => from_zero(a.passing(Compare::AtLeast, zero)?.high),
        Uniform | Triangular => {
            let (low, high) = (a.low, if of == Uniform { b.high } else { c.high });
            // The ends themselves are given only when they meet, or nearly.
            let may_meet = a.high.next_up() >= if of == Uniform { b.low } else { c.low };
            match Sampling::new(Uniform, [low, high, 0.0]).filter(|_| !may_meet) {
                Some(widest) => Range::between(widest.support()[0], widest.support()[1], false),
                None => Range::between(low, high, false),
            }
        }
    })
}
