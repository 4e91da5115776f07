//! Plays a route on the real engine.

use std::ops::ControlFlow;

use storydeck_engine::internal::compiled::{Branch, NodeId, Values};
use storydeck_engine::internal::model::Sampling;
use storydeck_engine::internal::{Candidate, Driver, Host, Pick, tables};
use storydeck_engine::{CardId, Deck, Setup};

use super::log::is_drawn;
use super::{Logged, Move, Route};
use crate::Target;

/// One turn of a route, as it was played. The opening is number 0.
pub(crate) struct Step<'a> {
    pub(crate) driver: &'a Driver,
    pub(crate) number: usize,
    /// What really happened. It equals the route's own turn if that fits in every roll.
    pub(crate) moves: Vec<Move>,
    pub(crate) reached: &'a [Target],
}

/// Plays a route, and shows each turn to `watch`, which may stop it.
///
/// A roll that the route does not give falls as it will. Gives `None` if the route runs out, the
/// run stops or a pick cannot be had, before `watch` has stopped it.
pub(crate) fn follow<T>(
    driver: &mut Driver,
    setup: &Setup,
    route: &Route,
    mut watch: impl FnMut(Step<'_>) -> ControlFlow<T>,
) -> Option<T> {
    let mut host = Logged::new(setup.deck(), Follower::new(setup.deck()));
    for (number, moves) in route.turns.iter().enumerate() {
        host.host.begin(moves, route.turns.get(number + 1));
        if number == 0 {
            driver.start(setup, 0, &mut host);
        } else if driver.state().is_playing() {
            for set in moves {
                if let Move::Set(quality, value) = set {
                    driver.set(*quality, value.clone()).ok()?;
                    host.moves.push(set.clone());
                }
            }
            driver.turn(&mut host);
        } else {
            return None;
        }
        if host.host.missed() {
            return None;
        }
        host.note_goals(driver);
        let moves = std::mem::take(&mut host.moves);
        if let ControlFlow::Break(result) =
            watch(Step { driver, number, moves, reached: &host.reached })
        {
            return Some(result);
        }
        host.reached.clear();
    }
    None
}

/// Steers one turn at a time as a route says.
#[derive(Clone, Debug)]
pub(crate) struct Follower {
    deck: Deck,
    /// The moves of this turn that are yet to be made.
    left: Vec<Move>,
    /// The first choice of the next turn: an imported story offers it before this one ends.
    ahead: Option<Pick>,
    /// Hands too are dealt before the moves that use them are taken up.
    pub(super) deals_ahead: bool,
    /// The player had to make a pick that the route does not.
    strayed: bool,
}

fn pick_of(made: &Move) -> Option<Pick> {
    match *made {
        Move::Play(card) => Some(Pick::Card(card)),
        Move::Choose(choice) => Some(Pick::Choice(choice)),
        Move::Discard(card) => Some(Pick::Discard(card)),
        _ => None,
    }
}

impl Move {
    /// What it gave, if it is a draw from this distribution.
    pub(super) fn sampled(&self, sampling: &Sampling) -> Option<f64> {
        match *self {
            Self::Sample(from, number) if from == sampling.distribution.name() => Some(number),
            _ => None,
        }
    }
}

impl Follower {
    pub(crate) fn new(deck: &Deck) -> Self {
        Self {
            deck: deck.clone(),
            left: Vec::new(),
            ahead: None,
            deals_ahead: false,
            strayed: false,
        }
    }

    /// Takes up the moves of a turn.
    pub(crate) fn begin(&mut self, moves: &[Move], next: Option<&Vec<Move>>) {
        self.left = moves.to_vec();
        self.ahead = next.and_then(|moves| moves.iter().find_map(pick_of));
        self.strayed = false;
    }

    /// Whether the turn's picks differed from the route's.
    pub(crate) fn missed(&self) -> bool {
        self.strayed || self.wanted().is_some()
    }

    /// The moves of this turn that are yet to be made.
    pub(crate) fn left(&self) -> &[Move] {
        &self.left
    }

    /// The next pick of this turn.
    pub(crate) fn wanted(&self) -> Option<Pick> {
        self.left.iter().find_map(pick_of)
    }

    /// Uses up the first move that `read` makes something of.
    fn take<T>(&mut self, read: impl Fn(&Move) -> Option<T>) -> Option<T> {
        let (at, value) =
            self.left.iter().enumerate().find_map(|(at, made)| Some((at, read(made)?)))?;
        self.left.remove(at);
        Some(value)
    }

    /// The cards that are to come up before the player next acts.
    fn coming(&self) -> impl Iterator<Item = CardId> {
        let rolls = self.left.iter().take_while(|made| pick_of(made).is_none());
        rolls.filter_map(|made| if let Move::Drawn(card) = made { Some(*card) } else { None })
    }
}

impl Host for Follower {
    const RUNS_WORLD: bool = true;
    const STEERS: bool = true;

    fn plan(&mut self, options: &[Pick], may_pass: bool) -> Option<Pick> {
        let is_early = self.deals_ahead || matches!(options[0], Pick::Choice(_));
        let wanted =
            self.wanted().or(self.ahead.filter(|_| is_early)).filter(|pick| options.contains(pick));
        // Never a discard that the route does not ask for.
        wanted
            .or(options.iter().copied().find(|pick| !may_pass && !matches!(pick, Pick::Discard(_))))
    }

    fn luck(&mut self, card: CardId, _odds: f64) -> bool {
        self.coming().any(|coming| coming == card)
    }

    fn gives_up(&mut self, _game: &Driver) -> bool {
        self.strayed
    }

    fn discarded(&mut self, card: CardId) {
        self.take(|made| (*made == Move::Discard(card)).then_some(()));
    }

    fn chance(&mut self, _odds: f64, rolled: bool) -> bool {
        self.take(|made| {
            if let Move::Chance(passed) | Move::Fails(passed) = made { Some(*passed) } else { None }
        })
        .unwrap_or(rolled)
    }

    fn random(&mut self, low: f64, high: f64, rolled: f64) -> f64 {
        let given =
            self.take(|made| if let Move::Random(number) = made { Some(*number) } else { None });
        given
            .filter(|number| (low..=high).contains(number) && number.fract() == 0.0)
            .unwrap_or(rolled)
    }

    fn sample(&mut self, sampling: &Sampling, _: NodeId, _: &Values, rolled: f64) -> f64 {
        let given = self.take(|made| made.sampled(sampling));
        given.filter(|&number| sampling.can_give(number)).unwrap_or(rolled)
    }

    fn draw(&mut self, among: &[Candidate], rolled: usize) -> usize {
        let deck = self.deck.clone();
        let mut entries =
            among.iter().map(|candidate| &tables(&deck).entries[candidate.entry as usize]);
        let found = match entries.clone().next().map(|entry| entry.branch) {
            Some(Branch::Outcome(_)) => self.take(|made| match made {
                Move::Outcome(id) => {
                    entries.clone().position(|entry| entry.branch == Branch::Outcome(*id))
                }
                _ => None,
            }),
            _ => {
                let cards: Vec<_> = entries.by_ref().map(|entry| entry.card).collect();
                self.coming().find_map(|card| cards.iter().position(|&found| found == Some(card)))
            }
        };
        found.unwrap_or(rolled)
    }

    fn pick(&mut self, _game: &Driver, among: &[Pick]) -> usize {
        let at = self.wanted().and_then(|wanted| among.iter().position(|&pick| pick == wanted));
        match at {
            Some(_) if !self.strayed => drop(self.take(pick_of)),
            _ => self.strayed = true,
        }
        at.unwrap_or(0)
    }

    fn dealt(&mut self, card: CardId) {
        if is_drawn(&self.deck, card) {
            self.take(|made| (*made == Move::Drawn(card)).then_some(()));
        }
    }
}
