//! Compiles piles and menus into pools of ranked entries.

use std::sync::Arc;

use super::Compiler;
use super::expr::Dice;
use crate::CardId;
use crate::deck::{Branch, Entry, Pile, Pool, PoolId, URGENT, rank};
use crate::expr::{NodeId, Stretch};
use crate::model::{self, Draw, Expr, ExprKind, Salience, Selection};
use crate::play::salt;

/// The terms on which something is dealt, before its pool ranks it.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) when: NodeId,
    pub(super) needs: NodeId,
    weight: NodeId,
    priority: NodeId,
    specificity: u32,
    urgent: bool,
    fallback: bool,
    card: Option<CardId>,
    branch: Branch,
}

const PLAIN: Terms = Terms {
    when: NodeId::ONE,
    needs: NodeId::ONE,
    weight: NodeId::ONE,
    priority: NodeId::ZERO,
    specificity: 0,
    urgent: false,
    fallback: false,
    card: None,
    branch: Branch::None,
};

impl Compiler<'_> {
    pub(super) fn card_terms(&mut self, card: &model::Card) -> Terms {
        let terms = Terms { urgent: card.urgent, ..PLAIN };
        self.refine(terms, Dice::Chance(0), [&card.when, &card.needs, &card.weight, &card.priority])
    }

    pub(super) fn branch_terms(
        &mut self,
        branch: &model::Branch,
        card: Option<CardId>,
        picked: Branch,
    ) -> Terms {
        let card = card.filter(|_| !branch.fallback && !branch.is_link);
        let inherited = card.map_or(PLAIN, |card| self.offers[card.index()]);
        let mut terms = Terms { card, branch: picked, fallback: branch.fallback, ..inherited };
        if branch.is_held {
            (terms.when, terms.needs) = (NodeId::ONE, NodeId::ONE);
        }
        let given = [&branch.when, &branch.needs, &branch.weight, &branch.priority];
        let mut terms = self.refine(terms, Dice::None, given);
        // The first test that fails gets the blame, and a card's own is why it is never held.
        if branch.is_held {
            terms.when = self.both(inherited.when, terms.when);
        }
        terms
    }

    /// A pool that is never selected from. Its entries are fallbacks, which no index follows.
    pub(super) fn told_pool(&mut self, contenders: &[model::Contender]) -> PoolId {
        let mut terms = |it: &model::Contender| Terms {
            card: self.card_named(&it.card),
            when: self.condition(&it.when, Dice::None),
            needs: self.condition(&it.needs, Dice::None),
            weight: self.condition(&it.taken, Dice::None),
            priority: self.number(it.priority),
            fallback: true,
            ..PLAIN
        };
        let members = contenders.iter().map(&mut terms).collect();
        let salience = vec![Salience::Priority];
        self.pool(&Selection { salience, draw: Draw::Race, ..Selection::default() }, members, false)
    }

    fn refine(&mut self, mut terms: Terms, dice: Dice, given: [&Option<Expr>; 4]) -> Terms {
        let [when, needs, weight, priority] = given;
        if let Some(when) = when {
            let node = self.condition(when, dice);
            terms.when = self.both(node, terms.when);
            terms.specificity += specificity(when, true);
        }
        if let Some(needs) = needs {
            let node = self.condition(needs, Dice::None);
            terms.needs = self.both(node, terms.needs);
        }
        terms.weight = weight.as_ref().map_or(terms.weight, |weight| self.quantity(weight));
        terms.priority =
            priority.as_ref().map_or(terms.priority, |priority| self.quantity(priority));
        terms
    }

    pub(super) fn piles(&mut self) {
        let model = self.model;
        for (pile, cards) in model.piles.iter().zip(std::mem::take(&mut self.members)) {
            let terms = |id: CardId| Terms { card: Some(id), ..self.offers[id.index()] };
            let members = cards.into_iter().map(terms).collect();
            let compiled = Pile {
                name: Arc::from(&*pile.id.text),
                span: pile.id.span,
                salt: salt("pile", &pile.id.text),
                when: pile
                    .when
                    .as_ref()
                    .map_or(NodeId::ONE, |when| self.condition(when, Dice::None)),
                // The top card of a pile that plays itself must be drawn, however many are dealt.
                pool: self.pool(&pile.selection, members, pile.auto || pile.keep.is_some()),
                keep: pile.keep,
                auto: pile.auto,
            };
            self.deck.piles.push(compiled);
        }
    }

    pub(super) fn pool(
        &mut self,
        selection: &Selection,
        mut members: Vec<Terms>,
        always_draws: bool,
    ) -> PoolId {
        let deck = &mut self.deck;
        let shifts = shifts(&selection.salience);
        let shift_of =
            |key: Salience| shifts.iter().find(|(found, _)| *found == key).map(|&(_, shift)| shift);
        // A sort would ask for room to match.
        if !members.is_sorted_by_key(|terms| terms.fallback) {
            members.sort_by_key(|terms| terms.fallback);
        }
        deck.entries.reserve(members.len());
        let start = deck.entries.len();
        let dealt = members.partition_point(|terms| !terms.fallback);
        for (written, terms) in (0..).zip(&members) {
            let priority = deck.arena.fixed(terms.priority);
            let keys = shifts.iter().map(|&(key, shift)| match key {
                Salience::Priority => priority.map_or(0, rank::priority) << shift,
                Salience::Specificity => rank::specificity(terms.specificity) << shift,
                Salience::Freshness => 0,
                Salience::Order => rank::order(written) << shift,
            });
            deck.entries.push(Entry {
                rank: keys.fold(if terms.urgent { URGENT } else { 0 }, |rank, key| rank | key),
                when: terms.when,
                needs: terms.needs,
                weight: terms.weight,
                priority: (priority.is_none() && shift_of(Salience::Priority).is_some())
                    .then_some(terms.priority),
                card: terms.card,
                branch: terms.branch,
                written,
                rolls: false,
            });
        }

        let entries = &deck.entries[start..start + dealt];
        let hand = selection.hand.unwrap_or(u32::MAX);
        let as_written = selection.draw == Draw::Race || selection.hand.is_none() && !always_draws;
        let freshness_shift = shift_of(Salience::Freshness);
        let one_rank = freshness_shift.is_none()
            && entries
                .iter()
                .all(|entry| entry.rank == entries[0].rank && entry.priority.is_none());
        let has_order = |entry: &Entry| matches!(entry.branch, Branch::Choice(id) if deck.choices[id.index()].order != 0);
        let pool = Pool {
            entries: Stretch::new(start, start + dealt),
            fallbacks: Stretch::new(start + dealt, deck.entries.len()),
            hand,
            enough: selection.enough.unwrap_or(u32::MAX),
            draw: selection.draw,
            as_written,
            takes_all: as_written && one_rank && dealt <= hand as usize,
            is_plain: false,
            reorders: entries.iter().any(has_order),
            priority_shift: shift_of(Salience::Priority),
            freshness_shift,
            rack: None,
        };
        deck.pools.push(pool);
        deck.pools.len() as PoolId - 1
    }
}

/// Where each key goes in a rank. A repeated key, or one after `order`, can decide nothing.
fn shifts(salience: &[Salience]) -> Vec<(Salience, u8)> {
    let mut shifts: Vec<(Salience, u8)> = Vec::new();
    for &key in salience {
        if shifts.iter().all(|&(used, _)| used != key && used != Salience::Order) {
            shifts.push((key, shifts.last().map_or(127, |&(_, shift)| shift) - rank::width(key)));
        }
    }
    shifts
}

/// The fewest tests that must pass for `when` to be `wanted`.
fn specificity(when: &Expr, wanted: bool) -> u32 {
    match (&when.kind, wanted) {
        (ExprKind::Not(inner), _) => specificity(inner, !wanted),
        (ExprKind::All(parts), true) | (ExprKind::Any(parts), false) => {
            parts.iter().map(|part| specificity(part, wanted)).sum()
        }
        (ExprKind::All(parts) | ExprKind::Any(parts), _) => {
            parts.iter().map(|part| specificity(part, wanted)).min().unwrap_or(0)
        }
        (ExprKind::Flag(_) | ExprKind::Number(_), _) => 0,
        _ => 1,
    }
}
