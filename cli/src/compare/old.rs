//! Finds and loads the old deck: on disk, or in a revision of a git repository.

use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use storydeck_engine::Deck;
use storydeck_formats::internal::script;
use storydeck_formats::{LoadError, Loaded};

use super::git::{Git, NoGit};
use super::tree::Tree;
use crate::args::Common;
use crate::exit::{Refusal, note};

/// A file or folder of that name comes before a revision.
pub fn deck(given: &OsStr, common: &Common) -> Result<Deck, Refusal> {
    let on_disk = || Common { deck: given.into(), ..common.clone() }.load().run();
    let is_there = Path::new(given).symlink_metadata().is_ok();
    let Some((revision, path)) = given.to_str().filter(|_| !is_there).map(split) else {
        return Ok(on_disk().inspect_err(blame)?.into_deck());
    };
    let new = real(&common.deck);
    let beside = if new.is_dir() { &new } else { new.parent().unwrap_or(&new) };
    // As in git itself, a path is one of the repository in which the command is given.
    let git = match path {
        Some(_) => Git::around(Path::new(".")).or_else(|_| Git::around(beside)),
        None => Git::around(beside),
    };
    let neither = |cause: &str, hint: &str| {
        let missing = on_disk().err();
        let near = missing.as_ref().and_then(LoadError::without_place).map(|it| it.1);
        let message = format!("`{}` is no file or folder, and {cause}", given.display());
        Refusal::new(message, near.filter(|it| it.starts_with("did you mean")).unwrap_or(hint))
    };
    let git = git.map_err(|error| match error {
        NoGit::Program(cause) => neither(
            &format!("git could not be run to look for such a revision: {cause}"),
            "install git, or name a copy of the old deck",
        ),
        NoGit::Refused(cause) => neither(
            &format!("git finds no repository around `{}`: {cause}", common.deck.display()),
            "name a copy of the old deck",
        ),
    })?;
    let Some(tree) = git.tree_of(revision) else {
        let hint = match git.is_shallow() {
            true => {
                "this clone lacks most of its history: run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
            }
            false => {
                "`git log --oneline` lists revisions; a branch that was only fetched is `origin/NAME`"
            }
        };
        return Err(neither(&format!("git knows no revision `{revision}`"), hint));
    };
    let tree = Tree::list(&git, &tree)?;
    let place = match path {
        Some(path) => named(&git, &tree, path),
        None => followed(&git, &tree, &new, revision),
    };
    let place = place.ok_or_else(|| {
        let wanted = path.map_or_else(|| common.deck.display().to_string(), String::from);
        Refusal::new(
            format!("there is no `{wanted}` in the revision `{revision}`"),
            &format!("if the deck was elsewhere then, write `{revision}:PATH`, from the top of the repository"),
        )
    })?;
    unpacked(&git, &tree, &place, revision, common)
}

/// Loads the deck at `place` from a temporary copy of its files.
fn unpacked(
    git: &Git,
    tree: &Tree,
    place: &Path,
    revision: &str,
    common: &Common,
) -> Result<Deck, Refusal> {
    let scratch = tempfile::tempdir().map_err(|error| {
        let message = format!("there is nowhere to unpack the old deck: {error}");
        Refusal::new(message, "set TMPDIR to a folder that you may write to")
    })?;
    let root = scratch.path().join("revision");
    // The file of `--with` is taken as it was then too, if it was there.
    let with = common.with.as_ref().and_then(|it| git.within(&real(it))).filter(|it| tree.has(it));
    tree.unpack(git, place, with.as_deref(), &root)?;
    let with = with.map(|it| root.join(it)).or_else(|| common.with.clone());
    let load = Common { deck: root.join(place), with, ..common.clone() }.load();
    // A translation may lie anywhere, and changes no run, so the deck does without it.
    let loaded = load.run().or_else(|error| match script(&load, &[]) {
        Err(second) if second.diagnostics().is_empty() => Err(error),
        second => second.map(|it| it.0),
    });
    loaded.map(Loaded::into_deck).inspect_err(blame).map_err(|error| {
        let root = root.join("").display().to_string();
        Refusal::rendered(error.render(true).replace(&root, &format!("{revision}:")))
    })
}

/// A fault in the file of `--with` would not say which deck it does not fit.
fn blame(error: &LoadError) {
    if !error.diagnostics().is_empty() {
        note("the new deck loads, but the old does not:");
    }
}

/// A revision, and any path after its colon. A date in braces has colons of its own.
fn split(given: &str) -> (&str, Option<&str>) {
    let mut depth = 0;
    let colon = given.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ':' && depth == 0
    });
    colon.map_or((given, None), |at| (&given[..at], Some(&given[at + 1..])))
}

/// The path of `REVISION:PATH`: from the top, or else from the current folder.
fn named(git: &Git, tree: &Tree, path: &str) -> Option<PathBuf> {
    let path = Path::new(path);
    let is_relative =
        matches!(path.components().next(), Some(Component::CurDir | Component::ParentDir));
    let here = git.within(&real(Path::new("."))).map(|here| here.join(path));
    let places = (!is_relative).then(|| path.to_owned()).into_iter().chain(here);
    places.filter_map(|it| tree.resolve(&it)).find(|it| tree.has(it))
}

/// Where the new deck was then: in its place, or where git sees that it was moved from.
fn followed(git: &Git, tree: &Tree, new: &Path, revision: &str) -> Option<PathBuf> {
    let place = git.within(new)?;
    if tree.has(&place) {
        return Some(place);
    }
    let origin = |(from, to): (PathBuf, PathBuf)| {
        let inner = to.strip_prefix(&place).ok().filter(|it| from.ends_with(it))?;
        from.ancestors().nth(inner.iter().count()).map(Path::to_owned)
    };
    let mut origins = Vec::from_iter(git.renames_since(tree.id()).into_iter().filter_map(origin));
    origins.dedup();
    // Files that were gathered from several places were no one deck.
    let [origin] = <[PathBuf; 1]>::try_from(origins).ok()?;
    note(&format!("the deck has moved, so the old one is `{revision}:{}`", origin.display()));
    Some(origin)
}

/// The absolute path, through any link but that of a file itself.
fn real(path: &Path) -> PathBuf {
    let whole =
        |path: &Path| fs::canonicalize(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) if !path.is_dir() => whole(folder).join(name),
        _ => whole(path),
    }
}
