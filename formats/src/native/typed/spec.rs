//! A type as it is declared: what its nodes and entities are checked against.

use storydeck_engine::internal::model::{Content, DeclaredField, Name, Quality};
use storydeck_engine::{NodeType, Role, Span};

use super::ready_made::Ready;

#[derive(Clone, Default)]
pub(super) struct Type {
    pub(super) id: Name,
    pub(super) name: String,
    pub(super) like: Option<Ready>,
    pub(super) fields: Vec<Spec>,
    /// The only exits that its nodes may have, in the order in which they are tried. Empty for any.
    pub(super) exits: Vec<Name>,
}

/// One field of a type, or of a repeater's rows.
#[derive(Clone)]
pub(super) struct Spec {
    pub(super) code: Box<str>,
    pub(super) span: Span,
    pub(super) kind: Holds,
    pub(super) is_required: bool,
    pub(super) default: Option<Content>,
    /// A plain dialogue box leaves it out.
    pub(super) is_silent: bool,
    /// Silent, and as a quality never listed.
    pub(super) is_hidden: bool,
    /// On an entity, the game writes it.
    pub(super) is_external: bool,
    /// On an entity, what older saves call it.
    pub(super) formerly: Vec<Name>,
    pub(super) role: Option<Box<str>>,
}

/// What a field takes.
#[derive(Clone)]
pub(super) enum Holds {
    Text,
    /// With the bounds and levels that it has as a quality.
    Number(Option<Box<Quality>>),
    Flag,
    Select(Vec<Name>),
    Code,
    Media,
    Speaker,
    /// Of this type or tag, if one is given.
    Entity(Option<Name>),
    Entities(Option<Name>),
    Variable,
    Variables,
    /// On the picture in the field with this code.
    Point(Name),
    Rectangle(Name),
    /// With the capacity and columns of a grid.
    Items(Option<[u32; 2]>),
    Data,
    Rows {
        fields: Vec<Spec>,
        is_conversation: bool,
    },
}

impl Spec {
    pub(super) fn new(code: &str, kind: Holds) -> Self {
        Self {
            code: code.into(),
            span: Span::default(),
            kind,
            is_required: false,
            default: None,
            is_silent: false,
            is_hidden: false,
            is_external: false,
            formerly: Vec::new(),
            role: None,
        }
    }

    /// The fields of its rows. None unless it is a repeater.
    pub(super) fn inner(&self) -> &[Spec] {
        match &self.kind {
            Holds::Rows { fields, .. } => fields,
            _ => &[],
        }
    }

    pub(super) fn is_ready_made(&self) -> bool {
        self.span == Span::default()
    }

    pub(super) fn is_repeater(&self) -> bool {
        matches!(self.kind, Holds::Rows { .. })
    }

    /// The picture field that it is placed on.
    pub(super) fn picture(&self) -> Option<&Name> {
        match &self.kind {
            Holds::Point(on) | Holds::Rectangle(on) => Some(on),
            _ => None,
        }
    }
}

impl Type {
    /// Every field, however deep, with the repeater that it stands in.
    pub(super) fn all_fields(&self) -> Vec<(Option<&Spec>, &Spec)> {
        let mut all: Vec<_> = self.fields.iter().map(|spec| (None, spec)).collect();
        let mut next = 0;
        while let Some(&(_, outer)) = all.get(next) {
            all.extend(outer.inner().iter().map(|spec| (Some(outer), spec)));
            next += 1;
        }
        all
    }

    pub(super) fn declared_fields(&self) -> impl Iterator<Item = DeclaredField> {
        self.all_fields().into_iter().map(|(outer, spec)| DeclaredField {
            kind: self.id.text.clone(),
            repeater: outer.map(|outer| outer.code.clone()),
            code: spec.code.clone(),
            is_repeater: spec.is_repeater(),
        })
    }

    /// What a game is told of it.
    pub(super) fn public(&self) -> NodeType {
        let mut public = NodeType::default();
        (public.id, public.name) = (self.id.text.to_string(), self.name.clone());
        public.like = self.like.map(|ready| ready.id().into());
        for (outer, spec) in self.all_fields() {
            let is_pause = outer.and_then(pause_of).is_some_and(|pause| pause.code == spec.code);
            for name in spec.role.as_deref().into_iter().chain(is_pause.then_some("pause")) {
                let mut role = Role::default();
                (role.name, role.field) = (name.into(), spec.code.to_string());
                role.repeater = outer.map(|outer| outer.code.to_string());
                public.roles.retain(|it| (&it.name, &it.repeater) != (&role.name, &role.repeater));
                public.roles.push(role);
            }
            if spec.is_silent || spec.is_hidden {
                public.silent.push(spec.code.to_string());
            }
        }
        public
    }
}

/// A conversation's pause is its first number, hidden or not, unless another is given the role.
fn pause_of(repeater: &Spec) -> Option<&Spec> {
    let Holds::Rows { fields, is_conversation: true } = &repeater.kind else { return None };
    let is_given = fields.iter().any(|spec| spec.role.as_deref() == Some("pause"));
    fields.iter().find(|spec| !is_given && matches!(spec.kind, Holds::Number(_)))
}
