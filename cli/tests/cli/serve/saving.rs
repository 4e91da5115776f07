//! The figures and the report follow the files and the knobs.

use super::*;

fn won(figures: &Value) -> &Value {
    &item(&figures["endings"], "won")["value"]
}

#[test]
fn the_figures_are_those_of_sim_and_a_save_says_what_moved() {
    let desk = deck(COIN);
    let server = desk.serve("deck.yaml --runs 3000 --seed 4");
    let (first, sim) = (server.report(1), desk.sim("--runs 3000 --seed 4 --json").json());
    assert_eq!(
        item(&first["figures"]["endings"], "won")["count"],
        item(&sim["endings"], "won")["runs"]
    );
    assert_eq!((&first["figures"]["is_final"], &first["changes"]), (&json!(true), &Value::Null));

    desk.save(
        "deck.yaml",
        &COIN
            .replace("value: 1", "value: 3")
            .replace("endings:", "  - {id: never, when: 1 > 2}\nendings:"),
    );
    let second = server.report(2);
    assert_near(won(&second["figures"]), 0.75, 0.03);
    assert_eq!(won(&second["before"]), won(&first["figures"]));
    let changes = &second["changes"];
    assert_eq!((&changes["since"], &changes["runs"]), (&json!("save"), &json!(3000)));
    assert_near(&item(&changes["list"], "won")["after"], 0.75, 0.03);
    assert_says(&second["report"]["new"].to_string(), "`never`");
}

#[test]
fn a_broken_save_shows_its_errors_and_keeps_the_last_good_report() {
    let desk = deck(COIN);
    let server = desk.serve("deck.yaml --runs 100");
    let good = server.report(1);
    fs::write(desk.path("deck.yaml"), COIN.replace("end: won", "end: wom")).unwrap();
    let broken = server.until(|bench| bench["errors"][0]["excerpt"]["marked"] == "wom");
    let error = &broken["errors"][0];
    assert_eq!((&error["file"], &error["line"]), (&json!("deck.yaml"), &json!(5)));
    assert_says(error["text"].as_str().unwrap(), "did you mean `won`?");
    assert_eq!((&broken["report"], &broken["figures"]), (&good["report"], &good["figures"]));
    assert_eq!(server.get("/report?id=1").status, 200);

    fs::remove_file(desk.path("deck.yaml")).unwrap();
    server.until(|bench| {
        bench["errors"][0]["message"].as_str().is_some_and(|it| it.contains("no file"))
    });
    desk.save("deck.yaml", COIN);
    assert_eq!(server.until(|bench| bench["errors"] == json!([]))["deck"]["version"], 1);
}

#[test]
fn a_deck_that_is_broken_at_the_start_is_served_until_it_is_mended() {
    let desk = deck("cards: [");
    let server = desk.serve("deck.yaml --runs 100");
    let bench = server.get("/api/bench").json();
    assert!(bench["deck"].is_null() && bench["errors"][0]["line"].is_number(), "{bench}");
    assert_eq!([server.get("/").status, server.post("/api/plays", json!({})).status], [200, 422]);
    desk.save("deck.yaml", COIN);
    assert_eq!(server.report(1)["errors"], json!([]));
}

#[test]
fn every_file_of_the_deck_is_followed_wherever_it_lies() {
    let desk = Desk::new()
        .with("story/a.yaml", "{cards: [{id: a, text: Hi}], languages: {source: en, translations: {fr: ../words/fr.po}}}")
        .with("words/fr.po", "")
        .with("more/extra.yaml", "cards: [{id: b}]");
    let server = desk.serve("story --with more/extra.yaml --runs 10");
    let cards_are = |ids: Value| server.until(|bench| bench["deck"]["cards"] == ids);
    cards_are(json!(["a", "b"]));

    let desk = desk.with("story/new/deeper/c.yaml", "cards: [{id: c}]");
    cards_are(json!(["a", "c", "b"]));
    desk.save("more/extra.yaml", "cards: [{id: d}]");
    cards_are(json!(["a", "c", "d"]));
    fs::remove_dir_all(desk.path("story/new")).unwrap();
    let version = cards_are(json!(["a", "d"]))["deck"]["version"].as_u64();
    desk.save("words/fr.po", "# Begun.\n");
    server.until(|bench| bench["deck"]["version"].as_u64() > version);
}

#[test]
fn a_knob_is_simulated_against_the_file_and_never_written() {
    let desk = deck(COIN);
    let server = desk.serve("deck.yaml --runs 2000");
    let turn = |values: Value| server.post("/api/knobs", json!({"values": values}));
    let knob = turn(json!({"heads": 9})).json()["deck"]["knobs"][0].take();
    assert_eq!((knob["written"].as_f64(), knob["value"].as_f64()), (Some(1.0), Some(9.0)));
    let turned = server.report(2);
    assert_near(won(&turned["figures"]), 0.9, 0.03);
    assert_near(won(&turned["before"]), 0.5, 0.05);
    assert_eq!((&turned["changes"]["since"], &*desk.read("deck.yaml")), (&json!("file"), COIN));
    assert!(server.get("/report").body.contains("--knob=heads=9"));
    for wrong in [json!({"heads": 10}), json!({"tails": 1})] {
        assert_eq!(turn(wrong).status, 422);
    }

    // It outlasts a save, unless that gives it a value.
    desk.save("deck.yaml", &COIN.replace("Toss", "Flip"));
    assert_eq!(server.report(3)["deck"]["knobs"][0]["value"], 9.0);
    desk.save("deck.yaml", &COIN.replace("value: 1", "value: 0"));
    assert_eq!(won(&server.report(4)["figures"]), 0.0);
}

#[test]
fn a_compiled_deck_is_followed_as_it_is_compiled_again() {
    let desk = deck(COIN);
    desk.run("compile deck.yaml --out toss.storydeck").exits(0);
    let server = desk.serve("toss.storydeck --runs 100");
    server.report(1);
    desk.save("deck.yaml", &COIN.replace("value: 1", "value: 0"));
    desk.run("compile deck.yaml --out toss.storydeck").exits(0);
    assert_eq!(won(&server.report(2)["figures"]), 0.0);
}
