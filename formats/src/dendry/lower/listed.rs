//! Works out, in plain steps, which of a scene's options Dendry would list.
//!
//! An ordinary scene leaves that to its menu. A hand or a deck cannot: it filters the list after
//! it is made, so an entry that is never shown can still crowd out one that would be.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{
    Arith, Assign, Branch, Compare, Draw, Expr, Kind, Menu, Name, Salience, Selection, Step,
};

use super::choices::Listing;
use super::{BranchIds, DEFAULT_FREQUENCY, Lowering};
use crate::dendry::ids::Target;
use crate::dendry::tree;

/// One way in which a scene can be listed.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    /// Its `when` holds while it is listed, given that its scene can be viewed.
    pub(super) listing: Listing<'a>,
    /// Its scene passes `view-if` and has visits left.
    viewable: Option<Expr>,
    /// Both `choose-if`s.
    choosable: Option<Expr>,
    /// Its tier, counting from 0 at the top.
    tier: usize,
    frequency: f64,
}

impl Entry<'_> {
    pub(super) fn is_listed(&self) -> Expr {
        tree::every(self.listing.when.iter().chain(&self.viewable).cloned(), self.span())
    }

    pub(super) fn is_open(&self) -> Expr {
        tree::every([self.is_listed()].into_iter().chain(self.choosable.clone()), self.span())
    }

    pub(super) fn span(&self) -> Span {
        self.listing.link.span
    }

    fn require(&mut self, test: Expr) {
        self.listing.when = tree::all(self.listing.when.take().into_iter().chain([test]));
    }
}

/// A scene's list of choices, without "Continue...".
#[derive(Clone, Default)]
pub(super) struct List<'a> {
    /// They make the list, and the entries' conditions hold good once they have run.
    pub(super) steps: Vec<Step>,
    pub(super) entries: Vec<Entry<'a>>,
    /// `max-choices` can cut it, so no two makings need agree.
    pub(super) is_trimmed: bool,
}

impl<'a> Lowering<'a, '_> {
    /// The list of a scene, before tiers and `max-choices` have their say.
    pub(super) fn candidates(&mut self, number: usize) -> Vec<Entry<'a>> {
        let listings = self.listings(number);
        let mut tiers: Vec<f64> = listings.iter().map(|it| self.priority(it)).collect();
        tiers.sort_by(|a, b| b.total_cmp(a));
        tiers.dedup();
        let entry = |listing: Listing<'a>| {
            let (offer, own) = (&listing.link.offer, self.own_offer(listing.target));
            let choose_ifs = offer.choose_if.iter().chain(own.and_then(|it| it.choose_if.as_ref()));
            Entry {
                viewable: match listing.target {
                    Target::Scene(scene) => self.viewable(scene),
                    Target::Pseudo(_) => None,
                },
                choosable: tree::all(choose_ifs.cloned()),
                tier: tiers.partition_point(|&tier| tier > self.priority(&listing)),
                frequency: (offer.frequency.or(own.and_then(|it| it.frequency)))
                    .unwrap_or(DEFAULT_FREQUENCY),
                listing,
            }
        };
        let entries: Vec<_> = listings.into_iter().map(entry).collect();
        // Each is copied into its tier's count, a trial, a draw and a discard.
        let terms: usize = entries.iter().map(|it| 4 * tree::size(&it.is_open())).sum();
        let span = self.scenes[number].entry.id.span;
        if self.reader.afford(entries.len(), terms, span) { entries } else { Vec::new() }
    }

    pub(super) fn list(&mut self, number: usize) -> List<'a> {
        let mut list = List { entries: self.candidates(number), ..List::default() };
        self.take_tiers(number, &mut list);
        let most = self.scenes[number].max_choices;
        if let Some(most) = most.filter(|&most| (most as usize) < list.entries.len()) {
            self.trim(number, most, &mut list);
        }
        list
    }

    /// Whether a scene passes `view-if` and has visits left, unless it always does.
    pub(super) fn viewable(&self, number: usize) -> Option<Expr> {
        let scene = &self.scenes[number];
        let visits = scene.entry.max_visits.map(|most| tree::played_under(&scene.entry.id, most));
        tree::all(scene.offer.view_if.iter().cloned().chain(visits))
    }

    /// Goes down the tiers until they hold `min-choices`, or else anything.
    fn take_tiers(&mut self, number: usize, list: &mut List<'_>) {
        let Some(lowest @ 1..) = list.entries.iter().map(|it| it.tier).max() else { return };
        let scene = &self.scenes[number];
        let Name { text: id, span } = &scene.entry.id;
        let whole = |it: usize| Expr::number(it as f64, *span);
        let reach =
            self.hidden(format!("number of priorities that {id} goes past"), Kind::Whole, *span);
        let least = scene.min_choices.filter(|&least| least > 1).map(|least| {
            (least as usize, self.hidden(format!("number of choices of {id}"), Kind::Whole, *span))
        });
        list.steps.push(tree::set(reach.clone(), whole(0)));
        list.steps.extend(least.iter().map(|(_, count)| tree::set(count.clone(), whole(0))));
        let mut tiers = vec![Vec::new(); lowest + 1];
        list.entries.iter().for_each(|it| tiers[it.tier].push(it.is_listed()));
        for (tier, members) in tiers.into_iter().enumerate().take(lowest) {
            let is_short = match &least {
                Some((least, count)) => {
                    let add = |it| tree::when(it, vec![count_by(count, Arith::Add)]);
                    list.steps.extend(members.into_iter().map(add));
                    tree::test(count, Compare::Below, *least as f64)
                }
                None => {
                    let is_reached = tree::test(&reach, Compare::Equal, tier as f64);
                    tree::every([is_reached, tree::not(tree::any(members, *span))], *span)
                }
            };
            list.steps.push(tree::when(is_short, vec![tree::set(reach.clone(), whole(tier + 1))]));
        }
        for entry in list.entries.iter_mut().filter(|it| it.tier > 0) {
            entry.require(tree::test(&reach, Compare::AtLeast, entry.tier as f64));
        }
    }

    /// Keeps `most` entries, by one roll for each.
    fn trim(&mut self, number: usize, most: u32, list: &mut List<'_>) {
        let Name { text: id, span } = &self.scenes[number].entry.id;
        let terms: usize = list.entries.iter().map(|it| tree::size(&it.is_listed())).sum();
        let copies = 2 * most as usize;
        if !self.reader.afford(copies * list.entries.len(), copies * terms, *span) {
            return;
        }
        // Each entry's time in the race is uniform up to 1 / frequency. A race that is run afresh
        // for each place is only fair between equals, so unequal entries first roll which stretch
        // between those limits they fall in. Within one stretch all are equal.
        let mut limits: Vec<f64> = list
            .entries
            .iter()
            .filter(|it| it.frequency > 0.0)
            .map(|it| 1.0 / it.frequency)
            .collect();
        limits.retain(|limit| limit.is_finite());
        limits.sort_by(f64::total_cmp);
        limits.dedup();
        let has_stretches = most > 1 && limits.len() > 1;
        if has_stretches && !self.reader.afford(2 * limits.len() * list.entries.len(), 0, *span) {
            return;
        }
        let (mut ids, mut branches) = (BranchIds::default(), Vec::new());
        for entry in &mut list.entries {
            let own = ids.unique(self.reader.index.id(entry.listing.target), entry.span());
            let kept = self.hidden(
                format!("max-choices of {id} keeps {}", own.text),
                Kind::Flag,
                own.span,
            );
            list.steps.push(tree::flag(&kept, false));
            let number = |it: f64| Expr::number(it, own.span);
            let tier = -(entry.tier as f64) * (limits.len() + 2) as f64;
            let (mut priority, mut weight) = (number(tier), entry.frequency);
            if has_stretches && entry.frequency < 0.0 {
                priority = number(tier + 1.0);
            } else if has_stretches && !(1.0 / entry.frequency).is_finite() {
                priority = number(tier - limits.len() as f64);
            } else if has_stretches {
                let name = format!("place of {} in {id}", own.text);
                let place = self.hidden(name, Kind::Whole, own.span);
                let within = limits.partition_point(|&limit| limit <= 1.0 / entry.frequency);
                let roll = stretch_roll(&limits[..within], &place, tier);
                list.steps.push(tree::when(entry.is_listed(), vec![roll]));
                (priority, weight) = (tree::stored(&place), 1.0);
            }
            branches.push(Branch {
                when: tree::all([entry.is_listed(), tree::not(tree::stored(&kept))]),
                priority: Some(priority),
                weight: Some(number(weight)),
                body: vec![tree::flag(&kept, true)],
                id: own,
                ..Branch::default()
            });
            entry.require(tree::stored(&kept));
        }
        let selection = Selection {
            salience: vec![Salience::Priority],
            draw: Draw::Race,
            ..Selection::default()
        };
        let roll = Menu { selection, branches, optional: true, ..Menu::default() };
        list.steps.extend((0..most).map(|_| Step::Roll(Box::new(roll.clone()))));
        list.is_trimmed = true;
    }
}

/// Sets `place` to `tier`, less the number of the stretch that a uniform time falls in.
fn stretch_roll(limits: &[f64], place: &Name, tier: f64) -> Step {
    let number = |it: f64| Expr::number(it, place.span);
    let starts = [0.0].into_iter().chain(limits.iter().copied());
    let branch = |(at, (start, end)): (usize, (f64, &f64))| Branch {
        id: Name::new((at + 1).to_string(), place.span),
        weight: Some(number(end - start)),
        body: vec![tree::set(place.clone(), number(tier - at as f64))],
        ..Branch::default()
    };
    let branches = starts.zip(limits).enumerate().map(branch).collect();
    Step::Roll(Box::new(Menu { branches, ..Menu::default() }))
}

/// Adds or subtracts one.
pub(super) fn count_by(count: &Name, op: Arith) -> Step {
    let value = Expr::number(1.0, count.span);
    Step::Set(Assign { quality: count.clone(), op: Some(op), value })
}
