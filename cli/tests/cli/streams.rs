//! Colour, escape codes and pipes.

use crate::*;

const PLAIN: &str = "{qualities: {n: 0}, cards: [{id: a, do: n += 0.5}]}";
const CALLS: [&str; 2] = ["sim deck.yaml --runs 5", "draw deck.yaml --text"];

fn has_escapes(ran: Ran) -> [bool; 2] {
    [ran.out, ran.err].map(|stream| stream.contains('\x1b'))
}

#[test]
fn a_pipe_gets_no_colour() {
    for line in CALLS {
        assert_eq!(has_escapes(deck(PLAIN).run(line).exits(0)), [false, false]);
    }
}

#[test]
fn no_color_wins_even_where_colour_is_forced() {
    let desk = deck(PLAIN);
    for line in CALLS {
        let mut forced = desk.command(line);
        assert_eq!(has_escapes(Ran::of(forced.env("CLICOLOR_FORCE", "1"))), [true, true]);
        assert_eq!(has_escapes(Ran::of(forced.env("NO_COLOR", "1"))), [false, false]);
    }
}

#[test]
fn a_writers_escape_codes_do_not_reach_a_terminal() {
    let desk = deck(r#"{title: "A\e[2J\a", cards: [{id: a, title: "A\e[2J\a", text: "\e[2J\a"}]}"#);
    for line in CALLS {
        let out = Ran::of(desk.command(line).env("CLICOLOR_FORCE", "1")).exits(0).out;
        assert!(
            out.contains("[2J") && !out.contains("\x1b[2J") && !out.contains('\x07'),
            "{out:?}"
        );
    }
}

/// What a terminal would obey, and what GitHub Actions would take for an order.
const ODD: &str = "A\x1b[2J\u{9b}2J\x1b]0;t\x07\u{202e}\x7f\n::error::x\r::error::y ##[error]z";

/// [`ODD`] as a string of YAML.
fn odd() -> String {
    format!("\"{}\"", String::from_iter(ODD.chars().map(|c| format!("\\u{:04x}", u32::from(c)))))
}

/// Runs a line in which `ODD` stands for that text, and looks at all that it prints.
#[track_caller]
fn harmless(desk: &Desk, line: &str) -> Ran {
    let mut command = desk.command("");
    command.args(line.split(' ').map(|word| word.replace("ODD", ODD)));
    let ran = Ran::of(command.env("CLICOLOR_FORCE", "1").env("GITHUB_ACTIONS", "true"));
    let all = format!("{}\n{}", ran.out, ran.err);
    assert!(!all.contains("\x1b[2J") && !all.contains("\x1b]"), "{line}:\n{all:?}");
    assert!(!all.contains(['\x07', '\x7f', '\u{9b}', '\u{202e}']), "{line}:\n{all:?}");
    for text in anstream::adapter::strip_str(&all).to_string().split(['\n', '\r']) {
        // The rest of a real order is only its message.
        let is_real = ["::error file=", "::warning file=", "::notice file="]
            .iter()
            .any(|it| text.starts_with(it));
        let is_order = text.trim_start().starts_with("::") || text.contains("##[");
        assert!(!is_order || is_real && line.contains("github"), "{line}:\n{text}");
    }
    ran
}

#[test]
fn no_command_passes_on_an_escape_code_or_lets_a_line_break_forge_an_annotation() {
    let odd = odd();
    let desk = deck(&format!(
        "title: {odd}
knobs: {{toll: {{value: 1, min: 0, max: 2}}}}
qualities: {{coin: 0, name: {odd}}}
cards:
  - {{id: {odd}, title: {odd}, text: {odd}, when: coin > toll}}
  - {{id: b, title: {odd}, text: '{{name}}', choices: [{{id: {odd}, label: {odd}, end: {odd}}}]}}
objectives: [{{id: rich, text: {odd}, progress: coin}}]
endings: [{{id: {odd}}}]
expect: [{{name: {odd}, card: b, at_most: 1%}}]"
    ));
    let both = [
        "sim deck.yaml --runs 10",
        "check deck.yaml --verbose",
        "draw deck.yaml --text --all",
        "graph deck.yaml",
        "strings deck.yaml",
        "sweep deck.yaml --runs 10",
        "tune deck.yaml",
        "replay deck.yaml --run 0 --text",
        "why deck.yaml ODD --runs 10",
        "compare deck.yaml deck.yaml --runs 10",
    ];
    let others = [
        "play deck.yaml",
        "check deck.yaml --format github",
        "check deck.yaml --format markdown",
        "check deck.yaml --format junit",
        "check deck.yaml --format sarif",
        "graph deck.yaml --format mermaid",
        "compare deck.yaml deck.yaml --runs 10 --format html",
    ];
    let json = both.map(|line| format!("{line} --json"));
    for line in both.into_iter().chain(others).chain(json.iter().map(String::as_str)) {
        let ran = harmless(&desk, line);
        assert!(matches!(ran.status, Some(0 | 1)), "{line}: {}", ran.err);
    }
    assert_eq!(harmless(&desk, "sim deck.yaml --runs 1 --json").json()["title"], ODD);
}

#[cfg(unix)]
#[test]
fn nor_does_the_name_of_a_file_or_a_word_that_is_refused() {
    let yaml = "knobs: {odds: {value: 0.1, min: 0, max: 1, step: 0.1}}
cards: [{id: a, when: chance(odds), end: e}]
endings: [{id: e}]
expect: [{ending: e, by_turn: 1, at_least: 50%}]
";
    let desk = Desk::new().with(&format!("{ODD}.yaml"), yaml);
    for line in [
        "sim ODD.yaml --runs 5 --shard 1/1 --out ODD",
        "merge ODD",
        "check ODD.yaml --write-baseline ODD.json --routes ODD",
        "compile ODD.yaml",
        "convert ODD.yaml ODD.csv",
        "codegen ODD.yaml -o ODD.rs",
        "new ODD.new",
    ] {
        harmless(&desk, line).exits(0);
    }
    for line in ["ODD", "sim ODD.yaml ODD.yaml", "sim ODD.yaml --runs ODD", "sim ODD.gone"] {
        harmless(&desk, line).exits(2);
    }
    fs::write(desk.path("change.diff"), harmless(&desk, "tune ODD.yaml --diff").exits(0).out)
        .unwrap();
    Ran::of(Command::new("git").current_dir(desk.path("")).args(["apply", "change.diff"])).exits(0);
    harmless(&desk, "check ODD.yaml").exits(0);
}

#[test]
fn a_closed_pipe_is_no_failure_and_costs_no_table() {
    let desk = deck("cards: [{id: a}]");
    for line in ["sim deck.yaml --out report", "sim deck.yaml --json", "draw deck.yaml"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let err = Ran::of(desk.command(line).stdout(writer)).exits(0).err;
        assert!(!err.contains("error") && !err.contains("panic"), "{err}");
    }
    assert!(desk.path("report/cards.csv").exists());
}
