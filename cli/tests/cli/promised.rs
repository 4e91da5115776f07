//! What scripts rely on: flags, the fields of JSON and the columns of tables. `docs/promises.md` says how to add one.

use std::collections::BTreeSet;

use crate::*;

const FAIR: &str = "engine/tests/compiled/samples/fair";
const FAULTS: &str = "cli/tests/faults";
const FORD: &str = "cli/tests/shards/ford.yaml";
const STREET: &str = "engine/tests/compiled/samples/street.tw";

/// Nothing may leave the list, and nothing may exist that is not on it.
#[track_caller]
fn assert_kept(name: &str, found: BTreeSet<String>) {
    let path = repository().join("promised").join(name);
    let mut listed =
        BTreeSet::from_iter(fs::read_to_string(&path).unwrap().lines().map(String::from));
    if std::env::var_os("STORYDECK_PROMISE").is_some() {
        listed.extend(found.clone());
        fs::write(&path, String::from_iter(listed.iter().map(|line| format!("{line}\n")))).unwrap();
    }
    assert_eq!(Vec::from_iter(listed.difference(&found)), [""; 0], "these were promised");
    assert_eq!(
        Vec::from_iter(found.difference(&listed)),
        [""; 0],
        "promise these, with STORYDECK_PROMISE=1"
    );
}

#[test]
fn flags() {
    let mut grammar = storydeck_cli::grammar().disable_help_subcommand(true);
    grammar.build();
    let mut found = BTreeSet::new();
    for command in grammar.get_subcommands() {
        for argument in command.get_arguments().filter(|it| !it.is_hide_set()) {
            let place = argument.get_index().map(|nth| format!("#{nth}"));
            let longs = argument
                .get_long()
                .into_iter()
                .chain(argument.get_all_aliases().unwrap_or_default());
            let names = longs
                .map(|it| format!("--{it}"))
                .chain(argument.get_short().map(|it| format!("-{it}")));
            let values = argument
                .get_possible_values()
                .into_iter()
                .map(|it| format!(" takes {}", it.get_name()));
            let defaults = argument
                .get_default_values()
                .iter()
                .map(|it| format!(" is {} by default", it.display()));
            let facts = match argument.get_action().takes_values() {
                true => Vec::from_iter(values.chain(defaults).chain([" takes a value".into()])),
                false => vec![String::new()],
            };
            let need = argument.is_required_set().then(|| " is required".to_owned());
            for name in names.chain(place) {
                found.extend(
                    facts
                        .iter()
                        .chain(&need)
                        .map(|fact| format!("{} {name}{fact}", command.get_name())),
                );
            }
        }
    }
    assert_kept("flags.txt", found);
}

fn fields(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "flag",
        Value::Number(_) => "number",
        Value::String(_) => "text",
        Value::Array(all) => {
            return all.iter().for_each(|it| fields(&format!("{path}[]"), it, found));
        }
        Value::Object(all) => {
            return all.iter().for_each(|(key, it)| {
                found.insert(format!("{path}.{key}"));
                fields(&format!("{path}.{key}"), it, found);
            });
        }
    };
    found.insert(format!("{path}: {kind}"));
}

#[test]
fn json() {
    let desk = Desk::new();
    let wanted = "expect: [{ending: across, at_least: 30%}]";
    fs::write(desk.path("more.yaml"), wanted).unwrap();
    fs::write(
        desk.path("edited.yaml"),
        fs::read_to_string(repository().join(FORD)).unwrap().replace("value: 4", "value: 0"),
    )
    .unwrap();
    let at = |name: &str| desk.path(name).display().to_string();
    let never = "expect: [{ending: across, at_least: 99%}]";
    let told = "languages: {source: en, translations: {fr: fr.po}}
cards: [{id: a, text: Now., next: next}, {id: next, pile: none}]";
    let po = "msgctxt \"card/a/text\"\nmsgid \"Then.\"\nmsgstr \"Alors.\"\n\nmsgctxt \"gone\"\nmsgid \"Gone.\"\nmsgstr \"Parti.\"\n";
    for (name, text) in [("never.yaml", never), ("told.yaml", told), ("fr.po", po)] {
        fs::write(desk.path(name), text).unwrap();
    }
    in_repository(&format!("check {FAULTS}/sold_key.yaml --write-baseline {}", at("old.json")))
        .exits(0);
    let mut lines = vec![
        format!("sim {FORD} --runs 50 --player random,explorer"),
        format!("sim {FORD} --runs 20 --shard 1/2 --out {}", at("shards")),
        format!("check {FORD} --with {} --turns 12", at("more.yaml")),
        format!("compare {FORD} {} --runs 2000 --turns 12", at("edited.yaml")),
        format!("why {FORD} ferry --runs 200"),
        format!("sweep {FORD} toll=2,6 --runs 100"),
        format!("sweep {FORD} --rank across --runs 100"),
        format!("tune {FORD} toll --with {} --turns 12", at("more.yaml")),
        format!("draw {FORD} --why ferry"),
        format!("strings {FAIR}"),
        format!("strings {} --language fr", at("told.yaml")),
        format!("tune {FORD} toll --with {} --turns 12", at("never.yaml")),
        format!("check {FAULTS}/short_of_trust.yaml --baseline {}", at("old.json")),
        format!("check {FAULTS}/needle.yaml"),
        format!("check {FAIR}"),
        format!("why {FAULTS}/short_of_trust.yaml confession --runs 20"),
        format!("why {} next --runs 20", at("told.yaml")),
        format!("graph {FAULTS}/sold_key.yaml --check --group-by pile --collapse"),
        format!("draw {FAIR} --all"),
        format!("replay {FAIR} --run 1 --text"),
    ];
    for deck in [FORD, FAIR, STREET] {
        lines.extend(
            ["sim {} --runs 200 --turns 20 --details", "replay {} --run 1", "graph {}", "draw {}"]
                .map(|it| it.replace("{}", deck)),
        );
    }
    let mut found = BTreeSet::new();
    for line in lines {
        let ran = in_repository(&format!("{line} --json"));
        let document: Value =
            serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{line}: {}", ran.err));
        fields(document["storydeck"].as_str().expect(&line), &document, &mut found);
    }
    // Each further player's document has the fields of the first.
    found.retain(|line| !line.starts_with("sim.others[]."));
    // These hold the deck's own names, but for a route, which is a stored format.
    let own = [".knobs.", ".values.", ".fields.", ".args.", ".route."];
    found.retain(|line| !own.iter().any(|it| line.contains(it)));
    assert_kept("json.txt", found);
}

#[test]
fn tables() {
    let desk = deck(
        "{knobs: {odds: {value: 1, min: 1, max: 2}}, qualities: {n: 0}, cards: [{id: a, weight: odds}]}",
    );
    desk.sim("--runs 10 --out out").exits(0);
    desk.run("sweep deck.yaml odds n.start=0,1 --runs 10 --out out").exits(0);
    let mut found = BTreeSet::new();
    for entry in fs::read_dir(desk.path("out")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".csv") {
            let text = desk.read(&format!("out/{name}"));
            found.extend(
                text.lines().next().unwrap().split(',').map(|column| format!("{name} {column}")),
            );
        }
        found.insert(name);
    }
    assert_kept("tables.txt", found);
}
