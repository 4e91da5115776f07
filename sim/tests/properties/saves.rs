//! Saving and restoring at every step.

use storydeck_engine::{Playthrough, Status};

use crate::decks::makers;

/// Takes one step of a game's own choosing, and says in words all that the game saw.
fn step(game: &mut Playthrough, kind: usize, pick: usize) -> String {
    let pile = ["main", "held", "held"][pick % 3];
    let open: Vec<_> = game.choices().iter().filter(|it| it.open).map(|it| it.choice).collect();
    let held = game.hand(pile).unwrap().get(pick % 2).map(|it| it.card);
    match (kind, held) {
        _ if !open.is_empty() => format!("{:?}", game.choose(open[pick % open.len()])),
        (0, _) => format!("{:?}", game.auto_play()),
        (1, Some(card)) => format!("{:?}", game.discard(card)),
        (2..=4, Some(card)) => format!("{:?}", game.play(card)),
        (5, _) => format!("{:?}", game.end_turn()),
        _ => format!("{:?}", game.deal(pile)),
    }
}

#[test]
fn restoring_at_every_step_gives_the_same_run_as_never_saving() {
    let mut saved_mid_choice = 0;
    for (seed, mut maker) in makers(120).filter(|(seed, _)| seed % 50 != 49) {
        let deck = maker.deck();
        let mut steady = Playthrough::new(&deck, u64::MAX - seed).unwrap();
        let mut restored = steady.clone();
        for at in 0..150 {
            if *steady.status() != Status::Playing {
                break;
            }
            if maker.chance(0.2) {
                maker.meddle(&mut [&mut steady, &mut restored]);
            }
            saved_mid_choice += usize::from(!restored.choices().is_empty());
            let notices;
            (restored, notices) = Playthrough::restore(&deck, &restored.save().unwrap()).unwrap();
            assert_eq!(notices, [], "deck {seed}");
            let (kind, pick) = (maker.below(8), maker.below(1000));
            assert_eq!(
                step(&mut restored, kind, pick),
                step(&mut steady, kind, pick),
                "deck {seed}, step {at}"
            );
        }
        assert_eq!(restored.save(), steady.save(), "deck {seed}");
    }
    assert!(saved_mid_choice > 100, "{saved_mid_choice}");
}
