//! Reads `types`.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::Diagnostic;
use storydeck_engine::internal::model::{Kind, Name, Quality};

use super::hint_among;
use super::ready_made::Ready;
use super::spec::{Holds, Spec, Type};
use crate::native::fields::Fields;
use crate::native::keys::{story::BEATS, typed as keys};
use crate::native::{Reader, values};
use crate::tree::{Node, Shape};

/// Keys are looked up one by one, so this keeps reading a node quick.
const MAX_FIELDS: usize = 200;

pub(super) const KINDS: [&str; 17] = [
    "text",
    "number",
    "flag",
    "select",
    "code",
    "media",
    "speaker",
    "entity",
    "entities",
    "variable",
    "variables",
    "point",
    "rectangle",
    "items",
    "data",
    "rows",
    "condition",
];

/// What other tools call the kinds, and what to write instead.
const OTHER_WORDS: [(&[&str], &str); 7] = [
    (&["string", "str"], "`text` for what a player reads, or `code` for what only the game does"),
    (&["int", "integer", "float", "decimal"], "`number`"),
    (&["bool", "boolean"], "`flag`"),
    (&["enum", "choice"], "its options, as in `[calm, angry]`"),
    (&["image", "picture", "sound", "audio"], "`media`"),
    (&["list", "array", "repeater"], "`entities`, `items`, or its rows: `{rows: {text: text}}`"),
    (&["character", "place", "item"], "`entity`, or to narrow it, `{kind: entity, of: place}`"),
];

/// The keys of a field that only some kinds take.
const ONLY_FOR: [(&[&str], &[&str]); 6] = [
    (&["options"], &["select"]),
    (&["of"], &["entity", "entities"]),
    (&["on"], &["point", "rectangle"]),
    (&["capacity", "columns"], &["items"]),
    (&["rows", "conversation"], &["rows"]),
    (&["min", "max", "decimal", "levels"], &["number"]),
];

impl Reader<'_> {
    pub(super) fn types(&mut self, node: &Node) {
        for (id, node) in self.named(node, "types", "{sign: {fields: {text: text}}}") {
            if let Some(first) = self.typed.types.get(&id.text).map(|first| first.id.span) {
                self.repeated(&id.text, id.span, first);
                continue;
            }
            let is_beat = BEATS.iter().any(|&(kind, _)| *kind == *id.text);
            if is_beat || Ready::named(&id.text).is_some() {
                let message = format!("storydeck has a type of its own called `{}`", id.text);
                let hint = match is_beat {
                    true => "it is a kind of beat; call yours something else".into(),
                    false => format!("call yours something else, with `like: {}`", id.text),
                };
                self.error("reserved-name", id.span, message, hint);
            }
            let declared = self.declared(id, node);
            self.add_type(declared);
        }
    }

    fn add_type(&mut self, declared: Type) {
        self.model.types.push(declared.public());
        self.model.declared_fields.extend(declared.declared_fields());
        self.typed.types.insert(declared.id.text.clone(), Rc::new(declared));
    }

    /// A declared or ready-made type.
    pub(super) fn type_named(&mut self, id: &str) -> Option<Rc<Type>> {
        let ready = Ready::named(id).filter(|_| !self.typed.types.contains_key(id));
        let id = ready.map_or(id, |ready| ready.id());
        if let Some(ready) = ready.filter(|_| !self.typed.types.contains_key(id)) {
            self.add_type(ready.declared());
        }
        self.typed.types.get(id).cloned()
    }

    /// Reports a type that is neither declared nor among those `given`.
    pub(super) fn no_such_type(&mut self, id: &Name, given: &[&str]) {
        let own = self.model.types.iter().map(|it| &*it.id).filter(|id| Ready::named(id).is_none());
        let mut hint = hint_among(&id.text, "types", given.iter().copied().chain(own));
        if !hint.ends_with('?') {
            hint.push_str("; declare any other under `types`");
        }
        self.error("bad-value", id.span, format!("there is no type called `{}`", id.text), hint);
    }

    fn declared(&mut self, id: Name, node: &Node) -> Type {
        let blank = Type { name: id.text.to_string(), id, ..Type::default() };
        let Some(fields) = (!node.is_null()).then(|| self.fields(node, &keys::TYPE)).flatten()
        else {
            self.is_whole &= node.is_null();
            return blank;
        };
        self.is_whole &= !fields.has_unknown();
        let like = fields.get("like").and_then(|like| {
            let like = self.one_of(like, "like", Ready::ALL.iter().map(|ready| ready.id()));
            self.is_whole &= like.is_some();
            Ready::named(like?)
        });
        let mut declared = Type {
            name: self.word(&fields, "name").map_or(blank.name, String::from),
            like,
            fields: like.map_or_else(Vec::new, |ready| ready.declared().fields),
            exits: fields.get("exits").map_or_else(Vec::new, |exits| self.names(exits, "exits")),
            id: blank.id,
        };
        if like.is_some_and(|ready| !ready.exit_keys().contains(&"exits")) {
            self.apart(&fields, "like", "exits", "that type brings its own exits; remove `exits`");
        }
        for spec in fields.get("fields").map_or_else(Vec::new, |it| self.specs(it, "fields", 0)) {
            self.adopt(spec, &mut declared);
        }
        fields.get("silent").into_iter().for_each(|silent| self.silence(silent, &mut declared));
        self.settle_pictures(&mut declared);
        self.check_repeaters(&declared);
        declared
    }

    /// Adds a field. One that replaces a ready-made field keeps the part that that plays.
    fn adopt(&mut self, mut spec: Spec, declared: &mut Type) {
        let Some(old) = declared.fields.iter_mut().find(|old| old.code == spec.code) else {
            return declared.fields.push(spec);
        };
        if std::mem::discriminant(&old.kind) != std::mem::discriminant(&spec.kind) {
            let like = declared.like.map_or("", Ready::id);
            let message = format!("`{like}` has a field `{}` of another kind", spec.code);
            let hint = "give yours another name, or the same kind";
            return self.error("conflict", spec.span, message, hint);
        }
        if let (Holds::Rows { fields, is_conversation }, Holds::Rows { is_conversation: was, .. }) =
            (&mut spec.kind, &old.kind)
        {
            *is_conversation |= was;
            for given in old.inner() {
                if !fields.iter().any(|new| new.role == given.role)
                    && let Some(new) = fields.iter_mut().find(|new| new.code == given.code)
                {
                    new.role = new.role.take().or_else(|| given.role.clone());
                }
            }
        }
        *old = Spec { is_silent: old.is_silent, role: spec.role.or(old.role.take()), ..spec };
    }

    fn silence(&mut self, node: &Node, declared: &mut Type) {
        if let Some(is_silent) = node.plain().and_then(values::flag) {
            return declared.fields.iter_mut().for_each(|spec| spec.is_silent = is_silent);
        }
        for Name { text, span } in self.names(node, "silent") {
            match declared.fields.iter_mut().find(|spec| spec.code == text) {
                Some(spec) => spec.is_silent = true,
                None => {
                    let hint =
                        hint_among(&text, "fields", declared.fields.iter().map(|it| &*it.code));
                    let message = format!("`{}` has no field called `{text}`", declared.id.text);
                    self.error("bad-value", span, message, hint);
                }
            }
        }
    }

    /// The fields of a type, or of a repeater that stands `depth` deep.
    fn specs(&mut self, node: &Node, key: &str, depth: usize) -> Vec<Spec> {
        let named = self.named(node, key, "{text: text, miles: number}");
        if let Some((extra, _)) = named.get(MAX_FIELDS) {
            let message = format!("there are more than {MAX_FIELDS} fields here");
            self.error(
                "limit",
                extra.span,
                message,
                "put some of them in a repeater, or in `data`",
            );
            self.is_whole = false;
            return Vec::new();
        }
        let (mut specs, mut seen) = (Vec::new(), FxHashMap::default());
        for (code, node) in named {
            // Keys are read in any letter case.
            if let Some(first) = seen.insert(code.text.to_ascii_lowercase(), code.span) {
                self.repeated(&code.text, code.span, first);
            } else if depth > 0 && code.text.eq_ignore_ascii_case("id") {
                let hint = "every row may have an `id` of its own; call the field something else";
                self.error("reserved-name", code.span, "a row's field cannot be `id`", hint);
            } else if let Some(spec) = self.spec(&code, node, depth) {
                specs.push(spec);
            } else {
                // Every use of it would be reported.
                self.is_whole = false;
            }
        }
        specs
    }

    fn spec(&mut self, code: &Name, node: &Node, depth: usize) -> Option<Spec> {
        let blank = |kind| Spec { span: code.span, ..Spec::new(&code.text, kind) };
        match node.shape {
            Shape::Map(_) => {}
            Shape::List(_) => return self.select(Some(node), code).map(blank),
            _ => {
                return self
                    .kind_of_field(node)
                    .and_then(|kind| self.plain_kind(kind, code))
                    .map(blank);
            }
        }
        let fields = self.fields(node, &keys::FIELD)?;
        let implied = ONLY_FOR.iter().find(|(keys, _)| keys.iter().any(|key| fields.has(key)));
        let kind = match (fields.get("kind"), implied) {
            (Some(kind), _) => self.kind_of_field(kind)?,
            (None, Some((_, [only]))) => only,
            (None, _) => {
                self.missing(&fields, "a `kind`");
                return None;
            }
        };
        for (keys, kinds) in ONLY_FOR.iter().filter(|(_, kinds)| !kinds.contains(&kind)) {
            keys.iter()
                .for_each(|key| self.only_with(&fields, key, &format!("kind: {}", kinds[0])));
        }
        let mut spec = blank(self.full_kind(kind, code, &fields, depth)?);
        let mut flag = |key| self.flag(&fields, key) == Some(true);
        (spec.is_required, spec.is_hidden, spec.is_external) =
            (flag("required"), flag("hidden"), flag("external"));
        spec.formerly = self.formerly(&fields);
        spec.role = fields.get("role").and_then(|it| self.name(it, "role")).map(|it| it.text);
        self.apart(&fields, "rows", "default", "give the defaults to the fields of its rows");
        spec.default = fields.get("default").and_then(|default| self.content(&spec, default));
        Some(spec)
    }

    fn kind_of_field(&mut self, node: &Node) -> Option<&'static str> {
        let written = node.text().unwrap_or_default().trim();
        let is_it = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(written));
        let Some((_, meant)) = OTHER_WORDS.iter().find(|(words, _)| is_it(words)) else {
            return self.one_of(node, "kind", KINDS.into_iter());
        };
        let message = format!("there is no kind of field called `{written}`");
        self.error("bad-value", self.span(node), message, format!("write {meant}"));
        None
    }

    fn select(&mut self, options: Option<&Node>, code: &Name) -> Option<Holds> {
        let mut options = options.map_or(Vec::new(), |it| self.names(it, "options"));
        let mut seen = FxHashSet::default();
        options.retain(|option| seen.insert(option.text.clone()));
        if options.is_empty() {
            self.plain_kind("select", code)
        } else {
            Some(Holds::Select(options))
        }
    }

    /// A kind that is given by its name alone.
    fn plain_kind(&mut self, kind: &str, code: &Name) -> Option<Holds> {
        Some(match kind {
            "text" => Holds::Text,
            "number" => Holds::Number(None),
            "flag" | "condition" => Holds::Flag,
            "code" => Holds::Code,
            "media" => Holds::Media,
            "speaker" => Holds::Speaker,
            "entity" => Holds::Entity(None),
            "entities" => Holds::Entities(None),
            "variable" => Holds::Variable,
            "variables" => Holds::Variables,
            "point" => Holds::Point(Name::new("", code.span)),
            "rectangle" => Holds::Rectangle(Name::new("", code.span)),
            "items" => Holds::Items(None),
            "data" => Holds::Data,
            _ => {
                let (lack, example) = match kind {
                    "select" => ("options", "{options: [calm, angry]}"),
                    _ => ("fields for its rows", "{rows: {text: text}}"),
                };
                let message = format!("`{}` has no {lack}", code.text);
                let hint = format!("list them, as in `{}: {example}`", code.text);
                self.error("missing-key", code.span, message, hint);
                return None;
            }
        })
    }

    fn full_kind(&mut self, kind: &str, code: &Name, it: &Fields, depth: usize) -> Option<Holds> {
        let mut name = |key| self.name(it.get(key)?, key);
        let (of, on) = (name("of"), name("on"));
        Some(match (kind, on) {
            ("entity", _) => Holds::Entity(of.filter(|of| self.is_group(of))),
            ("entities", _) => Holds::Entities(of.filter(|of| self.is_group(of))),
            ("point", Some(on)) => Holds::Point(on),
            ("rectangle", Some(on)) => Holds::Rectangle(on),
            ("items", _) => Holds::Items(self.grid(it)),
            ("number", _) => {
                let mut quality = Quality::new(code.clone(), Kind::Whole);
                self.numeric(it, &mut quality);
                self.levels(it, &mut quality);
                Holds::Number(Some(Box::new(quality)))
            }
            ("select", _) => self.select(it.get("options"), code)?,
            ("rows", _) if depth >= 2 => {
                let message = format!("`{}` is a repeater in a repeater in a repeater", code.text);
                let hint = "repeaters go only one level inside another; use a `data` field here";
                self.error("limit", code.span, message, hint);
                return None;
            }
            ("rows", _) if let Some(rows) = it.get("rows") => Holds::Rows {
                fields: self.specs(rows, "rows", depth + 1),
                is_conversation: self.flag(it, "conversation") == Some(true),
            },
            _ => self.plain_kind(kind, code)?,
        })
    }

    fn grid(&mut self, fields: &Fields) -> Option<[u32; 2]> {
        if !fields.has("capacity") {
            self.only_with(fields, "columns", "capacity");
        }
        let mut count = |key| self.count(fields.get(key)?, key, 1);
        let (capacity, columns) = (count("capacity")?, count("columns"));
        Some([capacity, columns.unwrap_or(capacity)])
    }

    /// Gives each point and rectangle its picture, which needs no naming if there is only one.
    fn settle_pictures(&mut self, declared: &mut Type) {
        let media = declared.fields.iter().filter(|spec| matches!(spec.kind, Holds::Media));
        let pictures: Vec<_> = media.map(|spec| spec.code.clone()).collect();
        let mut waiting: Vec<_> = declared.fields.iter_mut().collect();
        while let Some(spec) = waiting.pop() {
            match (&mut spec.kind, &pictures[..]) {
                (Holds::Rows { fields, .. }, _) => waiting.extend(fields),
                (Holds::Point(on) | Holds::Rectangle(on), [only]) if on.text.is_empty() => {
                    on.text = only.clone()
                }
                (Holds::Point(on) | Holds::Rectangle(on), _) if !pictures.contains(&on.text) => {
                    let message = format!("`{}` is placed on no picture of this type", spec.code);
                    let hint = match pictures.first() {
                        Some(first) => format!("name a `media` field, as in `on: {first}`"),
                        None => "add a field to the type for it, as in `picture: media`".into(),
                    };
                    self.error("bad-value", on.span, message, hint);
                }
                _ => {}
            }
        }
    }

    /// A game asks for rows by their repeater's code alone, and for a role by its name.
    fn check_repeaters(&mut self, declared: &Type) {
        let (mut codes, mut roles) = (FxHashMap::default(), FxHashSet::default());
        for (outer, spec) in declared.all_fields() {
            if spec.is_repeater()
                && let Some(other) = codes.insert(&spec.code, spec.span)
            {
                let message = format!("this type has two repeaters called `{}`", spec.code);
                let hint = "a game asks for rows by that name; rename one of them";
                let span = spec.span.max(other);
                self.diagnostics.push(Diagnostic::error("repeated-id", span, message, hint));
            }
            let Some(role) = spec.role.as_deref() else { continue };
            let is_time = matches!(role, "start" | "duration" | "length" | "pause");
            if is_time && !matches!(spec.kind, Holds::Number(_)) {
                let message = format!("only a number can be the `{role}`");
                self.error("wrong-kind", spec.span, message, "give it `kind: number`");
            }
            // A field of the deck's own takes the role from a ready-made one.
            if !spec.is_ready_made() && !roles.insert((outer.map(|it| &it.code), role)) {
                let message = format!("another field already has the role `{role}`");
                self.error("conflict", spec.span, message, "keep the role on one of them");
            }
            if let Some(lane) = outer.filter(|_| role == "duration")
                && !lane.inner().iter().any(|it| it.role.as_deref() == Some("start"))
            {
                let message = format!("the lane `{}` has a duration but no start", lane.code);
                let hint = "add a field to its rows, as in `start: {kind: number, role: start}`";
                self.error("missing-key", lane.span, message, hint);
            }
        }
    }
}
