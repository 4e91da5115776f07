//! Plays the turns that a [`Driver`] does, but stops wherever a person would want a say.

use super::dice::Dice;
use super::driver::MAX_ROUNDS;
use super::memory::Wait;
use super::{Driver, Host, Pick, Playthrough, Setup, Status, Turn};
use crate::deck::Branch;
use crate::error::Ran;
use crate::{CardId, Error, Fault, PileId, QualityId, Value};

/// A run that is moved one pause at a time, for a host that listens.
#[derive(Clone, Debug)]
pub struct Stepper {
    driver: Driver,
    pause: Pause,
    turn: SoFar,
    /// How many turns in a row have passed idle.
    idle: u32,
}

/// What a [`Stepper`] has stopped for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// A beat or a node is up, and asks nothing.
    Step,
    /// A choice is open.
    Choice,
    /// A card can be played.
    Hand,
    /// No card can, and the turn is yet to pass.
    Idle,
    /// The simulator would wait no longer. This is one of the locked cards in hand, if any was.
    Stuck(Option<CardId>),
    /// The run's status says why it has stopped.
    Over,
}

/// What has happened in the turn at hand.
#[derive(Clone, Copy, Debug)]
struct SoFar {
    number: u32,
    /// The run's count of changes as the turn began.
    changes: u64,
    has_moved: bool,
    has_auto_played: bool,
    /// The player has had their card, so the turn ends when that finishes.
    has_played: bool,
}

impl SoFar {
    /// As far as a playthrough itself tells.
    fn of(Playthrough { deck, state, .. }: &Playthrough) -> Self {
        let mut hands = deck.0.piles.iter().zip(&state.hands);
        Self {
            number: state.turn,
            changes: state.changes,
            has_moved: false,
            has_auto_played: false,
            has_played: hands
                .any(|(pile, hand)| !pile.auto && hand.moves as usize > hand.thrown.len()),
        }
    }
}

impl Stepper {
    /// Starts a run as the simulator does, and plays up to its first pause.
    pub fn start<H: Host>(setup: &Setup, seed: u64, host: &mut H) -> Self {
        let mut driver = Driver::new(setup.deck());
        driver.0.scratch.pauses = true;
        driver.start(setup, seed, host);
        Self::resume(driver.0, host)
    }

    /// Takes over a playthrough, such as one that was restored.
    pub fn resume<H: Host>(mut game: Playthrough, host: &mut H) -> Self {
        game.scratch.pauses = true;
        let turn = SoFar::of(&game);
        let mut this = Self { driver: Driver(game), pause: Pause::Over, turn, idle: 0 };
        this.act(host, |_, _| Ok(()));
        this
    }

    /// The run as it stands.
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// The same, to change what does not bear on play.
    pub fn game_mut(&mut self) -> &mut Playthrough {
        &mut self.driver.0
    }

    /// What it has stopped for.
    pub fn pause(&self) -> Pause {
        self.pause
    }

    /// Leaves the step, makes the host's pick or lets the turn pass, and plays up to the next pause.
    pub fn go<H: Host>(&mut self, host: &mut H) {
        match self.pause {
            Pause::Step => self.act(host, |this, host| this.driver.0.machine(host).end_wait()),
            Pause::Choice | Pause::Hand => self.act(host, Self::take_pick),
            Pause::Idle => self.act(host, Self::pass),
            Pause::Stuck(_) | Pause::Over => {}
        }
    }

    /// Gives all that is yet to be rolled other dice. What is on offer stays.
    pub fn reseed(&mut self, seed: u64) {
        let state = &mut self.driver.0.state;
        (state.seed, state.turn_dice) = (seed, Dice::of_turn(seed, state.turn));
        state.dice = state.turn_dice;
    }

    /// Whether this card is in a hand that lets it be thrown back now.
    pub fn may_discard(&self, card: CardId) -> bool {
        let game = &self.driver.0;
        matches!(self.pause, Pause::Hand | Pause::Idle)
            && game.deck.0.card(card).pile.is_some_and(|(pile, _)| {
                game.may_discard(pile) && game.hand_of(pile).iter().any(|held| held.card == card)
            })
    }

    /// Throws a card back if it [may](Self::may_discard), and deals again.
    pub fn discard<H: Host>(&mut self, card: CardId, host: &mut H) {
        if self.may_discard(card) {
            self.driver.0.machine(host).discard(card);
            self.act(host, |_, _| Ok(()));
        }
    }

    /// Writes a quality. Call [`refresh`](Self::refresh) next.
    pub fn write(&mut self, quality: QualityId, value: &Value) -> Result<(), Error> {
        let stored = self.driver.0.deck.0.stored(quality, value)?;
        self.driver.0.machine(&mut super::Quiet).set(quality.0, stored);
        Ok(())
    }

    /// Whether a hand is up although the objective that it was dealt for is met.
    pub fn has_met_objective(&self) -> bool {
        matches!(self.pause, Pause::Hand | Pause::Idle | Pause::Stuck(_))
            && self.driver.0.tracker().is_some_and(|it| it.progress >= it.target)
    }

    /// Deals the hand or the choices again from the same dice, which may open a dead end. A write
    /// that has met the objective ends the turn instead, as a card that met it would.
    pub fn refresh<H: Host>(&mut self, host: &mut H) {
        self.turn.has_played |= self.has_met_objective();
        (self.pause, self.idle) = (Pause::Over, 0);
        self.act(host, |this, host| {
            let Playthrough { deck, state, .. } = &mut this.driver.0;
            let offered = state.offer.first().map(|it| deck.0.choices[it.choice.index()].entry);
            let menu = match state.status {
                Status::Playing | Status::DeadEnd => offered.and_then(|entry| {
                    let holds = |pool: &crate::deck::Pool| {
                        [pool.entries, pool.fallbacks]
                            .iter()
                            .any(|it| it.range().contains(&(entry as usize)))
                    };
                    deck.0.pools.iter().position(holds).map(|pool| pool as u32)
                }),
                _ => None,
            };
            let is_offer = |&menu: &u32| {
                let entries = &deck.0.entries[deck.0.pools[menu as usize].entries.range()];
                matches!(entries.first().map(|entry| entry.branch), Some(Branch::Choice(_)))
            };
            let Some(menu) = menu.or(state.shut_menu.filter(is_offer)) else { return Ok(()) };
            (state.status, state.shut_menu) = (Status::Playing, None);
            // An offer takes one roll, and nothing is rolled while it waits.
            state.dice.take_back();
            let mut machine = this.driver.0.machine(host);
            if !machine.offer(menu)? {
                machine.dead_end(menu);
            }
            Ok(())
        });
    }

    /// Goes back to the latest checkpoint, and says whether there was one.
    pub fn retry<H: Host>(&mut self, host: &mut H) -> bool {
        let Some(at) = self.driver.0.machine(host).retry() else { return false };
        (self.pause, self.turn, self.idle) = (Pause::Over, SoFar::of(&self.driver.0), 0);
        self.act(host, |this, host| this.driver.0.machine(host).run_from(at));
        true
    }

    fn act<H: Host>(&mut self, host: &mut H, work: impl FnOnce(&mut Self, &mut H) -> Ran) {
        self.pause = work(self, host).and_then(|()| self.play_on(host)).unwrap_or_else(|error| {
            self.driver.0.state.status = Status::Failed(error);
            Pause::Over
        });
    }

    fn take_pick<H: Host>(&mut self, host: &mut H) -> Ran {
        self.idle = 0;
        match self.driver.pick(host) {
            Pick::Choice(choice) => self.driver.0.machine(host).choose(choice),
            Pick::Card(card) | Pick::Discard(card) => {
                self.turn.has_played = true;
                let pile = self.driver.0.deck.0.card(card).pile;
                pile.map_or(Ok(()), |(pile, _)| self.driver.0.machine(host).play_from(pile, card))
            }
        }
    }

    fn pass<H: Host>(&mut self, host: &mut H) -> Ran {
        let SoFar { changes, has_moved, has_auto_played, .. } = self.turn;
        let game = &self.driver.0;
        let has_moved = has_moved
            || has_auto_played
                && (game.state.changes != changes || !self.driver.has_cards_to_pick());
        // The simulator would have thrown a card back, and might have drawn a way on.
        let held = game.state.hands.iter().flat_map(|hand| hand.shown());
        let has_hope = has_auto_played || held.into_iter().any(|it| self.may_discard(it.card));
        match self.driver.pass(host, has_moved, has_hope, changes)? {
            Turn::Played => self.idle = 0,
            Turn::Idle { locked, for_ever } => {
                self.idle += 1;
                if for_ever || self.idle >= self.driver.0.deck.0.patience {
                    self.pause = Pause::Stuck(locked);
                }
            }
        }
        Ok(())
    }

    fn play_on<H: Host>(&mut self, host: &mut H) -> Ran<Pause> {
        let mut autos = 0;
        loop {
            let game = &mut self.driver.0;
            if game.state.turn != self.turn.number {
                self.turn = SoFar::of(game);
            }
            if !game.state.is_playing() {
                return Ok(Pause::Over);
            } else if let Pause::Stuck(_) = self.pause {
                return Ok(self.pause);
            } else if let Some(Wait::Step(_)) = game.memory.wait {
                return Ok(Pause::Step);
            }
            game.scratch.picks.clear();
            if game.state.is_waiting() {
                let open = game.state.offer.iter().filter(|offered| offered.open);
                game.scratch.picks.extend(open.map(|offered| Pick::Choice(offered.choice)));
                if !game.scratch.picks.is_empty() {
                    return Ok(Pause::Choice);
                }
                game.state.status = Status::DeadEnd;
            } else if self.turn.has_played {
                game.machine(host).end_turn()?;
            } else {
                self.turn.has_moved |= game.state.picked && !self.turn.has_auto_played;
                let Some(card) = game.machine(host).auto_play()? else { return self.deal(host) };
                autos += 1;
                // Retries that show no step on the way would never come to a pause.
                let (deck, pile) = (&game.deck.0, game.deck.0.card(card).pile);
                if let Some((_, entry)) = pile.filter(|_| autos > MAX_ROUNDS + deck.piles.len()) {
                    return Err(deck.blame(&deck.entries[entry as usize], Fault::EndlessRetry));
                }
                self.turn.has_auto_played = true;
                self.turn.has_moved |= game.deck.0.card(card).plays.is_some();
            }
        }
    }

    /// Unlike the simulator's player, a person decides what to throw back.
    fn deal<H: Host>(&mut self, host: &mut H) -> Ran<Pause> {
        let deck = self.driver.0.deck.clone();
        if H::STEERS {
            self.driver.deal_all(host)?;
        } else {
            self.driver.0.scratch.picks.clear();
            for (pile, _) in (0..).map(PileId).zip(&deck.0.piles).filter(|(_, pile)| !pile.auto) {
                self.driver.deal(pile, host)?;
            }
        }
        Ok(if self.driver.0.scratch.picks.is_empty() { Pause::Idle } else { Pause::Hand })
    }
}
