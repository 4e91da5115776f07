//! Works text out. It changes nothing, so the simulator skips it.

use std::fmt::Write;

use super::dice::{Dice, salt};
use super::machine::Machine;
use super::state::State;
use super::{Event, Host};
use crate::deck::story::Content;
use crate::deck::{Compiled, Piece, TextId};
use crate::expr::{Eval, Node};
use crate::model::{Named, Variation};
use crate::{CardId, ChoiceId, Mention, RichText};

const TEXT: u64 = salt("deck", "text");

impl<H: Host> Machine<'_, H> {
    #[inline]
    pub(super) fn show_text(&mut self, text: TextId) {
        self.host.shown(text);
        if H::LISTENS {
            let card = self.state.current;
            let words = self.state.render(
                self.deck,
                text,
                card,
                card.map_or(1, |card| self.state.plays_of(card)),
            );
            self.tell(|| Event::Text(words));
        }
    }
}

impl State {
    /// The text as it reads at the `play`th play of `card`, counting from 1.
    pub(super) fn render(
        &self,
        deck: &Compiled,
        text: TextId,
        card: Option<CardId>,
        play: u32,
    ) -> String {
        self.rich_text(deck, text, self.turn_dice, card, play).text
    }

    /// A choice's own label, or else its id.
    pub(super) fn label(&self, deck: &Compiled, choice: ChoiceId) -> String {
        let choice = &deck.choices[choice.index()];
        let play = choice.owner.map_or(1, |card| self.plays_of(card));
        choice.label.map_or_else(
            || self.name(deck, Named::Choice(&choice.name), &choice.name),
            |it| self.render(deck, it, choice.owner, play),
        )
    }

    /// A name has the same dice in every turn, so that it does not change as the player reads.
    pub(super) fn entity_name(&self, deck: &Compiled, entity: u32) -> String {
        let entity = &deck.story.entities[entity as usize];
        let name = entity.name.map(|name| self.rich_text(deck, name, Dice::default(), None, 1));
        name.map_or_else(
            || self.name(deck, Named::Entity(&entity.id), &entity.id),
            |name| name.text,
        )
    }

    /// The same as [`render`](Self::render), in the turn that had these dice, and with its mentions.
    pub(super) fn rich_text(
        &self,
        deck: &Compiled,
        text: TextId,
        turn_dice: Dice,
        card: Option<CardId>,
        play: u32,
    ) -> RichText {
        let pieces = &deck.texts[text as usize];
        let dice = turn_dice
            .branch(wording(pieces), 0)
            .branch(card.map_or(0, |card| deck.card(card).salt), play);
        let mut writer = Writer {
            deck,
            state: self,
            mentions: Vec::new(),
            eval: Eval::new(deck, &self.values),
            dice,
            play: play.saturating_sub(1) as usize,
            words: String::new(),
            is_quoting: false,
        };
        // The dice are those of the deck's own words, so each language falls on the same variant.
        writer.text(text);
        RichText { text: writer.words, mentions: writer.mentions }
    }
}

/// Keys a text's dice by its words, so that two texts of one card do not always vary in step.
fn wording(pieces: &[Piece]) -> u64 {
    let mix = |key: u64, part: u64| key.rotate_left(7).wrapping_add(part);
    pieces.iter().fold(TEXT, |key, piece| match piece {
        Piece::Words(words) => mix(key, salt("words", words)),
        Piece::Value(_) | Piece::Mention(_) | Piece::Quote(..) => key,
        Piece::Cases(cases, otherwise) => cases
            .iter()
            .map(|(_, text)| text)
            .chain([otherwise])
            .map(|it| wording(it))
            .fold(key, mix),
        Piece::Variants(_, variants) => variants.iter().map(|it| wording(it)).fold(key, mix),
    })
}

struct Writer<'a> {
    deck: &'a Compiled,
    state: &'a State,
    mentions: Vec<Mention>,
    eval: Eval<'a>,
    dice: Dice,
    /// Counting from 0.
    play: usize,
    words: String,
    is_quoting: bool,
}

impl Writer<'_> {
    fn text(&mut self, text: TextId) {
        let deck = self.deck;
        let translated = deck.languages.get(self.state.language).and_then(|it| it.texts.get(&text));
        self.pieces(translated.unwrap_or(&deck.texts[text as usize]));
    }

    fn pieces(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            match piece {
                Piece::Words(words) => self.words.push_str(words),
                Piece::Mention(at) => {
                    let (entity, start) =
                        (&self.deck.story.entities[*at as usize], self.words.len());
                    self.words.push_str(&self.state.entity_name(self.deck, *at));
                    let (id, kind) = (entity.id.to_string(), entity.kind.to_string());
                    self.mentions.push(Mention { bytes: start..self.words.len(), id, kind });
                }
                // Only a translation can quote within a quotation, which might never end.
                Piece::Quote(..) if self.is_quoting => self.words.push('?'),
                Piece::Quote(at, code) => {
                    let fields = &self.deck.story.entities[*at as usize].fields;
                    if let Some(&(_, Content::Text(text))) = fields.iter().find(|it| it.0 == *code)
                    {
                        self.is_quoting = true;
                        self.text(text);
                        self.is_quoting = false;
                    }
                }
                Piece::Value(node) => {
                    // Text cannot fail a run, or a game and the simulator would disagree.
                    let value = self.eval.value(*node).unwrap_or_else(|_| "?".into());
                    let slot = match self.deck.arena.node(*node) {
                        Node::NameIn(_, place) => self.deck.arena.node(place).slot(),
                        other => other.slot(),
                    };
                    let _ = write!(self.words, "{}", self.state.shown(self.deck, slot, value));
                }
                Piece::Cases(cases, otherwise) => {
                    let case = cases.iter().find(|(when, _)| self.eval.holds(*when) == Ok(true));
                    self.pieces(case.map_or(otherwise, |(_, pieces)| pieces));
                }
                Piece::Variants(_, variants) if variants.is_empty() => {}
                Piece::Variants(variation, variants) => {
                    let at = match variation {
                        Variation::Random => self.dice.below(variants.len() as u64) as usize,
                        Variation::InOrder => self.play.min(variants.len() - 1),
                        Variation::Cycle => self.play % variants.len(),
                    };
                    self.pieces(&variants[at]);
                }
            }
        }
    }
}
