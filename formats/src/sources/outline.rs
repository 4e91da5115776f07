//! What a compiled deck keeps of its files: their names, and where their lines and cells begin.

use std::path::{Component, Path};
use std::sync::OnceLock;

use storydeck_engine::Deck;
use storydeck_engine::internal::wire::{Reader, Stored, Writer};

use super::{File, Sources};
use crate::sheet::Sheet;

/// A file without its text.
#[derive(Clone)]
pub(super) struct Outline {
    pub(super) length: usize,
    /// A stream with the length of each line but the last.
    lines: Vec<u8>,
}

impl Outline {
    fn of(text: &str) -> Self {
        let mut lines = Writer::default();
        let whole = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        whole.for_each(|line| line.len().put(&mut lines));
        Self { length: text.len(), lines: lines.finish() }
    }

    pub(super) fn line_starts(&self) -> Vec<u32> {
        let mut from = Reader::new(&self.lines);
        let next = |start: &u32| start.checked_add(u32::get(from.as_mut()?)?);
        std::iter::successors(Some(0), next).collect()
    }
}

impl Sources {
    /// Each file is named from `root`, so that the bytes are the same wherever the deck lies.
    pub(crate) fn put_outline(&self, root: &Path, to: &mut Writer) {
        self.files.len().put(to);
        for file in &self.files {
            let outline = file.outline.clone().unwrap_or_else(|| Outline::of(&file.text));
            to.text(&name(&file.path, root));
            [outline.length, outline.lines.len()].put(to);
            to.bytes(&outline.lines);
            file.sheet.is_some().put(to);
            file.sheet.iter().for_each(|sheet| sheet.put_places(to));
        }
    }

    pub(crate) fn get_outline(from: &mut Reader) -> Option<Self> {
        let count = from.length()?;
        let file = |_| {
            let (path, [length, lines]) = (from.text()?.into(), Stored::get(from)?);
            let outline = Some(Outline { length, lines: from.bytes(lines)?.to_vec() });
            let sheet = if bool::get(from)? { Some(Sheet::get_places(from)?) } else { None };
            Some(File { path, text: String::new(), sheet, outline, index: OnceLock::new() })
        };
        Some(Self { files: (0..count).map(file).collect::<Option<_>>()?, extents: None })
    }

    /// The outline, and then each file's path as it was given, and its text if that is known.
    pub(crate) fn put_whole(&self, deck: &Deck, to: &mut Writer) {
        self.put_outline(Path::new(""), to);
        for file in &self.files {
            to.text(&file.path.to_string_lossy());
            file.outline.is_none().put(to);
            to.text(&file.text);
        }
        let has_sheets = self.files.iter().any(|file| file.sheet.is_some());
        let extents = || Vec::from_iter(self.cards(deck).into_iter().map(|it| Some(it?.0)));
        has_sheets.then(extents).put(to);
    }

    pub(crate) fn get_whole(from: &mut Reader) -> Option<Self> {
        let mut sources = Self::get_outline(from)?;
        for file in &mut sources.files {
            file.path = from.text()?.into();
            let has_text = bool::get(from)?;
            file.outline.take_if(|_| has_text);
            file.text = from.text()?.into();
        }
        Some(Self { extents: Stored::get(from)?, ..sources })
    }
}

/// A file outside `root` is known by its last part alone.
fn name(path: &Path, root: &Path) -> String {
    fn parts(path: &Path) -> Vec<Component<'_>> {
        path.components().filter(|&part| part != Component::CurDir).collect()
    }
    let all = parts(path);
    let is_below = |rest: &&[Component]| rest.iter().all(|it| matches!(it, Component::Normal(_)));
    let own = all.strip_prefix(&parts(root)[..]).filter(is_below);
    let own = own.unwrap_or(&all[all.len().saturating_sub(1)..]);
    Vec::from_iter(own.iter().map(|part| part.as_os_str().to_string_lossy())).join("/")
}
