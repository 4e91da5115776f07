//! Which files make up a deck, and how their bytes are read.

use std::fs;
use std::path::Path;

use storydeck_engine::Span;
use storydeck_formats::{Sources, load};
use tempfile::TempDir;

const DECK: &str = "cards: [{id: a}]";
const BROKEN: &str = "cards: [";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The files that were read, in order.
fn names(sources: &Sources, root: &Path) -> Vec<String> {
    let files = (0..).map_while(|number| sources.locate(Span::new(number, 0..0)));
    let name = |file: &str| Path::new(file).strip_prefix(root).unwrap().display().to_string();
    files.map(|location| name(&location.file).replace('\\', "/")).collect()
}

#[track_caller]
fn refusal(path: impl AsRef<Path>) -> String {
    let error = load(path).unwrap_err();
    assert_eq!(error.diagnostics(), []);
    error.to_string()
}

#[test]
fn a_folder_is_read_in_name_order_and_merged() {
    let folder = folder(&[
        ("b.YML", "cards: [{id: b, when: coin > 0, next: c}]"),
        ("a/z.json", r#"{"title": "Inn", "cards": [{"id": "c"}]}"#),
        ("Z.yaml", "title: Inn\nqualities: {coin: 1}\ncards: []"),
        ("c.yaml", ""),
        ("d.json", ""),
        ("notes.txt", BROKEN),
        (".draft.yaml", BROKEN),
        (".git/config.yaml", BROKEN),
    ]);
    let read = names(load(&folder).unwrap().sources(), folder.path());
    assert_eq!(read, ["Z.yaml", "a/z.json", "b.YML", "c.yaml", "d.json"]);
}

#[test]
fn storydeck_s_own_outputs_are_skipped_in_a_folder_and_refused_alone() {
    let folder = folder(&[
        ("deck.yaml", DECK),
        ("report.json", "{\n  \"storydeck\": \"0.1.0\", \"runs\": 3}"),
        ("sorted.json", r#"{"runs": 3, "storydeck": "0.1.0"}"#),
        ("out/.storydeck-out", "cards.json\r\nmore/cards.yaml\n"),
        ("out/cards.json", BROKEN),
        ("out/more/cards.yaml", BROKEN),
    ]);
    load(&folder).unwrap();
    for output in ["report.json", "out/cards.json"] {
        assert!(refusal(folder.path().join(output)).contains("a report that storydeck wrote"));
    }
    let sorted = load(folder.path().join("sorted.json")).unwrap_err();
    assert_eq!(sorted.diagnostics().len(), 1);
    assert!(sorted.to_string().contains("a report that storydeck wrote"));
    assert!(refusal(folder.path().join("out")).contains("holds no deck files"));
}

#[test]
fn a_setting_that_two_files_give_differently_names_both() {
    for key in ["title", "patience"] {
        let (one, other) = (format!("{key}: 5\n{DECK}"), format!("\n{key}: 6"));
        let shown = load(folder(&[("a.yaml", &one), ("b.yaml", &other)])).unwrap_err().to_string();
        assert!(shown.contains("a.yaml:1:") && shown.contains("b.yaml:2:"), "{shown}");
    }
}

#[test]
fn a_file_that_cannot_be_parsed_does_not_make_its_names_unknown() {
    let folder = folder(&[
        ("a.yaml", "qualities: {q: 1"),
        ("b.yaml", "cards: [{id: a, when: q, stiky: true}]"),
    ]);
    let error = load(&folder).unwrap_err();
    let codes: Vec<_> = error.diagnostics().iter().map(|fault| fault.code).collect();
    assert_eq!(codes, ["syntax", "unknown-key"]);
}

#[test]
fn a_file_of_another_name_is_tried_unless_it_is_of_a_known_kind() {
    let folder =
        folder(&[("deck", DECK), ("deck.txt", r#"{"cards": [{"id": "a"},]}"#), ("deck.XLS", DECK)]);
    load(folder.path().join("deck")).unwrap();
    load(folder.path().join("deck.txt")).unwrap();
    assert!(refusal(folder.path().join("deck.XLS")).contains("does not read"));
}

#[test]
fn a_missing_path_suggests_its_nearest_neighbour() {
    let folder = folder(&[("decks/ferry.yaml", DECK)]);
    let meant =
        format!("did you mean `{}`?", folder.path().join("decks").join("ferry.yaml").display());
    for slip in ["decks/fery.yaml", "decks/ferry", "decks/ferry.json", "deks/ferry.yaml"] {
        assert!(refusal(folder.path().join(slip)).contains(&meant), "{slip}");
    }
    assert!(!refusal(folder.path().join("elsewhere")).contains("did you mean"));
}

#[test]
fn a_dendry_project_is_found_by_its_info_file() {
    let folder = folder(&[
        ("source/info.dry", "title: Inn\nauthor: Anon\n"),
        ("source/scenes/root.scene.dry", "title: Inn\ngame-over: true\n\nThe end.\n"),
        ("node_modules/template/root.scene.dry", ""),
        ("package.json", BROKEN),
    ]);
    for path in ["", "source", "source/info.dry"] {
        let read = names(load(folder.path().join(path)).unwrap().sources(), folder.path());
        assert_eq!(read, ["source/info.dry", "source/scenes/root.scene.dry"]);
    }
    let scene = folder.path().join("source/scenes/root.scene.dry");
    assert!(refusal(scene).contains("name the project's folder"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_special_files_are_passed_over() {
    use std::os::unix::fs::symlink;

    let folder = folder(&[("deck/a.yaml", DECK), ("common/b.yaml", "cards: [{id: b}]")]);
    let deck = folder.path().join("deck");
    for (target, link) in [
        ("../common", "c"),
        ("../common", "d"),
        (".", "loop"),
        ("a.yaml", "same.yaml"),
        ("gone", "stale"),
    ] {
        symlink(target, deck.join(link)).unwrap();
    }
    let made = std::process::Command::new("mkfifo").arg(deck.join("pipe.json")).status();
    assert!(made.unwrap().success());
    assert_eq!(names(load(&deck).unwrap().sources(), &deck), ["a.yaml", "c/b.yaml"]);

    symlink("gone", deck.join("lost.yaml")).unwrap();
    assert!(refusal(&deck).contains("leads nowhere"));
}

/// A deck whose one error quotes a key, and so shows how its bytes were read.
const ACCENTED: &str = "cards:\n  - id: a\n    café’s: 1\n";

#[track_caller]
fn codes_when_saved_as(bytes: &[u8]) -> Vec<&'static str> {
    let folder = folder(&[]);
    fs::write(folder.path().join("deck.yaml"), bytes).unwrap();
    let error = load(&folder).unwrap_err();
    let shown = error.to_string();
    assert!(shown.contains("called `café’s`") && shown.contains("deck.yaml:3:5"), "{shown}");
    error.diagnostics().iter().map(|fault| fault.code).collect()
}

#[test]
fn marks_line_ends_and_utf_16_make_no_difference() {
    let texts = [
        ACCENTED.to_owned(),
        format!("\u{feff}{ACCENTED}"),
        ACCENTED.replace('\n', "\r\n"),
        ACCENTED.replace('\n', "\r"),
        ACCENTED.replace(' ', "\u{a0}"),
    ];
    for text in texts {
        assert_eq!(codes_when_saved_as(text.as_bytes()), ["unknown-key"]);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(codes_when_saved_as(&bytes), ["unknown-key"]);
        }
    }
}

#[test]
fn windows_1252_is_read_with_a_warning() {
    let whole = b"cards:\n  - id: a\n    caf\xe9\x92s: 1\n";
    let pasted_into_utf_8 = b"cards:\n  - id: a\n    caf\xc3\xa9\x92s: 1\n";
    assert_eq!(codes_when_saved_as(whole), ["unknown-key", "encoding"]);
    assert_eq!(codes_when_saved_as(pasted_into_utf_8), ["unknown-key", "encoding"]);
}

#[test]
fn a_file_that_is_not_text_is_refused() {
    let folder = folder(&[("deck.yaml", "cards: [{id: a}]\n\0\0\0\0 more")]);
    assert!(refusal(&folder).contains("not a text file"));
}
