//! Reads a Dendry project.
//!
//! Files are cut into blocks (`outline`), which tells what scenes there are (`ids`). Each block
//! is then read (`scene`, `project`) with JavaScript's loose operators throughout, and lowered to
//! cards (`lower`). Last, `kinds` finds the qualities that are always numbers and gives them plain
//! arithmetic.

mod beside;
mod check;
mod display;
mod faults;
mod ids;
mod kinds;
mod logic;
mod lower;
mod markup;
mod outline;
mod passage;
mod project;
mod properties;
mod reader;
mod scene;
mod script;
#[cfg(test)]
mod tests;
mod tree;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::model::{DeckModel, Name};
use storydeck_engine::{Diagnostic, Span};

pub(crate) use self::beside::add as add_beside;
use self::faults::Faults;
use self::ids::Index;
use self::outline::Block;
use self::reader::Reader;
use crate::Source;

/// Reads every `.dry` file of a project, given in name order.
pub(crate) fn read(files: &[Source<'_>], diagnostics: &mut Vec<Diagnostic>) -> DeckModel {
    let mut faults = Faults::default();
    let blocks = Blocks::of(files, &mut faults);
    let index = Index::new(&blocks.scenes, &mut faults);
    let mut reader = Reader::new(&index, faults);

    reader.lists = script::Lists::of(&blocks.scenes);
    display::read_tables(&blocks.displays, &mut reader);
    let info = project::info(blocks.info.first(), &mut reader);
    let declared = blocks.qualities.iter().map(|it| project::quality(it, &mut reader)).collect();
    let scenes: Vec<_> =
        blocks.scenes.iter().enumerate().map(|(at, it)| scene::read(at, it, &mut reader)).collect();

    let mut model = lower::deck(&info, &scenes, &mut reader);
    kinds::declare(&mut model, declared, &scenes, info.first, &mut reader);
    diagnostics.extend(reader.faults.in_order());
    model
}

/// The blocks of a project, by the kind of file that they came from.
#[derive(Default)]
struct Blocks {
    info: Vec<Block>,
    scenes: Vec<Block>,
    qualities: Vec<Block>,
    displays: Vec<Block>,
}

impl Blocks {
    fn of(files: &[Source<'_>], faults: &mut Faults) -> Self {
        let mut blocks = Self::default();
        for file in files {
            let top = Span::new(file.number, 0..0);
            let file_name = file.path.file_name().unwrap_or_default().to_string_lossy();
            let Some(stem) = file_name.strip_suffix(".dry") else { continue };
            let (id, list, known) = match stem.rsplit_once('.') {
                None if stem == "info" => (stem, &mut blocks.info, properties::INFO),
                Some((id, "scene")) => (id, &mut blocks.scenes, properties::SCENE),
                Some((id, "quality")) => (id, &mut blocks.qualities, properties::QUALITY),
                Some((id, "qdisplay")) => (id, &mut blocks.displays, properties::DISPLAY),
                _ => {
                    let message = format!("`{file_name}` is not read");
                    let hint = "end its name with `.scene.dry`, `.quality.dry` or `.qdisplay.dry`";
                    faults.warn("no-effect", top, message, hint);
                    continue;
                }
            };
            if !ids::is_id(id) {
                let message = format!("the name of the file `{file_name}` does not give an id");
                faults.error("syntax", top, message, ids::SPELLING);
                continue;
            }
            let id = Name::new(id, top);
            if stem.ends_with(".scene") {
                list.extend(outline::scenes(file, id, known, faults));
            } else {
                list.push(outline::single(file, id, known, faults));
            }
        }
        drop_repeats(&mut blocks.info, "header", faults);
        drop_repeats(&mut blocks.scenes, "scene", faults);
        drop_repeats(&mut blocks.qualities, "quality", faults);
        drop_repeats(&mut blocks.displays, "display", faults);
        blocks
    }
}

fn drop_repeats(blocks: &mut Vec<Block>, what: &str, faults: &mut Faults) {
    let mut seen = FxHashMap::default();
    blocks.retain(|Block { id, .. }| {
        let Some(&first) = seen.get(&id.text) else {
            seen.insert(id.text.clone(), id.span);
            return true;
        };
        let message = format!("there is already a {what} called `{}`", id.text);
        faults.repeated(id.span, first, message, "rename or remove one of the two");
        false
    });
}
