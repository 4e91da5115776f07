//! Says a model in the deck format, as far as that can.
//!
//! An imported story has no piles: it waits at a menu, and each pick is a turn. So a quality notes
//! where the player stands, and each menu becomes the one card that is dealt there.

mod body;
mod menu;
mod words;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::{
    Card, DeckModel, Ending, Kind, Origin, Quality, Step, Text,
};
use storydeck_engine::{Diagnostic, Span};

use super::value::{Entries, Value};
use crate::native::Known;
use words::{Lost, Words};

/// Where the player stands before the first menu, and after a dead end.
const NOWHERE: &str = "@";
const OPENING: &str = "(opening)";

/// Declares what a spreadsheet left to be inferred.
pub(super) fn inferred(model: &DeckModel, sections: &mut Entries) {
    let declared = model.qualities.iter().filter(|it| it.origin == Origin::Declared);
    let qualities = declared.map(|it| (it.name.text.to_string(), blank(&it.kind)));
    let piles = model.piles.iter().filter(|it| &*it.id.text != "main");
    let piles = piles.map(|it| (it.id.text.to_string(), Value::Map(Entries::new())));
    let endings =
        model.endings.iter().map(|it| Value::Map(vec![pair("id", Value::words(&it.id.text))]));
    let is_empty =
        |value: &Value| *value == Value::Map(Vec::new()) || *value == Value::List(Vec::new());
    for (key, value) in [
        pair("endings", Value::List(endings.collect())),
        pair("piles", Value::Map(piles.collect())),
        pair("qualities", Value::Map(qualities.collect())),
    ] {
        if !is_empty(&value) && sections.iter().all(|it| it.0 != key || is_empty(&it.1)) {
            sections.retain(|it| it.0 != key);
            sections.push((key, value));
        }
    }
}

fn blank(kind: &Kind) -> Value {
    match kind {
        Kind::Decimal => Value::plain("0.0"),
        Kind::Flag => Value::plain(false),
        Kind::Text => Value::text(""),
        Kind::Listed(names) => {
            let names = names.iter().map(|it| Value::words(&it.text));
            Value::Map(vec![pair("values", Value::List(names.collect()))])
        }
        _ => Value::plain(0),
    }
}

fn pair(key: &str, value: Value) -> (String, Value) {
    (key.into(), value)
}

pub(super) fn story(
    model: &DeckModel,
    losses: &mut Vec<Diagnostic>,
    notes: &mut Vec<String>,
) -> Entries {
    let words = Words::new(model);
    let mut raiser = Raiser {
        model,
        cards: model.cards.iter().map(|card| (&*card.id.text, card)).collect(),
        at: words.unused("at"),
        visit: words.unused("visit"),
        visits: Vec::new(),
        words,
        jobs: VecDeque::new(),
        made: FxHashSet::default(),
        stops: vec![Value::words(NOWHERE)],
        helpers: Entries::new(),
        piles: vec![pair("opening", Value::Map(vec![pair("auto", Value::plain(true))]))],
        dealt: Vec::new(),
        losses,
        budget: body::MAX_STEPS,
    };
    let mut cards = Vec::new();
    let head = vec![pair("id", Value::words(OPENING)), pair("pile", Value::words("opening"))];
    raiser.jobs.push_back(Job { head, steps: model.opening.clone(), scene: Scene::default() });
    raiser.run_jobs(&mut cards);
    for card in &model.cards {
        raiser.card(card);
        raiser.run_jobs(&mut cards);
    }
    raiser.receive_visits(&mut cards);
    for pile in &model.piles {
        raiser.lose(Lost(pile.id.span, "this pile"), "its cards are never dealt");
    }
    let each_turn = raiser.bare_effects(&model.each_turn);
    let endings = Vec::from_iter(model.endings.iter().map(|it| raiser.ending(it)));
    let mut qualities = Entries::from_iter(model.qualities.iter().map(|it| raiser.quality(it)));
    let Raiser { at, stops, helpers, piles, .. } = raiser;
    qualities.push((at.clone(), Value::Map(vec![pair("values", Value::List(stops))])));
    qualities.extend(helpers);
    losses.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
    losses.dedup();
    notes.push(format!(
        "each menu is now a card or a pile, dealt by the quality `{at}`, so a seed gives other runs"
    ));
    notes.push("no quality is ever unset, and dividing by zero is an error of the run".into());

    let mut sections =
        Entries::from_iter(model.title.as_deref().map(|it| pair("title", Value::words(it))));
    sections.push(pair("qualities", Value::Map(qualities)));
    sections.push(pair("piles", Value::Map(piles)));
    sections.extend((!each_turn.is_empty()).then(|| pair("each_turn", Value::List(each_turn))));
    sections.push(pair("cards", Value::List(cards)));
    sections.extend((!endings.is_empty()).then(|| pair("endings", Value::List(endings))));
    sections
}

/// A card that is still to be written.
struct Job<'m> {
    head: Entries,
    steps: Vec<Step>,
    scene: Scene<'m>,
}

/// What some steps are part of.
#[derive(Clone, Default)]
struct Scene<'m> {
    /// The story's own card, unless they are the opening.
    card: Option<&'m Card>,
    /// The card that holds the top of its body, if that can be run again.
    top: Option<String>,
    /// The card that goes on once they have run out.
    then: Option<String>,
}

struct Raiser<'m, 'l> {
    model: &'m DeckModel,
    cards: FxHashMap<&'m str, &'m Card>,
    words: Words<'m>,
    /// The quality that says where the player stands, and its values.
    at: String,
    stops: Vec<Value>,
    /// The quality that numbers the visit at hand, from 1, to a card that is played within another.
    visit: String,
    /// The card of each such visit, and the one that holds its steps.
    visits: Vec<(String, String)>,
    jobs: VecDeque<Job<'m>>,
    /// The ids of the cards that the story did not have.
    made: FxHashSet<String>,
    /// Qualities that the story did not have.
    helpers: Entries,
    piles: Entries,
    /// The cards of a pile that the card at hand has led to.
    dealt: Vec<Value>,
    losses: &'l mut Vec<Diagnostic>,
    /// How many more steps routines may be copied into.
    budget: usize,
}

impl<'m> Raiser<'m, '_> {
    fn run_jobs(&mut self, cards: &mut Vec<Value>) {
        while let Some(Job { mut head, steps, scene }) = self.jobs.pop_front() {
            head.extend(self.body(steps, &scene));
            cards.push(Value::Map(head));
            cards.append(&mut self.dealt);
        }
    }

    fn card(&mut self, card: &'m Card) {
        let mut head = vec![pair("id", Value::words(&card.id.text))];
        head.extend(self.text("title", card.title.as_ref()));
        let tags = Vec::from_iter(card.tags.iter().map(|tag| Value::words(&tag.text)));
        head.extend((!tags.is_empty()).then(|| pair("tags", Value::List(tags))));
        head.push(pair("pile", Value::words("none")));
        head.extend(card.data.as_deref().map(|data| pair("data", Value::from_json(data))));
        let (mut steps, mut scene) =
            (card.body.clone(), Scene { card: Some(card), ..Scene::default() });
        let mut runs_again = false;
        Step::walk(&mut steps, &mut |step| runs_again |= matches!(step, Step::Again));
        if runs_again {
            // Running a body again counts no play, so the body is a card apart.
            let top = self.new_id(&scene, "body");
            scene.top = Some(top.clone());
            let head = vec![pair("id", Value::words(&top)), pair("pile", Value::words("none"))];
            self.jobs.push_back(Job {
                head,
                steps: std::mem::take(&mut steps),
                scene: scene.clone(),
            });
            scene.then = Some(top);
        }
        self.jobs.push_front(Job { head, steps, scene });
    }

    /// A card that is played within another has the play counted, and hands straight back.
    fn receive_visits(&mut self, cards: &mut [Value]) {
        let mut ways = FxHashMap::<&str, Vec<Value>>::default();
        let when =
            |number: usize| pair("when", Value::plain(format!("{} == {number}", self.visit)));
        for (number, (card, sequel)) in (1..).zip(&self.visits) {
            let done = pair("do", Value::plain(format!("{} = 0", self.visit)));
            let way = vec![when(number), done, pair("next", Value::words(sequel))];
            ways.entry(card).or_default().push(Value::Map(way));
        }
        for card in cards {
            let found = card.get("id").and_then(Value::as_text).and_then(|id| ways.remove(id));
            let (Some(mut ways), Value::Map(keys)) = (found, card) else { continue };
            let is_body = |it: &mut (String, Value)| Known::of("side").find(&it.0).is_some();
            ways.push(Value::Map(
                [when(0)].into_iter().chain(keys.extract_if(.., is_body)).collect(),
            ));
            keys.push(pair("outcomes", Value::List(ways)));
        }
        self.helpers.extend((!self.visits.is_empty()).then(|| pair(&self.visit, Value::plain(0))));
    }

    /// Such as `tower~menu`, and then `tower~menu2`.
    fn new_id(&mut self, scene: &Scene, what: &str) -> String {
        let stem = format!("{}~{what}", scene.card.map_or(OPENING, |card| &card.id.text));
        let (mut id, mut count) = (stem.clone(), 1);
        while self.cards.contains_key(&*id) || !self.made.insert(id.clone()) {
            count += 1;
            id = format!("{stem}{count}");
        }
        id
    }

    fn text(&mut self, key: &str, text: Option<&Text>) -> Option<(String, Value)> {
        let text = self.prose(text?);
        (!text.trim().is_empty()).then(|| pair(key, Value::words(text.trim())))
    }

    fn prose(&mut self, text: &Text) -> String {
        let mut lost = Vec::new();
        let text = self.words.text(text, &mut lost);
        lost.into_iter()
            .for_each(|it| self.lose(it, "the text shows `?` for it, or takes it as false"));
        text
    }

    fn ending(&mut self, ending: &Ending) -> Value {
        let mut keys = vec![pair("id", Value::words(&ending.id.text))];
        keys.extend(
            ending.when.as_ref().map(|when| pair("when", Value::words(&self.test(when, false)))),
        );
        keys.extend(self.text("text", ending.text.as_ref()));
        keys.extend(ending.is_bad.then(|| pair("bad", Value::plain(true))));
        keys.extend(
            ending
                .window
                .map(|it| pair("window", Value::List([it.from, it.to].map(Value::plain).into()))),
        );
        Value::Map(keys)
    }

    fn quality(&mut self, quality: &Quality) -> (String, Value) {
        if let Some(valid) = &quality.valid {
            self.lose(Lost(valid.span, "a test of each new value"), "every value is accepted");
        }
        if let Kind::Derived(formula) = &quality.kind {
            let formula = self.words.value(formula).map_err(|it| self.lose(it, "it is always 0"));
            let keys = vec![pair("is", Value::words(&formula.unwrap_or("0".into())))];
            return (self.words.renamed(&quality.name.text), Value::Map(keys));
        }
        let start = self.words.start(quality);
        let is_number = matches!(&start, Value::Plain(it) if it.parse::<f64>().is_ok());
        // A story's start may lie outside its bounds.
        let number = start.as_text().and_then(|it| it.parse::<f64>().ok()).unwrap_or_default();
        let mut keys = Entries::new();
        for (key, bound, is_past) in [
            ("min", quality.min, quality.min > Some(number)),
            ("max", quality.max, quality.max.is_some_and(|it| it < number)),
        ] {
            match bound.filter(|_| is_number) {
                Some(bound) if matches!(quality.kind, Kind::Whole) => {
                    keys.push(pair(
                        key,
                        Value::plain(if key == "min" { bound.ceil() } else { bound.floor() }),
                    ));
                }
                bound => keys.extend(bound.map(|bound| pair(key, Value::plain(bound)))),
            }
            if is_past && is_number {
                self.lose(
                    Lost(quality.name.span, "a start outside its bounds"),
                    "it starts at the bound",
                );
                keys.extend(
                    (!matches!(quality.kind, Kind::Whole))
                        .then(|| pair("decimal", Value::plain(true))),
                );
                keys.push(pair("start", Value::Null));
            }
        }
        keys.extend(quality.temporary.then(|| pair("temporary", Value::plain(true))));
        keys.extend(quality.external.then(|| pair("external", Value::plain(true))));
        let value = match keys.iter().position(|it| it.0 == "start") {
            _ if keys.is_empty() => start,
            Some(at) => Value::Map([&keys[..at], &keys[at + 1..]].concat()),
            None => Value::Map([vec![pair("start", start)], keys].concat()),
        };
        (self.words.renamed(&quality.name.text), value)
    }

    fn lose(&mut self, Lost(span, what): Lost, instead: &str) {
        let message = format!("the deck format cannot say {what}");
        let hint = format!("in the new file {instead}; mend it there by hand");
        self.losses.push(Diagnostic::warning("not-converted", span, message, hint));
    }

    fn span(scene: &Scene) -> Span {
        scene.card.map(|card| card.id.span).unwrap_or_default()
    }
}
