//! `storydeck codegen`. The C# and TypeScript bindings compile its other two languages.

use crate::*;

const SIGN: &str = "
qualities: {coin: 0}
types: {sign: {fields: {miles: number, arms: {rows: {to: text, wait: {kind: number, role: pause}}}}}}
cards: [{id: post, type: sign}, {id: walk}]
";

fn awkward() -> Desk {
    deck(&fs::read_to_string(repository().join("bindings/vectors/names.yaml")).unwrap())
}

/// Builds `main` from `source`, and gives what it prints.
fn built(desk: &Desk, compiler: &str, flags: &str, source: &str) -> Result<String, String> {
    let mut build = Command::new(compiler);
    build.current_dir(desk.path("")).args(flags.split(' ')).args([source, "-o", "main"]);
    let ran = Ran::of(&mut build);
    match ran.status {
        Some(0) => Ok(Ran::of(&mut Command::new(desk.path("main"))).exits(0).out),
        _ => Err(ran.err),
    }
}

fn rust(desk: &Desk) -> Result<String, String> {
    desk.run("codegen deck.yaml -o story.rs").exits(0);
    built(desk, "rustc", "--edition 2024 -D warnings -A mixed_script_confusables", "main.rs")
}

#[test]
fn renaming_any_part_breaks_the_build() {
    let main = r#"mod story;
        use story::types::sign::{self, repeaters::arms};
        fn main() {
            let all = [story::qualities::COIN, story::cards::WALK, story::piles::MAIN, sign::ID,
                sign::fields::MILES, arms::ID, arms::fields::TO, arms::roles::PAUSE];
            print!("{}", all.join(" "));
        }"#;
    let with = |yaml: &str| rust(&deck(yaml).with("main.rs", main));
    assert_eq!(with(SIGN).unwrap(), "coin walk main sign miles arms to wait");
    for name in ["coin", "walk", "sign", "miles", "arms", "to", "pause"] {
        let error = with(&SIGN.replace(name, "other")).unwrap_err();
        assert!(error.to_lowercase().contains(&format!("`{name}`")), "{name}: {error}");
    }
}

#[test]
fn awkward_names_compile_and_keep_their_text() {
    let desk = awkward();
    let source = desk.run("codegen deck.yaml --format rust").exits(0).out;
    let cards = source.split("pub mod cards {").nth(1).unwrap().split("\n}").next().unwrap();
    let names = cards.lines().filter_map(|line| line.split([' ', ':']).nth(6));
    let prints = names.map(|name| format!("println!(\"{{}}\", story::cards::{name});"));
    let desk =
        desk.with("main.rs", &format!("mod story; fn main() {{ {} }}", prints.collect::<String>()));
    let sim = desk.sim("--runs 1 --json").json();
    let mut wanted = ids(&sim["cards"]);
    wanted.sort();
    assert_eq!(Vec::from_iter(rust(&desk).unwrap().lines()), wanted);

    if cfg!(unix) {
        desk.run("codegen deck.yaml -o story.h --prefix my_game").exits(0);
        let header = desk.read("story.h");
        let macros = header.lines().filter_map(|line| line.split(' ').nth(1));
        let puts =
            macros.filter(|it| it.starts_with("MY_GAME_CARD_")).map(|it| format!("puts({it});"));
        let main = format!(
            "#include <stdio.h>\n#include \"story.h\"\nint main(void) {{ {} }}\n",
            puts.collect::<String>()
        );
        let printed = built(&desk.with("main.c", &main), "cc", "-std=c99 -Wall -Werror", "main.c");
        assert_eq!(Vec::from_iter(printed.unwrap().lines()), wanted);
    }
}

#[test]
fn check_fails_only_while_the_file_is_stale_and_never_writes() {
    let desk = deck(SIGN);
    let check = "codegen deck.yaml -o Story.cs --check";
    assert_says(&desk.run(check).exits(1).out, "Story.cs cannot be read");
    desk.run("codegen deck.yaml -o Story.cs").exits(0);
    let saved = format!("\u{feff}{}", desk.read("Story.cs").replace('\n', "\r\n"));
    let reordered =
        SIGN.replace("{id: post, type: sign}, {id: walk}", "{id: walk}, {id: post, type: sign}");
    let desk = desk.with("Story.cs", &saved).with("deck.yaml", &reordered);
    desk.run(check).exits(0);

    let desk = desk.with("deck.yaml", &SIGN.replace("miles", "leagues"));
    let said = desk.run(check).exits(1).out;
    assert_says(&said, r#"- public const string Miles = "miles"; + public const string Leagues"#);
    assert_eq!(desk.read("Story.cs"), saved);
    desk.with("deck.yaml", "cards: [{}]").run(check).exits(2);
}

#[test]
fn it_replaces_nothing_of_the_users() {
    let desk = deck(SIGN).with("main.rs", "fn main() {}");
    assert_says(&desk.run("codegen deck.yaml -o main.rs").exits(2).err, "add `--force`");
    let own = desk.run("codegen deck.yaml --format c -o deck.yaml --force").exits(2);
    assert_says(&own.err, "is part of the deck");
    assert_says(&desk.run("codegen deck.yaml -o story.txt").exits(2).err, "which language");
    assert_eq!(
        (desk.read("main.rs"), desk.read("deck.yaml")),
        ("fn main() {}".into(), SIGN.into())
    );
}
