//! Compiles text.

use super::Compiler;
use super::expr::Dice;
use crate::deck::{Piece, TextId};
use crate::model::{ExprKind, Part, Text};

impl Compiler<'_> {
    pub(super) fn text(&mut self, text: &Text) -> TextId {
        let pieces = self.pieces(text);
        let id = self.deck.texts.len() as TextId;
        self.deck.texts.push(pieces);
        if let Some(&Part::Line(line)) = text.0.last() {
            self.lines.push((id, line, self.is_in_name));
        }
        id
    }

    pub(super) fn pieces(&mut self, text: &Text) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(text.0.len());
        pieces.extend(text.0.iter().filter_map(|part| self.piece(part)));
        pieces
    }

    fn piece(&mut self, part: &Part) -> Option<Piece> {
        Some(match part {
            Part::Line(_) => return None,
            Part::Words(words) => Piece::Words(words.clone()),
            Part::Value(expr)
                if let ExprKind::Name(name) = &expr.kind
                    && let Some(piece) = self.mention(name, expr.span) =>
            {
                piece
            }
            Part::Value(expr) => {
                let typed = self.typed(expr, Dice::None);
                Piece::Value(self.as_value(typed))
            }
            Part::Cases(cases, otherwise) => {
                let cases = cases
                    .iter()
                    .map(|(when, text)| (self.condition(when, Dice::None), self.pieces(text)));
                Piece::Cases(cases.collect(), self.pieces(otherwise))
            }
            Part::Variants(variation, texts) => {
                Piece::Variants(*variation, texts.iter().map(|text| self.pieces(text)).collect())
            }
        })
    }
}
