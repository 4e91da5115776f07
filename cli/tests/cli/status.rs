//! The exit status, which is never 0 when the simulator failed or played nothing.

use crate::*;

const SHARES: &str = "qualities: {crew: 0, loot: 9}
cards:
  - id: share
    do: loot = loot / crew
";

#[test]
fn dead_ends_and_cut_off_runs_are_findings_and_not_failures() {
    deck("cards: [{id: a}]").sim("--runs 5").exits(0);
    deck("cards: [{id: a, sticky: true}]").sim("--runs 5").exits(0);
}

#[test]
fn a_run_error_gives_1_and_names_the_card_the_file_and_the_line() {
    let sim = deck(SHARES).sim("--runs 5").exits(1);
    for stream in [&sim.out, &sim.err] {
        assert_says(stream, "card `share`");
        assert_says(stream, "deck.yaml:4");
    }
    let sim: Value =
        serde_json::from_str(&deck(SHARES).sim("--runs 5 --json").exits(1).out).unwrap();
    assert_eq!(sim["outcomes"]["error"], 5);
    assert_eq!(sim["errors"][0]["file"], "deck.yaml");
    assert_eq!(sim["errors"][0]["line"], 4);
}

#[test]
fn a_rare_error_is_enough_to_give_1() {
    let yaml = "{qualities: {n: 0}, cards: [{id: a, do: 'n = 1 / random(0, 999)'}]}";
    deck(yaml).sim("").exits(1);
}

#[test]
fn an_endless_chain_is_an_error_and_not_a_hang() {
    let yaml =
        "{qualities: {n: 0}, cards: [{id: a, outcomes: [{when: n == 0, next: a}, {when: n}]}]}";
    assert_says(&deck(yaml).sim("--runs 2").exits(1).err, "card `a`");
}

#[test]
fn an_error_in_a_draw_gives_1() {
    let draw = deck("{qualities: {n: 0}, cards: [{id: a, when: 1 / n > 2}]}").draw("").exits(1);
    assert_says(&draw.err, "deck.yaml:1");
}

#[test]
fn a_faulty_or_missing_deck_gives_2_and_no_report() {
    let desk = deck("{qualities: {coin: 0}, cards: [{id: a, when: coim > 1}]}");
    for line in ["sim deck.yaml --json", "draw deck.yaml", "sim missing.yaml", "sim", ""] {
        let ran = desk.run(line).exits(2);
        assert!(ran.out.is_empty() && !ran.err.is_empty(), "{ran:?}");
    }
}

#[test]
fn a_guess_at_a_command_is_led_to_the_right_one() {
    let guesses = [("run x", "`play`"), ("test x", "`check`"), ("decks", "before the deck")];
    for (call, hint) in guesses.into_iter().chain([("chek x", "'check'")]) {
        let said = in_repository(call).exits(2).err;
        assert!(said.contains(hint), "{said}");
    }
}

#[test]
fn a_call_that_would_play_nothing_gives_2() {
    for flags in ["--runs 0", "--runs -1", "--runs 1,5", "--turns 0", "--threads 0"] {
        assert_says(&deck(SHARES).sim(flags).exits(2).err, "a whole number from 1 to");
    }
}

/// Linux only, since `/proc` is what tells that runs have finished, however busy the machine is.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_reports_the_runs_that_finished_leaves_no_older_page_and_gives_130() {
    let desk = deck("{cards: [{id: a, end: done}], endings: [{id: done}]}");
    desk.sim("--runs 5 --out out").exits(0);
    assert!(desk.path("out/report.html").exists());
    let mut sim = desk.command("sim deck.yaml --json --runs 4000000000 --threads 1 --out out");
    let mut sim = sim.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let id = sim.id();
    // Hundredths of a second of the processor's own time. Starting up takes about one.
    let worked = || -> u64 {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
        stat.rsplit(')').next().unwrap().split_whitespace().nth(11).unwrap().parse().unwrap()
    };
    while sim.try_wait().unwrap().is_none() && worked() < 50 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Ran::of(Command::new("sh").args(["-c", &format!("kill -INT {id}")])).exits(0);

    let output = sim.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["interrupted"], true);
    assert!((1..4_000_000_000).contains(&report["runs"].as_u64().unwrap()));
    assert_eq!(report["outcomes"]["ended"], report["runs"]);
    assert_eq!(desk.read("out/sim.json").as_bytes(), output.stdout);
    assert!(!desk.path("out/report.html").exists());
}
