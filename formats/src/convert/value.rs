//! A deck's tree without its positions, and with only those quotes that change its meaning.

use crate::sheet::Holds;
use crate::tree::{Node, Shape, Style};

/// What stands under these keys is taken as it is written.
const RAW: [&str; 4] = ["data", "with", "args", "start"];

pub(super) type Entries = Vec<(String, Value)>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Null,
    /// It means the same with quotes or without, unless it is a number or a flag.
    Plain(String),
    /// Without its quotes it would be read as something other than text.
    Quoted(String),
    List(Vec<Value>),
    Map(Entries),
}

impl Value {
    /// The value of `node`, which stands under `key`.
    pub(super) fn of(node: &Node, key: &str) -> Self {
        Self::read(node, key, false)
    }

    /// What `is_raw` is handed to the game as it stands, whatever its keys are called.
    fn read(node: &Node, key: &str, is_raw: bool) -> Self {
        let key = key.to_ascii_lowercase();
        let is_raw = is_raw || RAW.contains(&&*key);
        match (&node.shape, node.styled()) {
            _ if node.is_null() => Self::Null,
            (Shape::List(items), _) => {
                Self::List(items.iter().map(|item| Self::read(item, &key, is_raw)).collect())
            }
            (Shape::Map(entries), _) => Self::Map(Vec::from_iter(entries.iter().map(|entry| {
                let name = entry.key.text().unwrap_or_default();
                // A quality may be called anything, and its start is raw.
                let inner =
                    if key == "qualities" && entry.value.text().is_some() { "start" } else { name };
                (name.into(), Self::read(&entry.value, inner, is_raw))
            }))),
            (_, Some((Style::Plain, text))) => Self::Plain(text.into()),
            (_, styled) => {
                let (style, text) = styled.unwrap_or((Style::Plain, ""));
                let text = if style == Style::Block && !is_raw {
                    text.trim_end_matches('\n')
                } else {
                    text
                };
                let is_words = matches!(
                    &*key,
                    "id" | "title"
                        | "text"
                        | "label"
                        | "next"
                        | "end"
                        | "when"
                        | "do"
                        | "tags"
                        | "values"
                ) || text.contains('(')
                    && matches!(Holds::of(&key), Holds::Number | Holds::Condition | Holds::Effects);
                if is_words && !is_raw { Self::words(text) } else { Self::text(text) }
            }
        }
    }

    /// Text where a number or a flag could stand too.
    pub(super) fn text(text: &str) -> Self {
        let bare = text.trim().trim_start_matches(['-', '+', '−', '–']);
        let is_word = ["true", "false", "yes", "no", "on", "off"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(bare));
        let is_call = bare
            .split_once('(')
            .is_some_and(|(name, _)| name.bytes().all(|it| it.is_ascii_lowercase()));
        if is_word || is_call || bare.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            Self::Quoted(text.into())
        } else {
            Self::words(text)
        }
    }

    /// Text under a key that takes nothing else.
    pub(super) fn words(text: &str) -> Self {
        match text {
            "" | "~" | "null" | "Null" | "NULL" => Self::Quoted(text.into()),
            _ => Self::Plain(text.into()),
        }
    }

    pub(super) fn plain(value: impl ToString) -> Self {
        Self::Plain(value.to_string())
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Plain(text) | Self::Quoted(text) => Some(text),
            _ => None,
        }
    }

    /// The value of a key in any letter case, unless it is null.
    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries
            .iter()
            .find(|it| it.0.eq_ignore_ascii_case(key) && it.1 != Self::Null)
            .map(|it| &it.1)
    }

    pub(super) fn json(&self) -> serde_json::Value {
        self.json_under("", false)
    }

    /// Where `quotes_matter`, they would make text of a number or a flag.
    fn json_under(&self, key: &str, quotes_matter: bool) -> serde_json::Value {
        let key = key.to_ascii_lowercase();
        let quotes_matter = quotes_matter
            || RAW.contains(&&*key)
            || matches!(&*key, "qualities" | "knobs" | "entities");
        match self {
            Self::Null => serde_json::Value::Null,
            Self::Plain(text) => {
                let json = plain_json(text);
                let is_words = matches!(Holds::of(&key), Holds::Words | Holds::Id | Holds::Names);
                // The id `1.10` must not become `1.1`, nor the label `+1` lose its sign.
                let spelt = (is_words && !quotes_matter).then(|| json.to_string());
                if spelt.is_some_and(|it| it != *text) { text.as_str().into() } else { json }
            }
            Self::Quoted(text) => text.as_str().into(),
            Self::List(items) => {
                items.iter().map(|it| it.json_under(&key, quotes_matter)).collect()
            }
            Self::Map(entries) => entries
                .iter()
                .map(|(key, value)| (key.clone(), value.json_under(key, quotes_matter)))
                .collect(),
        }
    }

    pub(super) fn from_json(json: &serde_json::Value) -> Self {
        match json {
            serde_json::Value::Null => Self::Null,
            serde_json::Value::String(text) => Self::text(text),
            serde_json::Value::Array(items) => {
                Self::List(items.iter().map(Self::from_json).collect())
            }
            serde_json::Value::Object(map) => Self::Map(
                map.iter().map(|(key, value)| (key.clone(), Self::from_json(value))).collect(),
            ),
            other => Self::plain(other),
        }
    }
}

/// A number or a flag if it reads as one, and otherwise text.
fn plain_json(text: &str) -> serde_json::Value {
    match (text, text.parse::<serde_json::Number>()) {
        ("true" | "True" | "TRUE", _) => true.into(),
        ("false" | "False" | "FALSE", _) => false.into(),
        (_, Ok(number)) if number.to_string() == text || text.contains('.') => number.into(),
        // `.5` and `+1` are numbers to a deck, but not to JSON.
        _ if text.starts_with(['.', '+']) => match text.parse::<f64>() {
            Ok(number) if text.contains('.') => number.into(),
            _ => text.parse::<i64>().map_or_else(|_| text.into(), Into::into),
        },
        _ => text.into(),
    }
}
