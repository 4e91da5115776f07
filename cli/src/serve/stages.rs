//! Works out a version's figures in stages, the quickest first, and shows each as it comes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serde_json::{Value as Json, json};
use storydeck_reports::{CheckReport, Page, Report, workbench};
use storydeck_sim::{Checked, Level, Progress, Results, SimError};

use super::bench::{Bench, Finished, Job, problem};
use super::edition::Edition;
use super::lock;
use crate::exit::Refusal;
use crate::threads::spawn;

/// The quick pass stops at so many runs, or after so long.
const QUICK_RUNS: u64 = 2000;
const QUICK_TIME: Duration = Duration::from_millis(250);

/// The runs that are compared are kept in memory.
const MOST_COMPARED: u64 = 20_000;

/// How soon work that waits notices that it is stale, or out of time.
const GLANCE: Duration = Duration::from_millis(10);

/// Makes the quick pass of each version, for as long as the program runs.
///
/// A later version does not stop that pass, or a slider would show nothing until it came to rest.
/// The other stages have a thread of their own, so that no pass waits for stale work to wind down.
pub fn work(bench: &Arc<Bench>) {
    loop {
        let job = bench.next_job();
        attempt(bench, &job, || {
            let first = quick(bench, &job.edition)?;
            show_figures(bench, &job, &first, "full");
            if job.progress.is_stopped() {
                return Ok(());
            }
            let (bench, job) = (bench.clone(), job.clone());
            spawn(move || attempt(&bench, &job, || later_stages(&bench, &job, first.runs)))
        });
    }
}

/// Work that fails must say so, or the page would wait for ever.
fn attempt(bench: &Bench, job: &Job, work: impl FnOnce() -> Result<(), SimError>) {
    let refusal = match catch_unwind(AssertUnwindSafe(work)) {
        _ if job.progress.is_stopped() => return,
        Ok(Ok(())) => return,
        Ok(Err(error)) => Refusal::from(error),
        Err(_) => Refusal::new("storydeck failed on this deck", "the terminal says where"),
    };
    show(bench, job, "done", |document| document["errors"] = problem(&refusal));
}

fn later_stages(bench: &Bench, job: &Job, quick_runs: u64) -> Result<(), SimError> {
    let Job { edition, progress, .. } = job;
    if let Some((base, _)) = job.base.as_ref().filter(|(base, _)| lock(&base.figures).is_none()) {
        let figures = figures(bench, job.version - 1, &quick(bench, base)?);
        *lock(&base.figures) = Some(figures.clone());
        show(bench, job, "full", |document| document["before"] = figures);
    }
    compare(bench, job, quick_runs, "full")?;

    // Much of a check keeps to one core, so it is made while the runs are played.
    let (sender, checked) = mpsc::channel();
    let (own, stop) = (edition.clone(), progress.clone());
    spawn(move || drop(sender.send(own.check.run_with(&stop))))?;
    let simulation = edition.simulation.clone().details(true);
    let results = simulation.run_with(progress)?;
    if progress.is_stopped() {
        return Ok(());
    }
    show_figures(bench, job, &results, "check");
    compare(bench, job, results.runs.min(MOST_COMPARED), "check")?;
    let checked = loop {
        match checked.recv_timeout(GLANCE) {
            Ok(checked) => break checked?,
            Err(RecvTimeoutError::Timeout) if !progress.is_stopped() => {}
            Err(_) => return Err(SimError::Stopped),
        }
    };
    let report = Report::new(&results, &edition.loaded);
    let page =
        Page::new(report, &[simulation], &checked, &edition.call, Some(job.version), progress)?;
    finish(bench, job, results.runs, checked, page);
    Ok(())
}

fn quick(bench: &Bench, edition: &Edition) -> Result<Results, SimError> {
    let simulation = edition.simulation.clone().runs(bench.args.runs.min(QUICK_RUNS));
    let progress = Progress::default();
    within(QUICK_TIME, &progress, || simulation.run_with(&progress))
}

/// Stops runs when their time is up, but not before the first is over.
pub fn within<T>(time: Duration, progress: &Progress, work: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut wait = time;
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                if progress.done() > 0 {
                    progress.stop();
                }
                wait = GLANCE;
            }
        });
        let done = work();
        drop(running);
        done
    })
}

fn figures(bench: &Bench, version: u64, results: &Results) -> Json {
    let mut figures = workbench::figures(results);
    figures["version"] = version.into();
    figures["is_final"] = (results.runs == bench.args.runs).into();
    figures
}

fn show_figures(bench: &Bench, job: &Job, results: &Results, next: &str) {
    let mut figures = figures(bench, job.version, results);
    let mut best = lock(&job.edition.figures);
    // Knobs that are put back come to a deck that has had all its runs.
    if let Some(known) = best.take().filter(|it| it["runs"].as_u64() > Some(results.runs)) {
        figures = known;
        figures["version"] = job.version.into();
    }
    *best = Some(figures.clone());
    drop(best);
    let before = job.base.as_ref().and_then(|(base, _)| lock(&base.figures).clone());
    show(bench, job, next, |document| {
        (document["figures"], document["before"]) = (figures, before.into());
        if job.base.is_none() {
            document["changes"] = Json::Null;
        }
    });
}

/// With nothing to compare it plays nothing: the next version will, if it comes.
fn compare(bench: &Bench, job: &Job, runs: u64, next: &str) -> Result<(), SimError> {
    let Some((base, since)) = &job.base else { return Ok(()) };
    let (old, new) = (base.kept(runs, &job.progress)?, job.edition.kept(runs, &job.progress)?);
    let mut changes = workbench::changes(&old.compare(&new), &job.edition.loaded);
    (changes["version"], changes["since"]) = (job.version.into(), json!(since));
    show(bench, job, next, |document| document["changes"] = changes);
    Ok(())
}

fn finish(bench: &Bench, job: &Job, runs: u64, checked: Checked, page: Page) {
    let Job { version, edition, progress, .. } = job.clone();
    if progress.is_stopped() {
        return;
    }
    let report = CheckReport::new(&checked, &edition.loaded, &edition.call);
    let findings = report.to_findings();
    let since = bench.report(None).map(|last| findings.since(&last.findings)).unwrap_or_default();
    let summary = json!({
        "version": version,
        "url": format!("/report?id={version}"),
        "runs": runs,
        "passes": report.passes(),
        "errors": findings.count(Level::Error),
        "warnings": findings.count(Level::Warning),
        "new": since.new,
        "gone": since.gone,
    });
    bench.keep(Finished { version, edition, checked, findings, html: page.into_html().into() });
    show(bench, job, "done", |document| document["report"] = summary);
}

/// Shows what a stage has found, unless newer figures are up. Only the latest version says which stage is `next`.
fn show(bench: &Bench, job: &Job, next: &str, change: impl FnOnce(&mut Json)) {
    bench.publish(|document| {
        if document["figures"]["version"].as_u64() > Some(job.version) {
            return;
        }
        change(document);
        if document["deck"]["version"] == job.version {
            document["stage"] = next.into();
        }
    });
}
