//! Declares and resolves names, and says what a wrong one may have meant.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Compiler;
use crate::expr::Slot;
use crate::model::Name;
use crate::spelling::nearest;
use crate::{CardId, Diagnostic, EndingId, PileId, Span};

impl Compiler<'_> {
    /// Numbers the items by name. A repeated name is an error, and its first use stands.
    pub(super) fn number_off<T, Id>(
        &mut self,
        kind: &str,
        items: &[T],
        name: impl Fn(&T) -> &Name,
        id: impl Fn(u32) -> Id,
    ) -> FxHashMap<Arc<str>, Id> {
        let mut places = FxHashMap::with_capacity_and_hasher(items.len(), Default::default());
        for (at, item) in (0..).zip(items) {
            let name_here = name(item);
            match places.entry(Arc::<str>::from(&*name_here.text)) {
                Entry::Vacant(place) => drop(place.insert(at)),
                Entry::Occupied(first) => {
                    self.repeated(kind, name_here, name(&items[*first.get() as usize]).span)
                }
            }
        }
        places.into_iter().map(|(name, at)| (name, id(at))).collect()
    }

    /// Finds each item by the names that it had. No two may have had one name.
    pub(super) fn former<'a, Id>(
        &mut self,
        kind: &str,
        names: impl Iterator<Item = &'a [Name]>,
        id: impl Fn(u32) -> Id,
    ) -> FxHashMap<Arc<str>, Id> {
        let all: Vec<_> =
            (0..).zip(names).flat_map(|(at, names)| names.iter().map(move |it| (at, it))).collect();
        self.former_among(kind, &all, id)
    }

    /// The same, from each former name and the place of its item.
    pub(super) fn former_among<Id>(
        &mut self,
        kind: &str,
        all: &[(u32, &Name)],
        id: impl Fn(u32) -> Id,
    ) -> FxHashMap<Arc<str>, Id> {
        for (_, name) in all {
            let names = &self.deck.names;
            let is_in_use = match kind {
                "card" => names.cards.contains_key(&*name.text),
                "entity" => self.deck.story.entity_ids.contains_key(&*name.text),
                _ => names.qualities.contains_key(&*name.text),
            };
            if is_in_use {
                let a = if kind == "entity" { "an" } else { "a" };
                let message = format!(
                    "{a} {kind} is called `{}` now, so a save could mean either",
                    name.text
                );
                self.error(
                    "name-clash",
                    name.span,
                    message,
                    "give that one another name, or remove this `formerly`",
                );
            }
        }
        self.number_off(
            &format!("former {kind}"),
            all,
            |(_, name)| name,
            |at| id(all[at as usize].0),
        )
    }

    pub(super) fn repeated(&mut self, kind: &str, name: &Name, first: Span) {
        let message = format!("another {kind} is already called `{}`", name.text);
        let error = Diagnostic::error(
            "repeated-id",
            name.span,
            message,
            "rename one of them, or remove it",
        );
        self.diagnostics.push(error.see(first, "the first is here"));
    }

    pub(super) fn card_named(&mut self, name: &Name) -> Option<CardId> {
        let found = self.deck.names.cards.get(&*name.text).copied();
        if found.is_none()
            && let Some(first) = self.history.first_copy(&name.text)
        {
            let message = format!("`{}` is written `for` several entities", name.text);
            let hint = format!("name one of its cards, such as `{}`", self.deck.card(first).name);
            self.error("unknown-name", name.span, message, hint);
        } else if found.is_none() {
            let advice = match self.deck.names.endings.contains_key(&*name.text) {
                true => format!("that is an ending: write `end: {}`", name.text),
                false if self.model.chapters.iter().any(|it| it.id.text == name.text) => {
                    "that is a chapter, which begins when the one before it is over; to move the story on, report an objective, as in `progress(rope) += 1`".into()
                }
                false => "add a card with that id".into(),
            };
            let cards = std::mem::take(&mut self.deck.cards);
            self.unknown("card", name, cards.iter().map(|card| &*card.name), &advice);
            self.deck.cards = cards;
        }
        found
    }

    pub(super) fn ending_named(&mut self, name: &Name) -> Option<EndingId> {
        let found = self.deck.names.endings.get(&*name.text).copied();
        if found.is_none() {
            let advice = match &*name.text {
                "true" | "yes" => {
                    "name the ending, as in `end: won`, and list it under `endings`".into()
                }
                id => format!("add `{{id: {id}}}` to `endings`"),
            };
            self.unknown(
                "ending",
                name,
                self.model.endings.iter().map(|ending| &*ending.id.text),
                &advice,
            );
        }
        found
    }

    pub(super) fn pile_named(&mut self, name: &Name) -> Option<PileId> {
        let found = self.deck.names.piles.get(&*name.text).copied();
        if found.is_none() {
            let advice = format!("declare it under `piles`, as in `{}: {{hand: 1}}`", name.text);
            let known = self.model.piles.iter().map(|pile| &*pile.id.text).chain(["none"]);
            self.unknown("pile", name, known, &advice);
        }
        found
    }

    pub(super) fn quality(&self, name: &str) -> Option<Slot> {
        self.deck.names.qualities.get(name).map(|id| id.0)
    }

    pub(super) fn unknown_quality(&mut self, name: &str, span: Span) {
        let model = self.model;
        if let Some((call @ ("picked" | "progress"), id)) =
            name.strip_suffix(')').and_then(|it| it.split_once('('))
        {
            let own = model.qualities.iter().map(|quality| &*quality.name.text);
            let known = own
                .filter_map(|name| name.strip_prefix(call)?.strip_prefix('(')?.strip_suffix(')'));
            let kind = if call == "picked" { "choice beat" } else { "objective beat" };
            return self.unknown(
                kind,
                &Name::new(id, span),
                known,
                "use the `id` of one in a chapter",
            );
        }
        if self.unknown_field(name, span).is_some() {
            return;
        }
        if self.deck.story.entity_ids.contains_key(name) {
            let message = format!("`{name}` is an entity, not a quality");
            let hint = format!("name one of its fields, as in `{name}.trust`");
            return self.error("unknown-name", span, message, hint);
        }
        if self.knobs.contains_key(name) {
            let message = format!("`{name}` is a knob, not a quality");
            let hint = "a knob stands where a number does, with no quotes";
            return self.error("unknown-name", span, message, hint);
        }
        if let Some(&owner) = self.value_owners.get(name) {
            let owner = &model.qualities[owner as usize].name.text;
            let message = format!("`{name}` is a value of `{owner}`, not a quality");
            return self.error(
                "unknown-name",
                span,
                message,
                format!("use it beside that, as in `{owner} == {name}`"),
            );
        }
        let known = model
            .qualities
            .iter()
            .filter(|quality| !quality.hidden || &*quality.name.text == "chapter")
            .map(|quality| &*quality.name.text);
        // `hit-points` reads as a subtraction, and fails on its first word.
        let is_its_start = |whole: &&str| {
            whole.strip_prefix(name).is_some_and(|rest| rest.starts_with(['-', ' ']))
        };
        let is_respelt =
            |whole: &&str| whole.len() == name.len() && whole.replace(['-', ' '], "_") == name;
        if let Some(whole) = known.clone().take(self.guesses).find(is_respelt) {
            self.guesses = self.guesses.saturating_sub(model.qualities.len());
            let message = format!("there is no quality called `{name}`");
            let hint =
                format!("declare `{whole}` as `{name}`, or write \"{whole}\" here in quotes");
            return self.error("unknown-name", span, message, hint);
        }
        let advice = match (name, known.clone().take(self.guesses).find(is_its_start)) {
            (_, Some(whole)) => format!("if you mean `{whole}`, put it in quotes"),
            ("yes" | "on", _) => "write `true`".into(),
            ("no" | "off", _) => "write `false`".into(),
            ("always", _) => "write `true`, or leave the condition out".into(),
            ("chance" | "random", _) => "for odds of 25%, write `chance(0.25)`".into(),
            ("end" | "next", _) => format!("write `{name}: …` as a key beside `do`"),
            _ if name.contains(['<', '>', '=']) => "take away the quotation marks around it".into(),
            _ if let Some(roll) = as_dice(name) => format!("to roll dice, write `{roll}`"),
            _ if self.deck.names.cards.contains_key(name) => {
                format!(
                    "that is a card: write `played({name})`, or declare a quality under `qualities`"
                )
            }
            _ => format!("declare it under `qualities`, as in `{name}: 0`"),
        };
        let entities = model.entities.iter().map(|entity| &*entity.id.text);
        let knobs = model.knobs.iter().map(|knob| &*knob.name.text);
        self.unknown(
            if model.knobs.is_empty() { "quality" } else { "quality or knob" },
            &Name::new(name, span),
            known.chain(["turn"]).chain(entities).chain(knobs),
            &advice,
        );
    }

    pub(super) fn unknown<'a>(
        &mut self,
        kind: &str,
        name: &Name,
        known: impl Iterator<Item = &'a str>,
        advice: &str,
    ) {
        let hint = self.guess(&name.text, known).unwrap_or_else(|| advice.into());
        self.error(
            "unknown-name",
            name.span,
            format!("there is no {kind} called `{}`", name.text),
            hint,
        );
    }

    /// The budget keeps a large deck with many wrong names from taking quadratic time.
    pub(super) fn guess<'a>(
        &mut self,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Option<String> {
        let known = known.take(self.guesses).inspect(|_| self.guesses -= 1);
        nearest(name, known).map(|near| format!("did you mean `{near}`?"))
    }
}

/// What `d6` or `2d6` means.
fn as_dice(name: &str) -> Option<String> {
    let (count, sides) = name.split_once(['d', 'D'])?;
    let count =
        if count.is_empty() { 1 } else { count.parse().ok().filter(|it| (1..=6).contains(it))? };
    Some(vec![format!("random(1, {})", sides.parse::<u32>().ok()?); count].join(" + "))
}
