//! The baseline: a turn by a plain scan that is written for these decks alone, with a byte for each
//! value, flat arrays and an early exit.

use crate::Pool;
use crate::pool::{HAND, PLACE, PLACES, RANKS, TOP, Term};

/// Cheap dice, so that no side of a comparison is slowed by its player.
#[derive(Debug, Default)]
pub struct Dice(u64);

impl Dice {
    /// A whole number below `count`, which is below 2^32.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }
}

/// A value passes when it is at most `width` above `low`.
#[derive(Clone, Copy, Debug, Default)]
struct Test {
    quality: u8,
    low: u8,
    width: u8,
}

#[derive(Debug)]
struct Condition {
    count: u8,
    tests: [Test; 4],
}

/// A run of a pool, dealt by scanning.
#[derive(Debug)]
pub struct Scan<'a> {
    pool: &'a Pool,
    conditions: Vec<Condition>,
    /// By card: priority and weight.
    standing: Vec<(u8, u8)>,
    values: [u8; 256],
    ranks: [Vec<u32>; RANKS as usize],
    dice: Dice,
}

impl<'a> Scan<'a> {
    /// A scan at the start of a run.
    pub fn new(pool: &'a Pool) -> Self {
        let test = |&(quality, op, number): &Term| match op {
            ">=" => Test { quality, low: number, width: TOP - number },
            "<=" => Test { quality, low: 0, width: number },
            _ => Test { quality, low: number, width: 0 },
        };
        let conditions = pool.cards.iter().map(|card| Condition {
            count: card.tests.len() as u8,
            tests: std::array::from_fn(|at| card.tests.get(at).map(test).unwrap_or_default()),
        });
        let mut scan = Self {
            pool,
            conditions: conditions.collect(),
            standing: pool.cards.iter().map(|card| (card.priority, card.weight)).collect(),
            values: [0; 256],
            ranks: Default::default(),
            dice: Dice::default(),
        };
        scan.restart();
        scan
    }

    /// Begins a new run.
    pub fn restart(&mut self) {
        self.values[..self.pool.starts.len()].copy_from_slice(&self.pool.starts);
    }

    /// Deals five, plays one and applies its effects. Gives how many cards were eligible.
    pub fn turn(&mut self) -> usize {
        let mut totals = [0; RANKS as usize];
        self.ranks.iter_mut().for_each(Vec::clear);
        let passes = |test: &Test| {
            self.values[usize::from(test.quality)].wrapping_sub(test.low) <= test.width
        };
        for (card, condition) in self.conditions.iter().enumerate() {
            // Every card has a first test, and most fail it.
            if passes(&condition.tests[0])
                && condition.tests[1..condition.count.into()].iter().all(passes)
            {
                let (rank, weight) = self.standing[card];
                self.ranks[usize::from(rank)].push(card as u32);
                totals[usize::from(rank)] += usize::from(weight);
            }
        }
        let eligible = self.ranks.iter().map(Vec::len).sum();

        let (mut hand, mut held) = ([0; HAND], 0);
        let weight = |card: u32| usize::from(self.standing[card as usize].1);
        for (rank, mut total) in self.ranks.iter_mut().zip(totals).rev() {
            while held < HAND && !rank.is_empty() {
                let (mut point, mut at) = (self.dice.below(total), 0);
                while point >= weight(rank[at]) {
                    point -= weight(rank[at]);
                    at += 1;
                }
                hand[held] = rank.swap_remove(at);
                total -= weight(hand[held]);
                held += 1;
            }
        }
        if held > 0 {
            let card = hand[self.dice.below(held)];
            self.pool.cards[card as usize].effects.iter().for_each(|&effect| self.apply(effect));
        }
        eligible
    }

    fn apply(&mut self, (quality, op, number): Term) {
        let value = &mut self.values[usize::from(quality)];
        *value = match op {
            "+=" => *value + number,
            "-=" => value.saturating_sub(number),
            _ => number,
        }
        .min(if quality == PLACE { PLACES - 1 } else { TOP });
    }
}
