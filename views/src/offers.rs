//! What the player may take: cards in hand, and choices.
//!
//! Each has a *key*, which is made of names, so that it means the same after an edit to the deck.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use storydeck_engine::{Beat, CardId, ChoiceId, Dealt, Offered, Playthrough};

use crate::fields::portrait;
use crate::locks;
use crate::object;

/// The hand of each pile that the player picks from, unless it is empty. It deals nothing.
pub fn hands(game: &Playthrough, may_discard: impl Fn(CardId) -> bool) -> Json {
    let deck = game.deck();
    let card = |&Dealt { card, playable, .. }: &Dealt| {
        let written = deck.card(card).ok()?;
        Some(object! {
            "id": written.name(),
            "key": format!("card:{}", written.name()),
            "handle": card.index(),
            "label": game.title(card).ok()?,
            "detail": (),
            "icon": (),
            "portrait": (),
            "open": playable,
            "locks": locks(&game.locks(card).ok()?),
            "odds": game.card_odds(card).unwrap_or_default(),
            "was_taken": false,
            "may_discard": may_discard(card),
            "tags": Json::from_iter(written.tags()),
            "data": written.data(),
        })
    };
    let hands = deck.piles().filter(|pile| !pile.is_auto()).filter_map(|pile| {
        let held = game.hand(pile.id()).ok().filter(|held| !held.is_empty())?;
        let cards = Json::from_iter(held.iter().filter_map(card));
        Some(object! {"pile": pile.name(), "layout": deck.theme().layout(pile.name()), "cards": cards})
    });
    hands.collect()
}

/// The choices on offer, open or locked.
pub fn choices(game: &Playthrough) -> Json {
    let step = game.step().filter(|step| !step.choices.is_empty());
    let options = match step.as_ref().and_then(|step| step.beat()) {
        Some(Beat::Choice { options, .. }) => options,
        _ => Vec::new(),
    };
    let one = |(key, Offered { choice, open, .. }): (String, Offered)| {
        let written = game.deck().choice(choice).ok()?;
        let option = options.iter().find(|option| option.id == written.name());
        let failed = if open { Vec::new() } else { game.explain_choice(choice).ok()? };
        Some(object! {
            "id": written.name(),
            "key": key,
            "handle": choice.index(),
            "label": game.label(choice).ok()?,
            "detail": option.and_then(|it| it.detail.as_ref()),
            "icon": option.and_then(|it| it.icon.as_ref()),
            "portrait": option.and_then(|it| it.portrait.as_ref()).map(portrait),
            "open": open,
            "locks": locks(&failed),
            "odds": game.choice_odds(choice).unwrap_or_default(),
            "was_taken": step.is_some() && game.has_taken(choice) == Ok(true),
            "may_discard": false,
            "tags": Json::from_iter(written.leads_to().into_iter().flat_map(|card| card.tags())),
            "data": written.data(),
        })
    };
    keyed(game).filter_map(one).collect()
}

/// The card that has this key, whether or not it is in hand.
pub fn card_with_key(game: &Playthrough, key: &str) -> Option<CardId> {
    game.deck().card(key.strip_prefix("card:")?).ok().map(|card| card.id())
}

/// The choice on offer that has this key.
pub fn choice_with_key(game: &Playthrough, key: &str) -> Option<ChoiceId> {
    keyed(game).find(|(own, _)| own == key).map(|(_, offered)| offered.choice)
}

/// Two links of an imported story may share a name, and are then told apart by their order.
fn keyed(game: &Playthrough) -> impl Iterator<Item = (String, Offered)> {
    let mut seen = BTreeMap::new();
    game.choices().iter().filter_map(move |&offered| {
        let name = game.deck().choice(offered.choice).ok()?.name();
        let key = match *seen.entry(name).and_modify(|nth| *nth += 1).or_insert(1) {
            1 => format!("choice:{name}"),
            nth => format!("choice{nth}:{name}"),
        };
        Some((key, offered))
    })
}
