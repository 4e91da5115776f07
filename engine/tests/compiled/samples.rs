//! Files as each version of the format wrote them.
//!
//! `STORYDECK_REWRITE_SAMPLES=1` writes those of [`VERSION`] afresh. Once a release has shipped a
//! version, its samples never change: the next version gets samples of its own beside them.

use std::fs;

use storydeck_engine::Deck;

use crate::{assert_plays_alike, sample, source, told, without_index};

const VERSION: u16 = 1;
const SOURCES: [(&str, &str); 3] = [("fair", "fair"), ("road", "road"), ("street", "street.tw")];

#[test]
fn the_samples_of_every_version_play_as_their_sources_do() {
    for (name, path) in SOURCES {
        let kept = |version: u16| sample(&format!("{name}.v{version}.storydeck"));
        let loaded = storydeck_formats::load(sample(path)).unwrap();
        if std::env::var_os("STORYDECK_REWRITE_SAMPLES").is_some() {
            fs::write(kept(VERSION), loaded.to_bytes()).unwrap();
        }
        assert_eq!(loaded.to_bytes()[18..20], VERSION.to_le_bytes(), "a version lacks its samples");
        for file in (1..=VERSION).map(kept) {
            let deck = storydeck_formats::load(&file).unwrap().into_deck();
            assert_plays_alike(&deck, loaded.deck());
            let rebuilt = Deck::from_bytes(&without_index(&fs::read(file).unwrap())).unwrap();
            assert!(
                rebuilt.to_bytes() == deck.to_bytes(),
                "the index is no longer built as it was: raise LAYOUT in engine/src/index/stored.rs"
            );
        }
    }
}

#[test]
fn the_runs_that_are_compared_get_somewhere() {
    let all = |path: &str, language: &str| -> String {
        let deck = source(&sample(path));
        (0..4).map(|seed| told(&deck, language, seed, 60).unwrap()).collect()
    };
    let fair = all("fair", "fr");
    for words in ["Roll up.", "yard.png", "Chanter", "juggle", "The goat objects.", "Buy"] {
        assert!(fair.contains(words), "no {words:?} in {fair}");
    }
    assert!(all("road", "source").contains("The town is near."));
    assert!(all("street.tw", "source").contains("Work"));
}
