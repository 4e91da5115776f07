//! Plays one run as the simulator would, and sees what came of each claim.

use storydeck_engine::internal::compiled::{Claim, Eval, Milestone, NodeId};
use storydeck_engine::internal::{Driver, Host, Pick, Turn, tables};
use storydeck_engine::{CardId, Fault, Status};

use crate::player::Mind;
use crate::run::{Stop, play_watched};
use crate::{Simulation, Stuck};

/// How many more turns a player with nothing to play waits, to tell a dead end from a drought.
const LONGEST_DROUGHT: u32 = 1000;

/// What one run did with one card.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    pub(super) plays: u32,
    pub(super) first_turn: u32,
    pub(super) last_turn: u32,
    /// How many cards the run had played by its first play.
    first_place: u64,
    is_dealt: bool,
}

/// The first time that an invariant did not hold.
#[derive(Clone)]
pub(super) struct Breach {
    pub(super) turn: u32,
    pub(super) after: Option<CardId>,
    /// What it reads, in words, unless it could not be worked out.
    pub(super) values: Result<Vec<String>, Fault>,
}

/// Plays runs one after another, and answers for the latest.
pub(crate) struct Watch<'a> {
    simulation: &'a Simulation,
    claims: &'a [Claim],
    driver: Driver,
    witness: Witness,
    /// By claim.
    breaches: Vec<Option<Breach>>,
    pub(crate) stop: Stop,
    pub(crate) length: u32,
}

struct Witness {
    mind: Mind,
    /// By card.
    seen: Vec<Seen>,
    /// The cards that some claim reads. Only these are wiped between runs.
    named: Vec<CardId>,
    plays: u64,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(simulation: &'a Simulation, claims: &'a [Claim]) -> Self {
        let deck = simulation.setup.deck();
        let witness = Witness {
            mind: Mind::new(simulation),
            seen: vec![Seen::default(); deck.cards().len()],
            named: claims.iter().flat_map(cards_of).collect(),
            plays: 0,
        };
        let driver = Driver::new(deck);
        let breaches = vec![None; claims.len()];
        Self { simulation, claims, driver, witness, breaches, stop: Stop::TurnLimit, length: 0 }
    }

    /// Plays the run of this number, and gives the work that took, in turns.
    pub(crate) fn play(&mut self, run: u64) -> u64 {
        let Self { simulation, claims, driver, witness, breaches, .. } = self;
        let seed = witness.mind.begin(run);
        witness.named.iter().for_each(|card| witness.seen[card.index()] = Seen::default());
        breaches.fill(None);
        let toil = driver.toil();
        driver.start(&simulation.setup, seed, witness);
        let mut tested = None;
        (self.stop, self.length) = play_watched(driver, witness, simulation.turns, |driver| {
            // A dead end or an error can leave a turn half done.
            let turn = Some(driver.game().turn());
            if std::mem::replace(&mut tested, turn) == turn {
                return;
            }
            for (claim, breach) in claims.iter().zip(&mut *breaches) {
                if let (Claim::Always(condition), None) = (claim, &breach) {
                    *breach = test(*condition, driver);
                }
            }
        });
        u64::from(driver.game().turn()) + 1 + driver.toil() - toil
    }

    /// The turn in which the run got there, if it did. A deal is given no turn of its own.
    pub(super) fn reached(&self, milestone: Milestone) -> Option<u32> {
        match milestone {
            Milestone::Ending(ending) => (self.stop == Stop::Ended(ending)).then_some(self.length),
            Milestone::Objective(objective) => self.driver.state().met[objective.index()],
            Milestone::Played(card) => {
                let seen = self.seen(card);
                (seen.plays > 0).then_some(seen.first_turn)
            }
            Milestone::Dealt(card) => self.seen(card).is_dealt.then_some(0),
        }
    }

    /// Whether the run counts towards the claim at this place, if it is a rate, or else breaks it.
    pub(crate) fn is_hit(&self, place: usize) -> bool {
        match self.claims[place] {
            Claim::Rate(milestone, share) => {
                let deadline = share.by_turn.unwrap_or(u32::MAX);
                self.reached(milestone).is_some_and(|turn| turn <= deadline)
            }
            Claim::MaxPlays(card, most) => self.seen(card).plays > most,
            Claim::NeverBefore(late, early) => {
                let (late, early) = (self.seen(late), self.seen(early));
                late.plays > 0 && (early.plays == 0 || late.first_place < early.first_place)
            }
            Claim::Always(_) => self.breaches[place].is_some(),
            Claim::NoDeadEnds => match self.stop {
                Stop::DeadEnd(Stuck::NothingOpen(_)) => true,
                Stop::DeadEnd(_) => !self.is_drought(),
                _ => false,
            },
        }
    }

    pub(super) fn seen(&self, card: CardId) -> Seen {
        self.witness.seen[card.index()]
    }

    pub(super) fn breach(&self, place: usize) -> Option<&Breach> {
        self.breaches[place].as_ref()
    }

    /// Whether a player who ran out of patience would have got on by waiting.
    fn is_drought(&self) -> bool {
        let mut driver = self.driver.clone();
        for _ in 0..LONGEST_DROUGHT {
            match (driver.turn(&mut Waiting), driver.game().status()) {
                (Turn::Played, _) | (_, Status::Ended(_)) => return true,
                (Turn::Idle { for_ever: false, .. }, Status::Playing) => {}
                _ => break,
            }
        }
        false
    }
}

fn cards_of(claim: &Claim) -> Vec<CardId> {
    match *claim {
        Claim::Rate(Milestone::Played(card) | Milestone::Dealt(card), _)
        | Claim::MaxPlays(card, _) => vec![card],
        Claim::NeverBefore(late, early) => vec![late, early],
        Claim::Rate(..) | Claim::Always(_) | Claim::NoDeadEnds => Vec::new(),
    }
}

fn test(condition: NodeId, driver: &Driver) -> Option<Breach> {
    let (deck, state) = (tables(driver.game().deck()), driver.state());
    let holds = Eval::new(deck, &state.values).holds(condition);
    if holds == Ok(true) || matches!(state.status, Status::Failed(_)) {
        return None;
    }
    let values = |_| {
        let mut slots = Vec::new();
        deck.arena.slots_read(condition, &mut slots);
        slots.sort_unstable();
        slots.dedup();
        let value = |slot| format!("{} is {}", deck.slot_name(slot), state.values.get(deck, slot));
        slots.into_iter().map(value).collect()
    };
    Some(Breach { turn: state.turn, after: state.current, values: holds.map(values) })
}

impl Host for Witness {
    const RUNS_WORLD: bool = true;

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        self.mind.pick(game, among)
    }

    fn dealt(&mut self, card: CardId) {
        self.seen[card.index()].is_dealt = true;
    }

    fn played(&mut self, card: CardId, turn: u32) {
        let seen = &mut self.seen[card.index()];
        if seen.plays == 0 {
            (seen.first_turn, seen.first_place) = (turn, self.plays);
        }
        (seen.plays, seen.last_turn) = (seen.plays.saturating_add(1), turn);
        self.plays += 1;
    }
}

/// Lets turns pass.
struct Waiting;

impl Host for Waiting {
    const RUNS_WORLD: bool = true;
}
