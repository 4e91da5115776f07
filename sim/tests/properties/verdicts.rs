//! Verdicts on decks that are too large to list, held against many more random runs.

use storydeck_engine::Setup;
use storydeck_sim::{Check, Simulation, Target, Verdict};

use crate::decks::Maker;

#[test]
fn nothing_called_unreachable_turns_up_in_other_runs() {
    let count = std::env::var("STORYDECK_DECKS").map_or(4, |count| count.parse().unwrap());
    let mut proven = 0;
    for seed in 0..count {
        let setup = Setup::new(&Maker::new(seed, 45).deck());
        let checked = Check::new(setup.clone()).turns(3).run().unwrap();
        let results = Simulation::new(setup).seed(1).runs(300).turns(100).run().unwrap();
        for (target, verdict) in &checked.verdicts {
            let Verdict::Unreachable { proof, .. } = verdict else { continue };
            let runs = match *target {
                Target::Card(card) => results.cards[card.index()].played.runs,
                Target::Choice(choice) => results.choices[choice.index()].taken.runs,
                Target::Ending(ending) => results.endings[ending.index()].runs(),
                Target::Objective(objective) => results.objectives[objective.index()].runs(),
                _ => unreachable!(),
            };
            assert_eq!(runs, 0, "deck {seed}, {}: {proof}", target.name(&checked.deck));
            proven += 1;
        }
    }
    assert!(proven > 10, "{proven}");
}
