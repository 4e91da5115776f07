//! Bounds a quality by all that can be earned, where what adds to it can be played only so often.

use petgraph::Direction;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{Address, Meaning, Node, Op, Slot};
use storydeck_engine::internal::model::Arith;

use super::eval::Local;
use super::flow::Flow;
use super::opening_range;
use super::range::Range;
use crate::check::Target;
use crate::uses::successors;

/// What one write does, in the direction at hand.
enum Change {
    By(f64),
    To(f64),
}

/// Tighter bounds than `limits`, from what a finished fixpoint ran.
pub(super) fn limits(flow: &mut Flow<'_>, limits: &[Range]) -> Vec<Range> {
    let (uses, plays) = (flow.uses, most_plays(flow));
    let limit = |(slot, &limit): (Slot, &Range)| {
        let start = opening_range(&flow.ranges, &flow.origin.values, slot);
        let (low, high) = match uses.tables.meanings[slot as usize] {
            Meaning::Played(_) => {
                let cards = uses.movers[slot as usize].iter().map(|&card| plays[uses.place(card)]);
                (start.low, start.high + cards.sum::<f64>())
            }
            Meaning::Quality
                if uses.is_plain(slot)
                    && !uses.drifts[slot as usize]
                    && flow.origin.values.numbers[slot as usize].is_finite() =>
            {
                (-furthest(flow, &plays, slot, -1.0), furthest(flow, &plays, slot, 1.0))
            }
            _ => return limit,
        };
        limit.meet(Range::between(low, high, false)).unwrap_or(limit)
    };
    (0..).zip(limits).map(limit).collect()
}

/// The most further plays of each card, in any one run.
fn most_plays(flow: &Flow<'_>) -> Vec<f64> {
    let (uses, tables) = (flow.uses, flow.uses.tables);
    let left = |card: storydeck_engine::CardId| {
        tables
            .card(card)
            .plays
            .map_or(f64::INFINITY, |most| most.saturating_sub(flow.origin.plays_of(card)).into())
    };
    let dealt = |card: storydeck_engine::CardRef<'_>| match flow.live[card.id().index()] {
        true if uses.has_computed_jump => f64::INFINITY,
        true if card.pile().is_some() => left(card.id()),
        _ => 0.0,
    };
    let mut plays: Vec<f64> = uses.deck.cards().map(dealt).collect();
    let mut graph = DiGraph::<(), ()>::with_capacity(plays.len(), 0);
    plays.iter().for_each(|_| _ = graph.add_node(()));
    let mut is_offered = vec![false; plays.len()];
    for (at, op) in (0..).zip(&tables.ops).filter(|&(at, _)| flow.ran[at as usize]) {
        // A body that runs again can gain as much as one that is played without end. So can
        // one that stands in another's, which may hold it many times.
        if let Op::Again(card) | Op::Inline(card) = *op {
            plays[card.index()] = f64::INFINITY;
        }
        let Op::Next(to) = *op else { continue };
        let is_dealt = uses
            .owner(at)
            .filter(|owner| matches!(owner, Target::Choice(_)))
            .and_then(|it| uses.entry(it));
        match uses.card_at(at) {
            // Its own limit holds however many menus offer it.
            _ if is_dealt.is_some_and(|(_, entry)| entry.card == Some(to))
                && left(to).is_finite() =>
            {
                is_offered[to.index()] = true
            }
            Some(from) => {
                _ = graph.update_edge(NodeIndex::new(from.index()), NodeIndex::new(to.index()), ())
            }
            None => plays[to.index()] += 1.0,
        }
    }
    uses.deck
        .cards()
        .filter(|card| is_offered[card.id().index()])
        .for_each(|card| plays[card.id().index()] += left(card.id()));
    // The rest of a body that waits for a choice is as one more play.
    flow.origin
        .current
        .filter(|_| !flow.origin.offer.is_empty())
        .into_iter()
        .for_each(|card| plays[card.index()] += 1.0);

    for component in kosaraju_scc(&graph).into_iter().rev() {
        let loops = component.len() > 1 || graph.contains_edge(component[0], component[0]);
        for card in component {
            let led: f64 = graph
                .neighbors_directed(card, Direction::Incoming)
                .map(|from| plays[from.index()])
                .sum();
            plays[card.index()] += if loops { f64::INFINITY } else { led };
        }
    }
    plays
}

/// The highest value of a slot times `sign`.
fn furthest(flow: &mut Flow<'_>, plays: &[f64], slot: Slot, sign: f64) -> f64 {
    let (uses, tables) = (flow.uses, flow.uses.tables);
    let rule = &tables.rules[slot as usize];
    // A reset or a clamp can also put it somewhere new.
    let fixed =
        [flow.origin.values.numbers[slot as usize], if sign > 0.0 { rule.min } else { rule.max }];
    let reset = tables.temporaries.contains(&slot).then(|| tables.start.numbers[slot as usize]);
    let mut base =
        fixed.into_iter().chain(reset).map(|value| value * sign).fold(f64::NEG_INFINITY, f64::max);
    let mut by_card: Vec<(usize, FxHashMap<Address, f64>)> = Vec::new();
    let mut at_start = 0.0;
    for &at in &uses.writers[slot as usize] {
        // Rounding down moves a whole number further down than its sum says.
        let round = |value: f64| if rule.rounds && sign < 0.0 { value.ceil() } else { value };
        let runs = flow.ran[at as usize] && !flow.gives_way(at);
        match (runs.then(|| change(flow, at, slot, sign)), uses.card_at(at)) {
            (Some(Change::To(value)), _) => base = base.max(round(value)),
            (Some(Change::By(gain)), _) if tables.starts_world(at) => {
                at_start += round(gain).max(0.0)
            }
            (Some(Change::By(gain)), Some(card))
                if gain > 0.0 && plays[card.index()].is_finite() =>
            {
                if by_card.last().is_none_or(|(last, _)| *last != card.index()) {
                    by_card.push((card.index(), FxHashMap::default()));
                }
                by_card.last_mut().map(|(_, gains)| gains.insert(at, round(gain)));
            }
            (Some(Change::By(gain)), _) if gain > 0.0 => return f64::INFINITY,
            _ => {}
        }
    }
    let gains = by_card.iter().filter(|(card, _)| plays[*card] > 0.0);
    let earned: f64 = gains
        .map(|(card, gains)| plays[*card] * best_path(flow, tables.cards[*card].body, gains))
        .sum::<f64>()
        + at_start;
    // Fractions added in another order can round otherwise.
    let slack =
        if flow.ranges.always(slot).is_whole() { 0.0 } else { 1e-9 * (earned + base.abs()) };
    base + earned + slack
}

fn change(flow: &mut Flow<'_>, at: Address, slot: Slot, sign: f64) -> Change {
    let arena = &flow.uses.tables.arena;
    let mut most = |node, sign: f64| {
        let range = flow.ranges.number(node, &Local::default()).unwrap_or(Range::just(0.0));
        (range.low * sign).max(range.high * sign)
    };
    match flow.uses.tables.ops[at as usize] {
        Op::Add(_, by) => Change::By(by * sign),
        Op::Set(_, value) => match arena.node(value) {
            Node::Arith(Arith::Add, a, by) if arena.node(a) == Node::Read(slot) => {
                Change::By(most(by, sign))
            }
            Node::Arith(Arith::Subtract, a, by) if arena.node(a) == Node::Read(slot) => {
                Change::By(most(by, -sign))
            }
            _ => Change::To(most(value, sign)),
        },
        _ => Change::To(f64::INFINITY),
    }
}

/// The most that one play of a body can gain, since its choices exclude one another.
fn best_path(flow: &Flow<'_>, body: Address, gains: &FxHashMap<Address, f64>) -> f64 {
    let tables = flow.uses.tables;
    let end = gains.keys().max().map_or(body, |last| last + 1);
    let mut best = vec![0.0; (end - body) as usize];
    for at in (body..end).rev() {
        let onward = successors(tables, at)
            .into_iter()
            .map(|to| best.get((to - body) as usize).copied().unwrap_or(0.0));
        let onward: Vec<f64> = onward.collect();
        best[(at - body) as usize] = gains.get(&at).unwrap_or(&0.0)
            + match (tables.ops[at as usize], &onward[..]) {
                (Op::Check { .. }, &[either_way, success, failure]) => {
                    either_way + success.max(failure)
                }
                _ => onward.iter().copied().fold(0.0, f64::max),
            };
    }
    best.first().copied().unwrap_or(0.0)
}
