//! How a scene's choices are gathered, ranked, trimmed and sorted.

use crate::game::{Game, assert_share};

/// A root that offers `#t`, and a section `a`, `b`, … with that tag for each of `scenes`.
fn tagged(root: &str, scenes: &[&str]) -> String {
    let sections =
        ('a'..).zip(scenes).map(|(id, it)| format!("\n@{id}\ntitle: {id}\ntags: t\n{it}"));
    format!("{root}\n\n- #t{}", sections.collect::<String>())
}

fn offered(root: &str, scenes: &[&str]) -> String {
    Game::new(&tagged(root, scenes)).choices().replace("root.", "")
}

#[test]
fn a_direct_link_replaces_a_tagged_entry_in_its_place() {
    let labels = |options: &str| {
        let scenes = "@a\ntitle: A\ntags: t u\n@b\ntitle: B\ntags: t";
        Game::new(&format!("on-arrival: yes = 1\n\n{options}\n{scenes}")).labels().join(" ")
    };
    assert_eq!(labels("- #t\n- @a: Direct"), "Direct B");
    assert_eq!(labels("- #t\n- @a: Direct\n- view-if: no"), "A B");
    assert_eq!(labels("- #t\n- view-if: yes\n- @a: Direct"), "Direct B");
    assert_eq!(labels("- #u\n- view-if: no\n- @b\n- @a: Direct"), "B Direct");
    assert_eq!(labels("- @a: First\n- @root.a: Last\n- view-if: yes"), "Last");
    assert_eq!(labels("- @b: Direct\n- #t: Tagged"), "Direct Tagged");
    assert_eq!(labels("- #u: U\n- #t: T"), "U T");
    assert_eq!(labels("- #u: U\n- view-if: no\n- #t: T"), "T T");
}

#[test]
fn only_the_top_tier_is_offered_and_priority_0_means_1() {
    assert_eq!(offered("", &["priority: 0", "", "priority: -1", "priority: 2\nview-if: 0"]), "a b");
    assert_eq!(offered("", &["priority: -2", "priority: -1"]), "b");
}

#[test]
fn an_option_overrides_its_scene_unless_it_says_0() {
    let game = Game::new(
        "\n- @a: A\n- priority: 0\n- order: 0\n- @b: B\n- priority: 3\n- order: 1\n- @c: C\n- priority: 1\n\
         @a\npriority: 3\norder: 2\n@b\norder: 9\n@c\npriority: 9",
    );
    assert_eq!(game.labels(), ["B", "A"]);
}

#[test]
fn whole_tiers_are_taken_until_there_are_enough() {
    let scenes = ["priority: 2", "priority: 3", "priority: 2", ""];
    assert_eq!(offered("min-choices: 2", &scenes), "b a c");
    assert_eq!(offered("min-choices: 9", &scenes), "b a c d");
    assert_eq!(offered("min-choices: 0\nmax-choices: 0", &scenes), "b");
    assert_eq!(offered("max-choices: 3", &scenes), "b");
}

#[test]
fn only_the_last_tier_is_trimmed() {
    let text = tagged("min-choices: 2\nmax-choices: 2", &["", "", "priority: 2\nfrequency: 0"]);
    assert_share(&text, |game| game.choices().starts_with("root.c "), 1.0);
    assert_share(&text, |game| game.choices() == "root.c root.a", 0.5);
}

#[test]
fn frequency_is_not_proportional() {
    let text = tagged("max-choices: 1", &["", "frequency: 200"]);
    assert_share(&text, |game| game.choices() == "root.a", 0.25);
    let text = "max-choices: 1\n\n- @a: A\n- frequency: 50\n- @prevScene: B\n@a\nfrequency: 900";
    assert_share(text, |game| game.choices() == "root.a", 0.25);
}

#[test]
fn frequency_0_is_offered_only_if_there_is_room() {
    assert_eq!(offered("max-choices: 2", &["frequency: 0", ""]), "a b");
    let text = tagged("max-choices: 1", &["frequency: 0", "frequency: 0.01"]);
    assert_share(&text, |game| game.choices() == "root.b", 1.0);
}

#[test]
fn order_sorts_and_ties_stay_by_tier() {
    assert_eq!(offered("min-choices: 4", &["order: 1", "", "priority: 2", "order: -1"]), "d c b a");
}

#[test]
fn tags_gather_integers_first_and_sections_before_their_file() {
    let scene = "title: S\ntags: t";
    let files: String =
        ["10", "9", "09"].map(|id| format!("\n=== {id}.scene.dry\n{scene}")).concat();
    let game = Game::new(&format!("{scene}\n\n- #t\n@b\n{scene}\n@a\n{scene}{files}"));
    assert_eq!(game.choices(), "9 10 09 root.b root.a root");
}

#[test]
fn either_choose_if_disables_an_entry() {
    let game = Game::new(
        "\n- @a: A\n- choose-if: 1\n- @b: B\n- choose-if: 0\n- @.: R\n@a\nchoose-if: 0\n@b",
    );
    assert_eq!(game.choices(), "(root.a) (root.b) root");
}

#[test]
fn a_disabled_entry_hides_lower_ones_and_at_the_root_ends_the_game() {
    let game = Game::new(&tagged("", &["priority: 2\nchoose-if: 0", ""]));
    assert_eq!(game.stop(), "dead end");
}

#[test]
fn continue_is_added_when_nothing_can_be_chosen() {
    let text = "view-if: 0\nmax-visits: 1\ngo-to: a\n@a\nmax-choices: 1\n\n- @a: A\n- choose-if: 0";
    assert_eq!(Game::new(text).choices(), "(root.a) continue");
}

#[test]
fn continue_needs_the_choose_if_of_the_root() {
    assert_eq!(Game::new("choose-if: 0\ngo-to: a\n@a").stop(), "dead end");
    assert_eq!(Game::new("game-over: no").stop(), "dead end");
}

#[test]
fn a_scene_called_continue_does_not_clash_with_the_default_choice() {
    let text = "go-to: a\n@a\n\n- @continue: C\n=== continue.scene.dry\nchoose-if: 0";
    assert_eq!(Game::new(text).choices(), "(continue) continue~2");
}
