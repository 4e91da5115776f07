//! Runs a simulation with a progress bar, and lets Ctrl-C stop it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use storydeck_sim::{Progress, Results, SimError, Simulation};

use crate::exit::Exit;

/// Work that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

pub fn run(simulation: &Simulation, runs: u64) -> Result<Results, SimError> {
    let progress = std::sync::Arc::new(Progress::default());
    let asked = progress.clone();
    // Without a handler Ctrl-C still stops the program, only with no report.
    let _ = ctrlc::set_handler(move || {
        if asked.stop() {
            std::process::exit(Exit::Interrupted as i32);
        }
    });

    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let progress = &*progress;
        scope.spawn(move || {
            if finished.recv_timeout(DELAY) != Err(RecvTimeoutError::Timeout) {
                return;
            }
            // It draws on standard error, and only if that is a terminal.
            let style = ProgressStyle::with_template(
                "{wide_bar} {human_pos}/{human_len} runs, {eta} left (Ctrl-C to stop)",
            );
            let bar = ProgressBar::new(runs)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.done());
            }
            bar.finish_and_clear();
        });
        let results = simulation.run_with(progress);
        drop(running);
        results
    })
}
