//! Entering scenes: the order of events, visits, `go-to`, roots, jumps and special scenes.

use storydeck_engine::Fault;

use crate::game::{Game, assert_share, failure};

const INFO: &str =
    "\n=== a.scene.dry\n\nA\n=== b.scene.dry\n\nB\n=== info.dry\ntitle: T\nauthor: A\n";

#[test]
fn play_starts_in_the_first_scene_and_the_root_falls_back_on_it() {
    let mut game = Game::new(&format!("{INFO}first-scene: a\nroot-scene: @b"));
    assert_eq!(game.text(), "A");
    assert_eq!(game.pick("continue").text(), "B");
    assert_eq!(Game::new(&format!("{INFO}root-scene: b")).text(), "B");
    assert_eq!(Game::new(&format!("{INFO}first-scene: a")).stop(), "dead end");
}

#[test]
fn events_come_in_order() {
    let game = Game::new(
        "on-departure: log = log * 10 + 1; early = @a\ngo-to: a\n\
         @a\ncount-visits-max: 5\non-arrival: log = log * 10 + 2; seen = @a\ncall: root.b\n\
         on-display: log = log * 10 + 4; won = achievement_x\nachievement: x\ngame-over: yes\n\
         on-departure: log = 0\ngo-to: b\n\n[+ log +]\n@b\non-arrival: log = log * 10 + 3",
    );
    assert_eq!(game.text(), "123");
    assert_eq!(game.values("log early seen won"), "1234 0 1 0");
    assert_eq!(game.values("achievement_x game_achievement_x"), "1 1");
    assert_eq!(game.stop(), "ended root.a");
}

#[test]
fn a_scene_is_left_even_for_itself() {
    let mut game = Game::new("on-departure: left += 1\n\n- @.: Again");
    assert_eq!(game.values("left"), "0");
    assert_eq!(game.pick("root root").values("left"), "2");
}

#[test]
fn a_turn_is_one_pick() {
    let mut game =
        Game::new("go-to: a\n@a\n\n- @b: B\n- @e: E\n@b\ngo-to: c\n@c\n@e\ngame-over: y");
    assert_eq!(game.turn(), 0);
    assert_eq!(game.pick("root.b continue").turn(), 2);
    assert_eq!(game.pick("root.e").turn(), 3);
}

#[test]
fn a_go_to_tests_nothing() {
    let game = Game::new(
        "go-to: a\n@a\nview-if: 0\nchoose-if: 0\nmax-visits: 1\non-arrival: n += 1\ngo-to: a if n < 3",
    );
    assert_eq!(game.values("n"), "3");
}

#[test]
fn an_endless_go_to_is_an_error_of_the_run() {
    assert_eq!(failure("go-to: root", &[]), Fault::EndlessChain);
}

#[test]
fn a_count_of_visits_sticks_at_its_ceiling() {
    let mut game = Game::new(
        "count-visits-max: 2\non-arrival: n = @root; at = 0; at = 1 if @. = 2; over = @root > 2\n\n- @.: Again",
    );
    assert_eq!(game.pick("root root root").values("n at over"), "2 1 false");
}

#[test]
fn a_scene_is_not_offered_once_its_visits_are_used_up() {
    let mut game = Game::new(
        "\n- @a: A\n- @b: B\n- @more: More\n@a\nmax-visits: 1\n@b\nmax-visits-var: n + 1\n\
         @more\non-arrival: n += 1",
    );
    assert_eq!(game.pick("root.a continue root.b continue").choices(), "root.more");
    assert_eq!(game.pick("root.more continue").choices(), "root.b root.more");
}

#[test]
fn go_to_picks_evenly_among_the_clauses_that_pass() {
    let ends = "\n@a\ngame-over: y\n@b\ngame-over: y";
    let to_a = |game: &Game| game.stop() == "ended root.a";
    assert_share(&format!("go-to: a if 1 = 1; b{ends}"), to_a, 0.5);
    assert_share(&format!("go-to: a; @a; b; b if s = ';'{ends}"), to_a, 2.0 / 3.0);
}

#[test]
fn a_scene_whose_go_to_does_not_fire_offers_its_choices() {
    let game = Game::new("on-arrival: r = 'root.a'\ngo-to: a if 0\ngo-to-ref: r\n\n- @a: A\n@a");
    assert_eq!(game.choices(), "root.a");
}

#[test]
fn go_to_ref_follows_a_full_id_in_a_quality() {
    let text = |id| format!("on-arrival: r = '{id}'\ngo-to-ref: no if 0; r\n@a\ngame-over: y");
    assert_eq!(Game::new(&text("root.a")).stop(), "ended root.a");
    assert_eq!(failure(&text("a"), &[]), Fault::NoSuchCard);
    let game =
        Game::new("on-arrival: r = 'prevScene'; n += 1\ngo-to: a if n < 2\n@a\ngo-to-ref: r");
    assert_eq!(game.values("n"), "2");
}

#[test]
fn set_root_moves_continue_but_not_a_link_to_root() {
    let mut game = Game::new("\nR\n\n- @a: A\n@a\nset-root: y\n\nA\n\n- @b: B\n- @root: R\n@b");
    assert_eq!(game.pick("root.a root.b").labels(), ["Continue..."]);
    assert_eq!(game.pick("continue~2").text(), "A");
    assert_eq!(game.pick("root").text(), "R");
}

#[test]
fn the_jump_is_one_slot_that_use_does_not_clear() {
    let mut game = Game::new(
        "set-jump: a\ngo-to: sub\n@sub\nset-jump: b\ngo-to: jumpScene\n@a\n\
         @b\non-arrival: n += 1\n\n- @jumpScene: Again",
    );
    assert_eq!(game.pick("jumpScene").values("n"), "2");
}

#[test]
fn a_pseudo_scene_that_stands_for_nothing_is_an_error_of_the_run() {
    for id in ["jumpScene", "prevScene", "prevTopScene", "backSpecialScene"] {
        assert_eq!(failure(&format!("go-to: {id}"), &[]), Fault::NoSuchCard, "{id}");
    }
}

#[test]
fn call_runs_on_arrival_and_nothing_else() {
    let game = Game::new(
        "call: root.a\non-display: v = @a\n\nR\n@a\nmax-visits: 1\non-arrival: a = 1\n\
         on-display: b = 1\ncall: root.c\ngo-to: c\n\nA\n@c\non-arrival: c = 1",
    );
    assert_eq!([game.values("a b c v"), game.text()], ["1 0 0 0", "R"]);
}

#[test]
fn the_previous_scene_is_the_last_one_left_and_is_entered_in_full() {
    let mut game = Game::new(
        "go-to: a\n@a\nview-if: 0\non-arrival: n += 1\ngo-to: b if n = 1\n\nA\n@b\n\n- @prevScene: Back",
    );
    game.pick("prevScene");
    assert_eq!([game.values("n"), game.text()], ["2", "A"]);
}

#[test]
fn the_previous_top_scene_is_the_last_new_page_left() {
    let mut game = Game::new(
        "new-page: y\ngo-to: a\n@a\nnew-page: y\n\nA\n\n- @b: B\n@b\ngo-to: c\n\
         @c\nnew-page: y\n\n- @prevTopScene: Up",
    );
    assert_eq!(game.pick("root.b prevTopScene").text(), "A");
}

#[test]
fn coming_back_from_special_scenes_skips_only_arrival_and_text() {
    let mut game = Game::new(
        "count-visits-max: 9\non-arrival: arrived += 1\ncall: root.c\non-display: visits = @root\n\n\
         R\n\n- @a: A\n- @root: Stay\n@a\nis-special: y\n\n- @b: B\n- @backSpecialScene: Back\n\
         @b\nis-special: y\n\n- @backSpecialScene: Back\n@c\non-arrival: called += 1",
    );
    game.pick("root.a root.b backSpecialScene");
    assert_eq!([game.values("arrived called visits"), game.text()], ["1 1 2", ""]);
    assert_eq!(game.pick("root root.a backSpecialScene").values("arrived visits"), "2 4");
}

#[test]
fn coming_back_empties_the_special_slot() {
    let text = "\n- @a: A\n- @backSpecialScene: Back\n@a\nis-special: y\ngo-to: backSpecialScene";
    assert_eq!(Game::new(text).pick("root.a").choices(), "root.a backSpecialScene");
    assert_eq!(failure(text, &["root.a", "backSpecialScene"]), Fault::NoSuchCard);
}

#[test]
fn return_scene_is_an_empty_scene() {
    let mut game = Game::new("on-departure: left += 1\n\n- @returnScene: Out\n- @prevScene: Back");
    game.pick("returnScene");
    assert_eq!([game.values("left"), game.choices()], ["1", "continue"]);
    assert_eq!(game.pick("continue").values("left"), "1");
    game.pick("prevScene");
    assert_eq!([game.values("left"), game.choices()], ["2", "continue"]);
    assert_eq!(game.turn(), 3);
}
