//! What a check says of decks that draw from distributions.

use storydeck_engine::Setup;
use storydeck_sim::{Check, Checked, Finding, Level, Move, Target};

fn setup(yaml: &str) -> Setup {
    Setup::new(storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().deck())
}

fn run(setup: Setup) -> Checked {
    Check::new(setup).turns(30).run().unwrap()
}

fn check(yaml: &str) -> Checked {
    run(setup(yaml))
}

fn card(checked: &Checked, name: &str) -> Target {
    Target::Card(checked.deck.card(name).unwrap().id())
}

fn verdicts<const N: usize>(checked: &Checked, cards: [&str; N]) -> [&'static str; N] {
    cards.map(|name| checked.verdict(card(checked, name)).name())
}

fn errors(checked: &Checked) -> Vec<&Finding> {
    checked.findings.iter().filter(|finding| finding.level == Level::Error).collect()
}

/// A deck with one card behind each test. An external `x` leaves the exhaustive search no proof.
fn behind(declared: &str, key: &str, effect: &str, [near, never]: [&str; 2]) -> Checked {
    check(&format!(
        "qualities: {{x: {declared}}}
{key}: '{effect}'
cards:
- {{id: wait, sticky: true}}
- {{id: tail, when: '{near}'}}
- {{id: never, when: '{never}'}}"
    ))
}

#[test]
fn a_far_tail_is_reached_and_what_lies_outside_the_support_is_not() {
    let cases = [
        ("0", "x = poisson(2)", ["x == 5000", "x < 0"]),
        ("0", "x = binomial(1000, 0.01)", ["x == 1000", "x > 1000"]),
        ("0", "x = floor(uniform(0, 1000000))", ["x == 999999", "x == 1000000"]),
        ("0.5", "x = normal(0, 1)", ["x < -50 and x > -50.001", "x > 3 and x < 2"]),
        ("0.5", "x = exponential(1)", ["x > 900", "x <= 0"]),
        ("0.5", "x = lognormal(1, 0.1)", ["x < 0.001", "x <= 0"]),
        ("0.5", "x = triangular(0, 1, 9)", ["x > 8.9999", "x >= 9"]),
        ("0", "x = normal(0, 1) > 40", ["x == 1", "x == 2"]),
    ];
    for (start, effect, tests) in cases {
        for key in ["world", "world_start"] {
            let checked = behind(start, key, effect, tests);
            assert_eq!(
                verdicts(&checked, ["tail", "never"]),
                ["reached", "unreachable"],
                "{effect}"
            );
            assert!(
                checked.is_exhaustive && checked.route(card(&checked, "tail")).is_some(),
                "{effect}"
            );
        }
    }
}

#[test]
fn a_search_that_did_not_list_a_support_does_not_claim_to_be_whole() {
    let cases = [
        ("0", "x += poisson(0.001)", ["x == 700", "x < 0"]),
        ("0.5", "x = abs(normal(0, 1))", ["2 * x > 80", "x < 0"]),
        ("0.5", "x = exponential(1) + exponential(1)", ["x > 300", "x < 0"]),
    ];
    for (start, effect, tests) in cases {
        let checked = behind(start, "world", effect, tests);
        assert_eq!(verdicts(&checked, ["tail", "never"]), ["reached", "unreachable"], "{effect}");
        assert!(!checked.is_exhaustive, "{effect}");
    }
}

#[test]
fn guided_search_reaches_a_tail_deep_in_a_deck_too_large_to_finish() {
    let noise: String = (0..44).map(|at| format!("- {{id: noise{at}}}\n")).collect();
    let checked = check(&format!(
        "qualities: {{river: 0.5, depth: 0}}
world: 'river = normal(2, 1)'
cards:
- {{id: dig, sticky: true, do: depth += 1}}
- {{id: flood, when: depth >= 25 and river > 60 and river < 60.5}}
{noise}"
    ));
    let route = checked.route(card(&checked, "flood")).unwrap();
    let is_flood = |made: &Move| matches!(made, Move::Sample("normal", it) if *it > 60.0);
    assert!(!checked.is_exhaustive && route.turns.iter().flatten().any(is_flood));
}

#[test]
fn an_ending_that_only_a_tail_can_bring_rules_out_dead_ends_and_soft_locks() {
    for cards in ["[{id: wait, sticky: true}]", "[{id: once}]"] {
        let checked = check(&format!(
            "qualities: {{x: 0.5}}
world: 'x = normal(0, 1) * normal(0, 1)'
endings: [{{id: freak, when: x * x * x == 1234567}}]
cards: {cards}"
        ));
        assert_eq!(errors(&checked), Vec::<&Finding>::new());
    }
}

const TOLL: &str = "
qualities: {coin: {start: 9, min: 0, max: 20}}
world_start: coin = 2 + poisson(6)
endings: [{id: across}]
cards:
- {id: pay, when: coin >= 4, end: across}
- {id: beg, when: coin < 2}
- {id: wait, sticky: true}";

#[test]
fn a_start_that_is_lost_is_a_soft_lock_and_the_declared_start_is_no_start() {
    let checked = check(&TOLL.replace("start: 9", "start: 0"));
    assert_eq!(verdicts(&checked, ["pay", "beg"]), ["reached", "unreachable"]);
    let lock = checked.findings.iter().find(|finding| finding.code == "soft-lock").unwrap();
    assert!(lock.message.starts_with("from a start that `world_start` can give"), "{lock:?}");
    let start = &lock.route.as_ref().unwrap().turns[0];
    assert!(matches!(start[..], [Move::Sample("poisson", 0.0 | 1.0)]), "{start:?}");
    assert!(checked.findings.iter().all(|finding| finding.code != "never-written"));
}

#[test]
fn a_set_quality_is_checked_at_that_value_alone() {
    let checked = run(setup(TOLL).set("coin", 1).unwrap());
    assert_eq!(verdicts(&checked, ["pay", "beg"]), ["unreachable", "reached"]);
}

#[test]
fn a_loss_is_blamed_on_the_pick_or_on_the_draw_that_made_it() {
    let lock = |sale: &str, storm: &str| {
        let checked = check(&format!(
            "qualities: {{boat: true, wind: 0.5, tide: 0.5, fog: 0.5}}
world: ['wind = normal(0, 1); tide += normal(0, 1); fog += normal(0, 1)', {storm}]
endings: [{{id: away}}]
cards:
- {{id: wait, sticky: true}}
- {{id: sell, do: boat = {sale}}}
- {{id: sail, when: boat and turn > 3 and tide + fog < 99, end: away}}"
        ));
        errors(&checked)[0].message.clone()
    };
    assert!(lock("false", "").starts_with("after card `sell`,"));
    let message = lock("boat", "{if: wind > 1, do: boat = false}");
    assert!(message.starts_with("after an unlucky draw from `normal` in `world`,"), "{message}");
}

#[test]
fn an_argument_that_a_tail_makes_bad_is_found() {
    let yaml = "{qualities: {rain: 0.5, drops: 0}, cards: [{id: a, sticky: true, text: '{drops}'}],
        world: 'rain = normal(30, 1); drops = poisson(rain)'}";
    assert_eq!(errors(&check(yaml))[0].code, "run-error");
    assert!(errors(&check(&yaml.replace("(rain)", "(max(0, rain))"))).is_empty());
}
