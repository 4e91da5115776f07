//! What `storydeck export` takes and refuses. `reports/page/tests/export.test.js` plays the page.

use crate::*;

const ENGINE: &str = concat!("\0asm storydeck-player ", env!("CARGO_PKG_VERSION"), ";");
const STORY: &str = "
title: </title><script>
theme: {backdrop: sky.png}
speakers: [{id: ana, portrait: {icon: ../secret.png}}, {id: tom, portrait: {icon: gone.png}}]
cards: [{id: wait}]
";

fn desk() -> Desk {
    let pictures = Desk::new().with("story/sky.png", "sky").with("secret.png", "secret");
    pictures.with("story/deck.yaml", STORY).with("engine.wasm", ENGINE)
}

#[test]
fn it_warns_of_pictures_that_it_leaves_out_and_keeps_the_title_as_text() {
    let desk = desk();
    let ran = desk.run("export story --engine engine.wasm").exits(0);
    assert_says(&ran.err, "there is no picture `gone.png`");
    assert_says(&ran.err, "`../secret.png` is left out: only pictures within the deck's folder");
    assert!(!ran.err.contains("sky"), "{}", ran.err);
    assert_says(&desk.read("story.html"), "<title>&lt;/title&gt;&lt;script&gt;</title>");
}

#[test]
fn it_replaces_only_its_own_file() {
    let desk = desk().with("index.html", "mine");
    let export = |flags: &str| desk.run(&format!("export story --engine engine.wasm {flags}"));
    export("").exits(0);
    export("").exits(0);
    assert_says(&export("-o index.html").exits(2).err, "add `--force`");
    assert_says(&export("-o story/deck.yaml --force").exits(2).err, "is part of the deck");
    assert_eq!(desk.read("index.html"), "mine");
}

#[test]
fn without_the_right_engine_it_says_how_to_get_it() {
    let desk = desk().with("old.wasm", "\0asm storydeck-player 0.0.1;");
    for engine in ["old.wasm", "absent.wasm", "story"] {
        let ran = desk.run(&format!("export story --engine {engine}")).exits(2);
        assert_says(&ran.err, "rustup target add wasm32-unknown-unknown");
    }
    assert!(!desk.path("story.html").exists());

    let ran = desk.run("export story");
    match include_bytes!(concat!(env!("OUT_DIR"), "/engine.wasm")).as_slice() {
        [] => assert_says(&ran.exits(2).err, "built without the WebAssembly engine"),
        _ => drop(ran.exits(0)),
    }
}
