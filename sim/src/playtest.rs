//! A run in which a person makes the picks, and the simulator stands in for the game.

mod odds;
mod open;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;

use storydeck_engine::internal::compiled::{NodeId, TextId, Values};
use storydeck_engine::internal::model::Sampling;
use storydeck_engine::internal::{Candidate, Driver, Host, Pause, Pick, Stepper, tables};
use storydeck_engine::{
    CardId, ChoiceId, Deck, Error, Notice, Playthrough, QualityId, Setup, Step, Value,
};

pub use odds::{Fates, Outlook};

use crate::route::{Follower, Logged, Origin, finish_of, perform};
use crate::transcript::{Actor, Narrator, Told};
use crate::{Beat, Finish, Move, PlayedBy, Route};

/// How many moves can be taken back.
const MAX_UNDO: usize = 1000;

/// The most steps that one skip passes. Cards of lines can lead to one another for ever.
const MAX_SKIPPED: usize = 10_000;

/// How many texts are remembered, to be shown again after an undo.
const MAX_SAID: usize = 20;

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
    /// What is left of the turn, if it was opened from a route and has kept to that.
    lead: Option<Follower>,
    /// The last few texts since the player's last pick.
    said: VecDeque<Arc<str>>,
}

impl Point {
    fn new(stepper: Stepper, told: Told, origin: Origin, moves: std::ops::Range<usize>) -> Self {
        Self { stepper, told, origin, moves, steps: 0, lead: None, said: VecDeque::new() }
    }

    fn hear(&mut self, news: &[Beat]) {
        for beat in news {
            match beat {
                Beat::Chose(_) | Beat::Played(_, PlayedBy::Player) => self.said.clear(),
                Beat::Text(text) => self.said.push_back(text.as_str().into()),
                _ => {}
            }
        }
        self.said.drain(..self.said.len().saturating_sub(MAX_SAID));
    }
}

/// Takes the pick that was typed. The dice fall as they will, unless a route says how.
#[derive(Default)]
struct Person {
    pick: Option<Pick>,
    lead: Option<Follower>,
}

impl Host for Person {
    const RUNS_WORLD: bool = true;

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        if let Some(lead) = &mut self.lead {
            lead.pick(game, among);
        }
        among.iter().position(|&pick| Some(pick) == self.pick).unwrap_or(0)
    }

    fn chance(&mut self, odds: f64, rolled: bool) -> bool {
        self.lead.as_mut().map_or(rolled, |lead| lead.chance(odds, rolled))
    }

    fn random(&mut self, low: f64, high: f64, rolled: f64) -> f64 {
        self.lead.as_mut().map_or(rolled, |lead| lead.random(low, high, rolled))
    }

    fn sample(&mut self, sampling: &Sampling, node: NodeId, values: &Values, rolled: f64) -> f64 {
        self.lead.as_mut().map_or(rolled, |lead| lead.sample(sampling, node, values, rolled))
    }

    fn draw(&mut self, among: &[Candidate], rolled: usize) -> usize {
        self.lead.as_mut().map_or(rolled, |lead| lead.draw(among, rolled))
    }

    fn dealt(&mut self, card: CardId) {
        self.lead.iter_mut().for_each(|lead| lead.dealt(card));
    }
}

impl Actor for Logged<Person> {}

type Teller<'a> = Narrator<Logged<Person>, &'a mut dyn FnMut(Beat) -> ControlFlow<()>>;

/// Does some work with a host, and gives the moves made and how far the run has been told.
fn with_host<T>(
    (deck, told): (&Deck, Told),
    person: &mut Person,
    news: &mut Vec<Beat>,
    work: impl FnOnce(&mut Teller<'_>) -> T,
) -> (T, Told, Vec<Move>) {
    let listen: &mut dyn FnMut(Beat) -> ControlFlow<()> = &mut |beat| {
        news.push(beat);
        ControlFlow::Continue(())
    };
    let mut host = Narrator::resume(deck, told, Logged::new(deck, std::mem::take(person)), listen);
    let done = work(&mut host);
    *person = host.actor.host;
    (done, host.told, host.actor.moves)
}

impl Playtest {
    /// Plays up to the first pause.
    pub fn start(setup: &Setup, seed: u64) -> Self {
        let (deck, mut news) = (setup.deck(), Vec::new());
        let told = Told::new(deck, &tables(deck).start, 0);
        let (stepper, told, moves) =
            with_host((deck, told), &mut Person::default(), &mut news, |host| {
                let stepper = Stepper::start(setup, seed, host);
                host.tell_changes(stepper.driver().state());
                stepper
            });
        let named = |(quality, value): &(QualityId, Value)| {
            (tables(deck).qualities[quality.index()].name.to_string(), value.clone())
        };
        let origin = Origin::Start(seed, setup.values().iter().map(named).collect());
        let mut now = Point::new(stepper, told, origin, 0..moves.len());
        now.hear(&news);
        let log = moves.into_iter().map(|made| (0, made)).collect();
        Self { now, earlier: VecDeque::new(), log, news }
    }

    /// Goes on from a save, and says what no longer fits the deck. The opening is not played.
    pub fn restore(deck: &Deck, save: &str) -> Result<(Self, Vec<Notice>), Error> {
        let (game, notices) = Playthrough::restore(deck, save)?;
        let (told, mut news) = (Told::new(deck, &tables(deck).start, 0), Vec::new());
        let (stepper, told, moves) =
            with_host((deck, told), &mut Person::default(), &mut news, |host| host.take_over(game));
        let mut now = Point::new(stepper, told, Origin::Save(save.into()), 0..moves.len());
        now.hear(&news);
        let log = moves.into_iter().map(|made| (0, made)).collect();
        Ok((Self { now, earlier: VecDeque::new(), log, news }, notices))
    }

    /// The run as it stands.
    pub fn game(&self) -> &Playthrough {
        self.now.stepper.driver().game()
    }

    /// Goes on in another language. That is no move, so an undo leaves it as it is.
    pub fn set_language(&mut self, code: &str) -> Result<(), Error> {
        self.now.stepper.game_mut().set_language(code)?;
        // An earlier point may be in an earlier deck, which lacks the language.
        self.earlier.iter_mut().for_each(|it| drop(it.stepper.game_mut().set_language(code)));
        Ok(())
    }

    /// A text of the card at hand, as it now reads.
    pub fn words(&self, text: TextId, card: Option<CardId>) -> String {
        self.now.stepper.driver().state().words(tables(self.game().deck()), text, card)
    }

    /// The text of a plain card whose own choices are on offer, as it now reads.
    pub fn asking_text(&self) -> Option<String> {
        let (game, deck) = (self.game(), tables(self.game().deck()));
        let card = game.current().filter(|_| game.step().is_none())?;
        let menu = &deck.pools[deck.card(card).shown.offer? as usize];
        let first = deck.choices[game.choices().first()?.choice.index()].entry;
        let is_own = menu.entries.range().contains(&(first as usize));
        Some(self.words(deck.card(card).shown.text.filter(|_| is_own)?, Some(card)))
    }

    /// What the story has said since the last pick, as it read then.
    pub fn said(&self) -> Option<String> {
        let texts = Vec::from_iter(self.now.said.iter().map(|text| text.trim()));
        (!texts.is_empty()).then(|| texts.join("\n\n"))
    }

    /// Passes over titles and lines, up to any other step or the next chapter. Says whether there were any.
    pub fn skip(&mut self) -> bool {
        let is_skippable = |step: &Step| step.beat().is_some_and(|beat| beat.is_skippable());
        let chapter = |play: &Self| play.game().chapter().map(|chapter| chapter.index);
        let (first, mut skipped) = (chapter(self), 0);
        while skipped < MAX_SKIPPED
            && self.pause() == Pause::Step
            && self.game().step().is_some_and(|step| is_skippable(&step))
            && chapter(self) == first
        {
            self.go_on();
            skipped += 1;
        }
        let up = self.game().step_id();
        self.news.retain(
            |beat| !matches!(beat, Beat::Step(it) if is_skippable(it) && Some(it.id) != up),
        );
        skipped > 0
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
        (self.now.moves, self.now.lead) = (self.log.len()..self.log.len(), None);
        self.now.said.clear();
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

    /// Whether there is anything to undo.
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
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
        let keeps_to = |lead: &Follower| match pick {
            None => made == Move::Wait,
            pick => lead.wanted() == pick,
        };
        self.now.lead.take_if(|lead| !keeps_to(lead));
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
        let heard = self.news.len();
        let (mut person, began) =
            (Person { pick, lead: now.lead.take() }, now.stepper.driver().game().turn());
        let (done, told, moves) =
            with_host((&deck, now.told.clone()), &mut person, &mut self.news, |host| {
                work(&mut now.stepper, host)
            });
        now.hear(&self.news[heard..]);
        now.lead = person.lead.filter(|_| now.stepper.driver().game().turn() == began);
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
