//! Reads `players`, the personas that the simulator can play as.

use storydeck_engine::internal::model::{Name, Persona};

use super::fields::Fields;
use super::{Reader, keys};
use crate::tree::{Node, Shape};

/// The players that every deck has.
const BUILT_IN: [&str; 4] = ["random", "explorer", "cautious", "seeker"];

/// Far above any real liking, and low enough that no sum of them overflows.
const MAX_WORTH: f64 = 1e9;

impl Reader<'_> {
    pub(super) fn players(&mut self, node: &Node) {
        for (id, node) in self.named(node, "players", "{miser: {qualities: {coin: 1}}}") {
            if BUILT_IN.iter().any(|name| name.eq_ignore_ascii_case(&id.text)) {
                let message = format!("`{}` is one of storydeck's own players", id.text);
                self.error("reserved-name", id.span, message, "call this one something else");
            } else if id.text.contains([':', ',']) {
                let message = "a player's name cannot hold `:` or `,`, which `--player` reads";
                self.error("bad-value", id.span, message, "leave it out of the name");
            } else if let Some(fields) = self.fields(node, &keys::PLAYER) {
                let persona = self.persona(id, &fields);
                self.model.players.push(persona);
            }
        }
    }

    fn persona(&mut self, id: Name, fields: &Fields) -> Persona {
        if !["tags", "qualities", "endings"].iter().any(|key| fields.has(key)) {
            self.missing(fields, "`tags`, `qualities` or `endings`");
        }
        let mut tags = self.worths(fields, "tags", "{fight: 2, chores: -1}");
        for (tag, _) in &mut tags {
            super::cards::strip_hash(tag);
        }
        let mut qualities = Vec::new();
        for (name, worth) in self.worths(fields, "qualities", "{coin: 1, wounds: -3}") {
            // The name is the key's text, and the key is read again as an expression.
            let Some(Node { shape: Shape::Map(entries), .. }) = fields.get("qualities") else {
                continue;
            };
            let mut keys = entries.iter().map(|entry| &entry.key);
            let key = keys.find(|key| key.text().is_some_and(|text| text.trim() == &*name.text));
            qualities.extend(key.and_then(|key| self.expr(key, "qualities")).zip(Some(worth)));
        }
        let endings = self.worths(fields, "endings", "{rich: 50, dead: -50}");
        let slips = fields.get("slips").and_then(|node| self.percentage(node, "slips"));
        Persona { id, tags, qualities, endings, slips: slips.unwrap_or(0.0) }
    }

    fn worths(&mut self, fields: &Fields, key: &str, example: &str) -> Vec<(Name, f64)> {
        let named = fields.get(key).map(|node| self.named(node, key, example));
        let worth = |(name, node): (Name, &Node)| {
            let worth = self.number(node, &name.text)?;
            if worth.abs() > MAX_WORTH {
                let message = "a liking must be within a billion of 0";
                self.error("bad-value", self.span(node), message, "only their ratios matter");
            }
            Some((name, worth))
        };
        named.into_iter().flatten().filter_map(worth).collect()
    }
}
