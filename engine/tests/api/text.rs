//! Text with values, conditional parts and variants.

use crate::{Player, assert_rate, start};

/// What a card with this text says on each of its first plays.
fn readings(text: &str, plays: usize) -> Vec<String> {
    let mut game = start(&format!(
        "qualities: {{coin: 3, name: Ishbel, place: {{values: [quay]}}, trust: {{levels: {{wary: 0}}}}}}
cards: [{{id: a, sticky: true, text: '{text}'}}]"
    ));
    let read = |_| {
        let preview = game.text("a").unwrap().unwrap();
        game.take("a");
        assert_eq!(game.said().concat(), preview);
        game.pass();
        preview
    };
    (0..plays).map(read).collect()
}

#[test]
fn braces_show_values_and_conditional_parts() {
    for (text, expected) in [
        ("{name} has {coin * 2} at the {place}, {level(trust)}", "Ishbel has 6 at the quay, wary"),
        ("{0.1 * coin} {coin / (coin - 3)}", "0.3 ?"),
        ("<{if coin > 3: heavy}>", "<>"),
        ("<{if coin > 3:  heavy  |  light  }>", "<light>"),
        ("{if coin: {if coin > 5: many | {coin} only}}", "3 only"),
        (r"\{coin\} {if coin: a \| b: c}", "{coin} a | b: c"),
    ] {
        assert_eq!(readings(text, 1), [expected]);
    }
}

#[test]
fn variants_follow_the_plays_of_their_card() {
    assert_eq!(readings("{in order: a | b}{cycle: x | y}", 4), ["ax", "by", "bx", "by"]);
    let random = readings("{one of: a | b | c}", 40).concat();
    assert!(random.contains('a') && random.contains('b') && random.contains('c'));
}

#[test]
fn two_texts_of_one_card_vary_apart() {
    let yaml = "cards: [{id: a, text: '{one of: Sun | Rain}', outcomes: [{text: '{one of: Gull | Tern}'}]}]";
    assert_rate(yaml, 0.25, |game| {
        game.take("a");
        game.said() == ["Sun", "Tern"]
    });
}

#[test]
fn text_shows_the_values_after_do_and_a_preview_those_before() {
    let mut game = start(
        "{qualities: {n: 1}, cards: [{id: a, do: n = 2, text: '{n}', choices: [{id: x, label: 'Pay {n}'}, {id: y}]}]}",
    );
    assert_eq!((game.title("a"), game.text("a")), (Ok("a".into()), Ok(Some("1".into()))));
    game.take("a");
    assert_eq!(game.said(), ["2"]);
    let labels: Vec<_> = game.choices().iter().map(|it| game.label(it.choice).unwrap()).collect();
    assert_eq!(labels, ["Pay 2", "y"]);
}
