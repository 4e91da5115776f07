//! A deck that is converted says what it said before.

use serde_json::json;

use crate::*;

const FORMS: [&str; 6] = ["new.yaml", "new.json", "new.csv", "new.tsv", "new.xlsx", "new.ods"];

/// Takes out the differences that a table makes and that mean nothing.
fn settled(mut value: Value, key: &str) -> Value {
    match (key, &mut value) {
        ("data" | "with" | "args", _) => {}
        ("tags" | "salience" | "values" | "formerly", Value::String(_)) => {
            return vec![value].into();
        }
        (_, Value::Array(items)) => {
            for (at, item) in items.iter_mut().enumerate() {
                if let Some(outcome) = item.as_object_mut().filter(|_| key == "outcomes") {
                    outcome.entry("id").or_insert((at + 1).into());
                }
                *item = settled(item.take(), "");
            }
        }
        (_, Value::Object(map)) => {
            map.retain(|key, it| {
                *it != false || !matches!(&**key, "sticky" | "urgent" | "auto" | "bad" | "keep")
            });
            for (inner, item) in map {
                *item = match item
                    .get("start")
                    .filter(|_| key == "qualities" && item.as_object().unwrap().len() == 1)
                {
                    Some(start) => start.clone(),
                    None => settled(item.take(), inner),
                };
            }
        }
        _ => {}
    }
    value
}

#[track_caller]
fn assert_survives(deck: &Saved) {
    let (said, faults) = (settled(deck.said(), ""), deck.faults().len());
    for form in FORMS {
        let new = file(form, deck.as_form(form));
        let again = settled(new.said(), "");
        for (key, value) in said.as_object().unwrap() {
            assert_eq!(&again[key], value, "{:?} as {form}", deck.0);
        }
        assert_eq!(new.faults().len(), faults, "{:?} as {form}: {:?}", deck.0, new.faults());
    }
}

#[test]
fn the_examples_survive_every_form() {
    for path in [
        "decks/salt.yaml",
        "decks/driving-test.yaml",
        "engine/tests/story/every_type.yaml",
        "engine/tests/story/landfall.json",
    ] {
        assert_survives(&Saved(beside_tests("..").join(path), tempfile::tempdir().unwrap()));
    }
}

#[test]
fn awkward_text_survives_in_every_place() {
    let awkward = [
        "=1+1",
        "+44 20",
        "-dash",
        "@home",
        "'quoted",
        "'=x",
        "\"said\"",
        "007",
        "1-2",
        "2-Jan",
        "1e3",
        "1,5",
        "1.250",
        "50%",
        "TRUE",
        "no",
        "x",
        "null",
        "~",
        "#N/A",
        "# one",
        "// two",
        "[qualities]",
        "[a, b]",
        "a: b",
        "a > b",
        " padded ",
        "two  spaces",
        "tab\there",
        "one\ntwo\n",
        "one\n\n  two",
        "cr\rlf",
        "bell\u{7}",
        "_x000D_",
        "=\"a\"",
        "<b>&amp;",
        "„so“",
        "é\u{a0}🎲",
        "Total",
        "id",
        "<<",
        "success",
    ];
    let (mut cards, mut qualities) = (Vec::new(), serde_json::Map::new());
    for (at, text) in awkward.into_iter().enumerate() {
        let long = format!("{text} {}{text}", "and so on, ".repeat(12));
        let choice = json!({"id": text, "label": text, "text": long, "data": {text: 1}});
        cards.push(json!({"id": at, "title": text, "data": {"note": text}, "choices": [choice]}));
        qualities.insert(format!("text{at}"), text.into());
        qualities.insert(format!("list{at}"), json!({"values": ["other", text]}));
    }
    let deck = json!({"title": "[Draft]", "qualities": qualities, "cards": cards});
    assert_survives(&file("deck.json", deck.to_string()));

    // One id that cannot stand in a cell takes all the cards out of their table.
    let odd = |text: &&str| {
        text.contains(['#', '[', '/', '\r', '\t', '\u{7}', '"']) || text.ends_with([' ', '\n', 'n'])
    };
    for group in <[Vec<_>; 2]>::from(awkward.into_iter().partition(odd)) {
        let cards = Vec::from_iter(group.iter().map(|id| json!({"id": id, "title": "A card"})));
        assert_survives(&file("deck.json", json!({"cards": cards}).to_string()));
    }
}

#[test]
fn words_that_look_like_numbers_keep_their_spelling_in_json() {
    let deck = "cards: [{id: '1.10', title: 'True', text: 3.50, data: {text: 1.50}, \
                choices: [{id: 2, label: '+1'}]}]";
    let card = json!({
        "id": "1.10", "title": "True", "text": "3.50", "data": {"text": 1.5},
        "choices": [{"id": 2, "label": "+1"}],
    });
    assert_eq!(file("deck.yaml", deck).said()["cards"][0], card);
}

#[test]
fn a_card_that_has_a_type_keeps_it() {
    let deck = "types: {sign: {fields: {miles: number}}}\ncards: [{id: a, type: sign, miles: 3, data: {type: mine}}]";
    assert_survives(&file("deck.yaml", deck));
}

#[test]
fn cards_and_nodes_keep_their_order() {
    let deck = file("deck.yaml", "cards: [{id: a}]\nnodes: [{id: b}]\n---\ncards: [{id: c}]\n");
    for form in FORMS.into_iter().filter(|form| *form != "new.json") {
        let loaded = load(&file(form, deck.as_form(form)).0).unwrap();
        assert!(loaded.deck().cards().map(|card| card.name()).eq(["a", "b", "c"]), "{form}");
    }
}

#[test]
fn no_cell_is_written_as_a_formula() {
    let deck = file("deck.yaml", "cards: [{id: a, text: =SUM(A1), priority: -2}]");
    assert_eq!(
        deck.as_form("new.csv"),
        "\u{feff}id,text,priority\r\na,'=SUM(A1),-2\r\n".as_bytes()
    );
    let mut book = zip::ZipArchive::new(std::io::Cursor::new(deck.as_form("new.xlsx"))).unwrap();
    let sheet = std::io::read_to_string(book.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap();
    assert!(!sheet.contains("<f>") && sheet.contains("<v>-2</v>"));
}
