//! What is asked of a file's tables beyond their checksum.
//!
//! Each id is held against [`Sizes`] as it is read. The rest is what relates one table to another.

use crate::deck::{Branch, Compiled, Entry, Meaning, Op, Pool};
use crate::expr::NodeId;
use crate::model::Expr;
use crate::wire::record;

/// Evaluating recurses. The compiler puts at most a few nodes around each that was written.
const MAX_DEPTH: u16 = 4 * Expr::MAX_DEPTH as u16;

macro_rules! sizes {
    ($($bit:literal $name:ident: $($table:ident).+),* $(,)?) => {
        /// The length of each table that something points into.
        #[derive(Clone, Copy, Default, PartialEq)]
        pub(crate) struct Sizes {
            $(pub(crate) $name: u32,)*
        }

        impl Sizes {
            pub(crate) fn of(deck: &Compiled) -> Self {
                Self { $($name: deck.$($table).+.len() as u32,)* }
            }
        }

        record! { Sizes {} optional { $($bit $name),* } }
    };
}

sizes! {
    0 nodes: arena.nodes, 1 operands: arena.operands, 2 constants: arena.constants, 3 ops: ops,
    4 texts: texts, 5 qualities: qualities, 6 lists: lists, 7 slots: meanings, 8 anys: start.anys,
    9 derived: derived, 10 readers: readers, 11 cards: cards, 12 card_slots: card_slots,
    13 choices: choices, 14 outcomes: outcomes, 15 piles: piles, 16 pools: pools,
    17 entries: entries, 18 endings: endings, 19 objectives: objectives, 20 routines: routines,
    21 chapters: story.chapters, 22 beats: story.beats, 23 entities: story.entities,
    24 steps: story.steps, 25 commands: story.commands, 26 exits: story.exits,
    27 checkpoints: story.checkpoints,
}

pub(super) fn is_sound(deck: &Compiled) -> bool {
    [slots_agree, nodes_are_in_order, bodies_end, pools_share_out_entries, story_agrees]
        .iter()
        .all(|holds| holds(deck))
}

fn slots_agree(deck: &Compiled) -> bool {
    let (slots, turn) = (deck.meanings.len(), deck.qualities.len());
    let is_placed = |(slot, meaning): (usize, &Meaning)| match meaning {
        Meaning::Quality => slot < turn,
        Meaning::Turn => slot == turn,
        _ => slot > turn,
    };
    (turn + 1..=slots).contains(&(deck.slots_in_play as usize))
        && [deck.rules.len(), deck.start.numbers.len()] == [slots; 2]
        && deck.meanings.iter().enumerate().all(is_placed)
        && deck.derived.iter().all(|&(slot, formula)| deck.formula(slot) == Some(formula))
}

/// Each node stands after all that it reads, so no expression holds itself.
fn nodes_are_in_order(deck: &Compiled) -> bool {
    let arena = &deck.arena;
    let mut depths: Vec<u16> = Vec::with_capacity(arena.nodes.len());
    for id in arena.ids() {
        let mut deepest = 0;
        arena.each_operand(id, &mut |operand| {
            deepest = deepest.max(depths.get(operand.0 as usize).copied().unwrap_or(MAX_DEPTH));
        });
        let formula = arena.node(id).slot().and_then(|slot| deck.formula(slot));
        if deepest >= MAX_DEPTH || formula.is_some_and(|formula| formula.0 >= id.0) {
            return false;
        }
        depths.push(deepest + 1);
    }
    (2..=depths.len()).contains(&deck.nodes_in_play)
        && [NodeId::ZERO, NodeId::ONE].map(|id| arena.fixed(id)) == [Some(0.0), Some(1.0)]
}

/// Every jump leads on, and so to the last `Return` at the furthest.
fn bodies_end(deck: &Compiled) -> bool {
    let leads_on = |(at, op): (u32, &Op)| match *op {
        Op::Unless(_, to) | Op::Jump(to) | Op::StandIn(to) | Op::Roll(_, Some(to)) => to > at,
        Op::Check { success, failure, .. } => success > at && failure > at,
        Op::Resume(start, _) => matches!(deck.ops[start as usize], Op::Inline(_)) && start < at,
        _ => true,
    };
    deck.ops.last().is_none_or(|op| matches!(op, Op::Return)) && (0..).zip(&deck.ops).all(leads_on)
}

/// Each entry is in one pool, and is of the kind that its pool is used for.
fn pools_share_out_entries(deck: &Compiled) -> bool {
    let mut end = 0;
    let follows = |pool: &Pool| {
        let start = std::mem::replace(&mut end, pool.fallbacks.end);
        let shifts = [pool.priority_shift, pool.freshness_shift];
        (pool.entries.start, pool.fallbacks.start) == (start, pool.entries.end)
            && shifts.into_iter().flatten().all(|shift| shift < 128)
    };
    if !deck.pools.iter().all(follows) || end as usize != deck.entries.len() {
        return false;
    }
    let mut is_used = vec![false; deck.pools.len()];
    let mut holds_only = |at: u32, fits: fn(&Entry) -> bool| {
        let pool = &deck.pools[at as usize];
        let entries = &deck.entries[pool.entries.start as usize..pool.fallbacks.end as usize];
        !std::mem::replace(&mut is_used[at as usize], true)
            && entries.iter().all(|it| fits(it) && (it.written as usize) < entries.len())
    };
    let is_card = |entry: &Entry| entry.card.is_some() && entry.branch == Branch::None;
    deck.piles.iter().all(|pile| holds_only(pile.pool, is_card))
        && deck.ops.iter().all(|op| match *op {
            Op::Offer(pool) => holds_only(pool, |it| matches!(it.branch, Branch::Choice(_))),
            Op::Roll(pool, _) => holds_only(pool, |it| matches!(it.branch, Branch::Outcome(_))),
            Op::Dealt(pool) => holds_only(pool, |it| it.branch == Branch::None),
            _ => true,
        })
}

fn story_agrees(deck: &Compiled) -> bool {
    let story = &deck.story;
    let op = |at: u32| deck.ops[at as usize];
    let steps_agree = story.steps.iter().zip(0..).all(|(step, place)| {
        matches!(op(step.at), Op::Present(own) if own == place)
            && step.pick.is_none_or(|(_, past)| (past as usize) < deck.ops.len())
            && step.rows.iter().zip(0..).all(|(row, at)| row.parent.is_none_or(|it| it < at))
    });
    let beats_agree = (story.beats.iter().zip(0..))
        .all(|(beat, place)| story.chapters[beat.chapter as usize].beats.contains(&place));
    let spine_agrees = story.spine.as_ref().is_none_or(|spine| {
        spine.first.index() + spine.stretches.len() == deck.cards.len()
            && spine.stretches.iter().all(|&(chapter, beat)| {
                (chapter as usize) < story.chapters.len().max(1)
                    && beat as usize <= story.beats.len()
            })
    });
    let mut points = story.checkpoints.iter();
    steps_agree
        && beats_agree
        && spine_agrees
        && points.all(|it| matches!(op(it.at), Op::Checkpoint(_)))
}
