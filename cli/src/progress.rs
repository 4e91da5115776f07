//! Shows that long work is under way, and lets Ctrl-C stop it.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use storydeck_sim::{Check, Checked, Progress, SimError};

use crate::exit::{Exit, Refusal};

/// Work that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

/// Does work that counts its runs, with a progress bar.
pub fn counted<T>(runs: u64, work: impl FnOnce(&Progress) -> T) -> T {
    let [progress] = &*stoppable();
    counting(runs, progress, || work(progress))
}

/// Shows a bar of the runs that `progress` counts.
pub fn counting<T>(runs: u64, progress: &Progress, work: impl FnOnce() -> T) -> T {
    let template = "{wide_bar} {human_pos}/{human_len} runs, {msg} (Ctrl-C to stop)";
    shown(template, runs, progress, work)
}

/// One for each of several jobs. Ctrl-C stops them all, and a second ends the program.
pub fn stoppable<const JOBS: usize>() -> Arc<[Progress; JOBS]> {
    let jobs = Arc::new(std::array::from_fn(|_| Progress::default()));
    let asked = jobs.clone();
    // Without a handler Ctrl-C still stops the program, only with no report.
    let _ = ctrlc::set_handler(move || {
        if asked.iter().map(Progress::stop).filter(|&again| again).count() == JOBS {
            std::process::exit(Exit::Interrupted as i32);
        }
    });
    jobs
}

/// Does work that plays as many runs as it turns out to need, with a spinner.
pub fn searching<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let [progress] = &*stoppable();
    let template =
        "{spinner} searching and checking, {human_pos} runs in {elapsed} (Ctrl-C to stop)";
    shown(template, 0, progress, || work(progress))
}

/// Does the work that follows counted runs, with a spinner.
pub fn finishing<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    shown(
        "{spinner} checking the deck and writing the report, {elapsed} (Ctrl-C to stop)",
        0,
        progress,
        work,
    )
}

/// Makes a check with a spinner. Half a check is no verdict, so Ctrl-C ends the program at once.
pub fn check(check: &Check) -> Result<Checked, SimError> {
    let _ = ctrlc::set_handler(|| {
        crate::exit::tell("\n");
        std::process::exit(Refusal::from(SimError::Stopped).report() as i32)
    });
    let progress = Progress::default();
    let template = "{spinner} checking, {elapsed} so far (Ctrl-C to stop)";
    shown(template, 0, &progress, || check.run_with(&progress))
}

fn shown<T>(template: &str, length: u64, progress: &Progress, work: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if finished.recv_timeout(DELAY) != Err(RecvTimeoutError::Timeout) {
                return;
            }
            // It draws on standard error, and only if that is a terminal.
            let style = ProgressStyle::with_template(template);
            let bar = ProgressBar::new(length)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.done());
                bar.set_message(match progress.is_practising() {
                    true => format!("the player is practising, {:#}", HumanDuration(bar.elapsed())),
                    false if progress.done() >= length => {
                        format!("finishing, {:#}", HumanDuration(bar.elapsed()))
                    }
                    false => format!("{:#} left", HumanDuration(bar.eta())),
                });
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let done = work();
        drop(running);
        done
    })
}
