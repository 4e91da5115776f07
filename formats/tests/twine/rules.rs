//! What makes a card, and when it is available.

use super::{Game, HAND, assert_odds, game, hand, load};

/// Rule 147.
#[test]
fn only_tagged_passages_are_dealt_and_the_rest_can_be_linked_or_included() {
    let cards = ":: A [card]\n:: B [sticky-card]\n:: Aside [Card]\n:: Note\n[[Aside]]";
    assert_eq!(hand("", cards), "A, B");
    assert_eq!(hand("<<include \"Note\">>", cards), "A, Aside, B");
}

/// Rule 148.
#[test]
fn a_card_needs_all_its_requirements() {
    let cards = ":: Free [card]\n:: Both [card req-a req-b]\n:: One [card req-a]";
    assert_eq!(hand("<<set $a to true>>", cards), "Free, One");
    assert_eq!(hand("<<set $a to true; $b to 1>>", cards), "Both, Free, One");
}

/// Rule 149.
#[test]
fn a_card_is_discarded_when_it_is_shown_and_not_when_it_is_dealt() {
    let mut game = game(&format!(
        ":: Start\n{HAND}[[Start]][[Show]]\n:: Show\n<<content \"B\">><<cover \"C\">>[[Start]]\n\
         :: A [card]\n[[Start]]\n:: B [card]\n:: C [card]"
    ));
    assert_eq!(game.click("Start").links(), "A, B, C, Show, Start");
    assert_eq!(game.click("A").click("Start").links(), "B, C, Show, Start");
    assert_eq!(game.click("Show").click("Start").links(), "C, Show, Start");
    assert_eq!([game.plays("B"), game.plays("C")], [1, 0]);
}

/// Rule 150.
#[test]
fn a_sticky_card_stays_for_as_long_as_its_requirements_hold() {
    let mut game = game(&format!(
        ":: StoryInit\n<<set $n to 0>>\n:: Start\n{HAND}\n:: A [sticky-card req-n-lt-2]\n<<set $n++>>[[Start]]"
    ));
    assert_eq!(game.click("A").click("Start").links(), "A");
    assert_eq!(game.click("A").click("Start").links(), "");
}

/// Rule 151.
#[test]
fn strict_operators_exclude_the_boundary() {
    let cards = ["eq", "neq", "lt", "gt", "lte", "gte"]
        .map(|op| format!(":: {op} [card req-jade-{op}-5]\n"))
        .concat();
    for (jade, wanted) in [(4, "lt, lte, neq"), (5, "eq, gte, lte"), (6, "gt, gte, neq")] {
        assert_eq!(hand("", &format!(":: StoryInit\n<<set $jade to {jade}>>\n{cards}")), wanted);
    }
}

/// Rule 152.
#[test]
fn two_variables_are_compared_at_their_current_values() {
    let cards = ["eq", "neq", "lt", "gt", "lte", "gte"]
        .map(|op| format!(":: {op} [card req-a-{op}var-b]\n"))
        .concat();
    let mut game = game(&format!(
        ":: StoryInit\n<<set $a to 1; $b to 2>>\n:: Start\n{HAND}[[Start][$a++]]\n{cards}"
    ));
    assert_eq!(game.links(), "Start, lt, lte, neq");
    assert_eq!(game.click("Start").links(), "Start, eq, gte, lte");
    assert_eq!(game.click("Start").links(), "Start, gt, gte, neq");
}

/// Rule 153.
#[test]
fn a_temporary_lasts_until_the_next_passage() {
    let mut game = game(&format!(
        ":: Start\n<<set _near to true; $far to true>>{HAND}[[On][$seen to _near]]\n:: On\n{HAND}\n\
         :: Near [card req-near]\n:: Far [card req-far]"
    ));
    assert_eq!(game.links(), "Far, Near, On");
    assert_eq!(game.click("On").links(), "Far");
    assert_eq!(game.get("seen"), "true");
}

/// Rules 154, 161.
#[test]
fn a_requirement_can_name_the_current_passage_or_any_that_was_visited() {
    let mut game = game(&format!(
        ":: Start\n{HAND}[[Old Pier]]\n:: Old Pier\n{HAND}[[Start]]\n\
         :: Here [card req-passage-Old_Pier]\n:: Been [card req-visited-Old_Pier]"
    ));
    assert_eq!(game.links(), "Old Pier");
    assert_eq!(game.click("Old Pier").links(), "Been, Here, Start");
    assert_eq!(game.click("Start").links(), "Been, Old Pier");
}

const THREE: &str = ":: A [card]\n:: B [card]\n:: C [card]\n:: Shut [card req-key]";

fn filling(limit: &str) -> String {
    format!(":: Start\n<<fillhand $hand {limit}>><<includeall $hand \"linkto\">>\n{THREE}")
}

/// Rule 155.
#[test]
fn a_hand_is_a_random_pick_up_to_its_limit() {
    let third = 1.0 / 3.0;
    assert_odds(
        &filling("limit 2"),
        |it| it.links(),
        &[("A, B", third), ("A, C", third), ("B, C", third)],
    );
    assert_eq!(game(&filling("")).links(), "A, B, C");
}

/// Rule 156.
#[test]
fn a_hand_may_be_short_or_empty_and_holds_no_card_twice() {
    assert_eq!(game(&filling("limit 9>><<fillhand $hand limit 9")).links(), "A, B, C");
    assert_eq!(
        game(":: Start\n<<fillhand $hand limit 2>><<set $n to $hand.length>>").get("n"),
        "0"
    );
}

/// Rule 157.
#[test]
fn one_card_can_be_asked_about_and_a_hand_filled_at_a_click() {
    let mut game = game(&format!(
        ":: StoryInit\n<<set $hand to []>>\n:: Start\n<<set $a to QBN.available(\"A\"); $b to QBN.available(\"Shut\")>>\
         <<link \"Deal\" \"Start\">><<fillhand $hand 3 `QBN.cards()`>><</link>><<includeall $hand \"linkto\">>\n{THREE}"
    ));
    assert_eq!((game.get("a b"), game.links()), ("true false".into(), "Start".into()));
    assert_eq!(game.click("Start").links(), "A, B, C, Start");
}

/// Rule 161.
#[test]
fn an_unset_variable_is_no_error_and_is_not_zero() {
    let cards = ":: Below [card req-gold-lt-5]\n:: Zero [card req-gold-eq-0]\n:: Other [card req-gold-ne-0]\n:: Not [card req-not-gold]";
    assert_eq!(hand("", cards), "Not, Other");
    assert_eq!(hand("<<set $gold to null>>", cards), "Below, Not, Other");
    let loaded = load(":: Start\n<<set $sum to $nothing + 1; $is to ndef $nothing>>");
    assert_eq!(Game::of(loaded.deck(), 0).get("sum is nothing"), "NaN true unset");
}

/// Rule 161.
#[test]
fn a_temporary_hides_the_story_variable_of_its_name() {
    assert_eq!(hand("<<set $lit to true; _lit to false>>", ":: A [card req-lit]"), "");
    assert_eq!(hand("<<set $lit to true; _lit to null>>", ":: A [card req-lit]"), "A");
}

/// Rule 161.
#[test]
fn tags_can_hold_negative_numbers_decimals_and_hyphens() {
    let cards = ":: A [card req-heat-gt--5]\n:: B [card req-heat-lt--2_25]\n:: C [card req-mood-eq-well-fed]\n:: D [card req-heat-lt--2_75]";
    assert_eq!(
        hand("", &format!(":: StoryInit\n<<set $heat to -2.5; $mood to \"well-fed\">>\n{cards}")),
        "A, B, C"
    );
}

/// Rule 161.
#[test]
fn a_card_with_both_tags_is_sticky() {
    let mut game = game(&format!(":: Start\n{HAND}\n:: A [card sticky-card]\n[[Start]]"));
    assert_eq!(game.click("A").click("Start").links(), "A");
}

/// Rule 161.
#[test]
fn refilling_keeps_what_is_held_even_if_it_is_spent() {
    let mut game = game(
        ":: StoryInit\n<<set $hand to []>>\n:: Start\n<<fillhand $hand 1 `QBN.cards()`>><<includeall $hand \"linkto\">>\
         [[Start][$hand.delete(\"A\")]]\n:: A [card]\n<<set $open to true>>[[Start]]\n:: B [card req-open]",
    );
    assert_eq!(game.click("A").click("Start").links(), "A, Start");
    assert_eq!(game.click("Start").links(), "B, Start");
}
