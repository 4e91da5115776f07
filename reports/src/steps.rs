//! Beats and nodes for a terminal, as `play`, `replay` and `draw` all show them.

use storydeck_engine::{Beat, Field, FieldValue, Fields, Item, Row, Speaker, Step, Tracker, Value};

use crate::layout::{BAR, BOLD, DIM, GOOD, PLAIN, Screen};

/// Writes what a player would read in a step, apart from its choices.
pub(crate) fn show(to: &mut Screen, step: &Step, indent: usize) {
    let mut line = |parts: &[_]| _ = to.flow(indent, indent + 2, parts);
    match step.beat() {
        Some(Beat::Title { text, sub, .. }) => {
            line(&[(BOLD, &*text)]);
            line(&[(DIM, &sub.unwrap_or_default())]);
        }
        Some(Beat::Say { speaker, text, .. }) => say(to, speaker.as_ref(), "", &text, indent),
        Some(Beat::Choice { title, .. }) => line(&[(BOLD, &title.unwrap_or_default())]),
        Some(Beat::Objective(it)) => tracker(to, &it, indent),
        Some(Beat::Reward { title, .. }) => {
            let title = title.map_or(String::new(), |title| format!("{title}:"));
            line(&[(GOOD, "Reward"), (BOLD, &title), (PLAIN, &summary(step).1)]);
        }
        Some(_) => line(&[(DIM, &format!("[The game plays the scene {}]", summary(step).1))]),
        None => node(to, step, indent),
    }
}

/// What kind of step it is, and which, in none of the story's own words.
pub(crate) fn summary(step: &Step) -> (&str, String) {
    let what = match step.beat() {
        Some(Beat::Say { speaker, .. }) => {
            return ("line", speaker.map_or("(narrator)".into(), |it| it.id));
        }
        Some(Beat::Title { text, .. }) => text,
        Some(Beat::Choice { id, .. }) => return ("asks", id),
        Some(Beat::Objective(it)) => format!("{} waits, at {}", it.id, progress(&it)),
        Some(Beat::Reward { items, .. }) => {
            joined(items.iter().map(|it| format!("{} × {}", it.name, number(it.amount))))
        }
        Some(Beat::Scene { name, args, .. }) if args.is_null() => name,
        Some(Beat::Scene { name, args, .. }) => format!("{name} ({})", data(&args)),
        _ => return ("node", step.kind.name.clone()),
    };
    (&step.kind.id, what)
}

/// Whether it has anything to stop and read. A loot roll or a silent checkpoint has not.
pub(crate) fn is_worth_a_pause(step: &Step) -> bool {
    match step.kind.like.as_deref() {
        Some("checkpoint") => tried_line(step).is_some(),
        Some("loot_roll") => !step.fields.is_empty() || !step.rows.is_empty(),
        _ => true,
    }
}

pub(crate) fn tracker(to: &mut Screen, it: &Tracker, indent: usize) {
    let (count, hint) = (format!("({})", progress(it)), it.hint.as_deref().unwrap_or_default());
    to.flow(indent, indent + 2, &[(BAR, "Objective"), (BOLD, &it.text), (PLAIN, &count)]);
    to.flow(indent + 2, indent + 2, &[(DIM, hint)]);
}

pub(crate) fn progress(it: &Tracker) -> String {
    format!("{} of {}", number(it.capped()), number(it.target))
}

pub(crate) fn items(items: &[Item]) -> String {
    joined(items.iter().map(|it| format!("{} × {}", it.item.name, it.count)))
}

/// A command with its arguments.
pub(crate) fn call(name: &str, args: &Fields) -> String {
    match listed(args.iter()) {
        args if args.is_empty() => name.into(),
        args => format!("{name} ({args})"),
    }
}

fn say(to: &mut Screen, speaker: Option<&Speaker>, note: &str, text: &str, indent: usize) {
    let note = if note.is_empty() { String::new() } else { format!("({note})") };
    let name = speaker.map_or(String::new(), |it| format!("{}:", it.name));
    let text = if text.trim().is_empty() { "…" } else { text };
    let hang = if speaker.is_some() { indent + 2 } else { indent };
    to.flow(indent, hang, &[(BAR.bold(), &name), (DIM, &note), (PLAIN, text)]);
}

fn node(to: &mut Screen, step: &Step, indent: usize) {
    let like = step.kind.like.as_deref().unwrap_or_default();
    // They say how a part is to run, and nothing that a player reads.
    let is_wiring = |field: &&Field| {
        matches!(field.value, FieldValue::Variable(_) | FieldValue::Variables(_))
            && matches!(like, "teach" | "checkpoint")
    };
    let settings = listed(step.fields.iter().filter(|it| !is_words(it) && !is_wiring(it)));
    let is_heading = |field: &&Field| matches!(&*field.code, "title" | "name");
    let (headings, texts): (Vec<_>, Vec<_>) =
        step.fields.iter().filter(|it| is_words(it)).partition(is_heading);
    for (style, fields) in [(BOLD, headings), (PLAIN, texts)] {
        fields.iter().for_each(|it| _ = to.flow(indent, indent, &[(style, &words(&it.value))]));
    }
    if like != "exchange" || !settings.is_empty() {
        let settings = if settings.is_empty() { settings } else { format!(": {settings}") };
        to.flow(indent, indent + 1, &[(DIM, &format!("[{}{settings}]", step.kind.name))]);
    }
    if like == "checkpoint" {
        return tried_line(step).into_iter().for_each(|row| line(to, step, row, indent));
    }

    if step.kind.id == "teach" {
        return step.rows.iter().for_each(|row| nudge(to, row, indent + 2));
    }

    let role = |row: &Row, name| row.fields.number(step.kind.role(name, Some(&row.repeater))?);
    let is_timed = |row: &&Row| step.kind.role("start", Some(&row.repeater)).is_some();
    let outer = step.rows.iter().filter(|row| row.parent.is_none());
    let (mut timed, plain): (Vec<_>, Vec<_>) = outer.partition(is_timed);
    for rows in plain.chunk_by(|a, b| a.repeater == b.repeater) {
        let repeater = &*rows[0].repeater;
        if step.kind.role("pause", Some(repeater)).is_some() {
            rows.iter().for_each(|row| line(to, step, row, indent));
            continue;
        }
        let each = rows.iter().map(|row| in_brief(step, row)).filter(|it| !it.is_empty());
        let each = each.collect::<Vec<_>>().join("; ");
        if !each.is_empty() {
            to.flow(indent + 2, indent + 4, &[(DIM, &format!("{repeater}:")), (PLAIN, &each)]);
        }
    }
    let start = |row: &Row| role(row, "start").unwrap_or(0.0);
    timed.sort_by(|a, b| start(a).total_cmp(&start(b)));
    for row in timed {
        let span = match role(row, "duration").filter(|&it| it > 0.0) {
            Some(duration) => format!("{}–{}", number(start(row)), number(start(row) + duration)),
            None => number(start(row)),
        };
        let lead = format!("{span} {}:", row.repeater);
        to.flow(indent + 2, indent + 4, &[(DIM, &lead), (PLAIN, &in_brief(step, row))]);
    }
}

/// What a lesson does for a player who is slow.
fn nudge(to: &mut Screen, row: &Row, indent: usize) {
    let when = format!("after {} s,", number(row.fields.number("delay").unwrap_or(0.0)));
    let speaker =
        row.fields.speaker("speaker").map_or(String::new(), |it| format!("{}: ", it.name));
    let what = match (row.fields.text("kind"), row.fields.text("text")) {
        (Some("pulse"), _) => "a pulse".into(),
        (Some("line"), Some(text)) => speaker + text,
        _ => return,
    };
    to.flow(indent, indent + 2, &[(DIM, &when), (DIM, &what)]);
}

/// A checkpoint's line for this try.
fn tried_line(step: &Step) -> Option<&Row> {
    let first = step.rows.iter().find(|row| row.fields.flag("when") != Some(false));
    first.filter(|row| row.fields.iter().any(is_words))
}

/// A row that somebody says.
fn line(to: &mut Screen, step: &Step, row: &Row, indent: usize) {
    let speaker = row.fields.iter().find_map(|field| row.fields.speaker(&field.code));
    let texts = row.fields.iter().filter(|it| is_words(it)).map(|it| words(&it.value));
    let codes = row.fields.iter().filter(|it| matches!(it.value, FieldValue::Code(_)));
    let notes = codes.map(|it| words(&it.value)).chain(inner(step, row));
    say(to, speaker, &joined(notes), &texts.collect::<Vec<_>>().join(" "), indent);
}

/// A row's words and codes, with its other fields in brackets. Where and when it is placed are left out.
fn in_brief(step: &Step, row: &Row) -> String {
    let is_placing = |field: &&Field| {
        let role = |name| step.kind.role(name, Some(&row.repeater)) == Some(&*field.code);
        matches!(field.value, FieldValue::Point(_) | FieldValue::Rectangle(_))
            || role("start")
            || role("duration")
    };
    let fields = row.fields.iter().filter(|it| !is_placing(it));
    let has_words = row.fields.iter().any(is_words);
    let (main, rest): (Vec<_>, Vec<_>) = fields.partition(|it| match has_words {
        true => is_words(it),
        false => matches!(it.value, FieldValue::Code(_) | FieldValue::Entity(_)),
    });
    let main = joined(main.iter().map(|it| words(&it.value)));
    let rest = [listed(rest.into_iter())].into_iter().chain(inner(step, row));
    match joined(rest.filter(|it| !it.is_empty())) {
        rest if rest.is_empty() => main,
        rest if main.is_empty() => rest,
        rest => format!("{main} ({rest})"),
    }
}

fn inner<'a>(step: &'a Step, row: &'a Row) -> impl Iterator<Item = String> {
    // Rows of two repeaters may share an id, but never a key.
    let path = format!("{}/{}/", row.repeater, row.id);
    let is_own = move |it: &&Row| {
        row.parent.is_none()
            && it.parent.is_some()
            && it.fields.iter().any(|field| field.key.starts_with(&path))
    };
    step.rows.iter().filter(is_own).map(|it| in_brief(step, it))
}

fn is_words(field: &Field) -> bool {
    matches!(field.value, FieldValue::Text(_))
}

fn listed<'a>(fields: impl Iterator<Item = &'a Field>) -> String {
    joined(fields.map(|field| format!("{} {}", field.code, words(&field.value))))
}

/// A field's value, as a person would write it.
pub(crate) fn words(value: &FieldValue) -> String {
    let and = |names: Vec<&str>| names.join(" + ");
    match value {
        FieldValue::Text(rich) => rich.text.clone(),
        FieldValue::Number(it) => number(*it),
        FieldValue::Flag(flag) => flag.to_string(),
        FieldValue::Code(code) | FieldValue::Media(code) => code.clone(),
        FieldValue::Speaker(it) => it.name.clone(),
        FieldValue::Entity(it) => it.name.clone(),
        FieldValue::Entities(all) => and(all.iter().map(|it| &*it.name).collect()),
        FieldValue::Variable(it) => it.name.clone(),
        FieldValue::Variables(all) => and(all.iter().map(|it| &*it.name).collect()),
        FieldValue::Point(it) => format!("({}, {})", it.x, it.y),
        FieldValue::Rectangle(it) => format!("({}, {}, {}, {})", it.x, it.y, it.width, it.height),
        FieldValue::Items(list) => items(&list.entries),
        FieldValue::Data(json) => data(json),
        _ => "…".into(),
    }
}

fn data(json: &serde_json::Value) -> String {
    let plain = |it: &serde_json::Value| it.as_str().map_or_else(|| it.to_string(), String::from);
    match json.as_object() {
        Some(map) => joined(map.iter().map(|(key, value)| format!("{key} {}", plain(value)))),
        None => plain(json),
    }
}

fn number(number: f64) -> String {
    crate::replay::shown(&Value::Number(number))
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}
