//! Reads a Twine story that is written for SugarCube, with or without TinyQBN.
//!
//! `twee` and `html` give passages, `markup` parses their text and `terms` their requirements.
//! `lower` turns each passage that a player can stand at into one card, with all that it includes,
//! calls and deals written out in place. `tidy` drops what nothing reads, and `kinds` gives plain
//! arithmetic to the variables that are always numbers.

mod build;
mod html;
mod index;
mod kinds;
mod library;
mod lower;
mod markup;
mod story;
mod terms;
mod tidy;
mod twee;

use storydeck_engine::internal::model::DeckModel;
use storydeck_engine::{Diagnostic, Span};

use self::index::Index;
pub use self::library::Reading;
use self::story::{Format, Slice, Story};
use crate::{Source, files};

/// What a user may say of how a story is read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) reading: Option<Reading>,
    /// The name of one story of an archive.
    pub(crate) story: Option<String>,
}

/// Reads one HTML file, or Twee files and their scripts. `beside` is what will be added to it.
pub(crate) fn read(
    files: &[Source<'_>],
    settings: &Settings,
    beside: Option<&DeckModel>,
    faults: &mut Vec<Diagnostic>,
) -> Option<DeckModel> {
    let mut story = Story::default();
    for &file in files {
        match files::extension(file.path).as_str() {
            "html" | "htm" => {
                story = from_html(file, settings).map_err(|it| faults.push(it)).ok()?
            }
            "js" => story.scripts.push(Slice::of(file, 0..file.text.len())),
            _ => twee::read(file, &mut story, faults),
        }
    }
    if let Some(fault) = other_format(&story) {
        faults.push(fault);
        return None;
    }
    let index =
        Index::new(story, Span::new(files.first()?.number, 0..0), settings.reading, faults)?;
    let endings = beside.iter().flat_map(|it| &it.endings);
    let endings: Vec<_> = endings.filter_map(|it| index.number(&it.id.text)).collect();
    let draft = lower::story(&index, &endings, faults)?;
    Some(tidy::deck(draft, &index, beside, faults))
}

/// The bytes of the passage that has its title at `title`.
pub(crate) fn extent(text: &str, title: usize) -> std::ops::Range<usize> {
    let line = text[..title].rfind('\n').map_or(0, |at| at + 1);
    let (start, end) = match text[line..].starts_with("::") {
        true => (line, "\n::"),
        false => (text[..title].rfind('<').unwrap_or(line), "</tw-passagedata"),
    };
    start..text[title..].find(end).map_or(text.len(), |at| title + at)
}

fn from_html(file: Source<'_>, settings: &Settings) -> Result<Story, Diagnostic> {
    let (mut stories, top) = (html::read(file), Span::new(file.number, 0..0));
    let names: Vec<_> = stories.iter().map(|it| it.0.title.clone().unwrap_or_default()).collect();
    let wanted = match &settings.story {
        Some(wanted) => names.iter().position(|name| name == wanted),
        None => (names.len() == 1).then_some(0),
    };
    let choose = format!("pick one with `--story`: `{}`", names.join("`, `"));
    let (span, message, hint) = match (wanted, &settings.story, stories.last()) {
        (Some(at), ..) => return Ok(stories.swap_remove(at).0),
        (_, Some(name), Some(last)) => {
            (last.1, format!("this file has no story `{name}`"), &*choose)
        }
        (_, _, Some(last)) => {
            (last.1, format!("this archive holds {} stories", names.len()), &*choose)
        }
        _ if file.text.contains("tiddler=") => (
            top,
            "this is a Twine 1 story, which storydeck does not read".into(),
            "turn it into Twee with `tweego -d`",
        ),
        _ => (
            top,
            "this page holds no whole Twine story".into(),
            "name the file that Twine's \"Publish to File\" or \"Archive\" wrote",
        ),
    };
    Err(Diagnostic::error("story-format", span, message, hint))
}

/// A story that names no format is told by its macros.
fn other_format(story: &Story) -> Option<Diagnostic> {
    const SIGNS: &[(&str, &[&str])] = &[
        (
            "Harlowe",
            &[
                "(set:",
                "(if:",
                "(link:",
                "(link-goto:",
                "(go-to:",
                "(goto:",
                "(display:",
                "(storylet:",
            ],
        ),
        ("Snowman", &["<%"]),
        ("Chapbook", &["\n--\n", "{embed passage:", "{back link"]),
    ];
    let (name, span) = match &story.format {
        Some(Format { name, version, span }) if !name.to_lowercase().starts_with("sugarcube") => {
            (format!("{name} {version}"), *span)
        }
        Some(Format { version, span, .. }) if version.starts_with("1.") => {
            ("SugarCube 1".into(), *span)
        }
        Some(_) => return None,
        None if story.passages.iter().any(|it| it.text.text().contains("<<")) => return None,
        None => SIGNS.iter().find_map(|(name, signs)| {
            let mut all =
                story.passages.iter().flat_map(|it| signs.iter().map(move |sign| (&it.text, sign)));
            let span = all.find_map(|(text, sign)| {
                text.text().find(sign).map(|at| text.cut(at..at + sign.len()).span())
            })?;
            Some(((*name).into(), span))
        })?,
    };
    let message =
        format!("this story is written for {}, which storydeck does not read", name.trim());
    let hint =
        "only SugarCube 2 is read; if that is what it is, say so as the `format` of `StoryData`";
    Some(Diagnostic::error("story-format", span, message, hint))
}

/// A warning that TinyQBN does not do what its writer would expect.
fn quirk(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::warning("library-quirk", span, message, hint)
}
