//! Finds the files of a deck.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use storydeck_engine::internal::nearest;
use walkdir::{DirEntry, WalkDir};

use crate::LoadError;
use crate::decode::decode;
use crate::language::{self, Format};
use crate::tree::Syntax;

/// Lists the files that storydeck wrote into the folder that holds it, one a line.
pub const MANIFEST: &str = ".storydeck-out";
const BESIDE: [&str; 3] = ["storydeck.yaml", "storydeck.yml", "storydeck.json"];
const ACCEPTED: &str = "a deck is a .yaml, .json, .csv, .xlsx or .ods file, a folder of them, a Twine story, or a Dendry project";

/// What a path turned out to be.
pub(crate) enum Found {
    File(PathBuf),
    Folder(Vec<PathBuf>),
    /// A story's own files, and those beside it.
    Dendry(Vec<PathBuf>, Vec<PathBuf>),
    /// Likewise.
    Twine(Vec<PathBuf>, Vec<PathBuf>),
}

pub(crate) fn find(path: &Path) -> Result<Found, LoadError> {
    if fs::metadata(path).map_err(|error| unreadable(path, &error))?.is_dir() {
        return folder(path);
    }
    let name = path.display();
    match extension(path).as_str() {
        "dry" if path.ends_with("info.dry") => dendry(parent(path)),
        "dry" => Err(LoadError::unplaced(
            format!("`{name}` is only one file of a Dendry project"),
            "name the project's folder, which holds `info.dry` or `source/info.dry`",
        )),
        old @ ("xls" | "xlsb" | "numbers" | "fods" | "gsheet") => Err(LoadError::unplaced(
            format!("`{name}` is a .{old} spreadsheet, which storydeck does not read"),
            "save or export it as .xlsx, .ods or .csv",
        )),
        _ if is_twine(path) && !is_listed_output(path) => {
            Ok(Found::Twine(vec![path.to_owned()], beside([parent(path)])))
        }
        _ if is_translation(path) => Err(LoadError::unplaced(
            format!("`{name}` is a translation, not a deck"),
            "name the deck, which lists its translations under `languages`",
        )),
        _ if is_listed_output(path) => Err(own_output(path)),
        _ => Ok(Found::File(path.to_owned())),
    }
}

fn folder(path: &Path) -> Result<Found, LoadError> {
    for root in [path.to_owned(), path.join("source")] {
        if root.join("info.dry").is_file() {
            return dendry(&root);
        }
    }
    if !walk(path, is_twee)?.is_empty() && walk(path, lists_cards)?.is_empty() {
        // Tweego takes the scripts among the files too.
        let is_script = |file: &Path| {
            extension(file) == "js" && !is_a_tools(file.strip_prefix(path).unwrap_or(file))
        };
        let story = walk(path, |file| is_twee(file) || is_script(file))?;
        return Ok(Found::Twine(story, beside([path])));
    }
    let files = walk(path, |file| syntax(file) != Syntax::Unknown)?;
    let is_deck = |file: &PathBuf| !begins_as_output(file) && !is_translation(file);
    let files: Vec<_> = files.into_iter().filter(is_deck).collect();
    if files.is_empty() {
        return Err(no_deck_files(path));
    }
    Ok(Found::Folder(files))
}

pub(crate) fn no_deck_files(folder: &Path) -> LoadError {
    let message = format!("the folder `{}` holds no deck files", folder.display());
    LoadError::unplaced(message, format!("{ACCEPTED} with an `info.dry`"))
}

fn dendry(root: &Path) -> Result<Found, LoadError> {
    let story = walk(root, |file| extension(file) == "dry")?;
    let project = match root.file_name() {
        Some(name) => (name == "source").then(|| parent(root).to_owned()),
        None => fs::canonicalize(root)
            .is_ok_and(|real| real.ends_with("source"))
            .then(|| root.join("..")),
    };
    Ok(Found::Dendry(story, beside(project.as_deref().into_iter().chain([root]))))
}

/// The files in these folders that add to an imported story.
fn beside<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Vec<PathBuf> {
    let beside = folders.into_iter().flat_map(|folder| BESIDE.map(|name| folder.join(name)));
    // A link that leads nowhere is kept, so that it is reported and its expectations are not lost.
    let is_there = |file: &PathBuf| file.is_file() || file.is_symlink() && !file.exists();
    beside.filter(|it| is_there(it) && !begins_as_output(it)).collect()
}

/// Whether this is plainly part of a deck, so that some Twee beside it is only notes.
fn lists_cards(path: &Path) -> bool {
    let is_key = |line: &str| line.starts_with("cards:") || line.contains("\"cards\":");
    matches!(syntax(path), Syntax::Yaml | Syntax::Json)
        && !begins_as_output(path)
        && read(path, 1 << 20).is_ok_and(|head| decode(head).text.lines().any(is_key))
}

fn is_twee(path: &Path) -> bool {
    matches!(extension(path).as_str(), "tw" | "twee")
}

pub(crate) fn is_twine(path: &Path) -> bool {
    is_twee(path) || matches!(extension(path).as_str(), "html" | "htm")
}

/// Whether a script belongs to a story format or a build tool, and not to the story.
fn is_a_tools(path: &Path) -> bool {
    path.iter()
        .any(|part| ["node_modules", "storyformats", "format.js"].iter().any(|it| part == *it))
}

fn is_listed_output(path: &Path) -> bool {
    outputs(parent(path)).any(|output| Some(output.as_os_str()) == path.file_name())
}

/// A file that is to be read along with a deck.
pub(crate) fn extra(path: &Path) -> Result<PathBuf, LoadError> {
    match find(path) {
        Ok(Found::File(file)) => Ok(file),
        Err(error) if !path.is_dir() => Err(error),
        _ => Err(LoadError::unplaced(
            format!("`{}` cannot be added to a deck", path.display()),
            "name one .yaml or .json file, or a spreadsheet",
        )),
    }
}

/// `paths` and then `extra`, unless it is among them already.
pub(crate) fn joined(mut paths: Vec<PathBuf>, extra: Option<PathBuf>) -> Vec<PathBuf> {
    let real = |path: &PathBuf| fs::canonicalize(path).unwrap_or_else(|_| path.clone());
    let new = extra.filter(|extra| !paths.iter().map(real).any(|path| path == real(extra)));
    paths.extend(new);
    paths
}

/// The ordinary files under `root` that are `wanted`, each once, in name order.
fn walk(root: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, LoadError> {
    let name = |entry: &DirEntry| entry.file_name().to_string_lossy().into_owned();
    let mut entries = WalkDir::new(root).follow_links(true).sort_by_key(name).into_iter();
    let mut files = Vec::new();
    let mut written = FxHashSet::default();
    // Links can lead to one place by many ways.
    let mut seen = FxHashSet::default();
    let mut is_new = |path: &Path| fs::canonicalize(path).map_or(true, |real| seen.insert(real));
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let matters =
                    error.depth() == 0 || !is_hidden(path) && (wanted(path) || path.is_dir());
                match error.io_error() {
                    Some(cause) if matters && error.path().is_some() => {
                        return Err(unreadable(path, cause));
                    }
                    _ => continue,
                }
            }
        };
        let path = entry.path();
        let skipped = entry.depth() > 0 && is_hidden(path) || written.contains(path);
        if entry.file_type().is_dir() {
            if skipped || !is_new(path) {
                entries.skip_current_dir();
            } else {
                written.extend(outputs(path).map(|output| path.join(output)));
            }
        } else if !skipped && entry.file_type().is_file() && wanted(path) && is_new(path) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// What the manifest in `folder` lists, if there is one.
pub fn outputs(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let manifest = folder.join(MANIFEST);
    let bytes = if manifest.is_file() { read(&manifest, 1 << 24).ok() } else { None };
    let text = decode(bytes.unwrap_or_default()).text;
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(PathBuf::from).collect::<Vec<_>>().into_iter()
}

/// Reports can be large, so they are told by their first bytes.
fn begins_as_output(path: &Path) -> bool {
    syntax(path) == Syntax::Json && read(path, 512).is_ok_and(|head| is_output(&decode(head).text))
}

/// A translator's sheet is told by its header, since a deck need not name every one beside it.
fn is_translation(path: &Path) -> bool {
    match Format::of(path) {
        Some(Format::Po) => true,
        Some(Format::Csv) if path.is_file() => {
            read(path, 1 << 16).is_ok_and(|head| language::is_translation(&decode(head).text))
        }
        _ => false,
    }
}

/// Whether this is JSON with the key that storydeck writes first in all its own.
pub(crate) fn is_output(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with("\"storydeck\""))
}

pub(crate) fn own_output(path: &Path) -> LoadError {
    LoadError::unplaced(
        format!("`{}` is a report that storydeck wrote, not a deck", path.display()),
        "name the deck that it was made from",
    )
}

/// All of a file, or `None` if it has more than `most` bytes.
pub(crate) fn read_within(path: &Path, most: u64) -> Result<Option<Vec<u8>>, LoadError> {
    let attempt = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > most {
            return Ok(None);
        }
        let (mut file, mut bytes) = (file.take(most + 1), Vec::new());
        bytes.try_reserve_exact(size as usize)?;
        match file.read_to_end(&mut bytes) {
            // A pipe does not tell its size, and only the rest of it can say what is to blame.
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                drop(bytes);
                io::copy(&mut file, &mut io::sink())?;
                if file.limit() == 0 { Ok(None) } else { Err(error) }
            }
            read => read.map(|_| (file.limit() > 0).then_some(bytes)),
        }
    };
    attempt().map_err(|error| unreadable(path, &error))
}

/// The first `most` bytes of a file.
pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> LoadError {
    let name = path.display();
    if error.kind() != ErrorKind::NotFound {
        let hint = "check that it is a file or folder which you are allowed to open";
        LoadError::unplaced(format!("`{name}` cannot be read: {error}"), hint)
    } else if path.is_symlink() {
        LoadError::unplaced(format!("the link `{name}` leads nowhere"), "mend it or remove it")
    } else {
        let hint = neighbour(path)
            .map_or_else(|| ACCEPTED.into(), |near| format!("did you mean `{}`?", near.display()));
        LoadError::unplaced(format!("there is no file or folder called `{name}`"), hint)
    }
}

/// The path that exists and is nearest to a missing one, mended part by part.
fn neighbour(path: &Path) -> Option<PathBuf> {
    let mut mended = PathBuf::new();
    for part in path {
        if mended.join(part).exists() {
            mended.push(part);
            continue;
        }
        let entries = fs::read_dir(Path::new(".").join(&mended)).ok()?.flatten();
        let mut names: Vec<_> = entries.flat_map(|entry| entry.file_name().into_string()).collect();
        names.sort();
        let names = || names.iter().map(String::as_str);
        let same_stem = names().find(|name| {
            let name = Path::new(name);
            syntax(name) != Syntax::Unknown && name.file_stem() == Path::new(part).file_stem()
        });
        mended.push(same_stem.or_else(|| nearest(part.to_str()?, names()))?);
    }
    mended.exists().then_some(mended)
}

pub(crate) fn syntax(path: &Path) -> Syntax {
    match extension(path).as_str() {
        "yaml" | "yml" => Syntax::Yaml,
        "json" => Syntax::Json,
        "csv" | "tsv" | "xlsx" | "xlsm" | "ods" => Syntax::Sheet,
        _ => Syntax::Unknown,
    }
}

/// Whether a file of this name would be read as part of a deck.
pub fn is_source_name(path: &Path) -> bool {
    syntax(path) != Syntax::Unknown || is_twine(path) || matches!(&*extension(path), "dry" | "po")
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Excel keeps `~$cards.xlsx` beside a workbook that is open.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$")
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
