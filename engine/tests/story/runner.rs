//! Chapters and beats, through the runner's small state.

use serde_json::json;
use storydeck_engine::{Beat, Error, Move, Portrait, Runner, Side, StoryState};

use crate::{LANDFALL, deck, start};

/// Its beats, by place: 0 title, 1 say, 2 choice, 3 objective, 4 reward, 5 scene.
fn landfall() -> Runner {
    runner(LANDFALL)
}

fn runner(yaml: &str) -> Runner {
    Runner::new(&deck(yaml)).unwrap()
}

/// A story with a chapter for each list, in which a word is a line and `?x`, `!x`, `$` and `@` are a
/// choice, an objective, a reward and a scene.
fn story(chapters: &[&str]) -> String {
    let beat = |word: &str| match word.split_at(1) {
        ("?", id) => json!({"kind": "choice", "id": id, "options": [{"id": "a"}, {"id": "b"}]}),
        ("!", id) => json!({"kind": "objective", "id": id, "text": id}),
        ("$", _) => json!({"kind": "reward", "items": [{"resource": "Tea", "amount": 1}]}),
        ("@", _) => json!({"kind": "scene", "scene": "storm"}),
        ("#", text) => json!({"kind": "title", "text": text}),
        _ => json!({"kind": "say", "speaker": "ana", "text": word}),
    };
    let chapters = (1..).zip(chapters).map(|(number, words): (u32, _)| {
        let beats: Vec<_> = words.split_whitespace().map(beat).collect();
        json!({"id": format!("c{number}"), "beats": beats})
    });
    json!({"chapters": chapters.collect::<Vec<_>>()}).to_string()
}

fn at(chapter: usize, beat: usize) -> StoryState {
    StoryState::new().at(chapter, beat)
}

fn place(state: &StoryState) -> (usize, usize) {
    (state.chapter(), state.beat())
}

#[track_caller]
fn moved(outcome: Move) -> StoryState {
    assert!(outcome.is_moved(), "{outcome:?}");
    outcome.into_state()
}

fn line(runner: &Runner, state: &StoryState) -> String {
    match runner.beat(state) {
        Some(Beat::Say { text, .. }) => text,
        other => panic!("{other:?}"),
    }
}

fn warnings(yaml: &str) -> Vec<&'static str> {
    let loaded = storydeck_formats::from_yaml("deck.yaml", yaml).unwrap();
    loaded.warnings().iter().map(|warning| warning.code).collect()
}

/// Rules 1, 2.
#[test]
fn a_story_is_chapters_of_six_kinds_of_beat() {
    let runner = landfall();
    let chapter = runner.chapter(&at(0, 0)).unwrap();
    assert_eq!((&*chapter.id, &*chapter.title, chapter.beats), ("one", "Landfall", 6));
    let told = (0..6).map(|beat| match runner.beat(&at(0, beat)).unwrap() {
        Beat::Title { text, sub, .. } => json!([text, sub]),
        Beat::Say { speaker, text, .. } => json!([speaker.unwrap().id, text]),
        Beat::Choice { id, title, confirm, options, .. } => {
            json!([id, title, confirm, options.len()])
        }
        Beat::Objective(goal) => json!([goal.id, goal.text, goal.target, goal.hint]),
        Beat::Reward { title, items, .. } => json!([title, items[0].resource, items[0].amount]),
        Beat::Scene { name, args, .. } => json!([name, args]),
        other => panic!("{other:?}"),
    });
    let written = [
        json!(["One", "Landfall"]),
        json!(["ana", "We need rope."]),
        json!(["way", "Which way?", "Go", 2]),
        json!(["rope", "Find rope", 3.0, "Try the wreck"]),
        json!(["Salvage", "Rope", 3.0]),
        json!(["storm", {"wind": 7}]),
    ];
    assert_eq!(told.collect::<Vec<_>>(), written);
}

/// Rule 3.
#[test]
fn the_optional_parts_of_speakers_and_options_come_through_untouched() {
    let ana = landfall().speaker("ana");
    assert_eq!((ana.role.as_deref(), ana.color.as_deref()), (Some("Pilot"), Some("#36c")));
    assert_eq!((ana.side, ana.portrait), (Side::Right, Some(Portrait::Icon("star".into()))));

    let runner = runner(
        "
speakers: [{id: bo, name: Bo}]
chapters:
  - id: one
    beats:
      - kind: choice
        id: way
        options:
          - {id: a, label: A, detail: First, icon: '{odd} <icon>'}
          - {id: b, label: B, portrait: {source: faces.png, cols: 4, rows: 2, frame: 5}}",
    );
    let bo = runner.speaker("bo");
    assert_eq!((bo.side, bo.role, bo.color, bo.portrait), (Side::Left, None, None, None));
    let Some(Beat::Choice { options, .. }) = runner.beat(&at(0, 0)) else { panic!() };
    let (a, b) = (&options[0], &options[1]);
    assert_eq!((a.detail.as_deref(), a.icon.as_deref()), (Some("First"), Some("{odd} <icon>")));
    let cell = Portrait::sheet("faces.png", 4, 2, 5);
    assert_eq!(b.portrait, Some(cell));
}

/// Rule 4.
#[test]
fn an_unknown_speaker_is_named_by_its_id() {
    let stranger = landfall().speaker("harbourmaster");
    assert_eq!((&*stranger.id, &*stranger.name), ("harbourmaster", "harbourmaster"));
    let Some(Beat::Say { speaker, .. }) = runner(&story(&["Hi"])).beat(&at(0, 0)) else { panic!() };
    assert_eq!(speaker.unwrap().name, "ana");
}

/// Rule 5.
#[test]
fn a_state_is_five_things_and_survives_json() {
    let state = moved(moved(landfall().choose(&at(0, 2), "cliff")).report_by("rope", 2.0));
    let json = r#"{"chapter":0,"beat":3,"choices":{"way":"cliff"},"progress":{"rope":2},"finished":false}"#;
    assert_eq!(state.to_json(), json);
    assert_eq!(StoryState::from_json(json), Ok(state));
}

/// Rule 6.
#[test]
fn a_new_state_needs_no_story_and_is_where_a_new_playthrough_stands() {
    let new = r#"{"chapter":0,"beat":0,"choices":{},"progress":{},"finished":false}"#;
    assert_eq!(StoryState::new().to_json(), new);
    let game = start(LANDFALL);
    assert_eq!(game.story_state(), StoryState::new());
    assert_eq!(landfall().beat(&StoryState::new()), game.step().unwrap().beat());
}

/// Rule 7.
#[test]
fn no_call_alters_its_state_and_each_gives_the_same_answer_twice() {
    let runner = landfall();
    for state in (0..6).map(|beat| at(0, beat)) {
        let before = state.to_json();
        let calls = || {
            let (advance, skip) = (runner.advance(&state), runner.skip(&state));
            [advance, skip, runner.choose(&state, "marsh"), state.report("rope")]
        };
        assert_eq!(calls(), calls());
        assert_eq!(state.to_json(), before);
        for outcome in calls() {
            assert_eq!(outcome.is_moved(), outcome.clone().into_state() != state, "{outcome:?}");
        }
    }
}

/// Rule 8.
#[test]
fn reports_and_the_passing_of_turns_never_move_the_story() {
    let mut game = start(LANDFALL);
    game.set_story_state(&at(0, 3)).unwrap();
    game.report_total("rope", 9.0).unwrap();
    for _ in 0..3 {
        assert_eq!(game.auto_play(), Ok(None));
        game.end_turn().unwrap();
    }
    assert_eq!(place(&game.story_state()), (0, 3));
    assert_eq!(place(&moved(at(0, 3).report_total("rope", 9.0))), (0, 3));
}

/// Rules 9, 13.
#[test]
fn advance_goes_through_each_beat_and_chapter_to_the_finish() {
    let runner = runner(&story(&["#One Hello", "$ @"]));
    let mut state = StoryState::new();
    for next in [(0, 1), (1, 0), (1, 1)] {
        state = moved(runner.advance(&state));
        assert_eq!((place(&state), state.is_finished()), (next, false));
    }
    assert!(moved(runner.advance(&state)).is_finished());
}

/// Rule 10.
#[test]
fn a_finished_story_has_no_beat_and_refuses_every_move() {
    let runner = runner(&story(&["?way"]));
    let done = moved(runner.choose(&at(0, 0), "a"));
    assert_eq!((runner.chapter(&done), runner.beat(&done)), (None, None));
    for outcome in [runner.advance(&done), runner.choose(&done, "b"), runner.skip(&done)] {
        assert_eq!(outcome, Move::Refused(done.clone()));
    }
}

/// Rules 11, 14.
#[test]
fn a_choice_holds_until_an_option_is_chosen_and_the_pick_lasts() {
    let runner = runner(&story(&["?way Hello", "Bye"]));
    assert!(!runner.advance(&at(0, 0)).is_moved());
    let chosen = moved(runner.choose(&at(0, 0), "b"));
    assert_eq!((place(&chosen), chosen.pick("way")), ((0, 1), Some("b")));
    let done = moved(runner.advance(&moved(runner.advance(&chosen))));
    assert_eq!((done.is_finished(), done.pick("way")), (true, Some("b")));
}

/// Rules 12, 20, 24.
#[test]
fn an_objective_holds_until_it_is_met_and_then_until_an_advance() {
    let runner = landfall();
    assert_eq!(at(0, 3).progress("rope"), 0.0);
    for (count, passes) in [(2.0, false), (3.0, true), (4.0, true)] {
        let state = moved(at(0, 3).report_total("rope", count));
        assert_eq!(runner.tracker(&state).unwrap().is_met(), passes);
        assert_eq!(runner.advance(&state).is_moved(), passes);
    }
    let early = moved(at(0, 2).report_total("rope", 3.0));
    assert_eq!(place(&moved(runner.choose(&early, "cliff"))), (0, 3));
}

/// Rule 15.
#[test]
fn choosing_what_is_not_on_offer_changes_nothing() {
    let runner = landfall();
    assert_eq!(runner.choose(&at(0, 1), "cliff"), Move::Refused(at(0, 1)));
    assert_eq!(runner.choose(&at(0, 2), "tunnel"), Move::Refused(at(0, 2)));
}

/// Rule 16.
#[test]
fn a_choice_that_has_a_pick_can_be_passed_or_answered_again() {
    let twice = story(&["?way ?way Bye"]);
    assert_eq!(warnings(&twice), ["repeated-choice"]);
    let runner = runner(&twice);
    let first = moved(runner.choose(&at(0, 0), "a"));
    let (passed, again) = (moved(runner.advance(&first)), moved(runner.choose(&first, "b")));
    assert_eq!((place(&passed), passed.pick("way")), ((0, 2), Some("a")));
    assert_eq!((place(&again), again.pick("way")), ((0, 2), Some("b")));
}

/// Rule 17.
#[test]
fn a_reward_credits_nothing_but_names_the_quality_for_the_game_to_credit() {
    let mut game = start(&story(&["$ Bye"]).replacen('{', "{qualities: {tea: 0}, ", 1));
    let Some(Beat::Reward { items, .. }) = game.step().unwrap().beat() else { panic!() };
    assert_eq!(items[0].quality, Some(game.deck().quality("tea").unwrap().id()));
    assert_eq!((game.advance(), game.get("tea")), (Ok(true), Ok(0.into())));
}

/// Rule 18.
#[test]
fn a_scene_hands_over_its_arguments_unread() {
    let args = json!({"when": "{not a condition", "list": [1, null, {"deep": true}]});
    let beat = json!({"kind": "scene", "scene": "end", "args": args});
    let runner = runner(&json!({"chapters": [{"id": "one", "beats": [beat]}]}).to_string());
    let Some(Beat::Scene { name, args: given, .. }) = runner.beat(&at(0, 0)) else { panic!() };
    assert_eq!((&*name, given), ("end", args));
}

/// Rules 19, 25.
#[test]
fn the_tracker_tells_of_the_current_objective_only() {
    let tracker = runner(&story(&["!keys"])).tracker(&at(0, 0)).unwrap();
    assert_eq!((&*tracker.id, tracker.hint, tracker.target), ("keys", None, 1.0));
    let tracker = landfall().tracker(&moved(at(0, 3).report("rope"))).unwrap();
    assert_eq!((&*tracker.text, tracker.hint.as_deref()), ("Find rope", Some("Try the wreck")));
    assert_eq!((tracker.progress, tracker.target), (1.0, 3.0));
    assert_eq!((landfall().tracker(&at(0, 2)), landfall().tracker(&at(0, 4))), (None, None));
}

/// Rule 21.
#[test]
fn a_report_adds_to_any_id_at_any_time() {
    for beat in [0, 3, 5] {
        let state = moved(moved(at(0, beat).report("rope")).report_by("rope", 4.0));
        assert_eq!(moved(state.report("rope")).progress("rope"), 6.0);
    }
    let stray = moved(StoryState::new().report("gulls"));
    assert_eq!(moved(landfall().advance(&stray)).progress("gulls"), 1.0);
    let mut game = start(LANDFALL);
    assert_eq!((game.report("gulls"), game.story_state()), (Ok(true), stray));
}

/// Rule 22.
#[test]
fn a_lower_total_can_make_a_met_objective_unmet() {
    let met = moved(at(0, 3).report_total("rope", 3.0));
    let lost = moved(met.report_total("rope", 1.0));
    assert_eq!((lost.progress("rope"), landfall().advance(&lost).is_moved()), (1.0, false));
}

/// Rule 23.
#[test]
fn progress_lasts_the_whole_story_and_is_not_used_up() {
    let runner = runner(&story(&["Hello !keys", "!keys Bye"]));
    let mut state = moved(StoryState::new().report("keys"));
    for _ in 0..3 {
        state = moved(runner.advance(&state));
    }
    assert_eq!((line(&runner, &state), state.progress("keys")), ("Bye".into(), 1.0));
}

/// Rule 26.
#[test]
fn the_true_count_is_kept_and_odd_amounts_do_no_harm() {
    let over = moved(at(0, 3).report_by("rope", 5.0));
    let tracker = landfall().tracker(&over).unwrap();
    assert_eq!((tracker.progress, tracker.capped()), (5.0, 3.0));
    for amount in [0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(over.report_by("rope", amount), Move::Refused(over.clone()));
    }
    assert_eq!(moved(over.report_by("rope", -9.0)).progress("rope"), 0.0);
    for target in ["0", "-1"] {
        let yaml = LANDFALL.replace("\"target\": 3", &format!("\"target\": {target}"));
        let error = storydeck_formats::from_yaml("deck.yaml", &yaml).unwrap_err();
        assert!(error.to_string().contains("`target` must be above 0"), "{error}");
    }
}

/// Rule 27.
#[test]
fn skip_halts_at_any_other_beat_and_at_the_next_chapter() {
    for other in ["?way", "!keys", "$", "@"] {
        let runner = runner(&story(&[&format!("#One Hello Again {other} Bye")]));
        assert_eq!(place(&moved(runner.skip(&at(0, 0)))), (0, 3), "{other}");
    }
    let runner = runner(&story(&["Hello Again", "#Two Morning ?way"]));
    assert_eq!(place(&moved(runner.skip(&at(0, 0)))), (1, 0));
}

/// Rule 28.
#[test]
fn skip_leaves_no_other_beat_but_can_finish_the_story() {
    for beat in 2..6 {
        let state = moved(at(0, beat).report_total("rope", 3.0));
        assert_eq!(landfall().skip(&state), Move::Refused(state));
    }
    assert!(moved(runner(&story(&["@ Good night"])).skip(&at(0, 1))).is_finished());
}

/// Rule 29.
#[test]
fn choices_and_rewards_cover_the_controls_but_cannot_be_skipped() {
    let beats: Vec<_> = (0..6).map(|beat| landfall().beat(&at(0, beat)).unwrap()).collect();
    let each = |test: fn(&Beat) -> bool| beats.iter().map(test).collect::<Vec<_>>();
    assert_eq!(each(Beat::covers_controls), [true, true, true, false, true, false]);
    assert_eq!(each(Beat::is_skippable), [true, true, false, false, false, false]);
}

/// Rules 30, 32.
#[test]
fn restoring_brings_a_place_into_range_once_and_for_all() {
    let runner = runner(&story(&["a b c", "d e"]));
    let below = StoryState::from_json(r#"{"chapter": -1, "beat": -4}"#).unwrap();
    for (saved, fitted) in
        [(at(0, 9), (0, 2)), (at(7, 0), (1, 0)), (at(7, 9), (1, 1)), (below, (0, 0))]
    {
        let restored = runner.restore(&saved);
        assert_eq!(place(&restored), fitted);
        assert_eq!(runner.restore(&restored), restored);
        assert_eq!(runner.beat(&saved), runner.beat(&restored));
    }
}

/// Rules 31, 32.
#[test]
fn picks_and_progress_follow_ids_and_the_place_its_index() {
    let saved =
        moved(moved(runner(&story(&["?way !keys a"])).choose(&at(0, 0), "a")).report("keys"));
    let (reordered, renamed) = (story(&["!keys ?way a"]), story(&["!coins ?road a"]));
    for beat in [0, 1] {
        assert!(runner(&reordered).advance(&saved.at(0, beat)).is_moved());
        assert!(!runner(&renamed).advance(&saved.at(0, beat)).is_moved());
    }
    assert_eq!(line(&runner(&story(&["a b"])), &at(0, 1)), "b");
    assert_eq!(line(&runner(&story(&["new a b"])), &at(0, 1)), "a");
}

/// Rule 33.
#[test]
fn empty_chapters_are_passed_over_and_an_empty_story_is_finished() {
    let gappy = runner(&story(&["", "a", "", "b", ""]));
    assert_eq!(line(&gappy, &StoryState::new()), "a");
    let next = moved(gappy.advance(&StoryState::new()));
    assert_eq!((place(&next), moved(gappy.advance(&next)).is_finished()), ((3, 0), true));
    for empty in [story(&[]), story(&["", ""])] {
        assert!(runner(&empty).restore(&StoryState::new()).is_finished());
        assert!(start(&empty).story_state().is_finished());
    }
}

/// Rule 33.
#[test]
fn a_finished_state_stays_finished_until_the_game_reopens_it() {
    let done = moved(runner(&story(&["a"])).advance(&StoryState::new()));
    let longer = runner(&story(&["a", "b"]));
    assert!(longer.restore(&done).is_finished());
    assert_eq!(line(&longer, &done.at(done.chapter() + 1, 0)), "b");
}

/// Rule 33.
#[test]
fn a_malformed_state_is_an_error() {
    let numbers = r#"{"chapter": 0, "beat": 0, "progress": {"rope": "many"}}"#;
    for json in ["", "null", "{}", r#"{"chapter": "one", "beat": 0}"#, numbers] {
        assert!(matches!(StoryState::from_json(json), Err(Error::BadSave(_))), "{json}");
    }
}

/// Rule 34.
#[test]
fn odd_counts_of_options_and_emoji_are_warned_of() {
    assert_eq!(warnings(LANDFALL), [""; 0]);
    let choice = story(&["?way"]);
    assert_eq!(warnings(&choice.replace(r#",{"id":"b"}"#, "")), ["option-count"]);
    assert_eq!(warnings(&choice.replace(r#""b"}"#, r#""b"},{"id":"c"}"#)), [""; 0]);
    let four = choice.replace(r#""b"}"#, r#""b"},{"id":"c"},{"id":"d"}"#);
    assert_eq!(warnings(&four), ["option-count"]);
    assert_eq!(warnings(&story(&["Hurrah🎉"])), ["emoji"]);
}

#[test]
fn chapters_that_need_qualities_need_a_playthrough() {
    let yaml =
        "{qualities: {x: 0}, chapters: [{id: a, beats: [{kind: say, text: Hi, do: x = 1}]}]}";
    assert_eq!(Runner::new(&deck(yaml)).unwrap_err(), Error::NotPlain);
    assert_eq!(Runner::new(&deck("cards: [{id: a}]")).unwrap_err(), Error::NoChapters);
}
