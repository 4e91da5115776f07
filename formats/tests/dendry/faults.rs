//! What is refused or warned of, where it is marked, and what the hint says.

use crate::project::{Project, refused, warned};

#[test]
fn a_misspelt_name_suggests_the_nearest() {
    refused("viewif: a", "unknown-key viewif", "`view-if`");
    refused("go-to: celar\n@cellar", "unknown-name celar", "`cellar`");
    refused(
        "go-to: inn.celar\n=== inn.scene.dry\n@cellar",
        "unknown-name inn.celar",
        "`inn.cellar`",
    );
    refused("\n- @prevscene: Back", "unknown-name @prevscene", "`prevScene`");
    refused("\n- #chroe\n@a\ntitle: A\ntags: chore", "unknown-name #chroe", "`chore`");
    refused("\n[+ a : ordnal +]", "unknown-name ordnal", "`ordinal`");
}

#[test]
fn every_fault_comes_in_one_go() {
    let project = Project::new(
        "colour: red\non-arrival: a = ; b = 1; c + 1\ngo-to: x; y if 1 1\n\n[+ * +] [+ % +]\n\n- @z: Z",
    );
    let expected = [
        "unknown-key colour",
        "syntax ;",
        "syntax c",
        "unknown-name x",
        "unknown-name y",
        "syntax 1",
        "syntax *",
        "syntax %",
        "unknown-name @z",
    ];
    assert_eq!(project.faults(), expected);
}

#[test]
fn a_line_that_could_not_be_read_causes_no_further_fault() {
    refused("\n- @a\n@a\ntitel: A", "unknown-key titel", "`title`");
    refused("\n- #chore\n@a\ntitle: A\ntag: chore", "unknown-key tag", "`tags`");
    refused("view-if: @a\n@a\nmax-visit: 1", "unknown-key max-visit", "`max-visits`");
    refused("view-if: @a\n@a\nmax-visits: 0", "bad-value 0", "1 or more");
    refused("\n- @a: A\n@a: The attic", "syntax @a: The attic", "starts a section");
    refused("It rains.\nMara: Come in.\nYou do.", "syntax It rains.", "blank line");
    refused("\n- eggs\n- milk\n\nThat is all.", "syntax - eggs", "space before the hyphen");
    refused("on-arrival: {! a\n  b\n\n- @a: A\n@a", "syntax {!", "`!}`");
}

#[test]
fn reserved_and_repeated_properties_are_refused() {
    for name in ["id", "content", "options", "sections"] {
        refused(&format!("{name}: x"), &format!("unknown-key {name}"), "");
    }
    refused("view-if: a\nviewIf: b", "duplicate viewIf", "remove one");
    refused("\n- @root: A\n- title: B", "duplicate title", "remove one");
    refused("\n- @root: A\n- go-to: root", "unknown-key go-to", "");
}

#[test]
fn an_id_is_used_once() {
    refused("@a\n@a", "duplicate @a", "rename");
    refused("@root", "duplicate @root", "another id");
    refused("\n=== a/x.scene.dry\n\n=== b/x.scene.dry", "duplicate", "rename");
    refused("@a\n=== root.a.scene.dry", "duplicate @a", "rename");
    refused("\n=== prevScene.scene.dry", "duplicate", "rename");
    refused("\n- @root: A\n- @root: B", "duplicate @root", "remove one");
}

#[test]
fn a_file_needs_a_name_that_gives_an_id_and_a_kind() {
    refused("\n=== old mill.scene.dry", "syntax", "an id has");
    warned("\n=== mill.scenes.dry\nnot read", "no-effect", "`.scene.dry`");
}

#[test]
fn nothing_follows_the_options() {
    refused("\n- @root: A\n\n# fine\nMore.\nAnd more.", "syntax More.", "closes the options");
    refused("\n- @root: A\n\n- @.: B", "syntax - @.: B", "closes the options");
    refused("\n- @root: A\nmore", "syntax more", "indent");
    refused("\n- @root Go on", "syntax @root Go on", "colon");
    refused("\n- view-if: a", "syntax - view-if: a", "beneath it");
}

#[test]
fn whatever_is_offered_needs_a_title() {
    refused("\n- @a\n@a", "missing-key @a", "- @a: Title");
    refused("title: R\n\n- @prevScene", "missing-key @prevScene", "Title");
    refused("\n- #t: Titled\n@b\n\n- #t\n@a\ntags: t", "missing-key t", "`title`");
}

#[test]
fn the_header_and_qualities_have_required_properties() {
    refused("\n=== info.dry\ntitle: T", "missing-key", "author:");
    refused("\n=== a.quality.dry\ninitial: 1", "missing-key", "name:");
    refused("\n=== info.dry\ntitle: T\nauthor: A\nfirst-scene: rot", "unknown-name rot", "`root`");
    refused("\n=== a.quality.dry\nname: A\n@b", "syntax @b", "`.scene.dry`");
}

#[test]
fn a_value_must_fit_its_property() {
    refused("frequency: always", "bad-value always", "a number");
    refused("game-over: perhaps", "bad-value perhaps", "`yes` or `no`");
    refused("priority:", "bad-value priority", "whole number");
    refused("max-visits: 3\ncount-visits-max: 2", "bad-value max-visits", "count-visits-max");
    refused("min-choices: 3\nmax-choices: 2", "bad-value max-choices", "raise");
}

#[test]
fn only_a_counted_scene_has_visits() {
    refused("view-if: @root > 1", "bad-value @root", "`count-visits-max`");
    refused("\n[+ @root +]", "bad-value @root", "`count-visits-max`");
}

#[test]
fn some_places_need_a_full_id() {
    refused("call: a\n@a", "unknown-name a", "`root.a`");
    warned("title: [+ @a +]\n@a\nmax-visits: 1", "no-effect @a", "`@root.a`");
    warned("max-visits-var: @a\n@a\nmax-visits: 1", "no-effect @a", "`@root.a`");
}

#[test]
fn the_hyphen_rules_are_explained() {
    refused("view-if: a -1", "syntax -1", "`a - 1`");
    refused("view-if: 3-1", "syntax -1", "`a - 1`");
    refused("on-arrival: a = -b", "syntax -", "`0 - a`");
    warned("on-arrival: a = 1; a-=1", "hyphen a-=", "`a -= …`");
    warned("on-arrival: a = 2; b = a-1", "hyphen a-1", "`a - 1`");
    assert!(Project::new("on-arrival: a = 1; a-1 = 2; b = a-1").faults().is_empty());
}

#[test]
fn logic_outside_the_grammar_is_refused() {
    refused("view-if: 1 < a < 3", "syntax <", "two things at a time");
    refused("view-if: not not a", "syntax not", "brackets");
    refused("view-if: a && b", "syntax &", "`and`");
    refused("view-if: a != true", "syntax true", "one `=`");
    refused("view-if: a = “x”", "syntax “", "straight quotes");
    refused("view-if: a = 'x", "syntax '", "another");
    refused("view-if: (a > 1) + 1", "syntax a > 1", "store the condition");
    refused("view-if: (a", "syntax a", "close it");
    refused("view-if: a > 1e3", "syntax e3", "");
    refused("view-if: a And b", "syntax And", "");
    refused("view-if: {! return f() !} and a", "syntax and a", "all logic");
    refused("on-arrival: a = 1;; b = 1", "syntax ;", "a command");
    refused("on-arrival: a = 1, b = 1", "syntax ,", "`;`");
}

#[test]
fn logic_that_dendry_miscompiles_is_refused() {
    refused("view-if: a and true", "syntax true", "`1`");
    refused("view-if: not FALSE", "syntax FALSE", "`0`");
    refused("on-arrival: a = 1 if b else a = 2 if c", "syntax else", "each case");
    refused("on-arrival: if b then a = 1 else if c then a = 2", "syntax else", "each case");
    refused("on-arrival: if b then a = 1 if c else a = 2", "syntax else", "each case");
}

#[test]
fn a_go_to_is_a_list_of_clauses() {
    refused("go-to: a;\n@a", "syntax ;", "remove it");
    refused("go-to: a when b\n@a", "syntax when b", "`scene if CONDITION`");
    refused("go-to:", "syntax", "the id of a scene");
    warned("go-to: a\ngo-to-ref: b\n@a", "no-effect go-to-ref", "section");
}

#[test]
fn a_fault_in_a_continued_line_is_marked_where_it_stands() {
    refused("view-if: a and\r\n# né\r\n\t\u{a0} b = $\r\n", "syntax $", "");
}

#[test]
fn brackets_in_text_must_be_closed() {
    refused("\n[? if a : one", "syntax [?", "`?]`");
    refused("\n[? a : one ?]", "syntax [?", "if CONDITION");
    refused("\n[? if a one ?] Mara: two", "syntax [?", "if CONDITION");
    refused("\n[+ a ] and [+ b +]", "syntax [+", "`+]`");
    refused("\n=== d.qdisplay.dry\n\n1..2 few", "syntax 1..2 few", "`(1..5) some`");
}

#[test]
fn what_dendry_accepts_but_cannot_play_is_reported() {
    warned("go-sub: a", "no-effect go-sub", "`set-jump`");
    warned("go-sub-start: a", "no-effect go-sub-start", "`set-jump`");
    refused("go-sub-end: a", "unsupported go-sub-end", "`set-jump`");
    refused("frequency-var: a", "unsupported frequency-var", "`frequency`");
    warned("\n- @root: A\n- frequency-var: a", "no-effect frequency-var", "`frequency`");
}

#[test]
fn script_that_is_not_understood_says_what_happens_instead() {
    for (text, marked, instead) in [
        ("on-arrival: {! alert(1 !}", "{! alert(1 !}", "the whole block is skipped"),
        ("on-arrival: {! alert(1) !}", "alert(1)", "it is skipped"),
        ("on-arrival: a = random()", "random()", "those after it are skipped"),
        ("view-if: {! return f() !}", "{! return f() !}", "counts as true"),
        ("go-to: root if odd(a, 2)", "odd(a, 2)", "counts as false"),
        ("max-visits-var: {! return f() !}", "{! return f() !}", "no limit"),
        ("\n[+ {! return f() !} : ordinal +]", "{! return f() !}", "`?` is shown"),
    ] {
        warned(text, &format!("not-understood {marked}"), "own logic");
        assert!(Project::new(text).diagnostics()[0].message.contains(instead), "{text}");
    }
}

#[test]
fn script_that_only_looks_like_an_assignment_is_not_understood() {
    for script in [
        "Q.a = Q.b\n(1)",
        "Q.a = Q.b++",
        "Q.a.b = 1",
        "Q.a = b",
        "Q.a = null",
        "Q[Q.b] = 1",
        "Quality.a = 1",
        "Q['(root)'] = 1",
    ] {
        warned(&format!("on-arrival: {{! {script} !}}"), &format!("not-understood {script}"), "");
    }
    for block in ["{! Q.a = 1 Q.b = 2 !}", "{! Q.a = 1 /* open !}"] {
        warned(&format!("on-arrival: {block}"), &format!("not-understood {block}"), "");
    }
}
