//! Reads a saved route, for a deck that may have been edited since.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;
use storydeck_engine::internal::compiled::Branch;
use storydeck_engine::internal::model::Distribution;
use storydeck_engine::internal::{nearest, tables};
use storydeck_engine::{CardId, Deck, Value};

use super::file::{PLAYED, VERSION, outcome_path, stretch};
use super::{Move, Origin, Route};

/// A route from a file, as far as the deck still has its names.
#[derive(Clone, Debug)]
pub struct SavedRoute {
    pub(super) route: Route,
    /// What the turn after its last names, and the deck lacks.
    pub(super) gone: Option<String>,
    /// Set if it was played by hand.
    pub(super) origin: Option<Origin>,
}

/// Why a text is no route.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BadRoute {
    /// It is some other document.
    #[error("it is not a route")]
    NotARoute,
    /// A later release wrote it, in this version.
    #[error("it is a route of version {0}, and this storydeck reads none above {PLAYED}")]
    Newer(u64),
    /// It is cut short, or was mistyped.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

/// A move, or what it names that is gone.
type Found = Result<Move, String>;

/// The cards that may hold a choice or an outcome, or what is gone.
type Owners = Result<Vec<Option<CardId>>, String>;

impl SavedRoute {
    /// Reads what [`Route::to_json`] wrote.
    pub fn from_json(text: &str, deck: &Deck) -> Result<Self, BadRoute> {
        let damaged = |what: &str| BadRoute::Damaged(what.into());
        let document: Json = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| damaged(&error.to_string()))?;
        if document["storydeck"] != "route" {
            return Err(BadRoute::NotARoute);
        }
        let origin = match document["version"].as_u64() {
            Some(VERSION) => None,
            Some(PLAYED) => Some(Origin::from_json(&document).map_err(damaged)?),
            Some(newer) if newer > PLAYED => return Err(BadRoute::Newer(newer)),
            _ => return Err(damaged("it has no `version` that storydeck ever wrote")),
        };
        let turns = document["turns"].as_array().filter(|turns| !turns.is_empty());
        let (branches, chapters) = Default::default();
        let mut names = Names { deck, branches, chapters, is_played: origin.is_some() };
        for card in deck.cards().map(|card| card.id()) {
            if let Some((chapter, past)) = stretch(deck, card) {
                names.chapters.entry(chapter).or_default().push((past, card));
            }
        }
        for entry in &tables(deck).entries {
            let owner = match entry.branch {
                Branch::Choice(id) => tables(deck).choices[id.index()].owner,
                Branch::Outcome(id) => tables(deck).outcomes[id.index()].owner,
                Branch::None => continue,
            };
            names.branches.entry(owner).or_default().push(entry.branch);
        }

        let mut saved = Self { route: Route::default(), gone: None, origin };
        for (number, turn) in turns.ok_or(damaged("it lists no `turns`"))?.iter().enumerate() {
            let bad = || damaged(&format!("turn {number} is not a list of moves"));
            let moves = turn.as_array().ok_or_else(bad)?.iter().map(|made| names.read(made));
            let moves: Vec<Found> = moves.collect::<Option<_>>().ok_or_else(bad)?;
            match moves.into_iter().collect() {
                _ if saved.gone.is_some() => {}
                Ok(moves) => saved.route.turns.push(moves),
                Err(gone) => saved.gone = Some(gone),
            }
        }
        Ok(saved)
    }
}

struct Names<'a> {
    deck: &'a Deck,
    /// The choices and outcomes of each card.
    branches: FxHashMap<Option<CardId>, Vec<Branch>>,
    /// By chapter: its stretches, each with what it follows.
    chapters: FxHashMap<&'a str, Vec<(Option<&'a str>, CardId)>>,
    /// The route was played by hand, and so has other moves.
    is_played: bool,
}

pub(super) fn value_of(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => Value::Unset,
        Json::Bool(flag) => Value::Flag(*flag),
        Json::String(text) => text.as_str().into(),
        number => Value::Number(number.as_f64()?),
    })
}

impl Names<'_> {
    /// `None` if it is no move.
    fn read(&self, made: &Json) -> Option<Found> {
        let after = match made.get("after") {
            Some(steps) => Some(u32::try_from(steps.as_u64()?).ok()?),
            None => None,
        };
        let quality = |name: &str| self.deck.quality(name).map_err(|error| error.to_string());
        made.as_object()?.iter().find_map(|(key, value)| {
            Some(match key.as_str() {
                "play" => self.card(value.as_str()?).map(Move::Play),
                "drawn" => self.card(value.as_str()?).map(Move::Drawn),
                "discard" => self.card(value.as_str()?).map(Move::Discard),
                "choose" => self.branch("choice", value.as_str()?, made)?,
                "outcome" => self.branch("outcome", value.as_str()?, made)?,
                "goes_on" => self.goes_on(made)?,
                "chance" => Ok(Move::Chance(value.as_bool()?)),
                "fails" => Ok(Move::Fails(value.as_bool()?)),
                "random" => Ok(Move::Random(value.as_f64()?)),
                "sample" => {
                    let from = Distribution::named(made.get("from")?.as_str()?)?;
                    Ok(Move::Sample(from.name(), value.as_f64()?))
                }
                "set" if !self.is_played => {
                    let to = value_of(made.get("to")?)?;
                    quality(value.as_str()?).map(|it| Move::Set(it.id(), to))
                }
                "force" if self.is_played => {
                    let to = value_of(made.get("to")?)?;
                    quality(value.as_str()?).map(|it| Move::Force(it.id(), to, after))
                }
                "wait" if self.is_played => Ok(Move::Wait),
                "retry" if self.is_played => Ok(Move::Retry(after)),
                "stop" if self.is_played => Ok(Move::Stop(after)),
                _ => return None,
            })
        })
    }

    fn card(&self, name: &str) -> Result<CardId, String> {
        self.deck.card(name).map(|card| card.id()).map_err(|error| error.to_string())
    }

    /// The stretches of a chapter, each with what it follows.
    fn chapter(&self, id: &str) -> Result<&[(Option<&str>, CardId)], String> {
        self.chapters.get(id).map(Vec::as_slice).ok_or(format!("there is no chapter called `{id}`"))
    }

    fn goes_on(&self, made: &Json) -> Option<Found> {
        let (id, past) = (made.get("chapter")?.as_str()?, made["past"].as_str());
        Some(self.chapter(id).and_then(|stretches| {
            let found = stretches.iter().find(|(follows, _)| *follows == past);
            let gone = || format!("chapter `{id}` no longer waits for `{}`", past.unwrap_or(id));
            found.map(|&(_, card)| Move::Drawn(card)).ok_or_else(gone)
        }))
    }

    /// Where a move was made, in words, and the cards that may hold it, the likeliest first.
    fn place(&self, made: &Json) -> Option<(String, Owners)> {
        Some(match (made["chapter"].as_str(), made.get("card")) {
            // An edit may have put an objective before a choice, or taken one away.
            (Some(id), _) => {
                let cards = self.chapter(id).map(|stretches| {
                    let mut stretches = stretches.to_vec();
                    stretches.sort_by_key(|(follows, _)| *follows != made["past"].as_str());
                    stretches.into_iter().map(|(_, card)| Some(card)).collect()
                });
                (format!("chapter `{id}`"), cards)
            }
            (None, Some(Json::Null)) => ("the opening".into(), Ok(vec![None])),
            (None, card) => {
                let name = card?.as_str()?;
                (format!("`{name}`"), self.card(name).map(|card| vec![Some(card)]))
            }
        })
    }

    fn branch(&self, kind: &str, path: &str, made: &Json) -> Option<Found> {
        let (place, owners) = match self.place(made)? {
            (place, Ok(owners)) => (place, owners),
            (_, Err(gone)) => return Some(Err(gone)),
        };
        let named = |branch: &Branch| match (*branch, kind) {
            (Branch::Choice(id), "choice") => {
                Some((tables(self.deck).choices[id.index()].path.to_string(), Move::Choose(id)))
            }
            (Branch::Outcome(id), "outcome") => {
                Some((outcome_path(self.deck, id), Move::Outcome(id)))
            }
            _ => None,
        };
        let branches = owners.iter().filter_map(|owner| self.branches.get(owner));
        let known: Vec<_> = branches.flatten().filter_map(named).collect();
        let found = known.iter().find(|(known, _)| known == path).map(|(_, made)| made.clone());
        Some(found.ok_or_else(|| {
            let guess = nearest(path, known.iter().map(|(known, _)| known.as_str()));
            format!(
                "{place} has no {kind} called `{path}`{}",
                guess.map_or(String::new(), |guess| format!("; did you mean `{guess}`?"))
            )
        }))
    }
}
