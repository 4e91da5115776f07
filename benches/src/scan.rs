//! The baseline: a turn by a plain scan that is written for these decks alone, with a byte for each
//! value, flat arrays and an early exit.

use crate::pool::{COOLDOWN, Extra, HAND, PLACE, PLACES, RANKS, TOP, Term};
use crate::{Pool, Twist};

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
    pub(crate) values: [u8; 256],
    /// Each eligible card, with its weight.
    ranks: [Vec<(u32, u32)>; RANKS as usize],
    /// Where freshness counts, the eligible cards that have been played: priority, last play and card.
    stale: Vec<(u8, u8, u32)>,
    turn: u8,
    /// By card, where there is a twist: the turn after its last play, or 0.
    last_played: Vec<u8>,
    played: Vec<u32>,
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
            stale: Vec::new(),
            turn: 0,
            last_played: vec![0; pool.cards.len()],
            played: Vec::new(),
            dice: Dice::default(),
        };
        scan.restart();
        scan
    }

    /// Begins a new run.
    pub fn restart(&mut self) {
        self.values[..self.pool.starts.len()].copy_from_slice(&self.pool.starts);
        self.played.drain(..).for_each(|card| self.last_played[card as usize] = 0);
        self.turn = 0;
    }

    /// Deals, plays one card and applies its effects. Gives how many cards were eligible.
    pub fn turn(&mut self) -> usize {
        let mut totals = [0; RANKS as usize];
        self.ranks.iter_mut().for_each(Vec::clear);
        self.stale.clear();
        let values = &self.values;
        let passes =
            |test: &Test| values[usize::from(test.quality)].wrapping_sub(test.low) <= test.width;
        for (card, condition) in self.conditions.iter().enumerate() {
            // Every card has a first test, and most fail it.
            if passes(&condition.tests[0])
                && condition.tests[1..condition.count.into()].iter().all(passes)
            {
                let (rank, mut weight) = self.standing[card];
                if let Some(twist) = self.pool.twist {
                    let Extra { qualities, level, turn } = self.pool.extras[card];
                    let ([a, b], last) =
                        (qualities.map(|it| values[usize::from(it)]), self.last_played[card]);
                    let is_shut = match twist {
                        Twist::Or => a < level && b > level,
                        Twist::TwoQualities => a <= b,
                        Twist::Turn if qualities[0] % 2 == 0 => self.turn < turn,
                        Twist::Turn => self.turn > turn,
                        Twist::Cooldowns => last > 0 && self.turn < last + COOLDOWN,
                        Twist::Freshness if last > 0 => {
                            self.stale.push((rank, last, card as u32));
                            true
                        }
                        Twist::Weights => {
                            weight += a;
                            false
                        }
                        Twist::Freshness | Twist::HandAll => false,
                    };
                    if is_shut {
                        continue;
                    }
                }
                self.ranks[usize::from(rank)].push((card as u32, weight.into()));
                totals[usize::from(rank)] += usize::from(weight);
            }
        }
        let eligible = self.ranks.iter().map(Vec::len).sum::<usize>() + self.stale.len();
        let card = match self.pool.twist {
            Some(Twist::HandAll) => {
                self.ranks.iter().flatten().nth(self.dice.below(eligible)).map(|it| it.0)
            }
            _ => self.pick(totals),
        };
        self.turn += 1;
        if let Some(card) = card {
            self.pool.cards[card as usize].effects.iter().for_each(|&effect| self.apply(effect));
            if self.pool.twist.is_some() {
                self.last_played[card as usize] = self.turn;
                self.played.push(card);
            }
        }
        eligible
    }

    /// Draws a hand from the ranks, which have these total weights, and picks from it.
    fn pick(&mut self, totals: [usize; RANKS as usize]) -> Option<u32> {
        let (mut hand, mut held) = ([0; HAND], 0);
        for (priority, (rank, mut total)) in self.ranks.iter_mut().zip(totals).enumerate().rev() {
            while held < HAND && !rank.is_empty() {
                let (mut point, mut at) = (self.dice.below(total), 0);
                while point >= rank[at].1 as usize {
                    point -= rank[at].1 as usize;
                    at += 1;
                }
                let (card, weight) = rank.swap_remove(at);
                (hand[held], total, held) = (card, total - weight as usize, held + 1);
            }
            if held < HAND && !self.stale.is_empty() {
                self.stale.sort_unstable();
                let oldest = self.stale.iter().filter(|it| usize::from(it.0) == priority);
                for &(.., card) in oldest.take(HAND - held) {
                    (hand[held], held) = (card, held + 1);
                }
            }
        }
        hand[..held].get(self.dice.below(held)).copied()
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
