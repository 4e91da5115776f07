//! Reads `chapters` and `speakers`.

use storydeck_engine::internal::model::{Chapter, Speaker};
use storydeck_engine::{Portrait, Side};

use super::Reader;
use super::fields::Fields;
use super::keys::story as keys;
use crate::tree::Node;

impl Reader<'_> {
    pub(super) fn chapters(&mut self, node: &Node) {
        self.model.has_beats = true;
        self.has_chapters = true;
        for item in self.items(node, "chapters", &keys::CHAPTER) {
            let Some(fields) = self.fields(item, &keys::CHAPTER) else {
                self.is_whole &= item.is_null();
                continue;
            };
            let (id, title) = (self.id(&fields), self.text(&fields, "title"));
            let beats = fields.get("beats").map_or_else(Vec::new, |beats| self.beats(beats, 0));
            self.model.chapters.push(Chapter { id, title, beats });
        }
    }

    pub(super) fn speakers(&mut self, node: &Node) {
        for item in self.items(node, "speakers", &keys::SPEAKER) {
            let Some(fields) = self.fields(item, &keys::SPEAKER) else { continue };
            let speaker = Speaker {
                id: self.id(&fields),
                name: self.text(&fields, "name"),
                role: self.text(&fields, "role"),
                color: self.word(&fields, "color"),
                portrait: self.portrait(&fields),
                side: fields.get("side").map_or(Side::Left, |side| self.side(side)),
            };
            self.model.speakers.push(speaker);
        }
    }

    /// A value that is handed to the game as it is written.
    pub(super) fn word(&mut self, fields: &Fields, key: &str) -> Option<Box<str>> {
        self.words(fields.get(key)?, key).map(Box::from)
    }

    fn side(&mut self, node: &Node) -> Side {
        match self.words(node, "side").map(|side| side.trim().to_lowercase()).as_deref() {
            Some("right") => return Side::Right,
            Some("left") | None => {}
            Some(_) => {
                let hint = "write `side: right`, or leave it out for the left";
                self.error("bad-value", self.span(node), "`side` is `left` or `right`", hint);
            }
        }
        Side::Left
    }

    pub(super) fn portrait(&mut self, owner: &Fields) -> Option<Portrait> {
        let node = owner.get("portrait")?;
        let fields = self.fields(node, &keys::PORTRAIT)?;
        if fields.has("icon") {
            for key in ["source", "cols", "rows", "frame"] {
                self.apart(
                    &fields,
                    "icon",
                    key,
                    "a portrait is an icon or a cell of a sheet; keep one",
                );
            }
            return Some(Portrait::Icon(self.word(&fields, "icon")?.into()));
        }
        if !fields.has("source") {
            self.missing(&fields, "an `icon`, or the `source` of a sprite sheet");
        }
        let mut count =
            |key, least| fields.get(key).map_or(Some(least), |it| self.count(it, key, least));
        let (cols, rows, frame) = (count("cols", 1)?, count("rows", 1)?, count("frame", 0)?);
        let cells = u64::from(cols) * u64::from(rows);
        if let Some(node) = fields.get("frame").filter(|_| u64::from(frame) >= cells) {
            let message = format!("a sheet of {cols} by {rows} has no frame {frame}");
            let hint = format!("frames count from 0 to {}, row by row", cells - 1);
            self.diagnostics.push(storydeck_engine::Diagnostic::warning(
                "bad-value",
                self.span(node),
                message,
                hint,
            ));
        }
        Some(Portrait::sheet(&self.word(&fields, "source")?, cols, rows, frame))
    }
}
