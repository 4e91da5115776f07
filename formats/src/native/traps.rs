//! Finds sound YAML that does not mean what it seems to, and would else be misread in silence.

use storydeck_engine::internal::model::{Arith, Expr, ExprKind, Name};
use storydeck_engine::{Diagnostic, Span};

use super::Reader;
use super::keys::{self, Keys};
use crate::tree::{Entry, Node, Shape, Style, in_quotes, quoting_hint};

impl Reader<'_> {
    /// Looks at the value of the key `name`. Says whether it is too garbled to be read.
    pub(super) fn is_trapped(&mut self, name: &str, entry: &Entry, keys: &Keys) -> bool {
        match name {
            _ if self.source.sheet.is_some() => false,
            "title" | "text" | "label" | "sub" | "detail" | "hint" | "name" => {
                self.lost_to_null(name, &entry.value);
                self.lost_to_anchor(name, entry);
                self.key_in_block(name, &entry.value, keys);
                false
            }
            "id" => self.null_id(&entry.value),
            "when" | "needs" | "if" | "do" | "else" | "each_turn" | "world" | "world_start"
            | "tags" | "values" | "salience" => match &entry.value.shape {
                Shape::List(items) => {
                    items.iter().filter(|item| self.swallows_item(item)).count() > 0
                }
                _ => self.dash_touches(entry),
            },
            _ => false,
        }
    }

    /// `text: We are #1` and `tags: #night` are sound YAML, but not what they seem.
    pub(super) fn lost_to_comment(&mut self, name: &str, entry: &Entry, keys: &Keys) {
        let is_colour = name == "color" || keys.owner == super::theme::THEME.owner;
        if !is_colour
            && !matches!(name, "title" | "text" | "label" | "tags" | "sub" | "detail" | "hint")
        {
            return;
        }
        let before = match entry.value.plain() {
            Some("") => &entry.key,
            Some(_) => &entry.value,
            None => return,
        };
        let after = self.after(before);
        let rest = after.trim_start_matches([':', ' ', '\t']);
        if !rest.strip_prefix('#').is_some_and(|word| word.starts_with(char::is_alphanumeric)) {
            return;
        }
        let start = before.bytes().end + after.len() - rest.len();
        let span =
            Span::new(self.source.number, start..start + rest.lines().next().map_or(0, str::len));
        // After a tag, a comment may be just that.
        let is_every_tag = (name == "tags" || is_colour) && entry.value.is_null();
        let message = format!("`#` begins a comment, so this is left out of `{name}`");
        let hint = match name {
            "tags" => "list tags without it, as in `tags: [greeting, night]`".into(),
            _ if is_colour && entry.value.is_null() => {
                format!("put it in quotes, as in `{name}: \"#36c\"`")
            }
            _ => "put the whole text in quotes, or a space after the `#` of a comment".to_owned(),
        };
        self.diagnostics.push(if is_every_tag {
            Diagnostic::error("comment", span, message, hint)
        } else {
            Diagnostic::warning("comment", span, message, hint)
        });
    }

    /// `coin += 1-3` takes two away. `value` is a part of `text`.
    pub(super) fn doubt_range(&mut self, text: &str, value: &Expr) {
        if let ExprKind::Arith(Arith::Subtract, sides) = &value.kind
            && let (ExprKind::Number(low), ExprKind::Number(high)) =
                (&sides[0].kind, &sides[1].kind)
            && low < high
            && ['-', '–'].iter().any(|dash| text.contains(&format!("{low}{dash}{high}")))
        {
            let message = format!("this is no range: it is {low} minus {high}");
            let hint = format!(
                "to roll it, write `random({low}, {high})`; to test for it, compare with each end"
            );
            self.diagnostics.push(Diagnostic::warning("bad-value", value.span, message, hint));
        }
    }

    /// `start: 5` that is not indented under a bare `coin:` declares a quality called `start`.
    pub(super) fn doubt_outdented(&mut self, (above, value): &(Name, &Node), name: &Name) {
        if self.source.sheet.is_none()
            && value.plain() == Some("")
            && keys::QUALITY.find(&name.text).is_some()
        {
            let message = format!("`{}` is read as a quality of its own", name.text);
            let hint = format!("indent it under `{0}`, or give `{0}` a start", above.text);
            self.diagnostics.push(Diagnostic::warning("no-effect", name.span, message, hint));
        }
    }

    fn null_id(&mut self, value: &Node) -> bool {
        let written = self.written(value);
        // In JSON it is no slip, and the id is simply missing.
        let is_word = value.is_null() && !written.is_empty() && !self.is_after_quote(value);
        if is_word {
            let message = format!("YAML takes `{written}` for no value at all");
            let hint = format!("put it in quotes: `id: {}`", in_quotes(written));
            self.error("ambiguous", self.span(value), message, hint);
        }
        is_word
    }

    fn is_after_quote(&self, value: &Node) -> bool {
        self.before(value).trim_end().trim_end_matches(':').trim_end().ends_with('"')
    }

    fn before(&self, node: &Node) -> &str {
        self.source.text.get(..node.bytes().start).unwrap_or_default()
    }

    /// Programs write `null`. With a capital it is more likely somebody's word.
    fn lost_to_null(&mut self, name: &str, value: &Node) {
        if let Some(word @ ("Null" | "NULL")) = value.plain() {
            let message = format!("YAML takes `{word}` for no value at all, so `{name}` is empty");
            let hint = format!("put it in quotes: {}", in_quotes(word));
            self.diagnostics.push(Diagnostic::warning(
                "no-effect",
                self.span(value),
                message,
                hint,
            ));
        }
    }

    /// `text: &c. and so on` and `text: &ldquo;Go` lose their first word, as the name of an anchor.
    fn lost_to_anchor(&mut self, name: &str, entry: &Entry) {
        let after = self.after(&entry.key);
        let rest = after.trim_start_matches([':', ' ', '\t']);
        let Some(anchor) = rest.strip_prefix('&').and_then(|it| it.split_whitespace().next())
        else {
            return;
        };
        if anchor.contains([';', '!', '?', '\'']) || anchor.ends_with('.') {
            let start = entry.key.bytes().end + after.len() - rest.len();
            let span = Span::new(self.source.number, start..start + 1 + anchor.len());
            let message = format!("YAML takes this for an anchor, so it is left out of `{name}`");
            let hint = quoting_hint(rest.lines().next().unwrap_or(rest).trim_end());
            self.diagnostics.push(Diagnostic::warning("no-effect", span, message, hint));
        }
    }

    /// A key that is indented like the block of text above it becomes a line of that text.
    fn key_in_block(&mut self, name: &str, value: &Node, keys: &Keys) {
        if !matches!(value.styled(), Some((Style::Block, _))) {
            return;
        }
        let (mut start, mut has_stopped) = (value.bytes().start, false);
        for line in self.written(value).split_inclusive('\n') {
            let words = line.trim();
            // A sentence may well wrap before `end: `, but would not begin so.
            if has_stopped
                && let Some((key, rest)) = words.split_once(':')
                && keys.find(key) == Some(key)
                && (rest.is_empty() || rest.starts_with(' '))
            {
                let start = start + line.len() - line.trim_start().len();
                let span = Span::new(self.source.number, start..start + words.len());
                let message = format!("this is indented as part of `{name}`, so it is no key");
                let hint = format!(
                    "line `{key}` up with `{name}`; if it is meant as text, begin it with a capital"
                );
                return self.diagnostics.push(Diagnostic::warning(
                    "no-effect",
                    span,
                    message,
                    hint,
                ));
            }
            has_stopped = words.is_empty() || words.ends_with(['.', '!', '?', '"', '”', '…', '}']);
            start += line.len();
        }
    }

    /// A dash that is indented too far joins the item above, and in a condition it would subtract.
    fn swallows_item(&mut self, item: &Node) -> bool {
        if item.plain().is_none() || !self.before(item).trim_end_matches(' ').ends_with('-') {
            return false;
        }
        let (written, start) = (self.written(item), item.bytes().start);
        let mut lines = written.match_indices('\n').map(|(at, _)| written[at..].trim_start());
        let Some(rest) = lines.find(|rest| rest.starts_with("- ")) else { return false };
        let dash = start + written.len() - rest.len();
        let message =
            "this `-` is indented too far to begin an item, so it continues the one above";
        let hint = "line it up with the dash above; if it is a minus, end the line above with it";
        self.error("ambiguous", Span::new(self.source.number, dash..dash + 1), message, hint);
        true
    }

    /// `-night` on a line of its own is one word with a minus, and no item of a list.
    fn dash_touches(&mut self, entry: &Entry) -> bool {
        let start = entry.value.bytes().start;
        let gap = self.source.text.get(entry.key.bytes().end..start).unwrap_or_default();
        let word = entry.value.plain().and_then(|text| text.strip_prefix('-'));
        // An alias stands for a value that was written before its key, and so has no gap.
        let touches =
            word.is_some_and(|it| it.starts_with(char::is_alphabetic)) && gap.contains('\n');
        if touches {
            let hint = "add the space; if it is a minus, write it on the line of its key";
            let span = Span::new(self.source.number, start..start + 1);
            self.error("syntax", span, "this `-` needs a space after it", hint);
        }
        touches
    }
}
