//! A playthrough, alone or on a stage, and the draw API.

use std::cell::Cell;
use std::collections::VecDeque;

use serde_json::Value as Json;
use storydeck_engine::internal::Numbered;
use storydeck_engine::stage::Stage;
use storydeck_engine::{
    CardId, ChoiceId, Dealt, Error, Event, Notice, PileId, Playthrough, QualityId, Status, Token,
    Value,
};
use storydeck_views as views;
use storydeck_views::{object, plain};

use crate::mailbox::Mailbox;
use crate::{Deck, Outcome};

/// One player's way through a deck. Calls that share a name with those of [`Playthrough`] do the same.
pub struct Game {
    pub(crate) seat: Seat,
    /// The latest wait, and its number. Those of the engine depend on what else the process has run.
    pub(crate) wait: Cell<Option<(Token, u32)>>,
    /// What the stage has told that the game has not polled.
    pub(crate) untold: VecDeque<Json>,
    /// How many messages have been polled since there was last none.
    pub(crate) polled: u32,
    notices: Vec<Notice>,
}

pub(crate) enum Seat {
    Alone(Box<Playthrough>),
    Staged(Box<Stage<Mailbox>>),
}

/// How a playthrough begins.
#[derive(Clone, Debug)]
pub struct Setup(storydeck_engine::Setup);

impl Setup {
    /// The deck's own starting values.
    pub fn new(deck: &Deck) -> Self {
        Self(storydeck_engine::Setup::new(&deck.deck))
    }

    /// Writes a quality before anything else happens.
    pub fn set(&mut self, quality: u32, value: Value) -> Outcome<()> {
        self.0 = self.0.clone().set(QualityId::numbered(quality), value)?;
        Ok(())
    }

    /// Sets the language that it begins in.
    pub fn set_language(&mut self, code: &str) -> Outcome<()> {
        self.0 = self.0.clone().language(code)?;
        Ok(())
    }

    /// Starts a playthrough.
    pub fn start(&self, seed: u64) -> Outcome<Game> {
        Ok(Game::of(self.0.clone().seed(seed).start()?))
    }
}

#[expect(missing_docs, reason = "each is the engine's call of the same name")]
impl Game {
    pub fn restore(deck: &Deck, save: &str) -> Outcome<Self> {
        let (game, notices) = Playthrough::restore(&deck.deck, save)?;
        Ok(Self { notices, ..Self::of(game) })
    }

    /// Goes on from a save in this one's place, keeping any stage.
    pub fn load(&mut self, save: &str) -> Outcome<()> {
        // The stage tells of the restored step at once, so it must be known first that it will.
        let (game, notices) = Playthrough::restore(self.game().deck(), save)?;
        self.notices = notices;
        match &mut self.seat {
            Seat::Alone(old) => **old = game,
            Seat::Staged(stage) => {
                stage.host_mut().leave_all();
                self.on_stage(|stage| stage.restore(save))?;
            }
        }
        Ok(())
    }

    /// What no longer fitted the deck in the last save that was opened.
    pub fn notices(&self) -> Json {
        let one = |it: &Notice| object! {"kind": it.kind, "name": it.name, "words": it.to_string()};
        self.notices.iter().map(one).collect()
    }

    /// The playthrough as it stands, with no stage.
    pub fn copy(&self) -> Self {
        Self { wait: self.wait.clone(), ..Self::of(self.game().clone()) }
    }

    pub fn save(&self) -> Outcome<String> {
        Ok(self.game().save()?)
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.game().status(), Status::Playing)
    }

    pub fn status(&self) -> Json {
        views::status(self.game())
    }

    pub fn turn(&self) -> u32 {
        self.game().turn()
    }

    pub fn current(&self) -> Json {
        self.card_name(self.game().current())
    }

    pub fn events(&self) -> Json {
        let events = self.game().events().iter().filter(|event| self.is_told(event));
        events.map(|event| self.event(event)).collect()
    }

    pub fn get(&self, quality: u32) -> Outcome<Value> {
        Ok(self.game().get(QualityId::numbered(quality))?)
    }

    pub fn set(&mut self, quality: u32, value: Value) -> Outcome<()> {
        self.act(|game| game.set(QualityId::numbered(quality), value))
    }

    pub fn level(&self, quality: u32) -> Outcome<Json> {
        Ok(plain(&self.game().level(QualityId::numbered(quality))?))
    }

    pub fn qualities(&self) -> Json {
        views::qualities(self.game())
    }

    pub fn plays(&self, card: u32) -> Outcome<u32> {
        Ok(self.game().plays(CardId::numbered(card))?)
    }

    pub fn objectives(&self) -> Json {
        views::objectives(self.game())
    }

    pub fn peek(&mut self, pile: u32) -> Outcome<Json> {
        let eligible = self.act(|game| game.peek(PileId::numbered(pile)))?;
        let each = eligible.iter().map(|it| {
            let (card, chance) = (self.card_name(Some(it.card)), views::number(it.chance));
            object! {"card": card, "playable": it.playable, "chance": chance}
        });
        Ok(each.collect())
    }

    #[inline]
    pub fn deal(&mut self, pile: u32) -> Outcome<&[Dealt]> {
        self.act(|game| game.deal(PileId::numbered(pile)).map(drop))?;
        self.hand(pile)
    }

    #[inline]
    pub fn hand(&self, pile: u32) -> Outcome<&[Dealt]> {
        Ok(self.game().hand(PileId::numbered(pile))?)
    }

    /// Every hand that the player picks from, with all that is needed to draw it.
    pub fn hands(&self) -> Json {
        views::hands(self.game(), |card| self.game().can_discard(card) == Ok(true))
    }

    #[inline]
    pub fn play(&mut self, card: u32) -> Outcome<()> {
        self.act(|game| game.play(CardId::numbered(card)).map(drop))
    }

    pub fn can_discard(&self, card: u32) -> Outcome<bool> {
        Ok(self.game().can_discard(CardId::numbered(card))?)
    }

    pub fn discard(&mut self, card: u32) -> Outcome<()> {
        self.act(|game| game.discard(CardId::numbered(card)))
    }

    pub fn auto_play(&mut self) -> Outcome<Option<u32>> {
        Ok(self.act(Playthrough::auto_play)?.map(|card| card.index() as u32))
    }

    pub fn play_top(&mut self, pile: u32) -> Outcome<Option<u32>> {
        Ok(self.act(|game| game.play_top(PileId::numbered(pile)))?.map(|card| card.index() as u32))
    }

    pub fn has_choices(&self) -> bool {
        !self.game().choices().is_empty()
    }

    pub fn choices(&self) -> Json {
        views::choices(self.game())
    }

    /// The number of the choice on offer that has this id, or else of the deck's only one.
    pub fn find_choice(&self, id: &str) -> Outcome<u32> {
        let deck = self.game().deck();
        let mut offered = self.game().choices().iter().filter_map(|it| deck.choice(it.choice).ok());
        let choice = offered.find(|it| it.name() == id).map_or_else(|| deck.choice(id), Ok)?;
        Ok(choice.id().index() as u32)
    }

    pub fn choose(&mut self, choice: u32) -> Outcome<()> {
        let choice = ChoiceId::numbered(choice);
        match &mut self.seat {
            Seat::Alone(game) => Ok(game.choose(choice).map(drop)?),
            Seat::Staged(_) => self.on_stage(|stage| stage.choose(choice)),
        }
    }

    #[inline]
    pub fn end_turn(&mut self) -> Outcome<()> {
        self.act(|game| game.end_turn().map(drop))
    }

    /// A card's title, text, odds and locks, as things stand.
    pub fn preview(&self, card: u32) -> Outcome<Json> {
        let (game, card) = (self.game(), CardId::numbered(card));
        Ok(object! {
            "title": game.title(card)?,
            "text": game.text(card)?,
            "odds": game.card_odds(card)?,
            "locks": views::locks(&game.locks(card)?),
        })
    }

    pub fn explain(&self, card: u32) -> Outcome<Json> {
        Ok(views::explanation(&self.game().explain(CardId::numbered(card))?))
    }

    pub fn explain_choice(&self, choice: u32) -> Outcome<Json> {
        Ok(views::locks(&self.game().explain_choice(ChoiceId::numbered(choice))?))
    }
}

impl Game {
    fn of(game: Playthrough) -> Self {
        let (wait, untold, polled, notices) = Default::default();
        Self { seat: Seat::Alone(Box::new(game)), wait, untold, polled, notices }
    }

    #[inline]
    pub(crate) fn game(&self) -> &Playthrough {
        match &self.seat {
            Seat::Alone(game) => game,
            Seat::Staged(stage) => stage.game(),
        }
    }

    /// Changes the playthrough, by way of its stage if it has one.
    #[inline]
    pub(crate) fn act<T>(
        &mut self,
        work: impl FnOnce(&mut Playthrough) -> Result<T, Error>,
    ) -> Outcome<T> {
        match &mut self.seat {
            Seat::Alone(game) => Ok(work(game)?),
            Seat::Staged(_) => self.on_stage(|stage| stage.act(work)),
        }
    }

    /// The cards that chapters are compiled to are none of the writer's.
    pub(crate) fn is_told(&self, event: &Event) -> bool {
        !matches!(event, Event::Played(card) if self.card_name(Some(*card)).is_null())
    }

    pub(crate) fn event(&self, event: &Event) -> Json {
        let mut view = views::event(self.game(), event);
        if let Event::Command(command) = event {
            view["token"] = self.number_of(command.token).into();
        }
        view
    }

    pub(crate) fn card_name(&self, card: Option<CardId>) -> Json {
        let card = card.and_then(|card| self.game().deck().card(card).ok());
        plain(&card.filter(|it| it.chapter().is_none()).map(|it| it.name()))
    }
}
