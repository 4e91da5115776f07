//! Saves: versioned JSON, keyed by names so that it outlives edits to the deck.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::dice::{DEALING, Dice};
use super::machine::Machine;
use super::state::Record;
use super::values::Stored;
use super::{Dealt, Offered, Playthrough, Quiet, Status};
use crate::deck::Compiled;
use crate::{CardId, ChoiceId, Deck, Error, QualityId, RunError, Value};

const VERSION: u32 = 1;

/// More plays than any run can make, and few enough that counting on cannot overflow.
const MAX_STAMP: u64 = u64::MAX / 2;

/// Something in a save that no longer fits the deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// `quality`, `card`, `pile`, `choice`, `objective` or `ending`.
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

const GONE: &str = "is no longer in the deck, and was dropped";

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
    cards: BTreeMap<String, SavedCard>,
    current: Option<String>,
    hands: BTreeMap<String, SavedHand>,
    offer: Vec<(SavedChoice, bool)>,
    chosen: Vec<SavedChoice>,
    latest: Option<SavedChoice>,
    met: BTreeMap<String, u32>,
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
    /// The playthrough as JSON. It can be saved at any point, even with a choice waiting.
    pub fn save(&self) -> String {
        let (deck, state) = (&*self.deck.0, &self.state);
        let card = |card: CardId| deck.card(card).name.to_string();
        let choice = |choice: ChoiceId| {
            let choice = &deck.choices[choice.index()];
            SavedChoice { card: choice.owner.map(card), path: choice.path.to_string() }
        };
        let qualities = (0..).zip(&deck.qualities).filter(|(_, quality)| quality.formula.is_none());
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
        chosen.sort();
        let save = Save {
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
            qualities: qualities
                .map(|(slot, it)| (it.name.to_string(), to_json(state.values.get(deck, slot))))
                .collect(),
            cards: records.collect(),
            current: state.current.map(card),
            hands: hands.collect(),
            offer: state
                .offer
                .iter()
                .map(|offered| (choice(offered.choice), offered.open))
                .collect(),
            chosen,
            latest: state.latest.map(choice),
            met: deck
                .objectives
                .iter()
                .zip(&state.met)
                .filter_map(|(it, met)| Some((it.name.to_string(), (*met)?)))
                .collect(),
        };
        // Every key is text and every number finite, so there is nothing to refuse.
        serde_json::to_string(&save).unwrap_or_default()
    }

    /// Opens a save. Playing on gives the same run as if it had never been saved.
    ///
    /// If the deck has been edited since, the notices say what no longer fitted.
    pub fn restore(deck: &Deck, save: &str) -> Result<(Self, Vec<Notice>), Error> {
        let save = parse(save.trim_start_matches('\u{feff}')).map_err(Error::BadSave)?;
        let whole = |text: &str| {
            text.parse().map_err(|_| Error::BadSave(format!("`{text}` is not a seed")))
        };
        let mut game = Self::unopened(deck, whole(&save.seed)?);
        game.state.dice = Dice(whole(&save.dice)?);
        let host = &mut Quiet;
        let mut loader = Loader { deck: &deck.0, machine: game.machine(host), notices: Vec::new() };
        loader.qualities(&save);
        loader.history(&save);
        loader.hands(&save);
        loader.choices(&save)?;
        loader.standing(save);
        let mut notices = loader.notices;
        notices.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
        notices.dedup();
        Ok((game, notices))
    }
}

fn parse(text: &str) -> Result<Save, String> {
    let damaged = |error: serde_json::Error| format!("it is damaged, or is not a save ({error})");
    let header: Header = serde_json::from_str(text).map_err(damaged)?;
    if header.storydeck != "save" {
        return Err("it is another of storydeck's files".into());
    }
    let newer = || Err("it was made by a newer release of storydeck".into());
    match header.version {
        VERSION => {}
        0 => return Err("it is damaged: there has never been a version 0".into()),
        _ => return newer(),
    }
    let save: Save = serde_json::from_str(text).map_err(damaged)?;
    if save.dealing != DEALING {
        return newer();
    }
    match save
        .cards
        .iter()
        .find(|(_, card)| card.turn > save.turn || card.plays == 0 || card.stamp > MAX_STAMP)
    {
        Some((name, _)) => {
            Err(format!("it is damaged: the history of `{name}` cannot have happened"))
        }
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

struct Loader<'a> {
    deck: &'a Compiled,
    machine: Machine<'a, Quiet>,
    notices: Vec<Notice>,
}

impl Loader<'_> {
    fn notice(&mut self, kind: &'static str, name: &str, action: &'static str) {
        self.notices.push(Notice { kind, name: name.into(), action });
    }

    fn known<Id: Copy>(&mut self, kind: &'static str, name: &str, id: Option<&Id>) -> Option<Id> {
        if id.is_none() {
            self.notice(kind, name, GONE);
        }
        id.copied()
    }

    fn card(&mut self, name: &str) -> Option<CardId> {
        self.known("card", name, self.deck.names.cards.get(name))
    }

    fn qualities(&mut self, save: &Save) {
        let deck = self.deck;
        for name in save.qualities.keys() {
            self.known("quality", name, deck.names.qualities.get(&**name));
        }
        for (slot, quality) in
            (0..).zip(&deck.qualities).filter(|(_, quality)| quality.formula.is_none())
        {
            let Some(json) = save.qualities.get(&*quality.name) else {
                self.notice("quality", &quality.name, "is new, and has its starting value");
                continue;
            };
            match from_json(json).and_then(|value| deck.stored(QualityId(slot), &value).ok()) {
                Some(Stored::Any(value)) => drop(self.machine.store_any(slot, value)),
                // A start may lie outside the bounds, and so must not be clamped.
                Some(Stored::Number(number)) if number == deck.start.numbers[slot as usize] => {}
                Some(Stored::Number(number)) => {
                    let fitted = deck.rules[slot as usize].fit(number, true);
                    self.machine.state.values.huge |= fitted.abs() > crate::expr::ORDINARY;
                    self.machine.store(slot, fitted);
                    if fitted != number {
                        self.notice("quality", &quality.name, "was brought within its new bounds");
                    }
                }
                None => self.notice(
                    "quality",
                    &quality.name,
                    "can no longer hold its saved value, and has its starting value",
                ),
            }
        }
    }

    fn history(&mut self, save: &Save) {
        let state = &mut *self.machine.state;
        state.turn = save.turn;
        state.turn_dice = Dice::of_turn(state.seed, save.turn);
        state.plays = save.cards.values().map(|card| card.stamp + 1).max().unwrap_or(0);
        self.machine.store(self.deck.turn_slot(), save.turn.into());
        for (name, &SavedCard { plays, turn, stamp }) in &save.cards {
            let Some(card) = self.card(name) else { continue };
            self.machine.state.history.insert(card, Record { plays, turn, stamp });
            self.machine.follow_record(card, Record { plays, turn, stamp }, plays);
        }
        self.machine.state.current = save.current.as_ref().and_then(|name| self.card(name));
    }

    fn hands(&mut self, save: &Save) {
        let deck = self.deck;
        for (name, saved) in &save.hands {
            let Some(pile) = self.known("pile", name, deck.names.piles.get(&**name)) else {
                continue;
            };
            let mut seen = rustc_hash::FxHashSet::default();
            let mut member = |name: &str| {
                let card = self.card(name)?;
                let entry =
                    deck.card(card).pile.filter(|&(home, _)| home == pile).map(|(_, entry)| entry);
                if entry.is_none() {
                    self.notice("card", name, "has moved to another pile, and left the hand");
                }
                Some((card, entry?)).filter(|_| seen.insert(card))
            };
            let held = saved.cards.iter().filter_map(|(name, playable)| {
                Some(Dealt { card: member(name)?.0, playable: *playable })
            });
            let cards = held.collect();
            let thrown = saved.thrown.iter().filter_map(|name| Some(member(name)?.1)).collect();
            let SavedHand { shut, drawn, moves, triggered, .. } = *saved;
            self.machine.state.hands[pile.index()] =
                super::state::Hand { cards, shut, thrown, drawn, moves, triggered };
        }
    }

    fn choices(&mut self, save: &Save) -> Result<(), Error> {
        let deck = self.deck;
        let mut ids = rustc_hash::FxHashMap::default();
        if !save.offer.is_empty() || save.latest.is_some() || !save.chosen.is_empty() {
            let key = |choice: &'_ crate::deck::Choice| {
                (choice.owner.map(|card| deck.card(card).name.clone()), choice.path.clone())
            };
            ids.extend(deck.choices.iter().map(key).zip((0..).map(ChoiceId)));
        }
        let mut find = |saved: &SavedChoice| {
            let name = format!("{}/{}", saved.card.as_deref().unwrap_or_default(), saved.path);
            self.known(
                "choice",
                &name,
                ids.get(&(saved.card.as_deref().map(Into::into), saved.path.as_str().into())),
            )
        };
        let chosen: Vec<_> = save.chosen.iter().filter_map(&mut find).collect();
        let latest = save.latest.as_ref().and_then(&mut find);
        let offer: Vec<_> = save
            .offer
            .iter()
            .filter_map(|(saved, open)| Some(Offered { choice: find(saved)?, open: *open }))
            .collect();

        chosen.into_iter().for_each(|choice| self.machine.remember(choice));
        latest.into_iter().for_each(|choice| self.machine.remember_as_latest(choice));
        let was_waiting = matches!(save.status, SavedStatus::Playing) && !save.offer.is_empty();
        if !was_waiting
            || offer.len() == save.offer.len()
            || offer.iter().any(|offered| offered.open)
        {
            self.machine.state.offer = offer;
        } else if let Some(pool) =
            self.machine.state.current.and_then(|card| deck.card(card).shown.offer)
        {
            // Every open choice has been edited away, so the card asks afresh.
            if !self.machine.offer(pool)? {
                self.machine.state.offer.clear();
            }
        }
        Ok(())
    }

    fn standing(&mut self, save: Save) {
        let names = &self.deck.names;
        for (name, &turn) in &save.met {
            if let Some(objective) = self.known("objective", name, names.objectives.get(&**name)) {
                self.machine.state.met[objective.index()] = Some(turn);
            }
        }
        self.machine.state.picked = save.picked;
        self.machine.state.status = match save.status {
            SavedStatus::Playing => Status::Playing,
            SavedStatus::Ended(name) => self
                .known("ending", &name, names.endings.get(&*name))
                .map_or(Status::Playing, Status::Ended),
            SavedStatus::DeadEnd => Status::DeadEnd,
            SavedStatus::Failed(error) => Status::Failed(error),
        };
    }
}
