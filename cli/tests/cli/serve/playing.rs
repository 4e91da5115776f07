//! The playtest page's routes.

use std::collections::BTreeSet;

use super::*;

const FERRY: &str = "qualities: {coin: {start: 3, max: 9}, might: 5}
piles: {main: {hand: 3}}
cards:
  - {id: busk, title: Busk, sticky: true, do: coin += 1}
  - {id: ferry, needs: coin >= 6, end: across}
  - id: ford
    text: The water is high.
    choices:
      - {id: wade, check: {test: might, broad: 6, success: {end: across}, failure: {end: drowned}}}
      - {id: fly, needs: coin > 8}
  - {id: bridge, when: coin > 7}
endings: [{id: across}, {id: drowned, bad: true}]
";

struct Game<'a> {
    server: &'a Server,
    path: String,
    now: Value,
}

impl Server {
    fn play(&self, begin: Value) -> Game<'_> {
        let now = self.post("/api/plays", begin).json();
        Game { server: self, path: format!("/api/plays/{}", now["id"].as_str().unwrap()), now }
    }
}

impl Game<'_> {
    #[track_caller]
    fn act(&mut self, act: Value) -> &Value {
        self.now = self.server.post(&self.path, act).json();
        &self.now
    }

    #[track_caller]
    fn pick(&mut self, id: &str) -> &Value {
        let key = item(&self.offers().into(), id)["key"].clone();
        self.act(json!({"do": "pick", "key": key}))
    }

    fn offers(&self) -> Vec<Value> {
        let hands = self.now["hands"].as_array().unwrap().iter().map(|hand| &hand["cards"]);
        hands.chain([&self.now["choices"]]).flat_map(|it| it.as_array().unwrap().clone()).collect()
    }

    /// Takes the `nth` of what is open, counting round, or else goes on.
    fn go(&mut self, nth: usize) {
        let open = Vec::from_iter(self.offers().into_iter().filter(|it| it["open"] == true));
        self.act(match open.len() {
            0 => json!({"do": "advance"}),
            count => json!({"do": "pick", "key": open[nth % count]["key"]}),
        });
    }

    fn quality(&self, name: &str) -> &Value {
        &self.now["qualities"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["value"]
    }
}

#[test]
fn a_hand_shows_its_locks_and_follows_a_quality_that_is_set_and_undone() {
    let desk = deck(FERRY);
    let server = desk.serve("deck.yaml --runs 10");
    let mut game = server.play(json!({}));
    let ferry = item(&game.offers().into(), "ferry").clone();
    assert_eq!(
        (&ferry["open"], &ferry["locks"][0]["words"]),
        (&json!(false), &json!("`coin >= 6` (coin is 3)"))
    );
    assert_eq!(server.post(&game.path, json!({"do": "pick", "key": ferry["key"]})).status, 422);
    let why = server.get(&format!("{}/why?card=bridge", game.path)).json();
    assert_eq!(why["reasons"], json!(["it waits for `coin > 7` (coin is 3)"]));

    game.act(json!({"do": "set", "quality": "coin", "value": "6"}));
    assert_eq!(game.pick("ferry")["finish"]["ending"], "across");
    game.act(json!({"do": "undo"}));
    let clamped = game.act(json!({"do": "set", "quality": "coin", "value": 50}));
    assert_says(clamped["notices"][0].as_str().unwrap(), "`coin` is 9");
    game.act(json!({"do": "undo"}));
    assert_eq!(game.act(json!({"do": "undo"}))["can"]["undo"], false);
    assert_eq!(game.quality("coin"), 3);
}

#[test]
fn the_odds_of_a_check_are_the_odds_of_its_endings() {
    let desk = deck(FERRY);
    let server = desk.serve("deck.yaml --runs 10");
    let mut game = server.play(json!({}));
    let asked = game.pick("ford").clone();
    assert_eq!(asked["card"]["text"], "The water is high.");
    assert_eq!(item(&asked["choices"], "wade")["odds"], 0.5);

    let odds = server.post(&format!("{}/odds", game.path), json!({"player": "explorer"})).json();
    assert_eq!((ids(&odds["options"]), &odds["player"]), (vec!["wade"], &json!("explorer")));
    let (wade, runs) = (&odds["options"][0], odds["here"]["runs"].as_f64().unwrap());
    assert_near(&item(&wade["endings"], "drowned")["value"], 0.5, 2.0 / runs.sqrt());
    assert_eq!(server.post(&format!("{}/odds", game.path), json!({"runs": 0})).status, 422);
}

#[test]
fn an_edit_keeps_the_playthrough_and_says_what_it_could_not() {
    let desk = deck(FERRY);
    let server = desk.serve("deck.yaml --runs 10");
    let mut game = server.play(json!({"seed": "7"}));
    game.pick("busk");
    game.pick("ford");
    let edited = FERRY.replace("might: 5", "brawn: 5").replace("test: might", "test: brawn");
    desk.save("deck.yaml", &edited.replace("coin > 8", "coin > 3").replace("is high", "is low"));
    server.until(|bench| bench["deck"]["version"] == 2);

    let now = game.act(json!({"do": "sync"})).clone();
    assert_eq!(
        (&now["version"], &now["turn"], game.quality("coin")),
        (&json!(2), &json!(2), &json!(4))
    );
    assert_eq!(
        (&now["card"]["text"], &item(&now["choices"], "fly")["open"]),
        (&json!("The water is low."), &json!(true))
    );
    assert_says(&now["notices"].to_string(), "`might` is no longer in the deck");
    assert_eq!(game.act(json!({"do": "undo"}))["pause"], "hand");
    assert_eq!(game.quality("brawn"), 5);
}

#[test]
fn the_lighthouse_shows_every_kind_of_step_in_either_language_and_its_route_replays() {
    let server = Server::of(command(repository(), "serve decks/the-lighthouse --runs 10 --port 0"));
    let (mut kinds, mut route) = (BTreeSet::new(), String::new());
    for seed in 0..3 {
        let mut game = server.play(json!({"seed": seed}));
        for nth in (0..400).map(|nth| nth * 7 / 3 + seed) {
            for news in game.now["news"].as_array().unwrap() {
                kinds.insert(
                    news["step"]["show"]["kind"]
                        .as_str()
                        .or(news["kind"].as_str())
                        .unwrap()
                        .to_owned(),
                );
            }
            if game.now["pause"] == "over" {
                break;
            }
            game.go(nth);
        }
        assert_eq!(game.now["finish"]["kind"], "ending");
        route = server.get(&format!("{}/route", game.path)).body;
    }
    let all = "title say choice objective reward scene exchange location loot_roll sequence teach checkpoint command";
    assert_eq!(Vec::from_iter(all.split(' ').filter(|kind| !kinds.contains(*kind))), [""; 0]);
    let desk = Desk::new().with("route.json", &route);
    Ran::of(
        command(repository(), "replay decks/the-lighthouse --route").arg(desk.path("route.json")),
    )
    .exits(0);

    let mut game = server.play(json!({}));
    let english = game.now["step"].clone();
    let french = game.act(json!({"do": "language", "code": "fr"}))["step"].clone();
    assert!(french["id"] == english["id"] && french["show"] != english["show"], "{french}");
    assert_eq!(game.act(json!({"do": "skip"}))["step"]["skippable"], false);
    assert_eq!(game.act(json!({"do": "chapter", "id": "light"}))["chapter"]["id"], "light");
}

#[test]
fn a_kept_card_can_be_thrown_back() {
    let desk =
        deck("{piles: {main: {hand: 1, keep: true, discards: 1}}, cards: [{id: a}, {id: b}]}");
    let server = desk.serve("deck.yaml --runs 10");
    let mut game = server.play(json!({}));
    let held = game.offers().remove(0);
    assert_eq!(held["may_discard"], true);
    game.act(json!({"do": "discard", "key": held["key"]}));
    let drawn = game.offers().remove(0);
    assert!(drawn["id"] != held["id"] && drawn["may_discard"] == false, "{drawn}");
}

#[test]
fn an_imported_story_plays_and_an_undo_brings_its_words_back() {
    let desk = Desk::new().with(
        "story.twee",
        ":: Start\nA fork.\n[[Left]] [[Right]]\n\n:: Left\nA wood.\n[[Right]]\n\n:: Right\nHome.\n",
    );
    for server in [
        desk.serve("story.twee --runs 10"),
        Server::of(command(repository(), &format!("serve {CORNERS} --runs 10 --port 0"))),
    ] {
        let mut game = server.play(json!({}));
        let first = game.now["card"].clone();
        assert!(first["text"].is_string() && game.now["format"].is_string(), "{}", game.now);
        game.go(0);
        assert_eq!(game.act(json!({"do": "undo"}))["card"], first);
        assert!(
            !server.post(&format!("{}/odds", game.path), json!({"runs": 20})).json()["options"][0]
                .is_null()
        );
    }
}

#[test]
fn the_reports_evidence_opens_at_the_turn_in_question() {
    let desk = deck(
        "qualities: {depth: 0}
cards:
  - {id: dig, sticky: true, do: depth += 1}
  - {id: pit, when: depth >= 3, choices: [{id: climb, needs: depth < 0}]}
  - {id: home, when: depth >= 5, end: safe}
endings: [{id: safe}]",
    );
    let server = desk.serve("deck.yaml --runs 100");
    server.report(1);
    let page = server.get("/report").body;
    let link = page.split("href=\"/play?report=1&amp;finding=").nth(1).unwrap();
    let mut game = server.play(json!({"report": "1", "finding": link.split('"').next()}));
    assert_eq!((&game.now["turn"], game.quality("depth")), (&json!(4), &json!(3)));
    assert_says(&game.now["notices"].to_string(), "play “pit”");
    assert_eq!(game.pick("pit")["finish"]["kind"], "dead_end");

    assert_eq!(server.play(json!({"card": "home"})).now["turn"], 6);
    assert_eq!(server.play(json!({"report": 1, "run": 5, "turn": 3})).quality("depth"), 2);
    assert_eq!(server.post("/api/plays", json!({"report": 9, "run": 5})).status, 404);

    desk.sim("--runs 100 --out out").exits(0);
    assert!(!desk.read("out/report.html").contains("href=\"/play?"));
}
