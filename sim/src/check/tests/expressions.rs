//! Holds the ranges of random expressions to every value that the engine gives them.

use storydeck_engine::Setup;
use storydeck_engine::internal::compiled::{Eval, Op};
use storydeck_engine::internal::{Driver, tables};

use super::proofs::{with_prover, yaml};
use crate::check::proof::Local;
use crate::player::PlayerDice;

const NUMBERS: [&str; 15] = [
    "(N + N)",
    "(N - N)",
    "(N * N)",
    "(N / N)",
    "(N % N)",
    "(-N)",
    "abs(N)",
    "floor(N)",
    "min(N, N)",
    "max(N, N)",
    "(T)",
    "L",
    "L",
    "L",
    "L",
];
const TESTS: [&str; 12] = [
    "N ? N",
    "L ? L",
    "L ? K",
    "L ? K",
    "(T and T)",
    "(T and T and T)",
    "(T or T)",
    "(not T)",
    "N in [K, K, L]",
    "L not in [K, K]",
    "high",
    "(L)",
];

/// Spells out a number, a test, a leaf, a constant or a comparison, by its letter.
fn spell(letter: char, depth: u32, dice: &mut PlayerDice) -> String {
    let forms: &[&str] = match letter {
        'N' if depth > 0 => &NUMBERS,
        'T' if depth > 0 => &TESTS,
        'T' => &TESTS[1..4],
        'N' | 'L' => &["x", "x", "y", "y", "sum", "K"],
        'K' => &["0", "1", "2", "3", "0.5", "(-2)"],
        '?' => &["==", "!=", "<", "<=", ">", ">="],
        _ => return letter.into(),
    };
    forms[dice.pick(forms.len())]
        .chars()
        .map(|it| spell(it, depth.saturating_sub(1), dice))
        .collect()
}

/// Gives how many values were ruled out, and how many tests were shown never to hold or to fail.
fn hold_expressions(seed: u64, [x, y]: [[i32; 2]; 2]) -> [usize; 2] {
    let dice = &mut PlayerDice::for_run(seed, 0).0;
    let effects = ['N', 'T'].repeat(20).into_iter().map(|it| spell(it, 3, dice));
    let effects = Vec::from_iter(effects);
    let text = format!(
        "qualities:
  x: {{start: {}, min: {0}, max: {}}}
  y: {{start: {}, min: {2}, max: {}}}
  sum: {{is: x + y}}
  high: {{is: x > 1 and y > 1}}
  out: 0.5
cards: [{{id: card, do: ['out = {}']}}]",
        x[0],
        x[1],
        y[0],
        y[1],
        effects.join("', 'out = ")
    );
    let deck = yaml(&text);
    let pairs = (x[0]..=x[1]).flat_map(|x| (y[0]..=y[1]).map(move |y| (x, y)));
    let games = pairs.map(|(x, y)| Setup::new(&deck).set("x", x)?.set("y", y)?.start());
    let games = Vec::from_iter(games.map(|game| Driver::resume(game.unwrap())));
    let nodes = tables(&deck).ops.iter().filter_map(|op| match *op {
        Op::Set(_, node) => Some(node),
        _ => None,
    });
    with_prover(&Setup::new(&deck), |_, prover| {
        let (mut ranges, mut proven) = (prover.declared(), [0; 2]);
        for (node, written) in nodes.zip(&effects) {
            let range = ranges.number(node, &Local::default());
            let may = [false, true].map(|wanted| ranges.allows(&[(node, wanted)]));
            for game in &games {
                let Ok(number) = Eval::new(tables(&deck), &game.state().values).number(node) else {
                    continue;
                };
                let is_held = range.is_some_and(|it| it.contains(number));
                assert!(is_held && may[usize::from(number != 0.0)], "{written}: {x:?} {y:?}");
            }
            let probes = (-40..40).map(|halves| f64::from(halves) / 2.0);
            proven[0] +=
                probes.filter(|&it| !range.is_some_and(|range| range.contains(it))).count();
            proven[1] += may.iter().filter(|may| !**may).count();
        }
        proven
    })
}

#[test]
fn the_range_of_an_expression_holds_each_of_its_values_and_little_else() {
    let spans = [[0, 0], [2, 2], [0, 1], [0, 3], [-2, 2], [1, 4], [-3, -1], [-9, 14]];
    let all = (0..64).map(|at| hold_expressions(at as u64, [spans[at % 8], spans[at / 8]]));
    assert_eq!(all.fold([0; 2], |[a, b], [c, d]| [a + c, b + d]), [177_318, 1245]);
}
