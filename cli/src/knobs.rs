//! What `sweep` and `tune` share: the knobs that a call names, and a deck that can be turned.

use storydeck_engine::internal::model::Knob;
use storydeck_engine::{Setup, Severity};
use storydeck_formats::{LoadError, Loaded};
use storydeck_sim::{Player, Simulation};

use crate::args::{Common, number};
use crate::exit::{Refusal, note};
use crate::limits::Limits;
use crate::settings;

/// Each takes some thousands of runs.
const MOST_KNOBS: usize = 1000;

/// A simulation with some knobs turned, or why the deck does not load so. A player is made afresh,
/// since it learns the deck that it plays.
pub fn turned(
    common: &Common,
    limits: Limits,
    loaded: &Loaded,
    player: &str,
    turns: &[(&str, f64)],
) -> Result<Simulation, String> {
    let turned = loaded.turned(turns).map_err(|error| first_fault(&error))?;
    let setup =
        settings::quietly(Setup::new(turned.deck()), &common.set).map_err(|it| it.to_string())?;
    let player = Player::named(&setup, player).map_err(|it| it.message)?;
    Ok(limits.simulation(setup, common.seed).player(player))
}

fn first_fault(error: &LoadError) -> String {
    match error.diagnostics().iter().find(|it| it.severity == Severity::Error) {
        Some(fault) => fault.message.clone(),
        None => error.to_string().lines().next().unwrap_or_default().into(),
    }
}

/// A knob as a call names it.
#[derive(Clone, Debug)]
pub struct Named {
    pub written: String,
    name: String,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// The knob's own range.
    Own,
    Range {
        from: f64,
        to: f64,
        step: Option<f64>,
    },
    /// In rising order.
    Listed(Vec<f64>),
}

/// Reads `NAME`, `NAME=FROM..TO`, `NAME=FROM..TO:STEP` or `NAME=A,B,C`.
pub fn named(written: &str) -> Result<Named, String> {
    let (name, values) = written.rsplit_once('=').unzip();
    let values = match values.map(|it| (it, it.split_once(".."))) {
        None => Values::Own,
        Some((_, Some((from, rest)))) => {
            let (to, step) =
                rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
            if to.starts_with('.') {
                return Err("write a range with two points, as in `1..5` or `0..0.5`".into());
            }
            let (from, to) = (number(from)?, number(to)?);
            let step = step.map(number).transpose()?;
            if step.is_some_and(|step| step <= 0.0 || step > (to - from).abs()) {
                return Err("the step must be above 0, and fit in the range".into());
            }
            Values::Range { from: from.min(to), to: from.max(to), step }
        }
        Some((list, None)) => {
            let hint = |error| format!("{error}; a range is written as `2..10`");
            let mut values: Vec<_> =
                list.split(',').map(number).collect::<Result<_, _>>().map_err(hint)?;
            values.sort_by(f64::total_cmp);
            values.dedup();
            Values::Listed(values)
        }
    };
    Ok(Named { written: written.into(), name: name.unwrap_or(written).trim().into(), values })
}

/// The knobs that are named, each with its range as given. With no name it is those that the deck
/// declares, or else every start and weight.
pub fn find(loaded: &Loaded, named: &[Named]) -> Result<Vec<(Knob, Values)>, Refusal> {
    let mut found: Vec<(Knob, Values)> = Vec::new();
    if named.is_empty() {
        let mut knobs =
            Vec::from_iter(loaded.knobs().iter().filter(|it| it.value_span.is_some()).cloned());
        if knobs.is_empty() {
            knobs = loaded.knobs_named(&["*.start", "*.weight"])?;
            note(
                "the deck declares no `knobs`, so every quality's start and card's weight is tried",
            );
        }
        found.extend(knobs.into_iter().map(|knob| (knob, Values::Own)));
    }
    for Named { name, values, .. } in named {
        for knob in loaded.knobs_named(&[name])? {
            match found.iter().position(|it| it.0.name.text == knob.name.text) {
                None => found.push((ranged(knob, values)?, values.clone())),
                Some(_) if name.starts_with('*') => {}
                Some(_) => {
                    return Err(Refusal::new(
                        format!("`{name}` is named twice"),
                        "name it once, before any `*`",
                    ));
                }
            }
        }
    }
    let hint = "name those that matter, or declare them under `knobs`";
    match found.len() {
        0 => Err(Refusal::new("there is no knob to turn", "declare one under `knobs`")),
        1..=MOST_KNOBS => Ok(found),
        count => Err(Refusal::new(format!("that is {count} knobs, and the most is 1,000"), hint)),
    }
}

fn ranged(mut knob: Knob, values: &Values) -> Result<Knob, Refusal> {
    let (given, step) = match values {
        Values::Own => return Ok(knob),
        Values::Range { from, to, step } => (vec![*from, *to], *step),
        Values::Listed(values) => (values.clone(), None),
    };
    let second = step.map(|step| given[0] + step).filter(|_| knob.is_whole);
    if let Some((message, hint)) =
        given.iter().chain(&second).find_map(|&value| knob.refusal(value))
    {
        return Err(Refusal::new(message, &hint));
    }
    (knob.min, knob.max) = (given[0], given[given.len() - 1]);
    let size = knob.max - knob.min;
    knob.step = match step {
        Some(step) => step,
        None if knob.is_whole => 1.0,
        None if size == 0.0 || knob.value_span.is_some() && knob.at(knob.steps()) == knob.max => {
            knob.step
        }
        None => Knob::round_step(size / 100.0),
    };
    match size / knob.step <= Knob::MAX_STEPS {
        true => Ok(knob),
        false => {
            let message = format!("`{}` would have more than 1,000,000,000 steps", knob.name.text);
            Err(Refusal::new(message, "narrow the range, or give it a step, as in `0..1000:50`"))
        }
    }
}
