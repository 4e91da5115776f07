//! The six types that every deck has.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Content, Kind, Name, Quality};

use super::spec::{Holds, Spec, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ready {
    Exchange,
    Location,
    LootRoll,
    Sequence,
    Teach,
    Checkpoint,
}

/// The rules of a lesson that only input can complete. The first is the default.
pub(super) const INPUT_RULES: [&str; 5] = ["pressed", "held", "repeated", "moved", "in_sequence"];

impl Ready {
    pub(super) const ALL: [Self; 6] = [
        Self::Exchange,
        Self::Location,
        Self::LootRoll,
        Self::Sequence,
        Self::Teach,
        Self::Checkpoint,
    ];

    pub(super) fn named(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|ready| ready.id().eq_ignore_ascii_case(id))
    }

    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Exchange => "exchange",
            Self::Location => "location",
            Self::LootRoll => "loot_roll",
            Self::Sequence => "sequence",
            Self::Teach => "teach",
            Self::Checkpoint => "checkpoint",
        }
    }

    /// The keys that say how its nodes are left.
    pub(super) fn exit_keys(self) -> &'static [&'static str] {
        match self {
            Self::Exchange => &["replies", "exits"],
            Self::Location => &["doors", "exits"],
            Self::LootRoll => &["outcomes"],
            Self::Sequence => &["exits"],
            Self::Teach => &["knows_it", "done"],
            Self::Checkpoint => &["skip", "on", "fails"],
        }
    }

    pub(super) fn declared(self) -> Type {
        let (name, mut fields) = match self {
            Self::Exchange => ("Exchange", exchange()),
            Self::Location => ("Location", location()),
            Self::LootRoll => ("Loot roll", Vec::new()),
            Self::Sequence => ("Sequence", sequence()),
            Self::Teach => ("Teach", teach()),
            Self::Checkpoint => ("Checkpoint", checkpoint()),
        };
        // Their parts say what is to be said, and when.
        if matches!(self, Self::Teach | Self::Checkpoint) {
            fields.iter_mut().for_each(|spec| spec.is_silent = true);
        }
        Type { id: word(self.id()), name: name.into(), like: Some(self), fields, exits: Vec::new() }
    }
}

fn exchange() -> Vec<Spec> {
    let fields = vec![
        Spec::new("speaker", Holds::Speaker),
        Spec::new("text", Holds::Text),
        amount("pause"),
        Spec::new("note", Holds::Code),
        rows("cues", [Spec::new("cue", Holds::Code)]),
    ];
    vec![Spec::new("lines", Holds::Rows { fields, is_conversation: true })]
}

fn location() -> Vec<Spec> {
    let name = || Spec::new("name", Holds::Text);
    vec![
        Spec::new("picture", Holds::Media),
        rows("spots", [name(), Spec::new("point", Holds::Point(word("picture")))]),
        rows("zones", [name(), Spec::new("rectangle", Holds::Rectangle(word("picture")))]),
    ]
}

fn sequence() -> Vec<Spec> {
    let role = |spec: Spec| Spec { role: Some(spec.code.clone()), ..spec };
    let [start, duration] = ["start", "duration"].map(|code| role(amount(code)));
    vec![
        role(Spec::new("length", Holds::Number(None))),
        rows("shots", [start.clone(), duration.clone(), Spec::new("shot", Holds::Code)]),
        rows("captions", [start.clone(), duration, Spec::new("text", Holds::Text)]),
        rows("cues", [start, Spec::new("cue", Holds::Code)]),
    ]
}

fn teach() -> Vec<Spec> {
    let rules = INPUT_RULES.into_iter().chain(["dismissed", "dont_wait"]).map(word).collect();
    let pressed = Some(Content::Code(INPUT_RULES[0].into()));
    let nudge = [
        amount("delay"),
        Spec::new("kind", Holds::Select(vec![word("pulse"), word("line")])),
        Spec::new("speaker", Holds::Speaker),
        Spec::new("text", Holds::Text),
    ];
    vec![
        Spec::new("title", Holds::Text),
        Spec::new("prompt", Holds::Text),
        Spec::new("actions", Holds::Entities(Some(word("action")))),
        Spec { default: pressed, ..Spec::new("rule", Holds::Select(rules)) },
        Spec::new("time", Holds::Number(None)),
        amount("count"),
        Spec::new("remember", Holds::Variable),
        rows("nudges", nudge),
    ]
}

fn checkpoint() -> Vec<Spec> {
    let line = [
        Spec::new("when", Holds::Flag),
        Spec::new("speaker", Holds::Speaker),
        Spec::new("text", Holds::Text),
    ];
    vec![
        Spec::new("spawn", Holds::Code),
        Spec::new("spawn_variable", Holds::Variable),
        Spec::new("keep", Holds::Variables),
        Spec::new("keep_records", Holds::Entities(None)),
        Spec::new("tries", Holds::Variable),
        rows("lines", line),
    ]
}

fn word(text: &str) -> Name {
    Name::new(text, Span::default())
}

/// A number that is not negative.
fn amount(code: &str) -> Spec {
    let bounds = Quality { min: Some(0.0), ..Quality::new(word(code), Kind::Decimal) };
    Spec::new(code, Holds::Number(Some(Box::new(bounds))))
}

fn rows<const N: usize>(code: &str, fields: [Spec; N]) -> Spec {
    Spec::new(code, Holds::Rows { fields: fields.into(), is_conversation: false })
}
