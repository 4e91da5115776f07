//! Each mistake in a type, a node, an entity or a `for` gives one diagnostic, at the mistake.

use storydeck_engine::{Diagnostic, Severity};
use storydeck_formats::{from_json, from_yaml, load};

const AROUND: &str = "qualities: {coin: 0, knows: false}\ncards: [{id: start}]\n";
const CAST: &str = "entities:
  mara: {type: character, trust: 0}
  tom: {type: character, trust: 0}
  rope: {type: item}
  jump: {type: action}
";

/// Checks for exactly one diagnostic, which marks `marked` and says `said` in its message or hint.
#[track_caller]
fn one(severity: Severity, text: &str, code: &str, marked: &str, said: &str) {
    let text = format!("{AROUND}{text}\n");
    let (found, rendered): (Vec<Diagnostic>, _) = match from_yaml("deck.yaml", &text) {
        Ok(loaded) => (loaded.warnings().into(), loaded.render_warnings(false)),
        Err(error) => (error.diagnostics().into(), error.render(false)),
    };
    let [fault] = &found[..] else { panic!("not one fault:\n{rendered}") };
    let at = &text[fault.span.start as usize..fault.span.end as usize];
    assert_eq!((fault.severity, fault.code, at), (severity, code, marked), "\n{rendered}");
    assert!(fault.message.contains(said) || fault.hint.contains(said), "\n{rendered}");
    println!("{rendered}");
}

#[track_caller]
fn error(text: &str, code: &str, marked: &str, said: &str) {
    one(Severity::Error, text, code, marked, said);
}

#[track_caller]
fn node(keys: &str, code: &str, marked: &str, said: &str) {
    error(&format!("{CAST}nodes: [{{id: a, {keys}}}]"), code, marked, said);
}

#[track_caller]
fn doubt(keys: &str, code: &str, marked: &str, said: &str) {
    one(Severity::Warning, &format!("{CAST}nodes: [{{id: a, {keys}}}]"), code, marked, said);
}

#[track_caller]
fn field(declared: &str, value: &str, code: &str, marked: &str, said: &str) {
    let types = format!("types: {{t: {{fields: {{f: {declared}}}}}}}");
    error(&format!("{CAST}{types}\nnodes: [{{id: a, type: t, f: {value}}}]"), code, marked, said);
}

#[test]
fn a_wrong_type_or_key_suggests_what_was_meant() {
    node("type: exchnage, lines: []", "bad-value", "exchnage", "`exchange`");
    node("type: sign", "bad-value", "sign", "under `types`");
    node("type: exchange, line: []", "unknown-key", "line", "`lines`");
    node("type: exchange, lines: [{txet: Hi}]", "unknown-key", "txet", "`text`");
    node("type: exchange, fields: {line: []}", "unknown-key", "line", "`lines`");
    node("lines: []", "unknown-key", "lines", "`type: exchange`");
    node("type: exchange, check: {test: coin, broad: 1}", "conflict", "check", "exit");
    node("type: exchange, lines: [{text: Well, now}]", "syntax", "Well, now", "quotes");
    node("type: exchange, lines: [Hello]", "wrong-shape", "Hello", "a row of `lines`");
    node("type: teach, actions: [jump], rule: hold", "bad-value", "hold", "`held`");
}

#[test]
fn a_fault_in_a_type_is_reported_there_and_not_at_each_use() {
    field("txet", "a", "bad-value", "txet", "`text`");
    field("select", "a", "missing-key", "f", "options");
    field("{required: true}", "a", "missing-key", "{required: true}", "`kind`");
    field("{kind: text, min: 1}", "a", "conflict", "min", "kind: number");
    field("{kind: entity, of: charater}", "mara", "bad-value", "charater", "`character`");
    field("{options: [a, b], default: c}", "a", "bad-value", "c", "a, b");
    field("{kind: text, role: length}", "a", "wrong-kind", "f", "number");
    field("{rows: {id: text}}", "[]", "reserved-name", "id", "something else");
    error("types: {say: {}}", "reserved-name", "say", "beat");
    error("types: {teach: {}}", "reserved-name", "teach", "like: teach");
    error("types: {t: {like: sequnce}}", "bad-value", "sequnce", "`sequence`");
    error("types: {t: {like: teach, fields: {rule: text}}}", "conflict", "rule", "another kind");
    error("types: {t: {silent: [txt], fields: {text: text}}}", "bad-value", "txt", "`text`");
}

/// Rules 50, 51.
#[test]
fn repeaters_nest_one_level_and_their_rows_lead_nowhere() {
    field("{rows: {g: {rows: {h: {rows: {i: text}}}}}}", "[]", "limit", "h", "one level");
    node("type: exchange, lines: [{cues: [{next: a}]}]", "unknown-key", "next", "a row of `cues`");
    node("type: exchange, lines: [{id: x}, {id: 'x'}]", "repeated-id", "x", "another row");
}

#[test]
fn a_value_must_be_of_its_fields_kind() {
    field("number", "coins", "unknown-name", "coins", "`coin`");
    field("number", "\"'far'\"", "unknown-name", "'far'", "quality");
    field("{max: 3}", "4", "bad-value", "4", "above 3");
    field("entity", "marra", "unknown-name", "marra", "`mara`");
    field("{kind: entities, of: item}", "[rope, tom]", "wrong-kind", "tom", "`item`");
    field("variable", "cion", "unknown-name", "cion", "`coin`");
    field("text", "'{mara.trsut}'", "unknown-name", "mara.trsut", "`trust`");
    field("{kind: text, required: true}", "''", "missing-key", "{id: a, type: t, f: ''}", "`f`");
    node("type: exchange, lines: [{pause: -1}]", "bad-value", "-1", "below 0");
    node("type: teach, actions: [jump], remember: coin", "wrong-kind", "coin", "`false`");
    node("type: checkpoint, fails: 30", "bad-value", "30", "30%");
    doubt("type: exchange, lines: [{speaker: marra}]", "unknown-speaker", "marra", "`mara`");
}

#[test]
fn items_must_fit_their_grid() {
    let grid = "{capacity: 3, columns: 2}";
    field(grid, "[{item: rope, cell: [1, 1]}]", "bad-value", "{item: rope, cell: [1, 1]}", "cell");
    field(grid, "[mara, mara, mara, rope]", "bad-value", "rope", "only 3");
    let twice = "[{item: tom, cell: [0, 0]}, {item: rope, cell: [0, 0]}]";
    field(grid, twice, "conflict", "{item: rope, cell: [0, 0]}", "taken");
    field("items", "[{item: rope, count: 0}]", "bad-value", "0", "1 or more");
}

#[test]
fn exits_are_checked() {
    node("type: exchange, replies: [{label: Go}]", "missing-key", "{label: Go}", "`id`");
    node("type: exchange, replies: [{needs: coin}]", "conflict", "needs", "`label`");
    node("type: exchange, replies: [], exits: []", "conflict", "exits", "join");
    node(
        "type: exchange, replies: [{id: x, label: X, when: knows}, {id: 'x'}]",
        "repeated-id",
        "x",
        "exit",
    );
    node("type: exchange, replies: [{next: strat}]", "unknown-name", "strat", "`start`");
    node("type: teach, rule: dismissed, knows_it: {}", "conflict", "knows_it", "`remember`");
    let gate =
        "types: {gate: {exits: [open, shut]}}\nnodes: [{id: a, type: gate, exits: [{id: opne}]}]";
    error(gate, "bad-value", "opne", "`open`");
    doubt("type: checkpoint, skip: {label: S}", "option-count", "{label: S}", "give `on` a label");
}

/// Rules 69, 71, 73.
#[test]
fn an_exit_behind_one_that_is_always_open_is_warned_of() {
    for replies in [
        "{id: x, text: Yes}, {id: lost, text: No}",
        "{id: x, label: Yes}, {id: lost}",
        "{id: x}, {id: lost, label: No}",
    ] {
        doubt(&format!("type: exchange, replies: [{replies}]"), "no-effect", "lost", "`label`");
    }
    let sound = "{id: x, label: X, when: knows}, {id: y}, {id: z, label: Z}";
    let deck = format!("{AROUND}nodes: [{{id: a, type: exchange, replies: [{sound}]}}]");
    assert_eq!(from_yaml("deck.yaml", &deck).unwrap().warnings(), []);
}

#[test]
fn the_words_of_other_tools_lead_to_ours() {
    error("types: {t: {fields: {open: Bool}}}", "bad-value", "Bool", "`flag`");
    error("types: {t: {fields: {name: {kind: string}}}}", "bad-value", "string", "`text`");
    error("types: {t: {damage: number}}", "unknown-key", "damage", "under `fields`");
    field("[calm, angry]", "clam", "bad-value", "clam", "`calm`");
    node("type: location, picture: p, doors: [{to: start}]", "unknown-key", "to", "`next`");
    node("when: mara.home.size > 1", "wrong-kind", "mara.home.size", "`for`");
    node("text: '{mara.nmae}'", "unknown-name", "mara.nmae", "`name`");
}

#[test]
fn a_place_needs_a_picture_and_must_lie_on_it() {
    let on = |rest: &str| format!("type: location, picture: p.png, {rest}");
    doubt("type: location, spots: [{point: [0, 0]}]", "no-picture", "a", "picture: ");
    doubt(&on("spots: [{point: [120, 0.5]}]"), "off-picture", "[120, 0.5]", "pixels");
    doubt(&on("spots: [{point: [-0.1, 0]}]"), "off-picture", "[-0.1, 0]", "from 0 to 1");
    doubt(&on("zones: [{rectangle: [0.8, 0, 0.3, 1]}]"), "off-picture", "[0.8, 0, 0.3, 1]", "edge");
    node(
        &on("spots: [{point: [0,5, 0,2]}]"),
        "wrong-shape",
        "[0,5, 0,2]",
        "a point for a fraction",
    );
    error("types: {t: {fields: {at: point}}}", "bad-value", "at", "picture: media");
    error("types: {t: {fields: {a: media, b: media, at: point}}}", "bad-value", "at", "on: a");
}

/// Rule 86.
#[test]
fn a_roll_that_can_draw_nothing_is_warned_of() {
    doubt("type: loot_roll", "empty-roll", "a", "no outcomes");
    doubt("type: loot_roll, outcomes: [{weight: 0}, {weight: -2}]", "empty-roll", "a", "above 0");
    doubt("type: loot_roll, outcomes: [{}, {weight: -2}]", "bad-value", "-2", "never drawn");
}

/// Rule 106.
#[test]
fn a_lesson_that_waits_for_ever_is_found_without_playing() {
    doubt("type: teach", "endless-lesson", "a", "`actions`");
    doubt("type: teach, rule: in_sequence, actions: []", "endless-lesson", "a", "for ever");
    node("type: teach, actions: [jmup]", "unknown-name", "jmup", "`jump`");
}

/// Rule 110.
#[test]
fn a_test_of_a_lesson_before_the_next_step_is_warned_of() {
    let lesson = |then: &str| {
        format!(
            "type: teach, rule: dismissed, remember: knows, next: b}}, {{id: b, type: exchange, {then}"
        )
    };
    doubt(&lesson("do: coin += knows"), "remembered-late", "knows", "still false");
    doubt(
        &lesson("replies: [{id: x, label: X, when: knows}]"),
        "remembered-late",
        "knows",
        "false",
    );
    let later = format!("{AROUND}nodes: [{{id: a, {}}}]", lesson("replies: [{when: knows}]"));
    assert_eq!(from_yaml("deck.yaml", &later).unwrap().warnings(), []);
}

#[test]
fn entities_are_checked() {
    let sailor = "types: {sailor: {fields: {pay: number, motto: text}}}\nentities:\n  tom: ";
    error("entities: {tom: {name: Tom}}", "missing-key", "tom", "character");
    error("entities: {tom: Tom}", "wrong-shape", "Tom", "type: character");
    error("entities: {tom: {type: charcter}}", "bad-value", "charcter", "`character`");
    error("entities: {coin: {type: item}}", "name-clash", "coin", "rename");
    error("entities: {a.b: {type: item}}", "reserved-name", "a.b", "point");
    error("entities: {tom: {type: item, name: Tom, the rat}}", "syntax", "Tom, the rat", "quotes");
    error("entities: {rat: {type: item, instances: 1001}}", "limit", "1001", "1,000");
    error(&format!("{sailor}{{type: sailor, pya: 1}}"), "unknown-key", "pya", "`pay`");
    error(
        &format!("{sailor}{{type: sailor, motto: '{{tom.motto}}'}}"),
        "wrong-kind",
        "tom.motto",
        "out",
    );
    let written = format!("{sailor}{{type: sailor, motto: Ho}}\neach_turn: tom.motto = 1");
    error(&written, "wrong-kind", "tom.motto", "fixed");
    error(
        "entities: {tom: {type: item, a: 1, b: 1, formerly: ned}, ned: {type: item}}",
        "name-clash",
        "ned",
        "an entity",
    );
    node("when: mara > 1", "unknown-name", "mara", "one of its fields");
    node("do: rope.wear += 1", "unknown-name", "rope.wear", "`wear: 0`");
}

#[test]
fn a_for_is_checked_once_however_many_cards_it_makes() {
    node("for: character", "wrong-shape", "character", "{who: character}");
    node("for: {who: charater}", "bad-value", "charater", "`character`");
    node("for: {coin: character}", "name-clash", "coin", "`who`");
    node("for: {who: character}, when: who.trsut < 0", "bad-value", "who.trsut", "`trust`");
    node("for: {who: character}, when: cion", "unknown-name", "cion", "`coin`");
    node("for: {who: character}, stiky: true", "unknown-key", "stiky", "`sticky`");
    node("for: {x: item, y: item}", "bad-value", "{x: item, y: item}", "never stand for the same");
    node("for: {who: character}, when: who == marra", "unknown-name", "marra", "`mara`");
    node("for: {who: character}, when: who > 1", "wrong-kind", "who", "number");
    node("for: {who: character}}, {id: b, next: 'a'", "unknown-name", "a", "`a.mara`");
}

#[test]
fn a_slip_in_one_entitys_field_does_not_cost_it_a_card_unnoticed() {
    let cast = CAST.replace("tom: {type: character, trust", "tom: {type: character, trsut");
    let text = format!("{cast}nodes: [{{id: a, for: {{who: character}}, when: who.trust < 0}}]");
    one(Severity::Warning, &text, "left-out", "tom", "`trsut`");
}

#[test]
fn a_for_that_would_make_too_many_cards_is_refused() {
    let rats = "entities: {rat: {type: character, instances: 101}}\nnodes: ";
    error(
        &format!("{rats}[{{id: a, for: {{x: rat, y: rat}}}}]"),
        "limit",
        "{x: rat, y: rat}",
        "10201",
    );
    let long = format!("{rats}[{{id: a, for: {{x: rat}}, text: {}}}]", "a".repeat(500_000));
    error(&long, "limit", "{x: rat}", "50 MB");
}

#[test]
fn a_file_may_use_what_a_later_file_declares() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("a.yaml", "cards: [{id: a, type: sign, for: {who: character}, reader: who}, {id: b}]");
    write("b.json", r#"{"types": {"sign": {"fields": {"reader": "entity"}}}}"#);
    write("c.yaml", CAST);
    let deck = load(folder.path()).unwrap().into_deck();
    assert_eq!(deck.cards().map(|card| card.name()).collect::<Vec<_>>(), ["a.mara", "a.tom", "b"]);
}

#[test]
fn nodes_read_from_json() {
    let text = r#"{"entities": {"mara": {"type": "character", "trust": -1, "met": false}},
        "cards": [{"id": "a", "type": "location", "picture": "p.png", "when": "mara.trust < 0",
                   "spots": [{"name": null, "point": [0.5, 1]}]}]}"#;
    assert_eq!(from_json("deck.json", text).unwrap().warnings(), []);
}
