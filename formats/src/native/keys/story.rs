//! The keys of chapters, beats, speakers and commands.

use super::Keys;

pub(in crate::native) const BEATS: [(&str, &Keys); 7] = [
    ("title", &TITLE),
    ("say", &SAY),
    ("choice", &CHOICE),
    ("objective", &OBJECTIVE),
    ("reward", &REWARD),
    ("scene", &SCENE),
    ("play", &PLAY),
];

pub(in crate::native) const CHAPTER: Keys =
    Keys::plain("a chapter", "{id: one, title: Landfall, beats: []}", &["id", "title", "beats"]);
pub(in crate::native) const SPEAKER: Keys = Keys::plain(
    "a speaker",
    "{id: ana, name: Ana}",
    &["id", "name", "role", "color", "portrait", "side"],
);
pub(in crate::native) const PORTRAIT: Keys =
    Keys::plain("a portrait", "{icon: star}", &["icon", "source", "cols", "rows", "frame"]);
pub(in crate::native) const OPTION: Keys = Keys::plain(
    "an option",
    "{id: cliff, label: Cliff}",
    &["id", "label", "detail", "icon", "portrait", "when", "needs", "do"],
);
pub(in crate::native) const RESOURCE: Keys =
    Keys::plain("an item of a reward", "{resource: Rope, amount: 3}", &["resource", "amount"]);
pub(in crate::native) const AWAIT: Keys =
    Keys::plain("a command", "{await: fade, with: {seconds: 2}}", &["await", "with"]);

pub(in crate::native) const SAY: Keys = Keys::plain(
    "a say beat",
    "{kind: say, speaker: ana, text: We need rope.}",
    &["kind", "speaker", "text", "id", "when", "do", "minutes"],
);
const TITLE: Keys = Keys::plain(
    "a title beat",
    "{kind: title, text: One}",
    &["kind", "text", "sub", "id", "when", "do", "minutes"],
);
const CHOICE: Keys = Keys::plain(
    "a choice beat",
    "{kind: choice, id: way, options: [{id: cliff}, {id: marsh}]}",
    &["kind", "id", "title", "options", "confirm", "when", "do", "minutes"],
);
const OBJECTIVE: Keys = Keys::plain(
    "an objective beat",
    "{kind: objective, id: rope, text: Find rope, target: 3}",
    &[
        "kind", "id", "text", "target", "hint", "progress", "external", "window", "when", "do",
        "minutes",
    ],
);
const REWARD: Keys = Keys::plain(
    "a reward beat",
    "{kind: reward, items: [{resource: Rope, amount: 3}]}",
    &["kind", "title", "items", "id", "when", "do", "minutes"],
);
const SCENE: Keys = Keys::plain(
    "a scene beat",
    "{kind: scene, scene: storm}",
    &["kind", "scene", "args", "id", "when", "do", "minutes"],
);
const PLAY: Keys =
    Keys::plain("a play beat", "{kind: play, card: wreck}", &["kind", "card", "when", "do"]);
