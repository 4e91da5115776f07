//! Lets a simulated player try a pick before making it.

use super::dice::Dice;
use super::{Host, Pick, Playthrough, Quiet, State};
use crate::Deck;

/// A playthrough to try things in. It has dice of its own, so nothing seen here tells how the real
/// ones will fall.
#[derive(Debug)]
pub struct Daydream(Playthrough);

impl Daydream {
    /// One that has tried nothing yet.
    pub fn new(deck: &Deck) -> Self {
        Self(Playthrough::unopened(deck, 0))
    }

    /// How things stand in it. A failure shows in the status.
    pub fn state(&self) -> &State {
        &self.0.state
    }

    /// Takes a pick that is open in `from`, and plays up to the next choice or the end of the card.
    pub fn take<H: Host>(&mut self, from: &State, pick: Pick, seed: u64, host: &mut H) {
        self.0.machine(&mut Quiet).load(from);
        let state = &mut self.0.state;
        (state.seed, state.turn_dice) = (seed, Dice::of_turn(seed, state.turn));
        state.dice = state.turn_dice;
        let _ = self.0.machine(host).guard(|machine| match pick {
            Pick::Card(card) => match machine.deck.card(card).pile {
                Some((pile, _)) => machine.play_from(pile, card),
                None => Ok(()),
            },
            Pick::Choice(choice) => machine.choose(choice),
            Pick::Discard(_) => Ok(()),
        });
    }

    /// Ends the turn at hand.
    pub fn end_turn<H: Host>(&mut self, host: &mut H) {
        let _ = self.0.machine(host).guard(|machine| machine.end_turn());
    }
}
