//! What is warned of, what is refused, and the two readings.

use storydeck_formats::{Load, Reading};

use super::{Game, HAND, load, warnings};

#[test]
fn a_link_to_a_missing_passage_is_a_warning_with_its_line() {
    let loaded = load(
        ":: Start\n[[Tavern]]\n<<if false>>[[Tavren]]<</if>>\n<<goto \"Nowhere\">>\n:: Tavern",
    );
    assert_eq!(warnings(&loaded), [("unknown-name", 3), ("unknown-name", 4)]);
    assert_eq!(loaded.warnings()[0].hint, "did you mean `Tavern`?");
    assert_eq!(Game::of(loaded.deck(), 0).links(), "Tavern");
}

#[test]
fn what_is_not_understood_is_listed_unless_it_is_only_shown() {
    let loaded = load(
        ":: Start\n<<dance>>\n<<run setup.roll()>>\n<<if Date.now() gt 5>>[[Start]]<</if>>\n\
         <<print Date.now()>><<run UIBar.stow()>><<audio \"a\" play>>\n<<if $a>>",
    );
    assert_eq!(warnings(&loaded), [2, 3, 4, 6].map(|line| ("not-understood", line)));
}

const DIFFERING: &str = ":: StoryInit\n<<set $a to 2; $b to 1>>\n:: More [card req-a-gtvar-b]\n:: Bare [card a-gt-5]\n\
                         :: Been [card req-visited-The_Start]\n:: StoryData\n{\"start\": \"The Start\"}";

/// Enough of the library to be told by.
fn library(greater: &str, title: &str) -> String {
    format!(
        ":: Code [script]\nvar QBN={{}};QBN.filter=function(){{}},QBN.cards=function(){{}};\
         var ops={{gtvar:function(a,b){{return a{greater}QBN.value(b)}}}};\
         QBN.functions={{visited:{{match:/^visited-(.+)/,action:m=>visited({title})}}}};\
         Macro.add(\"advance\",{{}});setup.own = 4"
    )
}

fn hand_under(reading: Option<Reading>, more: &str) -> (String, Vec<&'static str>) {
    let load = Load::text("story.tw", &format!("{DIFFERING}\n:: The Start\n{HAND}\n{more}"));
    let loaded = reading.into_iter().fold(load, Load::reading).run().unwrap();
    (Game::of(loaded.deck(), 0).links(), loaded.warnings().iter().map(|it| it.code).collect())
}

#[test]
fn a_flag_picks_the_documented_or_the_shipped_reading_and_both_warn() {
    let quirks = vec!["library-quirk"; 2];
    assert_eq!(hand_under(None, ""), ("Been, More".into(), quirks.clone()));
    assert_eq!(hand_under(Some(Reading::Shipped), ""), ("Bare, Been".into(), quirks));
}

#[test]
fn a_story_that_carries_the_library_is_read_as_that_build_plays_it() {
    let (minified, fork) = (library("==", "m[1]"), library(">", "m[1].replace(/_/g,' ')"));
    let (hand, codes) = hand_under(None, &minified);
    assert_eq!((&*hand, codes.last()), ("Bare", Some(&"library-build")));
    assert_eq!(
        hand_under(None, &fork),
        ("Bare, Been, More".into(), vec!["library-quirk", "library-build"])
    );
    assert_eq!(hand_under(Some(Reading::Documented), &minified).0, "Been, More");
    let own = load(&format!("{minified}\n:: Start\n<<set $n to setup.own>>"));
    assert_eq!(Game::of(own.deck(), 0).get("n"), "4");
}

#[test]
fn quirks_are_warned_of_where_they_bite() {
    for card in [
        ":: A [card req-lit-eq-true]",
        ":: A [card req-$lit]",
        ":: A [card req-gold-is-3]",
        ":: A [card req-gold-lt-5]",
        ":: A [card req-visited-Far-Side]",
        ":: A [card]\n/*QBN req: $gold * 2 gt 3 */",
        ":: A [card]\n/*QBN req-lit*/",
        ":: A [sticky-card]\n<<addcard \"A\">>",
    ] {
        let loaded = load(&format!(
            ":: StoryInit\n<<set $lit to true>>\n:: Start\n{HAND}[[Far-Side][$gold to 1]]\n:: Far-Side\n{card}"
        ));
        assert_eq!(warnings(&loaded), [("library-quirk", 5 + card.lines().count())], "{card}");
    }
}

#[test]
fn another_story_format_is_refused_by_name() {
    for (file, text, name) in [
        (
            "a.tw",
            ":: StoryData\n{\"format\": \"Harlowe\", \"format-version\": \"3.3\"}\n:: Start",
            "Harlowe 3.3",
        ),
        ("a.tw", ":: Start\n(set: $a to 1)", "Harlowe"),
        ("a.html", "<tw-storydata name=a format=Chapbook></tw-storydata>", "Chapbook"),
        ("a.html", "<div id=storeArea><div tiddler=\"Start\"></div></div>", "Twine 1"),
        (
            "a.html",
            "<tw-storydata name=a><tw-passagedata name=Start>cut sh",
            "no whole Twine story",
        ),
        ("a.tw", "Only notes.", "no passages"),
        ("a.tw", ":: Start [card\nText.", "no closing `]`"),
    ] {
        let error = Load::text(file, text).run().unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn endless_and_deep_stories_load_with_a_warning() {
    for text in [
        "<<if true>><<include \"Start\">><</if>>".to_owned(),
        "<<for $n lt $m>><<set $n++>><</for>>".into(),
        "<<if $a>>".repeat(5000),
        format!("<<set $a to {}1>>", "(".repeat(5000)),
    ] {
        let loaded = load(&format!(":: Start\n{text}"));
        assert!(loaded.warnings().iter().any(|it| it.code == "not-understood"), "{text:.30}");
    }
}
