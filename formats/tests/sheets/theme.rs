//! A deck's theme: its checks, and its way through a spreadsheet.

use storydeck_engine::{Layout, PortraitShape};
use storydeck_formats::{from_yaml, load};

use super::{csv, file, folder};

const DECK: &str = "qualities: {coin: 0}\npiles: {barks: {}}\ncards: [{id: wait}]\n";
const THEME: &str = r##"theme:
  accent: "#E0a030"
  panel: "#0008"
  backdrop: pictures/open sea.png
  font: '"Iowan Old Style", serif'
  title_font: [Georgia]
  radius: 6
  typing_speed: 0
  portraits: Cutout
  hand: row
  hands: {barks: column}
  status: coin
"##;

#[test]
fn a_game_reads_the_theme_from_the_deck() {
    let deck = from_yaml("deck.yaml", &format!("{DECK}{THEME}")).unwrap().into_deck();
    let theme = deck.theme();
    assert_eq!((theme.accent.as_deref(), theme.text.as_deref()), (Some("#E0a030"), None));
    assert_eq!(theme.font, ["Iowan Old Style", "serif"]);
    assert_eq!((theme.radius, theme.portraits), (Some(6.0), Some(PortraitShape::Cutout)));
    assert_eq!([theme.layout("main"), theme.layout("barks")], [Layout::Row, Layout::Column]);
    assert_eq!(theme.status, ["coin"]);
    assert_eq!(from_yaml("deck.yaml", DECK).unwrap().deck().theme().layout("main"), Layout::List);
}

#[test]
fn a_value_that_could_be_more_than_a_value_is_refused() {
    for (line, code) in [
        ("accent: 'red; background: url(x)'", "bad-value"),
        ("accent: '#12345'", "bad-value"),
        ("accent: #123456", "comment"),
        ("text: #123456", "comment"),
        ("font: 'a\"; } body { x: \"b'", "bad-value"),
        ("backdrop: 'a.png) , url(b.png'", "bad-value"),
        ("backdrop: ../a.png", "bad-value"),
        ("backdrop: //example/a.png", "bad-value"),
        ("radius: 65", "bad-value"),
        ("typing_speed: -1", "bad-value"),
        ("hand: fan", "bad-value"),
        ("hands: {brks: row}", "unknown-name"),
        ("status: [coins]", "unknown-name"),
        ("acent: '#123'", "unknown-key"),
    ] {
        let error = from_yaml("deck.yaml", &format!("{DECK}theme:\n  {line}\n")).unwrap_err();
        assert_eq!(Vec::from_iter(error.diagnostics().iter().map(|it| it.code)), [code], "{line}");
    }
}

#[test]
fn two_files_cannot_each_have_one() {
    let both =
        folder(&[("a.yaml", format!("{DECK}{THEME}").as_bytes()), ("b.yaml", THEME.as_bytes())]);
    assert_eq!(both.faults(), ["conflict 2"]);
}

#[test]
fn each_key_is_a_row_of_the_settings() {
    let sheet = csv(
        "id,title\nwait,Wait\n\n[settings]\nsetting,value\nTheme accent,#36c\ntitle,Hi\ntheme.title_font,\"Georgia, serif\"\n",
    );
    let deck = load(&sheet.0).unwrap().into_deck();
    assert_eq!((deck.title(), deck.theme().accent.as_deref()), (Some("Hi"), Some("#36c")));
    assert_eq!(deck.theme().title_font, ["Georgia", "serif"]);
}

#[test]
fn converting_keeps_it() {
    let first = file("deck.yaml", format!("{DECK}{THEME}"));
    for name in ["new.csv", "new.json", "new.yaml"] {
        let second = file(name, first.as_form(name));
        assert_eq!(load(&second.0).unwrap().deck().theme(), load(&first.0).unwrap().deck().theme());
    }
    assert!(String::from_utf8(first.as_form("new.csv")).unwrap().contains("theme accent,#E0a030"));
}
