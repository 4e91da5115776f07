//! Plays a saved route, and finds where the deck no longer allows it.

use std::ops::ControlFlow;

use storydeck_engine::internal::compiled::{Branch, NodeId, State, Values};
use storydeck_engine::internal::model::Sampling;
use storydeck_engine::internal::{Candidate, Driver, Host, Moment, Pick, tables};
use storydeck_engine::{CardId, ChoiceId, Deck, Event, Playthrough, Setup, Status};

use super::follow::Follower;
use super::{Move, SavedRoute};
use crate::bodies::menu;
use crate::transcript::{Actor, Beat, Finish, Halt, Narrator, all_of, nothing_open, place};

impl SavedRoute {
    /// Plays the route, and tells each beat to `listen` until that has heard enough.
    ///
    /// A roll that the route does not give, such as one added since, falls as it will.
    pub fn tell(&self, setup: &Setup, listen: impl FnMut(Beat) -> ControlFlow<()>) -> Finish {
        if let Some(origin) = &self.origin {
            return self.tell_played(origin, setup, listen);
        }
        let (deck, turns) = (setup.deck(), &self.route.turns);
        let mut host = Narrator::new(deck, Fitting::<true>::new(deck), listen);
        let mut driver = Driver::new(deck);
        let misfit = |number: usize, reason| Finish {
            turns: number.saturating_sub(1) as u32,
            halt: Halt::Misfit { turn: number as u32, reason },
        };
        for (number, moves) in turns.iter().enumerate() {
            host.actor.begin(moves, turns.get(number + 1));
            if number == 0 {
                driver.start(setup, 0, &mut host);
            } else if driver.state().is_playing() {
                for made in moves {
                    let Move::Set(quality, value) = made else { continue };
                    let declared = &tables(deck).qualities[quality.index()];
                    if !declared.external {
                        let name = &declared.name;
                        return misfit(number, format!("`{name}` is no longer `external`"));
                    }
                    host.open_turn(driver.state());
                    if let Err(error) = driver.set(*quality, value.clone()) {
                        return misfit(number, error.to_string());
                    }
                    host.game_wrote(driver.state());
                }
                driver.turn(&mut host);
            } else {
                host.close(&driver);
                return misfit(number, stopped(driver.game()));
            }
            let has_failed = matches!(driver.state().status, Status::Failed(_));
            if has_failed && host.actor.misfit.is_none() {
                break;
            }
            host.actor.finish(driver.game());
            if let Some(reason) = host.actor.misfit.take() {
                return misfit(number, reason);
            }
        }
        let game = driver.game();
        host.close(&driver);
        let halt = match (game.status(), &self.gone) {
            (Status::Failed(error), _) => Halt::Error(error.clone()),
            (_, Some(gone)) => return misfit(turns.len(), gone.clone()),
            (Status::Ended(ending), _) => Halt::Ended(*ending),
            (Status::DeadEnd, _) => Halt::DeadEnd(nothing_open(game)),
            _ => Halt::RouteEnds,
        };
        Finish { turns: game.turn(), halt }
    }
}

pub(super) fn stopped(game: &Playthrough) -> String {
    match game.status() {
        Status::Ended(ending) => {
            let name = &tables(game.deck()).endings[ending.index()].name;
            format!("the run has already reached the ending `{name}`")
        }
        _ => format!("the run has already come to a dead end: {}", nothing_open(game)),
    }
}

/// Follows a route, and ticks off its moves as they really happen. One that does not steer takes
/// the hands that the dice deal.
pub(super) struct Fitting<const STEERS: bool> {
    deck: Deck,
    pub(super) follower: Follower,
    /// The moves of this turn that have not happened, each with the state in which it last could have.
    left: Vec<(Move, Option<Box<State>>)>,
    /// How this turn's checks fell that needed no roll.
    certain: Vec<bool>,
    is_last_turn: bool,
    pub(super) misfit: Option<String>,
}

impl<const STEERS: bool> Fitting<STEERS> {
    pub(super) fn new(deck: &Deck) -> Self {
        Self {
            deck: deck.clone(),
            follower: Follower::new(deck),
            left: Vec::new(),
            certain: Vec::new(),
            is_last_turn: false,
            misfit: None,
        }
    }

    pub(super) fn begin(&mut self, moves: &[Move], next: Option<&Vec<Move>>) {
        self.follower.begin(moves, next);
        let moves = moves.iter().filter(|made| !matches!(made, Move::Set(..)));
        self.left = moves.map(|made| (made.clone(), None)).collect();
        self.certain.clear();
        self.is_last_turn = next.is_none();
    }

    fn tick(&mut self, is_it: impl Fn(&Move) -> bool) -> Option<Move> {
        let at = self.left.iter().position(|(made, _)| is_it(made))?;
        Some(self.left.remove(at).0)
    }

    /// Blames the earliest move that has not happened, since the later ones follow from it.
    pub(super) fn finish(&mut self, game: &Playthrough) {
        while let Some(passed) = self.certain.pop() {
            self.tick(|made| [Move::Chance(passed), Move::Fails(passed)].contains(made));
        }
        let Some((made, state)) = self.left.first().filter(|_| self.misfit.is_none()) else {
            return;
        };
        let mut then = Driver::resume(game.clone());
        state.iter().for_each(|state| then.load(state));
        self.misfit = Some(why_not(made, &then));
    }
}

fn why_not(made: &Move, then: &Driver) -> String {
    let (game, deck) = (then.game(), tables(then.game().deck()));
    match *made {
        Move::Choose(choice) => why_not_chosen(choice, game),
        Move::Play(_) | Move::Drawn(_) if !then.state().is_playing() => stopped(game),
        Move::Play(_) if !game.choices().is_empty() => unforeseen(game),
        Move::Drawn(card) if deck.story.is_stretch(card) => match game.tracker() {
            Some(it) => format!("the objective `{}` is at {} of {}", it.id, it.progress, it.target),
            None => format!("{} no longer goes on at this point", place(game, card)),
        },
        Move::Play(card) | Move::Drawn(card) => {
            let name = &deck.card(card).name;
            match game.explain(card) {
                Ok(it) if !it.can_be_dealt() => format!("`{name}` {it}"),
                Ok(it) if !it.locks.is_empty() => {
                    format!("`{name}` is locked: it needs {}", all_of(&it.locks))
                }
                Ok(_) => format!("`{name}` is eligible, but cannot come up at this point"),
                Err(error) => error.to_string(),
            }
        }
        Move::Discard(card) => format!("`{}` can no longer be thrown back", deck.card(card).name),
        Move::Outcome(id) => {
            let entry = deck.entries.iter().find(|entry| entry.branch == Branch::Outcome(id));
            let failed = entry.map_or(Vec::new(), |it| then.state().failed_tests(deck, it.when));
            let cause = match failed.is_empty() {
                true => "it has no weight, or is not rolled here".into(),
                false => format!("it waits for {}", all_of(&failed)),
            };
            let outcome = &deck.outcomes[id.index()];
            let card = outcome.owner.map_or("the opening".into(), |card| place(game, card));
            format!("outcome `{}` of {card} can no longer be drawn: {cause}", outcome.name)
        }
        _ => format!("on the route {}, but no roll can now fall so", made.in_words(game.deck())),
    }
}

fn why_not_chosen(id: ChoiceId, game: &Playthrough) -> String {
    let deck = tables(game.deck());
    let (choice, failed) = (&deck.choices[id.index()], game.explain_choice(id).unwrap_or_default());
    let name = &choice.name;
    if game.choices().iter().any(|offered| offered.choice == id) {
        return format!("the choice `{name}` is locked: it needs {}", all_of(&failed));
    }
    if let Some(owner) = choice.owner.filter(|&owner| Some(owner) != game.current()) {
        let now = game.current().map_or("the opening".into(), |card| place(game, card));
        let owner = place(game, owner);
        return format!("the route chooses `{name}` in {owner}, but the story is now at {now}");
    }
    let card = choice.leads_to.and_then(|card| game.explain(card).ok());
    match card.filter(|it| !it.can_be_dealt()) {
        _ if !failed.is_empty() => {
            format!("the choice `{name}` is hidden: it waits for {}", all_of(&failed))
        }
        Some(explanation) => format!("`{name}` {explanation}"),
        None => format!("the choice `{name}` is not on offer"),
    }
}

/// The player must pick, and the route does not say what.
fn unforeseen(game: &Playthrough) -> String {
    match game.current().filter(|_| !game.choices().is_empty()) {
        Some(card) => {
            format!("{} now asks for a choice that the route does not make", place(game, card))
        }
        None => "the route waits here, but there is now a card that must be played".into(),
    }
}

impl<const STEERS: bool> Actor for Fitting<STEERS> {
    fn is_lost(&self) -> bool {
        self.misfit.is_some()
    }
}

impl<const STEERS: bool> Host for Fitting<STEERS> {
    const RUNS_WORLD: bool = true;
    const STEERS: bool = STEERS;

    fn watch(&mut self, state: &State, moment: Moment) {
        let deck = self.deck.clone();
        let deck = tables(&deck);
        match moment {
            Moment::Event(Event::Outcome(id)) => drop(self.tick(|it| *it == Move::Outcome(id))),
            Moment::Event(Event::Check { odds: 0.0 | 1.0, passed, .. }) => {
                self.certain.push(passed);
            }
            _ => {}
        }
        for (made, then) in &mut self.left {
            let is_due = match (&*made, &moment) {
                (Move::Play(card) | Move::Drawn(card), Moment::Dealt(pile)) => {
                    deck.card(*card).pile.is_none_or(|(own, _)| own == *pile)
                }
                (Move::Outcome(id), Moment::Menu(pool)) => {
                    menu(deck, *pool).iter().any(|entry| entry.branch == Branch::Outcome(*id))
                }
                (Move::Choose(_), Moment::TurnEnds) => then.is_none(),
                _ => false,
            };
            if is_due {
                *then = Some(Box::new(state.clone()));
            }
        }
    }

    fn plan(&mut self, options: &[Pick], may_pass: bool) -> Option<Pick> {
        self.follower.plan(options, may_pass)
    }

    /// A route stops at its goal, which may come before a choice.
    fn gives_up(&mut self, _game: &Driver) -> bool {
        self.is_lost() || self.is_last_turn && self.follower.wanted().is_none()
    }

    fn luck(&mut self, card: CardId, odds: f64) -> bool {
        self.follower.luck(card, odds)
    }

    fn discarded(&mut self, card: CardId) {
        self.tick(|made| *made == Move::Discard(card));
        self.follower.discarded(card);
    }

    fn chance(&mut self, odds: f64, rolled: bool) -> bool {
        self.tick(|made| matches!(made, Move::Chance(_) | Move::Fails(_)));
        self.follower.chance(odds, rolled)
    }

    fn random(&mut self, low: f64, high: f64, rolled: f64) -> f64 {
        let number = self.follower.random(low, high, rolled);
        if let Some(Move::Random(wanted)) = self.tick(|made| matches!(made, Move::Random(_)))
            && wanted != number
        {
            let reason = format!("a roll can no longer give {wanted}, only {low} to {high}");
            self.misfit.get_or_insert(reason);
        }
        number
    }

    fn sample(&mut self, sampling: &Sampling, node: NodeId, values: &Values, rolled: f64) -> f64 {
        let number = self.follower.sample(sampling, node, values, rolled);
        if let Some(Move::Sample(_, wanted)) = self.tick(|made| made.sampled(sampling).is_some())
            && wanted != number
        {
            self.misfit.get_or_insert(format!("`{sampling}` cannot give {wanted}"));
        }
        number
    }

    fn draw(&mut self, among: &[Candidate], rolled: usize) -> usize {
        if among.len() == 1 { 0 } else { self.follower.draw(among, rolled) }
    }

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        match self.follower.wanted() {
            Some(wanted) if among.contains(&wanted) => {
                self.tick(|made| matches!(made, Move::Play(_) | Move::Choose(_)));
            }
            Some(_) => self.finish(game.game()),
            None => drop(self.misfit.get_or_insert_with(|| unforeseen(game.game()))),
        }
        self.follower.pick(game, among)
    }

    fn dealt(&mut self, card: CardId) {
        self.tick(|made| *made == Move::Drawn(card));
        self.follower.dealt(card);
    }
}
