//! Distributions, as the compiler and a game see them.

use crate::*;

/// The code, message and hint of the only thing that is wrong with a deck.
#[track_caller]
fn fault(keys: &str) -> Option<(&'static str, String)> {
    let yaml = format!("qualities: {{coin: 0, rain: 0.5}}\ncards: [{{id: a}}]\n{keys}");
    let faults = match storydeck_formats::from_yaml("deck.yaml", &yaml) {
        Ok(loaded) => loaded.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    };
    assert!(faults.len() <= 1, "{faults:?}");
    faults.first().map(|it| (it.code, format!("{}; {}", it.message, it.hint)))
}

#[test]
fn a_game_runs_neither_world_start_nor_world() {
    let mut game = start(
        "{qualities: {coin: 3}, world_start: 'coin = 9 + poisson(5)',
          world: 'coin = 9 + poisson(5)', cards: [{id: work, do: coin += 1}]}",
    );
    game.spend_turn("work");
    assert_eq!(game.number("coin"), 4.0);
}

#[test]
fn a_distribution_elsewhere_is_refused_with_a_pointer_to_dice() {
    for keys in ["each_turn: coin = poisson(2)", "endings: [{id: e, when: 'normal(0, 1) > 2'}]"] {
        let (code, words) = fault(keys).unwrap();
        assert!(code == "misplaced-dice" && words.contains("`random(low, high)`"), "{words}");
    }
}

#[test]
fn constant_arguments_that_a_distribution_cannot_take_are_refused() {
    let calls = [
        ("normal(coin, -1)", "an `sd` of 0 or more"),
        ("lognormal(0, coin)", "a `mean` above 0"),
        ("uniform(3, 2)", "not above its `high`"),
        ("triangular(0, 9, 3)", "in rising order"),
        ("triangular(5, coin, 3)", "in rising order"),
        ("exponential(1 - 2)", "a `mean` of 0 or more"),
        ("poisson(2000000000000)", "at most a trillion"),
        ("binomial(coin, 30)", "`odds` from 0 to 1"),
        ("binomial(-1, 0.5)", "0 `tries` or more"),
        ("normal(3)", "write it as `normal(mean, sd)`"),
        ("poison(3)", "did you mean `poisson`?"),
        ("lognormal(cion, 1)", "did you mean `coin`?"),
    ];
    for (call, phrase) in calls {
        let (_, words) = fault(&format!("world: 'rain = {call}'")).expect(call);
        assert!(words.contains(phrase), "{call}: {words}");
    }
}

#[test]
fn a_draw_that_a_whole_number_would_round_down_is_a_warning() {
    let code = |effect| fault(&format!("world_start: '{effect}'")).map(|(code, _)| code);
    for biased in ["coin += normal(0, 1)", "coin = max(0, 2 * uniform(0, 9))"] {
        assert_eq!(code(biased), Some("fraction-lost"), "{biased}");
    }
    let sound = [
        "coin += round(normal(0, 1))",
        "coin = floor(uniform(0, 9))",
        "coin = poisson(exponential(2))",
        "coin += normal(0, 1) > 1",
        "rain += normal(0, 1)",
    ];
    sound.into_iter().for_each(|effect| assert_eq!(code(effect), None, "{effect}"));
}

#[test]
fn a_deck_may_use_the_names_of_these_functions_for_its_own() {
    let mut game = start(
        "{qualities: {uniform: 2, round: 0, mode: {values: [easy, normal]}},
          world: 'uniform = round(uniform(0, uniform))',
          cards: [{id: a, when: mode != normal, do: round = round(uniform / 4) + round(-1.5)}]}",
    );
    game.take("a");
    assert_eq!(game.number("round"), 0.0);
}
