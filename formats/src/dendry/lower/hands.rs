//! Turns a hand into a menu of its decks, its held cards and its pinned cards.
//!
//! What a hand holds is one hidden flag for each card that its decks can give. A draw sets one,
//! and runs the hand's body again, which then skips all that entering the scene does.

use rustc_hash::FxHashSet;
use storydeck_engine::internal::model::{
    Arith, Branch, Compare, Draw, Expr, Kind, Menu, Name, Routine, Selection, Step,
};

use super::listed::{Entry, List, count_by};
use super::{BranchIds, Lowering};
use crate::dendry::ids::Target;
use crate::dendry::scene::{Linked, Roles};
use crate::dendry::tree;

/// One hand, as it is built up.
struct Hand<'a> {
    id: &'a Name,
    /// How many cards it holds, and the most that it may.
    size: Option<(Name, u32)>,
    /// Set from a draw until the hand is shown again.
    has_drawn: Name,
    /// Each card that it can hold, with its flag and the option that first names it.
    cards: Vec<(usize, Name, Entry<'a>)>,
    known: FxHashSet<usize>,
    /// The trial draws, made whenever it is shown.
    trials: Vec<Step>,
}

impl Hand<'_> {
    fn has_room(&self) -> Option<Expr> {
        self.size.as_ref().map(|(size, most)| tree::test(size, Compare::Below, (*most).into()))
    }

    fn hold(&self, flag: &Name, is_held: bool) -> Vec<Step> {
        let op = if is_held { Arith::Add } else { Arith::Subtract };
        let count = self.size.as_ref().map(|(size, _)| count_by(size, op));
        [tree::flag(flag, is_held)].into_iter().chain(count).collect()
    }
}

impl<'a> Lowering<'a, '_> {
    /// The whole body of a hand, given the steps that entering it takes.
    pub(super) fn hand(&mut self, number: usize, mut entering: Vec<Step>) -> Vec<Step> {
        let scene = &self.scenes[number];
        let (id, span) = (&scene.entry.id, scene.entry.id.span);
        self.report_unshown(number, |it| it.is_deck || it.is_pinned, "decks and pinned cards");
        let mut hand = Hand {
            id,
            size: scene.max_cards.map(|most| {
                (self.hidden(format!("number of cards in {}", id.text), Kind::Whole, span), most)
            }),
            has_drawn: self.hidden("hand was just drawn into".into(), Kind::Flag, span),
            cards: Vec::new(),
            known: FxHashSet::default(),
            trials: Vec::new(),
        };
        let List { steps, mut entries, .. } = self.list(number);
        entering.extend(steps);
        let goes_on = self.goes_on(number, &entries, &mut entering);
        entries.sort_by_key(|entry| self.order(&entry.listing));

        let (mut ids, mut branches, mut pinned) = (BranchIds::default(), Vec::new(), Vec::new());
        for entry in entries {
            match entry.listing.target {
                Target::Scene(deck) if self.scenes[deck].roles.is_deck => {
                    branches.push(self.deck(deck, entry, &mut hand, &mut ids));
                }
                Target::Scene(card) if self.scenes[card].roles.is_pinned => pinned.push(entry),
                _ => {}
            }
        }
        let pinned: Vec<_> =
            pinned.into_iter().map(|it| self.branch(it.listing, number, &mut ids)).collect();
        for (card, flag, entry) in &hand.cards {
            let lapses = self.viewable(*card).map(tree::not);
            entering.extend(lapses.map(|lapses| {
                tree::when(tree::every([tree::stored(flag), lapses], span), hand.hold(flag, false))
            }));
            branches.push(Branch {
                when: Some(tree::stored(flag)),
                needs: None,
                is_held: true,
                body: hand.hold(flag, false),
                ..self.branch(entry.listing.clone(), number, &mut ids)
            });
        }
        for branch in &mut branches {
            branch.when = tree::all(branch.when.take().into_iter().chain(goes_on.clone()));
        }
        branches.extend(pinned);
        branches.iter_mut().for_each(|branch| branch.order = 0);

        let again = vec![tree::flag(&hand.has_drawn, false)];
        let mut body =
            vec![Step::If(tree::stored(&hand.has_drawn), again, entering), Step::EndTurn];
        match hand.has_room() {
            Some(has_room) if !hand.trials.is_empty() => {
                body.push(tree::when(has_room, hand.trials))
            }
            _ => body.extend(hand.trials),
        }
        // In a race any weight is eligible, so a frequency of 0 hides nothing.
        let selection = Selection { draw: Draw::Race, ..Selection::default() };
        body.push(Step::Offer(Box::new(Menu { selection, branches, ..Menu::default() })));
        body
    }

    /// Dendry ends the game where the hand's own list has nothing to choose, whatever is held.
    /// Gives the test that this is not so, unless it never is.
    fn goes_on(
        &mut self,
        number: usize,
        entries: &[Entry<'_>],
        steps: &mut Vec<Step>,
    ) -> Option<Expr> {
        let scene = &self.scenes[number];
        let Name { text: id, span } = &scene.entry.id;
        let listings = self.listings(number);
        if self.always_has_choice(&listings, scene.max_choices) {
            return None;
        }
        let mut ways: Vec<_> = entries.iter().map(Entry::is_open).collect();
        if !scene.set_root {
            for onward in self.continuations(Some(number), &mut BranchIds::default(), *span) {
                ways.push(onward.when?);
            }
        }
        let flag = self.hidden(format!("hand {id} has an open option"), Kind::Flag, *span);
        let [yes, no] = [true, false].map(|it| vec![tree::flag(&flag, it)]);
        steps.push(Step::If(tree::any(ways, *span), yes, no));
        Some(tree::stored(&flag))
    }

    /// The choice that draws from a deck.
    fn deck(
        &mut self,
        number: usize,
        entry: Entry<'a>,
        hand: &mut Hand<'a>,
        ids: &mut BranchIds,
    ) -> Branch {
        let (scene, span) = (&self.scenes[number], entry.span());
        if self.decks.insert(number) {
            self.report_unshown(number, |it| it.is_card, "cards");
            // It does its work without being entered, as a scene that is only called does.
            if !self.called.contains(&number) {
                self.routines.push(Routine { id: scene.entry.id.clone(), body: Vec::new() });
            }
        }
        let list = self.list(number);
        let (mut card_ids, mut cards) = (BranchIds::default(), Vec::new());
        for entry in list.entries {
            let Target::Scene(card) = entry.listing.target else { continue };
            if !self.scenes[card].roles.is_card {
                continue;
            }
            let id = &self.scenes[card].entry.id.text;
            let flag =
                self.hidden(format!("hand {} holds {id}", hand.id.text), Kind::Flag, entry.span());
            cards.push(Branch {
                id: card_ids.unique(id, entry.span()),
                when: tree::all([entry.is_open(), tree::not(tree::stored(&flag))]),
                body: hand.hold(&flag, true),
                ..Branch::default()
            });
            if hand.known.insert(card) {
                hand.cards.push((card, flag, entry));
            }
        }
        let finds_card = tree::any(cards.iter().filter_map(|card| card.when.clone()), span);
        let mut body = if list.is_trimmed { list.steps.clone() } else { Vec::new() };
        hand.trials.extend(list.steps);
        body.extend([
            Step::Roll(Box::new(Menu { branches: cards, optional: true, ..Menu::default() })),
            tree::flag(&hand.has_drawn, true),
            Step::Again,
        ]);

        let offer = &entry.listing.link.offer;
        let mut data = scene.offer.data.clone();
        data.extend(offer.data.clone());
        Branch {
            id: ids.unique(&scene.entry.id.text, span),
            label: offer.title.clone().or_else(|| scene.offer.title.clone()),
            when: Some(entry.is_listed()),
            needs: tree::all(hand.has_room().into_iter().chain([finds_card])),
            body,
            data: Some(Box::new(data.into())),
            ..Branch::default()
        }
    }

    /// Warns of each option that leads to no scene of the kind that a hand or a deck gives.
    fn report_unshown(&mut self, number: usize, fits: fn(Roles) -> bool, kind: &str) {
        let scene = &self.scenes[number];
        for link in &scene.links {
            let fits = |&number: &usize| {
                fits(self.scenes[number].roles) || self.scenes[number].entry.is_damaged
            };
            let is_used = match link.to {
                Linked::One(Target::Scene(number)) => fits(&number),
                Linked::One(Target::Pseudo(_)) => false,
                Linked::Tagged(scenes) => scenes.is_empty() || scenes.iter().any(fits),
            };
            if !is_used {
                let id = &scene.entry.id.text;
                let message =
                    format!("the player never gets this option: `{id}` gives only {kind}");
                let hint = match kind {
                    "cards" => "give the scene that it leads to `is-card: true`",
                    _ => {
                        "give the scene that it leads to `is-pinned-card: true` or `is-deck: true`"
                    }
                };
                self.reader.faults.warn("no-effect", link.span, message, hint);
            }
        }
    }
}
