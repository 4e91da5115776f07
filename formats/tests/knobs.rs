//! Knobs: where they may stand, what they come to, and their faults.

use storydeck_engine::internal::tables;
use storydeck_engine::{Playthrough, Value};
use storydeck_formats::internal::convert;
use storydeck_formats::{Load, Loaded, from_yaml};

const KNOBS: &str = "
knobs:
  price: {value: 6, min: 2, max: 12}
  luck: {value: 0.25, min: 0, max: 1}
";

/// It has a knob wherever one can stand.
const DECK: &str = "
qualities:
  coin: price
  hope: {start: luck, max: price * 2, levels: {low: 0, high: price}}
  debt: {is: 'max(0, coin - price)'}
piles: {main: {hand: price - 3}}
patience: price * 10
cards:
  - id: ferry
    text: It costs {price}.
    when: coin >= price and coin + 1 > price and hope < price and coin > -price
    needs: coin in [price, max(price, 7)] and coin >= round(price * luck)
    weight: luck
    priority: price
    plays: price
    cooldown: floor(price / 4)
    minutes: luck
    do: ['coin -= price', {if: chance(luck), do: 'coin = random(1, price)'}]
    check: {test: coin, broad: price, scale: luck}
objectives: [{id: savings, progress: coin, target: price + 1, window: [1, price]}]
";

fn load(text: &str) -> Loaded {
    let loaded = from_yaml("deck.yaml", text).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(loaded.render_warnings(false), "");
    loaded
}

/// All that play depends on, in words.
fn play(loaded: &Loaded) -> String {
    let deck = tables(loaded.deck());
    let terms = |it: &storydeck_engine::internal::compiled::Entry| {
        let [when, needs] = [it.when, it.needs].map(|node| deck.describe(node, true));
        format!("{when}; {needs}; {:?}; {}", deck.arena.fixed(it.weight), it.rank)
    };
    let (card, goal) = (&deck.cards[0], &deck.objectives[0]);
    let numbers = (card.plays, card.cooldown, &deck.minutes, goal.target, goal.window);
    let hope = (deck.qualities[1].holds, deck.rules[1].max, &deck.qualities[1].levels);
    let rest = (deck.pools.last().map(|it| it.hand), deck.patience, &deck.start.numbers);
    format!("{} {numbers:?} {hope:?} {rest:?}", terms(&deck.entries[0]))
}

fn by_hand(price: &str, luck: &str, [cooldown, most, least]: [&str; 3]) -> String {
    let deck = DECK.replace("floor(price / 4)", cooldown).replace("max(price, 7)", most);
    let deck = deck.replace("round(price * luck)", least);
    let number: u32 = price.parse().unwrap();
    let sums =
        [("* 2", number * 2), ("- 3", number - 3), ("* 10", number * 10), ("+ 1", number + 1)];
    let deck = sums
        .iter()
        .fold(deck, |deck, (sum, is)| deck.replace(&format!("price {sum}"), &is.to_string()));
    deck.replace("price", price).replace("luck", luck)
}

#[test]
fn a_knob_is_its_number_wherever_it_stands_and_wherever_it_is_declared() {
    let plain = play(&load(&by_hand("6", "0.25", ["1", "7", "2"])));
    assert!(plain.starts_with("coin >= 6 and"), "{plain}");
    assert_eq!(play(&load(&format!("{KNOBS}{DECK}"))), plain);
    assert_eq!(play(&load(&format!("{DECK}{KNOBS}"))), plain);
}

#[test]
fn turning_a_knob_is_editing_the_file() {
    let edited = play(&load(&by_hand("9", "1.0", ["2", "9", "9"])));
    let text = format!("{DECK}{KNOBS}");
    let asked = Load::text("deck.yaml", &text).knob("price", 9.0).run().unwrap();
    let turned = asked.turned(&[("luck", 1.0)]).unwrap();
    assert_eq!(play(&turned), edited);
    let values = Vec::from_iter(turned.knobs().iter().map(|it| (it.value, it.written, it.step)));
    assert_eq!(values, [(9.0, 6.0, 1.0), (1.0, 0.25, 0.01)]);
}

#[test]
fn a_knob_survives_each_form() {
    let text = format!("{KNOBS}{DECK}");
    let (folder, wanted) = (tempfile::tempdir().unwrap(), play(&load(&text)));
    let workbooks = if cfg!(feature = "workbooks") { &["xlsx", "ods"][..] } else { &[] };
    for form in ["json", "csv", "yaml"].iter().chain(workbooks) {
        let path = folder.path().join(format!("deck.{form}"));
        std::fs::write(&path, convert(&Load::text("a.yaml", &text), &path).unwrap().bytes).unwrap();
        let again = storydeck_formats::load(&path).unwrap();
        assert_eq!(play(&again), wanted, "{form}");
        assert_eq!(Vec::from_iter(again.knobs().iter().map(|it| it.is_whole)), [true, false]);
    }
}

#[test]
fn a_sheet_does_not_take_a_knob_for_a_quality() {
    let sheet = "id;when;do\nwork;coin < price;coin = price\nhope;;mood += luck\n\n[knobs]\nKnob;Value;Min;Max\nprice;6;2;12\nluck;1;0,5;2\n";
    let loaded = Load::text("deck.csv", sheet).knob("luck", 0.5).run().unwrap();
    assert_eq!(loaded.render_warnings(false), "");
    let deck = tables(loaded.deck());
    let kinds =
        Vec::from_iter(deck.qualities.iter().map(|it| format!("{} {:?}", it.name, it.holds)));
    assert_eq!(kinds, ["coin Whole", "mood Decimal"]);
}

#[test]
fn a_test_of_knobs_alone_is_explained_by_their_names() {
    let loaded = load(&format!("{KNOBS}cards: [{{id: a, when: price > 9 and not luck}}]"));
    let deck = tables(loaded.deck());
    assert_eq!(deck.describe(deck.cards[0].when, true), "price > 9 and not luck");
    let dealt = |it: &Loaded| Playthrough::new(it.deck(), 0).unwrap().deal("main").unwrap().len();
    assert_eq!(dealt(&loaded), 0);
    assert_eq!(dealt(&loaded.turned(&[("price", 10.0), ("luck", 0.0)]).unwrap()), 1);
}

#[test]
fn weights_and_starts_need_no_declaring() {
    let loaded = load(
        "qualities: {coin: {start: 5, min: 0, max: 10}, wet: false}
entities: {ann: {type: character, trust: 1}, bo: {type: character, trust: 2}}
cards:
  - {id: a}
  - {id: b, weight: coin}
  - {id: c, pile: none}
  - {id: chat, for: {who: character}, weight: 3, do: who.trust += 1}",
    );
    let all = loaded.knobs_named(&["*.weight", "coin.start", "*.start"]).unwrap();
    let all = Vec::from_iter(all.iter().map(|it| format!("{} {}", it.name.text, it.value)));
    let starts = ["coin.start 5", "ann.trust.start 1", "bo.trust.start 2"];
    assert_eq!(all, [&["a.weight 1", "chat.weight 3"], &starts[..]].concat());

    let turned = loaded.turned(&[("chat.weight", 0.0), ("coin.start", 0.0)]).unwrap();
    let mut game = Playthrough::new(turned.deck(), 0).unwrap();
    assert_eq!(game.get("coin").unwrap(), Value::from(0));
    assert_eq!(game.deal("main").unwrap().len(), 1);

    for (name, value, says) in [
        ("coin.start", 11.0, "cannot be 11: it is a whole number from 0 to 10"),
        ("coin.start", 1.5, "round it"),
        ("a.weight", -1.0, "0 or more"),
        ("b.weight", 1.0, "it is an expression"),
        ("c.weight", 1.0, "in no pile"),
        ("wet.start", 1.0, "not declared as a number"),
        ("coin", 1.0, "its start is `coin.start`"),
        ("chat.wieght", 1.0, "did you mean `chat.weight`?"),
    ] {
        let said = loaded.turned(&[(name, value)]).unwrap_err().to_string();
        assert!(said.contains(says), "{said}");
    }
}

#[test]
fn each_fault_is_one_diagnostic_that_names_its_cause() {
    let declared = |knob: &str| format!("knobs: {{{knob}}}\ncards: [{{id: a, cooldown: k}}]");
    let used = |rest: &str| format!("knobs: {{price: {{value: 6, min: 2, max: 12}}}}\n{rest}");
    for (text, code, says) in [
        (declared("k: 6"), "wrong-shape", "`k: {value: 6, min: 0, max: 12}`"),
        (declared("k: {value: 6, min: 0}"), "missing-key", "needs `max`"),
        (declared("k: {vlaue: 6, min: 0, max: 9}"), "unknown-key", "did you mean `value`?"),
        (declared("k: {value: 10, min: 0, max: 9}"), "bad-value", "outside its range of 0 to 9"),
        (declared("k: {value: 6, min: 9, max: 0}"), "bad-value", "swap the two"),
        (declared("k: {value: 6, min: 0, max: 9, step: 0}"), "bad-value", "`step` must be above 0"),
        (declared("k: {value: 6, min: 0, max: 1e14}"), "bad-value", "1,000,000,000 steps"),
        (declared("k: {value: 1.5, min: 0, max: 9}"), "bad-value", "`k` comes to 1.5"),
        (used("cards: [{id: a, do: price += 1}]"), "read-only", "never changes in play"),
        (used("cards: [{id: a, weight: prise}]"), "unknown-name", "did you mean `price`?"),
        (used("cards: [{id: a, cooldown: prise}]"), "bad-value", "did you mean the knob `price`?"),
        (used("qualities: {price: 1}\ncards: [{id: a}]"), "name-clash", "a knob and a quality"),
        (used("qualities: {q: {values: [price]}}\ncards: [{id: a}]"), "name-clash", "value of `q`"),
        (
            used("qualities: {q: prise}\ncards: [{id: a, weight: price}]"),
            "misspelt-knob",
            "no knob",
        ),
        (used("cards: [{id: a}]"), "unused-knob", "nothing uses the knob `price`"),
        (
            "knobs: {a b: {value: 1, min: 0, max: 2}}\ncards: [{id: a}]".into(),
            "reserved-name",
            "use letters",
        ),
    ] {
        let (faults, said) = match from_yaml("deck.yaml", &text) {
            Ok(loaded) => (loaded.warnings().to_vec(), loaded.render_warnings(false)),
            Err(error) => (error.diagnostics().to_vec(), error.to_string()),
        };
        assert_eq!(Vec::from_iter(faults.iter().map(|it| it.code)), [code], "{text}\n{said}");
        assert!(said.contains(says), "{said}");
    }
}

#[test]
fn the_file_beside_a_story_can_have_knobs() {
    let folder = tempfile::tempdir().unwrap();
    let (story, with) = (folder.path().join("a.twee"), folder.path().join("goals.yaml"));
    std::fs::write(&story, ":: Start\n<<set $n to 1>>[[Start]]\n").unwrap();
    let goals = "objectives: [{id: far, progress: turn - luck, target: price}]";
    std::fs::write(&with, format!("{goals}{KNOBS}")).unwrap();
    let loaded = Load::new(&story).with(&with).run().unwrap();
    assert!(loaded.warnings().iter().all(|it| it.code != "unused-knob"));
    assert_eq!(tables(loaded.turned(&[("price", 3.0)]).unwrap().deck()).objectives[0].target, 3.0);
}
