//! Loads a deck again whenever one of its files is saved.
//!
//! Folders are watched and not files, since many editors save by renaming a new file over the old.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use storydeck_formats::{Load, LoadError, Loaded};

use crate::args::Common;
use crate::exit::warn;

/// A save is several writes. It is read once they have stopped for so long, or gone on too long.
const QUIET: Duration = Duration::from_millis(40);
const PATIENCE: Duration = Duration::from_millis(500);

/// How often the files are looked at all the same. A shared or mounted folder may tell of nothing.
const LOOK: Duration = Duration::from_secs(1);

/// What a new file must end in, to be worth a load.
const DECK_FILES: [&str; 15] = [
    "yaml", "yml", "json", "csv", "tsv", "xlsx", "xlsm", "ods", "po", "dry", "tw", "twee", "js",
    "html", "htm",
];

/// The deck as it is now, and then each time that it differs. It never ends.
pub struct Saves {
    load: Load,
    /// The folder that any new file may join the deck in, if it is not one file.
    tree: Option<PathBuf>,
    /// The paths that were named, which are waited for even when they are gone.
    named: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    /// Keeps `events` open where there is no watcher.
    _sender: mpsc::Sender<notify::Result<Event>>,
    watched: BTreeSet<PathBuf>,
    stamps: BTreeMap<PathBuf, Stamp>,
    /// Of what was last given.
    digest: Option<u64>,
    /// The last load failed, and was quick enough to be tried at each look.
    retries: bool,
}

type Stamp = Option<(SystemTime, u64)>;

/// The folder that a deck is, or stands in.
pub fn folder(deck: &Path) -> PathBuf {
    let whole = whole(deck);
    if whole.is_dir() { whole } else { whole.parent().map_or(whole.clone(), Into::into) }
}

impl Saves {
    pub fn new(common: &Common, load: Load) -> Self {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(sender.clone()).inspect_err(|error| {
            warn(&format!(
                "files cannot be watched ({error}), so a save may take a second to show"
            ));
        });
        let is_tree = common.deck.is_dir() || common.deck.ends_with("info.dry");
        let named = [&common.deck].into_iter().chain(&common.with);
        Self {
            load,
            tree: is_tree.then(|| folder(&common.deck)),
            named: named.map(|path| whole(path)).collect(),
            watcher: watcher.ok(),
            events,
            _sender: sender,
            watched: BTreeSet::new(),
            stamps: BTreeMap::new(),
            digest: None,
            retries: false,
        }
    }

    /// Waits for a save that changes the deck.
    pub fn wait(&mut self) -> Result<Loaded, LoadError> {
        loop {
            if self.digest.is_some() {
                self.wait_for_change();
            }
            // Both come before the load, so that a save during it is not missed.
            self.follow(Vec::new());
            self.stamps.iter_mut().for_each(|(path, known)| *known = stamp(path));
            let began = Instant::now();
            let loaded = self.load.run();
            self.retries = loaded.is_err() && began.elapsed() < QUIET * 3;
            let sources = loaded.as_ref().map_or_else(LoadError::sources, Loaded::sources);
            self.follow(sources.texts().map(|(path, _)| whole(path)).collect());
            let digest = Some(digest(&loaded, self.stamps.get(&self.named[0])));
            if std::mem::replace(&mut self.digest, digest) != digest {
                return loaded;
            }
        }
    }

    /// Watches the deck's folders, and those of these files too.
    fn follow(&mut self, mut files: Vec<PathBuf>) {
        files.extend(self.named.iter().cloned());
        // A link is saved where it leads.
        files.extend(Vec::from_iter(files.iter().filter_map(|file| file.canonicalize().ok())));
        // A folder's own stamp tells of new files.
        let in_tree = |folder: &&Path| self.tree.as_ref().is_some_and(|it| folder.starts_with(it));
        let parents = BTreeSet::from_iter(files.iter().filter_map(|file| file.parent()));
        for path in files.iter().map(|it| &**it).chain(parents.iter().copied().filter(in_tree)) {
            self.stamps.entry(path.into()).or_insert_with(|| stamp(path));
        }
        let Some(watcher) = &mut self.watcher else { return };
        let tree = self.tree.iter().map(|tree| (&**tree, RecursiveMode::Recursive));
        let others = parents.iter().filter(|it| !in_tree(it));
        for (folder, mode) in tree.chain(others.map(|&it| (it, RecursiveMode::NonRecursive))) {
            // One that cannot be watched is still looked at.
            if !self.watched.contains(folder) && watcher.watch(folder, mode).is_ok() {
                self.watched.insert(folder.into());
            }
        }
    }

    fn wait_for_change(&mut self) {
        let mut look = Instant::now() + LOOK;
        loop {
            match self.events.recv_timeout(look.saturating_duration_since(Instant::now())) {
                Ok(event) if self.matters(&event) => break,
                _ if Instant::now() < look => {}
                _ if self.retries => break,
                _ if self.stamps.iter().any(|(path, known)| stamp(path) != *known) => break,
                _ => look = Instant::now() + LOOK,
            }
        }
        let (mut quiet, latest) = (Instant::now() + QUIET, Instant::now() + PATIENCE);
        while let Some(left) = quiet.min(latest).checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            if self.matters(&event) {
                quiet = Instant::now() + QUIET;
            }
        }
    }

    fn matters(&mut self, event: &notify::Result<Event>) -> bool {
        // Some were lost.
        let Some(event) = event.as_ref().ok().filter(|it| !it.need_rescan()) else { return true };
        // Loading the deck opens its files.
        if event.kind.is_access() {
            return false;
        }
        if !event.kind.is_modify()
            || matches!(event.kind, notify::EventKind::Modify(notify::event::ModifyKind::Name(_)))
        {
            // A folder that is replaced must be watched anew.
            event.paths.iter().for_each(|path| _ = self.watched.remove(path));
        }
        event.paths.iter().any(|path| self.stamps.contains_key(path) || self.may_join(path))
    }

    fn may_join(&self, path: &Path) -> bool {
        let is_hidden = |name: &std::ffi::OsStr| name.to_string_lossy().starts_with(['.', '~']);
        let extension = path.extension().map(|it| it.to_string_lossy().to_lowercase());
        match self.tree.as_ref().and_then(|tree| path.strip_prefix(tree).ok()) {
            Some(within) if within.iter().any(is_hidden) => false,
            Some(_) => extension.is_none_or(|it| DECK_FILES.contains(&&*it)) || path.is_dir(),
            // The file beside an imported story.
            None => path.file_stem().is_some_and(|stem| stem == "storydeck"),
        }
    }
}

/// The same for two loads only if they read the same, so that saving with no edit changes nothing.
fn digest(loaded: &Result<Loaded, LoadError>, stamp: Option<&Stamp>) -> u64 {
    let mut hasher = DefaultHasher::new();
    let sources = loaded.as_ref().map_or_else(LoadError::sources, Loaded::sources);
    sources.texts().for_each(|file| file.hash(&mut hasher));
    stamp.filter(|_| loaded.as_ref().is_ok_and(is_compiled)).hash(&mut hasher);
    loaded.as_ref().err().map(|error| error.render(false)).hash(&mut hasher);
    hasher.finish()
}

/// Whether two decks were read from the same text.
pub fn is_same(one: &Loaded, other: &Loaded) -> bool {
    !is_compiled(one) && one.sources().texts().eq(other.sources().texts())
}

/// A compiled deck keeps no text by which to tell it from another.
fn is_compiled(loaded: &Loaded) -> bool {
    loaded.sources().texts().all(|(_, text)| text.is_empty())
}

/// The path as a watcher gives it. Its last part may be gone, or be a link.
fn whole(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = match path.parent().zip(path.file_name()).filter(|_| !path.is_dir()) {
        Some((folder, name)) => folder.canonicalize().map(|folder| folder.join(name)),
        None => path.canonicalize(),
    };
    real.unwrap_or(path)
}

fn stamp(path: &Path) -> Stamp {
    let found = path.metadata().ok()?;
    Some((found.modified().ok()?, found.len()))
}
