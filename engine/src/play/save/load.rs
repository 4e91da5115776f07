//! Fits a save to the deck as it now is.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::entities::{card_now, value_now};
use super::{Notice, Save, SavedCard, SavedChoice, SavedHand, SavedStatus, from_json, is_saved};
use crate::deck::Compiled;
use crate::model::Origin;
use crate::play::dice::Dice;
use crate::play::host::Game;
use crate::play::machine::Machine;
use crate::play::retry::Snapshot;
use crate::play::state::{Hand, Record};
use crate::play::values::Stored;
use crate::{CardId, ChoiceId, Dealt, Deck, Error, Offered, Playthrough, QualityId, Status};

pub(super) fn restore(deck: &Deck, mut save: Save) -> Result<(Playthrough, Vec<Notice>), Error> {
    let checkpoint = save.checkpoint.take();
    let language = save.language.take();
    let (mut game, mut notices) = load(deck, save, true)?;
    if let Some(code) = language {
        match deck.0.languages.find(&code) {
            Ok(language) => game.state.language = language,
            Err(_) => notices.push(Notice::gone("language", &code)),
        }
    }
    if let Some((name, then)) = checkpoint {
        let (card, points) = (card_now(&deck.0, &name), &deck.0.story.checkpoints);
        let (then, _) = load(deck, *then, false)?;
        // The chapters must still go on from it: a beat may have been put before the one that played it.
        let beat = then.state.place(&deck.0).and_then(|place| deck.0.story.beats.get(place));
        let is_played = |at: u32| matches!(deck.0.ops[at as usize], crate::deck::Op::Next(_));
        let fits = beat.is_none_or(|beat| beat.then.is_some() || is_played(beat.at));
        match (0..).zip(points).find(|(_, point)| card.is_some() && point.card == card) {
            // A checkpoint that has been reached since is the later one.
            _ if game.state.checkpoint.is_some() => {}
            Some((point, _)) if fits => {
                let snapshot = Snapshot { point, state: then.state, memory: then.memory };
                game.state.checkpoint = Some(Arc::new(snapshot));
            }
            Some(_) => notices.push(Notice {
                kind: "checkpoint",
                name,
                action: "has moved in its chapter, and was dropped",
            }),
            None => notices.push(Notice::gone("checkpoint", &name)),
        }
    }
    Ok((game, notices))
}

/// A checkpoint's save was made in the middle of a body, and so does not `stand` at any step.
fn load(deck: &Deck, mut save: Save, stands: bool) -> Result<(Playthrough, Vec<Notice>), Error> {
    let mut game = Playthrough::unopened(deck, dice(&save.seed)?.0);
    game.state.dice = dice(&save.dice)?;
    let (host, choices, notices) = (&mut Game, FxHashMap::default(), Vec::new());
    let mut loader = Loader { deck: &deck.0, machine: game.machine(host), choices, notices };
    loader.entities(&mut save);
    loader.qualities(&mut save);
    loader.history(&save);
    loader.hands(&save);
    loader.machine.take_on(&save.story.clone().unwrap_or_default(), &mut loader.notices);
    loader.lost_progress(&save);
    loader.choices(&save)?;
    loader.steps(&save.steps)?;
    loader.standing(&save);
    if stands && loader.machine.state.is_playing() {
        loader.stand(&save)?;
    }
    let notices = loader.notices;
    game.scratch.events.clear();
    game.memory.is_untold = false;
    Ok((game, notices))
}

pub(super) fn dice(text: &str) -> Result<Dice, Error> {
    text.parse().map(Dice).map_err(|_| Error::BadSave(format!("`{text}` is not a seed")))
}

pub(super) struct Loader<'a> {
    pub(super) deck: &'a Compiled,
    pub(super) machine: Machine<'a, Game>,
    /// By card and path. Filled when first needed.
    choices: FxHashMap<(Option<CardId>, &'a str), ChoiceId>,
    notices: Vec<Notice>,
}

pub(super) const NEW: &str = "is new, and has its starting value";
pub(super) const RENAMED: &str = "has a new name, and keeps what was saved";

impl Loader<'_> {
    pub(super) fn notice(&mut self, kind: &'static str, name: &str, action: &'static str) {
        self.notices.push(Notice { kind, name: name.into(), action });
    }

    pub(super) fn known<Id: Copy>(
        &mut self,
        kind: &'static str,
        name: &str,
        id: Option<&Id>,
    ) -> Option<Id> {
        // What chapters are made of follows their beats, and is no loss.
        if id.is_none() && !name.starts_with("chapter:") && name != "(story)" {
            self.notices.push(Notice::gone(kind, name));
        }
        id.copied()
    }

    fn card(&mut self, name: &str) -> Option<CardId> {
        if self.deck.names.former_cards.contains_key(name) {
            self.notice("card", name, RENAMED);
        }
        self.known("card", name, card_now(self.deck, name).as_ref())
    }

    /// A choice, with no notice if it has gone.
    pub(super) fn choice(&mut self, saved: &SavedChoice) -> Option<ChoiceId> {
        let deck = self.deck;
        if self.choices.is_empty() {
            let keys = deck.choices.iter().map(|choice| (choice.owner, &*choice.path));
            self.choices.extend(keys.zip((0..).map(ChoiceId)));
        }
        let card = match saved.card.as_deref() {
            Some(name) => Some(card_now(deck, name)?),
            None => None,
        };
        self.choices.get(&(card, &*saved.path)).copied()
    }

    fn qualities(&mut self, save: &mut Save) {
        let deck = self.deck;
        for (name, value) in std::mem::take(&mut save.qualities) {
            let renamed = deck.names.former_qualities.get(&*name);
            if renamed.is_some() {
                self.notice("quality", &name, RENAMED);
            }
            save.qualities.insert(
                renamed.map_or(name, |id| deck.qualities[id.index()].name.to_string()),
                value,
            );
        }
        for name in save.qualities.keys() {
            self.known("quality", name, deck.names.qualities.get(&**name));
        }
        for (slot, quality) in (0..).zip(&deck.qualities).filter(|(_, quality)| is_saved(quality)) {
            let Some(json) = save.qualities.get(&*quality.name) else {
                if quality.origin != Origin::Field {
                    self.notice("quality", &quality.name, NEW);
                }
                continue;
            };
            let value = from_json(json).map(|value| value_now(deck, slot, value));
            match value.and_then(|value| deck.stored(QualityId(slot), &value).ok()) {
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
        (state.turn, state.lost) = (save.turn, save.lost);
        state.turn_dice = Dice::of_turn(state.seed, save.turn);
        state.plays = save.cards.values().map(|card| card.stamp + 1).max().unwrap_or(0);
        self.machine.store(self.deck.turn_slot(), (save.turn - save.lost).into());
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
            let mut seen = FxHashSet::default();
            let mut member = |name: &str| {
                let card = self.card(name).filter(|&card| !deck.story.is_stretch(card))?;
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
                Hand { cards, shut, thrown, drawn, moves, triggered };
        }
    }

    fn choices(&mut self, save: &Save) -> Result<(), Error> {
        let deck = self.deck;
        let mut find = |saved: &SavedChoice| {
            let name = format!("{}/{}", saved.card.as_deref().unwrap_or_default(), saved.path);
            let choice = self.choice(saved);
            self.known("choice", &name, choice.as_ref())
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
        } else if save.steps.is_asking() {
            // Its step knows which of the card's menus to put up.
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

    /// Drops the counts of objective beats that have gone.
    fn lost_progress(&mut self, save: &Save) {
        let unused = rustc_hash::FxHashSet::from_iter(&save.unused);
        let lost = self.machine.memory.spare_progress.extract_if(.., |id, _| !unused.contains(id));
        // One that was met is told of with the other objectives.
        let unmet = lost.filter(|(id, _)| !save.met.contains_key(id));
        self.notices.extend(unmet.map(|(id, _)| Notice::gone("objective", &id)));
    }

    fn standing(&mut self, save: &Save) {
        let names = &self.deck.names;
        for (name, &turn) in &save.met {
            if let Some(objective) = self.known("objective", name, names.objectives.get(&**name)) {
                self.machine.state.met[objective.index()] = Some(turn);
            }
        }
        self.machine.state.picked = save.picked;
        self.machine.state.status = match &save.status {
            SavedStatus::Playing => Status::Playing,
            SavedStatus::Ended(name) => self
                .known("ending", name, names.endings.get(&**name))
                .map_or(Status::Playing, Status::Ended),
            SavedStatus::DeadEnd => Status::DeadEnd,
            SavedStatus::Failed(error) => Status::Failed(error.clone()),
        };
    }
}
