//! A host that leaves every pick and roll to another, and tells what comes of them.

use std::ops::ControlFlow;

use storydeck_engine::internal::compiled::{NodeId, State, Values};
use storydeck_engine::internal::model::Sampling;
use storydeck_engine::internal::{Candidate, Driver, Host, Moment, Pick, tables};
use storydeck_engine::{CardId, Dealt, Deck, Event, PileId, Playthrough, QualityId, Status, Value};

use super::{Beat, ChangedBy, PlayedBy};

/// The host whose run is told.
pub(crate) trait Actor: Host {
    /// It has left the run that it meant to play, so that what follows is not worth telling.
    fn is_lost(&self) -> bool {
        false
    }
}

pub(crate) struct Narrator<A, L> {
    pub(crate) actor: A,
    pub(crate) told: Told,
    deck: Deck,
    listen: L,
    has_audience: bool,
}

/// How far a run has been told.
#[derive(Clone, Debug)]
pub(crate) struct Told {
    /// The qualities that are not hidden, and the progress of objectives, as last told.
    known: Vec<(QualityId, Value)>,
    writer: ChangedBy,
    turn: u32,
    /// The turn has been announced. An opening is not, until something happens in it.
    is_announced: bool,
    pub(crate) has_played: bool,
    /// The card that is about to be played, unless it is by a `next`.
    expected: Option<(CardId, PlayedBy)>,
}

impl Told {
    /// Nothing, of a run that has these values after this many turns.
    pub(crate) fn new(deck: &Deck, values: &Values, turn: u32) -> Self {
        let all = tables(deck);
        let counts = all.story.goals.keys().filter_map(|id| {
            deck.quality(&*format!("progress({id})")).ok().map(|quality| quality.id())
        });
        let shown = deck.qualities().map(|quality| quality.id()).chain(counts);
        Self {
            known: shown.map(|id| (id, values.get(all, id.index() as u32))).collect(),
            writer: ChangedBy::Story,
            turn,
            is_announced: false,
            has_played: false,
            expected: None,
        }
    }
}

impl<A: Actor, L: FnMut(Beat) -> ControlFlow<()>> Narrator<A, L> {
    pub(crate) fn new(deck: &Deck, actor: A, listen: L) -> Self {
        Self::resume(deck, Told::new(deck, &tables(deck).start, 0), actor, listen)
    }

    pub(crate) fn resume(deck: &Deck, told: Told, actor: A, listen: L) -> Self {
        Self { actor, told, deck: deck.clone(), listen, has_audience: true }
    }

    /// Tells what is left of the last turn, and announces the next if it has come.
    pub(crate) fn open_turn(&mut self, state: &State) {
        self.tell_changes(state);
        if self.told.turn <= state.turn {
            (self.told.turn, self.told.writer) = (state.turn.saturating_add(1), ChangedBy::Story);
            (self.told.is_announced, self.told.has_played) = (false, false);
        }
    }

    /// Tells what the game has just written.
    pub(crate) fn game_wrote(&mut self, state: &State) {
        self.tell_changes_by(ChangedBy::Game, state);
    }

    pub(crate) fn tell_changes_by(&mut self, writer: ChangedBy, state: &State) {
        self.told.writer = writer;
        self.tell_changes(state);
        self.told.writer = ChangedBy::Story;
    }

    /// Tells the last of the run.
    pub(crate) fn close(&mut self, driver: &Driver) {
        let game = driver.game();
        self.tell_changes(driver.state());
        if *game.status() == Status::DeadEnd && !game.choices().is_empty() {
            self.tell_choices(game);
        }
    }

    fn is_heard(&self) -> bool {
        self.has_audience && !self.actor.is_lost()
    }

    pub(crate) fn tell(&mut self, beat: Beat) {
        if !std::mem::replace(&mut self.told.is_announced, true) {
            self.tell(Beat::Turn(self.told.turn));
        }
        if self.is_heard() {
            self.has_audience = (self.listen)(beat).is_continue();
        }
    }

    pub(crate) fn tell_changes(&mut self, state: &State) {
        let is_nan = |value: &Value| value.as_number().is_some_and(f64::is_nan);
        let mut changes = Vec::new();
        for (id, known) in &mut self.told.known {
            let now = state.values.get(tables(&self.deck), id.index() as u32);
            if now != *known && !(is_nan(&now) && is_nan(known)) {
                changes.push((*id, std::mem::replace(known, now.clone()), now));
            }
        }
        if !changes.is_empty() {
            self.tell(Beat::Changed(self.told.writer, changes));
        }
    }

    fn tell_hand(&mut self, state: &State, pile: PileId) {
        let (deck, hand) = (tables(&self.deck), state.hand(pile));
        if deck.story.is_spine(pile) {
            return;
        } else if deck.piles[pile.index()].auto {
            let top = hand.iter().find(|dealt| dealt.playable);
            self.told.expected = top.map(|dealt| (dealt.card, PlayedBy::Pile));
        }
        let shown = |&Dealt { card, playable, .. }: &Dealt| {
            (card, (!playable).then(|| state.failed_tests(deck, deck.card(card).needs)))
        };
        let cards: Vec<_> = hand.iter().map(shown).collect();
        if !cards.is_empty() {
            self.tell(Beat::Hand(pile, cards));
        }
    }

    fn tell_choices(&mut self, game: &Playthrough) {
        let choices = game.choices().iter().map(|offered| {
            let locks = || game.explain_choice(offered.choice).unwrap_or_default();
            let label = game.label(offered.choice).unwrap_or_default();
            (offered.choice, label, (!offered.open).then(locks))
        });
        self.tell(Beat::Choices(choices.collect()));
    }

    fn tell_event(&mut self, state: &State, event: Event) {
        let deck = self.deck.clone();
        let (deck, story) = (tables(&deck), &tables(&deck).story);
        let beat = match event {
            Event::Played(card) if story.is_stretch(card) => {
                let Some(chapter) = story.chapters.iter().find(|it| it.card == Some(card)) else {
                    return;
                };
                let title = chapter.title.map(|title| state.words(deck, title, None));
                Beat::Chapter(chapter.name.to_string(), title)
            }
            Event::Played(card) => {
                let expected = self.told.expected.take().filter(|&(expected, _)| expected == card);
                self.told.has_played = true;
                self.tell(Beat::Played(card, expected.map_or(PlayedBy::Next, |(_, by)| by)));
                let Some(title) = deck.card(card).title else { return };
                Beat::Title(state.words(deck, title, Some(card)))
            }
            Event::Text(text) if !text.trim().is_empty() => Beat::Text(text),
            Event::Outcome(outcome) => Beat::Outcome(outcome),
            Event::Check { odds, passed, .. } => Beat::Check(odds, passed),
            Event::Met(objective) => Beat::Met(objective),
            Event::Step(step) => Beat::Step(step),
            Event::Command(command) => Beat::Command(command.name, command.args),
            _ => return,
        };
        self.tell(beat);
    }
}

impl<A: Actor, L: FnMut(Beat) -> ControlFlow<()>> Host for Narrator<A, L> {
    const LISTENS: bool = true;
    const WATCHES: bool = true;
    const RUNS_WORLD: bool = A::RUNS_WORLD;
    const STEERS: bool = A::STEERS;

    fn watch(&mut self, state: &State, moment: Moment) {
        self.actor.watch(state, moment.clone());
        match moment {
            _ if !self.is_heard() => {}
            Moment::Dealt(pile) => {
                self.open_turn(state);
                self.tell_hand(state, pile);
            }
            Moment::TurnEnds => {
                self.open_turn(state);
                if !self.told.has_played {
                    self.tell(Beat::Idle);
                }
                self.told.writer = ChangedBy::TurnEnd;
            }
            Moment::Event(Event::Retried) => self.tell_changes_by(ChangedBy::Retry, state),
            Moment::Event(event) => {
                self.tell_changes(state);
                self.tell_event(state, event);
            }
            Moment::Received(items) => self.tell(Beat::Received(items)),
            Moment::Menu(_) => {}
        }
    }

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        if self.is_heard() {
            self.open_turn(game.state());
            if matches!(among[0], Pick::Choice(_)) {
                self.tell_choices(game.game());
            }
        }
        let at = self.actor.pick(game, among);
        self.told.has_played = true;
        self.told.expected = match among[at] {
            Pick::Choice(choice) => {
                self.tell(Beat::Chose(choice));
                let card = tables(&self.deck).choices[choice.index()].leads_to;
                card.map(|card| (card, PlayedBy::Choice))
            }
            Pick::Card(card) | Pick::Discard(card) => Some((card, PlayedBy::Player)),
        };
        at
    }

    fn played_inline(&mut self, card: CardId, _turn: u32) {
        self.told.expected = Some((card, PlayedBy::Shown));
    }

    fn discarded(&mut self, card: CardId) {
        self.actor.discarded(card);
        self.tell(Beat::Discarded(card));
    }

    fn plan(&mut self, options: &[Pick], may_pass: bool) -> Option<Pick> {
        self.actor.plan(options, may_pass)
    }

    fn gives_up(&mut self, game: &Driver) -> bool {
        self.actor.gives_up(game)
    }

    fn luck(&mut self, card: CardId, odds: f64) -> bool {
        self.actor.luck(card, odds)
    }

    fn chance(&mut self, odds: f64, rolled: bool) -> bool {
        self.actor.chance(odds, rolled)
    }

    fn random(&mut self, low: f64, high: f64, rolled: f64) -> f64 {
        self.actor.random(low, high, rolled)
    }

    fn sample(&mut self, sampling: &Sampling, node: NodeId, values: &Values, rolled: f64) -> f64 {
        let number = self.actor.sample(sampling, node, values, rolled);
        if self.is_heard() {
            self.tell(Beat::Sample(sampling.to_string(), number));
        }
        number
    }

    fn retried(&mut self, checkpoint: u32) {
        self.actor.retried(checkpoint);
        self.tell(Beat::Retried(tables(&self.deck).story.checkpoints[checkpoint as usize].card));
    }

    fn world_started(&mut self, state: &State) {
        self.tell_changes_by(ChangedBy::Start, state);
    }

    fn draw(&mut self, among: &[Candidate], rolled: usize) -> usize {
        self.actor.draw(among, rolled)
    }

    fn dealt(&mut self, card: CardId) {
        self.actor.dealt(card);
    }
}
