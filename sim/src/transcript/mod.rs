//! One run, told beat by beat as it is played. Nothing is kept, so a run of any length can be told.

mod narrator;

use std::ops::ControlFlow;

use storydeck_engine::internal::{Driver, shut_branches, tables};
use storydeck_engine::{
    CardId, ChoiceId, EndingId, FailedTest, Fields, Item, ObjectiveId, OutcomeId, PileId,
    Playthrough, QualityId, RunError, Step, Value,
};

pub(crate) use narrator::{Actor, Narrator, Told};

use crate::run::{Replay, Stop, play_out};
use crate::{Simulation, Stuck};

/// The most shut choices that are spelt out at a dead end.
const EVIDENCE: usize = 5;

/// One thing that happened in a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Beat {
    /// This turn begins. The first is 1, and an opening 0.
    Turn(u32),
    /// A pile shows these cards, each with the tests that lock it, if it is locked.
    Hand(PileId, Vec<(CardId, Option<Vec<FailedTest>>)>),
    /// These choices are on offer, each with its label and the tests that lock it, if it is locked.
    Choices(Vec<(ChoiceId, String, Option<Vec<FailedTest>>)>),
    /// A held card is thrown back.
    Discarded(CardId),
    /// A card is played.
    Played(CardId, PlayedBy),
    /// The card just played has this title.
    Title(String),
    /// The chapter with this id and title begins.
    Chapter(String, Option<String>),
    /// A beat or a node is presented.
    Step(Box<Step>),
    /// The command with this name and these arguments is awaited, and completed.
    Command(String, Fields),
    /// An exit hands these over.
    Received(Vec<Item>),
    /// The run goes back to the checkpoint on this card.
    Retried(Option<CardId>),
    /// A choice is taken.
    Chose(ChoiceId),
    /// An outcome is drawn.
    Outcome(OutcomeId),
    /// A stat check with these odds is passed, or not.
    Check(f64, bool),
    /// This call of a distribution, with its arguments worked out, gives this.
    Sample(String, f64),
    /// The story says this.
    Text(String),
    /// These qualities have gone from one value to another.
    Changed(ChangedBy, Vec<(QualityId, Value, Value)>),
    /// An objective is met.
    Met(ObjectiveId),
    /// The player had nothing to play.
    Idle,
}

/// What brought a card into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayedBy {
    /// The player took it from a hand.
    Player,
    /// Its pile plays itself.
    Pile,
    /// It is what the choice just taken stands for, in a story whose choices are scenes.
    Choice,
    /// A `next` or a `go-to` led to it, or the story opens with it.
    Next,
    /// A passage shows it as a card's content, and then goes on.
    Shown,
}

/// What changed a quality.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangedBy {
    /// The card, choice or outcome at hand, or the run's setup.
    Story,
    /// `each_turn`, `world`, or the passing of the turn itself.
    TurnEnd,
    /// The game, as a route says.
    Game,
    /// `world_start`, together with the run's setup.
    Start,
    /// Going back to a checkpoint.
    Retry,
    /// The person who played the run by hand.
    Writer,
}

/// How a run that was told came to stop.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finish {
    /// Its length, as `sim` counts it.
    pub turns: u32,
    /// What stopped it.
    pub halt: Halt,
}

/// What stopped a run that was told.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Halt {
    /// It reached this ending.
    Ended(EndingId),
    /// It could not go on, for this reason.
    DeadEnd(String),
    /// The deck did something impossible.
    Error(Box<RunError>),
    /// It was cut off.
    TurnLimit,
    /// Its route goes no further, though the run could.
    RouteEnds,
    /// The deck no longer allows its route.
    Misfit {
        /// The first turn that cannot be played as written.
        turn: u32,
        /// Why not.
        reason: String,
    },
}

impl Simulation {
    /// Plays one run alone, and tells each beat to `listen` until that has heard enough.
    #[doc(hidden)]
    pub fn tell(&self, run: u64, listen: impl FnMut(Beat) -> ControlFlow<()>) -> Finish {
        let (replay, seed) = Replay::of(self, run);
        let host = &mut Narrator::new(self.setup.deck(), replay, listen);
        let mut driver = Driver::new(self.setup.deck());
        driver.start(&self.setup, seed, host);
        let (stop, turns) = play_out(&mut driver, host, self.turns);
        let game = driver.game();
        host.close(&driver);
        let halt = match stop {
            Stop::Error(error) => Halt::Error(error),
            Stop::Ended(ending) => Halt::Ended(ending),
            Stop::TurnLimit => Halt::TurnLimit,
            Stop::DeadEnd(Stuck::NothingOpen(_)) => Halt::DeadEnd(nothing_open(game)),
            Stop::DeadEnd(Stuck::NoCards) => Halt::DeadEnd(nothing_to_play(game, None)),
            Stop::DeadEnd(Stuck::Locked(card)) => Halt::DeadEnd(nothing_to_play(game, Some(card))),
        };
        Finish { turns, halt }
    }
}

impl Actor for Replay {}

pub(crate) fn all_of(tests: &[FailedTest]) -> String {
    tests.iter().map(FailedTest::to_string).collect::<Vec<_>>().join(" and ")
}

/// Why waiting is of no use, with one of the locked cards in hand if there were any.
pub(crate) fn nothing_to_play(game: &Playthrough, locked: Option<CardId>) -> String {
    let cause = locked.map_or("there is no card to deal".into(), |card| {
        let name = &tables(game.deck()).card(card).name;
        let locks = match game.locks(card).unwrap_or_default() {
            locks if locks.is_empty() => String::new(),
            locks => format!(", which needs {}", all_of(&locks)),
        };
        format!("the hand holds only locked cards, such as `{name}`{locks}")
    });
    match game.tracker() {
        Some(it) => {
            format!("{cause}; the objective `{}` stands at {} of {}", it.id, it.progress, it.target)
        }
        None => cause,
    }
}

/// A card as a message names it. A stretch of beats goes by its chapter.
pub(crate) fn place(game: &Playthrough, card: CardId) -> String {
    match game.deck().card(card).ok().and_then(|card| card.chapter()) {
        Some(chapter) => format!("chapter `{chapter}`"),
        None => format!("`{}`", tables(game.deck()).card(card).name),
    }
}

/// Why the current card cannot go on.
pub(crate) fn nothing_open(game: &Playthrough) -> String {
    let card = game.current().map_or("`opening`".into(), |card| place(game, card));
    let mut reason = format!("{card} has nothing open to choose");
    for (nth, shut) in shut_branches(game).iter().take(EVIDENCE).enumerate() {
        reason += &format!("{} {shut}", if nth == 0 { ':' } else { ';' });
    }
    reason
}

/// A card's effects run before its text, but are read after it. A node's title is read once.
pub fn in_reading_order(beats: &[Beat]) -> Vec<&Beat> {
    let mut order: Vec<&Beat> = Vec::new();
    for beat in beats {
        match (order.last(), beat) {
            (Some(Beat::Changed(ChangedBy::Story, _)), Beat::Text(_)) => {
                order.insert(order.len() - 1, beat);
            }
            (Some(Beat::Command(name, _)), Beat::Retried(_)) if name == "retry" => {
                order.pop();
                order.push(beat);
            }
            (_, Beat::Step(step)) if step.beat().is_none() => {
                let own = order.iter().rposition(|it| !matches!(it, Beat::Changed(..)));
                let is_its = |at: &usize| matches!(order[*at], Beat::Title(it) if step.fields.text("title") == Some(it.as_str()));
                if let Some(at) = own.filter(is_its) {
                    order.remove(at);
                }
                order.push(beat);
            }
            _ => order.push(beat),
        }
    }
    order
}
