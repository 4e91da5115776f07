//! Reads `theme`. Its values end up in style sheets, so only plain ones are taken.

use std::ops::RangeInclusive;

use storydeck_engine::internal::model::{Name, Themed};
use storydeck_engine::{Diagnostic, Layout, PortraitShape, Theme};

use super::Reader;
use super::fields::Fields;
use super::keys::Keys;
use crate::tree::Node;

pub(super) const THEME: Keys = Keys::plain(
    "a theme",
    "{accent: \"#e0a030\", hand: row}",
    &[
        "background",
        "panel",
        "card",
        "text",
        "muted",
        "accent",
        "border",
        "backdrop",
        "font",
        "title_font",
        "radius",
        "typing_speed",
        "portraits",
        "hand",
        "hands",
        "status",
    ],
);

pub(super) const LAYOUTS: [(&str, Layout); 3] =
    [("list", Layout::List), ("row", Layout::Row), ("column", Layout::Column)];
pub(super) const SHAPES: [(&str, PortraitShape); 2] =
    [("disc", PortraitShape::Disc), ("cutout", PortraitShape::Cutout)];

impl Reader<'_> {
    pub(super) fn theme(&mut self, node: &Node) {
        let span = self.span(node);
        if let Some(first) = self.model.theme.as_ref().map(|themed| themed.span) {
            let message = "the deck has a second `theme`";
            let fault = Diagnostic::error("conflict", span, message, "keep it in one place only");
            return self.diagnostics.push(fault.see(first, "it is first given here"));
        }
        let Some(fields) = self.fields(node, &THEME) else { return };
        let mut theme = Theme::default();
        [theme.background, theme.panel, theme.text, theme.muted, theme.accent, theme.border] =
            ["background", "panel", "text", "muted", "accent", "border"]
                .map(|key| self.colour(&fields, key));
        theme.card = self.colour(&fields, "card");
        theme.backdrop = fields.get("backdrop").and_then(|node| self.backdrop(node));
        [theme.font, theme.title_font] = ["font", "title_font"].map(|key| self.fonts(&fields, key));
        theme.radius = self.within(&fields, "radius", 0.0..=64.0, "pixels");
        theme.typing_speed = self.within(&fields, "typing_speed", 0.0..=1e3, "letters a second");
        theme.portraits =
            fields.get("portraits").and_then(|it| self.among(it, "portraits", &SHAPES));
        theme.hand = fields.get("hand").and_then(|it| self.among(it, "hand", &LAYOUTS));

        let hands = fields.get("hands").map(|node| self.named(node, "hands", "{main: row}"));
        let mut piles = Vec::new();
        for (pile, node) in hands.unwrap_or_default() {
            let layout = self.among(node, &pile.text, &LAYOUTS);
            theme.hands.extend(layout.map(|layout| (pile.text.to_string(), layout)));
            piles.push(pile);
        }
        let qualities = self.commas(&fields, "status");
        theme.status = qualities.iter().map(|name| name.text.to_string()).collect();
        self.model.theme = Some(Themed { theme, span, piles, qualities });
    }

    fn colour(&mut self, fields: &Fields, key: &str) -> Option<String> {
        let node = fields.get(key)?;
        let text = self.words(node, key)?.trim();
        let is_colour = text.strip_prefix('#').is_some_and(|digits| {
            matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|it| it.is_ascii_hexdigit())
        });
        if !is_colour {
            let hint = format!("write `#` and its digits, in quotes, as in `{key}: \"#3366cc\"`");
            self.error("bad-value", self.span(node), format!("`{key}` takes a colour"), hint);
        }
        is_colour.then(|| text.into())
    }

    fn backdrop(&mut self, node: &Node) -> Option<String> {
        let path = self.words(node, "backdrop")?.trim();
        let is_plain = |part: &str| {
            !part.is_empty()
                && !part.starts_with('.')
                && part.chars().all(|c| c.is_alphanumeric() || " -_.".contains(c))
        };
        if path.split('/').all(is_plain) {
            return Some(path.into());
        }
        let message = "`backdrop` takes the path of a picture within the deck's folder";
        let hint = "use only letters, digits, spaces, `-`, `_` and `.`, as in `pictures/sea.png`";
        self.error("bad-value", self.span(node), message, hint);
        None
    }

    fn fonts(&mut self, fields: &Fields, key: &str) -> Vec<String> {
        let mut fonts = Vec::new();
        for Name { text, span } in self.commas(fields, key) {
            // As it would be copied from a style sheet.
            let font = text.trim_matches(['"', '\'']);
            if !font.is_empty() && font.chars().all(|c| c.is_alphanumeric() || " -_".contains(c)) {
                fonts.push(font.into());
            } else {
                let message = "a font's name has only letters, digits, spaces, `-` and `_`";
                self.error("bad-value", span, message, format!("write `{key}: [Georgia, serif]`"));
            }
        }
        fonts
    }

    /// A list, or words with commas between them.
    fn commas(&mut self, fields: &Fields, key: &str) -> Vec<Name> {
        let mut names = Vec::new();
        for node in fields.get(key).map_or(&[][..], Node::one_or_more) {
            let parts = self.words(node, key).unwrap_or_default().split(',').map(str::trim);
            names
                .extend(parts.filter(|it| !it.is_empty()).map(|it| Name::new(it, self.span(node))));
        }
        names
    }

    fn within(
        &mut self,
        fields: &Fields,
        key: &str,
        range: RangeInclusive<f64>,
        unit: &str,
    ) -> Option<f64> {
        let node = fields.get(key)?;
        let number = self.number(node, key)?;
        if !range.contains(&number) {
            let message = format!("`{key}` runs from {} to {}", range.start(), range.end());
            self.error("bad-value", self.span(node), message, format!("give it in {unit}"));
        }
        Some(number)
    }

    fn among<T: Copy>(&mut self, node: &Node, key: &str, known: &[(&str, T)]) -> Option<T> {
        let word = self.words(node, key)?.trim();
        let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        if found.is_none() {
            let names: Vec<_> = known.iter().map(|(name, _)| format!("`{name}`")).collect();
            let message = format!("`{key}` takes one of {}", names.join(", "));
            let hint = format!("for example, `{key}: {}`", known[0].0);
            self.error("bad-value", self.span(node), message, hint);
        }
        found.map(|(_, value)| *value)
    }
}
