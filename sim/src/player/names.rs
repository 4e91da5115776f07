//! Reads the name of a player.

use std::sync::OnceLock;

use storydeck_engine::internal::{nearest, tables};
use storydeck_engine::{Deck, EndingRef};

use super::Style;
use super::purpose::Goal;
use crate::Target;

/// The most names that a hint lists.
const LISTED: usize = 8;

/// Why a name is no player of a deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct UnknownPlayer {
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub hint: String,
}

/// The name as reports spell it, and the style, unless that is random.
pub(super) fn read(deck: &Deck, written: &str) -> Result<(String, Option<Style>), UnknownPlayer> {
    let (kind, goal) = match written.split_once(':') {
        Some((kind, goal)) => (kind.trim(), Some(goal.trim()).filter(|goal| !goal.is_empty())),
        None => (written.trim(), None),
    };
    let purposeful = |name, goal| Ok((name, Some(Style::Purposeful(goal, OnceLock::new()))));
    let personas = &tables(deck).players;
    let persona = (personas.iter().position(|it| *it.name == *kind))
        .or_else(|| personas.iter().position(|it| it.name.eq_ignore_ascii_case(kind)));
    match (&*kind.to_ascii_lowercase(), goal, persona) {
        ("random", None, _) => Ok(("random".into(), None)),
        ("explorer", None, _) => Ok(("explorer".into(), Some(Style::Explorer(OnceLock::new())))),
        ("cautious", None, _) => {
            let bad = deck.endings().filter(|it| tables(deck).endings[it.id().index()].is_bad);
            purposeful("cautious".into(), Goal::Avoid(bad.map(|it| it.id()).collect()))
        }
        ("cautious", Some(name), _) => match deck.ending(name) {
            Ok(ending) => purposeful(format!("cautious:{name}"), Goal::Avoid(vec![ending.id()])),
            Err(_) => {
                let known = deck.endings().map(|it| it.name()).collect();
                Err(unknown(
                    format!("there is no ending called `{name}`"),
                    "cautious:",
                    name,
                    known,
                ))
            }
        },
        ("seeker", goal, _) => {
            let (name, target) = sought(deck, goal)?;
            purposeful(format!("seeker:{name}"), Goal::Reach(target))
        }
        (_, None, Some(at)) => Ok((personas[at].name.to_string(), Some(Style::Persona(at)))),
        ("random" | "explorer", ..) | (_, _, Some(_)) => Err(UnknownPlayer {
            message: format!("the player `{kind}` takes no goal"),
            hint: format!("write `{kind}` alone, or `seeker:{}`", goal.unwrap_or_default()),
        }),
        _ if goals(deck).contains(&kind) => Err(UnknownPlayer {
            message: format!("`{kind}` is a goal, not a player"),
            hint: format!("write `seeker:{kind}` for a player who makes for it"),
        }),
        _ => {
            let built_in = ["random", "explorer", "cautious", "seeker"].into_iter();
            let known: Vec<_> = built_in.chain(personas.iter().map(|it| &*it.name)).collect();
            Err(unknown(format!("there is no player called `{kind}`"), "", kind, known))
        }
    }
}

/// An ending comes before an objective of the same id, and that before a card or a chapter, unless the kind is named.
fn sought<'a>(deck: &'a Deck, goal: Option<&'a str>) -> Result<(&'a str, Target), UnknownPlayer> {
    let Some(goal) = goal else {
        let mut good = deck.endings().filter(|it| !tables(deck).endings[it.id().index()].is_bad);
        let is_implied = |it: &EndingRef<'_>| Target::Ending(it.id()).is_implied(deck);
        return match (good.next(), good.find(|it| !is_implied(it))) {
            (Some(only), None) => Ok((only.name(), Target::Ending(only.id()))),
            _ => Err(unknown("the seeker needs a goal".into(), "seeker:", "", goals(deck))),
        };
    };
    let called = |name| {
        let ending = deck.ending(name).ok().map(|it| Target::Ending(it.id()));
        let objective = deck.objective(name).ok().map(|it| Target::Objective(it.id()));
        let card = deck.card(name).ok().filter(|it| it.chapter().is_none());
        let chapter = deck.cards().find(|it| it.chapter() == Some(name));
        let cards = card.into_iter().chain(chapter).map(|it| Target::Card(it.id()));
        ending.into_iter().chain(objective).chain(cards)
    };
    let of_kind = || {
        let (kind, name) = goal.split_once(':')?;
        called(name).find(|target| target.kind_in(deck) == kind)
    };
    called(goal).next().or_else(of_kind).map(|target| (goal, target)).ok_or_else(|| {
        let mut known = goals(deck);
        known.extend(deck.cards().map(|it| it.chapter().unwrap_or(it.name())));
        known.dedup();
        let message = format!("no ending, objective or card has the id `{goal}`");
        unknown(message, "seeker:", goal, known)
    })
}

fn goals(deck: &Deck) -> Vec<&str> {
    deck.endings().map(|it| it.name()).chain(deck.objectives().map(|it| it.name())).collect()
}

fn unknown(message: String, prefix: &str, name: &str, known: Vec<&str>) -> UnknownPlayer {
    let near = nearest(name, known.iter().copied()).filter(|_| !name.is_empty());
    let listed: Vec<_> = known.iter().take(LISTED).map(|it| format!("`{prefix}{it}`")).collect();
    let hint = match near {
        Some(near) => format!("did you mean `{prefix}{near}`?"),
        None if known.is_empty() && prefix == "seeker:" => "name a card, as `seeker:CARD`".into(),
        None if known.is_empty() => "the deck has no endings".into(),
        None => {
            let more = if known.len() > LISTED { ", …" } else { "" };
            format!("write one of {}{more}", listed.join(", "))
        }
    };
    UnknownPlayer { message, hint }
}
