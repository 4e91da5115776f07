//! Compiled decks: they play as their source does, last for ever, and are refused when spoilt.

mod damage;
mod samples;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use storydeck_engine::internal::tables;
use storydeck_engine::{Deck, Error, Event, Playthrough, Setup, Status};

/// Where the checksum ends, and the sections begin.
const CHECKED: usize = 18;
const HEADER: usize = 32;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn sample(name: &str) -> PathBuf {
    repository().join("engine/tests/compiled/samples").join(name)
}

fn source(path: &Path) -> Deck {
    storydeck_formats::load(path).unwrap().into_deck()
}

/// The file with its length and checksum put right.
fn sealed(mut file: Vec<u8>) -> Vec<u8> {
    let length = file.len() as u64;
    file[HEADER - 8..HEADER].copy_from_slice(&length.to_le_bytes());
    let checksum = crc32fast::hash(&file[CHECKED..]);
    file[CHECKED - 4..CHECKED].copy_from_slice(&checksum.to_le_bytes());
    file
}

/// The bytes of a section, its tag and its length included.
fn section(file: &[u8], tag: &[u8; 4]) -> std::ops::Range<usize> {
    let end =
        |at: usize| at + 12 + u64::from_le_bytes(file[at + 4..][..8].try_into().unwrap()) as usize;
    let mut starts =
        std::iter::successors(Some(HEADER), |&at| Some(end(at)).filter(|&it| it < file.len()));
    starts.find(|&at| file[at..].starts_with(tag)).map(|at| at..end(at)).unwrap()
}

fn without_index(file: &[u8]) -> Vec<u8> {
    let index = section(file, b"indx");
    sealed([&file[..index.start], &file[index.end..]].concat())
}

/// All that a game is told in one run of up to `moves` moves.
fn told(deck: &Deck, language: &str, seed: u64, moves: usize) -> Result<String, Error> {
    let mut game = Setup::new(deck).seed(seed).language(language)?.start()?;
    let mut told = String::new();
    for nth in (seed as usize..).take(moves) {
        if *game.status() != Status::Playing {
            break;
        }
        let shown = make_a_move(&mut game, nth)?;
        // No two commands have the same token.
        let events = game.events().iter().filter(|it| !matches!(it, Event::Command(_)));
        writeln!(told, "{shown} {:?}", Vec::from_iter(events)).unwrap();
    }
    Ok(told + &game.save()?)
}

fn make_a_move(game: &mut Playthrough, nth: usize) -> Result<String, Error> {
    let (deck, step) = (game.deck().clone(), game.step());
    let open = Vec::from_iter(game.choices().iter().filter(|it| it.open).map(|it| it.choice));
    if let Some(command) = game.command() {
        game.complete(command.token)?;
        return Ok(format!("{} {:?}", command.name, command.args));
    } else if let Some(&choice) = open.get(nth % open.len().max(1)) {
        let label = game.label(choice)?;
        game.choose(choice)?;
        return Ok(label);
    } else if step.is_some() && game.advance()? {
        return Ok(format!("{:?}", step.map(|it| (it.kind, it.fields, it.rows))));
    }
    let mut cards = Vec::new();
    for pile in deck.piles() {
        cards.extend(game.deal(pile.id())?.iter().filter(|it| it.playable).map(|it| it.card));
    }
    let titles = Vec::from_iter(cards.iter().map(|&card| game.title(card)));
    if let Some(&card) = cards.get(nth % cards.len().max(1)).filter(|_| !nth.is_multiple_of(3)) {
        game.play(card)?;
    } else {
        game.end_turn()?;
    }
    Ok(format!("{titles:?}"))
}

#[track_caller]
fn assert_plays_alike(deck: &Deck, other: &Deck) {
    assert!(deck.languages().eq(other.languages()));
    for (language, seed) in deck.languages().flat_map(|it| (0..4).map(move |seed| (it, seed))) {
        assert_eq!(told(deck, language, seed, 60), told(other, language, seed, 60));
    }
}

/// Every table as text. Its lines are sorted, since a hash map may list its items in any order.
fn dump(deck: &Deck) -> Vec<String> {
    let text = format!("{:?}", tables(deck));
    let mut parts = Vec::from_iter(text.split([',', '{', '}']).map(|it| it.trim().to_owned()));
    parts.sort_unstable();
    parts
}

#[track_caller]
fn assert_comes_back(deck: &Deck, name: &str) {
    let file = deck.to_bytes();
    for bytes in [&file, &without_index(&file)] {
        let again = Deck::from_bytes(bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(again.to_bytes() == file, "{name} is written otherwise the second time");
        assert!(dump(&again) == dump(deck), "{name} has other tables");
        assert_plays_alike(deck, &again);
    }
}

#[test]
fn every_example_and_imported_story_comes_back_whole_with_its_index_or_without() {
    let folders = ["decks", "cli/tests/decks", "../shared/twine/stories"];
    let files = folders.iter().flat_map(|it| repository().join(it).read_dir()).flatten();
    let is_deck = |path: &PathBuf| {
        path.extension().is_none_or(|it| it == "yaml" || it == "tw") && !path.ends_with("LICENSE")
    };
    let mut paths = Vec::from_iter(files.map(|it| it.unwrap().path()).filter(is_deck));
    let dendry = ["formats/tests/dendry/corners", "formats/tests/dendry/table"];
    paths.extend(dendry.map(|it| repository().join(it)));
    paths.extend(["fair", "road", "street.tw"].map(sample));
    paths.extend(Some(repository().join("../shared/dendry/pageant")).filter(|it| it.exists()));
    assert!(paths.len() >= 14);
    for path in paths {
        let loaded = storydeck_formats::load_as_it_is(&path).unwrap();
        assert_comes_back(loaded.deck(), &path.display().to_string());
    }
}

#[test]
fn a_pile_with_tiers_buckets_and_urns_comes_back_whole() {
    let card = |n: usize| {
        let when = format!("place == p{} and (coin > {} or coin < debt)", n % 3, n % 7);
        let rest = format!("priority: {}, weight: {}, do: place = p{}", n % 4, 1 + n % 9, n % 2);
        format!("\n- {{id: c{n}, when: {when}, {rest}}}")
    };
    let cards: String = (0..1500).map(card).collect();
    let yaml =
        format!("qualities: {{coin: 4, debt: 0, place: {{values: [p0, p1, p2]}}}}\ncards:{cards}");
    assert_comes_back(storydeck_formats::from_yaml("pool.yaml", &yaml).unwrap().deck(), "the pool");
}
