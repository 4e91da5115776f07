//! What each fuzz target does with its input. Whatever loads is played too.

mod play;

use std::fs;
use std::sync::LazyLock;

use serde_json::json;
use storydeck_engine::{Deck, Playthrough, Setup};
use storydeck_formats::{Load, LoadError, Loaded};
use storydeck_sim::{Check, Verdict};

const STORY: &str = include_str!("../../bindings/vectors/story.yaml");
const MARKET: &str = include_str!("../../bindings/vectors/market.yaml");

/// Faults are rendered, since that slices the source at their spans.
fn loaded(result: Result<Loaded, LoadError>) -> Option<Deck> {
    let loaded = result.inspect_err(|error| drop(error.render(true))).ok()?;
    drop(loaded.render_warnings(true));
    Some(loaded.into_deck())
}

fn file(name: &str, text: &str) {
    loaded(Load::text(name, text).run()).inspect(play::all_ways);
}

fn with_card(card: serde_json::Value) {
    let deck = json!({
        "qualities": {"a": 1, "b": 0.5, "wet": false, "name": "Ana", "place": {"values": ["quay", "square"]}},
        "entities": {"mara": {"type": "character", "trust": 0}},
        "cards": [card, {"id": "nap", "sticky": true, "tags": ["night"], "do": "a += 1"}],
    });
    file("deck.json", &deck.to_string());
}

/// A line each for a condition, effects and a weight.
pub fn expression(input: &str) {
    let mut lines = input.splitn(3, '\n').map(|line| Some(line).filter(|it| !it.is_empty()));
    let [when, effects, weight] = [(); 3].map(|()| lines.next().flatten());
    with_card(json!({"id": "x", "sticky": true, "when": when, "do": effects, "weight": weight}));
}

pub fn text(input: &str) {
    with_card(json!({"id": "x", "sticky": true, "title": input, "text": input}));
}

pub fn deck(input: &str) {
    file("deck.yaml", input);
}

/// No card that a run has played may be called unreachable.
pub fn check(input: &str) {
    let Some(deck) = loaded(Load::text("deck.yaml", input).run()) else { return };
    let played = play::simulation(&deck).seed(1).run().unwrap();
    let checked = Check::new(Setup::new(&deck)).turns(play::TURNS).threads(1).glance().unwrap();
    for (target, verdict) in &checked.verdicts {
        if let (storydeck_sim::Target::Card(card), Verdict::Unreachable { proof, .. }) =
            (target, verdict)
        {
            assert_eq!(played.cards[card.index()].played.runs, 0, "{proof}");
        }
    }
}

/// Files are parted by a form feed: the root scene, another scene, a quality and its display.
pub fn dendry(input: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("info.dry"), "title: Fuzz\nauthor: Nobody\n").unwrap();
    let names = ["root.scene.dry", "other.scene.dry", "oil.quality.dry", "level.qdisplay.dry"];
    for (name, text) in names.iter().zip(input.split('\x0c')) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    loaded(storydeck_formats::load(folder.path())).inspect(play::all_ways);
}

pub fn twee(input: &str) {
    file("story.twee", input);
}

pub fn sugarcube(input: &str) {
    let rest = ":: StoryInit\n<<set $a to 1, $name to 'Ana'>>\n\n:: Nap [card sticky]\n[[Start]]";
    file("story.twee", &format!("{rest}\n\n:: Start\n{input}\n"));
}

pub fn twine_html(input: &str) {
    file("story.html", input);
}

pub fn sheet(input: &str) {
    file("deck.csv", input);
}

pub fn translation(input: &str) {
    let source = STORY.replace(", translations: {fr: story.fr.po}", "");
    let name = if input.starts_with("id") { "fr.csv" } else { "fr.po" };
    loaded(Load::text("story.yaml", &source).language_text("fr", name, input).run())
        .inspect(play::all_ways);
}

pub fn save(input: &str) {
    static DECKS: LazyLock<[Deck; 2]> = LazyLock::new(|| {
        [STORY, MARKET]
            .map(|yaml| storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().into_deck())
    });
    for deck in DECKS.iter() {
        if let Ok((game, _)) = Playthrough::restore(deck, input) {
            play::as_a_game(game, false);
        }
    }
}

/// The length and the checksum are mended first. Only loading is promised to be safe.
pub fn compiled(input: &[u8]) {
    let mut bytes = input.to_vec();
    if bytes.len() >= 32 {
        bytes[24..32].copy_from_slice(&(input.len() as u64).to_le_bytes());
        let checksum = crc32fast::hash(&bytes[18..]);
        bytes[14..18].copy_from_slice(&checksum.to_le_bytes());
    }
    drop(Deck::from_bytes(&bytes));
}
