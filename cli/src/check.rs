//! The `check` command.

mod watch;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use storydeck_engine::Setup;
use storydeck_reports::{
    Baseline, CheckCall, CheckError, CheckReport, Denied, Format, OutFolder, ReportError,
};
use storydeck_sim::Check;

use crate::args::{Common, whole};
use crate::exit::{Exit, Refusal, note, print, print_data};
use crate::limits::Limits;
use crate::{progress, settings};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck check story.yaml
  storydeck check story.yaml --route pardon          show a way to that card, or why there is none
  storydeck check story/ --watch                     check again at each save
  storydeck check story/ --deny=warnings             fail on warnings too
  storydeck check story/ --format sarif > out.sarif
  storydeck check story/ --write-baseline old.json   accept today's findings ...
  storydeck check story/ --baseline old.json         ... and fail only on new ones

Exit status: 0 it passes; 1 it fails; 2 the deck or the call could not be used; 130 stopped by Ctrl-C.")]
pub struct CheckArgs {
    #[command(flatten)]
    pub common: Common,

    /// Print the findings in a form that a CI service reads
    #[arg(long, value_enum, conflicts_with = "json")]
    pub format: Option<FormatArg>,

    /// Search this many times as hard for what is rare
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1, Check::MAX_EFFORT), allow_negative_numbers = true)]
    effort: u64,

    #[command(flatten)]
    limits: Limits,

    /// Fail on any finding, or with =NAME on those of a code, a cause, or `warnings`. Errors always fail
    #[arg(long, value_name = "NAME", num_args = 0..=1, require_equals = true, default_missing_value = "all", value_delimiter = ',')]
    deny: Vec<String>,

    /// Accept the findings in this file, and fail only on new ones
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Write today's findings to this file, as a baseline
    #[arg(long, value_name = "FILE")]
    pub write_baseline: Option<PathBuf>,

    /// Show the route to a card, `card/choice`, ending or objective, or why there is none (may be repeated)
    #[arg(long, value_name = "ID")]
    pub route: Vec<String>,

    /// Save the route of each finding, ending, objective and --route into this folder
    #[arg(long, value_name = "DIR")]
    pub routes: Option<PathBuf>,

    /// Show every finding, list and route in full
    #[arg(long)]
    verbose: bool,

    /// Check again each time the deck is saved, and say what changed, until Ctrl-C
    #[arg(long, conflicts_with_all = ["json", "format", "write_baseline", "routes"])]
    pub watch: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum FormatArg {
    Junit,
    Sarif,
    Github,
    Markdown,
}

pub fn run(args: &CheckArgs) -> Result<Exit, Refusal> {
    if args.watch {
        return watch::run(args);
    }
    let (common, mut call) = (&args.common, args.call()?);
    let format = args.format.map(Format::from);
    let loaded = common.load().as_it_is().run();
    if let (Err(error), Some(format)) = (&loaded, format) {
        print_data(|to| format.write_refusal(error, &call.deck, to))?;
    }
    let loaded = loaded?;
    args.route.iter().try_for_each(|id| call.ask(id, loaded.deck()))?;
    let setup = common.setup(loaded.deck())?;
    settings::warn_of_opening(&setup, &common.set);
    let for_baseline = |error| unwritten(error, "--write-baseline");
    args.write_baseline.as_deref().map(Baseline::make_way).transpose().map_err(for_baseline)?;
    let for_routes = |error| unwritten(error, "--routes");
    let routes = args.routes.as_ref().map(|it| OutFolder::for_routes(it, &loaded));
    let routes = routes.transpose().map_err(for_routes)?;

    let checked = progress::check(&args.check(setup).faults(loaded.warnings()))?;

    // The files come first, so that a closed pipe does not cost them.
    if let Some(path) = &args.write_baseline {
        let baseline = Baseline::of(&checked);
        baseline.write(path).map_err(for_baseline)?;
        note(&format!("the baseline is in `{}`", path.display()));
        // A job that names both must not be let off by the one that it has just written.
        call.baseline.get_or_insert(baseline);
    }
    let report = CheckReport::new(&checked, &loaded, &call);
    let saved = routes.map(|folder| report.save_routes(&folder)).transpose();
    match format {
        Some(format) => print_data(|to| report.write_as(format, to))?,
        None if common.json => print_data(|to| report.write_json(to))?,
        None => print(&report.text())?,
    }
    if let (Some(saved), Some(folder)) = (saved.map_err(for_routes)?, &args.routes) {
        let routes = if saved == 1 { "1 route is".into() } else { format!("{saved} routes are") };
        note(&format!("{routes} in `{}`, for `storydeck replay --route`", folder.display()));
    }
    Ok(if report.passes() { Exit::Fine } else { Exit::Failed })
}

impl CheckArgs {
    pub fn call(&self) -> Result<CheckCall, Refusal> {
        Ok(CheckCall {
            deck: self.common.deck.display().to_string(),
            replay_flags: self.common.replay_flags(self.limits.turns),
            denied: Denied::new(&self.deny)?,
            baseline: self.baseline.as_deref().map(Baseline::read).transpose()?,
            asked: Vec::new(),
            is_verbose: self.verbose,
        })
    }

    pub fn check(&self, setup: Setup) -> Check {
        self.limits.check(setup, self.common.seed).effort(self.effort)
    }
}

impl From<FormatArg> for Format {
    fn from(format: FormatArg) -> Self {
        match format {
            FormatArg::Junit => Self::Junit,
            FormatArg::Sarif => Self::Sarif,
            FormatArg::Github => Self::Github,
            FormatArg::Markdown => Self::Markdown,
        }
    }
}

fn unwritten(error: ReportError, flag: &str) -> Refusal {
    let hint = match error {
        ReportError::InTheWay(_) => format!("move it, or give `{flag}` another path"),
        _ => format!("give `{flag}` a path that you may write to, on a disk with room"),
    };
    Refusal::new(error, &hint)
}

impl From<CheckError> for Refusal {
    fn from(error: CheckError) -> Self {
        let hint = match &error {
            CheckError::Name(_, Some(near)) => format!("did you mean `{near}`?"),
            CheckError::Name(..) => {
                "give `--deny` a name from docs/findings.md, or `warnings`".into()
            }
            CheckError::Id(_, Some(near)) => format!("did you mean `{near}`?"),
            CheckError::Id(..) => "`--json` lists every id; a choice's is `card/choice`".into(),
            _ => "`--write-baseline FILE` writes one".into(),
        };
        Self::new(error, &hint)
    }
}
