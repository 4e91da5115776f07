//! Whether a card is in the deck and at what priority, and the macros that change that.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Arith, Compare, Expr, ExprKind, Name, Subject};

use super::value::Val;
use super::{Card, Lower};
use crate::twine::build::{self, literal};
use crate::twine::quirk;
use crate::twine::terms::{IMPORTANT, Status, URGENT};

impl Lower<'_> {
    fn status_flag(&mut self, card: &Card, least: Status) -> String {
        let name = match least {
            Status::Sticky => format!("(stickiness of {})", card.title),
            _ => format!("(place of {} in the deck)", card.title),
        };
        self.kept(&name, card.terms.status >= least, card.span);
        name
    }

    /// Whether a card is in the deck.
    pub(super) fn in_deck(&mut self, card: &Card) -> Expr {
        let span = card.span;
        if self.facts.shapes.tracked.contains(&card.title) {
            let flag = self.status_flag(card, Status::SingleUse);
            self.touched.push((flag.as_str().into(), false));
            return build::boolean(build::name(&flag, span));
        }
        match (card.terms.status, card.number) {
            (Status::SingleUse, _) if self.showing.contains(&card.title) => literal(true, span),
            (Status::SingleUse, Some(number))
                if self.page != Some(number) || self.sharers.is_some() =>
            {
                self.touched.push((format!("(plays of {})", card.title).into(), false));
                let plays =
                    ExprKind::Played(Box::new(Subject::Card(Name::new(&*card.title, span))));
                build::against(Expr::new(plays, span), Compare::Equal, 0.0)
            }
            (status, _) => literal(status == Status::Sticky, span),
        }
    }

    /// A card's play is counted before the library discards it, so in between its plays cannot say.
    pub(super) fn note_still_in_deck(&mut self, card: &Card) {
        if card.terms.status == Status::SingleUse && self.showing.contains(&card.title) {
            self.facts.shapes.tracked.insert(card.title.clone());
        }
    }

    pub(super) fn has_status(&mut self, card: &Card, least: Status) -> Expr {
        self.note_still_in_deck(card);
        match least {
            Status::Sticky if self.facts.shapes.tracked.contains(&card.title) => {
                build::boolean(build::name(&self.status_flag(card, least), card.span))
            }
            Status::Sticky => literal(card.terms.status == least, card.span),
            _ => self.in_deck(card),
        }
    }

    fn set_status(&mut self, card: &Card, is_in: Expr, is_sticky: Option<Expr>) {
        self.facts.shapes.tracked.insert(card.title.clone());
        for (least, value) in [(Status::SingleUse, Some(is_in)), (Status::Sticky, is_sticky)] {
            let flag = self.status_flag(card, least);
            self.touched.push((flag.as_str().into(), true));
            value.into_iter().for_each(|it| self.set(&flag, it));
        }
    }

    /// Takes a card out of the deck, unless it is sticky.
    pub(super) fn discard(&mut self, card: &Card) {
        if self.facts.shapes.tracked.contains(&card.title) {
            let stays = self.has_status(card, Status::Sticky);
            self.set_status(card, stays, None);
        }
    }

    pub(super) fn priority(&mut self, card: &Card) -> Expr {
        match self.facts.shapes.reranked.contains(&card.title) {
            true => {
                self.kept(&format!("(priority of {})", card.title), card.terms.priority, card.span)
            }
            false => literal(card.terms.priority, card.span),
        }
    }

    pub(super) fn add_card(&mut self, title: Val, is_sticky: Val, span: Span) {
        let is_sticky = self.truth(is_sticky, span);
        self.with_card(title, span, |this, card| {
            if card.terms.status == Status::Sticky && build::settled(&is_sticky) == Some(false) {
                let message = format!("this makes the sticky card `{}` single-use", card.title);
                this.warn(quirk(span, message, "to keep it sticky, add `true` after its title"));
            }
            this.set_status(card, literal(true, span), Some(is_sticky.clone()));
        });
    }

    pub(super) fn remove_card(&mut self, title: Val, always: Val, span: Span) {
        if always.constant() == Some(0.into()) {
            self.warn(quirk(
                span,
                "this removes even a sticky card, since 0 is not `false`",
                "write `false`",
            ));
        }
        let spares_sticky = build::same(self.plain(always, span), &false.into());
        self.with_card(title, span, |this, card| {
            // The library's own `content` ends so, and a card's play has seen to that.
            if build::settled(&spares_sticky) == Some(true)
                && this.showing.last() == Some(&card.title)
            {
                return this.discard(card);
            }
            let stays =
                build::all([spares_sticky.clone(), this.has_status(card, Status::Sticky)], span);
            this.set_status(card, stays.clone(), Some(stays));
        });
    }

    pub(super) fn rerank(&mut self, title: Val, level: Val, span: Span) {
        const LEVELS: [(&str, f64); 3] =
            [("normal", 0.0), ("important", IMPORTANT), ("urgent", URGENT)];
        if level.text().is_some_and(|level| LEVELS.iter().all(|it| it.0 != level)) {
            let message = "TinyQBN never deals a card with this priority";
            self.warn(quirk(span, message, "write \"normal\", \"important\" or \"urgent\""));
        }
        let level = self.plain(level, span);
        let ranks = LEVELS.map(|(name, rank)| {
            build::arith(
                Arith::Multiply,
                build::same(level.clone(), &name.into()),
                literal(rank + 1.0, span),
            )
        });
        let rank = build::sum(ranks.into_iter().chain([literal(-1, span)]), span);
        self.with_card(title, span, |this, card| {
            this.facts.shapes.reranked.insert(card.title.clone());
            if let ExprKind::Name(quality) = this.priority(card).kind {
                this.touched.push(((*quality).into(), true));
                this.set(&quality, rank.clone());
            }
        });
    }
}
