//! Reads `piles`.

use storydeck_engine::internal::model::{Keep, Pile, Salience};
use storydeck_engine::internal::nearest;

use super::fields::Fields;
use super::{Reader, keys};
use crate::tree::Node;

pub(super) const SALIENCE: [(&str, Salience); 4] = [
    ("priority", Salience::Priority),
    ("specificity", Salience::Specificity),
    ("freshness", Salience::Freshness),
    ("order", Salience::Order),
];

/// Whether this is the word for a card that is in no pile.
pub(super) fn is_none(pile: &str) -> bool {
    pile.eq_ignore_ascii_case("none")
}

impl Reader<'_> {
    pub(super) fn piles(&mut self, node: &Node) {
        for (id, node) in self.named(node, "piles", "{main: {hand: 3}}") {
            if is_none(&id.text) {
                let hint =
                    "`pile: none` marks a card that is never dealt; call this pile something else";
                self.error("reserved-name", id.span, "a pile cannot be called `none`", hint);
                continue;
            }
            let mut pile = Pile::new(id);
            if !node.is_null()
                && let Some(fields) = self.fields(node, &keys::PILE)
            {
                self.pile(&fields, &mut pile);
            }
            self.model.piles.push(pile);
        }
    }

    fn pile(&mut self, fields: &Fields, pile: &mut Pile) {
        pile.when = self.condition(fields, "when");
        pile.auto = self.flag(fields, "auto") == Some(true);
        match fields.get("hand") {
            Some(hand) if hand.text().is_some_and(|hand| hand.eq_ignore_ascii_case("all")) => {
                pile.selection.hand = None;
            }
            Some(hand) => pile.selection.hand = self.count(hand, "hand", 1),
            None if pile.auto => pile.selection.hand = Some(1),
            None => {}
        }
        if let Some(node) = fields.get("salience") {
            pile.selection.salience = self.salience(node);
        }
        match self.flag(fields, "keep") {
            Some(true) if pile.auto => {
                let hint = "a pile that plays itself has no hand to hold; remove one of the two";
                self.apart(fields, "auto", "keep", hint);
            }
            Some(true) => {
                let mut count = |key, least| self.count(fields.get(key)?, key, least);
                let (refill, discards) = (count("refill", 1), count("discards", 0));
                pile.keep = Some(Keep { refill, discards: discards.unwrap_or(1) });
            }
            None if fields.has("keep") => {}
            _ => {
                self.only_with(fields, "refill", "keep: true");
                self.only_with(fields, "discards", "keep: true");
            }
        }
    }

    fn salience(&mut self, node: &Node) -> Vec<Salience> {
        let mut salience = Vec::new();
        for name in self.names(node, "salience") {
            match SALIENCE.iter().find(|(word, _)| word.eq_ignore_ascii_case(&name.text)) {
                // A key has nothing left to tell apart the second time.
                Some((_, key)) if salience.contains(key) => {}
                Some(&(_, key)) => salience.push(key),
                None => {
                    let words = SALIENCE.map(|(word, _)| word);
                    let hint = nearest(&name.text, words).map_or_else(
                        || format!("the ways are {}", words.join(", ")),
                        |near| format!("did you mean `{near}`?"),
                    );
                    let message = format!("cards cannot be ranked by `{}`", name.text);
                    self.error("bad-value", name.span, message, hint);
                }
            }
        }
        salience
    }
}
