//! Finds shards, checks that they make one whole simulation, and joins them.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use storydeck_engine::FileError;
use storydeck_formats::Loaded;
use storydeck_sim::slices::Joined;
use storydeck_sim::{Results, Simulation};

use super::differ::{agree, difference};
use super::file::{self, Shard};
use super::head::{Head, SimCall, dealing_of};
use super::{EXTENSION, ShardError};

/// The most stretches of missing shards that are named.
const MOST_GAPS: usize = 8;

/// Every shard of one simulation. Only one is in memory at a time.
#[derive(Debug)]
pub struct Shards {
    /// The first one's.
    head: Head,
    loaded: Loaded,
    /// In the order of their numbers.
    paths: Vec<PathBuf>,
}

/// Shards that agree, each with its number.
type Group = (Head, Vec<(u64, PathBuf)>);

impl Shards {
    /// Opens these shards, and those in these folders.
    pub fn open(named: &[PathBuf]) -> Result<Self, ShardError> {
        let mut groups: Vec<Group> = Vec::new();
        for name in named {
            for path in files(name)? {
                let Shard { head, slice, .. } = file::read(&path)?;
                match groups.iter_mut().find(|group| agree(&group.0, &head)) {
                    Some(group) => group.1.push((slice.number(), path)),
                    None => groups.push((head, vec![(slice.number(), path)])),
                }
            }
        }
        // The odd one is the one that fewest agree with.
        groups.sort_by_key(|group| Reverse(group.1.len()));
        if let [usual, odd, ..] = &groups[..]
            && let Some(error) = difference((&odd.1[0].1, &odd.0), (&usual.1[0].1, &usual.0))
        {
            return Err(error);
        }
        let (head, numbered) = groups.pop().ok_or_else(|| ShardError::empty(Path::new("")))?;
        let paths = each_once(numbered, head.shards)?;
        let Shard { head, carried, .. } = again(&paths[0], 1, &head)?;
        Ok(Self { loaded: carried_deck(&paths[0], &head, &carried)?, head, paths })
    }

    /// The deck, with the paths that the first shard knew it by.
    pub fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    /// The call that made the first shard.
    pub fn call(&self) -> &SimCall {
        &self.head.call
    }

    /// The results of `simulations`, which are one for each of the call's players. `added` is told
    /// the runs of each shard, and may give up with an error.
    pub fn join<E: From<ShardError>>(
        &self,
        simulations: &[Simulation],
        mut added: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<Vec<Results>, E> {
        let mut all = Vec::from_iter(simulations.iter().map(Joined::new));
        for (path, number) in self.paths.iter().zip(1..) {
            let Shard { slice, counts, .. } = again(path, number, &self.head)?;
            let more = all.into_iter().zip(&counts).map(|(joined, it)| joined.add(slice, it));
            all = more.collect::<Option<_>>().ok_or_else(|| ShardError::inconsistent(path))?;
            let runs = slice.runs(self.head.call.runs);
            added((runs.end - runs.start) * counts.len() as u64)?;
        }
        let results: Option<_> = all.into_iter().map(Joined::finish).collect();
        Ok(results.ok_or_else(|| ShardError::inconsistent(&self.paths[0]))?)
    }
}

/// The file itself, or the shards in a folder.
fn files(path: &Path) -> Result<Vec<PathBuf>, ShardError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let listed = fs::read_dir(path).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listed.map_err(|error| ShardError::unreadable(path, &error))?;
    // macOS leaves a hidden `._NAME` beside a file that it copies.
    let is_hidden =
        |file: &Path| file.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    files.retain(|it| it.extension() == Some(EXTENSION.as_ref()) && !is_hidden(it) && !it.is_dir());
    files.sort();
    if files.is_empty() { Err(ShardError::empty(path)) } else { Ok(files) }
}

/// The paths in order, unless a shard is repeated or missing.
fn each_once(mut numbered: Vec<(u64, PathBuf)>, of: u64) -> Result<Vec<PathBuf>, ShardError> {
    numbered.sort_by_key(|it| it.0);
    if let Some([(number, first), (_, second)]) = numbered.array_windows().find(|[a, b]| a.0 == b.0)
    {
        let [first, second] = [first, second].map(|path| path.display());
        let message = format!("shard {number} of {of} is repeated: `{first}` and `{second}`");
        return Err(ShardError::new(message, "name each shard once"));
    }
    let there =
        Vec::from_iter([0].into_iter().chain(numbered.iter().map(|it| it.0)).chain([of + 1]));
    let gaps = there.array_windows().map(|[a, b]| (a + 1, b - 1)).filter(|gap| gap.0 <= gap.1);
    let gaps = Vec::from_iter(gaps);
    let Some(&(first, _)) = gaps.first() else {
        return Ok(numbered.into_iter().map(|it| it.1).collect());
    };
    let words = |&(from, to): &(u64, u64)| {
        if from == to { from.to_string() } else { format!("{from} to {to}") }
    };
    let mut list = Vec::from_iter(gaps.iter().take(MOST_GAPS).map(words));
    list.extend((gaps.len() > MOST_GAPS).then(|| "and more".into()));
    let message = match of - numbered.len() as u64 {
        1 => format!("shard {first} of {of} is missing"),
        missing => format!("{missing} of the {of} shards are missing: {}", list.join(", ")),
    };
    let hint = format!(
        "name every shard's folder, or play what is missing, as with `--shard {first}/{of}`"
    );
    Err(ShardError::new(message, hint))
}

/// Reads a shard for the second time. A job that is still running may have replaced it.
fn again(path: &Path, number: u64, head: &Head) -> Result<Shard, ShardError> {
    let shard = file::read(path)?;
    if shard.slice.number() == number && agree(&shard.head, head) {
        return Ok(shard);
    }
    let message = format!("`{}` changed while it was being merged", path.display());
    Err(ShardError::new(message, "merge once every shard has been written"))
}

fn carried_deck(path: &Path, head: &Head, carried: &[Vec<u8>; 2]) -> Result<Loaded, ShardError> {
    let [deck, source] = carried;
    let dealing = format!("version {} of dealing", head.dealing);
    match Loaded::from_carried(deck, source) {
        Ok(loaded) if dealing_of(deck) == Some(head.dealing) => Ok(loaded),
        Ok(_) if dealing_of(deck) < Some(head.dealing) => Err(ShardError::newer(path, &dealing)),
        Err(FileError::Newer { format, .. }) => {
            Err(ShardError::newer(path, &format!("a deck of version {format}, with {dealing}")))
        }
        _ => Err(ShardError::inconsistent(path)),
    }
}
