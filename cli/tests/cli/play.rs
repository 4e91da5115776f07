//! `play`, from piped input.

mod files;
mod stories;

use crate::*;

const FERRY: &str = "\
title: The Ferry
qualities: {coin: {start: 0, max: 9}, night: false}
cards:
  - {id: work, title: Mend nets, sticky: true, do: coin += 2, text: 'You have {coin}.'}
  - id: inn
    text: The inn has {coin} candles.
    choices:
      - {id: room, label: Take a room, needs: coin >= 5, end: asleep}
      - {id: cellar, when: night}
      - {id: leave}
  - {id: ferry, needs: coin >= 4, end: across}
  - {id: smuggler, when: night}
endings: [{id: across}, {id: asleep}]
piles: {main: {hand: all}}
";

impl Desk {
    /// The call, with `input` piped in.
    fn fed(&self, line: &str, input: impl AsRef<[u8]>) -> Command {
        fs::write(self.path("input.txt"), input).unwrap();
        let mut command = self.command(line);
        command.stdin(fs::File::open(self.path("input.txt")).unwrap());
        command
    }

    /// Plays `deck.yaml`. A semicolon parts the lines.
    fn play(&self, flags: &str, lines: &str) -> Ran {
        Ran::of(&mut self.fed(&format!("play deck.yaml {flags}"), lines.replace(';', "\n")))
    }
}

/// What was shown after the last line of input.
fn last(out: &str) -> &str {
    out.rsplit("\n> ").next().unwrap()
}

#[test]
fn a_hand_numbers_what_is_open_and_says_what_locks_the_rest() {
    let out = deck(FERRY).play("", "").exits(0).out;
    assert_says(&out, "Turn 1 1 Mend nets (work) 2 inn - ferry");
    assert_says(&out, "locked until `coin >= 4` (coin is 0) The input ends here.");
    assert!(!out.contains("smuggler"));
}

#[test]
fn a_pick_is_a_number_an_id_or_a_label() {
    let out = deck(FERRY).play("--ending across", "1;mend NETS;ferry").exits(0).out;
    assert_says(&out, "Mend nets You have 4. coin 2 → 4");
    assert_says(&out, "The ending `across`");
}

#[test]
fn a_file_as_people_save_it_plays_as_the_clean_one() {
    let desk = deck(FERRY);
    let clean = desk.play("", "work;work;ferry").exits(0).out;
    let saved = "\u{feff}# To the island\r\n\r\n work \r\n\r\n\r\nwork\t\r\nferry\r\n\r\n";
    assert_eq!(desk.play("", saved).exits(0).out, clean);

    let wide: Vec<u8> = "\u{feff}work\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let err = Ran::of(&mut desk.fed("play deck.yaml", wide)).exits(2).err;
    assert_says(&err, "line 1 of the input: it is not UTF-8");
}

#[test]
fn an_empty_line_of_a_script_never_picks() {
    let desk = deck("{cards: [{id: only, end: done}], endings: [{id: done}]}");
    assert_says(&desk.play("", ";;;").exits(0).out, "The input ends here.");
}

#[test]
fn a_line_that_cannot_be_used_stops_a_script_and_is_named() {
    for (line, phrase) in [
        ("ferry", "`ferry` is locked until `coin >= 4` (coin is 2)"),
        ("9", "there is no number 9, only 1 to 2"),
        ("smuggler", "`smuggler` is not on offer, only `work`, `inn`, `ferry`"),
        ("wrok", "did you mean `work`?"),
        ("set coin", "it is written `set QUALITY VALUE`"),
        ("set con 3", "did you mean `coin`?"),
        ("set night maybe", "`night` cannot be set to `maybe`"),
        ("retry", "no checkpoint has been reached"),
        ("chapter two", "this deck has no chapters"),
        ("language xx", "there is no language called `xx`"),
        ("discard inn", "`inn` cannot be thrown back"),
        ("load nowhere.json", "`nowhere.json` cannot be loaded"),
        (&"x".repeat(10_001), "it is over 10,000 bytes long"),
    ] {
        let ran = deck(FERRY).play("", &format!("work;{line};work")).exits(2);
        assert_says(&ran.err, "line 2 of the input");
        assert_says(&ran.err, phrase);
        assert!(!ran.out.contains("Turn 3"), "{}", ran.out);
    }
}

#[test]
fn the_status_says_whether_the_wanted_ending_was_reached() {
    let desk = deck(FERRY);
    let other = desk.play("--ending asleep --set coin=4", "ferry").exits(1);
    assert_says(&other.err, "did not reach the ending `asleep`: it reached `across`");
    assert_says(&desk.play("--ending across", "work").exits(1).err, "the input stopped first");
    assert_says(&desk.play("--ending acros", "").exits(2).err, "did you mean `across`?");

    let stuck = deck("{cards: [{id: a}, {id: b, when: 'false', end: z}], endings: [{id: z}]}");
    assert_says(&stuck.play("", "a").exits(0).out, "A dead end");
    assert_says(&stuck.play("--ending z", "a").exits(1).err, "it came to a dead end");
}

#[test]
fn numbers_left_over_are_a_warning_and_an_id_is_an_error() {
    let desk = deck(FERRY);
    let spare = desk.play("--set coin=4", &format!("ferry{}", ";1".repeat(3000))).exits(0);
    assert_says(&spare.err, "the picks from line 2 on do nothing");
    assert!(!spare.out.contains("> 1"));
    assert_says(&desk.play("--set coin=4", "ferry;inn").exits(2).err, "the run is over");
}

#[test]
fn an_error_in_the_deck_fails_unless_it_is_undone() {
    let desk = deck("{qualities: {n: 0}, cards: [{id: split, do: n = 1 / n}]}");
    assert_says(&desk.play("", "split").exits(1).err, "deck.yaml:1");
    assert_says(&desk.play("", "split;undo;set n 1;split").exits(0).out, "n 0 → 1");
}

#[test]
fn undo_takes_back_the_dice_too() {
    let desk =
        deck("{qualities: {n: 0}, cards: [{id: a, sticky: true, do: 'n = random(1, 9999)'}]}");
    let [once, again] = ["a", "a;a;undo;undo;a"].map(|lines| desk.play("", lines).exits(0).out);
    assert_eq!(last(&again), last(&once));
    assert_says(&desk.play("", "undo").exits(2).err, "there is nothing to undo");
}

#[test]
fn a_quality_that_is_set_unlocks_at_once_and_keeps_its_bounds() {
    let desk = deck(FERRY);
    assert_says(last(&desk.play("", "set night = yes").exits(0).out), "3 smuggler");
    let out = desk.play("--ending asleep", "inn;set coin 50;room").exits(0).out;
    assert_says(&out, "`coin` is 9: its bounds or rounding do not allow 50.");
}

#[test]
fn why_explains_a_card_and_a_hidden_choice() {
    let out = deck(FERRY).play("", "why smuggler;inn;why cellar;why room").exits(0).out;
    assert_says(&out, "`smuggler` cannot be dealt: it waits for `night`");
    assert_says(&out, "The choice `cellar` waits for `night`");
    assert_says(&out, "`room` is on offer, but is locked until `coin >= 5` (coin is 0).");
}

#[test]
fn a_card_wins_over_the_command_of_its_name() {
    let desk = deck("cards: [{id: save, text: You put a coin by.}, {id: other}]");
    assert_says(&desk.play("", "save").exits(0).out, "You put a coin by.");
    assert!(!desk.path("deck.save.json").exists());
    desk.play("", "/save").exits(0);
    assert!(desk.path("deck.save.json").exists());
}

#[test]
fn a_script_takes_a_choice_of_a_commands_name_though_lines_come_first() {
    let desk = deck(
        "chapters: [{id: one, beats: [{kind: say, text: Hush.},
           {kind: choice, id: door, options: [{id: look}, {id: quit}]}]}]",
    );
    assert_says(last(&desk.play("--ending the_end", "quit;show").exits(0).out), "choice door quit");
    desk.play("--ending the_end", "/quit").exits(1);
}

#[test]
fn a_lesson_shows_its_title_once_and_then_its_nudges() {
    let desk = deck(
        "{entities: {jump: {type: action, name: Jump}},
          cards: [{id: start, next: lesson}],
          nodes: [{id: lesson, type: teach, title: Gaps, prompt: 'Press {jump}.', actions: [jump],
                   nudges: [{delay: 4, kind: line, speaker: Mara, text: Now!}]}]}",
    );
    let out = desk.play("", "start").exits(0).out;
    assert_says(&out, "> start Gaps Press Jump. [Teach: actions Jump");
    assert_says(&out, "after 4 s, Mara: Now!");
}

#[test]
fn a_kept_hand_can_throw_a_card_back() {
    let desk = deck(
        "{piles: {main: {hand: 1, keep: true}}, cards: [{id: a, priority: 1}, {id: b, text: Bee}]}",
    );
    let out = desk.play("", "discard a;b").exits(0).out;
    assert_says(&out, "Thrown back: a");
    assert_says(&out, "Bee");
}

#[test]
fn no_escape_code_of_a_deck_or_a_script_reaches_the_terminal() {
    let yaml = r#"
title: "X"
qualities: {name: "X"}
speakers: [{id: ana, name: "X"}]
chapters:
  - id: one
    title: "X"
    beats:
      - {kind: title, text: "X", sub: "X"}
      - {kind: say, speaker: ana, text: "X"}
      - {kind: choice, id: way, title: "X", options: [{id: a, label: "X", detail: "X"}, {id: b}]}
      - {kind: reward, title: "X", items: [{resource: "X", amount: 1}]}
      - {kind: scene, scene: storm, args: {"X": "X"}}
      - {kind: objective, id: goal, text: "X", hint: "X"}
cards: [{id: card, title: "X", text: "X", do: progress(goal) += 1}]
"#;
    let desk = deck(&yaml.replace('X', r"A\e[2J\a\u009b"));
    let script = "a\nset name \x1b[2J\nshow\ncard\n\x1b[2J\x07";
    for (line, status) in [
        ("play deck.yaml --record run.json", 2),
        ("replay deck.yaml --route run.json --text", 0),
        ("replay deck.yaml --route run.json", 0),
        ("draw deck.yaml --text", 0),
    ] {
        let ran = Ran::of(desk.fed(line, script).env("CLICOLOR_FORCE", "1")).exits(status);
        let all = ran.out + &ran.err;
        assert!(all.contains("[2J") && !all.contains("\x1b[2J"), "{all:?}");
        assert!(!all.contains(['\x07', '\u{9b}']), "{all:?}");
    }
}

#[test]
fn every_example_and_an_imported_story_plays_and_replays_to_the_same_stop() {
    let examples = documents::listed("decks")
        .filter(|path| !path.ends_with("README.md") && !path.ends_with(decks::BROKEN));
    for path in examples.chain([repository().join(CORNERS)]) {
        let desk = Desk::new();
        let played = Ran::of(desk.fed("play --record run.json", "1\n".repeat(40)).arg(&path));
        let out = played.exits(0).out;
        let told = Ran::of(desk.command("replay --route run.json --json").arg(&path)).json();
        match told["stop"]["kind"].as_str().unwrap() {
            "ended" => {
                assert_says(&out, &format!("`{}`", told["stop"]["ending"].as_str().unwrap()))
            }
            "dead_end" => assert_says(&out, "A dead end"),
            _ => assert_says(&out, "The input ends here."),
        }
    }
}
