//! Reads the keys of a map, and reports those that are unknown, repeated, missing or at odds.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::model::Name;
use storydeck_engine::{Diagnostic, Span};

use super::Reader;
use super::keys::{self, Keys};
use super::values::number;
use crate::printable::shortened;
use crate::tree::{Entry, Node, Shape, quoting_hint};

/// The most entries or qualities that a hint looks through, so that many faults stay cheap.
const LOOKED_AT: usize = 500;

/// The known keys of one map.
#[derive(Clone)]
pub(super) struct Fields<'n> {
    fields: Vec<Field<'n>>,
    /// The [`bit`] of each. Most keys that are asked for are absent, and this says so at once.
    bits: u128,
    keys: &'n Keys<'n>,
    span: Span,
    /// A key could not be made out, and may be the one that seems to be missing.
    has_unknown: bool,
}

#[derive(Clone)]
struct Field<'n> {
    name: &'n str,
    key: Span,
    value: &'n Node<'n>,
    /// The key is right as written, and not a guess at a misspelt one.
    is_exact: bool,
    /// Its value has been reported already, and must not be read.
    is_spoilt: bool,
}

/// A few keys share a bit. For a key that is spelt out in the code, it is a constant.
#[inline(always)]
fn bit(name: &str) -> u128 {
    let byte = |at: usize| usize::from(name.as_bytes().get(at).copied().unwrap_or(0));
    1 << ((byte(0) * 7 + byte(1) + name.len() * 23) % 128)
}

impl<'n> Fields<'n> {
    /// The value of a key, unless it is absent, null or already reported.
    #[inline(always)]
    pub(super) fn get(&self, name: &str) -> Option<&'n Node<'n>> {
        self.given(name).filter(|field| !field.is_spoilt).map(|field| field.value)
    }

    #[inline(always)]
    pub(super) fn has(&self, name: &str) -> bool {
        self.given(name).is_some()
    }

    /// Where the whole map stands.
    pub(super) fn span(&self) -> Span {
        self.span
    }

    /// Whether a key could not be made out, and may be one that seems to be missing.
    pub(super) fn has_unknown(&self) -> bool {
        self.has_unknown
    }

    /// Hides a key that has been read from whatever reads the map next.
    pub(super) fn forget(&mut self, name: &str) {
        self.fields.retain(|field| field.name != name);
    }

    #[inline(always)]
    fn given(&self, name: &str) -> Option<&Field<'n>> {
        if self.bits & bit(name) == 0 { None } else { self.find(name) }
    }

    fn find(&self, name: &str) -> Option<&Field<'n>> {
        let field = self.fields.iter().find(|field| field.name == name)?;
        (field.is_spoilt || !field.value.is_null()).then_some(field)
    }
}

impl Reader<'_> {
    /// The keys of `node`, or `None` if it is no map.
    pub(super) fn fields<'n>(
        &mut self,
        node: &'n Node<'n>,
        keys: &'n Keys<'n>,
    ) -> Option<Fields<'n>> {
        let span = self.span(node);
        let Shape::Map(entries) = &node.shape else {
            let message = format!("{} is written as keys and their values", keys.owner);
            self.error("wrong-shape", span, message, format!("for example, `{}`", keys.example));
            return None;
        };
        let fields = Vec::with_capacity(entries.len().min(20));
        let mut fields = Fields { fields, bits: 0, keys, span, has_unknown: false };
        let (mut rest, first) = (&entries[..], &entries[..entries.len().min(LOOKED_AT)]);
        while let [entry, after @ ..] = rest {
            let strays = self.cut_off(entry, after, keys);
            self.field(entry, first, strays > 0, &mut fields);
            rest = &after[strays..];
        }
        Some(fields)
    }

    fn field<'n>(
        &mut self,
        entry: &'n Entry<'n>,
        map: &[Entry],
        mut is_spoilt: bool,
        fields: &mut Fields<'n>,
    ) {
        let Some((name, is_exact)) = self.key(&entry.key, fields.keys, map) else {
            fields.has_unknown = true;
            return;
        };
        let key = self.span(&entry.key);
        if is_exact && self.lacks_colon(entry) {
            let hint = format!("write `{name}:` and then its value");
            self.error("wrong-shape", key, format!("`{name}` has no value"), hint);
            is_spoilt = true;
        }
        self.lost_to_comment(name, entry, fields.keys);
        is_spoilt = is_spoilt || self.is_trapped(name, entry, fields.keys);
        let field = Field { name, key, value: &entry.value, is_exact, is_spoilt };
        fields.bits |= bit(name);
        match fields.fields.iter_mut().find(|earlier| earlier.name == name) {
            None => fields.fields.push(field),
            Some(earlier) if is_exact && earlier.is_exact => self.repeated(name, key, earlier.key),
            Some(earlier) if is_exact => *earlier = field,
            Some(_) => {}
        }
    }

    /// The key that `node` is, or else the likeliest one, and which of the two. `map` holds the
    /// entries that it stands among.
    pub(super) fn key<'k>(
        &mut self,
        node: &Node,
        keys: &Keys<'k>,
        map: &[Entry],
    ) -> Option<(&'k str, bool)> {
        if let Some(name) = node.text().and_then(|written| keys.find(written)) {
            return Some((name, true));
        }
        let written = shortened(node.text().unwrap_or(self.written(node)), 120);
        let has = |key: &str| map.iter().any(|entry| entry.key.text() == Some(key));
        let guess = keys.guesses(&written).min_by_key(|key| has(key));
        let value = map.iter().find(|it| it.key.bytes() == node.bytes()).map(|it| &it.value);
        let is_card = keys.owner == keys::CARD.owner;
        let is_quality =
            || self.model.qualities.iter().take(LOOKED_AT).any(|it| *it.name.text == *written);
        let all = || keys.all().collect::<Vec<_>>().join(", ");
        let joined = written.split_once(':').filter(|(key, _)| keys.find(key).is_some());
        let hint = match (joined, guess, keys::owner_of(&written)) {
            (Some((key, value)), ..) => format!("put a space after the colon: `{key}: {value}`"),
            _ if is_card && written == "once" => {
                "remove it: a card is played once, unless it has `sticky: true` or `plays`".into()
            }
            _ if is_card && written == "label" => {
                "did you mean `title`? If this is a choice, indent it under `choices`".into()
            }
            (_, Some(guess), _) => format!("did you mean `{guess}`?"),
            _ if keys.owner == keys::typed::TYPE.owner => {
                format!("a field goes under `fields`; the keys are {}", all())
            }
            (.., Some(owner)) => {
                format!("it belongs to {owner}; move it there, or check its indentation")
            }
            _ if keys.find("id").is_some()
                && !has("id")
                && value.is_some_and(|it| it.is_null() || matches!(it.shape, Shape::Map(_))) =>
            {
                format!(
                    "if that is its name, write `id: {written}`, and line its keys up with that"
                )
            }
            _ if keys.find("do").is_some() && is_quality() => {
                format!(
                    "to change that quality, write `do: {written} += 1`; to test it, use `when`"
                )
            }
            _ if keys.find("data").is_some() => {
                format!("anything for the game goes under `data`; the keys are {}", all())
            }
            _ => format!("the keys are {}", all()),
        };
        let message = format!("{} has no key called `{written}`", keys.owner);
        self.error("unknown-key", self.span(node), message, hint);
        guess.filter(|_| joined.is_none()).map(|guess| (guess, false))
    }

    /// In `{text: Hello, you}` a comma ends the value, and the rest become keys with no colon.
    /// Reports that, and gives how many of the entries `after` are such pieces.
    fn cut_off(&mut self, entry: &Entry, after: &[Entry], keys: &Keys) -> usize {
        let is_piece = |next: &&Entry| {
            self.lacks_colon(next)
                && next.key.text().is_some_and(|piece| {
                    keys.find(piece.split(':').next().unwrap_or(piece)).is_none()
                })
        };
        if entry.value.plain().is_none_or(str::is_empty) {
            return 0;
        }
        let pieces = after.iter().take_while(is_piece).count();
        if let Some(last) = after[..pieces].last() {
            self.cut_by_comma(&entry.value, &last.key, entry.key.text());
        }
        pieces
    }

    /// Reports that everything from `first` to `last` was meant as one value, that of `key`.
    pub(super) fn cut_by_comma(&mut self, first: &Node, last: &Node, key: Option<&str>) {
        let span = self.span(first).to(self.span(last));
        let whole =
            self.source.text.get(span.start as usize..span.end as usize).unwrap_or_default();
        let pointed = whole.replace(',', ".");
        let hint = if let Some(key @ ("values" | "tags" | "salience" | "window")) = key {
            format!("put it in square brackets: `{key}: [{}]`", shortened(whole, 80))
        } else if number(&pointed).is_some() {
            format!(
                "write a fraction as `{pointed}`, and thousands as `{}`",
                whole.replace(',', "")
            )
        } else {
            quoting_hint(whole)
        };
        self.error("syntax", span, "inside `{ }` or `[ ]`, a comma cuts this in two", hint);
    }

    pub(super) fn lacks_colon(&self, entry: &Entry) -> bool {
        entry.value.plain() == Some("")
            && self.after(&entry.key).trim_start().starts_with([',', '}', '#'])
    }

    pub(super) fn repeated(&mut self, name: &str, span: Span, first: Span) {
        let message = format!("`{name}` is given twice");
        let hint = if name == "id" {
            "if this begins a new item of the list, put `- ` before it"
        } else {
            "keep one of them, or join the two"
        };
        let fault = Diagnostic::error("duplicate-key", span, message, hint);
        self.diagnostics.push(fault.see(first, "it is first given here"));
    }

    /// The value of a key that must be there.
    pub(super) fn required<'n>(&mut self, fields: &Fields<'n>, name: &str) -> Option<&'n Node<'n>> {
        if !fields.has(name) {
            self.missing(fields, &format!("`{name}`"));
        }
        fields.get(name)
    }

    pub(super) fn missing(&mut self, fields: &Fields, what: &str) {
        if !fields.has_unknown {
            let Keys { owner, example, .. } = fields.keys;
            self.error(
                "missing-key",
                fields.span,
                format!("{owner} needs {what}"),
                format!("add it, as in `{example}`"),
            );
        }
    }

    /// The `id`, or a stand-in that lets the rest be checked.
    pub(super) fn id(&mut self, fields: &Fields) -> Name {
        if !fields.has("id") {
            self.missing(fields, "an `id`");
        }
        fields.get("id").and_then(|id| self.name(id, "id")).unwrap_or_else(|| {
            self.nameless += 1;
            Name::new(format!("(no id {})", self.nameless), fields.span)
        })
    }

    /// Reports the two keys if both are given.
    #[inline(always)]
    pub(super) fn apart(&mut self, fields: &Fields, one: &str, other: &str, hint: &str) {
        if let Some(one) = fields.given(one)
            && let Some(other) = fields.given(other)
        {
            self.at_odds(one, other, hint);
        }
    }

    fn at_odds(&mut self, one: &Field, other: &Field, hint: &str) {
        // A misspelt key has had its error.
        if one.is_exact && other.is_exact {
            let (first, second) = if one.key < other.key { (one, other) } else { (other, one) };
            let message = format!("`{}` does not go with `{}`", second.name, first.name);
            let fault = Diagnostic::error("conflict", second.key, message, hint);
            self.diagnostics.push(fault.see(first.key, format!("`{}` is given here", first.name)));
        }
    }

    /// Reports the key if it is given, since it has no meaning without `other`.
    pub(super) fn only_with(&mut self, fields: &Fields, name: &str, other: &str) {
        if let Some(field) = fields.given(name).filter(|field| field.is_exact) {
            let message = format!("`{name}` only goes with `{other}`");
            self.error(
                "conflict",
                field.key,
                message,
                format!("use it with `{other}`, or remove it"),
            );
        }
    }

    /// The entries of a map whose keys are the writer's own names, each name once.
    pub(super) fn named<'n>(
        &mut self,
        node: &'n Node<'n>,
        key: &str,
        example: &str,
    ) -> Vec<(Name, &'n Node<'n>)> {
        let Shape::Map(entries) = &node.shape else {
            let message = format!("`{key}` takes names, each with a colon and no dash");
            self.error(
                "wrong-shape",
                self.span(node),
                message,
                format!("for example, `{key}: {example}`"),
            );
            self.is_whole = false;
            return Vec::new();
        };
        let mut seen = FxHashMap::default();
        let mut named = Vec::with_capacity(entries.len());
        for entry in entries {
            let Some(name) = self.name(&entry.key, key) else {
                continue;
            };
            if self.lacks_colon(entry) {
                let hint = format!(
                    "write a colon, a space and a value after each name, as in `{example}`; a fraction takes a point, and text with a comma takes quotes"
                );
                self.error("wrong-shape", name.span, format!("`{}` has no value", name.text), hint);
                self.is_whole = false;
                continue;
            }
            match *seen.entry(name.text.clone()).or_insert((named.len(), name.span)) {
                (position, first) if position < named.len() => {
                    self.repeated(&name.text, name.span, first)
                }
                _ => named.push((name, &entry.value)),
            }
        }
        named
    }

    /// The items of a list of maps. Where it is something else, names may have been lost.
    pub(super) fn items<'n>(
        &mut self,
        node: &'n Node<'n>,
        key: &str,
        keys: &Keys,
    ) -> &'n [Node<'n>] {
        if let Shape::List(items) = &node.shape {
            return items;
        }
        let hint = format!("begin each item with a dash, as in `- {}`", keys.example);
        self.error("wrong-shape", self.span(node), format!("`{key}` takes a list"), hint);
        match &node.shape {
            // One item that only lacks its dash.
            Shape::Map(entries)
                if entries
                    .iter()
                    .all(|entry| entry.key.text().and_then(|key| keys.find(key)).is_some())
                    && !entries.is_empty() =>
            {
                node.one_or_more()
            }
            _ => {
                self.is_whole &=
                    !matches!(key, "cards" | "nodes" | "endings" | "chapters" | "beats");
                &[]
            }
        }
    }
}
