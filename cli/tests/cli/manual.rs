//! The manual page, completions, and the manual's own links and commands.

use crate::documents::pages;
use crate::*;

fn commands() -> Vec<String> {
    storydeck_cli::grammar().get_subcommands().map(|it| it.get_name().into()).collect()
}

#[test]
fn the_page_the_completions_and_the_manual_name_every_command() {
    let page = in_repository("man").exits(0).out;
    let manual = fs::read_to_string(repository().join("docs/commands.md")).unwrap();
    let scripts =
        ["bash", "zsh", "fish"].map(|it| in_repository(&format!("completions {it}")).exits(0).out);
    for name in commands() {
        assert!(page.contains(&format!("\n.SH {}\n", name.to_uppercase())), "{name}");
        let is_listed = |end| manual.contains(&format!("\n| `{name}{end}"));
        assert!(is_listed(' ') || is_listed('`'), "{name}");
        assert!(scripts.iter().all(|script| script.contains(&name)), "{name}");
    }
    assert!(
        page.contains(r"\-\-shard")
            && scripts.iter().all(|script| script.contains("write-baseline"))
    );
}

/// The lines outside fenced blocks, or those inside them.
fn lines(text: &str, is_fenced: bool) -> impl Iterator<Item = &str> {
    text.split("```").skip(is_fenced.into()).step_by(2).flat_map(str::lines)
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        kept.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let prose = lines(&text, false).flat_map(|line| line.split('`').step_by(2));
        let links =
            prose.flat_map(|words| words.split("](").skip(1)).filter_map(|it| it.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                lines(&text, false).any(|it| it.starts_with('#') && anchor(it) == heading)
            };
            if !path.exists()
                || !heading.is_empty() && !fs::read_to_string(path).is_ok_and(has_heading)
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_flag_in_the_manuals_examples_is_one_of_its_command() {
    let (grammar, mut seen) = (storydeck_cli::grammar(), 0);
    for (page, text) in pages() {
        for line in lines(&text, true).filter_map(|line| line.strip_prefix("storydeck ")) {
            let mut words = line.split(['|', '#']).next().unwrap().split_whitespace();
            let command = grammar.find_subcommand(words.next().unwrap()).expect(line);
            for flag in words.filter_map(|word| word.strip_prefix("--")?.split('=').next()) {
                assert!(
                    command.get_arguments().any(|it| it.get_long() == Some(flag)),
                    "{page:?}: {line}"
                );
                seen += 1;
            }
        }
    }
    assert!(seen > 20, "{seen}");
}

#[test]
fn the_readme_lists_every_page_and_the_manual_every_flag() {
    let pages = pages();
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    for page in
        pages.iter().filter_map(|(path, _)| path.strip_prefix(repository().join("docs")).ok())
    {
        assert!(readme.contains(&format!("(docs/{})", page.display())), "{page:?}");
    }
    let grammar = storydeck_cli::grammar();
    let flags = grammar.get_subcommands().flat_map(|it| it.get_arguments());
    for flag in flags.filter_map(|it| it.get_long()) {
        assert!(pages.iter().any(|(_, text)| text.contains(&format!("`--{flag}"))), "{flag}");
    }
}

#[cfg(unix)]
#[test]
fn the_github_action_exits_as_the_check_does() {
    let desk = deck(
        "{qualities: {n: 0}, cards: [{id: a, when: n == 0, end: done}], endings: [{id: done}]}",
    );
    fs::create_dir_all(desk.path("storydeck/bin")).unwrap();
    std::os::unix::fs::symlink(
        env!("CARGO_BIN_EXE_storydeck"),
        desk.path("storydeck/bin/storydeck"),
    )
    .unwrap();
    let action = |deck: &str, flags: &str| {
        let mut step = Command::new(repository().join("release/action.sh"));
        step.current_dir(desk.path("")).arg("check").envs([("DECK", deck), ("FLAGS", flags)]);
        Ran::of(step.env("RUNNER_TEMP", desk.path("")).env("GITHUB_STEP_SUMMARY", "summary.md"))
    };
    assert_says(&action("deck.yaml", "").exits(0).out, "::warning file=deck.yaml");
    assert_says(&desk.read("summary.md"), "never");
    action("deck.yaml", "--seed 3\n--deny=warnings").exits(1);
    action("$(touch x).yaml", "").exits(2);
    assert!(!desk.path("x").exists());
}
