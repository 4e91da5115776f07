//! Reads the deck's lists: `cards`, `endings` and `objectives`.

use rustc_hash::FxHashSet;
use storydeck_engine::internal::model::{Card, Ending, Expr, Name, Objective};

use super::fields::Fields;
use super::{MAIN_PILE, MAX_CARDS, Reader, keys, piles, typed};
use crate::tree::{Node, Shape};

/// Conditions spell a tag with its `#`, so writers do elsewhere too.
pub(super) fn strip_hash(tag: &mut Name) {
    if let Some(bare) = tag.text.strip_prefix('#').filter(|bare| !bare.is_empty()) {
        tag.text = bare.into();
    }
}

impl<'a> Reader<'a> {
    /// Only one card at a time is a tree, and only a few are unpacked in the model.
    pub(super) fn cards(&mut self, node: Node<'a>, key: &str) {
        let packed = self.lists.remove(&node.bytes().start).unwrap_or_default();
        let items = match node.shape {
            Shape::List(items) => items,
            _ => self.items(&node, key, &keys::CARD).iter().map(|_| node.clone()).collect(),
        };
        let room = MAX_CARDS.saturating_sub(self.model.cards.len());
        let (fits, text) = (packed.len() + items.len() <= room, self.source.text);
        let mut places = 0..;
        let mut read = |item: Node<'a>| match places.next() {
            _ if fits => self.listed_card(item, key == "nodes"),
            Some(place) if place == room => {
                let message = "this deck has more than 4,000,000 cards";
                self.error("limit", self.span(&item), message, "split it into several decks");
                self.is_whole = false;
            }
            _ => {}
        };
        packed.each(text, &mut read);
        items.into_iter().for_each(read);
    }

    fn listed_card(&mut self, item: Node<'a>, is_node: bool) {
        if is_node || typed::is_typed(&item) {
            self.put_off_card(item, is_node);
        } else if let Some(card) = self.card(&item, false) {
            self.model.cards.push(card);
        }
    }

    /// A card with no type.
    pub(super) fn card(&mut self, node: &Node, is_node: bool) -> Option<Card> {
        let Some(fields) = self.fields(node, &keys::CARD) else {
            self.is_whole &= node.is_null();
            return None;
        };
        let card = self.card_head(&fields, is_node);
        Some(Card { body: self.body(&fields, 0), ..card })
    }

    /// All of a card but its body. One under `nodes` is by default sticky, and in no pile.
    pub(super) fn card_head(&mut self, fields: &Fields, is_node: bool) -> Card {
        let id = self.id(fields);
        let pile = match fields.get("pile").and_then(|pile| self.name(pile, "pile")) {
            Some(pile) => (!piles::is_none(&pile.text)).then_some(pile),
            None => (!is_node).then(|| Name::new(MAIN_PILE, id.span)),
        };
        let is_sticky = self.flag(fields, "sticky").unwrap_or(is_node && !fields.has("plays"));
        if is_sticky {
            let hint = "a sticky card can be played any number of times; remove one of the two";
            self.apart(fields, "sticky", "plays", hint);
        }
        let mut count = |key, least| self.count(fields.get(key)?, key, least);
        let (plays, cooldown) = (count("plays", 1), count("cooldown", 0));
        Card {
            id,
            title: self.text(fields, "title"),
            tags: self.tags(fields),
            pile,
            when: self.condition(fields, "when"),
            needs: self.condition(fields, "needs"),
            priority: fields.get("priority").and_then(|node| self.expr(node, "priority")),
            weight: fields.get("weight").and_then(|node| self.expr(node, "weight")),
            urgent: self.flag(fields, "urgent") == Some(true),
            plays: (!is_sticky).then_some(plays.unwrap_or(1)),
            cooldown: cooldown.unwrap_or(0),
            minutes: fields.get("minutes").and_then(|node| self.minutes(node)),
            data: self.data(fields),
            formerly: self.formerly(fields).into(),
            ..Card::default()
        }
    }

    /// The names that saves may know a card or a quality by.
    pub(super) fn formerly(&mut self, fields: &Fields) -> Vec<Name> {
        fields.get("formerly").map_or_else(Vec::new, |node| self.names(node, "formerly"))
    }

    pub(super) fn tags(&mut self, fields: &Fields) -> Vec<Name> {
        let mut tags = fields.get("tags").map_or_else(Vec::new, |node| self.names(node, "tags"));
        tags.iter_mut().for_each(strip_hash);
        if tags.len() > 1 {
            let mut seen = FxHashSet::default();
            tags.retain(|tag| seen.insert(tag.text.clone()));
        }
        tags
    }

    pub(super) fn endings(&mut self, node: &Node) {
        for item in self.items(node, "endings", &keys::ENDING) {
            // Beside a story, a scene's id says it all.
            let is_scene = self.is_beside && item.text().is_some() && !item.is_null();
            let fields = if is_scene { None } else { self.fields(item, &keys::ENDING) };
            let ending = match fields {
                Some(fields) => Ending {
                    id: self.id(&fields),
                    text: self.text(&fields, "text"),
                    when: self.condition(&fields, "when"),
                    is_bad: self.flag(&fields, "bad") == Some(true),
                    window: self.window(&fields),
                },
                // A word on its own was surely meant as the id.
                None => match item.text().filter(|_| !item.is_null()) {
                    Some(id) => Ending { id: Name::new(id, self.span(item)), ..Ending::default() },
                    None => continue,
                },
            };
            self.model.endings.push(ending);
        }
    }

    pub(super) fn objectives(&mut self, node: &Node) {
        for item in self.items(node, "objectives", &keys::OBJECTIVE) {
            let Some(fields) = self.fields(item, &keys::OBJECTIVE) else {
                continue;
            };
            let id = self.id(&fields);
            let progress =
                self.required(&fields, "progress").and_then(|node| self.expr(node, "progress"));
            let objective = Objective {
                text: self.text(&fields, "text"),
                progress: progress.unwrap_or(Expr::number(0.0, id.span)),
                target: fields
                    .get("target")
                    .and_then(|node| self.number(node, "target"))
                    .unwrap_or(1.0),
                window: self.window(&fields),
                id,
            };
            self.model.objectives.push(objective);
        }
    }
}
