//! The keys of types, their fields, exits and items.

use super::{CARD, Keys};

pub(in crate::native) const TYPE: Keys = Keys::plain(
    "a type",
    "{name: Road sign, fields: {text: text, miles: number}}",
    &["name", "like", "fields", "exits", "silent"],
);
pub(in crate::native) const FIELD: Keys = Keys::plain(
    "a field",
    "{kind: number, default: 1}",
    &[
        "kind",
        "required",
        "default",
        "hidden",
        "role",
        "options",
        "of",
        "on",
        "capacity",
        "columns",
        "rows",
        "conversation",
        "min",
        "max",
        "decimal",
        "levels",
        "external",
        "formerly",
    ],
);
pub(in crate::native) const EXIT: Keys = Keys::plain(
    "an exit",
    "{id: out, label: Leave, next: yard}",
    &["id", "label", "when", "needs", "items", "data"],
)
.with_body();
/// One that stands under its own id, as `skip` does.
pub(in crate::native) const NAMED_EXIT: Keys =
    Keys::plain("this exit", "{next: yard}", &["label", "when", "needs", "items", "data"])
        .with_body();
pub(in crate::native) const LOOT: Keys = Keys::plain(
    "an outcome",
    "{weight: 3, items: [{item: rope, count: 2}]}",
    &["id", "weight", "when", "items", "data"],
)
.with_body();
pub(in crate::native) const ITEM: Keys =
    Keys::plain("an item", "{item: rope, count: 2}", &["item", "count", "cell"]);

/// Keys that give away a card whose `type` was left out.
pub(super) const OF_TYPES: [Keys; 6] = [
    Keys::plain("a node, which has a `type`", "", &["fields", "exits"]),
    Keys::plain("a node with `type: exchange`", "", &["lines", "replies"]),
    Keys::plain("a node with `type: location`", "", &["spots", "zones", "doors"]),
    Keys::plain("a node with `type: sequence`", "", &["shots", "captions"]),
    Keys::plain("a node with `type: teach`", "", &["nudges", "remember", "knows_it"]),
    Keys::plain("a node with `type: checkpoint`", "", &["spawn", "keep_records", "fails"]),
];

/// What every entity takes beside its fields.
pub(in crate::native) const ENTITY: [&str; 5] = ["type", "name", "tags", "instances", "formerly"];

/// What every node takes.
pub(in crate::native) fn of_every_node() -> impl Iterator<Item = &'static str> {
    CARD.all().chain(["fields"])
}
