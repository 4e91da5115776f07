//! A warm deal allocates nothing. This has a binary of its own, since it replaces the allocator.

use storydeck_engine::Playthrough;

/// Plays a pile of 300 cards, each with `keys`, and counts allocations in the later deals alone.
fn allocations(pile: &str, keys: &str) -> u64 {
    let card = |n| {
        format!("  - {{id: c{n}, sticky: true, {}}}\n", keys.replace('N', &format!("{}", n % 7)))
    };
    let cards: String = (0..300).map(card).collect();
    let yaml = format!(
        "qualities: {{tide: 0}}\neach_turn: tide = turn % 7\npiles: {{main: {pile}}}\ncards:\n{cards}"
    );
    let deck = storydeck_formats::from_yaml("deck.yaml", &yaml).unwrap().into_deck();
    let mut game = Playthrough::new(&deck, 1).unwrap();
    let mut total = 0;
    for turn in 0..400 {
        let mut top = None;
        let counted =
            allocation_counter::measure(|| top = Some(game.deal("main").unwrap()[0].card));
        total += if turn < 200 { 0 } else { counted.count_total };
        game.play(top.unwrap()).unwrap();
        game.end_turn().unwrap();
    }
    total
}

#[test]
fn the_counter_sees_an_allocation() {
    let counted = allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1))));
    assert_eq!(counted.count_total, 1);
}

#[test]
fn a_plain_deal_allocates_nothing() {
    assert_eq!(allocations("{hand: 3}", "when: tide >= N, priority: N, cooldown: 2"), 0);
}

#[test]
fn refilling_a_kept_hand_allocates_nothing() {
    assert_eq!(allocations("{hand: 4, keep: true}", "when: tide != N"), 0);
}

#[test]
fn dealing_by_freshness_allocates_nothing() {
    assert_eq!(allocations("{salience: freshness}", "when: tide != N"), 0);
}

#[test]
fn dealing_with_chances_allocates_nothing() {
    assert_eq!(allocations("{hand: 3}", "when: tide != N and chance(0.5)"), 0);
}

#[test]
fn dealing_by_changing_weights_allocates_nothing() {
    assert_eq!(allocations("{hand: 3}", "weight: tide + N"), 0);
}
