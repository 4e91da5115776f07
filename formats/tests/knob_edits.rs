//! New values of knobs, written into files as people save them.

use std::fs;

use storydeck_formats::Load;
use storydeck_formats::internal::{DeckFiles, Edits};

fn edits(name: &str, bytes: &[u8], changes: &[(&str, f64)]) -> Edits {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    let load = Load::new(&path);
    let loaded = load.run().unwrap_or_else(|error| panic!("{error}"));
    let knobs = loaded.knobs_named(&Vec::from_iter(changes.iter().map(|it| it.0))).unwrap();
    let changes = Vec::from_iter(knobs.iter().zip(changes.iter().map(|it| it.1)));
    let edits = DeckFiles::read(&load, &loaded).unwrap().edit(&loaded, &changes);
    assert_eq!(fs::read(&path).unwrap(), bytes);
    edits
}

/// `«old|new»` marks each edit in `marked`.
#[track_caller]
fn assert_edits(
    name: &str,
    marked: &str,
    changes: &[(&str, f64)],
    saved: impl Fn(&str) -> Vec<u8>,
) {
    let side = |side: usize| {
        let part = |(at, part): (usize, &str)| match at % 2 {
            0 => part.to_owned(),
            _ => part.split('|').nth(side).unwrap().into(),
        };
        saved(&String::from_iter(marked.split(['«', '»']).enumerate().map(part)))
    };
    let edits = edits(name, &side(0), changes);
    assert_eq!(Vec::from_iter(edits.by_hand.iter().map(|it| (&it.name, it.why))), []);
    assert_eq!(String::from_utf8_lossy(&edits.files[0].new), String::from_utf8_lossy(&side(1)));
    assert_eq!(edits.files[0].new, side(1));
}

fn plainly(text: &str) -> Vec<u8> {
    text.into()
}

const YAML: &str = "# Café prices
knobs:
  price: {value: «6|10», min: 2,   max: 12}   # né 6
  luck:
    value: «0.5|1.0»
    min: 0
    max: 1
qualities:
  coin: «5|7» # five
  hope: {«|start: 2, »min: 0}
  rest:«| 3»
  fear:
    «|start: 4
    »max: 9
  none: {«|start: 1»}
  wet: {start: «1.0|0.25»}
entities:
  ann: {type: character, trust: «1|2»}
cards:
  - id: café   # the first«|
    weight: 2.5»
    # Only when rich.
    when: coin > price * luck
  - {id: née«|, weight: 3» }
  - {id: c, weight: «2|0.5», sticky: true}
  - {for: {who: character}, id: chat«|, weight: 4»}
  - sticky: true
    id: last«|
    weight: 6»";

const CHANGES: [(&str, f64); 14] = [
    ("price", 10.0),
    ("luck", 1.0),
    ("coin.start", 7.0),
    ("hope.start", 2.0),
    ("rest.start", 3.0),
    ("fear.start", 4.0),
    ("none.start", 1.0),
    ("wet.start", 0.25),
    ("ann.trust.start", 2.0),
    ("café.weight", 2.5),
    ("née.weight", 3.0),
    ("c.weight", 0.5),
    ("chat.weight", 4.0),
    ("last.weight", 6.0),
];

#[test]
fn yaml_keeps_every_other_byte_however_it_was_saved() {
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    type Saved<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Saved; 7] = [
        &plainly,
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.replace("  coin", "\u{a0}\u{a0}coin").into(),
        &|text| text.chars().map(|c| c as u8).collect(),
        &|text| wide(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        &|text| wide(text, u16::to_be_bytes),
    ];
    for saved in ways {
        assert_edits("deck.yaml", YAML, &CHANGES, saved);
    }
}

#[test]
fn json_keeps_its_comments_and_its_indents() {
    let json = r#"{
  // The price.
  "knobs": {"price": {"value": «6|7», "min": 2, "max": 12}},
  "qualities": {"coin": {«|"start": 2, »"min": 0}, "hope": {«|"start": 1»}},
  "cards": [
    {"id": "a"«|, "weight": 3», "cooldown": "price"},
    {
      "id": "b"«|,
      "weight": 0.5»
    }
  ]
}"#;
    let changes = [
        ("price", 7.0),
        ("coin.start", 2.0),
        ("hope.start", 1.0),
        ("a.weight", 3.0),
        ("b.weight", 0.5),
    ];
    assert_edits("deck.json", json, &changes, plainly);
}

#[test]
fn csv_has_a_cell_filled_or_a_column_added() {
    let csv = "Our deck\nid,text,when«|,weight»\na,\"Two\nlines\",coin > price«|,3»\n# A remark\nb,Hello,«|,0.5»\n\n\
        [qualities]\nid,min,Start\ncoin,0,«|4»\nhope«|,,2»\n\n[knobs]\nid,value,min,max\nprice, «6|9» ,2,12\n";
    let changes = [
        ("a.weight", 3.0),
        ("b.weight", 0.5),
        ("coin.start", 4.0),
        ("hope.start", 2.0),
        ("price", 9.0),
    ];
    assert_edits("deck.csv", csv, &changes, plainly);
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into();
    assert_edits("deck.csv", csv, &changes, windows);

    let csv = "id;text;weight\na;Hi;«1,5|2,5»\nb;Ho;«|0,25»\n";
    assert_edits("deck.csv", csv, &[("a.weight", 2.5), ("b.weight", 0.25)], plainly);
}

#[test]
fn a_bound_moves_before_the_start_that_needs_it() {
    let yaml = "knobs: {a: {value: «1|8», min: 0, max: 9}, b: {value: «2|9», min: 0, max: 9}}
qualities: {coin: {start: a, max: b}}\ncards: [{id: a}]";
    assert_edits("deck.yaml", yaml, &[("a", 8.0), ("b", 9.0)], plainly);
}

#[test]
fn a_number_that_is_shared_is_left_to_the_designer() {
    let yaml = "knobs: {k: {value: 1, min: 0, max: 9}}
qualities: {coin: k}
entities: {ann: {type: character}, bo: {type: character}}
cards:
  - {id: a, weight: &often 3}
  - {id: b, weight: *often}
  - {id: c, weight: &n 2, cooldown: *n}
  - {id: chat, for: {who: character}}";
    let names = ["a.weight", "b.weight", "c.weight", "chat.ann.weight", "coin.start"];
    let edits = edits("deck.yaml", yaml.as_bytes(), &names.map(|name| (name, 5.0)));
    assert_eq!(Vec::from_iter(edits.by_hand.iter().map(|it| &*it.name)), names);
    assert!(edits.files.is_empty());
}

#[cfg(feature = "workbooks")]
#[test]
fn of_a_workbook_the_cell_is_named() {
    let deck =
        "knobs: {price: {value: 6, min: 2, max: 12}}\ncards: [{id: a, weight: 2, cooldown: price}]";
    let (load, to) = (Load::text("deck.yaml", deck), "deck.xlsx".as_ref());
    let bytes = storydeck_formats::internal::convert(&load, to).unwrap().bytes;
    let edits = edits("deck.xlsx", &bytes, &[("price", 7.0), ("a.weight", 3.0)]);
    let cells = edits.by_hand.iter().map(|it| it.place.clone().unwrap().cell.unwrap());
    assert_eq!(Vec::from_iter(cells), ["knobs!B2", "cards!B2"]);
    assert!(edits.files.is_empty());
}

#[test]
fn a_file_that_is_saved_meanwhile_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.yaml", "b.yaml"].map(|name| folder.path().join(name));
    fs::write(&paths[0], "cards: [{id: a}]").unwrap();
    fs::write(&paths[1], "cards: [{id: b}]").unwrap();
    let load = Load::new(folder.path());
    let files = DeckFiles::read(&load, &load.run().unwrap()).unwrap();
    assert_eq!(files.changed(), None);
    fs::write(&paths[1], "cards: [{id: c}]").unwrap();
    assert_eq!(files.changed(), Some(&*paths[1]));
}
