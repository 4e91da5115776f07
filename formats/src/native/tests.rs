//! What the reader makes of sound decks. Faults are tested through the crate's public face.

use storydeck_engine::Value;
use storydeck_engine::internal::model::{
    Arith, Card, DeckModel, Expr, ExprKind, Function, Kind, Part, Quality, Salience, Step, Text,
};

use crate::Source;
use crate::tree::Syntax;

fn read(text: &str, syntax: Syntax) -> DeckModel {
    let source = Source { number: 0, path: "deck".as_ref(), text, sheet: None };
    let mut diagnostics = Vec::new();
    let model = super::read(&[(source, syntax)], false, &[], &mut diagnostics);
    assert_eq!(diagnostics, []);
    model.unwrap().0
}

fn yaml(text: &str) -> DeckModel {
    read(text, Syntax::Yaml)
}

fn card(keys: &str) -> Card {
    yaml(&format!("cards: [{{id: a, {keys}}}]")).cards.remove(0)
}

fn quality(description: &str) -> Quality {
    yaml(&format!("qualities:\n  q: {description}\ncards: [{{id: a}}]")).qualities.remove(0)
}

fn shown(step: &Step) -> &Text {
    let Step::Show(text) = step else { panic!("{step:?} shows no text") };
    text
}

/// Works out odds that hold nothing but numbers.
fn value(expr: &Expr) -> f64 {
    match &expr.kind {
        ExprKind::Number(number) => *number,
        ExprKind::Call(Function::Max, of) => value(&of[0]).max(value(&of[1])),
        ExprKind::Arith(op, sides) => {
            let (left, right) = (value(&sides[0]), value(&sides[1]));
            match op {
                Arith::Add => left + right,
                Arith::Subtract => left - right,
                Arith::Multiply => left * right,
                Arith::Divide => left / right,
                Arith::Remainder => left % right,
            }
        }
        other => panic!("{other:?} is not arithmetic"),
    }
}

#[test]
fn a_card_is_played_once_from_the_main_pile() {
    let deck = yaml("cards: [{id: a, when: , pile: null, weight: ~}]");
    let card = &deck.cards[0];
    assert_eq!((&*card.pile.as_ref().unwrap().text, card.plays), ("main", Some(1)));
    assert!(card.when.is_none() && card.weight.is_none() && card.body.is_empty());
    assert_eq!((&*deck.piles[0].id.text, deck.piles[0].selection.hand), ("main", Some(3)));
}

#[test]
fn scalars_mean_what_their_place_calls_for() {
    let deck = yaml(
        "title: 1984
qualities: {answer: {values: [yes, no, 1.10], start: no}}
cards: [{ID: 007, title: 1.50, When: true, weight: '2', sticky: yes, cooldown: 2.0, tags: on}]",
    );
    assert_eq!(deck.title.as_deref(), Some("1984"));
    let Kind::Listed(values) = &deck.qualities[0].kind else { panic!("not listed") };
    assert_eq!(values.iter().map(|value| &*value.text).collect::<Vec<_>>(), ["yes", "no", "1.10"]);
    assert_eq!(deck.qualities[0].start, "no".into());
    let card = &deck.cards[0];
    assert_eq!((&*card.id.text, &*card.tags[0].text), ("007", "on"));
    assert_eq!(card.title, Some(Text::plain("1.50")));
    assert_eq!(card.when.as_ref().unwrap().kind, ExprKind::Flag(true));
    assert_eq!(card.weight.as_ref().unwrap().kind, ExprKind::Number(2.0));
    assert_eq!((card.plays, card.cooldown), (None, 2));
}

#[test]
fn a_start_tells_the_kind_of_its_quality() {
    for (written, kind, start) in [
        ("5", "Whole", Value::from(5)),
        ("−5", "Whole", Value::from(-5)),
        ("1e3", "Whole", Value::from(1000)),
        ("5.0", "Decimal", Value::from(5)),
        ("25e-2", "Decimal", Value::from(0.25)),
        ("TRUE", "Flag", Value::from(true)),
        ("'5'", "Text", Value::from("5")),
        ("!!str 5", "Text", Value::from("5")),
        ("\"no\"", "Text", Value::from("no")),
        ("Nan", "Text", Value::from("Nan")),
        ("{start: false, external: true}", "Flag", Value::from(false)),
        ("{start: 1, decimal: true}", "Decimal", Value::from(1)),
        ("{start: 1.0, decimal: false}", "Whole", Value::from(1)),
        ("{min: 3, max: 9}", "Whole", Value::from(3)),
        ("{max: -2}", "Whole", Value::from(-2)),
        ("{min: -2}", "Whole", Value::from(0)),
    ] {
        let quality = quality(written);
        assert_eq!((&*format!("{:?}", quality.kind), quality.start), (kind, start), "{written}");
    }
}

#[test]
fn levels_keep_their_order_and_values() {
    let levels = quality("{is: 1 + 2, levels: {wary: -1, trusted: 7}}").levels;
    let levels: Vec<_> = levels.iter().map(|(name, begins)| (&*name.text, *begins)).collect();
    assert_eq!(levels, [("wary", -1.0), ("trusted", 7.0)]);
}

#[test]
fn piles_take_their_defaults_from_their_kind() {
    let deck = yaml(
        "piles:
  barks: {auto: true, salience: freshness}
  held: {keep: true, refill: 2}
  main: {hand: all}
cards: [{id: a, pile: none}]",
    );
    let [barks, held, main] = &deck.piles[..] else { panic!("not three piles") };
    assert!(barks.auto && barks.keep.is_none());
    assert_eq!(barks.selection.hand, Some(1));
    assert_eq!(barks.selection.salience, [Salience::Freshness]);
    assert_eq!(held.keep.map(|keep| (keep.refill, keep.discards)), Some((Some(2), 1)));
    assert_eq!(main.selection.hand, None);
    assert_eq!(deck.cards[0].pile, None);
}

#[test]
fn a_body_runs_in_one_order_however_it_is_written() {
    let body = card("next: b, choices: [], text: Hi, do: [x = 1, {if: x, else: x = 2}]").body;
    let [
        Step::Set(_),
        Step::If(_, then, otherwise),
        Step::Show(_),
        Step::Offer(menu),
        Step::Next(_),
    ] = &body[..]
    else {
        panic!("{body:?}")
    };
    assert_eq!((then.len(), otherwise.len(), menu.branches.len()), (0, 1, 0));
}

#[test]
fn an_outcome_without_an_id_is_named_by_its_position() {
    let body = card("outcomes: [{}, {id: lucky}, {weight: 2}]").body;
    let [Step::Roll(menu)] = &body[..] else { panic!("{body:?}") };
    let ids: Vec<_> = menu.branches.iter().map(|branch| &*branch.id.text).collect();
    assert_eq!(ids, ["1", "lucky", "3"]);
}

#[test]
fn a_list_of_conditions_must_all_hold() {
    let when = card("when: [x > 1, y]").when.unwrap();
    assert!(matches!(when.kind, ExprKind::All(tests) if tests.len() == 2));
    assert_eq!(card("when: []").when, None);
}

#[test]
fn a_check_is_rolled_before_the_effects_and_text_beside_it() {
    let body =
        card("do: x = 1, text: Hi, end: e, check: {test: 1, broad: 2, failure: {next: b}}").body;
    let [Step::Check(check), Step::End(_)] = &body[..] else { panic!("{body:?}") };
    assert!(matches!(check.either_way[..], [Step::Set(_), Step::Show(_)]));
    assert!(check.success.is_empty() && matches!(check.failure[..], [Step::Next(_)]));
}

#[test]
fn the_odds_of_a_check_follow_its_kind() {
    for (keys, odds) in [
        ("test: 4, broad: 6", 0.4),
        ("test: 4, broad: 2 * 4, scale: 50", 0.25),
        ("test: 7, narrow: 5", 0.7),
        ("test: 0, narrow: 50", 0.1),
        ("test: 4, narrow: 5, step: 0.2", 0.3),
    ] {
        let body = card(&format!("check: {{{keys}}}")).body;
        let [Step::Check(check)] = &body[..] else { panic!("{body:?}") };
        assert!((value(&check.odds) - odds).abs() < 1e-12, "{keys}");
    }
}

#[test]
fn data_keeps_its_order_and_every_digit() {
    let data =
        card("data: {z: [1, 2.5, .5, '3', 007], a: {n: ~, t: true, no: no}, id: 9007199254740993}");
    assert_eq!(
        data.data.unwrap().to_string(),
        r#"{"z":[1,2.5,0.5,"3","007"],"a":{"n":null,"t":true,"no":"no"},"id":9007199254740993}"#
    );
}

#[test]
fn a_card_overrides_the_keys_that_it_merges() {
    let deck = yaml(
        "cards:
  - &base {id: a, cooldown: 2, urgent: true, text: &line Hello}
  - {id: b, <<: [{cooldown: 5}, *base], urgent: false, title: *line}",
    );
    let card = &deck.cards[1];
    assert_eq!((&*card.id.text, card.cooldown, card.urgent), ("b", 5, false));
    assert_eq!(card.title.as_ref(), Some(shown(&card.body[0])));
}

#[test]
fn documents_in_one_file_are_merged() {
    let deck =
        yaml("---\ncards: [{id: a}]\nworld: x = 1\n---\n---\ncards: [{id: b}]\nworld: x = 2\n");
    assert_eq!((deck.cards.len(), deck.world.len()), (2, 2));
}

#[test]
fn a_block_of_text_loses_only_its_last_line_break() {
    let deck = yaml("cards:\n- id: a\n  text: |\r\n    One\r\n\r\n      two\r\n\r\n- id: b");
    assert_eq!(shown(&deck.cards[0].body[0]), &Text::plain("One\n\n  two"));
}

#[test]
fn json_may_have_comments_trailing_commas_and_a_schema() {
    let text = r#"// A deck.
        {"$schema": "s", "cards": [{"id": 7, /* none */ "when": null, "title": "\ud83c\udccf",},],}"#;
    for syntax in [Syntax::Json, Syntax::Unknown] {
        let card = read(text, syntax).cards.remove(0);
        assert_eq!((&*card.id.text, card.when, card.title), ("7", None, Some(Text::plain("🃏"))));
    }
}

#[test]
fn a_name_in_text_is_placed_exactly_however_the_text_is_written() {
    let in_yaml =
        |scalar| (format!("# ñ\ncards: # é\n- id: é # 🃏\n  text: {scalar}\n"), Syntax::Yaml);
    let in_json =
        |scalar| (format!(r#"{{"cards": [{{"id": "é", "text": {scalar}}}]}}"#), Syntax::Json);
    for (text, syntax) in [
        in_yaml("Ünï {coin}"),
        in_yaml("Ünï\n    more\n\n    {coin} # é"),
        in_yaml("'It''s ''é'' {coin}'   # it's"),
        in_yaml("\"\\\"\\u00e9\\x20\\n\\\\ \n    \\t a\\\n    b {coin}\" # \""),
        in_yaml("&anchor > # é\n\n    Ünï\n      more\n    {coin}\n"),
        in_yaml("|-\r\n    {coin}\r\n    Ünï\r\n"),
        in_yaml("|\n    > a\n    {coin}"),
        in_json(r#""é {coin}""#),
        in_json(r#""\ud83c\udccf \"\n\/\u00e9 {coin}\n""#),
    ] {
        let card = read(&text, syntax).cards.remove(0);
        let span = shown(&card.body[0]).0.iter().find_map(|part| match part {
            Part::Value(expr) => Some(expr.span),
            _ => None,
        });
        let span = span.unwrap();
        assert_eq!(&text[span.start as usize..span.end as usize], "coin", "{text}");
    }
}
