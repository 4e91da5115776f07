//! What each key takes, and what an editor says of it.

use super::Form::{self, *};
use crate::native::keys::story::BEATS;
use crate::native::piles::SALIENCE;
use crate::native::theme::SHAPES;
use crate::native::typed::{field_kinds, ready_made_ids};

type Meaning = (Form, &'static str);

const EFFECTS: Form = Part("effects");

/// `part` is the name in the schema of the map that `key` stands in.
pub(super) fn meaning(part: &str, key: &str) -> Option<Meaning> {
    let own = match part {
        "deck" | "languages" => of_deck(part, key),
        "quality" | "field" => of_quality(part, key),
        "knob" => of_knob(key),
        "pile" => of_pile(key),
        "theme" => of_theme(key),
        "expectation" | "allowance" | "player" => of_tests(part, key),
        "type" | "entity" | "item" => of_types(part, key),
        _ => of_story(part, key),
    };
    own.or_else(|| of_card(key))
}

#[rustfmt::skip]
fn of_deck(part: &str, key: &str) -> Option<Meaning> {
    Some(match key {
        "title" => (Words, "The name of the story."),
        "format" => (Count(1), "The version of the deck format: 1, which is also assumed."),
        "qualities" if part == "languages" => (Several, "The qualities whose values are translated too."),
        "qualities" => (Named("quality"), "The game's state. Each name has a start, or a description such as {start: 5, min: 0}."),
        "knobs" => (Named("knob"), "Named constants with ranges, for use wherever a number stands. `storydeck sweep` and `tune` turn them."),
        "piles" => (Named("pile"), "Where cards are dealt from. The pile `main` exists without being declared."),
        "cards" => (List("card_or_node"), "The storylets."),
        "nodes" => (List("card_or_node"), "Cards that are in no pile unless they name one, so that only a `next` or a `play` beat leads to them."),
        "types" => (Named("type"), "Kinds of node and entity, each with its fields."),
        "entities" => (Named("entity"), "Characters, items and places, by id."),
        "chapters" => (List("chapter"), "The spine of the story, played in order."),
        "speakers" => (List("speaker"), "Those who say the lines."),
        "endings" => (List("ending"), "The ways in which a run can finish. The first whose `when` holds ends it."),
        "objectives" => (List("objective"), "Goals whose pace is measured."),
        "each_turn" => (EFFECTS, "Effects that run as each turn ends."),
        "world" => (EFFECTS, "Effects that stand in for the game each turn. Only the simulator runs them."),
        "world_start" => (EFFECTS, "Effects that stand in for the game once, before turn one. Only the simulator runs them."),
        "players" => (Named("player"), "Personas that the simulator can play as, with --player."),
        "words_per_minute" => (Count(1), "How fast players read, for play time. 200 by default."),
        "languages" => (Part("languages"), "The deck's own language, and its translations."),
        "theme" => (Part("theme"), "How the story asks to be shown: colours, fonts and the layout of hands."),
        "source" => (Words, "The code of the language that the deck is written in, such as `en`."),
        "translations" => (Named("words"), "For each language's code, its .po or .csv file."),
        "patience" => (Count(1), "How many idle turns in a row make a dead end."),
        "expect" => (List("expectation"), "What should be true of the deck's runs. `storydeck check` fails when it is not."),
        "allow" => (List("allowance"), "Findings that are meant, each with its reason."),
        _ => return None,
    })
}

#[rustfmt::skip]
fn of_theme(key: &str) -> Option<Meaning> {
    Some(match key {
        "background" => (Words, "The colour behind everything, such as \"#102030\"."),
        "panel" => (Words, "The colour of boxes, cards and sheets."),
        "card" => (Words, "The colour of the cards in a hand."),
        "text" => (Words, "The colour of words."),
        "muted" => (Words, "The colour of words that matter less."),
        "accent" => (Words, "The colour of buttons, and of what is selected."),
        "border" => (Words, "The colour of edges."),
        "backdrop" => (Words, "A picture to stand behind the story: its path within the deck's folder."),
        "font" => (Several, "Families of font, the first choice first."),
        "title_font" => (Several, "Families of font for titles."),
        "radius" => (Number, "How round corners are, in pixels, from 0 to 64."),
        "typing_speed" => (Number, "How many letters of a line appear in a second, up to 1,000. At 0 it appears at once."),
        "portraits" => (Among(|| SHAPES.map(|it| it.0).into()), "The shape of portraits."),
        "hand" => (Part("layout"), "How a hand is laid out: as a list, a row or a column."),
        "hands" => (Named("layout"), "The same, for each pile that is to differ."),
        "status" => (Several, "The qualities that the player is always shown."),
        _ => return None,
    })
}

#[rustfmt::skip]
fn of_knob(key: &str) -> Option<Meaning> {
    Some(match key {
        "value" => (Digits, "What it is, wherever it is named."),
        "min" => (Digits, "The least value that is worth trying."),
        "max" => (Digits, "The greatest value that is worth trying."),
        "step" => (Digits, "How far apart values are tried. By default 1, or for a decimal knob about a hundredth of its range."),
        "decimal" => (Flag, "It takes fractions, as it does anyway if one of its numbers has a point."),
        _ => return None,
    })
}

#[rustfmt::skip]
fn of_quality(part: &str, key: &str) -> Option<Meaning> {
    Some(match key {
        "start" => (Words, "Its first value. By default 0, the bound nearest to 0, or the first of `values`."),
        "min" => (Number, "The least that it can be."),
        "max" => (Number, "The most that it can be."),
        "decimal" => (Flag, "It keeps fractions. A write to a whole number rounds down."),
        "values" => (Several, "The names that it may hold, in the order in which they compare."),
        "is" => (Words, "An expression that it is always worked out from. It is then read-only."),
        "levels" => (Named("number"), "Names for bands of the number, each with the value at which it begins, lowest first."),
        "temporary" => (Flag, "It returns to its start as each turn ends."),
        "external" => (Flag, "The game writes it."),
        _ if part == "field" => return of_types(part, key),
        _ => return None,
    })
}

#[rustfmt::skip]
fn of_pile(key: &str) -> Option<Meaning> {
    Some(match key {
        "hand" => (Words, "How many cards are dealt, or `all`. 3 by default, or 1 with `auto`."),
        "salience" => (Among(|| SALIENCE.map(|it| it.0).into()), "How eligible cards are ranked, first key first. By default, priority."),
        "when" => (Several, "Whether the pile is dealt at all."),
        "auto" => (Flag, "It plays its top unlocked card without asking."),
        "keep" => (Flag, "The hand is held between turns."),
        "refill" => (Count(1), "With `keep`: the most cards drawn in one turn."),
        "discards" => (Count(0), "With `keep`: the most cards that the player may throw back in one turn. 1 by default."),
        _ => return None,
    })
}

/// The keys of cards and bodies, which mean the same in most other maps.
#[rustfmt::skip]
fn of_card(key: &str) -> Option<Meaning> {
    Some(match key {
        "id" => (Words, "The name that the deck, reports and saves know it by."),
        "title" => (Words, "Its heading. {coin} shows a value."),
        "label" => (Words, "What the player reads before picking it."),
        "text" => (Words, "What is shown. {coin} shows a value, and {if wet: a | b} or {one of: a | b} a part. Put text that begins with { in quotes."),
        "tags" => (Several, "One label or a list, as for played(#tag)."),
        "pile" => (Words, "Where it is dealt from: `main` by default, or `none` if only `next` leads to it."),
        "when" => (Several, "A condition, or a list of which all must hold. While it is false, this is left out."),
        "needs" => (Several, "A condition, or a list of which all must hold. While it is false, this is shown but locked."),
        "priority" => (Words, "A number or an expression. Higher is dealt first; 0 by default."),
        "urgent" => (Flag, "While an urgent card is eligible, only urgent cards are dealt from its pile."),
        "weight" => (Words, "A number or an expression: its share of the draw. 1 by default, and at 0 or less it is never drawn."),
        "plays" => (Count(1), "It is discarded after this many plays. 1 by default."),
        "sticky" => (Flag, "It is never discarded."),
        "cooldown" => (Count(0), "It is not dealt for this many turns after the one in which it is played."),
        "minutes" => (Number, "How long it takes to play, for reports. By default it is worked out from its words."),
        "data" => (Anything, "Anything at all, handed to the game untouched."),
        "formerly" => (Several, "What it used to be called, so that older saves still find it."),
        "type" => (Words, "Makes it a node: exchange, location, loot_roll, sequence, teach, checkpoint, or one under `types`."),
        "for" => (Named("several"), "Writes it once for each entity that fits, as in {who: companion}."),
        "fields" => (Named("anything"), "The fields of its type, where a code is also a key of cards."),
        "do" => (EFFECTS, "Effects such as `coin += 1`, as a list or separated by `;`. {if, do, else} and {await} may stand in a list."),
        "if" => (Several, "A condition, or a list of which all must hold."),
        "else" => (EFFECTS, "Effects that run when the `if` does not hold."),
        "beats" => (List("beat"), "Steps for the game to show, one after another."),
        "choices" => (List("choice"), "The player picks one."),
        "outcomes" => (List("outcome"), "The dice pick one, by weight."),
        "check" => (Part("check"), "A stat check, with a `success` and a `failure`."),
        "end" => (Words, "Finishes the run with this ending."),
        "next" => (Words, "Plays this card in the same turn, whatever its conditions."),
        "test" => (Words, "The quality or expression that is tested."),
        "broad" => (Words, "A difficulty d. The odds are scale × test / d."),
        "narrow" => (Words, "A difficulty d. The odds are 0.5 + step × (test − d), and at least one step."),
        "scale" => (Number, "With `broad`: the odds when the test equals the difficulty. 0.6 by default; above 1 it is a percentage."),
        "step" => (Number, "With `narrow`: what each point adds to the odds. 0.1 by default; above 1 it is a percentage."),
        "success" => (Part("side"), "What follows if the check is passed."),
        "failure" => (Part("side"), "What follows if the check is failed."),
        "exits" | "replies" | "doors" => (List("exit"), "The ways on from the node. One with a `label` is a choice."),
        "items" => (Part("items"), "Entities with counts, handed over as it is taken."),
        "knows_it" => (Part("named_exit"), "The exit of a player who has had the lesson before."),
        "done" => (Part("named_exit"), "The exit once the lesson is done."),
        "skip" => (Part("named_exit"), "The exit past the challenge, which is tried first."),
        "on" => (Part("named_exit"), "The exit into the challenge."),
        "fails" => (Words, "How often the simulator's player fails here, such as 30%."),
        _ => return None,
    })
}

#[rustfmt::skip]
fn of_story(part: &str, key: &str) -> Option<Meaning> {
    Some(match (part, key) {
        ("ending", "when") => (Several, "The run ends as soon as this holds. An ending that only `end` names needs none."),
        ("loot_roll", "outcomes") => (List("loot"), "One is drawn by weight as the node is left."),
        ("reward_beat", "items") => (List("resource"), "What the game is to grant."),
        ("portrait", "rows") => (Count(1), "How many rows the sprite sheet has."),
        ("play_beat", "card") => (Words, "The card or node to play."),
        (_, "bad") => (Flag, "A player would rather not come to it. It serves only reports and the cautious player."),
        (_, "window") => (Part("window"), "The first and last turn in which it should fall, such as [10, 25]. It serves only reports."),
        (_, "from") => (Count(0), "The first turn."),
        (_, "to") => (Count(0), "The last turn."),
        (_, "progress") => (Words, "The quality or expression that is to reach `target`."),
        (_, "target") => (Number, "It is met when its progress first stands at or above this. 1 by default."),
        (_, "hint") => (Words, "Help for a player who is stuck."),
        (_, "external") => (Flag, "The game reports its progress."),
        (_, "kind") => (Among(|| BEATS.map(|it| it.0).into()), "The kind of beat, which says what other keys it takes."),
        (_, "sub") => (Words, "A subtitle."),
        (_, "speaker") => (Words, "The id of who says it. By default, the narrator."),
        (_, "options") => (List("option"), "What the player picks from."),
        (_, "confirm") => (Words, "The words on the button that confirms the pick."),
        (_, "detail") => (Words, "More about the option."),
        (_, "scene") => (Words, "The name of a scene for the game to play."),
        (_, "args") => (Anything, "Handed to the game with the scene, untouched."),
        (_, "resource") => (Words, "What is granted. The simulator adds it to the quality of that name."),
        (_, "amount") => (Number, "How much is granted. 1 by default."),
        (_, "name") => (Words, "What the player knows the speaker as."),
        (_, "role") => (Words, "A few words to show with the name."),
        (_, "color") => (Words, "A colour for the game, in quotes if it begins with #."),
        (_, "side") => (Among(|| vec!["left", "right"]), "Where the speaker is shown. By default, on the left."),
        (_, "portrait") => (Part("portrait"), "An icon, or a cell of a sprite sheet."),
        (_, "icon") => (Words, "The game's name for an icon."),
        (_, "source") => (Words, "The picture of a sprite sheet."),
        (_, "cols") => (Count(1), "How many columns the sprite sheet has."),
        (_, "frame") => (Count(0), "The cell of the sheet, counted from 0, row by row."),
        (_, "await") => (Words, "A command for the game. The story waits until it is done."),
        (_, "with") => (Named("anything"), "The command's arguments. A value in braces is worked out."),
        _ => return None,
    })
}

#[rustfmt::skip]
fn of_types(part: &str, key: &str) -> Option<Meaning> {
    Some(match (part, key) {
        ("entity", "type") => (Words, "character, item, place, action, or one under `types`."),
        (_, "name") => (Words, "What people call it. By default, its id."),
        (_, "instances") => (Several, "Makes several alike: how many, or a list of their ids."),
        (_, "like") => (Among(ready_made_ids), "A ready-made type, whose fields and exits it starts with."),
        (_, "fields") => (Named("field"), "For each field's code, its kind or its description."),
        (_, "exits") => (Several, "The ids of the only exits that its nodes may have, in the order in which they are tried."),
        (_, "silent") => (Several, "`true`, or the fields, that a plain dialogue box should leave out."),
        (_, "kind") => (Among(field_kinds), "What the field holds. It may be left out where another key settles it."),
        (_, "required") => (Flag, "It must be given."),
        (_, "default") => (Anything, "What it holds when it is not given."),
        (_, "hidden") => (Flag, "It is left out of dialogue boxes and lists. The game can still read it."),
        (_, "role") => (Words, "A name by which a handler finds the field, whatever its code."),
        (_, "options") => (Several, "What a `select` may hold."),
        (_, "of") => (Words, "The type or tag that the entity must have."),
        (_, "on") => (Words, "The `media` field that a point or a rectangle lies on."),
        (_, "capacity") => (Count(1), "Makes a list of items a grid with this many cells."),
        (_, "columns") => (Count(1), "How wide the grid is. By default it is one row."),
        (_, "rows") => (Named("field"), "The fields of each row of a repeater."),
        (_, "conversation") => (Flag, "The rows are spoken lines."),
        (_, "item") => (Words, "The id of an entity."),
        (_, "count") => (Count(1), "How many. 1 by default."),
        (_, "cell") => (List("number"), "Its column and its row in a grid, each from 0."),
        _ => return None,
    })
}

#[rustfmt::skip]
fn of_tests(part: &str, key: &str) -> Option<Meaning> {
    Some(match (part, key) {
        (_, "tags") => (Named("number"), "What a card with each tag is worth to this player."),
        (_, "qualities") => (Named("number"), "What one more of each quality is worth to this player."),
        (_, "endings") => (Named("number"), "What each ending is worth to this player."),
        (_, "slips") => (Words, "The share of picks made at random, such as 10%."),
        (_, "name") => (Words, "What reports call it."),
        (_, "ending") => (Words, "Counts the runs that reach this ending."),
        (_, "objective") => (Words, "Counts the runs that meet this objective."),
        (_, "card") => (Words, "Counts the runs that play this card, or is the subject of `max_plays` or `never_before`."),
        (_, "dealt") => (Words, "Counts the runs that are dealt this card."),
        (_, "at_least") => (Words, "The least share of runs, such as 10% or 0.1."),
        (_, "at_most") => (Words, "The greatest share of runs, such as 90% or 0.9."),
        (_, "by_turn") => (Count(0), "Counts a run only if it gets there by this turn."),
        (_, "tolerance") => (Words, "How far outside the range still passes. 1% by default."),
        (_, "max_plays") => (Count(0), "No run plays the card more often than this."),
        (_, "never_before") => (Words, "No run plays the card without having played this one."),
        (_, "always") => (Several, "A condition that holds at the start, and as each turn ends."),
        (_, "never") => (Several, "A condition that is false at the start, and as each turn ends."),
        (_, "dead_ends") => (Words, "`none`: no run is left with nothing to play."),
        (_, "finding") => (Words, "The name of a kind of finding, or of its cause."),
        (_, "for") => (Several, "What the finding is about: an id or a list. A last * matches any rest."),
        (_, "reason") => (Words, "Why it is meant."),
        _ => return None,
    })
}
