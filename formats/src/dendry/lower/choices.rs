//! Turns a scene's options into a menu.

use rustc_hash::FxHashMap;
use storydeck_engine::Span;
use storydeck_engine::internal::model::{
    Branch, Draw, Expr, Menu, Name, Salience, Selection, Text,
};

use super::marks::Mark;
use super::{BranchIds, DEFAULT_FREQUENCY, DEFAULT_PRIORITY, Lowering, data};
use crate::dendry::ids::Target;
use crate::dendry::reader::Reader;
use crate::dendry::scene::{Link, Linked, Offer};
use crate::dendry::tree;

/// One way in which a scene can come to be listed.
#[derive(Clone)]
pub(super) struct Listing<'a> {
    pub(super) target: Target,
    /// The option whose properties it takes.
    pub(super) link: &'a Link<'a>,
    pub(super) when: Option<Expr>,
    /// The number of the option that brought it in, and its place among that option's scenes.
    place: (usize, usize),
}

impl<'a> Lowering<'a, '_> {
    /// Every way in which the options of a scene can list another, in Dendry's order.
    pub(super) fn listings(&mut self, number: usize) -> Vec<Listing<'a>> {
        let mut listings = gather(&self.scenes[number].links, self.reader).unwrap_or_default();
        let index = self.reader.index;
        listings.sort_by_cached_key(|it| (integer_rank(index.id(it.target)), it.place));
        listings
    }

    pub(super) fn choices(&mut self, number: usize) -> Menu {
        let scene = &self.scenes[number];
        let listings = self.listings(number);
        let can_run_dry = !self.always_has_choice(&listings, scene.max_choices);
        let mut ids = BranchIds::default();
        let mut branches: Vec<Branch> =
            listings.into_iter().map(|listing| self.branch(listing, number, &mut ids)).collect();
        // A scene with `set-root` is the root for as long as the player is in it.
        if can_run_dry && !scene.set_root {
            branches.extend(self.continuations(Some(number), &mut ids, scene.entry.id.span));
        }
        let selection = Selection {
            hand: scene.max_choices,
            enough: Some(scene.min_choices.unwrap_or(1)),
            salience: vec![Salience::Priority],
            draw: Draw::Race,
        };
        Menu { selection, branches, ..Menu::default() }
    }

    pub(super) fn own_offer(&self, target: Target) -> Option<&Offer> {
        match target {
            Target::Scene(number) => Some(&self.scenes[number].offer),
            Target::Pseudo(_) => None,
        }
    }

    pub(super) fn priority(&self, listing: &Listing<'_>) -> f64 {
        let own = self.own_offer(listing.target).and_then(|own| own.priority);
        listing.link.offer.priority.or(own).unwrap_or(DEFAULT_PRIORITY)
    }

    pub(super) fn order(&self, listing: &Listing<'_>) -> i32 {
        let own = self.own_offer(listing.target).and_then(|own| own.order);
        // The cast saturates.
        listing.link.offer.order.or(own).unwrap_or(0.0) as i32
    }

    pub(super) fn branch(
        &mut self,
        listing: Listing<'_>,
        from: usize,
        ids: &mut BranchIds,
    ) -> Branch {
        let order = self.order(&listing);
        let Listing { target, link: Link { offer, span, .. }, when, .. } = listing;
        let id = self.reader.index.id(target);
        let number = |value| Expr::number(value, *span);
        let mut branch = Branch {
            id: ids.unique(id, *span),
            label: offer.title.clone(),
            when,
            needs: offer.choose_if.clone(),
            priority: offer.priority.map(number),
            weight: offer.frequency.map(number),
            order,
            data: data(offer),
            ..Branch::default()
        };
        if let Target::Scene(_) = target {
            branch.card = Some(Name::new(id, *span));
        } else {
            branch.priority.get_or_insert(number(DEFAULT_PRIORITY));
            branch.weight.get_or_insert(number(DEFAULT_FREQUENCY));
            branch.body = self.enter(target, from, *span);
        }
        branch
    }

    /// Whether something can be chosen in every state. That takes an entry that is always listed,
    /// and either nothing that can be locked, or nothing that can crowd that entry out.
    pub(super) fn always_has_choice(&self, listings: &[Listing<'_>], most: Option<u32>) -> bool {
        let own = |listing: &Listing<'_>| self.own_offer(listing.target);
        let can_lock = |it: &Listing<'_>| {
            it.link.offer.choose_if.is_some() || own(it).is_some_and(|own| own.choose_if.is_some())
        };
        let priority = |it: &Listing<'_>| self.priority(it);
        let can_vanish = |it: &Listing<'_>| {
            it.when.is_some()
                || own(it).is_some_and(|own| own.view_if.is_some())
                || matches!(it.target, Target::Scene(at) if self.scenes[at].entry.max_visits.is_some())
        };
        let nothing_locks = !listings.iter().any(can_lock);
        let top = listings.iter().map(priority).fold(f64::MIN, f64::max);
        let mut sure = listings.iter().filter(|it| !can_vanish(it) && !can_lock(it));
        sure.any(|it| nothing_locks || (most.is_none() && priority(it) == top))
    }

    /// "Continue...", once for each root that is not the scene `within`.
    pub(super) fn continuations(
        &mut self,
        within: Option<usize>,
        ids: &mut BranchIds,
        span: Span,
    ) -> Vec<Branch> {
        let mut branches = Vec::new();
        for &root in self.marks.roots.iter().filter(|&&root| Some(root) != within) {
            let (id, choose_if) = (&self.scenes[root].entry.id, &self.scenes[root].offer.choose_if);
            let terms = tree::words_size(&id.text) + choose_if.as_ref().map_or(0, tree::size);
            if !self.reader.afford(1, terms, span) {
                break;
            }
            let is_root = self.marks.root_moves().then(|| Mark::Root.holds(&id.text, span));
            branches.push(Branch {
                id: ids.unique("continue", span),
                label: Some(Text::plain("Continue...")),
                when: tree::all(is_root.into_iter().chain(choose_if.clone())),
                card: Some(id.clone()),
                fallback: true,
                ..Branch::default()
            });
        }
        branches
    }
}

/// Dendry keeps its list in a JavaScript object, whose integer keys come first, in rising order.
fn integer_rank(id: &str) -> u32 {
    id.parse().ok().filter(|number: &u32| number.to_string() == id).unwrap_or(u32::MAX)
}

/// Every listing that the options can give, or `None` if the game has grown too large.
///
/// Of the options that reach a scene and pass their `view-if`, the first gives it its place. The
/// last `@` among them gives it its properties, or else that first one does. At most one listing
/// of a scene therefore holds at a time.
fn gather<'a>(links: &'a [Link<'a>], reader: &mut Reader<'_>) -> Option<Vec<Listing<'a>>> {
    let mut reached: Vec<(Target, Vec<(usize, usize)>)> = Vec::new();
    let mut numbers = FxHashMap::default();
    for (option, link) in links.iter().enumerate() {
        let (one, tagged) = match link.to {
            Linked::One(target) => (Some(target), &[][..]),
            Linked::Tagged(scenes) => (None, scenes),
        };
        reader.afford(tagged.len().max(1), 0, link.span).then_some(())?;
        let targets = one.into_iter().chain(tagged.iter().copied().map(Target::Scene));
        for (within, target) in targets.enumerate() {
            let number = *numbers.entry(target).or_insert(reached.len());
            if number == reached.len() {
                reached.push((target, Vec::new()));
            }
            reached[number].1.push((option, within));
        }
    }

    let view_if = |option: usize| links[option].offer.view_if.as_ref();
    let sizes: Vec<usize> = links.iter().map(|link| offer_size(&link.offer)).collect();
    let mut listings = Vec::new();
    for (target, places) in reached {
        let options = places.iter().map(|&(option, _)| option);
        let direct: Vec<usize> =
            options.clone().filter(|&option| matches!(links[option].to, Linked::One(_))).collect();
        for (earlier, &place @ (first, _)) in places.iter().enumerate() {
            let later = &direct[direct.partition_point(|&option| option <= first)..];
            for (beaten, &winner) in later.iter().rev().chain([&first]).enumerate() {
                let failing =
                    options.clone().take(earlier).chain(later.iter().rev().take(beaten).copied());
                let passing = [first].into_iter().chain((winner != first).then_some(winner));
                let terms: usize = failing.clone().chain(passing.clone()).map(|it| sizes[it]).sum();
                let terms = terms + tree::words_size(reader.index.id(target));
                reader.afford((beaten > 0).into(), terms, links[winner].span).then_some(())?;

                let fails = failing.filter_map(view_if).cloned().map(tree::not);
                let when = tree::all(passing.filter_map(view_if).cloned().chain(fails));
                listings.push(Listing { target, link: &links[winner], when, place });
                if view_if(winner).is_none() {
                    break;
                }
            }
            if view_if(first).is_none() {
                break;
            }
        }
    }
    Some(listings)
}

/// What a copy of an option costs, in terms.
fn offer_size(offer: &Offer) -> usize {
    let tests = offer.view_if.iter().chain(&offer.choose_if).map(tree::size);
    let subtitles = offer.data.values().filter_map(|it| it.as_str()).map(tree::words_size);
    tests.chain(subtitles).chain(offer.title.iter().map(tree::text_size)).sum()
}
