//! The `graph` command.

use clap::{Args, ValueEnum};
use storydeck_reports::{DeckGraph, GroupBy, NotOnGraph};
use storydeck_sim::Check;

use crate::args::{Common, whole};
use crate::exit::{Exit, Refusal, note, print_data, warn};
use crate::{open, progress};

/// Beyond this many cards a picture of them all cannot be read, and Mermaid refuses to draw it.
const MOST_CARDS: usize = 300;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck graph story.yaml | dot -Tsvg > map.svg
  storydeck graph story.yaml --format mermaid        to paste into Markdown
  storydeck graph story/ --around smuggler --depth 2
  storydeck graph story/ --collapse --check          one node a group, with what `check` found")]
pub struct GraphArgs {
    #[command(flatten)]
    common: Common,

    /// The language to print [default: dot]
    #[arg(long, value_enum, conflicts_with = "json")]
    format: Option<Language>,

    /// Show only what opens this card, ending or objective, and what it opens
    #[arg(long, value_name = "ID", group = "part")]
    around: Option<String>,

    /// With --around: how many steps to follow each way [default: 1]
    #[arg(long, value_name = "N", requires = "around", conflicts_with_all = ["group", "collapse", "expand"], value_parser = whole(1, u32::MAX.into()), allow_negative_numbers = true)]
    depth: Option<u64>,

    /// Show only the cards of this group, and what they touch
    #[arg(long, value_name = "NAME", group = "part")]
    group: Option<String>,

    /// Show each group as one node, as a picture of over 300 cards does by itself
    #[arg(long, group = "part")]
    collapse: bool,

    /// Show every card, however many there are
    #[arg(long, group = "part")]
    expand: bool,

    /// What to group cards by [default: whichever tells most, or nothing up to 60 cards]
    #[arg(long, value_enum, value_name = "WHAT")]
    group_by: Option<By>,

    /// Run `check`, and mark what is unreachable or unknown, and the points of no return
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Language {
    Dot,
    Mermaid,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum By {
    File,
    Prefix,
    Pile,
    Tag,
    Place,
    Order,
    Nothing,
}

pub fn run(args: &GraphArgs) -> Result<Exit, Refusal> {
    let (loaded, setup) = open(&args.common)?;
    let graph = DeckGraph::new(&loaded, args.group_by.map_or(GroupBy::Auto, GroupBy::from));
    if args.group_by == Some(By::Place) && !graph.has_groups() {
        let message =
            "the deck has no place: no listed quality is tested with `==` by a fifth of its cards";
        return Err(Refusal::new(message, "try `--group-by file`, `prefix`, `pile` or `tag`"));
    }
    if (args.collapse || args.group.is_some()) && !graph.has_groups() {
        let hint = "say what to group them by, as in `--group-by pile`";
        return Err(Refusal::new("the cards are not in groups", hint));
    }
    if !args.check && !args.common.set.is_empty() {
        warn("the graph is of the deck as it is written, so `--set` counts only with `--check`");
    }
    let is_crowded = loaded.deck().cards().len() > MOST_CARDS && graph.has_groups();
    let graph = match (&args.around, &args.group) {
        (Some(id), _) => graph.around(id, args.depth.unwrap_or(1) as u32)?,
        (_, Some(name)) => graph.within(name)?,
        _ if args.collapse => graph.collapsed(),
        _ if is_crowded && !args.expand && !args.common.json => {
            note("each node is a group of cards: `--group NAME` opens one, and `--expand` all");
            graph.collapsed()
        }
        _ => graph,
    };
    let check = || progress::check(&Check::new(setup).seed(args.common.seed));
    let checked = args.check.then(check).transpose()?;
    let graph = checked.iter().fold(graph, DeckGraph::marked);
    print_data(|to| match args.format {
        _ if args.common.json => graph.write_json(to),
        Some(Language::Mermaid) => graph.write_mermaid(to),
        Some(Language::Dot) | None => graph.write_dot(to),
    })?;
    Ok(Exit::Fine)
}

impl From<By> for GroupBy {
    fn from(by: By) -> Self {
        match by {
            By::File => Self::File,
            By::Prefix => Self::Prefix,
            By::Pile => Self::Pile,
            By::Tag => Self::Tag,
            By::Place => Self::Place,
            By::Order => Self::Order,
            By::Nothing => Self::Nothing,
        }
    }
}

impl From<NotOnGraph> for Refusal {
    fn from(error: NotOnGraph) -> Self {
        let near = error.nearest.as_ref().map(|near| format!("did you mean `{near}`?"));
        Self::new(error, &near.unwrap_or("`--json` lists every id and group".into()))
    }
}
