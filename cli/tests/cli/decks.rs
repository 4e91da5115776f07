//! The example decks keep their promises.

use std::collections::{BTreeMap, BTreeSet};

use crate::documents::listed;
use crate::*;

/// The tutorial repairs this one.
pub(crate) const BROKEN: &str = "decks/lost-property.yaml";
const FLAGSHIP: &str = "decks/indisposed";
const SURVIVAL: &str = "decks/the-dictionary.yaml";
const SEASONS: &str = "decks/salt.yaml";
const BARKS: &str = "decks/driving-test.yaml";
const ATTRIBUTES: [&str; 4] = ["funds", "rigour", "staff", "fame"];

fn sound_decks() -> Vec<PathBuf> {
    let other = |path: &PathBuf| path.ends_with("README.md") || path.ends_with(BROKEN);
    let decks: Vec<_> = listed("decks").filter(|path| !other(path)).collect();
    assert!(decks.len() >= 4);
    decks
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// One turn of a replay.
struct Turn(Value);

impl Turn {
    fn events(&self, kind: &str) -> Vec<&Value> {
        list(&self.0["events"]).iter().filter(|event| event["event"] == kind).collect()
    }

    fn played(&self) -> Vec<&str> {
        self.events("play").iter().map(|play| play["id"].as_str().unwrap()).collect()
    }

    fn chose(&self, card: &str, choice: &str) -> bool {
        self.events("choose").iter().any(|it| it["card"] == card && it["id"] == choice)
    }

    fn changes(&self) -> impl Iterator<Item = &Value> {
        self.events("changes").into_iter().flat_map(|event| list(&event["changes"]))
    }
}

/// The first runs of a deck, without what `world_start` does before turn one.
fn runs(deck: &str, count: usize) -> impl Iterator<Item = Vec<Turn>> {
    (0..count).map(move |run| {
        let replay = in_repository(&format!("replay {deck} --run {run} --text --json")).json();
        let turns = list(&replay["turns"]).iter().filter(|turn| turn["turn"] != 0);
        turns.cloned().map(Turn).collect()
    })
}

fn dealt(deck: &str, flags: &str) -> Vec<String> {
    let draw = in_repository(&format!("draw {deck} {flags} --json")).json();
    ids(&draw["hand"]).into_iter().map(String::from).collect()
}

/// Asserts that `card` comes only after the choice, and gives the wait in each run that has it.
fn waits(runs: &[Vec<Turn>], (first, choice): (&str, &str), card: &str) -> Vec<usize> {
    let wait = |run: &Vec<Turn>| {
        let later = run.iter().position(|turn| turn.played().contains(&card))?;
        Some(later - run[..later].iter().position(|turn| turn.chose(first, choice)).expect(card))
    };
    let waits: Vec<_> = runs.iter().filter_map(wait).collect();
    assert!(!waits.is_empty(), "no run played {card}");
    waits
}

#[test]
fn every_sound_deck_has_expectations_and_passes_its_check() {
    for path in sound_decks() {
        let check = Ran::of(command(repository(), "check --deny=warnings --json").arg(&path));
        assert!(!list(&check.json()["expectations"]).is_empty(), "{path:?}");
    }
}

#[test]
fn every_sound_deck_simulates_with_no_problem() {
    for path in sound_decks() {
        let sim = Ran::of(command(repository(), "sim").arg(&path)).exits(0);
        assert!(sim.err.is_empty() && sim.out.contains("\n✓ "), "{}{}", sim.err, sim.out);
    }
}

#[test]
fn the_list_of_decks_names_every_one() {
    let page = fs::read_to_string(repository().join("decks/README.md")).unwrap();
    for path in listed("decks").filter(|path| !path.ends_with("README.md")) {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(page.contains(&format!("]({name}")), "{name}");
    }
}

#[test]
fn on_the_flagship_a_seeker_gets_there_more_often_and_an_explorer_sees_more() {
    let flags = "--player random,seeker:own_name,explorer --runs 200 --json";
    let random = in_repository(&format!("sim {FLAGSHIP} {flags}")).json();
    let [seeker, explorer] = list(&random["others"]) else { panic!("three players were named") };
    let wins = |sim: &Value| item(&sim["endings"], "own_name")["runs"].as_u64().unwrap();
    assert!(wins(&random) < 20 && wins(seeker) > 80, "{} and {}", wins(&random), wins(seeker));
    let seen = |sim: &Value, end: usize| sim["cards_seen"]["mean_interval"][end].as_f64().unwrap();
    assert!(seen(explorer, 0) > 1.1 * seen(&random, 1));
}

/// Rule 159.
#[test]
fn a_year_of_survival_is_one_card_and_one_of_two_answers_that_moves_an_attribute() {
    for run in runs(SURVIVAL, 8) {
        for (years, turn) in run.iter().enumerate() {
            assert_eq!(list(&turn.events("hand")[0]["cards"]).len(), 1);
            let [menu] = turn.events("choices")[..] else { panic!("{}", turn.0) };
            let open: Vec<_> = list(&menu["choices"]).iter().map(|it| &it["open"]).collect();
            assert_eq!(open, [true, true]);
            if turn.played() == ["last_word"] {
                continue; // It ends the run before the year is out.
            }
            assert!(turn.changes().any(|it| ATTRIBUTES.iter().any(|name| it["quality"] == *name)));
            let year = turn.changes().find(|it| it["quality"] == "year").unwrap();
            assert_eq!([&year["from"], &year["to"]], [1871 + years, 1872 + years]);
        }
    }
}

/// Rule 159.
#[test]
fn either_end_of_each_attribute_has_its_own_fall_and_ends_the_last_reign() {
    let mut falls = BTreeSet::new();
    for name in ATTRIBUTES {
        for value in [0, 1, 15, 16] {
            let (set, fatal) = (format!("--set {name}={value}"), value % 16 == 0);
            let last = format!("replay {SURVIVAL} --run 0 --set editor=3 {set} --json");
            assert_eq!(in_repository(&last).json()["length"] == 0, fatal, "{set}");
            if fatal {
                falls.extend(dealt(SURVIVAL, &format!("--played prospectus {set}")));
            }
        }
    }
    let low = ["bailiffs", "review", "walkout", "forgotten"];
    let high = ["nephew", "paralysis", "presentation", "senate"];
    assert_eq!(falls, low.into_iter().chain(high).map(String::from).collect());
}

/// Rule 159.
#[test]
fn the_next_ruler_begins_when_an_attribute_touches_an_end_and_only_then() {
    let mut successions = 0;
    for run in runs(SURVIVAL, 8) {
        let mut now = BTreeMap::from(ATTRIBUTES.map(|name| (name, 8)));
        for turn in run {
            let fallen = now.values().any(|value| [0, 16].contains(value));
            assert_eq!(turn.played().contains(&"succession"), fallen);
            assert_eq!(turn.changes().any(|it| it["quality"] == "editor"), fallen);
            for change in turn.changes() {
                if let Some(value) = now.get_mut(change["quality"].as_str().unwrap()) {
                    *value = change["to"].as_i64().unwrap();
                }
            }
            if fallen {
                assert!(now.values().all(|value| (6..=10).contains(value)), "{now:?}");
                successions += 1;
            }
        }
    }
    assert!(successions >= 8);
}

/// Rule 159.
#[test]
fn the_next_card_of_a_reign_goes_by_ranges_sequences_and_chance() {
    let open = |funds| dealt(SURVIVAL, &format!("--played prospectus --all --set funds={funds}"));
    let sells_paper = |funds| open(funds).contains(&"waste_paper".into());
    assert!(sells_paper(4) && !sells_paper(5));

    let runs: Vec<_> = runs(SURVIVAL, 12).collect();
    waits(&runs, ("ghost", "leave"), "ghost_poet");

    let next = |seed| dealt(SURVIVAL, &format!("--played prospectus --seed {seed}"));
    assert!((0..6).map(next).collect::<BTreeSet<_>>().len() > 1);
}

#[test]
fn the_cautious_player_survives_clearly_longer() {
    let years = |player| {
        let sim = in_repository(&format!("sim {SURVIVAL} --runs 60 --player {player} --json"));
        sim.json()["turns"]["mean_interval"].clone()
    };
    let (random, cautious) = (years("random"), years("cautious"));
    assert!(cautious[0].as_f64().unwrap() > random[1].as_f64().unwrap() + 5.0);
}

/// Rule 160.
#[test]
fn the_main_line_of_the_year_is_fixed_and_the_events_between_vary() {
    let main_line = [
        (0, "first_letter"),
        (3, "clay"),
        (6, "moving_out"),
        (9, "first_brine"),
        (12, "harvest"),
        (15, "feast"),
        (18, "weighing"),
        (21, "high_water"),
        (23, "last_letter"),
    ];
    let mut years = BTreeSet::new();
    for run in runs(SEASONS, 6) {
        assert_eq!(run.len(), 24);
        for (turn, card) in main_line {
            assert_eq!(run[turn].played(), [card]);
        }
        years.insert(run.iter().flat_map(Turn::played).collect::<Vec<_>>().join(" "));
    }
    assert_eq!(years.len(), 6);
}

/// Rule 160.
#[test]
fn events_of_the_year_go_by_what_is_in_store() {
    let open =
        |card: &str, set| dealt(SEASONS, &format!("--all --set {set}")).contains(&card.to_string());
    assert!(open("empty_bin", "flour=1") && !open("empty_bin", "flour=2"));
    assert!(open("boots", "florins=12") && !open("boots", "florins=11"));
}

/// Rule 160.
#[test]
fn a_decision_of_the_winter_is_followed_up_in_the_autumn() {
    let runs: Vec<_> = runs(SEASONS, 16).collect();
    let waits = waits(&runs, ("lender", "borrow"), "lender_again");
    assert!(waits.iter().all(|&wait| wait >= 14), "{waits:?}");
    let debts = runs.iter().flatten().filter(|turn| turn.chose("lender", "borrow"));
    assert_eq!(debts.count(), waits.len());
}

/// Rule 160.
#[test]
fn a_letter_reads_differently_by_the_weather() {
    let letter = |rain| {
        let draw = format!("draw {SEASONS} --all --set dyke=0 --set rain={rain} --json");
        item(&in_repository(&draw).json()["hand"], "seep")["text"].to_string()
    };
    assert!(letter(60).contains("still it rains") && !letter(10).contains("still it rains"));
}

#[test]
fn the_weather_and_the_starting_stores_differ_from_run_to_run() {
    let (mut openings, mut rains) = (BTreeSet::new(), BTreeSet::new());
    for run in runs(SEASONS, 6) {
        openings.insert(run[0].events("text")[0].to_string());
        let rain = run[0].changes().find(|it| it["quality"] == "rain");
        rains.insert(rain.map(|it| it["to"].to_string()));
    }
    assert!(openings.len() > 2 && rains.len() > 2);
}

#[test]
fn the_most_specific_bark_wins() {
    let bark = |flags| dealt(BARKS, &format!("--played begin --set event=jump {flags}")).remove(0);
    assert!(["jump_pell", "jump_dot"].contains(&bark("").as_str()));
    assert_eq!(bark("--set signalled=true"), "jump_signalled");
    assert_eq!(bark("--set signalled=true --set street=market --set police=1"), "jump_market");
}

#[test]
fn the_stalest_bark_breaks_a_tie() {
    for seed in 0..4 {
        for [stale, fresh] in [["stall_pell", "stall_dot"], ["stall_dot", "stall_pell"]] {
            let heard = format!("--played begin --played {stale} --played {fresh}");
            assert_eq!(dealt(BARKS, &format!("{heard} --set event=stall --seed {seed}")), [stale]);
        }
    }
}
