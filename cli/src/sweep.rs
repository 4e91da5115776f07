//! The `sweep` command.

use std::path::PathBuf;

use clap::Args;
use storydeck_engine::internal::model::Knob;
use storydeck_engine::{Deck, Setup};
use storydeck_formats::Loaded;
use storydeck_reports::{OutFolder, SweepCall, SweepReport, command_line};
use storydeck_sim::balance::{self, Figure, Knobs, Point, Swept};
use storydeck_sim::{Player, Progress, SimError, Simulation};

use crate::args::{Common, whole};
use crate::exit::{Exit, Refusal, note, print, print_data, warn};
use crate::knobs::{self, Named, Values};
use crate::limits::Limits;
use crate::{open, players, progress, settings};

const MOST_POINTS: usize = 10_000;
/// Each run of the deck as it stands is kept, to be compared with.
const MOST_RUNS: u64 = 10_000_000;
const MOST_READINGS: usize = 1_000_000;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck sweep story.yaml --rank rich                which knobs move that ending most?
  storydeck sweep story.yaml price                      what does this one do, across its range?
  storydeck sweep story.yaml price=2..8 --figure rich
  storydeck sweep story.yaml price luck --out sweep     a heat map, and sweep/sweep.html
  storydeck sweep story.yaml smuggler.weight=1,2,4,8    neither this nor coin.start needs declaring

Exit status: 0 fine; 1 a run stopped on an error; 2 the deck or the call could not be used; 130 stopped
by Ctrl-C.")]
pub struct SweepArgs {
    #[command(flatten)]
    pub common: Common,

    /// One or two knobs, each as NAME, NAME=FROM..TO, NAME=FROM..TO:STEP or NAME=A,B,C
    #[arg(value_name = "KNOB", value_parser = knobs::named)]
    knobs: Vec<Named>,

    /// Measure only this ending, objective, card or expectation, or `turns` or `dead_ends` (may be repeated)
    #[arg(long, value_name = "NAME")]
    figure: Vec<String>,

    /// Turn each knob alone to both its ends, and rank them by their effect on this figure
    #[arg(long, value_name = "FIGURE", conflicts_with_all = ["figure", "points"])]
    rank: Option<String>,

    /// The most values of each knob [default: 11, or 7 for two knobs]
    #[arg(long, value_name = "N", value_parser = whole(2, 1001), allow_negative_numbers = true)]
    points: Option<u64>,

    /// How many runs to play at each point
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = whole(2, MOST_RUNS), allow_negative_numbers = true)]
    runs: u64,

    /// Who makes the picks, as for `sim`
    #[arg(long, value_name = "NAME", default_value = "random")]
    player: String,

    #[command(flatten)]
    limits: Limits,

    /// Write sweep.html, sweep.csv and sweep.json into this folder
    #[arg(long, short, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

pub fn run(args: &SweepArgs) -> Result<Exit, Refusal> {
    let (loaded, setup) = open(&args.common)?;
    let plan = Plan::new(args, &loaded, setup)?;
    let out = args.out.as_ref().map(|it| OutFolder::for_sweep(it, &loaded)).transpose()?;
    let runs = args.runs * (plan.points.len() as u64 + 1);
    let swept = progress::counted(runs, |progress| plan.sweep(progress))?;
    let report = plan.report(&swept)?;

    // The files come first, so that a closed pipe does not cost them.
    let saved = out.as_ref().map(|out| report.save(out)).transpose();
    report.troubles().iter().for_each(|trouble| warn(trouble));
    if args.common.json {
        print_data(|to| report.write_json(to))?;
    } else {
        print(&report.text())?;
    }
    saved?.inspect(|page| note(&format!("open `{}`; the table is beside it", page.display())));
    Ok(if swept.points.iter().any(|it| it.errors > 0) { Exit::Failed } else { Exit::Fine })
}

/// A sweep that is ready to be played, here or point by point elsewhere.
pub struct Plan<'a> {
    args: &'a SweepArgs,
    loaded: &'a Loaded,
    simulation: Simulation,
    pub points: Vec<Point>,
    call: SweepCall,
}

impl<'a> Plan<'a> {
    pub fn new(args: &'a SweepArgs, loaded: &'a Loaded, setup: Setup) -> Result<Self, Refusal> {
        let common = &args.common;
        settings::warn_of_opening(&setup, &common.set);
        let (simulation, player) = args.simulation(setup)?;
        let figures = args.figures(loaded.deck())?;
        let is_ranking = args.rank.is_some();
        if args.knobs.is_empty() && !is_ranking && loaded.knobs().len() != 1 {
            let names = Vec::from_iter(loaded.knobs().iter().take(12).map(|it| &*it.name.text));
            let names = if names.is_empty() {
                "a CARD.weight or a QUALITY.start".into()
            } else {
                names.join(", ")
            };
            let hint = format!("name one or two ({names}), or rank them all with `--rank FIGURE`");
            return Err(Refusal::new("which knob is to be turned?", &hint));
        }
        let found = match loaded.knobs() {
            [only] if args.knobs.is_empty() && !is_ranking => vec![(only.clone(), Values::Own)],
            _ => knobs::find(loaded, &args.knobs)?,
        };
        if found.len() > 2 && !is_ranking {
            let hint =
                "name one for curves or two for a heat map; `--rank FIGURE` takes any number";
            return Err(Refusal::new(
                format!("{} knobs cannot be drawn at once", found.len()),
                hint,
            ));
        }
        let values = found.iter().map(|(knob, values)| args.values(knob, values, found.len()));
        let values: Vec<_> = values.collect::<Result<_, _>>()?;
        let count =
            if is_ranking { 2 * values.len() } else { values.iter().map(Vec::len).product() };
        if count > MOST_POINTS || count * figures.len() > MOST_READINGS {
            return Err(too_many());
        }

        let call = SweepCall {
            deck: common.deck.display().to_string(),
            command: args.command(),
            player: player.name().into(),
            seed: common.seed,
            turns: args.limits.turns as u32,
            knobs: found.into_iter().map(|(knob, _)| knob).collect(),
            values,
            figures,
            is_chosen: is_ranking || !args.figure.is_empty(),
            is_ranking,
        };
        let plan = Self { args, loaded, simulation, points: Vec::new(), call };
        let points = match is_ranking {
            true => plan.with_knobs(|knobs| balance::along_each(knobs, &plan.call.values)),
            false => balance::grid(&plan.call.values),
        };
        Ok(Self { points, ..plan })
    }

    pub fn sweep(&self, progress: &Progress) -> Result<Swept, SimError> {
        self.with_knobs(|knobs| balance::sweep(knobs, &self.points, &self.call.figures, progress))
    }

    /// The same, from the points as they were played elsewhere.
    pub fn join(&self, played: &[Vec<u8>]) -> Option<Swept> {
        self.with_knobs(|knobs| {
            balance::join_points(knobs, &self.points, &self.call.figures, played)
        })
    }

    pub fn report<'b>(&'b self, swept: &'b Swept) -> Result<SweepReport<'b>, Refusal> {
        let report = SweepReport::new(swept, self.loaded, &self.call);
        if swept.points.iter().all(|it| it.readings.is_err()) {
            return Err(Refusal::new(report.troubles().concat(), "give other values"));
        }
        Ok(report)
    }

    pub fn with_knobs<T>(&self, work: impl FnOnce(Knobs<'_>) -> T) -> T {
        let Self { args, loaded, simulation, .. } = self;
        let turner = |turns: &[(&str, f64)]| {
            knobs::turned(&args.common, args.limits, loaded, &args.player, turns)
                .map(|it| it.runs(args.runs))
        };
        work(Knobs { simulation, knobs: &self.call.knobs, turner: &turner })
    }
}

fn too_many() -> Refusal {
    let message = "a sweep has at most 10,000 points, and 1,000,000 figures in all";
    Refusal::new(message, "take longer steps, or name what to measure with `--figure`")
}

impl SweepArgs {
    pub fn simulation(&self, setup: Setup) -> Result<(Simulation, Player), Refusal> {
        let player = players::one(&setup, &self.player)?;
        let simulation = self.limits.simulation(setup, self.common.seed).runs(self.runs);
        Ok((simulation.player(player.clone()), player))
    }

    pub fn figures(&self, deck: &Deck) -> Result<Vec<Figure>, Refusal> {
        let named = |name: &String| {
            Figure::named(deck, name).map_err(|it| Refusal::new(it.message, &it.hint))
        };
        let figures: Vec<_> =
            self.figure.iter().chain(&self.rank).map(named).collect::<Result<_, _>>()?;
        Ok(if figures.is_empty() { Figure::usual(deck) } else { figures })
    }

    fn values(&self, knob: &Knob, values: &Values, knobs: usize) -> Result<Vec<f64>, Refusal> {
        Ok(match values {
            _ if self.rank.is_some() => vec![knob.min, knob.max],
            Values::Listed(values) => values.clone(),
            Values::Range { step: Some(_), .. } if knob.steps() as usize >= MOST_POINTS => {
                return Err(too_many());
            }
            Values::Range { step: Some(_), .. } => {
                (0..=knob.steps()).map(|step| knob.at(step)).collect()
            }
            _ => {
                let most = self.points.unwrap_or(if knobs == 1 { 11 } else { 7 });
                with_own(balance::spread(knob, most as usize), knob.value)
            }
        })
    }

    fn command(&self) -> String {
        let common = &self.common;
        let mut words = Vec::from_iter(self.knobs.iter().map(|it| it.written.clone()));
        words.extend(self.figure.iter().map(|it| format!("--figure={it}")));
        words.extend(self.rank.iter().map(|it| format!("--rank={it}")));
        words.extend(self.points.iter().map(|it| format!("--points={it}")));
        words.extend(common.replay_flags(self.limits.turns));
        words.extend([format!("--runs={}", self.runs), format!("--seed={}", common.seed)]);
        words.push(format!("--player={}", self.player));
        command_line("sweep", &common.deck.display().to_string(), words)
    }
}

/// The deck's own value takes the place of the nearest, unless that is an end.
fn with_own(mut values: Vec<f64>, own: f64) -> Vec<f64> {
    let above = values.partition_point(|&value| value < own);
    if above > 0 && values.get(above).is_some_and(|&value| value != own) {
        let nearest = if own - values[above - 1] < values[above] - own { above - 1 } else { above };
        match nearest == 0 || nearest + 1 == values.len() {
            true => values.insert(above, own),
            false => values[nearest] = own,
        }
    }
    values
}
