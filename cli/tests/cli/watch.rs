//! `check --watch`.

use std::io::{BufRead, BufReader};
use std::sync::mpsc;
use std::time::Duration;

use crate::serve::Running;
use crate::*;

const DECK: &str = "qualities: {coin: {start: 0, max: 5}}
cards:
  - {id: toss, outcomes: [{weight: 1, do: coin = 5}, {weight: 1, end: poor}]}
  - {id: ferry, when: coin >= 5, end: across}
endings: [{id: across}, {id: poor}]
";

#[test]
fn it_checks_at_each_save_says_what_changed_and_outlives_a_broken_one() {
    let desk = deck(DECK);
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = desk.command("check deck.yaml --watch");
    let _running =
        Running(command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader).lines().try_for_each(|it| sender.send(it.unwrap()))
    });
    let round = || {
        let lines =
            std::iter::repeat_with(|| lines.recv_timeout(Duration::from_secs(300)).unwrap());
        Vec::from_iter(lines.take_while(|line| !line.contains("watching `deck.yaml`"))).join("\n")
    };
    let first = round();
    assert!(first.contains("The check passed") && !first.contains("Since"), "{first}");

    desk.save("deck.yaml", &DECK.replace("coin >= 5", "coin >= 6"));
    let worse = round();
    let (_, since) = worse.split_once("Since the last save").expect(&worse);
    for words in ["new error:", "out of reach now: card `ferry`", "moved"] {
        assert_says(since, words);
    }

    desk.save("deck.yaml", "cards: [");
    assert_says(&round(), "deck.yaml:1");
    desk.save("deck.yaml", DECK);
    let mended = round();
    for words in ["The check passed", "gone error:", "reached now: card `ferry`"] {
        assert_says(&mended, words);
    }
}

#[test]
fn what_no_save_could_mend_is_refused() {
    let desk = deck(DECK);
    for line in
        ["dek.yaml", "deck.yaml --json", "deck.yaml --deny=nonsense", "deck.yaml --routes out"]
    {
        desk.run(&format!("check --watch {line}")).exits(2);
    }
}
