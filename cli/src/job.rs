//! `sim`, `check` and `sweep` for the Python package: the same flags, with nothing printed.
//!
//! A job can also be cut into parts, which a cluster plays in any order. A part is the job's own
//! command line, a compiled deck and a number, so a worker needs no files.

use std::io;

use clap::Parser;
use storydeck_engine::{Deck, Setup};
use storydeck_formats::{Load, Loaded};
use storydeck_reports::{CheckReport, Report};
use storydeck_sim::Results;
use storydeck_sim::balance::{Point, Swept, play_point};
use storydeck_sim::slices::{Joined, Slice};

use crate::args::{Cli, Command};
use crate::check::CheckArgs;
pub use crate::exit::Refusal;
use crate::exit::{keeping_told, tell, warn};
use crate::sim::{self, SimArgs};
use crate::sweep::{self, SweepArgs};
use crate::{settings, show_warnings};
pub use storydeck_sim::Progress;

/// A call, with its deck loaded.
pub struct Job {
    call: Call,
    loaded: Loaded,
}

enum Call {
    Sim(SimArgs),
    Check(CheckArgs),
    Sweep(SweepArgs),
}

/// Why there is no job.
#[derive(Debug)]
pub enum Unready {
    /// The flags cannot be used.
    Call(Refusal),
    /// The deck does not load.
    Deck(storydeck_formats::LoadError),
}

/// What the command would have given.
#[derive(Debug, Default)]
pub struct Answer {
    /// With `--json`.
    pub json: Vec<u8>,
    /// Without it, and with no colour.
    pub text: String,
    /// Each table of `sim --out`, as Parquet.
    pub tables: Vec<(&'static str, Vec<u8>)>,
    /// What it would have told on standard error.
    pub warnings: Vec<String>,
}

impl Job {
    /// Reads the words that follow `storydeck`. Any `text` stands for the deck's file.
    pub fn new(words: &[String], text: Option<&str>) -> Result<Self, Unready> {
        let call = Call::parse(words).map_err(Unready::Call)?;
        let common = call.common();
        let load = match text {
            Some(text) => common.settle(Load::text(&common.deck.to_string_lossy(), text)),
            None => common.load(),
        };
        let load = if matches!(call, Call::Check(_)) { load.as_it_is() } else { load };
        Ok(Self { loaded: load.run().map_err(Unready::Deck)?, call })
    }

    /// Does it all here.
    pub fn run(&self, progress: &Progress) -> Result<Answer, Refusal> {
        self.answer(|setup| match &self.call {
            Call::Sim(args) => {
                let simulations = args.plan(&self.loaded, setup)?.simulations(args.details);
                self.of_sim(&sim::play_each(&simulations, progress)?)
            }
            Call::Check(args) => {
                let (loaded, mut call) = (&self.loaded, args.call()?);
                args.route.iter().try_for_each(|id| call.ask(id, loaded.deck()))?;
                settings::warn_of_opening(&setup, &args.common.set);
                let checked = args.check(setup).faults(loaded.warnings()).run_with(progress)?;
                let report = CheckReport::new(&checked, loaded, &call);
                Ok(Answer::new(|to| report.write_json(to), &report.text()))
            }
            Call::Sweep(args) => {
                let plan = sweep::Plan::new(args, &self.loaded, setup)?;
                of_sweep(&plan, &plan.sweep(progress)?)
            }
        })
    }

    /// The compiled decks to play. A simulation has one for any number of parts. A sweep has one for
    /// each part, or `None` where nothing is to be played.
    pub fn decks(&self) -> Result<Vec<Option<Vec<u8>>>, Refusal> {
        let planned = keeping_told(|| {
            let (loaded, setup) = (&self.loaded, self.call.common().setup(self.loaded.deck())?);
            match &self.call {
                Call::Sim(args) => args.plan(loaded, setup).map(|_| None),
                Call::Sweep(args) => sweep::Plan::new(args, loaded, setup).map(Some),
                Call::Check(_) => Err(undivided()),
            }
        });
        let mut decks = vec![Some(self.loaded.deck().to_bytes())];
        if let Some(plan) = planned.0? {
            let at = |point: &Point| plan.with_knobs(|knobs| knobs.deck_at(point));
            decks.extend(plan.points.iter().map(|point| at(point).map(|deck| deck.to_bytes())));
        }
        Ok(decks)
    }

    /// What [`run`](Self::run) would give, from what [`play_part`] gave for each part, in order.
    pub fn join(&self, parts: &[Vec<Vec<u8>>]) -> Result<Answer, Refusal> {
        self.answer(|setup| match &self.call {
            Call::Sim(args) => {
                let simulations = args.plan(&self.loaded, setup)?.simulations(args.details);
                let joined = simulations.iter().enumerate().map(|(player, simulation)| {
                    let mut joined = Joined::new(simulation);
                    for (part, number) in parts.iter().zip(1..) {
                        joined = joined
                            .add(Slice::new(number, parts.len() as u64)?, part.get(player)?)?;
                    }
                    joined.finish()
                });
                self.of_sim(&joined.collect::<Option<Vec<_>>>().ok_or_else(foreign)?)
            }
            Call::Sweep(args) => {
                let plan = sweep::Plan::new(args, &self.loaded, setup)?;
                let played = Vec::from_iter(parts.iter().map(|part| part.concat()));
                of_sweep(&plan, &plan.join(&played).ok_or_else(foreign)?)
            }
            Call::Check(_) => Err(undivided()),
        })
    }

    fn answer(
        &self,
        work: impl FnOnce(Setup) -> Result<Answer, Refusal>,
    ) -> Result<Answer, Refusal> {
        let (answer, warnings) = keeping_told(|| {
            // A check has these among its findings.
            if !matches!(self.call, Call::Check(_)) {
                show_warnings(&self.loaded);
            }
            work(self.call.common().setup(self.loaded.deck())?)
        });
        Ok(Answer { warnings, ..answer? })
    }

    fn of_sim(&self, results: &[Results]) -> Result<Answer, Refusal> {
        let report = Report::new(&results[0], &self.loaded).beside(&results[1..]);
        tell(&report.failures());
        let answer = Answer::new(|to| report.write_json(to), &report.summary()?);
        Ok(Answer { tables: report.to_parquet()?, ..answer })
    }
}

/// Plays part `number` of so many, from 1, on a deck that [`Job::decks`] gave.
pub fn play_part(
    words: &[String],
    deck: &[u8],
    (number, of): (u64, u64),
    progress: &Progress,
) -> Result<Vec<Vec<u8>>, Refusal> {
    let (call, deck) = (Call::parse(words)?, Deck::from_bytes(deck).map_err(|_| foreign())?);
    let setup = settings::quietly(Setup::new(&deck), &call.common().set)?;
    // The job itself has told of all that may mislead.
    let (played, _) = keeping_told(|| match &call {
        Call::Sim(args) => {
            let slice = Slice::new(number, of).ok_or_else(foreign)?;
            let simulations = args.simulations(setup)?;
            simulations.iter().map(|it| Ok(it.run_slice(slice, progress)?.bytes)).collect()
        }
        Call::Sweep(args) => {
            Ok(vec![play_point(&args.simulation(setup)?.0, &args.figures(&deck)?, progress)?])
        }
        Call::Check(_) => Err(undivided()),
    });
    played
}

fn of_sweep(plan: &sweep::Plan<'_>, swept: &Swept) -> Result<Answer, Refusal> {
    let report = plan.report(swept)?;
    report.troubles().iter().for_each(|trouble| warn(trouble));
    Ok(Answer::new(|to| report.write_json(to), &report.text()))
}

impl Call {
    fn parse(words: &[String]) -> Result<Self, Refusal> {
        let line = ["storydeck"].into_iter().chain(words.iter().map(String::as_str));
        let parsed = Cli::try_parse_from(line).map_err(|error| {
            Refusal::rendered(error.to_string().split("\n\n").next().unwrap_or_default().into())
        });
        let call = match parsed?.command {
            Command::Sim(args) => Self::Sim(args),
            Command::Check(args) => Self::Check(args),
            Command::Sweep(args) => Self::Sweep(args),
            _ => return Err(Refusal::new("only `sim`, `check` and `sweep` are jobs", "")),
        };
        match call.only_for_the_command() {
            Some(flag) => Err(Refusal::new(
                format!("`{flag}` is only for the command"),
                "run `storydeck` itself",
            )),
            None => Ok(call),
        }
    }

    /// A flag that was given, and that a job would pass over since it writes and prints nothing.
    fn only_for_the_command(&self) -> Option<&'static str> {
        let flags: &[_] = match self {
            Self::Sim(args) => &[("--shard", args.shard.is_some()), ("--out", args.out.is_some())],
            Self::Sweep(args) => &[("--out", args.out.is_some())],
            Self::Check(args) => &[
                ("--format", args.format.is_some()),
                ("--routes", args.routes.is_some()),
                ("--watch", args.watch),
                ("--write-baseline", args.write_baseline.is_some()),
            ],
        };
        flags.iter().find(|flag| flag.1).map(|flag| flag.0)
    }

    fn common(&self) -> &crate::args::Common {
        match self {
            Self::Sim(args) => &args.common,
            Self::Check(args) => &args.common,
            Self::Sweep(args) => &args.common,
        }
    }
}

impl Answer {
    fn new(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>, text: &str) -> Self {
        let mut json = Vec::new();
        write(&mut json).expect("a report's keys are text, and memory takes any write");
        Self { json, text: anstream::adapter::strip_str(text).to_string(), ..Self::default() }
    }
}

fn undivided() -> Refusal {
    Refusal::new("a check cannot be cut into parts", "")
}

fn foreign() -> Refusal {
    Refusal::new(
        "a part does not belong to this job",
        "install one release of storydeck on every machine",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_in_parts_is_the_whole_one_even_where_the_deck_does_not_load() {
        let deck = "knobs: {top: {value: 2, min: 0, max: 3}}
qualities: {coin: {start: 1, min: 1, max: top}}
cards: [{id: a, sticky: true, do: 'coin += random(0, 1)'}]
endings: [{id: rich, when: coin == 3}]";
        let words = ["sweep", "deck.yaml", "top", "--runs=20", "--turns=5"].map(String::from);
        let (job, progress) = (Job::new(&words, Some(deck)).unwrap(), Progress::default());
        let play = |deck: Option<Vec<u8>>| {
            deck.map_or(Vec::new(), |deck| play_part(&words, &deck, (1, 1), &progress).unwrap())
        };
        let mut parts = Vec::from_iter(job.decks().unwrap().into_iter().map(play));
        let whole = job.run(&progress).unwrap();
        assert!(whole.warnings.concat().contains("does not load with `--knob top=0`"), "{whole:?}");
        assert_eq!(job.join(&parts).unwrap().json, whole.json);

        parts.last_mut().unwrap().clear();
        assert!(job.join(&parts).is_err());
    }

    #[test]
    fn a_flag_that_writes_is_refused_however_it_is_spelt() {
        let parse = |line: &str| Call::parse(&Vec::from_iter(line.split(' ').map(String::from)));
        for line in ["sim a -oout", "sim a --out=out", "sweep a -o out", "check a --routes out"] {
            let refusal = parse(line).err().expect(line).message();
            assert!(refusal.contains("is only for the command"), "{refusal}");
        }
        assert!(parse("sim a --story=--out").is_ok());
    }
}
