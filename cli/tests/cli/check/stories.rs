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

/// A line that stands behind the node `trap`.
fn behind(nodes: &str) -> String {
    format!(
        "chapters: [{{id: one, beats: [{{kind: play, card: trap}}, {{kind: say, id: late, text: Hm.}}]}}]
nodes: [{nodes}]"
    )
}

#[test]
fn the_beats_behind_a_node_that_holds_every_run_are_laid_to_its_dead_end() {
    for (node, cause, words) in [
        ("type: teach", "endless-lesson", "the lesson lists no action"),
        ("type: loot_roll, outcomes: [{weight: 0}]", "empty-roll", "`1` has no weight above 0"),
    ] {
        let yaml = behind(&format!("{{id: trap, {node}}}"));
        let error = only_error(&yaml);
        assert_is(&error, ["dead-end", cause, "trap"]);
        assert_eq!(lost(&error), ["one/late"]);
        let dead_ends = deck(&yaml).sim("--runs 5 --json").json()["dead_ends"].to_string();
        assert_says(&dead_ends, words);
    }
}

#[test]
fn the_beats_behind_a_play_beat_that_never_returns_name_its_card() {
    let yaml = behind("{id: trap, type: exchange, next: lesson}, {id: lesson, type: teach}");
    let json = deck(&yaml).check("--json").exits(1).document();
    let error = finding(&json, "unreachable");
    assert_eq!(error["cause"], "never-returns");
    assert_says(&error["message"].to_string(), "no run comes back from `trap`");
}

#[test]
fn a_checkpoint_that_always_fails_is_an_error_in_its_own_words() {
    let yaml = behind("{id: trap, type: checkpoint, fails: 100%}");
    let json = deck(&yaml).check("--json").exits(1).document();
    let error = finding(&json, "run-error");
    assert_says(&error["message"].to_string(), "the retries never end");
    assert_says(&error["next_step"].to_string(), "`fails`");
}

#[test]
fn cards_beside_chapters_with_no_objective_are_one_error_that_says_so() {
    let error = only_error(
        "chapters: [{id: one, beats: [{kind: say, text: Hm.}]}]\ncards: [{id: a}, {id: b}]",
    );
    assert_says(&error["message"].to_string(), "only while an objective beat waits");
    assert_eq!(lost(&error), ["a", "b"]);
}

#[test]
fn a_quality_named_as_an_assumed_objective_is_offered_as_its_count() {
    let cards = with_cards("{id: haul, sticky: true, do: rope += 1}");
    let json = deck(&format!("qualities: {{rope: 0}}\n{cards}")).check("--json").json();
    assert_says(&finding(&json, "assumed-objective")["next_step"].to_string(), "`progress: rope`");
}

#[test]
fn a_chapter_or_an_option_may_share_its_name_with_a_quality() {
    let yaml = "
qualities: {storm: false, rope: 0, place: {values: [bay, cape]}}
chapters:
  - id: storm
    beats:
      - {kind: choice, id: way, options: [{id: rope}, {id: place}]}
      - {kind: say, id: a, when: picked(way) == place, text: A}
      - {kind: say, id: b, when: rope == picked(way), text: B}
      - {kind: say, id: c, when: 'chapter in [storm] and not storm and rope == 0', text: C}";
    let json = deck(yaml).check("--json").json();
    for beat in ["storm/a", "storm/b", "storm/c"] {
        assert_eq!(item(&json["beats"], beat)["verdict"], "reached");
    }
}

#[test]
fn a_route_says_where_the_player_fails_and_where_they_get_past() {
    let yaml = "
qualities: {tries: 0}
chapters: [{id: one, beats: [{kind: play, card: ledge}]}]
nodes: [{id: ledge, type: checkpoint, tries: tries, fails: 0.5}]
endings: [{id: sore, when: tries == 2 and chapter == the_end}]";
    let desk = deck(yaml);
    let report = desk.check("--route sore --routes routes").exits(0).out;
    assert_says(&report, "fail and retry, get past the checkpoint");
    assert_says(&desk.read("routes/ending-sore.json"), r#"{"fails":false}"#);
    let replay = desk.run("replay deck.yaml --route routes/ending-sore.json --json").json();
    assert_says(&replay.to_string(), "sore");
}
