//! `storydeck compare` with a git revision as the old deck. These pass idly where there is no git.

use std::fs;
use std::process::Command;

use super::{listed, toss};
use crate::{Desk, Ran, assert_says};

impl Desk {
    fn git(&self, line: &str) -> String {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=T",
            "-c",
            "user.email=t@example.invalid",
            "-c",
            "commit.gpgsign=false",
        ]);
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            git.env_remove(name);
        }
        Ran::of(git.current_dir(self.path("")).args(line.split_whitespace())).exits(0).out
    }

    /// With all that is on it in one commit, on `main`.
    fn committed(self) -> Option<Self> {
        Command::new("git").arg("--version").output().ok()?;
        for line in ["init -q -b main", "add -A", "commit -qm one"] {
            self.git(line);
        }
        Some(self)
    }

    #[track_caller]
    fn moved(&self, line: &str) -> Vec<String> {
        listed(&self.run(&format!("compare --runs 500 --json {line}")).json())
    }

    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        assert_says(&self.run(&format!("compare --runs 5 {line}")).exits(2).err, words);
    }
}

const BOTH: [&str; 2] = ["rate lost", "rate won"];

#[test]
fn a_revision_stands_for_the_deck_as_it_was_and_nothing_is_touched() {
    let Some(desk) = Desk::new().with("decks/story.yaml", &toss(50)).committed() else { return };
    let desk = desk.with("decks/story.yaml", &toss(80));
    let index = fs::read(desk.path(".git/index")).unwrap();
    for old in ["HEAD", "main", "main:decks/story.yaml", "HEAD:./decks/story.yaml", "HEAD@{0}"] {
        assert_eq!(desk.moved(&format!("{old} decks/story.yaml")), BOTH, "{old}");
    }
    for old in ["HEAD", "HEAD:decks/story.yaml", "HEAD:story.yaml", "HEAD:../decks/story.yaml"] {
        let mut command = desk.command(&format!("compare {old} story.yaml --runs 500 --json"));
        assert_eq!(listed(&Ran::of(command.current_dir(desk.path("decks"))).json()), BOTH, "{old}");
    }
    assert_eq!(fs::read(desk.path(".git/index")).unwrap(), index);
    assert_eq!(desk.git("status --porcelain --ignored"), " M decks/story.yaml\n");
    assert_eq!(desk.read("decks/story.yaml"), toss(80));

    desk.git("commit -qam two");
    assert_eq!(desk.moved("HEAD~1 decks/story.yaml"), BOTH);
    assert!(desk.moved("HEAD decks/story.yaml").is_empty());
}

#[test]
fn a_folder_comes_whole_with_translations_wherever_they_lie() {
    let desk = Desk::new()
        .with(
            "story/main.yaml",
            &(toss(50) + "languages: {source: en, translations: {fr: ../words/fr.po}}"),
        )
        .with("story/more/extra.yaml", "cards: [{id: spare, pile: none}]")
        .with("story/.drafts/bad.yaml", "cards: 3")
        .with("words/fr.po", "")
        .with("expect.yaml", "objectives: [{id: tossed, progress: played(toss)}]");
    let Some(desk) = desk.committed() else { return };
    assert!(desk.moved("HEAD story --with expect.yaml").is_empty());
    assert!(desk.moved("HEAD story/ --with story/more/extra.yaml").is_empty());
    fs::remove_file(desk.path("story/more/extra.yaml")).unwrap();
    let desk = desk
        .with("expect.yaml", "objectives: []")
        .with("later.yaml", "cards: [{id: x, pile: none}]");
    assert_eq!(desk.moved("HEAD story --with expect.yaml"), ["removed tossed", "removed spare"]);
    assert_eq!(desk.moved("HEAD story --with later.yaml"), ["removed spare"]);
}

#[test]
fn a_deck_may_be_the_whole_repository_or_an_imported_story() {
    let Some(desk) = Desk::new().with("a.yaml", &toss(50)).committed() else { return };
    assert_eq!(desk.with("a.yaml", &toss(80)).moved("HEAD ."), BOTH);

    let desk = Desk::new()
        .with("game/source/info.dry", "title: T\nauthor: A\n")
        .with(
            "game/source/root.scene.dry",
            "title: R\n\nHello.\n\n- @inn\n\n@inn\ntitle: Inn\ngame-over: true\n\nWarm.\n",
        )
        .with("game/storydeck.yaml", "objectives: [{id: begun, progress: turn}]");
    let Some(desk) = desk.committed() else { return };
    for deck in ["game", "game/source", "game/source/info.dry"] {
        assert!(desk.moved(&format!("HEAD {deck}")).is_empty(), "{deck}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_within_the_revision() {
    let desk = Desk::new().with("common/toss.yaml", &toss(50)).with("story/own.yaml", "title: T");
    for (link, target) in [
        ("story/common", "../common"),
        ("story/twice.yaml", "../common/toss.yaml"),
        ("story/round", "."),
        ("one.yaml", "common/toss.yaml"),
    ] {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    let Some(desk) = desk.committed() else { return };
    let desk = desk.with("common/toss.yaml", &toss(80));
    assert_eq!(desk.moved("HEAD story"), BOTH);
    assert_eq!(desk.moved("HEAD one.yaml"), BOTH);
}

#[test]
fn a_deck_that_was_moved_is_followed_and_one_that_was_absent_is_refused() {
    let desk = Desk::new().with("a.yaml", &toss(50)).with("old/b.yaml", "cards: [{id: only}]");
    let Some(desk) = desk.committed() else { return };
    desk.git("mv a.yaml z.yaml");
    desk.git("mv old new");
    let desk = desk.with("z.yaml", &toss(80)).with("fresh.yaml", &toss(80));
    assert_eq!(desk.moved("HEAD z.yaml"), BOTH);
    assert_says(&desk.run("compare HEAD new --runs 5").exits(0).err, "the old one is `HEAD:old`");
    desk.refuses("HEAD fresh.yaml", "there is no `fresh.yaml` in the revision `HEAD`");
    assert_eq!(desk.moved("HEAD:a.yaml fresh.yaml"), BOTH);
    desk.refuses("HEAD:../a.yaml fresh.yaml", "there is no `../a.yaml`");
}

#[test]
fn what_cannot_be_found_or_read_is_named() {
    let Some(desk) = Desk::new().with("story.yaml", "cards: [{id: a, stiky: true}]").committed()
    else {
        return;
    };
    let desk = desk.with("story.yaml", &toss(50));
    desk.refuses("HEAD story.yaml", "HEAD:story.yaml:1");
    desk.refuses("HEAD~4 story.yaml", "git knows no revision `HEAD~4`");
    desk.refuses("stroy.yaml story.yaml", "did you mean `story.yaml`?");
    desk.refuses("-- --output=x story.yaml", "git knows no revision `--output=x`");
    assert_eq!(desk.git("status --porcelain"), " M story.yaml\n");

    let mut without_git = desk.command("compare HEAD story.yaml");
    let ran = Ran::of(without_git.env("PATH", desk.path("nowhere"))).exits(2);
    assert_says(&ran.err, "install git, or name a copy of the old deck");

    let bare = Desk::new().with("story.yaml", &toss(50));
    let mut outside = bare.command("compare HEAD story.yaml");
    let ran = Ran::of(outside.env("GIT_CEILING_DIRECTORIES", std::env::temp_dir())).exits(2);
    assert_says(&ran.err, "git finds no repository around `story.yaml`");
}
