//! Gives each test on history a slot, so that the index treats it like any quality.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Compiler;
use super::expr::{Typed, WRONG};
use crate::CardId;
use crate::deck::Meaning;
use crate::expr::{Slot, Stretch};
use crate::model::{Compare, Expr, ExprKind, Name, Subject};

#[derive(Default)]
pub(super) struct History {
    tagged: FxHashMap<Arc<str>, Vec<CardId>>,
    /// Tags in the order first used, so that hints do not depend on a hash.
    tags: Vec<Arc<str>>,
    slots: FxHashMap<Meaning, Slot>,
    moved_by: Vec<(CardId, Slot)>,
    /// Each `chose`, to be linked once every choice is known. With no card it asks for the latest.
    asked: Vec<(Option<CardId>, Name, Slot)>,
    /// The places at which choices are offered: a card, and the choices that lead there.
    spots: FxHashMap<(Option<CardId>, String), u32>,
    /// Each choice's path, before repeats were told apart.
    pub(super) paths: Vec<Arc<str>>,
}

impl History {
    /// Notes that a card has a tag, and gives the one copy of its name.
    pub(super) fn tag(&mut self, card: CardId, tag: &str) -> Arc<str> {
        let known = self.tagged.get_key_value(tag).map(|(name, _)| name.clone());
        let name = known.unwrap_or_else(|| tag.into());
        let cards = self.tagged.entry(name.clone()).or_default();
        if cards.is_empty() {
            self.tags.push(name.clone());
        }
        if cards.last() != Some(&card) {
            cards.push(card);
        }
        name
    }

    /// The first of the cards that a `for` made of the one with this id. All have the tag `id.*`.
    pub(super) fn first_copy(&self, id: &str) -> Option<CardId> {
        self.tagged.get(&*copies_tag(id))?.first().copied()
    }

    pub(super) fn spot(&mut self, card: Option<CardId>, within: &str) -> u32 {
        let next = self.spots.len() as u32;
        *self.spots.entry((card, within.into())).or_insert(next)
    }
}

fn copies_tag(id: &str) -> String {
    format!("{}.*", id.strip_suffix(".*").unwrap_or(id))
}

impl Compiler<'_> {
    /// `played(subject)`, or `since(subject)`.
    pub(super) fn played(&mut self, subject: &Subject, since: bool) -> Typed {
        if let Subject::Card(name) = subject
            && !self.deck.names.cards.contains_key(&*name.text)
            && self.history.first_copy(&name.text).is_some()
        {
            return self.played(&Subject::Tag(Name::new(copies_tag(&name.text), name.span)), since);
        }
        let (written, card) = match subject {
            Subject::Card(name) if !self.is_only_a_tag(name) => match self.card_named(name) {
                Some(card) => (Arc::from(&*name.text), Some(card)),
                None => return WRONG,
            },
            Subject::Card(name) => {
                let message = format!("`{}` is a tag, not a card", name.text);
                self.error("unknown-name", name.span, message, format!("write `#{}`", name.text));
                return WRONG;
            }
            Subject::Tag(name) if self.tagged(name).is_empty() => return WRONG,
            Subject::Tag(name) => (format!("#{}", name.text).into(), None),
        };
        let (slot, is_new) = self.history_slot(if since {
            Meaning::Since(written)
        } else {
            Meaning::Played(written)
        });
        if is_new {
            let History { tagged, moved_by, .. } = &mut self.history;
            let cards = if let Subject::Tag(tag) = subject {
                &tagged[&*tag.text][..]
            } else {
                card.as_slice()
            };
            moved_by.extend(cards.iter().map(|&card| (card, slot)));
        }
        self.read(slot)
    }

    /// The cards with a tag. It is an error if there are none.
    pub(super) fn tagged(&mut self, tag: &Name) -> &[CardId] {
        if !self.history.tagged.contains_key(&*tag.text) {
            let tags = self.history.tags.iter().take(self.guesses).cloned().collect::<Vec<_>>();
            self.unknown(
                "tag",
                tag,
                tags.iter().map(|tag| &**tag),
                "add it to the `tags` of a card",
            );
        }
        self.history.tagged.get(&*tag.text).map_or(&[], Vec::as_slice)
    }

    fn is_only_a_tag(&self, name: &Name) -> bool {
        !self.deck.names.cards.contains_key(&*name.text)
            && self.history.tagged.contains_key(&*name.text)
    }

    pub(super) fn chose(&mut self, names: &[Name]) -> Typed {
        let (card, path) = match names {
            [choice, option]
                if !self.deck.names.cards.contains_key(&*choice.text)
                    && self.deck.story.picks.contains_key(&*choice.text) =>
            {
                let pick = ExprKind::Name(format!("picked({})", choice.text).into());
                let option = Expr::new(ExprKind::Text(option.text.clone()), option.span);
                return self.compare(Compare::Equal, &Expr::new(pick, choice.span), &option);
            }
            [card, path @ ..] if !path.is_empty() => match self.card_named(card) {
                Some(card) => (Some(card), path),
                None => return WRONG,
            },
            _ => (None, names),
        };
        let joined = |names: &[Name], with: &str| {
            names.iter().map(|name| &*name.text).collect::<Vec<_>>().join(with)
        };
        let (slot, _) = self.history_slot(Meaning::Chose(joined(names, ", ").into()));
        let span = path.iter().map(|name| name.span).reduce(|a, b| a.to(b)).unwrap_or_default();
        self.history.asked.push((card, Name::new(joined(path, "/"), span), slot));
        self.read(slot)
    }

    fn history_slot(&mut self, meaning: Meaning) -> (Slot, bool) {
        if let Some(&slot) = self.history.slots.get(&meaning) {
            return (slot, false);
        }
        let slot = self.slot(meaning.clone());
        self.history.slots.insert(meaning, slot);
        (slot, true)
    }

    /// Tells each card and choice which slots it moves.
    pub(super) fn link_history(&mut self) {
        let deck = &mut self.deck;
        self.history.moved_by.sort_unstable();
        for group in self.history.moved_by.chunk_by(|a, b| a.0 == b.0) {
            let start = deck.card_slots.len();
            deck.card_slots.extend(group.iter().map(|&(_, slot)| slot));
            deck.cards[group[0].0.index()].slots = Stretch::new(start, deck.card_slots.len());
        }

        let (asked, paths) =
            (std::mem::take(&mut self.history.asked), std::mem::take(&mut self.history.paths));
        let slots: FxHashMap<_, _> =
            asked.iter().map(|(card, name, slot)| ((*card, &*name.text), *slot)).collect();
        let mut linked = vec![false; deck.meanings.len()];
        for (choice, path) in deck.choices.iter_mut().zip(&paths) {
            choice.taken = choice.owner.and_then(|card| slots.get(&(Some(card), &**path))).copied();
            choice.latest = slots.get(&(None, &*choice.name)).copied();
            choice
                .taken
                .iter()
                .chain(&choice.latest)
                .for_each(|&slot| linked[slot as usize] = true);
        }
        for (card, name, _) in asked.iter().filter(|(.., slot)| !linked[*slot as usize]) {
            let choices = self.deck.choices.iter().zip(&paths).take(self.guesses);
            let known: Vec<_> = match card {
                Some(_) => choices
                    .filter(|(choice, _)| choice.owner == *card)
                    .map(|(_, path)| path.clone())
                    .collect(),
                None => choices.map(|(choice, _)| choice.name.clone()).collect(),
            };
            self.guesses = self.guesses.saturating_sub(paths.len());
            let kind = if card.is_some() { "choice on that card" } else { "choice" };
            self.unknown(
                kind,
                name,
                known.iter().map(|name| &**name),
                "use the `id` of one of the choices, as in `chose(card, choice)`",
            );
        }
    }
}
