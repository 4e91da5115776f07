//! Stories in which many passages end with one deal.

use super::files::saved;
use super::{Game, HAND, game};

const SHARED: &str = "(shared deal)";

/// Seventy cards, of which each is open at one value of `$n` and raises it.
fn ladder(text: &str) -> String {
    let card = |n| format!(":: C{n} [card req-n-eq-{n}]\n{text}\n");
    format!(":: StoryInit\n<<set $n to 0>>\n{}", (0..70).map(card).collect::<String>())
}

fn shares(game: &Game) -> bool {
    game.0.plays(SHARED).is_ok_and(|it| it > 0)
}

#[test]
fn a_deal_in_the_footer_is_shared_and_plays_the_same() {
    let mut game = game(&format!(
        "{}:: Start\n:: PassageFooter\n{HAND}\n:: Once [card]\n:: Rest [sticky-card]\n\
         :: Door [sticky-card]\n[[Start]]\n:: Echo [card req-passage-C1]",
        ladder("<<set $n++>>")
    ));
    assert_eq!(game.click("C0").links(), "C1, Door, Once, Rest");
    assert!(shares(&game));
    assert_eq!(game.click("Once").links(), "C1, Door, Rest");
    assert_eq!(game.click("C1").links(), "C2, Door, Echo, Rest");
    assert_eq!(game.click("Door").links(), "C2, Door, Rest, Start");
    assert_eq!(game.click("Rest").links(), "C2, Door, Rest");
    assert_eq!((game.get("n"), game.plays("C1"), game.0.turn()), ("2".into(), 1, 5));
}

#[test]
fn a_shared_deal_keeps_temporaries_and_the_way_back() {
    let mut game = game(&format!(
        "{}:: Start\n<<deal>>\n:: W [widget]\n<<widget deal>>{HAND}[[Bag]]<</widget>>\n\
         :: Inn [sticky-card req-town]\n:: Bag\n<<return>>",
        ladder("<<card>>A cover<<contents>><<set $n++; _town to true>><<deal>><</card>>")
    ));
    assert_eq!(game.links(), "Bag, C0");
    assert_eq!(game.click("C0").click("C1").links(), "Bag, C2, Inn");
    assert!(shares(&game));
    assert_eq!(game.click("Bag").links(), "C1");
}

#[test]
fn a_deal_that_asks_for_its_page_is_not_shared() {
    let mut game = game(&format!(
        "{}:: Start\n:: PassageFooter\n{HAND}<<set $at to passage()>>",
        ladder("<<set $n++>>")
    ));
    assert_eq!(game.click("C0").click("C1").get("at"), "C1");
    assert!(!shares(&game));
}

#[test]
fn a_passage_that_would_share_its_deal_can_be_an_ending() {
    let story = format!(
        "{}:: Start\n:: PassageFooter\n{HAND}\n:: Win [card]\n<<set $n to -1>>",
        ladder("<<set $n++>>")
    );
    let files = [("a.tw", story.as_bytes()), ("storydeck.yaml", &b"endings: [{id: Win}]"[..])];
    let mut game = Game::of(saved(&files, "").deck(), 0);
    assert!(shares(game.click("C0")));
    assert!(matches!(game.click("Win").0.status(), storydeck_engine::Status::Ended(_)));
}
