//! What the workbench knows, and which deck is to be worked on next.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use serde_json::{Value as Json, json};
use storydeck_formats::{LoadError, Loaded};
use storydeck_reports::{Findings, workbench};
use storydeck_sim::{Checked, Progress};
use tokio::sync::watch;

use super::edition::Edition;
use super::{ServeArgs, lock};
use crate::exit::{Refusal, note};
use crate::watch::is_same;

/// A page may still show the report before the latest, and its links must work.
const REPORTS_KEPT: usize = 2;

pub struct Bench {
    pub args: ServeArgs,
    /// The `Bench` of `api.d.ts`.
    pub document: watch::Sender<Json>,
    /// Held throughout a save or a turn of the knobs, so that they take effect in order.
    files: Mutex<Files>,
    jobs: Mutex<Jobs>,
    has_job: Condvar,
    reports: Mutex<VecDeque<Arc<Finished>>>,
}

#[derive(Default)]
struct Files {
    /// As last saved whole, and as saved before that.
    now: Option<Arc<Edition>>,
    before: Option<Arc<Edition>>,
    /// The knobs that stand elsewhere than in `now`.
    turns: BTreeMap<String, f64>,
    is_broken: bool,
}

#[derive(Default)]
struct Jobs {
    latest: Option<Job>,
    is_taken: bool,
}

/// One version of the deck, to be simulated, compared and checked.
#[derive(Clone)]
pub struct Job {
    pub version: u64,
    pub edition: Arc<Edition>,
    /// What it is compared with, and whether that is the last `save` or the `file`.
    pub base: Option<(Arc<Edition>, &'static str)>,
    /// It is stopped when a later version comes.
    pub progress: Arc<Progress>,
}

/// A whole report.
pub struct Finished {
    pub version: u64,
    pub edition: Arc<Edition>,
    pub checked: Checked,
    pub findings: Findings,
    pub html: axum::body::Bytes,
}

impl Bench {
    pub fn new(args: ServeArgs) -> Self {
        let document = json!({
            "revision": 0,
            "path": args.common.deck.display().to_string(),
            "deck": null,
            "errors": [],
            "stage": "done",
            "figures": null,
            "before": null,
            "changes": null,
            "report": null,
        });
        Self {
            args,
            document: watch::Sender::new(document),
            files: Mutex::default(),
            jobs: Mutex::default(),
            has_job: Condvar::new(),
            reports: Mutex::default(),
        }
    }

    /// Changes what the pages are told, and wakes those that wait.
    pub fn publish(&self, change: impl FnOnce(&mut Json)) {
        self.document.send_modify(|document| {
            change(document);
            document["revision"] = (document["revision"].as_u64().unwrap_or(0) + 1).into();
        });
    }

    /// Takes in the deck's files as they now are.
    pub fn saved(&self, loaded: Result<Loaded, LoadError>) {
        let mut files = lock(&self.files);
        let edition = match loaded {
            Ok(loaded) => Edition::new(&self.args, loaded, &[]).map_err(|it| (problem(&it), it)),
            Err(error) => Err((workbench::load_errors(&error), error.into())),
        };
        let was_broken = std::mem::replace(&mut files.is_broken, edition.is_err());
        let edition = match edition {
            Ok(edition) => Arc::new(edition),
            Err((errors, refusal)) => {
                refusal.report();
                return self.publish(|document| document["errors"] = errors);
            }
        };
        if was_broken {
            note("the deck loads again");
        }
        if let Some(old) = files.now.clone() {
            // A slip that is taken back leaves all as it was.
            if is_same(&old.loaded, &edition.loaded) {
                return self.publish(|document| document["errors"] = json!([]));
            }
            // A number that is typed into the file wins over its slider.
            files.turns.retain(|name, _| value(&old.loaded, name) == value(&edition.loaded, name));
            // Changes are measured from a save whose figures were seen.
            if lock(&old.figures).is_some() || files.before.is_none() {
                files.before = Some(old);
            }
        }
        files.now = Some(edition.clone());
        let shown = self.turned(&edition, &files.turns).unwrap_or_else(|_| {
            files.turns.clear();
            edition
        });
        self.begin(&files, shown);
    }

    /// Sets these knobs, and every other as the file has it.
    pub fn turn(&self, mut turns: BTreeMap<String, f64>) -> Result<(), Refusal> {
        let mut files = lock(&self.files);
        let file = files.now.clone().ok_or(Refusal::new("the deck has not loaded yet", ""))?;
        // `--knob` has already moved some from what is written.
        for knob in file.loaded.knobs() {
            turns.entry(knob.name.text.to_string()).or_insert(knob.written);
        }
        turns.retain(|name, wanted| value(&file.loaded, name) != Some(*wanted));
        if turns != files.turns {
            let shown = self.turned(&file, &turns)?;
            files.turns = turns;
            self.begin(&files, shown);
        }
        Ok(())
    }

    fn turned(
        &self,
        file: &Arc<Edition>,
        turns: &BTreeMap<String, f64>,
    ) -> Result<Arc<Edition>, Refusal> {
        if turns.is_empty() {
            return Ok(file.clone());
        }
        let turns = Vec::from_iter(turns.iter().map(|(name, value)| (&**name, *value)));
        // Turning leaves translations out, so they are read from the files, if those are as they were.
        let load = turns.iter().fold(self.args.common.load(), |load, it| load.knob(it.0, it.1));
        let read = file.loaded.deck().languages().nth(1).and_then(|_| load.run().ok());
        let loaded = read
            .filter(|it| is_same(it, &file.loaded))
            .map_or_else(|| file.loaded.turned(&turns), Ok)?;
        Ok(Arc::new(Edition::new(&self.args, loaded, &turns)?))
    }

    /// Makes this the deck that is played and worked on, and drops the work on any other.
    fn begin(&self, files: &Files, edition: Arc<Edition>) {
        let base = match files.turns.is_empty() {
            true => files.before.clone().map(|it| (it, "save")),
            false => files.now.clone().map(|it| (it, "file")),
        };
        let mut deck = workbench::deck(&edition.loaded, &edition.call.deck);
        let mut jobs = lock(&self.jobs);
        let version = jobs.latest.as_ref().map_or(1, |job| job.version + 1);
        let job = Job { version, edition, base, progress: Arc::default() };
        jobs.latest.replace(job).inspect(|stale| _ = stale.progress.stop());
        jobs.is_taken = false;
        deck["version"] = version.into();
        self.publish(|document| {
            (document["deck"], document["stage"]) = (deck, "quick".into());
            if !files.is_broken {
                document["errors"] = json!([]);
            }
        });
        self.has_job.notify_one();
    }

    /// The latest deck that loaded.
    pub fn latest(&self) -> Option<Job> {
        lock(&self.jobs).latest.clone()
    }

    /// Waits for a version that has not been worked on.
    pub fn next_job(&self) -> Job {
        let mut jobs = lock(&self.jobs);
        loop {
            if let Some(job) = jobs.latest.clone().filter(|_| !jobs.is_taken) {
                jobs.is_taken = true;
                return job;
            }
            jobs = self.has_job.wait(jobs).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// The report on this version if it is still kept, or with none the latest.
    pub fn report(&self, version: Option<u64>) -> Option<Arc<Finished>> {
        let reports = lock(&self.reports);
        reports.iter().rfind(|it| version.is_none_or(|version| it.version == version)).cloned()
    }

    pub fn keep(&self, report: Finished) {
        let mut reports = lock(&self.reports);
        if reports.len() >= REPORTS_KEPT {
            reports.pop_front();
        }
        reports.push_back(Arc::new(report));
    }
}

/// A refusal, as the errors of a page.
pub fn problem(refusal: &Refusal) -> Json {
    workbench::plain_error(&refusal.message(), &refusal.plain())
}

fn value(loaded: &Loaded, knob: &str) -> Option<f64> {
    loaded.knobs().iter().find(|it| &*it.name.text == knob).map(|it| it.value)
}
