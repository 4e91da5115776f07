//! The stage: what a game calls, and which handler gets each step.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::checkpoint::Retries;
use super::handler::Behaviour;
use super::wings::{Visit, Wings};
use super::{Context, Handler, Host, InstallError, Location, Shown, Signal};
use crate::spelling::nearest;
use crate::{CardId, ChoiceId, Diagnostic, Error, Key, Notice, Playthrough, Step, Token, compact};

/// One playthrough, with the game that hosts it and the handlers that present its steps.
///
/// Every call that moves the story tells the host and the handlers all that came of it before it returns.
pub struct Stage<H> {
    wings: Wings<H>,
    /// By the id of their type, so that the order in which they were listed is lost.
    handlers: BTreeMap<String, Handler<H>>,
    /// The types that have been reported for having no handler.
    missed: BTreeSet<String>,
}

impl<H: Host> Stage<H> {
    /// A stage with no handlers. Nothing is presented until it [starts](Self::start).
    pub fn new(game: Playthrough, host: H) -> Self {
        Self { wings: Wings::new(game, host), handlers: BTreeMap::new(), missed: BTreeSet::new() }
    }

    /// Adds handlers, which see only what is presented from now on. A refused list adds none.
    /// The entries may be `Option`s, as an editor's slots are, and `None` is refused.
    pub fn install(
        &mut self,
        handlers: impl IntoIterator<Item = impl Into<Option<Handler<H>>>>,
    ) -> Result<(), InstallError> {
        let mut added = BTreeMap::<_, Handler<H>>::new();
        for (index, handler) in handlers.into_iter().enumerate() {
            let handler = handler.into().ok_or(InstallError::Empty(index))?;
            if handler.kind.trim().is_empty() {
                return Err(InstallError::NoType(handler.name));
            }
            if let Some(rival) = added.get(&handler.kind).or(self.handlers.get(&handler.kind)) {
                let mut names = [rival.name.clone(), handler.name];
                compact::sort_distinct(&mut names, Ord::cmp);
                let [first, second] = names;
                return Err(InstallError::Twice { kind: handler.kind, first, second });
            }
            added.insert(handler.kind.clone(), handler);
        }
        self.handlers.append(&mut added);
        Ok(())
    }

    /// Presents what the playthrough opened with. If this is left out, the next call does it first.
    pub fn start(&mut self) -> Result<(), Error> {
        self.call(|_| Ok(()))
    }

    /// The playthrough, to read or to save. To change it, use [`act`](Self::act).
    pub fn game(&self) -> &Playthrough {
        &self.wings.game
    }

    /// The game.
    pub fn host(&self) -> &H {
        &self.wings.host
    }

    /// The game, to change.
    pub fn host_mut(&mut self) -> &mut H {
        &mut self.wings.host
    }

    /// Lets time pass, makes any retry that was asked for, and reads the input. Time that is
    /// negative or not a number counts as 0. A step that comes up gets its first tick next time.
    pub fn tick(&mut self, seconds: f64) -> Result<(), Error> {
        if self.wings.is_stopped {
            return Ok(());
        }
        let seconds = seconds.max(0.0);
        self.call(|Self { wings, handlers, .. }| {
            wings.tick_checkpoint()?;
            wings.tick_exchange(seconds)?;
            wings.tick_sequence(seconds)?;
            wings.tick_lesson(seconds)?;
            handlers.values_mut().try_for_each(|handler| match &mut handler.behaviour {
                Behaviour::Own(part, visit) => {
                    part.tick(seconds, &mut Context { wings, visit: *visit })
                }
                _ => Ok(()),
            })
        })
    }

    /// Makes any calls on the playthrough, and then presents what came of them, in order. To put
    /// another playthrough in its place, such as a clone for an undo, counts as a restore.
    pub fn act<T>(
        &mut self,
        work: impl FnOnce(&mut Playthrough) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.call(|stage| stage.wings.act(work))
    }

    /// See [`Playthrough::advance`].
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.act(Playthrough::advance)
    }

    /// See [`Playthrough::choose`]. An exchange's replies are refused until it has offered them.
    pub fn choose(&mut self, choice: impl Key<ChoiceId>) -> Result<(), Error> {
        self.call(|Self { wings, .. }| {
            if wings.is_speaking() {
                let (deck, offered) = (wings.game.deck(), wings.game.choices().iter());
                let choice = choice.find_among(deck, offered.map(|offered| offered.choice))?;
                return Err(Error::NotOffered(deck.choice(choice)?.name().into()));
            }
            wings.act(|game| game.choose(choice).map(drop))
        })
    }

    /// See [`Playthrough::play`].
    pub fn play(&mut self, card: impl Key<CardId>) -> Result<(), Error> {
        self.act(|game| game.play(card).map(drop))
    }

    /// See [`Playthrough::end_turn`].
    pub fn end_turn(&mut self) -> Result<(), Error> {
        self.act(|game| game.end_turn().map(drop))
    }

    /// Presents the step again under the same id, and draws any prompt with the glyphs of today.
    pub fn redraw(&mut self) -> Result<(), Error> {
        self.call(|Self { wings, .. }| {
            wings.redraw();
            wings.redraw_tip();
            Ok(())
        })
    }

    /// Completes the waiting lesson if its rule is `dismissed`, and says whether it did.
    pub fn dismiss(&mut self) -> bool {
        self.wings.dismiss()
    }

    /// Ends the wait for a command, and plays on. With a stale token it does nothing, and says so.
    /// The story never plays on past `retry`: that goes back to the checkpoint on the next tick.
    pub fn complete(&mut self, token: Token) -> Result<bool, Error> {
        if self.is_stale(token) {
            return Ok(false);
        }
        let is_retry = self.game().command().is_some_and(|it| Retries::is_asked_by(&it));
        match is_retry {
            true if self.wings.is_held_for_retry(token) => Ok(false),
            true if self.wings.hold_for_retry(token) => Ok(true),
            _ => self.act(|game| game.complete(token)),
        }
    }

    /// Whether a wait is over: completed, or abandoned by a stop, a restart, a restore or a retry.
    pub fn is_stale(&self, token: Token) -> bool {
        self.wings.is_stopped || self.game().is_stale(token)
    }

    /// Asks to go back to the latest checkpoint on the next tick, and says whether there is one.
    /// If the last request before that tick carries a `wait` that is stale by then, it is dropped.
    pub fn request_retry(&mut self, wait: Option<Token>) -> bool {
        self.wings.request_retry(wait)
    }

    /// Goes on from a save of this deck, as [`Playthrough::restore`] does. Any wait is abandoned.
    /// A save that cannot be read changes nothing.
    pub fn restore(&mut self, save: &str) -> Result<Vec<Notice>, Error> {
        let (game, notices) = Playthrough::restore(self.game().deck(), save)?;
        self.wings.game = game;
        self.wings.rejoin(Vec::new());
        self.start().map(|()| notices)
    }

    /// Stops, and starts another playthrough with the same host and handlers.
    pub fn restart(&mut self, game: Playthrough) -> Result<(), Error> {
        self.stop();
        self.wings.game = game;
        self.wings.open();
        self.start()
    }

    /// Takes down what the ready-made handlers have up, and abandons any wait. Until a restore or a
    /// restart, ticks do nothing and moves are refused with [`Error::Over`].
    pub fn stop(&mut self) {
        self.wings.forget();
        self.wings.is_stopped = true;
        self.wings.release_sequence();
        self.wings.close_lessons();
    }

    fn call<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.wings.is_stopped {
            return Err(Error::Over);
        }
        self.wings.renew_allowance();
        self.settle()?;
        let done = work(self);
        self.settle()?;
        done
    }

    /// Handlers run here alone, so none is ever entered twice.
    fn settle(&mut self) -> Result<(), Error> {
        loop {
            self.wings.tell()?;
            match self.wings.unhandled.pop_front() {
                Some((step, shown, visit)) => self.handle(step, shown, visit)?,
                None if self.wings.catch_up() => {}
                None => return Ok(()),
            }
        }
    }

    fn handle(&mut self, step: Step, shown: Shown, visit: Visit) -> Result<(), Error> {
        let wings = &mut self.wings;
        let Some(handler) = self.handlers.get_mut(&step.kind.id) else {
            self.miss(&step);
            return Ok(());
        };
        match &mut handler.behaviour {
            Behaviour::Exchange => wings.present_exchange(&step, shown, visit),
            Behaviour::Location => {
                wings.host.signal(Signal::Location(Location::of(&step)));
                wings.offer(visit);
            }
            Behaviour::Sequence => wings.present_sequence(&step, shown, visit),
            Behaviour::Teach => wings.present_lesson(step, shown, visit),
            Behaviour::Checkpoint => wings.present_checkpoint(&step, shown, visit)?,
            Behaviour::Own(part, own) => {
                // A step out of the history cannot be left, and must not unseat the one that can.
                if shown != Shown::Again || wings.is_current(visit) {
                    *own = Some(visit);
                }
                part.present(&step, shown, &mut Context { wings, visit: Some(visit) })?;
            }
        }
        Ok(())
    }

    /// Beats are no nodes: most games show them from the global event.
    fn miss(&mut self, step: &Step) {
        let kind = &step.kind.id;
        if step.is_beat || !self.missed.insert(kind.clone()) {
            return;
        }
        let near = nearest(kind, self.handlers.keys().map(String::as_str));
        let hint = match (&step.kind.like, near) {
            (Some(like), _) if like == kind => format!("install `Handler::{like}()`"),
            (Some(like), _) => format!("install `Handler::{like}().claiming({kind:?})`"),
            (_, Some(near)) => format!("install one, or see whether that for `{near}` was meant"),
            _ => "install one, or present it from the global step event".into(),
        };
        let steps = &self.game().deck().0.story.steps;
        let span = steps.iter().find(|it| *it.key == step.key).map(|it| it.span);
        self.wings.host.problem(Diagnostic::warning(
            "node-handler-missing",
            span.unwrap_or_default(),
            format!("no handler claims the type `{kind}`"),
            hint,
        ));
    }
}

impl<H> fmt::Debug for Stage<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("game", &self.wings.game)
            .field("handlers", &self.handlers.values())
            .finish_non_exhaustive()
    }
}
