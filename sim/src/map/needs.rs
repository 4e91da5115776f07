//! What must happen to which slot for a test to pass, and which writes do that.

use std::ops::Range;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Holds, Node, NodeId, Slot};
use storydeck_engine::internal::model::{Arith, Compare, Loose};

use super::changes::Write;
use super::extent::{Extent, comparison, held_as, read};

/// The most needs of one test. Derived qualities could otherwise multiply them without limit.
const MOST: usize = 256;

/// Something that would bring a test nearer to passing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Need {
    pub(super) slot: Slot,
    pub(super) kind: Kind,
    pub(super) value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    AtLeast,
    AtMost,
    Equal,
    Unequal,
    Rise,
    Fall,
}

impl Need {
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        (self.slot, self.kind)
            .cmp(&(other.slot, other.kind))
            .then(self.value.total_cmp(&other.value))
    }
}

/// Works out needs, through derived qualities.
pub(super) struct Needs<'a> {
    deck: &'a Compiled,
    /// For a derived quality to fall, and to rise.
    derived: FxHashMap<Slot, [Vec<Need>; 2]>,
}

impl<'a> Needs<'a> {
    pub(super) fn new(deck: &'a Compiled) -> Self {
        let mut needs = Self { deck, derived: FxHashMap::default() };
        for &(slot, formula) in &deck.derived {
            let both = [false, true].map(|up| needs.to_move(formula, up));
            needs.derived.insert(slot, both);
        }
        needs
    }

    /// For a condition to come to be `wanted`.
    pub(super) fn to_pass(&self, node: NodeId, wanted: bool) -> Vec<Need> {
        gathered(|found| self.pass(node, wanted, found))
    }

    /// For a number to rise, or to fall.
    pub(super) fn to_move(&self, node: NodeId, up: bool) -> Vec<Need> {
        gathered(|found| self.shift(node, up, found))
    }

    /// For a number to reach `target`.
    pub(super) fn to_reach(&self, node: NodeId, target: f64) -> Vec<Need> {
        match read(self.deck, node) {
            Some(slot) => gathered(|found| self.compare(slot, Compare::AtLeast, target, found)),
            None => self.to_move(node, true),
        }
    }

    fn pass(&self, node: NodeId, wanted: bool, found: &mut Vec<Need>) {
        let arena = &self.deck.arena;
        let asked = |op: Compare| if wanted { op } else { op.opposite() };
        if let Some((slot, op, number)) = comparison(self.deck, node) {
            return self.compare(slot, asked(op), number, found);
        }
        match arena.node(node) {
            Node::Not(a) => self.pass(a, !wanted, found),
            Node::All(_) | Node::Any(_) | Node::AsFlag(_) | Node::Loose(Loose::Or, ..) => {
                arena.each_operand(node, &mut |part| self.pass(part, wanted, found));
            }
            Node::Chance(odds) => self.shift(odds, wanted, found),
            Node::In(a, items) if let Some(slot) = read(self.deck, a) => {
                for &item in arena.list(items) {
                    match held_as(self.deck, slot, item) {
                        Some(value) => self.compare(slot, asked(Compare::Equal), value, found),
                        None => [a, item].into_iter().for_each(|it| self.stir(it, found)),
                    }
                }
            }
            Node::Compare(op, a, b) | Node::Loose(Loose::Compare(op), a, b)
                if !matches!(op, Compare::Equal | Compare::Unequal) =>
            {
                let up = matches!(asked(op), Compare::Above | Compare::AtLeast);
                self.shift(a, up, found);
                self.shift(b, !up, found);
            }
            _ => self.stir(node, found),
        }
    }

    fn compare(&self, slot: Slot, op: Compare, number: f64, found: &mut Vec<Need>) {
        let (all, passing) =
            (Extent::declared(self.deck, slot), Extent::passing(self.deck, slot, op, number));
        let is_flag = self.deck.holds(slot) == Holds::Flag;
        let (kind, value) = match op {
            Compare::Above | Compare::AtLeast => (Kind::AtLeast, passing.low),
            Compare::Below | Compare::AtMost => (Kind::AtMost, passing.high),
            _ if is_flag && passing.low > 0.0 => (Kind::AtLeast, passing.low),
            _ if is_flag => (Kind::AtMost, passing.high),
            Compare::Equal => (Kind::Equal, number),
            Compare::Unequal if number == all.low => {
                return self.compare(slot, Compare::Above, number, found);
            }
            Compare::Unequal => (Kind::Unequal, number),
        };
        match (self.derived.get(&slot), kind) {
            // Adding 0 makes one value of the two zeros.
            (None, _) => found.push(Need { slot, kind, value: value + 0.0 }),
            (Some([_, rise]), Kind::AtLeast) => found.extend(rise),
            (Some([fall, _]), Kind::AtMost) => found.extend(fall),
            (Some(both), _) => found.extend(both.iter().flatten()),
        }
    }

    fn shift(&self, node: NodeId, up: bool, found: &mut Vec<Need>) {
        let arena = &self.deck.arena;
        if let Some(slot) = read(self.deck, node) {
            let kind = if up { Kind::Rise } else { Kind::Fall };
            return match self.derived.get(&slot) {
                Some(both) => found.extend(&both[usize::from(up)]),
                None => found.push(Need { slot, kind, value: 0.0 }),
            };
        }
        // The sign of the other side decides which way a factor must go.
        let mut scaled = |node, other, up: bool| match Extent::of(self.deck, other) {
            other if other.low >= 0.0 => self.shift(node, up, found),
            other if other.high <= 0.0 => self.shift(node, !up, found),
            _ => self.stir(node, found),
        };
        match arena.node(node) {
            Node::Arith(op, a, b) | Node::Loose(Loose::Arith(op), a, b) => match op {
                Arith::Add | Arith::Subtract => {
                    self.shift(a, up, found);
                    self.shift(b, up == (op == Arith::Add), found);
                }
                Arith::Multiply | Arith::Divide => {
                    scaled(a, b, up);
                    scaled(b, a, up == (op == Arith::Multiply));
                }
                Arith::Remainder => self.stir(node, found),
            },
            Node::Negate(a) => self.shift(a, !up, found),
            Node::Floor(_) | Node::Min(_) | Node::Max(_) | Node::Random(..) => {
                arena.each_operand(node, &mut |part| self.shift(part, up, found));
            }
            Node::Abs(_) => self.stir(node, found),
            _ => self.pass(node, up, found),
        }
    }

    /// Any change to anything that it reads may help.
    fn stir(&self, node: NodeId, found: &mut Vec<Need>) {
        let mut slots = Vec::new();
        self.deck.arena.slots_read(node, &mut slots);
        for slot in slots {
            match self.derived.get(&slot) {
                Some(both) => found.extend(both.iter().flatten()),
                None => found.extend([Kind::Rise, Kind::Fall].map(|kind| Need {
                    slot,
                    kind,
                    value: 0.0,
                })),
            }
        }
    }
}

fn gathered(gather: impl FnOnce(&mut Vec<Need>)) -> Vec<Need> {
    let mut found = Vec::new();
    gather(&mut found);
    let mut found = Ladder::new(found).0;
    found.truncate(MOST);
    found.shrink_to_fit();
    found
}

/// Needs in order, so that those which a write meets stand together.
pub(super) struct Ladder(Vec<Need>);

impl Ladder {
    pub(super) fn new(mut needs: Vec<Need>) -> Self {
        needs.sort_by(Need::order);
        needs.dedup();
        Self(needs)
    }

    pub(super) fn needs(&self) -> &[Need] {
        &self.0
    }

    /// Where a need stands, or would.
    pub(super) fn place(&self, need: &Need) -> u32 {
        self.0.partition_point(|it| it.order(need).is_lt()) as u32
    }

    /// The needs that are unmet before this write and may be met after it.
    pub(super) fn met_by(&self, deck: &Compiled, write: &Write) -> Vec<Range<u32>> {
        let (before, after, (rises, falls)) = (write.before, write.after(deck), write.moves(deck));
        if before.is_empty() || !rises && !falls {
            return Vec::new();
        }
        let between = |low, high| Extent { low, high };
        let mut extents = vec![(Kind::Equal, after)];
        extents.extend(rises.then(|| (Kind::AtLeast, between(before.low.next_up(), after.high))));
        extents.extend(falls.then(|| (Kind::AtMost, between(after.low, before.high.next_down()))));
        extents.extend(rises.then_some((Kind::Rise, Extent::ALL)));
        extents.extend(falls.then_some((Kind::Fall, Extent::ALL)));
        match after.only() {
            Some(value) => extents.extend([
                (Kind::Unequal, between(before.low, before.high.min(value.next_down()))),
                (Kind::Unequal, between(before.low.max(value.next_up()), before.high)),
            ]),
            None => extents.push((Kind::Unequal, before)),
        }
        let place =
            |kind, value: f64| self.place(&Need { slot: write.slot, kind, value: value + 0.0 });
        let ranges =
            extents.iter().map(|&(kind, it)| place(kind, it.low)..place(kind, it.high.next_up()));
        merged(ranges.collect())
    }
}

/// The same places, in order and each once.
pub(super) fn merged(mut ranges: Vec<Range<u32>>) -> Vec<Range<u32>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    ranges
}
