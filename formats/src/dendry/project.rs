//! Reads `info.dry` and the files that declare qualities.

use storydeck_engine::internal::model::{Kind, Quality};
use storydeck_engine::{Span, Value};

use super::logic;
use super::outline::Block;
use super::properties::leading_decimal;
use super::reader::{Reader, Scope};

/// What `info.dry` says. A scene is missing only where a fault has been reported.
#[derive(Default)]
pub(super) struct Info {
    pub(super) title: Option<String>,
    /// The scene in which play starts.
    pub(super) first: Option<usize>,
    /// Where "Continue..." leads until a scene has `set-root`.
    pub(super) root: Option<usize>,
}

pub(super) fn info(block: Option<&Block>, reader: &mut Reader<'_>) -> Info {
    let Some(block) = block else {
        let hint = "add `source/info.dry`, with a `title` and an `author`";
        reader.faults.error("missing-key", Span::default(), "the project has no `info.dry`", hint);
        return Info::default();
    };
    require(block, &["title", "author"], reader);
    let (index, properties) = (reader.index, &block.properties);
    let [first, root] = ["first-scene", "root-scene"]
        .map(|name| properties.get(name).map(|id| index.by_full_id(id, "", &mut reader.faults)));
    let start = first.or(root).unwrap_or_else(|| {
        let root = index.exactly("root");
        if root.is_none() && !properties.is_damaged() {
            let hint = "add `root.scene.dry`, or name another scene here with `first-scene`";
            reader.faults.error(
                "missing-key",
                block.id.span,
                "there is no scene to start in",
                hint,
            );
        }
        root
    });
    let title = properties.filled("title").map(|title| title.text().to_owned());
    Info { title, first: start, root: root.unwrap_or(start) }
}

/// A declared quality. Its kind is worked out later.
pub(super) fn quality(block: &Block, reader: &mut Reader<'_>) -> Quality {
    require(block, &["name"], reader);
    let properties = &block.properties;
    reader.mention(&block.id.text, block.id.span);
    let mut quality = Quality::new(block.id.clone(), Kind::Any);
    quality.min = properties.decimal("min", &mut reader.faults);
    quality.max = properties.decimal("max", &mut reader.faults);
    quality.valid =
        properties.get("is-valid").map(|test| logic::condition(test, true, Scope::of(""), reader));
    if let (Some(min), Some(max)) = (quality.min, quality.max)
        && min > max
    {
        let span = properties.place("min").unwrap_or(block.id.span);
        let message = format!("`min` is above `max`, so every number written becomes {max}");
        reader.faults.warn("no-effect", span, message, "swap the two");
        quality.min = quality.max;
    }
    if let Some(initial) = properties.get("initial") {
        reader.quote(initial.text());
        quality.start = start(initial.text(), &quality);
    }
    quality
}

/// Dendry assigns `initial` like any other value, whereas the model never clamps a start.
fn start(written: &str, quality: &Quality) -> Value {
    let (value, number) = match (leading_decimal(written), written.parse::<bool>()) {
        (Some(number), _) => (Value::Number(number), number),
        (None, Ok(flag)) => (Value::Flag(flag), u8::from(flag).into()),
        (None, Err(_)) => return written.into(),
    };
    let broken =
        quality.min.filter(|&min| number < min).or(quality.max.filter(|&max| number > max));
    broken.map_or(value, Value::Number)
}

fn require(block: &Block, names: &[&str], reader: &mut Reader<'_>) {
    for name in names {
        if block.properties.get(name).is_none() && !block.properties.is_damaged() {
            let hint = format!("add a line `{name}: …` at the very top, above any blank line");
            reader.faults.error(
                "missing-key",
                block.id.span,
                format!("this file has no `{name}`"),
                hint,
            );
        }
    }
}
