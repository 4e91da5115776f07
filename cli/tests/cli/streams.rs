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

#[test]
fn no_command_passes_on_an_escape_code_or_lets_a_line_break_forge_an_annotation() {
    let odd = r#""A\e[2J\u009b2J\a\n::error::x\r::error::y""#;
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
    let formats =
        ["github", "markdown", "junit"].map(|it| format!("check deck.yaml --format {it}"));
    let lines = [
        "sim",
        "check --verbose",
        "draw --text --all",
        "graph",
        "strings",
        "sweep --runs 10",
        "tune",
        "replay --run 0 --text",
        "play",
    ];
    let lines = lines.map(|line| format!("{line} deck.yaml")).into_iter().chain(formats);
    for line in
        lines.chain(["why deck.yaml b".into(), "compare deck.yaml deck.yaml --runs 10".into()])
    {
        let ran =
            Ran::of(desk.command(&line).env("CLICOLOR_FORCE", "1").env("GITHUB_ACTIONS", "true"));
        assert!(matches!(ran.status, Some(0 | 1)), "{line}: {}", ran.err);
        let all = anstream::adapter::strip_str(&ran.out).to_string() + &ran.out + &ran.err;
        let is_forged = all.split(['\n', '\r']).any(|it| it.trim_start().starts_with("::error::"));
        assert!(
            !is_forged && !all.contains("\x1b[2J") && !all.contains(['\x07', '\u{9b}']),
            "{line}:\n{all}"
        );
    }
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
