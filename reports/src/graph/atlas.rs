//! The views of a deck: whole, by groups, and one group at a time.

use std::collections::{BTreeMap, BTreeSet};

use storydeck_engine::internal::tables;
use storydeck_engine::{ChoiceId, Deck};
use storydeck_formats::Loaded;
use storydeck_sim::Target;
use storydeck_sim::openings::{Guards, LeadBy, Make, Openings, Spot};

use super::groups::{GroupBy, Groups};
use super::thin::{Role, roles};
use crate::figures::count;

/// A card with more leads than this is a hub, whose leads give way to the story's threads.
const HUB: usize = 8;
/// The most endings and objectives on the overview, and the most outside cards beside a group.
const MOST_GUESTS: usize = 24;

pub(crate) struct Atlas<'a> {
    pub(crate) loaded: &'a Loaded,
    pub(crate) deck: &'a Deck,
    pub(crate) openings: Openings,
    pub(crate) groups: Groups,
    /// Sorted, with one for each pair of spots.
    pub(super) links: Vec<Link>,
    /// What nobody wrote and nothing leads to.
    unwritten: Vec<Spot>,
}

pub(super) struct Link {
    pub(super) from: Spot,
    pub(super) to: Spot,
    pub(super) kind: Kind,
    pub(super) why: String,
    role: Role,
}

/// The strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A `next`, an `end`, an option or a go-to.
    Leads,
    /// A change that helps a test.
    Opens,
    /// The same, where the test guards only a choice.
    OpensChoice,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Item {
    Spot(Spot),
    Group(u32),
    /// A test or a change that many cards share, and a remark on it.
    Quality(String, String),
}

#[derive(Default)]
pub(crate) struct View {
    pub(crate) items: Vec<Item>,
    pub(crate) edges: Vec<Edge>,
    /// The spot that it is drawn around.
    pub(super) centre: Option<Spot>,
    places: BTreeMap<Item, usize>,
}

pub(crate) struct Edge {
    /// Places in [`View::items`].
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) kind: Kind,
    pub(crate) why: String,
}

impl View {
    /// The place of an item, which is added if it is new.
    pub(super) fn add(&mut self, item: Item) -> usize {
        *self.places.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }

    pub(super) fn join(&mut self, from: Item, to: Item, kind: Kind, why: String) {
        let (from, to) = (self.add(from), self.add(to));
        self.edges.push(Edge { from, to, kind, why });
    }

    pub(super) fn link(&mut self, link: &Link) {
        self.join(Item::Spot(link.from), Item::Spot(link.to), link.kind, link.why.clone());
    }
}

/// The links that one line stands for.
type Bundles<'l> = BTreeMap<(Item, Item), Vec<&'l Link>>;

impl<'a> Atlas<'a> {
    pub(crate) fn new(loaded: &'a Loaded, by: GroupBy) -> Self {
        let (deck, groups, links) = (loaded.deck(), Groups::default(), Vec::new());
        let (openings, unwritten) = (Openings::of(deck), Vec::new());
        let mut atlas = Self { loaded, deck, openings, groups, links, unwritten };
        let mut links = atlas.all_links();
        atlas.drop_unwritten(&mut links);
        let lines: Vec<_> = links.iter().map(|link| (link.from, link.to)).collect();
        let roles = roles(atlas.openings.spots.len(), &lines, &atlas.openings.starts);
        links.iter_mut().zip(roles).for_each(|(link, role)| link.role = role);
        for own in links.chunk_by_mut(|a, b| a.from == b.from) {
            // A short cut is a real option, whatever chain runs beside it.
            if own.iter().filter(|link| link.kind == Kind::Leads).count() <= HUB {
                let cuts =
                    own.iter_mut().filter(|it| (it.kind, it.role) == (Kind::Leads, Role::Implied));
                cuts.for_each(|link| link.role = Role::Needed);
            }
        }
        atlas.groups = Groups::new(loaded, &atlas.openings, &lines, by);
        Self { links, ..atlas }
    }

    /// Where the last `play` beat always ends the story, leaves out the bare end of its chapter, and
    /// with it the implied `the_end`.
    fn drop_unwritten(&mut self, links: &mut Vec<Link>) {
        let story = &tables(self.deck).story;
        let Some(beat) = story.beats.last() else { return };
        for (spot, &target) in (0..).zip(&self.openings.spots) {
            let is_bare =
                matches!(target, Target::Card(id) if id > beat.card && beat.then.is_none());
            if (is_bare || target.is_implied(self.deck)) && links.iter().all(|link| link.to != spot)
            {
                links.retain(|link| link.from != spot);
                self.unwritten.push(spot);
            }
        }
    }

    fn is_shown(&self, spot: &Spot) -> bool {
        !self.unwritten.contains(spot)
    }

    fn all_links(&self) -> Vec<Link> {
        let Openings { leads, threads, waits, makes, .. } = &self.openings;
        let link = |from, to, kind, why| Link { from, to, kind, why, role: Role::Needed };
        let leads = leads.iter().filter(|lead| lead.by != LeadBy::Fallback);
        let leads = leads.map(|it| link(it.from, it.to, Kind::Leads, self.lead_words(it.by)));
        let threads = threads.iter().map(|it| {
            let why = self.make_words(&makes[it.make as usize]);
            match waits[it.wait as usize].guards {
                Guards::Choice(id) => link(
                    it.from,
                    it.to,
                    Kind::OpensChoice,
                    format!("{why}, for choice {}", self.choice(id)),
                ),
                _ => link(it.from, it.to, Kind::Opens, why),
            }
        });
        let mut links: Vec<_> = leads.chain(threads).collect();
        links.sort_by_key(|link| (link.from, link.to, link.kind));
        links.dedup_by_key(|link| (link.from, link.to));
        links
    }

    pub(crate) fn choice(&self, id: ChoiceId) -> &'a str {
        self.deck.choice(id).map_or("", |choice| choice.path())
    }

    /// What follows the name of the card that holds a lead.
    pub(crate) fn lead_words(&self, by: LeadBy) -> String {
        match by {
            LeadBy::Itself => "leads to it".into(),
            LeadBy::Option => "offers it".into(),
            LeadBy::Choice(id) => format!("choice {} leads to it", self.choice(id)),
            LeadBy::Jump => "sets a jump to it".into(),
            LeadBy::Fallback => "falls back on it".into(),
        }
    }

    /// What follows the name of the card that makes a change.
    pub(super) fn make_words(&self, make: &Make) -> String {
        let words = &self.openings.changes[make.change as usize].words;
        make.choice.map_or(words.clone(), |id| format!("choice {} {words}", self.choice(id)))
    }

    /// The tests that hold a spot shut at the start and that no line stands for.
    pub(crate) fn undrawn(&self, spot: Spot) -> Vec<&str> {
        let own = self.openings.waits_of(spot).iter().filter(|wait| wait.guards == Guards::Itself);
        let tests = own.map(|wait| &self.openings.tests[wait.test as usize]);
        tests.filter(|it| !it.is_thread && !it.holds_at_start).map(|it| &*it.words).collect()
    }

    /// `None` for an ending or an objective, and in a deck with no groups.
    pub(crate) fn group(&self, spot: Spot) -> Option<u32> {
        self.groups.of.get(spot as usize).copied()
    }

    /// Every scene may return to a hub, which says nothing. A loop within a group is kept.
    fn drawn(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(|link| match link.role {
            Role::Needed => true,
            Role::Implied => false,
            Role::Back => link.kind != Kind::Leads || self.group(link.from) == self.group(link.to),
        })
    }

    pub(crate) fn whole(&self) -> View {
        let mut view = View::default();
        (0..self.openings.spots.len() as Spot)
            .filter(|it| self.is_shown(it))
            .for_each(|spot| _ = view.add(Item::Spot(spot)));
        self.drawn().for_each(|link| view.link(link));
        view
    }

    /// Each group as one item, with the endings and objectives.
    pub(crate) fn overview(&self) -> View {
        let (cards, mut view) = (self.groups.of.len(), View::default());
        let goals = cards as Spot..self.openings.spots.len().min(cards + MOST_GUESTS) as Spot;
        let groups = (0..self.groups.names.len() as u32).map(Item::Group);
        groups
            .chain(goals.clone().filter(|it| self.is_shown(it)).map(Item::Spot))
            .for_each(|item| _ = view.add(item));

        let mut bundles = Bundles::new();
        for link in
            self.drawn().filter(|it| self.group(it.from) != self.group(it.to) && it.to < goals.end)
        {
            bundles.entry((self.folded(link.from), self.folded(link.to))).or_default().push(link);
        }
        let mut bundles: Vec<_> = bundles.into_iter().collect();
        let items = view.items.len();
        if bundles.len() > items * 3 / 2 {
            let mut place = |item: &Item| view.add(item.clone()) as u32;
            let lines: Vec<_> =
                bundles.iter().map(|((from, to), _)| (place(from), place(to))).collect();
            let starts: Vec<_> =
                self.openings.starts.iter().filter_map(|&it| self.group(it)).collect();
            let mut roles = roles(items, &lines, &starts).into_iter();
            bundles.retain(|_| roles.next() != Some(Role::Implied));
            bundles.sort_by_key(|(_, links)| std::cmp::Reverse(links.len()));
            bundles.truncate(items * 2);
        }
        self.bundle(&mut view, bundles);
        view
    }

    /// By group: its cards, and what they touch outside it.
    pub(crate) fn group_views(&self) -> Vec<View> {
        let mut views: Vec<_> =
            self.groups.names.iter().map(|_| (View::default(), Vec::new())).collect();
        (0..)
            .zip(&self.groups.of)
            .filter(|(spot, _)| self.is_shown(spot))
            .for_each(|(spot, &it)| _ = views[it as usize].0.add(Item::Spot(spot)));
        for link in self.drawn() {
            match (self.group(link.from), self.group(link.to)) {
                (Some(from), Some(to)) if from == to => views[from as usize].0.link(link),
                (from, to) => {
                    from.into_iter().chain(to).for_each(|it| views[it as usize].1.push(link))
                }
            }
        }
        let finish = |(group, (mut view, crossing)): (u32, (View, Vec<&Link>))| {
            let ends = crossing.iter().flat_map(|link| [link.from, link.to]);
            let guests: BTreeSet<_> = ends.filter(|&it| self.group(it) != Some(group)).collect();
            let item = |spot| match guests.len() > MOST_GUESTS && guests.contains(&spot) {
                true => self.folded(spot),
                false => Item::Spot(spot),
            };
            let mut bundles = Bundles::new();
            crossing
                .iter()
                .for_each(|it| bundles.entry((item(it.from), item(it.to))).or_default().push(it));
            self.bundle(&mut view, bundles);
            view
        };
        (0..).zip(views).map(finish).collect()
    }

    fn folded(&self, spot: Spot) -> Item {
        self.group(spot).map_or(Item::Spot(spot), Item::Group)
    }

    fn bundle<'l>(
        &self,
        view: &mut View,
        bundles: impl IntoIterator<Item = ((Item, Item), Vec<&'l Link>)>,
    ) {
        for ((from, to), links) in bundles {
            let Some(first) = links.iter().min_by_key(|link| link.kind) else { continue };
            let name = |spot: Spot| self.openings.spots[spot as usize].name(self.deck);
            let mut why = first.why.clone();
            if (&from, &to) != (&Item::Spot(first.from), &Item::Spot(first.to)) {
                why = format!("{} → {}: {why}", name(first.from), name(first.to));
            }
            if links.len() > 1 {
                why = format!("{why} (and {})", count(links.len() as u64 - 1, "other line"));
            }
            view.join(from, to, first.kind, why);
        }
    }
}
