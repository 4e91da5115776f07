//! The ways round the whole tree give what the whole tree does.

use super::{Allowance, Node, Shape, Syntax, parse_as};
use crate::Source;

/// The documents with their lists put back, or else the fault.
fn parsed(packs: bool, text: &str, syntax: Syntax) -> String {
    let source = Source { number: 0, path: "deck".as_ref(), text, sheet: None };
    let parsed = parse_as(packs, source, syntax, &mut Allowance::of(1000));
    let whole = parsed.map(|(mut documents, mut lists)| {
        for Node { shape, .. } in &mut documents {
            let Shape::Map(entries) = shape else { continue };
            for value in entries.iter_mut().map(|entry| &mut entry.value) {
                let Some(list) = lists.remove(&value.bytes().start) else { continue };
                let mut items = Vec::new();
                list.each(text, |item| items.push(item));
                value.shape = Shape::List(items.into());
            }
        }
        assert!(lists.is_empty(), "cards are lost from {text}");
        documents
    });
    format!("{whole:?}")
}

/// Tries the text, and then each slip of one character in it.
fn assert_packing_changes_nothing(text: &str, syntax: Syntax) {
    assert!(parsed(true, text, syntax).starts_with("Ok"));
    for (at, wrong) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + wrong.len_utf8()..]);
        for slip in ["", ",", "0", "\"", "\\", "}", "\n", "\u{feff}"] {
            let text = [before, slip, after].concat();
            assert_eq!(parsed(true, &text, syntax), parsed(false, &text, syntax), "{text}");
        }
    }
}

#[test]
fn packed_json_has_the_same_nodes_and_faults() {
    let text = r#"{"cards": [{"id": "é", "n": [-0, 12, true, false, {}, []]} , {"a":1.5,"b":null},
        /* c */ {"t": "a\nb", x: "",}, 7, {"cards": [{}]}], "nodes": [], "title": "x"}"#;
    assert_packing_changes_nothing(text, Syntax::Json);
}

#[test]
fn packed_yaml_has_the_same_nodes_and_faults() {
    let text = "t: &t {a: 'é''s'}\ncards:\n- <<: *t\n  b: |\n    x\n  c:\n- *t\n- &u [!!str 1]\nz: *u\n---\nnodes: &n [a]\ncards: [b]\n";
    assert_packing_changes_nothing(text, Syntax::Yaml);
}

#[test]
fn a_large_deck_in_braces_keeps_its_places() {
    let padding = "x".repeat(100_000);
    for head in ["", "# é\n\n", "---\n  "] {
        let text = format!("{head}{{title: {padding}, cards: [{{id: a,\n  stiky: true}}]}}");
        let error = crate::from_yaml("deck.yaml", &text).unwrap_err();
        let [fault] = error.diagnostics() else { panic!("{error}") };
        assert_eq!(&text[fault.span.start as usize..fault.span.end as usize], "stiky");
    }
}
