//! What all the shards of one simulation have in common.

use storydeck_engine::internal::Header;
use storydeck_engine::internal::wire::{Reader, Stored, Writer};
use storydeck_formats::Loaded;
use storydeck_sim::Simulation;

/// A call of `sim`, as far as it bears on the report.
#[derive(Clone, Debug, PartialEq)]
pub struct SimCall {
    /// The deck's path, as it was given.
    pub deck: String,
    /// The words that `replay` needs, besides the seed and the run, to play the same game.
    pub replay_flags: Vec<String>,
    /// `--seed`.
    pub seed: u64,
    /// `--runs`.
    pub runs: u64,
    /// `--turns`.
    pub turns: u32,
    /// `--player`, each once and as reports spell it.
    pub players: Vec<String>,
    /// `--details`.
    pub details: bool,
    /// `--set`.
    pub set: Vec<(String, String)>,
    /// `--knob`.
    pub knobs: Vec<(String, f64)>,
    /// `--reading`.
    pub reading: Option<String>,
    /// `--story`.
    pub story: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Head {
    pub(super) dealing: u32,
    /// Of storydeck. Its players may pick otherwise in another.
    pub(super) release: String,
    pub(super) shards: u64,
    pub(super) call: SimCall,
    /// The checksum of the compiled deck, which holds no path.
    pub(super) compiled: u32,
    /// The path of each source, and the checksum of its text.
    pub(super) files: Vec<(String, u32)>,
}

/// The version of dealing that a compiled deck states.
pub(super) fn dealing_of(deck: &[u8]) -> Option<u32> {
    Header::of_deck(deck).map(|header| header.dealing)
}

impl Head {
    /// `deck` is that of `loaded`, as bytes.
    pub(super) fn new(shards: u64, call: &SimCall, loaded: &Loaded, deck: &[u8]) -> Self {
        let files = loaded.sources().texts();
        let files = files
            .map(|(path, text)| (path.display().to_string(), crc32fast::hash(text.as_bytes())));
        Self {
            dealing: dealing_of(deck).expect("a compiled deck has a header"),
            release: env!("CARGO_PKG_VERSION").into(),
            shards,
            call: call.clone(),
            compiled: crc32fast::hash(deck),
            files: files.collect(),
        }
    }

    /// All but the version of dealing, which the file's header states.
    pub(super) fn put(&self, to: &mut Writer) {
        let Self { dealing: _, release, shards, call, compiled, files } = self;
        let SimCall {
            deck,
            replay_flags,
            seed,
            runs,
            turns,
            players,
            details,
            set,
            knobs,
            reading,
            story,
        } = call;
        release.put(to);
        shards.put(to);
        deck.put(to);
        replay_flags.put(to);
        seed.put(to);
        runs.put(to);
        turns.put(to);
        players.put(to);
        details.put(to);
        set.put(to);
        knobs.put(to);
        reading.put(to);
        story.put(to);
        compiled.put(to);
        files.put(to);
    }

    pub(super) fn get(dealing: u32, from: &mut Reader<'_>) -> Option<Self> {
        let (release, shards) = Stored::get(from)?;
        let call = SimCall {
            deck: Stored::get(from)?,
            replay_flags: Stored::get(from)?,
            seed: Stored::get(from)?,
            runs: Stored::get(from).filter(|it| (1..=Simulation::MAX_RUNS).contains(it))?,
            turns: Stored::get(from).filter(|it| (1..=Simulation::MAX_TURNS).contains(it))?,
            players: Vec::get(from).filter(|it| !it.is_empty())?,
            details: Stored::get(from)?,
            set: Stored::get(from)?,
            knobs: Stored::get(from)?,
            reading: Stored::get(from)?,
            story: Stored::get(from)?,
        };
        let (compiled, files) = Stored::get(from)?;
        Some(Self { dealing, release, shards, call, compiled, files })
    }
}
