//! Chapters and beats, through the runner's small state.

use storydeck_engine::{Runner, StoryState};

use crate::{LANDFALL, deck, start};

/// Rule 6.
#[test]
fn a_new_state_is_where_a_new_playthrough_stands() {
    let (runner, game) = (Runner::new(&deck(LANDFALL)).unwrap(), start(LANDFALL));
    assert_eq!(game.story_state(), StoryState::new());
    assert_eq!(runner.beat(&StoryState::new()), game.step().unwrap().beat());
}
