//! The crate `a-tree`, an index of boolean expressions, given a pool's conditions.

use a_tree::{ATree, AttributeDefinition, Event};

use crate::pool::{PLACE, Term};
use crate::{Pool, RUN, Scan};

/// A pool's conditions in a tree, and the states of one run of it.
pub struct Matcher {
    tree: ATree<u32>,
    states: Vec<Event>,
}

impl Matcher {
    /// For a pool with no twist. It must match as many cards as the scan finds, in every state.
    pub fn new(pool: &Pool) -> Self {
        let names = Vec::from_iter((0..=PLACE).map(|quality| format!("q{quality}")));
        let attributes = Vec::from_iter(names.iter().map(|it| AttributeDefinition::integer(it)));
        let mut tree = ATree::new(&attributes).expect("the names differ");
        for (id, card) in (0..).zip(&pool.cards) {
            let test = |&(quality, op, number): &Term| {
                format!("q{quality} {} {number}", op.replace("==", "="))
            };
            let when = Vec::from_iter(card.tests.iter().map(test)).join(" and ");
            tree.insert(&id, &when).expect("the condition is well formed");
        }
        let mut scan = Scan::new(pool);
        let state = |_| {
            let mut event = tree.make_event();
            for (name, &value) in names.iter().zip(&scan.values) {
                event.with_integer(name, value.into()).expect("the name is known");
            }
            let event = event.build().expect("every value is given");
            let found = tree.search(&event).expect("the event fits").matches().len();
            assert_eq!(found, scan.turn(), "a-tree and the scan disagree");
            event
        };
        Self { states: (0..RUN).map(state).collect(), tree }
    }

    /// Matches each state of the run. It neither draws nor plays, and its events are ready made.
    pub fn run(&self) -> usize {
        let matches = |state| self.tree.search(state).expect("the event fits").matches().len();
        self.states.iter().map(matches).sum()
    }
}
