//! What a check says of decks whose answers are known.

use std::fs;

use storydeck_engine::Setup;
use storydeck_formats::Loaded;
use storydeck_sim::{Check, Checked, Finding, Level, Move, Target, Verdict};

fn run(loaded: &Loaded) -> Checked {
    Check::new(Setup::new(loaded.deck())).turns(100).faults(loaded.warnings()).run().unwrap()
}

fn check(yaml: &str) -> Checked {
    run(&storydeck_formats::from_yaml_as_it_is("deck.yaml", yaml).unwrap())
}

fn check_dendry(scenes: &[(&str, &str)]) -> Checked {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("info.dry"), "title: Test\nauthor: storydeck\n").unwrap();
    for (id, text) in scenes {
        fs::write(folder.path().join(format!("{id}.scene.dry")), text).unwrap();
    }
    run(&storydeck_formats::load(folder.path()).unwrap())
}

fn errors(checked: &Checked) -> Vec<&Finding> {
    checked.findings.iter().filter(|finding| finding.level == Level::Error).collect()
}

fn finding<'a>(checked: &'a Checked, code: &str) -> &'a Finding {
    let found = checked.findings.iter().find(|finding| finding.code == code);
    found.unwrap_or_else(|| panic!("no {code} in {:#?}", checked.findings))
}

fn card(checked: &Checked, name: &str) -> Target {
    Target::Card(checked.deck.card(name).unwrap().id())
}

/// Cards that bear on nothing else, and give a deck too many states to visit.
fn noise() -> String {
    (0..44).map(|at| format!("- {{id: noise{at}}}\n")).collect()
}

#[test]
fn a_window_that_shuts_is_proven_among_too_many_states_to_visit() {
    let checked = check(&format!(
        "qualities: {{wood: 0, flooded: false}}
endings: [{{id: spring, when: turn >= 30}}]
cards:
- {{id: chop, sticky: true, do: wood += 1}}
- {{id: flood, urgent: true, when: turn >= 3, do: flooded = true}}
- {{id: raft, when: wood >= 3 and not flooded or wood >= 25}}
- {{id: bridge, when: wood >= 5 and not flooded}}
{}",
        noise()
    ));
    assert!(!checked.is_exhaustive);
    assert_eq!(checked.verdict(card(&checked, "raft")).name(), "reached");
    assert_eq!(checked.verdict(card(&checked, "bridge")).name(), "unreachable");
    assert_eq!(errors(&checked)[0].evidence[0], "while `not flooded` holds, `wood` is at most 3");
}

#[test]
fn a_long_streak_is_found_among_too_many_states_to_visit() {
    let checked = check(&format!(
        "qualities: {{streak: 0}}
endings: [{{id: crown, when: streak >= 12}}]
cards:
- {{id: toss, sticky: true, outcomes: [{{do: streak += 1}}, {{weight: 9, do: streak = 0}}]}}
{}",
        noise()
    ));
    let crown = Target::Ending(checked.deck.ending("crown").unwrap().id());
    assert!(matches!(checked.verdict(crown), Verdict::Reached { run: None, .. }));
    assert_eq!(checked.route(crown).unwrap().length(), 12);
    assert_eq!(errors(&checked), Vec::<&Finding>::new());
}

#[test]
fn a_route_says_where_the_game_writes_a_quality() {
    let checked = check(
        "qualities: {night: {start: false, external: true}, noise: {start: 0, external: true}}
cards: [{id: wait, sticky: true}, {id: owl, when: night and noise > 40}]",
    );
    let route = checked.route(card(&checked, "owl")).unwrap();
    let night = checked.deck.quality("night").unwrap().id();
    assert!(route.turns.concat().contains(&Move::Set(night, true.into())));
}

#[test]
fn a_card_that_the_game_could_bring_does_not_hide_that_no_ending_is_left() {
    let checked = check(
        "qualities: {n: 0, rain: {start: false, external: true}}
endings: [{id: home}]
cards:
- {id: fork, choices: [{id: near, do: n = 1}, {id: far, do: n = 2}]}
- {id: door, when: n == 1, end: home}
- {id: puddle, sticky: true, when: rain}",
    );
    assert_eq!(finding(&checked, "soft-lock").subject, "fork/far");
}

#[test]
fn an_unlucky_wait_is_only_a_drought() {
    let checked =
        check("{endings: [{id: home}], cards: [{id: bus, when: chance(0.05), end: home}]}");
    assert_eq!(finding(&checked, "drought").level, Level::Warning);
    assert_eq!(errors(&checked), Vec::<&Finding>::new());
}

#[test]
fn runs_that_are_cut_off_with_no_ending_in_sight_are_never_passed_in_silence() {
    let checked = check(
        "qualities: {me: 0, rival: 0}
each_turn: rival += 1
cards: [{id: train, sticky: true, do: me += 1}, {id: nap, sticky: true}]
endings: [{id: win, when: me >= rival and turn >= 5}]",
    );
    let (runs, of) = finding(&checked, "unfinished").rate.unwrap();
    assert!(runs * 10 > of * 8);
}

#[test]
fn an_objective_that_a_choice_puts_out_of_reach_is_blamed_on_that_choice() {
    let checked = check(
        "qualities: {seed: true, crop: 0}
objectives: [{id: harvest, progress: crop}]
endings: [{id: winter, when: turn >= 8}]
cards:
- {id: hunger, urgent: true, choices: [{id: eat, do: seed = false}, {id: fast}]}
- {id: sow, when: seed, do: crop = 1}
- {id: rest, sticky: true}",
    );
    let lost = finding(&checked, "lost-objective");
    assert_eq!((&*lost.subject, lost.level), ("harvest:hunger/eat", Level::Note));
}

#[test]
fn a_card_that_only_takes_up_the_last_spare_turn_is_not_blamed_for_an_objective() {
    let checked = check(
        "qualities: {drill: 0}
objectives: [{id: drilled, progress: drill, target: 4}]
endings: [{id: eclipse, when: turn >= 6}]
cards: [{id: train, sticky: true, do: drill += 1}, {id: stroll, sticky: true}]",
    );
    assert!(checked.findings.is_empty(), "{:#?}", checked.findings);
}

#[test]
fn an_only_ending_that_is_unreachable_is_one_error_unless_that_is_allowed() {
    let yaml = "qualities: {key: false}
endings: [{id: out, when: key}]
cards: [{id: pace, sticky: true}]";
    let failing = |yaml: &str| -> Vec<_> {
        errors(&check(yaml)).iter().filter(|it| it.allowed.is_none()).map(|it| it.code).collect()
    };
    assert_eq!(failing(yaml), ["unreachable"]);
    let allowed = format!("{yaml}\nallow: [{{finding: unreachable, reason: a draft}}]");
    assert_eq!(failing(&allowed), ["soft-lock"]);
}

#[test]
fn cards_that_wait_for_each_other_are_one_finding() {
    let checked = check(
        "qualities: {hen: false, egg: false}
cards: [{id: lay, when: hen, do: egg = true}, {id: hatch, when: egg, do: hen = true}]",
    );
    let [circle] = errors(&checked)[..] else { panic!("{:#?}", checked.findings) };
    assert_eq!((circle.cause, circle.consequences.len()), (Some("circular"), 2));
}

#[test]
fn each_kind_of_wrong_name_is_one_error_that_cannot_be_allowed() {
    for wrong in ["when: met_mraa", "when: place == markt", "pile: mian", "when: 'chose(ask, yse)'"]
    {
        let checked = check(&format!(
            "qualities: {{met_mara: false, told: false, place: {{values: [dock, market]}}}}
allow: [{{finding: unreachable, reason: a draft}}]
cards:
- {{id: ask, choices: [{{id: yes, do: 'met_mara = true; place = market'}}]}}
- {{id: tell, {wrong}, do: told = true}}
- {{id: gossip, when: told}}"
        ));
        let [error] = errors(&checked)[..] else { panic!("{wrong}: {:#?}", checked.findings) };
        assert_eq!((error.cause, &error.allowed), (Some("unknown-name"), &None), "{wrong}");
        assert_eq!(error.consequences, [card(&checked, "tell"), card(&checked, "gossip")]);
    }
}

#[test]
fn lints_name_what_is_never_written_never_read_and_always_true() {
    let checked = check(
        "qualities: {fare: 2, coin: {start: 3, min: 0}, mood: 0}
cards: [{id: ride, when: coin > 1 or coin < 9, do: 'coin -= fare; mood += 1'}]",
    );
    let subjects = ["never-written", "never-read", "always-true"]
        .map(|code| &*finding(&checked, code).subject);
    assert_eq!(subjects, ["fare", "mood", "ride"]);
}

#[test]
fn a_scene_that_serves_only_to_be_called_is_no_fault() {
    let checked = check_dendry(&[
        ("root", "title: Root\ncall: gain\ngo-to: done if n = 1\n"),
        ("gain", "on-arrival: n = 1\n"),
        ("done", "game-over: yes\n"),
    ]);
    assert_eq!(errors(&checked), Vec::<&Finding>::new());
}

#[test]
fn nothing_is_proven_past_script_that_was_not_understood() {
    let checked = check_dendry(&[
        ("root", "title: Root\non-arrival: {! unlock(Q) !}\n\n- @door\n"),
        ("door", "title: Door\nview-if: key = 1\ngame-over: yes\n"),
    ]);
    assert_eq!(*checked.verdict(card(&checked, "door")), Verdict::Unknown);
    assert_eq!(finding(&checked, "dead-end").level, Level::Warning);
}

#[test]
fn a_wrong_name_deep_in_formulas_gathers_all_that_it_kills() {
    let checked = check(
        "qualities: {coin: 0, gems: {max: 3}, worth: {is: 'min(9, 2 * (1 + cion)) + gems'},
  rich: {is: worth > 7}}
objectives: [{id: fortune, progress: worth, target: 8}]
cards:
- {id: work, sticky: true, do: coin += 1; gems += 1}
- {id: buy, when: worth >= 7}
- {id: boast, when: rich}",
    );
    let [error] = errors(&checked)[..] else { panic!("{:#?}", checked.findings) };
    assert_eq!((&*error.subject, error.consequences.len()), ("cion", 3));
}

#[test]
fn evidence_names_no_quality_that_a_reader_made_up() {
    let checked = check_dendry(&[
        ("root", "title: Root\n\n- @walk\n- @camp\n"),
        ("walk", "title: Walk\non-arrival: tired = 1\n"),
        (
            "camp",
            "title: Camp\nview-if: tired = 1\nset-root: yes\non-arrival: fed = 1; tired = 0\n\n- @hunt\n- @sleep\n",
        ),
        ("hunt", "title: Hunt\nmax-visits: 1\n"),
        ("sleep", "title: Sleep\nview-if: fed = 1 and tired = 1\ngame-over: yes\n"),
    ]);
    let said = format!("{:?} {:?}", checked.findings, checked.verdicts);
    assert!(said.contains("the root is") && !said.contains("(root)"), "{said}");
}

#[test]
fn long_chains_count_against_the_budget() {
    let deck = |links: u32| {
        format!(
            "qualities: {{n: 0}}
endings: [{{id: done, when: turn >= 1}}]
cards:
- {{id: wind, do: n += 1, outcomes: [{{when: n < {links}, next: wind}}, {{when: n >= {links}}}]}}"
        )
    };
    assert_eq!(check(&deck(60)).runs, 10_000);
    let (long, endless) = (check(&deck(9000)), check(&deck(99_000)));
    assert!(long.runs < 300 && errors(&long).is_empty(), "{}", long.runs);
    assert!(endless.runs < 300 && finding(&endless, "run-error").run.is_some(), "{}", endless.runs);
}
