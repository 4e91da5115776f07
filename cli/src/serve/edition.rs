//! One state of the deck: its files as they were saved, with the knobs as they were set.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde_json::Value as Json;
use storydeck_engine::Setup;
use storydeck_formats::Loaded;
use storydeck_reports::CheckCall;
use storydeck_sim::{Check, KeptRuns, Player, Progress, SimError, Simulation};

use super::{ServeArgs, lock};
use crate::exit::Refusal;

/// The most players whose practice is remembered.
const MOST_PLAYERS: usize = 16;

pub struct Edition {
    pub loaded: Loaded,
    pub setup: Setup,
    /// The report's.
    pub simulation: Simulation,
    pub check: Check,
    pub call: CheckCall,
    /// The best that have been shown.
    pub figures: Mutex<Option<Json>>,
    /// With their number.
    kept: Mutex<Option<(u64, Arc<KeptRuns>)>>,
    players: Mutex<BTreeMap<String, Player>>,
}

impl Edition {
    /// `turns` are the knobs that `loaded` has been turned by since it was read.
    pub fn new(args: &ServeArgs, loaded: Loaded, turns: &[(&str, f64)]) -> Result<Self, Refusal> {
        let common = &args.common;
        let setup = common.setup(loaded.deck())?;
        let player = Player::named(&setup, &args.player)?;
        let simulation = args
            .limits
            .simulation(setup.clone(), common.seed)
            .runs(args.runs)
            .player(player.clone());
        let check = args.limits.check(setup.clone(), common.seed).faults(loaded.warnings());
        let mut replay_flags = common.replay_flags(args.limits.turns);
        replay_flags.extend(turns.iter().map(|(name, value)| format!("--knob={name}={value}")));
        let deck = common.deck.display().to_string();
        Ok(Self {
            loaded,
            setup,
            simulation,
            check,
            call: CheckCall { deck, replay_flags, ..CheckCall::default() },
            figures: Mutex::default(),
            kept: Mutex::default(),
            players: Mutex::new(BTreeMap::from([(args.player.clone(), player)])),
        })
    }

    pub fn player(&self, name: &str) -> Result<Player, Refusal> {
        let mut players = lock(&self.players);
        let player =
            players.get(name).cloned().map_or_else(|| Player::named(&self.setup, name), Ok)?;
        if players.len() < MOST_PLAYERS {
            players.insert(name.into(), player.clone());
        }
        Ok(player)
    }

    /// At least so many of the report's runs, to compare. They are played only if they have not been.
    pub fn kept(&self, runs: u64, progress: &Progress) -> Result<Arc<KeptRuns>, SimError> {
        if let Some((_, kept)) = lock(&self.kept).as_ref().filter(|(had, _)| *had >= runs) {
            return Ok(kept.clone());
        }
        let kept = Arc::new(KeptRuns::play(&self.simulation.clone().runs(runs), progress)?);
        *lock(&self.kept) = Some((runs, kept.clone()));
        Ok(kept)
    }
}
