//! A ratio means nothing unless both sides deal from the same deck.

use storydeck_benches::{Pool, Scan, Shape, Twist};
use storydeck_engine::Playthrough;

#[test]
fn the_scan_and_the_engine_find_as_many_cards_eligible() {
    let plain = Shape::ALL.map(|(name, shape)| (name, Pool::new(2000, shape)));
    let twisted =
        Twist::ALL.map(|(name, twist)| (name, Pool::new(2000, Shape::Dense).twisted(twist)));
    for (name, pool) in plain.into_iter().chain(twisted) {
        let deck = storydeck_formats::from_json("pool.json", &pool.json()).unwrap().into_deck();
        let eligible = Playthrough::new(&deck, 0).unwrap().peek("main").unwrap().len();
        assert!(eligible > 5, "{name}: {eligible}");
        assert_eq!(Scan::new(&pool).turn(), eligible, "{name}");
    }
}
