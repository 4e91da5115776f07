//! What `world` and `world_start` draw, held to closed forms.

use statrs::distribution::{
    Binomial, ContinuousCDF, DiscreteCDF, Exp, LogNormal, Normal, Poisson, Triangular, Uniform,
};
use storydeck_engine::internal::{Driver, Host};
use storydeck_engine::{Deck, Fault, Playthrough, Setup, Status};

struct World;

impl Host for World {
    const RUNS_WORLD: bool = true;
}

fn deck(yaml: &str) -> Deck {
    storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().into_deck()
}

fn number(game: &Playthrough, quality: &str) -> f64 {
    game.get(quality).unwrap().as_number().unwrap()
}

fn started(setup: &Setup, seed: u64) -> Playthrough {
    let mut driver = Driver::new(setup.deck());
    driver.start(setup, seed, &mut World);
    driver.into_game()
}

/// What a call gives on each turn of one run.
fn draws(call: &str, turns: usize) -> Vec<f64> {
    let yaml =
        format!("{{qualities: {{x: 0.5}}, world: 'x = {call}', cards: [{{id: a, sticky: true}}]}}");
    let mut driver = Driver::resume(started(&Setup::new(&deck(&yaml)), 7));
    let draw = |_| {
        driver.turn(&mut World);
        assert_eq!(driver.game().status(), &Status::Playing, "{call}");
        number(driver.game(), "x")
    };
    (0..turns).map(draw).collect()
}

/// Holds the mean, the variance, and the share at or below some points, to four standard errors.
#[track_caller]
fn assert_follows(call: &str, [mean, variance]: [f64; 2], share_up_to: impl Fn(f64) -> f64) {
    const DRAWS: f64 = 40_000.0;
    let all = draws(call, DRAWS as usize);
    let average = |of: &dyn Fn(f64) -> f64| all.iter().map(|&it| of(it)).sum::<f64>() / DRAWS;
    let near = |what: &str, seen: f64, wanted: f64, spread: f64| {
        let slack = 4.0 * (spread / DRAWS).sqrt();
        assert!((seen - wanted).abs() <= slack, "{what} of {call}: {seen}, not {wanted} ± {slack}");
    };
    near("mean", average(&|it| it - mean), 0.0, variance);
    let fourth = average(&|it| (it - mean).powi(4));
    near("variance", average(&|it| (it - mean).powi(2)), variance, fourth - variance * variance);
    for sds in [-3.0, -1.5, 0.0, 1.5, 3.0] {
        let point = mean + sds * variance.sqrt();
        let (seen, share) = (average(&|it| f64::from(it <= point)), share_up_to(point));
        near(&format!("share up to {point}"), seen, share, share * (1.0 - share));
    }
}

#[test]
fn each_measure_has_its_moments_and_its_tails() {
    assert_follows("normal(10, 2)", [10.0, 4.0], |x| Normal::new(10.0, 2.0).unwrap().cdf(x));
    assert_follows("uniform(-1, 5)", [2.0, 3.0], |x| Uniform::new(-1.0, 5.0).unwrap().cdf(x));
    assert_follows("exponential(4)", [4.0, 16.0], |x| Exp::new(0.25).unwrap().cdf(x));
    let triangle = Triangular::new(0.0, 9.0, 3.0).unwrap();
    assert_follows("triangular(0, 3, 9)", [4.0, 3.5], |x| triangle.cdf(x));
    let spread = 1.25f64.ln();
    let skewed = LogNormal::new(10f64.ln() - spread / 2.0, spread.sqrt()).unwrap();
    assert_follows("lognormal(10, 5)", [10.0, 25.0], |x| skewed.cdf(x));
}

#[test]
fn each_count_has_its_moments_and_its_tails() {
    let up_to = |x: f64, cdf: &dyn Fn(u64) -> f64| if x < 0.0 { 0.0 } else { cdf(x as u64) };
    // Each has one sampler for small means and another for large.
    for mean in [0.3, 5.0, 400.0] {
        let law = Poisson::new(mean).unwrap();
        assert_follows(&format!("poisson({mean})"), [mean; 2], |x| up_to(x, &|k| law.cdf(k)));
    }
    for (tries, odds) in [(10.0, 0.3), (500.0, 0.8)] {
        let (law, mean) = (Binomial::new(odds, tries as u64).unwrap(), tries * odds);
        let call = format!("binomial({tries}, {odds})");
        assert_follows(&call, [mean, mean * (1.0 - odds)], |x| up_to(x, &|k| law.cdf(k)));
    }
}

#[test]
fn rounding_a_draw_leaves_its_mean_where_it_was() {
    let mean = |call| draws(call, 10_000).iter().sum::<f64>() / 10_000.0;
    assert!(mean("round(normal(0, 1))").abs() < 0.05);
    assert!((mean("floor(normal(0, 1))") + 0.5).abs() < 0.05);
}

/// A new release of `rand_distr` that fails this changes every seeded run.
#[test]
fn a_seed_draws_what_it_always_has() {
    let pinned = [
        ("normal(0, 1)", [0.11763901107478032, -1.059901894381402]),
        ("lognormal(10, 5)", [9.455378366515587, 5.421302443641812]),
        ("uniform(0, 1)", [0.5773459072213023, 0.26419113880781464]),
        ("triangular(0, 3, 9)", [4.222624045561237, 2.6707977736644524]),
        ("exponential(1)", [0.30130819857669744, 0.8517732519599824]),
        ("poisson(5)", [5.0, 7.0]),
        ("poisson(400)", [402.0, 378.0]),
        ("binomial(10, 0.3)", [3.0, 2.0]),
        ("binomial(500, 0.8)", [396.0, 404.0]),
    ];
    for (call, wanted) in pinned {
        let drawn = draws(call, 2);
        // The platform's `exp` and `ln` may differ in their last digit.
        let is_same = drawn.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-12);
        assert!(is_same, "{call}: {drawn:?}");
    }
}

#[test]
fn a_distribution_with_no_spread_gives_its_one_value() {
    let calls = [
        ("normal(3, 0)", 3.0),
        ("lognormal(3, 0)", 3.0),
        ("uniform(3, 3)", 3.0),
        ("triangular(3, 3, 3)", 3.0),
        ("binomial(3.9, 1)", 3.0),
        ("binomial(3, 0)", 0.0),
        ("binomial(0, 0.5)", 0.0),
        ("poisson(0)", 0.0),
        ("exponential(0)", 0.0),
    ];
    calls.iter().for_each(|&(call, only)| assert_eq!(draws(call, 3), [only; 3], "{call}"));
}

#[test]
fn the_largest_and_the_smallest_arguments_give_what_they_should() {
    let (trillion, tiny) = ("1000000000000", format!("0.{}1", "0".repeat(300)));
    let huge = format!("1{}", "0".repeat(99));
    let calls = [
        (format!("poisson({trillion})"), 0.999e12..=1.001e12),
        (format!("poisson({tiny})"), 0.0..=0.0),
        (format!("binomial({trillion}, 0.5)"), 0.499e12..=0.501e12),
        (format!("binomial({trillion}, 0.999999999999)"), 1e12 - 20.0..=1e12),
        (format!("binomial({trillion}, {tiny})"), 0.0..=0.0),
        (format!("normal({huge}, {huge})"), -1e100..=1e100),
        (format!("lognormal(1, {huge})"), 1e-150..=1.0),
        (format!("exponential({tiny})"), 1e-310..=1e-150),
        (format!("triangular(-{huge}, {huge}, {huge})"), -1e99..=1e99),
        (format!("uniform(0, {tiny})"), 1e-310..=1e-301),
    ];
    for (call, range) in calls {
        assert!(draws(&call, 300).iter().all(|it| range.contains(it)), "{call}");
    }
}

#[test]
fn an_argument_that_turns_out_bad_is_an_error_of_the_run() {
    let yaml = "{qualities: {x: -1}, world_start: 'x = poisson(x)', cards: [{id: a}]}";
    let Status::Failed(error) = started(&Setup::new(&deck(yaml)), 0).status().clone() else {
        panic!("it did not fail");
    };
    assert_eq!((error.fault, &*error.site), (Fault::BadDistribution, "the deck's `world_start`"));
    assert_eq!(&yaml[error.span.start as usize..error.span.end as usize], "x = poisson(x)");
}

const PURSE: &str = "
qualities: {coin: 1, debt: 0, luck: 0.5, rich: false}
world_start:
  - coin = 10 + poisson(5); debt = 2 * coin
  - {if: coin > 9, do: rich = true, else: debt += 1}
  - luck = uniform(0, 1)
cards: [{id: a}]";

#[test]
fn a_set_quality_keeps_its_value_and_shifts_no_other_draw() {
    let setup = Setup::new(&deck(PURSE));
    let (drawn, set) = (started(&setup, 3), started(&setup.set("coin", 4).unwrap(), 3));
    assert!(number(&drawn, "coin") >= 10.0 && drawn.get("rich") == Ok(true.into()));
    assert_eq!(number(&drawn, "debt"), 2.0 * number(&drawn, "coin"));
    assert_eq!([number(&set, "coin"), number(&set, "debt")], [4.0, 9.0]);
    assert_eq!(number(&set, "luck"), number(&drawn, "luck"));
}

#[test]
fn one_draw_in_world_shifts_no_later_one() {
    assert_eq!(
        draws("0 * poisson(1) + uniform(0, 1)", 9),
        draws("0 * poisson(9) + uniform(0, 1)", 9)
    );
}
