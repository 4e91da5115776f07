//! What the reports make of a DendryNexus game.

use crate::{Desk, assert_says, item};

fn game(card: &str) -> Desk {
    let scenes = format!(
        "is-hand: true\non-arrival: {{! Q.suits = ['a']; for (var s of Q.suits) Q[s] = 1 !}}\n\n\
         - @deck\n@deck\ntitle: Deck\nis-deck: true\n\n- @ace\n- @king\n\
         @ace\ntitle: Ace\nis-card: true\nview-if: a\ngame-over: yes\n\
         @king\ntitle: King\nis-card: true\ngame-over: yes\n{card}\n"
    );
    Desk::new().with("info.dry", "title: T\nauthor: A\n").with("root.scene.dry", &scenes)
}

#[test]
fn a_deck_and_a_list_are_not_reported_as_unused() {
    let desk = game("");
    assert_says(&desk.run("sim . --runs 100").exits(0).out, "No run met a dead end");
    assert_says(&desk.run("check .").exits(0).out, "no findings");
}

#[test]
fn a_card_that_no_draw_can_give_is_proved_unreachable() {
    let checked = game("view-if: a > 1").run("check . --json").exits(1);
    let checked: serde_json::Value = serde_json::from_str(&checked.out).unwrap();
    assert_eq!(item(&checked["cards"], "root.king")["verdict"], "unreachable");
    assert_says(checked["findings"][0]["message"].as_str().unwrap(), "a > 1");
}
