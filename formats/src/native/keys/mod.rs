//! The keys that each part of a deck takes, and what writers call them in other tools.

pub(super) mod story;
pub(super) mod typed;

use storydeck_engine::internal::nearest;

/// The keys of one kind of map.
#[derive(Clone, Copy)]
pub(super) struct Keys<'k> {
    /// What the map is, as a message calls it.
    pub(super) owner: &'k str,
    /// A small one, for hints.
    pub(super) example: &'k str,
    own: &'k [&'k str],
    has_body: bool,
}

const BODY: &[&str] = &["do", "text", "beats", "choices", "outcomes", "check", "end", "next"];

pub(super) const DECK: Keys = Keys::plain(
    "a deck",
    "{cards: [{id: hello}]}",
    &[
        "title",
        "format",
        "knobs",
        "qualities",
        "piles",
        "cards",
        "nodes",
        "types",
        "entities",
        "chapters",
        "speakers",
        "endings",
        "objectives",
        "each_turn",
        "world",
        "world_start",
        "players",
        "words_per_minute",
        "languages",
        "theme",
        "patience",
        "expect",
        "allow",
    ],
);
pub(super) const BESIDE: Keys = Keys::plain(
    "the file beside a story",
    "{endings: [credits]}",
    &[
        "format",
        "knobs",
        "endings",
        "objectives",
        "expect",
        "allow",
        "players",
        "words_per_minute",
        "theme",
    ],
);
pub(super) const LANGUAGES: Keys = Keys::plain(
    "`languages`",
    "{source: en, translations: {fr: fr.po}}",
    &["source", "translations", "qualities"],
);
pub(super) const KNOB: Keys = Keys::plain(
    "a knob",
    "{value: 6, min: 2, max: 12}",
    &["value", "min", "max", "step", "decimal"],
);
pub(super) const QUALITY: Keys = Keys::plain(
    "a quality",
    "{start: 5, min: 0}",
    &[
        "start",
        "min",
        "max",
        "decimal",
        "values",
        "is",
        "levels",
        "temporary",
        "external",
        "formerly",
    ],
);
pub(super) const PILE: Keys = Keys::plain(
    "a pile",
    "{hand: 3}",
    &["hand", "salience", "when", "auto", "keep", "refill", "discards"],
);
pub(super) const CARD: Keys = Keys::plain(
    "a card",
    "{id: ferry, text: The ferry waits.}",
    &[
        "id", "title", "tags", "pile", "when", "needs", "priority", "urgent", "weight", "plays",
        "sticky", "cooldown", "minutes", "data", "formerly", "type", "for",
    ],
)
.with_body();
pub(super) const CHOICE: Keys =
    Keys::plain("a choice", "{id: pay, label: Pay him}", &["id", "label", "when", "needs", "data"])
        .with_body();
pub(super) const OUTCOME: Keys =
    Keys::plain("an outcome", "{weight: 2, do: coin += 1}", &["id", "weight", "when", "data"])
        .with_body();
pub(super) const CHECK: Keys = Keys::plain(
    "a check",
    "{test: might, broad: 6}",
    &["test", "broad", "narrow", "scale", "step", "success", "failure"],
);
pub(super) const SIDE: Keys =
    Keys::plain("a success or failure", "{text: It runs., do: might += 1}", &[]).with_body();
pub(super) const IF: Keys =
    Keys::plain("an `if`", "{if: wet, do: chill += 1}", &["if", "do", "else"]);
pub(super) const ENDING: Keys = Keys::plain(
    "an ending",
    "{id: rich, when: coin >= 30}",
    &["id", "when", "text", "bad", "window"],
);
pub(super) const OBJECTIVE: Keys = Keys::plain(
    "an objective",
    "{id: savings, progress: coin, target: 20}",
    &["id", "text", "progress", "target", "window"],
);
pub(super) const WINDOW: Keys = Keys::plain("a window", "{from: 10, to: 25}", &["from", "to"]);
pub(super) const PLAYER: Keys = Keys::plain(
    "a player",
    "{tags: {fight: 2}, qualities: {coin: 1}, slips: 10%}",
    &["tags", "qualities", "endings", "slips"],
);
pub(super) const EXPECTATION: Keys = Keys::plain(
    "an expectation",
    "{ending: rich, at_least: 10%}",
    &[
        "name",
        "ending",
        "objective",
        "card",
        "dealt",
        "at_least",
        "at_most",
        "by_turn",
        "tolerance",
        "max_plays",
        "never_before",
        "always",
        "never",
        "dead_ends",
    ],
);
pub(super) const ALLOWANCE: Keys = Keys::plain(
    "an allowance",
    "{finding: unreachable, for: epilogue, reason: Not written yet.}",
    &["finding", "for", "reason"],
);

/// Other words, and the keys that they may stand for, the likeliest first.
const SYNONYMS: &[(&[&str], &[&str])] = &[
    (
        &["if", "when", "condition", "conditions", "requires", "require", "requirements"],
        &["when", "if", "progress"],
    ),
    (&["effects", "effect", "set", "actions", "then"], &["do"]),
    (&["otherwise"], &["else"]),
    (&["goto", "go_to", "go-to", "jump", "divert"], &["next"]),
    (&["ending"], &["end"]),
    (&["name", "key"], &["id", "title"]),
    (&["title", "label"], &["label", "title", "text"]),
    (&["description", "body", "content", "prose"], &["text"]),
    (&["options"], &["choices", "values"]),
    (&["results"], &["outcomes"]),
    (&["repeat", "repeats", "repeatable"], &["sticky"]),
    (&["frequency", "chance", "probability", "odds"], &["weight"]),
    (&["deck"], &["pile"]),
    (&["decks"], &["piles"]),
    (&["variables", "vars", "stats", "state"], &["qualities"]),
    (&["storylets", "scenes", "events"], &["cards"]),
    (&["goals", "quests"], &["objectives"]),
    (&["goal"], &["target"]),
    (&["default", "initial", "value"], &["start"]),
    (&["constants", "parameters", "params", "tunables"], &["knobs"]),
    (&["default", "initial", "start"], &["value"]),
    (&["minimum"], &["min"]),
    (&["maximum"], &["max"]),
    (&["size", "hand_size"], &["hand"]),
    (&["quality", "stat", "skill"], &["test"]),
    (&["difficulty"], &["broad"]),
    (&["pass", "win"], &["success"]),
    (&["fail", "lose"], &["failure"]),
    (&["version"], &["format"]),
    (&["expectations", "tests", "asserts"], &["expect"]),
    (&["allowances", "ignore"], &["allow"]),
    (&["min", "minimum", "percentile"], &["at_least"]),
    (&["max", "maximum"], &["at_most"]),
    (&["by", "within", "turn", "turns"], &["by_turn"]),
    (&["plays", "once"], &["max_plays"]),
    (&["after", "not_before"], &["never_before"]),
    (&["invariant"], &["always"]),
    (&["played", "seen", "scene"], &["card"]),
    (&["personas", "playstyles"], &["players"]),
    (&["mistakes", "noise"], &["slips"]),
    (&["duration", "time"], &["minutes"]),
    (&["between", "turns"], &["window"]),
    (&["lose", "loss", "failure"], &["bad"]),
    (&["why", "because"], &["reason"]),
    (&["colour"], &["color"]),
    (&["subtitle"], &["sub"]),
    (&["who", "character"], &["speaker"]),
    (&["cast", "characters"], &["speakers"]),
    (&["choices"], &["options"]),
    (&["arguments", "args"], &["with", "args"]),
    (&["kind"], &["type"]),
    (&["translations", "locales"], &["languages"]),
    (&["each", "foreach", "for_each"], &["for"]),
    (&["amount", "quantity"], &["count"]),
    (&["image", "background"], &["picture"]),
    (&["values", "choices"], &["options"]),
    (&["start", "value"], &["default"]),
    (&["to", "leads_to"], &["next"]),
    (&["line", "says"], &["lines", "text"]),
    (&["was", "renamed_from", "alias"], &["formerly"]),
];

impl<'k> Keys<'k> {
    /// Those of a map that has no body.
    pub(super) const fn plain(owner: &'k str, example: &'k str, own: &'k [&'k str]) -> Self {
        Self { owner, example, own, has_body: false }
    }

    const fn with_body(self) -> Self {
        Self { has_body: true, ..self }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &'k str> {
        self.own.iter().chain(if self.has_body { BODY } else { &[] }).copied()
    }

    /// The key that `written` is, in any letter case.
    pub(super) fn find(&self, written: &str) -> Option<&'k str> {
        let head = |word: &str| (word.len(), word.bytes().next().map(|it| it.to_ascii_lowercase()));
        let wanted = head(written);
        let is_it = |key: &&&str| head(key) == wanted && key.eq_ignore_ascii_case(written);
        let body = if self.has_body { BODY } else { &[] };
        self.own.iter().find(is_it).or_else(|| body.iter().find(is_it)).copied()
    }

    /// The key that `written` was most likely meant to be.
    pub(super) fn guess(&self, written: &str) -> Option<&'k str> {
        self.guesses(written).next()
    }

    /// All that it may have been meant to be, the likeliest first.
    pub(super) fn guesses(&self, written: &str) -> impl Iterator<Item = &'k str> {
        let written = written.trim();
        let meant = SYNONYMS
            .iter()
            .filter(|(words, _)| words.iter().any(|word| word.eq_ignore_ascii_case(written)))
            .flat_map(|(_, keys)| keys.iter().filter_map(|key| self.find(key)));
        let meant = Vec::from_iter(meant);
        let near = meant.is_empty().then(|| nearest(written, self.all())).flatten();
        meant.into_iter().chain(near)
    }
}

/// What takes the key `written`, for one that is spelt well but stands in the wrong place.
pub(super) fn owner_of(written: &str) -> Option<&'static str> {
    [&CARD, &DECK, &CHOICE, &QUALITY, &PILE, &CHECK, &OBJECTIVE, &ENDING, &IF]
        .into_iter()
        .chain(&typed::OF_TYPES)
        .find(|keys| keys.find(written).is_some())
        .map(|keys| keys.owner)
}
