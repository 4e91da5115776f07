//! `--player`.

use crate::*;

/// The share of runs that came to an ending.
fn share(sim: &Value, ending: &str) -> f64 {
    item(&sim["endings"], ending)["runs"].as_f64().unwrap() / sim["runs"].as_f64().unwrap()
}

fn as_player(desk: &Desk, player: &str, runs: u32) -> Value {
    desk.sim(&format!("--player {player} --runs {runs} --json")).json()
}

/// The key is two turns from where it is needed, and costs what looks like progress.
const VAULT: &str = "
qualities: {coin: 0, key: false, noise: 0}
piles: {main: {hand: all}}
cards:
  - {id: work, tags: honest, sticky: true, do: coin += 1}
  - {id: drink, tags: idle, sticky: true, when: coin > 0, do: coin = 0}
  - {id: smash, sticky: true, do: noise += 1}
  - {id: locksmith, when: coin >= 5, choices: [{id: chat}, {id: buy, do: 'coin -= 5; key = true'}]}
  - {id: door, when: key and coin >= 2, end: inside}
endings:
  - {id: inside}
  - {id: caught, when: noise >= 3, bad: true}
  - {id: dawn, when: turn >= 14}
objectives: [{id: savings, progress: coin, target: 6}]
players:
  drunk: {tags: {idle: 2, honest: 1}}
  miser: {qualities: {coin: 1}, slips: 30%}
  vandal: {qualities: {noise: 1}, endings: {caught: -9}}
";

#[test]
fn a_seeker_saves_up_for_what_it_needs() {
    let desk = deck(VAULT);
    assert!(share(&as_player(&desk, "random", 500), "inside") < 0.02);
    assert_eq!(share(&as_player(&desk, "seeker:inside", 200), "inside"), 1.0);
}

#[test]
fn what_a_player_with_a_style_passes_by_is_no_problem() {
    let out = deck(VAULT).sim("--player drunk --runs 20").exits(0).out;
    assert_says(&out, "✓ No run met a dead end or an error. This player passed by 3 cards");
    assert!(!out.contains("\n! "), "{out}");
}

#[test]
fn a_seeker_meets_an_objective_as_soon_as_it_can_be_met() {
    let sim = as_player(&deck(VAULT), "seeker:savings", 100);
    assert_eq!(item(&sim["objectives"], "savings")["p99"], 6);
}

#[test]
fn a_seeker_finds_what_random_play_never_does() {
    let line = "sim cli/tests/faults/needle.yaml --player seeker:treasure --runs 50 --json";
    assert_eq!(share(&in_repository(line).json(), "treasure"), 1.0);
}

#[test]
fn no_player_sees_the_dice_before_they_fall() {
    // Each bet is even, whether the roll is the card's, the world's or the next deal's.
    let rolls = [
        "cards: [{id: bet, choices: [
           {id: heads, outcomes: [{do: won = 1}, {do: won = -1}]},
           {id: tails, outcomes: [{do: won = -1}, {do: won = 1}]}]}]",
        "cards: [{id: heads, do: call = 1}, {id: tails, do: call = -1}]
world: ['won = call * (2 * random(0, 1) - 1)']",
        "piles: {toss: {auto: true}}
cards:
  - {id: bet, choices: [{id: heads, do: call = 1}, {id: tails, do: call = -1}]}
  - {id: up, pile: toss, when: call != 0, do: won = call}
  - {id: down, pile: toss, when: call != 0, do: won = -call}",
    ];
    for roll in rolls {
        let desk = deck(&format!(
            "qualities: {{won: 0, call: 0}}\n{roll}
endings: [{{id: win, when: won > 0}}, {{id: lose, when: won < 0, bad: true}}]
players: {{keen: {{endings: {{win: 1}}}}}}"
        ));
        for player in ["seeker:win", "cautious", "keen"] {
            let won = share(&as_player(&desk, player, 2000), "win");
            assert!((won - 0.5).abs() < 0.045, "{player} won {won} of:\n{roll}");
        }
    }
}

#[test]
fn a_player_weighs_a_gamble_by_its_odds() {
    let desk = deck(
        "qualities: {coin: 0, skill: 5}
cards:
  - id: stall
    choices:
      - {id: sure, do: coin += 3}
      - {id: lottery, outcomes: [{weight: 1, do: coin += 50}, {weight: 19}]}
      - {id: dice, do: 'coin += random(0, 5)'}
      - {id: trade, check: {test: skill, narrow: 5, success: {do: coin += 7}, failure: {}}}
endings: [{id: home, when: turn == 1}]
players: {miser: {qualities: {coin: 1}}}",
    );
    assert_eq!(item(&as_player(&desk, "miser", 300)["choices"], "trade")["taken_runs"], 300);
}

#[test]
fn a_cautious_player_avoids_a_bad_ending_that_is_turns_away() {
    let desk = deck(
        "qualities: {fever: 0}
cards:
  - {id: ford, when: turn == 0, choices: [{id: wade, do: fever = 1}, {id: bridge}, {id: ferry}]}
  - {id: walk, when: turn > 0, sticky: true, do: {if: fever > 0, do: fever += 1}}
endings: [{id: dead, when: fever > 5, bad: true}, {id: town, when: turn == 9}]",
    );
    let sim = as_player(&desk, "cautious", 400);
    assert_eq!(share(&sim, "dead"), 0.0);
    // It has no view on what is safe either way.
    assert_near(&item(&sim["choices"], "bridge")["taken_runs"], 200.0, 45.0);
    assert_eq!(share(&as_player(&desk, "cautious:town", 100), "town"), 0.0);
}

#[test]
fn a_cautious_player_with_nothing_to_fear_says_so() {
    let sim = deck("cards: [{id: a, sticky: true}]").sim("--player cautious --runs 2 --turns 3");
    assert_says(&sim.exits(0).err, "no ending is marked `bad: true`");
}

#[test]
fn an_explorer_sees_everything_and_then_leaves() {
    let rooms = ["hall", "attic", "cellar"].map(|room| {
        let finds = (0..3).map(|nth| format!("  - {{id: {room}{nth}, when: place == {room}}}\n"));
        let go = format!("  - {{id: to_{room}, sticky: true, do: place = {room}}}\n");
        go + &finds.collect::<String>()
    });
    let desk = deck(&format!(
        "qualities: {{place: {{values: [hall, attic, cellar]}}}}\npiles: {{main: {{hand: all}}}}
endings: [{{id: gone}}]\ncards:\n  - {{id: leave, end: gone}}\n{}",
        rooms.concat()
    ));
    let sim = as_player(&desk, "explorer", 200);
    assert_eq!(share(&sim, "gone"), 1.0);
    assert!(sim["cards"].as_array().unwrap().iter().all(|it| it["played_runs"] == 200), "{sim}");
}

#[test]
fn a_persona_follows_its_tags_qualities_and_endings() {
    let desk = deck(VAULT);
    let plays = |sim: &Value, card| item(&sim["cards"], card)["plays"].as_u64().unwrap();
    let drunk = as_player(&desk, "drunk", 10);
    assert_eq!([plays(&drunk, "work"), plays(&drunk, "drink")], [70, 70]);
    let vandal = as_player(&desk, "vandal", 50);
    assert_eq!((plays(&vandal, "smash"), share(&vandal, "caught")), (100, 0.0));
}

#[test]
fn a_persona_slips_at_its_rate() {
    // A slip is a pick at random, so half of them land on `work` all the same.
    let sim = deck(VAULT).sim("--player miser --runs 4000 --turns 1 --json").json();
    assert_near(&item(&sim["cards"], "smash")["plays"], 600.0, 80.0);
}

#[test]
fn every_player_gives_the_same_bytes_on_any_threads() {
    let desk = deck(VAULT);
    let on = |threads| {
        let players = "explorer,seeker:inside,cautious,miser";
        desk.sim(&format!("--player {players} --runs 300 --json --threads {threads}")).exits(0).out
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_players_run_replays_alone() {
    let desk = deck(VAULT);
    let turns = |runs| as_player(&desk, "miser", runs)["turns"]["total"].as_u64().unwrap();
    for run in [7, 8, 9] {
        let replay = desk.run(&format!("replay deck.yaml --run {run} --player miser")).exits(0).out;
        assert_says(&replay, "by the miser player");
        assert_says(&replay, &format!("after {} turns", turns(run + 1) - turns(run)));
    }
    let why = desk.run("why deck.yaml door --player seeker:inside --runs 20 --json").json();
    assert_eq!(why["player"], "seeker:inside");
}

#[test]
fn players_stand_side_by_side_and_each_is_as_it_would_be_alone() {
    let desk = deck(VAULT);
    let both = as_player(&desk, "random --player Drunk,random", 200);
    assert_eq!((&both["player"], both["others"].as_array().unwrap().len()), (&"random".into(), 1));
    assert_eq!(both["others"][0], as_player(&desk, "drunk", 200));

    let summary = desk.sim("--player random,drunk,miser,vandal,explorer --runs 200").exits(0).out;
    assert_says(&summary, "200 runs by each of 5 players");
    assert_says(&summary, "Endings random drunk miser");
    assert_says(&summary, "Endings vandal explorer");
    assert!(summary.lines().all(|line| line.chars().count() <= 80), "{summary}");
}

#[test]
fn a_wrong_player_is_refused_with_what_to_write() {
    let desk = deck(VAULT);
    for (player, hint) in [
        ("exploder", "did you mean `explorer`?"),
        ("mizer", "did you mean `miser`?"),
        ("seeker", "write one of `seeker:inside`, `seeker:caught`"),
        ("seeker:insde", "did you mean `seeker:inside`?"),
        ("inside", "write `seeker:inside`"),
        ("cautious:savings", "there is no ending called `savings`"),
        ("miser:inside", "takes no goal"),
    ] {
        assert_says(&desk.sim(&format!("--player {player}")).exits(2).err, hint);
    }
}

#[test]
fn a_faulty_persona_or_window_is_an_error_at_its_line() {
    for (line, message) in [
        ("players: {p: {tags: {figth: 1}}}", "did you mean `fight`?"),
        ("players: {p: {qualities: {con: 1}}}", "did you mean `coin`?"),
        ("players: {p: {endings: {rich: 1}}}", "there is no ending called `rich`"),
        ("players: {p: {tags: {fight: lots}}}", "`fight` takes a number"),
        ("players: {p: {tags: {fight: 1}, slips: 10}}", "write `10%`"),
        ("players: {p: {slips: 10%}}", "`tags`, `qualities` or `endings`"),
        ("players: {Explorer: {tags: {fight: 1}}}", "one of storydeck's own players"),
        ("endings: [{id: e, when: coin > 1, window: [9, 3]}]", "write `window: [3, 9]`"),
        ("endings: [{id: e, when: coin > 1, window: 9}]", "its first turn and its last"),
    ] {
        let desk =
            deck(&format!("qualities: {{coin: 0}}\ncards: [{{id: a, tags: fight}}]\n{line}"));
        let refusal = desk.sim("").exits(2).err;
        assert_says(&refusal, message);
        assert_says(&refusal, "deck.yaml:3");
    }
}

#[test]
fn a_window_reads_as_people_write_it() {
    for window in ["[2, 4]", "2-4", "2 to 4", "2..4", "Between turns 2 and 4", "{from: 2, to: 4}"] {
        let desk = deck(&format!(
            "cards: [{{id: a, sticky: true}}]\nobjectives:\n  - id: o\n    progress: turn\n    window: {window}"
        ));
        let sim = desk.sim("--runs 1 --turns 5 --json").json();
        let read = &sim["objectives"][0]["window"];
        assert_eq!([&read["from"], &read["to"]], [2, 4], "{window}");
    }
}
