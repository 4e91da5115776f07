//! Plays one run to its stop.

use storydeck_engine::internal::{Driver, Host, Pick, Turn, tables};
use storydeck_engine::{EndingId, RunError, Status};

use crate::player::Mind;
use crate::{Simulation, Stuck};

/// How a run stopped.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stop {
    Error(Box<RunError>),
    Ended(EndingId),
    DeadEnd(Stuck),
    TurnLimit,
}

/// Plays a run that has been started, and gives its stop and its length.
pub(crate) fn play_out<H: Host>(driver: &mut Driver, host: &mut H, limit: u32) -> (Stop, u32) {
    play_watched(driver, host, limit, |_| {})
}

/// The same, showing the run to `watch` at its start and after each turn.
#[inline]
pub(crate) fn play_watched<H: Host>(
    driver: &mut Driver,
    host: &mut H,
    limit: u32,
    mut watch: impl FnMut(&Driver),
) -> (Stop, u32) {
    let patience = tables(driver.game().deck()).patience;
    let (mut idle, mut last) = (0, Turn::Played);
    loop {
        watch(driver);
        let game = driver.game();
        let stop = match (game.status(), last) {
            (Status::Failed(error), _) => Stop::Error(error.clone()),
            (Status::Ended(ending), _) => Stop::Ended(*ending),
            (Status::DeadEnd, _) => Stop::DeadEnd(Stuck::NothingOpen(game.current())),
            (_, Turn::Idle { locked, for_ever }) if for_ever || idle >= patience => {
                return (
                    Stop::DeadEnd(locked.map_or(Stuck::NoCards, Stuck::Locked)),
                    game.turn() - idle,
                );
            }
            _ if game.turn() >= limit => Stop::TurnLimit,
            _ => {
                last = driver.turn(host);
                idle = if last == Turn::Played { 0 } else { idle + 1 };
                continue;
            }
        };
        return (stop, game.turn());
    }
}

/// Plays as the simulator does, and counts nothing.
pub(crate) struct Replay(Mind);

impl Replay {
    /// The host of one run, and the engine's seed for it.
    pub(crate) fn of(simulation: &Simulation, run: u64) -> (Self, u64) {
        let mut mind = Mind::new(simulation);
        let seed = mind.begin(run);
        (Self(mind), seed)
    }
}

impl Host for Replay {
    const RUNS_WORLD: bool = true;

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        self.0.pick(game, among)
    }
}
