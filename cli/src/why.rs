//! The `why` command.

use clap::Args;
use storydeck_engine::{CardId, CardRef, Deck};
use storydeck_reports::WhyReport;
use storydeck_sim::Simulation;

use crate::args::{Common, whole};
use crate::exit::{Exit, Refusal, print, print_data, warn};
use crate::limits::Limits;
use crate::{open, players, progress, settings};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck why story.yaml smuggler
  storydeck why story.yaml smuggler --runs 100000   for a card that is very rare
  storydeck why story.yaml smuggler --set coin=20   see whether a richer start would help
  storydeck why my-dendry-game tower.bell --json

Ctrl-C stops early and reports the runs that have finished.")]
pub struct WhyArgs {
    #[command(flatten)]
    common: Common,

    /// The id of a card, or of a Dendry scene
    card: String,

    /// How many runs to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = whole(1, Simulation::MAX_RUNS), allow_negative_numbers = true)]
    runs: u64,

    #[command(flatten)]
    limits: Limits,

    /// Who makes the picks, as for `sim`
    #[arg(long, value_name = "NAME", default_value = "random")]
    player: String,
}

pub fn run(args: &WhyArgs) -> Result<Exit, Refusal> {
    let (loaded, setup) = open(&args.common)?;
    let card = card(loaded.deck(), &args.card)?;
    settings::warn_of_opening(&setup, &args.common.set);
    let player = players::one(&setup, &args.player)?;
    let simulation = args.limits.simulation(setup, args.common.seed).player(player).runs(args.runs);
    let why = progress::counted(args.runs, |progress| simulation.why(card, progress))?;

    let deck = args.common.deck.display().to_string();
    let mut flags = args.common.replay_flags(args.limits.turns);
    flags.extend((args.player != "random").then(|| format!("--player={}", args.player)));
    let report = WhyReport::new(&why, &loaded, &deck, &flags);
    if args.common.json {
        print_data(|to| report.write_json(to))?;
    } else {
        print(&report.text())?;
    }
    if why.failed_runs > 0 {
        let failed = why.failed_runs;
        warn(&format!("{failed} of the runs stopped on an error, which `storydeck sim` shows"));
    }
    Ok(match why.failed_runs {
        _ if why.runs < why.runs_wanted => Exit::Interrupted,
        0 => Exit::Fine,
        _ => Exit::Failed,
    })
}

/// An ending or an objective has no `why`, so the refusal says what tells of it.
fn card(deck: &Deck, id: &str) -> Result<CardId, Refusal> {
    let is_chapter =
        |card: CardRef<'_>| card.chapter().is_some_and(|it| it == id || card.name() == id);
    let kind = match deck.card(id) {
        Ok(card) if card.chapter().is_none() => return Ok(card.id()),
        _ if deck.cards().any(is_chapter) => {
            let hint = format!(
                "`storydeck sim` says how many runs reach and finish it, \
                 and `storydeck check --route {id}` gives a way there or the reason that there is none"
            );
            return Err(Refusal::new(
                format!("`{id}` is a chapter, and `why` tells of cards"),
                &hint,
            ));
        }
        Ok(card) => return Ok(card.id()),
        Err(_) if deck.ending(id).is_ok() => "an ending",
        Err(_) if deck.objective(id).is_ok() => "an objective",
        Err(error) => return Err(error.into()),
    };
    let hint = format!(
        "name a card that leads to it; `storydeck check` says whether it can be reached, \
         and `storydeck sim --player seeker:{id}` how often a player who tries gets there"
    );
    Err(Refusal::new(format!("`{id}` is {kind}, and `why` tells of cards"), &hint))
}
