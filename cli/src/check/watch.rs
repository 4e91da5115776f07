//! `check --watch`: checks again at each save, and says what changed.

use std::sync::{Arc, mpsc};

use storydeck_formats::Loaded;
use storydeck_reports::{CheckReport, CompareCall, CompareReport, Findings};
use storydeck_sim::{KeptRuns, Progress};

use super::CheckArgs;
use crate::exit::{Exit, Refusal, note, print};
use crate::threads;
use crate::watch::Saves;

/// What is kept of the last deck that was checked.
struct Last {
    findings: Findings,
    runs: KeptRuns,
}

pub fn run(args: &CheckArgs) -> Result<Exit, Refusal> {
    // No save could mend these.
    args.call()?;
    if !args.common.deck.exists() {
        args.common.load().run()?;
    }
    let _ = ctrlc::set_handler(|| std::process::exit(Exit::Fine as i32));
    let mut saves = Saves::new(&args.common, args.common.load().as_it_is());
    let (sender, saved) = mpsc::channel();
    let watch = move || {
        let mut progress = Arc::new(Progress::default());
        loop {
            let loaded = saves.wait();
            std::mem::take(&mut progress).stop();
            if sender.send((loaded, progress.clone())).is_err() {
                break;
            }
        }
    };
    threads::spawn(watch)?;

    let mut last = None;
    for (nth, (loaded, progress)) in saved.iter().enumerate() {
        if progress.is_stopped() {
            continue;
        }
        if nth > 0 {
            print(&format!("\n{}\n\n", "─".repeat(60)))?;
        }
        let checked = loaded.map_err(Refusal::from);
        match checked.and_then(|loaded| check(args, &loaded, last.as_ref(), &progress)) {
            Ok(now) => last = Some(now),
            Err(_) if progress.is_stopped() => continue,
            Err(refusal) => _ = refusal.report(),
        }
        note(&format!("watching `{}` (Ctrl-C to stop)", args.common.deck.display()));
    }
    Ok(Exit::Fine)
}

fn check(
    args: &CheckArgs,
    loaded: &Loaded,
    last: Option<&Last>,
    progress: &Progress,
) -> Result<Last, Refusal> {
    let (common, mut call) = (&args.common, args.call()?);
    args.route.iter().try_for_each(|id| call.ask(id, loaded.deck()))?;
    let setup = common.setup(loaded.deck())?;
    let checked = args.check(setup.clone()).faults(loaded.warnings()).run_with(progress)?;
    let report = CheckReport::new(&checked, loaded, &call);
    print(&report.text())?;

    // As many as the check found time for.
    let simulation = args.limits.simulation(setup, common.seed).runs(checked.runs.max(1));
    let now = Last { findings: report.to_findings(), runs: KeptRuns::play(&simulation, progress)? };
    if let Some(last) = last {
        let (compared, call) = ([last.runs.compare(&now.runs)], CompareCall::default());
        let moved = CompareReport::new(&compared, loaded, &call);
        let summary = moved.json()["summary"].as_str().unwrap_or_default().to_owned();
        print(&now.findings.since(&last.findings).text(&moved.lines(), &summary))?;
    }
    Ok(now)
}
