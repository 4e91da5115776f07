//! The view around one card.

use std::collections::BTreeSet;

use storydeck_sim::openings::{Guards, Maker, Openings, Spot};

use super::atlas::{Atlas, Item, Kind, View};
use crate::figures::count;

/// The most cards drawn at a busy quality. More are only counted.
const MOST_CARDS: usize = 8;
/// The most busy qualities drawn on each side.
const MOST_QUALITIES: usize = 24;

impl Atlas<'_> {
    /// Leads and threads are followed to `depth`. Busy qualities are shown for the centre alone.
    pub(super) fn around(&self, centre: Spot, depth: u32) -> View {
        let mut view = View::default();
        view.add(Item::Spot(centre));
        view.centre = Some(centre);
        let mut taken = BTreeSet::new();
        for is_onward in [false, true] {
            let mut beyond = vec![Vec::new(); self.openings.spots.len()];
            for (number, link) in self.links.iter().enumerate() {
                let (near, far) =
                    if is_onward { (link.from, link.to) } else { (link.to, link.from) };
                beyond[near as usize].push((number, far));
            }
            let (mut ring, mut steps) = (vec![centre], 0);
            while steps < depth && !ring.is_empty() {
                let links =
                    ring.iter().flat_map(|&spot| std::mem::take(&mut beyond[spot as usize]));
                let (numbers, next): (Vec<_>, Vec<_>) = links.unzip();
                taken.extend(numbers);
                (ring, steps) = (next, steps + 1);
            }
        }
        taken.into_iter().for_each(|number| view.link(&self.links[number]));
        self.busy_tests(&mut view, centre);
        self.busy_changes(&mut view, centre);
        view
    }

    fn busy_tests(&self, view: &mut View, centre: Spot) {
        let Openings { tests, makes, changes, .. } = &self.openings;
        let busy =
            self.openings.waits_of(centre).iter().filter(|it| !tests[it.test as usize].is_thread);
        for wait in busy.take(MOST_QUALITIES) {
            let test = &tests[wait.test as usize];
            let helps: Vec<_> =
                (0..changes.len() as u32).map(|it| self.openings.helps(it, wait.test)).collect();
            let mut openers: Vec<_> = makes.iter().filter(|it| helps[it.change as usize]).collect();
            openers.dedup_by_key(|make| make.maker);
            let (mut cards, mut others) = (Vec::new(), Vec::new());
            for make in openers {
                match make.maker {
                    Maker::Card(spot) => cards.extend((spot != centre).then_some((spot, make))),
                    Maker::Time => others.push("time".into()),
                    Maker::Game => others.push("the game".into()),
                }
            }
            others.splice(..0, (!cards.is_empty()).then(|| count(cards.len() as u64, "card")));
            let remark = match (test.holds_at_start, others.join(" and ")) {
                (true, by) if by.is_empty() => "holds at the start".into(),
                (true, by) => format!("holds at the start; helped by {by}"),
                (false, by) if by.is_empty() => "nothing else opens it".into(),
                (false, by) => format!("helped by {by}"),
            };
            let item = Item::Quality(test.words.clone(), remark);
            for &(spot, make) in cards.iter().filter(|_| cards.len() <= MOST_CARDS) {
                view.join(Item::Spot(spot), item.clone(), Kind::Opens, self.make_words(make));
            }
            let (kind, why) = self.guarded(wait.guards, "");
            view.join(item, Item::Spot(centre), kind, why);
        }
    }

    fn busy_changes(&self, view: &mut View, centre: Spot) {
        let Openings { tests, waits, .. } = &self.openings;
        for make in self.openings.makes_of(centre).iter().take(MOST_QUALITIES) {
            let is_helped = |(number, test): (u32, &storydeck_sim::openings::Test)| {
                !test.is_thread && self.openings.helps(make.change, number)
            };
            let helped: Vec<_> = (0..).zip(tests).map(is_helped).collect();
            let mut opened: Vec<_> =
                waits.iter().filter(|it| helped[it.test as usize] && it.spot != centre).collect();
            opened.dedup_by_key(|wait| wait.spot);
            if opened.is_empty() {
                continue;
            }
            let remark = format!("helps {}", count(opened.len() as u64, "other"));
            let item = Item::Quality(self.make_words(make), remark);
            view.join(Item::Spot(centre), item.clone(), Kind::Opens, String::new());
            for wait in opened.iter().filter(|_| opened.len() <= MOST_CARDS) {
                let (kind, why) = self.guarded(wait.guards, &tests[wait.test as usize].words);
                view.join(item.clone(), Item::Spot(wait.spot), kind, why);
            }
        }
    }

    fn guarded(&self, guards: Guards, test: &str) -> (Kind, String) {
        match guards {
            Guards::Choice(id) if test.is_empty() => {
                (Kind::OpensChoice, format!("for choice {}", self.choice(id)))
            }
            Guards::Choice(id) => {
                (Kind::OpensChoice, format!("{test}, for choice {}", self.choice(id)))
            }
            _ => (Kind::Opens, test.into()),
        }
    }
}
