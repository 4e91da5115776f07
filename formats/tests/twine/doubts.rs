//! Where runs would differ from the real game, the reader says so.

use super::{load, warnings};

/// The warnings of a first page, on line 4, where `$n` is 1 or 2.
fn of(page: &str, more: &str) -> Vec<(&'static str, usize)> {
    warnings(&load(&format!(
        ":: StoryInit\n<<set $n to random(1, 2); $m to random(1, 2)>>\n:: Start\n{page}\n:: A\n:: B\n{more}"
    )))
}

const DOUBT: [(&str, usize); 1] = [("not-understood", 4)];

#[test]
fn gotos_that_may_run_together_are_not_understood() {
    for page in [
        "<<goto A>><<goto B>>",
        "<<if $n is 1>><<goto A>><</if>><<goto B>>",
        "<<if $n is 1>><<goto A>><</if>><<if $m is 2>><<goto B>><</if>>",
        "<<if $n gte 1>><<goto A>><</if>><<if $n lte 1>><<goto B>><</if>>",
        "<<if $n is 1>><<set $n++>><<goto A>><</if>><<if $n is 2>><<goto B>><</if>>",
        "<<link x>><<goto A>><<goto B>><</link>>",
    ] {
        assert_eq!(of(page, ""), DOUBT, "{page}");
    }
}

#[test]
fn gotos_that_rule_one_another_out_are_understood() {
    let cards = ":: C [card]\n:: D [card]";
    for page in [
        "<<if $n is 1>><<set $n++>><<goto A>><<else>><<goto B>><</if>>",
        "<<if $n is 1>><<goto A>><</if>><<if $n is 2>><<goto B>><</if>>",
        "<<if $n lt 2 and $m is 1>><<goto A>><</if>><<if $n gte 2>><<goto B>><</if>>",
        "<<goto `either(\"A\", \"B\")`>>",
        "<<includeall `QBN.cards(1)` \"goto\">>",
    ] {
        assert_eq!(of(page, cards), [], "{page}");
    }
}

#[test]
fn a_missing_title_in_a_variable_is_warned_of_unless_it_is_tested_for() {
    let set = "<<if $n is 1>><<set $to to \"A\">><<else>><<set $to to \"Attic\">><</if>>";
    for way in ["[[on|$to]]", "<<goto $to>>", "<<include $to>>"] {
        assert_eq!(of(&format!("{set}{way}"), ""), [("unknown-name", 4)], "{way}");
    }
    assert_eq!(of(&format!("{set}<<if $to isnot \"Attic\">>[[on|$to]]<</if>>"), ""), []);
    assert_eq!(of(&format!("{set}<<if visited($to)>>[[A]]<</if>>"), ""), []);
}

#[test]
fn conditions_for_which_sugarcube_shows_an_error_are_not_understood() {
    for page in [
        "<<if $n is 1>>[[A]]<<else if $m is 2>>[[B]]<</if>>",
        "<<if $n = 1>>[[A]]<</if>>",
        "<<if _pc.health gt 0>>[[A]]<</if>>",
    ] {
        assert_eq!(of(page, ""), DOUBT, "{page}");
    }
    assert_eq!(of("<<if def _pc and _pc.health gt 0>>[[A]]<</if>>", ""), []);
}

#[test]
fn a_kept_hand_is_not_understood_where_its_order_matters() {
    let story = |wrapper: &str| {
        format!(
            ":: Start\n<<set $n to 1; $hand to QBN.cards()>>[[Table]]\n:: Table\n<<includeall $hand \"{wrapper}\">>\n\
             :: Add [sticky-card]\n<<set $n += 1>>\n:: Double [sticky-card]\n<<set $n *= 2>>"
        )
    };
    assert_eq!(warnings(&load(&story("content"))), DOUBT);
    assert_eq!(warnings(&load(&story("linkto"))), []);
}
