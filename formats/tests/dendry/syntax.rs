//! How files are laid out, and which scene an id means.

use crate::game::Game;

#[test]
fn comments_vanish_anywhere_and_are_not_blank_lines() {
    let game =
        Game::new("# top\non-arrival: a = 1;\n# mid\n  b = 2\n\nOne\n# gone\n- two\n # three");
    assert_eq!(game.values("a b"), "1 2");
    assert_eq!(game.text(), "One\n- two\n # three");
}

#[test]
fn options_need_a_blank_line_and_a_single_hyphen() {
    let game = Game::new("\n---\n\n# note\n- @a : Go: now\n@a");
    assert_eq!(game.text(), "---");
    assert_eq!(game.labels(), ["Go: now"]);
}

#[test]
fn windows_line_ends_do_no_harm() {
    let game = Game::new("on-arrival: a = 1\r\n\r\nOne\r\ntwo\r\n\r\n- @a: Go\r\n  on\r\n@a\r\n");
    assert_eq!(game.text(), "One\ntwo");
    assert_eq!(game.labels(), ["Go on"]);
}

#[test]
fn a_property_has_many_spellings() {
    for name in ["on-arrival", "on_arrival", "On Arrival", "onArrival", "OnArrival"] {
        assert_eq!(Game::new(&format!("{name}: a = 1")).values("a"), "1");
    }
}

#[test]
fn an_open_script_block_absorbs_every_line() {
    let game = Game::new("on-arrival: {! Q.a = 1 /*\n\n@x\n# */ Q.b = 2\n!} c = 3");
    assert_eq!(game.values("a b c"), "1 2 3");
}

#[test]
fn yes_and_no_have_many_spellings() {
    let ends = |value| Game::new(&format!("game-over: {value}")).stop() == "ended root";
    assert_eq!(["yes", "TRUE", "t", "Y", "ok", "2", "-1 really"].map(ends), [true; 7]);
    assert_eq!(["no", "False", "f", "N", "0"].map(ends), [false; 5]);
}

#[test]
fn numbers_are_read_from_the_front_and_tags_are_split() {
    let game = Game::new(
        "\n- #x\n- #y\n- #z\n@a\ntitle: A\ntags: w,#x\npriority: 2.9 or so\n\
         @b\ntitle: B\ntags: w; y\npriority: 2\n@c\ntitle: C\ntags: w z",
    );
    assert_eq!(game.choices(), "root.a root.b");
}

#[test]
fn an_id_is_sought_from_the_inside_out() {
    let meant = |id: &str| {
        let text = format!(
            "go-to: a.b\n=== a.scene.dry\n@b\n\n- @{id}: Go\n@b.x\n@x\n@y\n\
             === deep/x.scene.dry\n\n=== y.scene.dry\n\n=== z.scene.dry"
        );
        Game::new(&text).choices()
    };
    assert_eq!(["x", "y", "z", ".x"].map(meant), ["a.b.x", "a.y", "z", "x"]);
    assert_eq!([".", "..", "..x", "...x"].map(meant), ["a.b", "a", "a.x", "x"]);
}

#[test]
fn a_section_inherits_nothing() {
    let game = Game::new("on-arrival: a += 1\ngo-to: @1\n@1");
    assert_eq!((game.values("a"), game.choices()), ("1".into(), "continue".into()));
}

#[test]
fn conditional_text_nests() {
    let text = "on-arrival: a = 1; s = 'x:y'\n\n\
                [? if a : A[? if b : B?][? if s = 'x:y' : S?]?][? if b : no?].";
    assert_eq!(Game::new(text).text(), "AS.");
}

#[test]
fn styling_and_html_stay_as_written_and_a_backslash_escapes() {
    let styled = "= Head\n\n> *a* **b** \\* [why?] //\n{! <b>[+ a +]</b> !}";
    assert_eq!(Game::new(&format!("\n{styled}")).text(), styled);
    assert_eq!(Game::new("\n\\[+ a \\+] \\[? b").text(), "[+ a +] [? b");
}

#[test]
fn values_are_inserted_in_text_and_titles() {
    let game =
        Game::new("on-arrival: a = 3; s = 'Ada'\n\n[+ s +] [+ a / 2 : +] [+ u +]\n\n- @.: [+ a +]");
    assert_eq!(game.text(), "Ada 1.5 0");
    assert_eq!(game.labels(), ["3"]);
}

fn shown(display: &str, values: &str, more: &str) -> String {
    let inserts: Vec<_> = values.split(' ').map(|it| format!("[+ {it} : {display} +]")).collect();
    Game::new(&format!("\n{}{more}", inserts.join(" "))).text()
}

#[test]
fn the_built_in_displays_put_numbers_into_words() {
    assert_eq!(shown("cardinal", "0 12 13 -1 1.5", ""), "zero twelve 13 -1 1.5");
    assert_eq!(shown("number", "2", ""), "two");
    assert_eq!(
        shown("ordinal", "0 12 13 21 22 23 24 111 -1 1.5", ""),
        "zeroth twelfth 13th 21st 22nd 23rd 24th 111th -1 1.5"
    );
    assert_eq!(
        shown("fudge", "-5 -3 0 3 4 4.5", ""),
        "terrible-2 terrible fair superb superb+1 4.5"
    );
}

#[test]
fn a_display_table_shows_its_first_row_that_fits() {
    let table = "\n=== d.qdisplay.dry\n\n(--1) owed\n(0..2) few\n(5 to 2) some\n(6-7)\n(9+) [+ 3 : number +]";
    assert_eq!(shown("d", "-4 0 2 3 6 8 20", table), "owed few few some 6 8 three");
}
