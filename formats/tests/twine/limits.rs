//! Stories that multiply as they are written out end in a deck or in a message.

use storydeck_formats::Load;

use super::{game, load, warnings};

fn story(text: &str) -> String {
    format!(":: StoryInit\n<<set $a to random(3, 3)>>\n:: Start\n{text}")
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let error = Load::text("story.tw", &story(text)).run().unwrap_err();
    let [fault] = error.diagnostics() else { panic!("{error}") };
    assert!(fault.code == "limit" && fault.message.contains(words), "{error}");
}

/// Text is the quickest way to spend them.
fn nearly_all_steps() -> String {
    let text = "word ".repeat(56_000);
    format!("<<silently>><<for _i to 0; _i < 900; _i++>>{text}<</for>><</silently>>")
}

#[test]
fn a_link_counts_by_the_conditions_around_it() {
    let page = |test: &str| {
        format!("{}<<if {test}>>{}<</if>>", nearly_all_steps(), "[[Start]]".repeat(500))
    };
    assert_eq!(game(&story(&page("$a"))).0.choices().len(), 500);
    assert_refused(&page(&["$a"; 180].join(" + ")), "2000000 steps");
}

#[test]
fn a_page_has_up_to_5000_links() {
    assert_eq!(game(&story(&"[[Start]]".repeat(5000))).0.choices().len(), 5000);
    assert_refused(&"[[Start]]".repeat(5001), "more than 5000 links");
}

#[test]
fn long_text_counts_by_its_length() {
    let often = |text: &str| format!("<<for _i to 0; _i < 900; _i++>>{text}<</for>>");
    assert_refused(&often(&"word ".repeat(60_000)), "2000000 steps");
    let doubled = "<<set _t to _t + _t>>".repeat(16);
    assert_refused(&format!("<<set _t to 'eight ch'>>{doubled}{}", often("_t")), "2000000 steps");
}

#[test]
fn objects_that_are_built_of_one_another_count_by_their_fields() {
    let fields = |of| Vec::from_iter((0..12).map(|key| format!("k{key}: $o{of}"))).join(", ");
    let objects = (0..8).map(|at| format!("<<set $o{} to {{{}}}>>", at + 1, fields(at)));
    let objects = format!("<<set $o0 to {{a: 1}}>>{}", String::from_iter(objects));
    assert_refused(&format!("{}{objects}", nearly_all_steps()), "2000000 steps");
}

#[test]
fn a_value_that_is_copied_at_every_level_does_not_multiply() {
    let value = format!("{}$a{}", "[3, true, $a].includes(".repeat(30), ")".repeat(30));
    assert_eq!(game(&story(&format!("<<set $b to {value}>>"))).get("b"), "true");
}

#[test]
fn long_lists_of_values_keep_their_meaning() {
    let (least, joined) = ("$a, ".repeat(5000), "${$a}x".repeat(1000));
    let game = game(&story(&format!(
        "<<set $b to Math.min({least}7), $c to `{joined}`, $d to [$a, 1, 2, $a].join('-')>>"
    )));
    assert_eq!(game.get("b d"), "3 3-1-2-3");
    assert_eq!(game.get("c"), "3x".repeat(1000));
}

#[test]
fn a_list_is_counted_by_its_items_however_long_it_is() {
    let long = String::from_iter((0..30_000).map(|at| format!("{at}, ")));
    let mut game = game(&story(&format!(
        "<<set $long to [{long}7], $b to $long.length, $l to [1, '1', true, 1, 0, -0]>>[[On]]\n\
         :: On\n<<set $c to $l.count(1), $d to $l.count('1'), $e to $l.count(0)>>"
    )));
    assert_eq!(game.click("On").get("b c d e"), "30001 2 1 2");
}

#[test]
fn a_list_that_keeps_doubling_is_not_understood() {
    let text = format!(
        "<<set _l to [1]>>{}<<if _l>>[[Start]]<</if>>",
        "<<set _l to _l.concat(_l)>>".repeat(13)
    );
    assert_eq!(warnings(&load(&story(&text))), [("not-understood", 4)]);
}

#[test]
fn a_story_whose_first_pages_are_by_far_the_largest_is_kept_whole() {
    let heavy = format!("<<for _i to 0; _i < 900; _i++>>{}<</for>>", "word ".repeat(4000));
    let others = String::from_iter((0..50).map(|at| format!(":: P{at}\n<<set $a to {at}>>\n")));
    let mut game = game(&story(&format!("<<silently>>{heavy}<</silently>>[[P7]]\n{others}")));
    assert_eq!(game.click("P7").get("a"), "7");
}
