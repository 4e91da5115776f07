//! The `draw` command.

use clap::Args;
use storydeck_engine::CardId;
use storydeck_engine::internal::pose;
use storydeck_reports::Draw;

use crate::args::Common;
use crate::exit::{Exit, Refusal, print, print_data};
use crate::open;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck draw story.yaml --seed 3
  storydeck draw story.yaml --set place=market --played intro --all --text
  storydeck draw story.yaml --why smuggler   say what keeps that card out of the hand")]
pub struct DrawArgs {
    #[command(flatten)]
    common: Common,

    /// Mark a card as played without running it (may be repeated; the last is the current card)
    #[arg(long, value_name = "CARD")]
    played: Vec<String>,

    /// List every eligible card, whatever the hand size, salience and urgency
    #[arg(long)]
    all: bool,

    /// Show each card's text as it would read now
    #[arg(long)]
    text: bool,

    /// Say whether a card can be dealt, and if not, why (may be repeated)
    #[arg(long, value_name = "CARD")]
    why: Vec<String>,
}

pub fn run(args: &DrawArgs) -> Result<Exit, Refusal> {
    let (loaded, setup) = open(&args.common)?;
    let cards = |names: &[String]| -> Result<Vec<CardId>, storydeck_engine::Error> {
        names.iter().map(|name| Ok(loaded.deck().card(name)?.id())).collect()
    };
    let (played, why) = (cards(&args.played)?, cards(&args.why)?);
    let draw = pose(&setup, &played).and_then(|game| Draw::new(game, args.all, &why));
    let draw = draw.map_err(|error| Refusal::in_deck(error, &loaded))?;
    if args.common.json {
        print_data(|to| draw.write_json(to))?;
    } else {
        print(&draw.list(args.text))?;
    }
    Ok(Exit::Fine)
}
