//! Applies `--set`, and says why a quality does not hold what it was given.

use std::collections::{BTreeMap, BTreeSet};

use storydeck_engine::internal::pose;
use storydeck_engine::{Playthrough, Setup, Value};

use crate::exit::{Refusal, warn};

/// The setup with these values. The last one given for a quality wins.
pub fn apply(mut setup: Setup, settings: &[(String, String)]) -> Result<Setup, Refusal> {
    let mut wanted = BTreeMap::new();
    for (name, text) in settings {
        let value = match setup.deck().quality(name) {
            // An imported story may have a quality of that name.
            Err(_) if name == "turn" => {
                return Err(Refusal::new(
                    "`turn` cannot be set: it counts the turns played, and always starts at 0",
                    "to start later in the story, keep the time in a quality and set that",
                ));
            }
            quality => quality?.parse(text)?,
        };
        setup = setup.set(name, value.clone())?;
        wanted.insert(name, value);
    }
    // A deck that cannot start is reported by the command itself.
    if let Some(game) = settings.first().and_then(|_| pose(&setup, &[]).ok()) {
        for (name, value) in wanted {
            if let (Value::Number(given), Value::Number(held)) = (&value, game.get(name)?)
                && *given != held
            {
                let cause = cause(&game, name, *given, held);
                warn(&format!("`{name}` starts at {}, not {value}: {cause}", Value::from(held)));
            }
        }
    }
    Ok(setup)
}

/// The same for a deck whose knobs have been turned, of which all has been said once.
pub fn quietly(
    setup: Setup,
    settings: &[(String, String)],
) -> Result<Setup, storydeck_engine::Error> {
    settings.iter().try_fold(setup, |setup, (name, text)| {
        let value = setup.deck().quality(name)?.parse(text)?;
        setup.set(name, value)
    })
}

/// Runs play an imported story's opening after `--set`, and it often writes every quality.
pub fn warn_of_opening(setup: &Setup, settings: &[(String, String)]) {
    if settings.is_empty() {
        return;
    }
    let (Ok(posed), Ok(opened)) = (pose(setup, &[]), setup.start()) else { return };
    for name in settings.iter().map(|(name, _)| name).collect::<BTreeSet<_>>() {
        if let (Ok(set), Ok(found)) = (posed.get(name), opened.get(name))
            && set != found
        {
            let is_chapter = name == "chapter" && opened.chapter().is_some();
            warn(&match is_chapter {
                true => format!(
                    "`chapter` was set to {set}, but every run begins at {found}; only `draw`, and `chapter {set}` in `play`, can start later"
                ),
                false => format!(
                    "`{name}` was set to {set}, but the opening scene changes it to {found}"
                ),
            });
        }
    }
}

fn cause(game: &Playthrough, name: &String, given: f64, held: f64) -> &'static str {
    let stays_if_set_to = |number: f64| {
        let mut trial = game.clone();
        trial.set(name, number).is_ok() && trial.get(name) == Ok(held.into())
    };
    match (stays_if_set_to(held - 1.0), stays_if_set_to(held + 1.0)) {
        (true, _) if given < held => "that is its `min`",
        (_, true) if given > held => "that is its `max`",
        _ if held == given.floor() => "it holds whole numbers, so it is rounded down",
        _ => "the story does not allow that value",
    }
}
