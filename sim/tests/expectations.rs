//! Expectations, judged by a check on real runs.

use storydeck_engine::{Deck, Playthrough, Setup, Status};
use storydeck_sim::{Check, Checked, Finding, Level, Progress, SimError, Simulation, Standing};

/// One toss: `heads` ends a quarter of the runs, and `tails` the rest.
const TOSS: &str = "
cards: [{id: toss, outcomes: [{weight: 1, end: heads}, {weight: 3, end: tails}]}]
endings: [{id: heads}, {id: tails}]";

/// Half of the runs save a coin a turn and have ten at turn 11. The rest idle until cut off.
const SAVER: &str = "
qualities: {coin: 0, thrifty: false}
cards:
  - {id: birth, priority: 1, urgent: true, do: thrifty = chance(0.5)}
  - {id: save, sticky: true, when: thrifty, do: coin += 1}
  - {id: idle, sticky: true, when: not thrifty}
objectives: [{id: savings, progress: coin, target: 10}]";

/// Two cards in either order.
const PAIR: &str = "
qualities: {coin: 1}
cards: [{id: earn, do: coin += 2}, {id: spend, do: coin -= 2}]
endings: [{id: done, when: played(earn) and played(spend)}]";

const TURNS: u32 = 30;

fn deck(cards: &str, expect: &str) -> Deck {
    let yaml = format!("{cards}\nexpect: [{expect}]");
    storydeck_formats::from_yaml("deck.yaml", &yaml).unwrap().into_deck()
}

fn check(cards: &str, expect: &str) -> Check {
    Check::new(Setup::new(&deck(cards, expect))).seed(7).turns(TURNS).threads(2)
}

fn standings(cards: &str, expect: &str) -> Vec<Standing> {
    check(cards, expect).run().unwrap().expectations.iter().map(|it| it.standing).collect()
}

fn own_findings(checked: &Checked) -> Vec<Finding> {
    checked.findings.iter().filter(|it| it.code.starts_with("expectation-")).cloned().collect()
}

/// The one failure, and its run as the simulator replays it.
fn failure(cards: &str, expect: &str) -> (Finding, Playthrough) {
    let checked = check(cards, expect).run().unwrap();
    let [finding] = &own_findings(&checked)[..] else { panic!("{:#?}", checked.findings) };
    assert_eq!((finding.code, finding.level), ("expectation-failed", Level::Error));
    assert_eq!(checked.expectations[0].standing, Standing::Failed);
    assert_eq!(finding.span, Some(checked.expectations[0].span));
    let simulation = Simulation::new(Setup::new(&checked.deck)).seed(7).turns(TURNS);
    (finding.clone(), simulation.replay(finding.run.unwrap()))
}

fn ending(run: &Playthrough) -> &str {
    let Status::Ended(ending) = run.status() else { panic!("{:?}", run.status()) };
    run.deck().ending(*ending).unwrap().name()
}

#[track_caller]
fn assert_says(finding: &Finding, words: &str) {
    assert!(finding.evidence.join(" ").contains(words), "{:#?}", finding.evidence);
}

#[test]
fn a_rate_well_inside_its_range_passes_at_the_first_look() {
    let checked = check(TOSS, "{ending: heads, at_least: 5%, at_most: 0.5}").run().unwrap();
    let expectation = &checked.expectations[0];
    assert_eq!(expectation.name, "ending heads is reached in 5% to 50% of runs");
    assert_eq!(expectation.standing, Standing::Passed);
    assert!(expectation.evidence.contains("of 256 runs by the random player"), "{expectation:?}");
    assert_eq!(own_findings(&checked), []);
}

#[test]
fn an_ending_that_is_too_rare_fails_with_a_run_that_misses_it() {
    let (finding, run) = failure(TOSS, "{ending: heads, at_least: 30%}");
    assert_eq!(finding.subject, "ending heads is reached in at least 30% of runs");
    assert_eq!(ending(&run), "tails");
    assert_says(&finding, "never gets there: it ends in `tails` after turn 1.");
}

#[test]
fn an_ending_that_is_too_common_fails_with_a_run_that_reaches_it() {
    let (finding, run) = failure(TOSS, "{name: Luck is rare, ending: heads, at_most: 20%}");
    assert_eq!((&*finding.subject, ending(&run)), ("Luck is rare", "heads"));
}

#[test]
fn a_failure_counts_the_same_runs_as_the_simulator() {
    let (finding, run) = failure(TOSS, "{ending: heads, at_least: 28%}");
    let (hits, runs) = finding.rate.unwrap();
    let results = Simulation::new(Setup::new(run.deck())).seed(7).runs(runs).run().unwrap();
    assert!(runs > 256);
    assert_eq!(hits, results.endings[0].runs());
}

#[test]
fn a_rate_within_its_tolerance_is_borderline() {
    assert_eq!(standings(TOSS, "{ending: heads, at_least: 25.3%}"), [Standing::Borderline]);
    let wide = "{ending: heads, at_least: 30%, tolerance: 10%}";
    assert_eq!(standings(TOSS, wide), [Standing::Borderline]);
}

#[test]
fn a_rate_that_no_runs_can_settle_is_a_warning_and_effort_plays_more() {
    let check = check(TOSS, "{ending: heads, at_least: 25%, tolerance: 0}");
    for (effort, runs) in [(1, 262_144), (2, 524_288)] {
        let checked = check.clone().effort(effort).run().unwrap();
        let finding = &own_findings(&checked)[0];
        assert_eq!(checked.expectations[0].standing, Standing::Undecided);
        assert_eq!((finding.code, finding.level), ("expectation-undecided", Level::Warning));
        assert_eq!(finding.rate.unwrap().1, runs);
    }
}

#[test]
fn what_always_or_never_happens_passes_as_all_or_none() {
    let expect = "{card: birth, at_least: 100%}, {card: save, by_turn: 1, at_most: 0%}";
    assert_eq!(standings(SAVER, expect), [Standing::Passed; 2]);
}

#[test]
fn a_percentile_keeps_unfinished_runs_in_the_denominator() {
    let (finding, run) = failure(SAVER, "{objective: savings, by_turn: 20, at_least: 90%}");
    assert_eq!(run.met("savings").unwrap(), None);
    assert_says(&finding, "Fewer than 90% of runs got there at all.");
}

#[test]
fn a_deadline_includes_its_own_turn() {
    let by = |turn| format!("{{objective: savings, by_turn: {turn}, at_least: 30%}}");
    assert_eq!(standings(SAVER, &by(11)), [Standing::Passed]);
    assert_says(&failure(SAVER, &by(10)).0, "30% of runs got there by turn 11.");
}

#[test]
fn a_deadline_beyond_the_limit_on_turns_is_undecided() {
    let check = check(SAVER, "{objective: savings, by_turn: 11, at_least: 30%}").turns(2);
    let findings = own_findings(&check.run().unwrap());
    assert_eq!(findings[0].code, "expectation-undecided");
    assert!(findings[0].next_step.contains("--turns"));
}

#[test]
fn a_card_can_be_dealt_in_more_runs_than_it_is_played() {
    let cards = "cards: [{id: a, end: over}, {id: b, end: over}]\nendings: [{id: over}]";
    let expect = "{dealt: a, at_least: 90%}, {card: a, at_least: 90%}";
    assert_eq!(standings(cards, expect), [Standing::Passed, Standing::Failed]);
}

#[test]
fn a_coronation_that_is_sticky_by_mistake_fails_at_most_once_with_a_replay() {
    let court = |sticky| {
        format!(
            "cards: [{{id: coronation, sticky: {sticky}}}, {{id: feast, sticky: true}}]\n\
             endings: [{{id: old_age, when: turn >= 6}}]"
        )
    };
    let once = "{card: coronation, max_plays: 1}";
    assert_eq!(standings(&court(false), once), [Standing::Passed]);

    let (finding, run) = failure(&court(true), once);
    let plays = run.plays("coronation").unwrap();
    assert_eq!(finding.subject, "coronation is played at most once");
    assert!(plays > 1);
    assert_says(&finding, &format!("plays `coronation` {plays} times"));
    let results = Simulation::new(Setup::new(run.deck())).runs(1000).run().unwrap();
    assert!((results.cards[0].plays.mean().unwrap() - 3.0).abs() < 0.2);
    assert_eq!(standings(&court(true), "{card: coronation, max_plays: 6}"), [Standing::Passed]);
}

#[test]
fn a_card_played_before_the_one_it_waits_for_fails() {
    let (finding, _) = failure(PAIR, "{card: spend, never_before: earn}");
    assert_says(&finding, "plays `spend` in turn 1, and `earn` only afterwards, in turn 2.");
    let (finding, _) = failure(SAVER, "{card: idle, never_before: save}");
    assert_says(&finding, "plays `idle` in turn 2, and never plays `save`.");
}

#[test]
fn order_is_told_within_one_turn() {
    let cards = "cards: [{id: a, next: b}, {id: b, pile: none}]";
    let expect = "{card: b, never_before: a}, {card: a, never_before: b}";
    assert_eq!(standings(cards, expect), [Standing::Passed, Standing::Failed]);
}

#[test]
fn an_invariant_is_tested_at_the_start_and_as_each_turn_ends() {
    let (finding, run) = failure(PAIR, "{always: coin >= 0}");
    assert_says(&finding, "breaks it as turn 1 ends, after `spend`: coin is -1.");
    assert_eq!(run.get("coin").unwrap(), 1.into());
    assert_says(&failure(PAIR, "{never: turn == 0}").0, "breaks it at the start");
    assert_says(&failure(PAIR, "{always: turn < 2}").0, "as turn 2 ends");
    assert_eq!(standings(PAIR, "{always: [coin >= -1, coin <= 3]}"), [Standing::Passed]);
}

#[test]
fn an_invariant_is_not_tested_in_the_middle_of_a_turn() {
    let cards = "qualities: {debt: 0}
cards: [{id: borrow, do: debt = 5, choices: [{id: repay, needs: debt < 5, do: debt = 0}]}]";
    assert_eq!(standings(cards, "{always: debt == 0}"), [Standing::Passed]);
}

#[test]
fn an_invariant_that_cannot_be_worked_out_fails() {
    assert_says(&failure(PAIR, "{always: 6 / (coin - 3) < 9}").0, "cannot work it out");
}

#[test]
fn an_invariant_never_changes_how_runs_go() {
    let cards = "piles: {barks: {auto: true}}\n\
                 cards: [{id: a}, {id: hum, pile: barks, sticky: true}]";
    let lengths = |expect| {
        let simulation = Simulation::new(Setup::new(&deck(cards, expect))).runs(3).turns(100);
        (simulation.run().unwrap().lengths, simulation.replay(0).turn())
    };
    assert_eq!(lengths("{always: turn < 500 and played(hum) < 500}"), lengths(""));
}

#[test]
fn a_dead_end_fails_with_a_run_that_is_stuck() {
    let cards = "qualities: {key: false}\nendings: [{id: out}]\ncards:
      [{id: search, do: key = true}, {id: door, choices: [{id: open, needs: key, end: out}]}]";
    let (finding, run) = failure(cards, "no dead ends");
    assert_eq!(run.status(), &Status::DeadEnd);
    assert_says(&finding, "has nothing to pick at `door`");
    assert_eq!(standings(PAIR, "{dead_ends: none}"), [Standing::Passed]);
    let (finding, _) = failure("cards: [{id: a}]\nendings: [{id: b}]", "no dead ends");
    assert_says(&finding, "has nothing to play after turn 1.");
}

#[test]
fn an_unlucky_wait_is_no_dead_end() {
    let cards = "cards: [{id: bus, when: chance(0.1), end: home}]\nendings: [{id: home}]";
    let results = Simulation::new(Setup::new(&deck(cards, ""))).runs(200).run().unwrap();
    assert!(results.outcomes.dead_end > 0);
    assert_eq!(standings(cards, "no dead ends"), [Standing::Passed]);
}

#[test]
fn results_are_the_same_on_any_number_of_threads() {
    let expect = "{card: save, at_least: 55%}, {always: coin < 5}, {card: idle, at_most: 55%}";
    let on = |threads| {
        let checked = check(SAVER, expect).threads(threads).run().unwrap();
        (own_findings(&checked), checked.expectations)
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn a_sound_deck_at_the_edge_of_its_ranges_fails_on_no_seed() {
    let expect = "{ending: heads, at_least: 25%, tolerance: 5%}, \
                  {ending: tails, at_most: 75%, tolerance: 5%}";
    let check = check(TOSS, expect).threads(1);
    for seed in 0..200 {
        assert_eq!(own_findings(&check.clone().seed(seed).run().unwrap()), [], "seed {seed}");
    }
}

#[test]
fn a_check_that_is_stopped_gives_no_verdict() {
    let progress = Progress::default();
    progress.stop();
    assert!(matches!(check(TOSS, "no dead ends").run_with(&progress), Err(SimError::Stopped)));
}

#[test]
fn a_failed_expectation_can_be_allowed_by_its_name() {
    let cards = format!(
        "{TOSS}\nallow: [{{finding: expectation-failed, for: ending heads*, reason: To be tuned.}}]"
    );
    let (finding, _) = failure(&cards, "{ending: heads, at_least: 90%}");
    assert_eq!(finding.allowed.as_deref(), Some("To be tuned."));
}
