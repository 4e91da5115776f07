//! Compiles the cards, in a pass for each aspect, so that a large deck is never unpacked whole.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::Compiler;
use crate::CardId;
use crate::deck::Card;
use crate::expr::NodeId;
use crate::model::{Aspect, Cards};
use crate::play::salt;

impl Compiler<'_> {
    /// Gives each card its place, with no more than its name and its tags.
    pub(super) fn declare_cards(&mut self, cards: &mut Cards) {
        self.deck.cards.reserve_exact(cards.len());
        self.deck.names.cards.reserve(cards.len());
        let mut former = Vec::new();
        cards.spend(Aspect::Names, |card| {
            let (id, name) = (CardId(self.deck.cards.len() as u32), Arc::from(&*card.id.text));
            match self.deck.names.cards.entry(Arc::clone(&name)) {
                Entry::Vacant(place) => _ = place.insert(id),
                Entry::Occupied(first) => {
                    let first = self.deck.cards[first.get().index()].span;
                    self.repeated("card", &card.id, first);
                }
            }
            former.extend(card.formerly.iter().map(|name| (id.0, name.clone())));
            self.deck.cards.push(Card {
                span: card.id.span,
                salt: salt("card", &name),
                body: 0,
                leave: None,
                plays: None,
                cooldown: 0,
                when: NodeId::ONE,
                needs: NodeId::ONE,
                urgent: false,
                is_called: self.routines.contains_key(&name),
                pile: None,
                slots: Default::default(),
                title: None,
                tags: card.tags.iter().map(|tag| self.history.tag(id, &tag.text)).collect(),
                shown: Default::default(),
                data: None,
                name,
            });
        });
        let former = Vec::from_iter(former.iter().map(|(at, name)| (*at, name)));
        self.deck.names.former_cards = self.former_among("card", &former, CardId);
    }

    pub(super) fn cards(&mut self, mut cards: Cards) {
        // A menu may deal any card, so all their terms come before any body.
        self.offers.reserve_exact(cards.len());
        self.deck.condition_spans.reserve_exact(cards.len());
        cards.spend(Aspect::Terms, |card| {
            let terms = self.card_terms(card);
            let compiled = &mut self.deck.cards[self.offers.len()];
            (compiled.when, compiled.needs, compiled.urgent) =
                (terms.when, terms.needs, card.urgent);
            self.offers.push(terms);
            let spans = [&card.when, &card.needs].map(|it| it.as_ref().map(|it| it.span));
            self.deck.condition_spans.push(spans);
        });

        self.members = vec![Vec::new(); self.model.piles.len()];
        let mut id = CardId(0);
        cards.spend(Aspect::Rest, |card| {
            let (body, shown) = self.body(Some(id), &card.body, self.deck.card(id).span);
            let leave = self.effects(&card.leave);
            let title = card.title.as_ref().map(|title| self.text(title));
            let compiled = &mut self.deck.cards[id.index()];
            (compiled.body, compiled.shown, compiled.leave) = (body, shown, leave);
            (compiled.plays, compiled.cooldown) = (card.plays, card.cooldown);
            (compiled.title, compiled.data) = (title, card.data.clone());
            self.deck.minutes.extend(card.minutes.map(|minutes| (id, minutes)));
            if let Some(pile) = card.pile.as_ref().and_then(|pile| self.pile_named(pile)) {
                self.members[pile.index()].push(id);
            }
            id.0 += 1;
        });
    }
}
