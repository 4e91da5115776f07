//! Saves: versioned JSON, keyed by names so that it outlives edits to the deck.

mod entities;
mod load;
mod steps;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::chapters::story_state;
use super::dice::DEALING;
use super::memory::Memory;
use super::state::{Record, State};
use super::{Playthrough, Status};
use crate::deck::Compiled;
use crate::model::Origin;
use crate::{CardId, ChoiceId, Deck, Error, RunError, StoryState, Value, compact};
use steps::SavedSteps;

const VERSION: u32 = 1;

/// More plays than any run can make, and few enough that counting on cannot overflow.
const MAX_STAMP: u64 = u64::MAX / 2;

/// Something in a save that no longer fits the deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// `quality`, `entity`, `card`, `pile`, `choice`, `objective`, `ending`, `step`, `chapter`,
    /// `checkpoint` or `language`.
    pub kind: &'static str,
    /// Its name.
    pub name: String,
    /// What was done about it.
    pub action: &'static str,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}` {}", self.kind, self.name, self.action)
    }
}

impl Notice {
    pub(super) fn gone(kind: &'static str, name: &str) -> Self {
        Self { kind, name: name.into(), action: "is no longer in the deck, and was dropped" }
    }
}

#[derive(Deserialize)]
struct Header {
    storydeck: String,
    version: u32,
}

/// Seeds and dice are text, since JavaScript would round them as numbers.
#[derive(Serialize, Deserialize)]
struct Save {
    storydeck: String,
    version: u32,
    dealing: u32,
    seed: String,
    turn: u32,
    status: SavedStatus,
    picked: bool,
    dice: String,
    qualities: BTreeMap<String, Json>,
    /// Their ids. Of their fields, only those that differ from their start are among the qualities.
    #[serde(default, skip_serializing_if = "is_default")]
    entities: Vec<String>,
    cards: BTreeMap<String, SavedCard>,
    current: Option<String>,
    hands: BTreeMap<String, SavedHand>,
    offer: Vec<(SavedChoice, bool)>,
    chosen: Vec<SavedChoice>,
    latest: Option<SavedChoice>,
    met: BTreeMap<String, u32>,
    /// The turns that retries have taken back.
    #[serde(default, skip_serializing_if = "is_default")]
    lost: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    story: Option<StoryState>,
    /// The ids in its progress that the game reported, and that no beat used.
    #[serde(default, skip_serializing_if = "is_default")]
    unused: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    steps: SavedSteps,
    /// The card of the latest checkpoint, and how things stood there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checkpoint: Option<(String, Box<Save>)>,
    /// Absent for the deck's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    language: Option<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStatus {
    Playing,
    Ended(String),
    DeadEnd,
    Failed(Box<RunError>),
}

#[derive(Serialize, Deserialize)]
struct SavedCard {
    plays: u32,
    turn: u32,
    stamp: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedHand {
    cards: Vec<(String, bool)>,
    shut: bool,
    thrown: Vec<String>,
    drawn: u32,
    moves: u32,
    triggered: bool,
}

#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct SavedChoice {
    card: Option<String>,
    path: String,
}

impl Playthrough {
    /// The playthrough as JSON. It can be saved at any point, even with a choice or a step waiting,
    /// but not while it [is suspended](Self::is_suspended).
    pub fn save(&self) -> Result<String, Error> {
        if let Some(command) = self.command() {
            return Err(Error::Suspended(command.name));
        }
        let entities = self.deck.0.story.entities.iter().map(|it| it.id.to_string()).collect();
        let save = Save { entities, ..Save::of(&self.deck.0, &self.state, &self.memory) };
        // Every key is text and every number finite, so there is nothing to refuse.
        Ok(serde_json::to_string(&save).unwrap_or_default())
    }

    /// Opens a save. Playing on gives the same run as if it had never been saved.
    ///
    /// If the deck has been edited since, the notices say what no longer fitted.
    pub fn restore(deck: &Deck, save: &str) -> Result<(Self, Vec<Notice>), Error> {
        let save = parse(save.trim_start_matches('\u{feff}')).map_err(Error::BadSave)?;
        let (game, mut notices) = load::restore(deck, save)?;
        compact::sort(&mut notices, |a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
        notices.dedup();
        Ok((game, notices))
    }
}

/// Whether a quality is saved under its name. Where the story stands is saved apart.
fn is_saved(quality: &crate::deck::Quality) -> bool {
    quality.formula.is_none() && quality.origin != Origin::Story
}

impl SavedChoice {
    fn of(deck: &Compiled, choice: ChoiceId) -> Self {
        let choice = &deck.choices[choice.index()];
        Self {
            card: choice.owner.map(|card| deck.card(card).name.to_string()),
            path: choice.path.to_string(),
        }
    }
}

impl Save {
    fn of(deck: &Compiled, state: &State, memory: &Memory) -> Self {
        let story = &deck.story;
        let card = |card: CardId| deck.card(card).name.to_string();
        let choice = |choice: ChoiceId| SavedChoice::of(deck, choice);
        let is_as_written = |slot| state.values.get(deck, slot) == deck.start.get(deck, slot);
        let qualities = (0..).zip(&deck.qualities).filter(|&(slot, quality)| {
            is_saved(quality) && !(quality.origin == Origin::Field && is_as_written(slot))
        });
        let hands = deck.piles.iter().zip(&state.hands).map(|(pile, hand)| {
            let saved = SavedHand {
                cards: hand.cards.iter().map(|dealt| (card(dealt.card), dealt.playable)).collect(),
                shut: hand.shut,
                thrown: hand
                    .thrown
                    .iter()
                    .filter_map(|&entry| deck.entries[entry as usize].card)
                    .map(card)
                    .collect(),
                drawn: hand.drawn,
                moves: hand.moves,
                triggered: hand.triggered,
            };
            (pile.name.to_string(), saved)
        });
        let records = state.history.iter().map(|(&id, &Record { plays, turn, stamp })| {
            (card(id), SavedCard { plays, turn, stamp })
        });
        let mut chosen: Vec<_> = state.chosen.values().copied().map(choice).collect();
        compact::sort_distinct(&mut chosen, Ord::cmp);
        Self {
            storydeck: "save".into(),
            version: VERSION,
            dealing: DEALING,
            seed: state.seed.to_string(),
            turn: state.turn,
            status: match &state.status {
                Status::Playing => SavedStatus::Playing,
                Status::Ended(ending) => {
                    SavedStatus::Ended(deck.endings[ending.index()].name.to_string())
                }
                Status::DeadEnd => SavedStatus::DeadEnd,
                Status::Failed(error) => SavedStatus::Failed(error.clone()),
            },
            picked: state.picked,
            dice: state.dice.0.to_string(),
            qualities: compact::tree(
                qualities
                    .map(|(slot, it)| (it.name.to_string(), to_json(state.values.get(deck, slot)))),
            ),
            entities: Vec::new(),
            cards: compact::tree(records),
            current: state.current.map(card),
            hands: compact::tree(hands),
            offer: state
                .offer
                .iter()
                .map(|offered| (choice(offered.choice), offered.open))
                .collect(),
            chosen,
            latest: state.latest.map(choice),
            met: compact::tree(
                deck.objectives
                    .iter()
                    .zip(&state.met)
                    .filter_map(|(it, met)| Some((it.name.to_string(), (*met)?))),
            ),
            lost: state.lost,
            language: deck.languages.get(state.language).map(|it| it.code.to_string()),
            story: (story.spine.is_some()
                || !story.picks.is_empty()
                || !memory.spare_progress.is_empty())
            .then(|| story_state(deck, state, memory)),
            unused: memory.spare_progress.keys().cloned().collect(),
            steps: SavedSteps::of(deck, memory),
            checkpoint: state.checkpoint.as_ref().and_then(|then| {
                let point = story.checkpoints[then.point as usize].card?;
                // A retry never takes the language back.
                let then = Self { language: None, ..Self::of(deck, &then.state, &then.memory) };
                Some((card(point), Box::new(then)))
            }),
        }
    }

    /// What cannot have happened, if anything.
    fn flaw(&self) -> Option<String> {
        let is_false =
            |card: &SavedCard| card.turn > self.turn || card.plays == 0 || card.stamp > MAX_STAMP;
        if let Some((name, _)) = self.cards.iter().find(|(_, card)| is_false(card)) {
            return Some(format!("the history of `{name}`"));
        }
        match &self.checkpoint {
            _ if self.lost > self.turn => Some("its count of turns".into()),
            _ if self.steps.arrivals > MAX_STAMP => Some("its count of steps".into()),
            Some((name, then)) if then.turn > self.turn || then.checkpoint.is_some() => {
                Some(format!("the checkpoint `{name}`"))
            }
            Some((_, then)) => then.flaw(),
            None => None,
        }
    }
}

fn parse(text: &str) -> Result<Save, String> {
    let damaged = |error: serde_json::Error| format!("it is damaged, or is not a save ({error})");
    // By way of a tree, since reading each struct straight from text takes far more code.
    let tree: Json = serde_json::from_str(text).map_err(damaged)?;
    let header = Header::deserialize(&tree).map_err(damaged)?;
    if header.storydeck != "save" {
        return Err("it is another of storydeck's files".into());
    }
    let newer = || Err("it was made by a newer release of storydeck".into());
    match header.version {
        VERSION => {}
        0 => return Err("it is damaged: there has never been a version 0".into()),
        _ => return newer(),
    }
    let save = Save::deserialize(&tree).map_err(damaged)?;
    if save.dealing != DEALING {
        return newer();
    }
    match save.flaw() {
        Some(flaw) => Err(format!("it is damaged: {flaw} cannot have happened")),
        None => Ok(save),
    }
}

fn to_json(value: Value) -> Json {
    match value {
        Value::Unset => Json::Null,
        Value::Flag(flag) => flag.into(),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (number as i64).into()
        }
        Value::Number(number) if number.is_finite() => number.into(),
        // An imported story can hold what JSON has no number for.
        Value::Number(number) => serde_json::json!({ "number": number.to_string() }),
        Value::Text(text) => (*text).into(),
    }
}

fn from_json(json: &Json) -> Option<Value> {
    match json {
        Json::Null => Some(Value::Unset),
        Json::Bool(flag) => Some((*flag).into()),
        Json::Number(number) => number.as_f64().map(Value::Number),
        Json::String(text) => Some(text.as_str().into()),
        Json::Object(object) => object.get("number")?.as_str()?.parse().ok().map(Value::Number),
        Json::Array(_) => None,
    }
}
