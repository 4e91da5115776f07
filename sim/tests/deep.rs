//! The deepest decks that are allowed fit the 2 MB stack of an ordinary thread, even with no
//! optimisation: `CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo test -p storydeck-sim --test deep`.

use std::path::Path;

use storydeck_engine::{Deck, Playthrough, Setup};
use storydeck_sim::{Check, Simulation};

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    format!("{}{middle}{}", open.repeat(depth), close.repeat(depth))
}

/// Each bracket holds all the levels that one can, and the last has every operator.
fn deepest() -> String {
    let sum = format!("a{}", " + a".repeat(500));
    nested("a < 0 or a > 0 and round(", &sum, ") not in [1, 0]", 100)
}

fn load_and_play(path: &Path) -> Deck {
    let deck = Deck::from_bytes(&storydeck_formats::load(path).unwrap().to_bytes()).unwrap();
    let mut game = Playthrough::new(&deck, 0).unwrap();
    for card in deck.cards() {
        game.explain(card.id()).unwrap();
        game.text(card.id()).unwrap();
    }
    if game.choices().is_empty() {
        game.play_top("main").unwrap();
    }
    for _ in 0..100 {
        let Some(offered) = game.choices().first().copied() else { break };
        game.choose(offered.choice).unwrap();
    }
    Playthrough::restore(&deck, &game.save().unwrap()).unwrap();

    let results = Simulation::new(Setup::new(&deck)).runs(2).turns(2).run().unwrap();
    assert_eq!(results.failures, []);
    deck
}

fn on_a_small_stack<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

fn assert_fits(files: &[(&str, &str)]) -> Deck {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    on_a_small_stack(move || load_and_play(folder.path()))
}

#[test]
fn a_proof() {
    let cards =
        format!("[{{id: x, do: [{{if: '{}', do: a += 1}}]}}, {{id: y, when: a < 0}}]", deepest());
    let deck = assert_fits(&[("deck.yaml", &format!("{{qualities: {{a: 1}}, cards: {cards}}}"))]);
    let checked = on_a_small_stack(move || Check::new(Setup::new(&deck)).run().unwrap());
    let verdicts = Vec::from_iter(checked.verdicts.iter().map(|it| it.1.name()));
    assert_eq!(verdicts, ["reached", "unreachable"]);
}

#[test]
fn a_condition() {
    let cards = format!("[{{id: x, when: '{}'}}, {{id: y}}]", deepest());
    assert_fits(&[("deck.yaml", &format!("{{qualities: {{a: 1}}, cards: {cards}}}"))]);
}

#[test]
fn a_value_in_text_in_outcomes() {
    let text = nested("{if a > 0: ", &format!("{{{}}}", deepest()), "}", 99);
    let body = nested("outcomes: [{", &format!("text: '{text}'"), "}]", 100);
    assert_fits(&[("deck.yaml", &format!("{{qualities: {{a: 1}}, cards: [{{id: x, {body}}}]}}"))]);
}

#[test]
fn twine() {
    let script =
        format!("<<set $a to $a{}>><<run {}$a++>>", " + $a".repeat(190), "if ($a) ".repeat(190));
    let page = nested("<<if $a>>", &script, "<</if>>", 59);
    assert_fits(&[("story.tw", &format!(":: Start\n<<set $a to random(1, 1)>>{page}[[Start]]"))]);
}

#[test]
fn dendry() {
    let script = "var t = Q.a; for (var i = 0; i < 440; i++) t = t + Q.a; Q.a = t";
    let scene = format!(
        "title: A\non-arrival: {{! {script} !}}\n\n- @end\n\n@end\ntitle: B\nview-if: {}\ngame-over: true",
        nested("(", "1", ")", 249)
    );
    assert_fits(&[("info.dry", "title: A\nauthor: B\n"), ("root.scene.dry", &scene)]);
}
