//! Reads `entities`. A field that can change becomes the quality `entity.field`.

use rustc_hash::FxHashMap;
use storydeck_engine::Value;
use storydeck_engine::internal::model::{
    Content, Entity, Expr, ExprKind, Field, Kind, Name, Origin, Quality,
};

use super::nodes::content_of;
use super::spec::{Holds, Spec, Type};
use super::{hint_among, peek};
use crate::Source;
use crate::native::fields::Fields;
use crate::native::keys::{Keys, typed as keys};
use crate::native::{Reader, values};
use crate::tree::{Node, Shape};

/// These need no declaring, and until they are declared they take any fields.
const OPEN_TYPES: [&str; 4] = ["character", "item", "place", "action"];
/// What a field that points to an entity holds while it points to none.
const NOBODY: &str = "none";
const MAX_INSTANCES: u32 = 1000;
const MAX_ENTITIES: usize = 100_000;
/// One that is chosen from a list counts once for each option.
const MAX_FIELDS: usize = 2_000_000;

/// The deck's entities, known by name before anything else is read.
#[derive(Default)]
pub(super) struct Cast {
    pub(super) ids: Vec<Name>,
    pub(super) places: FxHashMap<Box<str>, usize>,
    /// The places of the entities of each type, each tag, and each entry that has instances.
    pub(super) groups: FxHashMap<Box<str>, Vec<usize>>,
    fields: usize,
}

/// One entry of `entities`.
pub(super) struct Entry<'n, 'a> {
    source: Source<'a>,
    node: &'n Node<'n>,
    /// Its own, or those of its instances.
    ids: Vec<Name>,
}

impl Cast {
    pub(super) fn group_names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.groups.keys().map(|name| &**name).collect();
        names.sort_unstable();
        names
    }
}

impl<'a> Reader<'a> {
    /// Notes each entity's id and groups, which fields anywhere may name.
    pub(super) fn name_entities<'n>(
        &mut self,
        maps: &'n [(Source<'a>, Node<'a>)],
    ) -> Vec<Entry<'n, 'a>> {
        let mut entries = Vec::new();
        for (source, map) in maps {
            self.source = *source;
            for (id, node) in self.named(map, "entities", "{mara: {type: character, name: Mara}}") {
                let instances = peek(node, "instances").map(|it| self.instances(it, &id));
                let mut groups =
                    peek(node, "tags").map_or_else(Vec::new, |it| self.names(it, "tags"));
                groups.iter_mut().for_each(crate::native::cards::strip_hash);
                groups.extend(peek(node, "type").and_then(|kind| self.name(kind, "type")));
                groups.extend(instances.is_some().then(|| id.clone()));
                let mut ids = instances.unwrap_or_else(|| vec![id.clone()]);
                if self.typed.cast.ids.len() + ids.len() > MAX_ENTITIES {
                    let hint = "keep those that the story never names in the game's own files";
                    self.error("limit", id.span, "this deck has more than 100,000 entities", hint);
                    self.is_whole = false;
                    return Vec::new();
                }
                ids.retain(|id| self.enrol(id, &groups));
                entries.push(Entry { source: *source, node, ids });
            }
        }
        entries
    }

    /// A count, or a list of ids.
    fn instances(&mut self, node: &Node, of: &Name) -> Vec<Name> {
        if !is_count(node) {
            return self.names(node, "instances");
        }
        let count = self.count(node, "instances", 1);
        if count > Some(MAX_INSTANCES) {
            let hint = "count the rest with a quality";
            self.error("limit", self.span(node), "an entity has at most 1,000 instances", hint);
        }
        let count = count.unwrap_or(1).min(MAX_INSTANCES);
        (1..=count).map(|number| instance(of, number)).collect()
    }

    fn enrol(&mut self, id: &Name, groups: &[Name]) -> bool {
        let cast = &mut self.typed.cast;
        if let Some(first) = cast.places.get(&id.text).map(|&first| cast.ids[first].span) {
            self.repeated(&id.text, id.span, first);
            return false;
        }
        let place = cast.ids.len();
        cast.places.insert(id.text.clone(), place);
        cast.ids.push(id.clone());
        for group in groups {
            let members = cast.groups.entry(group.text.clone()).or_default();
            members.extend((members.last() != Some(&place)).then_some(place));
        }
        if id.text.contains('.') || matches!(&*id.text, NOBODY | "turn") {
            let message = format!("an entity cannot be called `{}`", id.text);
            let hint = "`none` and `turn` are taken, and a point stands before a field; rename it";
            self.error("reserved-name", id.span, message, hint);
        }
        true
    }

    pub(super) fn entity(&mut self, entry: &Entry<'_, 'a>) {
        self.source = entry.source;
        let Some(kind) = peek(entry.node, "type").and_then(|kind| self.name(kind, "type")) else {
            let keys = Keys::plain("an entity", "{type: character, name: Mara}", &keys::ENTITY);
            match entry.node.shape {
                Shape::Map(_) => {
                    let hint = format!("add one of {}, or one of your own", OPEN_TYPES.join(", "));
                    let span = entry.ids.first().map_or(self.span(entry.node), |id| id.span);
                    self.error("missing-key", span, "an entity needs a `type`", hint);
                }
                _ => drop(self.fields(entry.node, &keys)),
            }
            self.is_whole = false;
            return;
        };
        let declared = self.typed.types.get(&kind.text).cloned();
        if declared.is_none() && !OPEN_TYPES.contains(&&*kind.text) {
            self.no_such_type(&kind, &OPEN_TYPES);
        }
        let codes = match (&declared, &entry.node.shape) {
            (Some(declared), _) => self.codes_for_entities(declared, &kind),
            (None, Shape::Map(entries)) => {
                // A key with no colon is a piece of the value before it, cut off by a comma.
                let whole = entries.iter().filter(|entry| !self.lacks_colon(entry));
                whole.filter_map(|entry| entry.key.text()).filter(|key| !is_reserved(key)).collect()
            }
            (None, _) => Vec::new(),
        };
        let own: Vec<_> = keys::ENTITY.into_iter().chain(codes.iter().copied()).collect();
        let owner = format!("an entity of type `{}`", kind.text);
        let keys = Keys::plain(&owner, "{type: character, name: Mara}", &own);
        let Some(given) = self.fields(entry.node, &keys) else { return };
        let is_counted = given.get("instances").is_some_and(is_count);
        if !is_counted {
            let hint = "saves know each by its own id; declare the renamed one by itself";
            self.apart(&given, "instances", "formerly", hint);
        }
        let (name, formerly) = (self.text(&given, "name"), self.formerly(&given));
        let fields = match &declared {
            Some(declared) => self.declared_fields(declared, &given),
            None => codes.iter().filter_map(|code| self.open_field(code, &given)).collect(),
        };
        for (number, id) in (1..).zip(&entry.ids) {
            let fields = fields.iter().filter_map(|field| self.own_field(id, field)).collect();
            let formerly = match is_counted {
                true => formerly.iter().map(|old| instance(old, number)).collect(),
                false if number == 1 => formerly.clone(),
                false => Vec::new(),
            };
            let (id, kind, name) = (id.clone(), kind.text.clone(), name.clone());
            self.model.entities.push(Entity { id, kind, name, formerly, fields });
        }
    }

    fn codes_for_entities<'t>(&mut self, declared: &'t Type, used: &Name) -> Vec<&'t str> {
        let (unfit, fit): (Vec<_>, Vec<_>) =
            declared.fields.iter().partition(|it| it.is_repeater() || is_reserved(&it.code));
        for spec in unfit {
            let (message, hint) = match spec.is_repeater() {
                true => (
                    "an entity cannot have rows",
                    "use a field of kind `entities`, `items` or `data`",
                ),
                false => ("every entity has this key already", "remove the field, or rename it"),
            };
            let span = if spec.is_ready_made() { used.span } else { spec.span };
            self.error("conflict", span, message, hint);
        }
        fit.into_iter().map(|spec| &*spec.code).collect()
    }

    fn declared_fields(&mut self, declared: &Type, given: &Fields) -> Vec<Held> {
        let contents = self.contents(&declared.fields, &[given]);
        let field = |spec: &Spec| {
            let span = given.get(&spec.code).map_or(spec.span, |node| self.span(node));
            let content = content_of(&contents, &spec.code).cloned();
            let mut quality = Quality::new(Name::new(spec.code.clone(), span), Kind::Whole);
            let is_link = matches!(spec.kind, Holds::Entity(_));
            match &spec.kind {
                Holds::Number(Some(bounds)) => {
                    quality = Quality { name: quality.name, ..(**bounds).clone() }
                }
                Holds::Number(None) => {}
                Holds::Flag => quality.kind = Kind::Flag,
                Holds::Code => quality.kind = Kind::Text,
                Holds::Select(options) => quality.kind = Kind::Listed(options.clone()),
                Holds::Entity(of) => {
                    quality.kind = Kind::Listed(self.candidates(of.as_ref(), span))
                }
                _ => return content.map(|content| Held::Fixed(Field::new(&spec.code, content))),
            }
            (quality.hidden, quality.external) = (spec.is_hidden, spec.is_external);
            quality.formerly.clone_from(&spec.formerly);
            let is_pointed =
                given.get(&spec.code).and_then(Node::text).is_some_and(|it| it.contains('.'));
            match content {
                Some(Content::Value(Expr { kind: ExprKind::Number(start), .. })) => {
                    if is_pointed || start.fract() != 0.0 {
                        quality.kind = Kind::Decimal;
                    }
                    quality.start = start.into();
                }
                Some(Content::Condition(Expr { kind: ExprKind::Flag(start), .. })) => {
                    quality.start = start.into()
                }
                Some(Content::Value(start))
                    if matches!(spec.kind, Holds::Number(_))
                        && let Some(start) = self.knobs.of(&start) =>
                {
                    if !start.is_whole {
                        quality.kind = Kind::Decimal;
                    }
                    quality.start = start.value.into();
                }
                Some(Content::Value(is) | Content::Condition(is)) => {
                    quality.kind = Kind::Derived(is)
                }
                Some(Content::Code(start) | Content::Entity(Name { text: start, .. })) => {
                    quality.start = Value::from(&*start)
                }
                _ => {}
            }
            Some(Held::Changing { quality: Box::new(quality), is_link })
        };
        declared.fields.iter().filter_map(field).collect()
    }

    /// A field that no type declares is read as a quality is, or else as a list.
    fn open_field(&mut self, code: &str, given: &Fields) -> Option<Held> {
        let node = given.get(code)?;
        let Shape::List(items) = &node.shape else {
            let quality = Box::new(self.quality(Name::new(code, self.span(node)), node));
            return Some(Held::Changing { quality, is_link: false });
        };
        let is_entity =
            |it: &Node| it.text().is_some_and(|id| self.typed.cast.places.contains_key(id));
        let kind = match (
            items.iter().any(|it| peek(it, "item").is_some()),
            items.iter().any(is_entity),
        ) {
            (true, _) => Holds::Items(None),
            (_, true) => Holds::Entities(None),
            _ => Holds::Data,
        };
        Some(Held::Fixed(Field::new(code, self.content(&Spec::new(code, kind), node)?)))
    }

    /// Declares one entity's copy of a field.
    fn own_field(&mut self, id: &Name, field: &Held) -> Option<Field> {
        let (quality, is_link) = match field {
            Held::Fixed(field) => return Some(field.clone()),
            Held::Changing { quality, is_link } => (quality, *is_link),
        };
        let Name { text: code, span } = &quality.name;
        self.typed.cast.fields += if let Kind::Listed(all) = &quality.kind { all.len() } else { 1 };
        if self.typed.cast.fields > MAX_FIELDS {
            if std::mem::take(&mut self.is_whole) {
                let message = "the entities' fields, with all their options, pass 2,000,000";
                let hint = "use fewer instances, and narrow `entity` fields, as in `of: place`";
                self.error("limit", *span, message, hint);
            }
            return None;
        }
        let dotted = |code: &Name| Name::new(format!("{}.{}", id.text, code.text), code.span);
        let (name, formerly) =
            (dotted(&quality.name), quality.formerly.iter().map(dotted).collect());
        let read = Expr::new(ExprKind::Name(name.text.clone()), *span);
        self.model.qualities.push(Quality {
            name,
            origin: Origin::Field,
            formerly,
            ..(**quality).clone()
        });
        Some(Field::new(code, if is_link { Content::EntityBy(read) } else { Content::Value(read) }))
    }

    /// What a field may point to.
    fn candidates(&self, of: Option<&Name>, span: storydeck_engine::Span) -> Vec<Name> {
        let cast = &self.typed.cast;
        let mut all = vec![Name::new(NOBODY, span)];
        match of {
            _ if cast.fields > MAX_FIELDS => {}
            Some(of) => all.extend(
                cast.groups.get(&of.text).into_iter().flatten().map(|&at| cast.ids[at].clone()),
            ),
            None => all.extend(cast.ids.iter().cloned()),
        }
        all
    }

    /// Whether this is a type or a tag of some entity. It is reported if it is not.
    pub(super) fn is_group(&mut self, name: &Name) -> bool {
        let cast = &self.typed.cast;
        let is_known = cast.groups.contains_key(&name.text) || OPEN_TYPES.contains(&&*name.text);
        if !is_known {
            let message = format!("no entity has the type or tag `{}`", name.text);
            let hint =
                hint_among(&name.text, "types and tags in use", cast.group_names().into_iter());
            self.error("bad-value", name.span, message, hint);
        }
        is_known
    }

    /// The entity that a field names, if it is one that the field takes.
    pub(super) fn member(&mut self, name: Name, of: Option<&Name>, key: &str) -> Option<Name> {
        let name = self.typed.bound(name);
        let cast = &self.typed.cast;
        let (code, message, hint) = match (cast.places.get(&name.text), of) {
            (None, _) if &*name.text == NOBODY => return None,
            (None, _) => {
                let first = cast.groups.get(&name.text).map(|members| &cast.ids[members[0]].text);
                let near = storydeck_engine::internal::nearest(
                    &name.text,
                    cast.ids.iter().take(2000).map(|it| &*it.text),
                );
                let hint = match (first, near) {
                    (Some(first), _) => {
                        format!("that stands for several; name one, such as `{first}`")
                    }
                    (_, Some(near)) => format!("did you mean `{near}`?"),
                    _ => {
                        let kind = of.map_or("item", |of| &of.text);
                        format!(
                            "declare it under `entities`, as in `{}: {{type: {kind}}}`",
                            name.text
                        )
                    }
                };
                ("unknown-name", format!("there is no entity called `{}`", name.text), hint)
            }
            (Some(place), Some(of))
                if cast
                    .groups
                    .get(&of.text)
                    .is_none_or(|all| all.binary_search(place).is_err()) =>
            {
                let message = format!("`{key}` takes `{}`, and `{}` is none", of.text, name.text);
                (
                    "wrong-kind",
                    message,
                    format!("name one with that type or tag, or give it to `{}`", name.text),
                )
            }
            _ => return Some(name),
        };
        self.error(code, name.span, message, hint);
        None
    }
}

/// A field, before it is given to an entity or to each of its instances.
enum Held {
    Fixed(Field),
    /// The quality is still named by the field's code alone.
    Changing {
        quality: Box<Quality>,
        is_link: bool,
    },
}

fn is_count(instances: &Node) -> bool {
    instances.text().and_then(values::number).is_some()
}

fn instance(of: &Name, number: u32) -> Name {
    Name::new(format!("{}_{number}", of.text), of.span)
}

fn is_reserved(key: &str) -> bool {
    keys::ENTITY.iter().any(|own| own.eq_ignore_ascii_case(key))
}
