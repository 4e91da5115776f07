//! `storydeck graph`.

mod formats;
mod groups;

use crate::*;

/// Each edge as `from -> to: why`, in order.
fn edges(graph: &Value) -> Vec<String> {
    let id = |end: &Value| graph["nodes"][end.as_u64().unwrap() as usize]["id"].as_str().unwrap();
    let words = |edge: &Value| {
        format!("{} -> {}: {}", id(&edge["from"]), id(&edge["to"]), edge["why"].as_str().unwrap())
    };
    graph["edges"].as_array().unwrap().iter().map(words).collect()
}

fn graph(yaml: &str, flags: &str) -> Value {
    deck(yaml).run(&format!("graph deck.yaml --json {flags}")).json()
}

/// A list of cards, each written by `card` from its number.
fn many(count: usize, card: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| format!("- {{{}}}\n", card(number))).collect()
}

#[test]
fn writes_history_and_leads_open_cards_endings_and_objectives() {
    let yaml = "
qualities: {met: false, coin: 0, name: ''}
cards:
- {id: meet, choices: [{id: greet, do: met = true}, {id: flee, next: alley}]}
- {id: alley, pile: none, end: lost}
- {id: tea, when: met, do: coin += 2}
- {id: gossip, when: 'chose(meet, greet)', do: name = \"Mara\"}
- {id: letter, when: name == \"Mara\"}
- {id: stranger, when: name == \"Ivo\"}
- {id: echo, when: since(letter) <= 2}
- {id: stall, choices: [{id: buy, needs: played(echo)}, {id: go}]}
endings: [{id: lost}]
objectives: [{id: rich, progress: coin, target: 2}]";
    let wanted = [
        "meet -> alley: choice flee leads to it",
        "meet -> tea: choice greet sets met",
        "meet -> gossip: choice greet is taken",
        "alley -> lost: leads to it",
        "tea -> rich: raises coin",
        "gossip -> letter: sets name to \"Mara\"",
        "letter -> echo: is played",
        "echo -> stall: is played, for choice buy",
    ];
    assert_eq!(edges(&graph(yaml, "")), wanted);
}

#[test]
fn a_write_that_can_only_shut_a_card_does_not_open_it() {
    let yaml = "
qualities: {coin: 3, debt: 0, key: false, short: {is: 10 - coin + debt}}
cards:
- {id: earn, do: 'coin += random(1, 2)'}
- {id: spend, do: coin -= 1; key = false}
- {id: borrow, do: 'debt = min(debt + 1, 9)'}
- {id: feast, when: coin > 5}
- {id: beg, when: short >= 9}
- {id: door, when: key}
- {id: later, when: since(earn) >= 3}";
    let wanted =
        ["earn -> feast: raises coin", "spend -> beg: lowers coin", "borrow -> beg: raises debt"];
    assert_eq!(edges(&graph(yaml, "")), wanted);
}

#[test]
fn a_long_counted_story_is_one_chain() {
    let cards = many(3000, |it| format!("id: c{it}, when: stage == {it}, do: stage += 1"));
    let found = edges(&graph(&format!("qualities: {{stage: 0}}\ncards:\n{cards}"), ""));
    let wanted: Vec<_> =
        (1..3000).map(|it| format!("c{} -> c{it}: raises stage", it - 1)).collect();
    assert_eq!(found, wanted);
}

#[test]
fn a_card_that_next_leads_to_is_not_held_to_its_condition() {
    let yaml = "
qualities: {stage: 0}
cards:
- {id: jump, do: stage = 5, next: step}
- {id: step, when: stage == 0, do: stage += 1}
- {id: six, when: stage == 6}";
    assert!(edges(&graph(yaml, "")).contains(&"step -> six: raises stage".into()));
}

#[test]
fn a_line_that_a_longer_chain_implies_is_left_to_around() {
    let yaml = "cards: [{id: a}, {id: b, when: played(a)}, {id: c, when: played(a) and played(b)}]";
    assert_eq!(edges(&graph(yaml, "")), ["a -> b: is played", "b -> c: is played"]);
    assert_eq!(edges(&graph(yaml, "--around c")), ["a -> c: is played", "b -> c: is played"]);
}

#[test]
fn a_busy_quality_is_written_on_its_cards_and_stands_as_a_node_around_one() {
    let cards = many(200, |it| format!("id: c{it}, when: coin >= 3, do: coin += 1"));
    let yaml = format!("qualities: {{coin: 0}}\ncards:\n- {{id: work, do: coin += 1}}\n{cards}");
    let whole = graph(&yaml, "");
    assert_eq!(whole["edges"], serde_json::json!([]));
    assert_eq!(item(&whole["nodes"], "c7")["waits_for"][0], "coin >= 3");

    // The others already have the coin that they wait for.
    let around = graph(&yaml, "--around c7");
    assert_eq!(edges(&around), ["work -> coin >= 3: raises coin", "coin >= 3 -> c7: "]);
    let around = graph(&yaml, "--around work");
    assert_eq!(item(&around["nodes"], "raises coin")["remark"], "helps 200 others");
}

#[test]
fn a_quality_that_comes_and_goes_is_no_thread_unless_one_card_alone_helps() {
    let yaml = "
qualities: {coin: 3}
cards:
- {id: dig, do: coin += 1}
- {id: sing, do: coin += 2}
- {id: drink, do: coin -= 1}
- {id: feast, when: coin > 5}
- {id: beg, when: coin < 1}";
    assert_eq!(edges(&graph(yaml, "")), ["drink -> beg: lowers coin"]);
}

#[test]
fn depth_follows_the_story_both_ways() {
    let cards = many(9, |it| format!("id: c{it}, when: stage == {it}, do: stage += 1"));
    let around =
        graph(&format!("qualities: {{stage: 0}}\ncards:\n{cards}"), "--around c4 --depth 2");
    assert_eq!(ids(&around["nodes"]), ["c4", "c2", "c3", "c5", "c6"]);
}

#[test]
fn the_options_and_go_tos_of_an_imported_story_are_leads() {
    let desk = Desk::new()
        .with("info.dry", "title: Tower\nauthor: Nobody\n")
        .with("root.scene.dry", "title: Yard\n\n- @key: Look\n- @door: Enter\n\n@key\non-arrival: key = 1\n\nA key.\n\n@door\nview-if: key = 1\ngo-to: top\n\n@top\ngame-over: yes\n\nDone.\n");
    let wanted = [
        "root -> root.key: offers it",
        "root -> root.door: offers it",
        "root.key -> root.door: sets key to 1",
        "root.door -> root.top: leads to it",
        "root.top -> root.top: leads to it",
    ];
    assert_eq!(edges(&desk.run("graph . --json").json()), wanted);
}

#[test]
fn check_marks_what_is_unreachable_and_the_point_of_no_return() {
    let sold = in_repository("graph cli/tests/faults/sold_key.yaml --check --json").json();
    assert_says(item(&sold["nodes"], "pedlar")["no_return"][0].as_str().unwrap(), "choice `sell`");
    assert_eq!(item(&sold["nodes"], "gate")["no_return"], serde_json::json!([]));

    let yaml = "
qualities: {key: false}
cards: [{id: wait, sticky: true}, {id: door, when: key}, {id: hall, when: played(door)}]";
    let verdicts = |flags| {
        let graph = graph(yaml, flags);
        ["wait", "door", "hall"]
            .map(|id| item(&graph["nodes"], id)["verdict"].as_str().map(String::from))
    };
    assert_eq!(verdicts("--check").map(Option::unwrap), ["reached", "unreachable", "unreachable"]);
    assert_eq!(verdicts(""), [None, None, None]);
}

#[test]
fn a_lost_objective_marks_the_card_that_loses_it() {
    let yaml = "
qualities: {cup: true, days: 0}
cards:
- {id: fair, urgent: true, choices: [{id: keep}, {id: sell, do: cup = false}]}
- {id: day, sticky: true, do: days += 1}
endings: [{id: home, when: days >= 4}]
objectives: [{id: toast, progress: cup and days >= 2}]";
    let graph = graph(yaml, "--check");
    assert_says(
        item(&graph["nodes"], "fair")["no_return"][0].as_str().unwrap(),
        "objective `toast`",
    );
}

#[test]
fn a_wrong_name_or_flag_is_refused_with_a_next_step() {
    let refusal = |flags: &str| in_repository(&format!("graph {EXAMPLE} {flags}")).exits(2).err;
    assert_says(&refusal("--around pianno"), "did you mean `piano`?");
    assert_says(&refusal("--group-by pile --group mian"), "did you mean `main`?");
    assert_says(&refusal("--collapse"), "--group-by pile");
    assert_says(&refusal("--group-by place"), "the deck has no place");
    assert_says(&refusal("--depth 2"), "--around");
    assert_says(&refusal("--around piano --depth 0"), "from 1");
}

#[test]
fn the_end_that_nobody_wrote_is_drawn_only_if_something_leads_to_it() {
    let yaml = "
chapters: [{id: one, beats: [{kind: play, card: finale}]}]
cards: [{id: finale, pile: none, end: home}]
endings: [{id: home}]";
    assert_eq!(ids(&graph(yaml, "")["nodes"]), ["finale", "one", "home"]);
    assert!(ids(&graph(&yaml.replace(", end: home", ""), "")["nodes"]).contains(&"the_end"));
}

#[test]
fn a_title_names_the_entities_that_it_mentions() {
    let yaml = "
entities: {mara: {type: character, name: Mara, trust: 0}, tom: {type: character, trust: 0}}
cards: [{id: word, for: {who: character}, title: 'Talk to {who} ({who.trust})'}]";
    let nodes = &graph(yaml, "")["nodes"];
    assert_eq!(item(nodes, "word.mara")["title"], "Talk to Mara (…)");
    assert_eq!(item(nodes, "word.tom")["title"], "Talk to tom (…)");
}
