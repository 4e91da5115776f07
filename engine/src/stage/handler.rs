//! Handlers, and what they may do to the story.

use std::fmt;

use super::wings::{Visit, Wings};
use super::{Host, Shown};
use crate::{ChoiceId, Error, Key, Playthrough, QualityId, Step, Token, Value};

/// Presents the steps of one type. It belongs to the stage that it is installed on.
pub struct Handler<H> {
    pub(super) name: String,
    pub(super) kind: String,
    pub(super) behaviour: Behaviour<H>,
}

/// The ready-made parts keep their state in the wings, so that two types of lesson share one prompt.
pub(super) enum Behaviour<H> {
    Exchange,
    Location,
    Sequence,
    Teach,
    Checkpoint,
    /// With the last of its steps that the story stood at.
    Own(Box<dyn Part<H>>, Option<Visit>),
}

/// A game's own handler that needs time. For one that does not, see [`Handler::new`].
pub trait Part<H>: Send + Sync {
    /// A step of its type is presented. The global event has already come.
    fn present(
        &mut self,
        step: &Step,
        shown: Shown,
        story: &mut Context<'_, H>,
    ) -> Result<(), Error>;

    /// Time has passed. It comes on every tick, whichever step is up.
    fn tick(&mut self, _seconds: f64, _story: &mut Context<'_, H>) -> Result<(), Error> {
        Ok(())
    }
}

/// What a handler may do. It can leave only its own step, so a timer that is late does nothing.
pub struct Context<'a, H> {
    pub(super) wings: &'a mut Wings<H>,
    pub(super) visit: Option<Visit>,
}

/// Why a list of handlers was refused. None of the list was installed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InstallError {
    /// Two handlers claim one type.
    #[error("the handlers `{first}` and `{second}` both claim the type `{kind}`; remove one")]
    #[non_exhaustive]
    Twice {
        /// The id of the type.
        kind: String,
        /// The name of one.
        first: String,
        /// The name of the other.
        second: String,
    },
    /// The handler with this name claims no type.
    #[error("the handler `{0}` claims no type; give it the id of one")]
    NoType(String),
    /// The list holds `None` at this index.
    #[error("the list of handlers is empty at index {0}; fill that entry or remove it")]
    Empty(usize),
}

impl<H: Host> Handler<H> {
    /// A handler that calls a function for each step of the type `kind`. Errors use its `name`.
    pub fn new<F>(name: &str, kind: &str, present: F) -> Self
    where
        F: FnMut(&Step, Shown, &mut Context<'_, H>) -> Result<(), Error> + Send + Sync + 'static,
    {
        Self::of_part(name, kind, Function(present))
    }

    /// A handler that is also given ticks.
    pub fn of_part(name: &str, kind: &str, part: impl Part<H> + 'static) -> Self {
        let behaviour = Behaviour::Own(Box::new(part), None);
        Self { name: name.into(), kind: kind.into(), behaviour }
    }

    /// A handler for each ready-made type.
    pub fn ready_made() -> [Self; 6] {
        [
            Self::exchange(),
            Self::location(),
            Self::loot_roll(),
            Self::sequence(),
            Self::teach(),
            Self::checkpoint(),
        ]
    }

    /// Says each line and waits out its pause, then offers the replies or advances.
    pub fn exchange() -> Self {
        Self::built_in("exchange", Behaviour::Exchange)
    }

    /// Signals the layout and offers the doors.
    pub fn location() -> Self {
        Self::built_in("location", Behaviour::Location)
    }

    /// Draws at once. The items come with the next step.
    pub fn loot_roll() -> Self {
        Self::new("ready-made loot_roll", "loot_roll", |_, shown, story| match shown {
            Shown::Again => Ok(()),
            _ => story.advance().map(drop),
        })
    }

    /// Starts and ends each row on time, and leaves when the time runs out.
    pub fn sequence() -> Self {
        Self::built_in("sequence", Behaviour::Sequence)
    }

    /// Prompts, nudges and watches the input until the lesson is done.
    pub fn teach() -> Self {
        Self::built_in("teach", Behaviour::Teach)
    }

    /// Says this try's line and leaves. After a retry it first signals the restart.
    pub fn checkpoint() -> Self {
        Self::built_in("checkpoint", Behaviour::Checkpoint)
    }

    /// The same handler for another type, such as one that is `like` a ready-made one.
    #[must_use]
    pub fn claiming(self, kind: &str) -> Self {
        Self { kind: kind.into(), ..self }
    }

    fn built_in(kind: &str, behaviour: Behaviour<H>) -> Self {
        Self { name: format!("ready-made {kind}"), kind: kind.into(), behaviour }
    }
}

impl<H> fmt::Debug for Handler<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handler({:?} for {:?})", self.name, self.kind)
    }
}

struct Function<F>(F);

impl<H, F> Part<H> for Function<F>
where
    F: FnMut(&Step, Shown, &mut Context<'_, H>) -> Result<(), Error> + Send + Sync,
{
    fn present(
        &mut self,
        step: &Step,
        shown: Shown,
        story: &mut Context<'_, H>,
    ) -> Result<(), Error> {
        self.0(step, shown, story)
    }
}

impl<H: Host> Context<'_, H> {
    /// The game.
    pub fn host(&mut self) -> &mut H {
        &mut self.wings.host
    }

    /// The playthrough, to read.
    pub fn game(&self) -> &Playthrough {
        &self.wings.game
    }

    /// Whether the story still stands at this handler's step. A restore or a retry leaves any step.
    pub fn is_current(&self) -> bool {
        self.visit.is_some_and(|visit| self.wings.is_current(visit))
    }

    /// Leaves this handler's step if that [is current](Self::is_current), and says whether it did.
    /// The next step's global event comes at once, and its handler once this one has returned.
    pub fn advance(&mut self) -> Result<bool, Error> {
        Ok(self.is_current() && self.wings.act(Playthrough::advance)?)
    }

    /// Takes a choice of this handler's step if that is current, and says whether it did.
    pub fn choose(&mut self, choice: impl Key<ChoiceId>) -> Result<bool, Error> {
        Ok(self.is_current() && self.wings.act(|game| game.choose(choice).map(|_| true))?)
    }

    /// Writes a quality, as [`Playthrough::set`] does.
    pub fn set(
        &mut self,
        quality: impl Key<QualityId>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        self.wings.act(|game| game.set(quality, value))
    }

    /// Adds to an objective's progress, as [`Playthrough::report_by`] does.
    pub fn report_by(&mut self, objective: &str, amount: f64) -> Result<bool, Error> {
        self.wings.act(|game| game.report_by(objective, amount))
    }

    /// See [`Stage::request_retry`](super::Stage::request_retry).
    pub fn request_retry(&mut self, wait: Option<Token>) -> bool {
        self.wings.request_retry(wait)
    }
}
