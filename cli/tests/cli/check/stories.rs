//! The ways to be stuck that chapters and nodes bring.

use super::*;

/// The one finding that fails a deck.
#[track_caller]
fn only_error(yaml: &str) -> Value {
    let json = deck(yaml).check("--json --turns 30").exits(1).document();
    let all = json["findings"].as_array().unwrap();
    let errors = Vec::from_iter(all.iter().filter(|it| it["severity"] == "error"));
    assert_eq!(errors.len(), 1, "{errors:#?}");
    errors[0].clone()
}

#[track_caller]
fn assert_is(finding: &Value, [code, cause, subject]: [&str; 3]) {
    assert_eq!([&finding["code"], &finding["cause"], &finding["subject"]], [code, cause, subject]);
}

/// A story that half of all runs finish, while the others come to the node `trap`.
fn with_nodes(nodes: &str) -> String {
    format!(
        "qualities: {{luck: 0}}
entities: {{jump: {{type: action}}}}
chapters: [{{id: one, beats: [{{kind: play, card: fork}}]}}]
cards: [{{id: fork, pile: none, choices: [{{id: home, do: luck = 1, next: trap}}, {{id: away, next: trap}}]}}]
nodes: [{nodes}]"
    )
}

fn with_cards(cards: &str) -> String {
    format!(
        "chapters:
  - {{id: one, beats: [{{kind: objective, id: rope, text: Find rope, target: 3}}]}}
  - {{id: two, beats: [{{kind: say, text: Off we go.}}]}}
cards: [{cards}]"
    )
}

#[test]
fn an_objective_that_nothing_advances_is_a_warning_unless_it_is_external() {
    let yaml = with_cards("{id: sit, sticky: true}");
    let json = deck(&yaml).check("--json --deny=warnings").exits(1).document();
    assert_eq!(finding(&json, "assumed-objective")["subject"], "rope");
    assert_eq!(item(&json["chapters"], "two")["verdict"], "reached");
    deck(&yaml.replace("target: 3", "target: 3, external: true")).check("--deny=warnings").exits(0);
}

#[test]
fn an_objective_beyond_reach_is_blamed_for_the_chapters_behind_it() {
    let error = only_error(&with_cards("{id: wreck, plays: 2, do: progress(rope) += 1}"));
    assert_eq!([&error["code"], &error["subject"]], ["unreachable", "rope"]);
    assert_says(&error["message"].to_string(), "its `target` is 3, but its progress is at most 2");
    assert_says(&error["evidence"].to_string(), "`wreck` (played 2 times)");
    assert_eq!(lost(&error), ["rope", "two"]);
}

#[test]
fn an_objective_that_a_pick_leaves_short_is_a_dead_end_or_a_soft_lock() {
    let wreck = "{id: wreck, choices: [{id: all, do: progress(rope) += 3}, {id: some, do: progress(rope) += 1}]}";
    let error = only_error(&with_cards(wreck));
    assert_is(&error, ["dead-end", "unmet-objective", "rope"]);
    assert_says(&error["message"].to_string(), "at 1 of 3");

    let error = only_error(&with_cards(&format!("{wreck}, {{id: sit, sticky: true}}")));
    assert_eq!([&error["code"], &error["subject"]], ["soft-lock", "wreck/some"]);
    assert_says(&error["evidence"].to_string(), "objective `rope` needs 3");
}

/// Rule 71.
#[test]
fn a_location_holds_a_player_only_if_no_door_leads_out() {
    let open = with_nodes("{id: trap, type: location, doors: [{id: out, label: Out}]}");
    let json = deck(&open).check("--json").json();
    assert_eq!(finding(&json, "no-picture")["severity"], "warning");

    let shut = open.replace("label: Out", "label: Out, needs: luck > 0");
    assert_is(&only_error(&shut), ["dead-end", "no-way-out", "trap"]);
}

#[test]
fn locations_that_lead_only_to_each_other_are_a_dead_end() {
    let yaml = "
cards: [{id: fork, choices: [{id: out, end: home}, {id: in, next: cellar}]}]
endings: [{id: home}]
nodes:
  - {id: cellar, type: location, picture: a.png, doors: [{id: down, label: Down, next: vault}]}
  - {id: vault, type: location, picture: b.png, doors: [{id: back, label: Back, next: cellar}]}";
    assert_is(&only_error(yaml), ["dead-end", "no-way-out", "cellar"]);
}

/// Rule 86.
#[test]
fn a_loot_roll_with_nothing_to_draw_is_a_dead_end() {
    let error = only_error(&with_nodes("{id: trap, type: loot_roll, outcomes: [{weight: luck}]}"));
    assert_is(&error, ["dead-end", "empty-roll", "trap"]);
    assert_near(&error["rate"]["runs"], 5000.0, 200.0);
    for outcomes in ["[]", "[{weight: 0}, {weight: -1}]"] {
        let yaml = with_nodes(&format!("{{id: trap, type: loot_roll, outcomes: {outcomes}}}"));
        assert_is(&only_error(&yaml), ["dead-end", "empty-roll", "trap"]);
    }
}

/// Rule 106.
#[test]
fn a_lesson_with_no_action_is_a_dead_end() {
    let error = only_error(&with_nodes("{id: trap, type: teach}"));
    assert_is(&error, ["dead-end", "endless-lesson", "trap"]);
    for mended in ["actions: [jump]", "rule: dismissed"] {
        deck(&with_nodes(&format!("{{id: trap, type: teach, {mended}}}"))).check("").exits(0);
    }
}

#[test]
fn what_only_the_games_retry_opens_is_never_called_unreachable() {
    let yaml = "
qualities: {tries: 0, scars: 0}
chapters:
  - id: one
    beats:
      - {kind: play, card: gate}
      - {kind: say, id: again, when: scars >= 2, text: Again?}
      - {kind: say, id: never, when: chapter != one, text: Never.}
      - {kind: objective, id: top, text: Climb}
nodes: [{id: gate, type: checkpoint, keep: [scars]}]
cards: [{id: climb, do: scars += 1; progress(top) += 1}]";
    let json = deck(yaml).check("--json").document();
    assert_eq!(item(&json["beats"], "one/again")["verdict"], "unknown");
    assert_eq!(item(&json["beats"], "one/never")["verdict"], "unreachable");
    let json = deck(&yaml.replace(", keep: [scars]", "")).check("--json").document();
    assert_eq!(item(&json["beats"], "one/again")["verdict"], "unreachable");
}

#[test]
fn a_last_beat_that_ends_the_story_loses_nothing() {
    let yaml = "
chapters: [{id: one, beats: [{kind: play, card: finale}]}]
cards: [{id: finale, pile: none, end: home}]
endings: [{id: home}]";
    deck(yaml).check("--deny").exits(0);
}
