//! `--knob`, and `sweep`.

use serde_json::{Value, json};

use crate::{assert_near, assert_says, deck, item};

/// A bet is won 2 times in 5 at the start, and the chance of getting rich has a closed form.
pub(crate) const RUIN: &str = "
knobs:
  stake: {value: 5, min: 1, max: 9}   # coins in hand
  luck: {value: 2, min: 1, max: 4}
  idle: {value: 1, min: 0, max: 3}
qualities:
  coin: {start: stake, min: 0, max: 10}
piles: {main: {hand: 1}}
cards:
  - {id: win, text: '{idle}', sticky: true, weight: luck, do: coin += 1}
  - {id: lose, sticky: true, weight: 3, do: coin -= 1}
endings:
  - {id: rich, when: coin == 10}
  - {id: ruined, when: coin == 0}
";

pub(crate) fn odds(stake: f64, luck: f64) -> f64 {
    let ratio: f64 = 3.0 / luck;
    if ratio == 1.0 { stake / 10.0 } else { (ratio.powf(stake) - 1.0) / (ratio.powi(10) - 1.0) }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn holds(interval: &Value, truth: f64) -> bool {
    (number(&interval[0])..=number(&interval[1])).contains(&truth)
}

#[test]
fn a_knob_on_the_command_line_plays_as_an_edit_does() {
    let edited = deck(&RUIN.replace("value: 5", "value: 8").replace("weight: 3", "weight: 2.5"));
    let turned = deck(RUIN).sim("--runs 200 --json --knob stake=8 --knob lose.weight=2.5").exits(0);
    assert_eq!(turned.out, edited.sim("--runs 200 --json").out);
    assert_says(&deck(RUIN).sim("--knob stake=10").exits(2).err, "a whole number from 1 to 9");
    assert_says(&deck(RUIN).draw("--knob steak=1").exits(2).err, "did you mean `stake`?");
}

#[test]
fn a_replay_command_repeats_the_knobs() {
    let desk = deck(&format!("{RUIN}expect: [{{always: coin < 9}}]"));
    assert_says(&desk.run("check deck.yaml --knob stake=8").exits(1).out, "--knob stake=8");
    let desk = deck(&RUIN.replace("endings:", "  - {id: brag, when: coin >= 9}\nendings:"));
    assert_says(
        &desk.run("why deck.yaml brag --runs 200 --knob stake=1").exits(0).out,
        "--knob stake=1",
    );
}

#[test]
fn each_point_and_each_change_holds_the_closed_form() {
    let swept = deck(RUIN)
        .run("sweep deck.yaml stake luck --runs 500 --points 9 --figure rich --json")
        .json();
    let points = swept["points"].as_array().unwrap();
    assert_eq!(points.len(), 36);
    let mut misses = 0;
    for point in points {
        let truth = odds(number(&point["knobs"]["stake"]), number(&point["knobs"]["luck"]));
        let rich = item(&point["figures"], "rich");
        assert_near(&rich["value"], truth, 0.08);
        misses += usize::from(!holds(&rich["interval"], truth));
        misses += usize::from(!holds(&rich["change_interval"], truth - odds(5.0, 2.0)));
    }
    assert!(misses <= 10, "{misses} of 72 intervals miss");
}

#[test]
fn a_point_is_what_sim_gives_at_any_number_of_threads() {
    let desk = deck(RUIN);
    let sweep = |threads| {
        desk.run(&format!(
            "sweep deck.yaml stake=3,7 --runs 333 --seed 4 --json --threads {threads}"
        ))
    };
    assert_eq!(sweep(1).out, sweep(3).out);
    let (swept, sim) =
        (sweep(2).json(), desk.sim("--runs 333 --seed 4 --knob stake=7 --json").json());
    let figures = &swept["points"][1]["figures"];
    assert_eq!(item(figures, "rich")["runs"], item(&sim["endings"], "rich")["runs"]);
    assert_eq!(item(figures, "turns")["value"], sim["turns"]["mean"]);
}

#[test]
fn knobs_are_ranked_by_their_effect() {
    let desk = deck(RUIN);
    let swept = desk.run("sweep deck.yaml --rank rich --runs 1000 --json").json();
    let ranking = swept["ranking"].as_array().unwrap();
    let order = Vec::from_iter(ranking.iter().map(|it| json!([it["name"], it["clear"]])));
    assert_eq!(order, [json!(["luck", true]), json!(["stake", true]), json!(["idle", false])]);
    assert_near(&ranking[0]["swing"], odds(5.0, 4.0) - odds(5.0, 1.0), 0.05);
    // The same dice give the same runs.
    assert_eq!(ranking[2]["swing"], 0.0);
    let text = desk.run("sweep deck.yaml --rank rich --runs 1000").exits(0).out;
    assert_says(&text, "`luck` does most to ending `rich`");
    assert_says(&text, "No more than noise could: idle.");
}

#[test]
fn the_terminal_keeps_to_its_width_and_marks_what_is_expected() {
    let desk = deck(&format!("{RUIN}expect: [{{ending: rich, at_least: 40%}}]"));
    for knobs in ["stake", "stake luck", "--rank turns", "lose.weight coin.start --figure rich"] {
        let text = desk.run(&format!("sweep deck.yaml {knobs} --runs 300")).exits(0).out;
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    }
    let text = desk.run("sweep deck.yaml stake=5,9 --figure rich --runs 300").out;
    let rows = Vec::from_iter(text.lines().filter(|line| line.contains('█')));
    assert!(rows[0].contains("5 now") && !rows[0].contains('✓') && rows[1].contains('✓'), "{text}");
}

#[test]
fn its_files_can_lie_in_the_decks_folder() {
    let desk = deck(&RUIN.replace("rich", "'=<b>'"));
    desk.run("sweep . stake=2..4:2 --runs 100 --out .").exits(0);
    let table = desk.read("sweep.csv");
    assert!(
        table.starts_with("knob,knob_value,kind,id,value,value_low,value_high,change,"),
        "{table}"
    );
    assert!(table.contains("\nstake,4.0,ending,'=<b>,"), "{table}");
    assert!(!desk.read("sweep.html").contains("=<b>"));
    assert_eq!(
        desk.run("sweep . stake=2..4:2 --runs 100 --json").exits(0).out,
        desk.read("sweep.json")
    );
}

#[test]
fn a_value_that_breaks_the_deck_is_told_of() {
    let desk =
        deck(&RUIN.replace("max: 10}", "max: 7}").replace("coin -= 1", "coin -= idle / idle"));
    let ran = desk.run("sweep deck.yaml stake=7..9 --runs 50 --turns 20").exits(0);
    assert_says(
        &ran.err,
        "does not load with `--knob stake=8` (and at 1 other point): `start` is 8",
    );
    desk.run("sweep deck.yaml stake=8,9 --runs 50 --turns 20").exits(2);
    let ran = desk.run("sweep deck.yaml idle --runs 50 --turns 20").exits(1);
    assert_says(&ran.err, "stopped on an error with `--knob idle=0`");
}

#[test]
fn a_wrong_call_says_what_to_write() {
    let desk = deck(RUIN);
    for (call, says) in [
        ("", "name one or two (stake, luck, idle)"),
        ("stake luck idle", "3 knobs cannot be drawn at once"),
        ("stake stake", "named twice"),
        ("stake=0..5", "from 1 to 9"),
        ("stake=1..5:0.5", "round it"),
        ("stake=1-5", "a range is written as `2..10`"),
        ("stake=1...5", "two points"),
        ("lose.weight=0..1:0.00001", "at most 10,000 points"),
        ("win.weight", "it is the knob `luck`"),
        ("stake --figure ritch", "did you mean `ending:rich`?"),
    ] {
        assert_says(&desk.run(&format!("sweep deck.yaml {call}")).exits(2).err, says);
    }
}
