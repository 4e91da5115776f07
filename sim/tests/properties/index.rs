//! The index against the plain scan.

use storydeck_engine::internal::{Driver, Host, Pick};
use storydeck_engine::{CardId, Playthrough, Reason, Setup, Status};
use storydeck_sim::Simulation;

use crate::decks::makers;

/// Picks by a number that the test gives it, and notes every card dealt.
#[derive(Default)]
struct Witness<const SCANS: bool> {
    pick: usize,
    dealt: Vec<CardId>,
}

impl<const SCANS: bool> Host for Witness<SCANS> {
    const SCANS: bool = SCANS;

    fn pick(&mut self, _game: &Driver, among: &[Pick]) -> usize {
        self.pick % among.len()
    }

    fn dealt(&mut self, card: CardId) {
        self.dealt.push(card);
    }
}

fn turn<const SCANS: bool>(game: Playthrough, pick: usize) -> (Playthrough, Vec<CardId>) {
    let (mut driver, mut host) =
        (Driver::resume(game), Witness::<SCANS> { pick, dealt: Vec::new() });
    driver.turn(&mut host);
    (driver.into_game(), host.dealt)
}

fn has_failed(game: &Playthrough) -> bool {
    matches!(game.status(), Status::Failed(_))
}

#[test]
fn the_index_deals_the_same_hands_as_the_scan_through_plays_and_writes() {
    let (mut cards_dealt, mut failures) = (0, 0);
    for (seed, mut maker) in makers(400) {
        let mut indexed = Playthrough::new(&maker.deck(), seed).unwrap();
        let mut scanned = indexed.clone();
        while indexed.turn() < 60 && *indexed.status() == Status::Playing {
            maker.meddle(&mut [&mut indexed, &mut scanned]);
            let (pick, by_index, by_scan) = (maker.below(1000), turn::<false>, turn::<true>);
            let (ours, theirs) = (by_index(indexed, pick), by_scan(scanned, pick));
            assert_eq!(ours.1, theirs.1, "deck {seed}, turn {}", theirs.0.turn());
            // Where two cards fail in one deal, either may be named.
            assert_eq!(has_failed(&ours.0), has_failed(&theirs.0), "deck {seed}");
            cards_dealt += ours.1.len();
            (indexed, scanned) = (ours.0, theirs.0);
        }
        failures += usize::from(has_failed(&indexed));
        assert!(has_failed(&indexed) || indexed.save() == scanned.save(), "deck {seed}");
    }
    assert!(cards_dealt > 50_000 && failures > 5, "{cards_dealt} cards, {failures} failures");
}

#[test]
fn peeking_through_the_index_agrees_with_explaining_card_by_card() {
    let mut eligible = 0;
    for (seed, mut maker) in
        makers(200).filter(|(seed, _)| seed % 4 != 3 && seed % 50 != 49 && seed % 7 != 6)
    {
        let deck = maker.deck();
        let mut game = Playthrough::new(&deck, seed).unwrap();
        while game.turn() < 15 && *game.status() == Status::Playing {
            maker.meddle(&mut [&mut game]);
            let peeked: Vec<_> =
                deck.piles().flat_map(|pile| game.peek(pile.id()).unwrap()).collect();
            let dealt: Vec<_> = deck
                .piles()
                .flat_map(|pile| game.clone().deal(pile.id()).unwrap().to_vec())
                .collect();
            for card in deck.cards() {
                let explanation = game.explain(card.id()).unwrap();
                let crowded = |reason: &Reason| {
                    matches!(reason, Reason::NotUrgent(_) | Reason::Outranked(_) | Reason::NoRoom)
                };
                let expected =
                    explanation.reasons.iter().all(crowded).then_some(explanation.locks.is_empty());
                let found = peeked.iter().find(|it| it.card == card.id()).map(|it| it.playable);
                assert_eq!(found, expected, "deck {seed}, {}: {explanation}", card.name());
                let was_dealt = dealt.iter().any(|it| it.card == card.id());
                assert!(
                    explanation.can_be_dealt() || !was_dealt,
                    "deck {seed}, {}: {explanation}",
                    card.name()
                );
            }
            eligible += peeked.len();
            game = turn::<false>(game, maker.below(1000)).0;
        }
    }
    assert!(eligible > 3000, "{eligible}");
}

#[test]
fn tallies_by_the_index_equal_tallies_by_the_scan_at_any_thread_count() {
    let mut times_eligible = 0;
    for (seed, mut maker) in makers(200).filter(|(seed, _)| seed % 7 != 6) {
        let simulation = Simulation::new(Setup::new(&maker.deck())).runs(12).turns(30).seed(seed);
        let ours = simulation.clone().threads(1 + seed as usize % 3).run().unwrap();
        let theirs = simulation.threads(1).run_by_scan().unwrap();
        for (card, (ours, theirs)) in ours.cards.iter().zip(&theirs.cards).enumerate() {
            assert_eq!(ours, theirs, "deck {seed}, card {card}");
            times_eligible += ours.eligible.times;
        }
        assert_eq!(ours.choices, theirs.choices, "deck {seed}");
        assert_eq!((ours.outcomes, ours.lengths), (theirs.outcomes, theirs.lengths), "deck {seed}");
        assert_eq!(
            (ours.endings, ours.objectives),
            (theirs.endings, theirs.objectives),
            "deck {seed}"
        );
        assert_eq!(ours.dead_ends, theirs.dead_ends, "deck {seed}");
    }
    assert!(times_eligible > 1_000_000, "{times_eligible}");
}

#[test]
fn a_run_replayed_alone_is_the_run_that_was_counted() {
    for (seed, mut maker) in makers(40) {
        let deck = maker.deck();
        let simulation = Simulation::new(Setup::new(&deck)).runs(8).turns(25).seed(seed).threads(1);
        let games: Vec<_> = (0..8).map(|run| simulation.replay(run)).collect();
        for (card, counts) in deck.cards().zip(&simulation.run().unwrap().cards) {
            let plays: u32 = games.iter().map(|game| game.plays(card.id()).unwrap()).sum();
            assert_eq!(u64::from(plays), counts.played.times, "deck {seed}, {}", card.name());
        }
    }
}
