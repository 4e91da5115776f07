//! The files of one revision, and which of them a deck needs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use storydeck_formats::internal::MANIFEST;

use super::git::{self, Entry, Git};
use crate::exit::{Refusal, warn};

/// What a folder deck or an imported story can be made of. Pictures and the like are left in git.
const KINDS: [&str; 13] =
    ["yaml", "yml", "json", "csv", "tsv", "xlsx", "xlsm", "ods", "dry", "tw", "twee", "js", "po"];
const BESIDE: [&str; 3] = ["storydeck.yaml", "storydeck.yml", "storydeck.json"];

/// The most that is unpacked, which is the most that a deck can hold.
const MAX_BYTES: u64 = 1_000_000_000;
/// The most links on the way to one file.
const MAX_LINKS: usize = 40;

const LINK: &str = "120000";
const SUBMODULE: &str = "160000";
const BY_HAND: &str = "check that revision out with `git worktree add`, and name the deck there";

/// Its paths are from the top of the repository.
pub struct Tree {
    id: String,
    entries: BTreeMap<PathBuf, Entry>,
    /// Where each symbolic link leads, as it is written.
    links: BTreeMap<PathBuf, PathBuf>,
}

/// The files to write, each by its path in the copy.
#[derive(Default)]
struct Wanted<'a> {
    files: BTreeMap<PathBuf, &'a Entry>,
    /// Links can lead to one place by many ways, and a deck reads it once.
    seen: BTreeSet<PathBuf>,
}

impl Tree {
    pub fn list(git: &Git, id: &str) -> Result<Self, Refusal> {
        let mut entries = BTreeMap::from_iter(git.entries(id).map_err(unread)?);
        // No path of a damaged repository may lead out of the copy.
        entries.retain(|path, _| path.components().all(|it| matches!(it, Component::Normal(_))));
        let all = entries.iter().filter(|it| it.1.mode == LINK && it.1.bytes < 4096);
        let (paths, objects): (Vec<_>, Vec<_>) = all.map(|it| (it.0, &*it.1.object)).unzip();
        let mut links = BTreeMap::new();
        let link = |at: usize, bytes: Vec<u8>| {
            links.insert(paths[at].clone(), git::path(&bytes));
            Ok(())
        };
        git.read(&objects, link).map_err(unread)?;
        Ok(Self { id: id.into(), entries, links })
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether a file or a folder is there.
    pub fn has(&self, path: &Path) -> bool {
        self.resolve(path).is_some_and(|real| self.under(&real).next().is_some())
    }

    /// The same place with no link or `..` on the way. `None` if that leaves the repository.
    pub fn resolve(&self, path: &Path) -> Option<PathBuf> {
        let mut left = Vec::from_iter(path.components().rev());
        let (mut real, mut links) = (PathBuf::new(), 0);
        while let Some(part) = left.pop() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if real.pop() => {}
                Component::Normal(name) => match self.links.get(&real.join(name)) {
                    Some(_) if links == MAX_LINKS => return None,
                    Some(target) => {
                        left.extend(target.components().rev());
                        links += 1;
                    }
                    None => real.push(name),
                },
                _ => return None,
            }
        }
        Some(real)
    }

    /// Copies the deck at `place` and any file that is read `with` it to the same paths under `root`.
    pub fn unpack(
        &self,
        git: &Git,
        place: &Path,
        with: Option<&Path>,
        root: &Path,
    ) -> Result<(), Refusal> {
        let mut wanted = Wanted::default();
        let deck = place.parent().filter(|_| place.ends_with("info.dry")).unwrap_or(place);
        self.gather(deck, true, &mut wanted);
        // An imported story's own file lies beside it, or beside its `source` folder.
        let beside = deck.parent().into_iter().flat_map(|folder| BESIDE.map(|it| folder.join(it)));
        for file in beside.chain(with.map(Path::to_owned)) {
            let entry = self.resolve(&file).and_then(|real| self.entries.get(&real));
            wanted.files.extend(entry.map(|entry| (file, entry)));
        }
        if wanted.files.values().map(|it| it.bytes).sum::<u64>() > MAX_BYTES {
            let message = "the old deck is past 1 GB, the most that storydeck reads";
            return Err(Refusal::new(message, "check that the path names the deck alone"));
        }
        let files = wanted.files.iter().map(|(path, entry)| (path, &*entry.object));
        let (paths, objects): (Vec<_>, Vec<_>) = files.unzip();
        let write = |at: usize, bytes: Vec<u8>| {
            if bytes.starts_with(b"version https://git-lfs.") {
                return Err(io::Error::other(format!(
                    "`{}` is kept in Git LFS",
                    paths[at].display()
                )));
            }
            let file = root.join(paths[at]);
            fs::create_dir_all(file.parent().unwrap_or(root)).and_then(|()| fs::write(&file, bytes))
        };
        // A folder with nothing of a deck in it is for the reader to refuse.
        let is_folder = self.resolve(deck).is_some_and(|real| !self.entries.contains_key(&real));
        fs::create_dir_all(if is_folder { root.join(deck) } else { root.into() })
            .map_err(unread)?;
        git.read(&objects, write).map_err(unread)
    }

    /// Adds the file or folder at `path`, and all that its links lead to.
    fn gather<'a>(&'a self, path: &Path, is_asked: bool, wanted: &mut Wanted<'a>) {
        let Some(real) = self.resolve(path).filter(|it| self.under(it).next().is_some()) else {
            if is_read(path) || path.extension().is_none() {
                warn(&format!(
                    "the old deck is read without `{}`, a link that leads out of its revision",
                    path.display()
                ));
            }
            return;
        };
        if !wanted.seen.insert(real.clone()) {
            return;
        }
        for (file, entry) in self.under(&real) {
            let inner = file.strip_prefix(&real).unwrap_or(file);
            let is_itself = *file == real;
            let copy = if is_itself { path.to_owned() } else { path.join(inner) };
            let is_hidden =
                inner.iter().any(|it| it.as_encoded_bytes().starts_with(b".") && it != MANIFEST);
            match &*entry.mode {
                _ if is_hidden => {}
                LINK if !is_itself => self.gather(&copy, false, wanted),
                SUBMODULE => warn(&format!(
                    "the old deck is read without `{}`, which is a submodule",
                    copy.display()
                )),
                _ if (is_read(&copy) || is_asked && is_itself)
                    && (is_itself || wanted.seen.insert(file.clone())) =>
                {
                    wanted.files.insert(copy, entry);
                }
                _ => {}
            }
        }
    }

    /// The file itself, or every file in the folder.
    fn under(&self, real: &Path) -> impl Iterator<Item = (&PathBuf, &Entry)> + use<'_> {
        let real = real.to_owned();
        self.entries.range(real.clone()..).take_while(move |it| it.0.starts_with(&real))
    }
}

fn is_read(path: &Path) -> bool {
    let kind = path.extension().unwrap_or_default();
    path.ends_with(MANIFEST) || KINDS.iter().any(|it| kind.eq_ignore_ascii_case(it))
}

fn unread(error: io::Error) -> Refusal {
    Refusal::new(format!("the old deck could not be taken from git: {error}"), BY_HAND)
}
