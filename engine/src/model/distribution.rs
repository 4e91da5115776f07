//! The distributions that stand in for a game, and the values that each can give.

/// The largest argument of `poisson` and `binomial`, whose samplers lose precision beyond it.
const MOST_COUNTED: f64 = 1e12;

/// The largest argument of the others.
const MOST_MEASURED: f64 = 1e100;

/// Where a tail is cut, so that no draw overflows. No sampler comes near it.
const FURTHEST: f64 = 1e150;

/// A function that `world` and `world_start` can draw from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "`form` gives each as it is written")]
pub enum Distribution {
    Normal,
    LogNormal,
    Uniform,
    Triangular,
    Exponential,
    Poisson,
    Binomial,
}

impl Distribution {
    /// Every one.
    pub const ALL: [Self; 7] = [
        Self::Normal,
        Self::LogNormal,
        Self::Uniform,
        Self::Triangular,
        Self::Exponential,
        Self::Poisson,
        Self::Binomial,
    ];

    /// A call of it, with its arguments named.
    pub fn form(self) -> &'static str {
        match self {
            Self::Normal => "normal(mean, sd)",
            Self::LogNormal => "lognormal(mean, sd)",
            Self::Uniform => "uniform(low, high)",
            Self::Triangular => "triangular(low, likeliest, high)",
            Self::Exponential => "exponential(mean)",
            Self::Poisson => "poisson(mean)",
            Self::Binomial => "binomial(tries, odds)",
        }
    }

    /// What a deck calls it.
    pub fn name(self) -> &'static str {
        self.form().split('(').next().unwrap_or_default()
    }

    /// The one that a deck calls this.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// How many arguments it takes.
    pub fn arity(self) -> usize {
        self.form().split(',').count()
    }

    /// Whether it gives whole numbers.
    pub fn counts(self) -> bool {
        matches!(self, Self::Poisson | Self::Binomial)
    }

    /// What is wrong with these arguments, whatever those that are not known may be.
    pub fn flaw(self, arguments: [Option<f64>; 3]) -> Option<&'static str> {
        // NaN fails every test below.
        let [a, b, c] = arguments.map(|it| it.unwrap_or(f64::NAN));
        let size = a.abs().max(b.abs()).max(c.abs());
        Some(match self {
            Self::Normal | Self::LogNormal if b < 0.0 => "an `sd` of 0 or more",
            Self::LogNormal if a <= 0.0 => "a `mean` above 0",
            Self::LogNormal if b / a > MOST_MEASURED => "an `sd` of at most 1e100 times its `mean`",
            Self::Uniform if a > b => "a `low` that is not above its `high`",
            Self::Triangular if a > b || b > c || a > c => "its three values in rising order",
            Self::Exponential | Self::Poisson if a < 0.0 => "a `mean` of 0 or more",
            Self::Binomial if a < 0.0 => "0 `tries` or more",
            Self::Binomial if b.clamp(0.0, 1.0) != b && !b.is_nan() => "`odds` from 0 to 1",
            _ if self.counts() && size > MOST_COUNTED => "values of at most a trillion",
            _ if size > MOST_MEASURED => "values of at most 1e100",
            _ => return None,
        })
    }
}

/// A distribution with arguments that it can take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sampling {
    /// What is drawn from.
    pub distribution: Distribution,
    /// As written, and then 0.
    pub arguments: [f64; 3],
}

impl Sampling {
    /// `None` if the arguments have a [flaw](Distribution::flaw).
    pub fn new(distribution: Distribution, arguments: [f64; 3]) -> Option<Self> {
        distribution.flaw(arguments.map(Some)).is_none().then_some(Self { distribution, arguments })
    }

    /// The least and the greatest value that it gives. It can give all that lies between, or all
    /// that is whole if it [counts](Distribution::counts).
    pub fn support(&self) -> [f64; 2] {
        use Distribution::*;
        // An end has odds of 0, and `floor(uniform(0, 3))` must never be 3.
        let inside = |low: f64, high: f64| match low.next_up() < high {
            true => [low.next_up(), high.next_down()],
            false => [low; 2],
        };
        match (self.distribution, self.arguments) {
            (Normal | LogNormal, [only, 0.0, _]) => [only; 2],
            (Exponential | Poisson, [0.0, ..]) | (Binomial, [_, 0.0, _]) => [0.0; 2],
            (Binomial, [tries, 1.0, _]) => [tries.floor(); 2],
            (Binomial, [tries, ..]) => [0.0, tries.floor()],
            (Normal, _) => [-FURTHEST, FURTHEST],
            (LogNormal | Exponential, _) => [FURTHEST.recip(), FURTHEST],
            (Poisson, _) => [0.0, FURTHEST],
            (Uniform, [low, high, _]) | (Triangular, [low, _, high]) => inside(low, high),
        }
    }

    /// Whether it can give this.
    pub fn can_give(&self, number: f64) -> bool {
        self.nearest(number) == number
    }

    /// The value nearest to this that it can give.
    pub fn nearest(&self, number: f64) -> f64 {
        let [low, high] = self.support();
        let number = if self.distribution.counts() { number.round() } else { number };
        number.max(low).min(high) + 0.0
    }

    /// Its mean and its standard deviation.
    pub fn moments(&self) -> [f64; 2] {
        use Distribution::*;
        let [a, b, c] = self.arguments;
        match self.distribution {
            Normal | LogNormal => [a, b],
            Uniform => [(a + b) / 2.0, (b - a) / 12f64.sqrt()],
            Triangular => {
                let (peak, width) = (b - a, c - a);
                [(a + b + c) / 3.0, ((width * width - peak * (width - peak)) / 18.0).sqrt()]
            }
            Exponential => [a, a],
            Poisson => [a, a.sqrt()],
            Binomial => [a.floor() * b, (a.floor() * b * (1.0 - b)).sqrt()],
        }
    }

    /// A draw or an argument as it is told, without the digits that say nothing to a reader.
    pub fn brief(number: f64) -> f64 {
        let is_ordinary = (1e-3..1e9).contains(&number.abs());
        (if is_ordinary { (number * 1e6).round() / 1e6 } else { number }) + 0.0
    }

    /// A value that it can give, at or near its mean.
    pub fn middle(&self) -> f64 {
        self.nearest(self.moments()[0])
    }
}

impl std::fmt::Display for Sampling {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let arguments = self.arguments.iter().take(self.distribution.arity());
        let arguments: Vec<_> = arguments.map(|&it| Self::brief(it).to_string()).collect();
        write!(f, "{}({})", self.distribution.name(), arguments.join(", "))
    }
}
