//! What there is to choose from, and what is new.

use super::*;

#[test]
fn equal_cards_grow_stale_at_the_known_rate() {
    let sim = equal_cards(20, "").sim("--json --details --turns 5").json();
    let (variety, missed) = (&sim["details"]["variety"], |draws| 0.95_f64.powi(draws));
    assert_all_near(&variety["new"]["share"], &[0, 1, 2, 3, 4].map(missed), 0.015);
    let seen = 20.0 * (1.0 - missed(5));
    assert_near(&sim["cards_seen"]["mean"], seen, 0.025);
    assert_near(&variety["cards_seen"]["mean"], seen, 0.025);
    assert_near(&variety["repeat_share"]["mean"], 1.0 - seen / 5.0, 0.005);
    assert_eq!(variety["playthroughs"]["groups"], 1000);
    let unseen = Vec::from_iter((0..10).map(|earlier| missed(5 * earlier)));
    assert_all_near(&variety["playthroughs"]["new_share"], &unseen, 0.025);
}

#[test]
fn eligible_cards_run_down_as_they_are_spent() {
    // The index speaks for plain cards, and one with a changing weight is tested at each deal.
    let cards: String = (0..30).map(|n| format!("{{id: c{n}}}, ")).collect();
    let desk = deck(&format!("cards: [{cards}{{id: loose, weight: turn + 1}}]"));
    let eligible = &details(&desk, "--runs 50 --turns 31")["variety"]["eligible"];
    let wanted = json!(Vec::from_iter((1..=31).rev()));
    assert_eq!([&eligible["p10"], &eligible["p90"]], [&wanted; 2]);
}

#[test]
fn a_filler_makes_a_stretch_and_a_held_card_crowds_the_hand() {
    let desk = deck(
        "{piles: {main: {hand: 2, keep: true}}, endings: [{id: over}], cards: [
          {id: filler, sticky: true, when: turn < 6},
          {id: gate, needs: turn >= 6, end: over}]}",
    );
    let details = details(&desk, "--runs 10");
    let variety = &details["variety"];
    assert_eq!(variety["longest_stretch"]["mean"], 5);
    assert_eq!(variety["repeated"], json!([{"id": "filler", "per_run": 5, "interval": [5, 5]}]));
    let gate = &variety["crowding"][0];
    assert_eq!(gate["id"], "gate");
    assert_eq!([&gate["per_run"], &gate["share_of_turns"], &gate["plays_per_run"]], [7, 1, 1]);
    let rows = json!([
        {"id": "filler", "first": 1, "plays": [10, 10, 10, 10, 10, 10]},
        {"id": "gate", "first": 7, "plays": [10]},
    ]);
    assert_eq!(details["cards_by_turn"]["cards"], rows);
}

#[test]
fn a_dendry_story_is_measured_by_what_is_on_offer() {
    let root = "title: Root\non-arrival: purse = 'none'; purse = 2\n\nThree short words.\n
- @left: Go left\n- @right: Go right\n
@left\non-arrival: purse += 3; went = 1\n\n- @last: On\n
@right\n\n- @last: On\n
@last\ngame-over: true\n\nDone.\n";
    let desk = Desk::new()
        .with("story/info.dry", "title: Walk\nauthor: Nobody\n")
        .with("story/scenes/root.scene.dry", root);
    let sim = desk.run("sim story --json --details").json();
    let (variety, qualities) = (&sim["details"]["variety"], &sim["details"]["qualities"]["items"]);
    assert_eq!(variety["counts"], "on_offer");
    assert_eq!(variety["eligible"]["p50"], json!([2, 1]));
    assert_eq!(ids(qualities), ["purse", "went"]);
    assert_near(&item(qualities, "purse")["final"]["mean"], 3.5, 0.06);
    assert_eq!(item(qualities, "went")["kind"], "flag");
    // Nine words, at 200 a minute.
    assert_near(&sim["turns"]["minutes"]["mean"], 0.045, 0.0051);
}
