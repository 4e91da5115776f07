//! SugarCube's links, macros and expressions.

use super::{assert_odds, game};

#[test]
fn every_form_of_link_leads_on() {
    let game = game(
        ":: Start\n[[A]] [[b|B]] [[c->C]] [[D<-d]] [img[e.png][E]] <a data-passage=\"F\">f</a> <<button [[G]]>><</button>>\
         <<set $to to \"H\">>[[h|$to]] <<print \"[[\" + \"I]]\">> [[web|https://example.org]]\n\
         /* [[X]] */ \"\"\"[[X]]\"\"\" {{{<<goto \"X\">>}}} <<silently>>[[X]]<</silently>>\n\
         :: A\n:: B\n:: C\n:: D\n:: E\n:: F\n:: G\n:: H\n:: I\n:: X",
    );
    assert_eq!(game.links(), "A, B, C, D, E, F, G, H, I");
}

#[test]
fn a_link_stays_as_it_was_printed() {
    let game = game(
        ":: StoryInit\n<<set $n to 1>>\n:: Start\n<<if $n is 1>>[[A]]<</if>><<set $n++>><<if $n is 1>>[[B]]<</if>>\n:: A\n:: B",
    );
    assert_eq!(game.links(), "A");
}

#[test]
fn special_passages_run_in_order_and_a_goto_waits_for_the_page() {
    let note = |it: &str| format!("<<set $log += \"{it}\">>\n");
    let specials = ["Done", "Footer", "Header", "Ready"]
        .map(|it| format!(":: Passage{it}\n{}", note(&it[..1])))
        .concat();
    let game = game(&format!(
        ":: StoryInit\n<<set $log to \"\">>\n:: Start\n<<goto \"On\">>{}:: On\n{}{specials}",
        note("s"),
        note("o")
    ));
    assert_eq!((game.get("log"), game.0.turn()), ("RHsFDRHoFD".into(), 0));
}

#[test]
fn return_leads_to_the_latest_other_passage() {
    let mut game =
        game(":: Start\n[[A]][[Menu]]<<return>>\n:: A\n[[Menu]]\n:: Menu\n<<return>>[[Menu]]");
    assert_eq!(game.links(), "A, Menu");
    assert_eq!(game.click("A").click("Menu").click("Menu").links(), "A, Menu");
    assert_eq!(game.click("A").0.turn(), 4);
}

#[test]
fn a_link_that_leads_nowhere_is_a_turn_on_the_same_page() {
    let mut game = game(
        ":: StoryInit\n<<set $n to 0; $runs to 0>>\n:: Start\n<<set $runs++>><<link \"Tap\">><<set $n++>><<if $n is 2>><<goto \"A\">><</if>><</link>>\
         <<linkreplace \"Look\">>[[B]]<</linkreplace>><<if $n gt 0>>[[A]]<</if>>\n:: A\n:: B",
    );
    assert_eq!(game.click("Tap").links(), "Look, Tap");
    assert_eq!(game.click("Look").links(), "B, Tap");
    assert_eq!(game.click("Tap").plays("A"), 1);
    assert_eq!((game.get("runs"), game.plays("Start"), game.0.turn()), ("1".into(), 1, 3));
}

#[test]
fn widgets_take_values_and_objects() {
    let game = game(
        ":: W [widget]\n<<widget \"hurt\">><<set $args[0].hp -= (def $args[1] ? $args[1] : 1)>><</widget>>\n\
         :: StoryInit\n<<set $pc to {hp: 9}; $foe to {hp: 9}>>\n:: Start\n<<hurt $pc>><<hurt $foe `1 + 2`>>",
    );
    assert_eq!(game.get("pc.hp foe.hp"), "8 6");
}

#[test]
fn lists_and_objects_are_followed_from_page_to_page() {
    let mut game = game(
        ":: StoryInit\n<<set $bag to [\"rope\"]; $liking to {ann: 0, bo: 0}; $row to [1, 1]; setup.price to [3, 5]>>\n\
         :: Start\n[[On][$bag.push(\"key\", \"key\"); $bag.delete(\"rope\"); $who to \"bo\"; $row[1] += 4; $at to 1]]\n\
         :: On\n<<set $liking[$who] += setup.price[$at]; $n to $bag.length; $has to $bag.includes(\"rope\"); $sum to $row[0] + $row[1]>>",
    );
    assert_eq!(game.click("On").get("liking.ann liking.bo n has sum"), "0 5 2 false 6");
}

#[test]
fn expressions_keep_javascripts_meaning() {
    let game = game(
        ":: StoryInit\n<<set $n to 7; $t to \"7\">>\n:: Start\n<<set $a to $t + 1; $b to $t * 2; $c to $n eq $t; $d to $n is $t>>\
         <<set $e to $n / 0; $f to Math.ceil($n / 2); $g to $none or \"x\"; $h to $n gt 5 ? 1 : 2; $i to $n++>>\
         <<switch $n>><<case 7>><<set $j to 1>><<case 8 9>><<set $j to 2>><</switch>><<script>>State.variables.k = 3<</script>>",
    );
    assert_eq!(game.get("a b c d e f g h i j k"), "71 14 true false inf 4 x 1 7 2 3");
}

#[test]
fn dice_fall_evenly() {
    let thirds = |answers: [&'static str; 3]| answers.map(|it| (it, 1.0 / 3.0));
    assert_odds(":: Start\n<<set $n to random(2)>>", |it| it.get("n"), &thirds(["0", "1", "2"]));
    assert_odds(
        ":: Start\n<<set $n to either(\"a\", [\"b\", \"c\"])>>",
        |it| it.get("n"),
        &thirds(["a", "b", "c"]),
    );
    assert_odds(
        ":: Start\n<<set $n to Math.random() lt 0.25>>",
        |it| it.get("n"),
        &[("true", 0.25), ("false", 0.75)],
    );
}

#[test]
fn a_long_chain_of_cases_takes_only_its_first() {
    let cases: String =
        (1..300).map(|it| format!("<<elseif $n lte {it}>><<set $hit to {it}; $n to 0>>")).collect();
    assert_eq!(
        game(&format!(":: StoryInit\n<<set $n to 250>>\n:: Start\n<<if $n is 0>>{cases}<</if>>"))
            .get("hit"),
        "250"
    );
}

#[test]
fn each_change_of_an_input_is_a_click() {
    let mut game = game(
        ":: Start\n<<cycle \"$hat\">><<option \"red\">><<option \"Blue\" \"blue\">><</cycle>><<textbox \"$name\" \"Jo\">>$name",
    );
    assert_eq!(game.get("hat name"), "red Jo");
    assert_eq!(game.click("$hat").get("hat"), "blue");
    assert_eq!(game.click("$hat").get("hat"), "red");
}
