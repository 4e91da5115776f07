//! The ready-made types, as their steps resolve.

use storydeck_engine::{Event, Item, Playthrough, Row, Status, Value};

use crate::nodes::{arrive, arrive_with, choices, play, step, texts};

const TALK: &str = "
entities: {mara: {type: character, name: Mara, trust: 0}}
nodes:
  - id: a
    type: exchange
    lines:
      - {speaker: mara, text: 'Well?', pause: 0.5, note: wary, cues: [{cue: shrug}, {cue: sigh}]}
      - {text: She waits.}
      - {speaker: mara, text: '', pause: 2}
    replies:
      - {id: yes, label: Yes., do: mara.trust += 1}
      - {id: no, label: No.}";

/// Rules 59, 60.
#[test]
fn an_exchange_is_one_step_with_its_lines_in_order() {
    let game = arrive(TALK);
    assert_eq!(game.events().iter().filter(|event| matches!(event, Event::Step(_))).count(), 1);
    let step = step(&game);
    let [first, second, _] = step.rows("lines").collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(first.fields.speaker("speaker").unwrap().name, "Mara");
    assert_eq!(
        (first.fields.text("text"), first.fields.text("note")),
        (Some("Well?"), Some("wary"))
    );
    assert_eq!(second.fields.speaker("speaker"), None);
    assert_eq!(step.spoken().collect::<Vec<_>>(), ["Well?", "She waits."]);
}

/// Rules 61, 62.
#[test]
fn an_empty_line_is_kept_with_its_pause_and_a_blank_pause_is_none() {
    let step = step(&arrive(TALK));
    let pause = step.kind.role("pause", Some("lines")).unwrap();
    let pauses: Vec<_> = step.rows("lines").map(|line| line.fields.number(pause)).collect();
    assert_eq!(pauses, [Some(0.5), None, Some(2.0)]);
    assert_eq!(texts(step.rows("lines"), "text"), ["Well?", "She waits.", ""]);
}

/// Rule 63.
#[test]
fn the_pause_is_the_first_number_of_a_conversation_even_if_hidden() {
    let rows = "rows: {text: text, wait: {kind: number, hidden: true}, volume: number}";
    let own = format!("{{fields: {{lines: {{conversation: true, {rows}}}, prices: {{{rows}}}}}}}");
    let borrowed = format!("{{like: exchange, fields: {{lines: {{{rows}}}, prices: {{{rows}}}}}}}");
    for declared in [own, borrowed] {
        let yaml = format!(
            "types: {{chat: {declared}}}\nnodes: [{{id: a, type: chat, lines: [{{wait: 2}}]}}]"
        );
        let step = step(&arrive(&yaml));
        assert_eq!(step.kind.role("pause", Some("lines")), Some("wait"));
        assert_eq!(step.rows[0].fields.number("wait"), Some(2.0));
        assert_eq!(step.kind.role("pause", Some("prices")), None);
    }
}

/// Rules 64, 66.
#[test]
fn replies_are_the_choices_and_a_lines_inner_rows_are_only_content() {
    let mut game = arrive(TALK);
    assert_eq!(choices(&game), ["yes", "no"]);
    let step = step(&game);
    assert_eq!((step.rows("lines").count(), step.rows("replies").count()), (3, 0));
    assert_eq!(texts(step.rows_in("1", "cues"), "cue"), ["shrug", "sigh"]);
    game.choose("yes").unwrap();
    assert_eq!(game.get("mara.trust").unwrap(), Value::from(1));
}

const YARD: &str = "
nodes:
  - id: a
    type: location
    picture: yard.png
    spots: [{name: Well, point: [0.2, 0.5]}, {name: Nowhere}, {point: [1, 0]}]
    zones: [{name: Lost}, {name: Shed, rectangle: [0.7, 0.1, 0.3, 0.4]}, {rectangle: [0, 0, 1, 1]}]
    doors: [{id: out, label: Leave, next: b}]
  - {id: b, type: exchange}";

/// Rules 67, 68, 70.
#[test]
fn a_location_lists_the_spots_and_zones_that_have_a_place() {
    let step = step(&arrive(YARD));
    assert_eq!(step.fields.text("picture"), Some("yard.png"));
    assert_eq!(texts(step.rows("spots"), "name"), ["Well", ""]);
    assert_eq!(texts(step.rows("zones"), "name"), ["Shed", ""]);
    let well = step.rows("spots").next().unwrap().fields.point("point").unwrap();
    assert_eq!((well.x, well.y), (0.2, 0.5));
    let shed = step.rows("zones").next().unwrap().fields.rectangle("rectangle").unwrap();
    assert_eq!([shed.x, shed.y, shed.width, shed.height], [0.7, 0.1, 0.3, 0.4]);
}

/// Rule 69.
#[test]
fn a_point_or_rectangle_names_its_picture() {
    let game = arrive(
        "types:
  atlas:
    fields: {day: media, night: media, sun: {kind: point, on: day}, stars: {kind: rectangle, on: night}}
nodes: [{id: a, type: atlas, day: d.png, night: n.png, sun: [0, 0], stars: [0, 0, 1, 1]}]",
    );
    let fields = step(&game).fields;
    assert_eq!(fields.point("sun").unwrap().on, "day");
    assert_eq!(fields.rectangle("stars").unwrap().on, "night");
    assert_eq!(step(&arrive(YARD)).rows[0].fields.point("point").unwrap().on, "picture");
}

/// Rules 71, 72.
#[test]
fn doors_are_ordinary_choices_with_or_without_a_picture() {
    for (yaml, rows) in [(YARD.into(), 4), (YARD.replace("picture: yard.png", ""), 0)] {
        let mut game = arrive(&yaml);
        assert_eq!((step(&game).rows.len(), game.choices().len()), (rows, 1));
        game.choose("out").unwrap();
        assert_eq!(step(&game).key, "b");
    }
}

const CHEST: &str = "
qualities: {coins: 0}
entities: {rope: {type: item, name: Rope, wear: 0}, gem: {type: item}}
nodes:
  - id: a
    type: loot_roll
    outcomes:
      - id: common
        weight: 3
        do: coins += 1; rope.wear = 7
        items: [{item: rope, count: 2, cell: [1, 0]}, gem, {item: rope}]
        next: b
      - {id: rare, weight: RARE, items: [gem], next: c}
  - {id: b, type: exchange, next: c}
  - {id: c, type: sequence}";

fn opened() -> Playthrough {
    let mut game = arrive(&CHEST.replace("RARE", "0"));
    game.advance().unwrap();
    game
}

fn entries(items: &[Item]) -> Vec<(&str, u32)> {
    items.iter().map(|it| (&*it.item.id, it.count)).collect()
}

/// Rules 74, 75.
#[test]
fn one_outcome_is_drawn_by_weight_as_the_roll_is_left() {
    let drawn = |game: &Playthrough| {
        game.events().iter().filter(|it| matches!(it, Event::Outcome(_))).count()
    };
    let mut game = arrive_with(&CHEST.replace("RARE", "1"), 5);
    let mut common = 0;
    for _ in 0..1000 {
        let save = game.save().unwrap();
        assert_eq!((step(&game), drawn(&game)), (step(&game), 0));
        assert_eq!(game.save().unwrap(), save);
        game.advance().unwrap();
        assert_eq!(drawn(&game), 1);
        common += i32::from(step(&game).key == "b");
        while game.advance().unwrap() {}
        game.end_turn().unwrap();
        play(&mut game, "start");
    }
    assert_eq!(game.get("coins").unwrap(), Value::from(common));
    // Four standard errors.
    assert!((common - 750).abs() < 55, "{common}");
}

/// Rules 76, 78.
#[test]
fn items_are_reported_on_the_next_step_alone_and_in_its_event() {
    let mut game = arrive(&CHEST.replace("RARE", "0"));
    assert_eq!(step(&game).received, []);
    game.advance().unwrap();
    let Some(Event::Step(told)) = game.events().last() else { panic!("{:?}", game.events()) };
    assert_eq!((&*told.kind.id, told.received.len()), ("exchange", 3));
    assert_eq!(step(&game).received, told.received);
    game.advance().unwrap();
    assert_eq!(step(&game).received, []);
}

/// Rule 77.
#[test]
fn a_received_item_shows_what_the_outcomes_script_did_to_it() {
    assert_eq!(step(&opened()).received[0].item.fields.number("wear"), Some(7.0));
}

/// Rules 79, 80, 81.
#[test]
fn entries_keep_their_order_and_cells_and_are_never_summed() {
    let mut game = opened();
    for _ in 0..2 {
        let received = step(&game).received;
        assert_eq!(entries(&received), [("rope", 2), ("gem", 1), ("rope", 1)]);
        assert_eq!(
            received.iter().map(|it| it.cell).collect::<Vec<_>>(),
            [Some((1, 0)), None, None]
        );
        while game.advance().unwrap() {}
        game.end_turn().unwrap();
        play(&mut game, "start");
        game.advance().unwrap();
    }
    let qualities: Vec<_> = game.deck().qualities().map(|quality| quality.name()).collect();
    assert_eq!(qualities, ["coins", "rope.wear"]);
}

/// Rule 84.
#[test]
fn a_restored_step_lists_no_items_and_runs_no_script() {
    let game = opened();
    let (restored, _) = Playthrough::restore(game.deck(), &game.save().unwrap()).unwrap();
    let step = step(&restored);
    assert_eq!((&*step.key, step.received.len(), step.scripts.len()), ("b", 0, 0));
    assert_eq!(restored.get("coins").unwrap(), Value::from(1));
}

/// Rule 85.
#[test]
fn items_never_join_the_cast() {
    assert_eq!(step(&opened()).cast, []);
    let game = arrive(
        "entities: {rope: {type: item}}
types: {shop: {fields: {stock: items}}}
nodes: [{id: a, type: shop, stock: [rope]}]",
    );
    assert_eq!(
        (step(&game).fields.items("stock").unwrap().entries.len(), step(&game).cast),
        (1, vec![])
    );
}

/// Rule 86.
#[test]
fn a_roll_with_nothing_to_draw_is_a_dead_end() {
    for outcomes in ["[]", "~", "[{weight: 0}, {weight: -1}]"] {
        let mut game =
            arrive(&format!("nodes: [{{id: a, type: loot_roll, outcomes: {outcomes}}}]"));
        assert_eq!(game.status(), &Status::Playing);
        game.advance().unwrap();
        assert_eq!(game.status(), &Status::DeadEnd, "{outcomes}");
    }
}

/// Rule 86.
#[test]
fn items_from_an_outcome_that_leads_nowhere_wait_for_the_next_step() {
    let mut game = arrive(&CHEST.replace("RARE", "0").replace("        next: b\n", ""));
    game.advance().unwrap();
    assert_eq!((game.step(), game.unclaimed().len()), (None, 3));
    game.end_turn().unwrap();
    play(&mut game, "start");
    assert_eq!((step(&game).received.len(), game.unclaimed().len()), (3, 0));
}

/// Rules 88, 89.
#[test]
fn lanes_mark_their_start_and_spans_their_duration() {
    let game = arrive(
        "types:
  dance:
    like: sequence
    fields:
      bars: {kind: number, role: length}
      moves: {rows: {beat: {kind: number, role: start}, held: {kind: number, role: duration}}}
nodes: [{id: a, type: dance, bars: 8, moves: [{beat: 2, held: 3}], cues: [{start: 1, cue: bell}]}]",
    );
    let step = step(&game);
    let roles = |lane| ["start", "duration"].map(|role| step.kind.role(role, Some(lane)));
    assert_eq!(roles("shots"), [Some("start"), Some("duration")]);
    assert_eq!(roles("cues"), [Some("start"), None]);
    assert_eq!(roles("moves"), [Some("beat"), Some("held")]);
    assert_eq!(
        (step.kind.role("length", None), step.kind.like.as_deref()),
        (Some("bars"), Some("sequence"))
    );
    let Row { fields, .. } = step.rows("moves").next().unwrap();
    assert_eq!(
        [roles("moves")[0].unwrap(), "beat"].map(|code| fields.number(code)),
        [Some(2.0); 2]
    );
}

const LESSON: &str = "
qualities: {can_jump: false, way: {values: [neither, knew, learnt]}}
entities: {jump: {type: action, name: Jump}}
nodes:
  - id: a
    type: teach
    title: Jumping
    prompt: Press {jump}.
    actions: [jump]
    remember: can_jump
    nudges: [{delay: 4, kind: line, text: Jump!}, {delay: 8, kind: pulse}]
    done: {do: way = learnt, next: b}
    knows_it: {do: way = knew}
  - {id: b, type: checkpoint, lines: [{text: Again.}]}";

/// Rule 98.
#[test]
fn a_lesson_names_actions_and_its_rule_is_pressed_unless_set() {
    let step = step(&arrive(LESSON));
    let fields = &step.fields;
    assert_eq!(
        [fields.text("title"), fields.text("prompt")],
        [Some("Jumping"), Some("Press Jump.")]
    );
    assert_eq!(fields.entities("actions").unwrap()[0].id, "jump");
    assert_eq!(fields.text("rule"), Some("pressed"));
    assert_eq!(fields.variable("remember").unwrap().name, "can_jump");
    assert_eq!(texts(step.rows("nudges"), "kind"), ["line", "pulse"]);
}

/// Rule 56.
#[test]
fn lessons_and_checkpoints_are_presented_with_nothing_spoken() {
    let mut game = arrive(LESSON);
    for kind in ["teach", "checkpoint"] {
        assert_eq!((&*step(&game).kind.id, step(&game).spoken().count()), (kind, 0));
        game.advance().unwrap();
    }
}

/// Rule 108.
#[test]
fn a_lesson_is_left_by_knows_it_if_remembered_and_otherwise_by_done() {
    for (knows, way) in [(true, "knew"), (false, "learnt")] {
        let mut game = arrive(LESSON);
        game.set("can_jump", knows).unwrap();
        game.advance().unwrap();
        assert_eq!((game.get("way").unwrap(), &*step(&game).key), (way.into(), "b"));
        assert_eq!(game.get("can_jump").unwrap(), knows.into());
    }
}

/// Rule 106.
#[test]
fn a_lesson_with_no_action_is_a_dead_end_unless_it_needs_none() {
    for (rule, is_stuck) in
        [("held", true), ("~", true), ("dismissed", false), ("dont_wait", false)]
    {
        let mut game = arrive(&LESSON.replace("actions: [jump]", &format!("rule: {rule}")));
        game.advance().unwrap();
        assert_eq!(game.status() == &Status::DeadEnd, is_stuck, "{rule}");
    }
}
