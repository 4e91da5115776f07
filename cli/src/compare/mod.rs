//! The `compare` command.

mod git;
mod old;
mod tree;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use storydeck_engine::internal::tables;
use storydeck_engine::{Deck, Setup};
use storydeck_reports::{CompareCall, CompareReport, DeniedChanges, OutFolder};
use storydeck_sim::{Check, Comparison, Player, Simulation};

use crate::args::{Common, whole};
use crate::exit::{Exit, Refusal, note, print, print_data, warn};
use crate::limits::Limits;
use crate::{players, progress, settings};

#[derive(Debug, Args)]
#[command(
    mut_arg("deck", |new| new.value_name("NEW").help("The deck as it is now")),
    mut_arg("knob", |knob| knob.help("In NEW alone, give a knob, a CARD.weight or a QUALITY.start this value (may be repeated)")),
    after_help = "\
Examples:
  storydeck compare before.yaml story.yaml
  storydeck compare HEAD story.yaml                  what has changed since the last commit
  storydeck compare main:decks/old-name story/       a deck that was elsewhere in that revision
  storydeck compare story/ story/ --knob price=6     what turning that knob would change
  storydeck compare main story/ --format markdown    for a pull request
  storydeck compare main story/ --out changes        also write a page with both decks' curves
  storydeck compare main story/ --deny=worse         fail on a dead card, or on more dead ends

Exit status: 0 fine; 1 a change is denied, or a run of NEW stopped on an error; 2 a deck or the call
could not be used; 130 stopped by Ctrl-C."
)]
pub struct CompareArgs {
    /// The deck as it was: a file or folder, a git revision of NEW, or REVISION:PATH
    old: OsString,

    #[command(flatten)]
    common: Common,

    /// Print the changes as Markdown, or as one page with charts
    #[arg(long, value_enum, conflicts_with = "json")]
    format: Option<Format>,

    /// Also write compare.html, compare.md and compare.json into this folder
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Fail on any change, or with =NAME on some: `worse`, `ending`, `pacing`, `dead`, `dead-end` and so on
    #[arg(long, value_name = "NAME", num_args = 0..=1, require_equals = true, default_missing_value = "all", value_delimiter = ',')]
    deny: Vec<String>,

    /// Leave out a rate that moved by fewer points than this [default: 1, unless it doubles or halves]
    #[arg(long, value_name = "POINTS", value_parser = points, allow_negative_numbers = true)]
    least: Option<f64>,

    /// How many runs of each deck to play. The default is enough to show a move of three points
    #[arg(long, value_name = "N", default_value_t = Comparison::RUNS, value_parser = whole(1, Simulation::MAX_RUNS), allow_negative_numbers = true)]
    runs: u64,

    #[command(flatten)]
    limits: Limits,

    /// Who makes the picks: random, explorer, cautious, seeker:GOAL, or one of the deck's `players`. Name several to compare for each
    #[arg(long, value_name = "NAME", default_value = "random", value_delimiter = ',')]
    player: Vec<String>,

    /// Search this many times as hard for what no run reached
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1, Check::MAX_EFFORT), allow_negative_numbers = true)]
    effort: u64,

    /// List every change, however many
    #[arg(long)]
    verbose: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Markdown,
    Html,
}

pub fn run(args: &CompareArgs) -> Result<Exit, Refusal> {
    let common = &args.common;
    let call = CompareCall {
        old: args.old.display().to_string(),
        new: common.deck.display().to_string(),
        replay_flags: common.replay_flags(args.limits.turns),
        denied: DeniedChanges::new(&args.deny).map_err(|it| Refusal::new(&it, &it.hint))?,
        is_verbose: args.verbose,
    };
    let loaded = common.load().run()?;
    // A knob is turned to see what that does, so the old deck stays as it is written.
    let old = old::deck(&args.old, &Common { knob: Vec::new(), ..common.clone() })?;
    // Those of the old deck are past mending.
    crate::show_warnings(&loaded);
    let comparison = args.comparison([&old, loaded.deck()])?;
    let out = args.out.as_ref().map(|it| OutFolder::for_comparison(it, &loaded)).transpose()?;

    let [playing, proving] = &*progress::stoppable();
    let runs = args.runs * BTreeSet::from_iter(&args.player).len() as u64;
    let compared = progress::counting(runs, playing, || comparison.run_with(playing, proving))?;

    let report = CompareReport::new(&compared, &loaded, &call);
    // The files come first, so that a closed pipe does not cost them.
    let saved = out.as_ref().map(|out| report.save(out)).transpose();
    let data = |text: String| print_data(|mut to| to.write_all(text.as_bytes()).and(to.flush()));
    match args.format {
        Some(Format::Markdown) => data(report.markdown())?,
        Some(Format::Html) => data(report.html())?,
        None if common.json => print_data(|to| report.write_json(to))?,
        None => print(&report.text())?,
    }
    if let Some(page) = saved? {
        note(&format!("open `{}`; the Markdown and the JSON are beside it", page.display()));
    }
    Ok(if report.passes() { Exit::Fine } else { Exit::Failed })
}

impl CompareArgs {
    fn comparison(&self, decks: [&Deck; 2]) -> Result<Comparison, Refusal> {
        let [old, new] = setups(decks, &self.common.set)?;
        let simulation = |setup: &Setup, player| {
            self.limits.simulation(setup.clone(), self.common.seed).runs(self.runs).player(player)
        };
        let mut comparison: Option<Comparison> = None;
        for player in players::several(&new, &self.player)? {
            let twin = Player::named(&old, player.name()).map_err(|it| {
                let message = format!("in the old deck, {}", it.message);
                Refusal::new(message, "name a player that both decks have")
            })?;
            let (old, new) = (simulation(&old, twin), simulation(&new, player));
            comparison = Some(match comparison {
                None => Comparison::new(old, new).effort(self.effort),
                Some(others) => others.and(old, new),
            });
        }
        let comparison = comparison.ok_or_else(|| Refusal::new("`--player` names nobody", ""))?;
        Ok(self.least.into_iter().fold(comparison, |it, points| it.least(points / 100.0)))
    }
}

/// Applies `--set` to both decks. A quality may have been added, removed or renamed between them.
fn setups(decks: [&Deck; 2], given: &[(String, String)]) -> Result<[Setup; 2], Refusal> {
    let former = |side: usize| &tables(decks[side]).names.former_qualities;
    let current = |side: usize, id| decks[side].quality(id).map_or("", |it| it.name());
    let name_in = |side: usize, name: &str| {
        let later = former(side).get(name).map(|&id| current(side, id));
        let earlier = former(1 - side).iter().filter(|it| current(1 - side, *it.1) == name);
        let mut earlier = Vec::from_iter(earlier.map(|it| &**it.0));
        earlier.sort_unstable();
        let mut names = [name].into_iter().chain(later).chain(earlier);
        names.find(|&it| decks[side].quality(it).is_ok()).map(String::from)
    };
    let [mut old, mut new] = [Vec::new(), Vec::new()];
    for (name, value) in given {
        let [in_old, in_new] = [0, 1].map(|side| name_in(side, name));
        if in_old.is_some() != in_new.is_some() {
            let which = if in_new.is_some() { "new" } else { "old" };
            warn(&format!("only the {which} deck has `{name}`, so it is set only there"));
        }
        // If neither has it, the new deck refuses it.
        let in_new = in_new.or_else(|| in_old.is_none().then(|| name.clone()));
        old.extend(in_old.map(|name| (name, value.clone())));
        new.extend(in_new.map(|name| (name, value.clone())));
    }
    let setup = settings::apply(Setup::new(decks[1]), &new)?;
    settings::warn_of_opening(&setup, &new);
    let earlier = settings::apply(Setup::new(decks[0]), &old);
    Ok([earlier.inspect_err(|_| note("the new deck takes `--set`, but the old does not:"))?, setup])
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.trim().trim_end_matches('%').parse().ok();
    points
        .filter(|it| (0.0..=100.0).contains(it))
        .ok_or("it must be a number from 0 to 100, such as 0.5")
}
