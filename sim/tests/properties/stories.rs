//! Random stories of chapters, beats, nodes and commands, saved and restored at every step.

use serde_json::{Value, json};
use storydeck_engine::stage::{Answer, Handler, Host, Input, Shown, Signal, Stage};
use storydeck_engine::{Beat, Command, Deck, Diagnostic, Event, Playthrough, Status, Step};

use crate::decks::Maker;

const NODES: usize = 8;
const FRENCH: &str = "msgctxt \"entity/mara/name\"\nmsgid \"Mara\"\nmsgstr \"Marie\"\n";

struct Author {
    dice: Maker,
    /// How many ids have been given out.
    named: usize,
}

impl Author {
    fn id(&mut self) -> String {
        self.named += 1;
        format!("x{}", self.named)
    }

    fn effect(&mut self) -> Value {
        match self.dice.below(9) {
            0 => json!([{"await": "fade"}, "luck += 1"]),
            1 => json!([{"if": "chance(0.3)", "do": [{"await": "retry"}]}]),
            2 => json!("mara.trust += random(-1, 1)"),
            3 | 4 => json!("progress(task) += 1"),
            _ => json!("luck += random(-2, 2)"),
        }
    }

    fn test(&mut self) -> &'static str {
        ["luck >= 0", "luck < 1", "mara.trust >= 0", "turn % 2 == 0"][self.dice.below(4)]
    }

    fn beat(&mut self, kinds: usize) -> Value {
        let text = "{one of: Gulls | Terns | Rooks}, says {mara}, {in order: once | again}: {luck}";
        let mut beat = match self.dice.below(kinds) {
            0 => json!({"kind": "title", "text": "Dawn"}),
            1 => json!({"kind": "say", "speaker": "mara", "text": text}),
            2 => json!({"kind": "choice", "id": self.id(), "options": [
                {"id": "a", "do": self.effect()}, {"id": "b", "needs": self.test()},
                {"id": "c", "when": self.test()},
            ]}),
            3 => json!({"kind": "reward", "items": [{"resource": "Luck", "amount": 2}]}),
            4 => json!({"kind": "scene", "scene": "storm"}),
            5 => json!({"kind": "objective", "id": "task", "target": 1 + self.dice.below(6)}),
            _ => json!({"kind": "play", "card": format!("n{}", self.dice.below(NODES))}),
        };
        if self.dice.chance(0.2) {
            beat["when"] = json!(self.test());
        }
        if self.dice.chance(0.2) {
            beat["do"] = self.effect();
        }
        beat
    }

    /// It leads only to earlier nodes, so that no story goes round for ever.
    fn exit(&mut self, from: usize, mut exit: Value) -> Value {
        exit["do"] = self.effect();
        if from > 0 && self.dice.chance(0.7) {
            exit["next"] = json!(format!("n{}", self.dice.below(from)));
        }
        exit
    }

    fn node(&mut self, at: usize) -> Value {
        let rope = json!([{"item": "rope", "count": 2}]);
        let mut node = match self.dice.below(6) {
            0 => {
                json!({"type": "exchange", "lines": [{"speaker": "mara", "text": "{luck}"}], "replies": [
                    self.exit(at, json!({"id": "yes", "label": "Yes", "items": rope})),
                    {"id": "no", "label": "No", "needs": self.test()},
                ]})
            }
            1 => json!({"type": "loot_roll", "outcomes": [
                self.exit(at, json!({"id": "rope", "weight": 2, "items": rope})),
                self.exit(at, json!({"id": "nothing"})),
            ]}),
            2 => json!({"type": "sequence", "cues": [{"start": 1, "cue": "gulls"}], "exits": [
                {"id": "early", "when": self.test()}, self.exit(at, json!({"id": "late"})),
            ]}),
            3 => {
                json!({"type": "teach", "prompt": "{jump}", "actions": ["jump"], "remember": "knows",
                "done": self.exit(at, json!({}))})
            }
            _ => json!({"type": "checkpoint", "tries": "tries", "keep_records": ["mara"],
                "skip": {"when": "tries > 2"}, "on": self.exit(at, json!({}))}),
        };
        node["id"] = json!(format!("n{at}"));
        node
    }

    fn card(&mut self, at: usize) -> Value {
        let mut card = json!({"id": format!("c{at}"), "do": self.effect(), "sticky": at < 3});
        card["cooldown"] = json!(self.dice.below(3));
        card["beats"] = (0..self.dice.below(3)).map(|_| self.beat(5)).collect();
        if at == 5 {
            card["for"] = json!({"who": "character"});
            card["when"] = json!("who.trust >= 0");
            card["do"] = json!("who.trust += random(-1, 1)");
        }
        match self.dice.below(3) {
            0 => card["next"] = json!(format!("n{}", self.dice.below(NODES))),
            1 => card["choices"] = json!([{"id": "a", "beats": [self.beat(5)]}, {"id": "b"}]),
            _ => {}
        }
        card
    }

    fn deck(&mut self) -> Deck {
        let mut chapter = |at: usize| {
            let mut beats: Vec<_> = (0..self.dice.below(8)).map(|_| self.beat(8)).collect();
            beats.push(json!({"kind": "objective", "id": "task", "target": 2 * at + 2}));
            json!({"id": format!("part{at}"), "beats": beats})
        };
        let chapters: Vec<_> = (0..3).map(&mut chapter).collect();
        let deck = json!({
            "languages": {"source": "en"},
            "qualities": {"luck": 0, "tries": 0, "knows": false},
            "entities": {
                "mara": {"type": "character", "name": "Mara", "trust": 0},
                "bo": {"type": "character", "trust": 1},
                "rope": {"type": "item"}, "jump": {"type": "action"},
            },
            "piles": {"main": {"keep": self.dice.chance(0.5)}},
            "chapters": chapters,
            "nodes": (0..NODES).map(|at| self.node(at)).collect::<Vec<_>>(),
            "cards": (0..6).map(|at| self.card(at)).collect::<Vec<_>>(),
        });
        let load = storydeck_formats::Load::text("story.json", &deck.to_string());
        load.language_text("fr", "fr.po", FRENCH).run().unwrap().into_deck()
    }
}

/// Makes one call of a game's own choosing, and says in words all that came of it.
fn act(game: &mut Playthrough, kind: usize, pick: usize) -> String {
    let open: Vec<_> = game.choices().iter().filter(|it| it.open).map(|it| it.choice).collect();
    let held = game.hand("main").unwrap().get(pick % 2).map(|it| it.card);
    let moved = match (game.command(), kind, held) {
        (Some(command), ..) if command.name == "retry" && game.checkpoint().is_some() => {
            game.retry()
        }
        (Some(command), ..) => game.complete(command.token),
        (_, 0, _) if pick.is_multiple_of(4) => game.retry(),
        (_, 0, _) if pick % 4 == 1 => game.set_language(["en", "fr"][pick / 4 % 2]).map(|_| false),
        (_, 0, _) => game.set("luck", (pick % 5) as f64 - 2.0).map(|()| false),
        (_, 1, _) => game.skip(),
        (_, 2, _) => return format!("{:?}", game.report("task")),
        _ if !open.is_empty() => game.choose(open[pick % open.len()]).map(|_| true),
        (_, 3..=6, _) => game.advance(),
        (_, 7..=9, Some(card)) => game.play(card).map(|_| true),
        (_, 10, _) => game.end_turn().map(|_| true),
        _ => return format!("{:?}", game.deal("main")),
    };
    // No two waits have the same token, even in two copies of one run.
    let told = game.events().iter().filter(|_| moved == Ok(true)).map(|event| match event {
        Event::Command(command) => command.name.clone(),
        other => format!("{other:?}"),
    });
    format!("{moved:?} {:?}", told.collect::<Vec<_>>())
}

/// Rules 57, 84.
#[test]
fn a_story_restored_at_every_step_runs_as_one_never_saved_but_hands_nothing_over_twice() {
    let (mut with_items, mut with_checkpoint, mut suspended, mut finished) = (0, 0, 0, 0);
    for seed in 0..30 {
        let mut author = Author { dice: Maker::new(seed, 0), named: 0 };
        let deck = author.deck();
        let mut steady = Playthrough::new(&deck, seed).unwrap();
        let mut restored = Playthrough::new(&deck, seed).unwrap();
        for at in 0..200 {
            if let Ok(save) = restored.save() {
                let notices;
                (restored, notices) = Playthrough::restore(&deck, &save).unwrap();
                assert_eq!(notices, [], "deck {seed}, step {at}");
                let mut step = steady.step();
                if let Some(step) = &mut step {
                    with_items += usize::from(!std::mem::take(&mut step.received).is_empty());
                    step.scripts.clear();
                }
                assert_eq!(restored.step(), step, "deck {seed}, step {at}");
                assert_eq!(restored.save(), steady.save(), "deck {seed}, step {at}");
                with_checkpoint += usize::from(restored.checkpoint().is_some());
            }
            suspended += usize::from(restored.is_suspended());
            if *steady.status() != Status::Playing {
                finished += 1;
                break;
            }
            let (kind, pick) = (author.dice.below(13), author.dice.below(1000));
            let seen = act(&mut restored, kind, pick);
            assert_eq!(seen, act(&mut steady, kind, pick), "deck {seed}, step {at}");
        }
    }
    let counts = [with_items, with_checkpoint, suspended, finished];
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

/// A game that writes down each arrival, and whose player always has a finger on the key.
#[derive(Default)]
struct Witness {
    arrivals: Vec<Step>,
    is_listening: bool,
}

impl Host for Witness {
    fn step(&mut self, step: &Step, shown: Shown) {
        self.is_listening = step.kind.id == "exchange";
        self.arrivals
            .extend(matches!(shown, Shown::Arrival | Shown::Retried).then(|| step.clone()));
    }

    fn problem(&mut self, problem: Diagnostic) {
        panic!("{}", problem.message);
    }

    fn signal(&mut self, signal: Signal) {
        self.is_listening &= !matches!(signal, Signal::Choices(_));
    }

    fn command(&mut self, _: &Command) -> Answer {
        Answer::Done
    }

    fn input(&self, _: &str) -> Input {
        Input::Pressed
    }
}

fn staged(game: Playthrough, witness: Witness) -> Stage<Witness> {
    let mut stage = Stage::new(game, witness);
    stage.install(Handler::ready_made()).unwrap();
    stage.start().unwrap();
    stage
}

/// The steps of the player's first moves, if the game is quit and resumed in this share of frames.
fn hosted(deck: &Deck, seed: u64, restores: f64) -> Vec<Step> {
    let mut stage = staged(Playthrough::new(deck, seed).unwrap(), Witness::default());
    let (mut picks, mut crashes) = (Maker::new(seed + 100, 0), Maker::new(seed + 200, 0));
    let (mut moves, mut has_played) = (0, false);
    for _ in 0..2000 {
        if crashes.chance(restores)
            && let Ok(save) = stage.game().save()
        {
            let (game, _) = Playthrough::restore(deck, &save).unwrap();
            stage = staged(game, std::mem::take(stage.host_mut()));
        }
        let game = stage.game();
        if *game.status() != Status::Playing || moves == 40 {
            return std::mem::take(&mut stage.host_mut().arrivals);
        }
        let open: Vec<_> = game.choices().iter().filter(|it| it.open).map(|it| it.choice).collect();
        let moved = match game.step().and_then(|step| step.beat()) {
            _ if !open.is_empty() && !stage.host().is_listening => {
                stage.choose(open[picks.below(open.len())])
            }
            Some(Beat::Objective(_)) if std::mem::take(&mut has_played) => stage.end_turn(),
            Some(Beat::Objective(tracker)) if !tracker.is_met() => {
                has_played = true;
                stage.act(|game| game.report("task").and_then(|_| game.play_top("main")).map(drop))
            }
            Some(_) => stage.advance().map(drop),
            None => {
                stage.tick(0.6).unwrap();
                continue;
            }
        };
        moved.unwrap();
        moves += 1;
    }
    // A checkpoint that leads only to a retry can hold a story for ever, but never a stage still.
    let mut arrivals = std::mem::take(&mut stage.host_mut().arrivals);
    assert!(arrivals.len() > 200, "deck {seed} stalled at {:?}", stage.game().step());
    arrivals.truncate(200);
    arrivals
}

/// Rules 54, 57, 84.
#[test]
fn a_stage_that_is_often_restored_arrives_at_the_same_steps_once_each() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let deck = Author { dice: Maker::new(seed, 0), named: 0 }.deck();
        let steady = hosted(&deck, seed, 0.0);
        assert_eq!(hosted(&deck, seed, 0.3), steady, "deck {seed}");
        kinds.extend(steady.iter().map(|step| step.kind.id.clone()));
    }
    assert_eq!(kinds.len(), 11, "{kinds:?}");
}
