//! Each card as it is written.

use storydeck_formats::{Loaded, from_json, from_yaml, load};

fn written(loaded: &Loaded) -> Vec<(usize, &str)> {
    let cards = loaded.sources().cards(loaded.deck()).into_iter().map(Option::unwrap);
    cards.map(|(span, text)| (loaded.sources().locate(span).unwrap().line, text)).collect()
}

#[test]
fn a_yaml_card_runs_from_its_dash_to_its_last_line() {
    let first = "  - title: Café\n    id: a\n    text: |\n      One.\n\n      Two.\n    choices:\n      - id: b # not the card";
    let yaml =
        format!("cards:\n{first}\n\n  # Act two\n  - {{id: b,\n     sticky: true}}\nendings: []\n");
    let loaded = from_yaml("deck.yaml", &yaml).unwrap();
    assert_eq!(written(&loaded), [(2, first), (12, "  - {id: b,\n     sticky: true}")]);
}

#[test]
fn a_card_that_ends_in_an_alias_keeps_that_line() {
    let yaml = "cards:\n- id: a\n  tags: &t [x]\n- id: b\n  title: B\n  tags: *t\ntitle: T\n";
    let loaded = from_yaml("deck.yaml", yaml).unwrap();
    assert_eq!(written(&loaded)[1], (4, "- id: b\n  title: B\n  tags: *t"));
}

#[test]
fn cards_on_one_line_of_json_are_told_apart() {
    let json = r#"{"cards": [{"text": "] \"", "id": "a"},{"id": "b", "data": {"id": "a"}}]}"#;
    let loaded = from_json("deck.json", json).unwrap();
    let cards = [r#"{"text": "] \"", "id": "a"}"#, r#"{"id": "b", "data": {"id": "a"}}"#];
    assert_eq!(written(&loaded), cards.map(|card| (1, card)));
}

#[test]
fn a_folders_cards_and_a_dendry_scenes_sections_name_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("a.yaml", "cards: [{id: a}]");
    write("b.yaml", "\r\ncards:\r\n  - id: b\r\n    sticky: true\r\n");
    let loaded = load(folder.path()).unwrap();
    assert_eq!(written(&loaded), [(1, "{id: a}"), (3, "  - id: b\r\n    sticky: true")]);
    let (span, _) = loaded.sources().cards(loaded.deck())[1].unwrap();
    assert!(loaded.sources().locate(span).unwrap().file.ends_with("b.yaml"));

    let story = load("tests/dendry/corners").unwrap();
    for (card, found) in story.deck().cards().zip(story.sources().cards(story.deck())) {
        let ((span, text), name) = (found.unwrap(), card.name());
        let place = story.sources().locate(span).unwrap();
        let (scene, section) = name.split_once('.').unwrap_or((name, ""));
        assert!(place.file.ends_with(&format!("{scene}.scene.dry")), "{name}");
        assert_eq!(text.starts_with(&format!("@{section}")), !section.is_empty(), "{name}: {text}");
        assert!(!text.is_empty() && !text.contains("\n@"), "{name}: {text}");
    }
}
