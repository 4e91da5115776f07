//! What a designer reads, and the routes that they keep.

use super::*;

fn saved(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.path("routes")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}

#[test]
fn a_finding_has_its_name_source_consequences_and_page() {
    let out = deck(TRUST).check("").out;
    assert!(out.starts_with("error[unreachable/out-of-reach]: "), "{out}");
    assert_says(&out, "11 | - {id: confession, when: trust >= 7");
    assert_says(&out, "card `pardon` (deck.yaml:12)");
    assert_says(&out, "manual docs/findings.md#unreachable-out-of-reach");
    assert_says(&out, "reached unreachable unknown cards 5 2 0 endings 1 0 0");
}

#[test]
fn many_findings_of_one_name_are_kept_brief_unless_all_are_asked_for() {
    let orphans: String = (0..12).map(|nth| format!("- {{id: o{nth}, pile: none}}\n")).collect();
    let desk = deck(&format!("endings: [{{id: home}}]\ncards:\n- {{id: a, end: home}}\n{orphans}"));
    let (brief, full) = (desk.check("").out, desk.check("--verbose").out);
    assert_eq!([&brief, &full].map(|out| out.matches("-->").count()), [3, 12], "{brief}");
    assert_says(&brief, "… and 4 more of `unreachable/orphan`");
}

#[test]
fn the_replay_command_of_a_finding_plays_a_run_that_shows_it() {
    let desk = deck(GUARD);
    let out = desk.check("--seed 4 --turns 50 --set gold=6").exits(1).out;
    let (_, line) = out.lines().find_map(|line| line.split_once(" storydeck ")).expect(&out);
    assert!(line.starts_with("replay deck.yaml --seed 4 --run "), "{line}");
    assert!(line.ends_with(" --turns 50 --set gold=6"), "{line}");
    assert_says(&desk.run(line).out, "dead end");
}

#[test]
fn route_shows_a_way_or_a_proof() {
    let out = deck(TRUST).check("--route confidence --route pardon").exits(1).out;
    assert_says(&out, "card `confidence` is reached (deck.yaml:10)");
    assert_says(&out, "turn 4: play `confidence`");
    assert_says(&out, "card `pardon` is unreachable (deck.yaml:12) proof");
    assert_says(&deck(GUARD).check("--route guard/bribe").out, "choice `guard/bribe` is reached");
}

#[test]
fn saved_routes_replay() {
    let desk = deck(GUARD);
    for _ in 0..2 {
        assert_says(&desk.check("--routes routes --route fair").exits(1).err, "3 routes are in");
    }
    assert_eq!(
        saved(&desk),
        ["card-fair.json", "dead-end-nothing-open-guard.json", "ending-inside.json"]
    );
    let out = desk.run("replay deck.yaml --route routes/ending-inside.json").exits(0).out;
    assert_says(&out, "`inside`");
}

#[test]
fn no_route_is_saved_if_a_users_file_is_in_the_way() {
    let desk = deck(GUARD).with("routes/ending-inside.json", "mine");
    assert_says(&desk.check("--routes routes").exits(2).err, "is in the way");
    assert_eq!(saved(&desk), ["ending-inside.json"]);
    assert_eq!(desk.read("routes/ending-inside.json"), "mine");
}

#[test]
fn expectations_are_listed_and_one_that_fails_is_one_failed_case() {
    let desk = deck(&format!(
        "{SOUND}expect:
  - {{name: Gets home, ending: home, at_least: 90%}}
  - {{name: Stays out, ending: home, at_most: 10%}}"
    ));
    let out = desk.check("").exits(1).out;
    assert_says(&out, "Expectations passed Gets home");
    assert_says(&out, "failed Stays out");
    assert_says(&desk.check("--format junit").out, r#"tests="3" failures="1""#);
    let json = desk.check("--json").document();
    let standings = [0, 1].map(|nth| &json["expectations"][nth]["standing"]);
    assert_eq!(standings, ["passed", "failed"]);
}

/// Linux only, since `/proc` is what tells that the check is under way, however busy the machine is.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_gives_130_and_no_verdict() {
    // A rate on the very edge of its range takes every run that the effort allows.
    let desk = deck(
        "{cards: [{id: a, outcomes: [{end: heads}, {end: tails}]}],
          endings: [{id: heads}, {id: tails}],
          expect: [{ending: heads, at_least: 51%}]}",
    );
    let mut check = desk.command("check deck.yaml --json --effort 1000 --threads 1");
    let piped = std::process::Stdio::piped;
    let mut check = check.stdout(piped()).stderr(piped()).spawn().unwrap();
    let id = check.id();
    let hundredths_worked = || -> u64 {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
        stat.rsplit(')').next().unwrap().split_whitespace().nth(11).unwrap().parse().unwrap()
    };
    while check.try_wait().unwrap().is_none() && hundredths_worked() < 20 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Ran::of(Command::new("sh").args(["-c", &format!("kill -INT {id}")])).exits(0);

    let output = check.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(130), 0));
}
