//! A run in which a person makes the picks, and the simulator stands in for the game.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use storydeck_engine::internal::compiled::TextId;
use storydeck_engine::internal::{Driver, Host, Pause, Pick, Stepper, tables};
use storydeck_engine::{
    CardId, ChoiceId, Deck, Error, Notice, Playthrough, QualityId, Setup, Value,
};

use crate::route::{Logged, Origin, finish_of, perform};
use crate::transcript::{Actor, Narrator, Told};
use crate::{Beat, Finish, Move, Route};

/// How many moves can be taken back.
const MAX_UNDO: usize = 1000;

/// A run that is played by hand, can be taken back, and is written down as it goes.
///
/// A move that is refused gives its reason as a sentence, and changes nothing.
#[derive(Debug)]
pub struct Playtest {
    now: Point,
    earlier: VecDeque<Point>,
    /// Every move, with the number of the turn that the player last acted in.
    log: Vec<(u32, Move)>,
    /// What has happened that has not been asked for yet.
    news: Vec<Beat>,
}

/// All that an undo puts back, apart from the log, which it shortens.
#[derive(Clone, Debug)]
struct Point {
    stepper: Stepper,
    told: Told,
    origin: Origin,
    /// The part of the log that belongs to this origin.
    moves: std::ops::Range<usize>,
    /// The steps left since the player's last move.
    steps: u32,
}

/// Takes the pick that was typed.
struct Person(Option<Pick>);

impl Host for Person {
    const RUNS_WORLD: bool = true;

    fn pick(&mut self, _game: &Driver, among: &[Pick]) -> usize {
        among.iter().position(|&pick| Some(pick) == self.0).unwrap_or(0)
    }
}

impl Actor for Logged<Person> {}

type Teller<'a> = Narrator<Logged<Person>, &'a mut dyn FnMut(Beat) -> ControlFlow<()>>;

/// Does some work with a host, and gives the moves made and how far the run has been told.
fn with_host<T>(
    (deck, told): (&Deck, Told),
    pick: Option<Pick>,
    news: &mut Vec<Beat>,
    work: impl FnOnce(&mut Teller<'_>) -> T,
) -> (T, Told, Vec<Move>) {
    let listen: &mut dyn FnMut(Beat) -> ControlFlow<()> = &mut |beat| {
        news.push(beat);
        ControlFlow::Continue(())
    };
    let mut host = Narrator::resume(deck, told, Logged::new(deck, Person(pick)), listen);
    (work(&mut host), host.told, host.actor.moves)
}

impl Playtest {
    /// Plays up to the first pause.
    pub fn start(setup: &Setup, seed: u64) -> Self {
        let (deck, mut news) = (setup.deck(), Vec::new());
        let told = Told::new(deck, &tables(deck).start, 0);
        let (stepper, told, moves) = with_host((deck, told), None, &mut news, |host| {
            let stepper = Stepper::start(setup, seed, host);
            host.tell_changes(stepper.driver().state());
            stepper
        });
        let named = |(quality, value): &(QualityId, Value)| {
            (tables(deck).qualities[quality.index()].name.to_string(), value.clone())
        };
        let origin = Origin::Start(seed, setup.values().iter().map(named).collect());
        let now = Point { stepper, told, origin, moves: 0..moves.len(), steps: 0 };
        let log = moves.into_iter().map(|made| (0, made)).collect();
        Self { now, earlier: VecDeque::new(), log, news }
    }

    /// The run as it stands.
    pub fn game(&self) -> &Playthrough {
        self.now.stepper.driver().game()
    }

    /// Goes on in another language. That is no move, so an undo leaves it as it is.
    pub fn set_language(&mut self, code: &str) -> Result<(), Error> {
        let mut points = [&mut self.now].into_iter().chain(&mut self.earlier);
        points.try_for_each(|point| point.stepper.game_mut().set_language(code).map(drop))
    }

    /// A text of the card at hand, as it now reads.
    pub fn words(&self, text: TextId, card: CardId) -> String {
        self.now.stepper.driver().state().words(tables(self.game().deck()), text, Some(card))
    }

    /// What it waits for.
    pub fn pause(&self) -> Pause {
        self.now.stepper.pause()
    }

    /// How it has stopped, if it has.
    pub fn finish(&self) -> Option<Finish> {
        finish_of(&self.now.stepper)
    }

    /// What has happened since this was last asked.
    pub fn news(&mut self) -> Vec<Beat> {
        std::mem::take(&mut self.news)
    }

    /// Leaves the step that is up, or lets a turn pass in which nothing can be played. Says whether
    /// there was either.
    pub fn go_on(&mut self) -> bool {
        match self.pause() {
            Pause::Step => {
                self.now.steps = self.now.steps.saturating_add(1);
                self.tell(None, |stepper, host| {
                    stepper.go(host);
                    host.tell_changes(stepper.driver().state());
                });
                true
            }
            Pause::Idle => self.make(Move::Wait).is_ok(),
            _ => false,
        }
    }

    /// Plays an unlocked card of the hand.
    pub fn play(&mut self, card: CardId) -> Result<(), String> {
        let (game, own) = (self.game(), tables(self.game().deck()).card(card));
        let piles = game.deck().piles().filter(|pile| !pile.is_auto());
        let held = piles.flat_map(|pile| game.hand(pile.id()).unwrap_or_default());
        let is_open = held.into_iter().any(|it| it.card == card && it.playable);
        match is_open && self.pause() == Pause::Hand {
            true => self.make(Move::Play(card)),
            false => Err(format!("`{}` cannot be played now", own.name)),
        }
    }

    /// Takes an open choice.
    pub fn choose(&mut self, choice: ChoiceId) -> Result<(), String> {
        let is_open = self.game().choices().iter().any(|it| it.choice == choice && it.open);
        match is_open && self.pause() == Pause::Choice {
            true => self.make(Move::Choose(choice)),
            false => Err("that choice is not open".into()),
        }
    }

    /// Whether a card of the hand can be thrown back.
    pub fn may_discard(&self, card: CardId) -> bool {
        self.now.stepper.may_discard(card)
    }

    /// Throws a card of a kept hand back.
    pub fn discard(&mut self, card: CardId) -> Result<(), String> {
        let name = &tables(self.game().deck()).card(card).name;
        match self.may_discard(card) {
            true => self.make(Move::Discard(card)),
            false => Err(Error::NoDiscard(name.to_string()).to_string()),
        }
    }

    /// Writes a quality. The hand or the choices follow at once.
    pub fn set(&mut self, quality: QualityId, value: Value) -> Result<(), String> {
        self.make(Move::Force(quality, value, self.after()))
    }

    /// Goes back to the latest checkpoint.
    pub fn retry(&mut self) -> Result<(), String> {
        self.make(Move::Retry(self.after()))
    }

    /// Goes on from a save, in its language or this one, and says what no longer fits the deck.
    pub fn load(&mut self, save: &str, language: Option<&str>) -> Result<Vec<Notice>, Error> {
        let (mut game, notices) = Playthrough::restore(self.game().deck(), save)?;
        language.map(|code| game.set_language(code)).transpose()?;
        self.remember(self.now.clone());
        (self.now.origin, self.now.steps) = (Origin::Save(save.into()), 0);
        self.now.moves = self.log.len()..self.log.len();
        self.news.clear();
        self.tell(None, |stepper, host| *stepper = host.take_over(game));
        Ok(notices)
    }

    /// Takes back the player's last move or load, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(then) = self.earlier.pop_back() else { return false };
        self.log.truncate(then.moves.end);
        self.now = then;
        self.news.clear();
        true
    }

    /// Leaves nothing to undo.
    pub fn forget(&mut self) {
        self.earlier.clear();
    }

    /// What has been played and not taken back, as the document that `replay --route` plays.
    pub fn route(&self) -> serde_json::Value {
        let turns = self.log[self.now.moves.clone()].chunk_by(|a, b| a.0 == b.0);
        let turns = turns.map(|turn| turn.iter().map(|(_, made)| made.clone()).collect());
        let turns = turns.chain([vec![Move::Stop(self.after())]]).collect();
        self.now.origin.to_json(&Route { turns }, self.game().deck())
    }

    fn after(&self) -> Option<u32> {
        (self.pause() == Pause::Step).then_some(self.now.steps)
    }

    fn make(&mut self, made: Move) -> Result<(), String> {
        let before = self.now.clone();
        let pick = match made {
            Move::Play(card) => Some(Pick::Card(card)),
            Move::Choose(choice) => Some(Pick::Choice(choice)),
            _ => None,
        };
        // The host writes down its own picks and discards.
        let is_logged = pick.is_some() || matches!(made, Move::Discard(_));
        let done = self.tell(pick, |stepper, host| {
            host.actor.moves.extend((!is_logged).then(|| made.clone()));
            perform(&made, stepper, host)
        });
        let turn = before.stepper.driver().game().turn().saturating_add(1);
        self.log[before.moves.end..].iter_mut().for_each(|(number, _)| *number = turn);
        if done.is_ok() {
            self.now.steps = 0;
            self.remember(before);
        } else {
            self.log.truncate(before.moves.end);
            self.now = before;
        }
        done
    }

    fn tell<T>(
        &mut self,
        pick: Option<Pick>,
        work: impl FnOnce(&mut Stepper, &mut Teller<'_>) -> T,
    ) -> T {
        let (deck, now) = (self.game().deck().clone(), &mut self.now);
        let (done, told, moves) =
            with_host((&deck, now.told.clone()), pick, &mut self.news, |host| {
                work(&mut now.stepper, host)
            });
        let turn = self.log.last().map_or(0, |(turn, _)| *turn);
        self.log.extend(moves.into_iter().map(|made| (turn, made)));
        (now.told, now.moves.end) = (told, self.log.len());
        done
    }

    fn remember(&mut self, point: Point) {
        if self.earlier.len() >= MAX_UNDO {
            self.earlier.pop_front();
        }
        self.earlier.push_back(point);
    }
}
