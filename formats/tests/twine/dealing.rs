//! The library's deals, widgets and macros.

use super::{HAND, assert_odds, game, hand};

#[test]
fn important_cards_come_first_and_urgent_ones_alone() {
    let story = ":: Start\n<<includeall `QBN.cards(2)` \"linkto\">>\n:: A [card]\n:: B [card important]\n:: C [card]";
    assert_odds(story, |it| it.links(), &[("A, B", 0.5), ("B, C", 0.5)]);
    let urgent = format!("{story}\n:: D [card urgent req-random-25]");
    assert_odds(&urgent, |it| it.links(), &[("A, B", 0.375), ("B, C", 0.375), ("D", 0.25)]);
}

#[test]
fn the_deck_and_priorities_can_be_changed() {
    let cards = ":: A [card]\n:: B [sticky-card]\n:: C";
    assert_eq!(
        hand("<<addcard [[C]]>><<removecard \"A\">><<removecard \"B\" false>>", cards),
        "B, C"
    );
    assert_eq!(hand("<<cardpriority \"A\" \"urgent\">>", cards), "A");
    let mut game = game(&format!(
        ":: StoryInit\n<<addcard \"B\">>\n:: Start\n{HAND}\n:: B [sticky-card]\n[[Start]]"
    ));
    assert_eq!(game.click("B").click("Start").links(), "");
}

#[test]
fn a_card_can_add_itself_back_when_gone_to_but_not_when_shown() {
    let story = format!(
        ":: Start\n{HAND}[[Show]]\n:: Show\n<<content \"A\">>\n:: A [card]\n<<addcard \"A\">>[[Start]]"
    );
    let mut game = game(&story);
    assert_eq!(game.click("A").click("Start").links(), "A, Show");
    assert_eq!(game.click("Show").click("Start").links(), "Show");
}

#[test]
fn a_cover_links_to_its_card_only_while_that_is_available() {
    let mut game = game(
        ":: StoryInit\n<<set $arm to 0>>\n:: Start\n<<cardrow `QBN.cards()` \"coverbox\">>[[Start][$arm++]]\n\
         :: Lift\n/*QBN card req: $arm gte 1\nalso-arm-ge-2 */<<card>><<linkcontents \"Heave\">><<contents>><<set $up to 1>><</card>>",
    );
    assert_eq!(game.text(), "Start");
    assert_eq!((game.click("Start").text(), game.links()), ("Heave Start".into(), "Start".into()));
    assert_eq!(game.click("Start").click("Lift").get("up"), "1");
}

#[test]
fn cards_whose_order_matters_are_shown_in_every_order() {
    let story = |order: &str| {
        let cards = ["a", "b", "c"]
            .map(|it| format!(":: {it} [card]\n<<set $trail += \"{it}\">>\n"))
            .concat();
        format!(":: Start\n<<set $trail to \"\">><<includeall `QBN.cards({order}`>>\n{cards}")
    };
    let all = ["abc", "acb", "bac", "bca", "cab", "cba"].map(|it| (it, 1.0 / 6.0));
    assert_odds(&story(")"), |it| it.get("trail"), &all);
    assert_odds(&story(").sort()"), |it| it.get("trail"), &[("abc", 1.0)]);
    assert_odds(
        &story("2, true)"),
        |it| it.get("trail"),
        &["ab", "ac", "bc"].map(|it| (it, 1.0 / 3.0)),
    );
}

#[test]
fn a_hand_can_be_indexed_and_looped_over() {
    let cards = ":: A [card]\n:: B [card]";
    let story =
        format!(":: Start\n<<set _h to QBN.cards(); $both to _h[0] + _h[1] + _h[0]>>\n{cards}");
    assert_odds(&story, |it| it.get("both"), &[("ABA", 0.5), ("BAB", 0.5)]);
    for head in ["_i to 0; _i lt _h.length; _i++>><<set _c to _h[_i]", "_c range _h"] {
        let game = game(&format!(
            ":: Start\n<<set _h to QBN.cards()>><<for {head}>>[[_c]]<</for>>\n{cards}"
        ));
        assert_eq!(game.links().replace("~2", ""), "A, B");
    }
}

#[test]
fn an_inline_choice_is_used_once_unless_it_is_sticky() {
    let mut game = game(
        ":: Start\n<<choices _c>><<offer>>Once.<<when>>sticky-card<<offer>>Ever.<<when>>req: 2 * 2 is 5<<offer>>Never.\
         <</choices>><<includeall `QBN.filter(_c, null, true)`>> [[Start]]",
    );
    assert_eq!(game.text(), "Once. Ever. Start");
    assert_eq!(game.click("Start").text(), "Ever. Start");
}

#[test]
fn a_range_names_the_band_that_a_value_is_in() {
    let cards = ":: Low [card req-low_v]\n:: High [card req-v_range-eq-high]\n:: Gap [card req-undefined_v]";
    for (value, wanted) in [("1", "Low"), ("2", "Gap"), ("4", "High"), ("undefined", "High")] {
        let cards = format!(":: StoryInit\n<<set $v to {value}>>\n{cards}");
        assert_eq!(hand("<<range \"$v\" \"low\" 2 4 \"high\">>", &cards), wanted);
    }
}

#[test]
fn progress_moves_by_steps_and_never_back_to_a_name() {
    let cards = ":: StoryInit\n<<progress \"$day\" \"dawn\" \"12:00\" \"dusk\">>\n\
                 :: Early [card req-day-before-1200]\n:: Noon [card req-day-during-1200]\n:: Late [card req-day-after-1200]";
    assert_eq!(hand("", cards), "Early");
    assert_eq!(hand("<<advance \"$day\" 0>><<advance \"$day\" \"dawn\">>", cards), "Noon");
    assert_eq!(hand("<<advance \"$day\" 9>>", cards), "Late");
}
